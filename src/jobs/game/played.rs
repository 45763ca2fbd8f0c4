//! A game that its player keeps, and hands in for each change: a person's move, or the machine's.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::Sitting;
use super::sitting::{HUMAN, dated_record};
use crate::jobs::games::GameView;
use crate::jobs::lamps::LampPanel;
use crate::jobs::spec::{ChosenProgram, GameSpec};
use crate::jobs::think::{Figures, ThinkProgress, Watcher};
use crate::jobs::{Job, Run};
use crate::machine::{Machine, Slice};
use crate::operator::{Decision, Detail, Player, Provenance, ThinkError, Thought};
use crate::rules::{Color, Effort, Game, Move, Position, Record};

/// The most orders in one piece of catching up.
const CATCH_UP_ORDERS: u64 = 5_000_000;

/// The page stores this, so its fields may be added to and never changed.
#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct PlayedGame {
    variant: String,
    /// Unless it began at the usual start.
    fen: Option<String>,
    /// Whether the person has given up.
    resigned: bool,
    moves: Vec<PlayedMove>,
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct PlayedMove {
    /// In coordinates.
    #[serde(rename = "move")]
    played: String,
    by: Mover,
}

/// Who really made a move.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
enum Mover {
    /// It came with a link, so nobody here made it.
    Given,
    Person,
    Machine(MachineMove),
}

#[derive(Clone, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct MachineMove {
    /// The program's, as a record has it.
    name: String,
    /// Of the program's words, since its author may edit it between two moves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    checksum: Option<u32>,
    #[serde(flatten)]
    figures: Figures,
}

/// A game, and the side that a person has in it. With none, the machine plays both.
#[derive(Clone, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct Seated {
    game: PlayedGame,
    person: Option<Color>,
}

/// A game as it stands, and what may be done next.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct GameState {
    /// What to keep.
    game: PlayedGame,
    view: GameView,
    /// The person's moves, if it is her turn.
    legal: Vec<Move>,
    /// Those that shift two men, as castling does, by the move of the one onto the other.
    onto_partner: BTreeMap<String, Move>,
    is_machine_to_move: bool,
    can_undo: bool,
}

impl Seated {
    fn sit(&self) -> Result<Sitting> {
        let PlayedGame { variant, fen, .. } = &self.game;
        let moves = self.game.moves.iter().map(|each| each.played.as_str());
        let spec = GameSpec {
            variant: Some(variant.clone()),
            fen: fen.clone(),
            odds: None,
            moves: moves.collect::<Vec<_>>().join(","),
        };
        let game = spec.game()?;
        ensure!(
            game.moves().len() == self.game.moves.len(),
            "the saved game is damaged: each of its moves must be one move"
        );
        let machine = (self.person).map_or(game.position().turn(), |person| !person);
        let mut sitting = Sitting::new(Record::of(game), Some(machine));
        if self.game.resigned && self.person.is_some() && sitting.record().outcome.is_none() {
            sitting.resign()?;
        }
        Ok(sitting)
    }

    /// The game as `sitting` now has it. A move that it has gained was made by `mover`.
    fn state(mut self, sitting: &Sitting, mover: Mover) -> GameState {
        let moves = sitting.game().moves();
        self.game.resigned = sitting.is_resigned();
        self.game.moves.truncate(moves.len());
        if let Some(gained) = moves.get(self.game.moves.len()) {
            self.game.moves.push(PlayedMove {
                played: gained.to_string(),
                by: mover,
            });
        }
        let view = GameView::new("", sitting.record());
        let may_move = self.person.is_some() && sitting.check_turn().is_ok();
        let position = sitting.game().position();
        let legal = if may_move {
            position.legal_moves()
        } else {
            Vec::new()
        };
        let partnered = |&step: &Move| Some((onto_partner(position, step)?.to_string(), step));
        GameState {
            onto_partner: legal.iter().filter_map(partnered).collect(),
            view: view.ended_by(&sitting.ending().unwrap_or_default()),
            legal,
            is_machine_to_move: match self.person {
                Some(_) => sitting.is_machine_to_move(),
                None => sitting.record().outcome.is_none(),
            },
            can_undo: sitting.plies_before_undo().is_some(),
            game: self.game,
        }
    }
}

/// If a move shifts a second man of the mover's, the first one's move onto him.
fn onto_partner(position: &Position, step: Move) -> Option<Move> {
    let after = position.play(step).ok()?;
    let mut own = (position.board().pieces()).filter(|(_, man)| man.color == position.turn());
    let (square, _) =
        own.find(|&(square, _)| square != step.from && after.board()[square].is_none())?;
    Some(Move::new(step.from, square))
}

#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct GameChange {
    seated: Seated,
    /// With none, the game is only refereed.
    #[cfg_attr(feature = "ts", ts(optional))]
    action: Option<GameAction>,
}

/// What the person does.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
enum GameAction {
    /// A move, in any notation.
    Play(String),
    Undo,
    Resign,
}

pub(crate) fn change(GameChange { seated, action }: GameChange) -> Result<GameState> {
    let mut sitting = seated.sit()?;
    match action {
        Some(GameAction::Play(text)) => sitting.play_written(&text)?,
        Some(GameAction::Undo) => sitting.take_back()?,
        Some(GameAction::Resign) => sitting.resign()?,
        None => {}
    }
    Ok(seated.state(&sitting, Mover::Person))
}

