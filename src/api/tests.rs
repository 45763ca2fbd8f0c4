use serde_json::{Value, json};

use super::{Api, REQUEST_LIMIT};

fn ask(api: &mut Api, name: &str, body: Value) -> Result<Value, String> {
    let reply = api.answer(&json!({ "name": name, "session": 1, "body": body }).to_string());
    let mut reply: Value = serde_json::from_str(&reply).unwrap();
    match reply["error"].as_str() {
        Some(error) => Err(error.into()),
        None => Ok(reply["ok"].take()),
    }
}

fn ask_once(name: &str, body: Value) -> Result<Value, String> {
    ask(&mut Api::default(), name, body)
}

fn frame(api: &mut Api, speed: &str, now: u64) -> Result<Value, String> {
    ask(api, "frame", json!({ "speed": speed, "now": now }))
}

/// What a job comes to.
fn finish(name: &str, request: Value) -> Result<Value, String> {
    let mut api = Api::default();
    ask(&mut api, name, request)?;
    loop {
        let mut frame = frame(&mut api, "max", 0)?;
        if frame["rest"].is_null() {
            return Ok(frame["output"].take());
        }
    }
}

fn think(request: Value) -> Result<Value, String> {
    finish("think", request)
}

fn source(text: &str) -> Value {
    json!({ "name": "mine.asm", "files": { "mine.asm": text } })
}

#[test]
fn the_recorded_games_run_to_their_mates() {
    let games = ask_once("games.recorded", Value::Null).unwrap()["games"].take();
    let outline = |game: &Value| {
        let last = game["plies"].as_array().unwrap().last().unwrap();
        json!([
            game["odds"],
            game["asked"].as_array().unwrap().len(),
            last["san"],
            last["check"]
        ])
    };
    assert_eq!(outline(&games[0]), json!(["white", 37, "Qb2#", "b1"]));
    assert_eq!(outline(&games[1]), json!([null, 23, "Ne5#", "c6"]));
}

#[test]
fn a_thought_is_set_beside_the_record() {
    let question =
        json!({ "program": { "name": "chess" }, "game": { "moves": "a3" }, "plies": [0] });
    let decision = finish("replay", question).unwrap()[0].take();
    assert_eq!(
        (&decision["played_san"], &decision["match"]),
        (&json!("d3"), &json!(false))
    );
    assert!(decision["behind"].as_i64().unwrap() > 0);
}

#[test]
fn a_tree_gives_the_lectures_values() {
    let program = json!({ "name": "hexapawn", "defines": ["DEPTH=2"] });
    let question = json!({ "program": program, "game": { "fen": "-WW/W--/BBB b" }, "tree": { "branch": [], "depth": 2 } });
    let tree = think(question).unwrap()["tree"].take();
    let nodes = tree.as_array().unwrap().iter();
    let mut values: Vec<_> = nodes
        .map(|node| (node["score"].as_i64(), node["best"] == true))
        .collect();
    values.sort();
    assert_eq!(
        values,
        [(Some(-10), false), (Some(-10), false), (Some(0), true)]
    );
}

#[test]
fn a_decision_names_the_oddity_that_was_fitted_to_it() {
    let games = ask_once("games.recorded", Value::Null).unwrap()["games"].take();
    let plies = games[0]["plies"].as_array().unwrap();
    let oddities_at = |ply: usize| {
        let moves = plies[..ply].iter().map(|ply| ply["move"].as_str().unwrap());
        let game = json!({ "odds": "white", "moves": moves.collect::<Vec<_>>().join(",") });
        let request = json!({ "program": { "name": "chess" }, "game": game, "oddities": true });
        think(request).unwrap()["oddities"].take()
    };
    let at_19 = oddities_at(37);
    assert_eq!(at_19[0]["without_san"], "Nxc4+");
    assert_eq!(at_19[0]["fitted_to"], "kruskal 19");
    assert_eq!(oddities_at(73), json!([]));
}

