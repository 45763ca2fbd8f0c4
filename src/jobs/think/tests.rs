use std::path::Path;

use super::*;
use crate::jobs::finish;
use crate::library::{self, InMemory};
use crate::operator::{Bound, Trail, Window};
use crate::rules::{HEXAPAWN, LOS_ALAMOS};

fn player(name: &str) -> Player {
    Player::new(library::named(name).unwrap().assemble(&[]).unwrap())
}

/// The position in which the machine gave Kruskal its queen.
fn kruskal_19() -> Game {
    library::recorded_game("kruskal")
        .unwrap()
        .record
        .game
        .up_to(37)
}

fn think(program: &str, game: Game, branch: &[&str], depth: u16) -> ThinkResult {
    think_as(player(program), game, branch, depth)
}

fn think_as(player: Player, game: Game, branch: &[&str], depth: u16) -> ThinkResult {
    let request = ThinkRequest {
        program: ChosenProgram(player),
        game: ChosenGame(game),
        tree: Some(TreeRequest {
            branch: branch.iter().map(|&step| step.into()).collect(),
            depth,
        }),
        explain: true,
        oddities: false,
        watch: false,
        audience: Audience::Page,
    };
    finish(&mut Think::start(request).unwrap(), |_| {}).unwrap()
}

/// Checks each score under `pruned` against the same node of `full`, and counts the bounds of each kind.
fn check_bounds(pruned: &Branch, full: &Branch, counts: &mut [usize; 2]) {
    for node in &pruned.children {
        let exact = full.child(node.more.tried.unwrap()).unwrap();
        if let Some((shown, value)) = node.score.zip(exact.score) {
            let holds = match node.bound {
                None => value == shown,
                Some(Bound::AtMost) => value <= shown,
                Some(Bound::AtLeast) => value >= shown,
            };
            assert!(holds, "{}: {value}, not {:?} {shown}", node.san, node.bound);
            if let Some(bound) = node.bound {
                counts[usize::from(bound == Bound::AtLeast)] += 1;
            }
        }
        check_bounds(node, exact, counts);
    }
}

#[test]
fn each_bound_holds_of_the_value_that_the_full_search_finds() {
    let tree = |program| think(program, kruskal_19(), &["Qe4"], 2).tree.unwrap();
    let mut counts = [0; 2];
    check_bounds(&tree("chess-alpha-beta"), &tree("chess"), &mut counts);
    assert!(counts.iter().all(|&count| count > 5), "{counts:?}");
}

/// `chess-strong`, made to stop deepening at three plies. Futility and the check extension are off,
/// since with them what it finds depends on its bounds.
fn strong_to_three_plies(cut_offs: i64) -> Player {
    let files = library::named("chess-strong").unwrap().files().into_iter();
    let shallow = files.map(|(path, text)| (path.into(), text.replace("=MAX_PLY - 2", "=3")));
    let files: InMemory = shallow.collect();
    let name = "chess-strong/main.asm";
    let main = library::main_source(name, files[Path::new(name)].clone()).unwrap();
    let settings = [
        ("CUT_OFFS", cut_offs),
        ("FUTILITY", 0),
        ("EXTENSION", 0),
        ("EFFORT", 1_000_000),
    ];
    Player::new(library::assemble(main, &settings, &files).unwrap())
}

#[test]
fn each_bound_of_a_scouting_search_holds_too() {
    let tree = |cut_offs| {
        let result = think_as(strong_to_three_plies(cut_offs), kruskal_19(), &[], 2);
        result.tree.unwrap()
    };
    let mut counts = [0; 2];
    check_bounds(&tree(1), &tree(0), &mut counts);
    assert!(counts.iter().all(|&count| count > 5), "{counts:?}");
}

