//! The search tree with its moves named: the one form that the JSON, the reports and the page all read.

use serde::Serialize;

use crate::jobs::games::Diagram;
use crate::jobs::{Audience, More};
use crate::operator::{Bound, Node, Player, Window};
use crate::rules::{Board, Move, Position};

/// A move that the machine tried, and what it found under it.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct Branch {
    /// In coordinates; or its number, in a tree with no board.
    #[serde(rename = "move")]
    pub step: String,
    pub san: String,
    /// From the side to move at the root. Absent if the machine dropped the move.
    pub score: Option<i64>,
    /// Absent, as mobility is, unless the score is made of the two.
    pub material: Option<i64>,
    pub mobility: Option<i64>,
    /// The leaves examined under it, or 1 for a leaf.
    pub positions: u64,
    pub simulated_seconds: f64,
    /// Whether it is on the line that the machine expects.
    pub best: bool,
    /// Whether some of the replies were left untried.
    pub cut_off: bool,
    /// Set if the score is not the value, but a bound on it.
    pub bound: Option<Bound>,
    pub children: Vec<Branch>,
    #[serde(skip_serializing_if = "More::is_left_out")]
    #[cfg_attr(feature = "ts", ts(as = "BranchFacts"))]
    pub more: More<BranchFacts>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct BranchFacts {
    /// Its SAN, or its coordinates in brackets if it is not legal.
    pub name: String,
    /// False for an illegal move, and for all that follow one.
    pub legal: bool,
    /// Whether the machine chose it among its siblings, on the best line or off it.
    pub preferred: bool,
    /// Whether the score is the program's flat one for a side with no move.
    pub mate: bool,
    /// Whether the machine tried nothing after it.
    pub leaf: bool,
    /// Whether the program keeps an α and a β here.
    pub has_window: bool,
    /// The position after it.
    pub diagram: Option<Diagram>,
    #[serde(skip)]
    pub board: Option<Board>,
    #[serde(skip)]
    pub tried: Option<Move>,
    #[serde(skip)]
    pub window: Option<Window>,
}

impl Branch {
    /// The whole of `search`, which began at `start` if it has a board, and ended in `played`.
    pub(crate) fn root(
        player: &Player,
        start: Option<Position>,
        search: &Node,
        played: Option<Move>,
        audience: Audience,
    ) -> Branch {
        let root = Reached {
            name: "root".into(),
            position: start,
            board: start.map(|start| *start.board()),
            is_preferred: true,
            is_best: true,
        };
        Namer { player, audience }.branch(search, played, root)
    }

    /// The child that this move leads to.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn child(&self, step: Move) -> Option<&Branch> {
        let mut children = self.children.iter();
        children.find(|child| child.more.tried == Some(step))
    }
}

/// How the walk down the tree came to a node.
struct Reached {
    name: String,
    /// `None` after a move that is not legal. The board goes on without it.
    position: Option<Position>,
    board: Option<Board>,
    is_preferred: bool,
    is_best: bool,
}

struct Namer<'a> {
    player: &'a Player,
    audience: Audience,
}

impl Namer<'_> {
    /// `chosen` is the reply that the program chose here, if that is known.
    fn branch(&self, node: &Node, chosen: Option<Move>, here: Reached) -> Branch {
        let preferred = node.children.iter().position(|child| match child.tried {
            Some(_) => child.tried == chosen,
            None => child.score == node.score,
        });
        let children = node.children.iter().enumerate().map(|(index, child)| {
            let reached = here.step(child.tried, index, preferred == Some(index));
            self.branch(child, child.line.first().copied(), reached)
        });
        let children = children.collect();
        let split = split(self.player, node);
        Branch {
            step: (node.tried).map_or_else(|| here.name.clone(), |tried| tried.to_string()),
            san: here.name.trim_matches(['[', ']']).into(),
            score: node.score,
            material: split.map(|split| split.material),
            mobility: split.map(|split| split.mobility),
            positions: node.positions,
            simulated_seconds: node.time.seconds(),
            best: here.is_best,
            cut_off: node.cut_off,
            bound: node.bound,
            children,
            more: More::new(
                BranchFacts {
                    legal: here.position.is_some() || here.board.is_none(),
                    preferred: here.is_preferred,
                    mate: is_mate(self.player, node),
                    leaf: node.replies == 0 && node.positions <= 1,
                    diagram: here.diagram(),
                    board: here.board,
                    tried: node.tried,
                    has_window: node.window.is_some(),
                    window: node.window,
                    name: here.name,
                },
                self.audience,
            ),
        }
    }
}

impl Reached {
    /// One ply further, by the child of that index.
    fn step(&self, tried: Option<Move>, index: usize, is_preferred: bool) -> Reached {
        let mut position = self.position;
        let name = match tried {
            Some(tried) if self.board.is_some() => name_and_play(&mut position, tried),
            Some(tried) => tried.to_string(),
            None => (index + 1).to_string(),
        };
        let unruled = || Some(self.board?.with_move(tried?));
        Reached {
            name,
            position,
            board: position.map(|after| *after.board()).or_else(unruled),
            is_preferred,
            is_best: self.is_best && is_preferred,
        }
    }

    fn diagram(&self) -> Option<Diagram> {
        let unruled = || self.board.as_ref().map(Diagram::of_board);
        self.position.as_ref().map(Diagram::new).or_else(unruled)
    }
}

/// The two parts of a score.
#[derive(Clone, Copy)]
pub(super) struct Split {
    pub material: i64,
    pub mobility: i64,
}

pub(super) fn is_mate(player: &Player, node: &Node) -> bool {
    let mate = player.program().constant("MATE");
    node.score.is_some_and(|score| Some(score.abs()) == mate)
}

/// `None` if the score is not made of material and mobility.
pub(super) fn split(player: &Player, node: &Node) -> Option<Split> {
    player.program().constant("MOBILITY")?;
    if node.cut_off || node.bound.is_some() || is_mate(player, node) {
        return None;
    }
    let material = node.material?;
    Some(Split {
        material,
        mobility: node.score? - material,
    })
}

/// Names a move and plays it. After an illegal one there is no position, and moves are in brackets.
pub(super) fn name_and_play(position: &mut Option<Position>, step: Move) -> String {
    let before = *position;
    *position = before.and_then(|before| before.play(step).ok());
    match before {
        Some(before) if position.is_some() => before.san(step),
        _ => format!("[{step}]"),
    }
}
