//! Expressions, and their values.

use std::ops::RangeInclusive;

use super::lexer::{Numeral, UNIT};
use super::{Diagnostic, Span};
use crate::machine::{Address, Colours, Half, Order, Place, Word};
use crate::text::excerpt;

/// A number, and for the label of an instruction, which half of that word it means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Value {
    pub number: i64,
    pub half: Option<Half>,
}

impl Value {
    /// The instruction that the value names. A plain number names a left half.
    pub(crate) fn place(self) -> Option<Place> {
        Some(Place {
            address: Address::new(self.number)?,
            half: self.half.unwrap_or_default(),
        })
    }

    /// The word for a signed number, or an unsigned one, of 40 bigits.
    pub(crate) fn word(self) -> Option<Word> {
        (-(1 << 39)..1 << 40)
            .contains(&self.number)
            .then(|| Word::from_integer(self.number))
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Value {
        Value { number, half: None }
    }
}

impl From<Address> for Value {
    fn from(address: Address) -> Value {
        Value::from(address.index() as i64)
    }
}

impl From<Place> for Value {
    fn from(place: Place) -> Value {
        Value {
            half: Some(place.half),
            ..place.address.into()
        }
    }
}

/// What the names in an expression mean.
pub(crate) trait Environment {
    /// The value of a name, or of `$`.
    fn value(&mut self, name: &str, span: Span) -> Result<Value, Diagnostic>;

    /// Whether `defined(name)` holds.
    fn is_defined(&mut self, name: &str) -> bool {
        self.value(name, Span::default()).is_ok()
    }

    /// How a constant's value was typed, if it was typed as a number or given by `-D`.
    fn spelling(&self, _name: &str) -> Option<String> {
        None
    }

    /// `=word`: the address of a word that holds this constant.
    fn literal(&mut self, _word: Word, span: Span) -> Result<Value, Diagnostic> {
        Err(Diagnostic::error(span, "a literal cannot stand here")
            .help("use one as the operand of an instruction"))
    }

