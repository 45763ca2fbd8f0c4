//! A line of source, as tokens.

use std::rc::Rc;
use std::sync::Arc;

use super::{Diagnostic, Line, Span, limits};
use crate::machine::{Order, Word};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Lexeme {
    /// An order, a directive or a symbol. Typographic variants are already made plain.
    Name(Rc<str>),
    Number(Numeral),
    /// The fraction 1.0, which is a word only with a minus before it.
    One,
    Text(Rc<str>),
    Mark(&'static str),
    /// The `=` of `X =5`: joined to what follows it, and not to what goes before.
    LiteralSign,
}

/// A number with its spelling, so that 0.5 is not quoted as 274877906944.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Numeral {
    pub value: i64,
    pub written: Arc<str>,
}

impl Numeral {
    pub(crate) fn new(value: i64, written: &str) -> Numeral {
        Numeral {
            value,
            written: written.into(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Token {
    pub lexeme: Lexeme,
    pub span: Span,
}

impl Token {
    pub(crate) fn name(&self) -> Option<&str> {
        match &self.lexeme {
            Lexeme::Name(name) => Some(name),
            _ => None,
        }
    }

    pub(crate) fn is(&self, mark: &str) -> bool {
        match self.lexeme {
            Lexeme::Mark(own) => own == mark,
            Lexeme::LiteralSign => mark == "=",
            _ => false,
        }
    }
}

/// Longer marks come before their beginnings.
const MARKS: [&str; 28] = [
    "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "+", "-", "*", "/", "%", "&", "|", "^", "~",
    "!", "<", ">", "=", "(", ")", "[", "]", ",", ":", "@",
];
const PRIMES: [char; 4] = ['\'', '’', '′', '´'];
const MINUSES: [char; 3] = ['-', '−', '–'];
/// What editors leave of `→` in an encoding that lacks it, and its UTF-8 read as Windows-1252.
const LOST_ARROWS: [&str; 4] = ["?", "\u{1A}", "\u{FFFD}", "â†’"];
const QUOTES: [char; 3] = ['"', '“', '”'];

/// 1.0, as a count of 2^-39.
pub(super) const UNIT: f64 = (1_u64 << 39) as f64;
const LARGEST_DECIMAL: f64 = 1e6;

fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '.'
}

pub(super) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}' | '\u{1A}')
}

/// The tokens of a line, up to its comment or to the error that cut it short.
pub(super) fn tokens(text: &str, line: Line) -> (Vec<Token>, Option<Diagnostic>) {
    let mut found = Vec::new();
    if text.len() > limits::LINE_BYTES {
        let message = format!("this line is longer than {} bytes", limits::LINE_BYTES);
        return (found, Some(Diagnostic::error(line.start(), message)));
    }
    let mut rest = text.trim_start_matches(is_blank);
    while !rest.is_empty() && !rest.starts_with(';') {
        let (length, lexeme) = lexeme(rest);
        let start = text.len() - rest.len();
        let span = Span {
            line,
            start,
            end: start + length,
        };
        let is_prefix = text[..start].ends_with(is_blank)
            && rest[length..].starts_with(|c| !is_blank(c) && c != ';');
        match lexeme {
            Ok(Lexeme::Mark("=")) if is_prefix => found.push(Token {
                lexeme: Lexeme::LiteralSign,
                span,
            }),
            Ok(lexeme) => found.push(Token { lexeme, span }),
            Err((message, help)) => {
                let error = escaped_quote(&found);
                let error = error.unwrap_or_else(|| Diagnostic::error(span, message).help(help));
                return (found, Some(error));
            }
        }
        rest = rest[length..].trim_start_matches(is_blank);
    }
    (found, None)
}

/// The likely cause of a line's error, if some text in it was ended by the `\"` of other languages.
fn escaped_quote(tokens: &[Token]) -> Option<Diagnostic> {
    let is_cut_off =
        |token: &&Token| matches!(&token.lexeme, Lexeme::Text(text) if text.ends_with('\\'));
    let text = tokens.iter().find(is_cut_off)?;
    let error = Diagnostic::error(
        text.span,
        "text cannot hold a double quote, even after `\\`",
    );
    Some(error.help("use single quotes inside it"))
}

pub(crate) const LOST_ARROW_HELP: &str = "save the file as UTF-8, or write `->` for the arrow";

type Lexed = Result<Lexeme, (String, &'static str)>;

/// The first lexeme of `text`, which is not empty, and its length in bytes.
fn lexeme(text: &str) -> (usize, Lexed) {
    let first = text.chars().next().unwrap_or_default();
    let after_first = &text[first.len_utf8()..];
    let run = text.find(|c| !is_name_part(c)).unwrap_or(text.len());
    if let Some((length, order)) = order_with_lost_arrow(text) {
        let message = format!("the arrow of `{order}` was lost when this file was saved");
        (length, Err((message, LOST_ARROW_HELP)))
    } else if first.is_ascii_digit() {
        (run, number(&text[..run]))
    } else if run > 0 || matches!(first, '÷' | '×' | '$') {
        name(text, run.max(first.len_utf8()))
    } else if QUOTES.contains(&first) {
        match after_first.split_once(QUOTES) {
            Some((inside, after)) => (text.len() - after.len(), Ok(Lexeme::Text(inside.into()))),
            None => (
                text.len(),
                Err(("this text has no closing quote".into(), "end it with `\"`")),
            ),
        }
    } else if MINUSES.contains(&first) {
        (first.len_utf8(), Ok(Lexeme::Mark("-")))
    } else if let Some(mark) = MARKS.into_iter().find(|mark| text.starts_with(mark)) {
        (mark.len(), Ok(Lexeme::Mark(mark)))
    } else {
        (
            first.len_utf8(),
            Err((
                format!("unexpected character {first:?}"),
                "a comment begins with `;`",
            )),
        )
    }
}

/// The order that `text` began with before its arrow was spoilt, and the bytes that it now takes.
fn order_with_lost_arrow(text: &str) -> Option<(usize, Order)> {
    let is_letter = |c: char| c.is_ascii_alphabetic();
    let after_source = text.trim_start_matches(is_letter);
    let after_arrow = LOST_ARROWS
        .iter()
        .find_map(|lost| after_source.strip_prefix(lost))?;
    let rest = after_arrow.trim_start_matches(is_letter);
    let source = &text[..text.len() - after_source.len()];
    let target = &after_arrow[..after_arrow.len() - rest.len()];
    let order = Order::named(&format!("{source}→{target}"))?;
    Some((text.len() - rest.len(), order))
}

/// A name whose first `run` bytes are known, with whatever arrow, minus and prime make it an order.
fn name(text: &str, run: usize) -> (usize, Lexed) {
    let mut name = text[..run].replace('×', "X");
    let mut rest = &text[run..];
    let arrow = |rest| {
        let plain =
            |rest: &'_ str| Some(rest.len() - rest.strip_prefix(MINUSES)?.strip_prefix('>')?.len());
        if str::starts_with(rest, '→') {
            Some('→'.len_utf8())
        } else {
            plain(rest)
        }
    };
    if let Some(length) = arrow(rest) {
        rest = &rest[length..];
        let target = rest.find(|c| !is_name_part(c)).unwrap_or(rest.len());
        name = format!("{name}→{}", &rest[..target]);
        rest = &rest[target..];
        if let Some(after) = rest.strip_prefix(MINUSES) {
            let magnitude = after
                .strip_prefix(['M', 'm'])
                .filter(|after| !after.starts_with(is_name_part));
            name += if magnitude.is_some() { "-M" } else { "-" };
            rest = magnitude.unwrap_or(after);
        }
    }
    if let Some(after) = rest.strip_prefix(PRIMES) {
        name.push('\'');
        rest = after;
    }
    let lexed = if name.len() > limits::NAME_BYTES {
        Err((
            format!("this name is longer than {} bytes", limits::NAME_BYTES),
            "shorten it",
        ))
    } else {
        Ok(Lexeme::Name(name.into()))
    };
    (text.len() - rest.len(), lexed)
}

fn number(text: &str) -> Lexed {
    let digits = text.replace('_', "").to_ascii_lowercase();
    let (radix, digits) = match digits.split_at_checked(2) {
        Some(("0x", digits)) => (16, digits),
        Some(("0b", digits)) => (2, digits),
        _ => (10, digits.as_str()),
    };
    let numeral = |value| Ok(Lexeme::Number(Numeral::new(value, text)));
    match (i64::from_str_radix(digits, radix), digits.parse::<f64>()) {
        (Ok(number), _) => numeral(number),
        (_, Ok(fraction)) if radix == 10 && digits.contains('.') => {
            match Word::from_fraction(fraction) {
                Some(word) => numeral(word.integer()),
                None if fraction == 1.0 => Ok(Lexeme::One),
                // No word can be mistaken for these, but an expression can compare or scale them.
                None if (2.0..=LARGEST_DECIMAL).contains(&fraction) => {
                    numeral((fraction * UNIT).round() as i64)
                }
                None => Err((
                    format!("the fraction {text} is out of range"),
                    FRACTION_RANGE,
                )),
            }
        }
        _ if !digits.is_empty() && digits.chars().all(|c| c.is_digit(radix)) => {
            Err(("this number is out of range".into(), "a word has 40 bigits"))
        }
        _ => Err((
            format!("`{text}` is not a number"),
            "write 255, 0xFF, 0b1111_1111 or 0.5; tetrads need `0x`",
        )),
    }
}

pub(super) const FRACTION_RANGE: &str =
    "a word holds fractions from -1.0 up to, but not including, 1.0";
