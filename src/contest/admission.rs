//! Who may play in a tournament, and under which name.

use std::collections::HashSet;

use anyhow::ensure;
use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthChar;

use super::{Conditions, Contest, Entrant, LeftOut, Terms, pennies};
use crate::operator::Player;
use crate::rules::{self, Rules};
use crate::text::printable;

/// Fitting the ratings takes time as the cube of this.
const MOST_ENTRIES: usize = 500;

/// What an entry is called.
#[derive(Clone, Debug)]
pub(crate) struct Names {
    pub short: String,
    /// For when another has the same short name, and for when it is left out.
    pub long: String,
}

impl Names {
    pub(crate) fn new(short: &str, long: &str) -> Names {
        Names {
            short: printable(short),
            long: printable(long),
        }
    }
}

pub(crate) struct Entry {
    pub entrant: Entrant,
    /// An engine names itself.
    pub names: Option<Names>,
    /// Whether in a gauntlet it meets all who are not. Challengers are entered first.
    pub is_challenger: bool,
}

/// The entries that have been read, and those that could not be.
#[derive(Default)]
pub(crate) struct Field {
    pub entries: Vec<Result<Entry, LeftOut>>,
}

impl Field {
    /// An error if so many entries are too many. Ask before assembling them.
    pub(crate) fn check_size(entries: usize) -> anyhow::Result<()> {
        ensure!(
            entries <= MOST_ENTRIES,
            "a tournament has at most {MOST_ENTRIES} entries"
        );
        Ok(())
    }

    /// The game that most entries say they play, so that one stray file cannot change it.
    pub(crate) fn commonest_rules(&self) -> Option<&'static dyn Rules> {
        let votes = |rules: &&'static dyn Rules| {
            self.entries
                .iter()
                .flatten()
                .filter(|entry| entry.entrant.rules() == Some(*rules))
                .count()
        };
        rules::ALL
            .into_iter()
            .rev()
            .filter(|rules| votes(rules) > 0)
            .max_by_key(votes)
    }

    /// Leaves out the programs of other games, and gives every entry a name of its own.
    pub(crate) fn admit(self, conditions: Conditions, terms: &Terms) -> anyhow::Result<Contest> {
        let rules = conditions.start.rules();
        let mut register = Register::of(&self.entries);
        let mut admissions = Vec::new();
        let mut contestants = Vec::new();
        let mut challengers = 0;
        for entry in self.entries {
            let entry = match entry.and_then(|entry| entry.fit_for(rules)) {
                Ok(entry) => entry,
                Err(left_out) => {
                    admissions.push(Err(left_out));
                    continue;
                }
            };
            let mut contestant = entry.entrant.contestant(rules, terms)?;
            let wanted = match entry.names {
                Some(names) => register.choose(names),
                None => contestant.name,
            };
            contestant.name = register.take(wanted);
            admissions.push(Ok(contestants.len()));
            contestants.push(contestant);
            challengers += usize::from(entry.is_challenger);
        }
        Ok(Contest {
            admissions,
            ..Contest::new(terms.system, contestants, challengers, conditions)
        })
    }
}

impl Entry {
    fn fit_for(self, rules: &'static dyn Rules) -> Result<Entry, LeftOut> {
        let why = self
            .entrant
            .player()
            .and_then(|player| why_unfit(player, rules));
        match why.zip(self.names.as_ref()) {
            Some((why, names)) => Err(LeftOut::new(&names.long, &why)),
            None => Ok(self),
        }
    }
}

fn why_unfit(player: &Player, rules: &'static dyn Rules) -> Option<String> {
    if pennies::is_played_by(player.program()) {
        return Some("it is a penny machine, and those meet only in `maniac match`".into());
    }
    player.check_rules(rules).err().map(|why| why.to_string())
}

/// Gives out names, no two of which look alike. It holds each as its [`look`].
struct Register {
    short_names: Vec<String>,
    taken: HashSet<String>,
}

impl Register {
    fn of(entries: &[Result<Entry, LeftOut>]) -> Register {
        let names = entries
            .iter()
            .flatten()
            .filter_map(|entry| entry.names.as_ref());
        Register {
            short_names: names.map(|names| look(&names.short)).collect(),
            taken: HashSet::new(),
        }
    }

    /// The short name, unless another entry has it too.
    fn choose(&self, Names { short, long }: Names) -> String {
        let own = look(&short);
        let namesakes = self.short_names.iter().filter(|&other| *other == own);
        if namesakes.count() > 1 { long } else { short }
    }

    /// `wanted`, with a number after it if it is taken.
    fn take(&mut self, wanted: String) -> String {
        let mut name = wanted.clone();
        let mut copies = 1;
        while !self.taken.insert(look(&name)) {
            copies += 1;
            name = format!("{wanted} #{copies}");
        }
        name
    }
}

/// What is the same for names that look the same, such as the two ways in which Unicode spells Zoë.
pub(super) fn look(name: &str) -> String {
    let visible: String = name.nfkc().filter(|c| c.width() != Some(0)).collect();
    visible.split_whitespace().collect::<Vec<_>>().join(" ")
}
