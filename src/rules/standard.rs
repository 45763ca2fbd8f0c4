//! Ordinary chess, refereed by cozy-chess. `programs/chess-8x8` is the other end of the tape.

#[cfg(test)]
mod tests;

use std::time::Duration;

use cozy_chess as cozy;

use super::castling::Castling;
use super::fen::{self, FenError, Impossible};
use super::illegal::Illegal;
use super::legality;
use super::{Board, Color, Facts, Move, Piece, Position, Role, Rules, STANDARD, Square};
use super::{attacks, codes};
use crate::machine::Word;

const FACTS: Facts = Facts {
    names: &["standard", "normal", "chess", "8x8"],
    title: "ordinary chess (8x8)",
    program: "chess-8x8",
    size: 8,
    roles: &Role::ALL,
    promotions: &[Role::Queen, Role::Rook, Role::Bishop, Role::Knight],
    has_long_moves: true,
    has_draws: true,
    example_moves: "e4, Nf3, O-O, exf8=Q or e2e4",
    is_of_1956: false,
    is_extrapolation: true,
    words_spell_moves: false,
    counts_plies: true,
    is_small: false,
    finishing_time: Duration::from_secs(3),
    opening_plies: 4,
    minutes_allowed: 6000,
    uci_name: Some("chess"),
    is_assumed: true,
    xboard: None,
};

pub(super) struct Standard;

impl Rules for Standard {
    fn facts(&self) -> &'static Facts {
        &FACTS
    }

    fn start(&self) -> Position {
        let start = Position::new(STANDARD, board_of(&cozy::Board::startpos()), Color::White);
        Position {
            castling: [true; 4],
            ..start
        }
    }

    /// Editors of positions leave rights to castle and squares for en passant as they were, so
    /// those that the board belies are dropped.
    fn read_fen_noting(&self, text: &str, notes: &mut Vec<String>) -> Result<Position, FenError> {
        let mut position = fen::parse(STANDARD, text)?;
        check_possible(&position)?;
        drop_stale_rights(&mut position, notes);
        // All else that cozy-chess refuses has been ruled out.
        if let Some(passed) = position.passed_square()
            && build(&position).is_err()
        {
            notes.push(format!(
                "en passant is dropped: {}'s last move cannot have been a pawn's double step over {passed}",
                !position.turn
            ));
            position.en_passant = None;
        }
        position.en_passant = possible_en_passant(&referee(&position));
        Ok(position)
    }

    fn legal_moves(&self, position: &Position) -> Vec<Move> {
        let referee = referee(position);
        moves_of(&referee)
            .into_iter()
            .map(|legal| move_of(&referee, legal))
            .collect()
    }

    fn play(&self, position: &Position, played: Move) -> Result<Position, Illegal> {
        let mut referee = referee(position);
        let mut moves = moves_of(&referee).into_iter();
        let Some(legal) = moves.find(|&legal| move_of(&referee, legal) == played) else {
            // cozy-chess decides that it is illegal, and the shared rules only find the words.
            legality::check(position, played)?;
            return Err(Illegal::NotAmong(position.turn, position.legal_moves()));
        };
        referee.play_unchecked(legal);
        let [white, black] = cozy::Color::ALL.map(|color| *referee.castle_rights(color));
        Ok(Position {
            castling: [white.short, white.long, black.short, black.long].map(|rook| rook.is_some()),
            en_passant: possible_en_passant(&referee),
            ..position.followed_by(played, board_of(&referee))
        })
    }

    /// The board, the four rights to castle, and the number of the file for en passant or 0.
    fn tape(&self, position: &Position) -> Vec<Word> {
        let mut tape = codes::board_tape(position);
        tape.extend(
            position
                .castling
                .map(|right| Word::from_integer(right.into())),
        );
        tape.push(Word::from_integer(
            position.en_passant.map_or(0, |file| i64::from(file) + 1),
        ));
        tape
    }

    fn perft(&self, position: &Position, depth: u32) -> u64 {
        perft(&referee(position), depth)
    }
}

