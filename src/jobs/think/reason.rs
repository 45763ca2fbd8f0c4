//! A decision explained in a few plain sentences.
//!
//! They only describe what the machine's own tree holds: the line that it expects, what is taken along
//! that line, and how it scored its other moves. The host judges no move.

use std::collections::BTreeMap;

use serde::Serialize;

use super::candidate::Candidate;
use crate::rules::{Color, Move, Position, Role};
use crate::text::thousands;

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct Reason {
    /// The answer that it expects to its move.
    pub reply: Option<Move>,
    /// An answer to some other move, after which it would have no move left.
    pub threat: Option<Move>,
    /// These follow a sentence that names the move.
    pub sentences: Vec<String>,
}

impl Reason {
    /// `ranked` has the best first. `None` if the machine was not seen to score the move that it played.
    /// With `is_pruned`, some first moves have only a bound or no score, so the next best is not known.
    pub(super) fn new(
        position: &Position,
        played: Move,
        ranked: &[Candidate],
        is_pruned: bool,
    ) -> Option<Reason> {
        let chosen = ranked.iter().find(|each| each.tried == played)?;
        let others: Vec<_> = ranked.iter().filter(|each| each.tried != played).collect();
        let line = Line::follow(position, &chosen.line);
        let reply = chosen.line.get(1).copied().filter(|_| line.legal_plies > 1);

        let mut sentences = Vec::new();
        if reply.is_some() {
            sentences.push(format!("It expects {} in reply.", chosen.line_san[1]));
        }
        sentences.push(line.outcome(chosen));
        let fear = fear(position, &others, is_pruned).filter(|_| !chosen.is_mate);
        let threat = fear.as_ref().and_then(|fear| fear.threat);
        match fear {
            Some(fear) => sentences.push(fear.sentence),
            None => sentences.extend(runner_up(chosen, &others, is_pruned)),
        }
        Some(Reason {
            reply,
            threat,
            sentences,
        })
    }
}

/// What happens along a line, as far as it is legal.
struct Line {
    legal_plies: usize,
    end: Position,
    /// The opponent's men that are taken, and the machine's own.
    won: BTreeMap<Role, usize>,
    lost: BTreeMap<Role, usize>,
    /// What the machine's pawn becomes, if one does.
    promotion: Option<Role>,
}

impl Line {
    fn follow(start: &Position, moves: &[Move]) -> Line {
        let mut line = Line {
            legal_plies: 0,
            end: *start,
            won: BTreeMap::new(),
            lost: BTreeMap::new(),
            promotion: None,
        };
        for &step in moves {
            let Ok(after) = line.end.play(step) else {
                break;
            };
            let mover = line.end.turn();
            let is_own = mover == start.turn();
            if let Some(role) = man_taken(&line.end, &after, !mover) {
                let taken = if is_own {
                    &mut line.won
                } else {
                    &mut line.lost
                };
                *taken.entry(role).or_default() += 1;
            }
            if is_own {
                line.promotion = line.promotion.or(step.promotion);
            }
            line.legal_plies += 1;
            line.end = after;
        }
        line
    }

    fn outcome(&self, chosen: &Candidate) -> String {
        if let Some(ending) = self.end.ending() {
            return format!("The line that it foresees ends the game: {ending}.");
        }
        if chosen.is_mate {
            let side = if chosen.score < 0 {
                "it"
            } else {
                "its opponent"
            };
            return format!(
                "In the line that it foresees, it reckons that {side} has no move left."
            );
        }
        let events = [
            men(&self.won).map(|men| format!("takes {men}")),
            self.promotion.map(|role| format!("makes a {role}")),
            men(&self.lost).map(|men| format!("loses {men}")),
        ];
        let events: Vec<_> = events.into_iter().flatten().collect();
        if events.is_empty() {
            return "Nothing is taken in the line that it foresees.".into();
        }
        format!(
            "In the line that it foresees, it {}.",
            events.join(", and ")
        )
    }
}

/// The man of `side`'s that stood on the board before a move of the other's, and does not after it.
fn man_taken(before: &Position, after: &Position, side: Color) -> Option<Role> {
    let mut men = before.board().pieces();
    let gone = men.find(|&(square, man)| man.color == side && after.board()[square] != Some(man));
    gone.map(|(_, man)| man.role)
}

/// `a queen and 2 pawns`
fn men(counts: &BTreeMap<Role, usize>) -> Option<String> {
    let named = counts.iter().rev().map(|(role, &count)| match count {
        1 => format!("a {role}"),
        _ => format!("{count} {role}s"),
    });
    let named: Vec<_> = named.collect();
    (!named.is_empty()).then(|| named.join(" and "))
}

struct Fear {
    sentence: String,
    threat: Option<Move>,
}

/// The other moves that the machine scored as leaving it with no move, if there are any.
fn fear(position: &Position, others: &[&Candidate], is_pruned: bool) -> Option<Fear> {
    let is_lost = |each: &&&Candidate| each.is_mate && each.score < 0;
    let lost: Vec<_> = others.iter().filter(is_lost).collect();
    let count = match lost.len() {
        0 => return None,
        1 => "one".into(),
        many => many.to_string(),
    };
    let count = match is_pruned {
        true => format!("at least {count}"),
        false => count,
    };
    let is_mated_at_once = |each: &&&&Candidate| {
        let line = Line::follow(position, &each.line);
        line.legal_plies == 2 && line.end.in_check() && line.end.legal_moves().is_empty()
    };
    Some(match lost.iter().find(is_mated_at_once) {
        Some(example) => Fear {
            sentence: format!(
                "It fears mate: it scores {count} of its other moves as lost, such as {}, which {} would answer.",
                example.san, example.line_san[1]
            ),
            threat: Some(example.line[1]),
        },
        None => Fear {
            sentence: format!(
                "After {count} of its other moves, it fears being left with no move."
            ),
            threat: None,
        },
    })
}

/// A search with cut-offs learns of most moves only that they are no better.
fn runner_up(chosen: &Candidate, others: &[&Candidate], is_pruned: bool) -> Option<String> {
    if is_pruned {
        return Some(
            "It looked at some other moves only far enough to find them no better.".into(),
        );
    }
    Some(comparison(chosen, others.first()?))
}

fn comparison(chosen: &Candidate, next: &Candidate) -> String {
    match u64::try_from(chosen.score - next.score) {
        Ok(0) => format!(
            "It gives {} the same score, and no move a better.",
            next.san
        ),
        Ok(gap) => format!(
            "Its next best, {}, scores {} less.",
            next.san,
            thousands(gap)
        ),
        Err(_) => format!("Yet it scored {} higher.", next.san),
    }
}
