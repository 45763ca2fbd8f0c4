//! All the files that were handed in, held in memory. A zip is taken as a folder of its own name.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, ensure};
use zip::ZipArchive;

use super::naming::has_extension;
use crate::text::{decode, printable, thousands};

const MOST_FILES: usize = 10_000;
const LARGEST_ZIP: u64 = 32 << 20;
const LARGEST_FILE: u64 = 4 << 20;
/// Of all the files that are read or unpacked.
const MOST_BYTES: u64 = 128 << 20;
/// The download of a class, in a folder's zip, with a student's own zip in it.
const MOST_NESTED_ZIPS: usize = 3;

/// Files by their paths: each one's text, or why it has none.
#[derive(Default)]
pub(crate) struct Pile {
    pub(super) files: BTreeMap<PathBuf, Result<String, String>>,
    /// Any of these that turns out to hold no file is left out by name.
    folders: BTreeSet<PathBuf>,
    /// The files and the bytes that count against the limits.
    count: usize,
    bytes: u64,
}

/// The hand-ins are refused as a whole.
#[derive(Debug, thiserror::Error)]
enum TooMuch {
    #[error("there are more than {} files, which is the limit", thousands(MOST_FILES as u64))]
    Files,
    #[error("the files come to more than the limit of {} MiB, unpacked", MOST_BYTES >> 20)]
    Bytes,
}

pub(crate) fn is_zip(path: &Path) -> bool {
    has_extension(path, "zip")
}

