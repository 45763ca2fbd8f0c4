//! A whole program as text that fits in a link.
//!
//! Version 1 is the draft's JSON, compressed as zlib and written in the URL alphabet of base64. A link
//! has it as `link:1:TITLE:TEXT`.

use std::io::{Read, Write};

use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;

use super::draft::{BYTE_LIMIT, Draft, check_size};

/// What the name of a program in a link begins with.
pub(crate) const PREFIX: &str = "link:";
const VERSION: &str = "1";
/// JSON spends two bytes on a line's end or a quote.
const JSON_LIMIT: u64 = 3 * BYTE_LIMIT as u64;
const DAMAGED: &str =
    "the program in this link is cut short or damaged; ask for the link again, or for the file";

impl Draft {
    /// Its name in a link. `title` is written in the clear, and is the page's to escape and to read.
    pub(super) fn pack(&self, title: &str) -> Result<String> {
        check_size(&self.files)?;
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::best());
        encoder.write_all(&serde_json::to_vec(self)?)?;
        let text = URL_SAFE_NO_PAD.encode(encoder.finish()?);
        Ok(format!("{PREFIX}{VERSION}:{title}:{text}"))
    }

    /// The draft that [`Draft::pack`] gave this name.
    pub(crate) fn unpack(name: &str) -> Result<Draft> {
        let text = match name.split(':').collect::<Vec<_>>()[..] {
            [_, VERSION, _, text] => text,
            [_, version, ..] if version.parse::<u32>().is_ok_and(|number| number > 1) => {
                bail!("the program in this link was packed by a later version of the page")
            }
            _ => bail!(DAMAGED),
        };
        let bytes = URL_SAFE_NO_PAD.decode(text).ok().context(DAMAGED)?;
        let mut json = Vec::new();
        let mut decoder = ZlibDecoder::new(&bytes[..]).take(JSON_LIMIT);
        decoder.read_to_end(&mut json).ok().context(DAMAGED)?;
        ensure!(
            decoder.limit() > 0,
            "the program in this link is over {} MiB",
            BYTE_LIMIT >> 20
        );
        let json = str::from_utf8(&json).ok().context(DAMAGED)?;
        let draft: Draft = serde_json::from_str(json).ok().context(DAMAGED)?;
        check_size(&draft.files)?;
        Ok(draft)
    }
}
