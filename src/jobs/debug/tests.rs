use std::time::Duration;

use serde_json::{Value, from_value, json, to_value};

use super::Debugging;
use crate::jobs::Job;
use crate::jobs::pace::{Pacer, Speed};
use crate::jobs::spec::{GameSpec, ProgramSpec};
use crate::operator::Detail;

const COUNTER: &str = "loop: m->Ac n\n m->Ah =1\n A->m n\n T loop\nn: .word 0\n";

/// One tab of the page, which sees requests and frames as JSON.
struct Tab {
    session: Option<Debugging>,
    pacer: Pacer,
    now: Duration,
}

impl Default for Tab {
    fn default() -> Tab {
        Tab {
            session: None,
            pacer: Pacer::new(Speed::FLAT_OUT),
            now: Duration::ZERO,
        }
    }
}

impl Tab {
    fn session(&mut self) -> &mut Debugging {
        self.session.as_mut().unwrap()
    }

    fn frame(&mut self) -> Value {
        let session = self.session.as_mut().unwrap();
        self.now += Duration::from_millis(33);
        self.pacer.speed = session.pace();
        self.pacer.run_frame(session, self.now);
        to_value(session.progress(&self.pacer.lamps)).unwrap()
    }

    fn settle(&mut self, mut frame: Value) -> Value {
        while frame["status"]["is_running"] == true {
            frame = self.frame();
        }
        frame
    }

    fn load(&mut self, request: Value) -> anyhow::Result<Value> {
        let request = from_value(request)?;
        let opening = match &mut self.session {
            Some(session) => session.reopen(request)?,
            None => self.session.insert(Debugging::start(request)?).show(())?,
        };
        Ok(to_value(opening.frame)?)
    }

    fn open(&mut self, request: Value) -> Value {
        let frame = self.load(request).unwrap();
        self.settle(frame)
    }

    fn begin(&mut self, action: Value) -> anyhow::Result<Value> {
        self.pacer.restart();
        Ok(to_value(self.session().act(from_value(action)?)?.frame)?)
    }

    fn act(&mut self, action: Value) -> Value {
        let frame = self.begin(action).unwrap();
        self.settle(frame)
    }

    fn obey(&mut self, lines: &str) -> Value {
        let frames = lines
            .lines()
            .map(|line| self.act(json!({ "command": line })));
        frames.fold(Value::Null, |_, frame| frame)
    }
}

fn own(text: &str) -> Value {
    json!({ "program": { "name": "mine.asm", "files": { "mine.asm": text } } })
}

fn built_in(name: &str) -> Value {
    json!({ "program": { "name": name } })
}

#[test]
fn a_thought_opens_with_its_board_in_the_store_and_ends_with_its_move_on_paper() {
    for (name, game, board) in [
        (
            "chess",
            json!({ "moves": "d2d3" }),
            "rnqknr/pppppp/6/3P2/PPP1PP/RNQKNR",
        ),
        (
            "chess-8x8",
            json!({ "fen": "k7/8/1K6/8/8/8/8/7R w - - 0 1" }),
            "k7/8/1K6/8/8/8/8/7R",
        ),
        (
            "hexapawn",
            json!({ "variant": "hexapawn", "moves": "b1b2" }),
            "ppp/1P1/P1P",
        ),
    ] {
        let mut tab = Tab::default();
        let opening = json!({ "program": { "name": name }, "game": game });
        assert_eq!(tab.open(opening.clone())["search"]["board"], board);
        let end = tab.act(json!({ "run": "max" }));
        assert_eq!(end["is_halted"], true);

        let program: ProgramSpec = from_value(opening["program"].clone()).unwrap();
        let game = from_value::<GameSpec>(game).unwrap().game().unwrap();
        let thought = program.player().unwrap().begin(&game, &Detail::Scores);
        let decision = thought.unwrap().finish().unwrap();
        let played = game.position().san(decision.played);
        assert_eq!(
            end["paper"]["sheets"][0]["readings"][0]["table"]["results"][0]["typed"]["text"],
            played
        );
        assert_eq!(end["status"]["orders"], decision.orders);
    }
}

