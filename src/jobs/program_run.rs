//! Running any program until it stops: `maniac run`, and Run in the workshop.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::lamps::LampPanel;
use super::paper::{self, MoveReader, TapeWanted, Typed, TypedPaper, TypedTable};
use super::spec::ChosenProgram;
use super::{Job, Run};
use crate::assembler::declarations::{Output, Reading};
use crate::assembler::read_words;
use crate::library;
use crate::machine::{Colours, Machine, Slice, Stop, Word};
use crate::operator::{Player, Provenance};
use crate::rules::{self, Game, Position, Rules};

#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct RunRequest {
    pub program: ChosenProgram,
    /// What goes in the paper-tape reader.
    pub tape: Vec<Word>,
    /// The position that the tape spells, so that moves can be shown in SAN.
    pub fen: Option<String>,
    /// How the result reads the words that the program has not declared.
    #[serde(skip)]
    pub otherwise: Reading,
    /// The breakpoint switches that are on.
    #[serde(skip)]
    pub switches: Colours,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct RunProgress {
    orders: u64,
    simulated_seconds: f64,
    paper: TypedPaper,
    /// What ended it and where; or that it is still running.
    ending: String,
    /// The same at length, with its line of source, unless it has come to a plain `Stop`.
    failure: Option<String>,
}

/// How a run ended, and what it left: the JSON of `maniac run`.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct RunResult {
    pub stop: RunEnd,
    pub message: String,
    pub r2: Word,
    pub r4: Word,
    pub memory: Vec<Word>,
    /// What the Flexowriter typed.
    pub printed: Vec<Word>,
    pub fast_printed: Vec<Word>,
    pub punched: Vec<Word>,
    pub orders: u64,
    pub simulated_seconds: f64,
    pub provenance: Provenance,
    /// What the Flexowriter typed, as the program declares it.
    pub table: TypedTable,
    /// What ended it and where, as in `Stop at 01AL (done)`.
    #[serde(skip)]
    pub ending: String,
    /// What must be said beside it, if the program is an extrapolation.
    #[serde(skip)]
    pub caveat: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) enum RunEnd {
    /// A `Stop` order.
    Stop,
    Breakpoint,
    Alarm,
    /// It was still running.
    Limit,
}

/// A program on its way to its stop.
pub(crate) struct ProgramRun {
    pub player: Player,
    pub machine: Machine,
    /// [`Stop::Limit`] while it is running.
    pub stop: Stop,
    position: Option<Position>,
    otherwise: Reading,
}

impl Job for ProgramRun {
    type Request = RunRequest;
    type Progress = RunProgress;
    type Output = RunResult;

    /// Its paper can be downloaded afterwards.
    const STAYS_OPEN: bool = true;
    const MOST_HELD: usize = 8;

    fn start(request: RunRequest) -> Result<ProgramRun> {
        let ChosenProgram(player) = request.program;
        let mut machine = player.machine();
        machine.devices.reader.extend(request.tape);
        machine.switches = request.switches;
        Ok(ProgramRun {
            player,
            machine,
            stop: Stop::Limit,
            position: request.fen.as_deref().map(rules::read_fen).transpose()?,
            otherwise: request.otherwise,
        })
    }

    fn progress(&mut self, _: &LampPanel) -> RunProgress {
        RunProgress {
            orders: self.machine.orders(),
            simulated_seconds: self.machine.clock().seconds(),
            paper: TypedPaper::new(self.player.program(), &self.machine, self.position),
            ending: self.ending(),
            failure: self.failure(),
        }
    }
}

impl Run for ProgramRun {
    type End = Result<RunResult>;

    fn machine(&self) -> Option<&Machine> {
        Some(&self.machine)
    }

    fn advance(&mut self, slice: Slice) -> Option<Result<RunResult>> {
        if self.is_running() {
            let mut limit = slice.limit(&self.machine);
            limit.orders = limit.orders.min(self.player.max_orders());
            self.stop = self.machine.run_to(limit);
        }
        (!self.is_running()).then(|| Ok(self.result()))
    }
}

impl ProgramRun {
    fn is_running(&self) -> bool {
        self.stop == Stop::Limit && self.machine.orders() < self.player.max_orders()
    }

