//! Positions and games that are known to be of Los Alamos chess.

use std::fmt;
use std::str::FromStr;

use super::{Board, Color, Ending, Move, Piece, Square};
use super::{FenError, IllegalMove, MoveError, ParseSanError, PositionError};
use crate::rules::{self, LOS_ALAMOS};

/// The board, the side to move and the move counters. It is displayed and parsed as FEN.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) inner: rules::Position,
    board: Board,
}

impl Position {
    pub(crate) fn of(inner: rules::Position) -> Position {
        let board = Board::of(inner.board());
        Position { inner, board }
    }

    /// The position before the first move.
    pub fn start() -> Position {
        Position::of(LOS_ALAMOS.start())
    }

    /// The start without `giver`'s queen, as Kruskal played it with White.
    pub fn queen_odds(giver: Color) -> Position {
        Position::of(rules::Position::queen_odds(LOS_ALAMOS, giver))
    }

    /// That board at move 1 with `turn` to play, or the reason why it is impossible.
    pub fn new(board: Board, turn: Color) -> Result<Position, PositionError> {
        let made = rules::los_alamos::position(board.inner(), turn);
        made.map(Position::of).map_err(PositionError::of)
    }

    /// Reads a FEN. The fields after the side to move may be left out, and castling rights,
    /// which some programs write out of habit, are ignored. So are the operations of EPD.
    pub fn from_fen(fen: &str) -> Result<Position, FenError> {
        let read = LOS_ALAMOS.read_fen(fen);
        read.map(Position::of).map_err(FenError::of)
    }

    /// The FEN, with all six fields.
    pub fn fen(&self) -> String {
        self.inner.fen()
    }

    /// Where the pieces stand.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// What stands on a square.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        self.board[square]
    }

    /// The side to move.
    pub fn turn(&self) -> Color {
        self.inner.turn()
    }

    /// The number of the move about to be played, from 1. It goes up after Black's move.
    pub fn fullmove(&self) -> u32 {
        self.inner.fullmove()
    }

    /// The plies since the last capture or pawn move.
    pub fn halfmove_clock(&self) -> u32 {
        self.inner.halfmove_clock()
    }

    /// The number as it stands before a move in a score: `12.` or `12...`.
    pub fn move_label(&self) -> String {
        self.inner.move_label()
    }

    /// Whether the side to move is in check.
    pub fn in_check(&self) -> bool {
        self.inner.in_check()
    }

    /// Every legal move, each promotion piece counting as one.
    pub fn legal_moves(&self) -> Vec<Move> {
        let moves = self.inner.legal_moves();
        moves.into_iter().map(Move::of_legal).collect()
    }

    /// The position after a move, or the reason why the move is illegal.
    pub fn play(&self, played: Move) -> Result<Position, IllegalMove> {
        let after = self.inner.play(played.inner());
        after
            .map(Position::of)
            .map_err(|why| self.refusal(played, why))
    }

    /// Here one's own man on the square is named first, even if the mover could not have got there.
    fn refusal(&self, Move { from, to, .. }: Move, why: rules::Illegal) -> IllegalMove {
        let own = self.board[to].filter(|piece| piece.color == self.turn() && from != to);
        match (IllegalMove::of(why), own) {
            (IllegalMove::Unreachable { .. } | IllegalMove::DoubleStep, Some(own)) => {
                IllegalMove::OwnPiece {
                    square: to,
                    owner: own.color,
                    role: own.role,
                }
            }
            (why, _) => why,
        }
    }

    /// How the game ends here, if it does. Repetition needs a history: see [`Game::ending`].
    pub fn ending(&self) -> Option<Ending> {
        self.inner.ending()
    }

    /// The legal move that `text` names, in descriptive notation or any form that [`San`] reads.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        let read = self.inner.read_move(text);
        read.map(Move::of_legal).map_err(MoveError::of)
    }

    /// A legal move in standard algebraic notation. An illegal one is given in coordinates.
    pub fn san(&self, played: Move) -> String {
        self.inner.san(played.inner())
    }
}

impl Default for Position {
    fn default() -> Position {
        Position::start()
    }
}

impl FromStr for Position {
    type Err = FenError;

    fn from_str(fen: &str) -> Result<Position, FenError> {
        Position::from_fen(fen)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.inner, f)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.inner, f)
    }
}

/// A move as written, before any position says which piece is meant.
///
/// Besides standard SAN it reads long and coordinate forms (`Nf3-e5`, `e5f6q`), figurines and
/// either letter case. Marks of capture, check and merit are skipped, right or wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct San(rules::san::San);

impl FromStr for San {
    type Err = ParseSanError;

    fn from_str(text: &str) -> Result<San, ParseSanError> {
        let read = rules::san::San::parse(text, LOS_ALAMOS.facts());
        read.map(San).map_err(ParseSanError::of)
    }
}

impl San {
    /// The one legal move that this means in `position`.
    pub fn to_move(&self, position: &Position) -> Result<Move, MoveError> {
        let found = self.0.find(&position.inner);
        found.map(Move::of_legal).map_err(MoveError::of)
    }
}

/// A starting position and the legal moves played from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub(super) inner: rules::Game,
    positions: Vec<Position>,
    moves: Vec<Move>,
}

impl Game {
    pub(super) fn of(inner: rules::Game) -> Game {
        Game {
            positions: inner.positions().iter().map(|&p| Position::of(p)).collect(),
            moves: inner.moves().iter().map(|&m| Move::of_legal(m)).collect(),
            inner,
        }
    }

    /// A game with no moves yet.
    pub fn new(start: Position) -> Game {
        Game::of(rules::Game::new(start.inner))
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// The position after the last move.
    pub fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// The position before each move, then the present one.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Each move with the position in which it was played.
    pub fn plies(&self) -> impl DoubleEndedIterator<Item = (&Position, Move)> + ExactSizeIterator {
        self.positions.iter().zip(self.moves.iter().copied())
    }

    /// Adds a legal move. Play may go on past a draw that nobody claimed.
    pub fn play(&mut self, played: Move) -> Result<(), IllegalMove> {
        let result = self.inner.play(played.inner());
        result.map_err(|why| self.position().refusal(played, why))?;
        self.positions.push(Position::of(*self.inner.position()));
        self.moves.push(played);
        Ok(())
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        self.inner.undo()?;
        self.positions.pop();
        self.moves.pop()
    }

    /// How the rules end the game at its present position, if they do.
    pub fn ending(&self) -> Option<Ending> {
        self.inner.ending()
    }
}

impl Default for Game {
    fn default() -> Game {
        Game::new(Position::start())
    }
}

/// The number of legal lines exactly `depth` plies long.
pub fn perft(position: &Position, depth: u32) -> u64 {
    LOS_ALAMOS.perft(&position.inner, depth)
}

/// Up to `plies` random legal moves from `start`, the same for the same seed.
///
/// No move that ends the game is chosen, so the game is shorter if only such moves are left.
pub fn random_game(start: Position, plies: usize, seed: u64) -> Game {
    Game::of(rules::random_game(start.inner, plies, seed))
}

/// An unfinished position up to 120 random plies from the start, the same for the same seed.
pub fn random_position(seed: u64) -> Position {
    Position::of(rules::random_position(LOS_ALAMOS, seed))
}