#[test]
fn every_built_in_program_opens_and_steps() {
    for entry in crate::library::catalog() {
        let mut tab = Tab::default();
        let orders = tab.open(built_in(&entry.name))["status"]["orders"].as_u64();
        let frame = tab.act(json!({ "move": { "orders": 3 } }));
        assert_eq!(
            frame["status"]["orders"],
            orders.unwrap() + 3,
            "{}",
            entry.name
        );
    }
}

/// Over every kind of order: the phases listed are those run, and no arrow misses a change to A or Q.
#[test]
fn the_data_path_foretells_each_phase() {
    let mut tab = Tab::default();
    let source = "m->Ac n\n m->Ah n\n m->Q n\n m->Ac Q\n R 2\n L 1\n a->Ah 3\n DS\n X' n\n Div n\n Q->m n\n A->m n\n Print n\n Stop\nn: .word -0.7";
    let mut frame = tab.open(own(source));
    while frame["is_halted"] != true {
        let status = &frame["status"];
        let path = &frame["path"];
        let next = path["next"].as_u64().unwrap() as usize;
        assert_eq!(path["phases"][next], status["next_phase"]);
        let after = tab.act(json!({ "move": { "phases": 1 } }));
        let is_step = status["next_phase"].as_str().unwrap().contains(' ');
        let transfers = path["transfers"].as_array().unwrap();
        for index in (0..6).filter(|_| !is_step && !transfers.is_empty()) {
            let has_changed = after["status"]["registers"][index] != status["registers"][index];
            let unit = format!("r{}", index + 1);
            let is_reached = transfers.iter().any(|transfer| transfer[1] == unit);
            // A gate leaves both ranks alike.
            let is_other_rank = status["next_phase"] == "gate" && index != 1;
            assert!(
                !has_changed || is_reached || is_other_rank,
                "{unit}: {path}"
            );
        }
        frame = after;
    }
    assert_eq!(frame["status"]["orders"], 14);
}

#[test]
fn clicks_set_points_and_find_the_writer() {
    let mut tab = Tab::default();
    tab.open(own(COUNTER));
    tab.act(json!({ "toggle_breakpoint": [0, 4] }));
    let frame = tab.act(json!({ "move": { "continue": 2 } }));
    assert_eq!(frame["report"]["reason"], "Breakpoint 1\n");
    assert_eq!(frame["marks"][0]["breakpoint"], true);
    assert_eq!(frame["word"]["integer"], 2);
    assert_eq!(frame["uses"].as_str().unwrap()[..10], *"x1x0w1r0-0");

    let writer = tab.act(json!("who"))["report"]["writer"].take();
    assert_eq!(
        writer["text"],
        "Order 7 changed it from 1 to 2. That was A→m n, at 001L in loop, mine.asm:3."
    );
    tab.act(json!({ "delete_point": 1 }));
    tab.act(json!({ "toggle_watchpoint": [2, "change"] }));
    let frame = tab.act(json!({ "move": { "reverse_continue": 1 } }));
    assert_eq!(frame["status"]["orders"], writer["before"]);
    let frame = tab.act(json!({ "toggle_watchpoint": [2, "change"] }));
    assert_eq!(frame["points"], json!([]));
}

#[test]
fn a_saved_session_comes_back_whole_with_its_past() {
    let mut tab = Tab::default();
    tab.open(own(COUNTER));
    let before = tab.obey(
        "step 9\nset n = 500\nstep 3000000\nphase 2\nset a = 7\nstep 5\nset n = 0\nback\nphase\n\
         break loop if @n == 3\ndisplay/x n\nwatch n after 4\ndisable 2\nswitch red on",
    );
    let mut opening = own(COUNTER);
    opening["at"] = before["moment"].clone();
    opening["changes"] = before["changes"].clone();
    opening["saved"] = before["saved"].clone();
    let mut again = Tab::default();
    let after = again.open(opening.clone());
    for part in ["status", "panel", "points", "watches", "saved", "changes"] {
        assert_eq!(after[part], before[part], "{part}");
    }
    let report = again.obey("goto 0")["report"].take();
    assert_eq!(report["reason"], "Undone: set n = 500\nUndone: set a = 7\n");

    // A link to an earlier moment has the changes that were made by then.
    opening["at"] = json!([12, 0]);
    assert_eq!(Tab::default().open(opening.clone())["word"]["integer"], 3);
    opening["at"] = json!([9, 0]);
    assert_eq!(Tab::default().open(opening.clone())["word"]["integer"], 500);
    opening["changes"] = json!("[{");
    let damaged = Tab::default().load(opening.clone()).unwrap_err();
    assert!(damaged.to_string().contains("damaged"));

    // A link without them is to the machine as it ran by itself.
    opening["changes"] = Value::Null;
    opening["at"] = json!([40, 0]);
    let linked = Tab::default().open(opening.clone());
    assert_eq!(linked["word"]["integer"], 10);
    assert_eq!(linked["points"], before["points"]);
    opening["saved"]["bookmark"] = json!("damaged");
    assert_eq!(Tab::default().open(opening)["points"], json!([]));
}

