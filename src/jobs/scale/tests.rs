use anyhow::Result;
use serde_json::{Value, from_value, json};

use super::descent::Descent;
use super::{Descending, Level, Tracing};
use crate::debugger::{Debugger, Motion};
use crate::jobs::spec::{Loaded, MachineSpec};
use crate::jobs::{Job, finish};
use crate::operator::{Detail, Node};

/// Few men, so that a search is short. A pawn can promote, and some moves are illegal.
const ENDING: &str = "k5/2P3/6/3n2/1p4/3K1R w";

fn spec(program: &str, fen: &str) -> Value {
    json!({ "program": { "name": program }, "game": { "fen": fen } })
}

fn load(spec: &Value) -> Loaded {
    let spec: MachineSpec = from_value(spec.clone()).unwrap();
    spec.load().unwrap()
}

fn descend(spec: &Value, branch: &[String]) -> Result<Descent> {
    let mut request = spec.clone();
    request["branch"] = branch.into();
    finish(&mut Descending::start(from_value(request)?)?, |_| {})
}

fn debugger_at(loaded: &Loaded, orders: u64) -> Debugger {
    let mut debugger = loaded.debugger();
    debugger.start(Motion::Goto(orders)).unwrap();
    finish(&mut debugger, |_| {});
    debugger
}

/// The nodes down one line of the tree, which `pick` chooses among each node's children.
fn line_of(loaded: &Loaded, pick: fn(&[Node]) -> Option<&Node>) -> Vec<Node> {
    let game = loaded.game.as_ref().unwrap();
    let mut line: Vec<Node> = Vec::new();
    loop {
        let branch = Vec::from_iter(line.iter().filter_map(|node| node.tried));
        let detail = Detail::Tree { branch, depth: 1 };
        let root = loaded.player.decide(game, &detail).unwrap().search;
        let end = line.iter().fold(&root, |node, step| {
            let mut children = node.children.iter();
            children.find(|child| child.tried == step.tried).unwrap()
        });
        match pick(&end.children) {
            Some(next) if line.len() < 4 => line.push(next.clone()),
            _ => return line,
        }
    }
}

fn coordinates(line: &[Node]) -> Vec<String> {
    let moves = line.iter().filter_map(|node| node.tried);
    moves.map(|step| step.to_string()).collect()
}

#[test]
fn each_node_has_the_score_and_the_time_that_the_tree_gives_it() {
    for spec in [
        spec("chess", ENDING),
        spec("chess-peek", ENDING),
        spec("chess-alpha-beta", ENDING),
        spec("chess-two-ply", ENDING),
        spec("chess-8x8", "k7/8/1K6/8/8/8/8/7R w - - 0 1"),
        json!({ "program": { "name": "hexapawn" } }),
        json!({ "program": { "name": "chess-strong", "defines": ["EFFORT=600"] } }),
    ] {
        let loaded = load(&spec);
        for pick in [<[Node]>::first, <[Node]>::last] {
            let line = line_of(&loaded, pick);
            assert!(!line.is_empty(), "{spec}");
            for (depth, node) in (1..).zip(&line) {
                let branch = coordinates(&line[..depth]);
                let descent = descend(&spec, &branch).unwrap();
                let rungs = descent.rungs.iter();
                let rungs = rungs.filter(|rung| rung.level == Level::Branch);
                let times = Vec::from_iter(rungs.map(|rung| rung.microseconds));
                let expected = Vec::from_iter(line[..depth].iter().map(|node| node.time.0));
                assert_eq!(times, expected, "{spec} {branch:?}");
                if !node.cut_off {
                    assert_eq!(descent.score, node.score, "{spec} {branch:?}");
                }
                let mut rungs = descent.rungs.iter();
                let own = rungs.rfind(|rung| rung.level == Level::Branch).unwrap();
                let is_said_to_be_bound = own.about.contains("scored at ");
                assert_eq!(is_said_to_be_bound, node.bound.is_some(), "{}", own.about);
            }
        }
    }
}

#[test]
fn the_machine_stands_at_the_label_where_the_node_is_scored_with_its_line_on_the_board() {
    let spec = spec("chess", ENDING);
    let loaded = load(&spec);
    let line = line_of(&loaded, |children| {
        children.iter().rfind(|child| child.score.is_some())
    });
    let labels = ["ply1.scored", "ply3.exit", "ply4.exit", "ply4.compare"];
    for (depth, label) in (1..).zip(labels) {
        let descent = descend(&spec, &coordinates(&line[..depth])).unwrap();
        let debugger = debugger_at(&loaded, descent.orders);
        let place = loaded.player.program().place_of(label);
        assert_eq!(Some(debugger.machine().place()), place, "{label}");
        let start = *loaded.position().unwrap().board();
        let moves = line[..depth].iter().filter_map(|node| node.tried);
        let board = moves.fold(start, |board, step| board.with_move(step));
        assert_eq!(debugger.search_state().unwrap().board, board, "{label}");
    }
}

