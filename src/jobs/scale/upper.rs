//! The upper rungs: the move being chosen, and each node of the line being searched.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::{Level, Rung};
use crate::debugger::Motion;
use crate::jobs::lamps::LampPanel;
use crate::jobs::spec::{Loaded, MachineSpec};
use crate::jobs::{Job, Run};
use crate::machine::{Limit, Machine, Micros, Slice, Stop, Traps};
use crate::operator::{Bound, Recorder, Scoring, Trail, Visit};
use crate::rules::Move;
use crate::text::thousands;

/// A thought is followed for so many orders beyond the moment asked about: some 13 simulated hours.
const MOST_AHEAD: u64 = 500_000_000;

#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct TrailRequest {
    #[serde(flatten)]
    machine: MachineSpec,
    /// The moment, as the orders that are complete.
    orders: u64,
}

/// Where in its tree the program is at one moment.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct UpperRungs {
    pub(super) rungs: Vec<Rung>,
    /// The moves of the line, as coordinates.
    pub(super) line: Vec<String>,
    /// The move that the thought ends in, if it ends in a legal one.
    played: Option<Move>,
    /// To the next order at which any node is scored.
    next: Option<Motion>,
}

/// What became of a node.
#[derive(Clone, Copy)]
struct Scored {
    visit: Visit,
    orders: u64,
    score: Option<i64>,
    bound: Option<Bound>,
    time: Micros,
}

/// What is known of one ply.
#[derive(Clone, Copy, Default)]
struct Ply {
    /// The last node to be scored there, up to the moment.
    last: Option<Scored>,
    /// The order at which a node was last scored there, before the moment.
    back: Option<u64>,
    /// The order at which one is next scored there, after the moment.
    on: Option<u64>,
}

/// The scorings that bear on one moment.
struct Notes {
    moment: u64,
    plies: Vec<Ply>,
    /// The line at the moment, once that has come, with what became of each node.
    line: Option<Vec<(Visit, Option<Scored>)>>,
}

impl Notes {
    fn note(&mut self, scoring: &Scoring, bound: Option<(i64, Bound)>, orders: u64) {
        let index = scoring.line.len() - 1;
        let scored = Scored {
            visit: scoring.line[index],
            orders,
            score: scoring.score.or(bound.map(|(score, _)| score)),
            bound: bound.map(|(_, bound)| bound),
            time: scoring.time,
        };
        if self.plies.len() <= index {
            self.plies.resize(index + 1, Ply::default());
        }
        let ply = &mut self.plies[index];
        let Some(line) = &mut self.line else {
            ply.last = Some(scored);
            if orders < self.moment {
                ply.back = Some(orders);
            }
            return;
        };
        ply.on.get_or_insert(orders);
        if let Some((visit, end)) = line.get_mut(index)
            && visit.serial == scored.visit.serial
        {
            *end = Some(scored);
        }
    }

    /// A node that has been scored is still part of the line for as long as its move is on the board.
    fn fix_line(&mut self, open: &[Visit], on_board: &[Move]) {
        let mut line = Vec::from_iter(open.iter().map(|&visit| (visit, None)));
        let parent = open.last().map_or(0, |visit| visit.serial);
        let is_standing = |last: &Scored| {
            let moves = open.iter().chain([&last.visit]).map(|visit| visit.tried);
            let is_on_board = moves.eq(on_board.iter().copied().map(Some));
            last.orders == self.moment || (last.visit.serial > parent && is_on_board)
        };
        let last = self.plies.get(open.len()).and_then(|ply| ply.last);
        line.extend((last.filter(is_standing)).map(|last| (last.visit, Some(last))));
        self.line = Some(line);
    }
}

/// A thought, run from its start to its end on a machine of its own.
pub(crate) struct Tracing {
    loaded: Loaded,
    machine: Machine,
    /// `None` if the program lacks the labels.
    trail: Option<Trail>,
    /// Says which scores are only bounds, if the program makes cut-offs.
    bounds: Option<Recorder>,
    traps: Traps,
    notes: Notes,
}

impl Tracing {
    pub(super) fn new(loaded: Loaded, moment: u64) -> Tracing {
        let trail = Trail::new(loaded.player.program());
        Tracing {
            machine: loaded.machine.clone(),
            bounds: Recorder::of_bounds(loaded.player.program()),
            loaded,
            traps: trail.as_ref().map(Trail::traps).unwrap_or_default(),
            trail,
            notes: Notes {
                moment,
                plies: Vec::new(),
                line: None,
            },
        }
    }

    fn fix_line(&mut self) {
        let inspector = self.loaded.player.inspector();
        let on_board = inspector.map(|inspector| inspector.read(&self.machine).line);
        let open = self.trail.as_ref().map_or(&[][..], Trail::line);
        self.notes.fix_line(open, &on_board.unwrap_or_default());
    }

