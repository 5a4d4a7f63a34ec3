//! Files that are written whole or not at all: saved runs and plots.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
#[cfg(unix)]
use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Error, Result, ensure};
use tempfile::{Builder, TempPath};

use crate::output::{cannot_write, check_unused};
use crate::paths::{self, folder_of, is_dash};

/// How often a file that another program holds open is tried, if it is waited for.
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
            let is_folder = path.to_string_lossy().ends_with(std::path::is_separator);
            ensure!(!is_dash(path) && !is_folder, "it is not a file");
            ensure!(paths::descriptor(path).is_none(), "it is already open for other output");
            if file.target.try_exists()? {
                Self::check_replaceable(&file.target)?;
            }
            file.draft(b"probe").map(drop).map_err(Error::from)
        };
        check().with_context(|| cannot_write(path))?;
        Ok(file)
    }

    fn check_replaceable(target: &Path) -> Result<()> {
        ensure!(target.is_file(), "it is not a file");
        ensure!(!target.metadata()?.permissions().readonly(), "it is read-only");
        // A rename asks only whether the user may write the folder.
        let refusal = File::options().append(true).open(target).err();
        refusal.filter(|cause| cause.kind() == ErrorKind::PermissionDenied).map_or(Ok(()), Err)?;
        // Nothing can take the place of a file that is a mount point, as under `docker -v FILE`.
        // Trying to link to it from its own folder shows that, and changes nothing.
        let link = Builder::new().make_in(folder_of(target), |it| fs::hard_link(target, it));
        let is_mounted = link.is_err_and(|cause| cause.kind() == ErrorKind::CrossesDevices);
        ensure!(!is_mounted, "it is mounted by itself: mount its folder instead");
        Ok(())
    }

    /// Whether the file is gone or holds just these bytes.
    pub fn is_absent_or(&self, bytes: &[u8]) -> bool {
        fs::read(&self.target).ok().is_none_or(|held| held == bytes)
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
        let mut options = File::options();
        // A draft is private until it has the access of the file that it replaces, if there is one.
        #[cfg(unix)]
        options.mode(if self.target.exists() { 0o600 } else { 0o666 });
        let create = |path: &Path| options.write(true).create_new(true).open(path);
        let draft = Builder::new().prefix(".warsim-").make_in(folder_of(&self.target), create)?;
        let (mut file, path) = draft.into_parts();
        #[cfg(unix)]
        copy_access(&self.target, &file);
        file.write_all(bytes)?;
        file.sync_all().or_else(unless_not_offered).map(|()| path)
    }

    fn put_in_place(&self, draft: &TempPath) -> io::Result<()> {
        fs::rename(draft, &self.target)?;
        // Until its folder is on disk, a power cut can undo a rename.
        let synced = File::open(folder_of(&self.target)).and_then(|folder| folder.sync_all());
        if cfg!(windows) { Ok(()) } else { synced.or_else(unless_not_offered) }
    }
}

/// Gives a draft the owner, the access list and the permissions of the file that it will replace.
/// Not every user may give a file away, and not every file system has these. Where the group or
/// the list cannot be kept, the permissions would be for other people, so only the owner's stay.
#[cfg(unix)]
fn copy_access(from: &Path, to: &File) {
    use xattr::FileExt;

    let Ok(old) = from.metadata() else { return };
    let group = Some(old.gid());
    let _ = fchown(to, Some(old.uid()), group).or_else(|_| fchown(to, None, group));
    let copy_list = |name| match xattr::get(from, name) {
        Ok(Some(list)) => to.set_xattr(name, &list).is_ok(),
        // The draft may have got one from its folder.
        Ok(None) => to.remove_xattr(name).is_ok() || to.get_xattr(name).ok().flatten().is_none(),
        Err(cause) if cause.kind() == ErrorKind::PermissionDenied => false,
        Err(cause) => unless_not_offered(cause).is_ok(),
    };
    let is_alike = to.metadata().is_ok_and(|new| new.gid() == old.gid())
        && ["system.posix_acl_access", "system.nfs4_acl"].into_iter().all(copy_list);
    let mode = old.mode() & if is_alike { 0o777 } else { 0o700 };
    let _ = to.set_permissions(PermissionsExt::from_mode(mode));
}

/// Some network drives, and a folder that may not be listed, offer no way to sync.
fn unless_not_offered(cause: io::Error) -> io::Result<()> {
    use ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    // `Unsupported` covers neither the ENOTSUP of macOS nor the ENOTSUPP of Linux's network drivers.
    let not_supported = if cfg!(target_vendor = "apple") { 45 } else { 524 };
    let is_not_offered = matches!(cause.kind(), InvalidInput | PermissionDenied | Unsupported);
    (is_not_offered || cause.raw_os_error() == Some(not_supported)).then_some(()).ok_or(cause)
}

/// Windows, and a Windows share on any system, will not replace a file while a program reads it.
fn is_busy(cause: &io::Error) -> bool {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    cause.kind() == ErrorKind::ResourceBusy
        || cfg!(windows) && matches!(cause.raw_os_error(), Some(ACCESS_DENIED | SHARING_VIOLATION))
}
