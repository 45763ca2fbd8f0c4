//! The games that the machine plays, behind one trait.
//!
//! A [`Position`] is plain data that knows its [`Rules`], so the layers above serve every board with
//! one set of types, and one reader each of moves, FEN and PGN. The rules referee, and never choose
//! a move for the machine.

mod attacks;
mod board;
mod castling;
mod codes;
mod color;
mod descriptive;
mod ending;
mod epd;
mod facts;
pub(crate) mod fen;
mod game;
mod hexapawn;
pub(crate) mod illegal;
mod legality;
pub(crate) mod los_alamos;
mod notation;
pub(crate) mod pgn;
mod position;
pub(crate) mod san;
mod standard;

#[cfg(test)]
mod tests;

use std::fmt;
use std::hash::{Hash, Hasher};

pub(crate) use attacks::Man;
pub(crate) use board::{Board, Move, Piece, Role, Square};
pub use color::Color;
pub use ending::{Ending, Outcome};
pub(crate) use facts::Facts;
pub(crate) use fen::FenError;
pub(crate) use game::{Game, WrongMove, random_game, random_position, written_moves};
pub(crate) use illegal::{Illegal, MoveError};
pub(crate) use notation::Notation;
pub(crate) use pgn::{Effort, NamedRecord, Record};
pub(crate) use position::Position;

use crate::assembler::Program;
use crate::machine::Word;
use crate::text::excerpt;

/// Six files and six ranks, as in 1956.
pub(crate) static LOS_ALAMOS: &dyn Rules = &los_alamos::LosAlamos;
/// Ordinary chess.
pub(crate) static STANDARD: &dyn Rules = &standard::Standard;
/// Three pawns a side.
pub(crate) static HEXAPAWN: &dyn Rules = &hexapawn::Hexapawn;

pub(crate) static ALL: [&dyn Rules; 3] = [LOS_ALAMOS, STANDARD, HEXAPAWN];

/// A game for two on a square board, and how it is put to the machine.
///
/// [`Position`] has a method for each of these that takes one. Those with a body are as in chess.
pub(crate) trait Rules: Sync + std::panic::RefUnwindSafe {
    fn facts(&self) -> &'static Facts;
    fn start(&self) -> Position;
    /// Reads a position, and adds to `notes` a sentence for each claim of it that had to be dropped.
    fn read_fen_noting(&self, text: &str, notes: &mut Vec<String>) -> Result<Position, FenError>;
    fn legal_moves(&self, position: &Position) -> Vec<Move>;
    fn play(&self, position: &Position, played: Move) -> Result<Position, Illegal>;
    /// The words that give a program this position.
    fn tape(&self, position: &Position) -> Vec<Word>;

    /// The position that a tape gives, in a game whose tapes can be read back.
    fn position_on(&self, _tape: &[Word]) -> Option<Position> {
        None
    }

    fn read_fen(&self, text: &str) -> Result<Position, FenError> {
        self.read_fen_noting(text, &mut Vec::new())
    }

    fn fen(&self, position: &Position) -> String {
        fen::write(position)
    }

    fn in_check(&self, position: &Position) -> bool {
        attacks::in_check(&position.board, position.turn)
    }

    /// How the game ends here, if it does without regard to repetition.
    fn ending(&self, position: &Position) -> Option<Ending> {
        legality::ending(position)
    }

    /// The one legal move that `text` names, in either notation or in coordinates.
    ///
    /// `past` is as many as are known of the moves that led here. They say which is the queen's knight.
    fn read_move(&self, position: &Position, text: &str, past: &[Move]) -> Result<Move, MoveError> {
        descriptive::read_either(position, text, past)
    }

    /// A legal move as people write it.
    fn write_move(&self, position: &Position, played: Move, notation: Notation) -> String {
        match notation {
            Notation::Algebraic => san::write(position, played),
            Notation::Descriptive => descriptive::write(position, played),
        }
    }

