//! A search tree as text.

use super::{bounded, cell};
use crate::jobs::think::{Branch, TapeResult, ThinkResult};
use crate::report::table::Align::{Left, Right};
use crate::report::table::Table;
use crate::rules::{Color, Position};
use crate::text::{hours_minutes_seconds, thousands, wrapped};

/// A tree, with the words that go above and below it.
pub(crate) struct Tree<'a> {
    pub(super) root: &'a Branch,
    pub(super) start: Option<Position>,
    /// The colour that is drawn lowest, if not the side to move at the root.
    pub(super) bottom: Option<Color>,
    /// Its first line is the result, and the other what that took.
    pub(super) title: String,
    /// What produced it, and what a reader must know of that.
    pub(super) notes: Vec<String>,
}

impl<'a> Tree<'a> {
    /// `None` if no tree was asked for.
    pub(crate) fn of_thought(result: &'a ThinkResult) -> Option<Tree<'a>> {
        let mut notes = result.more.oddity_notes.clone();
        notes.push(result.caveat.clone());
        notes.push(format!("{}.", result.provenance));
        Some(Tree {
            root: result.tree.as_ref()?,
            start: Some(result.more.position),
            bottom: None,
            title: super::title(result),
            notes,
        })
    }

    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn of_tape(result: &'a TapeResult) -> Tree<'a> {
        let value = (result.score).map_or("no value".into(), |score| format!("value {score}"));
        Tree {
            root: &result.tree,
            start: None,
            bottom: None,
            title: format!(
                "The root has {value}\n{} leaves, {} of simulated time",
                thousands(result.positions),
                duration(result.simulated_seconds)
            ),
            notes: vec![format!("{}.", result.provenance)],
        }
    }

    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn text(&self) -> String {
        let mut table = Table::new([
            ("move", Left),
            ("value", Right),
            ("material", Right),
            ("mobility", Right),
            ("positions", Right),
            ("time", Right),
            ("", Left),
        ]);
        add_rows(self.root, &mut table, "");
        format!(
            "{}\n{}",
            table.without_empty_columns(),
            wrapped(&self.legend())
        )
    }

    /// The text with its title and its notes.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn whole_text(&self) -> String {
        format!(
            "{}\n\n{}\n{}\n",
            self.title,
            self.text(),
            self.notes.join("\n")
        )
    }

    pub(super) fn legend(&self) -> String {
        let has = |test| has_under(self.root, test);
        let mut sentences = vec![
            "Values are from the side to move at the root, which takes the greatest; its opponent takes the least.",
        ];
        if has(|branch| branch.material.is_some()) {
            sentences.push("A ply adds its own count of moves to the value that it takes.");
        }
        if has(|branch| !branch.more.legal) {
            sentences.push("A move in brackets is illegal, or follows one that is.");
        }
        if has(|branch| branch.bound.is_some()) {
            sentences.push("After a cut-off the true value is not known, but only that it is at most (≤) or at least (≥) so much.");
        }
        sentences.join(" ")
    }
}

fn has_under(branch: &Branch, test: fn(&Branch) -> bool) -> bool {
    let mut children = branch.children.iter();
    children.any(|child| test(child) || has_under(child, test))
}

/// A node's value, or why it has none.
pub(super) fn value(branch: &Branch) -> String {
    match branch.score {
        Some(score) => bounded(score, branch.bound),
        None if branch.cut_off => "-".into(),
        None if !branch.more.legal => "illegal".into(),
        None => "dropped".into(),
    }
}

fn add_rows(parent: &Branch, table: &mut Table<7>, indent: &str) {
    for (index, child) in parent.children.iter().enumerate() {
        let is_last = index + 1 == parent.children.len();
        let joint = if is_last { "└ " } else { "├ " };
        let below = if is_last { "  " } else { "│ " };
        let marks = [
            child.best.then_some("best"),
            child.cut_off.then_some("cut off"),
            child.more.mate.then_some("ends with no legal move"),
        ];
        table.row([
            format!("{indent}{joint}{}", child.more.name),
            value(child),
            cell(child.material),
            cell(child.mobility),
            thousands(child.positions),
            duration(child.simulated_seconds),
            marks.into_iter().flatten().collect::<Vec<_>>().join(", "),
        ]);
        add_rows(child, table, &format!("{indent}{below}"));
    }
}

fn duration(seconds: f64) -> String {
    match seconds {
        ..1.0 => format!("{:.0} ms", 1e3 * seconds),
        ..60.0 => format!("{seconds:.1} s"),
        _ => hours_minutes_seconds(seconds),
    }
}
