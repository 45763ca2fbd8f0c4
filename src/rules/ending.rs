//! How a game ends: who won, and why.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Color;

/// Who won. It displays and serialises as in PGN: `1-0`, `0-1` or `1/2-1/2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[cfg_attr(feature = "ts", ts(type = r#""1-0" | "0-1" | "1/2-1/2""#))]
pub enum Outcome {
    /// That side won.
    Win(Color),
    /// Neither did.
    Draw,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Outcome::Win(winner) => winner.fold("1-0", "0-1"),
            Outcome::Draw => "1/2-1/2",
        })
    }
}

impl Serialize for Outcome {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Outcome {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Outcome, D::Error> {
        match &*String::deserialize(deserializer)? {
            "1-0" => Ok(Outcome::Win(Color::White)),
            "0-1" => Ok(Outcome::Win(Color::Black)),
            "1/2-1/2" => Ok(Outcome::Draw),
            _ => Err(serde::de::Error::custom("expected 1-0, 0-1 or 1/2-1/2")),
        }
    }
}

/// A way in which the rules end a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[serde(tag = "by", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// The side to move is in check and has no legal move.
    Checkmate {
        /// The side that gave mate.
        winner: Color,
    },
    /// The side to move is not in check and has no legal move.
    Stalemate,
    /// The same position stands for the third time.
    Repetition,
    /// Each side has made fifty moves without a capture or a pawn move.
    FiftyMoves,
    /// Too few men are left for any series of moves to end in mate.
    DeadMaterial,
    /// In hexapawn, a pawn has crossed the board.
    FarRow {
        /// Whose pawn it is.
        winner: Color,
    },
    /// In hexapawn, the side to move cannot.
    NoMove {
        /// The side that moved last.
        winner: Color,
    },
}

impl Ending {
    /// Who won.
    pub fn outcome(self) -> Outcome {
        match self {
            Ending::Checkmate { winner }
            | Ending::FarRow { winner }
            | Ending::NoMove { winner } => Outcome::Win(winner),
            Ending::Stalemate | Ending::Repetition | Ending::FiftyMoves | Ending::DeadMaterial => {
                Outcome::Draw
            }
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reason = match self {
            Ending::Checkmate { .. } => "checkmate",
            Ending::Stalemate => "stalemate",
            Ending::Repetition => "threefold repetition",
            Ending::FiftyMoves => "the fifty-move rule",
            Ending::DeadMaterial => "insufficient material",
            Ending::FarRow { .. } => "reaching the far row",
            Ending::NoMove { .. } => "leaving no move",
        };
        f.pad(&match self.outcome() {
            Outcome::Win(winner) => format!("{winner} wins by {reason}"),
            Outcome::Draw => format!("Draw by {reason}"),
        })
    }
}
