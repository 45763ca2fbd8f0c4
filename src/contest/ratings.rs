//! Ratings fitted to all the games at once: the Bradley-Terry model, with a draw as half a win.

use std::f64::consts::LN_10;

use super::score::{Elo, Z_95};

/// Elo points in one unit of log-odds.
const ELO: f64 = 400.0 / LN_10;
/// Every player is also given a draw with one of middling strength. Otherwise a player that won
/// all its games, or lost them all, would have no finite rating.
const PRIOR_GAMES: f64 = 1.0;
/// The fit ends at a step shorter than this, in log-odds. It takes about ten.
const NEGLIGIBLE_STEP: f64 = 1e-10;
const MOST_STEPS: usize = 100;

pub(crate) struct Pairing {
    pub players: [usize; 2],
    pub games: f64,
    /// The first player's.
    pub points: f64,
}

/// The likeliest ratings, by Newton's method, each with its 95% interval about the mean of them all.
///
/// The intervals come from the likelihood's curvature. That takes every game for a win or a loss,
/// so draws make them somewhat too wide.
pub(crate) fn fit(players: usize, pairings: &[Pairing]) -> Vec<Elo> {
    let mut strengths = vec![0.0; players];
    let mut covariance = Vec::new();
    for _ in 0..MOST_STEPS {
        let (slope, curvature) = derivatives(&strengths, pairings);
        covariance = inverse(curvature);
        let steps: Vec<f64> = covariance
            .iter()
            .map(|row| row.iter().zip(&slope).map(|(a, b)| a * b).sum())
            .collect();
        let longest = steps
            .iter()
            .fold(0.0, |longest, step| step.abs().max(longest));
        // A long step is shortened, since it might overshoot.
        strengths
            .iter_mut()
            .zip(steps)
            .for_each(|(strength, step)| *strength += step / longest.max(1.0));
        if longest < NEGLIGIBLE_STEP {
            break;
        }
    }
    let mean = |values: &[f64]| values.iter().sum::<f64>() / players as f64;
    let with_mean: Vec<f64> = covariance.iter().map(|row| mean(row)).collect();
    let rating = |player: usize| {
        let variance = covariance[player][player] - 2.0 * with_mean[player] + mean(&with_mean);
        // Rounding makes equal results give equal ratings. Adding 0 turns -0 into 0.
        let estimate = (ELO * (strengths[player] - mean(&strengths)) * 1e3).round() / 1e3 + 0.0;
        let margin = Z_95 * ELO * variance.sqrt();
        Elo {
            estimate,
            low: estimate - margin,
            high: estimate + margin,
        }
    };
    (0..players).map(rating).collect()
}

/// The first derivatives of the log-likelihood, and minus the second.
fn derivatives(strengths: &[f64], pairings: &[Pairing]) -> (Vec<f64>, Vec<Vec<f64>>) {
    let expected = |advantage: f64| 1.0 / (1.0 + (-advantage).exp());
    let mut slope = vec![0.0; strengths.len()];
    let mut curvature = vec![slope.clone(); strengths.len()];
    for (player, &strength) in strengths.iter().enumerate() {
        let share = expected(strength);
        slope[player] = PRIOR_GAMES * (0.5 - share);
        curvature[player][player] = PRIOR_GAMES * share * (1.0 - share);
    }
    for &Pairing {
        players: [a, b],
        games,
        points,
    } in pairings
    {
        let share = expected(strengths[a] - strengths[b]);
        let surprise = points - games * share;
        let information = games * share * (1.0 - share);
        for (own, other, sign) in [(a, b, 1.0), (b, a, -1.0)] {
            slope[own] += sign * surprise;
            curvature[own][own] += information;
            curvature[own][other] -= information;
        }
    }
    (slope, curvature)
}

/// By Gauss-Jordan elimination in place. The matrix is positive definite, so it needs no pivoting.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for column in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[column]);
        let pivot = std::mem::replace(&mut pivot_row[column], 1.0);
        pivot_row.iter_mut().for_each(|cell| *cell /= pivot);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[column]);
            row.iter_mut()
                .zip(&pivot_row)
                .for_each(|(cell, above)| *cell -= factor * above);
        }
        matrix[column] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn two_players_get_the_textbook_difference_and_error() {
        let fitted = fit(
            2,
            &[Pairing {
                players: [0, 1],
                games: 10_000.0,
                points: 7_500.0,
            }],
        );
        assert_eq!((fitted[0].estimate - fitted[1].estimate).round(), 191.0);
        // Half of 1.96 x 173.7 / sqrt(10,000 x 0.75 x 0.25).
        assert!(
            (fitted[0].high - fitted[0].estimate - 3.93).abs() < 0.01,
            "{fitted:?}"
        );
    }

    #[test]
    fn a_whitewash_is_finite_and_in_order() {
        let won = |players| Pairing {
            players,
            games: 1e6,
            points: 1e6,
        };
        let [a, b, c] = fit(3, &[[0, 1], [0, 2], [1, 2]].map(won))[..] else {
            panic!()
        };
        assert!(
            a.estimate > 1000.0
                && a.high.is_finite()
                && b.estimate == 0.0
                && c.estimate == -a.estimate
        );
    }

    #[test]
    fn the_intervals_cover_the_truth_about_95_times_in_100() {
        let truth = [-200.0, -100.0, -20.0, 0.0, 70.0, 250.0];
        let mut rng = rand::rngs::ChaCha8Rng::seed_from_u64(1956);
        let mut covered = 0;
        for _ in 0..500 {
            let pairs = (0..6).flat_map(|a| (a + 1..6).map(move |b| [a, b]));
            let played = pairs.map(|[a, b]: [usize; 2]| {
                let chance = 1.0 / (1.0 + 10_f64.powf((truth[b] - truth[a]) / 400.0));
                let points = (0..10).filter(|_| rng.random_bool(chance)).count() as f64;
                Pairing {
                    players: [a, b],
                    games: 10.0,
                    points,
                }
            });
            let fitted = fit(6, &played.collect::<Vec<_>>());
            covered += fitted
                .iter()
                .zip(truth)
                .filter(|(elo, truth)| (elo.low..=elo.high).contains(truth))
                .count();
        }
        assert!((93..=97).contains(&(covered / 30)), "{covered} of 3000");
    }
}
