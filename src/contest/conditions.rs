//! What is the same in every game of a contest.

use std::fmt;

use anyhow::bail;
use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};
use serde::Deserialize;

use super::{ADJUDICATION_RULE, Sprt};
use crate::machine::Micros;
use crate::rules::{Game, Position, random_game};

/// Who meets whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "ContestSystem"))]
pub(crate) enum System {
    /// Two players.
    Match,
    /// Each against every other.
    RoundRobin,
    /// Each challenger against each of the rest.
    Gauntlet,
}

/// What the organiser asks for. What is left open follows from the game that is played.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Terms {
    pub system: System,
    /// For each pairing.
    pub games: u64,
    pub opening_plies: Option<usize>,
    pub seed: u64,
    pub adjudicate: bool,
    pub time_limit: Option<Micros>,
    /// The organiser's limit on the orders of one move, which the programs already have.
    pub max_orders: Option<u64>,
    pub sprt: Option<Sprt>,
}

impl Terms {
    pub(crate) const USUAL_SEED: u64 = 1956;
    /// The most games for one pairing of a tournament, or in a match of pennies.
    pub(crate) const MOST_GAMES: u64 = 1_000_000;
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) const MOST_OPENING_PLIES: u16 = 200;

    /// So many games for each pairing, with no adjudication, and all else as usual.
    pub(crate) fn new(system: System, games: u64) -> Terms {
        Terms {
            system,
            games,
            opening_plies: None,
            seed: Terms::USUAL_SEED,
            adjudicate: false,
            time_limit: None,
            max_orders: None,
            sprt: None,
        }
    }

    /// A limit on the time of a move, if it is one that may be set.
    pub(crate) fn time_limit(minutes: f64) -> Result<Micros, &'static str> {
        if !(0.001..=1e6).contains(&minutes) {
            return Err("expected minutes, from 0.001 to 1000000");
        }
        Ok(Micros((minutes * 60e6).round() as u64))
    }
}

/// It displays as the sentences that a reader needs in order to repeat the games.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conditions {
    /// For each pairing.
    pub games: u64,
    pub start: Position,
    /// The random plies with which each pair of games begins.
    pub opening_plies: usize,
    pub seed: u64,
    /// Whether [`ADJUDICATION_RULE`] applies.
    pub adjudicate: bool,
    /// A program forfeits if it takes more simulated time than this over a move.
    pub time_limit: Option<Micros>,
    /// The test that ends a match as soon as it is decided.
    pub sprt: Option<Sprt>,
}

impl Conditions {
    pub(crate) fn new(start: Position, terms: &Terms) -> anyhow::Result<Conditions> {
        if let Some(ending) = start.ending() {
            bail!("the game is over in that position: {ending}");
        }
        let facts = start.rules().facts();
        let usual_plies = if terms.games == 1 {
            0
        } else {
            facts.opening_plies
        };
        // One entry that never answers must not hold up a whole tournament.
        let usual_limit =
            (terms.system != System::Match).then_some(Micros(facts.minutes_allowed * 60_000_000));
        Ok(Conditions {
            games: terms.games,
            start,
            opening_plies: terms.opening_plies.unwrap_or(usual_plies),
            seed: terms.seed,
            adjudicate: terms.adjudicate && facts.has_draws,
            time_limit: terms.time_limit.or(usual_limit),
            sprt: terms.sprt,
        })
    }

    pub(crate) fn minutes_limit(&self) -> Option<f64> {
        self.time_limit.map(|limit| limit.minutes())
    }

    /// It depends on the seed and its number alone, so a longer contest begins as a shorter one does.
    pub(super) fn opening(&self, number: u64) -> Game {
        let mut seeds = ChaCha8Rng::seed_from_u64(self.seed);
        seeds.set_stream(number);
        random_game(self.start, self.opening_plies, seeds.next_u64())
    }
}

impl fmt::Display for Conditions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Conditions { start, seed, .. } = *self;
        write!(f, "The game is {}", start.rules().title())?;
        if start != start.rules().start() {
            write!(f, ", from {start}")?;
        }
        match self.opening_plies {
            0 => f.write_str(". No random opening.")?,
            count => {
                let plies = if count == 1 { "ply" } else { "plies" };
                write!(
                    f,
                    ". Each pair of games opens with {count} random {plies} (seed {seed})."
                )?;
            }
        }
        if let Some(minutes) = self.minutes_limit() {
            write!(f, " A move may take {minutes} simulated minutes.")?;
        }
        if self.adjudicate {
            write!(f, " {ADJUDICATION_RULE}")?;
        }
        Ok(())
    }
}
