//! The chess program on the emulator, against the model of its rule.

use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::{
    Rule,
    tests::{record, rows},
    tree::{Node, Tree},
};
use crate::host::load::load;
use crate::machine::{Address, Stop, Word};
use crate::operator::{Detail, Player};
use crate::rules::{Board, Color, Game, Move, Piece, Position, Role, Square, random_position};
use crate::rules::{LOS_ALAMOS, los_alamos};

fn player(name: &str, defines: &[(&str, i64)]) -> Player {
    let program = load(name, defines).unwrap();
    assert!(program.warnings().is_empty(), "{}", program.warnings());
    Player::new(program)
}

/// A few men thrown on the board. Unlike random play, this often comes near mate, stalemate and
/// promotion.
fn scattered(seed: u64) -> Position {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    loop {
        let mut men: Vec<_> = (0..rng.random_range(1..7))
            .map(|_| {
                let color = Color::ALL[rng.random_range(0..2)];
                Piece::new(color, LOS_ALAMOS.facts().roles[rng.random_range(0..4)])
            })
            .collect();
        men.extend(Color::ALL.map(|color| Piece::new(color, Role::King)));
        let mut board = Board::empty(6);
        for man in men {
            board[Square {
                file: rng.random_range(0..6),
                rank: rng.random_range(0..6),
            }] = Some(man);
        }
        match los_alamos::position(board, Color::ALL[rng.random_range(0..2)]) {
            Ok(position) if !position.legal_moves().is_empty() => return position,
            _ => {}
        }
    }
}

/// Two positions from random play to three scattered ones.
fn positions(count: u64) -> impl Iterator<Item = Position> {
    (0..count).map(|seed| match seed % 5 {
        0 | 1 => random_position(LOS_ALAMOS, seed),
        _ => scattered(seed),
    })
}

/// The machine tries the model's moves, in its order of ties, with its scores and its choice.
fn assert_agrees(player: &Player, rule: &Rule, position: &Position) {
    let mut tree = Tree::grow_for(rule, position);
    let order = |node: &Node| rule.ties().key(position.turn(), node.step);
    tree.moves.sort_by_key(order);
    let decision = player
        .decide(&Game::new(*position), &Detail::Scores)
        .unwrap();
    let analysis = rule.analyse_tree(&tree);
    let by_machine = decision
        .candidates()
        .map(|(tried, score, _)| (tried, score));
    let by_model = (analysis.candidates.iter()).map(|c| (c.played, i64::from(c.score)));
    assert_eq!(
        Vec::from_iter(by_machine),
        Vec::from_iter(by_model),
        "{position}"
    );
    let chosen = analysis.chosen().unwrap();
    let expected = (chosen.played, chosen.score.into());
    assert_eq!((decision.played, decision.score), expected, "{position}");
}

#[test]
fn the_machine_and_the_model_play_all_sixty_with_the_tables_scores() {
    let player = player("chess", &[]);
    let table = rows(include_str!("../../tests/data/sixty.tsv"));
    assert!(player.program().instructions() <= 620);
    assert_eq!((table.len(), record().len()), (60, 60));
    for (row, recorded) in table.iter().zip(record()) {
        let decision = player
            .decide(&Game::new(recorded.position), &Detail::Scores)
            .unwrap();
        assert_eq!(decision.played, recorded.recorded, "{row:?}");
        assert_eq!(
            row[2..],
            [decision.played.to_string(), decision.score.to_string()]
        );
        assert_agrees(&player, &Rule::adopted(), &recorded.position);
    }
}

#[test]
fn both_programs_agree_with_the_model_on_random_positions() {
    for (name, rule) in [
        ("chess", Rule::adopted()),
        ("chess-baseline", Rule::baseline()),
    ] {
        let player = player(name, &[]);
        positions(400).for_each(|position| assert_agrees(&player, &rule, &position));
    }
}

#[test]
fn each_setting_at_zero_cures_its_own_oddity_and_no_other() {
    let settings: [(&str, &[&str]); 5] = [
        ("SKIP_BLACK_KING", &["reversed"]),
        ("FEAR_FALSE_MATE", &["illegal_reply"]),
        ("TIES_BY_MAN", &["tie_men", "tie_directions"]),
        ("COUNT_ILLEGAL", &["ply3_moves"]),
        ("FEAR_CHECKS", &["in_check"]),
    ];
    for (setting, keys) in settings {
        let undo = |rule: Rule, key: &&str| rule.with(&Rule::baseline().setting(key));
        let rule = keys.iter().fold(Rule::adopted(), undo);
        let player = player("chess", &[(setting, 0)]);
        for position in positions(40).chain([record()[18].position]) {
            assert_agrees(&player, &rule, &position);
        }
    }
}

#[test]
fn the_three_older_settings_at_zero_leave_no_oddity() {
    let cures = ["SKIP_BLACK_KING", "FEAR_FALSE_MATE", "TIES_BY_MAN"].map(|name| (name, 0));
    let player = player("chess", &[&cures[..], &[("MOBILITY", -1)]].concat());
    let rule = Rule::from_toml("pawn = 16\nply3_weight = -1\nply4_weight = 1").unwrap();
    positions(20).for_each(|position| assert_agrees(&player, &rule, &position));
}

#[test]
fn seven_queens_a_side_need_no_more_store_and_no_drum() {
    let position = LOS_ALAMOS
        .read_fen("kqqqqq/qq2n1/6/6/1N2QQ/QQQQQK w - - 0 1")
        .unwrap();
    let player = player("chess", &[]);
    assert_agrees(&player, &Rule::adopted(), &position);

    let mut machine = player.machine();
    let tape = LOS_ALAMOS.tape(&position);
    machine.devices.reader.extend(tape);
    assert!(matches!(
        machine.run(Player::DEFAULT_MAX_ORDERS / 5),
        Stop::Halted(_)
    ));
    let is_free = |address: &Address| player.program().piece_at(address.left()).is_none();
    let free: Vec<_> = Address::all().filter(is_free).collect();
    assert!(free.len() > 200 && free.iter().all(|&at| machine.store[at] == Word::ZERO));
    assert_eq!(machine.devices.drum, Default::default());
}

/// Drops every move that is not in `line`. The tallies still count them all.
fn keep_only(nodes: &mut Box<[Node]>, line: &[Move]) {
    let mut kept = std::mem::take(nodes).into_vec();
    kept.retain(|node| Some(&node.step.to_move()) == line.first());
    for node in &mut kept {
        keep_only(&mut node.replies, &line[1..]);
    }
    *nodes = kept.into();
}

/// Of equally good lines the machine and the model may name different ones.
#[test]
fn each_line_taken_down_from_the_machine_earns_its_score_in_the_model() {
    let player = player("chess", &[]);
    let rule = Rule::adopted();
    for position in (0..20).map(scattered).chain([LOS_ALAMOS.start()]) {
        let decision = player.decide(&Game::new(position), &Detail::LINES).unwrap();
        assert!(decision.candidates().next().is_some());
        for (tried, score, seen) in decision.candidates() {
            let moves = [&[tried], &seen.line[..]].concat();
            let mut tree = Tree::grow_for(&rule, &position);
            keep_only(&mut tree.moves, &moves);
            let expected = rule.analyse_tree(&tree).candidates.remove(0);
            assert_eq!(i64::from(expected.score), score, "{position}");
            if let Some(split) = expected.split {
                assert_eq!(Some(split.material.into()), seen.material, "{position}");
                assert_eq!(expected.line.len(), moves.len(), "{position}");
            }
        }
    }
}
