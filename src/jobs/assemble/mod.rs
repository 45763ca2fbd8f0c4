//! Assembling a program, and the editing of one in the workshop.
//!
//! The assembler's limits keep one assembly shorter than a slice, so each request here is done at
//! once. The page holds the edits, and sends them with every request as a [`Draft`].

mod draft;
mod form;
mod packed;
mod project;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::spec::game_of;
use crate::assembler::{self, ORDERS_HELP, Problem, Program, Sheet, TokenClass};
use crate::contest::ADJUDICATION_RULE;
use crate::machine::{Address, Order};
use crate::rules;
use draft::BYTE_LIMIT;
pub(crate) use draft::Draft;
use form::{Form, FormField, Rewritten};
pub(crate) use packed::PREFIX as IN_A_LINK;
use project::{Copies, DraftFile, Project};

/// The penny machine that a changed one is first tried against.
const USUAL_GUESSER: &str = "shannon";

/// What a program came to: the JSON of `maniac asm`.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct Assembled {
    pub instructions: usize,
    /// The words of the store that it uses.
    pub words: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub listing: Option<String>,
}

impl Assembled {
    /// Without the listing.
    pub(crate) fn of(program: &Program) -> Assembled {
        Assembled {
            instructions: program.instructions(),
            words: program.words_used(),
            listing: None,
        }
    }
}

/// What the assembler makes of a draft, whether or not it has errors.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct CheckedDraft {
    /// The path of the main file.
    main: String,
    files: Vec<DraftFile>,
    problems: Vec<Problem>,
    /// Absent if it has errors.
    assembled: Option<Assembled>,
    /// A checksum of its image, which tells whether an edit has made it another program.
    fingerprint: Option<u32>,
    /// The words that the store has.
    store: usize,
    /// Each ordinary label and constant. There are none if it has errors.
    definitions: Vec<NameDefinition>,
    settings: Vec<FormField>,
    /// The settings that differ from the built-in program's, as for `-D`.
    changes: Vec<String>,
    /// Whether it is a built-in program with those changes and no other.
    is_only_settings: bool,
    /// The game that it says it plays; or while it has errors, that the built-in program does.
    plays: Option<&'static str>,
    /// The stock program for that game.
    opponent: Option<&'static str>,
    /// The rule by which a match may be adjudicated.
    adjudication: &'static str,
}

/// Where a name is defined.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct NameDefinition {
    name: String,
    file: String,
    line: usize,
}

pub(crate) fn check(draft: Draft) -> Result<CheckedDraft> {
    let project = Project::open(draft)?;
    let assembly = project.assemble();
    let program = assembly.as_ref().ok();
    let diagnostics = match &assembly {
        Ok(program) => program.warnings(),
        Err(errors) => errors,
    };

    let stock = project.stock();
    let stock_program = stock.as_ref().and_then(|stock| stock.assemble().ok());
    let stock_form = stock
        .as_ref()
        .map(|stock| Form::read(stock, stock_program.as_ref()));
    let settings = Form::read(&project, program).fields(stock_form.as_ref());
    let changes: Vec<_> = settings
        .iter()
        .filter(|field| field.was.is_some())
        .map(|field| format!("{}={}", field.name, field.written))
        .collect();

    let player = program.or(stock_program.as_ref());
    let plays = player.and_then(game_of);
    let rules = player.and_then(rules::played_by);
    Ok(CheckedDraft {
        main: project.main().path().into(),
        files: project.listed(),
        problems: diagnostics
            .problems()
            .into_iter()
            .map(for_the_page)
            .collect(),
        assembled: program.map(Assembled::of),
        fingerprint: program.map(|program| crc32fast::hash(Sheet::of(program).tape().as_bytes())),
        store: Address::COUNT,
        definitions: program.map(definitions).unwrap_or_default(),
        is_only_settings: program.is_some_and(|program| project.is_stock_with(&changes, program)),
        settings,
        changes,
        plays,
        opponent: plays.map(|_| rules.map_or(USUAL_GUESSER, |rules| rules.program())),
        adjudication: ADJUDICATION_RULE,
    })
}

