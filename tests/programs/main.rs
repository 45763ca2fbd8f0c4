//! The library of programs, each run on the emulator and set against an answer found another way.

mod commands;
#[path = "../common/mod.rs"]
mod common;
mod divide;
mod experiments;
mod first_steps;
mod fput;
mod games;
mod guide;
mod hard_disks;
mod minutes;
mod pennies;
mod sensitivity;
mod tables;

use common::{Folder, Run};
use maniac::assembler::Program;
use maniac::machine::{Machine, Roll, Stop, Word};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

/// The least and the greatest word, as integers.
const LEAST: i64 = -(1 << 39);
const GREATEST: i64 = (1 << 39) - 1;

fn load(name: &str, defines: &[(&str, i64)]) -> Program {
    maniac::harness::load(name, defines).unwrap()
}

/// A machine about to run `program`, with `tape` in its reader.
fn loaded(program: &Program, tape: &[i64]) -> Machine {
    let mut machine = Machine::new(program.words());
    let words = tape.iter().copied().map(Word::from_integer);
    machine.devices.reader.extend(words);
    machine
}

/// The machine after it has read the whole of `tape` and stopped.
fn run(program: &Program, tape: &[i64]) -> Machine {
    let mut machine = loaded(program, tape);
    let stop = machine.run(100_000_000);
    assert!(matches!(stop, Stop::Halted(_)), "{stop}");
    assert_eq!(machine.devices.reader.unread(), []);
    machine
}

fn integers(roll: &Roll) -> Vec<i64> {
    roll.words().iter().map(|word| word.integer()).collect()
}

/// What the Flexowriter types.
fn typed(program: &Program, tape: &[i64]) -> Vec<i64> {
    integers(&run(program, tape).devices.flexowriter)
}

/// Checks that the program halts at `label` with nothing typed.
fn assert_refuses(program: &Program, tape: &[i64], label: &str) {
    let mut machine = loaded(program, tape);
    let halt = Stop::Halted(program.place_of(label).unwrap());
    assert_eq!(machine.run(1_000_000), halt);
    assert_eq!(machine.devices.flexowriter.words(), []);
}

fn seeded() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(1956)
}

/// Words of every size and both signs, with the extremes.
fn awkward_words(count: usize) -> Vec<i64> {
    let mut random = seeded();
    let drawn =
        (0..count).map(|_| random.random_range(LEAST..=GREATEST) >> random.random_range(0..40));
    let edges = [
        0,
        1,
        -1,
        LEAST,
        LEAST + 1,
        GREATEST,
        GREATEST - 1,
        GREATEST - 2,
    ];
    edges.into_iter().chain(drawn).collect()
}

/// Runs the binary in `folder`, with its arguments written as for a shell.
fn typing(folder: &Folder, arguments: &str, input: &str) -> Run {
    let words = shlex::split(arguments).unwrap();
    folder.maniac_reading(&Vec::from_iter(words.iter().map(String::as_str)), input)
}

fn maniac(folder: &Folder, arguments: &str) -> Run {
    typing(folder, arguments, "")
}
