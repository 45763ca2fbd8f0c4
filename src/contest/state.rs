//! What is kept so that a tournament can resume: a line of JSON for its conditions, and one for each game.
//!
//! A game is known by its players' identities and by its opening, not by its place in the schedule.
//! So when an entry is added or changed, only that entry's games are played.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, BufRead, Read};

use anyhow::{bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Conditions, Contest, Finished, Fixture, Identity, Termination, TimeTaken};
use crate::rules::{Game, Outcome};
use crate::text::decode;

const FORMAT: &str = "maniac tournament";
const VERSION: u64 = 1;
/// The most bytes in a line. The longest game that the rules allow takes about a third of this.
const MAX_LINE: u64 = 2 << 20;

/// The first line: all that the games depend on, but for their players.
#[derive(Serialize)]
struct Header {
    format: &'static str,
    version: u64,
    fen: String,
    opening_plies: usize,
    seed: u64,
    adjudicate: bool,
    minutes: Option<f64>,
}

/// The first line of a state, without its end. Games can be used again only where this is the same.
pub(crate) fn header(conditions: &Conditions) -> String {
    let header = Header {
        format: FORMAT,
        version: VERSION,
        fen: conditions.start.fen(),
        opening_plies: conditions.opening_plies,
        seed: conditions.seed,
        adjudicate: conditions.adjudicate,
        minutes: conditions.minutes_limit(),
    };
    serde_json::to_string(&header).expect("a header is numbers and text")
}

fn check_header(line: &[u8], conditions: &Conditions) -> anyhow::Result<()> {
    let found: Value = serde_json::from_str(&decode(line)).unwrap_or_default();
    ensure!(
        found["format"] == FORMAT,
        "this is not a tournament's state, and it has been left as it is"
    );
    ensure!(
        found["version"] == VERSION,
        "this state is of version {}, and only {VERSION} can be read",
        found["version"]
    );
    // Both are read from text, since reading a fraction may change its last digit.
    let wanted: serde_json::Map<String, Value> = serde_json::from_str(&header(conditions))?;
    for (name, value) in &wanted {
        ensure!(
            found[name] == *value,
            "its games were played with {name} {}, not {value}; name another file with `--state`",
            found[name]
        );
    }
    Ok(())
}

/// A finished game, as a line of the state holds it.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct KeptGame {
    /// White and Black.
    pub players: [Identity; 2],
    pub opening: u64,
    moves: String,
    /// As PGN has them, by ply.
    comments: BTreeMap<usize, String>,
    result: Outcome,
    termination: Termination,
    reason: String,
    forfeit: Option<String>,
    times: [TimeTaken; 2],
}

impl KeptGame {
    pub(crate) fn new(contest: &Contest, game: &Finished) -> KeptGame {
        KeptGame {
            players: game.players(contest),
            opening: game.fixture.opening(),
            moves: game.moves(),
            comments: game.record.written_comments(),
            result: game.outcome,
            termination: game.termination,
            reason: game.reason.clone(),
            forfeit: game.forfeit.clone(),
            times: game.times,
        }
    }

    /// The game on the next line of a state.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn read(state: &mut impl BufRead) -> anyhow::Result<KeptGame> {
        KeptGame::parse(&read_line(state)?)
    }

    fn parse(line: &[u8]) -> anyhow::Result<KeptGame> {
        Ok(serde_json::from_str(str::from_utf8(line)?)?)
    }

    /// The game as it was when it finished. The referee goes through its moves again.
    pub(crate) fn restore(&self, contest: &Contest, fixture: Fixture) -> anyhow::Result<Finished> {
        let mut game = Game::new(contest.conditions.start);
        game.play_line(&self.moves)?;
        let mut record = contest.open_record(fixture);
        ensure!(
            game.moves().starts_with(record.game.moves()),
            "the game has another opening"
        );
        record.game = game;
        record.read_comments(self.comments.clone());
        let finished = Finished {
            fixture,
            record,
            outcome: self.result,
            termination: self.termination,
            reason: self.reason.clone(),
            forfeit: self.forfeit.clone(),
            times: self.times,
        };
        Ok(finished.recorded())
    }
}

