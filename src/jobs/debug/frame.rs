//! All that is shown of a session at one moment.

use serde::Serialize;

use super::listing::LineNumber;
use super::paper::UnreadTape;
use super::report::DebugReport;
use super::word::{ChosenWord, NamedWord};
use super::{Debugging, SavedSession};
use crate::debugger::{DataPath, Moment, Status, Watch, brief};
use crate::jobs::lamps::LampPanel;
use crate::jobs::panel::Panel;
use crate::jobs::paper::TypedPaper;
use crate::jobs::scale::LowerRungs;
use crate::machine::Place;
use crate::operator::BEST_LABELS;
use crate::rules::{Color, Move};

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct DebugFrame {
    /// A later frame has a greater one.
    serial: u64,
    status: Status,
    /// Where the machine stands; or while it is being brought to a moment, that moment.
    moment: Moment,
    /// What the user has done to the machine on its way there, as text for a link.
    changes: String,
    /// Whether it has just run a `Stop` order.
    is_halted: bool,
    /// Whether that was the end of the program.
    has_finished: bool,
    /// There are none while the machine runs, or when it has finished.
    scale: Option<LowerRungs>,
    /// Whether the operation in progress works on the past.
    is_searching: bool,
    /// The pace at which that operation is to be run.
    speed: String,
    panel: Panel,
    /// Of R1 to R6.
    readings: [String; 6],
    /// Of the word at `path.word`.
    store_reading: String,
    path: DataPath,
    marks: Vec<MarkedLine>,
    /// Innermost first.
    calls: Vec<OpenRoutine>,
    points: Vec<ListedPoint>,
    watches: Vec<Watch>,
    /// Two characters for each word: how it was lately used, and how often.
    uses: String,
    word: ChosenWord,
    search: Option<StoredSearch>,
    paper: TypedPaper,
    tape: UnreadTape,
    report: Option<DebugReport>,
    saved: SavedSession,
}

/// A line that is current or patched, or has a breakpoint.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct MarkedLine {
    line: LineNumber,
    /// If it has breakpoints, whether any is enabled.
    breakpoint: Option<bool>,
    is_patched: bool,
    annotation: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct OpenRoutine {
    name: String,
    /// Where in it the machine stands, or will go on.
    line: Option<LineNumber>,
}

/// A breakpoint or a watchpoint.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct ListedPoint {
    number: u32,
    text: String,
    /// The first address that it watches, and the one after its last.
    words: (usize, usize),
}

/// The board in the store, with the moves being tried on it.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct StoredSearch {
    board: String,
    is_flipped: bool,
    /// False if only the board can be read.
    has_search: bool,
    line: Vec<String>,
    best: Option<StoredBest>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct StoredBest {
    san: String,
    score: i64,
    /// The words of the store that hold it.
    words: Vec<NamedWord>,
}

impl Debugging {
    pub(super) fn steady_frame(&mut self) -> DebugFrame {
        self.frame(&LampPanel::steady(&self.debugger().machine().registers))
    }

    pub(super) fn frame(&mut self, lamps: &LampPanel) -> DebugFrame {
        self.serial += 1;
        let debugger = &self.interpreter.debugger;
        self.use_map.refresh(debugger, self.serial);
        let info = debugger.info();
        let machine = debugger.machine();
        let path = debugger.data_path();
        let bookmark = debugger.bookmark();
        let has_finished = self.halt().is_some_and(|halt| halt.is_final);
        let has_scale = !debugger.is_running() && !has_finished;
        DebugFrame {
            serial: self.serial,
            status: debugger.status(),
            moment: bookmark.moment,
            changes: bookmark.written_changes(&self.fingerprint),
            is_halted: self.halt().is_some(),
            has_finished,
            scale: has_scale.then(|| LowerRungs::new(debugger)),
            is_searching: debugger.is_searching(),
            speed: self.pace().to_string(),
            panel: Panel::new(machine, lamps),
            readings: machine.registers.in_order().map(brief),
            store_reading: info.reading(path.word, machine.store[path.word]),
            path,
            marks: self.marks(),
            calls: self.calls(),
            points: self.points(),
            watches: debugger.watches(),
            uses: self.use_map.picture(info),
            word: ChosenWord::new(debugger, self.selected, self.use_map.of(self.selected)),
            search: self.search(),
            paper: TypedPaper::new(self.player.program(), machine, self.position),
            tape: UnreadTape::new(self.player.program(), &machine.devices, self.position),
            report: self.report.clone(),
            saved: SavedSession {
                fingerprint: self.fingerprint.clone(),
                bookmark: bookmark.without_past(),
            },
        }
    }

    fn marks(&self) -> Vec<MarkedLine> {
        let lines = self.debugger().marked_lines();
        let marks = lines.map(|(file, line)| MarkedLine {
            line: LineNumber(file, line.number),
            breakpoint: line.breakpoint,
            is_patched: line.is_patched,
            annotation: line.annotation,
        });
        marks.collect()
    }

    fn calls(&self) -> Vec<OpenRoutine> {
        let info = self.debugger().info();
        let call = |place: Place| OpenRoutine {
            name: info.routine(place).map_or(place.to_string(), String::from),
            line: info.line_at(place).map(LineNumber::from),
        };
        self.debugger().backtrace().into_iter().map(call).collect()
    }

    fn points(&self) -> Vec<ListedPoint> {
        let points = self.debugger().points().iter().map(|point| {
            let words = point.target.words();
            ListedPoint {
                number: point.number,
                text: self.interpreter.describe_point(point).trim_end().into(),
                words: (words.start, words.end),
            }
        });
        points.collect()
    }

    fn search(&self) -> Option<StoredSearch> {
        let state = self.debugger().search_state()?;
        let named = |label: &str| {
            Some(NamedWord {
                name: label.into(),
                address: self.player.program().address_of(label)?,
            })
        };
        let best = state.best.map(|(best, score)| StoredBest {
            san: match self.position {
                Some(position) if position.legal_moves().contains(&best) => position.san(best),
                _ => best.to_string(),
            },
            score,
            words: BEST_LABELS.into_iter().filter_map(named).collect(),
        });
        let mover = (self.position).map_or(state.colour, |position| position.turn());
        Some(StoredSearch {
            board: state.board.placement(),
            is_flipped: mover == Color::Black,
            has_search: state.has_search,
            line: state.line.iter().map(Move::to_string).collect(),
            best,
        })
    }
}
