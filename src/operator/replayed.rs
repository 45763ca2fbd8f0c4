//! Games, with what the machine would have played at each position.

use super::Decision;
use crate::rules::{Move, NamedRecord, Position};

/// One position of a game: what was played there, and what the machine plays.
#[derive(Clone, Debug)]
pub(crate) struct ReplayedMove {
    /// How many half-moves of the game came before.
    pub ply: usize,
    pub position: Position,
    pub recorded: Move,
    pub decision: Decision,
}

impl ReplayedMove {
    /// Whether the machine played the very move that was recorded.
    pub(crate) fn matches(&self) -> bool {
        self.recorded == self.decision.played
    }

    /// How far below its choice the machine scored the recorded move, if it was seen to score it.
    pub(crate) fn behind(&self) -> Option<i64> {
        let (_, score, _) = self
            .decision
            .candidates()
            .find(|&(tried, ..)| tried == self.recorded)?;
        Some(self.decision.score - score)
    }
}

/// A game, and the machine's answers in it, in order.
#[derive(Clone, Debug)]
pub(crate) struct ReplayedGame {
    pub game: NamedRecord,
    pub moves: Vec<ReplayedMove>,
}

/// The position at which a replay broke down.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{game}, at move {} ({}): {cause}", position.fullmove(), position.fen())]
pub struct ReplayError {
    pub(crate) game: String,
    pub(crate) position: Box<Position>,
    pub(crate) cause: String,
}

/// The minutes a move that the sources give, with who gives them.
pub(crate) const SOURCE_MINUTES: [(u32, &str); 3] = [
    (10, "Wells"),
    (12, "Chess Programming Wiki"),
    (20, "Wikipedia"),
];
