use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

use super::*;

/// Few values, so that many are equal.
fn random_tree(random: &mut ChaCha8Rng, levels: u32) -> String {
    let branches: Vec<_> = (0..random.random_range(1..=3))
        .map(|_| match random.random_range(0..6) {
            1.. if levels > 1 => random_tree(random, levels - 1),
            _ => random.random_range(-4..=4).to_string(),
        })
        .collect();
    format!("({})", branches.join(" "))
}

fn true_value(tree: &GameTree, node: usize) -> i64 {
    let shape = &tree.nodes[node];
    let values = shape.children.iter().map(|&child| true_value(tree, child));
    let best = if shape.is_max() {
        values.max()
    } else {
        values.min()
    };
    shape.value.or(best).unwrap()
}

/// The textbook's search. It notes each leaf that it reads.
fn alpha_beta(
    tree: &GameTree,
    node: usize,
    mut alpha: i64,
    mut beta: i64,
    read: &mut Vec<usize>,
) -> i64 {
    let shape = &tree.nodes[node];
    if let Some(value) = shape.value {
        read.push(node);
        return value;
    }
    for &child in &shape.children {
        let value = alpha_beta(tree, child, alpha, beta, read);
        if shape.is_max() {
            alpha = alpha.max(value);
        } else {
            beta = beta.min(value);
        }
        if alpha >= beta {
            break;
        }
    }
    if shape.is_max() { alpha } else { beta }
}

#[test]
fn the_machine_reads_the_textbooks_leaves_and_no_mark_is_ever_false() {
    let mut random = ChaCha8Rng::seed_from_u64(1956);
    for _ in 0..150 {
        let text = random_tree(&mut random, 4);
        let tree: GameTree = text.parse().unwrap();
        assert_eq!(tree.written(), text);
        assert_eq!(GameTree::from_tape(&tree.tape()).as_ref(), Some(&tree));
        let mut expected = Vec::new();
        let value = alpha_beta(&tree, 0, i64::MIN, i64::MAX, &mut expected);

        let steps = search(&tree, true).unwrap().steps;
        let read = steps
            .iter()
            .filter(|step| matches!(step.event, Event::Read { .. }));
        assert_eq!(
            Vec::from_iter(read.map(|step| step.node)),
            expected,
            "{text}"
        );
        assert_eq!(steps.last().unwrap().event, Event::Finished { value });

        let mut scene = Scene::after(&tree, &[]);
        for step in &steps {
            scene.take(step);
            let known = scene.nodes[step.node];
            let truth = Some(true_value(&tree, step.node));
            assert!(!known.at_least || truth >= known.best, "{text}");
            assert!(!known.at_most || truth <= known.best, "{text}");
            assert!(
                known.stage != Stage::Done || known.at_least || known.at_most,
                "{text}"
            );
        }
        for node in scene.best_line() {
            assert_eq!(true_value(&tree, node), value, "{text}");
        }
    }
}

#[test]
fn cut_offs_spare_seven_of_the_lectures_sixteen_leaves() {
    let tree = lecture_tree();
    assert_eq!(
        tree.written(),
        "((((5) (-3 17 9)) ((8 22) (-12 4))) (((7) (-42 -9)) ((13 36) (-10 -6))) (((-8))))"
    );
    let [plain, cut] =
        [false, true].map(|cut_offs| SearchCost::of(&search(&tree, cut_offs).unwrap()));
    assert_eq!((plain.leaves, cut.leaves), (tree.leaves_under(0), 9));
    assert!(cut.orders < plain.orders && cut.searching_seconds < plain.searching_seconds);
}

#[test]
fn a_tree_is_read_as_people_type_it_or_refused_with_the_cause() {
    let read = |text: &str| text.parse::<GameTree>().map(|tree| tree.written());
    assert_eq!(
        read("\u{FEFF}[[3, −5],\r\n [+4,9]]").unwrap(),
        "((3 -5) (4 9))"
    );
    for (text, cause) in [
        ("", "numbers in brackets"),
        ("7", "numbers in brackets"),
        ("(3 5) (4 9)", "one root"),
        ("((3 5)", "is missing"),
        ("(3 5))", "too many"),
        ("(3 ())", "is empty"),
        ("(3 0.5)", "“0.5” is not"),
        ("(10000)", "“10000” is not"),
        (&"(".repeat(100_000), "8 levels"),
        (&format!("({})", "1 ".repeat(100_000)), "100 leaves"),
    ] {
        let error = read(text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_time_in_a_pruned_branch_is_what_a_plain_search_saves_without_it() {
    let whole: GameTree = "((3 5) (2 (9 8) 7))".parse().unwrap();
    let plain = search(&whole, false).unwrap();
    let pruned = plain.time_in_branches_cut_by(&search(&whole, true).unwrap(), &whole);
    let rest = search(&"((3 5) (2))".parse().unwrap(), false).unwrap();
    let saved = (plain.time - plain.waiting) - (rest.time - rest.waiting);
    // The two differ by the few orders that test whether a branch is the last.
    assert!(pruned.0.abs_diff(saved.0) < 500, "{pruned} and {saved}");
}
