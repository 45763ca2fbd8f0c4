//! Which game a draft is of, and where it starts.

use super::draft::{Draft, Failure};
use super::{Cause, Record};
use crate::rules::illegal::SanError;
use crate::rules::san::San;
use crate::rules::{
    self, Color, FenError, Illegal, LOS_ALAMOS, MoveError, Position, Rules, STANDARD,
    UnknownVariant,
};
use crate::text::excerpt;

type Reading = Result<Record, Failure>;

/// The draft as a game of `wanted`, or else of the game that its tags or its moves show.
pub(super) fn record_of(draft: &Draft, wanted: Option<&'static dyn Rules>) -> Reading {
    draft.check_start()?;
    let other_game = |found: &dyn Rules, wanted: &dyn Rules, line| {
        let cause = Cause::OtherGame {
            found: found.title(),
            wanted: wanted.title(),
        };
        Failure::at(line, cause)
    };
    if let Some((name, line)) = draft.variant() {
        let declared = rules::named(name).map_err(|why| Failure::at(line, Cause::Variant(why)))?;
        return match wanted {
            Some(wanted) if wanted != declared => Err(other_game(declared, wanted, line)),
            _ => play(draft, declared),
        };
    }
    let Some(wanted) = wanted else {
        return on_either_board(draft);
    };
    play(draft, wanted).map_err(|failure| match on_either_board(draft) {
        Ok(record) if wanted != LOS_ALAMOS => other_game(record.game.rules(), wanted, failure.line),
        Ok(_) => match failure.cause {
            Cause::Move(wrong) => Failure::at(failure.line, Cause::EightByEightOrSlip(wrong)),
            _ => Failure::at(failure.line, Cause::EightByEight),
        },
        Err(_) => failure,
    })
}

/// The draft as Los Alamos chess, with no other board tried.
pub(super) fn los_alamos_only(draft: &Draft) -> Reading {
    draft.check_start()?;
    let Some((name, line)) = draft.variant() else {
        return play(draft, LOS_ALAMOS);
    };
    let cause = match rules::named(name) {
        Ok(declared) if declared == LOS_ALAMOS => return play(draft, declared),
        Ok(declared) if declared == STANDARD => Cause::EightByEight,
        _ => Cause::Variant(UnknownVariant(excerpt(name))),
    };
    Err(Failure::at(line, cause))
}

/// A game that names no variant is on the board that has room for its FEN, or makes its moves legal.
fn on_either_board(draft: &Draft) -> Reading {
    let small = match play(draft, LOS_ALAMOS) {
        Ok(record) => return Ok(record),
        Err(failure) => failure,
    };
    let is_plainly_large = small.cause == Cause::EightByEight;
    match play(draft, STANDARD) {
        Ok(mut record) => {
            if !is_plainly_large {
                let note = "read as ordinary chess, since its moves are legal only on 8x8";
                record.notes.push(note.into());
            }
            Ok(record)
        }
        Err(large) if large.ply + usize::from(is_plainly_large) > small.ply => Err(large),
        Err(_) => Err(small),
    }
}

fn play(draft: &Draft, rules: &'static dyn Rules) -> Reading {
    match draft.tag("FEN") {
        Some((fen, line)) => match rules.read_fen(fen) {
            Ok(start) => {
                let mut record = draft.play(start)?;
                let notes = rules::fen_notes(fen).into_iter();
                record
                    .notes
                    .extend(notes.map(|note| format!("line {line}: {note}")));
                Ok(record)
            }
            Err(FenError::EightByEight) => Err(Failure::at(line, Cause::EightByEight)),
            Err(error) => Err(Failure::at(line, Cause::Fen(error))),
        },
        None if rules.facts().is_of_1956 => play_with_any_odds(draft, rules),
        None => draft.play(rules.start()),
    }
}

/// Plays from the usual start, or failing that at queen odds: scores of the Kruskal game
/// are printed with the odds given only in the prose around them.
fn play_with_any_odds(draft: &Draft, rules: &'static dyn Rules) -> Reading {
    let mut furthest = match draft.play(rules.start()) {
        Ok(record) => return Ok(record),
        Err(failure) => failure,
    };
    for giver in Color::ALL {
        match draft.play(Position::queen_odds(rules, giver)) {
            Ok(mut record) => {
                record.assumed_odds = Some(giver);
                record.notes.push(format!(
                    "read as starting without {giver}'s queen, which alone makes its moves legal"
                ));
                return Ok(record);
            }
            Err(failure) if failure.ply > furthest.ply => furthest = failure,
            Err(_) => {}
        }
    }
    if draft.variant().is_none() && looks_orthodox(draft, &furthest) {
        furthest.cause = Cause::EightByEight;
    }
    Err(furthest)
}

/// Whether the moves open with a double step, or need the large board more often than a
/// slip of the pen would explain.
fn looks_orthodox(draft: &Draft, failure: &Failure) -> bool {
    let Cause::Move(wrong) = &failure.cause else {
        return false;
    };
    let needs_large_board = |word| {
        San::parse(word, LOS_ALAMOS.facts()).is_err_and(|why| !matches!(why, SanError::Syntax(_)))
    };
    let orthodox_only = draft
        .moves
        .iter()
        .filter(|(word, _)| needs_large_board(word));
    (failure.ply == 0 && wrong.reason == MoveError::Illegal(Illegal::DoubleStep))
        || orthodox_only.count() >= 2
}
