//! The outcomes of long operations in words, and the `who` command.

use anyhow::Result;

use super::Interpreter;
use super::info::MOST_WORDS;
use crate::debugger::points::{Effect, Hit};
use crate::debugger::who::{LastChange, Write, Writer};
use crate::debugger::{Outcome, StopReason, Stopped};
use crate::machine::{Micros, Word};
use crate::text::thousands;

impl Interpreter {
    /// The outcome of the operation that has just ended, as whole lines.
    pub(crate) fn describe(&self, outcome: &Outcome) -> String {
        match outcome {
            Outcome::Stopped(stopped) => self.describe_stop(stopped),
            Outcome::Writer(writer) => self.describe_writer(writer),
        }
    }

    fn describe_stop(&self, stopped: &Stopped) -> String {
        self.last_words("Printed", &stopped.printed, MOST_WORDS)
            + &self.describe_reason(stopped)
            + &self.where_now()
    }

    /// Why the machine stopped, and what was undone on the way. It is empty after a plain step.
    pub(crate) fn describe_reason(&self, stopped: &Stopped) -> String {
        let undone = stopped.undone.iter();
        let mut text: String = undone.map(|edit| format!("Undone: {edit}\n")).collect();
        text.extend(stopped.hits.iter().map(|hit| self.describe_hit(hit)));
        let at = |&place| self.info().whereabouts(place);
        text + &match &stopped.reason {
            StopReason::Done | StopReason::Points => String::new(),
            StopReason::Phase { phase, description } => format!("Phase {phase}: {description}.\n"),
            StopReason::Halted { place } => format!("Halted by the Stop at {}.\n", at(place)),
            StopReason::Switch { place, colours } => {
                format!("Halted by the {colours} breakpoint at {}.\n", at(place))
            }
            StopReason::Alarm { cause } => format!("Alarm: {cause}.\n"),
            StopReason::OrderLimit { orders } => format!(
                "Still running after {} orders{}.\n",
                thousands(*orders),
                self.limit_hint
                    .map_or_else(String::new, |hint| format!("; {hint}"))
            ),
            StopReason::ClockLimit => "The clock can count no further.\n".into(),
            StopReason::StartOfHistory => "History goes back no further.\n".into(),
            StopReason::Interrupted => "Interrupted.\n".into(),
        }
    }

    fn describe_hit(
        &self,
        Hit {
            number,
            effect,
            fault,
        }: &Hit,
    ) -> String {
        let info = self.info();
        let watched = |by, name: String, event: String| {
            let by = info.whereabouts(by);
            format!("Watchpoint {number}: {name} {event}\n    by {by}")
        };
        let what = match *effect {
            None => format!("Breakpoint {number}"),
            Some(Effect::Overflow { by, instruction }) => format!(
                "Catchpoint {number}: {} overflows\n    by {}",
                info.spell(instruction),
                info.whereabouts(by)
            ),
            Some(Effect::Read { by, address, word }) => watched(
                by,
                info.word_title(address),
                format!("= {} is read", info.reading(address, word)),
            ),
            Some(Effect::Write {
                by,
                address,
                old,
                new,
            }) if old == new => watched(
                by,
                info.word_title(address),
                format!("= {} is written again", info.reading(address, new)),
            ),
            Some(Effect::Write {
                by,
                address,
                old,
                new,
            }) => {
                let name = info.changed_title(address, old, new);
                let [old, new] = info.change(address, old, new);
                watched(by, name, format!("changes from {old} to {new}"))
            }
        };
        match fault {
            Some(fault) => format!("{what}\n    its condition cannot be worked out: {fault}\n"),
            None => what + "\n",
        }
    }

    pub(super) fn who(&mut self, arguments: &str) -> Result<String> {
        let location = self.info().word_meant(arguments)?;
        let place = self.debugger.locate(location)?;
        let half_only = self.debugger.names_one_instruction(location)?;
        self.debugger.find_writer(place, half_only)?;
        Ok(String::new())
    }

    fn describe_writer(&self, writer: &Writer) -> String {
        let mut text = match writer.instruction {
            Some(place) => self.instruction_row(place),
            None => self.word_row(writer.address, None) + "\n",
        };
        let shown = |old: Word| match writer.instruction {
            Some(place) => self.info().spell(old.instruction(place.half)),
            None => self.info().reading(writer.address, old),
        };
        text += &match &writer.last_change {
            LastChange::Order(write) => format!(
                "Changed from {} {}",
                shown(write.old),
                self.describe_write(write)
            ),
            LastChange::User { description, old } => {
                format!("Changed from {} by you: {description}\n", shown(*old))
            }
            LastChange::None { since: 0 } => "Unchanged since the program was loaded.\n".into(),
            LastChange::None { since } => {
                format!(
                    "Unchanged since order {}, where history begins.\n",
                    thousands(*since)
                )
            }
        };
        if let Some(write) = &writer.rewritten {
            text += &format!(
                "Last written, with no change, {}",
                self.describe_write(write)
            );
        }
        text
    }

    fn describe_write(&self, write: &Write) -> String {
        format!(
            "by order {}, at {}:\n{}\n{}",
            thousands(write.orders),
            Micros(write.microseconds),
            self.info().whereabouts(write.by),
            self.quote(write.by, write.instruction)
        )
    }
}
