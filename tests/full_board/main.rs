//! `chess-8x8` and its generator, set against cozy-chess, published counts and a model of the search.
//!
//! The tape and the printed answer are spelt out here from their description, not by the crate.

mod model;

use std::collections::BTreeMap;

use cozy_chess::util::display_uci_move;
use cozy_chess::{
    Board, BoardBuilder, Color, File, Move, Piece, Rank, Square, get_king_moves, get_pawn_attacks,
};
use maniac::assembler::Program;
use maniac::harness::{self, Player};
use maniac::machine::{Machine, Stop, Word};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use model::{MATE, STALEMATE, WORTH, after_ply1, open_corners, passed_square};

const CHESS: &str = "chess-8x8";
const PERFT: &str = "perft-8x8";

fn tape(board: &Board) -> Vec<i64> {
    let sign = |color| if color == Color::White { 1 } else { -1 };
    let mut tape = vec![sign(board.side_to_move())];
    for file in File::ALL {
        tape.extend(Rank::ALL.map(|rank| {
            let square = Square::new(file, rank);
            let man = board.piece_on(square).zip(board.color_on(square));
            man.map_or(0, |(piece, color)| sign(color) * (piece as i64 + 1))
        }));
    }
    for color in Color::ALL {
        let rights = board.castle_rights(color);
        tape.extend([rights.short, rights.long].map(|right| i64::from(right.is_some())));
    }
    tape.push(board.en_passant().map_or(0, |file| file as i64 + 1));
    tape
}

fn machine_with(program: &Program, board: &Board) -> Machine {
    let mut machine = Machine::new(program.words());
    let words = tape(board).into_iter().map(Word::from_integer);
    machine.devices.reader.extend(words);
    machine
}

/// What the machine types for `board`: each move in coordinates with the number after it, then the rest.
fn ask(program: &Program, board: &Board) -> (Vec<(String, i64)>, Vec<i64>) {
    let mut machine = machine_with(program, board);
    let stop = machine.run(2_000_000_000);
    assert!(matches!(stop, Stop::Halted(_)), "{board}: {stop}");

    let typed = machine.devices.flexowriter.words();
    let typed = Vec::from_iter(typed.iter().map(|word| word.integer()));
    let square = |name: i64| {
        format!(
            "{}{}",
            (b'a' - 1 + (name >> 4 & 15) as u8) as char,
            name & 15
        )
    };
    let pairs = typed.chunks(2).take_while(|pair| pair[0] != 0);
    let moves = Vec::from_iter(pairs.map(|pair| {
        let promotion = ["", "?", "n", "b", "r", "q"][(pair[0] >> 16) as usize];
        (square(pair[0] >> 8) + &square(pair[0]) + promotion, pair[1])
    }));
    let rest = typed[2 * moves.len()..].to_vec();
    (moves, rest)
}

/// Each legal move, in coordinates, and the position after it.
fn successors(board: &Board) -> Vec<(String, Board)> {
    let mut moves: Vec<Move> = Vec::new();
    board.generate_moves(|some| {
        moves.extend(some);
        false
    });
    let play = |played| {
        let mut after = board.clone();
        after.play_unchecked(played);
        (display_uci_move(board, played).to_string(), after)
    };
    moves.into_iter().map(play).collect()
}

fn perft(board: &Board, depth: i64) -> i64 {
    match depth {
        0 => 1,
        _ => successors(board)
            .iter()
            .map(|(_, after)| perft(after, depth - 1))
            .sum(),
    }
}

/// Checks the machine's count for each of its moves against the referee's, and returns its total.
fn check_perft(program: &Program, board: &Board, depth: i64) -> i64 {
    let (mut counted, rest) = ask(program, board);
    let lines = |(name, after): (String, Board)| (name, perft(&after, depth - 1));
    let mut expected = Vec::from_iter(successors(board).into_iter().map(lines));
    counted.sort();
    expected.sort();
    assert_eq!(counted, expected, "{board}");
    assert_eq!(rest, [0, expected.iter().map(|(_, lines)| lines).sum()]);
    rest[1]
}