fn check_possible(position: &Position) -> Result<(), Impossible> {
    let Position { board, turn, .. } = position;
    fen::check_men(board, *turn)?;
    for color in Color::ALL {
        let pawns = board.count(Piece::new(color, Role::Pawn));
        if pawns > 8 {
            return Err(Impossible::TooManyPawns(color, pawns));
        }
        let men = board.pieces().filter(|(_, man)| man.color == color).count();
        if men > 16 {
            return Err(Impossible::TooManyMen(color, men));
        }
    }
    let checkers = attacks::checkers(board, *turn).count();
    if checkers > 2 {
        return Err(Impossible::TooManyCheckers(*turn, checkers));
    }
    Ok(())
}

fn drop_stale_rights(position: &mut Position, notes: &mut Vec<String>) {
    let mut dropped = Vec::new();
    for way in Castling::all() {
        if position.castling[way.index()]
            && let Some(why) = way.absentee(&position.board)
        {
            position.castling[way.index()] = false;
            dropped.push(format!("`{}` ({why})", way.letter()));
        }
    }
    if !dropped.is_empty() {
        notes.push(format!("castling is dropped for {}", dropped.join(", ")));
    }
}

fn perft(board: &cozy::Board, depth: u32) -> u64 {
    let after = |legal| {
        let mut next = board.clone();
        next.play_unchecked(legal);
        perft(&next, depth - 1)
    };
    match depth {
        0 => 1,
        1 => moves_of(board).len() as u64,
        _ => moves_of(board).into_iter().map(after).sum(),
    }
}

/// The position as cozy-chess holds it, but for the counters, which it limits.
fn build(position: &Position) -> Result<cozy::Board, cozy::BoardBuilderError> {
    let color = |color: Color| color.fold(cozy::Color::White, cozy::Color::Black);
    let square = |Square { file, rank }| cozy::Square::index(usize::from(8 * rank + file));
    let mut builder = cozy::BoardBuilder::empty();
    for (at, piece) in position.board.pieces() {
        *builder.square_mut(square(at)) =
            Some((cozy::Piece::index(piece.role as usize), color(piece.color)));
    }
    builder.side_to_move = color(position.turn);
    builder.castle_rights = [0, 2].map(|side| cozy::CastleRights {
        short: position.castling[side].then_some(cozy::File::H),
        long: position.castling[side + 1].then_some(cozy::File::A),
    });
    builder.en_passant = position.passed_square().map(square);
    builder.build()
}

fn referee(position: &Position) -> cozy::Board {
    build(position).expect("a position is checked when it is made")
}

fn square_of(square: cozy::Square) -> Square {
    Square {
        file: square.file() as u8,
        rank: square.rank() as u8,
    }
}

fn board_of(referee: &cozy::Board) -> Board {
    let mut board = Board::empty(FACTS.size);
    for square in referee.occupied() {
        board[square_of(square)] =
            referee
                .piece_on(square)
                .zip(referee.color_on(square))
                .map(|(role, color)| Piece {
                    color: Color::ALL[color as usize],
                    role: Role::ALL[role as usize],
                });
    }
    board
}

fn moves_of(referee: &cozy::Board) -> Vec<cozy::Move> {
    let mut moves = Vec::with_capacity(48);
    referee.generate_moves(|some| {
        moves.extend(some);
        false
    });
    moves
}

/// cozy-chess writes castling as the king's taking his own rook.
fn move_of(referee: &cozy::Board, legal: cozy::Move) -> Move {
    let from = square_of(legal.from);
    let mut to = square_of(legal.to);
    if referee.color_on(legal.to) == Some(referee.side_to_move()) {
        to.file = if to.file > from.file { 6 } else { 2 };
    }
    Move {
        from,
        to,
        promotion: legal.promotion.map(|role| Role::ALL[role as usize]),
    }
}

/// The file of the pawn that has just made a double step, if it can be taken. Only then does that
/// make the position a different one.
fn possible_en_passant(referee: &cozy::Board) -> Option<u8> {
    let file = referee.en_passant()?;
    let takes = |legal: &cozy::Move| {
        referee.piece_on(legal.from) == Some(cozy::Piece::Pawn)
            && legal.from.file() != legal.to.file()
            && referee.piece_on(legal.to).is_none()
    };
    moves_of(referee).iter().any(takes).then_some(file as u8)
}
