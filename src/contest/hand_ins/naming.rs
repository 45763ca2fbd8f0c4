//! What the name of a file or a folder says: whose it is, and what they called it.
//!
//! | From | A name |
//! |---|---|
//! | Moodle | `Ann Lee_4711_assignsubmission_file/entry.asm`, or with `_` for the `/` |
//! | Canvas | `leeann_4711_90210_entry.asm`, with `_LATE` after the name if it was |
//! | Canvas, marked anonymously | `anon_Xy3kP_90210_entry.asm`, with `LATE_` in front if it was |
//! | Google Classroom | `Ann Lee - entry.asm` or `entry - Ann Lee.asm` |
//!
//! The first three are as those sites make them: see `mod/assign/classes/downloader.php` in Moodle,
//! and `lib/content_zipper.rb` in Canvas. Google's are recalled.

use std::borrow::Cow;
use std::path::Path;

use crate::library;

/// The file that a folder's program begins in, whatever else is there.
pub(crate) const MAIN: &str = "main.asm";

/// A student, as a course's site has put her into the name of a file.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Label {
    pub student: String,
    /// What tells namesakes apart. Without it, the name may be something other than a student's.
    pub number: Option<String>,
    /// What the student called the file.
    pub file: String,
}

impl Label {
    pub(crate) fn of(name: &str) -> Option<Label> {
        moodle(name)
            .or_else(|| canvas_anonymous(name))
            .or_else(|| canvas(name))
            .or_else(|| classroom(name))
    }