    /// The board as lines of text, with `bottom`'s men lowest if the game allows a choice.
    fn diagram(&self, board: &Board, bottom: Color) -> String {
        board.diagram(bottom)
    }

    /// The column and the row, from the top left, at which [`Rules::diagram`] has a square.
    fn drawn_at(&self, square: Square, bottom: Color) -> (u8, u8) {
        Board::empty(self.size()).drawn_at(square, bottom)
    }

    /// The number of legal lines exactly `depth` plies long.
    fn perft(&self, position: &Position, depth: u32) -> u64 {
        if depth == 0 {
            return 1;
        }
        let moves = position.legal_moves();
        if depth == 1 {
            return moves.len() as u64;
        }
        let after = moves.into_iter().flat_map(|played| position.play(played));
        after.map(|next| self.perft(&next, depth - 1)).sum()
    }

    /// Its name in `--variant`, PGN and JSON.
    fn name(&self) -> &'static str {
        self.facts().names[0]
    }

    /// What a sentence calls it.
    fn title(&self) -> &'static str {
        self.facts().title
    }

    /// The built-in program that plays it.
    fn program(&self) -> &'static str {
        self.facts().program
    }

    /// The files, and the ranks.
    fn size(&self) -> u8 {
        self.facts().size
    }

    /// The word that a program prints for a move.
    fn word_of(&self, played: Move) -> Word {
        codes::word_of(self.facts(), played)
    }

    /// The move that a printed word spells, legal or not.
    fn move_of(&self, word: Word) -> Option<Move> {
        codes::move_of(self.facts(), word)
    }
}

impl PartialEq for dyn Rules {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for dyn Rules {}

impl Hash for dyn Rules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl fmt::Debug for dyn Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// No game has this name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the variant `{0}` is not played; these are: {known}", known = ALL.map(Rules::name).join(", "))]
pub(crate) struct UnknownVariant(pub String);

/// The game of that name, whatever its letter case and punctuation.
pub(crate) fn named(name: &str) -> Result<&'static dyn Rules, UnknownVariant> {
    let bare = bare_name(name);
    ALL.into_iter()
        .find(|rules| rules.facts().names.contains(&&*bare))
        .ok_or_else(|| UnknownVariant(excerpt(name)))
}

/// A variant's name in small letters, without spaces or punctuation.
fn bare_name(name: &str) -> String {
    name.replace(|c: char| !c.is_alphanumeric(), "")
        .to_lowercase()
}

fn of_size(size: i64) -> Option<&'static dyn Rules> {
    ALL.into_iter()
        .find(|rules| i64::from(rules.size()) == size)
}

/// The game that a program says it plays, by its constant `BOARD_SIZE`.
///
/// One that has a `board` and names no size plays on 6x6. A tape has no names, and says nothing.
pub(crate) fn played_by(program: &Program) -> Option<&'static dyn Rules> {
    match program.constant("BOARD_SIZE") {
        Some(size) => of_size(size),
        None => program.address_of("board").map(|_| LOS_ALAMOS),
    }
}

/// Reads a position of the game that has as many ranks, or else of the chess that is nearest in size.
pub(crate) fn read_fen(text: &str) -> Result<Position, FenError> {
    shown_by(text).read_fen(text)
}

/// What was dropped in reading this position, such as a right to castle with a rook that is not there.
pub(crate) fn fen_notes(text: &str) -> Vec<String> {
    let mut notes = Vec::new();
    _ = shown_by(text).read_fen_noting(text, &mut notes);
    notes
}

fn shown_by(fen: &str) -> &'static dyn Rules {
    if fen::is_file_name(fen) {
        return LOS_ALAMOS;
    }
    let placement = fen.split_whitespace().next().unwrap_or_default();
    let ranks = placement.split('/').count();
    let nearest = if ranks > usize::from(LOS_ALAMOS.size()) {
        STANDARD
    } else {
        LOS_ALAMOS
    };
    of_size(ranks as i64).unwrap_or(nearest)
}