    fn result(&self, stop: Stop) -> UpperRungs {
        let line = self.notes.line.as_deref().unwrap_or_default();
        let mut rungs = vec![self.move_rung(stop)];
        let mut position = self.loaded.position();
        for (index, (visit, end)) in line.iter().enumerate() {
            let after = (position.zip(visit.tried)).and_then(|(from, step)| from.play(step).ok());
            let title = match (position, visit.tried) {
                (Some(position), Some(step)) if after.is_some() => position.san(step),
                (_, Some(step)) => format!("[{step}]"),
                (_, None) => format!("Choice {}", visit.number),
            };
            rungs.push(self.branch_rung(index, title, visit, *end));
            position = after;
        }
        let moves = line.iter().map_while(|(visit, _)| visit.tried);
        let next = self.notes.plies.iter().filter_map(|ply| ply.on).min();
        UpperRungs {
            rungs,
            line: moves.map(|step| step.to_string()).collect(),
            played: self.played(),
            next: next.map(Motion::Goto),
        }
    }

    fn played(&self) -> Option<Move> {
        let position = self.loaded.position()?;
        let typed = self.machine.devices.flexowriter.words().first()?;
        let played = position.rules().move_of(*typed)?;
        position.play(played).is_ok().then_some(played)
    }

    fn move_rung(&self, stop: Stop) -> Rung {
        let machine = &self.machine;
        let orders = thousands(machine.orders());
        let title = match self.loaded.position().zip(self.played()) {
            Some((position, played)) => position.move_label() + &position.san(played),
            None => "The whole search".into(),
        };
        let about = match stop {
            Stop::Halted(_) => format!(
                "The whole thought, from reading the tape to typing the answer, takes {orders} orders."
            ),
            Stop::Limit => format!("The program is still running after {orders} orders."),
            _ => format!("The program breaks down after {orders} orders."),
        };
        let moment = self.notes.moment;
        Rung {
            is_longer: stop == Stop::Limit,
            back: (moment > 0).then_some(Motion::Goto(0)),
            on: (moment < machine.orders()).then_some(Motion::Goto(machine.orders())),
            ..Rung::new(Level::Move, title, about, machine.clock())
        }
    }

    fn branch_rung(&self, index: usize, title: String, visit: &Visit, end: Option<Scored>) -> Rung {
        let whose = match index % 2 {
            0 => "the machine's own",
            _ => "its opponent's",
        };
        let fate = end.map_or("The search ends before this is scored.".into(), |end| {
            let when = match end.orders {
                orders if orders == self.notes.moment => "At this very order".into(),
                orders => format!("After {} orders", thousands(orders)),
            };
            let bound = match end.bound {
                Some(Bound::AtLeast) => "at least ",
                Some(Bound::AtMost) => "at most ",
                None => "",
            };
            match end.score {
                Some(0) => format!("{when} it is scored {bound}0."),
                Some(score) => {
                    format!("{when} it is scored {bound}{score:+}, from the machine's side.")
                }
                None => format!("{when} it is dropped, as illegal or as unable to matter."),
            }
        });
        let about = format!(
            "At ply {} it is trying a move of {whose}. {fate}",
            index + 1
        );
        let time = end.map_or(self.machine.clock() - visit.began, |end| end.time);
        let ply = self.notes.plies.get(index).copied().unwrap_or_default();
        Rung {
            is_longer: end.is_none(),
            back: ply.back.map(Motion::Goto),
            on: ply.on.map(Motion::Goto),
            ..Rung::new(Level::Branch, title, about, time)
        }
    }
}

impl Run for Tracing {
    type End = Result<UpperRungs>;

    fn machine(&self) -> Option<&Machine> {
        Some(&self.machine)
    }

    fn advance(&mut self, slice: Slice) -> Option<Result<UpperRungs>> {
        let moment = self.notes.moment;
        if self.notes.line.is_none() && self.machine.orders() == moment {
            self.fix_line();
        }
        let last = moment.saturating_add(MOST_AHEAD);
        let pause = self.notes.line.as_ref().map_or(moment, |_| last);
        let limit = slice.limit(&self.machine);
        let limit = Limit {
            orders: limit.orders.min(pause),
            ..limit
        };
        let stop = self.machine.run_trapping(limit, &self.traps, |machine, _| {
            // A search that has run away is followed no further for its bounds.
            self.bounds
                .take_if(|bounds| bounds.observe(machine).is_break());
            if let Some(trail) = &mut self.trail {
                trail.observe(machine, |scoring| {
                    let depth = scoring.line.len();
                    let bound = self
                        .bounds
                        .as_ref()
                        .and_then(|bounds| bounds.last_bound(depth));
                    self.notes.note(&scoring, bound, machine.orders())
                });
            }
            false
        });
        let is_over = stop != Stop::Limit || self.machine.orders() >= last;
        is_over.then(|| Ok(self.result(stop)))
    }
}

impl Job for Tracing {
    type Request = TrailRequest;
    type Progress = ();
    type Output = UpperRungs;

    fn start(request: TrailRequest) -> Result<Tracing> {
        Ok(Tracing::new(request.machine.load()?, request.orders))
    }

    fn progress(&mut self, _: &LampPanel) {}
}
