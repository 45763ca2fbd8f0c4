//! The totals of a contest.

use std::collections::{BTreeMap, HashSet};

use super::score::Scored;
use super::{
    Contest, Elo, Fixture, Score, Sprt, SprtResult, SprtVerdict, Tally, Termination, TimeTaken,
    Verdict, ratings,
};
use crate::rules::{Color, Outcome};

pub(crate) struct Standings {
    /// In the order of the contestants.
    pub players: Vec<Standing>,
    /// Each pairing, with the score of its first player.
    pub pairings: Vec<([usize; 2], Score)>,
    /// How many games ended in each way.
    pub endings: BTreeMap<Termination, u64>,
    test: Option<Sprt>,
}

/// One contestant's totals.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Standing {
    /// How many it is paired with, whether or not they have met.
    pub opponents: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// The losses that were forfeits.
    pub forfeits: u64,
    /// The wins that were the opponent's forfeits.
    pub wins_by_forfeit: u64,
    pub time: TimeTaken,
}

impl Standing {
    pub(crate) fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub(crate) fn points(&self) -> f64 {
        self.wins as f64 + self.draws as f64 / 2.0
    }

    /// Its games that either side forfeited.
    pub(crate) fn forfeited_games(&self) -> u64 {
        self.forfeits + self.wins_by_forfeit
    }
}

impl Standings {
    pub(crate) fn new(contest: &Contest) -> Standings {
        let mut players = vec![Standing::default(); contest.contestants.len()];
        for &player in contest.pairings.iter().flatten() {
            players[player].opponents += 1;
        }
        Standings {
            players,
            pairings: contest
                .pairings
                .iter()
                .map(|&pairing| (pairing, Score::default()))
                .collect(),
            endings: BTreeMap::new(),
            test: contest.conditions.sprt,
        }
    }

    /// Games must be added in order, since each two of a pairing share an opening.
    pub(crate) fn add(&mut self, fixture: Fixture, game: &Tally) {
        *self.endings.entry(game.termination).or_default() += 1;
        let forfeited = u64::from(game.termination.is_forfeit());
        let ([first, _], score) = &mut self.pairings[fixture.pairing];
        for ((side, player), time) in Color::ALL.into_iter().zip(fixture.players).zip(game.times) {
            let standing = &mut self.players[player];
            standing.time.add(time);
            let verdict = match game.result {
                Outcome::Draw => {
                    standing.draws += 1;
                    Verdict::Draw
                }
                Outcome::Win(winner) if winner == side => {
                    standing.wins += 1;
                    standing.wins_by_forfeit += forfeited;
                    Verdict::Win
                }
                Outcome::Win(_) => {
                    standing.losses += 1;
                    standing.forfeits += forfeited;
                    Verdict::Loss
                }
            };
            if player == *first {
                score.add(Scored {
                    opening: game.opening,
                    verdict,
                    course: (side == Color::White, game.digest),
                });
            }
        }
    }

    /// The games that repeat earlier ones of their pairing, and so are no evidence.
    pub(crate) fn repeated_games(&self) -> u64 {
        self.pairings
            .iter()
            .map(|(_, score)| score.repeated_games())
            .sum()
    }

    /// Where a match's test stands, if it has one.
    pub(crate) fn sprt(&self) -> Option<SprtResult> {
        let (_, score) = self.pairings.first()?;
        Some(self.test?.judge(score))
    }

    /// Whether a match's test has ended it.
    pub(crate) fn is_decided(&self) -> bool {
        self.sprt()
            .is_some_and(|test| test.verdict != SprtVerdict::Undecided)
    }

    /// For each contestant, the mean number of opponents against whom it played the very same game.
    /// That is 1, unless some of them play alike, as copies of a program do.
    pub(crate) fn opponents_for_a_game(&self) -> Vec<f64> {
        let mut courses = vec![Vec::new(); self.players.len()];
        for &([first, second], ref score) in &self.pairings {
            for (first_is_white, digest) in score.courses() {
                courses[first].push((first_is_white, digest));
                courses[second].push((!first_is_white, digest));
            }
        }
        let mean = |own: &Vec<_>| {
            let different: HashSet<_> = own.iter().collect();
            own.len().max(1) as f64 / different.len().max(1) as f64
        };
        courses.iter().map(mean).collect()
    }

    /// Each contestant's rating, fitted over all the games but the repeated. Their mean is 0.
    ///
    /// A game that was also played against another opponent counts towards the rating, so that
    /// equal points give equal ratings. The interval is widened as if it had been played once.
    pub(crate) fn ratings(&self) -> Vec<Elo> {
        let results = self
            .pairings
            .iter()
            .map(|(players, score)| ratings::Pairing {
                players: *players,
                games: score.new_games() as f64,
                points: score.new_points(),
            });
        let fitted = ratings::fit(self.players.len(), &results.collect::<Vec<_>>());
        let with_opponents = fitted.into_iter().zip(self.opponents_for_a_game());
        with_opponents
            .map(|(elo, opponents)| elo.widened(opponents.sqrt()))
            .collect()
    }
}
