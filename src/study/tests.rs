//! The model against the table of decisions, the referee and itself.

use proptest::prelude::*;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::{
    Family, RecordedMove, Rule, Scorecard, Workers, family,
    fit::{Comparison, Fit, Group, Training},
    held_out,
    mailbox::Mailbox,
    minimax::Minimax,
    orders::Orders,
    recovery,
    sweep::{Pick, Sweep},
    tree::Tree,
};
use crate::rules::{LOS_ALAMOS, Move, Notation, Position, Role, random_position};

/// The rows of a table that other programs computed, after its note and its headings.
pub(super) fn rows(text: &'static str) -> Vec<Vec<&'static str>> {
    let rows = text.lines().skip(2);
    rows.map(|row| row.split('\t').collect()).collect()
}

fn table() -> Vec<Vec<&'static str>> {
    rows(include_str!("../../tests/data/decisions.tsv"))
}

pub(super) fn record() -> Vec<RecordedMove> {
    let decision = |row: Vec<&str>| RecordedMove {
        game: row[0].to_owned(),
        label: format!("{} {}", row[0], row[1]),
        position: position(row[2]),
        recorded: Move::from_coordinates(row[3]).unwrap(),
        notation: Notation::Algebraic,
    };
    table().into_iter().map(decision).collect()
}

fn position(fen: &str) -> Position {
    LOS_ALAMOS.read_fen(fen).unwrap()
}

fn score(rule: &str, fen: &str, played: &str) -> i32 {
    let analysis = Rule::from_toml(rule).unwrap().analyse(&position(fen));
    let played: Move = Move::from_coordinates(played).unwrap();
    let found = analysis.candidates.iter().find(|c| c.played == played);
    found.unwrap().score
}

#[test]
fn the_baseline_agrees_with_the_table() {
    for row in table() {
        let tree = Tree::grow(&position(row[2]));
        let analysis = Rule::baseline().analyse_tree(&tree);
        let highest = analysis.chosen().unwrap().score;
        let candidates = analysis.candidates.iter();
        let best = candidates.filter(|candidate| candidate.score == highest);
        let mut best: Vec<_> = best.map(|c| c.played.to_string()).collect();
        let mut expected: Vec<_> = row[4].split(' ').collect();
        best.sort();
        expected.sort();
        assert_eq!(best, expected, "{row:?}");
        assert_eq!(highest.to_string(), row[5], "{row:?}");
        assert_eq!(score("pawn = 8", row[2], row[3]).to_string(), row[6]);

        let replies = tree.moves.iter().flat_map(|played| &played.replies);
        let follow_ups = replies.filter(|r| r.is_legal).flat_map(|r| &r.replies);
        let last_moves = follow_ups.flat_map(|node| node.pseudo_replies.by_role);
        assert_eq!(last_moves.map(u32::from).sum::<u32>().to_string(), row[7]);
    }
}

#[test]
fn the_generator_agrees_with_the_referee() {
    for position in (0..200).map(|seed| random_position(LOS_ALAMOS, seed)) {
        let board = Mailbox::new(position.board());
        let side = position.turn();
        let mut generated = Vec::new();
        board.steps(side, |step| {
            if !board.after(side, step).in_check(side) {
                generated.push(step.to_move());
            }
        });
        let mut legal = position.legal_moves();
        legal.retain(|played| played.promotion.is_none_or(|role| role == Role::Queen));
        legal.sort();
        generated.sort();
        assert_eq!(generated, legal, "{position}");
    }
}

#[test]
fn sorting_and_cut_offs_change_no_choice() {
    let baseline = Rule::baseline();
    let settings = family::keys().flat_map(family::alternatives);
    let rules: Vec<_> = settings.map(|setting| baseline.with(&setting)).collect();
    for position in (0..6).map(|seed| random_position(LOS_ALAMOS, seed)) {
        let mut sorted = Tree::grow(&position);
        Minimax::new(&baseline, &sorted).sort(&mut sorted);
        for rule in &rules {
            let analysis = rule.analyse(&position);
            let highest = analysis.chosen().unwrap().score;
            let best = analysis.candidates.iter().filter(|c| c.score == highest);
            let mut expected: Vec<_> = best.map(|candidate| candidate.played).collect();
            let mut places = Vec::new();
            Minimax::new(rule, &sorted).best_moves(&sorted, &mut places);
            let step = |&place: &u8| sorted.moves[usize::from(place)].step.to_move();
            let mut found: Vec<_> = places.iter().map(step).collect();
            expected.sort();
            found.sort();
            assert_eq!(found, expected, "{position} {:?}", rule.changes());
        }
    }
}

