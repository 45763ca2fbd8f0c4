//! Which of the fitted oddities a decision depends on, found by running it again without each.

use std::fmt;

use super::Player;
use crate::assembler::Define;
use crate::library::{self, RECORDED};
use crate::rules::{Move, Position};

/// A rule of `chess` that is there only because it fits the recorded games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct Oddity {
    /// The constant that turns it off at 0.
    pub setting: &'static str,
    pub description: &'static str,
}

const ODDITIES: [Oddity; 5] = [
    Oddity {
        setting: "SKIP_BLACK_KING",
        description: "the moves of Black's king do not add to Black's mobility",
    },
    Oddity {
        setting: "FEAR_FALSE_MATE",
        description: "it fears a mate even by a reply that is illegal",
    },
    Oddity {
        setting: "TIES_BY_MAN",
        description: "it breaks ties between equal moves by a chosen order of the men and their steps",
    },
    Oddity {
        setting: "COUNT_ILLEGAL",
        description: "its own illegal moves count as mobility",
    },
    Oddity {
        setting: "FEAR_CHECKS",
        description: "while it is in check it has no mobility at all",
    },
];

/// A decision that changes when an oddity is turned off. It displays as two or three sentences.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct Dependence {
    #[serde(flatten)]
    pub oddity: Oddity,
    /// What the machine plays without it.
    pub without: Move,
    pub without_san: String,
    /// The recorded decision, such as `kruskal 19`, if this is one that the oddity serves to match.
    pub fitted_to: Option<String>,
}

impl Oddity {
    /// Each oddity that the player's program has on, and the same player with it off.
    pub(crate) fn turned_off(player: &Player) -> impl Iterator<Item = (Oddity, Player)> {
        let is_on = |oddity: &Oddity| {
            player
                .program()
                .constant(oddity.setting)
                .is_some_and(|value| value != 0)
        };
        let without = |oddity: Oddity| {
            Some((
                oddity,
                player
                    .clone()
                    .with_defines(&[Define::new(oddity.setting, 0)])
                    .ok()?,
            ))
        };
        ODDITIES.into_iter().filter(is_on).filter_map(without)
    }
}

impl Dependence {
    /// `None` if the two moves are the same.
    pub(crate) fn new(
        oddity: Oddity,
        position: &Position,
        played: Move,
        without: Move,
    ) -> Option<Dependence> {
        (played != without).then(|| Dependence {
            oddity,
            without,
            without_san: position.san(without),
            fitted_to: recorded_decision(position, played),
        })
    }
}

/// Where the machine of 1956 played this move in this position, if it did.
fn recorded_decision(position: &Position, played: Move) -> Option<String> {
    let mut games = RECORDED
        .into_iter()
        .filter_map(|(name, _)| library::recorded_game(name));
    games.find_map(|named| {
        let game = &named.record.game;
        let mut decisions = named
            .plies_of(None)
            .into_iter()
            .map(|ply| (game.positions()[ply], game.moves()[ply]));
        let (there, _) =
            decisions.find(|(there, recorded)| there.repeats(position) && *recorded == played)?;
        Some(format!("{} {}", named.name, there.fullmove()))
    })
}

impl fmt::Display for Dependence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Oddity {
            setting,
            description,
        } = self.oddity;
        write!(f, "This choice depends on a fitted oddity: {description}. ")?;
        write!(
            f,
            "Without it (-D {setting}=0) the machine plays {}. ",
            self.without_san
        )?;
        match &self.fitted_to {
            Some(decision) => write!(
                f,
                "The oddity was fitted to this very move ({decision}), so the match is no finding about 1956."
            ),
            None => write!(
                f,
                "The oddity was fitted to the games of 1956, which do not have this move."
            ),
        }
    }
}
