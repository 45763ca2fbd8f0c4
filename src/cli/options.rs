//! Options that several subcommands share.

use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail, ensure};

use super::output;
use crate::assembler::{self, Define, Program, read_words};
use crate::host::files::{self, FileError, TEXT_LIMIT};
use crate::host::load;
use crate::library::{self, RECORDED};
use crate::machine::{Devices, Machine, Stop, Word};
use crate::operator::{Player, Provenance};
use crate::rules::{self, Color, NamedRecord, Rules};

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    #[default]
    Text,
    Json,
}

#[derive(clap::Args)]
pub(crate) struct Defines {
    /// Give one of the program's constants another value (NAME alone means 1)
    #[arg(short = 'D', long = "define", value_name = "NAME=VALUE")]
    pub defines: Vec<Define>,
}

impl Defines {
    /// Loads a program by its name or path, and shows the assembler's warnings.
    pub(crate) fn load(&self, program: &Path) -> anyhow::Result<Program> {
        let program = load::load_with(program, &self.defines)?;
        output::remark_diagnostics(program.warnings());
        Ok(program)
    }
}

/// How a program is assembled and timed.
#[derive(clap::Args)]
pub(crate) struct MachineOptions {
    #[command(flatten)]
    pub defines: Defines,
    /// Override the timings from a TOML file (`maniac timing` prints one)
    #[arg(long, value_name = "FILE")]
    pub timing: Option<PathBuf>,
    /// Give up on a program that has not stopped after this many orders [default: 5000000000]
    #[arg(long, value_name = "N", value_parser = count)]
    pub max_orders: Option<u64>,
}

impl MachineOptions {
    pub(crate) fn order_limit(&self) -> u64 {
        self.max_orders.unwrap_or(Player::DEFAULT_MAX_ORDERS)
    }

    /// A program on a machine with these options.
    pub(crate) fn player(&self, program: &Path) -> anyhow::Result<Player> {
        self.player_from(Provenance::named(program), &[])
    }

    /// The program of `base`, with its settings and timings unless these options or `own` change them.
    pub(crate) fn player_from(&self, base: Provenance, own: &[Define]) -> anyhow::Result<Player> {
        let player = load::load_player(
            &load::Disk,
            Provenance {
                defines: Define::merged(&Define::merged(&base.defines, &self.defines.defines), own),
                timing: self.timing.clone().or(base.timing),
                program: base.program,
            },
        )?;
        Ok(self.prepare(player))
    }

    /// Shows a player's warnings, and gives it the limit on orders.
    pub(crate) fn prepare(&self, player: Player) -> Player {
        output::remark_diagnostics(player.program().warnings());
        player
            .with_max_orders(self.order_limit())
            .with_max_orders_name("--max-orders")
    }

    /// A player of hexapawn or pennies, which is given up on sooner.
    pub(crate) fn for_small_game(&self, player: Player) -> Player {
        player.with_max_orders(self.max_orders.unwrap_or(Player::SMALL_GAME_MAX_ORDERS))
    }

    /// An error, if a run ended at an alarm or was given up without the user's having set a limit.
    pub(crate) fn check(
        &self,
        stop: Stop,
        machine: &Machine,
        player: &Player,
    ) -> anyhow::Result<()> {
        let gave_up = stop == Stop::Limit
            && self.max_orders.is_none()
            && machine.orders() >= self.order_limit();
        ensure!(
            !gave_up && !matches!(stop, Stop::Alarm(_)),
            player.describe_failure(stop, machine)
        );
        Ok(())
    }
}

/// Which program plays, and on what machine.
#[derive(clap::Args)]
pub(crate) struct PlayerOptions {
    /// The program: a built-in name, a file of source, or a .tape [default: chess, or chess-8x8 on 8x8]
    #[arg(long, value_name = "FILE")]
    pub program: Option<PathBuf>,
    #[command(flatten)]
    pub machine: MachineOptions,
}

impl PlayerOptions {
    /// The program named, or else the built-in one for `rules`.
    pub(crate) fn player(&self, rules: &dyn Rules) -> anyhow::Result<Player> {
        self.machine
            .player(self.program.as_deref().unwrap_or(rules.program().as_ref()))
    }
}

/// What goes in the paper-tape reader.
#[derive(clap::Args)]
pub(crate) struct InputOptions {
    /// Put this tape in the reader: one word of ten tetrads a line
    #[arg(long, value_name = "TAPE")]
    input: Option<PathBuf>,
    /// Put these in the reader, after any tape: integers (1 is the last bigit), fractions (0.25) or tetrads (0xFF)
    #[arg(long, value_name = "N,N,...", allow_hyphen_values = true)]
    numbers: Vec<String>,
}

