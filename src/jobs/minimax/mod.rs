//! The program `minimax`, followed step by step through a tree of the user's.

mod scene;
#[cfg(test)]
mod tests;
mod tree;
mod watch;

use std::sync::LazyLock;

use anyhow::{Context, Result};
use serde::Serialize;

use crate::assembler::Define;
use crate::library;
use crate::operator::Player;
pub(crate) use scene::{Known, Scene, Stage};
pub(crate) use tree::{GameTree, TreeNode};
pub(crate) use watch::{Bounds, Event, Search, Step};

/// The built-in program, with or without cut-offs.
pub(crate) fn player(cut_offs: bool) -> &'static Player {
    static PLAYERS: LazyLock<[Player; 2]> = LazyLock::new(|| {
        let entry = library::named("minimax").expect("it is built in");
        [vec![], vec![Define::new("CUT_OFFS", 1)]]
            .map(|defines| Player::new(entry.assemble(&defines).expect("a test assembles it")))
    });
    &PLAYERS[usize::from(cut_offs)]
}

/// The program's sample, which is the tree of the lecture.
pub(crate) fn lecture_tree() -> GameTree {
    let tape = library::sample_tape(player(false).program()).unwrap_or_default();
    GameTree::from_tape(&tape).expect("a test reads the sample")
}

pub(crate) fn search(tree: &GameTree, cut_offs: bool) -> Result<Search> {
    Search::watch(player(cut_offs), tree).context("the machine did not finish this tree")
}

/// What a whole search took.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct SearchCost {
    pub leaves: usize,
    pub orders: u64,
    pub simulated_seconds: f64,
    /// The same, less the time of the tape reader and the printers.
    pub searching_seconds: f64,
}

impl SearchCost {
    pub(crate) fn of(search: &Search) -> SearchCost {
        SearchCost {
            leaves: search.leaves_in(search.steps.len()),
            orders: search.orders,
            simulated_seconds: search.time.seconds(),
            searching_seconds: (search.time - search.waiting).seconds(),
        }
    }
}
