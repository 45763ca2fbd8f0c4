//! Finding a program's source: among the caller's files, and then among the built-in ones.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::BUILT_IN;
use crate::assembler::{self, Define, Diagnostics, Includes, Program, Sheet, Source};

static PROGRAMS: Dir = include_dir!("$CARGO_MANIFEST_DIR/programs");

/// Where the caller keeps the files that a program may include.
pub(crate) trait Files {
    /// The text of a file or why it cannot be read; or `None` if there is nothing at `path`.
    fn read(&self, path: &Path) -> Option<Result<String, String>>;

    /// Whether `path` is a link, so that `path/..` need not be the folder that holds it.
    fn is_link(&self, _path: &Path) -> bool {
        false
    }
}

/// Texts by their paths.
pub(crate) type InMemory = BTreeMap<PathBuf, String>;

impl Files for InMemory {
    fn read(&self, path: &Path) -> Option<Result<String, String>> {
        self.get(path).cloned().map(Ok)
    }
}

pub(crate) fn assemble(
    main: Source,
    defines: &[(&str, i64)],
    files: &dyn Files,
) -> Result<Program, Diagnostics> {
    assembler::assemble(main, defines, &Search(files))
}

/// As [`assemble`], with settings as a user has typed them.
pub(crate) fn assemble_with(
    main: Source,
    defines: &[Define],
    files: &dyn Files,
) -> Result<Program, Diagnostics> {
    let program = assembler::assemble_imposing(main, defines, &Search(files))?;
    match defines.iter().find_map(Define::refusal) {
        Some(refusal) => Err(Diagnostics::of_misuse(refusal)),
        None => Ok(program),
    }
}

/// Assembles a program again with other settings, from the texts that it was made of.
pub(crate) fn reassemble(program: &Program, defines: &[Define]) -> Result<Program, Diagnostics> {
    let sources = program.sources();
    let files: InMemory = sources
        .iter()
        .map(|source| (source.name().into(), source.text().into()))
        .collect();
    assemble_with(sources[0].clone(), defines, &files)
}

/// The source in a file that holds source, a tape image or a coding sheet. The last two are given their disassembly.
pub(crate) fn main_source(name: &str, text: String) -> Result<Source, String> {
    let is_named_as_tape = name.to_lowercase().ends_with(".tape");
    match Sheet::read(&text) {
        Ok(sheet) if !sheet.words.is_empty() => Ok(Source::new(
            format!("{name} (disassembled)"),
            sheet.source(),
        )),
        Ok(_) if is_named_as_tape => Err("the tape holds no words".into()),
        Err(error) if is_named_as_tape || Sheet::begins(&text) => Err(error.to_string()),
        _ => Ok(Source::new(name, text)),
    }
}

/// The built-in file at `path` under `programs/`, in either case.
pub(super) fn built_in(path: &Path) -> Option<Source> {
    let names = tidied(path, &InMemory::new());
    let names = names.components().filter_map(|part| match part {
        Component::Normal(name) => Some(name.to_string_lossy().to_lowercase()),
        _ => None,
    });
    let name = names.collect::<Vec<_>>().join("/");
    let text = PROGRAMS.get_file(&name)?.contents_utf8()?;
    Some(Source::new(format!("{BUILT_IN}{name}"), text))
}

/// `path` without `.` and with each `folder/..` taken out, so that a file has one name.
pub(crate) fn tidied(path: &Path, files: &dyn Files) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() && !files.is_link(&tidy) => {
                tidy.pop();
            }
            _ => tidy.push(part),
        }
    }
    tidy
}

/// Looks for an include beside the file that names it, and then among the built-in sources.
pub(crate) struct Search<'a>(pub &'a dyn Files);

impl Includes for Search<'_> {
    fn include(&self, from: &str, name: &str) -> Result<Source, String> {
        let name = name.replace('\\', "/");
        let beside = |file: &str, name: &str| tidied(&Path::new(file).with_file_name(name), self.0);
        let own_file = |name: &str| {
            let path = beside(from, name);
            Some(
                self.0
                    .read(&path)?
                    .map(|text| Source::new(path.display().to_string(), text)),
            )
        };
        let found = match from.strip_prefix(BUILT_IN) {
            Some(from) => built_in(&beside(from, &name)).map(Ok),
            None => own_file(&name).or_else(|| own_file(&name.to_lowercase())),
        };
        let found = found.or_else(|| built_in(Path::new(&name)).map(Ok));
        found.unwrap_or_else(|| Err("there is no such file".into()))
    }
}
