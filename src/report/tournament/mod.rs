//! The results of a tournament, as text, CSV and a page.

mod csv;
mod html;
mod live;
mod text;

use std::collections::BTreeMap;

use serde::Serialize;

pub(crate) use html::Games;
pub(crate) use live::{download, live};

use super::matches::{endings_text, minutes, repeats_text, signed};
use crate::contest::{Contest, Standings, System};
use crate::jobs::contest::{StandingRow, TournamentResults};
use crate::text::{counted, thousands};

/// The headings of the standings as people read them. All but the name are numbers.
const HEADINGS: [&str; 13] = [
    "rank",
    "name",
    "points",
    "games",
    "won",
    "drawn",
    "lost",
    "forfeits",
    "Elo",
    "95% interval",
    "words",
    "minutes a move",
    "longest",
];

const SHARED_GAMES: &str = "Some entries played the very same game against more than one opponent. \
    That is no new evidence, so their intervals have been widened.";

/// A tournament's results, with the sentences that go with them. It displays as text for the terminal.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct TournamentReport {
    pub results: TournamentResults,
    /// What was played.
    introduction: String,
    /// What must be said under the standings.
    notes: Vec<String>,
    /// A line for what produced each entry's moves, and then one for each different caveat.
    programs: Vec<String>,
    /// The rows of the standings that have a column in the crosstable.
    columns: Vec<usize>,
}

impl TournamentReport {
    pub(crate) fn new(contest: &Contest, standings: &Standings) -> TournamentReport {
        let results = TournamentResults::new(contest, standings);
        TournamentReport {
            introduction: introduction(contest, &results),
            notes: notes(contest, &results),
            programs: programs(&results.standings),
            columns: columns(contest, &results.standings),
            results,
        }
    }
}

/// What comes before the games in PGN: a line for each entry that is left out.
///
/// By section 6 of the PGN standard, a reader passes over a line that begins with `%`.
pub(crate) fn pgn_preface(contest: &Contest) -> String {
    let lines = contest.left_out().map(|entry| format!("% {entry}\n"));
    lines.collect()
}

/// Every game of a gauntlet has a player from each side, so the smaller side's columns show them all.
fn columns(contest: &Contest, rows: &[StandingRow]) -> Vec<usize> {
    let challengers_are_fewer = 2 * contest.challengers <= rows.len();
    let has_column = |&place: &usize| {
        let is_challenger = rows[place].contestant < contest.challengers;
        contest.system != System::Gauntlet || is_challenger == challengers_are_fewer
    };
    (0..rows.len()).filter(has_column).collect()
}

fn introduction(contest: &Contest, results: &TournamentResults) -> String {
    let unplayed = (results.unplayed_games)
        .map(|games| format!(", with {} still to play", thousands(games)))
        .unwrap_or_default();
    format!(
        "{} entries, {} of {}: {} in all{unplayed}. {}",
        contest.contestants.len(),
        counted(contest.pairings.len() as u64, "pairing"),
        counted(contest.conditions.games, "game"),
        counted(contest.len(), "game"),
        contest.conditions
    )
}

fn programs(rows: &[StandingRow]) -> Vec<String> {
    let mut lines = Vec::new();
    let mut caveats: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for row in rows {
        lines.push(format!("{}: {}.", row.name, row.provenance.sentence()));
        if let Some(caveat) = row.provenance.caveat() {
            caveats.entry(caveat).or_default().push(&row.name);
        }
    }
    for (caveat, names) in caveats {
        lines.push(format!("{}: {caveat}", names.join(", ")));
    }
    lines
}

fn notes(contest: &Contest, results: &TournamentResults) -> Vec<String> {
    let rows = &results.standings;
    let openings = match contest.conditions.opening_plies {
        0 => 1,
        _ => contest.conditions.games.div_ceil(2),
    };
    let mut notes = vec![format!(
        "Ratings are fitted over all games, and average 0. They rest on {}; others might give another order.",
        counted(openings, "opening")
    )];
    if let Some(part) = part_played(results) {
        notes.insert(0, format!("These are the standings after {part}."));
    }
    notes.extend(repeats_text(results.repeated_games));
    if results.has_shared_games {
        notes.push(SHARED_GAMES.into());
    }
    if rows.iter().any(|row| row.elo_rests_on_forfeits) {
        notes.push("* This rating rests on forfeits, the entry's own or its opponents'.".into());
    }
    let stopped_moves = rows.iter().map(|row| (&*row.name, row.stopped_moves));
    if !results.endings.is_empty() {
        notes.push(endings_text(&results.endings, stopped_moves));
    }
    notes.extend(results.left_out.iter().map(ToString::to_string));
    notes
}

/// `12 of the 90 games`, if it is not over.
fn part_played(results: &TournamentResults) -> Option<String> {
    let played = thousands(results.games - results.unplayed_games?);
    Some(format!(
        "{played} of the {}",
        counted(results.games, "game")
    ))
}

/// Under [`HEADINGS`].
fn cells(row: &StandingRow) -> [String; 13] {
    let mark = if row.elo_rests_on_forfeits { "*" } else { "" };
    [
        row.rank.to_string(),
        row.name.clone(),
        format!("{:.1}", row.points),
        row.games.to_string(),
        row.wins.to_string(),
        row.draws.to_string(),
        row.losses.to_string(),
        row.forfeits.to_string(),
        signed(row.elo) + mark,
        format!("{} to {}", signed(row.elo_low), signed(row.elo_high)),
        row.words.map_or("-".into(), |words| words.to_string()),
        minutes(row.mean_minutes),
        minutes(row.longest_minutes),
    ]
}
