//! Files that are dropped on the page, sorted into entries as the command sorts its arguments.

use std::path::PathBuf;

use anyhow::Context;
use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Deserialize;

use super::EntrySpec;
use crate::contest::hand_ins::{HandIn, Pile, above_litter};
use crate::jobs::spec::ProgramSpec;

#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct DroppedFile {
    /// With `/` after each folder that was dropped. If it ends in one, it is an empty folder.
    path: String,
    size: u64,
    /// In base64. The page leaves out what is too large to send.
    bytes: Option<String>,
}

pub(crate) fn sort_hand_ins(files: Vec<DroppedFile>) -> anyhow::Result<Vec<EntrySpec>> {
    let mut pile = Pile::default();
    for DroppedFile { path, size, bytes } in files {
        let is_folder = path.ends_with('/');
        let path = PathBuf::from(path.trim_end_matches('/'));
        if let Some(folder) = above_litter(&path).or(is_folder.then(|| path.clone())) {
            pile.add_folder(&folder)?;
            continue;
        }
        pile.add(&path, size, || {
            let bytes = bytes.context("it could not be read, or too much came with it")?;
            Ok(BASE64_STANDARD.decode(bytes)?)
        })?;
    }
    let sorted = pile.sort_picked()?.into_iter();
    Ok(sorted
        .map(|each| each.map_or_else(EntrySpec::LeftOut, entry))
        .collect())
}

fn entry(hand_in: HandIn) -> EntrySpec {
    let student = hand_in.student();
    let student_name = hand_in.student_name();
    let HandIn { names, main, files } = hand_in;
    EntrySpec::Program {
        name: names.short,
        path: Some(names.long),
        student,
        student_name,
        is_pasted: None,
        program: ProgramSpec {
            name: main.to_string_lossy().into(),
            files,
            defines: Vec::new(),
            timing: None,
            title: None,
        },
    }
}
