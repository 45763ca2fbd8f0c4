//! A tournament in the page: its report while the games come in, and its downloads.

use serde::{Deserialize, Serialize};

use super::{Games, TournamentReport, part_played, pgn_preface};
use crate::contest::Standings;
use crate::contest::state::{KeptGame, Ledger};
use crate::jobs::contest::{ChosenContest, GamesSoFar};

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct LiveTournament {
    #[serde(flatten)]
    report: TournamentReport,
    /// For each row of the standings, its place among the request's entries.
    entries: Vec<usize>,
    /// In the order of the schedule.
    played: Vec<PlayedFixture>,
    /// The indices of the games that are still to be played, in the order in which to play them.
    waiting: Vec<u64>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct PlayedFixture {
    /// White's and Black's rows of the standings.
    rows: [usize; 2],
    /// Which of their games it is, from 1.
    number: u64,
    /// Its place among the request's tallies.
    tally: usize,
}

pub(crate) fn live(request: GamesSoFar) -> anyhow::Result<LiveTournament> {
    let contest = request.contest()?;
    let ledger = request.ledger();
    let mut standings = Standings::new(contest);
    for (fixture, &(_, tally)) in ledger.played(contest) {
        standings.add(fixture, tally);
    }
    let report = TournamentReport::new(contest, &standings);

    let admitted: Vec<_> = (0..contest.admissions.len())
        .filter(|&entry| contest.admissions[entry].is_ok())
        .collect();
    let mut entries = Vec::new();
    let mut row_of = vec![0; contest.contestants.len()];
    for (place, row) in report.results.standings.iter().enumerate() {
        entries.extend(admitted.get(row.contestant));
        row_of[row.contestant] = place;
    }
    let played = ledger
        .played(contest)
        .map(|(fixture, &(tally, _))| PlayedFixture {
            rows: fixture.players.map(|player| row_of[player]),
            number: fixture.number,
            tally,
        });
    let mut waiting: Vec<_> = (0..contest.len()).collect();
    waiting.retain(|&index| ledger.get(contest, index).is_none());
    waiting.sort_by_key(|&index| contest.round_of(index));
    Ok(LiveTournament {
        report,
        entries,
        played: played.collect(),
        waiting,
    })
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) enum TournamentFormat {
    Text,
    Csv,
    Json,
    Pgn,
    Html,
}

#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct TournamentDownload {
    contest: ChosenContest,
    games: Vec<KeptGame>,
    format: TournamentFormat,
}

/// What `maniac tournament` would print in that format. If games are missing, it says so.
pub(crate) fn download(request: TournamentDownload) -> anyhow::Result<String> {
    let ChosenContest(contest) = request.contest;
    contest.check_playable()?;
    let mut ledger = Ledger::new(&contest);
    for game in &request.games {
        ledger.insert(&game.players, game.opening, game);
    }
    let mut standings = Standings::new(&contest);
    let mut pgn = pgn_preface(&contest);
    let mut page = Games::default();
    for (fixture, kept) in ledger.played(&contest) {
        let game = kept.restore(&contest, fixture)?;
        standings.add(fixture, &game.tally(&contest));
        match request.format {
            TournamentFormat::Pgn => pgn += &game.record.to_string(),
            TournamentFormat::Html => page.add(&contest, &game),
            _ => {}
        }
    }
    let report = TournamentReport::new(&contest, &standings);
    Ok(match request.format {
        TournamentFormat::Text => report.to_string(),
        TournamentFormat::Csv => report.csv()?,
        TournamentFormat::Json => serde_json::to_string_pretty(&report.results)? + "\n",
        TournamentFormat::Pgn => match part_played(&report.results) {
            Some(part) => format!("% The tournament is not over: these are {part}.\n{pgn}"),
            None => pgn,
        },
        TournamentFormat::Html => report.html(page),
    })
}
