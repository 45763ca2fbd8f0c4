use proptest::prelude::*;

use crate::rules::{Move, Position, Role, STANDARD, fen_notes, legality, random_game};

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";

fn position(fen: &str) -> Position {
    STANDARD.read_fen(fen).unwrap()
}

#[test]
fn a_bad_fen_is_refused_with_the_reason() {
    for (fen, reason) in [
        (" ", "empty"),
        ("k7/8/8/8/8/8/7K w", "found 7"),
        ("k7/8/9/8/8/8/8/7K w", "rank 6 has 9"),
        ("k7/8/8/8/8/8/8/Z6K w", "'Z' is not a piece"),
        ("k7/8/8/8/8/8/8/7K", "side to move is missing"),
        ("k7/8/8/8/8/8/8/7K w - - x", "unexpected `x`"),
        ("k7/8/8/8/8/8/8/7K w - e3", "on rank 6"),
        ("8/8/8/8/8/8/8/7K w", "Black has no king"),
        ("k7/8/8/8/8/8/8/K6K w", "White has more than one king"),
        ("k6P/8/8/8/8/8/8/7K w", "pawn on h8"),
        ("k7/8/8/8/8/P7/PPPPPPPP/7K w", "White has 9 pawns"),
        ("k7/8/8/8/8/N7/PPPPPPPP/NNNNNNNK w", "White has 17 men"),
        (
            "k7/8/8/8/8/8/8/R6K w",
            "Black is in check from the rook on a1, but it is White's move",
        ),
        ("kK6/8/8/8/8/8/8/8 w", "from the king on b8"),
        ("k6R/8/8/8/8/8/6B1/R6K b", "from 3 men at once"),
        ("k7/8/8/8/8/8/8/3K2R1 w G", "Chess960"),
        ("positions/mate.fen", "the name of a file"),
    ] {
        let error = STANDARD.read_fen(fen).unwrap_err().to_string();
        assert!(error.contains(reason), "{fen}: {error}");
    }
}

#[test]
fn castling_fields_are_read_as_other_tools_write_them() {
    let board = "r3k2r/8/8/8/8/8/8/R3K2R w";
    for (fields, read) in [
        ("HAha - 0 1", "KQkq - 0 1"),
        ("qkQK", "KQkq - 0 1"),
        ("K--q - 3 9", "Kq - 3 9"),
        ("KQ 3 9", "KQ - 3 9"),
        ("3 9", "- - 3 9"),
    ] {
        for space in [" ", "_"] {
            let fen = format!("{board} {fields}").replace(' ', space);
            assert_eq!(position(&fen).fen(), format!("{board} {read}"));
            assert_eq!(fen_notes(&fen), [""; 0]);
        }
    }
}

#[test]
fn claims_that_the_board_belies_are_dropped_with_a_note() {
    let board = "4k3/8/8/8/8/8/8/R3K3 w";
    for (fields, note) in [
        (
            "KQk -",
            "castling is dropped for `K` (there is no rook on h1), `k` (there is no rook on h8)",
        ),
        (
            "Q e6",
            "en passant is dropped: Black's last move cannot have been a pawn's double step over e6",
        ),
    ] {
        let fen = format!("{board} {fields}");
        assert_eq!(position(&fen).fen(), format!("{board} Q - 0 1"));
        assert_eq!(fen_notes(&fen), [note]);
    }
}

#[test]
fn epd_is_read_with_its_counters() {
    for (tail, counters) in [
        ("bm O-O-O", "0 1"),
        ("hmvc 7; fmvn 30; id \"a; b\";", "7 30"),
        ("3 9 ;D1 16", "3 9"),
    ] {
        let board = "4k3/8/8/8/8/8/8/R3K3 w Q -";
        let read = position(&format!("{board} {tail}"));
        assert_eq!(read.fen(), format!("{board} {counters}"));
    }
}

