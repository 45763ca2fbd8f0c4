//! A program's settings as a form.
//!
//! The form is a view of the source: a change rewrites a `.default`, so a downloaded file has it.

use std::collections::BTreeSet;

use anyhow::{Context, bail};
use serde::Serialize;

use super::project::{Project, ProjectFile};
use crate::assembler::{Expression, Program, SettingLine};
use crate::text::excerpt;

/// One setting, as the form shows it.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct FormField {
    pub name: String,
    /// The expression in the source.
    pub written: String,
    /// What the built-in program has there, if that differs.
    pub was: Option<String>,
    /// What it comes to, if the program assembles. It is text, as it may pass 2^53.
    pub value: Option<String>,
    /// Whether it is on or off, rather than a number.
    pub is_switch: bool,
    /// The comment on its line.
    pub comment: String,
    /// The first paragraph of the comment above it, if it is the first setting under that.
    pub heading: String,
}

/// One file with a change made in it.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(crate) struct Rewritten {
    pub file: String,
    /// The line that was changed or added, counted from 1.
    pub line: usize,
    pub text: String,
}

/// The `.default` that stands for each setting of a project.
pub(super) struct Form<'a> {
    project: &'a Project,
    program: Option<&'a Program>,
    settings: Vec<(&'a ProjectFile, &'a SettingLine)>,
}

impl<'a> Form<'a> {
    /// Of two `.default`s for a name it has the one that took effect in `program`, which is the
    /// project's assembly; or without that, the first.
    pub(crate) fn read(project: &'a Project, program: Option<&'a Program>) -> Form<'a> {
        let mut seen = BTreeSet::new();
        let mut settings = Vec::new();
        for file in project.files() {
            for setting in &file.outline.settings {
                let stands = program.is_none_or(|program| takes_effect(program, file, setting));
                if stands && seen.insert(setting.name.to_lowercase()) {
                    settings.push((file, setting));
                }
            }
        }
        Form {
            project,
            program,
            settings,
        }
    }

    /// `stock` is the form of the built-in program that this began as.
    pub(crate) fn fields(&self, stock: Option<&Form>) -> Vec<FormField> {
        let settings = self.settings.iter();
        settings
            .map(|(_, setting)| self.field(setting, stock))
            .collect()
    }

    fn field(&self, setting: &SettingLine, stock: Option<&Form>) -> FormField {
        let value = self
            .program
            .and_then(|program| program.constant(&setting.name))
            .map(|number| number.to_string());
        // One that follows another, as `.default B = A` does, is on or off only by its value.
        let is_bit = matches!(value.as_deref().unwrap_or(&setting.written), "0" | "1");
        let key = setting.name.to_lowercase();
        let is_tested = |file: &ProjectFile| file.outline.switches.contains(&key);
        let was = stock
            .and_then(|stock| stock.find(&setting.name))
            .map(|(_, before)| before.written.clone())
            .filter(|before| *before != setting.written);
        FormField {
            name: setting.name.clone(),
            written: setting.written.clone(),
            was,
            value,
            is_switch: is_bit && self.project.files().iter().any(is_tested),
            comment: setting.comment.clone(),
            heading: setting.heading.clone(),
        }
    }

    fn find(&self, name: &str) -> Option<(&'a ProjectFile, &'a SettingLine)> {
        let mut settings = self.settings.iter().copied();
        settings.find(|(_, setting)| setting.name.eq_ignore_ascii_case(name))
    }

    /// A name in the expression that the program does not have. While it does not assemble, any may be right.
    fn unknown_name<'e>(&self, expression: &'e Expression) -> Option<&'e str> {
        let program = self.program?;
        if let Some((_, operands)) = expression.operation() {
            return operands.iter().find_map(|each| self.unknown_name(each));
        }
        let name = expression.name()?;
        (name != "$" && program.symbol(name).is_none()).then_some(name)
    }

    /// Gives a setting another value. One in a built-in include is set in the main file, above its includes.
    pub(crate) fn set(&self, name: &str, value: &str) -> anyhow::Result<Rewritten> {
        let value = value.trim();
        let assignment = format!("{}={}", excerpt(name), excerpt(value));
        if value.contains([';', '\n', '\r']) {
            bail!("{assignment}: expected a number");
        }
        let expression = match Expression::parse(value, "") {
            Ok(expression) => expression,
            Err(_) if value.contains(',') => {
                bail!("{assignment}: write the number without a comma")
            }
            Err(why) => bail!("{assignment}: {why}"),
        };
        if let Err(why) = expression.check_divisions() {
            bail!("{assignment}: {why}");
        }
        if let Some(unknown) = self.unknown_name(&expression) {
            let unknown = excerpt(unknown);
            bail!("{assignment}: `{unknown}` is neither a number nor a name in the program");
        }
        let (home, setting) = self
            .find(name)
            .with_context(|| format!("the program has no setting `{}`", excerpt(name)))?;

        let file = if home.is_editable() {
            home
        } else {
            self.project.main()
        };
        let mut lines: Vec<_> = file.source.text().split('\n').map(str::to_owned).collect();
        let line = if home.is_editable() {
            lines[setting.number - 1] = setting.with_value(&file.source, value);
            setting.number
        } else {
            let first_include = file.outline.includes.first();
            let line = first_include.map_or(1, |include| include.number);
            lines.insert(line - 1, SettingLine::spell(&setting.name, value));
            line
        };
        Ok(Rewritten {
            file: file.path().into(),
            line,
            text: lines.join("\n"),
        })
    }
}

fn takes_effect(program: &Program, file: &ProjectFile, setting: &SettingLine) -> bool {
    let symbol = program.symbol(&setting.name);
    symbol
        .and_then(|symbol| symbol.defined)
        .is_some_and(|line| {
            line.number == setting.number && program.sources()[line.file].name() == file.path()
        })
}
