//! The organiser's limit on the ideas that an entry turns on.
//!
//! The template `entry` checks this itself, but a student can delete that line. So it is checked
//! again here, in the program as it was assembled.

use crate::assembler::Define;
use crate::library;
use crate::operator::Player;

/// The setting by which the limit is given.
pub(crate) const LIMIT: &str = "MOST_IDEAS";

/// The switches of `chess-strong`.
const IDEAS: [&str; 12] = [
    "CUT_OFFS",
    "ORDERING",
    "QUIESCENCE",
    "EXTENSION",
    "FUTILITY",
    "SCOUTING",
    "REDUCTION",
    "PLACES",
    "NEAREST_MATE",
    "STALEMATE",
    "REPETITION",
    "CORNERING",
];

/// What `load` makes of `defines`, unless that breaks the limit among them.
///
/// The limit holds whether or not the program has a setting for it. A built-in program that has none
/// is the organiser's own choice, and is let off.
pub(crate) fn load_within_limit(
    defines: &[Define],
    load: impl Fn(&[Define]) -> anyhow::Result<Player>,
) -> anyhow::Result<Player> {
    let is_limit = |define: &Define| define.name.eq_ignore_ascii_case(LIMIT);
    let (limits, others): (Vec<_>, Vec<_>) = defines.iter().cloned().partition(is_limit);
    let Some(limit) = limits.last() else {
        return load(defines);
    };
    let loaded = load(defines).or_else(|_| load(&others))?;
    let program = loaded.program();
    let is_let_off = library::entry_of(program).is_some() && program.constant(LIMIT).is_none();
    if !is_let_off {
        check(&loaded, limit.value)?;
    }
    Ok(loaded)
}

/// An error if more than `most` ideas are turned on.
pub(crate) fn check(player: &Player, most: i64) -> anyhow::Result<()> {
    let program = player.program();
    let is_on = |idea: &&&str| {
        program
            .symbol(idea)
            .is_some_and(|switch| switch.value.number != 0)
    };
    let count = IDEAS.iter().filter(is_on).count();
    anyhow::ensure!(
        count as i64 <= most,
        "too many ideas are turned on: it has {count}, and the limit is {most}"
    );
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn these_are_the_ideas_that_the_template_counts() {
        let entry = library::named("entry").unwrap();
        let mut defines: Vec<_> = IDEAS.iter().map(|idea| Define::new(idea, 1)).collect();
        defines.push(Define::new(LIMIT, 99));
        let all_on = entry.assemble(&defines).unwrap();
        let counted = ["SEARCH_IDEAS", "SCORE_IDEAS"].map(|sum| all_on.constant(sum).unwrap());
        assert_eq!(counted[0] + counted[1], IDEAS.len() as i64);
    }
}
