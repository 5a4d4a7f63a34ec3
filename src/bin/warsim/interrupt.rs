//! Ctrl-C, SIGTERM, and the other signals with which schedulers warn of the end.
//!
//! A signal ends the process at once, until the command calls [`defer`] because it has results to
//! lose. From then on a signal only sets a flag, and the command winds up by itself. However many
//! signals programs send, they count as one request: `timeout`, for one, always sends two. Only
//! output that nobody reads cuts the winding up short.

use std::cell::RefCell;
use std::ffi::c_int;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};
use std::time::Duration;
use std::{fs, io, thread};

use anyhow::Result;
use signal_hook::consts::signal::*;
use signal_hook::{flag, low_level};

use crate::exit::INTERRUPTED;

const TICK: Duration = Duration::from_millis(50);
/// Ticks are counted instead of time, so that a machine that stalls does not lose a report.
const MAX_BLOCKED_TICKS: u32 = 40;

static ENDS_AT_ONCE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(true.into()));
static IS_ASKED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static HAD_SIGINT: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// Rises as each call to [`may_block`] starts and ends, so it is odd during one.
static WAITS: AtomicU64 = AtomicU64::new(0);

pub fn watch() -> io::Result<()> {
    for signal in heeded_signals() {
        if signal == SIGINT {
            flag::register(signal, HAD_SIGINT.clone())?;
        }
        if signal == SIGINT && has_terminal() {
            flag::register_conditional_default(signal, ENDS_AT_ONCE.clone())?;
        }
        flag::register_conditional_shutdown(signal, INTERRUPTED.into(), ENDS_AT_ONCE.clone())?;
        flag::register(signal, IS_ASKED.clone())?;
    }
    // With any handler, a write past `ulimit -f` is an error and does not end the process.
    #[cfg(unix)]
    flag::register(SIGXFSZ, Arc::default())?;
    // A run can do without this thread, should the system refuse it.
    let _ = thread::Builder::new().spawn(end_if_blocked);
    Ok(())
}

/// From now on a signal only asks the command to stop.
pub fn defer() {
    ENDS_AT_ONCE.store(false, SeqCst);
}

/// Whether a signal has asked the command to stop.
pub fn is_asked() -> bool {
    IS_ASKED.load(SeqCst)
}

/// What a callback answers after a step: stop on a signal, or on a failure, which is kept.
pub fn go_on_unless(step: Result<()>, outcome: &RefCell<Result<()>>) -> ControlFlow<()> {
    let stops = step.is_err() || is_asked();
    if step.is_err() {
        *outcome.borrow_mut() = step;
    }
    if stops { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

/// Runs a step that another program can hold up for ever, such as a write to a full pipe.
///
/// It is for the main thread, and calls must not be nested.
pub fn may_block<T>(step: impl FnOnce() -> T) -> T {
    WAITS.fetch_add(1, SeqCst);
    let result = step();
    WAITS.fetch_add(1, SeqCst);
    result
}

/// Dies by SIGINT if that may have been typed. A shell stops its loop or script only on seeing that.
pub fn pass_on_ctrl_c() {
    if HAD_SIGINT.load(SeqCst) && has_terminal() {
        let _ = low_level::emulate_default_handler(SIGINT);
    }
}

fn has_terminal() -> bool {
    cfg!(unix) && fs::File::open("/dev/tty").is_ok()
}

/// It says nothing, since standard error may be the very pipe that is blocked.
fn end_if_blocked() {
    let (mut last_wait, mut blocked_ticks) = (0, 0);
    while blocked_ticks < MAX_BLOCKED_TICKS {
        thread::sleep(TICK);
        let wait = WAITS.load(SeqCst);
        let is_blocked = is_asked() && wait % 2 == 1 && wait == last_wait;
        (last_wait, blocked_ticks) = (wait, if is_blocked { blocked_ticks + 1 } else { 0 });
    }
    pass_on_ctrl_c();
    low_level::exit(INTERRUPTED.into())
}

/// Leaves out a signal that the parent set to be ignored, as a script does for `warsim ... &`.
/// Only Linux can be asked about that without unsafe code. Elsewhere SIGHUP is left to `nohup`.
#[cfg(unix)]
fn heeded_signals() -> impl Iterator<Item = c_int> {
    let status = fs::read("/proc/self/status").unwrap_or_default();
    let status = String::from_utf8_lossy(&status);
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let mask = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    let ignored = mask.unwrap_or(1 << (SIGHUP - 1));
    let signals = [SIGINT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2, SIGXCPU];
    signals.into_iter().filter(move |signal| ignored >> (signal - 1) & 1 == 0)
}

#[cfg(not(unix))]
fn heeded_signals() -> [c_int; 1] {
    [SIGINT]
}