#[test]
fn alpha_and_beta_are_read_from_the_roots_side_and_meet_at_each_cut_off() {
    fn check(node: &Branch, cuts: &mut usize) {
        if node.cut_off {
            let Window { alpha, beta } = node.more.window.unwrap();
            assert!(alpha.unwrap() >= beta.unwrap(), "{}", node.san);
            assert!([alpha, beta].contains(&node.score), "{}", node.san);
            *cuts += 1;
        }
        node.children.iter().for_each(|child| check(child, cuts));
    }
    let hexapawn = library::named("hexapawn").unwrap();
    let hexapawn = Player::new(hexapawn.assemble(&["CUT_OFFS=1".parse().unwrap()]).unwrap());
    for (player, game) in [
        (hexapawn, Game::new(HEXAPAWN.start())),
        (strong_to_three_plies(1), kruskal_19()),
    ] {
        let root = think_as(player, game, &[], 3).tree.unwrap();
        let at_root = Window {
            alpha: root.score,
            beta: None,
        };
        assert_eq!(root.more.window, Some(at_root));
        let mut cuts = 0;
        check(&root, &mut cuts);
        assert!(cuts > 2, "{cuts}");
    }
}

#[test]
fn the_line_on_a_stack_is_the_line_being_searched() {
    let player = player("chess-strong");
    let inspector = player.inspector().unwrap();
    let position = LOS_ALAMOS.read_fen("k5/2P3/6/3n2/1p4/3K1R w").unwrap();
    let thought = player.begin(&Game::new(position), &Detail::Scores).unwrap();
    let mut machine = thought.machine().clone();
    let mut trail = Trail::new(player.program()).unwrap();
    let made = player.program().place_of("search.made").unwrap();
    let mut longest = 0;
    machine.run_trapping(crate::machine::Limit::NONE, &trail.traps(), |machine, _| {
        trail.observe(machine, |_| {});
        if machine.place() == made {
            let line = Vec::from_iter(trail.line().iter().filter_map(|visit| visit.tried));
            assert_eq!(inspector.read(machine).line, line);
            longest = longest.max(line.len());
        }
        false
    });
    assert!(longest > 4, "{longest}");
}

#[test]
fn the_reason_for_the_queens_loss_is_read_from_the_tree() {
    let reason = |result: ThinkResult| result.more.reason.as_ref().unwrap().sentences.join(" ");
    let result = think("chess", kruskal_19(), &[], 1);
    let arrows = result.more.reason.as_ref().unwrap();
    assert_eq!(arrows.reply, Move::from_coordinates("f3e4"));
    assert_eq!(arrows.threat, Move::from_coordinates("e1d3"));
    assert_eq!(
        reason(result),
        "It expects fxe4 in reply. In the line that it foresees, it takes a pawn, and loses a queen \
         and a pawn. It fears mate: it scores 13 of its other moves as lost, such as d3, which Nxd3# \
         would answer."
    );
    let pruned = think("chess-alpha-beta", kruskal_19(), &[], 1);
    assert!(pruned.more.cut_off.contains(&("Qxf3".into(), Some(-15))));
    assert!(reason(pruned).contains("it scores at least 8 of its other moves as lost"));
    let lost = reason(think("hexapawn", Game::new(HEXAPAWN.start()), &[], 1));
    assert!(lost.contains("ends the game: Black wins"), "{lost}");
}

#[test]
fn the_best_so_far_is_never_half_written() {
    let player = player("chess");
    let inspector = player.inspector().unwrap();
    let decision = player.decide(&kruskal_19(), &Detail::Scores).unwrap();
    let scored: Vec<_> = decision
        .candidates()
        .map(|(tried, score, _)| (tried, score))
        .collect();
    let thought = player.begin(&kruskal_19(), &Detail::Scores).unwrap();
    let mut machine = thought.machine().clone();
    let program = player.program();
    let better = program.place_of("ply1.better").unwrap().index();
    let undo = program.place_of("ply1.undo").unwrap().index();
    let mut traps = crate::machine::Traps::default();
    for place in (better..=undo).filter_map(crate::machine::Place::new) {
        traps.at_place(place);
    }
    let mut seen = Vec::new();
    machine.run_trapping(crate::machine::Limit::NONE, &traps, |machine, _| {
        seen.extend(inspector.read(machine).best);
        false
    });
    assert!(seen.iter().all(|best| scored.contains(best)), "{seen:?}");
    assert_eq!(seen.last(), Some(&(decision.played, decision.score)));
}
