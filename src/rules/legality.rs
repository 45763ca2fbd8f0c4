//! Whether a move is legal, and whether the game is over, on either board of chess.

use super::attacks::{Man, aims_at, checkers, first_between, in_check};
use super::castling::Castling;
use super::{Board, Ending, Illegal, Move, Piece, Position, Role, Square};

/// The plies without a capture or a pawn move that draw a game of chess.
const FIFTY_MOVES: u32 = 100;

/// Whether `played` is legal, and why not if it is not.
pub(super) fn check(position: &Position, played: Move) -> Result<(), Illegal> {
    let board = &position.board;
    let Move { from, to, .. } = played;
    if !board.has(from) || !board.has(to) {
        return Err(Illegal::OffBoard(board.size()));
    }
    if let Some(way) = Castling::of(position, played) {
        return check_castling(position, way);
    }
    let mover = Man::on(board, from).ok_or(Illegal::NoPiece(from))?;
    let color = mover.piece.color;
    if color != position.turn {
        return Err(Illegal::OpponentsPiece(from, color));
    }
    check_path(position, mover, to)?;

    let mut after = board.with_move(Move::new(from, to));
    let is_pawn = mover.piece.role == Role::Pawn;
    let is_en_passant = is_pawn && from.file != to.file && board[to].is_none();
    if is_en_passant {
        let beside = Square {
            file: to.file,
            rank: from.rank,
        };
        let victim = after[beside].take();
        let could_have_passed = position.rules.facts().has_long_moves
            && board.rank_from(!color, from) == 3
            && victim == Some(Piece::new(!color, Role::Pawn));
        if !could_have_passed {
            return Err(Illegal::NothingToTake(mover, to));
        }
    }
    if in_check(&after, color)
        && let Some(checker) = checkers(&after, color).next()
    {
        return Err(Illegal::KingInCheck(checker));
    }
    if is_en_passant && position.en_passant != Some(to.file) {
        return Err(Illegal::LateEnPassant);
    }

    let promotes = is_pawn && board.rank_from(!color, to) == 0;
    let allowed = position.rules.facts().promotions;
    match played.promotion {
        None if promotes => Err(Illegal::NeedsPromotion(allowed)),
        Some(_) if !promotes => Err(Illegal::NeedlessPromotion),
        Some(asked) if !allowed.contains(&asked) => Err(Illegal::BadPromotion { asked, allowed }),
        _ => Ok(()),
    }
}

pub(super) fn check_castling(position: &Position, way: Castling) -> Result<(), Illegal> {
    match way.refusal(position) {
        Some(why) => Err(Illegal::Castling(way, why)),
        None => Ok(()),
    }
}

/// Whether `mover` goes that way, and nobody stops him.
fn check_path(position: &Position, mover: Man, to: Square) -> Result<(), Illegal> {
    let board = &position.board;
    let from = mover.square;
    let Piece { color, role } = mover.piece;
    let is_ahead = |ranks| board.offset(from, 0, ranks * color.forward()) == Some(to);
    let is_double_step = role == Role::Pawn && board.rank_from(color, from) == 1 && is_ahead(2);
    if is_double_step && !position.rules.facts().has_long_moves {
        return Err(Illegal::DoubleStep);
    }
    let is_push = is_double_step || (role == Role::Pawn && is_ahead(1));
    if !is_push && !aims_at(mover.piece, from, to) {
        return Err(Illegal::Unreachable(mover, to));
    }
    let occupant = Man::on(board, to);
    if let Some(obstacle) = first_between(board, from, to).or(occupant.filter(|_| is_push)) {
        return Err(Illegal::Blocked {
            obstacle,
            mover,
            to,
        });
    }
    match occupant {
        Some(own) if own.piece.color == color => Err(Illegal::OwnPiece(own)),
        _ => Ok(()),
    }
}

/// How a game of chess ends in this position, on either board.
pub(super) fn ending(position: &Position) -> Option<Ending> {
    if position.legal_moves().is_empty() {
        let winner = !position.turn;
        Some(match position.in_check() {
            true => Ending::Checkmate { winner },
            false => Ending::Stalemate,
        })
    } else if has_dead_material(&position.board) {
        Some(Ending::DeadMaterial)
    } else {
        (position.halfmove_clock >= FIFTY_MOVES).then_some(Ending::FiftyMoves)
    }
}

/// Kings with a single knight, or with nothing but bishops on one colour.
fn has_dead_material(board: &Board) -> bool {
    let others = || board.pieces().filter(|(_, piece)| piece.role != Role::King);
    let are_bishops_on = |dark| {
        others().all(|(square, piece)| piece.role == Role::Bishop && square.is_dark() == dark)
    };
    let is_lone_knight = others().map(|(_, piece)| piece.role).eq([Role::Knight]);
    is_lone_knight || are_bishops_on(true) || are_bishops_on(false)
}
