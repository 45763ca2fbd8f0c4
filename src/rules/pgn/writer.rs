//! The export format. No tag or comment can break out of its quotes or braces.

use std::fmt::{self, Write};

use super::Record;
use crate::rules::{Color, STANDARD};

const LINE_WIDTH: usize = 79;

/// The tags that every game has, before `Result`, with their values when unknown.
pub(super) const ROSTER: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let result = self
            .outcome
            .map_or("*".to_owned(), |outcome| outcome.to_string());
        self.write_tags(f, &result)?;
        f.write_char('\n')?;
        self.write_moves(f, &result)?;
        f.write_str("\n\n")
    }
}

impl Record {
    fn write_tags(&self, f: &mut fmt::Formatter<'_>, result: &str) -> fmt::Result {
        let rules = self.game.rules();
        let start = self.game.start();
        // One move may be legal on both boards, so only a longer game shows that it is on 8x8.
        let variant = match rules.facts().is_assumed {
            true => (self.game.moves().len() < 2).then_some("Standard"),
            false => Some(rules.name()),
        };
        let fen = (*start != STANDARD.start()).then(|| start.fen());
        let mut tags = ROSTER
            .map(|(name, unknown)| (name, self.tag(name).unwrap_or(unknown)))
            .to_vec();
        tags.push(("Result", result));
        tags.extend(variant.map(|name| ("Variant", name)));
        tags.extend(
            fen.iter()
                .flat_map(|fen| [("SetUp", "1"), ("FEN", fen.as_str())]),
        );
        let is_standard = |name: &str| {
            let mut names = ROSTER
                .iter()
                .map(|&(name, _)| name)
                .chain(["Result", "Variant", "SetUp", "FEN"]);
            names.any(|standard| standard.eq_ignore_ascii_case(name))
        };
        tags.extend(self.tags().filter(|(name, _)| !is_standard(name)));
        let legal = |name: &str| name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        tags[ROSTER.len() + 1..].sort_by_key(|(name, _)| legal(name));
        for (name, value) in tags {
            let name = legal(name);
            let value = value
                .replace('\\', r"\\")
                .replace('"', "\\\"")
                .replace(char::is_control, " ");
            writeln!(f, "[{name:_<1} \"{value}\"]")?;
        }
        Ok(())
    }

    fn write_moves(&self, f: &mut fmt::Formatter<'_>, result: &str) -> fmt::Result {
        let comments = self.written_comments();
        let mut text = Wrapped { out: f, column: 0 };
        let mut interrupted = true;
        for (ply, (position, played)) in self.game.plies().enumerate() {
            let san = position.san(played);
            if interrupted || position.turn() == Color::White {
                text.word(&format!("{} {san}", position.move_label()))?;
            } else {
                text.word(&san)?;
            }
            interrupted = false;
            if let Some(comment) = comments.get(&ply) {
                text.comment(comment)?;
                interrupted = true;
            }
        }
        text.word(result)
    }
}

/// Movetext, broken into lines between words.
struct Wrapped<'a, 'f> {
    out: &'a mut fmt::Formatter<'f>,
    column: usize,
}

impl Wrapped<'_, '_> {
    fn word(&mut self, word: &str) -> fmt::Result {
        let width = word.chars().count();
        if self.column > 0 && self.column + 1 + width > LINE_WIDTH {
            self.out.write_char('\n')?;
            self.column = 0;
        } else if self.column > 0 {
            self.out.write_char(' ')?;
            self.column += 1;
        }
        self.column += width;
        self.out.write_str(word)
    }

    fn comment(&mut self, comment: &str) -> fmt::Result {
        // PGN has no escape for braces.
        let safe = comment
            .replace('{', "(")
            .replace('}', ")")
            .replace(char::is_control, " ");
        let braced = format!("{{{}}}", safe.trim());
        // A command such as `[%emt 0:11:02]` is kept on one line. No line may start with `%`,
        // which is an escape, or with `[`, which could pass for a tag.
        let mut words: Vec<String> = Vec::new();
        for word in braced.split_whitespace() {
            match words.last_mut() {
                Some(open) if open.len() < LINE_WIDTH && open.rfind("[%") > open.rfind(']') => {
                    open.extend([" ", word]);
                }
                Some(last) if word.starts_with(['%', '[']) => last.extend([" ", word]),
                _ => words.push(word.to_owned()),
            }
        }
        words.iter().try_for_each(|word| self.word(word))
    }
}
