//! The operator: punches a position on tape, runs the machine, and reads the printer and the store.
//!
//! Nothing here chooses, filters or corrects a move. The referee only says whether the one that the
//! machine printed is legal.

mod error;
mod inspect;
mod oddities;
mod player;
mod provenance;
mod replayed;
mod search;
#[cfg(test)]
mod tests;
mod thought;
pub(crate) mod timing_file;

pub use error::ThinkError;
pub use player::Player;
pub use replayed::ReplayError;

pub(crate) use inspect::{BEST_LABELS, Inspector, SearchState};
pub(crate) use oddities::{Dependence, Oddity};
pub(crate) use provenance::Provenance;
pub(crate) use replayed::{ReplayedGame, ReplayedMove, SOURCE_MINUTES};
pub(crate) use search::{Bound, Detail, Node, Recorder, Scoring, Trail, Visit, Window};
pub(crate) use thought::{Decision, Thought};
