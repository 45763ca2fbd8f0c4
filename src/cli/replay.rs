//! `maniac replay`

use anyhow::ensure;

use super::options::{GameOptions, PlayerOptions};
use super::output::{self, Usage};
use crate::host::replay::replay_records;
use crate::host::terminal::Screen;
use crate::jobs::replay::ReplayResult;
use crate::operator::Player;
use crate::report::replay as report;
use crate::rules::Notation;
use crate::text::thousands;
use crate::tui;

/// Every answer is held until the report is written.
const MAX_DECISIONS: usize = 200_000;

/// Replay games, and compare the machine's moves and minutes with the record
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    games: GameOptions,
    /// Draw each position in the text
    #[arg(long)]
    boards: bool,
    /// How the text writes moves: `algebraic` (Nf3) or `descriptive` (N-KR3), as in 1956 [default: algebraic]
    #[arg(long, value_name = "NAME", conflicts_with = "interactive")]
    notation: Option<Notation>,
    /// Walk through the games on a full-screen board
    #[arg(long, conflicts_with_all = ["boards", "format"])]
    interactive: bool,
    #[command(flatten)]
    player: PlayerOptions,
    /// How to show the result
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// A table for each game, and a summary
    #[default]
    Text,
    /// Each decision, and a summary
    Json,
    /// A line for each decision
    Csv,
    /// The games, with the machine's choices and times as comments
    Pgn,
    /// One self-contained page, with a board to click through and a chart
    Html,
    /// That chart of minutes a move, alone
    Svg,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    if args.interactive && !Screen::is_available() {
        return Err(Usage(
            "--interactive needs a terminal; --boards draws the positions as text".into(),
        )
        .into());
    }
    ensure!(
        args.notation.is_none() || matches!(args.format, Format::Text),
        Usage("--notation is for the text; the other formats are always algebraic".into())
    );
    let named = args
        .player
        .program
        .as_deref()
        .map(|program| args.player.machine.player(program))
        .transpose()?;
    let sides = args.games.sides();
    args.games
        .with_games(named.as_ref().and_then(Player::rules), |games| {
            let player =
                named.map_or_else(|| args.player.player(games[0].record.game.rules()), Ok)?;
            let decisions = games.iter().map(|game| game.plies_of(sides).len()).sum();
            ensure!(
                decisions <= MAX_DECISIONS,
                "that is {} decisions, and one replay takes {} at most; split the file",
                thousands(decisions as u64),
                thousands(MAX_DECISIONS as u64)
            );
            let bar = output::progress_bar(decisions, "decisions");
            let replays = replay_records(&player, games, sides, || bar.inc(1))?;
            drop(bar);
            let provenance = player.provenance();
            let text = match args.format {
                _ if args.interactive => return Ok(tui::replay::browse(&replays, &player)?),
                Format::Json => {
                    return output::print_json(&ReplayResult::new(&replays, provenance));
                }
                Format::Text => report::text(
                    &replays,
                    provenance,
                    args.boards,
                    args.notation.unwrap_or_default(),
                ),
                Format::Csv => report::csv(&replays)?,
                Format::Pgn => report::pgn(&replays, provenance),
                Format::Html => report::html(&replays, provenance),
                Format::Svg => report::chart(&replays, provenance),
            };
            Ok(output::print(text)?)
        })
}