#[test]
fn a_wrong_move_is_refused_with_the_reason() {
    let start = STANDARD.start();
    let pinned = position("4r1k1/1P6/8/2pP4/8/8/4N3/R1B1K2R w Q - 0 1");
    let castling = |black: &str| position(&format!("{black}/8/8/8/8/8/8/R3K2R w KQ"));
    for (position, text, reason) in [
        (start, "e5", "the pawn on e2 cannot reach e5"),
        (start, "Nd4", "White has no such knight that can reach d4"),
        (start, "Nd2", "White's own pawn is on d2"),
        (
            start,
            "Bc4",
            "the pawn on e2 is in the way of the bishop on f1",
        ),
        (start, "exd3", "nothing on d3 for the pawn to take"),
        (start, "e4e5", "no piece on e4"),
        (
            start,
            "e7e5",
            "the piece on e7 is Black's, and it is White's move",
        ),
        (start, "e4=Q", "only a pawn that reaches the last rank"),
        (
            start,
            "O-O",
            "White cannot castle on the king's side: the bishop on f1 is in the way",
        ),
        (
            pinned,
            "Nc3",
            "leaves the king in check from the rook on e8",
        ),
        (pinned, "b8", "needs a promotion piece"),
        (pinned, "b8=K", "not to a king"),
        (pinned, "dxc6", "only straight after its double step"),
        (pinned, "bd2", "for the bishop, write Bd2"),
        (pinned, "0-0", "the right is lost"),
        (
            castling("1k2r3"),
            "O-O",
            "the king is in check from the rook on e8",
        ),
        (
            castling("1k3r2"),
            "e1g1",
            "would cross f1, which the rook on f8 attacks",
        ),
        (
            castling("2r1k3"),
            "O-O-O",
            "would be in check from the rook on c8",
        ),
        (castling("4k3"), "Kg1", "castling is written O-O"),
        (
            self::position("8/8/8/K1pP3r/8/8/8/7k w - c6"),
            "dxc6",
            "from the rook on h5",
        ),
        (
            self::position("k7/8/8/8/8/8/4K3/R6R b"),
            "O-O",
            "not on its starting square",
        ),
        (
            self::position("1k6/8/8/8/8/8/4K3/R6R w"),
            "Rc1",
            "write Rac1 or Rhc1",
        ),
    ] {
        let error = position.read_move(text).unwrap_err().to_string();
        assert!(error.contains(reason), "{text}: {error}");
    }
}

#[test]
fn a_move_in_capitals_is_not_taken_for_a_bishops() {
    let position = position("k7/8/8/8/8/8/1P1B4/7K w");
    for (text, meant) in [
        ("B2B4", "b2b4"),
        ("B4", "b2b4"),
        ("BB4", "d2b4"),
        ("B2b4", "d2b4"),
    ] {
        assert_eq!(position.read_move(text).unwrap().to_string(), meant);
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(128))]

    #[test]
    fn there_is_a_reason_for_exactly_the_illegal_moves(seed: u64, plies in 0..40_usize) {
        let position = *random_game(position(KIWIPETE), plies, seed).position();
        let legal = position.legal_moves();
        let board = position.board;
        for (from, to) in board.pieces().flat_map(|(from, _)| board.squares().map(move |to| (from, to))) {
            for promotion in [None, Some(Role::Bishop), Some(Role::King)] {
                let tried = Move { from, to, promotion };
                let why = legality::check(&position, tried);
                prop_assert_eq!(why.is_ok(), legal.contains(&tried), "{} in {}", tried, position);
            }
        }
    }

    #[test]
    fn a_damaged_fen_is_refused_or_can_be_played_from(seed: u64, at: prop::sample::Index, noise in "[1-9kqpbPNRK/ ]|.{0,3}") {
        let mut fen = random_game(position(KIWIPETE), 6, seed).position().fen();
        let at = at.index(fen.len());
        fen.replace_range(at..=at, &noise);
        if let Ok(read) = STANDARD.read_fen(&fen) {
            prop_assert_eq!(STANDARD.read_fen(&read.fen()), Ok(read));
            for legal in read.legal_moves() {
                prop_assert_eq!(read.read_move(&read.san(legal)), Ok(legal));
            }
        }
    }
}
