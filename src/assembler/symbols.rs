//! The names that a program defines, while it is being assembled.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::define::Define;
use super::expression::NoNames;
use super::spelling::Spelling;
use super::{Diagnostic, Environment, Expression, Line, Span, Symbol, SymbolKind, Value, limits};
use crate::machine::{Instruction, Order, Word};

/// What a name stands for.
#[derive(Clone)]
enum Meaning {
    Known(Value),
    /// A label that waits for the next instruction or word.
    Unplaced,
    /// A constant that has not been worked out yet, with the `$` of its line.
    Deferred(Rc<Expression>, Value),
    /// A constant that is being worked out.
    InProgress,
    /// A constant that could not be worked out.
    Failed(Diagnostic),
}

struct Entry {
    name: Rc<str>,
    kind: SymbolKind,
    meaning: Meaning,
    /// `None` for a value from the command line that the source has not defined.
    defined: Option<Span>,
}

/// Names are matched without regard to case.
#[derive(Default)]
pub(super) struct Symbols {
    entries: BTreeMap<String, Entry>,
    uses: BTreeMap<String, BTreeSet<Line>>,
    /// Words of the literal pool, with where each was first asked for.
    pub literals: Vec<(Word, Span)>,
    /// Where the pool begins, once all the source has been read.
    pub pool: Option<i64>,
    imposed: BTreeSet<String>,
    /// How constants were typed, where that was as a plain number or after `-D`.
    spellings: BTreeMap<String, String>,
    /// For the scope of each turn of a `.repeat`, the scope around it.
    outer_scopes: BTreeMap<String, String>,
    spelling: Spelling,
}

impl Symbols {
    /// Gives a constant the value that it keeps whatever the source says.
    pub(crate) fn impose(&mut self, imposed: &Define) {
        let key = imposed.name.to_lowercase();
        let meaning = Meaning::Known(imposed.value.into());
        let entry = Entry {
            name: imposed.name.as_str().into(),
            kind: SymbolKind::Constant,
            meaning,
            defined: None,
        };
        self.entries.insert(key.clone(), entry);
        self.spellings.insert(key.clone(), imposed.written.clone());
        self.imposed.insert(key);
    }

    pub(crate) fn is_imposed(&self, name: &str) -> bool {
        self.imposed.contains(&name.to_lowercase())
    }

    /// Lets the local names of `outer` be used in `inner`, unless it has its own.
    pub(crate) fn nest_scope(&mut self, inner: &str, outer: &str) {
        self.outer_scopes
            .insert(inner.to_lowercase(), outer.to_lowercase());
    }

    /// The key of the entry that a name means, or would mean if there were one.
    fn key(&self, name: &str) -> String {
        let mut key = name.to_lowercase();
        while let Some((scope, local)) = key.split_once('.')
            && let Some(outer) = self.outer_scopes.get(scope)
            && !self.entries.contains_key(&key)
        {
            key = format!("{outer}.{local}");
        }
        key
    }

    /// An error if the source neither defines nor uses an imposed name.
    pub(crate) fn check_imposed(&self, name: &str) -> Result<(), Diagnostic> {
        let key = name.to_lowercase();
        if self.uses.contains_key(&key)
            || self
                .entries
                .get(&key)
                .is_some_and(|entry| entry.defined.is_some())
        {
            return Ok(());
        }
        let constants = self
            .entries
            .values()
            .filter(|entry| entry.kind == SymbolKind::Constant && entry.defined.is_some());
        let error = Diagnostic::error(
            None,
            format!("`-D {name}`: the program has no constant of that name"),
        );
        Err(error.suggest(
            name,
            constants.map(|entry| &*entry.name),
            "the listing's cross reference shows its constants",
        ))
    }

    /// Where the source has defined this name so far, and as what.
    pub(crate) fn definition(&self, name: &str) -> Option<(Span, SymbolKind)> {
        let entry = self.entries.get(&name.to_lowercase())?;
        Some((entry.defined?, entry.kind))
    }

    pub(crate) fn define_label(&mut self, name: &Rc<str>, span: Span) -> Result<(), Diagnostic> {
        self.define(name, span, SymbolKind::Code, Meaning::Unplaced)
    }

    pub(crate) fn place_label(&mut self, name: &str, kind: SymbolKind, value: Value) {
        if let Some(entry) = self.entries.get_mut(&name.to_lowercase()) {
            entry.kind = kind;
            entry.meaning = Meaning::Known(value);
        }
    }

