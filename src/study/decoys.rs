//! How well the family fits invented records that hold nothing to find.

use rand::rngs::ChaCha8Rng;
use rand::{
    SeedableRng,
    seq::{IndexedRandom, SliceRandom},
};
use serde::Serialize;

use super::{
    Analysis, Candidate,
    fit::{Comparison, Training},
    sweep::Sweep,
};
use crate::rules::Move;

const TRIALS: usize = 100;

/// The best fit to each of many invented records.
#[derive(Debug, Serialize)]
pub(crate) struct Decoys {
    pub(crate) trials: usize,
    pub(crate) mean: f64,
    pub(crate) most: u32,
}

fn fit_decoys(sweep: &Sweep, invent: impl Fn(&mut ChaCha8Rng) -> Vec<Move> + Sync) -> Decoys {
    let best_fit = |seed| {
        let record = invent(&mut ChaCha8Rng::seed_from_u64(seed as u64));
        Comparison::new(sweep, &record).fit(&Training::All).matches
    };
    let fits = sweep.workers.map(TRIALS, best_fit);
    Decoys {
        trials: TRIALS,
        mean: f64::from(fits.iter().sum::<u32>()) / TRIALS as f64,
        most: fits.into_iter().max().unwrap_or(0),
    }
}

/// Records of random legal moves. `baseline` is that rule's view of each position.
pub(super) fn random_moves(sweep: &Sweep, baseline: &[Analysis]) -> Decoys {
    fit_decoys(sweep, |rng| {
        let picks = baseline.iter().filter_map(|a| a.candidates.choose(rng));
        picks.map(|candidate| candidate.played).collect()
    })
}

/// The baseline's own moves, with `misses` of them, at random, replaced by its next best. These
/// records are as far from the baseline as the real one, and for no reason.
pub(super) fn near_misses(sweep: &Sweep, baseline: &[Analysis], misses: usize) -> Decoys {
    fit_decoys(sweep, |rng| {
        let chosen = baseline.iter().filter_map(Analysis::chosen);
        let mut record: Vec<_> = chosen.map(|candidate| candidate.played).collect();
        let mut slips: Vec<_> = (baseline.iter().enumerate())
            .filter_map(|(place, analysis)| Some((place, next_best(analysis)?.played)))
            .collect();
        slips.shuffle(rng);
        for (place, slip) in slips.into_iter().take(misses) {
            record[place] = slip;
        }
        record
    })
}

fn next_best(analysis: &Analysis) -> Option<&Candidate> {
    let highest = analysis.chosen()?.score;
    let worse = analysis.candidates.iter().filter(|c| c.score < highest);
    worse.max_by_key(|candidate| candidate.score)
}