impl InputOptions {
    pub(crate) fn is_given(&self) -> bool {
        self.input.is_some() || !self.numbers.is_empty()
    }

    /// The words given; or if none were, the sample that the program declares.
    pub(crate) fn words(&self, program: &Program) -> anyhow::Result<Vec<Word>> {
        if !self.is_given()
            && let Some(sample) = library::sample_tape(program)
        {
            output::remark(
                "note: no input was given, so the reader holds the program's sample tape",
            );
            return Ok(sample);
        }
        let mut words = match &self.input {
            Some(path) => {
                let text = files::read_text(path, TEXT_LIMIT)?;
                assembler::read_tape(&text, Devices::CAPACITY)
                    .map_err(|error| FileError::new(path, error))?
            }
            None => Vec::new(),
        };
        words
            .extend(read_words(&self.numbers.join(",")).map_err(|why| anyhow!("--numbers {why}"))?);
        Ok(words)
    }
}

/// A colour, as an argument.
#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum Side {
    White,
    Black,
}

impl Side {
    pub(crate) fn color(self) -> Color {
        match self {
            Side::White => Color::White,
            Side::Black => Color::Black,
        }
    }
}

#[derive(clap::Args)]
pub(crate) struct VariantOption {
    /// The game: `losalamos` (6x6), `standard` (8x8) or `hexapawn` [default: that of the position or the program]
    #[arg(long, value_name = "NAME", value_parser = rules::named)]
    pub variant: Option<&'static dyn Rules>,
}

/// Which games, and whose moves in them.
#[derive(clap::Args)]
pub(crate) struct GameOptions {
    /// `kruskal`, `beginner`, `classics` (three games on 8x8) or a PGN file [default: both games of 1956]
    #[arg(value_name = "GAME")]
    pub games: Vec<PathBuf>,
    /// Whose moves are asked for [default: the player named MANIAC, else both]
    #[arg(long, value_enum, ignore_case = true)]
    side: Option<Sides>,
    #[command(flatten)]
    pub variant: VariantOption,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Sides {
    White,
    Black,
    Both,
}

impl GameOptions {
    pub(crate) fn sides(&self) -> Option<&'static [Color]> {
        self.side.map(|side| match side {
            Sides::White => &[Color::White][..],
            Sides::Black => &[Color::Black],
            Sides::Both => &Color::ALL,
        })
    }

    /// Reports each game that cannot be read, gives the others to `work`, and then fails if any was bad.
    ///
    /// They are games of `--variant`, or else of `rules`, or else of whatever their text shows.
    pub(crate) fn with_games(
        &self,
        rules: Option<&'static dyn Rules>,
        work: impl FnOnce(Vec<NamedRecord>) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let recorded = RECORDED.map(|(name, _)| PathBuf::from(name));
        let names = if self.games.is_empty() {
            &recorded[..]
        } else {
            &self.games
        };
        let mut games = Vec::new();
        let mut unread = 0;
        for game in names
            .iter()
            .flat_map(|name| load::read_records(name, self.variant.variant.or(rules)))
        {
            let game = game.map_err(anyhow::Error::from);
            match game.and_then(|game| on_board_of(games.first(), game)) {
                Ok(game) => {
                    remark_on_reading(&game);
                    games.push(game);
                }
                Err(error) => {
                    output::remark(format_args!("error: {error}"));
                    unread += 1;
                }
            }
        }
        if !games.is_empty() {
            work(games)?;
        }
        match unread {
            0 => Ok(()),
            1 => bail!("1 game could not be read"),
            _ => bail!("{unread} games could not be read"),
        }
    }
}

/// Says what the reader of a game skipped or guessed.
pub(crate) fn remark_on_reading(game: &NamedRecord) {
    for note in game.notes() {
        output::remark(format_args!("note: {note}"));
    }
}

/// `game`, unless it is on another board than `first`: one program plays them all.
fn on_board_of(first: Option<&NamedRecord>, game: NamedRecord) -> anyhow::Result<NamedRecord> {
    let usual = first.unwrap_or(&game).record.game.rules();
    let own = game.record.game.rules();
    ensure!(
        own == usual,
        "{}: this is a game of {}, and the first is of {}; `--variant` chooses between them",
        game.name,
        own.title(),
        usual.title()
    );
    Ok(game)
}

/// A count, which may be written `5_000_000` or `5,000,000`.
pub(crate) fn count(text: &str) -> Result<u64, std::num::ParseIntError> {
    text.replace(['_', ','], "").parse()
}