#[test]
fn the_family_varies_every_key_and_starts_from_the_baseline() {
    let baseline = Rule::baseline();
    let file = baseline.to_toml();
    let keys = file.lines().skip(1).filter_map(|l| l.split(' ').next());
    assert!(keys.eq(family::keys()));
    for key in family::keys() {
        let settings = family::alternatives(key);
        assert_eq!(baseline.with(&settings[0]), baseline);
        for setting in &settings[1..] {
            let rule = baseline.with(setting);
            assert_eq!(rule.changes(), std::slice::from_ref(setting));
            assert_eq!(Rule::from_toml(&rule.to_toml()).unwrap(), rule);
        }
    }
}

#[test]
fn the_family_holds_the_adopted_rule_and_its_rival() {
    let family = Family::new(2);
    for name in ["adopted", "fifty-nine"] {
        let rule = Rule::built_in(name).unwrap();
        let scoring = rule.with_ties(Rule::baseline().ties());
        assert_eq!(
            family.scorings.iter().filter(|v| v.rule == scoring).count(),
            1
        );
        assert!(family.orders.iter().any(|v| v.rule == rule.ties()));
    }
}

#[test]
fn nesting_is_limited_but_not_in_comments() {
    for text in [
        "pawn = ".to_owned() + &"[".repeat(60_000),
        "a.".repeat(30_000) + "a = 1",
        "a = ['#', \"\\\"\", ".to_owned() + &"{a=".repeat(9),
    ] {
        let error = Rule::from_toml(&text).unwrap_err().to_string();
        assert_eq!(error, "line 1: a rule file may nest at most 8 deep");
    }
    assert!(Rule::from_toml("pawn = 8 # it's [[[[[[[[[ ..........").is_ok());
    let error = Rule::from_toml(&"#".repeat(70_000)).unwrap_err();
    assert!(error.to_string().contains("at most 64 KiB"));
}

#[test]
fn testing_for_mate_first_makes_an_illegal_mate_real() {
    let fen = "1nq3/2p1rp/2Pp1k/1P2pP/1K2P1/3RN1 b - - 0 19";
    let analysis = Rule::adopted().analyse(&position(fen));
    let check = Move::from_coordinates("b6c4").unwrap();
    let check = analysis.candidates.iter().find(|c| c.played == check);
    let check = check.unwrap();
    assert_eq!(format!("{:?}", check.line), "[b6c4, e1d3]");
    assert_eq!((check.score, check.split), (-10_000, None));
    assert_eq!(analysis.chosen().unwrap().played.to_string(), "c6e4");
}

#[test]
fn a_line_is_split_into_material_and_mobility() {
    // After 1.d3 Nd4 2.a3, White had 13 moves and Black has 14, one of them the king's.
    let analysis = Rule::built_in("fifty-nine")
        .unwrap()
        .analyse(&LOS_ALAMOS.start());
    let chosen = analysis.chosen().unwrap();
    assert_eq!(chosen.played.to_string(), "d2d3");
    assert_eq!(chosen.line.len(), 4);
    let split = chosen.split.unwrap();
    assert_eq!((split.material, split.mobility), (-20, 0));
}

#[test]
fn mate_and_stalemate_are_scored_as_the_rule_says() {
    let fen = "k5/2K3/6/6/3Q2/6 w - - 0 1";
    let scores = |rule| ["d2a2", "d2b4"].map(|played| score(rule, fen, played));
    assert_eq!(scores("no_moves = 'mate'"), [10_000, 10_000]);
    assert_eq!(scores("no_moves = 'stalemate-draws'"), [10_000, 0]);
    assert_eq!(scores("no_moves = 'unseen'"), [72, 72]);
}

#[test]
fn the_sweep_counts_what_the_rule_itself_plays() {
    let family = Family::new(1);
    let record = record();
    let (positions, moves): (Vec<_>, Vec<_>) =
        record.iter().map(|d| (d.position, d.recorded)).unzip();
    let sweep = Sweep::new(&family, &positions, Workers::SERIAL);
    let comparison = Comparison::new(&sweep, &moves);
    let fit = comparison.fit(&Training::All);
    assert!(fit.matches > 51);
    let loose = *comparison.fit(&Training::Only(0..3)).equals.last().unwrap();
    for member in [fit.chosen, comparison.members(loose).last().unwrap()] {
        let card = Scorecard::new(&comparison.rule(member), &record, Workers::SERIAL);
        for (place, verdict) in card.decisions.iter().enumerate() {
            assert_eq!(comparison.is_match(member, place), verdict.is_match);
        }
    }
}

