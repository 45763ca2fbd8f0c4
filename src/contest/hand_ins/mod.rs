//! Finding each student's program among the files that a class has handed in.
//!
//! A student has a folder, a zip, some files with her name in front of theirs, or one loose file.
//! Her program is given the files that it may include and no others, so from then on it cannot see
//! another's. Whatever could be someone's work and does not play is left out by name.

mod naming;
mod pile;
mod reach;
mod student;
#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub(crate) use naming::is_work;
#[cfg_attr(not(feature = "cli"), allow(unused_imports))]
pub(crate) use pile::is_litter;
pub(crate) use pile::{Pile, above_litter, is_zip};

use super::admission::look;
use super::{Field, LeftOut, Names};
use crate::library::InMemory;
use crate::rules;
use naming::{
    Label, MAIN, has_extension, is_anonymous, is_packed, is_source, is_tape, is_unsigned, main_of,
    name_of, stem_of,
};
use reach::{Reach, View};
use student::Student;

/// A folder with such a name may hold a whole program and still be everybody's to include.
const SHARED_FOLDERS: [&str; 7] = [
    "common", "inc", "include", "includes", "lib", "parts", "shared",
];
/// A folder or a zip with such a name is no student's, even if it holds only one program.
const CLASS_FOLDERS: [&str; 5] = ["archive", "class", "entries", "late", "submissions"];
/// What a tournament writes, which may well be in the folder of its entries.
const RESULTS: [&str; 4] = ["csv", "json", "jsonl", "pgn"];
const RESULTS_PAGE: &str = "<title>MANIAC I tournament</title>";

/// One student's program.
#[derive(Debug)]
pub(crate) struct HandIn {
    /// The student's; and then the path of the main file.
    pub names: Names,
    pub main: PathBuf,
    /// The main file, and all that it may include besides the built-in ones.
    pub files: InMemory,
}

impl HandIn {
    /// What a later hand-in from the same student will also have. There is none for an `entry.asm`
    /// that could be anybody's.
    pub(crate) fn student(&self) -> Option<String> {
        let name = self.student_name()?;
        Some(name + &self.number_tag().unwrap_or_default())
    }

    /// The same, as a file that did not come through the course's site would have it.
    pub(crate) fn student_name(&self) -> Option<String> {
        let name = self.names.short.split('/').next()?;
        match self.number_tag() {
            Some(tag) => Some(name.trim_end_matches(&tag).to_owned()),
            None => (!is_anonymous(name)).then(|| name.to_owned()),
        }
    }

    fn number_tag(&self) -> Option<String> {
        naming::student_number(&self.main).map(|number| format!(" ({number})"))
    }
}

pub(crate) type Sorted = Vec<Result<HandIn, LeftOut>>;

fn path_of(work: &Result<HandIn, LeftOut>) -> &Path {
    match work {
        Ok(hand_in) => &hand_in.main,
        Err(left_out) => Path::new(&left_out.name),
    }
}

impl Pile {
    /// The programs in `folder`, and what is left out, in the order of their paths.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn sort(self, folder: &Path) -> anyhow::Result<Sorted> {
        self.sort_as(folder, Arrival::Together)
    }

    /// The same for what was picked out by hand. Each outermost folder or zip is read as it would be
    /// if it had come alone, like an argument of the command.
    pub(crate) fn sort_picked(self) -> anyhow::Result<Sorted> {
        self.sort_as(Path::new(""), Arrival::Separately)
    }

    fn sort_as(mut self, folder: &Path, arrival: Arrival) -> anyhow::Result<Sorted> {
        self.refuse_empty_folders();
        let files = self.files.keys().map(PathBuf::as_path).collect();
        let mut sorted = Vec::new();
        Class::new(&self, folder, files).sort(arrival, &mut sorted)?;
        number_namesakes(&mut sorted);
        sorted.sort_by(|one, other| path_of(one).cmp(path_of(other)));
        Ok(sorted)
    }
}

/// Students with the same name are told apart by the numbers that their course's site gave them.
fn number_namesakes(sorted: &mut Sorted) {
    let names = sorted.iter().flatten().map(|each| look(&each.names.short));
    let names: Vec<_> = names.collect();
    for HandIn {
        names: own, main, ..
    } in sorted.iter_mut().flatten()
    {
        let own_look = look(&own.short);
        let has_namesake = names.iter().filter(|&name| *name == own_look).count() > 1;
        if has_namesake && let Some(number) = naming::student_number(main) {
            *own = Names::new(&format!("{} ({number})", own.short), &own.long);
        }
    }
}

/// How the things in a folder came to be there.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Arrival {
    Together,
    Separately,
}

