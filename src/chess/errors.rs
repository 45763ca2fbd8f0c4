//! The refusals that the 6x6 game can meet, as they were released.
//!
//! Each takes its words from `rules`, unless it holds too little to say all that `rules` does.

use super::board::SIZE;
use super::{Color, Role, Square};
use crate::rules::fen::{self, Impossible};
use crate::rules::illegal::SanError;
use crate::rules::{self, Illegal, LOS_ALAMOS, Man};

const NOT_ON_6X6: &str = "only another game is refused for that reason";
const LAST_SQUARE: rules::Square = rules::Square {
    file: SIZE - 1,
    rank: SIZE - 1,
};

fn role(role: rules::Role) -> Role {
    Role::of(role).expect(NOT_ON_6X6)
}

fn man(square: Square, owner: Color, role: Role) -> Man {
    Man {
        piece: rules::Piece::new(owner, role.inner()),
        square: square.0,
    }
}

/// Why a move cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum IllegalMove {
    #[error("{}", Illegal::NoPiece(_0.0))]
    NoPiece(Square),
    #[error("{}", Illegal::OpponentsPiece(square.0, *owner))]
    OpponentsPiece { square: Square, owner: Color },
    #[error("{}", Illegal::OwnPiece(man(*square, *owner, *role)))]
    OwnPiece {
        square: Square,
        owner: Color,
        role: Role,
    },
    #[error("the {role} on {from} cannot reach {to}")]
    Unreachable {
        role: Role,
        from: Square,
        to: Square,
    },
    #[error("{}", Illegal::DoubleStep)]
    DoubleStep,
    #[error("it leaves the king in check")]
    KingInCheck,
    #[error("{}", Illegal::NeedsPromotion(LOS_ALAMOS.facts().promotions))]
    NeedsPromotion,
    #[error("{}", Illegal::NeedlessPromotion)]
    NeedlessPromotion,
    #[error("{}", Illegal::BadPromotion { asked: _0.inner(), allowed: LOS_ALAMOS.facts().promotions })]
    BadPromotion(Role),
}

impl IllegalMove {
    pub(super) fn of(why: Illegal) -> IllegalMove {
        match why {
            Illegal::NoPiece(square) => IllegalMove::NoPiece(Square(square)),
            Illegal::OpponentsPiece(square, owner) => IllegalMove::OpponentsPiece {
                square: Square(square),
                owner,
            },
            Illegal::Blocked {
                obstacle,
                mover,
                to,
            } if obstacle.square == to && obstacle.piece.color == mover.piece.color => {
                IllegalMove::of(Illegal::OwnPiece(obstacle))
            }
            Illegal::OwnPiece(own) => IllegalMove::OwnPiece {
                square: Square(own.square),
                owner: own.piece.color,
                role: role(own.piece.role),
            },
            Illegal::Unreachable(mover, to)
            | Illegal::Blocked { mover, to, .. }
            | Illegal::NothingToTake(mover, to) => IllegalMove::Unreachable {
                role: role(mover.piece.role),
                from: Square(mover.square),
                to: Square(to),
            },
            Illegal::DoubleStep => IllegalMove::DoubleStep,
            Illegal::KingInCheck(_) => IllegalMove::KingInCheck,
            Illegal::NeedsPromotion(_) => IllegalMove::NeedsPromotion,
            Illegal::NeedlessPromotion => IllegalMove::NeedlessPromotion,
            Illegal::BadPromotion { asked, .. } => IllegalMove::BadPromotion(role(asked)),
            Illegal::OffBoard(_)
            | Illegal::LateEnPassant
            | Illegal::Castling(..)
            | Illegal::NotAmong(..) => unreachable!("{NOT_ON_6X6}"),
        }
    }
}

/// Why some text is no move in any position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ParseSanError {
    #[error("{}", SanError::Syntax(LOS_ALAMOS.facts().example_moves))]
    Syntax,
    #[error("{}", SanError::OffBoard(LAST_SQUARE))]
    OffBoard,
    #[error("{}", SanError::Bishop)]
    Bishop,
    #[error("{}", SanError::Castling)]
    Castling,
}

impl ParseSanError {
    pub(super) fn of(why: SanError) -> ParseSanError {
        match why {
            SanError::Syntax(_) => ParseSanError::Syntax,
            SanError::OffBoard(_) => ParseSanError::OffBoard,
            SanError::Bishop => ParseSanError::Bishop,
            SanError::Castling => ParseSanError::Castling,
        }
    }
}

