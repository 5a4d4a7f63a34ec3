//! How many threads the limits on memory leave room for.

use std::fs;

const MIB: u64 = 1 << 20;

/// Each limit's line in /proc/self/limits, the line of its use in /proc/self/status, and what a
/// thread needs of it. glibc reserves 64 MiB of addresses for each thread's heap, and twice that
/// for a moment to align it.
const LIMITS: [(&str, &str, u64); 2] =
    [("Max address space", "VmSize:", 144 * MIB), ("Max data size", "VmData:", 16 * MIB)];

/// At most `wanted`. One or none means playing on the caller's thread.
///
/// A thread that starts and then cannot allocate aborts the whole process, in the standard library
/// before any of our code runs. So under `ulimit -v` or `ulimit -d` we start only those that are
/// sure to fit. Linux states the limits in /proc; elsewhere there is nothing to read.
pub(super) fn threads_that_fit(wanted: usize) -> usize {
    if wanted < 2 || !cfg!(any(target_os = "linux", target_os = "android")) {
        return wanted;
    }
    let limits = read("/proc/self/limits");
    let room = LIMITS.into_iter().filter_map(|(limit, used, per_thread)| {
        let limit = number_after(&limits, limit)?;
        let used = number_after(&read("/proc/self/status"), used)? * 1024;
        // One share is left for the caller.
        Some((limit.saturating_sub(used) / per_thread).saturating_sub(1))
    });
    room.fold(wanted as u64, u64::min) as usize
}

/// Nothing if the file cannot be read. The status has the program's name, which may be any bytes.
fn read(path: &str) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
}

/// `None` also for a limit that is `unlimited`.
fn number_after(text: &str, label: &str) -> Option<u64> {
    text.lines().find_map(|line| line.strip_prefix(label))?.split_whitespace().next()?.parse().ok()
}
