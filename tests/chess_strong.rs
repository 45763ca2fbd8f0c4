//! `chess-strong`, checked against the referee.

mod common;

use maniac::chess::{Ending, Position, random_game};
use maniac::harness::{self, Player};
use serde_json::Value;

const MATE: i64 = 100_000;
const IDEAS: [&str; 12] = [
    "CUT_OFFS",
    "ORDERING",
    "QUIESCENCE",
    "EXTENSION",
    "FUTILITY",
    "SCOUTING",
    "REDUCTION",
    "PLACES",
    "NEAREST_MATE",
    "STALEMATE",
    "REPETITION",
    "CORNERING",
];

fn player(settings: &[(&str, i64)]) -> Player {
    Player::new(harness::load("chess-strong", settings).unwrap())
}

fn think(arguments: &[&str]) -> Value {
    common::maniac(
        &[
            &["think", "--program", "chess-strong", "--format", "json"],
            arguments,
        ]
        .concat(),
    )
    .json()
}

fn after(position: &Position) -> impl Iterator<Item = Position> {
    position
        .legal_moves()
        .into_iter()
        .map(|played| position.play(played).unwrap())
}

/// Whether the side to move can force mate within this many of its moves, promoting only to queens.
fn mates_within(position: &Position, moves: u32) -> bool {
    let tried = position
        .legal_moves()
        .into_iter()
        .filter(|played| !played.to_string().ends_with(['n', 'r']));
    tried
        .map(|played| position.play(played).unwrap())
        .any(|next| match next.ending() {
            Some(ending) => matches!(ending, Ending::Checkmate { .. }),
            None => moves > 1 && after(&next).all(|reply| mates_within(&reply, moves - 1)),
        })
}

#[test]
fn it_claims_a_mate_in_one_or_two_just_when_the_referee_finds_one() {
    // Without the two ideas that skip moves on a guess, the search is exact.
    let exact = player(&[("FUTILITY", 0), ("EFFORT", 30_000)]);
    let mut found = [0; 3];
    for seed in 0..120 {
        let position = *random_game(Position::start(), 30 + seed as usize % 40, seed).position();
        let truth = (1..=2).find(|&moves| mates_within(&position, moves));
        let score = exact.think(&position).unwrap().score;
        let claimed = (1..=2).find(|&moves| score == MATE + 1 - 2 * i64::from(moves));
        assert_eq!(claimed, truth, "{position}: {score}");
        found[truth.unwrap_or(0) as usize] += 1;
    }
    assert!(found.iter().all(|&count| count >= 3), "{found:?}");
}

#[test]
fn it_plays_legal_games_with_each_idea_switched() {
    let entries =
        IDEAS.map(|idea| format!("chess-strong,{idea}={}", u8::from(idea == "REDUCTION")));
    let options = [
        "tournament",
        "--gauntlet",
        "--games",
        "2",
        "-D",
        "EFFORT=300",
        "--format",
        "json",
        "chess-strong",
    ];
    let results =
        common::maniac(&[&options[..], &entries.each_ref().map(String::as_str)].concat()).json();
    let standings = results["standings"].as_array().unwrap();
    assert_eq!(standings.len(), 1 + IDEAS.len());
    assert!(
        standings.iter().all(|entry| entry["forfeits"] == 0),
        "{results}"
    );
}

#[test]
fn it_mates_with_a_queen_and_with_a_rook_against_itself() {
    for (fen, result) in [
        ("6/6/2k3/6/6/K3Q1 w", "1-0"),
        ("6/6/2k3/6/6/K4R w", "1-0"),
        ("r4k/6/6/3K2/6/6 b", "0-1"),
    ] {
        let report = common::maniac(&[
            "match",
            "chess-strong",
            "chess-strong",
            "--fen",
            fen,
            "--games",
            "1",
            "--format",
            "json",
        ])
        .json();
        let game = &report["games"][0];
        assert!(
            game["result"] == result && game["termination"] == "checkmate",
            "{fen}: {game}"
        );
    }
}

