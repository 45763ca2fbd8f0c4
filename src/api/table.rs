//! Every request that the page can make, by name. The page's types are generated from this table.

use super::Visitor;
use crate::jobs::contest::ContestGame;
use crate::jobs::debug::Debugging;
use crate::jobs::evidence;
use crate::jobs::measure::disks::Disks;
use crate::jobs::measure::sensitivity::Measuring;
use crate::jobs::scale::{Descending, Tracing};
use crate::jobs::{assemble, program_run};
use crate::jobs::{files, programs, study};
use crate::jobs::{game::played, games, pennies, replay, think};
use crate::report::listing;

pub(super) fn visit(table: &mut impl Visitor) {
    // Programs and files
    table.call("files.decode", files::decode);
    table.call("notices", |()| Ok(crate::library::notices()));
    table.call("programs.describe", programs::describe);
    table.call("programs.list", programs::list);

    // Charts
    table.call("axis.reaching", crate::jobs::axis::reaching);

    // Thinking, replaying and playing
    table.job::<think::Think>("think");
    table.job::<crate::report::think::drawn::DrawnThink>("think.drawn");
    table.job::<replay::Replay>("replay");
    table.call("replay.summary", replay::summary);
    table.call("games.recorded", games::recorded);
    table.call("games.read", games::read);
    table.call("games.view", games::view);
    table.job::<played::Turn>("game");
    table.control("game.catch_up", played::Turn::catch_up);
    table.call("game.change", played::change);
    table.call("game.pgn", played::pgn);
    table.call("speed.check", crate::jobs::pace::check_speed);
    table.call("pennies.play", pennies::play);

    // Minimax, step by step
    table.call("tree.lesson", crate::report::picture::lesson::lesson);
    table.call("tree.file", crate::report::picture::lesson::file);

    // Matches and tournaments
    table.call("contest.arrange", crate::jobs::contest::arrange);
    table.job::<ContestGame>("contest.game");
    table.control("contest.game.turn_to", ContestGame::turn_to);
    table.call("contest.download", crate::report::tournament::download);
    table.call("contest.hand_ins", crate::jobs::contest::sort_hand_ins);
    table.call("contest.standings", crate::report::tournament::live);
    table.call("contest.match", crate::jobs::contest::summarise_match);
    table.job::<crate::jobs::contest::PenniesMatch>("contest.pennies");

    // The workshop
    table.call("assemble.check", assemble::check);
    table.call("assemble.copy", assemble::copy);
    table.call("assemble.pack", assemble::pack);
    table.call("assemble.unpack", assemble::unpack);
    table.call("assemble.highlight", assemble::highlight);
    table.call("assemble.import", assemble::import);
    table.call("assemble.set", assemble::set);
    table.call("assemble.source", assemble::source);
    table.call("assemble.tape", assemble::tape);
    table.call("run.input", program_run::input);
    table.job::<program_run::ProgramRun>("run");
    table.call("run.check", program_run::check);
    table.control("run.csv", crate::report::run::csv);
    table.control("run.svg", crate::report::run::svg);

    // The machine
    table.job::<Debugging>("debug");
    table.control("debug.show", Debugging::show);
    table.control("debug.reopen", Debugging::reopen);
    table.control("debug.act", Debugging::act);
    table.control("debug.complete", Debugging::complete);
    table.job::<Descending>("descend");
    table.job::<Tracing>("trail");

    // The evidence
    table.call("evidence.known", evidence::gather);
    table.call("evidence.listing", listing::for_page);
    table.job::<Measuring>("measure");
    table.job::<Disks>("disks");
    table.control("disks.show", Disks::show);
    table.job::<study::Opening>("study.openings");
    table.job::<study::Predict>("study.predict");
}
