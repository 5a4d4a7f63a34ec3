//! Output that is written as it comes: standard output, and files of rows.

use std::fmt;
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, ensure};

use crate::exit::Exit;
use crate::interrupt::may_block;
use crate::paths::{self, STDERR, STDOUT, is_dash};

/// docs/stored-format.md fixes these first bytes for good.
const SAVED_RUN_MAGIC: &[u8; 8] = b"warsim\r\n";

/// A buffered file or pipe, whose errors name it.
pub struct Stream {
    out: BufWriter<Blockable>,
    path: PathBuf,
}

impl Stream {
    pub fn stdout() -> Self {
        Self::new(Box::new(io::stdout()), Path::new("-"))
    }

    /// Empties or creates the file, unless the shell has opened it: then its `>` or `>>` holds.
    pub fn create<'a>(path: &Path, others: impl IntoIterator<Item = &'a PathBuf>) -> Result<Self> {
        if is_dash(path) {
            // `warsim play --deals F >> F` would go on to read its own output.
            let unused = check_unused(Path::new("/dev/stdout"), others);
            return unused.map(|()| Self::stdout()).with_context(|| cannot_write(path));
        }
        let open = || -> Result<Box<dyn Write>> {
            check_unused(path, others)?;
            check_not_saved_run(path)?;
            Ok(match paths::descriptor(path) {
                Some(STDOUT) => Box::new(io::stdout()),
                Some(STDERR) => Box::new(io::stderr()),
                Some(_) => Box::new(may_block(|| File::options().append(true).open(path))?),
                None => Box::new(may_block(|| File::create(path))?),
            })
        };
        Ok(Self::new(open().with_context(|| cannot_write(path))?, path))
    }

    fn new(out: Box<dyn Write>, path: &Path) -> Self {
        Self { out: BufWriter::with_capacity(1 << 16, Blockable(out)), path: path.into() }
    }

    pub fn write(&mut self, print: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        print(&mut self.out).map_err(|cause| self.explain(cause))
    }

    pub fn explain(&self, cause: io::Error) -> Error {
        match cause.kind() {
            io::ErrorKind::BrokenPipe if is_dash(&self.path) => Error::msg(Exit::ClosedPipe),
            _ => Error::new(cause).context(cannot_write(&self.path)),
        }
    }

    pub fn flush(&mut self) -> Result<()> {
        self.write(|out| out.flush())
    }
}

/// For a writer that owns the stream, and passes its errors to [`Stream::explain`].
impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// A writer that cannot keep a signal from ending the process.
struct Blockable(Box<dyn Write>);

impl Write for Blockable {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        may_block(|| self.0.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        may_block(|| self.0.flush())
    }
}

/// Runs `print` on buffered standard output.
pub fn to_stdout(print: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = Stream::stdout();
    out.write(print).and_then(|()| out.flush())
}

/// Prints on standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn complain(message: impl fmt::Display) {
    let line = format!("warsim: {message}\n");
    let _ = may_block(|| io::stderr().write_all(line.as_bytes()));
}

pub fn cannot_write(path: &Path) -> String {
    let name = if is_dash(path) { "to standard output".into() } else { path.to_string_lossy() };
    format!("cannot write {name}")
}

/// Refuses an output file that is one of the `others` that the command reads or writes.
pub fn check_unused<'a>(path: &Path, others: impl IntoIterator<Item = &'a PathBuf>) -> Result<()> {
    let is_used = others.into_iter().any(|other| paths::overlaps(path, other));
    ensure!(!is_used, "the command also uses it for something else");
    Ok(())
}

/// Refuses to write over a file that starts as saved statistics do, even a damaged one.
pub fn check_not_saved_run(path: &Path) -> Result<()> {
    let mut start = [0; SAVED_RUN_MAGIC.len()];
    let was_read =
        path.is_file() && File::open(path).and_then(|mut it| it.read_exact(&mut start)).is_ok();
    ensure!(!(was_read && start == *SAVED_RUN_MAGIC), "it holds a saved run");
    Ok(())
}
