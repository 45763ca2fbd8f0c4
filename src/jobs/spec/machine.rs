//! A program with something in its reader, as a request names it.

use anyhow::{Context, Result, anyhow, ensure};
use serde::Deserialize;

use super::{ChosenProgram, GameSpec};
use crate::assembler::read_words;
use crate::debugger::{Change, Debugger};
use crate::library;
use crate::machine::Machine;
use crate::operator::Player;
use crate::rules::{Game, LOS_ALAMOS, Position};

#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct MachineSpec {
    /// Without this, it is the one that plays the game.
    program: Option<ChosenProgram>,
    /// The position to punch. Without this or `numbers`, it is the game's start or the sample tape.
    game: Option<GameSpec>,
    /// As for `--numbers`.
    numbers: Option<String>,
}

/// A machine that is ready to start.
#[derive(Clone)]
pub(crate) struct Loaded {
    pub player: Player,
    pub machine: Machine,
    /// The game whose position is on the tape, if one is.
    pub game: Option<Game>,
}

impl Loaded {
    pub(crate) fn position(&self) -> Option<Position> {
        self.game.as_ref().map(|game| *game.position())
    }

    pub(crate) fn debugger(&self) -> Debugger {
        let program = self.player.program().clone();
        Debugger::new(program, self.machine.clone(), self.player.max_orders())
    }
}

impl MachineSpec {
    pub(crate) fn load(self) -> Result<Loaded> {
        let named = self.program.map(|ChosenProgram(player)| player);
        let game = (self.game.map(|spec| game_for(spec, named.as_ref()))).transpose()?;
        let player = named.map_or_else(|| usual_player(game.as_ref()), Ok)?;
        ensure!(
            game.is_none() || self.numbers.is_none(),
            "the reader takes a position or numbers, but not both"
        );
        let start = || Some(Game::new(player.rules()?.start()));
        let game = game.or_else(start).filter(|_| self.numbers.is_none());
        let tape = match (&game, &self.numbers) {
            (Some(game), _) => {
                player.check_rules(game.rules())?;
                game.tape()
            }
            (None, Some(numbers)) => {
                read_words(numbers).map_err(|why| anyhow!("the tape: {why}"))?
            }
            (None, None) => library::sample_tape(player.program()).unwrap_or_default(),
        };
        let mut machine = player.machine();
        Change::check_tape(&machine, &tape)?;
        machine.devices.reader.extend(tape);
        Ok(Loaded {
            player,
            machine,
            game,
        })
    }
}

/// Moves that name neither a variant nor a position are of the program's own game.
fn game_for(mut spec: GameSpec, player: Option<&Player>) -> Result<Game> {
    if spec.variant.is_none() && spec.fen.is_none() {
        let rules = player.and_then(Player::rules);
        spec.variant = rules.map(|rules| rules.name().into());
    }
    spec.game()
}

fn usual_player(game: Option<&Game>) -> Result<Player> {
    let name = game.map_or(LOS_ALAMOS, Game::rules).program();
    let built_in = library::named(name).context("no program plays that game")?;
    Ok(Player::new(built_in.assemble(&[])?))
}
