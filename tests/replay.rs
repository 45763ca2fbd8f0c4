//! The chess program against the record, and the reports of a replay.

mod common;

use common::{Folder, assert_up_to_date, maniac};
use maniac::chess::pgn;
use maniac::harness::{self, Player};

const SHORT_GAME: &str = "[FEN \"k5/6/2K3/6/6/5R w - - 0 1\"]\n1. Kb4 Kb6 2. Rf6# 1-0";

#[test]
fn the_baseline_agrees_with_the_table_at_all_60_positions() {
    let player = Player::new(harness::load("chess-baseline", &[]).unwrap());
    let games = ["kruskal", "beginner"]
        .into_iter()
        .flat_map(harness::read_games)
        .map(Result::unwrap)
        .collect();
    let replays = harness::replay(&player, games, None, || ()).unwrap();
    let comparisons: Vec<_> = replays
        .iter()
        .flat_map(|replay| &replay.comparisons)
        .collect();
    let rows: Vec<Vec<_>> = include_str!("data/decisions.tsv")
        .lines()
        .filter(|row| !row.starts_with('#'))
        .skip(1)
        .map(|row| row.split('\t').collect())
        .collect();
    assert_eq!((comparisons.len(), rows.len()), (60, 60));
    for (comparison, row) in comparisons.iter().zip(rows) {
        let [_, _, fen, recorded, best, best_score, recorded_score, _] = row[..] else {
            panic!("{row:?}")
        };
        let decision = &comparison.decision;
        assert_eq!(
            comparison.position.board(),
            fen.parse::<maniac::chess::Position>().unwrap().board()
        );
        assert_eq!(comparison.recorded.to_string(), recorded);
        assert_eq!(decision.score.to_string(), best_score, "{fen}");
        assert_eq!(
            (decision.score - comparison.behind().unwrap()).to_string(),
            recorded_score,
            "{fen}"
        );

        let equals = decision
            .candidates
            .iter()
            .filter(|candidate| candidate.score == decision.score);
        let mut equals: Vec<_> = equals
            .map(|candidate| candidate.tried.to_string())
            .collect();
        assert_eq!(equals[0], decision.played.to_string());
        let mut best: Vec<_> = best.split(' ').collect();
        equals.sort();
        best.sort_unstable();
        assert_eq!(equals, best, "{fen}");
    }
    assert_eq!(
        comparisons
            .iter()
            .filter(|comparison| comparison.matches())
            .count(),
        51
    );
}

#[test]
fn both_games_replay_as_stored() {
    let text = maniac(&["replay"]).ok();
    assert!(text.contains("60 of 60"));
    insta::assert_snapshot!("replay", text);
    for game in ["kruskal", "beginner"] {
        assert_up_to_date(
            &format!("traces/{game}.csv"),
            &maniac(&["replay", game, "--format", "csv"]).ok(),
        );
    }
    assert_up_to_date(
        "docs/images/minutes.svg",
        &maniac(&["replay", "--format", "svg"]).ok(),
    );
}

#[test]
fn a_replay_is_shown_in_each_format() {
    let folder = Folder::new().with("short.pgn", SHORT_GAME);
    let replay = |options: &[&str]| folder.maniac(&[&["replay", "short.pgn"], options].concat());
    insta::assert_snapshot!("boards", replay(&["--boards"]).ok());
    insta::assert_snapshot!(
        "json",
        replay(&["--side", "black", "--format", "json"]).ok()
    );

    let annotated = replay(&["--format", "pgn"]).ok();
    insta::assert_snapshot!("pgn", annotated);
    let record = |text| pgn::read(text).next().unwrap().unwrap();
    assert_eq!(record(&annotated).game, record(SHORT_GAME).game);
    let again = folder
        .maniac_reading(&["replay", "-", "--format", "pgn"], annotated.as_str())
        .ok();
    assert_eq!(again.matches("[%emt").count(), 3);
}

#[test]
fn a_move_that_was_cut_off_is_not_said_to_be_so_far_behind() {
    let folder = Folder::new().with("weak.pgn", "1. d3 b4 2. Nf3 d4 3. a3");
    for (program, expected) in [("chess", "15"), ("chess-alpha-beta", "?")] {
        let options = ["weak.pgn", "--side", "white", "--program", program];
        let text = folder.maniac(&[&["replay"], &options[..]].concat()).ok();
        let (_, rest) = text.split_once(" NO ").expect("a3 is not its move");
        assert_eq!(rest.split_whitespace().next(), Some(expected));
    }
}

#[test]
fn one_bad_game_does_not_cost_the_others() {
    let folder = Folder::new().with(
        "two.pgn",
        format!("[Event \"bad\"]\n1. d3 d3 *\n\n{SHORT_GAME}"),
    );
    let run = folder.maniac(&["replay", "two.pgn", "missing.pgn", "--format", "csv"]);
    assert_eq!(run.stdout.matches("two.pgn#2,").count(), 3);
    let errors = run.failed(1);
    assert!(
        errors.contains("two.pgn") && errors.contains("line 2") && errors.contains("missing.pgn"),
        "{errors}"
    );
}