/// The page has a list of the orders, and no command to ask for one.
pub(crate) const ORDERS_HELP_IN_THE_PAGE: &str =
    "“The orders”, in the workshop, lists them; a label ends with `:`";

fn for_the_page(mut problem: Problem) -> Problem {
    if problem.help.as_deref() == Some(ORDERS_HELP) {
        problem.help = Some(ORDERS_HELP_IN_THE_PAGE.into());
    }
    problem
}

fn definitions(program: &Program) -> Vec<NameDefinition> {
    let symbols = program.symbols().iter().filter(|symbol| !symbol.is_local());
    let located = symbols.filter_map(|symbol| {
        let line = symbol.defined?;
        Some(NameDefinition {
            name: symbol.name.clone(),
            file: program.sources()[line.file].name().into(),
            line: line.number,
        })
    });
    located.collect()
}

/// A stretch of a line of source.
#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct SourceToken {
    class: TokenClass,
    text: String,
    /// What it does, if it is an order.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    effect: Option<&'static str>,
}

/// The tokens of each line.
pub(crate) fn highlight(lines: Vec<String>) -> Result<Vec<Vec<SourceToken>>> {
    let bytes: usize = lines.iter().map(|line| line.len() + 1).sum();
    ensure!(bytes <= BYTE_LIMIT, "that is too much to colour");
    let token = |(class, text): (TokenClass, &str)| SourceToken {
        class,
        text: text.into(),
        effect: Order::named(text)
            .filter(|_| class == TokenClass::Order)
            .map(Order::effect),
    };
    let tokens = |line: &String| assembler::highlight(line).into_iter().map(token).collect();
    Ok(lines.iter().map(tokens).collect())
}

/// Asks for one setting of a draft to have another value.
#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct SettingChange {
    draft: Draft,
    name: String,
    value: String,
}

/// The file in which the setting has that value, and the line that says so.
pub(crate) fn set(change: SettingChange) -> Result<Rewritten> {
    let project = Project::open(change.draft)?;
    let program = project.assemble().ok();
    Form::read(&project, program.as_ref()).set(&change.name, &change.value)
}

/// The draft that a user's files make. They are texts by their names.
pub(crate) fn import(files: BTreeMap<String, String>) -> Result<Draft> {
    let draft = Draft::import(files)?;
    Ok(as_edit_of_built_in(&draft).unwrap_or(draft))
}

/// A lone file as an edit of the built-in program that it began as, so that a download opens as it
/// was made. That is so only if it assembles alike in the place of that program's main file.
fn as_edit_of_built_in(draft: &Draft) -> Option<Draft> {
    let edit = draft.in_place_of_its_like()?;
    let words = |draft: &Draft| {
        let program = Project::open(draft.clone()).ok()?.assemble().ok()?;
        Some(program.words().to_vec())
    };
    (words(&edit) == words(draft)).then_some(edit)
}

/// Asks for a built-in file that a draft includes to become one of its own.
#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct CopyWanted {
    draft: Draft,
    path: String,
}

pub(crate) fn copy(wanted: CopyWanted) -> Result<Copies> {
    Project::open(wanted.draft)?.copy(&wanted.path)
}

/// Asks for a draft's name in a link.
#[derive(Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct TitledDraft {
    draft: Draft,
    title: String,
}

pub(crate) fn pack(titled: TitledDraft) -> Result<String> {
    titled.draft.pack(&titled.title)
}

pub(crate) fn unpack(name: String) -> Result<Draft> {
    Draft::unpack(&name)
}

/// The draft as one file of source.
pub(crate) fn source(draft: Draft) -> Result<String> {
    Project::open(draft)?.one_file()
}

/// The draft as a tape image.
pub(crate) fn tape(draft: Draft) -> Result<String> {
    let program = Project::open(draft)?.assemble()?;
    Ok(Sheet::of(&program).tape())
}
