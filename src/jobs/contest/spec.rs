//! A contest, as a request names it.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{anyhow, bail, ensure};
use serde::{Deserialize, Serialize};

use crate::assembler::Define;
use crate::contest::state::Ledger;
use crate::contest::{
    Conditions, Contest, Entrant, Entry, Field, LeftOut, Names, Sprt, System, Tally, Terms, ideas,
};
use crate::jobs::spec::ProgramSpec;
use crate::operator::Player;
use crate::rules::LOS_ALAMOS;
use crate::text::{printable, thousands};

/// Every request names its whole contest, so the last few are kept, ready assembled.
static ARRANGED: Mutex<VecDeque<(ContestSpec, Arc<Contest>)>> = Mutex::new(VecDeque::new());
const MOST_ARRANGED: usize = 3;
/// The page holds a tally of every game, and shows them all.
const MOST_GAMES: u64 = 20_000;

/// The players and the terms of a match or a tournament. What is left out is as in the command.
#[derive(Clone, PartialEq, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct ContestSpec {
    system: System,
    /// In a gauntlet, the first meets the rest.
    entries: Vec<EntrySpec>,
    /// For each pairing.
    games: u64,
    adjudicate: bool,
    seed: Option<u64>,
    /// The simulated minutes that a move may take.
    minutes: Option<f64>,
    /// In a tournament, as `-D MOST_IDEAS`.
    most_ideas: Option<u32>,
    /// In a match, whether to stop as soon as the usual test is decided, as `--sprt` does.
    sprt: Option<bool>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) enum EntrySpec {
    Program {
        name: String,
        program: ProgramSpec,
        /// Where it was among the files that were handed in.
        #[cfg_attr(feature = "ts", ts(optional = nullable))]
        path: Option<String>,
        /// Whose it is, if that can be told. The page lets her next hand-in replace it.
        #[cfg_attr(feature = "ts", ts(optional = nullable))]
        student: Option<String>,
        /// The same, without the number that a course's site gave her.
        #[cfg_attr(feature = "ts", ts(optional = nullable))]
        student_name: Option<String>,
        /// Whether it was handed in as a link. If so, not even a built-in program is let off the limits.
        #[cfg_attr(feature = "ts", ts(optional = nullable))]
        is_pasted: Option<bool>,
    },
    /// What was handed in and cannot play. The reports name it.
    LeftOut(LeftOut),
}

impl ContestSpec {
    fn terms(&self) -> anyhow::Result<Terms> {
        ensure!(
            (1..=Terms::MOST_GAMES).contains(&self.games),
            "expected games, from 1 to {}",
            Terms::MOST_GAMES
        );
        let time_limit = self.minutes.map(Terms::time_limit).transpose();
        Ok(Terms {
            seed: self.seed.unwrap_or(Terms::USUAL_SEED),
            adjudicate: self.adjudicate,
            time_limit: time_limit.map_err(|why| anyhow!(why))?,
            sprt: self.sprt.unwrap_or(false).then_some(Sprt::USUAL),
            ..Terms::new(self.system, self.games)
        })
    }

    fn contest(&self) -> anyhow::Result<Contest> {
        let terms = self.terms()?;
        let contest = match self.system {
            System::Match => self.arrange_match(&terms)?,
            System::RoundRobin | System::Gauntlet => self.arrange_tournament(&terms)?,
        };
        let [games, most] = [contest.len(), MOST_GAMES].map(thousands);
        ensure!(
            contest.len() <= MOST_GAMES,
            "that is {games} games, and the page plays {most} at most; the command plays more"
        );
        Ok(contest)
    }

    fn arrange_match(&self, terms: &Terms) -> anyhow::Result<Contest> {
        let player = |entry: &EntrySpec| match entry {
            EntrySpec::Program { name, program, .. } => {
                Ok((printable(name), Entrant::Program(program.player()?.into())))
            }
            EntrySpec::LeftOut(left_out) => bail!("{left_out}"),
        };
        let [a, b] = &self.entries[..] else {
            bail!("a match has two players");
        };
        let (first_name, first) = player(a)?;
        let (second_name, second) = player(b)?;
        let entrants = [first, second];
        let rules = Entrant::common_rules(&entrants)?.unwrap_or(LOS_ALAMOS);
        let [first, second] = entrants.map(|entrant| entrant.contestant(rules, terms));
        let contestants = [first?.named(first_name), second?.named(second_name)];
        Ok(Contest::between(
            contestants,
            Conditions::new(rules.start(), terms)?,
        ))
    }

