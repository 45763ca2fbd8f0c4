//! The page's requests: names to jobs, and nothing else. The server and the WebAssembly core both
//! answer them.
//!
//! A request is `{"name": …, "body": …}`, with a `session` if it concerns a job in progress. Its reply is
//! `{"ok": …}` or `{"error": …}`. Each is a short piece of work, so that a looping program can be
//! stopped: a job is opened by its name, run by one `frame` after another, and ended early by `close`.
//!
//! This is between the page and the core of one version, and is not promised to others.

mod held;
mod table;
#[cfg(test)]
mod tests;
#[cfg(feature = "ts")]
mod types;

use anyhow::{Context, Result, bail, ensure};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use crate::assembler::ORDERS_HELP;
use crate::jobs::Job;
use crate::jobs::assemble::ORDERS_HELP_IN_THE_PAGE;
use crate::text::excerpt;
use held::{Gone, Held, SessionId};
#[cfg(feature = "ts")]
use types::Declared;
#[cfg(feature = "ts")]
pub use types::declarations;

/// The longest request, in bytes. It has room for the largest zip of entries, in base64.
pub(crate) const REQUEST_LIMIT: usize = 48 << 20;

/// A type that the page is told of. That asks nothing of it, except when the page's types are written.
#[cfg(not(feature = "ts"))]
trait Declared {}
#[cfg(not(feature = "ts"))]
impl<T> Declared for T {}

/// A job whose request, progress and output can all pass between the page and the core.
trait PageJob:
    Job<
        Request: DeserializeOwned + Declared,
        Progress: Serialize + Declared,
        Output: Serialize + Declared,
    > + Send
    + 'static
{
}

impl<J> PageJob for J where
    J: Job<
            Request: DeserializeOwned + Declared,
            Progress: Serialize + Declared,
            Output: Serialize + Declared,
        > + Send
        + 'static
{
}

/// One who goes down the table: to answer a request, or to write the page's types.
trait Visitor {
    /// Work that is done at once.
    fn call<In, Out>(&mut self, name: &'static str, work: fn(In) -> Result<Out>)
    where
        In: DeserializeOwned + Declared,
        Out: Serialize + Declared;

    /// Work that is opened as a session, and then run in frames.
    fn job<J: PageJob>(&mut self, name: &'static str);

    /// Something that is done to an open job, between its frames.
    fn control<J: PageJob, In, Out>(
        &mut self,
        name: &'static str,
        work: fn(&mut J, In) -> Result<Out>,
    ) where
        In: DeserializeOwned + Declared,
        Out: Serialize + Declared;
}

/// JSON that is ready to send.
type Json = Box<RawValue>;

#[derive(Deserialize)]
struct Request<'a> {
    name: String,
    session: Option<SessionId>,
    #[serde(borrow)]
    body: Option<&'a RawValue>,
}

impl Request<'_> {
    fn body<T: DeserializeOwned>(&self) -> Result<T> {
        serde_json::from_str(self.body.map_or("null", RawValue::get)).map_err(without_place)
    }

    fn session(&self) -> Result<SessionId> {
        self.session.context("the request names no session")
    }
}

/// A refusal of a request's program or game is for the user, who never saw the JSON that carried it.
fn without_place(error: serde_json::Error) -> anyhow::Error {
    let place = format!(" at line {} column {}", error.line(), error.column());
    anyhow::Error::msg(error.to_string().trim_end_matches(&place).to_owned())
}

#[derive(Serialize)]
#[serde(untagged)]
enum Reply {
    Done {
        ok: Json,
    },
    /// `gone` says that the session is no longer held, and can be opened afresh.
    Refused {
        error: String,
        gone: bool,
    },
}

/// The jobs in progress.
#[derive(Default)]
pub struct Api {
    held: Held,
}

impl Api {
    /// Answers one request.
    pub fn answer(&mut self, request: &str) -> String {
        let reply = match self.carry_out(request) {
            Ok(ok) => Reply::Done { ok },
            Err(error) => Reply::Refused {
                error: format!("{error:#}").replace(ORDERS_HELP, ORDERS_HELP_IN_THE_PAGE),
                gone: error.is::<Gone>(),
            },
        };
        serde_json::to_string(&reply).expect("a reply is JSON already")
    }

    fn carry_out(&mut self, request: &str) -> Result<Json> {
        ensure!(
            request.len() <= REQUEST_LIMIT,
            "a request may have {} MiB at most",
            REQUEST_LIMIT >> 20
        );
        let request: Request = serde_json::from_str(request)?;
        match request.name.as_str() {
            "frame" => self.held.run_frame(request.session()?, request.body()?),
            "close" => {
                self.held.close(request.session()?);
                json(&())
            }
            name => {
                let mut lookup = Lookup {
                    request: &request,
                    held: &mut self.held,
                    reply: None,
                };
                table::visit(&mut lookup);
                lookup
                    .reply
                    .unwrap_or_else(|| bail!("there is no request `{}`", excerpt(name)))
            }
        }
    }
}

fn json(value: &impl Serialize) -> Result<Json> {
    Ok(to_raw_value(value)?)
}

/// Carries out the row of the table that a request names.
struct Lookup<'a> {
    request: &'a Request<'a>,
    held: &'a mut Held,
    reply: Option<Result<Json>>,
}

impl Lookup<'_> {
    fn row(&mut self, name: &str, work: &dyn Fn(&Request, &mut Held) -> Result<Json>) {
        if name == self.request.name {
            self.reply = Some(work(self.request, self.held));
        }
    }
}

impl Visitor for Lookup<'_> {
    fn call<In: DeserializeOwned, Out: Serialize>(
        &mut self,
        name: &'static str,
        work: fn(In) -> Result<Out>,
    ) {
        self.row(name, &|request, _| json(&work(request.body()?)?));
    }

    fn job<J: PageJob>(&mut self, name: &'static str) {
        self.row(name, &|request, held| {
            held.open(request.session()?, J::start(request.body()?)?);
            json(&())
        });
    }

    fn control<J: PageJob, In: DeserializeOwned, Out: Serialize>(
        &mut self,
        name: &'static str,
        work: fn(&mut J, In) -> Result<Out>,
    ) {
        self.row(name, &|request, held| {
            let body = request.body()?;
            json(&work(held.job(request.session()?)?, body)?)
        });
    }
}
