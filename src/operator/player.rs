//! A program, and the machine that it runs on.

use std::sync::Arc;

use super::{Detail, Inspector, Provenance, Recorder, ThinkError};
use crate::assembler::{Define, Diagnostics, Program};
use crate::library;
use crate::machine::{Machine, Stop, Timing};
use crate::rules::{self, Rules};

/// A program, and the machine that it will run on. Clones share the program.
#[derive(Clone, Debug)]
pub struct Player {
    program: Arc<Program>,
    provenance: Arc<Provenance>,
    timing: Timing,
    max_orders: u64,
    /// What the front calls the setting of `max_orders`.
    max_orders_name: Option<&'static str>,
}

impl Player {
    /// The orders after which a program is taken never to stop: over five simulated days.
    pub const DEFAULT_MAX_ORDERS: u64 = 5_000_000_000;
    /// The same for hexapawn and pennies: 2.5 simulated hours.
    pub(crate) const SMALL_GAME_MAX_ORDERS: u64 = 100_000_000;

    /// `program` on a machine with the standard timing.
    pub fn new(program: Program) -> Player {
        Player {
            provenance: Arc::new(Provenance::of(&program)),
            program: Arc::new(program),
            timing: Timing::default(),
            max_orders: Player::DEFAULT_MAX_ORDERS,
            max_orders_name: None,
        }
    }

    /// The same player on a machine with another timing.
    pub fn with_timing(self, timing: Timing) -> Player {
        Player { timing, ..self }
    }

    /// The same player, given up on after this many orders for one move.
    pub fn with_max_orders(self, max_orders: u64) -> Player {
        Player { max_orders, ..self }
    }

    /// The same player, whose error at that limit says that `name` raises it.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn with_max_orders_name(self, name: &'static str) -> Player {
        Player {
            max_orders_name: Some(name),
            ..self
        }
    }

    pub(crate) fn with_provenance(self, provenance: Provenance) -> Player {
        Player {
            provenance: Arc::new(provenance),
            ..self
        }
    }

    /// Another program on the same machine.
    pub(crate) fn with_program(self, program: Program, provenance: Provenance) -> Player {
        Player {
            program: Arc::new(program),
            ..self.with_provenance(provenance)
        }
    }

    /// The same source with more settings changed.
    pub(crate) fn with_defines(self, changes: &[Define]) -> Result<Player, Diagnostics> {
        let defines = Define::merged(&self.provenance.defines, changes);
        let program = library::reassemble(&self.program, &defines)?;
        let provenance = Provenance {
            defines,
            ..self.provenance().clone()
        };
        Ok(self.with_program(program, provenance))
    }

    /// The program.
    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    pub(crate) fn provenance(&self) -> &Provenance {
        &self.provenance
    }

    pub(crate) fn max_orders(&self) -> u64 {
        self.max_orders
    }

    /// The game that the program says it plays.
    pub(crate) fn rules(&self) -> Option<&'static dyn Rules> {
        rules::played_by(&self.program)
    }

    /// An error if the program says that it plays some other game.
    pub(crate) fn check_rules(&self, wanted: &'static dyn Rules) -> Result<(), ThinkError> {
        match self.rules() {
            Some(own) if own != wanted => Err(ThinkError::Fault(format!(
                "the program plays {}, and this is {}, which `{}` plays",
                own.title(),
                wanted.title(),
                wanted.program()
            ))),
            _ => Ok(()),
        }
    }

    /// A machine with the program in its store and nothing in its reader.
    pub(crate) fn machine(&self) -> Machine {
        let mut machine = Machine::new(self.program.words());
        machine.jump_to(self.program.start());
        machine.timing = self.timing.clone();
        machine
    }

    pub(crate) fn has_search_labels(&self) -> bool {
        Recorder::new(&self.program, &Detail::LINES).is_some()
    }

    /// How to read the board and the search out of a machine that runs this program, if it has the labels.
    pub(crate) fn inspector(&self) -> Option<Inspector> {
        Inspector::new(&self.program)
    }

    /// What went wrong, and at which line, in a run that should have ended at a `Stop` order.
    pub(crate) fn describe_failure(&self, stop: Stop, machine: &Machine) -> String {
        let what = match stop {
            Stop::Limit => format!(
                "the program was still running at {} after {} orders ({:.1} simulated minutes){}",
                machine.place(),
                machine.orders(),
                machine.clock().minutes(),
                self.max_orders_name
                    .map(|name| format!("; `{name}` raises the limit"))
                    .unwrap_or_default()
            ),
            Stop::Trap => {
                "the search is deeper than the store has words, so its labels cannot be right"
                    .into()
            }
            _ => stop.to_string(),
        };
        what + &self.program.cite(machine.place())
    }
}
