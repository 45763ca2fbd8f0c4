//! One student's files: which of them is her entry, and what is said of the rest.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::naming::{
    copy_number, is_packed, is_source, is_tape, is_unsigned, main_of, name_of, own_name, own_stem,
    plain,
};
use super::{Class, Sorted, left_out, reach};
use crate::contest::Field;
use crate::rules;

/// One student's files.
pub(crate) struct Student<'a> {
    pub name: String,
    /// What her includes may not leave.
    pub folder: PathBuf,
    pub files: Vec<&'a Path>,
    /// Whether it is only a guess that the files are one person's.
    pub is_guessed: bool,
}

impl<'a> Student<'a> {
    /// The file that she handed in again in place of this one, as `entry (1).asm` after `entry.asm`.
    ///
    /// Without a site's number for her, a second file may as well be a namesake's, so it replaces none.
    fn later_copy_of(&self, path: &Path) -> Option<&'a Path> {
        if self.is_guessed {
            return None;
        }
        let name = plain(&name_of(path));
        let is_copy =
            |other: &&Path| other.parent() == path.parent() && plain(&name_of(other)) == name;
        let copies = self.files.iter().copied().filter(is_copy);
        let latest = copies.max_by_key(|copy| copy_number(copy))?;
        Some(latest).filter(|latest| copy_number(latest) > copy_number(path))
    }
}

/// What tells one of a student's programs from her others: its stem, or else its whole name.
fn name_among(main: &Path, mains: &[&Path]) -> String {
    let stem = own_stem(main);
    let alike = mains.iter().filter(|other| own_stem(other) == stem);
    if alike.count() == 1 {
        stem
    } else {
        own_name(main)
    }
}

/// Whether a file's name has every word of another's, as `entry - Copy.asm` has those of `entry.asm`.
fn is_named_after(path: &Path, original: &Path) -> bool {
    let words_of = |path: &Path| -> BTreeSet<String> {
        let stem = own_stem(path);
        let words = stem.split(|c: char| !c.is_alphanumeric());
        words.map(str::to_lowercase).collect()
    };
    words_of(path).is_superset(&words_of(original))
}

impl<'a> Class<'a> {
    /// Sorts one student's files. Gives all the files that her programs are made of.
    pub(super) fn sort_student(
        &self,
        student: &Student,
        sorted: &mut Sorted,
    ) -> anyhow::Result<BTreeSet<PathBuf>> {
        let reach_of = |main: &Path| self.reach(&student.folder, &student.files, main);
        let mains = self.mains_of(student)?;
        let mut used = BTreeSet::new();
        let mut namesakes = BTreeSet::new();
        for &main in &mains {
            let reach = reach_of(main);
            used.extend(reach.used.iter().cloned().chain([main.to_owned()]));
            namesakes.extend(reach.namesakes.iter().flat_map(|path| reach_of(path).used));
            let name = match mains.len() {
                1 => student.name.clone(),
                _ => format!("{}/{}", student.name, name_among(main, &mains)),
            };
            sorted.push(self.hand_in(&name, main, reach));
        }
        Field::check_size(sorted.iter().flatten().count())?;

        let assembles = |main: &&Path| reach::assemble(main, &reach_of(main)).is_ok();
        let has_program = || mains.iter().any(assembles);
        for &path in student.files.iter().filter(|&&path| !used.contains(path)) {
            let text = self.pile.files[path].as_ref();
            let is_source = is_source(path) || is_tape(path);
            if !mains.is_empty() && text.is_ok_and(|text| reach::is_stock(path, text)) {
                continue;
            }
            let why = if namesakes.contains(path) {
                "no file may stand in for a built-in one, which is included instead"
            } else if let Some(later) = student.later_copy_of(path).filter(|_| is_source) {
                &format!("{} is a later copy of it", name_of(later))
            } else if let Some(twin) = self.twin_of(path, &mains).filter(|_| is_source) {
                &format!("{} is entered, and has the same text", name_of(twin))
            } else if is_source && text.is_ok() && mains.is_empty() {
                "it is no whole program"
            } else if is_source && text.is_ok() {
                &format!("{} is entered, and does not include it", name_of(mains[0]))
            } else {
                // What comes with a program that plays, such as an essay on it, is no entry.
                if is_source || is_packed(path) || !has_program() || student.is_guessed {
                    sorted.push(Err(self.not_a_program(path)));
                }
                continue;
            };
            sorted.push(Err(left_out(path, why)));
        }
        Ok(used)
    }

    /// The first of `others` that lies beside a file, has the same text, and has lent it its name.
    ///
    /// The name matters since the folder may be a class's, in which two students made the same choices.
    fn twin_of<'p>(&self, path: &Path, others: &[&'p Path]) -> Option<&'p Path> {
        let files = &self.pile.files;
        let is_twin = |other: &&Path| {
            let has_same_text = files[path].is_ok() && files[*other] == files[path];
            other.parent() == path.parent() && has_same_text && is_named_after(path, other)
        };
        others.iter().copied().find(is_twin)
    }

    /// The files of a student's that are entered: her `main.asm`, or else each whole program.
    fn mains_of(&self, student: &Student<'a>) -> anyhow::Result<Vec<&'a Path>> {
        if let Some(main) = main_of(&student.folder, &student.files).filter(|_| !student.is_guessed)
        {
            return Ok(vec![main]);
        }
        let reach_of = |main: &Path| self.reach(&student.folder, &student.files, main);
        let mut programs = student.files.clone();
        programs.retain(|path| self.is_program(path) && student.later_copy_of(path).is_none());
        Field::check_size(programs.len())?;
        let mut parts = BTreeSet::new();
        for &program in &programs {
            let reach = reach_of(program);
            let namesakes = reach.namesakes.iter().flat_map(|path| reach_of(path).used);
            let named = reach.used.iter().cloned().chain(namesakes);
            parts.extend(named.filter(|path| path != program));
        }
        programs.retain(|&path| !parts.contains(path));
        programs.sort_by_key(|path| (is_tape(path), !is_unsigned(path), name_of(path).len()));

        // For each, whether it says that it plays a game; or nothing, if it does not assemble.
        let plays: Vec<_> = programs
            .iter()
            .map(|main| reach::assemble(main, &reach_of(main)).ok())
            .map(|program| program.map(|program| rules::played_by(&program).is_some()))
            .collect();
        let judged = || programs.iter().copied().zip(&plays);
        let whole = judged().filter(|&(_, plays)| *plays == Some(true));
        let mut mains = Vec::new();
        for (main, _) in whole {
            if student.is_guessed || self.twin_of(main, &mains).is_none() {
                mains.push(main);
            }
        }
        if mains.is_empty() {
            // The likeliest is entered, so that she is told what is wrong with it.
            let likeliest = judged()
                .find(|&(main, plays)| plays.is_none() || is_tape(main) || is_unsigned(main));
            mains.extend(likeliest.map(|(main, _)| main));
        }
        Ok(mains)
    }
}