    /// Where it stands now, which need not be its end.
    pub(crate) fn result(&self) -> RunResult {
        let machine = &self.machine;
        let provenance = self.player.provenance();
        let is_extrapolation = self
            .player
            .rules()
            .is_some_and(|rules| rules.facts().is_extrapolation);
        RunResult {
            stop: match self.stop {
                Stop::Halted(_) => RunEnd::Stop,
                Stop::Breakpoint(..) | Stop::Trap => RunEnd::Breakpoint,
                Stop::Alarm(_) => RunEnd::Alarm,
                Stop::Limit => RunEnd::Limit,
            },
            message: self.stop.to_string(),
            r2: machine.registers.r2,
            r4: machine.registers.r4,
            memory: machine.store.words().to_vec(),
            printed: machine.devices.flexowriter.words().to_vec(),
            fast_printed: machine.devices.fast_printer.words().to_vec(),
            punched: machine.devices.punch.words().to_vec(),
            orders: machine.orders(),
            simulated_seconds: machine.clock().seconds(),
            provenance: provenance.clone(),
            table: self.table(Output::Flexowriter, self.otherwise),
            ending: self.ending(),
            caveat: is_extrapolation.then(|| provenance.caveat()),
        }
    }

    /// The words on an output. Those that the program has not declared are read as `otherwise`.
    pub(crate) fn typed(&self, output: Output, otherwise: Reading) -> Typed<'_> {
        paper::typed(self.player.program(), &self.machine, output, otherwise)
    }

    pub(crate) fn table(&self, output: Output, otherwise: Reading) -> TypedTable {
        let moves = MoveReader::new(self.player.program(), self.position);
        self.typed(output, otherwise).table(moves, None)
    }

    /// The line of the `Stop` with a number at which it has halted. Its comment should say why.
    pub(crate) fn refusal(&self) -> Option<String> {
        let place = paper::refusal(&self.machine)?;
        let line = self.player.program().cite(place);
        Some(format!(
            "the program halted itself: {}{line}",
            self.ending()
        ))
    }

    fn failure(&self) -> Option<String> {
        match self.stop {
            Stop::Halted(_) => self.refusal(),
            stop => Some(self.player.describe_failure(stop, &self.machine)),
        }
    }

    fn ending(&self) -> String {
        match self.stop {
            Stop::Alarm(alarm) => format!("Alarm at {}", alarm.place),
            Stop::Limit => format!("Still running at {}", self.machine.place()),
            Stop::Halted(place) => {
                let order = self.machine.registers.r6.instruction(place.half);
                let nearest = self.player.program().labels_before(place).next();
                match nearest.filter(|label| label.value.place() == Some(place)) {
                    Some(label) => format!("{order} at {place} ({})", label.name),
                    None => format!("{order} at {place}"),
                }
            }
            other => other.to_string(),
        }
    }
}

/// What a visitor has typed for a tape.
#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct TypedInput {
    /// As for `--numbers`.
    numbers: Option<String>,
    /// A position, and the game that it must be of.
    fen: Option<String>,
    variant: Option<String>,
}

impl TypedInput {
    fn position(&self) -> Result<Option<Position>> {
        let Some(fen) = &self.fen else {
            return Ok(None);
        };
        Ok(Some(match &self.variant {
            Some(variant) => rules::named(variant)?.read_fen(fen)?,
            None => rules::read_fen(fen)?,
        }))
    }

    fn words(&self) -> Result<Vec<Word>> {
        read_words(self.numbers.as_deref().unwrap_or_default()).map_err(anyhow::Error::msg)
    }
}

/// Says what is wrong with it, if anything is.
pub(crate) fn check(typed: TypedInput) -> Result<()> {
    typed.position()?;
    typed.words().map(drop)
}

#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct InputRequest {
    program: ChosenProgram,
    /// The draft's name. A copy of a built-in program that declares no input has that program's.
    based_on: String,
    typed: TypedInput,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct RunInput {
    wanted: TapeWanted,
    tape: Vec<Word>,
    /// The position that the tape spells, if that is known.
    fen: Option<String>,
    /// Whether there is something in the store to watch.
    has_curve: bool,
}

