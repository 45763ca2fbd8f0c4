//! What a thought came to. These are the JSON of `maniac think`.

use serde::{Deserialize, Serialize, Serializer};

use super::ThinkRequest;
use super::candidate::{Candidate, candidates};
use super::reason::Reason;
use super::tree::{Branch, name_and_play};
use crate::jobs::games::Diagram;
use crate::jobs::{Audience, More};
use crate::machine::{Micros, TimeRange};
use crate::operator::{Decision, Dependence, Node, Player, Provenance};
use crate::rules::{Move, Position};

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct ThinkResult {
    #[serde(rename = "move")]
    pub played: Move,
    pub san: String,
    #[serde(flatten)]
    pub figures: Figures,
    /// The leaves examined, if the program's labels show them.
    pub positions: Option<u64>,
    pub fen: String,
    pub variant: &'static str,
    pub oddities: Vec<Dependence>,
    pub provenance: Provenance,
    pub caveat: String,
    /// Best first. Equal ones stay in the order tried.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub candidates: Option<Vec<Candidate>>,
    /// The root, of which the JSON has only the children.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "children")]
    #[cfg_attr(feature = "ts", ts(as = "Option<Vec<Branch>>", optional))]
    pub tree: Option<Branch>,
    #[serde(skip_serializing_if = "More::is_left_out")]
    #[cfg_attr(feature = "ts", ts(as = "ThinkFacts"))]
    pub more: More<ThinkFacts>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct ThinkFacts {
    /// The position that was thought about.
    pub diagram: Diagram,
    /// Why it chose so, if it was asked to explain and its search can be seen.
    pub reason: Option<Reason>,
    /// Each of the oddities, in words.
    pub oddity_notes: Vec<String>,
    /// The first moves that were cut off, in SAN, each with the most that it can be worth if that is known.
    #[serde(skip)]
    pub cut_off: Vec<(String, Option<i64>)>,
    #[serde(skip)]
    pub position: Position,
}

/// The score of a decision, and what it took.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct Figures {
    pub score: i64,
    pub orders: u64,
    pub simulated_seconds: f64,
    /// With every timing at its low value.
    pub simulated_seconds_low: f64,
    pub simulated_seconds_high: f64,
}

impl Figures {
    pub(crate) fn of(decision: &Decision) -> Figures {
        Figures {
            score: decision.score,
            orders: decision.orders,
            simulated_seconds: decision.time.seconds(),
            simulated_seconds_low: decision.range.low.seconds(),
            simulated_seconds_high: decision.range.high.seconds(),
        }
    }

    pub(crate) fn time(&self) -> Micros {
        micros(self.simulated_seconds)
    }

    pub(crate) fn range(&self) -> TimeRange {
        TimeRange {
            low: micros(self.simulated_seconds_low),
            high: micros(self.simulated_seconds_high),
        }
    }
}

fn micros(seconds: f64) -> Micros {
    Micros((seconds * 1e6).round() as u64)
}

impl ThinkResult {
    pub(super) fn new(
        request: &ThinkRequest,
        decision: &Decision,
        oddities: Vec<Dependence>,
    ) -> ThinkResult {
        let player = &request.program.0;
        let position = *request.game.0.position();
        let search = &decision.search;
        let tree = request.tree.is_some().then(|| {
            let played = Some(decision.played);
            Branch::root(player, Some(position), search, played, request.audience)
        });
        let candidates = (request.explain).then(|| candidates(player, position, decision));
        let ranked = candidates.as_deref().unwrap_or_default();
        let is_pruned = (search.children.iter()).any(|node| node.cut_off || node.bound.is_some());
        let cut_off = search.children.iter().filter(|node| node.cut_off);
        let cut_off = cut_off.filter_map(|node| {
            let name = name_and_play(&mut Some(position), node.tried?);
            Some((name, node.score))
        });
        let facts = ThinkFacts {
            reason: Reason::new(&position, decision.played, ranked, is_pruned),
            diagram: Diagram::new(&position),
            oddity_notes: oddities.iter().map(Dependence::to_string).collect(),
            cut_off: cut_off.collect(),
            position,
        };
        ThinkResult {
            played: decision.played,
            san: position.san(decision.played),
            figures: Figures::of(decision),
            positions: Some(search.positions).filter(|&count| count > 0 || search.replies > 0),
            fen: position.fen(),
            variant: position.rules().name(),
            oddities,
            provenance: player.provenance().clone(),
            caveat: player.provenance().caveat().to_string(),
            candidates,
            tree,
            more: More::new(facts, request.audience),
        }
    }
}

fn children<S: Serializer>(root: &Option<Branch>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(root.iter().flat_map(|root| &root.children))
}

/// The search of a program that was given a tape of its own, and no position.
#[derive(Serialize)]
pub(crate) struct TapeResult {
    pub score: Option<i64>,
    pub simulated_seconds: f64,
    pub positions: u64,
    #[serde(serialize_with = "TapeResult::children")]
    pub tree: Branch,
    pub provenance: Provenance,
}

impl TapeResult {
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn new(player: &Player, search: &Node, audience: Audience) -> TapeResult {
        TapeResult {
            score: search.score,
            simulated_seconds: search.time.seconds(),
            positions: search.positions,
            tree: Branch::root(player, None, search, search.line.first().copied(), audience),
            provenance: player.provenance().clone(),
        }
    }

    fn children<S: Serializer>(root: &Branch, serializer: S) -> Result<S::Ok, S::Error> {
        root.children.serialize(serializer)
    }
}
