//! One decision, and the search behind it.

pub(crate) mod drawn;
mod picture;
mod tree;

use super::minutes_with_range;
use super::table::Align::{Left, Right};
use super::table::Table;
use crate::jobs::spec::{ChosenGame, ChosenProgram};
use crate::jobs::think::{Candidate, Think, ThinkRequest, ThinkResult};
use crate::jobs::{self, Audience, GameSession, Job, Refusal};
use crate::operator::Bound;
use crate::rules::Game;
use crate::text::{counted, thousands, wrapped, wrapped_at};
pub(crate) use tree::Tree;

/// The candidates that [`why`] and [`hint`] list.
const BRIEF: usize = 6;
/// The columns that they may take, in a panel on the smallest screen.
const BRIEF_WIDTH: usize = 76;

/// The move, the board, and whatever else `result` holds.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) fn text(result: &ThinkResult) -> String {
    let position = result.more.position;
    let mut blocks = vec![
        title(result) + "\n",
        position.diagram(position.turn()) + "\n",
    ];
    if let Some(table) = candidates(result, usize::MAX) {
        blocks.push(table);
        blocks.push(footnote(result));
    }
    blocks.extend(Tree::of_thought(result).map(|tree| tree.text()));
    blocks.extend(result.more.oddity_notes.iter().map(|note| wrapped(note)));
    blocks.push(format!(
        "{}.\n{}",
        result.provenance,
        wrapped(&result.caveat)
    ));
    blocks.join("\n")
}

/// The decision, and on a second line what it took.
fn title(result: &ThinkResult) -> String {
    let positions = result.positions.map(|count| counted(count, "position"));
    format!(
        "{}\n{} orders, {}{}",
        headline(result),
        thousands(result.figures.orders),
        minutes_with_range(result.figures.time(), result.figures.range()),
        positions.map_or(String::new(), |positions| format!(", {positions}"))
    )
}

fn headline(result: &ThinkResult) -> String {
    format!(
        "{} {} ({}), score {}",
        result.more.position.move_label(),
        result.san,
        result.played,
        result.figures.score
    )
}

fn ranked(result: &ThinkResult) -> &[Candidate] {
    result.candidates.as_deref().unwrap_or_default()
}

/// A table of the best, with the move played first; or `None` if there are none.
fn candidates(result: &ThinkResult, most: usize) -> Option<String> {
    let mut listed: Vec<_> = ranked(result).iter().collect();
    if listed.is_empty() {
        return None;
    }
    listed.sort_by_key(|candidate| candidate.tried != result.played);
    let mut table = Table::new([
        ("move", Left),
        ("score", Right),
        ("material", Right),
        ("mobility", Right),
        ("expected line", Left),
    ]);
    for candidate in listed.into_iter().take(most) {
        let mut line = candidate.line_san[1..].to_vec();
        line.extend(candidate.is_mate.then(|| "(then no legal move)".into()));
        table.row([
            candidate.san.clone(),
            bounded(candidate.score, candidate.bound),
            cell(candidate.material),
            cell(candidate.mobility),
            line.join(" "),
        ]);
    }
    Some(table.without_empty_columns().to_string())
}

/// `5`, `≤ 5` or `≥ 5`.
fn bounded(score: i64, bound: Option<Bound>) -> String {
    match bound {
        Some(bound) => format!("{} {score}", bound.sign()),
        None => score.to_string(),
    }
}

fn cell(figure: Option<i64>) -> String {
    figure.map_or(String::new(), |figure| figure.to_string())
}

/// What the table of candidates holds, and no more than it does.
fn footnote(result: &ThinkResult) -> String {
    let ranked = ranked(result);
    let mut sentences = vec!["All was read from the machine's store as it ran.".to_owned()];
    if ranked.iter().any(|candidate| candidate.material.is_some()) {
        sentences.push("Mobility is the part of a score that is not material.".into());
    }
    let mut steps = ranked.iter().flat_map(|candidate| &candidate.line_san);
    if steps.any(|step| step.starts_with('[')) {
        sentences.push("A move in brackets is illegal, but the program let it stand.".into());
    }
    if ranked.iter().any(|candidate| candidate.bound.is_some()) {
        sentences.push("A score with ≤ is only the most that the move can be worth.".into());
    }
    let cut_off = result.more.cut_off.iter().map(|(san, most)| match most {
        Some(most) => format!("{san} {}", bounded(*most, Some(Bound::AtMost))),
        None => san.clone(),
    });
    let cut_off: Vec<_> = cut_off.collect();
    if !cut_off.is_empty() {
        sentences.push(format!("Cut off, as no better: {}.", cut_off.join(", ")));
    }
    wrapped(&sentences.join(" "))
}

/// The machine's best moves at its last turn, found by running that thought again.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) fn why(session: &GameSession) -> Result<String, Refusal> {
    let game = session
        .last_asked()
        .ok_or_else(|| Refusal("The machine has not yet moved".into()))?;
    brief(session, game, "At its last turn MANIAC chooses")
}

/// The machine's best moves in the person's place.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) fn hint(session: &GameSession) -> Result<String, Refusal> {
    session.check_turn()?;
    let game = session.game().clone();
    brief(session, game, "In your place MANIAC would play")
}

fn brief(session: &GameSession, game: Game, opening: &str) -> Result<String, Refusal> {
    let request = ThinkRequest {
        program: ChosenProgram(session.player().clone()),
        game: ChosenGame(game),
        tree: None,
        explain: true,
        oddities: true,
        watch: false,
        audience: Audience::Command,
    };
    let result = Think::start(request).and_then(|mut job| jobs::finish(&mut job, |_| {}));
    let result = result.map_err(|fault| Refusal(fault.to_string()))?;
    let mut text = format!("{opening} {}.\n", headline(&result));
    if let Some(reason) = &result.more.reason {
        text += &wrapped_at(&reason.sentences.join(" "), BRIEF_WIDTH);
    }
    text.extend(candidates(&result, BRIEF));
    let notes = result.more.oddity_notes.iter();
    text.extend(notes.map(|note| wrapped_at(note, BRIEF_WIDTH)));
    Ok(text)
}
