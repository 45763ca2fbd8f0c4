//! Which of the files handed in a program may include.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::Pile;
use super::naming::{Label, name_of, plain};
use crate::assembler::{Includes, Program, Source, TokenClass, highlight};
use crate::contest::left_out::in_one_line;
use crate::library::{self, Files, InMemory, Search};

/// The part of the pile that one student's programs can see.
pub(crate) struct View<'a> {
    pub pile: &'a Pile,
    /// Nothing outside this folder is there for them.
    pub folder: &'a Path,
    pub own: &'a [&'a Path],
    /// Whether a file in the folder is no one's entry, so that anybody may include it.
    pub is_shared: &'a dyn Fn(&Path) -> bool,
}

/// All that one program may include, whatever its settings.
#[derive(Default)]
pub(crate) struct Reach {
    /// Each text, at the path where the program looks for it.
    pub files: InMemory,
    /// Where in the pile those are.
    pub used: BTreeSet<PathBuf>,
    /// The student's own files that have the name by which it includes a built-in one.
    pub namesakes: BTreeSet<PathBuf>,
    /// The files that it names and may not have, each with the reason.
    withheld: BTreeMap<PathBuf, String>,
    was_refused: Cell<bool>,
}

impl View<'_> {
    pub(crate) fn reach(&self, main: &Path) -> Reach {
        let mut reach = Reach::default();
        // Each file to be read: where it is looked for, and where it is.
        let mut waiting = vec![(main.to_owned(), main.to_owned())];
        while let Some((sought, found)) = waiting.pop() {
            let text = match &self.pile.files[&found] {
                _ if reach.files.contains_key(&sought) => continue,
                Ok(text) => text,
                Err(why) => {
                    reach.withheld.insert(sought, why.clone());
                    continue;
                }
            };
            for name in quoted_in(text) {
                waiting.extend(self.follow(&sought, &name, &mut reach));
            }
            reach.files.insert(sought, text.clone());
            reach.used.insert(found);
        }
        reach
    }

    /// The file of the pile that `name` means in the file `from`, if it means one that may be read.
    fn follow(&self, from: &Path, name: &str, reach: &mut Reach) -> Option<(PathBuf, PathBuf)> {
        let sought = tidied(&from.with_file_name(name));
        let own = self.own_file(&sought);
        if built_in(name).is_some() {
            // `../lib/linkage.asm` is how an exported program names its own copy.
            if tidied(Path::new(name)).starts_with("..") {
                return Some((sought, own?));
            }
            reach.namesakes.extend(own);
            return None;
        }
        if let Some(found) = own {
            return Some((sought, found));
        }
        let is_inside = sought
            .strip_prefix(self.folder)
            .is_ok_and(|within| within.is_relative() && !within.starts_with(".."));
        let why = if is_inside {
            let lower_case = tidied(&from.with_file_name(name.to_lowercase()));
            let mut spellings = [sought.clone(), lower_case].into_iter();
            let found = spellings.find(|path| self.pile.files.contains_key(path))?;
            if (self.is_shared)(&found) {
                return Some((sought, found));
            }
            "it belongs to another entry"
        } else {
            "it is outside the entry's folder"
        };
        reach.withheld.insert(sought, why.into());
        None
    }

    /// The student's file at that path; or else the one that had that name before it was handed in.
    fn own_file(&self, sought: &Path) -> Option<PathBuf> {
        let wanted = plain(&name_of(sought));
        let exact = self.own.iter().find(|&&path| path == sought);
        let renamed = || {
            let mut own = self.own.iter();
            own.rfind(|path| path.parent() == sought.parent() && plain(&name_of(path)) == wanted)
        };
        // A name with a student in it means that student's file, and no copy of one's own.
        let is_signed =
            self.pile.files.contains_key(sought) && Label::of(&name_of(sought)).is_some();
        let found = if is_signed {
            exact
        } else {
            exact.or_else(renamed)
        };
        found.map(|path| path.to_path_buf())
    }
}

impl Reach {
    /// Why the program in `main` may not play, if it includes a file that it may not have.
    pub(crate) fn refusal(&self, main: &Path) -> Option<String> {
        if self.withheld.is_empty() {
            return None;
        }
        let why = assemble(main, self).err()?;
        Some(why).filter(|_| self.was_refused.get())
    }
}

impl Files for Reach {
    fn read(&self, path: &Path) -> Option<Result<String, String>> {
        self.files.read(path).or_else(|| {
            let why = self.withheld.get(path)?;
            self.was_refused.set(true);
            Some(Err(why.clone()))
        })
    }
}

/// The program in `main`, with no setting changed; or in one line why there is none.
pub(crate) fn assemble(main: &Path, files: &dyn Files) -> Result<Program, String> {
    let text = files.read(main).unwrap_or(Ok(String::new()))?;
    let source = library::main_source(&main.to_string_lossy(), text)?;
    library::assemble(source, &[], files).map_err(|errors| in_one_line(&errors.into()))
}

/// Whether a file is one that `maniac programs export` wrote, and that has not been changed.
pub(crate) fn is_stock(path: &Path, text: &str) -> bool {
    let folder = path.parent().map(name_of).unwrap_or_default();
    built_in(&format!("{folder}/{}", name_of(path))).is_some_and(|stock| stock.text() == text)
}

/// Whether some source includes the whole of a built-in program. Even if it does not assemble, it is
/// then somebody's entry.
pub(crate) fn builds_on_a_program(source: &str) -> bool {
    let main_files = || library::catalog().iter().map(|entry| &entry.file);
    quoted_in(source).any(|name| main_files().any(|file| file.eq_ignore_ascii_case(&name)))
}

fn built_in(name: &str) -> Option<Source> {
    Search(&InMemory::new()).include("", name).ok()
}

fn tidied(path: &Path) -> PathBuf {
    library::tidied(path, &InMemory::new())
}

/// Every text between quotes. Any of them may come to be included, through a macro or by a setting.
fn quoted_in(source: &str) -> impl Iterator<Item = String> {
    let tokens = source.lines().flat_map(highlight);
    let texts = tokens.filter(|&(class, _)| class == TokenClass::Text);
    texts.map(|(_, quoted)| {
        let mut inside = quoted.chars();
        inside.next();
        inside.next_back();
        inside.as_str().replace('\\', "/")
    })
}
