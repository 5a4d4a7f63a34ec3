//! Reading deals and saved runs from files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytes;
use warsim::{Position, Statistics};

use crate::cards::read_position;
use crate::paths::is_dash;

/// Well above any real file, so that a mistaken path or a device is refused and not swallowed.
const MAX_DEAL_BYTES: u64 = 1 << 20;
const MAX_SAVED_BYTES: u64 = 1 << 28;

pub fn cannot_read(path: &Path) -> String {
    let name = if is_dash(path) { "standard input".into() } else { path.to_string_lossy() };
    format!("cannot read {name}")
}

fn open(path: &Path) -> Result<Box<dyn Read + Send>> {
    if is_dash(path) {
        return Ok(Box::new(io::stdin()));
    }
    ensure!(!path.is_dir(), "it is a folder");
    Ok(Box::new(File::open(path)?))
}

/// Text in UTF-8, or in UTF-16 with its byte order mark. Other bytes pass as they are.
pub fn open_text(path: &Path) -> Result<impl Read + Send + use<>> {
    open(path).map(DecodeReaderBytes::new)
}

fn read(source: Result<impl Read>, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source?.take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= limit, "it is larger than the limit of {limit} bytes");
    Ok(bytes)
}

pub fn read_statistics(path: &Path) -> Result<Statistics> {
    let parse = |bytes: Vec<u8>| Ok(Statistics::from_bytes(&bytes)?);
    read(open(path), MAX_SAVED_BYTES).and_then(parse).with_context(|| cannot_read(path))
}

pub fn read_deal(path: &Path, players: Option<usize>) -> Result<Position> {
    let parse = |bytes: Vec<u8>| Ok(read_position(&String::from_utf8_lossy(&bytes), players)?);
    read(open_text(path), MAX_DEAL_BYTES).and_then(parse).with_context(|| cannot_read(path))
}
