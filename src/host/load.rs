//! Programs, timings and games, by a built-in name or from a file. `-` is standard input.

use std::path::Path;

use super::files::{self, FileError, GAMES_LIMIT, TEXT_LIMIT};
use crate::assembler::{Define, Diagnostics, Program, Source};
use crate::library::{self, CLASSICS, Files, RECORDED};
use crate::machine::Timing;
use crate::operator::{Player, Provenance, timing_file};
use crate::rules::pgn::Which;
use crate::rules::{self, NamedRecord, Rules};
use crate::text::{nearest, printable};

/// Why a program could not be loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// It could not be read, or is a damaged tape.
    #[error(transparent)]
    File(#[from] FileError),
    /// It does not assemble.
    #[error(transparent)]
    Assembly(#[from] Diagnostics),
}

/// Assembles a built-in program or a file of source, or reads a tape image. `-` is standard input.
///
/// A built-in name comes before a file of that name, which `./name` reaches. A tape is given a
/// disassembly for its source.
pub fn load(name: impl AsRef<Path>, defines: &[(&str, i64)]) -> Result<Program, LoadError> {
    Ok(library::assemble(
        main_source(name.as_ref())?,
        defines,
        &Disk,
    )?)
}

/// As [`load_with`], with includes found among `files`.
pub(crate) fn load_from(
    name: &Path,
    defines: &[Define],
    files: &dyn Files,
) -> Result<Program, LoadError> {
    Ok(library::assemble_with(main_source(name)?, defines, files)?)
}

/// As [`load`], with settings as a user has typed them.
pub(crate) fn load_with(name: impl AsRef<Path>, defines: &[Define]) -> Result<Program, LoadError> {
    load_from(name.as_ref(), defines, &Disk)
}

/// The program and the timings that `provenance` names, with includes found among `files`.
pub(crate) fn load_player(files: &dyn Files, provenance: Provenance) -> Result<Player, LoadError> {
    let main = main_source(&provenance.program)?;
    let program = library::assemble_with(main, &provenance.defines, files)?;
    let timing = provenance.timing.as_ref().map(read_timing).transpose()?;
    Ok(Player::new(program)
        .with_timing(timing.unwrap_or_default())
        .with_provenance(provenance))
}

fn main_source(path: &Path) -> Result<Source, FileError> {
    let name = path.to_string_lossy();
    if let Some(entry) = library::named(&name) {
        return Ok(entry.source());
    }
    if path != Path::new("-") && path.extension().is_none() && !path.exists() {
        return Err(FileError::new(
            path,
            format!("no such file or built-in program; {}", library::hint(&name)),
        ));
    }
    let text = files::read_text(path, TEXT_LIMIT)?;
    let name = files::display_name(&library::tidied(path, &Disk));
    library::main_source(&name, text).map_err(|cause| FileError::new(path, cause))
}

/// Any file that the user may read.
pub(crate) struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> Option<Result<String, String>> {
        if !path.is_file() {
            return path.exists().then(|| Err("it is not a file".into()));
        }
        // In an include, `-` is only a name.
        let text = files::read_text(&Path::new(".").join(path), TEXT_LIMIT);
        Some(text.map_err(|error| error.cause().to_owned()))
    }

    fn is_link(&self, path: &Path) -> bool {
        path.is_symlink()
    }
}

/// The standard timing, changed as the file at `path` says. `docs/machine.md` gives the format.
pub fn read_timing(path: impl AsRef<Path>) -> Result<Timing, FileError> {
    let path = path.as_ref();
    timing_file::read(&files::read_text(path, TEXT_LIMIT)?)
        .map_err(|cause| FileError::new(path, cause))
}

/// A recorded game or every game in a file, on the board of `rules`, or else on whichever each shows.
///
/// A game that cannot be read is an error of its own, and does not cost the others.
pub(crate) fn read_records(
    name: &Path,
    rules: Option<&'static dyn Rules>,
) -> Vec<Result<NamedRecord, FileError>> {
    games_in(name, |name, text| rules::pgn::read(name, text, rules))
}

/// As [`read_records`], for the first or the last game alone.
pub(crate) fn read_record(
    path: &Path,
    rules: Option<&'static dyn Rules>,
    which: Which,
) -> Result<NamedRecord, FileError> {
    let (name, text) = pgn_text(path)?;
    rules::pgn::read_one(&name, &text, rules, which).map_err(|error| FileError::new(path, error))
}

/// What `read` makes of the name and the text of a recorded game or a file.
pub(crate) fn games_in<T, E: ToString>(
    path: &Path,
    read: impl FnOnce(&str, &str) -> Vec<Result<T, E>>,
) -> Vec<Result<T, FileError>> {
    match pgn_text(path) {
        Ok((name, text)) => (read(&name, &text).into_iter())
            .map(|game| game.map_err(|error| FileError::new(path, error)))
            .collect(),
        Err(error) => vec![Err(error)],
    }
}

/// The name and the text of a recorded game or a file.
fn pgn_text(path: &Path) -> Result<(String, String), FileError> {
    let typed = path.to_string_lossy();
    let built_in = || RECORDED.into_iter().chain([CLASSICS]);
    if let Some((name, text)) = built_in().find(|(name, _)| name.eq_ignore_ascii_case(&typed)) {
        return Ok((name.into(), text.into()));
    }
    let text = files::read_text(path, GAMES_LIMIT)
        .map_err(|error| error.suggesting(nearest(&typed, built_in().map(|(name, _)| name))))?;
    Ok((printable(&files::display_name(path)), text))
}