#[test]
fn a_decision_that_is_left_out_has_no_say_in_the_fit() {
    // Only a pawn worth more than eight moves plays 25...Re4, and nothing else here asks for one.
    let record: Vec<_> = [0, 1, 24].map(|place| record().swap_remove(place)).into();
    let (positions, moves): (Vec<_>, Vec<_>) =
        record.iter().map(|d| (d.position, d.recorded)).unzip();
    let family = Family::new(0);
    let sweep = Sweep::new(&family, &positions, Workers::SERIAL);
    let comparison = Comparison::new(&sweep, &moves);
    assert_eq!(comparison.fit(&Training::All).matches, 3);
    let left_out = held_out::leave_one_out(&comparison, &record);
    assert_eq!(left_out.missed, ["kruskal 25"]);
}

#[test]
fn the_vote_is_what_most_of_the_best_rules_play_and_a_tied_one_predicts_nothing() {
    let family = Family::new(0);
    let record = record();
    let positions = [record[24].position, record[4].position];
    let moves = [record[24].recorded, record[4].recorded];
    let sweep = Sweep::new(&family, &positions, Workers::SERIAL);
    let comparison = Comparison::new(&sweep, &moves);
    let fit = comparison.fit(&Training::Only(0..1));
    for (place, position) in positions.iter().enumerate() {
        let tree = Tree::grow(position);
        let mut votes = std::collections::BTreeMap::new();
        for member in fit
            .equals
            .iter()
            .flat_map(|&group| comparison.members(group))
        {
            let rule = comparison.rule(member);
            let mut best = Vec::new();
            Minimax::new(&rule, &tree).best_moves(&tree, &mut best);
            let steps = best.iter().map(|&at| tree.moves[usize::from(at)].step);
            *votes
                .entry(rule.ties().pick(position.turn(), steps))
                .or_insert(0) += 1;
        }
        let most = *votes.values().max().unwrap();
        votes.retain(|_, count| *count == most);
        let expected = votes.keys().next().unwrap().filter(|_| votes.len() == 1);
        assert_eq!(
            held_out::vote(&comparison, &fit, place),
            expected,
            "{position}"
        );
    }

    // Kruskal 5 is a tie for the baseline. Give one vote each to two of its best moves.
    let column = &sweep.columns[1];
    let voter = |pick: &Pick| {
        let first = pick.orders.iter().next()?;
        let orders = Orders::of(Orders::MOST, |order| order == first);
        Some(Group { scoring: 0, orders })
    };
    let picks = column.best_sets[column.best_set(0)].iter();
    let divided = Fit {
        equals: picks.filter_map(voter).take(2).collect(),
        ..fit
    };
    assert_eq!(divided.rules(), 2);
    assert_eq!(held_out::vote(&comparison, &divided, 1), None);
}

#[test]
fn a_hidden_rule_is_recovered() {
    let hidden = Rule::from_toml("uncounted = ['own knight']").unwrap();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let trial = recovery::recover(&Family::new(1), &hidden, &mut rng, Workers::SERIAL);
    assert_eq!(trial.recovered, hidden.changes());
    assert!(trial.fresh_baseline_matches < trial.fresh_matches);
}

#[test]
fn mistakes_in_a_rule_file_are_placed_and_named() {
    for (text, message) in [
        ("pawn = 8\nbishop = 3", "line 2: unknown field `bishop`"),
        ("\n\npawn = 0", "line 3: `pawn` must be from 1 to 64, not 0"),
        ("knight = nan", "line 1: `knight` must be from 0 to 12"),
        ("version = 2\nnew = 1", "line 1: only version 1"),
        ("uncounted = ['red king']", "line 1: expected pawn, knight"),
        ("in_check = 'fear'", "line 1: unknown variant `fear`"),
        ("# nothing", "line 1: expected settings"),
        ("pawn = ", "line 1: "),
    ] {
        let error = Rule::from_toml(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{text}: {error}");
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(300))]

    #[test]
    fn a_damaged_rule_file_is_refused_or_playable(noise in "[-0-9. e\"\\[\\]é]{0,4}", at in 0_usize..450) {
        let mut text = Rule::adopted().to_toml();
        text.insert_str(at, &noise);
        if let Ok(rule) = Rule::from_toml(&text) {
            let ending = position("6/2P3/6/1K1k2/6/6 w - - 0 1");
            prop_assert!(rule.analyse(&ending).chosen().is_some());
        }
    }
}