/// Something about each game that a contest's players have already played.
pub(crate) struct Ledger<T> {
    by_identity: HashMap<Identity, usize>,
    /// For a program that has been renamed. Two that are the same program cannot be told apart so.
    by_checksum: HashMap<u32, Option<usize>>,
    /// By White and Black, and the opening.
    games: HashMap<([usize; 2], u64), T>,
}

impl<T> Ledger<T> {
    pub(crate) fn new(contest: &Contest) -> Ledger<T> {
        let mut by_checksum = HashMap::new();
        for (index, identity) in contest.identities.iter().enumerate() {
            by_checksum
                .entry(identity.checksum())
                .and_modify(|only| *only = None)
                .or_insert(Some(index));
        }
        Ledger {
            by_checksum,
            by_identity: contest.identities.iter().cloned().zip(0..).collect(),
            games: HashMap::new(),
        }
    }

    /// A game is passed over unless both its programs are in the contest, unchanged.
    pub(crate) fn insert(&mut self, players: &[Identity; 2], opening: u64, game: T) {
        let find = |player: &Identity| {
            let renamed = || *self.by_checksum.get(&player.checksum())?;
            self.by_identity.get(player).copied().or_else(renamed)
        };
        if let [Some(white), Some(black)] = players.each_ref().map(find) {
            self.games.insert(([white, black], opening), game);
        }
    }

    /// The contest's game of that index, if it has been played.
    pub(crate) fn get(&self, contest: &Contest, index: u64) -> Option<(Fixture, &T)> {
        let mut fixture = contest.fixture(index);
        // A late entry changes the schedule's colours in odd games. One that was played stands.
        if contest.is_odd_game(fixture.number)
            && !self
                .games
                .contains_key(&(fixture.players, fixture.opening()))
        {
            fixture.players.reverse();
        }
        let game = self.games.get(&(fixture.players, fixture.opening()))?;
        Some((fixture, game))
    }

    /// The contest's games that have been played, in the order of its schedule.
    pub(crate) fn played<'a>(
        &'a self,
        contest: &'a Contest,
    ) -> impl Iterator<Item = (Fixture, &'a T)> {
        let indices = 0..contest.len();
        let played = indices.filter_map(|index| self.get(contest, index));
        played.take(self.games.len())
    }
}

/// Where a game is in a state.
#[derive(Clone, Copy)]
pub(crate) struct Line {
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub offset: u64,
    /// From 1.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub number: u64,
}

/// What must be done to a state before more games are added to it.
pub(crate) enum Repair {
    Nothing,
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    Append(String),
    /// A run was cut off as it wrote the line that begins here.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    CutAt(u64),
}

/// Checks a state's header, and finds the games of the contest's players.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) fn index(
    mut state: impl BufRead,
    contest: &Contest,
) -> anyhow::Result<(Ledger<Line>, Repair)> {
    let mut ledger = Ledger::new(contest);
    let mut last = read_line(&mut state)?;
    if last.is_empty() {
        let header = header(&contest.conditions);
        return Ok((ledger, Repair::Append(header + "\n")));
    }
    check_header(&last, &contest.conditions)?;
    let mut offset = 0;
    for number in 2.. {
        offset += last.len() as u64;
        let line = read_line(&mut state)?;
        if line.is_empty() {
            break;
        }
        let is_cut_short = !line.ends_with(b"\n") && (line.len() as u64) < MAX_LINE;
        match KeptGame::parse(&line) {
            Ok(game) => ledger.insert(&game.players, game.opening, Line { offset, number }),
            Err(_) if line.trim_ascii().is_empty() => {}
            Err(_) if is_cut_short => return Ok((ledger, Repair::CutAt(offset))),
            Err(why) => bail!(
                "line {number} is damaged ({why}); delete the line, and its game will be played again"
            ),
        }
        last = line;
    }
    let repair = if last.ends_with(b"\n") {
        Repair::Nothing
    } else {
        Repair::Append("\n".into())
    };
    Ok((ledger, repair))
}

/// With its line end, if it has one. It is empty at the end of the state.
fn read_line(state: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    state.take(MAX_LINE).read_until(b'\n', &mut line)?;
    Ok(line)
}
