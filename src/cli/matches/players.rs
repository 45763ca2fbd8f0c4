//! Players as the command line names them: `PROGRAM` or `uci:COMMAND`, and then `,SETTING`s.

use std::path::Path;

use anyhow::{anyhow, bail};

use super::options::ContestOptions;
use crate::assembler::Define;
use crate::cli::output::{self, Usage};
use crate::contest::Entrant;
use crate::contest::hand_ins::is_zip;
use crate::host::load::LoadError;
use crate::host::uci_client::{EngineSpec, Setting};
use crate::operator::Provenance;

pub(crate) fn load(spec: &str, options: &ContestOptions) -> anyhow::Result<Entrant> {
    if let Some(engine) = spec.strip_prefix("uci:") {
        return self::engine(engine, options);
    }
    let (path, defines) = split_program(spec)?;
    let player = options
        .machine
        .player_from(Provenance::named(path), &defines);
    let player = player.inspect_err(|error| hint(path, error))?;
    Ok(Entrant::Program(player.into()))
}

/// Says what may have been meant by a program that could not be read.
pub(crate) fn hint(path: &Path, error: &anyhow::Error) {
    if !matches!(error.downcast_ref(), Some(LoadError::File(_))) {
        return;
    }
    if path.is_dir() || is_zip(path) {
        output::remark("note: `maniac tournament` takes a folder or a zip of programs");
    } else if path.extension().is_none() {
        let engine = format!("uci:{}", path.display());
        output::remark(format_args!(
            "note: an outside engine is written {engine:?}"
        ));
    }
}

/// A program's name or path, and its own settings.
pub(crate) fn split_program(spec: &str) -> Result<(&Path, Vec<Define>), Usage> {
    let (name, settings) = split_settings(spec, |_, last| last.contains('='));
    let define = |setting: &&str| {
        setting.parse().map_err(|_| {
            Usage(format!(
                "{setting:?}: expected NAME=VALUE, with a whole number"
            ))
        })
    };
    Ok((
        Path::new(name),
        settings.iter().map(define).collect::<Result<_, _>>()?,
    ))
}

fn engine(spec: &str, options: &ContestOptions) -> anyhow::Result<Entrant> {
    // A button has no value. After a command's arguments, only its capital tells it from one more of them.
    let is_button = |before: &str, last: &str| {
        let is_name = last
            .chars()
            .all(|c| c.is_alphanumeric() || " _".contains(c));
        is_name
            && (last.trim().starts_with(char::is_uppercase)
                || before.contains('=')
                || !before.contains(' '))
    };
    let (command, settings) = split_settings(spec, |before, last| {
        last.contains('=') || is_button(before, last)
    });
    // A path with spaces or backslashes in it need not be quoted.
    let words = if Path::new(command).is_file() {
        Some(vec![command.to_owned()])
    } else {
        crate::host::uci_client::split_command(command)
    };
    let Some((program, arguments)) = words.as_deref().and_then(<[_]>::split_first) else {
        bail!(Usage(
            "`uci:` needs a command after it, with any quotes closed".into()
        ));
    };
    let program = program.clone();
    let arguments = arguments.to_vec();
    let settings = settings.into_iter().map(Setting::new).collect();
    let effort = options.engine.effort();
    let timeout = options.engine.timeout;
    Ok(Entrant::Engine(Box::new(move |rules| {
        if rules.facts().uci_name.is_none() {
            bail!("outside engines do not play {}", rules.title());
        }
        let spec = EngineSpec {
            program: program.clone(),
            arguments,
            settings,
            rules,
            effort,
            timeout,
        };
        spec.contestant()
            .map_err(|error| anyhow!("the engine {program:?} {error}"))
    })))
}

/// Splits off what follows each last comma, while it is a setting and the whole is not a file's name.
fn split_settings(mut spec: &str, is_setting: impl Fn(&str, &str) -> bool) -> (&str, Vec<&str>) {
    let mut settings = Vec::new();
    while let Some((before, last)) = spec.rsplit_once(',')
        && is_setting(before, last)
        && !Path::new(spec).exists()
    {
        settings.insert(0, last);
        spec = before;
    }
    (spec, settings)
}