    /// `@address`: what that word holds now.
    fn contents(&mut self, _address: Value, span: Span) -> Result<Value, Diagnostic> {
        Err(
            Diagnostic::error(span, "`@` reads a running machine's store")
                .help("it works only in the debugger"),
        )
    }
}

/// The environment of what a user types, which has arithmetic but no symbols.
pub(crate) struct NoNames;

impl Environment for NoNames {
    fn value(&mut self, name: &str, span: Span) -> Result<Value, Diagnostic> {
        let message = match name.strip_prefix('.').map(str::parse::<u64>) {
            Some(Ok(_)) => format!("write 0{name}, with a digit before the point"),
            _ => format!("`{name}` is not a number"),
        };
        Err(Diagnostic::error(span, message))
    }
}

/// An expression that has been parsed and not yet evaluated.
#[derive(Clone, Debug)]
pub(crate) struct Expression {
    pub(super) form: Form,
    pub(super) span: Span,
}

#[derive(Clone, Debug)]
pub(super) enum Form {
    Number(Numeral),
    Name(Box<str>),
    Defined(Box<str>),
    Unary(&'static str, Box<Expression>),
    Binary(&'static str, Box<[Expression; 2]>),
    Call(Function, Box<Expression>),
    /// `[left, right]`, or one instruction for both halves.
    Instructions(Box<(Operation, Option<Operation>)>),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Function {
    Both,
    Left,
    Right,
}

/// An instruction as written.
#[derive(Clone, Debug)]
pub(super) struct Operation {
    pub order: Order,
    pub colours: Colours,
    pub operands: Vec<Expression>,
    pub span: Span,
}

const WORD_RANGE: &str = "a word has 40 bigits: -549755813888 to 549755813887, up to 0xFFFFFFFFFF, \
                          or a fraction from -1.0 to below 1.0";

/// 1 in both address fields of a word.
const BOTH_FIELDS: i64 = 0x00001_00001;

impl Expression {
    pub(crate) fn evaluate(&self, environment: &mut dyn Environment) -> Result<Value, Diagnostic> {
        let overflow = || {
            Diagnostic::error(self.span, "this overflows").help("expressions are worked in 64 bits")
        };
        Ok(match &self.form {
            Form::Number(numeral) => numeral.value.into(),
            Form::Name(name) => environment.value(name, self.span)?,
            Form::Defined(name) => i64::from(environment.is_defined(name)).into(),
            Form::Unary("=", inner) => {
                let word = inner.word(environment)?;
                environment.literal(word, self.span)?
            }
            Form::Unary(operator, inner) => {
                let value = inner.evaluate(environment)?;
                match *operator {
                    "@" => environment.contents(value, self.span)?,
                    "-" => value.number.checked_neg().ok_or_else(overflow)?.into(),
                    "~" => (!value.number).into(),
                    "!" => i64::from(value.number == 0).into(),
                    _ => value,
                }
            }
            Form::Binary(operator, sides) => {
                let left = sides[0].evaluate(environment)?;
                if matches!((*operator, left.number != 0), ("&&", false) | ("||", true)) {
                    return Ok(i64::from(left.number != 0).into());
                }
                let right = sides[1].evaluate(environment)?;
                if matches!(*operator, "/" | "%") && right.number == 0 {
                    return Err(Diagnostic::error(sides[1].span, "division by zero"));
                }
                binary(operator, left, right).ok_or_else(overflow)?
            }
            Form::Call(function, inner) => {
                let number = inner.evaluate(environment)?.number;
                match function {
                    Function::Both => number.checked_mul(BOTH_FIELDS).ok_or_else(overflow)?.into(),
                    Function::Left => Value {
                        number,
                        half: Some(Half::Left),
                    },
                    Function::Right => Value {
                        number,
                        half: Some(Half::Right),
                    },
                }
            }
            Form::Instructions(pair) => {
                let (left, rest_of_word) = pair.0.encode(environment)?;
                let right = match &pair.1 {
                    Some(right) => right.encode(environment)?.0,
                    None => rest_of_word.unwrap_or(left),
                };
                Word::from_instructions(left, right).integer().into()
            }
        })
    }

    /// The operator and the operands, if it is a unary or a binary operation.
    pub(crate) fn operation(&self) -> Option<(&'static str, &[Expression])> {
        match &self.form {
            Form::Unary(operator, inner) => Some((operator, std::slice::from_ref(inner))),
            Form::Binary(operator, sides) => Some((operator, sides.as_slice())),
            _ => None,
        }
    }

    /// An error if it divides plain numbers and loses the whole of the quotient, as `1/4` does.
    pub(crate) fn check_divisions(&self) -> Result<(), Diagnostic> {
        let Some((operator, operands)) = self.operation() else {
            return Ok(());
        };
        operands.iter().try_for_each(Expression::check_divisions)?;
        let ("/", [above, below]) = (operator, operands) else {
            return Ok(());
        };
        let number = |part: &Expression| Some(part.evaluate(&mut NoNames).ok()?.number);
        match (number(above), number(below), number(self)) {
            (Some(above), Some(below), Some(0)) if above != 0 => {
                let message = "this division comes to 0, since `/` drops the remainder";
                let fraction = decimal(above as f64 / below as f64);
                Err(Diagnostic::error(self.span, message)
                    .help(format!("for a fraction, write {fraction}")))
            }
            _ => Ok(()),
        }
    }

    /// The name, if it is nothing more.
    pub(crate) fn name(&self) -> Option<&str> {
        match &self.form {
            Form::Name(name) => Some(name),
            _ => None,
        }
    }

    /// How deep evaluation goes, apart from the constants that it meets.
    pub(super) fn depth(&self) -> usize {
        let deepest = |inner: &[Expression]| inner.iter().map(Expression::depth).max().unwrap_or(0);
        1 + match &self.form {
            Form::Number(_) | Form::Name(_) | Form::Defined(_) => 0,
            Form::Unary(_, inner) | Form::Call(_, inner) => inner.depth(),
            Form::Binary(_, sides) => deepest(sides.as_slice()),
            Form::Instructions(pair) => deepest(&pair.0.operands)
                .max(pair.1.as_ref().map_or(0, |right| deepest(&right.operands))),
        }
    }

    /// The value as a word of data.
    pub(crate) fn word(&self, environment: &mut dyn Environment) -> Result<Word, Diagnostic> {
        let value = self.evaluate(environment)?;
        value.word().ok_or_else(|| {
            self.out_of_range(value, environment, "a word")
                .help(WORD_RANGE)
        })
    }

    /// Its number, if that lies in `range`.
    pub(super) fn within(
        &self,
        environment: &mut dyn Environment,
        range: RangeInclusive<i64>,
        what: &str,
        help: &str,
    ) -> Result<i64, Diagnostic> {
        let value = self.evaluate(environment)?;
        if range.contains(&value.number) {
            return Ok(value.number);
        }
        Err(self.out_of_range(value, environment, what).help(help))
    }

    /// The error quotes the value as it was typed, wherever that is known.
    fn out_of_range(&self, value: Value, environment: &dyn Environment, what: &str) -> Diagnostic {
        let typed = match self.name() {
            Some(name) => environment.spelling(name),
            None => self.spelling(),
        };
        let shown = match typed {
            Some(typed) => excerpt(&typed),
            None if self.is_fraction(environment) => {
                format!("{:?}", (value.number as f64 / UNIT) as f32)
            }
            None => value.number.to_string(),
        };
        Diagnostic::error(self.span, format!("{shown} is out of range for {what}"))
    }

    /// As it was typed, if it is a plain number: `0.5`, `-4` or `0xFF`.
    pub(super) fn spelling(&self) -> Option<String> {
        match &self.form {
            Form::Number(numeral) => Some(numeral.written.to_string()),
            Form::Unary("-", inner) => {
                let size = inner.spelling().filter(|size| !size.starts_with('-'))?;
                Some(format!("-{size}"))
            }
            _ => None,
        }
    }

    /// How one would type `word`, which is its value, as a single number.
    pub(super) fn spell(&self, word: Word, environment: &dyn Environment) -> String {
        match self.spelling() {
            Some(typed) => typed,
            None if self.is_fraction(environment) => decimal(word.fraction()),
            None => word.integer().to_string(),
        }
    }

    /// Whether it was typed as a fraction, or is a sum or a multiple of one.
    pub(super) fn is_fraction(&self, environment: &dyn Environment) -> bool {
        let is_fraction = |part: &Expression| part.is_fraction(environment);
        match &self.form {
            Form::Number(numeral) => numeral.written.contains('.'),
            Form::Name(name) => {
                (environment.spelling(name)).is_some_and(|typed| typed.contains('.'))
            }
            Form::Unary("-" | "+", inner) => is_fraction(inner),
            Form::Binary("+" | "-" | "*" | "<<", sides) => sides.iter().any(is_fraction),
            Form::Binary("/" | ">>", sides) => is_fraction(&sides[0]) && !is_fraction(&sides[1]),
            _ => false,
        }
    }
}

/// A fraction in the fewest decimal places that are read as the same word.
fn decimal(fraction: f64) -> String {
    /// Enough to tell any two words apart.
    const MOST_PLACES: usize = 12;
    let word = Word::from_fraction(fraction);
    let rounded = |places: usize| format!("{fraction:.places$}");
    (1..MOST_PLACES)
        .map(rounded)
        .find(|text| text.parse().ok().and_then(Word::from_fraction) == word)
        .unwrap_or_else(|| rounded(MOST_PLACES))
}

fn binary(operator: &str, left: Value, right: Value) -> Option<Value> {
    let a = left.number;
    let b = right.number;
    let number = match operator {
        "+" => a.checked_add(b)?,
        "-" => a.checked_sub(b)?,
        "*" => a.checked_mul(b)?,
        "/" => a.checked_div(b)?,
        "%" => a.checked_rem(b)?,
        "<<" => a.checked_mul(2_i64.checked_pow(b.try_into().ok()?)?)?,
        ">>" => a.checked_shr(b.try_into().ok()?)?,
        "&" => a & b,
        "|" => a | b,
        "^" => a ^ b,
        "==" => (a == b).into(),
        "!=" => (a != b).into(),
        "<" => (a < b).into(),
        "<=" => (a <= b).into(),
        ">" => (a > b).into(),
        ">=" => (a >= b).into(),
        _ => (b != 0).into(),
    };
    // A label moved by some words is still a label, and keeps its half.
    let half = match (operator, left.half, right.half) {
        ("+" | "-", half, None) | ("+", None, half) => half,
        _ => None,
    };
    Some(Value { number, half })
}
