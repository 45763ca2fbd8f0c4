//! Los Alamos chess: six files and six ranks, without bishops, the pawn's double step, en passant or
//! castling. `programs/chess/read.asm` and `print.asm` are the other end of the tape and the printer.

use std::time::Duration;

use super::facts::XboardSetup;
use super::fen::{self, FenError, Impossible};
use super::illegal::Illegal;
use super::legality;
use super::{Board, Color, Facts, LOS_ALAMOS, Move, Piece, Position, Role, Rules, Square};
use super::{attacks, codes};
use crate::machine::Word;

const FACTS: Facts = Facts {
    names: &["losalamos", "losalamoschess", "6x6"],
    title: "Los Alamos chess (6x6)",
    program: "chess",
    size: 6,
    roles: &[
        Role::Pawn,
        Role::Knight,
        Role::Rook,
        Role::Queen,
        Role::King,
    ],
    promotions: &[Role::Queen, Role::Rook, Role::Knight],
    has_long_moves: false,
    has_draws: true,
    example_moves: "d3, Nf3, exf6=Q or d2d3",
    is_of_1956: true,
    is_extrapolation: false,
    words_spell_moves: true,
    counts_plies: true,
    is_small: false,
    finishing_time: Duration::from_millis(300),
    opening_plies: 4,
    minutes_allowed: 600,
    uci_name: Some("losalamos"),
    is_assumed: false,
    xboard: Some(XboardSetup {
        men_and_board: "(PN.RQKpn.rqk) 6x6+0_fairy",
        pawn: "P& fmWfcF",
    }),
};

pub(super) struct LosAlamos;

impl Rules for LosAlamos {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn start(&self) -> Position {
        self.read_fen("rnqknr/pppppp/6/6/PPPPPP/RNQKNR w")
            .expect("the start is well written")
    }

    fn read_fen_noting(&self, text: &str, _: &mut Vec<String>) -> Result<Position, FenError> {
        let read = fen::parse(LOS_ALAMOS, text)?;
        position(read.board, read.turn)?;
        Ok(read)
    }

    /// From a1 along each rank in turn. Seeded openings depend on this order.
    fn legal_moves(&self, position: &Position) -> Vec<Move> {
        let Position { board, turn, .. } = position;
        let king = board.king(*turn).expect("a position has both kings");
        let mut moves = Vec::with_capacity(32);
        for (from, piece) in board.pieces().filter(|(_, piece)| piece.color == *turn) {
            visit_destinations(board, piece, from, |to| {
                let plain = Move::new(from, to);
                let king_after = if from == king { to } else { king };
                if attacks::is_attacked(&board.with_move(plain), king_after, *turn) {
                    return;
                }
                if piece.role == Role::Pawn && board.rank_from(!*turn, to) == 0 {
                    moves.extend(FACTS.promotions.iter().map(|&role| Move {
                        promotion: Some(role),
                        ..plain
                    }));
                } else {
                    moves.push(plain);
                }
            });
        }
        moves
    }

    fn play(&self, position: &Position, played: Move) -> Result<Position, Illegal> {
        legality::check(position, played)?;
        Ok(position.followed_by(played, position.board.with_move(played)))
    }

    fn tape(&self, position: &Position) -> Vec<Word> {
        codes::board_tape(position)
    }
}

/// That 6x6 board at move 1 with `turn` to play, or the reason why it is impossible.
pub(crate) fn position(board: Board, turn: Color) -> Result<Position, Impossible> {
    fen::check_men(&board, turn)?;
    for color in Color::ALL {
        let count = |role| board.count(Piece::new(color, role));
        let promoted = count(Role::Queen).saturating_sub(1)
            + count(Role::Rook).saturating_sub(2)
            + count(Role::Knight).saturating_sub(2);
        if promoted + count(Role::Pawn) > usize::from(FACTS.size) {
            return Err(Impossible::TooMuchMaterial(color));
        }
    }
    Ok(Position::new(LOS_ALAMOS, board, turn))
}

/// Visits each square that `piece` can move to from `from`, its king's safety aside.
fn visit_destinations(board: &Board, piece: Piece, from: Square, mut visit: impl FnMut(Square)) {
    let is_pawn = piece.role == Role::Pawn;
    if is_pawn
        && let Some(ahead) = board.offset(from, 0, piece.color.forward())
        && board[ahead].is_none()
    {
        visit(ahead);
    }
    attacks::visit(board, piece, from, |to| {
        if board[to].map_or(!is_pawn, |other| other.color != piece.color) {
            visit(to);
        }
    });
}
