//! What produced a result: the program, its settings, the timings and the version.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::assembler::{Define, Program};
use crate::library;
use crate::rules::Record;
use crate::text::printable;

const VERSION: &str = env!("CARGO_PKG_VERSION");
const MACHINE: &str = "MANIAC I";

/// The PGN tags that hold it.
const PROGRAM_TAG: &str = "ManiacProgram";
const SETTINGS_TAG: &str = "ManiacSettings";
const TIMING_TAG: &str = "ManiacTiming";
const VERSION_TAG: &str = "ManiacVersion";

/// It displays as a sentence without its stop, and serialises as an object.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(into = "ProvenanceFields")]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(as = "ProvenanceFields"))]
pub(crate) struct Provenance {
    /// A built-in name, or a file.
    pub program: PathBuf,
    pub defines: Vec<Define>,
    /// The file that changed the timings, if they are not the standard ones.
    pub timing: Option<PathBuf>,
}

impl Provenance {
    /// A program as it stands, on the standard machine.
    pub(crate) fn of(program: &Program) -> Provenance {
        let values = program.record.defines.iter();
        let defines = values.map(|(name, value)| Define::new(name, *value));
        Provenance::as_typed(program, defines.collect())
    }

    /// The same, with its settings as the user wrote them. The program knows only their values.
    pub(crate) fn as_typed(program: &Program, defines: Vec<Define>) -> Provenance {
        let built_in = library::entry_of(program).map(|entry| entry.name.as_str());
        let name = built_in.or(program.sources().first().map(|main| main.name()));
        Provenance {
            defines,
            ..Provenance::named(name.unwrap_or_default())
        }
    }

    pub(crate) fn named(program: impl Into<PathBuf>) -> Provenance {
        Provenance {
            program: program.into(),
            defines: Vec::new(),
            timing: None,
        }
    }

    /// A player's name in a game: `MANIAC I`, with whatever sets this program apart from the stock one.
    pub(crate) fn player_name(&self) -> String {
        let modified = (self.program != Path::new("chess")).then(|| shown(&self.program));
        let details: Vec<_> = modified.into_iter().chain(self.settings()).collect();
        if details.is_empty() {
            MACHINE.into()
        } else {
            format!("{MACHINE} ({})", details.join(", "))
        }
    }

    /// What a report must say of the program: whether it is the reconstruction, and what is fitted.
    pub(crate) fn caveat(&self) -> String {
        match library::named(&self.program.to_string_lossy()).map(|entry| entry.caveat.as_deref()) {
            Some(Some(caveat)) if self.defines.is_empty() => caveat.into(),
            Some(Some(caveat)) => format!("{caveat} Some settings were changed here."),
            Some(None) => "This is not the reconstruction of the 1956 program.".into(),
            None => "This is a user's program, not the built-in reconstruction.".into(),
        }
    }

    pub(crate) fn write_tags(&self, record: &mut Record) {
        record.set_tag(PROGRAM_TAG, shown(&self.program));
        record.set_tag(SETTINGS_TAG, self.settings().collect::<Vec<_>>().join(", "));
        record.set_tag(
            TIMING_TAG,
            self.timing.as_deref().map_or("standard".into(), shown),
        );
        record.set_tag(VERSION_TAG, VERSION);
    }

    /// For a game between two programs, each of which has its settings in its name.
    pub(crate) fn remove_tags(record: &mut Record) {
        for tag in [PROGRAM_TAG, SETTINGS_TAG] {
            record.remove_tag(tag);
        }
    }

    /// What [`Provenance::write_tags`] wrote; or in a record without those tags, what a
    /// [`Provenance::player_name`] among its players says.
    pub(crate) fn from_record(record: &Record) -> Option<Provenance> {
        let (program, settings) = match record.tag(PROGRAM_TAG) {
            Some(program) => (program, record.tag(SETTINGS_TAG).unwrap_or_default()),
            None => {
                let [side] = record.machine_sides()[..] else {
                    return None;
                };
                let details = record.player(side)?.strip_prefix(MACHINE)?.trim();
                let details = details.strip_prefix('(')?.strip_suffix(')')?;
                match details.split_once(", ").unwrap_or((details, "")) {
                    (first, _) if first.contains('=') => ("chess", details),
                    split => split,
                }
            }
        };
        let defines = settings
            .split(", ")
            .filter(|setting| !setting.is_empty())
            .map(str::parse);
        Some(Provenance {
            program: program.into(),
            defines: defines.collect::<Result<_, _>>().ok()?,
            timing: record
                .tag(TIMING_TAG)
                .filter(|&name| name != "standard")
                .map(PathBuf::from),
        })
    }

    fn settings(&self) -> impl Iterator<Item = String> {
        self.defines.iter().map(Define::to_string)
    }
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

impl fmt::Display for Provenance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Program {}", shown(&self.program))?;
        self.settings()
            .try_for_each(|setting| write!(f, " -D {setting}"))?;
        match &self.timing {
            Some(file) => write!(f, ", timings from {}", shown(file))?,
            None => f.write_str(", standard timings")?,
        }
        write!(f, ", maniac {VERSION}")
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct ProvenanceFields {
    program: String,
    defines: Vec<String>,
    timing: Option<String>,
    version: &'static str,
}

impl From<Provenance> for ProvenanceFields {
    fn from(provenance: Provenance) -> ProvenanceFields {
        ProvenanceFields {
            program: shown(&provenance.program),
            defines: provenance.settings().collect(),
            timing: provenance.timing.as_deref().map(shown),
            version: VERSION,
        }
    }
}