#[test]
fn a_search_that_is_broken_off_does_not_lose_the_answer_before_it() {
    // The queen can be taken, by moves that come late in an unordered list.
    let position = Position::from_fen("3k2/pppppp/6/q5/1PPPPP/RN1KNR w").unwrap();
    for effort in [300, 500, 700, 1400] {
        let answer = player(&[("ORDERING", 0), ("QUIESCENCE", 0), ("EFFORT", effort)])
            .think(&position)
            .unwrap();
        assert!(
            answer.played.to_string().ends_with("a3"),
            "{effort}: {}",
            answer.played
        );
    }
}

#[test]
#[ignore = "plays long games"]
fn it_beats_the_reconstruction_in_fewer_minutes() {
    let arguments = [
        "match",
        "chess-strong",
        "chess",
        "--games",
        "20",
        "--format",
        "json",
    ];
    let summary = &common::maniac(&arguments).json()["summary"];
    let minutes = |side: &str| summary["mean_minutes"][side].as_f64().unwrap();
    assert!(
        summary["points"].as_f64().unwrap() >= 17.0 && minutes("a") <= minutes("b"),
        "{summary}"
    );
}

#[test]
fn stalemate_is_a_draw() {
    // Qc5 is stalemate, and there is no mate in one.
    let position = Position::from_fen("k5/6/6/6/2Q3/5K w").unwrap();
    let stalemates = |player: Player| {
        position
            .play(player.think(&position).unwrap().played)
            .unwrap()
            .ending()
            == Some(Ending::Stalemate)
    };
    assert!(!stalemates(player(&[])) && stalemates(player(&[("STALEMATE", 0)])));
}

#[test]
fn its_expected_line_ends_before_a_capture_that_it_only_cut_off() {
    let answer = think(&["--fen", "k5/2p3/6/1K4/1P4/5R w", "--explain"]);
    let mut candidates = answer["candidates"].as_array().unwrap().iter();
    let rook_move = candidates.find(|each| each["san"] == "Rc1").unwrap();
    assert_eq!(
        rook_move["line_san"].as_array().unwrap().last().unwrap(),
        "Kc6"
    );
}

#[test]
fn it_makes_for_a_repetition_when_behind_and_shuns_one_when_ahead() {
    let fen = "2k3/ppp3/6/6/PPP3/RK3R w";
    let there_and_back = "Rf2 Kd6 Rf1";
    let behind = think(&["--fen", fen, "--moves", there_and_back]);
    assert!(behind["move"] == "d6c6" && behind["score"] == 0, "{behind}");
    let forgetful = think(&["--fen", fen, "--moves", there_and_back, "-D", "HISTORY=0"]);
    assert!(forgetful["score"].as_i64().unwrap() < -500, "{forgetful}");

    // The move that it likes best, once that has been played and taken back.
    let fen = "2k3/p1p3/P1P3/6/6/R1K3 w";
    let favourite = think(&["--fen", fen])["move"].as_str().unwrap().to_owned();
    let line = format!(
        "{favourite} c6d6 {}{} d6c6",
        &favourite[2..],
        &favourite[..2]
    );
    let ahead = think(&["--fen", fen, "--moves", &line]);
    assert!(
        ahead["move"] != favourite && ahead["score"].as_i64().unwrap() > 0,
        "{ahead}"
    );
}

#[test]
fn it_moves_a_pawn_before_the_fifty_moves_are_up() {
    let at_clock = |clock| think(&["--fen", &format!("6/6/3k2/6/P5/K4R w - - {clock} 80")]);
    assert_eq!(at_clock(99)["move"], "a2a3");
    assert_eq!(think(&["--fen", "6/6/3k2/6/6/K4R w - - 98 80"])["score"], 0);
}

#[test]
fn settings_that_make_no_sense_are_refused() {
    for (name, value) in [
        ("QUIESCENCE", 2),
        ("PAWN", 1 << 38),
        ("EFFORT", 0),
        ("HISTORY", 25),
    ] {
        let refusal = harness::load("chess-strong", &[(name, value)])
            .unwrap_err()
            .to_string();
        assert!(refusal.contains(name), "{refusal}");
    }
}
