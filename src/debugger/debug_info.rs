//! What a program's source has to say about the words of the store.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::calls::{self, Calls};
use super::notation;
use crate::assembler::{Line, Piece, PieceKind, Program, SymbolKind};
use crate::machine::{Address, Colours, Half, Instruction, Kind, Order, Place, Store, Word};
use crate::text::printable;

/// A program, indexed for naming what is in a machine that runs it.
pub(crate) struct DebugInfo {
    pub program: Arc<Program>,
    /// The store as it was assembled.
    pub(super) image: Store,
    pub(super) calls: Calls,
    /// The instructions that each line made.
    code: BTreeMap<Line, Vec<Place>>,
    /// The name of each file, without its folders unless it needs them.
    files: Vec<String>,
    /// By address: `label`, `label+3`, `label-2`, `=literal`, or nothing.
    words: Vec<String>,
}

impl DebugInfo {
    pub(crate) fn new(program: Arc<Program>) -> DebugInfo {
        let image = Store::holding(program.words());
        let mut code = BTreeMap::<_, Vec<_>>::new();
        for piece in program.pieces() {
            if piece.kind == PieceKind::Instruction {
                code.entry(piece.line).or_default().push(piece.place);
            }
        }
        DebugInfo {
            calls: Calls::new(&program, &image),
            files: file_names(&program),
            words: word_names(&program, &image),
            code,
            image,
            program,
        }
    }

    /// The line that put something at `place`.
    pub(crate) fn line_at(&self, place: Place) -> Option<Line> {
        self.program.piece_at(place).map(|piece| piece.line)
    }

    /// The instructions that a line made.
    pub(crate) fn code_of(&self, line: Line) -> &[Place] {
        self.code.get(&line).map_or(&[], Vec::as_slice)
    }

    /// Every line that made instructions, in order, with them.
    pub(crate) fn code(&self) -> impl Iterator<Item = (Line, &[Place])> {
        self.code.iter().map(|(&line, places)| (line, &places[..]))
    }

    pub(crate) fn is_code(&self, place: Place) -> bool {
        (self.program.piece_at(place)).is_some_and(|piece| piece.kind == PieceKind::Instruction)
    }

    /// Whether any order of the program, as it was assembled, jumps to `place`.
    pub(crate) fn is_jumped_to(&self, place: Place) -> bool {
        let orders = self.code.values().flatten();
        let mut instructions = orders.map(|&from| self.image.instruction(from));
        instructions.any(|instruction| {
            calls::kind(instruction) == Some(Kind::Jump)
                && calls::target(instruction) == Some(place)
        })
    }

    /// Whether `place` is one of the later instructions of a line that made several.
    pub(crate) fn is_within_line(&self, place: Place) -> bool {
        let code = self
            .line_at(place)
            .map_or(&[][..], |line| self.code_of(line));
        code.iter().skip(1).any(|&later| later == place)
    }

    pub(crate) fn file_name(&self, file: usize) -> &str {
        &self.files[file]
    }

    /// `file:line`
    pub(crate) fn line_name(&self, line: Line) -> String {
        format!("{}:{}", self.files[line.file], line.number)
    }

