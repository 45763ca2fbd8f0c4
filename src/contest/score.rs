//! The running score of a match, and the Elo difference that it suggests.

use std::collections::HashSet;

use super::Digest;

/// The share of its points that a pair of games may give a player.
pub(super) const PAIR_SHARES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
/// The normal quantile of a two-sided 95% interval.
pub(super) const Z_95: f64 = 1.959_964;

/// A game's result for the first player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Loss,
    Draw,
    Win,
}

/// One game of a pairing.
pub(crate) struct Scored {
    pub opening: u64,
    pub verdict: Verdict,
    /// Whether the first player had White, and the moves. A game with the same is a repeat.
    pub course: (bool, Digest),
}

/// The first player's results. Games must be added in order, since each two share an opening.
///
/// Every game counts for points. But programs always play the same game from the same position, so
/// a pair of games that repeats earlier ones is no evidence, and counts for nothing else.
#[derive(Clone, Debug, Default)]
pub(crate) struct Score {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    seen: HashSet<(bool, Digest)>,
    /// How many new pairs of games gave 0, ½, 1, 1½ and 2 points.
    pairs: [u64; 5],
    /// How many new games without the other of their pair were lost, drawn and won.
    singles: [u64; 3],
    /// The last game, if it waits for the other of its pair. It is among the singles if it is new.
    waiting: Option<Waiting>,
    repeats_in_a_row: u64,
}

#[derive(Clone, Copy, Debug)]
struct Waiting {
    opening: u64,
    verdict: Verdict,
    is_new: bool,
}

/// An Elo difference with its 95% interval. Any of the three may be infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Elo {
    pub estimate: f64,
    pub low: f64,
    pub high: f64,
}

impl Elo {
    /// With an interval that is `factor` times as wide.
    pub(super) fn widened(self, factor: f64) -> Elo {
        Elo {
            low: self.estimate - (self.estimate - self.low) * factor,
            high: self.estimate + (self.high - self.estimate) * factor,
            ..self
        }
    }
}

impl Score {
    pub(crate) fn add(&mut self, game: Scored) {
        let Scored {
            opening, verdict, ..
        } = game;
        match verdict {
            Verdict::Win => self.wins += 1,
            Verdict::Draw => self.draws += 1,
            Verdict::Loss => self.losses += 1,
        }
        let is_new = self.seen.insert(game.course);
        let Some(first) = self.waiting.take().filter(|first| first.opening == opening) else {
            self.singles[verdict as usize] += u64::from(is_new);
            self.waiting = Some(Waiting {
                opening,
                verdict,
                is_new,
            });
            return;
        };
        self.singles[first.verdict as usize] -= u64::from(first.is_new);
        if first.is_new || is_new {
            self.pairs[first.verdict as usize + verdict as usize] += 1;
            self.repeats_in_a_row = 0;
        } else {
            self.repeats_in_a_row += 1;
        }
    }

    pub(super) fn pairs(&self) -> [u64; 5] {
        self.pairs
    }

    /// Each different game, as a [`Scored::course`].
    pub(super) fn courses(&self) -> impl Iterator<Item = (bool, Digest)> {
        self.seen.iter().copied()
    }

    /// How many of the latest pairs were repeats.
    pub(super) fn repeats_in_a_row(&self) -> u64 {
        self.repeats_in_a_row
    }

    /// The games that are evidence.
    pub(super) fn new_games(&self) -> u64 {
        2 * self.pairs.iter().sum::<u64>() + self.singles.iter().sum::<u64>()
    }

    /// The points from the games that are evidence.
    pub(super) fn new_points(&self) -> f64 {
        let halves = |counts: &[u64]| (0..).zip(counts).map(|(each, n)| each * n).sum::<u64>();
        (halves(&self.pairs) + halves(&self.singles)) as f64 / 2.0
    }

    pub(crate) fn repeated_games(&self) -> u64 {
        self.games() - self.new_games()
    }

    pub(crate) fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub(crate) fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// How much stronger the first player seems.
    pub(crate) fn elo(&self) -> Elo {
        let (mean, error) = self.share_and_error();
        Elo {
            estimate: elo_of(self.new_points() / self.new_games().max(1) as f64),
            low: elo_of(mean - Z_95 * error),
            high: elo_of(mean + Z_95 * error),
        }
    }

    /// How likely it is that the first player is the stronger, from 0 to 1.
    ///
    /// It passes 97.5% just as the interval of [`Score::elo`] leaves 0 behind.
    pub(crate) fn likelihood(&self) -> f64 {
        let (mean, error) = self.share_and_error();
        normal_below((mean - 0.5) / error)
    }

