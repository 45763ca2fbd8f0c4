//! Algebraic notation: written in the standard form, read as people write it.

use super::castling::Castling;
use super::illegal::{Illegal, MoveError, SanError};
use super::legality;
use super::{Facts, Move, Piece, Position, Role, Square};

/// A move as it is written, before any position says which man is meant.
///
/// Besides standard SAN it reads long and coordinate forms (`Nf3-e5`, `e5f6q`), figurines and
/// either letter case. Marks of capture, check and merit are skipped, right or wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum San {
    /// On the side of the king, or of the queen.
    Castling(Role),
    Plain(Plain),
}

/// What a move other than castling says of its man, and where he goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Plain {
    role: Option<Role>,
    file: Option<u8>,
    rank: Option<u8>,
    to: Square,
    promotion: Option<Role>,
}

/// The one legal move that `text` names.
pub(super) fn read(position: &Position, text: &str) -> Result<Move, MoveError> {
    let facts = position.rules.facts();
    San::parse(text, facts)?.find(position).map_err(|why| {
        let capitalised = text.strip_prefix('b').map(|rest| format!("B{rest}"));
        let as_bishops = capitalised.and_then(|text| San::parse(&text, facts).ok());
        match as_bishops.and_then(|san| san.find(position).ok()) {
            Some(meant) => MoveError::SmallBishop {
                why: Box::new(why),
                meant: write(position, meant),
            },
            None => why,
        }
    })
}

impl San {
    pub(crate) fn parse(text: &str, facts: &Facts) -> Result<San, SanError> {
        let bare = without_marks(text.trim_end().trim_end_matches("e.p."));
        let side = match &*bare.to_ascii_lowercase().replace('0', "o") {
            "oo" => Role::King,
            "ooo" => Role::Queen,
            _ => return Plain::read(&bare, facts).map(San::Plain),
        };
        match facts.has_long_moves {
            true => Ok(San::Castling(side)),
            false => Err(SanError::Castling),
        }
    }

    /// The one legal move that this means in `position`.
    pub(crate) fn find(self, position: &Position) -> Result<Move, MoveError> {
        match self {
            San::Plain(plain) => plain.find(position),
            San::Castling(side) => {
                let color = position.turn;
                let way = Castling { color, side };
                legality::check_castling(position, way)?;
                Ok(way.kings_move())
            }
        }
    }
}

/// A written move with letters for its figurines, and no marks of capture, check or merit.
fn without_marks(text: &str) -> String {
    let letter_for = |symbol| match symbol {
        '♔'..='♟' => ['K', 'Q', 'R', 'B', 'N', 'P'][(symbol as usize - '♔' as usize) % 6],
        _ => symbol,
    };
    text.trim_end_matches(|c: char| "+#!?†‡‼⁇⁈⁉".contains(c) || c.is_whitespace())
        .chars()
        .filter(|&c| !"xX×:-‐‑–—=()/\u{fe0e}\u{fe0f}".contains(c) && !c.is_whitespace())
        .map(letter_for)
        .collect()
}

impl Plain {
    /// Reads a move without its marks, and checks that the game has its men and its squares.
    fn read(bare: &str, facts: &Facts) -> Result<Plain, SanError> {
        let has_bishops = facts.roles.contains(&Role::Bishop);
        let plain = Plain::parse(bare, has_bishops).ok_or(SanError::Syntax(facts.example_moves))?;
        if !has_bishops && [plain.role, plain.promotion].contains(&Some(Role::Bishop)) {
            return Err(SanError::Bishop);
        }
        let last = facts.size - 1;
        let lines = [plain.file, plain.rank].into_iter().flatten();
        if lines.chain([plain.to.file, plain.to.rank]).max() > Some(last) {
            return Err(SanError::OffBoard(Square {
                file: last,
                rank: last,
            }));
        }
        Ok(plain)
    }

    /// Letter case does not matter, except that `B` may be a bishop and `b` is always a file.
    fn parse(bare: &str, has_bishops: bool) -> Option<Plain> {
        let is_file = |letter: &u8| (b'a'..=b'h').contains(letter);
        let role = match bare.as_bytes() {
            [b'B', b'1'..=b'8', b'a'..=b'h', ..] => Some(Role::Bishop),
            // `B4` and `B2B4` are typed in capitals.
            [b'b', ..] | [b'B', b'1'..=b'8', ..] => None,
            // So is `BXC4`, on a board without bishops.
            [b'B', rest @ ..] if !has_bishops && !rest.iter().any(is_file) => None,
            other => Role::from_char(char::from(*other.first()?)),
        };
        let lower = bare.to_ascii_lowercase();
        let (squares, promotion) = match &lower.as_bytes()[usize::from(role.is_some())..] {
            [squares @ .., last @ b'a'..=b'z'] => {
                (squares, Some(Role::from_char(char::from(*last))?))
            }
            squares => (squares, None),
        };
        let [origin @ .., file, rank] = squares else {
            return None;
        };
        let to = Square::from_ascii(*file, *rank)?;
        let (file, rank) = match (role, origin) {
            (_, &[file @ b'a'..=b'h', rank @ b'1'..=b'8']) => {
                (Some(file - b'a'), Some(rank - b'1'))
            }
            (_, &[file @ b'a'..=b'h']) => (Some(file - b'a'), None),
            (Some(_), &[rank @ b'1'..=b'8']) => (None, Some(rank - b'1')),
            (_, []) => (None, None),
            _ => return None,
        };
        Some(Plain {
            role,
            file,
            rank,
            to,
            promotion,
        })
    }

