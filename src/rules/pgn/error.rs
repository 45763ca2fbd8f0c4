//! What can be wrong with one game of a file.

use super::limits::{MAX_GAMES, MAX_PLIES, MAX_SIZE, MAX_TAGS};
use crate::rules::illegal::SanError;
use crate::rules::{FenError, MoveError, UnknownVariant, WrongMove};
use crate::text::thousands;

/// A game that could not be read. The games after it are not affected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("game {game}, line {line}: {cause}")]
pub(crate) struct PgnError {
    /// Which game of the text, from 1.
    pub game: usize,
    /// The line of the fault, from 1.
    pub line: usize,
    /// What is wrong.
    pub cause: Cause,
}

/// The fault in a [`PgnError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("{}{}", .0, advice(.0))]
    Move(WrongMove),
    #[error("FEN tag: {0}")]
    Fen(FenError),
    #[error("this is a game of ordinary 8x8 chess, and Los Alamos chess is played on 6x6")]
    EightByEight,
    /// Its moves are legal on 8x8, as those of a short 6x6 score with a slip in it may be.
    #[error("{}; or else it has a slip: {}", Cause::EightByEight, .0)]
    EightByEightOrSlip(WrongMove),
    #[error("this is a game of {found}, not of {wanted}")]
    OtherGame {
        found: &'static str,
        wanted: &'static str,
    },
    #[error(transparent)]
    Variant(UnknownVariant),
    #[error("the moves begin at number {0}, and no FEN tag gives the position there")]
    StartsLate(String),
    #[error("a tag is not closed: expected [Name \"value\"]")]
    UnclosedTag,
    #[error("a comment opens with {{ and is never closed")]
    UnclosedComment,
    #[error("a variation opens with ( and is never closed")]
    UnclosedVariation,
    #[error("there is a {0} with nothing to close")]
    Unopened(char),
    #[error("the game is longer than the limit of {MAX_PLIES} plies")]
    TooManyPlies,
    #[error("the game has more than the limit of {MAX_TAGS} tags")]
    TooManyTags,
    #[error("no game found: expected PGN tags, or moves such as `1. d3 b4`")]
    NoGame,
    #[error(
        "the numbers jump from move {from} to {to}, where {due} is due: look for a missing move or }}"
    )]
    Jump { from: u64, to: String, due: String },
    #[error(
        "the file is past the limit of {} games, or {} moves, tags and comments; split it",
        thousands(MAX_GAMES as u64),
        thousands(MAX_SIZE as u64)
    )]
    TooLarge,
}

/// A word that has not even the form of a move is often an annotator's.
fn advice(wrong: &WrongMove) -> &'static str {
    match wrong.reason {
        MoveError::Parse(SanError::Syntax(_)) => "; put a remark in {braces}",
        _ => "",
    }
}
