//! One game of a contest, from its opening to its result.

use std::sync::Arc;

use super::{
    Contest, Engine, EngineProcess, Finished, Fixture, Kind, Termination, TimeTaken, adjudication,
};
use crate::machine::{Limit, Micros, Slice};
use crate::operator::{Detail, Player, Thought};
use crate::rules::{Color, Effort, Ending, Outcome, Record};

/// Setting up the machine for a move is as much work as running about so many orders.
const ORDERS_TO_BEGIN: u64 = 100_000;

/// A game in progress.
pub(crate) struct Playing {
    contest: Arc<Contest>,
    fixture: Fixture,
    record: Record,
    times: [TimeTaken; 2],
    thought: Option<Thought>,
    engines: [Option<Box<dyn EngineProcess>>; 2],
}

/// Why a player forfeits.
struct Forfeit {
    termination: Termination,
    fault: String,
}

impl Contest {
    /// A game's record, with its tags and its opening.
    pub(super) fn open_record(&self, fixture: Fixture) -> Record {
        let mut record = Record::of(self.conditions.opening(fixture.opening()));
        comment_on_last(&mut record, "end of the random opening");
        record.set_tag("Event", self.event());
        record.set_tag("Round", fixture.number.to_string());
        for (side, player) in Color::ALL.into_iter().zip(fixture.players) {
            let contestant = &self.contestants[player];
            record.set_tag(&side.to_string(), &contestant.name);
            record.set_tag(&format!("{side}Provenance"), contestant.provenance());
        }
        record
    }
}

impl Playing {
    /// The game of that index, with its opening played.
    pub(crate) fn new(contest: Arc<Contest>, index: u64) -> Playing {
        let fixture = contest.fixture(index);
        Playing {
            record: contest.open_record(fixture),
            contest,
            fixture,
            times: Default::default(),
            thought: None,
            engines: [None, None],
        }
    }

    pub(crate) fn contest(&self) -> &Arc<Contest> {
        &self.contest
    }

    /// White's and Black's.
    pub(crate) fn names(&self) -> [&str; 2] {
        let name = |player: usize| self.contest.contestants[player].name.as_str();
        self.fixture.players.map(name)
    }

    /// The game so far.
    pub(crate) fn record(&self) -> &Record {
        &self.record
    }

    /// Plays on for about so many orders, or for one move of an engine. `None` means that the game goes on.
    pub(crate) fn play_on(&mut self, mut orders: u64) -> Option<Finished> {
        let contest = Arc::clone(&self.contest);
        while orders > 0 {
            if let Some(ending) = self.record.game.ending() {
                return Some(self.conclude(ending));
            }
            let seat = self.record.game.position().turn().fold(0, 1);
            let spent = match &contest.contestants[self.fixture.players[seat]].kind {
                Kind::Machine(player) => self.run_machine(seat, player, orders),
                Kind::Engine(engine) => self.ask_engine(seat, engine.as_ref()).map(|()| orders),
            };
            match spent {
                Ok(spent) => orders = orders.saturating_sub(spent),
                Err(forfeit) => return Some(self.forfeit(forfeit)),
            }
        }
        None
    }

    /// Runs the program for `orders` at most, and makes its move if it has one by then. Gives the
    /// work that this took, in orders.
    fn run_machine(&mut self, seat: usize, player: &Player, orders: u64) -> Result<u64, Forfeit> {
        let mut thought = match self.thought.take() {
            Some(thought) => thought,
            None => player
                .begin(&self.record.game, &Detail::Scores)
                .map_err(infraction)?,
        };
        let time_limit = self.contest.conditions.time_limit;
        let allowed = time_limit.unwrap_or(Limit::NONE.clock);
        let orders_before = thought.machine().orders();
        let mut limit = Slice::of_orders(orders).limit(thought.machine());
        limit.clock = limit.clock.min(allowed + Micros(1));
        let decision = thought.run_to(limit);
        if thought.machine().clock() > allowed {
            return Err(out_of_time(player, &thought, allowed));
        }
        let Some(decision) = decision.transpose().map_err(infraction)? else {
            self.thought = Some(thought);
            return Ok(orders);
        };
        let ply = self.record.game.moves().len();
        self.record.game.play(decision.played).map_err(infraction)?;
        let effort = Effort::new(decision.time, decision.score);
        self.record.efforts.insert(ply, effort);
        self.times[seat].add(TimeTaken::of_move(&decision));
        Ok(decision.orders - orders_before + ORDERS_TO_BEGIN)
    }

    fn ask_engine(&mut self, seat: usize, engine: &dyn Engine) -> Result<(), Forfeit> {
        let blame = |fault| infraction(format!("the engine {fault}"));
        let process = match &mut self.engines[seat] {
            Some(process) => process,
            unstarted => unstarted.insert(engine.start().map_err(blame)?),
        };
        let chosen = process.choose(&self.record.game).map_err(blame)?;
        self.record.game.play(chosen.played).map_err(infraction)?;
        if chosen.was_stopped {
            self.times[seat].stopped += 1;
            comment_on_last(&mut self.record, "told to stop");
        }
        Ok(())
    }

    /// The result of a game that the rules have ended.
    fn conclude(&self, ending: Ending) -> Finished {
        if self.contest.conditions.adjudicate
            && ending.outcome() == Outcome::Draw
            && let Some((leader, lead)) = adjudication::leader(&self.record.game)
        {
            let draw = ending.to_string().to_lowercase();
            let reason = format!("{leader} wins by adjudication, {lead} ahead in a {draw}");
            return self.finish(Outcome::Win(leader), Termination::Adjudication, reason);
        }
        self.finish(
            ending.outcome(),
            Termination::of(ending),
            ending.to_string(),
        )
    }

    /// The result of a game that the side to move has forfeited.
    fn forfeit(&self, Forfeit { termination, fault }: Forfeit) -> Finished {
        let position = self.record.game.position();
        let loser = position.turn();
        let summary = fault.lines().next().unwrap_or_default();
        let reason = format!(
            "{loser} forfeits at move {}: {summary}",
            position.fullmove()
        );
        Finished {
            forfeit: Some(fault),
            ..self.finish(Outcome::Win(!loser), termination, reason)
        }
    }

    fn finish(&self, outcome: Outcome, termination: Termination, reason: String) -> Finished {
        let mut record = self.record.clone();
        comment_on_last(&mut record, &format!("({reason})"));
        Finished {
            fixture: self.fixture,
            record,
            outcome,
            termination,
            reason,
            forfeit: None,
            times: self.times,
        }
        .recorded()
    }
}

fn out_of_time(player: &Player, thought: &Thought, allowed: Micros) -> Forfeit {
    let place = thought.machine().place();
    let minutes = allowed.minutes();
    let source = player.program().cite(place);
    Forfeit {
        termination: Termination::TimeForfeit,
        fault: format!(
            "the program was still running at {place} when its {minutes} simulated minutes were up{source}"
        ),
    }
}

fn infraction(fault: impl ToString) -> Forfeit {
    Forfeit {
        termination: Termination::Forfeit,
        fault: fault.to_string(),
    }
}

fn comment_on_last(record: &mut Record, text: &str) {
    if let Some(last) = record.game.moves().len().checked_sub(1) {
        record.add_comment(last, text);
    }
}
