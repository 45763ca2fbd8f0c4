//! Taking down the tree as the machine searches it.
//!
//! The host works nothing out. It stops at the labels where the program makes, values or prefers a
//! move, and copies what is in the store at that moment. Only the nodes asked for are kept.

mod labels;
mod trail;

use std::ops::ControlFlow;

use super::ThinkError;
use crate::assembler::Program;
use crate::machine::{Machine, Micros, Traps};
use crate::rules::Move;
use crate::text::thousands;
pub(super) use labels::leaf_place;
use labels::{Event, Labels};
pub(crate) use trail::{Scoring, Trail, Visit};

/// The most nodes that are kept of one search.
const MAX_NODES: u64 = 20_000;

/// Which of the machine's counters counts leaves, which are too many to stop at unless they are kept.
const LEAF_COUNTER: usize = 0;

/// How much of a search to take down.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    /// The score of each first move, which costs the run nothing.
    Scores,
    /// The nodes along `branch` with their siblings, and `depth` levels under its end.
    Tree { branch: Vec<Move>, depth: usize },
}

impl Detail {
    /// Each first move, with the line that it was expected to lead to.
    pub(crate) const LINES: Detail = Detail::Tree {
        branch: Vec::new(),
        depth: 1,
    };
}

/// A move that the machine tried, and all that it looked at after it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Node {
    /// `None` at the root, and in a tree that has no board.
    pub tried: Option<Move>,
    /// From the machine's side. `None` if it dropped the move, as it does one that is illegal.
    pub score: Option<i64>,
    /// Whether it left some of the replies untried. The score is then a bound: the best until then.
    pub cut_off: bool,
    /// Set if the score is only a bound, by a cut-off here or further down the line that gave it.
    pub bound: Option<Bound>,
    /// Alpha and beta as the search left them here, if the program has such words.
    pub window: Option<Window>,
    /// The play that gave the score. A move of it may be illegal, if the program let it stand.
    pub line: Vec<Move>,
    /// The program's count of material at the end of that line.
    pub material: Option<i64>,
    /// The leaves examined under it, or 1 for a leaf.
    pub positions: u64,
    /// The moves tried under it at the next level, kept or not. Leaves count only if they are kept.
    pub replies: u64,
    /// From the end of the move before, so that finding and making this one count too.
    pub time: Micros,
    pub children: Vec<Node>,
}

/// What a score says of a true value that the search did not need to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) enum Bound {
    AtMost,
    AtLeast,
}

impl Bound {
    /// The side to move at this depth could do at least so well. The root's side moves at even depths.
    fn assured(depth: usize) -> Bound {
        if depth.is_multiple_of(2) {
            Bound::AtLeast
        } else {
            Bound::AtMost
        }
    }

    pub(crate) fn sign(self) -> char {
        match self {
            Bound::AtMost => '≤',
            Bound::AtLeast => '≥',
        }
    }
}

/// Alpha and beta, from the machine's side. Each is `None` while it stands for infinity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub alpha: Option<i64>,
    pub beta: Option<i64>,
}

impl Window {
    /// A search that is handed these need be exact only between them.
    fn bound_on(self, score: i64) -> Option<Bound> {
        if self.alpha.is_some_and(|alpha| score <= alpha) {
            Some(Bound::AtMost)
        } else if self.beta.is_some_and(|beta| score >= beta) {
            Some(Bound::AtLeast)
        } else {
            None
        }
    }
}

/// A node whose search is not over.
#[derive(Clone, Debug, Default)]
struct Open {
    node: Node,
    keeps_children: bool,
    /// Whether the moves that lead here are the start of the branch asked for.
    is_on_branch: bool,
    began: Micros,
    /// When its last child was done with.
    since: Micros,
    leaves_before: u64,
    /// The program's count of material when the move had been made.
    material: Option<i64>,
    /// The bounds by which the program chose the moves to try here, if it does not try them all.
    handed_down: Option<Window>,
    /// The last child done with, and the best, without their own children.
    last: Option<Node>,
    best: Option<Node>,
}

/// Builds the tree from what it sees at each trap.
#[derive(Clone, Debug)]
pub(crate) struct Recorder {
    labels: Labels,
    branch: Vec<Move>,
    /// The depth of the deepest nodes kept.
    depth: usize,
    /// From the root to the node being searched.
    path: Vec<Open>,
    /// The leaves of a recursive search. The machine counts those of any other.
    recursive_leaves: u64,
    /// The nodes that were asked for, even past the limit.
    wanted: u64,
    /// The depth of the last node done with and its score, if that is only a bound.
    last_bound: Option<(usize, (i64, Bound))>,
}

