//! The graded facts of the record, as data. A test checks the manual's tables against them.

#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::machine::Grade;

/// All of `facts.toml`. The orders and the timings are graded in the machine's own tables.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "GradedFacts"))]
pub(crate) struct Facts {
    /// The time of a cycle of the hard disks, according to the paper.
    cycle_minutes: u32,
    /// What was not seen of the chess.
    unseen: String,
    machine: Vec<Fact>,
    chess: Vec<Fact>,
    pennies: Vec<Fact>,
    /// What the numbers in brackets stand for, from 1.
    sources: Vec<Citation>,
    /// The changes from the baseline, with the decisions that each rests on.
    changes: Table,
    /// How well a rule fitted to some moves plays the others.
    held_out: Table,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "GradedFact"))]
struct Fact {
    text: String,
    /// There is none for what is unknown.
    grade: Option<Grade>,
    /// Where it was seen, or a remark.
    source: Option<Citation>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct Citation {
    text: String,
    link: Option<String>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(rename = "FactTable"))]
struct Table {
    columns: Vec<String>,
    rows: Vec<Vec<String>>,
    comment: String,
}

pub(crate) fn graded() -> &'static Facts {
    static FACTS: LazyLock<Facts> = LazyLock::new(|| {
        super::read_table(include_str!("facts.toml")).expect("a test reads the facts")
    });
    &FACTS
}

/// A row of `programs/hard-disks/results.tsv`, which says how it was measured.
#[derive(Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct Pressure {
    nu: f64,
    area_ratio: f64,
    paper: f64,
    mean: f64,
    deviation: f64,
}

pub(crate) fn pressures() -> &'static [Pressure] {
    static PRESSURES: LazyLock<Vec<Pressure>> = LazyLock::new(|| {
        let table = include_bytes!("../../../programs/hard-disks/results.tsv");
        let mut format = csv::ReaderBuilder::new();
        format.delimiter(b'\t').comment(Some(b'#'));
        let rows: csv::Result<_> = format.from_reader(&table[..]).deserialize().collect();
        rows.expect("a test reads the pressures")
    });
    &PRESSURES
}
