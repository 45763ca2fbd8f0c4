//! The built-in programs and games, and assembling a program from wherever its caller keeps files.

pub(crate) mod facts;
mod notices;
mod sources;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use serde::de::DeserializeOwned;

pub(crate) use notices::notices;
pub(crate) use sources::Search;
pub(crate) use sources::{
    Files, InMemory, assemble, assemble_with, main_source, reassemble, tidied,
};

use crate::assembler::declarations::{Declarations, Input};
use crate::assembler::{Define, Diagnostics, Program, Source, write_tape};
use crate::machine::Word;
use crate::rules::{self, Game, LOS_ALAMOS, NamedRecord, pgn};
use crate::text::nearest;
use sources::built_in;

/// What the name of every built-in source begins with.
pub(crate) const BUILT_IN: &str = "built-in:";

/// The games of 1956 whose moves survive, by the names that commands know them by.
pub(crate) const RECORDED: [(&str, &str); 2] = [
    ("kruskal", include_str!("games/kruskal.pgn")),
    ("beginner", include_str!("games/beginner.pgn")),
];

/// Three games of ordinary chess from the 1850s, on which the 8x8 program is timed.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) const CLASSICS: (&str, &str) = ("classics", include_str!("games/classics.pgn"));

/// The recorded game of this name, in either case.
pub(crate) fn recorded_game(name: &str) -> Option<NamedRecord> {
    let (name, text) = RECORDED
        .into_iter()
        .find(|(known, _)| known.eq_ignore_ascii_case(name))?;
    pgn::read(name, text, None).pop()?.ok()
}

/// An entry of `programs/catalog.toml`.
#[derive(Debug, serde::Deserialize)]
pub(crate) struct BuiltIn {
    pub name: String,
    /// The main file, under `programs/`.
    pub file: String,
    /// The file that an export writes its sample tape to.
    pub tape: Option<String>,
    pub summary: String,
    /// Arguments of `maniac` that show it off.
    pub example: String,
    /// What a report of its results must say of it.
    pub caveat: Option<String>,
}

impl BuiltIn {
    pub(crate) fn source(&self) -> Source {
        built_in(Path::new(&self.file)).expect("a test assembles every program in the catalog")
    }

    pub(crate) fn assemble(&self, defines: &[Define]) -> Result<Program, Diagnostics> {
        assemble_with(self.source(), defines, &InMemory::new())
    }

    /// The text of its main file and of all that this may include, by path under `programs/`.
    ///
    /// An include counts even if an `.if` passes over it, since a setting may bring it in. One that is
    /// not named from its includer's folder does not, since a copy of it would never be read.
    pub(crate) fn files(&self) -> BTreeMap<String, String> {
        let mut waiting = vec![self.source()];
        let mut files = BTreeMap::new();
        while let Some(source) = waiting.pop() {
            let path = source.name().trim_start_matches(BUILT_IN).to_owned();
            if files.contains_key(&path) {
                continue;
            }
            let beside = |name: &str| built_in(&Path::new(&path).with_file_name(name));
            let includes = source.outline().includes;
            waiting.extend(includes.iter().filter_map(|include| beside(&include.name)));
            files.insert(path, source.text().to_owned());
        }
        files
    }

    /// The same, and its sample as a tape of its own.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn exported_files(&self) -> Result<BTreeMap<String, String>, Diagnostics> {
        let mut files = self.files();
        let sample = sample_tape(&self.assemble(&[])?);
        files.extend(self.tape.clone().zip(sample.as_deref().map(write_tape)));
        Ok(files)
    }
}

pub(crate) fn catalog() -> &'static [BuiltIn] {
    #[derive(serde::Deserialize)]
    struct Catalog {
        program: Vec<BuiltIn>,
    }
    static CATALOG: LazyLock<Catalog> = LazyLock::new(|| {
        read_table(include_str!("../../programs/catalog.toml"))
            .expect("every test reads the catalog")
    });
    &CATALOG.program
}

/// Reads built-in TOML. The `toml` crate compiles a large reader for each type that it is asked for,
/// so it is asked for only one.
fn read_table<T: DeserializeOwned>(text: &str) -> anyhow::Result<T> {
    Ok(serde_json::from_value(toml::from_str(text)?)?)
}

/// The built-in program of this name, in either case.
pub(crate) fn named(name: &str) -> Option<&'static BuiltIn> {
    catalog()
        .iter()
        .find(|entry| entry.name.eq_ignore_ascii_case(name))
}

/// The catalog's entry for `program`, if it is built in.
pub(crate) fn entry_of(program: &Program) -> Option<&'static BuiltIn> {
    let file = program.sources().first()?.name().strip_prefix(BUILT_IN)?;
    catalog().iter().find(|entry| entry.file == file)
}

/// What to tell someone who asked for a built-in program that there is not.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) fn hint(name: &str) -> String {
    match nearest(name, catalog().iter().map(|entry| entry.name.as_str())) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => "`maniac programs` lists them".into(),
    }
}

/// The sample that `program` declares; or if it reads a position and gives none, the start of its game.
pub(crate) fn sample_tape(program: &Program) -> Option<Vec<Word>> {
    let Declarations { input, sample, .. } = program.declarations();
    if !sample.is_empty() {
        return Some(sample.iter().map(|each| each.word).collect());
    }
    let rules = rules::played_by(program).unwrap_or(LOS_ALAMOS);
    (*input == Some(Input::Position)).then(|| Game::new(rules.start()).tape())
}