#[test]
fn the_rungs_of_a_leaf_shrink_from_the_move_to_a_lamp_and_each_step_takes_its_time() {
    let spec = spec("chess", ENDING);
    let loaded = load(&spec);
    let line = line_of(&loaded, |children| {
        children.iter().rfind(|child| child.score.is_some())
    });
    let descent = descend(&spec, &coordinates(&line)).unwrap();
    let levels = Vec::from_iter(descent.rungs.iter().map(|rung| rung.level));
    let branch = Level::Branch;
    let lower = [Level::Routine, Level::Order, Level::Phase, Level::Lamp];
    assert_eq!(levels[..5], [Level::Move, branch, branch, branch, branch]);
    assert_eq!(levels[5..], lower);
    let times = Vec::from_iter(descent.rungs.iter().map(|rung| rung.microseconds));
    assert!(times.is_sorted_by(|one, next| one >= next), "{times:?}");

    let after = |motion: Option<Motion>| {
        let mut debugger = debugger_at(&loaded, descent.orders);
        debugger.start(motion.unwrap()).unwrap();
        finish(&mut debugger, |_| {});
        debugger.machine().clone()
    };
    let here = after(Some(Motion::Orders(0)));
    let [whole, .., order, _, lamp_rung] = &descent.rungs[..] else {
        panic!("too few rungs");
    };
    assert_eq!(after(whole.on).clock().0, whole.microseconds);
    assert_eq!(
        (after(order.on).clock() - here.clock()).0,
        order.microseconds
    );
    let lamp = descent.lamp.unwrap();
    let is_lit = |machine: &crate::machine::Machine| {
        machine.registers.in_order()[lamp.register - 1].bigit(lamp.bigit)
    };
    assert_eq!(is_lit(&here), lamp.is_lit);
    assert_eq!(is_lit(&after(lamp_rung.on)), !lamp.is_lit);
    let leaf = loaded.player.program().place_of("ply4.compare");
    assert_eq!(Some(after(descent.rungs[4].back).place()), leaf);
}

#[test]
fn a_leaf_stays_in_the_line_while_its_move_is_on_the_board() {
    let spec = spec("chess", ENDING);
    let loaded = load(&spec);
    let line = line_of(&loaded, |children| {
        children.iter().find(|child| child.score.is_some())
    });
    let branch = coordinates(&line);
    let orders = descend(&spec, &branch).unwrap().orders;
    let line_at = |orders| {
        let mut tracing = Tracing::new(loaded.clone(), orders);
        finish(&mut tracing, |_| {}).unwrap().line
    };
    assert_eq!(line_at(orders + 2), branch);
    assert_eq!(line_at(orders - 20), branch[..3]);
    assert_eq!(line_at(0), [""; 0]);
}

#[test]
fn a_branch_that_was_not_searched_is_refused_with_its_ply() {
    let refusal = |spec: Value, branch: &[&str]| {
        let branch = Vec::from_iter(branch.iter().map(|&text| text.into()));
        descend(&spec, &branch).err().unwrap().to_string()
    };
    let two_ply = || spec("chess-two-ply", ENDING);
    assert_eq!(
        refusal(two_ply(), &["Rf2", "a1a6"]),
        "the machine did not try a1a6 at ply 2"
    );
    assert!(refusal(two_ply(), &[]).contains("at least one move"));
    let sum = json!({ "program": { "name": "sum" } });
    assert!(refusal(sum, &["d2d3"]).contains("lacks the labels"));
    let two_leaves = || json!({ "program": { "name": "minimax" }, "numbers": "2,0,3,0,5" });
    assert!(refusal(two_leaves(), &["d2d3"]).contains("numbered from 1"));
    assert_eq!(
        refusal(two_leaves(), &["3"]),
        "the machine did not try branch 3 at ply 1"
    );
}

#[test]
fn a_tree_with_no_board_is_descended_by_numbers() {
    let spec = json!({ "program": { "name": "minimax" }, "numbers": "2,2,0,3,0,5,2,0,4,0,9" });
    let score = |branch: &str| descend(&spec, &[branch.into()]).unwrap().score;
    assert_eq!(["1", "1 2", "2", "2,2"].map(score), [3, 5, 4, 9].map(Some));
}