#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct TurnRequest {
    seated: Seated,
    /// The one that has the side to move.
    program: ChosenProgram,
}

/// The machine's turn, watched.
pub(crate) struct Turn {
    request: TurnRequest,
    sitting: Sitting,
    watcher: Watcher,
    thought: Thought,
    /// Set if the thought came to its end while it was catching up.
    end: Option<Result<Decision, ThinkError>>,
}

impl Job for Turn {
    type Request = TurnRequest;
    type Progress = ThinkProgress;
    type Output = GameState;

    fn start(request: TurnRequest) -> Result<Turn> {
        let sitting = request.seated.sit()?;
        ensure!(sitting.is_machine_to_move(), "it is not the machine's move");
        let ChosenProgram(player) = &request.program;
        Ok(Turn {
            watcher: Watcher::new(player, sitting.game().position(), true),
            thought: player.begin(sitting.game(), &Detail::Scores)?,
            end: None,
            sitting,
            request,
        })
    }

    fn progress(&mut self, lamps: &LampPanel) -> ThinkProgress {
        self.watcher.progress(self.thought.machine(), lamps)
    }
}

impl Run for Turn {
    type End = Result<GameState>;

    fn machine(&self) -> Option<&Machine> {
        Some(self.thought.machine())
    }

    fn advance(&mut self, slice: Slice) -> Option<Result<GameState>> {
        let end = self.end.take().or_else(|| self.thought.advance(slice))?;
        Some(end.map(|decision| self.play(&decision)).map_err(Into::into))
    }
}

impl Turn {
    /// Runs flat out toward the count of orders at which the same thought was left. It does a short
    /// piece at a time, and says whether it has arrived.
    pub(crate) fn catch_up(&mut self, orders: u64) -> Result<bool> {
        let behind = orders.saturating_sub(self.thought.machine().orders());
        if self.end.is_none() && behind > 0 {
            self.end = self
                .thought
                .advance(Slice::of_orders(behind.min(CATCH_UP_ORDERS)));
        }
        Ok(self.end.is_some() || behind <= CATCH_UP_ORDERS)
    }

    fn play(&mut self, decision: &Decision) -> GameState {
        self.sitting.accept(decision);
        let ChosenProgram(player) = &self.request.program;
        let mover = Mover::Machine(MachineMove {
            name: player.provenance().player_name(),
            checksum: Some(checksum(player)),
            figures: Figures::of(decision),
        });
        self.request.seated.clone().state(&self.sitting, mover)
    }
}

fn checksum(player: &Player) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for word in player.program().words() {
        hasher.update(&word.bits().to_le_bytes());
    }
    hasher.finalize()
}

#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct PgnRequest {
    seated: Seated,
    /// The person's opponent; or White, if there is no person. With none, the players have the names
    /// under which they moved.
    program: Option<ChosenProgram>,
    /// Black, if there is no person.
    against: Option<ChosenProgram>,
    /// As PGN writes it.
    date: String,
}

/// The game as `maniac play` would have saved it. Comments say where the given moves end, and where
/// a program was changed.
pub(crate) fn pgn(request: PgnRequest) -> Result<String> {
    let played = request.seated.sit()?;
    let moves = &request.seated.game.moves;
    let is_given = |each: &&PlayedMove| matches!(each.by, Mover::Given);
    let given = played
        .game()
        .up_to(moves.iter().take_while(is_given).count());
    let other_side = request.seated.person.unwrap_or(Color::Black);
    let mut record = match &request.program {
        Some(ChosenProgram(player)) => {
            let begun = Sitting::start(given, other_side, player, &request.date)?;
            begun.record().clone()
        }
        None => named_by_moves(played.game(), moves, &request.date),
    };
    if let Some(ChosenProgram(against)) = &request.against {
        let name = against.provenance().player_name();
        if record.player(!other_side) != Some(&name) {
            Provenance::remove_tags(&mut record);
        }
        record.set_tag(&other_side.to_string(), name);
    }
    record.game = played.game().clone();
    record.outcome = played.record().outcome;
    for (ply, each) in moves.iter().enumerate() {
        if let Mover::Machine(MachineMove { figures, .. }) = each.by {
            let effort = Effort::new(figures.time(), figures.score);
            record.efforts.insert(ply, effort);
        }
    }
    for ply in changes_of_program(moves) {
        record.add_comment(ply, "(the program had been changed since its last move)");
    }
    Ok(record.to_string())
}

/// The plies that were made by another version of a program than made that side's move before.
fn changes_of_program(moves: &[PlayedMove]) -> impl Iterator<Item = usize> {
    let checksum_at = |ply: usize| match &moves[ply].by {
        Mover::Machine(machine) => machine.checksum,
        _ => None,
    };
    (2..moves.len()).filter(move |&ply| {
        let checksums = checksum_at(ply - 2).zip(checksum_at(ply));
        checksums.is_some_and(|(earlier, later)| earlier != later)
    })
}

/// A record whose players are whoever last moved for each side.
fn named_by_moves(game: &Game, moves: &[PlayedMove], date: &str) -> Record {
    let mut record = dated_record(game.clone(), date);
    for (position, each) in game.positions().iter().zip(moves) {
        let name = match &each.by {
            Mover::Machine(machine) => &machine.name,
            Mover::Person => HUMAN,
            Mover::Given => continue,
        };
        record.set_tag(&position.turn().to_string(), name);
    }
    record
}
