//! A debugging session in a few words, from which it can be taken up again with all its past.
//!
//! The machine is deterministic, so a moment and the user's changes are enough to bring it back.

use std::collections::VecDeque;

use anyhow::{Result, anyhow, bail};
use serde::{Deserialize, Serialize};

use super::change::PastChange;
use super::history::Moment;
use super::inspect::Display;
use super::notation::Notation;
use super::{Debugger, Formula, Point, Search, StopReason, Stopped, Target, snapshot};
use crate::machine::{Colours, Limit, Place, Stop, Traps};
use crate::text::excerpt;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct Bookmark {
    pub moment: Moment,
    /// Oldest first.
    #[cfg_attr(feature = "ts", ts(skip))]
    changes: Vec<PastChange>,
    #[cfg_attr(feature = "ts", ts(skip))]
    points: Vec<SavedPoint>,
    #[cfg_attr(feature = "ts", ts(skip))]
    displays: Vec<(SavedFormula, Option<Notation>)>,
    /// Red, and green.
    #[cfg_attr(feature = "ts", ts(skip))]
    switches: (bool, bool),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedPoint {
    number: u16,
    target: Target,
    condition: Option<SavedFormula>,
    enabled: bool,
    temporary: bool,
    ignore: u64,
    hits: u32,
}

/// Its text, and a place in the routine whose local labels it uses.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedFormula(String, Place);

impl Bookmark {
    /// The same points at another moment. The changes led to this one, so they are left out.
    pub(crate) fn moved_to(mut self, moment: Moment) -> Bookmark {
        if moment != self.moment {
            self.changes.clear();
        }
        Bookmark { moment, ..self }
    }

    /// Only what is no part of the machine's past: the points, the displays and the switches.
    pub(crate) fn without_past(self) -> Bookmark {
        Bookmark {
            moment: Moment::default(),
            changes: Vec::new(),
            ..self
        }
    }

    pub(crate) fn point_count(&self) -> usize {
        self.points.len()
    }

    /// The user's changes, as text that a link can carry. It is empty if there are none.
    ///
    /// They name words by address, so the text begins with the machine's [`Debugger::fingerprint`].
    pub(crate) fn written_changes(&self, fingerprint: &str) -> String {
        if self.changes.is_empty() {
            return String::new();
        }
        let list = serde_json::to_string(&self.changes).expect("changes are plain data");
        format!("{fingerprint}{list}")
    }

    /// With the changes that [`Bookmark::written_changes`] wrote, as far as this moment.
    pub(crate) fn with_changes(self, written: &str, fingerprint: &str) -> Result<Bookmark> {
        let (made_on, list) = written.split_at(written.find('[').unwrap_or_default());
        let mut changes: Vec<PastChange> = serde_json::from_str(list)
            .map_err(|_| anyhow!("the link's record of changes to the machine is damaged"))?;
        if !made_on.is_empty() && made_on != fingerprint {
            let typed: Vec<_> = changes.iter().map(|past| &past.description[..]).collect();
            bail!(
                "the program or its tape has changed, so this was not done again: {}",
                excerpt(&typed.join("; "))
            );
        }
        changes.retain(|change| change.moment <= self.moment);
        Ok(Bookmark { changes, ..self })
    }
}

/// The way to a bookmark's moment.
pub(crate) struct Resumption {
    changes: VecDeque<PastChange>,
    end: Moment,
}

impl Debugger {
    /// Identifies the machine as it was loaded: its program, its tape and its timings.
    pub(crate) fn fingerprint(&self) -> String {
        snapshot::checksum(&snapshot::write(&self.initial, &self.info.image))
    }

    pub(crate) fn bookmark(&self) -> Bookmark {
        let saved = |formula: &Formula| SavedFormula(formula.text.clone(), formula.scope);
        let points = self.points().iter().filter_map(|point| {
            Some(SavedPoint {
                number: point.number.try_into().ok()?,
                target: point.target,
                condition: point.condition.as_ref().map(saved),
                enabled: point.enabled,
                temporary: point.temporary,
                ignore: point.ignore,
                hits: point.hits.try_into().unwrap_or(u32::MAX),
            })
        });
        let displays = self.displays.iter();
        let Colours { red, green } = self.machine().switches;
        let mut bookmark = Bookmark {
            moment: self.timeline.now(),
            changes: self.changes.clone(),
            points: points.collect(),
            displays: (displays.map(|shown| (saved(&shown.formula), shown.notation))).collect(),
            switches: (red, green),
        };
        if let Some(Search::Resume(rest)) = &self.search {
            bookmark.moment = rest.end;
            bookmark.changes.extend(rest.changes.iter().cloned());
        }
        bookmark
    }

    /// Restarts, and begins to run to a bookmark's moment. Only an alarm stops it sooner.
    pub(crate) fn resume(&mut self, mut bookmark: Bookmark) {
        let rest = Resumption {
            changes: std::mem::take(&mut bookmark.changes).into(),
            end: bookmark.moment,
        };
        self.restart_with_points_of(bookmark);
        self.search = Some(Search::Resume(rest));
    }

    /// Takes a bookmark's points, displays and switches, but for any that mean nothing in this program.
    pub(crate) fn restart_with_points_of(&mut self, bookmark: Bookmark) {
        self.restart();
        let formula = |SavedFormula(text, scope)| Formula::new(&text, &self.info, scope);
        let points = bookmark.points.into_iter().filter_map(|saved| {
            Some(Point {
                number: saved.number.into(),
                target: saved.target,
                condition: saved.condition.map(formula).transpose().ok()?,
                enabled: saved.enabled,
                temporary: saved.temporary,
                ignore: saved.ignore,
                hits: saved.hits.into(),
            })
        });
        self.points = points.collect();
        let displays = bookmark.displays.into_iter().flat_map(|(saved, notation)| {
            formula(saved).map(|formula| Display { formula, notation })
        });
        self.displays = displays.collect();
        let (red, green) = bookmark.switches;
        self.set_switches(Colours { red, green });
    }

    pub(super) fn advance_resumption(
        &mut self,
        mut rest: Resumption,
        budget: u64,
    ) -> Option<Stopped> {
        /// More than any order has.
        const MOST_PHASES: u64 = 64;
        let target = rest.changes.front().map_or(rest.end, |next| next.moment);
        let end = target.orders.min(self.machine().orders() + budget);
        let mut stop = Stop::Limit;
        while self.machine().orders() < end && !matches!(stop, Stop::Alarm(_)) {
            stop = (self.timeline).run(Limit::at_order(end), &Traps::default(), |_, _| false);
        }
        let has_arrived = self.machine().orders() >= target.orders;
        if has_arrived {
            for _ in self.timeline.now().phases..target.phases.min(MOST_PHASES) {
                stop = self.timeline.step_phase().unwrap_or(Stop::Limit);
            }
        }
        if let Stop::Alarm(alarm) = stop {
            self.alarmed = true;
            return Some(StopReason::Alarm { cause: alarm.cause }.into());
        }
        if has_arrived {
            let Some(next) = rest.changes.pop_front() else {
                return Some(match stop {
                    Stop::Halted(place) => StopReason::Halted { place }.into(),
                    _ => StopReason::Done.into(),
                });
            };
            // Only a damaged bookmark has a change that is refused.
            _ = self.change(next.change, next.description);
        }
        self.search = Some(Search::Resume(rest));
        None
    }
}
