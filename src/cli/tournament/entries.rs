//! Gathering a tournament's entries from its arguments.

use std::path::Path;

use super::folder::{self, OwnFolder};
use crate::assembler::{Define, Program};
use crate::cli::matches::options::ContestOptions;
use crate::cli::matches::players;
use crate::cli::output;
use crate::contest::hand_ins::{HandIn, is_zip};
use crate::contest::{Entrant, Entry, Field, LeftOut, Names, ideas};
use crate::host::load::{self, Disk, LoadError};
use crate::library::{self, Files};
use crate::machine::Timing;
use crate::operator::{Player, Provenance};

/// A mistake in an argument is an error. A mistake in an entry leaves it out.
///
/// `outputs` are the files that the tournament will write.
pub(crate) fn gather(
    arguments: &[String],
    options: &ContestOptions,
    outputs: &[&Path],
) -> anyhow::Result<Field> {
    let timing = options.machine.timing.as_ref().map(load::read_timing);
    let timing = timing.transpose()?.unwrap_or_default();
    let mut field = Field::default();
    for (place, argument) in arguments.iter().enumerate() {
        let is_challenger = place == 0;
        if argument.starts_with("uci:") {
            field.entries.push(Ok(Entry {
                entrant: players::load(argument, options)?,
                names: None,
                is_challenger,
            }));
            continue;
        }
        let (path, settings) = players::split_program(argument)?;
        let loader = Loader {
            options,
            timing: &timing,
            settings,
            is_challenger,
        };
        field.entries.extend(loader.entries(path, outputs)?);
        Field::check_size(field.entries.iter().flatten().count())?;
    }
    Ok(field)
}

/// Loads the programs that one argument stands for.
struct Loader<'a> {
    options: &'a ContestOptions,
    timing: &'a Timing,
    /// Those written after the argument.
    settings: Vec<Define>,
    is_challenger: bool,
}

impl Loader<'_> {
    fn entries(
        &self,
        path: &Path,
        outputs: &[&Path],
    ) -> anyhow::Result<Vec<Result<Entry, LeftOut>>> {
        let is_built_in = library::named(&path.to_string_lossy()).is_some();
        if is_built_in && path.is_dir() {
            let name = path.display();
            output::remark(format_args!(
                "note: `{name}` is the built-in program; the folder is `./{name}`"
            ));
        }
        if is_built_in || !path.exists() {
            let player = self.read(path, &Disk);
            let player = player.inspect_err(|error| players::hint(path, error))?;
            return Ok(vec![Ok(self.entry(player, names_of(path)))]);
        }
        if !path.is_dir() && !is_zip(path) {
            return Ok(vec![self.by_path(path)]);
        }
        let sorted = folder::hand_ins(path, outputs)?.into_iter();
        Ok(sorted.map(|each| self.handed_in(each?)).collect())
    }

    /// A program that the organiser named. It may include any file in its folder.
    fn by_path(&self, file: &Path) -> Result<Entry, LeftOut> {
        let folder = OwnFolder::of(file);
        let loaded = self.read(file, &folder);
        let refused = folder.refused();
        let player = loaded.map_err(|error| {
            let name = file.to_string_lossy();
            let mut left_out = match error.downcast::<LoadError>() {
                Ok(LoadError::Assembly(errors)) => LeftOut::failing(&name, &errors.into()),
                Ok(other) => LeftOut::failing(&name, &other.into()),
                Err(other) => LeftOut::failing(&name, &other),
            };
            if let Some(outside) = refused.last() {
                left_out.reason += &format!(" ({outside:?} is outside the entry's folder)");
            }
            left_out
        })?;
        for outside in &refused {
            output::remark(format_args!(
                "note: {outside:?} is outside the folder of {file:?}, which gets the built-in file instead"
            ));
        }
        Ok(self.entry(player, names_of(file)))
    }

    fn handed_in(&self, hand_in: HandIn) -> Result<Entry, LeftOut> {
        let HandIn { names, main, files } = hand_in;
        let assemble = |defines: &[Define]| {
            let source = library::main_source(&main.to_string_lossy(), files[&main].clone());
            let source = source.map_err(anyhow::Error::msg)?;
            Ok(library::assemble_with(source, defines, &files)?)
        };
        match self.player(&main, assemble) {
            Ok(player) => Ok(self.entry(player, names)),
            Err(error) => Err(LeftOut::failing(&names.long, &error)),
        }
    }

    fn read(&self, path: &Path, files: &dyn Files) -> anyhow::Result<Player> {
        self.player(path, |defines| Ok(load::load_from(path, defines, files)?))
    }

    fn player(
        &self,
        name: &Path,
        assemble: impl Fn(&[Define]) -> anyhow::Result<Program>,
    ) -> anyhow::Result<Player> {
        let machine = &self.options.machine;
        let load = |defines: &[Define]| {
            let provenance = Provenance {
                defines: defines.to_vec(),
                timing: machine.timing.clone(),
                ..Provenance::named(name)
            };
            let player = Player::new(assemble(defines)?);
            Ok(player
                .with_timing(self.timing.clone())
                .with_provenance(provenance))
        };
        let defines = Define::merged(&machine.defines.defines, &self.settings);
        Ok(machine.prepare(ideas::load_within_limit(&defines, load)?))
    }

    /// Its names are followed by the settings that only this argument has.
    fn entry(&self, player: Player, names: Names) -> Entry {
        let settings: String = self
            .settings
            .iter()
            .map(|each| format!(",{each}"))
            .collect();
        Entry {
            entrant: Entrant::Program(player.into()),
            names: Some(Names {
                short: names.short + &settings,
                long: names.long + &settings,
            }),
            is_challenger: self.is_challenger,
        }
    }
}

/// A file's stem, or its folder's name if it is a `main.asm`; and then its path.
fn names_of(path: &Path) -> Names {
    let is_main = path
        .file_name()
        .is_some_and(|name| name.eq_ignore_ascii_case("main.asm"));
    let folder = path.parent().and_then(Path::file_name).filter(|_| is_main);
    let short = folder.or(path.file_stem()).unwrap_or_default();
    Names::new(&short.to_string_lossy(), &path.to_string_lossy())
}
