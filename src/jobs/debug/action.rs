//! What a user does to a session: by a button, or by a typed command.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::Debugging;
use super::frame::DebugFrame;
use super::listing::LineNumber;
use crate::assembler::{Line, Program};
use crate::debugger::{Debugger, Host, Motion, Subject, WatchKind, completions, repeats};
use crate::jobs::pace::Speed;
use crate::machine::{Address, Place};

/// A longer line is not completed.
const LONGEST_COMPLETED: usize = 200;
const MOST_COMPLETIONS: usize = 50;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "DebugAction"))]
pub(crate) enum Action {
    /// Flat out.
    Move(Motion),
    /// On to the next stop, at this speed.
    Run(Speed),
    Interrupt,
    Restart,
    Command(String),
    ToggleBreakpoint(LineNumber),
    ToggleWatchpoint(Address, WatchKind),
    DeletePoint(u32),
    /// Chooses the word that is shown in full, by any location.
    Select(String),
    /// Asks what last changed that word.
    Who,
    /// Asks what last changed the order or the word that a line made.
    WhoWrote(LineNumber),
}

impl Action {
    /// A typed command is not counted: it may resume after any `Stop`, as it does in a terminal.
    fn goes_forwards(&self, debugger: &Debugger) -> bool {
        use Motion::{Continue, Finish, Goto, Lines, Microseconds, Orders, Phases, Until};
        match self {
            Action::Run(_) => true,
            Action::Move(Goto(orders)) => *orders > debugger.machine().orders(),
            Action::Move(motion) => matches!(
                motion,
                Phases(_)
                    | Orders(_)
                    | Lines(_)
                    | Finish
                    | Until(_)
                    | Microseconds(_)
                    | Continue(_)
            ),
            _ => false,
        }
    }
}

/// What a line put in the store: the first of its orders that has been patched, if any has.
fn place_of(debugger: &Debugger, line: Line) -> Option<Place> {
    let info = debugger.info();
    let store = &debugger.machine().store;
    let mut orders = info.code_of(line).iter().copied();
    let patched = orders.find(|&place| info.is_patched(place, store.instruction(place)));
    let mut pieces = info.program.pieces().iter();
    let first = pieces.find(|piece| piece.line == line && !piece.is_literal());
    patched.or(first.map(|piece| piece.place))
}

/// What an action came to at once. The operation that it began may go on.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct DebugReply {
    pub(super) frame: DebugFrame,
    /// What a command answered.
    output: String,
    /// The line that a command listed.
    listed: Option<LineNumber>,
    /// Whether an empty line should give the command again.
    repeats: bool,
}

/// What typed commands may ask of the front. There are no files.
pub(super) struct Surroundings {
    program: Arc<Program>,
    /// The pace of typed commands.
    speed: Speed,
}

impl Surroundings {
    pub(crate) fn new(program: Arc<Program>) -> Surroundings {
        Surroundings {
            program,
            speed: Speed::FLAT_OUT,
        }
    }
}

impl Host for Surroundings {
    /// A front opens a program afresh whenever it has changed.
    fn assemble(&mut self) -> Result<Arc<Program>> {
        Ok(self.program.clone())
    }

    fn speed(&mut self, wanted: Option<&str>) -> Result<String> {
        self.speed = wanted.map_or(Ok(self.speed), str::parse)?;
        Ok(format!(
            "{} for typed commands; the Run button goes by its menu",
            self.speed
        ))
    }
}

impl Debugging {
    /// An action that is refused changes nothing.
    pub(crate) fn act(&mut self, action: Action) -> Result<DebugReply> {
        let repeats = matches!(&action, Action::Command(line) if repeats(line));
        let output = self.carry_out(action)?;
        let listed = match self.interpreter.subject.take() {
            Some(Subject::Source(line)) => Some(line.into()),
            _ => None,
        };
        self.run_if_unpaced();
        Ok(DebugReply {
            frame: self.steady_frame(),
            output,
            listed,
            repeats,
        })
    }

    /// The whole lines that a command could become when its last word is ended.
    pub(crate) fn complete(&mut self, line: String) -> Result<Vec<String>> {
        if line.len() > LONGEST_COMPLETED {
            return Ok(Vec::new());
        }
        let (start, words) = completions(self.player.program(), &line);
        let lines = words.iter().map(|word| format!("{}{word}", &line[..start]));
        Ok(lines.take(MOST_COMPLETIONS).collect())
    }

    /// Gives what a command answers.
    fn carry_out(&mut self, action: Action) -> Result<String> {
        let has_finished = self.halt().is_some_and(|halt| halt.is_final);
        ensure!(
            !(has_finished && action.goes_forwards(self.debugger())),
            "the program has finished; go back, or run it again"
        );
        let debugger = &mut self.interpreter.debugger;
        match action {
            Action::Move(motion) => {
                debugger.start(motion)?;
                self.begin(Speed::FLAT_OUT);
            }
            Action::Run(speed) => {
                debugger.start(Motion::Continue(1))?;
                self.begin(speed);
            }
            Action::Interrupt => {
                if let Some(outcome) = debugger.interrupt() {
                    self.conclude(&outcome);
                }
            }
            Action::Restart => {
                debugger.restart();
                self.report = None;
            }
            Action::Command(line) => return self.obey(&line),
            Action::ToggleBreakpoint(line) => {
                let toggled = debugger.toggle_breakpoint(line.into());
                toggled.context("that line makes no order, so the machine cannot stop there")?;
            }
            Action::ToggleWatchpoint(address, kind) => {
                debugger.toggle_watchpoint(address, kind)?;
            }
            Action::DeletePoint(number) => debugger.delete_point(number)?,
            Action::Select(location) => {
                let location = location.trim();
                let place = debugger.locate(location)?;
                self.found = debugger.names_one_instruction(location)?.then_some(place);
                self.selected = place.address;
            }
            Action::Who => match self.found.filter(|place| place.address == self.selected) {
                Some(instruction) => debugger.find_writer(instruction, true)?,
                None => debugger.find_writer(self.selected.left(), false)?,
            },
            Action::WhoWrote(line) => {
                let place = place_of(debugger, line.into());
                let place = place.context("that line puts nothing in the store")?;
                debugger.find_writer(place, debugger.info().is_code(place))?;
            }
        }
        Ok(String::new())
    }

    fn obey(&mut self, line: &str) -> Result<String> {
        let speed_before = self.surroundings.speed;
        let mut output = self.interpreter.execute(line, &mut self.surroundings)?;
        let speed = self.surroundings.speed;
        match self.interpreter.subject {
            Some(Subject::Here) => self.begin(speed),
            Some(Subject::Memory(address)) => {
                self.selected = address;
                self.report.take_if(|report| report.writer.is_some());
            }
            _ if speed != speed_before => self.speed = speed,
            _ => {}
        }
        if std::mem::take(&mut self.interpreter.has_quit) {
            output += "There is nothing to leave: the machine waits here until you come back.\n";
        }
        Ok(output)
    }

    fn begin(&mut self, speed: Speed) {
        self.speed = speed;
        self.report = None;
    }
}