    pub(crate) fn define_constant(
        &mut self,
        name: &Rc<str>,
        span: Span,
        value: Expression,
        here: Value,
    ) -> Result<(), Diagnostic> {
        let key = name.to_lowercase();
        let is_imposed_fraction = self.is_imposed(name) && value.is_fraction(&NoNames);
        if let Some(written) = value
            .spelling()
            .filter(|_| !self.entries.contains_key(&key))
        {
            self.spellings.insert(key, written);
        }
        self.define(
            name,
            span,
            SymbolKind::Constant,
            Meaning::Deferred(Rc::new(value), here),
        )?;
        if is_imposed_fraction {
            self.check_imposed_fraction(name, span)?;
        }
        Ok(())
    }

    /// An error for `-D NAME=1/4`, which is 0, where the source has a fraction.
    fn check_imposed_fraction(&self, name: &str, span: Span) -> Result<(), Diagnostic> {
        let written = &self.spellings[&name.to_lowercase()];
        let Ok(expression) = Expression::parse(written, "") else {
            return Ok(());
        };
        expression
            .check_divisions()
            .map_err(|why| Diagnostic::error(span, format!("`-D {name}={written}`: {why}")))
    }

    fn define(
        &mut self,
        name: &Rc<str>,
        span: Span,
        kind: SymbolKind,
        meaning: Meaning,
    ) -> Result<(), Diagnostic> {
        if name.contains(['→', '\'', '$', '÷']) {
            return Err(
                Diagnostic::error(span, format!("`{name}` cannot be a name"))
                    .help("use letters, digits and `_`"),
            );
        }
        let new = Entry {
            name: name.clone(),
            kind,
            meaning,
            defined: Some(span),
        };
        match self.entries.get_mut(&name.to_lowercase()) {
            None => {
                self.entries.insert(name.to_lowercase(), new);
            }
            Some(imposed @ Entry { defined: None, .. }) if kind == SymbolKind::Constant => {
                imposed.name = new.name;
                imposed.defined = new.defined;
            }
            Some(Entry { defined: None, .. }) => {
                return Err(
                    Diagnostic::error(span, format!("`-D {name}` names this label"))
                        .help("`-D` sets only constants"),
                );
            }
            Some(Entry {
                name: first_name,
                defined: Some(first),
                ..
            }) => {
                let (what, help) = match kind {
                    _ if first_name != name => (
                        "name",
                        "letter case does not tell names apart; rename one of them",
                    ),
                    SymbolKind::Constant => (
                        "constant",
                        "write the later one as `.default NAME = value` to let the first stand",
                    ),
                    _ => (
                        "label",
                        "rename one, or begin it with `.` to make it local to the label above",
                    ),
                };
                let duplicate = Diagnostic::error(span, format!("duplicate {what} `{name}`"));
                return Err(duplicate.related(*first, "first defined here").help(help));
            }
        }
        Ok(())
    }

    /// The environment of a line whose `$` is `here`.
    pub(crate) fn at(&mut self, here: Value) -> Lookup<'_> {
        Lookup {
            symbols: self,
            here,
            depth: 0,
        }
    }

    /// Works out every constant, in the order of the source, and returns the errors.
    pub(crate) fn settle(&mut self) -> Vec<Diagnostic> {
        let mut names: Vec<_> = self
            .entries
            .iter()
            .filter_map(|(key, entry)| Some((entry.defined?, key.clone())))
            .collect();
        names.sort_by_key(|(span, _)| span.line);
        let errors = names
            .iter()
            .filter_map(|(span, key)| self.at(Value::default()).resolve(key, *span).err());
        errors.take(limits::ERRORS).collect()
    }

    /// The finished table, in alphabetical order.
    pub(crate) fn finish(mut self) -> Vec<Symbol> {
        let symbol = |(key, entry): (String, Entry)| {
            let Meaning::Known(value) = entry.meaning else {
                return None;
            };
            Some(Symbol {
                name: entry.name.to_string(),
                kind: entry.kind,
                value,
                defined: entry.defined.map(|span| span.line),
                uses: self
                    .uses
                    .remove(&key)
                    .unwrap_or_default()
                    .into_iter()
                    .collect(),
            })
        };
        self.entries.into_iter().filter_map(symbol).collect()
    }

    fn unknown(&mut self, name: &str, span: Span) -> Diagnostic {
        if self.pool.is_none() {
            return Diagnostic::error(span, format!("`{name}` is not known at this point")).help(
                "`.if`, `.org`, `.reserve` and `.repeat` can use only what is defined above them",
            );
        }
        let candidates = self.spelling.candidates(&self.entries, name);
        let names = || {
            let names = candidates.iter().map(|entry| &*entry.name);
            names.filter(|name| !Symbol::is_private(name))
        };
        let error = Diagnostic::error(span, format!("unknown label `{name}`"));
        let local = format!(".{}", name.rsplit('.').next().unwrap_or(name));
        match names().find(|other| other.ends_with(&local)) {
            Some(other) => error.help(format!("did you mean `{other}`?")),
            None if Order::named(name).is_some() => error.help(format!(
                "define it as a label or a constant; `{name} =value` is an order, and defines nothing"
            )),
            None if name.len() <= 3
                && name.chars().all(|c| c.is_ascii_hexdigit())
                && name.len() > 1 =>
            {
                error.help(format!("if these are tetrads, write `0x{name}`"))
            }
            None => error.suggest(
                name,
                names(),
                "define it as a label (`name:`) or a constant (`NAME = value`)",
            ),
        }
    }
}

