//! Settings and numbers as a user types them: with arithmetic, but no symbols.

use std::fmt;
use std::str::FromStr;

use super::{Diagnostic, Expression, NoNames};
use crate::machine::Word;
use crate::text::{excerpt, printable};

/// Another value for one of a program's constants. It is parsed and displayed as `NAME=VALUE`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Define {
    pub name: String,
    pub value: i64,
    /// The value as it was typed.
    pub(super) written: String,
}

impl Define {
    pub(crate) fn new(name: &str, value: i64) -> Define {
        Define {
            name: name.into(),
            value,
            written: value.to_string(),
        }
    }

    /// A decimal from 1.0 up to 2.0 would pass for a negative word, so no program may be given one. It
    /// is refused only after assembly, since the program's own `.assert` can better say what it wants.
    pub(crate) fn refusal(&self) -> Option<Diagnostic> {
        beyond_a_word(&self.written)?;
        let Err(why) = Expression::parse(&self.written, "") else {
            return None;
        };
        Some(Diagnostic::error(None, format!("`-D {self}`: {why}")))
    }

    /// `base`, with each of `changes` added or put in place of its namesake.
    pub(crate) fn merged(base: &[Define], changes: &[Define]) -> Vec<Define> {
        let is_kept = |old: &&Define| {
            !changes
                .iter()
                .any(|new| new.name.eq_ignore_ascii_case(&old.name))
        };
        base.iter()
            .filter(is_kept)
            .chain(changes)
            .cloned()
            .collect()
    }
}

impl FromStr for Define {
    type Err = Diagnostic;

    /// A name alone means 1.
    fn from_str(text: &str) -> Result<Define, Diagnostic> {
        let (name, value) = text.split_once('=').unwrap_or((text, "1"));
        if name.trim().is_empty() {
            return Err(Diagnostic::error(None, "expected a name before the `=`"));
        }
        let number = match beyond_a_word(value.trim()) {
            Some(number) => number,
            None => Expression::parse(value, "")?.evaluate(&mut NoNames)?.number,
        };
        Ok(Define {
            name: name.trim().into(),
            value: number,
            written: value.trim().into(),
        })
    }
}

/// A plain decimal from 1.0 up to 2.0, as a count of 2^-39.
fn beyond_a_word(text: &str) -> Option<i64> {
    let number: f64 = text.parse().ok().filter(|_| text.starts_with("1."))?;
    (1.0..2.0)
        .contains(&number)
        .then(|| (number * 2_f64.powi(39)).round() as i64)
}

impl fmt::Display for Define {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&printable(&format!("{}={}", self.name, self.written)))
    }
}

/// The words of a list that commas or spaces divide: integers, fractions or tetrads.
pub(crate) fn read_words(list: &str) -> Result<Vec<Word>, String> {
    // To the assembler it would begin a comment, and the rest would be dropped.
    if list.contains(';') {
        return Err(format!(
            "\"{}\": put commas between the numbers, and write a fraction with a point, as in 0.25",
            excerpt(list)
        ));
    }
    let numbers = list
        .split(|c: char| c == ',' || c.is_whitespace())
        .filter(|number| !number.is_empty());
    let word = |number| {
        let word =
            Expression::parse(number, "").and_then(|expression| expression.word(&mut NoNames));
        word.map_err(|why| format!("\"{}\": {why}", excerpt(number)))
    };
    numbers.map(word).collect()
}
