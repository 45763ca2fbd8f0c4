//! A debugging session for a front that shows the whole machine at once, as the page does.
//!
//! An [`Action`] begins an operation, and the session is then run like any other job until that is over.

mod action;
mod frame;
mod halt;
mod listing;
mod paper;
mod report;
#[cfg(test)]
mod tests;
mod use_map;
mod word;

use std::time::Duration;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::lamps::LampPanel;
use super::pace::{Pacer, Speed};
use super::spec::MachineSpec;
use super::{Job, Run};
use crate::debugger::{Bookmark, Debugger, Interpreter, Moment, Motion, Outcome, StopReason};
use crate::machine::{Address, Machine, Place, Slice};
use crate::operator::Player;
use crate::rules::Position;
use action::Surroundings;
use frame::DebugFrame;
use halt::Halt;
use listing::DebugListing;
use report::DebugReport;
use use_map::UseMap;

/// The labels at which a search begins: ply by ply, and recursive.
const SEARCH_LABELS: [&str; 2] = ["ply1", "search"];

/// What to load, and where to stand in its run.
#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct DebugRequest {
    #[serde(flatten)]
    machine: MachineSpec,
    /// Without this, a program that searches a board is run to where its search begins.
    at: Option<Moment>,
    /// What an earlier frame had as `changes`: those up to `at` are made again on the way.
    changes: Option<String>,
    /// What an earlier frame had as `saved`. It is ignored if it is damaged or of another machine.
    #[cfg_attr(feature = "ts", ts(type = "unknown", optional))]
    saved: Option<serde_json::Value>,
}

/// What a front stores, so that the breakpoints outlast the session.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct SavedSession {
    /// [`Debugger::fingerprint`]
    fingerprint: String,
    bookmark: Bookmark,
}

/// The first sight of a session.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct DebugOpening {
    listing: DebugListing,
    frame: DebugFrame,
    /// Whether some of the saved points are gone, since they were set in another version of the program.
    has_lost_points: bool,
}

/// A debugger, and what a screen has chosen to show of it.
pub(crate) struct Debugging {
    interpreter: Interpreter,
    surroundings: Surroundings,
    player: Player,
    fingerprint: String,
    has_lost_points: bool,
    /// The position on the tape.
    position: Option<Position>,
    /// The pace of the operation in progress.
    speed: Speed,
    /// The word that is shown in full.
    selected: Address,
    /// The instruction by whose name a word was last chosen.
    found: Option<Place>,
    /// The end of the last long operation, until the machine is next moved or changed.
    report: Option<DebugReport>,
    /// The last `Stop` order to be run.
    halt: Option<Halt>,
    use_map: UseMap,
    /// Counts the frames, so that a front can tell which of two is the later.
    serial: u64,
}

impl Debugging {
    /// Points come from what was saved; or else from `earlier`, if that ran the same program on
    /// another tape or before an edit.
    fn load(request: DebugRequest, earlier: Option<&mut Debugging>) -> Result<Debugging> {
        let loaded = request.machine.load()?;
        let position = loaded.position();
        let player = &loaded.player;
        let program = player.program();
        let mut debugger = loaded.debugger();
        let fingerprint = debugger.fingerprint();
        if let Some(changes) = &request.changes {
            // Checked first, since what follows uses `earlier` up.
            Bookmark::default().with_changes(changes, &fingerprint)?;
        }

        let saved = (request.saved).and_then(|saved| SavedSession::deserialize(saved).ok());
        let points_before = (saved.as_ref()).map_or(0, |saved| saved.bookmark.point_count());
        let bookmark = saved
            .filter(|saved| saved.fingerprint == fingerprint)
            .map(|saved| saved.bookmark)
            .or_else(|| earlier?.bookmark_for(player))
            .unwrap_or_default();
        let has_lost_points = bookmark.point_count() < points_before;
        match (request.at, &request.changes) {
            (Some(moment), Some(changes)) => {
                let moved = bookmark.moved_to(moment);
                debugger.resume(moved.with_changes(changes, &fingerprint)?);
            }
            (Some(moment), None) => debugger.resume(bookmark.moved_to(moment)),
            (None, _) => {
                debugger.restart_with_points_of(bookmark);
                let search = (SEARCH_LABELS.iter()).find_map(|label| program.place_of(label));
                if let Some(place) = search.filter(|_| position.is_some()) {
                    debugger.start(Motion::Until(place))?;
                }
            }
        }

        let info = debugger.info();
        let first_data = || Address::all().find(|&word| !info.is_code(word.left()));
        let selected = program.address_of("material").or_else(first_data);
        Ok(Debugging {
            interpreter: Interpreter {
                terse: true,
                ..Interpreter::new(debugger)
            },
            surroundings: Surroundings::new(program.clone()),
            player: player.clone(),
            fingerprint,
            has_lost_points,
            position,
            speed: Speed::FLAT_OUT,
            selected: selected.unwrap_or_default(),
            found: None,
            report: None,
            halt: None,
            use_map: UseMap::default(),
            serial: 0,
        })
    }

