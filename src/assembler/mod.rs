//! The assembler: source to image, symbols, source map and listing; and images back to source.
//!
//! `docs/assembly.md` describes the language. It is ours: in 1956 programs were coded by hand.
//!
//! The first pass (`reader`) follows includes, macros and conditionals, and gives everything its
//! place (`layout`). The second (`build`) evaluates operands, now that every label is known.

mod assertion;
mod blocks;
mod build;
pub(crate) mod declarations;
mod declaring;
mod define;
mod diagnostic;
mod directives;
mod disassemble;
mod encode;
mod expansion;
mod expression;
mod highlight;
mod layout;
mod lexer;
mod limits;
mod lints;
mod listing;
mod macros;
mod outline;
mod parser;
mod pitfalls;
mod program;
mod reader;
mod record;
mod settings;
mod sheet;
mod source;
mod spelling;
mod statement;
mod symbols;
mod tape;

pub use build::assemble;
pub use diagnostic::Diagnostics;
pub use disassemble::disassemble;
pub use program::Program;
pub use source::{Includes, Source};
pub use tape::{TapeError, read_tape, write_tape};

pub(crate) use build::assemble_imposing;
pub(crate) use define::{Define, read_words};
pub(crate) use diagnostic::{Diagnostic, Problem};
pub(crate) use expression::{Environment, Expression, NoNames, Value};
pub(crate) use highlight::{TokenClass, highlight};
pub(crate) use lexer::LOST_ARROW_HELP;
pub(crate) use outline::{IncludeLine, Outline, SettingLine};
pub(crate) use parser::ORDERS_HELP;
pub(crate) use program::{Piece, PieceKind, Symbol, SymbolKind};
pub(crate) use record::ExpandedLine;
pub(crate) use sheet::Sheet;
pub(crate) use source::{Line, Span};
