//! Searching the past for the order that wrote a word.

use anyhow::Result;
use serde::Serialize;

use super::history::{Event, Segment};
use super::{Debugger, Search};
use crate::machine::{Address, Instruction, Place, TrapHit, Traps, Word};

/// Who last wrote a word, or one instruction of it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Writer {
    pub address: Address,
    /// The instruction, if only that half of the word was asked about.
    pub instruction: Option<Place>,
    pub last_change: LastChange,
    /// The last write since then, which changed nothing.
    pub rewritten: Option<Write>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(crate) enum LastChange {
    Order(Write),
    User {
        description: String,
        old: Word,
    },
    /// None since history began, when so many orders were complete.
    None {
        since: u64,
    },
}

/// One order's writing of a word.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Write {
    pub by: Place,
    pub instruction: Instruction,
    /// The counters as the order ended.
    pub orders: u64,
    pub microseconds: u64,
    pub old: Word,
}

pub(crate) struct WriterSearch {
    /// As far as the later segments tell.
    answer: Writer,
    segment: Option<Segment>,
    /// What this segment has done so far.
    change: Option<Write>,
    rewritten: Option<Write>,
}

impl Debugger {
    /// Whether a location is that of an instruction, and not of the whole word that holds it.
    pub(crate) fn names_one_instruction(&self, location: &str) -> Result<bool> {
        let halves = self.info().locate_span(location, self.machine())?.len();
        Ok(halves == 1 && self.info().is_code(self.locate(location)?))
    }

    /// Begins a search for what last changed the word at `place`, or if `half_only`, that half of it.
    /// A run forwards waits until the search is over.
    pub(crate) fn find_writer(&mut self, place: Place, half_only: bool) -> Result<()> {
        let since = self.beginning()?.orders;
        self.search = Some(Search::Writer(Box::new(WriterSearch {
            answer: Writer {
                address: place.address,
                instruction: half_only.then_some(place),
                last_change: LastChange::None { since },
                rewritten: None,
            },
            segment: self.timeline.segment_before(None),
            change: None,
            rewritten: None,
        })));
        Ok(())
    }

    pub(super) fn advance_writer(
        &mut self,
        mut search: Box<WriterSearch>,
        mut budget: u64,
    ) -> Option<Writer> {
        let WriterSearch {
            answer,
            segment,
            change,
            rewritten,
        } = &mut *search;
        let address = answer.address;
        let half = answer.instruction.map(|place| place.half);
        let differs = |old: Word, new: Word| match half {
            Some(half) => old.instruction(half) != new.instruction(half),
            None => old != new,
        };
        let mut traps = Traps::default();
        traps.on_write(address);
        while let Some(current) = segment {
            let is_over = current.replay(&traps, &mut budget, |machine, seen, event| {
                let Event::Trap(&TrapHit::Access { by, .. }) = event else {
                    return;
                };
                let write = Write {
                    by,
                    instruction: machine.registers.r6.instruction(by.half),
                    orders: machine.orders(),
                    microseconds: machine.clock().0,
                    old: std::mem::replace(&mut seen[address], machine.store[address]),
                };
                if differs(write.old, seen[address]) {
                    *change = Some(write);
                    *rewritten = None;
                } else if half.is_none() {
                    *rewritten = Some(write);
                }
            });
            if !is_over {
                self.search = Some(Search::Writer(search));
                return None;
            }
            answer.rewritten = answer.rewritten.or(rewritten.take());
            // If the segment did not change the word, it ends as the user's edits left it.
            let by_user = current.edits.iter().rev().find_map(|edit| {
                let (changed, old) = edit.changed?;
                let description = edit.description.clone();
                (changed == address && differs(old, current.machine.store[address]))
                    .then_some(LastChange::User { description, old })
            });
            if let Some(last_change) = change.map(LastChange::Order).or(by_user) {
                answer.last_change = last_change;
                break;
            }
            *segment = self.timeline.segment_before(Some(current.start));
        }
        Some(search.answer)
    }
}
