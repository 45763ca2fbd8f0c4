//! The runs of orders that have a handler.
//!
//! Code for a one-address machine is mostly short sentences: clear and add, perhaps add again, store
//! once or twice, perhaps branch. There is a handler for every run that fits one of a few such
//! patterns, and for every other order by itself. The patterns are kept narrow, since the time to
//! compile the WebAssembly dispatcher grows with the square of the number of shapes.

use std::cmp::Reverse;

use seq_macro::seq;

use crate::machine::Instruction;
use crate::machine::Order::{
    self, ClearAdd, ClearSubtract, ClearSubtractMagnitude, HoldAdd, HoldSubtract, LoadQ, StoreA,
    StoreQ,
};
use Family::Only;
use Part::{Any, Branch, Fixed, FromQ, Leave, Link, Nothing, Patched, Substitute, Trap};

/// What a cell does in one of its positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Nothing,
    /// This order, with an address field that is known beforehand.
    Fixed(Order),
    /// This add order, on R4.
    FromQ(Order),
    /// A fixed `S→m` or `HS→m`, of either half.
    Substitute,
    /// A fixed `C` or `C'`.
    Branch,
    /// A patched instruction that has so far been an order of this family.
    Patched(Family),
    /// Any order that stays inside the machine, decoded, timed and counted as it runs.
    Any,
    /// No order: tell the traps of the arrival here, and pause if one fires.
    Trap,
    /// The end of a trace: go on to another.
    Link,
    /// The end of a trace: leave the next order to `step_order`.
    Leave,
}

impl Part {
    pub(crate) fn ends_trace(self) -> bool {
        matches!(self, Link | Leave)
    }

    /// Whether the instruction is built into the trace.
    pub(crate) fn is_fixed(self) -> bool {
        matches!(self, Nothing | Fixed(_) | FromQ(_) | Substitute | Branch)
    }
}

/// Orders that programs commonly patch one over another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Family {
    Clear,
    Hold,
    Jump,
    /// One order, of which only the address changes.
    Only(Order),
}

impl Family {
    /// At most three.
    #[inline(always)]
    pub(crate) const fn orders(self) -> &'static [Order] {
        match self {
            Family::Clear => &[ClearAdd, ClearSubtract, Order::ClearAddMagnitude],
            Family::Hold => &[HoldAdd, HoldSubtract],
            Family::Jump => &[Order::JumpLeft, Order::JumpRight],
            Only(order) => std::slice::from_ref(&Order::ALL[order as usize]),
        }
    }

    /// Whether the instruction is one of these orders, has no colours, and names a word of the store.
    pub(crate) fn has(self, instruction: Instruction) -> bool {
        let mut codes = self.orders().iter().map(|order| order.code());
        instruction.address().is_some() && codes.any(|code| code == instruction.code())
    }

    /// The families that have this instruction, the larger first.
    pub(crate) fn all_with(instruction: Instruction) -> impl Iterator<Item = Family> {
        let families = [Family::Clear, Family::Hold, Family::Jump].into_iter();
        let families = families.chain(instruction.order().map(Only));
        families.filter(move |family| family.has(instruction))
    }
}

pub(super) const POSITIONS: usize = 5;

pub(super) type Shape = [Part; POSITIONS];

/// What may stand in each position. One that may be empty has [`Nothing`] first. Only the last may
/// jump, or use its address field as a number.
type Pattern = &'static [&'static [Part]];

const STARTS_SUM: &[Part] = &[
    Nothing,
    Fixed(ClearAdd),
    Fixed(ClearSubtract),
    Fixed(ClearSubtractMagnitude),
    Patched(Family::Clear),
];
const ADDS: &[Part] = &[
    Nothing,
    Fixed(HoldAdd),
    Fixed(HoldSubtract),
    Patched(Family::Hold),
];
const MAY_LOAD: &[Part] = &[Nothing, Fixed(ClearAdd), Patched(Family::Clear)];
const MAY_ADD: &[Part] = &[Nothing, Fixed(HoldAdd), Fixed(HoldSubtract)];
const MAY_STORE: &[Part] = &[Nothing, Fixed(StoreA), Substitute, Patched(Only(StoreA))];
const BRINGS: &[Part] = &[Fixed(ClearAdd), Fixed(HoldAdd), Patched(Family::Clear)];
const STORES: &[Part] = &[Fixed(StoreA), Substitute];
const STORES_Q: &[Part] = &[Fixed(StoreQ), Patched(Only(StoreQ))];

