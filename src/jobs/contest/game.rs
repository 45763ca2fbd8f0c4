//! One game of a match or a tournament.

use std::sync::Arc;

use anyhow::ensure;
use serde::{Deserialize, Serialize};

use super::ChosenContest;
use crate::contest::state::KeptGame;
use crate::contest::{Contest, Finished, Playing, Tally};
use crate::jobs::lamps::LampPanel;
use crate::jobs::{Job, Run};
use crate::machine::{Machine, Slice};
use crate::rules::Move;

impl Run for Playing {
    type End = Finished;

    /// A game uses a machine for each move, and is always played flat out.
    fn machine(&self) -> Option<&Machine> {
        None
    }

    fn advance(&mut self, slice: Slice) -> Option<Finished> {
        self.play_on(slice.orders)
    }
}

#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct ContestGameRequest {
    contest: ChosenContest,
    /// In the contest's schedule, from 0.
    index: u64,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct ContestGameProgress {
    white: String,
    black: String,
    /// The first field of a FEN.
    board: String,
    last: Option<Move>,
    /// The number of the move that is being thought about.
    number: u32,
}

/// A finished game, in each of the forms in which it is used.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct ContestGameResult {
    tally: Tally,
    kept: KeptGame,
    pgn: String,
    /// How many of its plies were the random opening.
    opening_plies: usize,
    /// Who forfeited, where and why, if anybody did.
    forfeit: Option<String>,
}

pub(crate) struct ContestGame {
    playing: Playing,
    opening_plies: usize,
}

impl ContestGame {
    fn new(contest: Arc<Contest>, index: u64) -> anyhow::Result<ContestGame> {
        contest.check_playable()?;
        ensure!(index < contest.len(), "there is no such game");
        let playing = Playing::new(contest, index);
        Ok(ContestGame {
            opening_plies: playing.record().game.moves().len(),
            playing,
        })
    }

    /// Begins another game of the same contest, whose programs then need not be sent again.
    pub(crate) fn turn_to(&mut self, index: u64) -> anyhow::Result<()> {
        *self = ContestGame::new(Arc::clone(self.playing.contest()), index)?;
        Ok(())
    }
}

impl Run for ContestGame {
    type End = anyhow::Result<ContestGameResult>;

    fn machine(&self) -> Option<&Machine> {
        self.playing.machine()
    }

    fn advance(&mut self, slice: Slice) -> Option<Self::End> {
        let game = self.playing.advance(slice)?;
        let contest = self.playing.contest();
        Some(Ok(ContestGameResult {
            tally: game.tally(contest),
            kept: KeptGame::new(contest, &game),
            pgn: game.record.to_string(),
            opening_plies: self.opening_plies,
            forfeit: game.explain_forfeit(contest),
        }))
    }
}

impl Job for ContestGame {
    type Request = ContestGameRequest;
    type Progress = ContestGameProgress;
    type Output = ContestGameResult;

    const STAYS_OPEN: bool = true;

    fn start(request: ContestGameRequest) -> anyhow::Result<ContestGame> {
        let ChosenContest(contest) = request.contest;
        ContestGame::new(contest, request.index)
    }

    fn progress(&mut self, _: &LampPanel) -> ContestGameProgress {
        let [white, black] = self.playing.names().map(String::from);
        let game = &self.playing.record().game;
        ContestGameProgress {
            white,
            black,
            board: game.position().board().placement(),
            last: game.moves().last().copied(),
            number: game.position().fullmove(),
        }
    }
}