/// [`Symbols`] as one line sees them.
pub(super) struct Lookup<'a> {
    symbols: &'a mut Symbols,
    here: Value,
    /// The depth of the constants being worked out, each counted by the depth of its expression.
    depth: usize,
}

impl Lookup<'_> {
    fn resolve(&mut self, name: &str, span: Span) -> Result<Value, Diagnostic> {
        let key = self.symbols.key(name);
        let meaning = self
            .symbols
            .entries
            .get(&key)
            .map(|entry| entry.meaning.clone());
        match meaning {
            Some(Meaning::Known(value)) => Ok(value),
            None if key == "q" => Ok(i64::from(Instruction::R4).into()),
            Some(Meaning::Failed(error)) => Err(error),
            None if Symbol::is_private(name) => Err(self.symbols.unknown(&key, span)),
            None | Some(Meaning::Unplaced) => Err(self.symbols.unknown(name, span)),
            Some(Meaning::InProgress) => Err(Diagnostic::error(
                span,
                format!("`{name}` is defined in terms of itself"),
            )
            .help("give it a value of its own")),
            Some(Meaning::Deferred(..)) if self.depth >= limits::CHAIN => {
                let message = format!(
                    "too long a chain of constants: over {} steps",
                    limits::CHAIN
                );
                Err(Diagnostic::error(span, message).help("give one of them a plain number"))
            }
            Some(Meaning::Deferred(expression, here)) => {
                self.set(&key, Meaning::InProgress);
                let depth = self.depth + expression.depth();
                let value = expression.evaluate(&mut Lookup {
                    symbols: self.symbols,
                    here,
                    depth,
                });
                self.set(
                    &key,
                    value.clone().map_or_else(Meaning::Failed, Meaning::Known),
                );
                value
            }
        }
    }

    fn set(&mut self, key: &str, meaning: Meaning) {
        if let Some(entry) = self.symbols.entries.get_mut(key) {
            entry.meaning = meaning;
        }
    }
}

impl Environment for Lookup<'_> {
    fn value(&mut self, name: &str, span: Span) -> Result<Value, Diagnostic> {
        if name == "$" {
            return Ok(self.here);
        }
        let key = self.symbols.key(name);
        self.symbols.uses.entry(key).or_default().insert(span.line);
        self.resolve(name, span)
    }

    fn is_defined(&mut self, name: &str) -> bool {
        let key = self.symbols.key(name);
        self.symbols.uses.entry(key.clone()).or_default();
        self.symbols.entries.contains_key(&key)
    }

    fn spelling(&self, name: &str) -> Option<String> {
        self.symbols.spellings.get(&self.symbols.key(name)).cloned()
    }

    fn literal(&mut self, word: Word, span: Span) -> Result<Value, Diagnostic> {
        let Symbols {
            literals,
            pool: Some(pool),
            ..
        } = self.symbols
        else {
            return Err(Diagnostic::error(
                span,
                "a literal has no address until the whole program is read",
            ));
        };
        let index = literals
            .iter()
            .position(|&(other, _)| other == word)
            .unwrap_or(literals.len());
        let address = Value::from(*pool + index as i64);
        if address.place().is_none() {
            return Err(Diagnostic::store_overflow(
                span,
                "there is no room left for this literal",
            ));
        }
        if index == literals.len() {
            literals.push((word, span));
        }
        Ok(address)
    }
}
