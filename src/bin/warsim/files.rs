//! Reading and writing files without losing anything.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, bail, ensure};
use tempfile::NamedTempFile;
use warsim::{Deal, ErrorKind, Statistics};

/// Well above any real file, so that a mistaken path or a device is refused and not swallowed.
const MAX_DEAL_BYTES: u64 = 1 << 20;
const MAX_SAVED_BYTES: u64 = 1 << 28;

pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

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

/// Runs `print` on buffered standard output.
pub fn to_stdout(print: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    print(&mut out).and_then(|()| out.flush()).map_err(|cause| write_failure(Path::new("-"), cause))
}

/// The reader of standard output, such as `head`, has seen all that it wants. That is no failure.
#[derive(Debug)]
pub struct ClosedPipe;

impl fmt::Display for ClosedPipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("standard output was closed")
    }
}

pub fn write_failure(path: &Path, cause: io::Error) -> Error {
    match cause.kind() {
        io::ErrorKind::BrokenPipe if is_dash(path) => Error::msg(ClosedPipe),
        _ if is_dash(path) => Error::new(cause).context("cannot write to standard output"),
        _ => Error::new(cause).context(format!("cannot write {}", path.display())),
    }
}

/// Whether a file starts as saved statistics do.
pub fn is_saved_run(path: &Path) -> bool {
    let mut start = [0; 8];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && Statistics::from_bytes(&start).is_err_and(|error| error.kind() == ErrorKind::Truncated)
}

/// The file that writing to `path` would change.
fn resolved(path: &Path) -> PathBuf {
    let in_folder = || Some(fs::canonicalize(folder_of(path)).ok()?.join(path.file_name()?));
    fs::canonicalize(path).ok().or_else(in_folder).unwrap_or_else(|| path.into())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A file that is written whole or not at all.
pub struct Atomic(PathBuf);

impl Atomic {
    /// Finds out now whether the file can be written, and that it is none of the `others` in use.
    pub fn new<'a>(path: &Path, others: impl IntoIterator<Item = &'a PathBuf>) -> Result<Self> {
        let file = Self(resolved(path));
        let check = || {
            ensure!(
                others.into_iter().all(|other| resolved(other) != file.0),
                "the command also uses it for something else"
            );
            ensure!(
                !is_dash(path) && !path.to_string_lossy().ends_with(std::path::is_separator),
                "it is not a file"
            );
            match fs::metadata(&file.0) {
                Ok(existing) => {
                    ensure!(existing.is_file(), "it is not a file");
                    ensure!(!existing.permissions().readonly(), "it is read-only");
                }
                Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
                Err(cause) => return Err(cause.into()),
            }
            Ok(file.draft(b"probe").map(drop)?)
        };
        check().with_context(|| format!("cannot write {}", path.display()))?;
        Ok(file)
    }

    /// Whether the file is gone or holds just these bytes.
    pub fn is_absent_or(&self, bytes: &[u8]) -> bool {
        fs::read(&self.0).ok().is_none_or(|held| held == bytes)
    }

    pub fn replace(&self, bytes: &[u8]) -> Result<()> {
        self.finish(self.draft(bytes).and_then(|draft| Ok(draft.persist(&self.0)?)))
    }

    /// Fails if the file has come to exist, by another run for instance.
    pub fn create(&self, bytes: &[u8]) -> Result<()> {
        self.finish(self.draft(bytes).and_then(|draft| Ok(draft.persist_noclobber(&self.0)?)))
    }

    fn finish(&self, written: io::Result<File>) -> Result<()> {
        written.map(drop).map_err(|cause| write_failure(&self.0, cause))
    }

    /// A complete copy on disk beside the file, ready to take its place.
    fn draft(&self, bytes: &[u8]) -> io::Result<NamedTempFile> {
        let create = |path: &Path| File::create_new(path);
        let mut draft =
            tempfile::Builder::new().prefix(".warsim-").make_in(folder_of(&self.0), create)?;
        if let Ok(existing) = fs::metadata(&self.0) {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        draft.as_file_mut().write_all(bytes)?;
        draft.as_file().sync_all()?;
        Ok(draft)
    }
}
