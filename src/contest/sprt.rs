//! The sequential probability ratio test: playing only until the games tell two hypotheses apart.
//!
//! One hypothesis is that A is `elo0` stronger than B, and the other that it is `elo1` stronger. The
//! sample is of pairs of games, each worth 0, ½, 1, 1½ or 2 points. Under each hypothesis those five
//! results are given the chances that fit the games best, which makes it the generalised test.

use anyhow::ensure;
use serde::{Deserialize, Serialize};

use super::Score;
use super::score::{PAIR_SHARES, share_at};

/// A result that has not yet happened is given this much of a pair, so that it remains possible.
const UNSEEN: f64 = 1e-3;
/// After so many pairs in a row that repeat earlier ones, there are taken to be no others.
const MOST_REPEATS: u64 = 50;

/// The two hypotheses, and the chance of accepting each when the other is true.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting `elo1` when `elo0` is true.
    pub alpha: f64,
    /// The chance of accepting `elo0` when `elo1` is true.
    pub beta: f64,
}

/// Where a test stands.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct SprtResult {
    #[serde(flatten)]
    pub test: Sprt,
    /// The log-likelihood ratio. The test ends when it reaches `lower` or `upper`.
    pub llr: f64,
    pub lower: f64,
    pub upper: f64,
    /// How many different pairs of games gave A 0, ½, 1, 1½ and 2 points.
    pub pairs: [u64; 5],
    pub verdict: SprtVerdict,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) enum SprtVerdict {
    Undecided,
    /// `elo1` is accepted.
    Better,
    /// `elo0` is accepted.
    NotBetter,
    /// The games only repeat earlier ones, so more of them would decide nothing.
    OutOfOpenings,
}

impl Sprt {
    pub(crate) const USUAL: Sprt = Sprt {
        elo0: 0.0,
        elo1: 30.0,
        alpha: 0.05,
        beta: 0.05,
    };
    /// The games after which a test is given up, unless another number is asked for.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) const MOST_GAMES: u64 = 10_000;

    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn checked(self) -> anyhow::Result<Sprt> {
        let is_elo = |elo: f64| elo.abs() <= 1000.0;
        let is_chance = |chance: f64| chance > 0.0 && chance < 0.5;
        ensure!(
            is_elo(self.elo0) && is_elo(self.elo1) && self.elo0 < self.elo1,
            "elo0 must be less than elo1, and both from -1000 to 1000"
        );
        ensure!(
            is_chance(self.alpha) && is_chance(self.beta),
            "alpha and beta must be above 0 and below 0.5"
        );
        Ok(self)
    }

    pub(crate) fn judge(self, score: &Score) -> SprtResult {
        let mut result = self.judge_pairs(score.pairs());
        if result.verdict == SprtVerdict::Undecided && score.repeats_in_a_row() >= MOST_REPEATS {
            result.verdict = SprtVerdict::OutOfOpenings;
        }
        result
    }

    fn judge_pairs(self, pairs: [u64; 5]) -> SprtResult {
        let lower = (self.beta / (1.0 - self.alpha)).ln();
        let upper = ((1.0 - self.beta) / self.alpha).ln();
        let counts = pairs.map(|count| (count as f64).max(UNSEEN));
        let llr = if pairs == [0; 5] {
            0.0
        } else {
            misfit(counts, share_at(self.elo0)) - misfit(counts, share_at(self.elo1))
        };
        let verdict = if llr >= upper {
            SprtVerdict::Better
        } else if llr <= lower {
            SprtVerdict::NotBetter
        } else {
            SprtVerdict::Undecided
        };
        SprtResult {
            test: self,
            llr,
            lower,
            upper,
            pairs,
            verdict,
        }
    }
}

/// The log-likelihood that is lost by requiring the five chances to have the mean `share`.
///
/// With a Lagrange multiplier t, the best such chances are the observed ones, each divided by
/// 1 + t × (its result − `share`). The right t is found by halving.
fn misfit(counts: [f64; 5], share: f64) -> f64 {
    const HALVINGS: usize = 50;
    let gaps = PAIR_SHARES.map(|result| result - share);
    let sum = |term: &dyn Fn(f64) -> f64| -> f64 {
        let terms = counts.iter().zip(gaps);
        terms.map(|(count, gap)| count * term(gap)).sum()
    };
    // Between these, every chance is positive.
    let mut low = -1.0 / (1.0 - share);
    let mut high = 1.0 / share;
    for _ in 0..HALVINGS {
        let middle = low.midpoint(high);
        if sum(&|gap| gap / (1.0 + middle * gap)) > 0.0 {
            low = middle;
        } else {
            high = middle;
        }
    }
    let multiplier = low.midpoint(high);
    sum(&|gap| (multiplier * gap).ln_1p())
}

#[cfg(test)]
mod tests {
    use rand::rngs::ChaCha8Rng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn with_only_wins_and_losses_it_is_walds_test() {
        let win = share_at(30.0);
        let wald = 600.0 * (win / 0.5).ln() + 500.0 * ((1.0 - win) / 0.5).ln();
        let result = Sprt::USUAL.judge_pairs([500, 0, 0, 0, 600]);
        assert!((result.llr - wald).abs() < 1e-3, "{result:?} {wald}");
        assert!((result.upper - 19_f64.ln()).abs() < 1e-12 && result.lower < -2.94);
    }

    /// Plays pairs until the test ends. An opening favours one colour by `bias`, in Elo.
    fn simulate(test: Sprt, elo: f64, draws: f64, bias: f64, random: &mut ChaCha8Rng) -> bool {
        let edge = (share_at(bias) - 0.5) * (1.0 - draws);
        let mut pairs = [0; 5];
        loop {
            let half_points = [edge, -edge].map(|edge| match random.random::<f64>() {
                roll if roll < draws => 1,
                roll if roll < share_at(elo) + edge + draws / 2.0 => 2,
                _ => 0,
            });
            pairs[half_points[0] + half_points[1]] += 1;
            match test.judge_pairs(pairs).verdict {
                SprtVerdict::Undecided => {}
                verdict => return verdict == SprtVerdict::Better,
            }
        }
    }

    /// The share of `runs` that end in error, when each hypothesis is true.
    fn error_rates(test: Sprt, draws: f64, bias: f64, runs: u32) -> [f64; 2] {
        let random = &mut ChaCha8Rng::seed_from_u64(1956);
        [(test.elo0, false), (test.elo1, true)].map(|(elo, is_better)| {
            let errors =
                (0..runs).filter(|_| simulate(test, elo, draws, bias, random) != is_better);
            errors.count() as f64 / f64::from(runs)
        })
    }

    #[test]
    fn each_error_is_as_rare_as_was_asked() {
        let test = Sprt {
            elo0: 0.0,
            elo1: 100.0,
            alpha: 0.05,
            beta: 0.2,
        };
        let [alpha, beta] = error_rates(test, 0.3, 100.0, 600);
        assert!((0.02..0.07).contains(&alpha), "{alpha}");
        assert!((0.12..0.23).contains(&beta), "{beta}");
    }

    #[test]
    #[ignore = "long"]
    fn the_usual_test_errs_about_one_time_in_twenty() {
        for (draws, bias) in [(0.1, 0.0), (0.35, 150.0), (0.75, 0.0)] {
            let rates = error_rates(Sprt::USUAL, draws, bias, 2000);
            println!("draws {draws}, bias {bias}: {rates:?}");
            // Three standard errors.
            assert!(rates.iter().all(|rate| (rate - 0.05).abs() < 0.015));
        }
    }
}
