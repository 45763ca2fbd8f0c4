//! `maniac tournament`, and the template of an entry.

mod common;

use std::fs;

use common::Folder;
use maniac::chess::pgn;
use serde_json::{Value, json};

const TEMPLATE: &str = include_str!("../programs/entry/entry.asm");

/// The template with this effort, which should be small.
fn entry(effort: u32) -> String {
    assert!(TEMPLATE.contains("EFFORT = 3000"));
    TEMPLATE.replace("EFFORT = 3000", &format!("EFFORT = {effort}"))
}

fn class() -> Folder {
    Folder::new()
        .with("class/ada.asm", entry(600))
        .with("class/bo.ASM", entry(10))
        .with("class/cy/main.asm", entry(150))
}

fn results(folder: &Folder, arguments: &[&str]) -> Value {
    folder
        .maniac(&[&["tournament", "--format", "json"], arguments].concat())
        .json()
}

fn column(results: &Value, field: &str) -> Vec<Value> {
    results["standings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|entry| entry[field].clone())
        .collect()
}

fn entry_named<'a>(results: &'a Value, name: &str) -> &'a Value {
    results["standings"]
        .as_array()
        .unwrap()
        .iter()
        .find(|entry| entry["name"] == name)
        .unwrap()
}

#[test]
fn the_standings_agree_with_the_games_in_every_format() {
    let folder = class();
    let results = results(
        &folder,
        &["class", "--pgn", "games.pgn", "--html", "page.html"],
    );
    let games: Vec<_> = pgn::read(&folder.read("games.pgn"))
        .map(Result::unwrap)
        .collect();
    assert_eq!(games.len(), 12);
    for (place, name) in column(&results, "name").iter().enumerate() {
        let points = |game: &pgn::Record| match (
            game.tag("White") == name.as_str(),
            game.tag("Black") == name.as_str(),
            game.outcome.unwrap().to_string().as_str(),
        ) {
            (true, _, "1-0") | (_, true, "0-1") => 1.0,
            (true, _, "1/2-1/2") | (_, true, "1/2-1/2") => 0.5,
            _ => 0.0,
        };
        let total: f64 = games.iter().map(points).sum();
        assert_eq!(results["standings"][place]["points"], total);
        assert_eq!(
            results["crosstable"][place]
                .as_array()
                .unwrap()
                .iter()
                .filter_map(Value::as_f64)
                .sum::<f64>(),
            total
        );
    }
    for field in ["points", "elo"] {
        assert!(
            column(&results, field).is_sorted_by(|a, b| a.as_f64() >= b.as_f64()),
            "{results}"
        );
    }
    // Every pairing has the same two openings.
    assert!(
        games[..6]
            .iter()
            .all(|game| game.game.moves()[..4] == games[0].game.moves()[..4])
    );
    assert_ne!(games[6].game.moves()[..4], games[0].game.moves()[..4]);
    let page = folder.read("page.html");
    let titles = page.split(" title=\"").skip(1);
    let titles = titles.filter_map(|rest| rest.split('"').next());
    assert_eq!(
        titles.filter(|title| title.contains(" against ")).count(),
        2 * games.len()
    );

    let text = folder.maniac(&["tournament", "class", "-j", "1"]).ok();
    insta::assert_snapshot!(
        text.replace(env!("CARGO_PKG_VERSION"), "VERSION")
            .replace('\\', "/")
    );
    let csv = folder
        .maniac(&["tournament", "class", "--format", "csv"])
        .ok();
    let best = &results["standings"][0];
    assert!(
        csv.starts_with("rank,name,points,")
            && csv.contains(&format!(
                "\n1,{},{},",
                best["name"].as_str().unwrap(),
                best["points"]
            ))
    );
    assert_eq!(
        folder
            .maniac(&["tournament", "class", "--format", "pgn"])
            .ok(),
        folder.read("games.pgn")
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

#[test]
fn two_entries_play_the_games_of_a_match() {
    let folder = class();
    let players = [
        "class/ada.asm",
        "class/bo.ASM",
        "--games",
        "4",
        "--format",
        "json",
    ];
    for (for_match, for_tournament) in [
        (&["--adjudicate"][..], &[][..]),
        (&[], &["--no-adjudicate"]),
    ] {
        let summary = &folder
            .maniac(&[&["match"], &players[..], for_match].concat())
            .json()["summary"];
        let results = folder
            .maniac(&[&["tournament"], &players[..], for_tournament].concat())
            .json();
        assert_eq!(entry_named(&results, "ada")["points"], summary["points"]);
        assert_eq!(results["endings"], summary["endings"]);
    }
}

#[test]
fn in_a_gauntlet_the_others_do_not_meet_and_there_is_one_column() {
    let arguments = [
        "tournament",
        "--gauntlet",
        "chess-two-ply",
        "class",
        "--games",
        "2",
    ];
    let text = class().maniac(&arguments).ok();
    assert!(text.contains("6 games in all"), "{text}");
    let (_, crosstable) = text.split_once("against each column:\n").unwrap();
    let headings = crosstable.lines().next().unwrap();
    assert_eq!(headings.split_whitespace().count(), 1, "{text}");

    let as_csv = [&arguments[..], &["--format", "csv"]].concat();
    let csv = class().maniac(&as_csv).ok();
    let headings = csv.lines().next().unwrap();
    assert!(headings.ends_with(",caveat,against chess-two-ply"), "{csv}");
}

#[test]
fn copies_of_one_opponent_add_no_confidence() {
    let margin_against = |copies: u32| {
        let folder = (0..copies).fold(Folder::new(), |folder, copy| {
            folder.with(&format!("same/student{copy}.asm"), entry(10))
        });
        let results = results(&folder, &["chess-two-ply", "same", "--gauntlet"]);
        let row = entry_named(&results, "chess-two-ply");
        row["elo_high"].as_f64().unwrap() - row["elo"].as_f64().unwrap()
    };
    assert!(margin_against(12) >= margin_against(1));
}

#[test]
fn an_empty_folder_is_named_before_the_games_of_the_pgn() {
    let folder = class().with("class/1. e4 {di/.DS_Store", "");
    let arguments = ["tournament", "class", "--games", "1", "--format", "pgn"];
    let games = folder.maniac(&arguments).ok();
    assert_eq!(
        games.lines().next().unwrap().replace('\\', "/"),
        "% class/1. e4 {di is left out: the folder is empty"
    );
    let read: Result<Vec<_>, _> = pgn::read(&games).collect();
    assert_eq!(read.unwrap().len(), 3);
}

#[test]
fn with_an_odd_number_of_games_the_colours_even_out() {
    let folder = (0..5).fold(Folder::new(), |folder, number| {
        folder.with(&format!("class/{number}.asm"), entry(1 + number))
    });
    let whites = |arguments: &[&str], name: &str| {
        let common = ["tournament", "--games", "1", "--format", "pgn"];
        let games = folder.maniac(&[&common, arguments].concat()).ok();
        games.matches(&format!("[White \"{name}\"]")).count()
    };
    assert_eq!(whites(&["class"], "0"), 2);
    assert_eq!(whites(&["class"], "4"), 2);
    assert_eq!(
        whites(&["--gauntlet", "chess-two-ply", "class"], "chess-two-ply"),
        3
    );

    // A late entry moves the others in the schedule, and a renamed one is the same program.
    whites(&["class", "--state", "state"], "");
    fs::rename(
        folder.path().join("class/4.asm"),
        folder.path().join("class/5.asm"),
    )
    .unwrap();
    let late = folder.with("class/1a.asm", entry(9));
    let resumed = late.maniac(&["tournament", "class", "--games", "1", "--state", "state"]);
    assert!(
        resumed.stderr.contains("resuming: 10 of 15"),
        "{}",
        resumed.stderr
    );
}

#[test]
fn a_zip_plays_as_its_folder_does() {
    use std::io::Write;
    let files = [
        ("Ann Lee_1_assignsubmission_file/entry (1).asm", entry(10)),
        (
            "Bo_2_assignsubmission_file/entry.asm.txt",
            format!("\u{feff}{}", entry(20).replace('\n', "\r\n")),
        ),
        ("Cy_3_assignsubmission_file/entry.docx", "PK".into()),
        ("Zo\u{eb}.asm", entry(30)),
        ("__MACOSX/._Zo\u{eb}.asm", "\0".into()),
    ];
    let mut folder = Folder::new();
    let mut zip = zip::ZipWriter::new(fs::File::create(folder.path().join("class.zip")).unwrap());
    for (path, text) in &files {
        folder = folder.with(&format!("class/{path}"), text);
        zip.start_file(*path, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();
    let [loose, zipped] =
        ["class", "class.zip"].map(|class| results(&folder, &[class, "--games", "2"]));
    assert_eq!(
        zipped.to_string().replace("class.zip", "class"),
        loose.to_string()
    );
    assert_eq!(column(&zipped, "name").len(), 3);
    entry_named(&zipped, "Ann Lee");
    assert_eq!(zipped["left_out"].as_array().unwrap().len(), 1);
    for format in ["text", "csv", "html", "pgn"] {
        let report = folder
            .maniac(&[
                "tournament",
                "class.zip",
                "--games",
                "1",
                "--format",
                format,
            ])
            .ok();
        assert!(
            report.contains("entry.docx") && report.contains(".tape"),
            "{format}"
        );
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);

    let folder = folder
        .with("other/Zoe\u{308}.asm", entry(40))
        .with("broken.zip", "PK");
    let both = results(&folder, &["class.zip", "other", "--games", "1"]);
    assert!(
        column(&both, "name").contains(&json!("class.zip/Zo\u{eb}.asm")),
        "{both}"
    );
    let refusal = folder
        .maniac(&["tournament", "class", "broken.zip"])
        .failed(1);
    assert!(
        refusal.contains("broken.zip: it cannot be read as a zip"),
        "{refusal}"
    );
    folder
        .maniac(&["tournament", "class.zip", "--pgn", "class.zip"])
        .failed(1);
}

#[test]
fn results_in_the_folder_of_entries_are_no_entries() {
    let folder = class();
    let arguments = [
        "class",
        "--games",
        "1",
        "--html",
        "class/a.html",
        "--pgn",
        "class/b",
        "--state",
        "class/c",
    ];
    let first = results(&folder, &arguments);
    assert_eq!(results(&folder, &arguments), first);
}

#[cfg(unix)]
#[test]
fn an_entry_that_is_a_link_is_refused_by_name() {
    let folder = class().with("outside.asm", entry(10));
    for (link, target) in [
        ("class/out.asm", "../outside.asm"),
        ("class/twin.asm", "ada.asm"),
    ] {
        std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
    }
    let results = results(&folder, &["class", "--games", "1"]);
    assert_eq!(results["left_out"][0]["name"], "class/out.asm");
    assert_eq!(results["left_out"][1]["name"], "class/twin.asm");
}

#[test]
fn the_full_board_has_more_minutes_and_its_caveat_in_every_report() {
    let mate_in_one = "k7/8/1K6/8/8/8/8/7R w - - 0 1";
    let shown = |format| {
        let players = ["tournament", "chess-8x8", "chess-8x8,MOBILITY=0"];
        let options = ["--fen", mate_in_one, "--games", "1", "--format", format];
        common::maniac(&[&players[..], &options].concat()).ok()
    };
    assert!(shown("json").contains("\"minutes_limit\": 6000.0"));
    for format in ["text", "csv", "json", "html"] {
        assert!(shown(format).contains("1958"), "{format}");
    }
}

#[test]
fn bad_entries_forfeit_or_are_left_out() {
    let folder = Folder::new()
        .with("class/good.asm", entry(10))
        .with("class/slow.asm", entry(100_000))
        .with("class/loops.asm", "again: T again")
        .with("class/cheats.asm", "Print =0xA1F6\nPrint =0\nStop")
        .with("class/typo.asm", "m→Ax 1")
        .with("class/empty.tape", "")
        .with("class/pawns.asm", ".include \"games/hexapawn.asm\"")
        .with("class/pennies.asm", ".include \"pennies/shannon.asm\"")
        .with("class/._good.asm", "\0")
        .with("class/late.docx", "PK\0");
    let run = folder.maniac(&[
        "tournament",
        "class",
        "--games",
        "2",
        "--minutes",
        "2",
        "--format",
        "json",
    ]);
    assert!(
        run.stderr.contains("typo.asm:1") && run.stderr.contains("late.docx"),
        "{}",
        run.stderr
    );
    let results = run.json();
    assert_eq!(
        results["left_out"].as_array().unwrap().len(),
        5,
        "{results}"
    );
    let best = &results["standings"][0];
    assert!(
        best["name"] == "good"
            && best["wins_by_forfeit"] == 6
            && best["elo_rests_on_forfeits"] == true,
        "{best}"
    );
    assert_eq!(
        results["endings"],
        json!({ "time_forfeit": 8, "forfeit": 4 })
    );
    folder
        .maniac(&["tournament", "class/good.asm", "class/typo.asm"])
        .failed(1);
    folder
        .maniac(&["tournament", "class/good.asm", "chess", "no-such.asm"])
        .failed(1);
}

#[test]
fn an_include_cannot_leave_the_entrys_folder() {
    let folder = Folder::new()
        .with("outside.asm", entry(10))
        .with("class/parts/inner.asm", entry(10));
    let absolute = folder
        .path()
        .join("outside.asm")
        .display()
        .to_string()
        .replace('\\', "/");
    let including = |name: &str| format!(".include \"{name}\"");
    let folder = folder
        .with("class/fair.asm", including("parts/inner.asm"))
        .with("class/up.asm", including("parts/../../outside.asm"))
        .with("class/absolute.asm", including(&absolute))
        .with("class/linked.asm", including("parts/link.asm"))
        .with("class/nested/main.asm", including("../parts/inner.asm"));
    #[cfg(unix)]
    std::os::unix::fs::symlink(&absolute, folder.path().join("class/parts/link.asm")).unwrap();
    let results = results(&folder, &["class", "chess-two-ply", "--games", "1"]);
    assert_eq!(
        results["left_out"].as_array().unwrap().len(),
        4,
        "{results}"
    );
    assert!(
        results["left_out"][0]["reason"]
            .as_str()
            .unwrap()
            .contains("outside the entry's folder"),
        "{results}"
    );
    assert_eq!(entry_named(&results, "fair")["games"], 1);
}

#[test]
fn a_run_that_is_cut_off_resumes_and_replays_no_game() {
    let folder = class();
    let arguments = [
        "tournament",
        "class",
        "--state",
        "state",
        "--format",
        "pgn",
        "-j",
        "1",
    ];
    let whole = folder.maniac(&arguments).ok();
    let state = folder.read("state");
    let lines: Vec<_> = state.lines().collect();
    assert_eq!(lines.len(), 1 + 12);

    // Two games that finished out of turn, with a mark that playing them again would lose, and half of a third.
    let mark = |line: &str| line.replace("end of the random", "kept");
    let cut = format!(
        "{}\n{}\n{}\n{}",
        lines[0],
        mark(lines[5]),
        mark(lines[2]),
        &lines[3][..40]
    );
    for cut in [
        cut.clone(),
        format!("\u{feff}{}", cut.replace('\n', "\r\n\r\n")),
    ] {
        let folder = class().with("state", cut);
        let resumed = folder.maniac(&arguments);
        assert!(
            resumed.stderr.contains("resuming: 2 of 12 games"),
            "{}",
            resumed.stderr
        );
        let words = |pgn: &str| pgn.split_whitespace().collect::<Vec<_>>().join(" ");
        assert_eq!(resumed.stdout.matches("kept").count(), 2);
        assert_eq!(
            words(&resumed.stdout.replace("kept", "end of the random")),
            words(&whole)
        );
        assert!(
            folder
                .maniac(&arguments)
                .stderr
                .contains("resuming: 12 of 12")
        );
    }

    let changed = folder.with("class/bo.ASM", entry(20));
    assert!(
        changed
            .maniac(&arguments)
            .stderr
            .contains("resuming: 4 of 12")
    );
    assert!(
        changed
            .maniac(&[&arguments[..], &["--seed", "7"]].concat())
            .failed(1)
            .contains("seed 1956, not 7")
    );
}

#[test]
fn the_same_command_resumes_after_a_kill() {
    let folder = class();
    let arguments = ["tournament", "class", "--games", "20"];
    let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_maniac"));
    let mut running = command
        .args(arguments)
        .current_dir(folder.path())
        .stderr(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    let mut progress =
        std::io::BufRead::lines(std::io::BufReader::new(running.stderr.take().unwrap()));
    assert_eq!(progress.next().unwrap().unwrap(), "6/60 games");
    running.kill().unwrap();
    running.wait().unwrap();
    let resumed = folder.maniac(&arguments);
    assert!(
        resumed.stderr.starts_with("resuming: "),
        "{}",
        resumed.stderr
    );
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(resumed.ok(), folder.maniac(&arguments).ok());
}

#[test]
fn no_output_replaces_an_entry_or_another_output() {
    let folder = class()
        .with("notes.txt", "mine")
        .with("newer", r#"{"format":"maniac tournament","version":2}"#);
    let refused = |options: &[&str], code| {
        folder
            .maniac(&[&["tournament", "class"], options].concat())
            .failed(code)
    };
    for option in ["--pgn", "--html", "--state"] {
        refused(&[option, "class/ada.asm"], 1);
    }
    refused(&["--state", "notes.txt"], 1);
    refused(&["--pgn", "same", "--state", "./same"], 2);
    assert!(refused(&["--state", "newer"], 1).contains("version 2"));
    assert!(folder.read("class/ada.asm") == entry(600) && folder.read("notes.txt") == "mine");
}

#[cfg(unix)]
#[test]
fn a_name_stays_text() {
    let folder = Folder::new()
        .with("class/<img src=x>\".asm", entry(10))
        .with("class/=1+1.asm", entry(10));
    let shown = |format| {
        folder
            .maniac(&["tournament", "class", "--games", "1", "--format", format])
            .ok()
    };
    assert!(!shown("html").contains("<img src=x"));
    assert!(shown("csv").contains(",'=1+1,"));
    assert!(
        pgn::read(&shown("pgn")).all(|game| game.unwrap().tag("White") == Some("<img src=x>\""))
    );
}

#[test]
fn the_organiser_limits_the_ideas_of_the_template() {
    let greedy = entry(10).replace("ORDERING     = 0", "ORDERING     = 1");
    let unchecked = |source: &str| {
        let lines = source.lines().filter(|line| !line.contains("MOST_IDEAS"));
        lines.collect::<Vec<_>>().join("\n")
    };
    let folder = Folder::new()
        .with("class/greedy.asm", &greedy)
        .with("class/honest.asm", unchecked(&entry(10)))
        .with("class/sly.asm", unchecked(&greedy));
    let results = results(
        &folder,
        &[
            "class",
            "chess-two-ply",
            "-D",
            "MOST_IDEAS=1",
            "--games",
            "1",
        ],
    );
    for left_out in 0..2 {
        let reason = results["left_out"][left_out]["reason"].as_str().unwrap();
        assert!(reason.contains("too many ideas"), "{results}");
    }
    assert_eq!(entry_named(&results, "honest")["games"], 1);
}

/// What docs/lesson.md promises. tests/manual.rs runs its commands, and web/tests its workshop.
#[test]
fn the_lessons_changes_to_the_template_make_better_entries() {
    let turned_on = |ideas: &[&str]| {
        let turn_on = |text: String, idea: &&str| {
            text.replace(&format!("{idea:12} = 0"), &format!("{idea:12} = 1"))
        };
        ideas.iter().fold(entry(500), turn_on)
    };
    let folder = Folder::new().with("class/plain.asm", entry(500)).with(
        "class/keen.asm",
        turned_on(&["ORDERING", "QUIESCENCE", "PLACES", "REPETITION"]),
    );
    let results = results(
        &folder,
        &[
            "class",
            "--games",
            "12",
            "--minutes",
            "5",
            "-D",
            "MOST_IDEAS=5",
        ],
    );
    assert_eq!(column(&results, "name"), ["keen", "plain"]);
    assert_eq!(column(&results, "forfeits"), [0, 0]);

    // The student's own code counts.
    let score = |middle: &str| {
        let fen = "k5/p5/6/6/P5/K1N3 w";
        let arguments = [
            "think",
            "--program",
            "entry",
            "--fen",
            fen,
            "-D",
            middle,
            "--format",
            "json",
        ];
        common::maniac(&arguments).json()["score"].as_i64().unwrap()
    };
    assert!(score("MIDDLE=100") > score("MIDDLE=0"));
}
