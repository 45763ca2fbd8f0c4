//! Random programs that rewrite themselves.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::machine::Order::*;
use crate::machine::{
    Address, Colours, Figure, Instruction, Kind, Machine, Micros, Order, Place, Timing, Word,
};

/// Integers at which arithmetic overflows, or nearly does.
const EDGES: [i64; 9] = [-ONE, -ONE + 1, -ONE / 2, -2, -1, 0, 1, ONE / 2, ONE - 1];
const ONE: i64 = 1 << 39;

/// A source of programs that live in a few words, so that they often hit their own code.
pub(crate) struct Writer {
    pub rng: ChaCha8Rng,
    first: u16,
    words: u16,
    /// A tame program patches itself only with real instructions, and so runs long.
    is_tame: bool,
}

/// A tame program keeps instructions to patch with here, and its variables after them.
const SPARES: u16 = 0x200;
const VARIABLES: u16 = 0x210;

impl Writer {
    pub(crate) fn new(seed: u64) -> Writer {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let words = rng.random_range(3..40);
        let first = if rng.random() {
            0
        } else {
            Address::COUNT as u16 - words
        };
        Writer {
            is_tame: rng.random(),
            rng,
            first,
            words,
        }
    }

    /// An address in the program, or sometimes among a tame one's variables.
    pub(crate) fn address(&mut self) -> Address {
        let field = if self.is_tame && self.rng.random() {
            self.variable()
        } else {
            self.in_code()
        };
        Address::wrapping(field.into())
    }

    fn in_code(&mut self) -> u16 {
        self.first + self.rng.random_range(0..self.words)
    }

    fn variable(&mut self) -> u16 {
        VARIABLES + self.rng.random_range(0..6)
    }

    fn one_of(&mut self, orders: &[Order]) -> Order {
        *orders.choose(&mut self.rng).unwrap()
    }

    fn instruction(&mut self) -> Instruction {
        let order = match self.rng.random_range(0..24) {
            0 => self.one_of(Order::ALL),
            1..10 => self.one_of(&Order::ALL[..=ClearSign as usize]),
            _ => self.one_of(&[
                ClearAdd,
                ClearSubtract,
                HoldAdd,
                HoldSubtract,
                StoreA,
                LoadQ,
                StoreQ,
                BranchLeft,
                JumpRight,
            ]),
        };
        let field = match order.kind() {
            _ if self.rng.random_ratio(1, 300) => self.rng.random_range(0..0x1000),
            Kind::Add if self.rng.random_ratio(1, 8) => Instruction::R4,
            Kind::Shift => self.rng.random_range(1..=47),
            Kind::Immediate if self.rng.random() => 0,
            Kind::Jump => self.in_code(),
            Kind::Write if self.is_tame => self.variable(),
            _ => self.address().index() as u16,
        };
        let colours = Colours {
            red: self.rng.random_ratio(1, 80),
            green: self.rng.random_ratio(1, 80),
        };
        Instruction::new(order, field).with_colours(colours)
    }

    fn word(&mut self) -> Word {
        Word::from_instructions(self.instruction(), self.instruction())
    }

    /// An operand: an edge, or a number of any size.
    fn number(&mut self) -> Word {
        Word::from_integer(if self.rng.random() {
            *EDGES.choose(&mut self.rng).unwrap()
        } else {
            self.rng.random_range(-ONE..ONE) >> self.rng.random_range(0..40)
        })
    }

    /// A word of the program. A tame one may be a whole patch: fetch a spare, and plant some of it,
    /// perhaps in this very word.
    fn code_word(&mut self, own_word: u16) -> Word {
        if !self.is_tame || self.rng.random_ratio(3, 4) {
            return self.word();
        }
        let fetch = Instruction::new(ClearAdd, SPARES + self.rng.random_range(0..16));
        let plant = self.one_of(&[
            SubstituteLeft,
            SubstituteRight,
            SubstituteLeftHalf,
            SubstituteRightHalf,
            StoreA,
        ]);
        let own = Instruction::new(plant, own_word);
        let other = self.in_code();
        match self.rng.random_range(0..8) {
            0 => Word::from_instructions(fetch, own),
            1 => Word::from_instructions(own, self.instruction()),
            _ => Word::from_instructions(fetch, Instruction::new(plant, other)),
        }
    }

    pub(crate) fn machine(&mut self) -> Machine {
        let mut machine = Machine::new(&[]);
        for number in (self.first..self.first + self.words).chain(SPARES..VARIABLES + 6) {
            machine.store[Address::wrapping(number.into())] = self.code_word(number);
        }
        if self.rng.random() {
            for number in VARIABLES..VARIABLES + 6 {
                machine.store[Address::wrapping(number.into())] = self.number();
            }
        }
        if self.is_tame {
            let again = Instruction::new(JumpLeft, self.first);
            machine.store[Address::wrapping((self.first + self.words - 1).into())] =
                Word::from_instructions(again, again);
        }
        machine.devices.reader.extend((0..20).map(|_| self.word()));
        machine.switches = Colours {
            red: self.rng.random(),
            green: self.rng.random(),
        };
        if self.rng.random() {
            let longest = *[1, 100, Timing::LONGEST.0].choose(&mut self.rng).unwrap();
            for &figure in Figure::ALL {
                machine
                    .timing
                    .set(figure, Micros(self.rng.random_range(0..=longest)))
                    .unwrap();
            }
            let odd_orders = *[0, 2, Order::COUNT].choose(&mut self.rng).unwrap();
            for _ in 0..odd_orders {
                let order = self.one_of(Order::ALL);
                machine
                    .timing
                    .set_order(order, Micros(self.rng.random_range(0..=longest)))
                    .unwrap();
            }
        }
        self.restart(&mut machine);
        machine
    }

    /// Mends the word at the control and starts somewhere else, with instructions or numbers in R2 and R4.
    pub(crate) fn restart(&mut self, machine: &mut Machine) {
        let broken = machine.place().address;
        machine.store[broken] = self.code_word(broken.index() as u16);
        (machine.registers.r2, machine.registers.r4) = if self.rng.random_ratio(1, 4) {
            (self.number(), self.number())
        } else {
            (self.word(), self.word())
        };
        let half = self.rng.random_range(0..2);
        machine.jump_to(Place::new(usize::from(2 * self.in_code() + half)).unwrap());
    }
}
