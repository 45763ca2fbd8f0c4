//! Matching pennies: the other end of `programs/pennies/game.asm`, and the umpire.

use std::{fmt, ops::Not};

use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

use crate::assembler::Program;
use crate::machine::{Cause, Machine, Roll, Stop, Word};
use crate::operator::Player;
use crate::text::printable;

/// A program that broke the game's protocol. The text says how, with the source line.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Fault(String);

/// Whether the program says that it is a penny machine.
pub(crate) fn is_played_by(program: &Program) -> bool {
    program.constant("PLAYS_PENNIES").is_some()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Choice {
    Plus,
    Minus,
}

impl Choice {
    /// The choice that a key means. `=` and `_` share keys with `+` and `-`.
    pub(crate) fn from_key(key: char) -> Option<Choice> {
        match key.to_ascii_lowercase() {
            '+' | '=' | 'p' => Some(Choice::Plus),
            '-' | '_' | '−' | 'm' => Some(Choice::Minus),
            _ => None,
        }
    }

    fn word(self) -> Word {
        match self {
            Choice::Plus => Word::LEAST,
            Choice::Minus => -Word::LEAST,
        }
    }
}

impl Not for Choice {
    type Output = Choice;
    fn not(self) -> Choice {
        match self {
            Choice::Plus => Choice::Minus,
            Choice::Minus => Choice::Plus,
        }
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Choice::Plus { "+" } else { "-" })
    }
}

/// The two counters, from one machine's side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Score {
    pub won: u64,
    pub lost: u64,
}

impl Score {
    pub(crate) fn rounds(self) -> u64 {
        self.won + self.lost
    }
}

/// The seeds for the two machines of game number `game`.
pub(crate) fn seeds(seed: u64, game: u64) -> [Word; 2] {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    random.set_stream(game);
    [(); 2].map(|()| Word::from_bits(random.next_u64() >> 25))
}

/// A penny machine in the middle of a game. It has always typed its next choice already.
pub(crate) struct Guesser {
    player: Player,
    machine: Machine,
    committed: Choice,
    score: Score,
}

impl Guesser {
    /// Starts the program, which may take its whole limit of orders over each choice.
    pub(crate) fn start(player: &Player, seed: Word) -> Result<Guesser, Fault> {
        let mut guesser = Guesser {
            player: player.clone(),
            machine: player.machine(),
            committed: Choice::Plus,
            score: Score::default(),
        };
        guesser.feed(seed)?;
        Ok(guesser)
    }

    pub(crate) fn score(&self) -> Score {
        self.score
    }

    /// Plays a round against `theirs`, and gives the choice that the machine had made.
    pub(crate) fn play(&mut self, theirs: Choice) -> Result<Choice, Fault> {
        let mine = self.committed;
        self.score.won += u64::from(mine == theirs);
        self.score.lost += u64::from(mine != theirs);
        self.feed(theirs.word())?;
        Ok(mine)
    }

    /// Gives the machine one word, and runs it until it asks for another.
    fn feed(&mut self, word: Word) -> Result<(), Fault> {
        // Fresh paper each round, so that no game is too long for a roll.
        let devices = &mut self.machine.devices;
        devices.reader = Roll::default();
        devices.flexowriter = Roll::default();
        devices.reader.extend([word]);

        let stop = self.machine.run(self.player.max_orders());
        let fail = |what| {
            Err(Fault(format!(
                "{}: {what}",
                printable(&self.player.provenance().program.to_string_lossy())
            )))
        };
        let fault = |place, what: String| fail(what + &self.player.program().cite(place));
        let place = self.machine.place();
        match stop {
            Stop::Alarm(alarm) if alarm.cause == Cause::PaperTapeEnded => {}
            Stop::Halted(at) => {
                return fault(
                    at,
                    "the program stopped in the middle of a game of pennies".into(),
                );
            }
            _ => return fail(self.player.describe_failure(stop, &self.machine)),
        }
        self.committed = match *self.machine.devices.flexowriter.words() {
            [typed] if typed == Choice::Plus.word() => Choice::Plus,
            [typed] if typed == Choice::Minus.word() => Choice::Minus,
            [typed] => {
                return fault(
                    place,
                    format!("the program printed {typed}, and a choice is 1 or -1"),
                );
            }
            ref typed => {
                let count = typed.len();
                return fault(
                    place,
                    format!(
                        "a penny machine prints one choice before it reads its opponent's, and this printed {count}"
                    ),
                );
            }
        };
        Ok(())
    }
}

/// A game between two machines.
///
/// Each is built to win by matching, and both cannot. So the umpire tells the second the opposite
/// of what the first chose: it then believes that it has matched exactly when the first has not.
pub(crate) struct Umpire {
    first: Guesser,
    second: Guesser,
    rounds: u64,
}

impl Umpire {
    pub(crate) fn new(
        players: &[Player; 2],
        seeds: [Word; 2],
        rounds: u64,
    ) -> Result<Umpire, Fault> {
        Ok(Umpire {
            first: Guesser::start(&players[0], seeds[0])?,
            second: Guesser::start(&players[1], seeds[1])?,
            rounds,
        })
    }

    /// Plays whole rounds until so many orders have been run. At the end it gives the first one's score.
    pub(crate) fn play_on(&mut self, orders: u64) -> Result<Option<Score>, Fault> {
        let enough = self.orders().saturating_add(orders);
        while self.first.score.rounds() < self.rounds {
            if self.orders() >= enough {
                return Ok(None);
            }
            let chosen = self.first.play(self.second.committed)?;
            self.second.play(!chosen)?;
        }
        Ok(Some(self.first.score))
    }

    fn orders(&self) -> u64 {
        self.first.machine.orders() + self.second.machine.orders()
    }
}
