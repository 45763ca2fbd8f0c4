//! Getting from one cell's handler to the next, in whichever of two ways is faster.
//!
//! Optimised native code calls the next handler last, which compiles to a jump. WebAssembly checks
//! every such call, and there a loop round one `match` is four times as fast.

use seq_macro::seq;

use super::cell::CellIndex;
use super::handlers::{After, Running};
use super::shape::SHAPES;
use super::translation::Translation;
use crate::machine::Machine;

pub(super) use way::{Handler, LEAVE, handler, run};

// `seq!` takes only a literal.
const _: () = assert!(SHAPES == 375);

/// Rust does not promise to turn a last call into a jump, so a burst may leave a frame on the stack
/// for every cell that it runs. The frames are kept small: whatever is bulky has a function of its
/// own, which returns before the next handler is called.
#[cfg(all(optimised, not(target_family = "wasm")))]
mod way {
    use super::*;
    use crate::machine::Word;

    /// Runs a cell, given R2, and on to the end of the burst. Windows passes only four arguments in
    /// registers.
    pub(crate) type Handler = fn(&mut Machine, &mut Translation, CellIndex, Word);

    /// The handler that ends a burst.
    pub(crate) const LEAVE: Handler = |machine, translation, cell, a| {
        Running::new(machine, translation, cell, a).leave(cell, 0);
    };

    pub(crate) fn handler(shape: usize) -> Handler {
        static ALL: [Handler; SHAPES] = seq!(SHAPE in 0..375 { [#(run_from::<SHAPE>,)*] });
        ALL[shape]
    }

    /// Runs a burst. It leaves R2, R4, R5 and the store up to date, and nothing else.
    pub(crate) fn run(machine: &mut Machine, translation: &mut Translation, cell: CellIndex) {
        (translation[cell].handler)(machine, translation, cell, machine.registers.r2);
    }

    fn run_from<const SHAPE: usize>(
        machine: &mut Machine,
        translation: &mut Translation,
        cell: CellIndex,
        a: Word,
    ) {
        let mut now = Running::new(machine, translation, cell, a);
        // With a call in each arm, the host predicts the two apart.
        match now.run_cell::<SHAPE>() {
            After::Next => call(now, cell.next()),
            After::Jump(entry) => call(now, entry),
            After::Left => {}
        }
    }

    #[inline(always)]
    fn call(now: Running, cell: CellIndex) {
        (now.translation[cell].handler)(now.machine, now.translation, cell, now.a);
    }
}

#[cfg(not(all(optimised, not(target_family = "wasm"))))]
mod way {
    use super::*;

    /// The number of a shape.
    pub(crate) type Handler = usize;

    /// The handler that ends a burst.
    pub(crate) const LEAVE: Handler = SHAPES;

    pub(crate) fn handler(shape: usize) -> Handler {
        shape
    }

    /// Runs a burst. It leaves R2, R4, R5 and the store up to date, and nothing else.
    #[inline(never)]
    pub(crate) fn run(machine: &mut Machine, translation: &mut Translation, cell: CellIndex) {
        let a = machine.registers.r2;
        let mut now = Running::new(machine, translation, cell, a);
        loop {
            seq!(SHAPE in 0..375 { match now.translation[now.cell].handler {
                #(SHAPE => match now.run_cell::<SHAPE>() {
                    After::Next => now.cell = now.cell.next(),
                    After::Jump(entry) => now.cell = entry,
                    After::Left => return,
                },)*
                _ => break,
            }})
        }
        now.leave(now.cell, 0);
    }
}
