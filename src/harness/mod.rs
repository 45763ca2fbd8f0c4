//! The public face of the harness: Los Alamos chess, in the types of [`crate::chess`].
//!
//! The rest of the crate works on any board, and this converts what it gives.

#[cfg(feature = "cli")]
mod files;

use crate::chess::pgn::Record;
use crate::chess::{Color, Move, Position};
use crate::machine::Micros;
use crate::operator::{self, Detail};
use crate::rules::Game;

pub use crate::operator::{Player, ReplayError, ThinkError};

#[cfg(feature = "cli")]
pub use crate::host::{
    files::FileError,
    load::{LoadError, load, read_timing},
};
#[cfg(feature = "cli")]
pub use files::{read_games, replay};

/// What the machine answered, and what that took.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// The move that it printed. The referee has found it legal.
    pub played: Move,
    /// The score that it printed, from its own side.
    pub score: i64,
    /// The orders that it ran, from the first `Read` to the `Stop`.
    pub orders: u64,
    /// The simulated time of those orders.
    pub time: Micros,
    /// The legal moves in the order that it scored them, if the program has the labels that show this.
    pub candidates: Vec<Candidate>,
}

/// A move that the machine scored at ply 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Candidate {
    /// The move.
    pub tried: Move,
    /// The score that the machine gave it. With cut-offs, that may be only the most that it is worth.
    pub score: i64,
    /// What it expected to follow. Only [`Player::explain`] takes this down.
    pub line: Option<Line>,
}

/// The play that gave a candidate its score.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The moves from ply 2 on. One may be illegal, if the program let it stand.
    pub moves: Vec<Move>,
    /// The machine's count of material at the end of them.
    pub material: i64,
}

impl Player {
    /// Punches the position, runs the machine until it stops, and reads the printer.
    ///
    /// ```
    /// use maniac::{chess::Position, harness};
    ///
    /// let player = harness::Player::new(maniac::built_in("chess", &[])?);
    /// let mate_in_one = Position::from_fen("k5/6/1K4/6/6/5R w - - 0 1")?;
    /// assert_eq!(player.think(&mate_in_one)?.played.to_string(), "f1f6");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn think(&self, position: &Position) -> Result<Decision, ThinkError> {
        Ok(Decision::of(
            &self.decide(&Game::new(position.inner), &Detail::Scores)?,
        ))
    }

    /// As [`Player::think`], and each candidate also has the line that the machine expected.
    pub fn explain(&self, position: &Position) -> Result<Decision, ThinkError> {
        Ok(Decision::of(
            &self.decide(&Game::new(position.inner), &Detail::LINES)?,
        ))
    }
}

impl Decision {
    fn of(decision: &operator::Decision) -> Decision {
        let candidates = decision.candidates().filter_map(|(tried, score, node)| {
            let moves = node.line.iter().map_while(|&step| Move::of(step)).collect();
            let line = node.material.map(|material| Line { moves, material });
            Some(Candidate {
                tried: Move::of(tried)?,
                score,
                line,
            })
        });
        Decision {
            played: Move::of_legal(decision.played),
            score: decision.score,
            orders: decision.orders,
            time: decision.time,
            candidates: candidates.collect(),
        }
    }
}

/// A game, and what to call it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NamedGame {
    /// `kruskal`, `beginner`, or a file's name, with `#2` and so on if the file holds several games.
    pub name: String,
    /// Its tags and moves.
    pub record: Record,
}

impl NamedGame {
    /// The sides played by someone whose name has MANIAC in it, or both if there is none.
    pub fn machine_sides(&self) -> Vec<Color> {
        self.record.inner().machine_sides()
    }
}

/// One position of a game: what was played there, and what the machine plays.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// How many half-moves of the game came before.
    pub ply: usize,
    /// The position.
    pub position: Position,
    /// The move of the game.
    pub recorded: Move,
    /// The machine's decision.
    pub decision: Decision,
}

impl Comparison {
    /// Whether the machine played the very move that was recorded.
    pub fn matches(&self) -> bool {
        self.recorded == self.decision.played
    }

    /// How far below its choice the machine scored the recorded move, if it was seen to score it.
    pub fn behind(&self) -> Option<i64> {
        let mut candidates = self.decision.candidates.iter();
        let recorded = candidates.find(|candidate| candidate.tried == self.recorded)?;
        Some(self.decision.score - recorded.score)
    }
}

/// A game, and the machine's decisions in it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Replay {
    /// The game.
    pub game: NamedGame,
    /// In the order of the game.
    pub comparisons: Vec<Comparison>,
}
