//! Cuts PGN text into tokens, dropping what carries no meaning for the main line.
//!
//! Whatever is scanned is consumed, even on a fault, which keeps reading linear.

use super::Cause;
use super::tag::{self, is_space, span};
use crate::rules::illegal::SanError;
use crate::rules::san::San;
use crate::rules::{Color, LOS_ALAMOS, Outcome, descriptive};

/// Marks of check, merit and evaluation, and stray punctuation.
const MARKS: &str = "+#!?†‡‼⁇⁈⁉=±∓⩲⩱∞□/-–−.,…";
/// Words that people add to a score.
const REMARKS: [&str; 10] = [
    "ep",
    "ch",
    "mate",
    "checkmate",
    "stalemate",
    "check",
    "resigns",
    "white",
    "black",
    "draw",
];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Tag(&'a str, String),
    /// A comment in braces.
    Comment(&'a str),
    /// A comment after `;`.
    RestOfLine(&'a str),
    /// A line that begins with `%`, or a footnote in brackets.
    Skipped(&'a str),
    /// A move number, and the side that its dots suggest.
    Number(&'a str, Color),
    /// Something that ought to be a move.
    Word(&'a str),
    Result(Option<Outcome>),
    /// A score that PGN does not have, such as `1/2-0`.
    OddResult(&'a str),
    Open,
    Close,
    Fault(Cause),
}

#[derive(Clone, Debug)]
pub(super) struct Lexer<'a> {
    pub rest: &'a str,
    pub line: usize,
    at_line_start: bool,
    /// Whether this game has had a descriptive move. Books part those with `;`, which is then no comment.
    is_descriptive: bool,
}

/// Whether a word has the form of a move, on either board.
pub(super) fn is_move(word: &str) -> bool {
    let read = San::parse(word, LOS_ALAMOS.facts());
    !matches!(read, Err(SanError::Syntax(_))) || descriptive::length_at(word).is_some()
}

/// The result with which `text` starts, and its length.
pub(super) fn result_at(text: &str) -> Option<(Outcome, usize)> {
    const SCORES: [(&str, &str, Outcome); 5] = [
        ("1", "0", Outcome::Win(Color::White)),
        ("0", "1", Outcome::Win(Color::Black)),
        ("1/2", "1/2", Outcome::Draw),
        ("½", "½", Outcome::Draw),
        ("0.5", "0.5", Outcome::Draw),
    ];
    if odd_result_at(text).is_some() {
        return None;
    }
    let found = |(white, black, outcome)| Some((outcome, score_at(text, white, black)?));
    SCORES.into_iter().find_map(found)
}

/// The length of the score with which `text` starts, if it is one that only an arbiter gives.
fn odd_result_at(text: &str) -> Option<usize> {
    let found = |half| score_at(text, half, "0").or(score_at(text, "0", half));
    ["1/2", "½", "0.5"].into_iter().find_map(found)
}

/// Whether a word is `0-0`, which is castling in some scores and a double forfeit in others.
pub(super) fn is_two_noughts(word: &str) -> bool {
    score_at(word, "0", "0") == Some(word.len())
}

fn score_at(text: &str, white: &str, black: &str) -> Option<usize> {
    let is_gap = |c| matches!(c, ' ' | '\u{a0}');
    let dash = text.strip_prefix(white)?.trim_start_matches(is_gap);
    let second = dash.strip_prefix(['-', '‐', '‑', '–', '—', '−', ':'])?;
    let after = second.trim_start_matches(is_gap).strip_prefix(black)?;
    (!after.starts_with(char::is_alphanumeric)).then_some(text.len() - after.len())
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str) -> Lexer<'a> {
        Lexer {
            rest: text,
            line: 1,
            at_line_start: true,
            is_descriptive: false,
        }
    }

    pub(super) fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        if length > 0 {
            self.at_line_start = taken.ends_with('\n');
        }
        taken
    }

    pub(super) fn take_while(&mut self, test: impl Fn(char) -> bool) -> &'a str {
        self.take(span(self.rest, test))
    }

    /// Consumes one token, or one stretch of text that means nothing.
    pub(super) fn step(&mut self) -> Option<Token<'a>> {
        if let Some((outcome, length)) = result_at(self.rest) {
            self.take(length);
            return Some(Token::Result(Some(outcome)));
        }
        if let Some(length) = odd_result_at(self.rest) {
            return Some(Token::OddResult(self.take(length)));
        }
        let first = self.rest.chars().next()?;
        match first {
            '{' => return Some(self.comment()),
            '[' => return Some(self.bracket()),
            '(' | ')' | '}' | '*' => {
                self.take(1);
                return Some(match first {
                    '(' => Token::Open,
                    ')' => Token::Close,
                    '*' => Token::Result(None),
                    _ => Token::Fault(Cause::Unopened(first)),
                });
            }
            ';' if self.at_divider() => self.take(1),
            ';' => return Some(Token::RestOfLine(&self.take_while(|c| c != '\n')[1..])),
            '%' if self.at_line_start => {
                return Some(Token::Skipped(&self.take_while(|c| c != '\n')[1..]));
            }
            '$' => self.take(1 + span(&self.rest[1..], |c| c.is_ascii_digit())),
            '0'..='9' if self.at_number() => {
                let digits = self.take_while(|c| c.is_ascii_digit());
                let dots = self.take_while(|c| matches!(c, '.' | '…'));
                let side = if dots.len() > 1 {
                    Color::Black
                } else {
                    Color::White
                };
                return Some(Token::Number(digits, side));
            }
            _ if is_space(first) => self.take_while(is_space),
            _ if MARKS.contains(first) => {
                // Two hyphens are a null move, which must not pass unseen.
                let marks = self.take_while(|c| MARKS.contains(c));
                let dashes = marks.trim_matches(['.', '…', ',', '!', '?']);
                return matches!(dashes, "--" | "––" | "−−").then_some(Token::Word(dashes));
            }
            _ => return self.word(),
        };
        None
    }

    /// Whether the digits that come next are a move number, and not `0-0` or the null move `0000`.
    fn at_number(&self) -> bool {
        let after = self.rest.trim_start_matches('0');
        match self.rest.len() - after.len() {
            0 => true,
            1 if after.starts_with(is_space) => true,
            _ => after.starts_with(|c: char| c == '.' || c.is_ascii_digit()),
        }
    }

    /// Whether the `;` that comes next stands between two moves of a descriptive score.
    fn at_divider(&self) -> bool {
        let after = self.rest[1..].trim_start_matches([' ', '\t', '\u{a0}']);
        let goes_on = after.starts_with(|c: char| c.is_ascii_digit())
            || after.starts_with("O-O")
            || descriptive::length_at(after).is_some();
        self.is_descriptive && goes_on
    }

    fn word(&mut self) -> Option<Token<'a>> {
        if let Some(length) = descriptive::length_at(self.rest) {
            self.is_descriptive = true;
            return Some(Token::Word(self.take(length)));
        }
        let mut length = span(self.rest, |c| !is_space(c) && !"{}()[;$*+#!?,.".contains(c));
        // `exf6(Q)` is a promotion, not a variation.
        if let [b'(', b'Q' | b'R' | b'B' | b'N', b')', ..] = self.rest.as_bytes()[length..] {
            length += 3;
        }
        let mut word = self.take(length);
        if let Some(capture) = word
            .strip_suffix('e')
            .filter(|_| self.rest.starts_with(".p."))
        {
            self.take(".p.".len());
            word = if capture.is_empty() { "ep" } else { capture };
        }
        let is_remark = REMARKS
            .iter()
            .any(|remark| remark.eq_ignore_ascii_case(word));
        (!is_remark).then_some(Token::Word(word))
    }

    /// A comment in braces. If it is left open, it stops short of the next game's tags.
    pub(super) fn comment(&mut self) -> Token<'a> {
        for (at, found) in self.rest.match_indices(['}', '\n']) {
            if found == "}" {
                return Token::Comment(&self.take(at + 1)[1..at]);
            }
            if tag::starts_quoted(&self.rest[at + 1..]) {
                self.take(at);
                return Token::Fault(Cause::UnclosedComment);
            }
        }
        self.take(self.rest.len());
        Token::Fault(Cause::UnclosedComment)
    }

    /// A tag, or a footnote mark.
    fn bracket(&mut self) -> Token<'a> {
        let Some((name, after)) = tag::start(self.rest) else {
            let inside = &self.take_while(|c| c != ']' && c != '\n')[1..];
            if !self.rest.starts_with(']') || inside.contains('"') {
                self.take(usize::from(self.rest.starts_with(']')));
                return Token::Fault(Cause::UnclosedTag);
            }
            self.take(1);
            return Token::Skipped(inside);
        };
        self.take(self.rest.len() - after.len());
        let Some((value, length)) = tag::value(after) else {
            self.take_while(|c| c != '\n');
            return Token::Fault(Cause::UnclosedTag);
        };
        self.take(length);
        Token::Tag(name, value)
    }
}

impl<'a> Iterator for Lexer<'a> {
    /// A token and the line on which it starts.
    type Item = (Token<'a>, usize);

    fn next(&mut self) -> Option<Self::Item> {
        while !self.rest.is_empty() {
            let line = self.line;
            if let Some(token) = self.step() {
                self.is_descriptive &= !matches!(token, Token::Tag(..) | Token::Result(_));
                return Some((token, line));
            }
        }
        None
    }
}
