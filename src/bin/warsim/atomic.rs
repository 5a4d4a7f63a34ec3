//! Files that are written whole or not at all: saved runs and plots.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Error, Result, ensure};
use tempfile::TempPath;

use crate::output::{cannot_write, check_unused};
use crate::paths::{self, folder_of, is_dash};

/// A file that another program holds open is tried this often, over five seconds.
const ATTEMPTS: u32 = 100;
const PAUSE: Duration = Duration::from_millis(50);

pub struct Atomic {
    /// As the user wrote it.
    name: PathBuf,
    /// Where any symbolic links lead, so that the links themselves stay.
    target: PathBuf,
}

impl Atomic {
    /// Finds out now whether the file can be written, and that it is none of the `others` in use.
    pub fn new<'a>(path: &Path, others: impl IntoIterator<Item = &'a PathBuf>) -> Result<Self> {
        let file = Self { name: path.into(), target: paths::resolved(path) };
        let check = || {
            check_unused(path, others)?;
            ensure!(
                !is_dash(path) && !path.to_string_lossy().ends_with(std::path::is_separator),
                "it is not a file"
            );
            ensure!(paths::descriptor(path).is_none(), "it is already open for other output");
            match fs::metadata(&file.target) {
                Ok(existing) => {
                    ensure!(existing.is_file(), "it is not a file");
                    ensure!(!existing.permissions().readonly(), "it is read-only");
                    ensure!(
                        !file.is_mounted(),
                        "it is mounted by itself: mount its folder instead"
                    );
                }
                Err(cause) if cause.kind() == ErrorKind::NotFound => {}
                Err(cause) => return Err(cause.into()),
            }
            Ok(file.draft(b"probe").map(drop)?)
        };
        check().with_context(|| cannot_write(path))?;
        Ok(file)
    }

    /// Nothing can take the place of a file that is a mount point, as under `docker -v FILE`.
    /// Trying to link to it from its own folder shows that, and changes nothing.
    fn is_mounted(&self) -> bool {
        let link = self.beside(|path| fs::hard_link(&self.target, path));
        link.is_err_and(|cause| cause.kind() == ErrorKind::CrossesDevices)
    }

    /// Whether the file is gone or holds just these bytes.
    pub fn is_absent_or(&self, bytes: &[u8]) -> bool {
        fs::read(&self.target).ok().is_none_or(|held| held == bytes)
    }

    /// Fails if the file has come to exist, by another run for instance.
    pub fn create(&self, bytes: &[u8]) -> Result<()> {
        let create = || match self.draft(bytes)?.persist_noclobber(&self.target) {
            // That needs hard links or a special rename, and some file systems have neither.
            Err(refused) if !self.target.exists() => self.put_in_place(&refused.path),
            created => created.map_err(io::Error::from).and_then(|()| self.sync_folder()),
        };
        create().with_context(|| cannot_write(&self.name))
    }

    /// Returns false, and changes nothing, if another program is holding the file.
    pub fn replace_unless_busy(&self, bytes: &[u8]) -> Result<bool> {
        match self.draft(bytes).and_then(|draft| self.put_in_place(&draft)) {
            Err(cause) if is_busy(&cause) => Ok(false),
            replaced => replaced.map(|()| true).with_context(|| cannot_write(&self.name)),
        }
    }

    /// Waits a while for a program that is holding the file. If the file still cannot be replaced,
    /// the bytes are kept beside it, and the error says where.
    pub fn replace(&self, bytes: &[u8]) -> Result<()> {
        let mut draft = self.draft(bytes).with_context(|| cannot_write(&self.name))?;
        let mut replaced = self.put_in_place(&draft);
        for _ in 1..ATTEMPTS {
            if replaced.as_ref().is_err_and(is_busy) {
                thread::sleep(PAUSE);
                replaced = self.put_in_place(&draft);
            }
        }
        draft.disable_cleanup(true);
        replaced.map_err(|cause| {
            let kept = draft.exists().then(|| format!(" (kept as {})", draft.display()));
            Error::new(cause).context(cannot_write(&self.name) + &kept.unwrap_or_default())
        })
    }

    /// A complete copy on disk beside the file, ready to take its place.
    fn draft(&self, bytes: &[u8]) -> io::Result<TempPath> {
        let (mut file, path) = self.beside(|path| File::create_new(path))?;
        // Not every user may give a file away, and not every file system has owners or permissions.
        if let Ok(existing) = fs::metadata(&self.target) {
            #[cfg(unix)]
            let _ = fchown(&file, Some(existing.uid()), Some(existing.gid()))
                .or_else(|_| fchown(&file, None, Some(existing.gid())));
            let _ = file.set_permissions(existing.permissions());
        }
        file.write_all(bytes)?;
        file.sync_all().or_else(unless_not_offered).map(|()| path)
    }

    /// Makes a file with a new name in the same folder. It is deleted when its path is dropped.
    fn beside<T>(&self, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<(T, TempPath)> {
        let made =
            tempfile::Builder::new().prefix(".warsim-").make_in(folder_of(&self.target), make);
        made.map(|file| file.into_parts())
    }

    fn put_in_place(&self, draft: &TempPath) -> io::Result<()> {
        fs::rename(draft, &self.target)?;
        self.sync_folder()
    }

    /// Until its folder is on disk, a power cut can undo a rename.
    fn sync_folder(&self) -> io::Result<()> {
        let synced = File::open(folder_of(&self.target)).and_then(|folder| folder.sync_all());
        if cfg!(windows) { Ok(()) } else { synced.or_else(unless_not_offered) }
    }
}

/// Some network drives, and a folder that may not be listed, offer no way to sync.
fn unless_not_offered(cause: io::Error) -> io::Result<()> {
    use ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    matches!(cause.kind(), InvalidInput | PermissionDenied | Unsupported).then_some(()).ok_or(cause)
}

/// Windows, and a Windows share on any system, will not replace a file while a program reads it.
fn is_busy(cause: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    cause.kind() == ErrorKind::ResourceBusy
        || cfg!(windows) && matches!(cause.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
}