    /// This session's points, found again in `player`'s source, if that is a version of this program.
    fn bookmark_for(&mut self, player: &Player) -> Option<Bookmark> {
        if player.provenance().program != self.player.provenance().program {
            return None;
        }
        self.interpreter.debugger.reload(player.program().clone());
        Some(self.debugger().bookmark())
    }

    /// The source, and the machine as it stands once it has begun its way to the moment asked for.
    pub(crate) fn show(&mut self, (): ()) -> Result<DebugOpening> {
        self.run_if_unpaced();
        Ok(DebugOpening {
            listing: DebugListing::new(self.debugger().info(), &self.player, self.position),
            frame: self.steady_frame(),
            has_lost_points: self.has_lost_points,
        })
    }

    /// Puts another machine in this one's place. If the request is refused, nothing changes.
    pub(crate) fn reopen(&mut self, request: DebugRequest) -> Result<DebugOpening> {
        *self = Debugging::load(request, Some(self))?;
        self.show(())
    }

    /// The halt that the machine stands at, if it stands at one.
    fn halt(&self) -> Option<Halt> {
        self.halt.filter(|halt| halt.holds_for(self.debugger()))
    }

    fn debugger(&self) -> &Debugger {
        &self.interpreter.debugger
    }

    /// Work on the past is never paced.
    fn pace(&self) -> Speed {
        if self.debugger().is_searching() {
            Speed::FLAT_OUT
        } else {
            self.speed
        }
    }

    /// Runs a frame of any operation that needs no clock, so that a short one takes one request.
    fn run_if_unpaced(&mut self) {
        if self.pace() == Speed::FLAT_OUT {
            Pacer::new(Speed::FLAT_OUT).run_frame(self, Duration::ZERO);
        }
    }

    fn conclude(&mut self, outcome: &Outcome) {
        match outcome {
            Outcome::Writer(writer) => self.selected = writer.address,
            Outcome::Stopped(stopped) => {
                if matches!(stopped.reason, StopReason::Halted { .. }) {
                    self.halt = Some(Halt::new(self.debugger(), self.position.is_some()));
                }
            }
        }
        self.report = Some(DebugReport::new(self, outcome));
    }
}

/// It ends when no operation is in progress.
impl Run for Debugging {
    type End = Result<()>;

    fn machine(&self) -> Option<&Machine> {
        Some(self.debugger().machine())
    }

    fn advance(&mut self, slice: Slice) -> Option<Result<()>> {
        if let Some(outcome) = Run::advance(&mut self.interpreter.debugger, slice) {
            self.conclude(&outcome);
        }
        (!self.debugger().is_running()).then_some(Ok(()))
    }
}

impl Job for Debugging {
    type Request = DebugRequest;
    type Progress = DebugFrame;
    type Output = ();

    const STAYS_OPEN: bool = true;
    /// A history takes 5 MB as a rule, and 100 MB if the program keeps filling the drum.
    const MOST_HELD: usize = 8;

    fn start(request: DebugRequest) -> Result<Debugging> {
        Debugging::load(request, None)
    }

    fn progress(&mut self, lamps: &LampPanel) -> DebugFrame {
        self.frame(lamps)
    }
}
