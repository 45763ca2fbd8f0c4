//! Why a move is illegal, or cannot be read.

use super::attacks::Man;
use super::castling::{Castling, NoCastling};
use super::{Color, Move, Role, Square};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Illegal {
    #[error("it is not a move on the {0}x{0} board")]
    OffBoard(u8),
    #[error("there is no piece on {0}")]
    NoPiece(Square),
    #[error("the piece on {0} is {1}'s, and it is {mover}'s move", mover = !*.1)]
    OpponentsPiece(Square, Color),
    #[error("the {0} cannot reach {1}")]
    Unreachable(Man, Square),
    #[error("the {obstacle} is in the way of the {mover}")]
    Blocked {
        obstacle: Man,
        mover: Man,
        to: Square,
    },
    #[error("{owner}'s own {role} is on {square}", owner = .0.piece.color, role = .0.piece.role, square = .0.square)]
    OwnPiece(Man),
    #[error("there is nothing on {1} for the pawn to take")]
    NothingToTake(Man, Square),
    #[error("pawns have no double step in Los Alamos chess")]
    DoubleStep,
    #[error("a pawn can be taken en passant only straight after its double step")]
    LateEnPassant,
    #[error("{color} cannot castle on the {side}'s side: {1}", color = .0.color, side = .0.side)]
    Castling(Castling, NoCastling),
    #[error("it leaves the king in check from the {0}")]
    KingInCheck(Man),
    /// Holds what a pawn may become.
    #[error("it needs a promotion piece: add {}", either(.0.iter().map(|role| format!("={}", role.upper_char()))))]
    NeedsPromotion(&'static [Role]),
    #[error("only a pawn that reaches the last rank promotes")]
    NeedlessPromotion,
    #[error("a pawn promotes to a {}, not to a {asked}", either(allowed.iter().map(Role::to_string)))]
    BadPromotion {
        asked: Role,
        allowed: &'static [Role],
    },
    /// In a game with so few moves that they can be listed.
    #[error("it is not one of {0}'s moves: {moves}", moves = Vec::from_iter(.1.iter().map(Move::to_string)).join(" "))]
    NotAmong(Color, Vec<Move>),
}

/// As in `a, b or c`.
fn either(choices: impl Iterator<Item = String>) -> String {
    let mut choices: Vec<_> = choices.collect();
    let last = choices.pop().unwrap_or_default();
    format!("{} or {last}", choices.join(", "))
}

impl Illegal {
    /// How near the move came to being legal. Of several men who might be meant, the nearest tells most.
    pub(super) fn nearness(&self) -> u8 {
        match self {
            Illegal::NoPiece(_) | Illegal::OpponentsPiece(..) | Illegal::Unreachable(..) => 0,
            Illegal::Blocked { .. } => 1,
            _ => 2,
        }
    }
}

/// Why some text is no move in any position of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SanError {
    /// Holds some moves that are well written.
    #[error("it is not a move: write it like {0}")]
    Syntax(&'static str),
    /// Holds the last square.
    #[error("it is off the board, which runs from a1 to {0}")]
    OffBoard(Square),
    #[error("Los Alamos chess has no bishops")]
    Bishop,
    #[error("Los Alamos chess has no castling")]
    Castling,
}

/// Why some text does not name one legal move in a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum MoveError {
    #[error(transparent)]
    Parse(#[from] SanError),
    #[error(transparent)]
    Illegal(#[from] Illegal),
    #[error("{color} has no such {role} that can reach {to}")]
    NoSuchPiece {
        color: Color,
        role: Role,
        to: Square,
    },
    /// `deed` is such as `take such a pawn`.
    #[error("{color} has no such {role} that can {deed}")]
    NoSuchMove {
        color: Color,
        role: Role,
        deed: String,
    },
    /// Holds each move that could be meant, as it should be written.
    #[error("it is ambiguous: write {}", .0.join(" or "))]
    Ambiguous(Vec<String>),
    #[error("castling is written {0}")]
    UnmarkedCastling(String),
    /// A small `b` is a file, and the pawn there has no such move.
    #[error("{why}; for the bishop, write {meant}")]
    SmallBishop { why: Box<MoveError>, meant: String },
}
