//! A tournament's results for spreadsheets.

use serde_json::Value;

use super::TournamentReport;
use crate::jobs::contest::StandingRow;
use crate::text::spreadsheet_text;

/// A heading, and what stands under it.
type Column = (&'static str, fn(&StandingRow) -> Value);

const COLUMNS: [Column; 19] = [
    ("rank", |row| row.rank.into()),
    ("name", |row| row.name.as_str().into()),
    ("points", |row| row.points.into()),
    ("games", |row| row.games.into()),
    ("wins", |row| row.wins.into()),
    ("draws", |row| row.draws.into()),
    ("losses", |row| row.losses.into()),
    ("forfeits", |row| row.forfeits.into()),
    ("wins_by_forfeit", |row| row.wins_by_forfeit.into()),
    ("elo", |row| row.elo.into()),
    ("elo_low", |row| row.elo_low.into()),
    ("elo_high", |row| row.elo_high.into()),
    ("elo_rests_on_forfeits", |row| {
        row.elo_rests_on_forfeits.into()
    }),
    ("words", |row| row.words.into()),
    ("instructions", |row| row.instructions.into()),
    ("mean_minutes", |row| row.mean_minutes.into()),
    ("longest_minutes", |row| row.longest_minutes.into()),
    ("provenance", |row| row.provenance.sentence().into()),
    ("caveat", |row| row.provenance.caveat().into()),
];

impl TournamentReport {
    /// A line for each entry: its standing, its row of the crosstable, and before the end the games
    /// that it has still to play. Any that are left out come last, with one more column for the reason.
    pub(crate) fn csv(&self) -> anyhow::Result<String> {
        let rows = &self.results.standings;
        let mut writer = csv::Writer::from_writer(Vec::new());
        let headings = COLUMNS.iter().map(|&(heading, _)| heading.to_owned());
        let columns = || self.columns.iter().copied();
        let opponents = columns().map(|column| format!("against {}", rows[column].name));
        let left_out = &self.results.left_out;
        let reasons = (!left_out.is_empty()).then_some("left_out");
        let unplayed = self.results.unplayed_games.map(|_| "unplayed_games");
        let last_headings = unplayed.into_iter().chain(reasons).map(String::from);
        writer.write_record(headings.chain(opponents).chain(last_headings))?;
        for (row, against) in rows.iter().zip(&self.results.crosstable) {
            let figures = COLUMNS.iter().map(|(_, figure)| figure(row));
            let points = columns().map(|column| against[column].into());
            let no_reason = reasons.map(|_| Value::Null);
            let last = unplayed
                .map(|_| row.unplayed_games.into())
                .into_iter()
                .chain(no_reason);
            writer.write_record(figures.chain(points).chain(last).map(cell))?;
        }
        for entry in left_out {
            let name = |&(heading, _): &Column| (heading == "name").then_some(&*entry.name);
            let no_points = columns().map(|_| None);
            let texts = COLUMNS
                .iter()
                .map(name)
                .chain(no_points)
                .chain(unplayed.map(|_| None))
                .chain([Some(&*entry.reason)]);
            writer.write_record(texts.map(|text| cell(text.into())))?;
        }
        Ok(String::from_utf8(writer.into_inner()?)?)
    }
}

fn cell(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => spreadsheet_text(&text),
        number => number.to_string(),
    }
}