    fn arrange_tournament(&self, terms: &Terms) -> anyhow::Result<Contest> {
        let is_program = |entry: &&EntrySpec| matches!(entry, EntrySpec::Program { .. });
        Field::check_size(self.entries.iter().filter(is_program).count())?;
        let entries = self.entries.iter().enumerate();
        let field = Field {
            entries: entries
                .map(|(place, entry)| self.entry(place, entry))
                .collect(),
        };
        let rules = field.commonest_rules().unwrap_or(LOS_ALAMOS);
        field.admit(Conditions::new(rules.start(), terms)?, terms)
    }

    fn entry(&self, place: usize, entry: &EntrySpec) -> Result<Entry, LeftOut> {
        match entry {
            EntrySpec::Program {
                name,
                program,
                path,
                is_pasted,
                ..
            } => {
                let names = Names::new(name, path.as_ref().unwrap_or(name));
                let player = self.player(program, is_pasted.unwrap_or(false));
                let player = player.map_err(|error| LeftOut::failing(&names.long, &error))?;
                Ok(Entry {
                    entrant: Entrant::Program(player.into()),
                    names: Some(names),
                    is_challenger: place == 0,
                })
            }
            EntrySpec::LeftOut(left_out) => Err(LeftOut::new(&left_out.name, &left_out.reason)),
        }
    }

    /// An entry's program, under the organiser's limit. Whatever it says, it runs on the standard machine.
    fn player(&self, program: &ProgramSpec, is_pasted: bool) -> anyhow::Result<Player> {
        let limit = self
            .most_ideas
            .map(|most| Define::new(ideas::LIMIT, most.into()));
        let own: Result<Vec<Define>, _> = program.defines.iter().map(|text| text.parse()).collect();
        let own = own.map_err(|why| anyhow!("a setting: {why}"))?;
        let defines = Define::merged(&own, limit.as_slice());
        let player = ideas::load_within_limit(&defines, |defines| {
            let limited = ProgramSpec {
                defines: defines.iter().map(Define::to_string).collect(),
                timing: None,
                ..program.clone()
            };
            limited.player()
        })?;
        if is_pasted && let Some(most) = self.most_ideas {
            ideas::check(&player, most.into())?;
        }
        Ok(player)
    }
}

/// The contest of a request, ready to play. The command makes one itself; the page sends a [`ContestSpec`].
#[derive(Clone, Deserialize)]
#[serde(try_from = "ContestSpec")]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(as = "ContestSpec"))]
pub(crate) struct ChosenContest(pub Arc<Contest>);

impl TryFrom<ContestSpec> for ChosenContest {
    type Error = String;

    fn try_from(spec: ContestSpec) -> Result<ChosenContest, String> {
        let mut arranged = ARRANGED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, contest)) = arranged.iter().find(|(known, _)| *known == spec) {
            return Ok(ChosenContest(Arc::clone(contest)));
        }
        let contest = Arc::new(spec.contest().map_err(|error| format!("{error:#}"))?);
        arranged.truncate(MOST_ARRANGED - 1);
        arranged.push_front((spec, Arc::clone(&contest)));
        Ok(ChosenContest(contest))
    }
}

/// A contest, and the tallies of its finished games in any order. Those of other players are passed over.
#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct GamesSoFar {
    contest: ChosenContest,
    games: Vec<Tally>,
}

impl GamesSoFar {
    pub(crate) fn contest(&self) -> anyhow::Result<&Contest> {
        self.contest.0.check_playable()?;
        Ok(&self.contest.0)
    }

    /// Each tally, with its place in the request.
    pub(crate) fn ledger(&self) -> Ledger<(usize, &Tally)> {
        let mut ledger = Ledger::new(&self.contest.0);
        for (place, tally) in self.games.iter().enumerate() {
            ledger.insert(&tally.players, tally.opening, (place, tally));
        }
        ledger
    }
}
