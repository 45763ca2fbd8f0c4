//! A replay for the terminal.

use crate::jobs::replay::ReplaySummary;
use crate::operator::{Provenance, ReplayedGame};
use crate::report::table::Align::{Left, Right};
use crate::report::table::Table;
use crate::rules::{Color, Notation};
use crate::text::{thousands, wrapped};

pub(crate) fn text(
    replays: &[ReplayedGame],
    provenance: &Provenance,
    boards: bool,
    notation: Notation,
) -> String {
    let games: String = replays
        .iter()
        .map(|replay| game(replay, boards, notation) + "\n")
        .collect();
    games + &summary(replays, provenance)
}

fn game(replay: &ReplayedGame, boards: bool, notation: Notation) -> String {
    let mut table = Table::new([
        ("move", Right),
        ("recorded", Left),
        ("machine", Left),
        ("match", Left),
        ("behind", Right),
        ("score", Right),
        ("orders", Right),
        ("minutes", Right),
    ]);
    for replayed in &replay.moves {
        let position = &replayed.position;
        let decision = &replayed.decision;
        let (verdict, behind) = match replayed.behind() {
            _ if replayed.matches() => ("yes", String::new()),
            Some(0) => ("NO", "tie".into()),
            behind => ("NO", behind.map_or("?".into(), |behind| behind.to_string())),
        };
        table.row([
            position.move_label(),
            position.write(replayed.recorded, notation),
            position.write(decision.played, notation),
            verdict.into(),
            behind,
            decision.score.to_string(),
            thousands(decision.orders),
            format!("{:.1}", decision.time.minutes()),
        ]);
    }
    let players =
        super::players(&replay.game).map_or_else(String::new, |players| format!(": {players}"));
    let mut title = format!("{}{players}\n\n", replay.game.name);
    // It is for comparing with a score in print, which has the moves of both sides.
    if notation == Notation::Descriptive {
        title += &wrapped(&replay.game.record.game.score(notation));
        title.push('\n');
    }
    if !boards {
        return format!("{title}{table}");
    }
    let mut lines = table.lines();
    let headings = lines.next().unwrap_or_default();
    let bottom = replay
        .moves
        .first()
        .map_or(Color::White, |first| first.position.turn());
    let drawn = replay.moves.iter().zip(lines).map(|(replayed, row)| {
        let board = replayed.position.diagram(bottom);
        format!("{}\n\n{headings}\n{row}\n", board.trim_end())
    });
    title + &drawn.collect::<Vec<_>>().join("\n")
}

fn summary(replays: &[ReplayedGame], provenance: &Provenance) -> String {
    let mut table = Table::new([
        ("", Left),
        ("matches", Right),
        ("mean minutes", Right),
        ("least", Right),
        ("greatest", Right),
        ("mean at low, high timings", Right),
        ("mean positions", Right),
    ]);
    let each = replays
        .chunks(1)
        .map(|one| (one[0].game.name.as_str(), one));
    for (name, replays) in each.chain((replays.len() > 1).then_some(("all", replays))) {
        let summary = ReplaySummary::of(replays);
        table.row([
            name.into(),
            format!("{} of {}", summary.matches, summary.decisions),
            format!("{:.1}", summary.mean_minutes),
            format!("{:.1}", summary.least_minutes),
            format!("{:.1}", summary.greatest_minutes),
            format!(
                "{:.1} to {:.1}",
                summary.mean_minutes_low, summary.mean_minutes_high
            ),
            summary.mean_positions.map(thousands).unwrap_or_default(),
        ]);
    }
    let sources: Vec<_> = super::source_minutes(replays)
        .iter()
        .map(|(minutes, source)| format!("{minutes} ({source})"))
        .collect();
    let in_1956 = (!sources.is_empty())
        .then(|| format!("Minutes a move in 1956: about {}.\n", sources.join(", ")));
    let table = table.without_empty_columns();
    format!(
        "{table}\n{}\
         The range is under assumptions about the hardware, and is not a confidence interval.\n\
         \"Behind\" is how far the machine scored the recorded move below its own.\n\
         {provenance}.\n{}",
        in_1956.unwrap_or_default(),
        wrapped(&provenance.caveat())
    )
}
