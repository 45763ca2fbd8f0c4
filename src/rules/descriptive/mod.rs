//! Descriptive notation, as books of the period print it: `P—K3`, `QNPxP`, `RxR ch`, `P-N6(Q)`.
//!
//! A file is named after the men who begin on it, and each side counts the ranks from its own. A
//! move says no more than it must, so it is a description that one legal move has to fit.

mod parse;
#[cfg(test)]
mod tests;
mod write;

pub(super) use parse::length_at;
pub(super) use write::write;

use super::castling::Castling;
use super::illegal::{Illegal, MoveError, SanError};
use super::{Board, Color, Move, Piece, Position, Role, Square};
use super::{legality, san};

/// The half of the board on which the queens begin, or the kings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Wing {
    Queen,
    King,
}

/// `K`, `QN`, or just `N` for either knight's file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct FileName {
    wing: Option<Wing>,
    role: Role,
}

/// What is said of a square. The rank is counted from 0, from the side of the player who moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Whereabouts {
    file: Option<FileName>,
    rank: Option<u8>,
}

/// What is said of a man: `N`, `QR`, `KNP`, `R(1)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct ManName {
    role: Role,
    /// Which of two rooks, knights or bishops he is.
    wing: Option<Wing>,
    on: Whereabouts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Action {
    Goes(ManName, Whereabouts),
    Takes(ManName, ManName),
    Castles(Option<Wing>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Description {
    action: Action,
    promotion: Option<Role>,
    is_check: bool,
    is_en_passant: bool,
}

/// Reads a move in descriptive notation or in algebraic. `past` is the moves that led to `position`.
///
/// The two meet only in the letter B: `N-B3` is descriptive on a board with bishops, `N-b3` is
/// algebraic, and `n-b3` is whichever is legal.
pub(super) fn read_either(
    position: &Position,
    text: &str,
    past: &[Move],
) -> Result<Move, MoveError> {
    let Some(description) = parse::whole(text) else {
        return san::read(position, text);
    };
    let algebraic = san::read(position, text);
    let is_only_descriptive = matches!(algebraic, Err(MoveError::Parse(SanError::Syntax(_))));
    let has_bishops = position.rules.facts().roles.contains(&Role::Bishop);
    if !has_bishops && description.names_bishop() {
        return match is_only_descriptive {
            true => Err(SanError::Bishop.into()),
            false => algebraic,
        };
    }
    let described = description.find(position, past);
    let is_in_capitals = text.contains(char::is_uppercase);
    match (described, algebraic) {
        (described, _) if is_in_capitals => described,
        (Ok(one), Ok(other)) if one != other => Err(MoveError::Ambiguous(vec![
            write(position, one),
            position.san(other),
        ])),
        (Err(_), Ok(only)) => Ok(only),
        (described, _) => described,
    }
}

impl FileName {
    /// The full name of a file.
    fn of(board: &Board, file: u8) -> FileName {
        let half = board.size() / 2;
        let wing = if file < half { Wing::Queen } else { Wing::King };
        let from_edge = file.min(board.size() - 1 - file);
        if from_edge == half - 1 {
            return FileName {
                wing: None,
                role: wing.role(),
            };
        }
        FileName {
            wing: Some(wing),
            role: [Role::Rook, Role::Knight, Role::Bishop][usize::from(from_edge)],
        }
    }

    fn fits(self, board: &Board, file: u8) -> bool {
        let full = FileName::of(board, file);
        self.role == full.role && self.wing.is_none_or(|wing| Some(wing) == full.wing)
    }
}

impl Wing {
    fn role(self) -> Role {
        match self {
            Wing::Queen => Role::Queen,
            Wing::King => Role::King,
        }
    }

    /// Whether `square` is further out on this wing than `other`.
    fn prefers(self, square: Square, other: Square) -> bool {
        match self {
            Wing::Queen => square.file < other.file,
            Wing::King => square.file > other.file,
        }
    }
}

impl Whereabouts {
    fn fits(self, position: &Position, square: Square) -> bool {
        let board = &position.board;
        let rank = board.rank_from(position.turn, square);
        self.file.is_none_or(|file| file.fits(board, square.file))
            && self.rank.is_none_or(|wanted| wanted == rank)
    }

    fn names_bishop(self) -> bool {
        self.file.is_some_and(|file| file.role == Role::Bishop)
    }
}

impl ManName {
    /// Whether he could be `color`'s man on `square`. Only a bishop's wing can be seen at a glance.
    fn fits(self, position: &Position, color: Color, square: Square) -> bool {
        let is_of_wing =
            |wing| square.is_dark() == ((wing == Wing::Queen) == (color == Color::White));
        position.board[square] == Some(Piece::new(color, self.role))
            && self.on.fits(position, square)
            && (self.role != Role::Bishop || self.wing.is_none_or(is_of_wing))
    }

    /// Whether `QR` or `KN` plainly means the man on `square`, and not his fellow on `other`.
    ///
    /// Some books mean the one who began on that wing, and some the one who is there now. Where
    /// these differ it is not plain, unless he is at home or two rooks share a rank.
    fn prefers(self, position: &Position, past: &[Move], square: Square, other: Square) -> bool {
        let Some(wing) = self.wing.filter(|_| self.role != Role::Bishop) else {
            return false;
        };
        let is_at_home = |square: Square| {
            let name = FileName::of(&position.board, square.file);
            let owner = position.board[square].map(|piece| piece.color);
            name.wing == Some(wing)
                && name.role == self.role
                && owner.is_some_and(|owner| position.board.rank_from(owner, square) == 0)
        };
        if is_at_home(square) || is_at_home(other) {
            return is_at_home(square);
        }
        if self.role == Role::Rook && square.rank == other.rank {
            return wing.prefers(square, other);
        }
        let began_there = wing.prefers(origin(past, square), origin(past, other));
        began_there && !wing.prefers(other, square)
    }

    fn names_bishop(self) -> bool {
        self.role == Role::Bishop || self.on.names_bishop()
    }
}

/// Where the man on `square` stood before the moves of `past`.
fn origin(past: &[Move], square: Square) -> Square {
    let step_back = |at, played: &Move| if played.to == at { played.from } else { at };
    past.iter().rev().fold(square, step_back)
}

impl Description {
    fn names_bishop(&self) -> bool {
        self.promotion == Some(Role::Bishop)
            || match self.action {
                Action::Goes(mover, to) => mover.names_bishop() || to.names_bishop(),
                Action::Takes(mover, victim) => mover.names_bishop() || victim.names_bishop(),
                Action::Castles(_) => false,
            }
    }

    /// The one legal move that fits.
    fn find(&self, position: &Position, past: &[Move]) -> Result<Move, MoveError> {
        match self.fitting(position, &position.legal_moves(), past)[..] {
            [only] => Ok(only),
            [] => Err(self.refusal(position)),
            ref several => Err(MoveError::Ambiguous(
                several.iter().map(|&each| write(position, each)).collect(),
            )),
        }
    }

    /// Those of `moves` that fit. A wing, `ch` or `e.p.` is heeded only to choose among several.
    fn fitting(&self, position: &Position, moves: &[Move], past: &[Move]) -> Vec<Move> {
        let mut fitting = moves.to_vec();
        fitting.retain(|&played| self.fits(position, played));
        let mut narrow = |test: &dyn Fn(Move, &[Move]) -> bool| {
            let kept = Vec::from_iter(fitting.iter().copied().filter(|&each| test(each, &fitting)));
            if !kept.is_empty() {
                fitting = kept;
            }
        };
        if let Action::Goes(mover, _) | Action::Takes(mover, _) = self.action {
            narrow(&|each, all| {
                let is_rather = |other: &Move| mover.prefers(position, past, other.from, each.from);
                !all.iter()
                    .any(|other| other.from != each.from && is_rather(other))
            });
        }
        if let Action::Takes(_, victim) = self.action {
            narrow(&|each, all| {
                let is_rather = |other: &Move| victim.prefers(position, past, other.to, each.to);
                !all.iter()
                    .any(|other| other.to != each.to && is_rather(other))
            });
        }
        if self.is_en_passant {
            narrow(&|each, _| position.board[each.to].is_none());
        }
        if self.is_check {
            narrow(&|each, _| position.play(each).is_ok_and(|after| after.in_check()));
        }
        fitting
    }

    fn fits(&self, position: &Position, played: Move) -> bool {
        let turn = position.turn;
        let castling = Castling::of(position, played);
        played.promotion == self.promotion
            && match self.action {
                Action::Castles(wing) => {
                    castling.is_some_and(|way| wing.is_none_or(|wing| wing.role() == way.side))
                }
                Action::Goes(mover, to) => {
                    mover.fits(position, turn, played.from)
                        && to.fits(position, played.to)
                        && position.victim(played).is_none()
                        && castling.is_none()
                }
                Action::Takes(mover, victim) => {
                    let taken = position.victim(played);
                    mover.fits(position, turn, played.from)
                        && taken.is_some_and(|square| victim.fits(position, !turn, square))
                }
            }
    }

    /// Why no legal move fits.
    fn refusal(&self, position: &Position) -> MoveError {
        let color = position.turn;
        let (mover, deed) = match self.action {
            Action::Goes(mover, to) => (mover, format!("move to {to}")),
            Action::Takes(mover, victim) => (mover, format!("take such a {}", victim.role)),
            Action::Castles(_) if !position.rules.facts().has_long_moves => {
                return SanError::Castling.into();
            }
            Action::Castles(wing) => {
                let side = wing.unwrap_or(Wing::King).role();
                return match legality::check_castling(position, Castling { color, side }) {
                    Err(why) => why.into(),
                    Ok(()) => Illegal::NeedlessPromotion.into(),
                };
            }
        };
        let squares = || position.board.squares();
        let tried = squares().flat_map(|from| {
            squares().map(move |to| Move {
                from,
                to,
                promotion: self.promotion,
            })
        });
        // A pawn that would take a man straight ahead of it is not the one that is meant.
        let is_push = |played: Move| mover.role == Role::Pawn && played.from.file == played.to.file;
        let is_capture = matches!(self.action, Action::Takes(..));
        let refusals = tried
            .filter(|&played| !(is_capture && is_push(played)))
            .filter(|&played| self.fits(position, played))
            .filter_map(|played| legality::check(position, played).err());
        match refusals.max_by_key(Illegal::nearness) {
            Some(why) if why.nearness() > 0 => why.into(),
            _ => MoveError::NoSuchMove {
                color,
                role: mover.role,
                deed,
            },
        }
    }
}
