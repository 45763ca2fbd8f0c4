//! A game with its tags, comments and result.

use std::collections::BTreeMap;

use super::Effort;
use crate::rules::{Color, Game, Outcome};

/// One game of a PGN file. It displays as PGN, ending in a blank line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    /// The starting position and the main line.
    pub game: Game,
    /// The result, or `None` for `*`.
    pub outcome: Option<Outcome>,
    /// The comment after each move, by its index in [`Game::moves`].
    pub comments: BTreeMap<usize, String>,
    /// The time and the score of each move that the machine made, by the same index.
    pub efforts: BTreeMap<usize, Effort>,
    /// Set if the text had no FEN and its moves are legal only without this side's queen.
    pub assumed_odds: Option<Color>,
    pub(super) notes: Vec<String>,
    pub(super) tags: Vec<(String, String)>,
}

impl Record {
    /// A record without tags or comments, whose result is the game's ending, if it has one.
    pub(crate) fn of(game: Game) -> Record {
        Record {
            outcome: game.ending().map(|ending| ending.outcome()),
            game,
            comments: BTreeMap::new(),
            efforts: BTreeMap::new(),
            assumed_odds: None,
            notes: Vec::new(),
            tags: Vec::new(),
        }
    }

    /// Keeps only the first `plies` moves, and what is said of them.
    pub(crate) fn truncate(&mut self, plies: usize) {
        self.game = self.game.up_to(plies);
        self.comments.split_off(&plies);
        self.efforts.split_off(&plies);
    }

    /// The sides played by someone whose name has MANIAC in it, or both if there is none.
    pub(crate) fn machine_sides(&self) -> Vec<Color> {
        let is_machine = |&side: &Color| {
            self.player(side)
                .is_some_and(|name| name.to_uppercase().contains("MANIAC"))
        };
        let named: Vec<_> = Color::ALL.into_iter().filter(is_machine).collect();
        if named.is_empty() {
            Color::ALL.to_vec()
        } else {
            named
        }
    }

    /// What the reader skipped or guessed that may bear on the game, its start or its players.
    pub(crate) fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Each tag's name and value, in the order in which they were set.
    pub(crate) fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        self.tags
            .iter()
            .map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// The value of a tag, whatever the letter case of its name.
    pub(crate) fn tag(&self, name: &str) -> Option<&str> {
        self.tags()
            .find(|(other, _)| other.eq_ignore_ascii_case(name))
            .map(|(_, value)| value)
    }

    /// Adds or replaces a tag. `Result`, `Variant`, `SetUp` and `FEN` are always written from
    /// the game itself, whatever is set here.
    pub(crate) fn set_tag(&mut self, name: &str, value: impl Into<String>) {
        match self
            .tags
            .iter_mut()
            .find(|(other, _)| other.eq_ignore_ascii_case(name))
        {
            Some((_, old)) => *old = value.into(),
            None => self.tags.push((name.to_owned(), value.into())),
        }
    }

    pub(crate) fn remove_tag(&mut self, name: &str) {
        self.tags
            .retain(|(other, _)| !other.eq_ignore_ascii_case(name));
    }

    /// The name of that side's player, unless it is missing or `?`.
    pub(crate) fn player(&self, color: Color) -> Option<&str> {
        self.tag(color.fold("White", "Black"))
            .filter(|name| !matches!(*name, "" | "?"))
    }

    /// Adds to the comment after the move with that index.
    pub(crate) fn add_comment(&mut self, ply: usize, text: &str) {
        let comment = self.comments.entry(ply).or_default();
        if !comment.is_empty() {
            comment.push(' ');
        }
        comment.push_str(text);
    }

    /// Forgets how long a move took, whoever made it, so that another time can be given for it.
    pub(crate) fn remove_time(&mut self, ply: usize) {
        let effort = self.efforts.remove(&ply);
        let comment = self.comments.remove(&ply);
        let Some(mut text) = written_comment(effort.as_ref(), comment.as_ref()) else {
            return;
        };
        if let Some(start) = text.find("[%emt")
            && let Some(length) = text[start..].find(']')
        {
            text.replace_range(start..=start + length, "");
        }
        self.comments.insert(ply, text);
    }

    /// The comments as PGN has them, each after its move's effort.
    pub(crate) fn written_comments(&self) -> BTreeMap<usize, String> {
        let plies = self.efforts.keys().chain(self.comments.keys());
        let written = |ply| written_comment(self.efforts.get(ply), self.comments.get(ply));
        plies
            .filter_map(|ply| Some((*ply, written(ply)?)))
            .collect()
    }

    /// Replaces the comments and the efforts with those of [`Record::written_comments`].
    pub(crate) fn read_comments(&mut self, written: BTreeMap<usize, String>) {
        self.efforts.clear();
        self.comments.clear();
        for (ply, text) in written {
            let Some((effort, rest)) = Effort::split_from(&text) else {
                self.comments.insert(ply, text);
                continue;
            };
            self.efforts.insert(ply, effort);
            if !rest.is_empty() {
                self.comments.insert(ply, rest.to_owned());
            }
        }
    }
}

fn written_comment(effort: Option<&Effort>, comment: Option<&String>) -> Option<String> {
    match (effort, comment) {
        (Some(effort), Some(comment)) => Some(format!("{effort} {comment}")),
        (Some(effort), None) => Some(effort.to_string()),
        (None, comment) => comment.cloned(),
    }
}
