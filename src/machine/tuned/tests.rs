//! Every shape against single orders. Random programs seldom come upon the longer ones.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::shape::{POSITIONS, Part, SHAPES, shape};
use super::translation_for;
use crate::machine::Order::*;
use crate::machine::{Address, Instruction, Kind, Machine, Order, Place, Stop, Traps, Word};

/// The words of the cell's orders, of the jump back, and of the variables.
const CELL: u16 = 0x20;
const END: u16 = 0x24;
const VARIABLES: std::ops::Range<u16> = 0x100..0x104;

/// A loop that has these parts in a row, between two shifts, which share a cell with nothing.
/// With `aims_at_code`, its substitutions change its own patched orders.
fn loop_with(parts: &[Part], aims_at_code: bool, rng: &mut ChaCha8Rng) -> Machine {
    let is_patched = |at: &usize| matches!(parts[*at], Part::Patched(_));
    let patched: Vec<_> = (0..parts.len()).filter(is_patched).collect();
    let word_of = |at: usize| CELL + at as u16 / 2;
    let plant =
        |at: usize| Instruction::new([SubstituteLeft, SubstituteRight][at % 2], word_of(at));
    let shift = Instruction::new(ShiftRight, 1);

    let mut code = Vec::new();
    for &at in &patched {
        code.extend([Instruction::new(ClearAdd, word_of(at)), plant(at)]);
    }
    code.extend([Instruction::new(ClearAdd, VARIABLES.start), shift]);
    code.resize(2 * usize::from(CELL), Instruction::new(JumpLeft, CELL));
    for (at, &part) in parts.iter().enumerate() {
        let later = patched.iter().find(|&&other| word_of(other) > word_of(at));
        let order = match (part, later) {
            (Part::Substitute, Some(&later)) if aims_at_code => {
                code.push(plant(later));
                continue;
            }
            (Part::Substitute, _) => {
                let all = Order::ALL
                    .iter()
                    .filter(|order| order.kind() == Kind::Write);
                let partial: Vec<_> = all.filter(|&&o| o != StoreA && o != StoreQ).collect();
                **partial.choose(rng).unwrap()
            }
            (Part::Patched(family), _) => *family.orders().choose(rng).unwrap(),
            (Part::Fixed(order), _) => order,
            _ => *[BranchLeft, BranchRight].choose(rng).unwrap(),
        };
        let field = match order.kind() {
            Kind::Jump => END,
            _ => rng.random_range(VARIABLES),
        };
        code.push(Instruction::new(order, field));
    }
    code.resize(2 * usize::from(END), shift);
    code.extend([Instruction::new(JumpLeft, 0); 2]);

    let words = code
        .chunks(2)
        .map(|two| Word::from_instructions(two[0], two[1]));
    let mut machine = Machine::new(&words.collect::<Vec<_>>());
    for variable in VARIABLES {
        let mut pointer = || Instruction::from_bits(rng.random::<u32>() << 12 | 0x101);
        machine.store[Address::wrapping(variable.into())] =
            Word::from_instructions(pointer(), pointer());
    }
    machine
}

/// The parts of the first cell from `CELL`, once the loop's patches are known.
fn parts_translated(machine: &Machine) -> Vec<Part> {
    let mut translation = translation_for(machine, &Traps::default(), None);
    translation.entry(machine);
    let mut there = machine.clone();
    there.jump_to(Place::new(2 * usize::from(CELL)).unwrap());
    let cell = translation.entry(&there);
    let steps = (0..POSITIONS).filter_map(|position| translation.step(cell, position));
    steps.map(|step| step.part).collect()
}

#[test]
fn every_cell_of_several_orders_does_what_they_do() {
    let mut rng = ChaCha8Rng::seed_from_u64(1956);
    let mut cells = 0;
    for number in 0..SHAPES {
        let mut parts = shape(number).to_vec();
        parts.retain(|&part| part != Part::Nothing);
        if parts.len() < 2 {
            continue;
        }
        cells += 1;
        for aims_at_code in [false, true] {
            let mut tuned = loop_with(&parts, aims_at_code, &mut rng);
            let mut by_order = tuned.clone();
            // A thread of its own has no translations to take up.
            let (translated, stop) = std::thread::scope(|scope| {
                let work = scope.spawn(|| (parts_translated(&tuned), tuned.run(300)));
                work.join().unwrap()
            });
            assert_eq!(translated, parts);
            let expected = (0..300).find_map(|_| by_order.step_order());
            assert_eq!(stop, expected.unwrap_or(Stop::Limit), "{parts:?}");
            assert_eq!(tuned, by_order, "{parts:?}");
        }
    }
    assert!(cells > 250, "{cells}");
}
