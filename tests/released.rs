//! What earlier releases wrote still opens, and what was written against them still works.

#[rustfmt::skip]
#[path = "released/client.rs"]
mod client;
mod common;

use std::ffi::OsStr;
use std::fs;
use std::path::Path;
use std::process::Command;

use common::Folder;
use serde::Deserialize;
use serde_json::Value;

/// A copy of `tests/released`.
fn released() -> Folder {
    fn add(folder: Folder, from: &Path, name: &Path) -> Folder {
        match fs::read_dir(from.join(name)) {
            Ok(entries) => entries.fold(folder, |folder, entry| {
                add(folder, from, &name.join(entry.unwrap().file_name()))
            }),
            Err(_) => folder.with(name.to_str().unwrap(), fs::read(from.join(name)).unwrap()),
        }
    }
    add(
        Folder::new(),
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released"),
        Path::new(""),
    )
}

/// The fields whose text may change: the version, and sentences for people to read.
const REWORDED: [&str; 6] = [
    "adjudication",
    "basis",
    "caveat",
    "description",
    "note",
    "version",
];

/// Every field of `old` is in `new`, with the same value.
fn assert_kept(old: &Value, new: &Value, at: &str) {
    match (old, new) {
        (Value::Object(fields), _) => {
            for (name, old) in fields {
                let new = new.get(name).unwrap_or_else(|| panic!("{at}: no {name}"));
                let is_reworded =
                    REWORDED.contains(&name.as_str()) && old.is_string() && new.is_string();
                if !is_reworded {
                    assert_kept(old, new, &format!("{at}.{name}"));
                }
            }
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                assert_kept(old, new, &format!("{at}[{index}]"));
            }
        }
        _ => assert_eq!(old, new, "{at}"),
    }
}

/// Leaves of a tournament's report what does not depend on how its programs are coded.
fn forget_size_and_time(tournament: &mut Value) {
    tournament.as_object_mut().unwrap().remove("orders");
    for standing in tournament["standings"].as_array_mut().unwrap() {
        for field in ["words", "instructions", "mean_minutes", "longest_minutes"] {
            standing.as_object_mut().unwrap().remove(field);
        }
    }
}

/// A line of `answers.jsonl`.
#[derive(Deserialize)]
struct Stored {
    arguments: Vec<String>,
    answer: Value,
}

/// What one release wrote, in a copy that a test may change.
struct Release {
    copy: Folder,
    /// Its folder in `tests/released`.
    folder: &'static str,
}

impl Release {
    fn new(folder: &'static str) -> Release {
        Release {
            copy: released(),
            folder,
        }
    }

    fn read(&self, name: &str) -> String {
        self.copy.read(&format!("{}/{name}", self.folder))
    }

    fn answers(&self) -> Vec<Stored> {
        self.read("answers.jsonl")
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    fn json(&self, arguments: &[impl AsRef<OsStr>]) -> Value {
        let output = Command::new(env!("CARGO_BIN_EXE_maniac"))
            .current_dir(self.copy.path().join(self.folder))
            .args(arguments)
            .args(["--format", "json"])
            .output()
            .unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{errors}");
        serde_json::from_slice(&output.stdout).unwrap()
    }

    fn assert_same_answers(&self, count: usize) {
        let answers = self.answers();
        assert_eq!(answers.len(), count);
        for Stored {
            arguments,
            mut answer,
        } in answers
        {
            // An entry cannot reach outside its folder, so this one is given today's `../chess`.
            if arguments[..2] == ["tournament", "exported/experiments/two-ply.asm"] {
                forget_size_and_time(&mut answer);
            }
            assert_kept(&answer, &self.json(&arguments), &arguments.join(" "));
        }
    }
}

#[test]
fn stored_sources_tapes_games_timings_and_rules_give_the_same_answers() {
    Release::new(".").assert_same_answers(13);
}

#[test]
fn tournaments_trees_and_the_pages_downloads_give_the_same_answers() {
    Release::new("22f58ac").assert_same_answers(16);
}

#[test]
fn a_tournament_that_was_half_played_plays_only_the_other_half() {
    let release = Release::new("22f58ac");
    let Stored {
        mut arguments,
        answer,
    } = release.answers().remove(0);
    arguments.extend(["--state".into(), "tournament.jsonl".into()]);
    let before = release.read("tournament.jsonl");
    let result = release.json(&arguments);
    for field in ["games", "standings", "crosstable", "endings"] {
        assert_kept(&answer[field], &result[field], field);
    }
    let after = release.read("tournament.jsonl");
    assert!(after.starts_with(&before), "{after}");
    assert_eq!(after.lines().count(), before.lines().count() + 3);
}

#[test]
fn a_download_that_includes_a_built_in_file_plays_as_its_tape_does() {
    let release = Release::new("22f58ac");
    let source = release.json(&["think", "downloads/Ada.asm"]);
    let tape = release.json(&["think", "downloads/Ada.tape"]);
    assert_eq!(source["move"], tape["move"]);
    assert_eq!(source["score"], tape["score"]);
}

#[test]
fn a_snapshot_in_mid_order_runs_on_to_the_same_move_and_time() {
    for program in ["exported/chess/main.asm", "chess"] {
        let said = released()
            .maniac_reading(
                &["debug", program],
                "restore snapshot.json\nphase\ncontinue\n",
            )
            .ok();
        for expected in [
            "Phase write",
            "Printed: 000000C6E4",
            "order 8,827,639, 0:13:31.352200",
        ] {
            assert!(said.contains(expected), "{said}");
        }
    }
}

#[test]
fn a_saved_game_goes_on_in_its_own_file_against_its_own_program() {
    let folder = released();
    let before = folder.read("saved.pgn");
    folder
        .maniac_reading(&["play", "--resume", "saved.pgn"], "Nxd4\n")
        .ok();
    let after = folder.read("saved.pgn");
    assert!(
        before
            .lines()
            .all(|line| after.contains(line.trim_end_matches(" *"))),
        "{after}"
    );
    assert!(
        after.contains("3. Nxd4 ") && after.contains("[ManiacSettings \"KNIGHT=60\"]"),
        "{after}"
    );
}

#[test]
fn the_referee_answers_as_it_did() {
    use maniac::chess::{Game, IllegalMove, Position, San, pgn::Record};

    let onto_own_queen = "a1c1".parse().unwrap();
    let refusal = Position::start().play(onto_own_queen).unwrap_err();
    assert!(matches!(refusal, IllegalMove::OwnPiece { .. }), "{refusal}");
    assert_eq!(Game::default().play(onto_own_queen), Err(refusal));
    assert_ne!("d3".parse::<San>(), "dd3".parse::<San>());

    fn event_of<G>(record: &Record<G>) -> Option<&str> {
        record.tag("Event")
    }
    assert_eq!(event_of(&Record::new(Game::default())), None);
}

#[test]
fn an_exported_program_still_shows_its_tree() {
    let answer = released()
        .maniac(&[
            "think",
            "exported/chess/main.asm",
            "--tree",
            "2",
            "--format",
            "json",
        ])
        .json();
    assert_eq!(answer["tree"].as_array().unwrap().len(), 10);
    assert_eq!(answer["tree"][0]["children"].as_array().unwrap().len(), 10);
}
