//! The results of a tournament.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{ContestantProvenance, StatedConditions};
use crate::contest::{Contest, Elo, LeftOut, Standing, Standings, Termination};

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct TournamentResults {
    pub games: u64,
    /// How many of those are still to be played, if it was stopped before its end.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub unplayed_games: Option<u64>,
    pub games_per_pairing: u64,
    #[serde(flatten)]
    pub conditions: StatedConditions,
    /// Best first.
    pub standings: Vec<StandingRow>,
    /// Each entry's points against each other, where they have met, in the order of the standings.
    pub crosstable: Vec<Vec<Option<f64>>>,
    pub endings: BTreeMap<Termination, u64>,
    pub orders: u64,
    pub left_out: Vec<LeftOut>,
    /// They count for points, and not for the ratings.
    pub repeated_games: u64,
    /// Whether some entry played the very same game against two opponents.
    #[serde(skip)]
    pub has_shared_games: bool,
}

/// One entry's totals.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct StandingRow {
    /// From 1. Equal ratings share one, and those that have not yet played share the last.
    pub rank: usize,
    pub name: String,
    pub points: f64,
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub forfeits: u64,
    pub wins_by_forfeit: u64,
    pub elo: f64,
    pub elo_low: f64,
    pub elo_high: f64,
    pub elo_rests_on_forfeits: bool,
    /// The words of the store that the program fills or reserves.
    pub words: Option<usize>,
    pub instructions: Option<usize>,
    pub mean_minutes: Option<f64>,
    pub longest_minutes: Option<f64>,
    pub provenance: ContestantProvenance,
    /// The games that it has still to play.
    #[serde(skip)]
    pub unplayed_games: u64,
    /// Its place among the contest's contestants.
    #[serde(skip)]
    pub contestant: usize,
    /// The moves for which an outside engine had to be told to stop.
    #[serde(skip)]
    pub stopped_moves: u64,
}

impl TournamentResults {
    pub(crate) fn new(contest: &Contest, standings: &Standings) -> TournamentResults {
        let ratings = standings.ratings();
        let mut order: Vec<usize> = (0..ratings.len()).collect();
        let merit = |index: usize| match standings.players[index].games() {
            0 => f64::NEG_INFINITY,
            _ => ratings[index].estimate,
        };
        // In a whole round robin with no repeated games, this is also the order of points.
        order.sort_by(|&a, &b| merit(b).total_cmp(&merit(a)));
        let row = |&index: &usize| {
            let ahead = order.partition_point(|&other| merit(other) > merit(index));
            let standing = &standings.players[index];
            StandingRow::new(contest, index, standing, 1 + ahead, ratings[index])
        };
        let orders = standings.players.iter().map(|player| player.time.orders);
        let played: u64 = standings.endings.values().sum();
        TournamentResults {
            games: contest.len(),
            unplayed_games: (played < contest.len()).then(|| contest.len() - played),
            games_per_pairing: contest.conditions.games,
            conditions: StatedConditions::new(&contest.conditions),
            standings: order.iter().map(row).collect(),
            crosstable: crosstable(standings, &order),
            endings: standings.endings.clone(),
            orders: orders.fold(0, u64::saturating_add),
            left_out: contest.left_out().cloned().collect(),
            repeated_games: standings.repeated_games(),
            has_shared_games: (standings.opponents_for_a_game().iter()).any(|&mean| mean > 1.0),
        }
    }
}

fn crosstable(standings: &Standings, order: &[usize]) -> Vec<Vec<Option<f64>>> {
    let mut points = vec![vec![None; order.len()]; order.len()];
    let met = (standings.pairings.iter()).filter(|(_, score)| score.games() > 0);
    for &([first, second], ref score) in met {
        points[first][second] = Some(score.points());
        points[second][first] = Some(score.games() as f64 - score.points());
    }
    let row = |&own: &usize| order.iter().map(|&other| points[own][other]).collect();
    order.iter().map(row).collect()
}

impl StandingRow {
    fn new(
        contest: &Contest,
        index: usize,
        standing: &Standing,
        rank: usize,
        elo: Elo,
    ) -> StandingRow {
        let contestant = &contest.contestants[index];
        let program = contestant.player().map(|player| player.program());
        let rounded = |figure: f64| (figure * 1e3).round() / 1e3;
        StandingRow {
            rank,
            name: contestant.name.clone(),
            points: standing.points(),
            games: standing.games(),
            wins: standing.wins,
            draws: standing.draws,
            losses: standing.losses,
            forfeits: standing.forfeits,
            wins_by_forfeit: standing.wins_by_forfeit,
            elo: elo.estimate,
            elo_low: rounded(elo.low),
            elo_high: rounded(elo.high),
            elo_rests_on_forfeits: standing.forfeited_games() > 0,
            words: program.map(|program| program.words_used()),
            instructions: program.map(|program| program.instructions()),
            mean_minutes: standing.time.mean_minutes().map(rounded),
            longest_minutes: standing.time.longest_minutes().map(rounded),
            provenance: ContestantProvenance::new(contestant),
            unplayed_games: standing.opponents * contest.conditions.games - standing.games(),
            contestant: index,
            stopped_moves: standing.time.stopped,
        }
    }
}
