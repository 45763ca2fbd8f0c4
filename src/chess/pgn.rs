//! Portable Game Notation: written in the export format, read as people really have it.
//!
//! ```
//! use maniac::chess::pgn;
//!
//! let record = pgn::read("1.d3 b4 2 Nf3! {develops} 1–0").next().unwrap()?;
//! assert!(record.to_string().ends_with("1. d3 b4 2. Nf3 {develops} 1-0\n\n"));
//! # Ok::<(), pgn::PgnError>(())
//! ```

use std::collections::BTreeMap;
use std::fmt;

use super::{Color, FenError, Game, MoveError, Outcome};
use crate::rules::pgn as inner;

pub use inner::{MAX_PLIES, MAX_TAGS};

/// Reads the games in `text`, whose lines end in `\n`, one at a time.
///
/// A text with no game in it yields one error.
pub fn read(text: &str) -> Reader<'_> {
    Reader(inner::Drafts::new(text))
}

/// The iterator that [`read`] returns.
#[derive(Clone, Debug)]
pub struct Reader<'a>(inner::Drafts<'a>);

impl Iterator for Reader<'_> {
    type Item = Result<Record, PgnError>;

    fn next(&mut self) -> Option<Self::Item> {
        let record = inner::read_los_alamos(&mut self.0)?;
        Some(record.map(Record::of).map_err(|error| PgnError {
            game: error.game,
            line: error.line,
            cause: Cause::of(error.cause),
        }))
    }
}

/// One game of a PGN file. It displays as PGN, ending in a blank line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record<G = Game> {
    /// The starting position and the main line.
    pub game: G,
    /// The result, or `None` for `*`.
    pub outcome: Option<Outcome>,
    /// The comment after each move, by its index in [`Game::moves`].
    pub comments: BTreeMap<usize, String>,
    /// Set if the text had no FEN and its moves are legal only without this side's queen.
    pub assumed_odds: Option<Color>,
    /// The tags and the notes. Its other fields are left empty.
    rest: inner::Record,
}

impl Record {
    /// A record without tags or comments, whose result is the game's ending, if it has one.
    pub fn new(game: Game) -> Record {
        Record::of(inner::Record::of(game.inner))
    }

    fn of(mut rest: inner::Record) -> Record {
        let comments = rest.written_comments();
        rest.read_comments(BTreeMap::new());
        let game = std::mem::replace(&mut rest.game, Game::default().inner);
        Record {
            game: Game::of(game),
            outcome: rest.outcome.take(),
            comments,
            assumed_odds: rest.assumed_odds.take(),
            rest,
        }
    }

    pub(crate) fn inner(&self) -> inner::Record {
        let mut record = self.rest.clone();
        record.game = self.game.inner.clone();
        record.outcome = self.outcome;
        record.read_comments(self.comments.clone());
        record
    }
}

impl<G> Record<G> {
    /// What the reader skipped or guessed that may bear on the game, its start or its players.
    pub fn notes(&self) -> &[String] {
        self.rest.notes()
    }

    /// Each tag's name and value, in the order in which they were set.
    pub fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.rest.tags()
    }

    /// The value of a tag, whatever the letter case of its name.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.rest.tag(name)
    }

    /// Adds or replaces a tag. `Result`, `Variant`, `SetUp` and `FEN` are always written from
    /// the game itself, whatever is set here.
    pub fn set_tag(&mut self, name: &str, value: impl Into<String>) {
        self.rest.set_tag(name, value);
    }

    /// The name of that side's player, unless it is missing or `?`.
    pub fn player(&self, color: Color) -> Option<&str> {
        self.rest.player(color)
    }

    /// Adds to the comment after the move with that index.
    pub fn add_comment(&mut self, ply: usize, text: &str) {
        std::mem::swap(&mut self.comments, &mut self.rest.comments);
        self.rest.add_comment(ply, text);
        std::mem::swap(&mut self.comments, &mut self.rest.comments);
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner().fmt(f)
    }
}

/// A game that could not be read. The games after it are not affected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("game {game}, line {line}: {cause}")]
#[non_exhaustive]
pub struct PgnError {
    /// Which game of the text, from 1.
    pub game: usize,
    /// The line of the fault, from 1.
    pub line: usize,
    /// What is wrong.
    pub cause: Cause,
}

/// The fault in a [`PgnError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Cause {
    /// `written` is the move with its number, such as `12... Qb5`.
    #[error("move {written}: {reason}")]
    Move { written: String, reason: MoveError },
    #[error("FEN tag: {0}")]
    Fen(FenError),
    #[error("{}", inner::Cause::EightByEight)]
    EightByEight,
    #[error("the variant is `{0}`, not Los Alamos chess")]
    Variant(String),
    #[error("the moves begin at number {0}, and no FEN tag gives the position there")]
    StartsLate(String),
    #[error("{}", inner::Cause::UnclosedTag)]
    UnclosedTag,
    #[error("{}", inner::Cause::UnclosedComment)]
    UnclosedComment,
    #[error("{}", inner::Cause::UnclosedVariation)]
    UnclosedVariation,
    #[error("there is a {0} with nothing to close")]
    Unopened(char),
    #[error("{}", inner::Cause::TooManyPlies)]
    TooManyPlies,
    #[error("{}", inner::Cause::TooManyTags)]
    TooManyTags,
    #[error("{}", inner::Cause::NoGame)]
    NoGame,
    #[error(
        "the numbers jump from move {from} to {to}, where {due} is due: look for a missing move or }}"
    )]
    #[non_exhaustive]
    Jump { from: u64, to: String, due: String },
    #[error("{}", inner::Cause::TooLarge)]
    TooLarge,
}

impl Cause {
    fn of(cause: inner::Cause) -> Cause {
        use inner::Cause as Inner;
        match cause {
            Inner::Move(wrong) => Cause::Move {
                written: wrong.written,
                reason: MoveError::of(wrong.reason),
            },
            Inner::Fen(why) => Cause::Fen(FenError::of(why)),
            Inner::EightByEight | Inner::EightByEightOrSlip(_) => Cause::EightByEight,
            Inner::OtherGame { found, .. } => Cause::Variant(found.into()),
            Inner::Variant(unknown) => Cause::Variant(unknown.0),
            Inner::StartsLate(number) => Cause::StartsLate(number),
            Inner::UnclosedTag => Cause::UnclosedTag,
            Inner::UnclosedComment => Cause::UnclosedComment,
            Inner::UnclosedVariation => Cause::UnclosedVariation,
            Inner::Unopened(mark) => Cause::Unopened(mark),
            Inner::TooManyPlies => Cause::TooManyPlies,
            Inner::TooManyTags => Cause::TooManyTags,
            Inner::NoGame => Cause::NoGame,
            Inner::Jump { from, to, due } => Cause::Jump { from, to, due },
            Inner::TooLarge => Cause::TooLarge,
        }
    }
}