#[test]
fn the_tape_holds_the_games_history() {
    // It prints the move a2a3, and for its score the word after the released 37.
    let reads = "Read word\n".repeat(38);
    let text = format!("{reads}Print move\nPrint word\nStop\nmove: .word 0xA2A3\nword: .word 0");
    let game = json!({ "moves": "Nc3 Nc4 Nb1 Nb6" });
    let result = think(json!({ "program": source(&text), "game": game })).unwrap();
    assert_eq!(result["score"], 4);
}

#[test]
fn a_looping_program_keeps_time_and_gives_way() {
    let mut api = Api::default();
    let start = json!({ "program": source("again: T again"), "game": {} });
    ask(&mut api, "think", start).unwrap();
    frame(&mut api, "real", 0).unwrap();
    let seconds = frame(&mut api, "real", 100).unwrap()["progress"]["simulated_seconds"]
        .as_f64()
        .unwrap();
    assert!((seconds - 0.1).abs() < 0.0002, "{seconds}");
    assert_eq!(frame(&mut api, "max", 200).unwrap()["rest"], 0.0);
}

#[test]
fn an_edited_program_is_not_passed_off_as_the_reconstruction() {
    let program = json!({ "name": "chess", "files": { "chess/notes.asm": "" } });
    let said = ask_once("programs.describe", json!({ "program": program })).unwrap();
    assert_eq!(said["plays"], "losalamos");
    assert!(
        said["caveat"]
            .as_str()
            .unwrap()
            .contains("a user's program"),
        "{said}"
    );
}

#[test]
fn no_file_is_read_from_the_disk() {
    let on_disk = concat!(env!("CARGO_MANIFEST_DIR"), "/traces/multiply.asm");
    assert!(std::path::Path::new(on_disk).exists());
    for (program, refusal) in [
        (source(&format!(".include \"{on_disk}\"")), "no such file"),
        (source(".include \"traces/multiply.asm\""), "no such file"),
        (json!({ "name": on_disk }), "no such built-in program"),
    ] {
        let error = ask_once("programs.describe", json!({ "program": program })).unwrap_err();
        assert!(error.contains(refusal), "{error}");
    }
}

#[test]
fn an_edited_program_plays_under_its_title_and_a_change_in_mid_game_is_noted() {
    let edited = |knight: i64| {
        let source = format!("KNIGHT = {knight}\n.include \"experiments/two-ply.asm\"");
        json!({ "name": "a.asm", "files": { "a.asm": source }, "title": "chess" })
    };
    let mut game = json!({ "variant": "losalamos", "fen": null, "resigned": false, "moves": [] });
    for knight in [60, 60, 60, 61, 60, 61] {
        let turn = json!({ "seated": { "game": game }, "program": edited(knight) });
        game = finish("game", turn).unwrap()["game"].take();
    }
    assert_eq!(
        game["moves"][0]["by"]["machine"]["name"],
        "MANIAC I (chess.asm)"
    );
    let request = json!({ "seated": { "game": game }, "date": "1956.01.01" });
    let pgn = ask_once("game.pgn", request).unwrap();
    let words = pgn.as_str().unwrap().replace('\n', " ");
    let (before, after) = words.split_once("had been changed").unwrap();
    assert!(before.contains("2. ") && !before.contains("3. "), "{words}");
    assert!(!after.contains("had been changed"), "{words}");

    let names_one_program = |against: Value| {
        let mut request = json!({ "seated": { "game": game }, "date": "1956.01.01" });
        request["program"] = edited(60);
        request["against"] = against;
        let pgn = ask_once("game.pgn", request).unwrap();
        pgn.as_str().unwrap().contains("[ManiacProgram ")
    };
    assert!(names_one_program(edited(60)));
    assert!(!names_one_program(json!({ "name": "chess" })));
}

