//! A game between a person and the machine: whose turn it is, and what each may do.

use crate::operator::{Decision, Player, Provenance};
use crate::rules::{Color, Effort, Game, Move, Outcome, Record, written_moves};
use crate::text::excerpt;

/// The tag that says which side the machine now has, if the players' names do not.
const SIDE_TAG: &str = "ManiacSide";

/// The person's name in a record.
pub(super) const HUMAN: &str = "Human";

/// A record with no players yet. `date` is as PGN writes it.
pub(super) fn dated_record(game: Game, date: &str) -> Record {
    let mut record = Record::of(game);
    record.set_tag("Event", "maniac play");
    record.set_tag("Date", date);
    record
}

/// Why a move or a request was not carried out. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Refusal(pub String);

/// A record in which the machine plays one side, or for the moment neither.
#[derive(Clone, Debug)]
pub(crate) struct Sitting {
    record: Record,
    machine_side: Option<Color>,
}

impl Sitting {
    /// Goes on from the end of `record`, as it is.
    pub(crate) fn new(mut record: Record, machine_side: Option<Color>) -> Sitting {
        record.outcome = record.outcome.or(outcome_by_rule(&record.game));
        Sitting {
            record,
            machine_side,
        }
    }

    /// A new record of `game` between a person and the machine. `date` is as PGN writes it.
    pub(crate) fn start(
        game: Game,
        human: Color,
        player: &Player,
        date: &str,
    ) -> Result<Sitting, Refusal> {
        Sitting::resume(dated_record(game, date), Some(human), player)
    }

    /// Goes on with a saved game. The person has `human`, or the side that they had, or the side to move.
    ///
    /// Names that the record has are kept. If another program takes over, a comment says where.
    pub(crate) fn resume(
        mut record: Record,
        human: Option<Color>,
        player: &Player,
    ) -> Result<Sitting, Refusal> {
        player
            .check_rules(record.game.rules())
            .map_err(|why| Refusal(why.to_string()))?;
        let tagged = Color::ALL
            .into_iter()
            .find(|side| record.tag(SIDE_TAG) == Some(&side.to_string()));
        let named = match record.machine_sides()[..] {
            [side] => Some(side),
            _ => None,
        };
        let had = tagged.or(named);
        let machine = !human
            .or(had.map(|side| !side))
            .unwrap_or(record.game.position().turn());

        let name = player.provenance().player_name();
        let last = record.game.moves().len().checked_sub(1);
        let earlier = Provenance::from_record(&record).map(|earlier| earlier.player_name());
        let earlier = earlier.or(record.player(machine).map(str::to_owned));
        let takes_over = had != Some(machine) || earlier.as_ref() != Some(&name);
        if let Some(last) = last.filter(|_| takes_over) {
            record.add_comment(last, &format!("({name} has {machine} from here)"));
        }
        for (side, name) in [(!machine, HUMAN), (machine, &name)] {
            if record.player(side).is_none() || last.is_none() {
                record.set_tag(&side.to_string(), name);
            }
        }
        if tagged.is_some() || record.machine_sides() != [machine] {
            record.set_tag(SIDE_TAG, machine.to_string());
        }
        player.provenance().write_tags(&mut record);
        Ok(Sitting::new(record, Some(machine)))
    }

    pub(crate) fn record(&self) -> &Record {
        &self.record
    }

    pub(crate) fn game(&self) -> &Game {
        &self.record.game
    }

    fn turn(&self) -> Color {
        self.game().position().turn()
    }

    /// The side that the machine does not play; if it plays neither, the side to move.
    pub(crate) fn human(&self) -> Color {
        self.machine_side.map_or(self.turn(), |machine| !machine)
    }

    pub(crate) fn is_machine_to_move(&self) -> bool {
        self.record.outcome.is_none() && self.machine_side == Some(self.turn())
    }

    /// Whether the game is over by the person's word, and not by the rules.
    pub(crate) fn is_resigned(&self) -> bool {
        self.record.outcome == Some(Outcome::Win(!self.human()))
            && outcome_by_rule(self.game()) != self.record.outcome
    }

    /// How the game ended, if it has.
    pub(crate) fn ending(&self) -> Option<String> {
        let outcome = self.record.outcome?;
        Some(match self.game().ending() {
            Some(ending) if ending.outcome() == outcome => ending.to_string(),
            _ if self.is_resigned() => format!("{} resigns", self.human()),
            _ => "The game is over".into(),
        })
    }

    /// Why the person may not move now, if that is so.
    pub(crate) fn check_turn(&self) -> Result<(), Refusal> {
        if self.record.outcome.is_some() {
            Err(Refusal(
                "The game is over: `undo` goes back into it, and `quit` leaves".into(),
            ))
        } else if self.turn() != self.human() {
            Err(Refusal("It is the machine's move".into()))
        } else {
            Ok(())
        }
    }

    /// Plays the person's move as it is typed, with or without its number.
    pub(crate) fn play_written(&mut self, text: &str) -> Result<(), Refusal> {
        self.check_turn()?;
        let unnumbered: String = written_moves(text).collect();
        let read = self.game().position().read_move(&unnumbered);
        self.force(read.map_err(|why| Refusal(format!("{}: {why}", excerpt(text))))?)
    }

    /// Plays a legal move for whichever side is to move, even past a draw that nobody claimed.
    pub(crate) fn force(&mut self, chosen: Move) -> Result<(), Refusal> {
        let played = self.record.game.play(chosen);
        played.map_err(|why| Refusal(format!("{chosen}: {why}")))?;
        self.record.outcome = outcome_by_rule(self.game());
        Ok(())
    }

    /// Plays the machine's move, and notes its time and score.
    pub(crate) fn accept(&mut self, decision: &Decision) {
        let effort = Effort::new(decision.time, decision.score);
        self.record
            .efforts
            .insert(self.game().moves().len(), effort);
        self.force(decision.played)
            .expect("a thought ends in a legal move");
    }

    /// The plies that [`Sitting::take_back`] would leave, if there is anything to take back.
    pub(crate) fn plies_before_undo(&self) -> Option<usize> {
        if self.record.outcome.is_some() && self.game().ending().is_none() {
            return Some(self.game().moves().len());
        }
        let mut plies = self.game().plies();
        plies.rposition(|(position, _)| position.turn() == self.human())
    }

    /// Takes back the person's resignation, or else their last move and any answer to it.
    pub(crate) fn take_back(&mut self) -> Result<(), Refusal> {
        let kept = self.plies_before_undo();
        self.go_back_to(kept.ok_or_else(|| Refusal("You have made no move to take back".into()))?);
        Ok(())
    }

    /// Keeps only the first `plies` moves.
    pub(crate) fn go_back_to(&mut self, plies: usize) {
        self.record.truncate(plies);
        self.record.outcome = outcome_by_rule(self.game());
    }

    pub(crate) fn resign(&mut self) -> Result<(), Refusal> {
        if self.record.outcome.is_some() {
            return self.check_turn();
        }
        self.record.outcome = Some(Outcome::Win(!self.human()));
        Ok(())
    }
}

fn outcome_by_rule(game: &Game) -> Option<Outcome> {
    game.ending().map(|ending| ending.outcome())
}