impl Recorder {
    /// `None` if the program lacks the labels.
    pub(crate) fn new(program: &Program, detail: &Detail) -> Option<Recorder> {
        let (labels, branch, depth) = match detail {
            Detail::Scores => (Labels::of_scores(program)?, Vec::new(), 1),
            Detail::Tree { branch, depth } => (
                Labels::of_tree(program)?,
                branch.clone(),
                depth.saturating_add(branch.len()),
            ),
        };
        let root = Open {
            keeps_children: true,
            is_on_branch: true,
            ..Open::default()
        };
        Some(Recorder {
            labels,
            branch,
            depth,
            path: vec![root],
            recursive_leaves: 0,
            wanted: 0,
            last_bound: None,
        })
    }

    /// One that serves only for [`Recorder::last_bound`]. `None` if the program makes no cut-offs.
    pub(crate) fn of_bounds(program: &Program) -> Option<Recorder> {
        let recorder = Recorder::new(program, &Detail::LINES)?;
        let cuts = (recorder.labels.all()).any(|(_, event)| event == Event::CutOff);
        cuts.then_some(recorder)
    }

    /// The score of the last node done with, if it was at this depth and the score is only a bound.
    pub(crate) fn last_bound(&self, depth: usize) -> Option<(i64, Bound)> {
        let (at, bound) = self.last_bound?;
        (at == depth).then_some(bound)
    }

    /// The places at which [`Recorder::observe`] wants to see the machine.
    pub(crate) fn traps(&self) -> Traps {
        let mut traps = Traps::default();
        for (place, event) in self.labels.all() {
            if event == Event::Leaf {
                traps.count_at(place, LEAF_COUNTER);
            }
            if event != Event::Leaf || self.depth >= self.labels.plies() {
                traps.at_place(place);
            }
        }
        traps
    }