    /// A line's text with its runs of spaces closed up.
    pub(crate) fn compact_text(&self, line: Line) -> String {
        let text = self.program.text_of(line);
        text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The label of the instruction at `place`, if it has one.
    pub(crate) fn label_at(&self, place: Place) -> Option<&str> {
        let here = self.program.labels_before(place);
        here.take_while(|label| label.value.place() == Some(place))
            .min_by_key(|label| label.is_local())
            .map(|label| label.name.as_str())
    }

    /// The last label at or before `place`.
    pub(crate) fn label_over(&self, place: Place) -> Option<&str> {
        let before = || self.program.labels_before(place).next();
        (self.label_at(place)).or_else(|| before().map(|label| label.name.as_str()))
    }

    pub(crate) fn routine(&self, place: Place) -> Option<&str> {
        (self.program.routine_at(place)).map(|label| label.name.as_str())
    }

    /// What the source calls a word. It may be nothing.
    pub(crate) fn word_name(&self, address: Address) -> &str {
        &self.words[address.index()]
    }

    /// The word's name, or else its address.
    pub(crate) fn word_title(&self, address: Address) -> String {
        match self.word_name(address) {
            "" => address.to_string(),
            name => name.to_owned(),
        }
    }

    /// `01AR in ply1.scored, ply1.asm:27`
    pub(crate) fn whereabouts(&self, place: Place) -> String {
        let Some(line) = self.line_at(place) else {
            return format!("{place}, outside the source");
        };
        let line = self.line_name(line);
        match (self.label_at(place), self.label_over(place)) {
            (Some(label), _) => format!("{place} {label}, {line}"),
            (None, Some(label)) => format!("{place} in {label}, {line}"),
            (None, None) => format!("{place}, {line}"),
        }
    }

    /// An instruction, with a name for its address where there is one.
    pub(crate) fn spell(&self, instruction: Instruction) -> String {
        let (Some(order), Some(address)) = (instruction.order(), instruction.address()) else {
            return instruction.to_string();
        };
        let name = match calls::target(instruction) {
            Some(place) if self.is_code(place) => self.label_at(place).unwrap_or_default(),
            _ => self.word_name(address),
        };
        match instruction.colours() {
            _ if name.is_empty() => instruction.to_string(),
            Colours::NONE => format!("{order} {name}"),
            colours => format!("{colours} {order} {name}"),
        }
    }

    /// Both halves of a word, as instructions.
    pub(crate) fn spell_both(&self, word: Word) -> String {
        let spell = |half| self.spell(word.instruction(half));
        format!("[{}, {}]", spell(Half::Left), spell(Half::Right))
    }

    /// A word as two instructions if it is code, and otherwise as the source would write it.
    pub(crate) fn reading(&self, address: Address, word: Word) -> String {
        if self.is_code(address.left()) {
            self.spell_both(word)
        } else {
            notation::brief(word)
        }
    }

    /// What a word was and what it has become. Of a word of code, only the half that changed is given.
    pub(crate) fn change(&self, address: Address, old: Word, new: Word) -> [String; 2] {
        let patched = self.patched_place(address, old, new);
        [old, new].map(|word| match patched {
            Some(place) => self.spell(word.instruction(place.half)),
            None => self.reading(address, word),
        })
    }

    /// What to call the thing that [`DebugInfo::change`] describes. A word's name may be that of
    /// the instruction in it that has not changed.
    pub(crate) fn changed_title(&self, address: Address, old: Word, new: Word) -> String {
        match self.patched_place(address, old, new) {
            Some(place) => (self.label_at(place)).map_or_else(|| place.to_string(), str::to_owned),
            None => self.word_title(address),
        }
    }

    /// The instruction that has changed, if the rest of its word has not.
    fn patched_place(&self, address: Address, old: Word, new: Word) -> Option<Place> {
        let differs = |&half: &Half| old.instruction(half) != new.instruction(half);
        let halves = Vec::from_iter([Half::Left, Half::Right].into_iter().filter(differs));
        match halves[..] {
            [half] => Some(Place { address, half }).filter(|&place| self.is_code(place)),
            _ => None,
        }
    }

    /// Whether `place` was assembled as an instruction, and not as this one.
    pub(crate) fn is_patched(&self, place: Place, now: Instruction) -> bool {
        self.is_code(place) && self.image.instruction(place) != now
    }

    /// What the source line of `place` does not tell about the instruction that is there now.
    pub(crate) fn annotation(&self, place: Place, now: Instruction) -> Option<String> {
        let siblings = self
            .line_at(place)
            .map_or(&[][..], |line| self.code_of(line));
        let spelled = self.spell(now);
        let patched = if self.is_patched(place, now) {
            "now "
        } else {
            ""
        };
        match siblings.iter().position(|&sibling| sibling == place) {
            None => Some(format!("runs as {spelled}")),
            Some(index) if siblings.len() > 1 => Some(format!(
                "{} of {}: {patched}{spelled}",
                index + 1,
                siblings.len()
            )),
            Some(_) => (!patched.is_empty() || !self.names_an_order(place))
                .then(|| format!("{patched}{spelled}")),
        }
    }

    /// Whether the line of `place` spells out an order, as `.align` and a macro's name do not.
    fn names_an_order(&self, place: Place) -> bool {
        let text = self.line_at(place).map(|line| self.program.text_of(line));
        let text = text.unwrap_or_default().replace(['’', '′'], "'");
        let statement = text.split(';').next().unwrap_or_default();
        statement
            .split([' ', ':', '(', '='])
            .any(|word| Order::named(word).is_some())
    }
}

fn file_names(program: &Program) -> Vec<String> {
    let last_part = |name: &str| name.rsplit(['/', '\\', ':']).next().map(printable);
    let names = || program.sources().iter().map(|source| source.name());
    let shortest = |name| {
        last_part(name)
            .filter(|part| {
                names()
                    .filter(|other| last_part(other).as_ref() == Some(part))
                    .count()
                    == 1
            })
            .unwrap_or_else(|| printable(name))
    };
    names().map(shortest).collect()
}

fn word_names(program: &Program, image: &Store) -> Vec<String> {
    // The label of data that the words now being passed are counted from.
    let mut base: Option<(&str, Address)> = None;
    let name = |address: Address| {
        let piece = program.piece_at(address.left());
        let label = [address.left(), address.right()]
            .into_iter()
            .find_map(|place| {
                let last = program.labels_before(place).next();
                last.filter(|label| label.value.place() == Some(place))
            });
        base = match (label, piece.map(|piece| piece.kind)) {
            (Some(label), _) if label.kind == SymbolKind::Data => Some((&label.name, address)),
            (None, Some(PieceKind::Data | PieceKind::Reserved(_))) => base,
            _ => None,
        };
        match (base, label) {
            _ if piece.is_some_and(Piece::is_literal) => {
                format!("={}", notation::brief(image[address]))
            }
            (_, Some(label)) => label.name.clone(),
            (Some((name, first)), _) => format!("{name}+{}", address.index() - first.index()),
            (None, None) => String::new(),
        }
    };
    let mut names: Vec<_> = Address::all().map(name).collect();
    name_lead_ins(program, &mut names);
    names
}

/// Counts back from its label any run of `.word`s that has none of its own, as in `table-2`.
fn name_lead_ins(program: &Program, names: &mut [String]) {
    let labels = || {
        program
            .symbols()
            .iter()
            .filter(|label| label.kind == SymbolKind::Data)
    };
    let labelled: BTreeSet<_> = labels().map(|label| label.value.number).collect();
    for label in labels() {
        let is_word = |&number: &i64| {
            let piece = Address::new(number).and_then(|address| program.piece_at(address.left()));
            piece.is_some_and(|piece| piece.kind == PieceKind::Data && !piece.is_literal())
        };
        let run = (0..label.value.number).rev().take_while(is_word);
        if !run.clone().any(|number| labelled.contains(&number)) {
            for number in run {
                names[number as usize] = format!("{}{}", label.name, number - label.value.number);
            }
        }
    }
}
