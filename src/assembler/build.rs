//! The second pass: with every label known, filling in the store.

use super::define::Define;
use super::layout::{Content, Item};
use super::reader::{Frame, Reader};
use super::symbols::Symbols;
use super::{
    Diagnostic, Diagnostics, Expression, Includes, Piece, PieceKind, Program, Source, SymbolKind,
    Value, declaring, pitfalls,
};
use crate::machine::{Address, Half, Instruction, Place, Store, Word};

/// Assembles `main`, or reports everything that is wrong with it.
///
/// Each of `defines` gives a constant a value that overrides the source's, as `-D` does.
///
/// ```
/// use maniac::assembler::{Source, assemble};
///
/// let source = Source::new("double.asm", "m→Ac x \n m->Ah x \n Stop \n x: .word N");
/// let program = assemble(source, &[("N", 21)], &Vec::new())?;
/// assert_eq!(program.words()[0].to_string(), "AA002BA002");
/// assert_eq!(program.words()[2].integer(), 21);
/// # Ok::<(), maniac::assembler::Diagnostics>(())
/// ```
pub fn assemble(
    main: Source,
    defines: &[(&str, i64)],
    includes: &dyn Includes,
) -> Result<Program, Diagnostics> {
    let in_decimal = |&(name, value): &(&str, i64)| Define::new(name, value);
    let defines: Vec<_> = defines.iter().map(in_decimal).collect();
    assemble_imposing(main, &defines, includes)
}

/// As [`assemble`], with values that errors can quote as they were typed.
pub(crate) fn assemble_imposing(
    main: Source,
    defines: &[Define],
    includes: &dyn Includes,
) -> Result<Program, Diagnostics> {
    let mut symbols = Symbols::default();
    for define in defines {
        symbols.impose(define);
    }
    let mut reader = Reader::new(includes, symbols);
    reader.file(main, &Frame::default(), None);
    let Reader {
        sources,
        mut symbols,
        mut layout,
        mut log,
        mut record,
        assertions,
        start,
        declared,
        gave_up,
        ..
    } = reader;
    if gave_up {
        // A setting out of range may be the cause.
        for assertion in &assertions {
            if let Ok(Some(failure)) = assertion.failure(&mut symbols) {
                log.add(failure);
            }
        }
        return Err(log.finish(&sources));
    }

    layout.place_labels(&mut symbols, SymbolKind::Data);
    let fit = layout.check_fit();
    let pool = if fit.is_ok() { layout.extent() } else { 0 };
    symbols.pool = Some(pool as i64);
    for error in fit.err().into_iter().chain(symbols.settle()) {
        log.add(error);
    }

    if let Some((written, here)) = start {
        match start_of(&written, here, &mut symbols) {
            Ok(place) => record.start = place,
            Err(error) => log.add(error),
        }
    }

    let mut store = Store::holding(&[]);
    let mut pieces = Vec::new();
    for item in &layout.items {
        match fill(item, &mut symbols, &mut store) {
            Ok(kind) => pieces.push(Piece {
                place: item.place,
                kind,
                line: item.origin.call.unwrap_or(item.origin.span).line,
                row: Some(item.origin.row),
            }),
            Err(error) => log.add(
                error
                    .elsewhere(item.origin.span, "used here")
                    .within(item.origin.call),
            ),
        }
    }
    for assertion in &assertions {
        if let Ok(Some(error)) | Err(error) = assertion.failure(&mut symbols) {
            log.add(error);
        }
    }
    record.declarations = declaring::settle(&declared, &mut symbols, &mut log);
    record.overridden = declaring::overridden(&declared);
    for (address, &(word, span)) in Address::all().skip(pool).zip(&symbols.literals) {
        store[address] = word;
        pieces.push(Piece {
            place: address.left(),
            kind: PieceKind::Data,
            line: span.line,
            row: None,
        });
    }
    for define in defines {
        if let Err(error) = symbols.check_imposed(&define.name) {
            log.add(error);
        }
    }

    if layout.items.is_empty() && !log.has_errors() {
        let message = format!("{} holds no instructions and no data", sources[0].name());
        log.add(Diagnostic::error(None, message));
    }

    let broken = layout
        .items
        .iter()
        .any(|item| matches!(item.content, Content::Broken));
    if !broken && layout.check_fit().is_ok() {
        for warning in pitfalls::warnings(&layout, &store, record.start) {
            log.add(warning);
        }
    }
    if log.has_errors() {
        return Err(log.finish(&sources));
    }
    let words = store.words()[..pool + symbols.literals.len()].to_vec();
    record.defines = defines
        .iter()
        .map(|define| (define.name.clone(), define.value))
        .collect();
    let warnings = log.finish(&sources);
    Ok(Program::new(
        words,
        symbols.finish(),
        sources,
        record,
        pieces,
        warnings,
    ))
}

fn start_of(written: &Expression, here: Value, symbols: &mut Symbols) -> Result<Place, Diagnostic> {
    let value = written.evaluate(&mut symbols.at(here))?;
    value.place().ok_or_else(|| {
        Diagnostic::error(written.span, format!("{} is not an address", value.number))
            .help("the store runs from 0 to 1023 (0x3FF)")
    })
}

fn fill(item: &Item, symbols: &mut Symbols, store: &mut Store) -> Result<PieceKind, Diagnostic> {
    let environment = &mut symbols.at(item.here());
    match &item.content {
        Content::Instruction(operation) => {
            let (instruction, rest_of_word) = operation.encode(environment)?;
            put(store, item.place, instruction);
            if let Some(rest) = rest_of_word {
                put(store, item.place.address.right(), rest);
            }
        }
        Content::Half(written) => {
            let help = "half a word has 20 bigits: up to 0xFFFFF";
            let bits = written.within(environment, -0x8_0000..=0xF_FFFF, "half a word", help)?;
            put(store, item.place, Instruction::from_bits(bits as u32));
        }
        Content::Word(written) => {
            store[item.place.address] = written.word(environment)?;
            return Ok(PieceKind::Data);
        }
        Content::Reserved(words) => return Ok(PieceKind::Reserved(*words)),
        Content::Broken => {}
    }
    Ok(PieceKind::Instruction)
}

fn put(store: &mut Store, place: Place, new: Instruction) {
    let word = store[place.address];
    store[place.address] = match place.half {
        Half::Left => Word::from_instructions(new, word.instruction(Half::Right)),
        Half::Right => Word::from_instructions(word.instruction(Half::Left), new),
    };
}