#[test]
fn a_link_beyond_the_end_stops_at_the_alarm_and_one_to_the_end_is_halted() {
    let open = |at: Value| Tab::default().open(json!({ "program": { "name": "sum" }, "at": at }));
    assert_eq!(
        open(json!([u64::MAX, u64::MAX]))["status"]["is_alarmed"],
        true
    );
    assert_eq!(open(json!([0, u64::MAX]))["status"]["is_alarmed"], true);
    assert_eq!(open(json!([6, 0]))["is_halted"], true);
}

#[test]
fn breakpoints_follow_an_edit_and_not_another_program() {
    let mut tab = Tab::default();
    tab.open(own(COUNTER));
    tab.obey("break mine.asm:3");
    let edited = tab.open(own(&COUNTER.replace(" m->Ah =1\n", " DS\n m->Ah =1\n")));
    assert_eq!(
        edited["points"][0]["text"],
        "Breakpoint 1 at 001R in loop, mine.asm:4"
    );
    assert_eq!(tab.open(built_in("sum"))["points"], json!([]));
}

#[test]
fn a_loop_keeps_its_pace_and_can_be_stopped() {
    let mut tab = Tab::default();
    tab.open(own(COUNTER));
    tab.begin(json!({ "run": "real" })).unwrap();
    let micros = (0..31).map(|_| tab.frame()).last().unwrap()["status"]["microseconds"].take();
    assert!(
        micros.as_u64().unwrap().abs_diff(990_000) <= 100,
        "{micros}"
    );
    tab.begin(json!({ "run": "max" })).unwrap();
    assert_eq!(tab.frame()["status"]["is_running"], true);
    assert_eq!(
        tab.act(json!("interrupt"))["report"]["reason"],
        "Interrupted.\n"
    );
    assert_eq!(tab.frame()["status"]["is_running"], false);
}

#[test]
fn what_is_refused_says_why_and_leaves_the_session_as_it_was() {
    let mut tab = Tab::default();
    tab.open(own(COUNTER));
    tab.obey("step 5");
    for (action, why) in [
        (json!({ "command": "save x" }), "there are no files here"),
        (json!({ "command": "restore x" }), "there are no files here"),
        (json!({ "command": "stpe" }), "did you mean `step`?"),
        (json!({ "select": "m" }), "unknown name `m`"),
        (
            json!({ "toggle_breakpoint": [9, u64::MAX] }),
            "makes no order",
        ),
        (
            json!({ "toggle_watchpoint": [1024, "read"] }),
            "from 0 to 1023",
        ),
        (
            json!({ "delete_point": 3 }),
            "no breakpoint or watchpoint 3",
        ),
        (json!({ "move": "finish" }), "not inside a subroutine"),
        (json!({ "run": "0" }), "expected `real`"),
    ] {
        let error = tab.begin(action).unwrap_err().to_string();
        assert!(error.contains(why), "{error}");
    }
    for (opening, why) in [
        (own("T nowhere"), "`nowhere`"),
        (built_in("chses"), "did you mean `chess`?"),
        (
            json!({ "program": { "name": "sum" }, "numbers": "1,x" }),
            "`x` is not a number",
        ),
        (
            json!({ "program": { "name": "sqrt" }, "numbers": ".5" }),
            "write 0.5",
        ),
        (
            json!({ "program": { "name": "hexapawn" }, "game": { "variant": "standard" } }),
            "the program plays",
        ),
        (
            json!({ "program": { "name": "sum" }, "numbers": "1,".repeat(100_001) }),
            "the reader takes",
        ),
    ] {
        let error = format!("{:#}", tab.load(opening).unwrap_err());
        assert!(error.contains(why), "{error}");
    }
    assert_eq!(tab.frame()["status"]["orders"], 5);
    let completed = tab.session().complete("break lo".into());
    assert_eq!(completed.unwrap(), ["break loop"]);
}