/// The first 27 rows of the order table are the orders that neither halt nor use a device.
#[rustfmt::skip]
const PATTERNS: &[Pattern] = seq!(ROW in 0..27 { &[
    // A sum, which may be stored or tested.
    &[STARTS_SUM, ADDS, MAY_STORE],
    &[STARTS_SUM, ADDS, &[Branch]],
    // A plainer sum, which is stored twice or followed by a jump.
    &[MAY_LOAD, MAY_ADD, STORES, STORES],
    &[MAY_LOAD, MAY_ADD, MAY_STORE, &[Branch, Patched(Family::Jump)]],
    // A copy, and then another, a test or a return.
    &[BRINGS, &[Fixed(StoreA), Substitute, Patched(Only(StoreA))], &[Fixed(ClearAdd), Patched(Family::Clear)], MAY_STORE],
    &[BRINGS, STORES, &[Fixed(ClearAdd), Fixed(ClearSubtractMagnitude), Patched(Family::Clear)], &[Branch]],
    &[&[Fixed(ClearAdd)], STORES, &[Fixed(ClearAdd)], &[Nothing, Substitute], &[Patched(Family::Jump)]],
    // Copies through R4, and a product.
    &[&[Fixed(ClearAdd), Fixed(HoldAdd)], &[Substitute], &[Fixed(LoadQ)], STORES_Q],
    &[&[Fixed(LoadQ)], STORES_Q, &[Fixed(LoadQ)], STORES_Q],
    &[&[Fixed(LoadQ)], &[Fixed(StoreQ), Patched(Only(StoreQ)), Fixed(Order::Multiply)]],
    // Anything by itself.
    &[&[
        #(Fixed(Order::ALL[ROW]), Patched(Only(Order::ALL[ROW])),)*
        FromQ(ClearAdd), FromQ(ClearSubtract), FromQ(HoldAdd), FromQ(HoldSubtract),
        Any, Trap, Link, Leave,
    ]],
] });

/// How many shapes the first so many patterns have.
const fn shapes_before(pattern: usize) -> usize {
    let Some(last) = pattern.checked_sub(1) else {
        return 0;
    };
    let mut count = 1;
    let mut position = 0;
    while position < PATTERNS[last].len() {
        count *= PATTERNS[last][position].len();
        position += 1;
    }
    shapes_before(last) + count
}

pub(super) const SHAPES: usize = shapes_before(PATTERNS.len());

/// The shape with this number, below [`SHAPES`].
pub(super) const fn shape(number: usize) -> Shape {
    let mut pattern = 0;
    while shapes_before(pattern + 1) <= number {
        pattern += 1;
    }
    let mut shape = [Nothing; POSITIONS];
    let mut position = 0;
    let mut digits = number - shapes_before(pattern);
    while position < PATTERNS[pattern].len() {
        let choices = PATTERNS[pattern][position];
        shape[position] = choices[digits % choices.len()];
        digits /= choices.len();
        position += 1;
    }
    shape
}

/// Whether some shape has this part.
pub(super) fn is_known(part: Part) -> bool {
    longest_fit(&[part]).is_some()
}

/// The number of the first shape that takes the most of `parts`, from their start.
pub(super) fn longest_fit(parts: &[Part]) -> Option<usize> {
    let fits = PATTERNS.iter().enumerate().filter_map(|(index, pattern)| {
        let mut number = shapes_before(index);
        let mut weight = 1;
        let mut taken = 0;
        for choices in *pattern {
            match choices
                .iter()
                .position(|part| Some(part) == parts.get(taken))
            {
                Some(digit) => {
                    number += digit * weight;
                    taken += 1;
                }
                None if choices[0] == Nothing => {}
                None => return None,
            }
            weight *= choices.len();
        }
        (taken > 0).then_some((taken, number))
    });
    let (_, number) = fits.min_by_key(|&(taken, _)| Reverse(taken))?;
    Some(number)
}
