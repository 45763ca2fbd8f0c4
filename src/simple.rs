//! The calls on the crate's first page. They take and give positions and moves as text, so they
//! serve every board.

use std::sync::Arc;

use crate::assembler::{Diagnostics, Program};
use crate::contest::{Conditions, Contest, Contestant, Playing, System, Terms};
use crate::jobs;
use crate::library::{self, InMemory};
use crate::machine::Micros;
use crate::operator::{Detail, Node, Player, ThinkError};
use crate::rules::{self, Game, LOS_ALAMOS, Outcome};
use crate::text::{excerpt, nearest};

/// Why one of this crate's top-level calls failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No built-in program has that name.
    #[error("{0}")]
    Name(String),
    /// The settings do not suit the program.
    #[error(transparent)]
    Assembly(#[from] Diagnostics),
    /// The position is badly written, or impossible.
    #[error("{0}")]
    Position(String),
    /// The game is over, or the program went wrong.
    #[error(transparent)]
    Think(#[from] ThinkError),
}

/// Assembles a built-in program, such as `chess`, `chess-8x8` or `sqrt`, with some settings changed.
pub fn built_in(name: &str, settings: &[(&str, i64)]) -> Result<Program, Error> {
    let Some(entry) = library::named(name) else {
        let names = library::catalog().iter().map(|entry| entry.name.as_str());
        let hint = nearest(name, names).map(|meant| format!("; did you mean `{meant}`?"));
        return Err(Error::Name(format!(
            "there is no built-in program called `{}`{}",
            excerpt(name),
            hint.unwrap_or_default()
        )));
    };
    Ok(library::assemble(
        entry.source(),
        settings,
        &InMemory::new(),
    )?)
}

/// The machine's move, and the search that led to it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Choice {
    /// The move in coordinates, such as `e1f3`.
    pub played: String,
    /// The move in algebraic notation, such as `Nf3`.
    pub san: String,
    /// The score that the machine printed, from its own side.
    pub score: i64,
    /// The orders that it ran.
    pub orders: u64,
    /// The simulated time of those orders.
    pub time: Micros,
    /// The moves that it tried, in order. It is empty if the program lacks the labels that show them.
    pub tree: Vec<Tried>,
}

/// A move in the machine's search.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tried {
    /// The move in coordinates.
    pub played: String,
    /// From the machine's side, or `None` if it dropped the move, as it does one that is illegal.
    pub score: Option<i64>,
    /// Whether the score is only a bound, because a cut-off here or further down left moves untried.
    pub is_bound: bool,
    /// The replies, down to the depth that was asked for.
    pub replies: Vec<Tried>,
}

impl Tried {
    fn under(parent: &Node) -> Vec<Tried> {
        let tried = |node: &Node| {
            Some(Tried {
                played: node.tried?.to_string(),
                score: node.score,
                is_bound: node.bound.is_some(),
                replies: Tried::under(node),
            })
        };
        parent.children.iter().filter_map(tried).collect()
    }
}

/// Has the machine think about a position in FEN, and takes down the first `depth` plies of its search.
///
/// The FEN shows which board is meant. A tree of more than 20,000 moves is an error.
pub fn think(player: &Player, fen: &str, depth: usize) -> Result<Choice, Error> {
    let position = rules::read_fen(fen).map_err(|why| Error::Position(why.to_string()))?;
    let detail = match depth {
        0 => Detail::Scores,
        _ => Detail::Tree {
            branch: Vec::new(),
            depth,
        },
    };
    let decision = player.decide(&Game::new(position), &detail)?;
    Ok(Choice {
        played: decision.played.to_string(),
        san: position.san(decision.played),
        score: decision.score,
        orders: decision.orders,
        time: decision.time,
        tree: match depth {
            0 => Vec::new(),
            _ => Tried::under(&decision.search),
        },
    })
}

/// How a match went, for the first of its two players.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct MatchScore {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// Every game, with the machine's time and score for each move.
    pub pgn: String,
}

/// Plays a match on this thread, as `maniac match` does with its default settings.
///
/// Each pair of games begins with the same few random moves, which are the same in every run, and
/// the players change colours. A program that goes wrong forfeits that game.
pub fn play_match(first: &Player, second: &Player, games: u64) -> Result<MatchScore, Error> {
    let rules = first.rules().or(second.rules()).unwrap_or(LOS_ALAMOS);
    first.check_rules(rules)?;
    second.check_rules(rules)?;
    let conditions = Conditions::new(rules.start(), &Terms::new(System::Match, games))
        .expect("no game is over at its start");
    let contestants = [first, second].map(|player| Contestant::machine(player.clone()));
    let contest = Arc::new(Contest::between(contestants, conditions));
    let mut score = MatchScore::default();
    for index in 0..games {
        let game = jobs::finish(&mut Playing::new(Arc::clone(&contest), index), |_| {});
        match game.outcome {
            Outcome::Draw => score.draws += 1,
            Outcome::Win(winner) if game.fixture.players[winner.fold(0, 1)] == 0 => score.wins += 1,
            Outcome::Win(_) => score.losses += 1,
        }
        score.pgn += &game.record.to_string();
    }
    Ok(score)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_that_rests_on_a_deeper_cut_off_is_a_bound() {
        let player = Player::new(built_in("chess-strong", &[]).unwrap());
        let choice = think(&player, "k5/2p3/6/1K4/1P4/6 w", 2).unwrap();
        let first = choice.tree.iter().find(|each| each.played == "b3c4");
        let mut replies = first.unwrap().replies.iter();
        let reply = replies.find(|each| each.played == "a6b6").unwrap();
        assert_eq!((reply.score, reply.is_bound), (Some(12), true));
    }
}