#[test]
fn a_game_keeps_who_made_each_move_and_reads_back() {
    let fen = "rnqknr/pppppp/6/6/PPPPPP/RN1KNR w - - 0 1";
    let given = ["d2d3", "b5b4"].map(|step| json!({ "move": step, "by": "given" }));
    let game = json!({ "variant": "losalamos", "fen": fen, "resigned": false, "moves": given });
    let seated = |game: &Value| json!({ "game": game, "person": "white" });
    let change = |game: &Value, action: Value| {
        ask_once(
            "game.change",
            json!({ "seated": seated(game), "action": action }),
        )
    };
    let chess = json!({ "name": "chess" });

    let waiting = change(&game, json!({ "play": "Nf3" })).unwrap();
    assert_eq!(waiting["is_machine_to_move"], true);
    assert!(change(&waiting["game"], json!({ "play": "a4" })).is_err());
    let turn = json!({ "seated": seated(&waiting["game"]), "program": chess });
    let answered = finish("game", turn).unwrap()["game"].take();
    assert_eq!(answered["moves"][2]["by"], "person");
    assert_eq!(answered["moves"][3]["by"]["machine"]["name"], "MANIAC I");
    assert_eq!(change(&answered, json!("undo")).unwrap()["game"], game);

    let resigned = change(&answered, json!("resign")).unwrap();
    assert_eq!(resigned["view"]["verdict"], "White resigns, 0-1.");
    assert_eq!(
        change(&resigned["game"], json!("undo")).unwrap()["game"],
        answered
    );
    let request =
        json!({ "seated": seated(&resigned["game"]), "program": chess, "date": "1956.01.01" });
    let text = ask_once("game.pgn", request).unwrap();
    let pgn = text.as_str().unwrap();
    assert!(
        pgn.contains("b4 {(MANIAC I has Black from here)} 2. Nf3"),
        "{pgn}"
    );
    assert_eq!(pgn.matches("[%emt").count(), 1);
    let orphan = json!({ "seated": seated(&resigned["game"]), "date": "1956.01.01" });
    let orphan = ask_once("game.pgn", orphan).unwrap();
    let orphan = orphan.as_str().unwrap();
    for part in ["[White \"Human\"]", "[Black \"MANIAC I\"]", "[%emt", "0-1"] {
        assert!(orphan.contains(part), "{orphan}");
    }
    let read = ask_once(
        "games.read",
        json!({ "name": "folder/a.pgn", "text": text }),
    )
    .unwrap();
    let fields = ["name", "black", "odds", "asked"].map(|field| &read["games"][0][field]);
    assert_eq!(json!(fields), json!(["a.pgn", "MANIAC I", "white", [1, 3]]));
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    let game = |game| ask_once("games.view", json!({ "game": game }));
    let pennies = |name, choices| {
        let body = json!({ "program": { "name": name }, "seed": 1, "choices": choices });
        ask_once("pennies.play", body)
    };
    for (answer, cause) in [
        (game(json!({ "moves": "d3 d3" })), "move 1... d3"),
        (game(json!({ "fen": "6/6" })), "the position `6/6`"),
        (
            game(json!({ "variant": "atomic" })),
            "`atomic` is not played",
        ),
        (
            game(json!({ "moves": "a ".repeat(60_001) })),
            "60,001 plies",
        ),
        (
            game(json!({ "moves": " ".repeat(REQUEST_LIMIT) })),
            "48 MiB",
        ),
        (
            think(json!({ "program": { "name": "chses" }, "game": {} })),
            "did you mean `chess`",
        ),
        (
            think(
                json!({ "program": { "name": "chess" }, "game": {}, "tree": { "branch": ["é2"], "depth": 1 } }),
            ),
            "é2",
        ),
        (frame(&mut Api::default(), "max", 0), "no longer held"),
        (pennies("chess", "+"), "does not play pennies"),
        (pennies("relay", "+?"), "a choice is"),
    ] {
        let error = answer.unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    let empty = ask_once("games.read", json!({ "name": "a.pgn", "text": "" })).unwrap();
    assert!(empty["errors"][0].to_string().contains("no game"));
}