/// What was typed, as a tape; or if nothing was, a sample, or the opening position of its game.
pub(crate) fn input(request: InputRequest) -> Result<RunInput> {
    let ChosenProgram(player) = request.program;
    let own = player.program();
    let original = library::named(&request.based_on)
        .filter(|_| own.declarations().input.is_none())
        .and_then(|entry| entry.assemble(&[]).ok())
        .filter(|original| library::sample_tape(original).is_some());
    let program = original.as_ref().unwrap_or(own);

    let mut tape = request.typed.words()?;
    let mut position = request.typed.position()?;
    if tape.is_empty() && position.is_none() {
        let has_sample = !program.declarations().sample.is_empty();
        position = player.rules().filter(|_| !has_sample).map(Rules::start);
        tape = library::sample_tape(program).unwrap_or_default();
    }
    let spelt = position.or_else(|| player.rules()?.position_on(&tape));
    Ok(RunInput {
        wanted: TapeWanted::of(program),
        tape: position.map_or(tape, |position| Game::new(position).tape()),
        fen: spelt.map(|position| position.fen()),
        has_curve: own.declarations().curve.is_some(),
    })
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, from_value, json, to_value};

    use super::*;

    /// The run of a file, as the workshop starts one.
    fn start(text: &str, based_on: &str, typed: Value) -> Result<ProgramRun> {
        let program = json!({ "name": "mine.asm", "files": { "mine.asm": text } });
        let request = json!({ "program": program, "based_on": based_on, "typed": typed });
        let RunInput { tape, fen, .. } = input(from_value(request)?)?;
        ProgramRun::start(from_value(
            json!({ "program": program, "tape": tape, "fen": fen }),
        )?)
    }

    fn progress(run: &mut ProgramRun) -> Value {
        to_value(run.progress(&LampPanel::default())).unwrap()
    }

    #[test]
    fn a_run_reads_what_is_typed_or_else_a_sample() {
        let sort = ".include \"first-steps/sort.asm\"";
        let chess = ".include \"experiments/two-ply.asm\"";
        let undeclared = "Read 9\nPrint 9\nStop";
        for (text, based_on, typed, expected) in [
            (sort, "", json!({ "numbers": "2, 9 -3" }), "-3"),
            (sort, "", json!({}), "-4"),
            (undeclared, "sqrt", json!({}), "4000000000"),
            (chess, "", json!({ "fen": "k5/6/6/6/q5/RK4 w" }), "Rxa2+"),
        ] {
            let mut run = start(text, based_on, typed).unwrap();
            let table = crate::jobs::finish(&mut run, |_| {}).unwrap().table;
            let first = table.rows.first().map(|row| &row[0]);
            let first = first.or_else(|| table.results[0].typed.as_ref()).unwrap();
            assert_eq!(first.text, expected);
            assert_eq!(run.failure(), None);
        }
        let refusal = start(sort, "", json!({ "numbers": "two" })).err().unwrap();
        assert!(refusal.to_string().contains("`two` is not a number"));
    }

    #[test]
    fn a_loop_hands_back_each_slice_and_says_where_it_is() {
        let mut run = start("Print =7\nT wait\nwait: T wait\n", "", json!({})).unwrap();
        assert!(run.advance(Slice::of_orders(1_000)).is_none());
        let progress = progress(&mut run);
        assert_eq!(progress["orders"], 1_000);
        assert!(progress["failure"].as_str().unwrap().contains("mine.asm:3"));
    }

    #[test]
    fn a_jump_past_a_stop_does_not_end_the_rows() {
        let text = "Print =1\nPrint =2\nC on\nStop\non: Print =3\nStop\n\
                    .column \"x\", integer\n.result \"last\", integer";
        let mut run = start(text, "", json!({})).unwrap();
        for _ in 0..4 {
            run.advance(Slice::of_orders(1));
            assert!(run.result().table.results[0].typed.is_none());
        }
        let ended = run.advance(Slice::of_orders(1)).unwrap().unwrap();
        assert_eq!(ended.table.results[0].typed.as_ref().unwrap().text, "3");
    }

    #[test]
    fn a_screen_is_sent_only_the_end_of_a_long_paper() {
        let text = "again: Print =7\nT again\n.column \"x\", integer";
        let mut run = start(text, "", json!({})).unwrap();
        crate::jobs::finish(&mut run, |_| {}).unwrap();
        let shown = &progress(&mut run)["paper"]["sheets"][0]["readings"][0];
        assert_eq!(shown["table"]["earlier_rows"], 98_800);
        assert_eq!(shown["table"]["rows"].as_array().unwrap().len(), 1_200);
        assert_eq!(shown["plot"]["every"], 34);
    }
}