    /// The first player's share of the points, and its standard error.
    ///
    /// The two games of an opening are not independent, so the sample is of openings. One lost
    /// and one won are added to it, or a few identical results would pass for certainty.
    fn share_and_error(&self) -> (f64, f64) {
        let mut counts = self.pairs;
        counts[0] += 1;
        counts[4] += 1;
        for (half_points, games) in self.singles.into_iter().enumerate() {
            counts[2 * half_points] += games;
        }
        let size = counts.iter().sum::<u64>() as f64;
        let mean_of = |f: &dyn Fn(f64) -> f64| {
            let terms = counts.iter().zip(PAIR_SHARES);
            terms
                .map(|(&count, share)| count as f64 * f(share))
                .sum::<f64>()
                / size
        };
        let mean = mean_of(&|share| share);
        let variance = mean_of(&|share| (share - mean).powi(2));
        (mean, (variance / (size - 1.0)).sqrt())
    }
}

/// The standard normal distribution function, to seven places, by Hastings's polynomial.
fn normal_below(z: f64) -> f64 {
    const TERMS: [f64; 5] = [
        1.330_274_429,
        -1.821_255_978,
        1.781_477_937,
        -0.356_563_782,
        0.319_381_530,
    ];
    let t = 1.0 / (1.0 + 0.231_641_9 * z.abs());
    let density = (-z * z / 2.0).exp() / std::f64::consts::TAU.sqrt();
    let tail = density * TERMS.iter().fold(0.0, |sum, term| (sum + term) * t);
    0.5 + (0.5 - tail).copysign(z) * f64::from(z != 0.0)
}

/// The rating difference at which a player expects this share of the points.
fn elo_of(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    400.0 * (share / (1.0 - share)).log10()
}

/// The share of the points that a player expects who is so much the stronger.
pub(super) fn share_at(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::{Verdict::*, *};

    /// Games come round again after `different` of them.
    fn score(verdicts: impl IntoIterator<Item = Verdict>, different: u64) -> Score {
        let mut score = Score::default();
        for (game, verdict) in (0..).zip(verdicts) {
            score.add(Scored {
                opening: game / 2,
                verdict,
                course: (game % 2 == 0, Digest::of(&(game % different).to_string())),
            });
        }
        score
    }

    fn elo(verdicts: impl IntoIterator<Item = Verdict>) -> Elo {
        score(verdicts, u64::MAX).elo()
    }

    #[test]
    fn a_repeated_game_scores_points_and_adds_no_confidence() {
        let repeated = score([Win, Draw].repeat(200).into_iter().chain([Win]), 2);
        assert_eq!(repeated.points(), 301.0);
        assert_eq!(repeated.repeated_games(), 399);
        assert_eq!(repeated.elo(), elo([Win, Draw]));
    }

    #[test]
    fn three_points_in_four_is_191_elo() {
        assert_eq!(elo([Win, Draw].repeat(10)).estimate.round(), 191.0);
    }

    #[test]
    fn the_likelihood_follows_the_normal_table() {
        for (z, printed) in [
            (0.0, 0.5),
            (1.0, 0.841_345),
            (-Z_95, 0.025),
            (3.0, 0.998_650),
        ] {
            assert!((normal_below(z) - printed).abs() < 1e-6, "{z}");
        }
    }

    #[test]
    fn identical_results_still_leave_doubt() {
        let whitewash = elo([Loss; 20]);
        assert_eq!([whitewash.low, whitewash.estimate], [f64::NEG_INFINITY; 2]);
        assert!((-300.0..0.0).contains(&whitewash.high));
        let level = elo([Win, Loss].repeat(5));
        assert!(level.low < -100.0 && level.estimate == 0.0 && level.high > 100.0);
    }

    #[test]
    fn the_interval_covers_the_truth_about_95_times_in_100() {
        let mut rng = rand::rngs::ChaCha8Rng::seed_from_u64(1956);
        for (games, win, draw) in [
            (20, 0.4, 0.2),
            (20, 0.8, 0.1),
            (200, 0.2, 0.7),
            (200, 0.5, 0.1),
        ] {
            let truth = elo_of(win + draw / 2.0);
            let covered = (0..2000).filter(|_| {
                let found = elo((0..games).map(|_| match rng.random::<f64>() {
                    roll if roll < win => Win,
                    roll if roll < win + draw => Draw,
                    _ => Loss,
                }));
                (found.low..=found.high).contains(&truth)
            });
            let percent = covered.count() / 20;
            assert!(
                (94..=99).contains(&percent),
                "{percent}% in {games} games at {win}, {draw}"
            );
        }
    }
}
