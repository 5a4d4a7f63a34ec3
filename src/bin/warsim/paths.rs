//! What a path on the command line stands for.

use std::fs;
use std::iter;
use std::path::{Path, PathBuf};

use same_file::Handle;

/// As many symbolic links in a row as Linux follows.
const MAX_LINKS: usize = 40;

pub const STDOUT: u32 = 1;
pub const STDERR: u32 = 2;

pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The path, and then each path that its symbolic links lead to. The last one need not exist.
fn links(path: &Path) -> impl Iterator<Item = PathBuf> {
    let absolute = |path: &Path| {
        let in_folder = || Some(fs::canonicalize(folder_of(path)).ok()?.join(path.file_name()?));
        in_folder().unwrap_or_else(|| path.into())
    };
    let follow =
        move |link: &PathBuf| Some(absolute(&folder_of(link).join(fs::read_link(link).ok()?)));
    iter::successors(Some(absolute(path)), follow).take(MAX_LINKS + 1)
}

/// The file that writing to `path` would change or create.
pub fn resolved(path: &Path) -> PathBuf {
    links(path).last().unwrap_or_else(|| path.into())
}

/// Opening a named pipe would wait for its other end, so only ordinary files get a handle.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// Whether writing to `output` would change `other`, in which `-` stands for standard input.
pub fn overlaps(output: &Path, other: &Path) -> bool {
    let other_handle = if is_dash(other) { Handle::stdin().ok() } else { handle(other) };
    let is_device = output.exists() && !output.is_file();
    !is_dash(other) && !is_device && resolved(output) == resolved(other)
        || other_handle.is_some_and(|other| handle(output) == Some(other))
}

/// The descriptor by which the shell has already opened `path` for this process, if it has.
///
/// That is 1 for `/dev/stdout`, 3 for `/dev/fd/3`, and 1 for `out` in `warsim ... > out`.
pub fn descriptor(path: &Path) -> Option<u32> {
    let by_name = || {
        let folder = fs::canonicalize("/dev/fd").ok()?;
        links(path).find(|link| folder_of(link) == folder)?.file_name()?.to_str()?.parse().ok()
    };
    let by_file = || {
        let file = handle(path)?;
        let mut streams = [(STDOUT, Handle::stdout()), (STDERR, Handle::stderr())].into_iter();
        streams.find(|(_, stream)| stream.as_ref().is_ok_and(|it| *it == file)).map(|it| it.0)
    };
    by_file().or_else(by_name)
}
