//! `maniac play hexapawn`

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use crate::assembler::Define;
use crate::cli::options::{MachineOptions, Side};
use crate::cli::output;
use crate::host::lines;
use crate::host::saved_game::SaveFile;
use crate::jobs::GameSession;
use crate::jobs::pace::Speed;
use crate::operator::Provenance;
use crate::rules::{Game, HEXAPAWN, Record};
use crate::tui::play::{HexapawnWording, line_mode};

/// Three pawns a side. Reach the far row, or leave the machine with no move
#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Args {
    /// Your side; White moves first
    #[arg(
        long,
        visible_alias = "colour",
        value_enum,
        ignore_case = true,
        default_value = "white"
    )]
    color: Side,
    /// How many plies the machine looks ahead [default: to the end of the game]
    #[arg(long, value_name = "PLIES", value_parser = clap::value_parser!(u8).range(1..))]
    depth: Option<u8>,
    /// The program: a built-in name, a file of source, or a .tape
    #[arg(long, value_name = "FILE", default_value = "hexapawn")]
    program: PathBuf,
    #[command(flatten)]
    machine: MachineOptions,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let depth = args.depth.map(|depth| Define::new("DEPTH", depth.into()));
    let player = args
        .machine
        .player_from(Provenance::named(&args.program), depth.as_slice())?;
    let mut session = GameSession::resume(
        Record::of(Game::new(HEXAPAWN.start())),
        Some(args.color.color()),
        args.machine.for_small_game(player),
        Speed::FLAT_OUT,
    )?;
    let wording = HexapawnWording {
        is_at_keyboard: io::stdin().is_terminal(),
    };
    let input = lines::read_in_background(io::stdin()).into_iter();
    line_mode(
        &mut session,
        &mut SaveFile::default(),
        &wording,
        input.map(|line| line.to_lowercase()),
        io::stdout(),
        io::stderr(),
    )?;
    if let Some(fault) = session.fault() {
        let program = session.player().provenance().program.display();
        anyhow::bail!("{program}: {fault}");
    }
    if session.verdict().is_none() {
        output::print("The game is unfinished.\n")?;
    }
    Ok(())
}
