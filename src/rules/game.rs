//! A series of legal moves in any game, and how it ends.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng, seq::SliceRandom};

use super::{Color, Ending, Illegal, Move, MoveError, Notation, Position, Rules, descriptive};
use crate::machine::Word;
use crate::text::excerpt;

/// The most earlier moves on a tape. No position can stand a third time further apart in a live game.
const HISTORY_LIMIT: usize = 100;

/// A written move that could not be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {written}: {reason}")]
pub(crate) struct WrongMove {
    /// The move with its number, such as `12... Qb5`.
    pub written: String,
    pub reason: MoveError,
}

/// A starting position and the legal moves played from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Game {
    /// The position before each move, then the present one.
    positions: Vec<Position>,
    moves: Vec<Move>,
}

impl Game {
    pub(crate) fn new(start: Position) -> Game {
        Game {
            positions: vec![start],
            moves: Vec::new(),
        }
    }

    pub(crate) fn rules(&self) -> &'static dyn Rules {
        self.start().rules
    }

    pub(crate) fn start(&self) -> &Position {
        &self.positions[0]
    }

    /// The position after the last move.
    pub(crate) fn position(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// The position before each move, then the present one.
    pub(crate) fn positions(&self) -> &[Position] {
        &self.positions
    }

    pub(crate) fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Each move with the position in which it was played.
    pub(crate) fn plies(
        &self,
    ) -> impl DoubleEndedIterator<Item = (&Position, Move)> + ExactSizeIterator {
        self.positions.iter().zip(self.moves.iter().copied())
    }

    /// The game as it stood after `plies` moves, or as it stands if it has fewer.
    pub(crate) fn up_to(&self, plies: usize) -> Game {
        let plies = plies.min(self.moves.len());
        Game {
            positions: self.positions[..=plies].to_vec(),
            moves: self.moves[..plies].to_vec(),
        }
    }

    /// Adds a legal move. Play may go on past a draw that nobody claimed.
    pub(crate) fn play(&mut self, played: Move) -> Result<(), Illegal> {
        self.positions.push(self.position().play(played)?);
        self.moves.push(played);
        Ok(())
    }

    /// Adds one move as it is written. The error quotes it, with its number.
    pub(crate) fn play_written(&mut self, text: &str) -> Result<(), WrongMove> {
        let position = *self.position();
        let played = (self.rules())
            .read_move(&position, text, &self.moves)
            .and_then(|read| Ok(self.play(read)?));
        played.map_err(|reason| WrongMove {
            written: format!("{} {}", position.move_label(), excerpt(text)),
            reason,
        })
    }

    /// Adds the moves of a line such as `1. d3 b4 2. Nf3` or `d2d3,b5b4`.
    pub(crate) fn play_line(&mut self, line: &str) -> Result<(), WrongMove> {
        written_moves(line).try_for_each(|text| self.play_written(text))
    }

    /// The moves with their numbers, on one line: `1. d3 b4 2. Nf3`.
    pub(crate) fn score(&self, notation: Notation) -> String {
        let mut words = Vec::new();
        for (position, played) in self.plies() {
            if words.is_empty() || position.turn() == Color::White {
                words.push(position.move_label());
            }
            words.push(position.write(played, notation));
        }
        words.join(" ")
    }

    /// How the rules end the game at its present position, if they do.
    pub(crate) fn ending(&self) -> Option<Ending> {
        let now = self.position();
        now.ending().or_else(|| {
            let reversible = self
                .positions
                .iter()
                .rev()
                .take(self.reversible_plies() + 1);
            let times = reversible
                .step_by(2)
                .filter(|past| past.repeats(now))
                .count();
            (times >= 3).then_some(Ending::Repetition)
        })
    }

    /// The present position for a program's reader, and then its history: the plies since the last
    /// capture or pawn move, how many of those are known, and those moves, the latest first.
    pub(crate) fn tape(&self) -> Vec<Word> {
        let rules = self.rules();
        let now = self.position();
        let known = self.reversible_plies().min(HISTORY_LIMIT);
        let mut tape = rules.tape(now);
        tape.extend([now.halfmove_clock.into(), known as i64].map(Word::from_integer));
        tape.extend(
            self.moves
                .iter()
                .rev()
                .take(known)
                .map(|&played| rules.word_of(played)),
        );
        tape
    }

    /// The moves of this game since the last capture or pawn move.
    fn reversible_plies(&self) -> usize {
        self.moves
            .len()
            .min(self.position().halfmove_clock as usize)
    }

    /// Takes back the last move, if there is one.
    pub(crate) fn undo(&mut self) -> Option<Move> {
        let last = self.moves.pop()?;
        self.positions.pop();
        Some(last)
    }
}

/// The moves of a line, which spaces, commas or semicolons divide, without their numbers.
pub(crate) fn written_moves(line: &str) -> impl Iterator<Item = &str> {
    let is_divider = |c: char| c.is_whitespace() || matches!(c, ',' | ';');
    let mut rest = line;
    let words = std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start_matches(is_divider);
            let word = &rest[..rest.find(is_divider).unwrap_or(rest.len())];
            let number = word.len() - without_number(word).len();
            if number == 0 {
                break;
            }
            rest = &rest[number..];
        }
        // A descriptive move may have spaces in it.
        let least = descriptive::length_at(rest).unwrap_or(0);
        let length = rest[least..]
            .find(is_divider)
            .map_or(rest.len(), |more| least + more);
        let written = &rest[..length];
        rest = &rest[length..];
        Some(written).filter(|written| !written.is_empty())
    });
    words.filter(|word| !matches!(*word, "ch" | "mate" | "e.p."))
}

fn without_number(word: &str) -> &str {
    const DOTS: [char; 2] = ['.', '…'];
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.is_empty() || rest.starts_with(DOTS) {
        rest.trim_start_matches(DOTS)
    } else {
        word
    }
}

/// Up to `plies` random legal moves from `start`, the same for the same seed.
///
/// No move that ends the game is chosen, so the game is shorter if only such moves are left.
pub(crate) fn random_game(start: Position, plies: usize, seed: u64) -> Game {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let mut game = Game::new(start);
    for _ in 0..plies {
        let mut moves = game.position().legal_moves();
        moves.shuffle(&mut rng);
        let goes_on = moves.into_iter().any(|candidate| {
            let is_over = game.play(candidate).is_ok() && game.ending().is_some();
            if is_over {
                game.undo();
            }
            !is_over
        });
        if !goes_on {
            break;
        }
    }
    game
}

/// An unfinished position up to 120 random plies from the start, the same for the same seed.
pub(crate) fn random_position(rules: &dyn Rules, seed: u64) -> Position {
    let plies = ChaCha8Rng::seed_from_u64(!seed).random_range(0..=120);
    *random_game(rules.start(), plies, seed).position()
}