#[test]
fn users_text_stays_text() {
    let tag = "[White \"</script><img src=x>\u{1B}[2J\"]\n[Black \"b\"]\n";
    let folder = Folder::new().with("=A1.pgn", format!("{tag}{SHORT_GAME}"));
    let replay = |format| {
        folder
            .maniac(&["replay", "=A1.pgn", "--format", format])
            .ok()
    };
    assert!(replay("csv").contains("\n'=A1.pgn,"));
    assert!(!replay("html").contains("<img"));
    assert!(!(replay("text") + &replay("pgn")).contains('\u{1B}'));
}

#[test]
fn a_timing_file_changes_the_minutes_and_nothing_else() {
    let doubled = maniac(&["timing"])
        .ok()
        .lines()
        .filter_map(|line| line.split_once(" = "))
        .filter(|(key, _)| *key != "version")
        .filter_map(|(key, micros)| {
            Some(format!(
                "{key} = {}\r\n",
                2 * micros
                    .parse::<u64>()
                    .ok()
                    .filter(|_| !key.starts_with('#'))?
            ))
        })
        .collect::<String>();
    let folder = Folder::new()
        .with("slow.toml", doubled)
        .with("bad.toml", "add = 80\nfech = 1");
    let standard = folder.maniac(&["think", "--format", "json"]).json();
    let mut slow = folder
        .maniac(&["think", "--format", "json", "--timing", "slow.toml"])
        .json();
    slow["simulated_seconds"] = (slow["simulated_seconds"].as_f64().unwrap() / 2.0).into();
    for field in ["move", "score", "orders", "positions", "simulated_seconds"] {
        assert_eq!(slow.get(field).unwrap(), &standard[field]);
    }
    assert_eq!(slow["provenance"]["timing"], "slow.toml");
    assert!(
        folder
            .maniac(&["think", "--timing", "bad.toml"])
            .failed(1)
            .contains("bad.toml: line 2: `fech`")
    );
}

#[test]
fn every_report_names_what_produced_it() {
    let folder = Folder::new()
        .with("short.pgn", SHORT_GAME)
        .with("slow.toml", "fetch = 50");
    let settings = [
        "--program",
        "chess-alpha-beta",
        "-D",
        "KNIGHT=61",
        "--timing",
        "slow.toml",
    ];
    for (command, formats) in [
        (
            &["replay", "short.pgn"][..],
            &["text", "json", "pgn", "svg", "html"][..],
        ),
        (&["think"], &["text", "json", "svg"]),
        (
            &["timing", "--sensitivity", "--moves", "d3"],
            &["text", "json", "svg"],
        ),
    ] {
        for format in formats {
            let report = folder
                .maniac(&[command, &settings, &["--format", format]].concat())
                .ok();
            for name in [
                "chess-alpha-beta",
                "KNIGHT=61",
                "slow.toml",
                env!("CARGO_PKG_VERSION"),
            ] {
                assert!(
                    report.contains(name),
                    "{command:?} as {format} lacks {name}"
                );
            }
        }
    }
}

#[test]
fn the_mean_lies_within_its_range() {
    let summary = &maniac(&["replay", "beginner", "--format", "json"]).json()["summary"];
    let [low, mean, high] = ["mean_minutes_low", "mean_minutes", "mean_minutes_high"]
        .map(|field| summary[field].as_f64().unwrap());
    assert!(0.0 < low && low < mean && mean < high, "{summary}");
}

#[test]
fn a_program_that_goes_wrong_is_reported_with_its_source_line() {
    let report = |source: &str| {
        Folder::new()
            .with("mine.asm", source)
            .maniac(&["replay", "--program", "mine.asm", "--max-orders", "100000"])
            .failed(1)
    };
    let reports = [
        "DS\nPrint =0xD5D3 ; two squares\nPrint =0\nStop",
        "DS\nPrint =0x1234\nPrint =0\nStop",
        "Print =0\nStop",
        "DS\nStop ; too soon",
        "Print =0xD5D4\nStop",
        "again: Read 100\nT again",
        "DS\nagain: T again",
    ];
    insta::assert_snapshot!("faults", reports.map(report).join("\n"));
}

#[test]
fn an_impossible_or_finished_position_is_refused_with_the_reason() {
    for (fen, reason) in [
        ("k4R/6/1K4/6/6/6 b - - 0 1", "mate"),
        ("k5/2Q3/1K4/6/6/6 b - - 0 1", "stalemate"),
        ("k4R/6/1K4/6/6/6 w - - 0 1", "check"),
        ("6/6/1K4/6/6/6 w - - 0 1", "king"),
    ] {
        let error = maniac(&["think", "--fen", fen]).failed(1);
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn a_replay_with_nothing_to_ask_is_well_formed() {
    let folder = Folder::new().with("short.pgn", "[Black \"MANIAC\"]\n\n1. d3 *\n");
    let report = |format| {
        folder
            .maniac(&["replay", "short.pgn", "--format", format])
            .ok()
    };
    let full = maniac(&[
        "replay",
        "beginner",
        "--program",
        "chess-two-ply",
        "--format",
        "json",
    ])
    .json();
    let fields = full["games"][0]["decisions"][0].as_object().unwrap().keys();
    let fields: Vec<_> = fields.map(String::as_str).collect();
    assert_eq!(report("csv"), format!("game,{}\n", fields.join(",")));
    let json: serde_json::Value = serde_json::from_str(&report("json")).unwrap();
    assert_eq!(json["summary"]["decisions"], 0);
    assert!(report("svg").ends_with("</svg>\n") && !report("svg").contains("NaN"));
    assert!(report("text").contains("0 of 0"));
}
