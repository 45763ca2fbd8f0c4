//! Whether the method finds a known rule again from games that the rule played.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng, seq::IndexedRandom};
use serde::Serialize;

use super::{
    Family, Rule, Setting, Workers,
    fit::{Comparison, Training},
    sweep::Sweep,
};
use crate::rules::{Color, LOS_ALAMOS, Move, Position};

/// As many as the record holds.
const SHOWN: usize = 60;
const FRESH: usize = 240;
/// The most decisions taken from one game.
const GAME_LENGTH: usize = 30;
/// Besides the adopted rule.
const DRAWN_RULES: usize = 2;

/// The number of times that [`trials`] ticks.
pub(super) const TICKS: usize = SHOWN * (1 + DRAWN_RULES);

/// A hidden rule, and what the sweep made of its games.
#[derive(Debug, Serialize)]
pub(crate) struct Recovery {
    pub(crate) hidden: Vec<Setting>,
    pub(crate) recovered: Vec<Setting>,
    pub(crate) shown_decisions: usize,
    pub(crate) fitted_matches: u32,
    /// Further decisions of the hidden rule, which the fit did not see.
    pub(crate) fresh_decisions: usize,
    pub(crate) fresh_matches: usize,
    /// What the baseline scores on them.
    pub(crate) fresh_baseline_matches: usize,
}

/// Hides the adopted rule, then rules drawn from the family at random.
pub(super) fn trials(family: &Family, workers: Workers) -> Vec<Recovery> {
    let trial = |seed| {
        let mut rng = ChaCha8Rng::seed_from_u64(seed as u64);
        let hidden = match seed {
            0 => Rule::adopted(),
            _ => family.rule(
                rng.random_range(0..family.scorings.len()),
                rng.random_range(0..family.orders.len()),
            ),
        };
        recover(family, &hidden, &mut rng, workers)
    };
    workers.map(1 + DRAWN_RULES, trial)
}

pub(super) fn recover(
    family: &Family,
    hidden: &Rule,
    rng: &mut ChaCha8Rng,
    workers: Workers,
) -> Recovery {
    let (positions, record): (Vec<_>, Vec<_>) = decisions(hidden, SHOWN, rng).into_iter().unzip();
    let sweep = Sweep::new(family, &positions, workers);
    let comparison = Comparison::new(&sweep, &record);
    let fit = comparison.fit(&Training::All);
    let recovered = comparison.rule(fit.chosen);

    let fresh = decisions(hidden, FRESH, rng);
    let matches = |rule: &Rule| {
        let unseen = fresh.iter();
        unseen
            .filter(|(at, played)| choice(rule, at) == Some(*played))
            .count()
    };
    Recovery {
        hidden: hidden.changes(),
        recovered: recovered.changes(),
        shown_decisions: SHOWN,
        fitted_matches: fit.matches,
        fresh_decisions: FRESH,
        fresh_matches: matches(&recovered),
        fresh_baseline_matches: matches(&Rule::baseline()),
    }
}

fn choice(rule: &Rule, position: &Position) -> Option<Move> {
    Some(rule.analyse(position).chosen()?.played)
}

/// `wanted` of the rule's decisions, from games set up by turns as the two recorded ones were.
/// Its opponent is the baseline, with one move in four played at random.
fn decisions(rule: &Rule, wanted: usize, rng: &mut ChaCha8Rng) -> Vec<(Position, Move)> {
    let games = [
        (Position::queen_odds(LOS_ALAMOS, Color::White), Color::Black),
        (LOS_ALAMOS.start(), Color::White),
    ];
    let mut found = Vec::new();
    for (mut position, side) in games.into_iter().cycle() {
        let enough = wanted.min(found.len() + GAME_LENGTH);
        while found.len() < enough && position.ending().is_none() {
            let played = if position.turn() == side {
                choice(rule, &position).inspect(|&played| found.push((position, played)))
            } else if rng.random_ratio(1, 4) {
                position.legal_moves().choose(rng).copied()
            } else {
                choice(&Rule::baseline(), &position)
            };
            position = position
                .play(played.expect("the game is not over"))
                .expect("it is legal");
        }
        if found.len() == wanted {
            break;
        }
    }
    found
}
