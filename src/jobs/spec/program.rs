//! A program, as a request names it. Nothing here reads a file.

use std::cell::RefCell;
use std::path::PathBuf;

use anyhow::{Context, anyhow, bail};
use serde::{Deserialize, Serialize};

use crate::assembler::{Define, Source};
use crate::jobs::assemble::{Draft, IN_A_LINK};
use crate::library::{self, InMemory};
use crate::operator::{Player, Provenance, timing_file};
use crate::text::{self, excerpt};

/// A program, its settings and the machine's timings.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields = nullable))]
pub(crate) struct ProgramSpec {
    /// A built-in program, the path of a main file among `files`, or a whole program from a link.
    pub name: String,
    /// Edited and new files, by path under `programs/`.
    #[serde(default)]
    #[cfg_attr(feature = "ts", ts(as = "Option<_>", optional))]
    pub files: InMemory,
    /// Each `NAME=VALUE`.
    #[serde(default)]
    #[cfg_attr(feature = "ts", ts(as = "Option<_>", optional))]
    pub defines: Vec<String>,
    /// The text of a timing file.
    pub timing: Option<String>,
    /// What its author calls it, if that is not the name of its main file.
    pub title: Option<String>,
}

thread_local! {
    /// A replay names the same program for every move.
    static LAST_ASSEMBLED: RefCell<Option<(ProgramSpec, Player)>> = const { RefCell::new(None) };
}

impl ProgramSpec {
    /// If the program does not assemble, the error is its `Diagnostics`.
    pub(crate) fn player(&self) -> anyhow::Result<Player> {
        LAST_ASSEMBLED.with_borrow_mut(|last| match last {
            Some((spec, player)) if spec == self => Ok(player.clone()),
            _ => Ok(last.insert((self.clone(), self.assemble()?)).1.clone()),
        })
    }

    fn assemble(&self) -> anyhow::Result<Player> {
        let read = |text: &String| {
            text.parse()
                .map_err(|why| anyhow!("{}: {why}", excerpt(text)))
        };
        let defines: Vec<Define> = self.defines.iter().map(read).collect::<Result<_, _>>()?;
        let (main, files) = if self.name.starts_with(IN_A_LINK) {
            self.unpacked()?.sources()?
        } else {
            self.sources()?
        };
        let program = library::assemble_with(main, &defines, &files)?;
        let mut provenance = Provenance::as_typed(&program, defines);
        provenance.timing = self.timing.as_ref().map(|_| "the page".into());
        let is_stock = library::entry_of(&program).is_some();
        if let Some(title) = self.title.as_deref().filter(|_| !is_stock) {
            // As a file's name, no title can pass for that of a built-in program.
            provenance.program = format!("{}.asm", title.trim_end_matches(".asm")).into();
        }
        let player = Player::new(program).with_provenance(provenance);
        let Some(text) = &self.timing else {
            return Ok(player);
        };
        let timing = timing_file::read(text).map_err(anyhow::Error::msg);
        Ok(player.with_timing(timing.context("the timings")?))
    }

    /// The same, with the name and the files that its link carries.
    fn unpacked(&self) -> anyhow::Result<ProgramSpec> {
        let draft = Draft::unpack(&self.name)?;
        let files = draft.files.into_iter();
        Ok(ProgramSpec {
            name: draft.name,
            files: files.map(|(path, text)| (path.into(), text)).collect(),
            ..self.clone()
        })
    }

    /// The main source, and the files that it may include besides the built-in ones.
    fn sources(&self) -> anyhow::Result<(Source, InMemory)> {
        let (main, mut files) = match library::named(&self.name) {
            Some(entry) if self.files.is_empty() => return Ok((entry.source(), InMemory::new())),
            Some(entry) => {
                let stock = entry.files().into_iter();
                (
                    &entry.file,
                    stock.map(|(path, text)| (path.into(), text)).collect(),
                )
            }
            None => (&self.name, InMemory::new()),
        };
        let edited = self.files.iter();
        files.extend(edited.map(|(path, text)| (path.clone(), text::decode(text.as_bytes()))));
        let Some(text) = files.get(&PathBuf::from(main)) else {
            bail!(no_such_program(main));
        };
        let source = library::main_source(main, text.clone());
        Ok((
            source.map_err(|why| anyhow!("{}: {why}", excerpt(main)))?,
            files,
        ))
    }
}

/// What to tell a visitor who asked for a built-in program that there is not.
pub(crate) fn no_such_program(name: &str) -> String {
    let known = library::catalog().iter().map(|entry| entry.name.as_str());
    let hint = match text::nearest(name, known) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => "the workshop lists them".into(),
    };
    format!("{}: no such built-in program; {hint}", excerpt(name))
}

/// The program of a request, ready to run. The command makes one itself; the page sends a [`ProgramSpec`].
#[derive(Clone, Deserialize)]
#[serde(try_from = "ProgramSpec")]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(as = "ProgramSpec"))]
pub(crate) struct ChosenProgram(pub Player);

impl TryFrom<ProgramSpec> for ChosenProgram {
    type Error = String;

    fn try_from(spec: ProgramSpec) -> Result<ChosenProgram, String> {
        spec.player()
            .map(ChosenProgram)
            .map_err(|error| format!("{error:#}"))
    }
}
