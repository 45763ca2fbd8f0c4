//! A draft with all the files that it includes.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use anyhow::{Context, bail, ensure};
use serde::Serialize;

use super::draft::{BYTE_LIMIT, Draft, FILE_LIMIT, Texts, check_size};
use crate::assembler::{Define, Diagnostics, IncludeLine, Includes, Outline, Program, Source};
use crate::jobs::spec::no_such_program;
use crate::library::{self, BUILT_IN, BuiltIn, InMemory, Search};
use crate::text::{decode, excerpt};

pub(super) struct Project {
    /// The built-in program that it began as.
    entry: Option<&'static BuiltIn>,
    /// That program's files, before any edit.
    stock: Texts,
    edits: Texts,
    /// The stock files, with the edits laid over them.
    texts: InMemory,
    /// The main file, and then each include as it is first met, even if an `.if` passes over it.
    files: Vec<ProjectFile>,
    /// The paths at which an include was looked for in vain.
    missing: BTreeSet<String>,
}

pub(super) struct ProjectFile {
    pub source: Source,
    pub outline: Outline,
}

impl ProjectFile {
    pub(crate) fn path(&self) -> &str {
        self.source.name()
    }

    /// False if it is found among the built-in sources, where no edit would be read.
    pub(crate) fn is_editable(&self) -> bool {
        !self.path().starts_with(BUILT_IN)
    }
}

/// One file, as the page lists it.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct DraftFile {
    pub path: String,
    /// Its text before any edit.
    pub stock: Option<String>,
    /// False if it is found among the built-in sources, where no edit would be read.
    pub is_editable: bool,
    pub is_included: bool,
}

/// Files to add to a draft, which stand in for built-in ones.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct Copies {
    /// The path of the copy that was asked for.
    pub path: String,
    pub files: BTreeMap<String, String>,
}

impl Project {
    pub(crate) fn open(draft: Draft) -> anyhow::Result<Project> {
        check_size(&draft.files)?;
        let entry = library::named(&draft.name);
        let stock = entry.map(BuiltIn::files).unwrap_or_default();
        let texts: InMemory = stock
            .iter()
            .chain(&draft.files)
            .map(|(path, text)| (path.into(), decode(text.as_bytes())))
            .collect();
        let main = entry.map_or(&draft.name, |entry| &entry.file);
        let text = texts
            .get(Path::new(main))
            .with_context(|| no_such_program(main))?;
        let main = Source::new(main, text);
        let mut project = Project {
            entry,
            stock,
            edits: draft.files,
            texts,
            files: Vec::new(),
            missing: BTreeSet::new(),
        };
        project.gather(main);
        Ok(project)
    }

    pub(crate) fn main(&self) -> &ProjectFile {
        &self.files[0]
    }

    pub(crate) fn files(&self) -> &[ProjectFile] {
        &self.files
    }

    pub(crate) fn assemble(&self) -> Result<Program, Diagnostics> {
        library::assemble(self.main().source.clone(), &[], &self.texts)
    }

    /// The built-in program that it began as.
    pub(crate) fn stock(&self) -> Option<Project> {
        Project::open(Draft::stock(&self.entry?.name)).ok()
    }

    /// Whether `program`, its assembly, is the built-in one with these settings and no other edit.
    pub(crate) fn is_stock_with(&self, changes: &[String], program: &Program) -> bool {
        let Some(entry) = self.entry else {
            return false;
        };
        let defines: Result<Vec<Define>, _> = changes.iter().map(|text| text.parse()).collect();
        let Ok(defines) = defines else {
            return false;
        };
        let differs_only_in_settings = |(path, text): (&String, &String)| {
            let before = self.stock.get(path).map_or("", String::as_str);
            without_settings(before) == without_settings(text)
        };
        self.edits.iter().all(differs_only_in_settings)
            && entry
                .assemble(&defines)
                .is_ok_and(|stock| stock.words() == program.words())
    }

    /// Its files, then the includes that are yet to be written, then edits that nothing includes.
    pub(crate) fn listed(&self) -> Vec<DraftFile> {
        let editable = |path: &str, is_included| DraftFile {
            path: path.into(),
            stock: self.stock.get(path).cloned(),
            is_editable: true,
            is_included,
        };
        let found = self.files.iter().map(|file| {
            if file.is_editable() {
                return editable(file.path(), true);
            }
            DraftFile {
                path: file.path().into(),
                stock: Some(file.source.text().into()),
                is_editable: false,
                is_included: true,
            }
        });
        let missing = self.missing.iter().take(FILE_LIMIT);
        let unused = self.edits.keys().filter(|path| self.file(path).is_none());
        found
            .chain(missing.map(|path| editable(path, true)))
            .chain(unused.map(|path| editable(path, false)))
            .collect()
    }