#[test]
fn a_program_that_has_finished_says_so_and_its_clock_stands() {
    for name in [
        "sum",
        "sqrt",
        "sort",
        "length",
        "decimal",
        "minimax",
        "hexapawn",
        "chess-two-ply",
    ] {
        let mut tab = Tab::default();
        tab.open(built_in(name));
        let end = tab.act(json!({ "run": "max" }));
        assert_eq!(end["has_finished"], true, "{name}");
        for action in [
            json!({ "run": "max" }),
            json!({ "move": { "continue": 1 } }),
        ] {
            let refusal = tab.begin(action).unwrap_err().to_string();
            assert!(refusal.contains("has finished"), "{name}: {refusal}");
        }
        assert_eq!(tab.frame()["status"], end["status"], "{name}");
        let back = tab.act(json!({ "move": { "reverse_orders": 1 } }));
        assert_eq!(back["has_finished"], false, "{name}");
    }
}

#[test]
fn a_stop_in_the_middle_of_a_routine_is_resumed() {
    let mut tab = Tab::default();
    tab.open(own("go: Stop 1\n m->Ac =7\n Stop 2\n"));
    let paused = tab.act(json!({ "run": "max" }));
    assert_eq!(
        [&paused["is_halted"], &paused["has_finished"]],
        [true, false]
    );
    assert_eq!(tab.act(json!({ "run": "max" }))["has_finished"], true);
}

#[test]
fn a_line_is_asked_about_its_own_half_of_the_word_and_a_patch_is_read_by_names() {
    let source = "m->Ac =both(list + 1)\n S->m one\n m->Ac =both(list + 2)\n S->m two\n\
        one: m->Ac 0\n two: m->Ah 0\n Stop\n list: .word 4, 5, 6\n";
    let mut tab = Tab::default();
    tab.open(own(source));
    let watched = tab.obey("step 3\nwatch one\ncontinue")["report"]["reason"].take();
    assert!(
        watched.as_str().unwrap().contains("to m→Ah list+2"),
        "{watched}"
    );
    let writer = tab.act(json!({ "who_wrote": [0, 5] }))["report"]["writer"].take();
    assert_eq!(writer["before"], 1);
    assert!(
        writer["text"].as_str().unwrap().contains("to m→Ac list+1."),
        "{writer}"
    );

    tab.act(json!({ "select": "one" }));
    assert_eq!(tab.act(json!("who"))["report"]["writer"], writer);
}

/// Whatever registers a phase is said to put something in are the only ones that change.
#[test]
fn the_words_for_an_add_agree_with_its_lamps() {
    let mut tab = Tab::default();
    let mut frame = tab.open(json!({ "program": { "name": "sum" }, "at": [2, 1] }));
    for (words, register) in [
        ("56 comes to R5 from word 002", 5),
        ("the result stands in R1", 1),
        ("R1 is gated into R2", 2),
    ] {
        assert_eq!(frame["status"]["next_phase_description"], words);
        let after = tab.act(json!({ "move": { "phases": 1 } }));
        let value =
            |frame: &Value, register: usize| frame["status"]["registers"][register - 1].clone();
        let changed = (1..=6).filter(|&each| value(&frame, each) != value(&after, each));
        assert_eq!(Vec::from_iter(changed), [register]);
        frame = after;
    }
}

#[test]
fn a_frame_of_drum_orders_is_far_shorter_than_one_of_others() {
    let orders_in_a_frame = |source: &str| {
        let mut tab = Tab::default();
        tab.open(own(source));
        let frame = tab.begin(json!({ "run": "max" })).unwrap();
        frame["status"]["orders"].as_u64().unwrap()
    };
    let adds = orders_in_a_frame(COUNTER);
    let divisions = orders_in_a_frame("again: Div again\n T again\n");
    assert_eq!(divisions, adds);
    let drum = orders_in_a_frame("again: D->m 0x100, 0, again\n");
    assert!(drum * 30 < adds, "{drum} of {adds}");
}
