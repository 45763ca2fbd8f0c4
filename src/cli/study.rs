//! `maniac study`

use std::path::{Path, PathBuf};

use anyhow::ensure;
use rayon::prelude::*;
use serde::Serialize;

use super::options::{Format, GameOptions};
use super::output::{self, Usage};
use crate::host::files::{self, FileError, TEXT_LIMIT};
use crate::report::study as report;
use crate::rules::{LOS_ALAMOS, Notation};
use crate::study::{
    Family, Findings, FirstGame, Prediction, RecordedMove, Refit, Rule, Scorecard, Survivors, Task,
    Workers,
};
use crate::text::{nearest, thousands};

const USUAL_MECHANISMS: u8 = 2;

/// Fit rules of play to the games of 1956, or test them on any games (host model)
///
/// Given a rule, a game or a side, scores that one rule. Given none, sweeps the whole family of
/// rules and reports fitted and held-out matches, which takes about three minutes on two cores.
/// To test the reconstruction on a game that you have found, use --predict.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("question").conflicts_with_all(["rule", "print_rule"]))]
pub(crate) struct Args {
    #[command(flatten)]
    games: GameOptions,
    /// Say what the rules that play all 60 moves of 1956 play in these games, and which are refuted
    #[arg(long, group = "question")]
    predict: bool,
    /// Sweep the whole family of rules on these games, and report the best
    #[arg(long, group = "question")]
    fit: bool,
    /// List the rules that play all 60 moves of 1956, and what they have in common
    #[arg(long, group = "question", conflicts_with_all = ["games", "side"])]
    survivors: bool,
    /// Say what those rules predict for the lost first game, the machine against itself
    #[arg(long, group = "question", conflicts_with_all = ["games", "side"])]
    first_game: bool,
    /// The rule to score: a TOML file, or adopted, baseline, cautious, fifty-nine or all-sixty [default: adopted]
    #[arg(long, value_name = "FILE")]
    rule: Option<PathBuf>,
    /// Print the rule as a TOML file with every key, to start your own from
    #[arg(long, conflicts_with_all = ["games", "side", "format"])]
    print_rule: bool,
    /// Sweep rules with up to N changes besides values and ties; from 2 on, with all that bear on kings and check together too [default: 2]
    #[arg(
        long,
        value_name = "N",
        value_parser = clap::value_parser!(u8).range(0..=3),
        conflicts_with_all = ["rule", "print_rule", "predict", "survivors", "first_game"]
    )]
    mechanisms: Option<u8>,
    /// How the text writes moves: `algebraic` (Nf3) or `descriptive` (N-KR3), as in 1956 [default: algebraic]
    #[arg(long, value_name = "NAME", conflicts_with_all = ["print_rule", "survivors"])]
    notation: Option<Notation>,
    /// How to show the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let rule = args.rule.as_deref().map(read_rule).transpose()?;
    if args.print_rule {
        return Ok(output::print(rule.unwrap_or_else(Rule::adopted).to_toml())?);
    }
    let variant = args.games.variant.variant;
    ensure!(
        variant.is_none_or(|rules| rules.facts().is_of_1956),
        Usage("the study is of Los Alamos chess alone".into())
    );
    ensure!(
        args.notation.is_none() || matches!(args.format, Format::Text),
        Usage("--notation is for the text; JSON is always algebraic".into())
    );
    let notation = args.notation.unwrap_or_default();
    if args.survivors {
        return args.show(&Survivors::list(), report::survivors);
    }
    if args.first_game {
        let game = with_progress(FirstGame::ticks(), "rules", |workers| {
            FirstGame::play(notation, workers.tick)
        });
        return args.show(&game, report::first_game);
    }
    let sides = args.games.sides();
    let is_of_the_record = args.games.games.is_empty() && sides.is_none();
    ensure!(
        args.mechanisms.is_none() || args.fit || is_of_the_record,
        Usage(
            "--mechanisms is for a sweep; to sweep games or a side of your choice, add --fit"
                .into()
        )
    );
    args.games.with_games(Some(LOS_ALAMOS), |games| {
        let decisions: Vec<_> = games
            .iter()
            .flat_map(|game| RecordedMove::all_in(game, sides, notation))
            .collect();
        if args.predict {
            args.predict(&decisions)
        } else if args.fit {
            args.refit(&decisions)
        } else if rule.is_none() && is_of_the_record {
            args.sweep(&decisions)
        } else {
            args.score(&rule.unwrap_or_else(Rule::adopted), &decisions)
        }
    })
}

impl Args {
    fn predict(&self, decisions: &[RecordedMove]) -> anyhow::Result<()> {
        let prediction = with_progress(decisions.len(), "decisions", |workers| {
            Prediction::new(decisions, workers)
        });
        self.show(&prediction, report::prediction)
    }

    fn refit(&self, decisions: &[RecordedMove]) -> anyhow::Result<()> {
        ensure!(
            decisions.len() <= Refit::MOST_DECISIONS,
            "those games have {} decisions, and --fit takes {} at most; --predict takes more",
            thousands(decisions.len() as u64),
            thousands(Refit::MOST_DECISIONS as u64)
        );
        let refit = with_progress(Refit::ticks(decisions), "steps of the sweep", |workers| {
            Refit::new(&self.family(), decisions, workers)
        });
        self.show(&refit, report::refit)
    }

    fn sweep(&self, decisions: &[RecordedMove]) -> anyhow::Result<()> {
        let findings = with_progress(
            Findings::ticks(decisions),
            "steps of the sweep",
            |workers| Findings::new(&self.family(), decisions, workers),
        );
        self.show(&findings, report::findings)
    }

    fn score(&self, rule: &Rule, decisions: &[RecordedMove]) -> anyhow::Result<()> {
        let card = with_progress(decisions.len(), "decisions", |workers| {
            Scorecard::new(rule, decisions, workers)
        });
        self.show(&card, report::scorecard)
    }

    fn family(&self) -> Family {
        Family::new(self.mechanisms.unwrap_or(USUAL_MECHANISMS).into())
    }

    fn show<T: Serialize>(&self, result: &T, as_text: fn(&T) -> String) -> anyhow::Result<()> {
        match self.format {
            Format::Text => Ok(output::print(as_text(result))?),
            Format::Json => output::print_json(result),
        }
    }
}

/// Does `work` on all cores, under a bar that counts its ticks.
fn with_progress<T>(ticks: usize, what: &'static str, work: impl FnOnce(Workers) -> T) -> T {
    fn on_all_cores(count: usize, task: Task) {
        (0..count).into_par_iter().with_max_len(1).for_each(task);
    }
    let bar = output::progress_bar(ticks, what);
    work(Workers {
        run: &on_all_cores,
        tick: &|| bar.inc(1),
    })
}

fn read_rule(path: &Path) -> Result<Rule, FileError> {
    let typed = path.to_string_lossy().to_lowercase();
    if let Some(rule) = Rule::built_in(&typed) {
        return Ok(rule);
    }
    let text = files::read_text(path, TEXT_LIMIT)
        .map_err(|error| error.suggesting(nearest(&typed, Rule::built_in_names())))?;
    Rule::from_toml(&text).map_err(|error| FileError::new(path, error))
}