    /// Whether the name is beyond doubt one that a site made.
    pub(crate) fn is_on(name: &str) -> bool {
        Label::of(name).is_some_and(|label| label.number.is_some())
    }
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn moodle(name: &str) -> Option<Label> {
    let (before, after) = name.split_once("_assignsubmission_")?;
    let (student, number) = before.rsplit_once('_').unwrap_or((before, ""));
    let (_plugin, file) = after.split_once('_').unwrap_or_default();
    Some(Label {
        student: student.into(),
        number: Some(number.into()),
        file: file.into(),
    })
}

fn canvas(name: &str) -> Option<Label> {
    let parts: Vec<_> = name.split('_').collect();
    let numbers = (1..parts.len().saturating_sub(2))
        .find(|&at| is_number(parts[at]) && is_number(parts[at + 1]))?;
    let student = match &parts[..numbers] {
        [student @ .., late] if !student.is_empty() && late.eq_ignore_ascii_case("late") => student,
        student => student,
    };
    Some(Label {
        student: student.join("_"),
        number: Some(parts[numbers].into()),
        file: parts[numbers + 2..].join("_"),
    })
}

fn canvas_anonymous(name: &str) -> Option<Label> {
    let rest = name.strip_prefix("LATE_").unwrap_or(name);
    let (code, rest) = rest.strip_prefix("anon_")?.split_once('_')?;
    let (attachment, file) = rest.split_once('_')?;
    is_number(attachment).then(|| Label {
        student: format!("anon_{code}"),
        number: Some(code.into()),
        file: file.into(),
    })
}

fn classroom(name: &str) -> Option<Label> {
    let (stem, extension) = name.split_at(name.len() - extensions_of(name).len());
    let (first, second) = stem.split_once(" - ")?;
    let after = without_copy_number(second);
    let (student, file) = match (is_like_a_name(first), is_like_a_name(after)) {
        _ if is_anonymous(first) => (after, first),
        _ if first.to_lowercase() == after.to_lowercase() => (first, second),
        (false, true) => (after, first),
        // Either half could be the student, so the entry keeps both.
        (true, true) => (without_copy_number(stem), second),
        (_, false) => (first, second),
    };
    Some(Label {
        student: student.trim().into(),
        number: None,
        file: format!("{file}{extension}"),
    })
}

/// Two words or more, of which the first and the last begin with capitals.
fn is_like_a_name(text: &str) -> bool {
    let words: Vec<_> = text.split_whitespace().collect();
    let has_capital = |word: &str| word.starts_with(char::is_uppercase);
    matches!(words[..], [first, .., last] if has_capital(first) && has_capital(last))
}

/// The number that a browser or a site has given to a later copy of a file, or 0 for the first.
pub(crate) fn copy_number(path: &Path) -> u32 {
    let name = name_of(path);
    let stem = stem_of(&name).trim_end_matches(')');
    let number = stem.rsplit_once(['(', '-']).map(|(_, number)| number);
    number.and_then(|number| number.parse().ok()).unwrap_or(0)
}

pub(crate) fn name_of(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

pub(crate) fn has_extension(path: impl AsRef<Path>, wanted: &str) -> bool {
    let extension = path.as_ref().extension();
    extension.is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// The end of a name: `.asm`, or `.asm.txt` where an editor has added to it.
fn extensions_of(name: &str) -> &str {
    let Some((stem, _)) = name.rsplit_once('.') else {
        return "";
    };
    let inner = without_copy_number(stem);
    match inner.rsplit_once('.') {
        Some((bare, _)) if has_extension(inner, "asm") || has_extension(inner, "tape") => {
            &name[bare.len()..]
        }
        _ => &name[stem.len()..],
    }
}

pub(crate) fn stem_of(name: &str) -> &str {
    &name[..name.len() - extensions_of(name).len()]
}

/// Without the ` (1)` that a browser adds to a second download.
pub(crate) fn without_copy_number(stem: &str) -> &str {
    match stem
        .strip_suffix(')')
        .and_then(|rest| rest.rsplit_once('('))
    {
        Some((bare, number)) if is_number(number) && !bare.trim().is_empty() => bare.trim_end(),
        _ => stem,
    }
}

/// A file's name in lower case, without what sites, browsers and editors have added to it.
pub(crate) fn plain(name: &str) -> String {
    let label = Label::of(name);
    let name = label.as_ref().map_or(name, |label| &label.file);
    let mut stem = without_copy_number(stem_of(name));
    // Canvas numbers the files of a second submission in this way.
    if let Some((bare, number)) = stem.rsplit_once('-')
        && label.is_some()
        && is_number(number)
    {
        stem = bare;
    }
    let mut extension = extensions_of(name).split(['.', ' ', '(']).skip(1);
    format!("{stem}.{}", extension.next().unwrap_or_default()).to_lowercase()
}

/// Whether a stem is one that anybody's file might have, such as `entry (1)`.
pub(crate) fn is_anonymous(stem: &str) -> bool {
    let stem = without_copy_number(stem.trim());
    stem.eq_ignore_ascii_case("main") || library::named(stem).is_some() || is_the_workshops(stem)
}

/// Whether the page's workshop gives this name to a program that its author has not named, as it
/// does `My entry` and `New program 2`.
fn is_the_workshops(stem: &str) -> bool {
    let unnumbered = match stem.rsplit_once(' ') {
        Some((start, number)) if number.parse::<u32>().is_ok() => start,
        _ => stem,
    };
    let built_in = unnumbered.strip_prefix("My ").and_then(library::named);
    built_in.is_some() || unnumbered == "New program"
}

/// The student whose folder or zip this is.
pub(crate) fn owner_of_folder(name: &str) -> String {
    let is_zip = has_extension(name, "zip");
    match Label::of(name) {
        Some(label) if is_zip || label.number.is_some() => label.student,
        _ if is_zip => without_copy_number(stem_of(name)).into(),
        _ => name.into(),
    }
}

/// The number that a course's site has put on a file, or on a folder that it is in.
pub(crate) fn student_number(path: &Path) -> Option<String> {
    let mut parts = path.iter().rev();
    parts.find_map(|part| Label::of(&part.to_string_lossy())?.number)
}

pub(crate) fn main_of<'a>(folder: &Path, files: &[&'a Path]) -> Option<&'a Path> {
    let is_main =
        |path: &&Path| path.parent() == Some(folder) && name_of(path).eq_ignore_ascii_case(MAIN);
    files.iter().copied().find(is_main)
}

/// Whether a file's name shows it to be a program, or a zip of them.
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) fn is_work(path: &Path) -> bool {
    is_source(path) || is_tape(path) || has_extension(path, "zip")
}

pub(crate) fn is_source(path: &Path) -> bool {
    plain(&name_of(path)).ends_with(".asm")
}

pub(crate) fn is_tape(path: &Path) -> bool {
    plain(&name_of(path)).ends_with(".tape")
}

pub(crate) fn is_packed(path: &Path) -> bool {
    let kinds = ["zip", "7z", "rar", "tar", "gz", "tgz"];
    kinds.iter().any(|kind| has_extension(path, kind))
}

/// Whether a file of source has kept the name that it was given out with, such as `entry.asm`.
pub(crate) fn is_unsigned(path: &Path) -> bool {
    is_source(path) && is_anonymous(stem_of(&plain(&name_of(path))))
}

/// A file's name, without what a site has certainly put in front of it.
pub(crate) fn own_name(path: &Path) -> String {
    let name = name_of(path);
    let label = Label::of(&name).filter(|label| label.number.is_some());
    label.map_or(name.to_string(), |label| label.file)
}

/// What the student called a file.
pub(crate) fn own_stem(path: &Path) -> String {
    let name = name_of(path);
    let file = Label::of(&name).map_or(name.to_string(), |label| label.file);
    stem_of(&file).into()
}