/// Positions with up to `extra` men strewn round kings and rooks at home, and pawns about to pass or promote.
fn positions(seed: u64, extra: usize) -> impl Iterator<Item = Board> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let attempts = std::iter::repeat_with(move || {
        let mut builder = BoardBuilder::empty();
        let us = *Color::ALL.choose(&mut rng)?;
        builder.side_to_move = us;
        for _ in 0..rng.random_range(0..=extra) {
            let man = (
                *Piece::ALL[..5].choose(&mut rng)?,
                *Color::ALL.choose(&mut rng)?,
            );
            *builder.square_mut(*Square::ALL.choose(&mut rng)?) = Some(man);
        }
        let at = |file, rank: Rank, color| Square::new(file, rank.relative_to(color));
        for color in Color::ALL {
            if rng.random_bool(0.3) {
                let seventh = at(*File::ALL.choose(&mut rng)?, Rank::Seventh, color);
                *builder.square_mut(seventh) = Some((Piece::Pawn, color));
            }
            if rng.random_bool(0.5) {
                *builder.square_mut(*Square::ALL.choose(&mut rng)?) = Some((Piece::King, color));
                continue;
            }
            *builder.square_mut(at(File::E, Rank::First, color)) = Some((Piece::King, color));
            let [short, long] = [File::H, File::A].map(|file| {
                rng.random_bool(0.7).then(|| {
                    *builder.square_mut(at(file, Rank::First, color)) = Some((Piece::Rook, color));
                    rng.random_bool(0.9).then_some(file)
                })?
            });
            let rights = builder.castle_rights_mut(color);
            (rights.short, rights.long) = (short, long);
        }
        // One of our pawns beside one of theirs, who has just passed him or may be about to.
        let file = *File::ALL.choose(&mut rng)?;
        let beside = at(file, Rank::Fifth, us).try_offset(*[-1, 1].choose(&mut rng)?, 0)?;
        *builder.square_mut(beside) = Some((Piece::Pawn, us));
        let rank = *[Rank::Fifth, Rank::Seventh].choose(&mut rng)?;
        *builder.square_mut(at(file, rank, us)) = Some((Piece::Pawn, !us));
        builder.en_passant = (rank == Rank::Fifth).then(|| at(file, Rank::Sixth, us));
        let board = builder.build().ok()?;
        let gap = get_king_moves(board.king(us)) & board.pieces(Piece::King);
        let has_pin = !(board.pinned() & board.colors(us)).is_empty();
        (gap.is_empty() && (has_pin || rng.random_bool(0.15))).then_some(board)
    });
    attempts.flatten()
}

#[test]
fn the_generator_finds_the_referees_moves_in_thousands_of_positions() {
    let program = harness::load(PERFT, &[("DEPTH", 1)]).unwrap();
    let mut seen: BTreeMap<&str, u32> = BTreeMap::new();
    for board in positions(1956, 16).take(5000) {
        check_perft(&program, &board, 1);

        let us = board.side_to_move();
        let legal = |from, to| {
            board.is_legal(Move {
                from,
                to,
                promotion: None,
            })
        };
        let castling = Vec::from_iter(open_corners(&board).map(|rook| legal(board.king(us), rook)));
        let passing = Vec::from_iter(passed_square(&board).into_iter().flat_map(|to| {
            let takers = get_pawn_attacks(to, !us) & board.colored_pieces(us, Piece::Pawn);
            takers.into_iter().map(move |from| legal(from, to))
        }));
        let moves = successors(&board);
        for (what, is_here) in [
            ("a pin", !(board.pinned() & board.colors(us)).is_empty()),
            ("castling", castling.contains(&true)),
            ("castling barred by an attack", castling.contains(&false)),
            ("en passant", passing.contains(&true)),
            ("en passant barred by an attack", passing.contains(&false)),
            (
                "promotion",
                moves.iter().any(|(name, _)| name.ends_with('n')),
            ),
        ] {
            *seen.entry(what).or_default() += u32::from(is_here);
        }
    }
    assert!(seen.values().all(|&times| times >= 50), "{seen:?}");
}