/// Why some text does not name one legal move in a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum MoveError {
    #[error(transparent)]
    Parse(#[from] ParseSanError),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
    #[error("{}", rules::MoveError::NoSuchPiece { color: *color, role: role.inner(), to: to.0 })]
    NoSuchPiece {
        color: Color,
        role: Role,
        to: Square,
    },
    /// Of a move in descriptive notation.
    #[error("{}", rules::MoveError::NoSuchMove { color: *color, role: role.inner(), deed: deed.clone() })]
    #[non_exhaustive]
    NoSuchMove {
        color: Color,
        role: Role,
        deed: String,
    },
    /// Holds the SAN of each move that could be meant.
    #[error("{}", rules::MoveError::Ambiguous(_0.clone()))]
    Ambiguous(Vec<String>),
}

impl MoveError {
    pub(super) fn of(why: rules::MoveError) -> MoveError {
        use rules::MoveError as Inner;
        match why {
            Inner::Parse(why) => ParseSanError::of(why).into(),
            Inner::Illegal(why) => IllegalMove::of(why).into(),
            Inner::NoSuchPiece {
                color,
                role: wanted,
                to,
            } => MoveError::NoSuchPiece {
                color,
                role: role(wanted),
                to: Square(to),
            },
            Inner::NoSuchMove {
                color,
                role: wanted,
                deed,
            } => MoveError::NoSuchMove {
                color,
                role: role(wanted),
                deed,
            },
            Inner::Ambiguous(choices) => MoveError::Ambiguous(choices),
            Inner::SmallBishop { why, .. } => MoveError::of(*why),
            Inner::UnmarkedCastling(_) => ParseSanError::Castling.into(),
        }
    }
}

/// Why no game can reach a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum PositionError {
    #[error("{}", Impossible::NoKing(*_0))]
    NoKing(Color),
    #[error("{}", Impossible::TooManyKings(*_0))]
    TooManyKings(Color),
    #[error("{}", Impossible::PawnOnEndRank(_0.0))]
    PawnOnEndRank(Square),
    #[error("{}", Impossible::TooMuchMaterial(*_0))]
    TooMuchMaterial(Color),
    #[error("{0} is in check, but it is {mover}'s move", mover = !*.0)]
    WaitingSideInCheck(Color),
}

impl PositionError {
    pub(super) fn of(why: Impossible) -> PositionError {
        match why {
            Impossible::NoKing(color) => PositionError::NoKing(color),
            Impossible::TooManyKings(color) => PositionError::TooManyKings(color),
            Impossible::PawnOnEndRank(square) => PositionError::PawnOnEndRank(Square(square)),
            Impossible::TooMuchMaterial(color) => PositionError::TooMuchMaterial(color),
            Impossible::WaitingSideInCheck(color, _) => PositionError::WaitingSideInCheck(color),
            _ => unreachable!("{NOT_ON_6X6}"),
        }
    }
}

/// Why a FEN was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum FenError {
    #[error("{}", rules::FenError::Empty)]
    Empty,
    #[error("{}", rules::FenError::EightByEight)]
    EightByEight,
    #[error("{}", rules::FenError::RankCount { size: SIZE, found: *_0 })]
    RankCount(usize),
    #[error("{}", rules::FenError::RankLength { size: SIZE, rank: *rank, squares: *squares })]
    RankLength { rank: u8, squares: usize },
    #[error("{}", rules::FenError::Bishop)]
    Bishop,
    #[error("{}", fen::unknown_piece(LOS_ALAMOS.facts(), *_0))]
    UnknownPiece(char),
    #[error("{}", rules::FenError::NoTurn)]
    NoTurn,
    #[error("{}", rules::FenError::Turn(_0.clone()))]
    Turn(String),
    #[error("unexpected `{0}` after the side to move: expected `- - HALFMOVES MOVE`")]
    Field(String),
    #[error("impossible position: {0}")]
    Impossible(PositionError),
}

impl FenError {
    pub(super) fn of(why: rules::FenError) -> FenError {
        use rules::FenError as Inner;
        match why {
            Inner::Empty => FenError::Empty,
            Inner::EightByEight => FenError::EightByEight,
            Inner::RankCount { found, .. } => FenError::RankCount(found),
            Inner::RankLength { rank, squares, .. } => FenError::RankLength { rank, squares },
            Inner::FileName(name) => FenError::RankCount(name.split('/').count()),
            Inner::Bishop => FenError::Bishop,
            Inner::UnknownPiece { found, .. } => FenError::UnknownPiece(found),
            Inner::NoTurn => FenError::NoTurn,
            Inner::Turn(found) => FenError::Turn(found),
            Inner::Field { found, .. } => FenError::Field(found),
            Inner::Impossible(why) => FenError::Impossible(PositionError::of(why)),
            Inner::Form(_) => unreachable!("{NOT_ON_6X6}"),
        }
    }
}