    /// A copy of the built-in file at `path`, where it will be read in its place.
    ///
    /// A built-in file includes only built-in ones, and a copy looks first beside itself. So the copy
    /// begins at the draft's own `.include` that leads to `path`, and takes in all that that brings.
    pub(crate) fn copy(&self, path: &str) -> anyhow::Result<Copies> {
        for file in self.files.iter().filter(|file| file.is_editable()) {
            for include in &file.outline.includes {
                let mut copied = Vec::new();
                self.plan_copy(file, file.path(), include, &mut copied);
                if let Some((copy, _)) = copied.iter().find(|(_, file)| file.path() == path) {
                    let with_text = |(copy, file): &(String, &ProjectFile)| {
                        (copy.clone(), file.source.text().to_owned())
                    };
                    return Ok(Copies {
                        path: copy.clone(),
                        files: copied.iter().map(with_text).collect(),
                    });
                }
            }
        }
        bail!("the program includes no built-in file {}", excerpt(path))
    }

    /// Adds each built-in file that `include` brings in, with the path of its copy. The include is in
    /// `file`, which is or will be at `from`.
    fn plan_copy<'a>(
        &'a self,
        file: &ProjectFile,
        from: &str,
        include: &IncludeLine,
        copied: &mut Vec<(String, &'a ProjectFile)>,
    ) {
        let path = beside(from, &include.name);
        let is_taken = self.texts.contains_key(Path::new(&path))
            || copied.iter().any(|(other, _)| *other == path);
        if let Some(inner) = self.included(file, include)
            && !inner.is_editable()
            && !is_taken
        {
            copied.push((path.clone(), inner));
            for include in &inner.outline.includes {
                self.plan_copy(inner, &path, include, copied);
            }
        }
    }

    /// Source that needs nothing beside it: each include is written out, unless it is built in.
    pub(crate) fn one_file(&self) -> anyhow::Result<String> {
        let program = self.assemble().ok();
        let overridden = program.as_ref().map(Program::overridden_declarations);
        let mut text = String::new();
        self.write_out(
            self.main(),
            &overridden.unwrap_or_default(),
            &mut Vec::new(),
            &mut text,
        )?;
        if let Some(program) = &program {
            let is_alike = |joined: Program| {
                joined.words() == program.words() && joined.declarations() == program.declarations()
            };
            let joined = library::assemble(Source::new("", &text), &[], &InMemory::new());
            ensure!(
                joined.is_ok_and(is_alike),
                "joined into one, the files would be another program; download them one at a time"
            );
        }
        Ok(text)
    }

    /// `open` has the files that are being written out. An include of one of those is left alone.
    ///
    /// The `overridden` lines become comments, since in one file they would no longer give way.
    fn write_out(
        &self,
        file: &ProjectFile,
        overridden: &BTreeSet<(&str, usize)>,
        open: &mut Vec<String>,
        text: &mut String,
    ) -> anyhow::Result<()> {
        open.push(file.path().into());
        let mut includes = file.outline.includes.iter().peekable();
        for (number, line) in (1..).zip(file.source.text().lines()) {
            ensure!(
                text.len() <= BYTE_LIMIT,
                "joined into one, the files would be over {} MiB; download them one at a time",
                BYTE_LIMIT >> 20
            );
            if let Some(include) = includes.next_if(|include| include.number == number)
                && let Some(inner) = self.included(file, include)
                && inner.is_editable()
                && !open.iter().any(|path| path == inner.path())
            {
                let title = excerpt(inner.path());
                *text += &format!("\n{}; ======== {title}\n\n", include.labels);
                self.write_out(inner, overridden, open, text)?;
            } else if overridden.contains(&(file.path(), number)) {
                *text += &(file.source.as_comment(number, "overridden") + "\n");
            } else {
                text.extend([line, "\n"]);
            }
        }
        open.pop();
        Ok(())
    }

    fn file(&self, path: &str) -> Option<&ProjectFile> {
        self.files.iter().find(|file| file.path() == path)
    }

    /// The file that one of `file`'s includes brings in.
    fn included(&self, file: &ProjectFile, include: &IncludeLine) -> Option<&ProjectFile> {
        self.file(self.find(file.path(), &include.name)?.name())
    }

    fn find(&self, from: &str, name: &str) -> Option<Source> {
        Search(&self.texts).include(from, name).ok()
    }

    /// Adds a file, and then all that it includes.
    fn gather(&mut self, source: Source) {
        let path = source.name().to_owned();
        let outline = source.outline();
        let mut met = BTreeSet::new();
        let names: Vec<_> = outline
            .includes
            .iter()
            .map(|include| include.name.clone())
            .filter(|name| met.insert(name.clone()))
            .collect();
        self.files.push(ProjectFile { source, outline });
        for name in names {
            match self.find(&path, &name) {
                Some(inner) if self.file(inner.name()).is_some() => {}
                Some(inner) => self.gather(inner),
                None => {
                    self.missing.insert(beside(&path, &name));
                }
            }
        }
    }
}

/// Where an include called `name` is first looked for, from the file at `from`.
fn beside(from: &str, name: &str) -> String {
    let path = Path::new(from).with_file_name(name.replace('\\', "/"));
    let path = library::tidied(&path, &InMemory::new());
    path.display().to_string()
}

/// The lines of a file that are no `.default`.
fn without_settings(text: &str) -> Vec<&str> {
    let settings = Source::new("", text).outline().settings;
    let numbers: BTreeSet<_> = settings.iter().map(|setting| setting.number).collect();
    let lines = (1..).zip(text.lines());
    lines
        .filter(|(number, _)| !numbers.contains(number))
        .map(|(_, line)| line)
        .collect()
}