    fn move_from(self, from: Square) -> Move {
        Move {
            from,
            to: self.to,
            promotion: self.promotion,
        }
    }

    fn find(mut self, position: &Position) -> Result<Move, MoveError> {
        if self.role.is_none() {
            // A pawn's move without a file of origin is a push.
            self.file.get_or_insert(self.to.file);
        }
        if let (None, Some(file), Some(rank)) = (self.role, self.file, self.rank) {
            let meant = self.move_from(Square { file, rank });
            legality::check(position, meant)?;
            return Ok(meant);
        }
        let wanted = Piece::new(position.turn, self.role.unwrap_or(Role::Pawn));
        let mut legal = Vec::new();
        let mut refusals = Vec::new();
        for (from, piece) in position.board.pieces() {
            let fits = piece == wanted
                && self.file.is_none_or(|file| file == from.file)
                && self.rank.is_none_or(|rank| rank == from.rank);
            if fits {
                match legality::check(position, self.move_from(from)) {
                    Ok(()) => legal.push(self.move_from(from)),
                    Err(why) => refusals.push(why),
                }
            }
        }
        match legal[..] {
            // `Kg1` may as well be a slip for `Kf1`.
            [only] if self.file.is_none() && Castling::of(position, only).is_some() => {
                Err(MoveError::UnmarkedCastling(write(position, only)))
            }
            [only] => Ok(only),
            [] => Err(self.most_telling(wanted, refusals)),
            _ => Err(MoveError::Ambiguous(
                legal.iter().map(|&each| write(position, each)).collect(),
            )),
        }
    }

    /// What to say when none of the men who might be meant can make the move.
    fn most_telling(self, wanted: Piece, refusals: Vec<Illegal>) -> MoveError {
        let Piece { color, role } = wanted;
        let to = self.to;
        let is_pawn_capture = role == Role::Pawn && self.file != Some(to.file);
        let is_only_one = refusals.len() == 1 && !is_pawn_capture;
        match refusals.into_iter().max_by_key(Illegal::nearness) {
            Some(why) if why.nearness() > 0 || is_only_one => why.into(),
            _ => MoveError::NoSuchPiece { color, role, to },
        }
    }
}

/// A legal move in standard algebraic notation. An illegal one is given in coordinates.
pub(super) fn write(position: &Position, played: Move) -> String {
    let Ok(after) = position.play(played) else {
        return played.to_string();
    };
    let mut text = match Castling::of(position, played) {
        Some(way) if way.side == Role::King => "O-O".to_owned(),
        Some(_) => "O-O-O".to_owned(),
        None => write_plain(position, played),
    };
    if after.in_check() {
        let is_mate = after.legal_moves().is_empty();
        text.push(if is_mate { '#' } else { '+' });
    }
    text
}

fn write_plain(position: &Position, played: Move) -> String {
    let Move { from, to, .. } = played;
    let mover = position.board[from];
    let captures = position.victim(played).is_some();
    let mut text = String::new();
    match mover.map(|piece| piece.role) {
        Some(Role::Pawn) | None => text.extend(captures.then(|| from.file_char())),
        Some(role) => {
            let rivals: Vec<Square> = (position.board.squares())
                .filter(|&other| other != from && position.board[other] == mover)
                .filter(|&other| legality::check(position, Move::new(other, to)).is_ok())
                .collect();
            let shares_file = rivals.iter().any(|other| other.file == from.file);
            let shares_rank = rivals.iter().any(|other| other.rank == from.rank);
            text.push(role.upper_char());
            if !rivals.is_empty() && (!shares_file || shares_rank) {
                text.push(from.file_char());
            }
            text.extend(shares_file.then(|| from.rank_char()));
        }
    }
    text.extend(captures.then_some('x'));
    text.extend([to.file_char(), to.rank_char()]);
    if let Some(role) = played.promotion {
        text.extend(['=', role.upper_char()]);
    }
    text
}