#[test]
fn rights_are_handed_down_and_taken_back_through_three_plies() {
    let program = harness::load(PERFT, &[]).unwrap();
    let awkward = [
        // Taking en passant would clear the rank between the king and a rook.
        "8/8/8/K1pP3r/8/8/8/7k w - c6 0 1",
        // Only a pawn, who has nothing there to take, attacks the square to be crossed.
        "4k3/8/8/8/8/8/4p3/R3K2R w KQ - 0 1",
        // A rook is taken at home, by a rook or by a pawn who becomes one.
        "r3k2r/1P6/8/8/8/8/6p1/R3K2R b KQkq - 0 1",
    ];
    let awkward = awkward.map(|fen| fen.parse().unwrap());
    for board in awkward.into_iter().chain(positions(1957, 4).take(25)) {
        check_perft(&program, &board, 3);
    }
}

/// The six positions by which chess programmers test a generator, with their well-known counts at depth 3.
#[test]
fn the_generator_reaches_the_published_counts() {
    let program = harness::load(PERFT, &[]).unwrap();
    for (fen, lines) in [
        (
            "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
            8902,
        ),
        (
            "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
            97862,
        ),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 2812),
        (
            "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
            9467,
        ),
        (
            "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8",
            62379,
        ),
        (
            "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10",
            89890,
        ),
    ] {
        assert_eq!(
            check_perft(&program, &fen.parse().unwrap(), 3),
            lines,
            "{fen}"
        );
    }
}

/// Checks that the machine plays one of the model's best moves, and gives it the model's score.
fn check_scores(boards: impl Iterator<Item = Board>) {
    let settings = [
        ("KNIGHT", WORTH[1]),
        ("BISHOP", WORTH[2]),
        ("STALEMATE", STALEMATE),
    ];
    let program = harness::load(CHESS, &settings).unwrap();
    for board in boards {
        let score = |(name, after): (String, Board)| (name, after_ply1(&after));
        let scores = Vec::from_iter(successors(&board).into_iter().map(score));
        let (answer, _) = ask(&program, &board);
        let best = scores.iter().map(|&(_, score)| score).max();
        assert_eq!(answer.first().map(|&(_, score)| score), best, "{board}");
        assert!(
            answer.iter().all(|choice| scores.contains(choice)),
            "{board}: {answer:?}"
        );
    }
}

#[test]
fn the_move_and_its_score_are_the_models() {
    check_scores(positions(1958, 4).take(50).chain([Board::default()]));
}

#[test]
#[ignore = "takes half a minute"]
fn crowded_boards_agree_too() {
    check_scores(positions(1959, 16).take(100));
    let program = harness::load(PERFT, &[]).unwrap();
    for board in positions(1960, 16).take(100) {
        check_perft(&program, &board, 3);
    }
}

/// Six queens on an open board have some 60 moves a side, far more than both sides have in any usual game.
#[test]
#[ignore = "takes some seconds"]
fn the_default_limit_on_orders_leaves_room_to_spare() {
    let board = "1k6/ppp5/1q1q2q1/r7/7R/1Q2Q1Q1/5PPP/6K1 w - - 0 1"
        .parse()
        .unwrap();
    let mut machine = machine_with(&harness::load(CHESS, &[]).unwrap(), &board);
    let stop = machine.run(Player::DEFAULT_MAX_ORDERS / 4);
    assert!(matches!(stop, Stop::Halted(_)), "{stop}");
}

#[test]
fn mate_is_sought_and_stalemate_is_a_draw() {
    let program = harness::load(CHESS, &[]).unwrap();
    let answer = |fen: &str| ask(&program, &fen.parse().unwrap());
    let choice = |fen| answer(fen).0.remove(0);
    // A queen would stalemate, so it takes a rook.
    assert_eq!(choice("8/k1P5/2K5/8/8/8/8/8 w - - 0 1").0, "c7c8r");
    // Only a knight mates.
    assert_eq!(
        choice("6nb/5Ppk/7p/7P/8/8/8/K7 w - - 0 1"),
        ("f7f8n".into(), MATE)
    );
    // With no legal move it types a word of zeros.
    assert_eq!(answer("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1"), (vec![], vec![0]));
}

#[test]
fn settings_that_cannot_work_are_refused() {
    for (program, setting, value) in [
        (CHESS, "MOBILITY", 1 << 38),
        (CHESS, "INFINITY", 7),
        (CHESS, "BISHOP_CODE", 7),
        (CHESS, "RANK_STEP", 2),
        (PERFT, "DEPTH", 4),
    ] {
        let error = harness::load(program, &[(setting, value)]).unwrap_err();
        assert!(error.to_string().contains("assertion failed"), "{error}");
    }
}
