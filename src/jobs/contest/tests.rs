//! The contest's jobs, given requests as the page writes them.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::*;
use crate::jobs::{Job, Run, finish};
use crate::machine::Slice;

fn typed<T: DeserializeOwned>(request: Value) -> T {
    serde_json::from_value(request).unwrap()
}

fn run<J: Job<Request: DeserializeOwned, Output: Serialize>>(request: Value) -> Value {
    json!(finish(&mut J::start(typed(request)).unwrap(), |_| {}).unwrap())
}

fn own(source: &str) -> Value {
    json!({ "name": "mine.asm", "files": { "mine.asm": source } })
}

fn between(own: Value, other: &str) -> Value {
    let entries = json!([
        { "name": "Yours", "program": own },
        { "name": other, "program": { "name": other } },
    ]);
    json!({ "system": "match", "entries": entries, "games": 4, "adjudicate": true })
}

fn play(contest: &Value, index: u64) -> Value {
    run::<ContestGame>(json!({ "contest": contest, "index": index }))
}

#[test]
fn a_match_changes_colours_and_is_scored_as_far_as_its_first_gap() {
    let shallow = json!({ "name": "hexapawn", "defines": ["DEPTH=1"] });
    let contest = between(shallow, "hexapawn");
    let games = [0, 1, 3].map(|index| play(&contest, index));
    for (game, tag) in games.iter().zip(["[White \"Yours\"]", "[Black \"Yours\"]"]) {
        assert!(game["pgn"].as_str().unwrap().contains(tag), "{game}");
    }
    let summary_of = |order: &[usize]| {
        let tallies: Vec<_> = order.iter().map(|&game| &games[game]["tally"]).collect();
        summarise_match(typed(json!({ "contest": contest, "games": tallies }))).unwrap()
    };
    // With best play Black wins.
    assert_eq!(summary_of(&[0]).losses, 1);
    assert_eq!(summary_of(&[2, 1, 0]).games, 2);
}

#[test]
fn a_job_that_is_turned_to_another_game_plays_it_as_a_new_job_would() {
    let contest = between(json!({ "name": "hexapawn" }), "hexapawn");
    let mut job = ContestGame::start(typed(json!({ "contest": contest, "index": 0 }))).unwrap();
    finish(&mut job, |_| {}).unwrap();
    job.turn_to(3).unwrap();
    assert_eq!(json!(finish(&mut job, |_| {}).unwrap()), play(&contest, 3));
    assert!(job.turn_to(4).is_err());
}

#[test]
fn a_program_that_cannot_play_forfeits_or_is_refused() {
    let game = play(&between(own("Stop"), "chess-two-ply"), 0);
    let forfeit = game["forfeit"].as_str().unwrap();
    assert!(forfeit.starts_with("Yours forfeits"), "{forfeit}");

    let contest = between(own("again: T again"), "chess-two-ply");
    let mut endless = ContestGame::start(typed(json!({ "contest": contest, "index": 0 }))).unwrap();
    assert!(endless.advance(Slice::of_orders(1_000_000)).is_none());

    let mismatch = between(json!({ "name": "hexapawn" }), "chess");
    let refusal = serde_json::from_value::<ChosenContest>(mismatch).err();
    assert!(refusal.unwrap().to_string().contains("cannot meet"));
}

#[test]
fn penny_machines_play_all_their_rounds() {
    let request =
        |name| json!({ "programs": [{ "name": name }, { "name": "relay" }], "rounds": 1000 });
    let results = run::<PenniesMatch>(request("shannon"));
    assert_eq!(results["summary"]["rounds"], 1000);
    let refusal = PenniesMatch::start(typed(request("chess"))).err().unwrap();
    assert_eq!(refusal.to_string(), "both programs must play pennies");
}

#[test]
fn an_adjudicated_game_is_shown_with_its_winner() {
    let shown = |termination: &str| {
        let game = json!({ "moves": "Nc3 Nd4 Nb1 Ne6 Nc3 Nd4 Nb1 Ne6" });
        let linked = json!({ "game": game, "result": "0-1", "termination": termination });
        json!(crate::jobs::games::view(typed(linked)).unwrap())
    };
    let adjudicated = shown("Black wins by adjudication");
    assert_eq!(adjudicated["result"], "0-1");
    assert_eq!(adjudicated["verdict"], "Black wins by adjudication, 0-1.");
    assert_eq!(shown("normal")["result"], "1/2-1/2");
}

fn tournament_of(entries: &[Value], most_ideas: u32) -> ChosenContest {
    typed(json!({
        "system": "round_robin",
        "entries": entries,
        "games": 2,
        "adjudicate": true,
        "most_ideas": most_ideas,
    }))
}

#[test]
fn nobody_has_two_games_in_a_round() {
    let entry = json!({ "name": "a", "program": { "name": "hexapawn" } });
    let ChosenContest(contest) = tournament_of(&vec![entry; 6], 5);
    let mut seats = std::collections::HashSet::new();
    for index in 0..contest.len() {
        for player in contest.fixture(index).players {
            assert!(seats.insert((contest.round_of(index), player)));
        }
    }
    assert_eq!(seats.len(), 60);
}

#[test]
fn an_entry_is_admitted_with_the_settings_that_it_plays_with() {
    let entries =
        ["entry", "chess"].map(|name| json!({ "name": name, "program": { "name": name } }));
    let arranged = json!(arrange(tournament_of(&entries, 8)).unwrap());
    assert_eq!(
        arranged["admissions"],
        json!([
            { "name": "entry", "defines": ["MOST_IDEAS=8"] },
            { "name": "chess", "defines": [] },
        ])
    );
}

#[test]
fn colours_are_even_wherever_a_tournament_is_stopped() {
    let entry = json!({ "name": "a", "program": { "name": "hexapawn" } });
    let ChosenContest(contest) = tournament_of(&vec![entry; 9], 5);
    let mut order: Vec<_> = (0..contest.len()).collect();
    order.sort_by_key(|&index| contest.round_of(index));
    let mut extra_whites = [0_i32; 9];
    for index in order {
        let [white, black] = contest.fixture(index).players;
        extra_whites[white] += 1;
        extra_whites[black] -= 1;
        assert!(extra_whites.iter().all(|extra| extra.abs() <= 1));
    }
}

#[test]
fn a_built_in_program_is_not_let_off_the_limit_if_it_came_as_a_link() {
    let program = json!({ "name": "chess-strong", "defines": ["EFFORT=100"] });
    let entries = [false, true]
        .map(|is_pasted| json!({ "name": "a", "program": program, "is_pasted": is_pasted }));
    let ChosenContest(contest) = tournament_of(&entries, 5);
    let [Ok(_), Err(pasted)] = &contest.admissions[..] else {
        panic!("{:?}", contest.admissions);
    };
    assert!(pasted.reason.starts_with("too many ideas"), "{pasted}");
}