/// A folder that holds the work of several students.
struct Class<'a> {
    pile: &'a Pile,
    folder: PathBuf,
    /// The files that are in the folder itself.
    loose: Vec<&'a Path>,
    /// The inner folders and zips, each with all the files under it.
    inner: BTreeMap<PathBuf, Vec<&'a Path>>,
    /// The answers of [`Class::is_whole`], each of which costs an assembly.
    known_whole: RefCell<BTreeMap<PathBuf, bool>>,
}

impl<'a> Class<'a> {
    fn new(pile: &'a Pile, folder: &Path, files: Vec<&'a Path>) -> Class<'a> {
        let mut loose = Vec::new();
        let mut inner: BTreeMap<PathBuf, Vec<&Path>> = BTreeMap::new();
        for path in files {
            let mut parts = path.strip_prefix(folder).unwrap_or(path).iter();
            match (parts.next(), parts.next()) {
                (Some(first), Some(_)) => inner.entry(folder.join(first)).or_default().push(path),
                _ if is_result(path, &pile.files[path]) => {}
                _ => loose.push(path),
            }
        }
        Class {
            pile,
            folder: folder.to_owned(),
            loose,
            inner,
            known_whole: RefCell::default(),
        }
    }

    fn sort(&self, arrival: Arrival, sorted: &mut Sorted) -> anyhow::Result<()> {
        let included = self.sort_loose(sorted)?;
        let is_only = self.inner.len() == 1 && !self.loose.iter().any(|path| is_source(path));
        for (folder, files) in &self.inner {
            let is_included = files.iter().any(|&path| included.contains(path));
            let is_alone = is_only || (arrival == Arrival::Separately && !is_included);
            if self.is_class(folder, files, is_alone) {
                Class::new(self.pile, folder, files.clone()).sort(Arrival::Together, sorted)?;
            } else if !is_included {
                let student = Student {
                    name: naming::owner_of_folder(&name_of(folder)),
                    folder: folder.clone(),
                    files: files.clone(),
                    is_guessed: false,
                };
                self.sort_student(&student, sorted)?;
            }
        }
        Ok(())
    }

    /// Whether an inner folder is the whole of a download, and not one student's.
    fn is_class(&self, folder: &Path, files: &[&Path], is_alone: bool) -> bool {
        if Label::is_on(&name_of(folder)) {
            return false;
        }
        let mut outermost = files.to_vec();
        outermost.retain(|path| path.parent() == Some(folder) && is_source(path));
        let names_a_student = |path: &&Path| is_alone || is_unsigned(path);
        if students_named_on(outermost.iter().copied().filter(names_a_student)) > 1 {
            return true;
        }
        if let Some(main) = main_of(folder, files) {
            let is_rival = |path: &&&Path| **path != main && self.is_whole(path);
            return is_alone && outermost.iter().filter(is_rival).count() > 1;
        }
        let has_label = |path: &&Path| {
            let mut within = path.strip_prefix(folder).unwrap_or(path).iter();
            within.any(|part| Label::is_on(&part.to_string_lossy()))
        };
        files.iter().any(has_label) || (is_alone && !self.is_one_students(folder, files))
    }

    /// Whether a folder that came by itself is one student's. It is if it holds an `entry.asm` and no
    /// second program, or one program and nothing else.
    fn is_one_students(&self, folder: &Path, files: &[&Path]) -> bool {
        let sources = || files.iter().copied().filter(|path| is_source(path));
        let mut outermost = sources().filter(|path| path.parent() == Some(folder));
        if outermost.clone().any(is_unsigned) {
            return sources().filter(|path| self.is_whole(path)).count() <= 1;
        }
        let name = naming::owner_of_folder(&name_of(folder)).to_lowercase();
        let is_all_there_is = |main: &Path| {
            Label::of(&name_of(main)).is_none()
                && self.reach(folder, files, main).used.len() == files.len()
        };
        !CLASS_FOLDERS.contains(&&*name)
            && Field::check_size(files.len()).is_ok()
            && outermost.any(is_all_there_is)
            && sources().filter(|path| self.is_whole(path)).count() <= 1
    }

    /// Sorts the files that have no folder of their own. Gives all the files that they include.
    fn sort_loose(&self, sorted: &mut Sorted) -> anyhow::Result<BTreeSet<PathBuf>> {
        let mut labelled: BTreeMap<_, Vec<&Path>> = BTreeMap::new();
        let mut unlabelled = Vec::new();
        for &path in &self.loose {
            match Label::of(&name_of(path)) {
                Some(label) => {
                    let student = (label.student, label.number);
                    labelled.entry(student).or_default().push(path);
                }
                None => unlabelled.push(path),
            }
        }
        let mut included = BTreeSet::new();
        for ((name, number), files) in labelled {
            let student = Student {
                name,
                folder: self.folder.clone(),
                files,
                is_guessed: number.is_none(),
            };
            included.extend(self.sort_student(&student, sorted)?);
        }

        let (programs, others): (Vec<_>, Vec<_>) = unlabelled
            .into_iter()
            .partition(|path| self.is_program(path));
        Field::check_size(programs.len())?;
        let reaches: Vec<_> = programs
            .iter()
            .map(|&main| self.reach(&self.folder, &[main], main))
            .collect();
        for (&main, reach) in programs.iter().zip(&reaches) {
            included.extend(reach.used.iter().filter(|&path| path != main).cloned());
        }
        for (main, reach) in programs.into_iter().zip(reaches) {
            sorted.push(if included.contains(main) {
                Err(left_out(
                    main,
                    "it is no whole program, and an entry includes it",
                ))
            } else {
                self.hand_in(&self.loose_name(main), main, reach)
            });
        }
        for path in others.into_iter().filter(|&path| !included.contains(path)) {
            sorted.push(Err(self.not_a_program(path)));
        }
        Ok(included)
    }

    /// A loose file is named after its student, unless it is the main file of the folder itself.
    fn loose_name(&self, main: &Path) -> String {
        let file = name_of(main);
        let stem = stem_of(&file);
        if file.eq_ignore_ascii_case(MAIN) && self.folder.file_name().is_some() {
            naming::owner_of_folder(&name_of(&self.folder))
        } else if is_anonymous(stem) {
            stem.into()
        } else {
            naming::without_copy_number(stem).into()
        }
    }

    fn hand_in(&self, name: &str, main: &Path, reach: Reach) -> Result<HandIn, LeftOut> {
        if let Some(why) = reach.refusal(main) {
            return Err(left_out(main, &why));
        }
        Ok(HandIn {
            names: Names::new(name, &main.to_string_lossy()),
            main: main.to_owned(),
            files: reach.files,
        })
    }

    fn not_a_program(&self, path: &Path) -> LeftOut {
        const OTHER_KIND: &str = "it is not a program; an entry is a .asm or .tape file";
        const LINK: &str =
            "it holds a link to a program; paste that link into the page's tournament";
        match &self.pile.files[path] {
            _ if is_packed(path) && !is_zip(path) => left_out(path, "only a zip can be unpacked"),
            Err(why) => left_out(path, why),
            Ok(text) if text.contains("program=link") => left_out(path, LINK),
            Ok(_) => left_out(path, OTHER_KIND),
        }
    }

    fn reach(&self, folder: &Path, own: &[&Path], main: &Path) -> Reach {
        let view = View {
            pile: self.pile,
            folder,
            own,
            is_shared: &|path| self.is_shared(path),
        };
        view.reach(main)
    }

    /// Whether a file is no one's entry, and no part of one.
    fn is_shared(&self, path: &Path) -> bool {
        let holder = path.ancestors().find_map(|up| self.inner.get_key_value(up));
        let Some((folder, files)) = holder else {
            let is_meant_to_play =
                (self.pile.files[path].as_deref()).is_ok_and(reach::builds_on_a_program);
            return Label::of(&name_of(path)).is_none()
                && !is_meant_to_play
                && !self.is_whole(path);
        };
        let name = name_of(folder).to_lowercase();
        let is_students = Label::is_on(&name) || files.iter().any(|path| is_unsigned(path));
        let has_program = || {
            files
                .iter()
                .any(|path| is_source(path) && self.is_whole(path))
        };
        !is_students && (SHARED_FOLDERS.contains(&&*name) || !has_program())
    }

    fn is_program(&self, path: &Path) -> bool {
        let may_be_source = has_extension(path, "txt") || path.extension().is_none();
        is_source(path) || is_tape(path) || (may_be_source && self.is_whole(path))
    }

    /// Whether a file assembles by itself to a program that plays a game. It may include anybody's
    /// files here, but still none stands in for a built-in one.
    fn is_whole(&self, path: &Path) -> bool {
        let mut known = self.known_whole.borrow_mut();
        *known.entry(path.to_owned()).or_insert_with(|| {
            let view = View {
                pile: self.pile,
                folder: &self.folder,
                own: &[path],
                is_shared: &|_| true,
            };
            let program = reach::assemble(path, &view.reach(path));
            program.is_ok_and(|whole| rules::played_by(&whole).is_some())
        })
    }
}

/// How many students have their names on these files.
fn students_named_on<'a>(files: impl Iterator<Item = &'a Path>) -> usize {
    let students = files.filter_map(|path| Some(Label::of(&name_of(path))?.student));
    students.collect::<BTreeSet<_>>().len()
}

fn left_out(path: &Path, reason: &str) -> LeftOut {
    LeftOut::new(&path.to_string_lossy(), reason)
}

fn is_result(path: &Path, file: &Result<String, String>) -> bool {
    let is_page =
        has_extension(path, "html") && file.as_ref().is_ok_and(|text| text.contains(RESULTS_PAGE));
    is_page || RESULTS.iter().any(|kind| has_extension(path, kind))
}
