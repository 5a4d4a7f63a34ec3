//! Reading deals and saved runs from files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use warsim::{Deal, Statistics};

use crate::paths::is_dash;

/// Well above any real file, so that a mistaken path or a device is refused and not swallowed.
const MAX_DEAL_BYTES: u64 = 1 << 20;
const MAX_SAVED_BYTES: u64 = 1 << 28;

fn name(path: &Path) -> String {
    if is_dash(path) { "standard input".into() } else { path.display().to_string() }
}

fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if is_dash(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= limit, "it is larger than the limit of {limit} bytes");
    Ok(bytes)
}

pub fn read_statistics(path: &Path) -> Result<Statistics> {
    let parse = |bytes: Vec<u8>| Ok(Statistics::from_bytes(&bytes)?);
    read(path, MAX_SAVED_BYTES)
        .and_then(parse)
        .with_context(|| format!("cannot read {}", name(path)))
}

pub fn read_deal(path: &Path) -> Result<Deal> {
    let parse = |bytes: Vec<u8>| Ok(decode(&bytes)?.parse()?);
    read(path, MAX_DEAL_BYTES)
        .and_then(parse)
        .with_context(|| format!("cannot read {}", name(path)))
}

/// UTF-8, UTF-16 as Notepad and Excel save it, or else one of the old one-byte encodings.
fn decode(bytes: &[u8]) -> Result<String> {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let (units, odd) = bytes.as_chunks();
        ensure!(odd.is_empty(), "it looks like UTF-16, but ends in half a character");
        Ok(String::from_utf16_lossy(&units.iter().copied().map(unit).collect::<Vec<_>>()))
    };
    match bytes {
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            bail!("it is a workbook or an archive: save it as CSV or text")
        }
        [0xff, 0xfe, ..] | [_, 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, ..] => utf16(u16::from_be_bytes),
        _ => Ok(str::from_utf8(bytes)
            .map_or_else(|_| bytes.iter().copied().map(char::from).collect(), Into::into)),
    }
}
