//! `maniac think`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::options::{InputOptions, PlayerOptions, Side};
use super::output::{self, Usage};
use super::position::PositionOptions;
use crate::jobs::lamps::LampPanel;
use crate::jobs::minimax::{GameTree, Search};
use crate::jobs::spec::{ChosenGame, ChosenProgram};
use crate::jobs::think::tape::{NO_LABELS, TapeRequest, TapeThink};
use crate::jobs::think::{Branch, Think, ThinkRequest, ThinkResult, TreeRequest, read_branch};
use crate::jobs::{self, Audience, Job};
use crate::operator::Player;
use crate::report::picture::{Picture, lesson};
use crate::report::think::{self as report, Tree};
use crate::rules::{Move, Notation};
use crate::text::hours_minutes_seconds;

/// A thought that takes longer than this shows its progress.
const PATIENCE: Duration = Duration::from_millis(500);

/// Ask the machine for its move in one position, and see the search behind it
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The same as --program
    #[arg(value_name = "PROGRAM", conflicts_with = "program")]
    file: Option<PathBuf>,
    #[command(flatten)]
    position: PositionOptions,
    /// Whose move of the game is meant [default: the player named MANIAC]
    #[arg(long, value_enum, ignore_case = true, requires = "game")]
    side: Option<Side>,
    /// List every move that it tried, with its score and the line that it expected
    #[arg(long)]
    explain: bool,
    /// Show the search tree to this depth, or this far under the end of --branch
    #[arg(long, value_name = "PLIES", value_parser = clap::value_parser!(u16).range(1..))]
    tree: Option<u16>,
    /// Open only the branch of the tree that these moves lead to
    #[arg(long, value_name = "MOVES", num_args = 1..)]
    branch: Vec<String>,
    /// How the text and the picture write moves: `algebraic` (Nf3) or `descriptive` (N-KR3), as in 1956 [default: algebraic]
    #[arg(long, value_name = "NAME")]
    notation: Option<Notation>,
    #[command(flatten)]
    player: PlayerOptions,
    #[command(
        flatten,
        next_help_heading = "For a search with no board, such as minimax"
    )]
    input: InputOptions,
    /// How to show the result
    #[arg(long, value_enum, default_value_t, help_heading = None)]
    format: Format,
    /// With `--format svg`, leave out what can be worked out, to make a worksheet
    #[arg(long, help_heading = None)]
    blank: bool,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Json,
    /// The tree, as a picture for a slide
    Svg,
}

pub(crate) fn run(args: Args) -> Result<()> {
    if args.blank && args.format != Format::Svg {
        bail!(Usage("`--blank` is for `--format svg`".into()));
    }
    if args.notation.is_some() && args.format == Format::Json {
        bail!(Usage(
            "--notation is for the text and the picture; JSON is always algebraic".into()
        ));
    }
    let program = args.file.as_deref().or(args.player.program.as_deref());
    let (player, positions) = args
        .position
        .load(program, &args.player.machine, args.side)?;
    let is_boardless = player.rules().is_none() && player.has_search_labels();
    if args.input.is_given() || is_boardless {
        return args.search_tape(&player);
    }
    let has_tree = args.tree.is_some() || !args.branch.is_empty() || args.format == Format::Svg;
    if !player.has_search_labels() {
        ensure!(!has_tree, "there is no tree to show: {NO_LABELS}");
        if args.explain {
            output::remark(format_args!("note: nothing to explain: {NO_LABELS}"));
        }
    }
    let game = positions.first();
    let branch = read_branch(&game, &args.branch.join(" ")).context("--branch")?;
    let mut result = think(ThinkRequest {
        program: ChosenProgram(player),
        game: ChosenGame(game),
        tree: has_tree.then(|| TreeRequest {
            branch: args.branch.clone(),
            depth: args.tree.unwrap_or(1),
        }),
        explain: args.explain,
        oddities: true,
        watch: true,
        audience: Audience::Command,
    })?;
    if let Some(root) = &result.tree {
        check_opened(root, &branch)?;
    }
    if let Some(notation) = args.notation {
        result.write_in(notation);
    }
    match (args.format, Tree::of_thought(&result)) {
        (Format::Json, _) => output::print_json(&result),
        (Format::Svg, Some(tree)) => args.draw(tree.picture()),
        _ => Ok(output::print(report::text(&result))?),
    }
}

impl Args {
    fn draw(&self, picture: Picture) -> Result<()> {
        let picture = if self.blank { picture.blank() } else { picture };
        Ok(output::print(picture.file()?)?)
    }

    /// Shows the search of a program that reads a tape of its own: the whole of it, by default.
    fn search_tape(&self, player: &Player) -> Result<()> {
        if self.position.is_given() || !self.branch.is_empty() {
            bail!(Usage(
                "a program that is given a tape of its own takes no position and no `--branch`"
                    .into()
            ));
        }
        let tape = self.input.words(player.program())?;
        // Only a tape that is a whole tree shows the branches that were cut off.
        if self.format == Format::Svg
            && self.tree.is_none()
            && let Some(tree) = GameTree::from_tape(&tape)
            && let Some(search) = Search::watch(player, &tree)
        {
            return self.draw(lesson::picture(player, &tree, &search, search.steps.len()));
        }
        let request = TapeRequest {
            player: player.clone(),
            tape,
            depth: self.tree.unwrap_or(u16::MAX),
        };
        let result = finish::<TapeThink>(request, |clock| time_so_far(clock.seconds()))?;
        match self.format {
            Format::Text => Ok(output::print(Tree::of_tape(&result).whole_text())?),
            Format::Svg => self.draw(Tree::of_tape(&result).picture()),
            Format::Json => output::print_json(&result),
        }
    }
}

/// Runs a job to its end. If that takes long, it shows what `describe` says of the progress.
fn finish<J: Job>(
    request: J::Request,
    describe: impl Fn(J::Progress) -> String,
) -> Result<J::Output> {
    let spinner = output::spinner();
    jobs::finish(&mut J::start(request)?, |job| {
        if spinner.elapsed() >= PATIENCE {
            spinner.set_message(describe(job.progress(&LampPanel::default())));
        }
    })
}

fn time_so_far(seconds: f64) -> String {
    format!("{} of simulated time", hours_minutes_seconds(seconds))
}

fn think(request: ThinkRequest) -> Result<ThinkResult> {
    finish::<Think>(request, |progress| {
        let first = progress
            .search
            .and_then(|search| search.line.first().copied());
        let trying = first.map_or(String::new(), |first| format!(", trying {first}"));
        time_so_far(progress.simulated_seconds) + &trying
    })
}

fn check_opened(mut node: &Branch, branch: &[Move]) -> Result<()> {
    for (ply, &step) in (1..).zip(branch) {
        node = node
            .child(step)
            .with_context(|| format!("--branch: the machine did not try {step} at ply {ply}"))?;
    }
    Ok(())
}