/// Whether a file or a folder of this name is one that systems and editors leave about.
pub(crate) fn is_litter(name: &str) -> bool {
    const NAMES: [&str; 4] = ["__MACOSX", "Thumbs.db", "desktop.ini", "Icon\r"];
    name.starts_with('.')
        || name.starts_with("~$")
        || name.ends_with('~')
        || NAMES.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// The folder that a piece of litter is in, if the path is of litter or goes through some.
pub(crate) fn above_litter(path: &Path) -> Option<PathBuf> {
    let mut parts = path.iter();
    let depth = parts.position(|part| is_litter(&part.to_string_lossy()))?;
    Some(path.iter().take(depth).collect())
}

impl Pile {
    /// Takes a file that says it has `size` bytes. It is not read if that is too many.
    ///
    /// A file that cannot be used is kept with the reason. It is an error only if all are too much.
    pub(crate) fn add(
        &mut self,
        path: &Path,
        size: u64,
        read: impl FnOnce() -> anyhow::Result<Vec<u8>>,
    ) -> anyhow::Result<()> {
        self.add_within(0, path, size, Box::new(read))
            .with_context(|| printable(&path.to_string_lossy()))
    }

    /// Takes note of a file that may not be read.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub(crate) fn refuse(&mut self, path: &Path, why: &str) -> anyhow::Result<()> {
        self.add(path, 0, || Err(anyhow::Error::msg(why.to_owned())))
    }

    /// Takes note of a folder, since an empty one may be all that a student handed in.
    pub(crate) fn add_folder(&mut self, path: &Path) -> anyhow::Result<()> {
        if path.file_name().is_some() {
            self.folders.insert(path.to_owned());
        }
        ensure!(self.folders.len() <= MOST_FILES, TooMuch::Files);
        Ok(())
    }

    /// From now on, each empty folder is a file that cannot be read.
    pub(super) fn refuse_empty_folders(&mut self) {
        // An inner folder comes first, so that those around it are not named too.
        for folder in std::mem::take(&mut self.folders).into_iter().rev() {
            let next = self.files.range(folder.clone()..).next();
            if !next.is_some_and(|(path, _)| path.starts_with(&folder)) {
                self.files.insert(folder, Err("the folder is empty".into()));
            }
        }
    }

    fn add_within(
        &mut self,
        zips: usize,
        path: &Path,
        size: u64,
        read: Box<dyn FnOnce() -> anyhow::Result<Vec<u8>> + '_>,
    ) -> anyhow::Result<()> {
        self.count += 1;
        ensure!(self.count <= MOST_FILES, TooMuch::Files);
        let taken = self.pay_for(path, size).and_then(|()| {
            let bytes = read()?;
            if is_zip(path) {
                ensure!(zips < MOST_NESTED_ZIPS, "it is inside too many other zips");
                return self.unpack(zips + 1, path, &bytes);
            }
            let text = decode(&bytes);
            ensure!(
                !text.contains('\0'),
                "it is not plain text, as a program must be"
            );
            ensure!(
                !text.starts_with("{\\rtf"),
                "it was saved as rich text, and a program must be plain text"
            );
            self.insert(path, Ok(text));
            Ok(())
        });
        match taken {
            Err(why) if !why.is::<TooMuch>() => self.insert(path, Err(format!("{why:#}"))),
            taken => taken?,
        }
        Ok(())
    }

    fn pay_for(&mut self, path: &Path, size: u64) -> anyhow::Result<()> {
        let limit = if is_zip(path) {
            LARGEST_ZIP
        } else {
            LARGEST_FILE
        };
        let mebibytes = limit >> 20;
        ensure!(
            size <= limit,
            "it is larger than the limit of {mebibytes} MiB"
        );
        self.bytes += size;
        ensure!(self.bytes <= MOST_BYTES, TooMuch::Bytes);
        Ok(())
    }

    /// A second file with the same path is numbered, as a browser would number it.
    fn insert(&mut self, path: &Path, file: Result<String, String>) {
        let mut free = path.to_owned();
        let mut copies = 0;
        while self.files.contains_key(&free) {
            copies += 1;
            let mut name = path.file_stem().unwrap_or_default().to_owned();
            name.push(format!(" ({copies})."));
            name.push(path.extension().unwrap_or_default());
            free = path.with_file_name(name);
        }
        self.files.insert(free, file);
    }

    fn unpack(&mut self, zips: usize, folder: &Path, bytes: &[u8]) -> anyhow::Result<()> {
        let mut archive =
            ZipArchive::new(Cursor::new(bytes)).context("it cannot be read as a zip")?;
        let Contents { members, folders } = contents_of(&mut archive)?;
        let declared = members.iter().map(|member| member.size);
        let unpacked = declared.fold(self.bytes, u64::saturating_add);
        ensure!(self.count + members.len() <= MOST_FILES, TooMuch::Files);
        ensure!(unpacked <= MOST_BYTES, TooMuch::Bytes);
        ensure!(!members.is_empty(), "there is nothing in it");
        if archive.has_duplicate_names() {
            let why = "several files in it have the same name, and only the last can be read";
            self.insert(folder, Err(why.into()));
        }
        for inner in folders {
            self.add_folder(&folder.join(inner))?;
        }
        for member in members {
            let read = || {
                ensure!(!member.is_link, "it is a link, not a file");
                let mut bytes = Vec::new();
                let file = archive.by_index(member.index)?;
                file.take(member.size + 1).read_to_end(&mut bytes)?;
                ensure!(bytes.len() as u64 == member.size, "it is damaged");
                Ok(bytes)
            };
            let path = folder.join(&member.path);
            self.add_within(zips, &path, member.size, Box::new(read))?;
        }
        Ok(())
    }
}

/// A file in a zip.
struct Member {
    index: usize,
    path: PathBuf,
    size: u64,
    is_link: bool,
}

/// What a zip holds, without its litter.
#[derive(Default)]
struct Contents {
    members: Vec<Member>,
    folders: Vec<PathBuf>,
}

/// Whatever its name says, a member is inside the zip.
fn contents_of(archive: &mut ZipArchive<Cursor<&[u8]>>) -> anyhow::Result<Contents> {
    let mut contents = Contents::default();
    for index in 0..archive.len() {
        let file = archive.by_index_raw(index)?;
        // macOS writes UTF-8 without saying so.
        let name = match str::from_utf8(file.name_raw()) {
            Ok(name) => name.replace('\\', "/"),
            Err(_) => file.name()?.replace('\\', "/"),
        };
        let path: PathBuf = Path::new(&name)
            .components()
            .filter(|part| matches!(part, Component::Normal(_)))
            .collect();
        if let Some(folder) = above_litter(&path) {
            contents.folders.push(folder);
        } else if name.ends_with('/') {
            contents.folders.push(path);
        } else if path.file_name().is_some() {
            contents.members.push(Member {
                index,
                path,
                size: file.size(),
                is_link: file.is_symlink(),
            });
        }
    }
    Ok(contents)
}