    /// Breaks if the search has run away: it is deeper than a stack in the store could be.
    pub(crate) fn observe(&mut self, machine: &Machine) -> ControlFlow<()> {
        for event in self.labels.events_at(machine.place()) {
            self.note(event, machine);
        }
        if self.path.len() > crate::machine::Address::COUNT {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// The root, with all that has been kept so far.
    pub(crate) fn tree(&self, machine: &Machine) -> Result<Node, ThinkError> {
        if self.wanted > MAX_NODES {
            return Err(ThinkError::Fault(format!(
                "that tree has {} nodes, and at most {} are shown; ask for fewer plies, or open one branch",
                thousands(self.wanted),
                thousands(MAX_NODES)
            )));
        }
        let best = self.path[0].best.as_ref();
        Ok(Node {
            score: best.and_then(|best| best.score),
            line: best.and_then(|best| best.tried).into_iter().collect(),
            positions: self.leaves(machine),
            time: machine.clock(),
            ..self.path[0].node.clone()
        })
    }

    fn leaves(&self, machine: &Machine) -> u64 {
        self.recursive_leaves + machine.counters[LEAF_COUNTER]
    }

    fn note(&mut self, event: Event, machine: &Machine) {
        let labels = &self.labels;
        let depth = self.path.len() - 1;
        let accumulator = machine.registers.r2.integer();
        match event {
            Event::Made => {
                let moves_made = labels.ply(machine).unwrap_or(depth + 1);
                self.path.truncate(moves_made.max(1));
                self.note_window(machine);
                self.open(machine);
            }
            Event::Returned if labels.ply(machine) == Some(depth + 1) => {
                let score = labels.value(machine).filter(|_| accumulator < 0);
                self.close(score, machine);
            }
            Event::Returned => {}
            Event::Leaf if self.path[depth].keeps_children => {
                self.open(machine);
                self.path[depth + 1].leaves_before -= 1;
                self.close(self.labels.material(machine), machine);
                self.path[depth].last = None;
            }
            Event::Leaf => {}
            Event::Better => {
                let material = labels.material(machine);
                let leaf = || Node {
                    tried: labels.working_move(machine),
                    score: material,
                    material,
                    ..Node::default()
                };
                let open = &mut self.path[depth];
                open.best = Some(open.last.take().unwrap_or_else(leaf));
            }
            Event::Scored => {
                let tried = labels.working_move(machine);
                let score = labels.value(machine);
                let children = &mut self.path[0].node.children;
                match children.iter_mut().find(|child| child.tried == tried) {
                    Some(child) => child.score = score,
                    None if tried.is_some() => children.push(Node {
                        tried,
                        score,
                        ..Node::default()
                    }),
                    None => {}
                }
            }
            Event::ValuedForMover => self.close(
                Some(if depth % 2 == 1 {
                    accumulator
                } else {
                    -accumulator
                }),
                machine,
            ),
            Event::Valued => self.close(labels.value(machine), machine),
            Event::Dropped => self.close(None, machine),
            Event::CutOff => self.path[depth].node.cut_off = true,
            Event::Choosing if depth > 0 => {
                // A position may be searched again with wider bounds, and then only that counts.
                let open = &mut self.path[depth];
                open.handed_down = labels.window(machine, depth);
                open.best = None;
                open.node.cut_off = false;
                open.node.children.clear();
            }
            Event::Choosing => {}
            Event::Leaving => self.note_window(machine),
        }
    }

    fn note_window(&mut self, machine: &Machine) {
        let depth = self.path.len() - 1;
        self.path[depth].node.window = self.labels.window(machine, depth);
    }

    fn open(&mut self, machine: &Machine) {
        let depth = self.path.len();
        let tried = self.labels.working_move(machine);
        let parent = &self.path[depth - 1];
        let is_on_branch = parent.is_on_branch
            && self
                .branch
                .get(depth - 1)
                .is_none_or(|&step| Some(step) == tried);
        self.path.push(Open {
            node: Node {
                tried,
                ..Node::default()
            },
            keeps_children: is_on_branch && depth < self.depth,
            is_on_branch,
            began: parent.since,
            since: machine.clock(),
            leaves_before: self.leaves(machine),
            material: self.labels.material(machine),
            ..Open::default()
        });
    }

    /// Whether a score that none of a node's moves gave is what the side to move there was already
    /// sure of, higher in the tree. Some searches give that back, when no move betters it.
    fn was_handed_down(&self, score: Option<i64>, depth: usize) -> bool {
        let mut same_side = self.path.iter().skip(depth % 2).step_by(2);
        score.is_some()
            && same_side.any(|open| open.best.as_ref().is_some_and(|best| best.score == score))
    }

    fn close(&mut self, score: Option<i64>, machine: &Machine) {
        let depth = self.path.len() - 1;
        let Some(open) = self.path.pop_if(|_| depth > 0) else {
            return;
        };
        let mut node = open.node;
        node.score = score.or(open
            .best
            .as_ref()
            .and_then(|best| best.score)
            .filter(|_| node.cut_off));
        self.recursive_leaves +=
            u64::from(self.labels.is_recursive() && node.replies == 0 && score.is_some());
        node.positions = self.leaves(machine) - open.leaves_before;
        node.time = machine.clock() - open.began;
        // A recursive search may prefer the position as it stands to any move. A move's bound may
        // equal that score, but gives no exact one.
        let scored = open.handed_down.zip(node.score);
        let is_exact = scored.is_some_and(|(window, score)| window.bound_on(score).is_none());
        let gave_score = |best: &Node| best.score == node.score && !(is_exact && best.cut_off);
        match open
            .best
            .filter(|best| !self.labels.is_recursive() || gave_score(best))
        {
            Some(best) => {
                node.bound = best.bound;
                node.line = best.tried.into_iter().chain(best.line).collect();
                node.material = best.material;
            }
            None => {
                node.material = open.material;
                if node.replies > 0 && self.was_handed_down(node.score, depth) {
                    node.bound = Some(Bound::assured(depth + 1));
                }
            }
        }
        if let Some((window, score)) = scored {
            node.bound = window.bound_on(score);
        }
        if node.cut_off && node.score.is_some() {
            node.bound = Some(Bound::assured(depth));
        }
        self.last_bound = node.score.zip(node.bound).map(|bound| (depth, bound));

        let parent = &mut self.path[depth - 1];
        parent.since = machine.clock();
        parent.node.replies += 1;
        let children = std::mem::take(&mut node.children);
        if parent.keeps_children {
            let siblings = &mut parent.node.children;
            // A program that deepens its search comes by again; its last word on a move stands.
            siblings.retain(|earlier| earlier.tried.is_none() || earlier.tried != node.tried);
            self.wanted += 1;
            if self.wanted <= MAX_NODES {
                siblings.push(Node {
                    children,
                    ..node.clone()
                });
            }
        }
        let sign = if depth % 2 == 1 { 1 } else { -1 };
        let worth = |node: &Node| node.score.map(|score| sign * score);
        if !self.labels.is_recursive() {
            parent.last = Some(node);
        } else if worth(&node) > parent.best.as_ref().and_then(worth) {
            parent.best = Some(node);
        }
    }
}
