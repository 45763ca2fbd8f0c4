//! Why an entry does not play.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::assembler::{Diagnostics, LOST_ARROW_HELP};
use crate::text::printable;

/// An entry that could not take part.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct LeftOut {
    pub name: String,
    /// In one line.
    pub reason: String,
}

impl LeftOut {
    /// A reason that begins with a file in the entry's folder need not name the folder again.
    pub(crate) fn new(name: &str, reason: &str) -> LeftOut {
        let folder = name.trim_end_matches(|c| !matches!(c, '/' | '\\'));
        let reason = reason.strip_prefix(folder).unwrap_or(reason);
        LeftOut {
            name: printable(name),
            reason: printable(reason),
        }
    }

    /// An entry whose program could not be loaded.
    pub(crate) fn failing(name: &str, error: &anyhow::Error) -> LeftOut {
        LeftOut::new(name, &in_one_line(error))
    }
}

/// An error; or of the assembler's errors, the first.
pub(super) fn in_one_line(error: &anyhow::Error) -> String {
    let problems = error.downcast_ref().map(Diagnostics::problems);
    let first = problems
        .into_iter()
        .flatten()
        .find(|problem| problem.is_error);
    let Some(problem) = first else {
        return error.to_string();
    };
    let place = (problem.location).map(|at| format!("{}:{}: ", at.file, at.line));
    // The other kinds of help are for one who has the source in front of her.
    let remedy = (problem.help)
        .filter(|help| help == LOST_ARROW_HELP)
        .map(|help| format!("; {help}"));
    [place, Some(problem.message), remedy]
        .into_iter()
        .flatten()
        .collect()
}

impl fmt::Display for LeftOut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is left out: {}", self.name, self.reason)
    }
}
