//! Ctrl-C, SIGTERM, and the other signals with which schedulers warn of the end.
//!
//! A signal ends the process at once, until the command calls [`defer`] because it has results to
//! lose. From then on a signal only sets a flag, and the command winds up by itself. However many
//! signals programs send, they count as one request: `timeout`, for one, always sends two. Only a
//! second Ctrl-C at the terminal, or output that nobody reads, cuts the winding up short.

use std::cell::RefCell;
use std::fmt;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

pub use system::{defer, pass_on_ctrl_c, watch};

/// The exit status that shells give to a command stopped by Ctrl-C.
pub const STATUS: u8 = 130;

static IS_ASKED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// Rises as each call to [`may_block`] starts and ends, so it is odd during one.
static WAITS: AtomicU64 = AtomicU64::new(0);

/// The error of a command that a signal stopped. It says how far the command had come.
#[derive(Debug)]
pub struct Interrupted(pub String);

impl fmt::Display for Interrupted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "interrupted after {}", self.0)
    }
}

impl std::error::Error for Interrupted {}

/// Whether a signal has asked the command to stop.
pub fn is_asked() -> bool {
    IS_ASKED.load(SeqCst)
}

/// What a batch's callback answers after a step: stop on a signal, or on a failure, which is kept.
pub fn go_on_unless(
    step: anyhow::Result<()>,
    outcome: &RefCell<anyhow::Result<()>>,
) -> ControlFlow<()> {
    if step.is_err() {
        *outcome.borrow_mut() = step;
    } else if !is_asked() {
        return ControlFlow::Continue(());
    }
    ControlFlow::Break(())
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

#[cfg(unix)]
mod system {
    use std::ffi::c_int;
    use std::io::{self, Write};
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
    use std::sync::{Arc, Mutex, PoisonError, mpsc};
    use std::time::Duration;
    use std::{fs, thread};

    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ};
    use signal_hook::iterator::SignalsInfo;
    use signal_hook::iterator::exfiltrator::WithRawSiginfo;
    use signal_hook::{flag, low_level};

    use super::{IS_ASKED, STATUS, WAITS};

    const TICK: Duration = Duration::from_millis(50);
    /// Ticks are counted instead of time, so that a machine that stalls does not lose a report.
    const MAX_BLOCKED_TICKS: u32 = 40;

    static IS_DEFERRED: Mutex<bool> = Mutex::new(false);
    static IS_WATCHED: AtomicBool = AtomicBool::new(false);
    static CTRL_C_WAS_TYPED: AtomicBool = AtomicBool::new(false);

    /// Starts the thread that receives signals, and returns once it does.
    pub fn watch() {
        // With any handler, a write past `ulimit -f` is an error and does not end the process.
        let _ = flag::register(SIGXFSZ, Arc::<AtomicBool>::default());
        let (ready, is_ready) = mpsc::channel();
        let watcher = small_thread().spawn(move || {
            if let Ok(signals) = SignalsInfo::new(heeded_signals()) {
                let _ = ready.send(());
                supervise(signals);
            }
        });
        IS_WATCHED.store(watcher.is_ok() && is_ready.recv().is_ok(), SeqCst);
    }

    /// From now on a signal only asks the command to stop.
    pub fn defer() -> io::Result<()> {
        *IS_DEFERRED.lock().unwrap_or_else(PoisonError::into_inner) = true;
        if !IS_WATCHED.load(SeqCst) {
            for signal in heeded_signals() {
                flag::register(signal, IS_ASKED.clone())?;
            }
        }
        Ok(())
    }

    /// Dies by SIGINT if Ctrl-C was typed. A shell stops its loop or script only on seeing that.
    pub fn pass_on_ctrl_c() {
        if CTRL_C_WAS_TYPED.load(SeqCst) {
            let _ = low_level::emulate_default_handler(SIGINT);
        }
    }

    fn small_thread() -> thread::Builder {
        thread::Builder::new().stack_size(128 << 10)
    }

    /// Leaves out a signal that the parent set to be ignored, as a script does for `warsim ... &`.
    /// Only Linux can be asked about that without unsafe code. Elsewhere SIGHUP is left to `nohup`.
    fn heeded_signals() -> impl Iterator<Item = c_int> {
        let status = fs::read("/proc/self/status").unwrap_or_default();
        let status = String::from_utf8_lossy(&status);
        let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
        let mask = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok());
        let ignored = mask.unwrap_or(1 << (SIGHUP - 1));
        let signals = [SIGINT, SIGTERM, SIGHUP, SIGUSR1, SIGUSR2, SIGXCPU];
        signals.into_iter().filter(move |signal| ignored >> (signal - 1) & 1 == 0)
    }

    fn supervise(mut signals: SignalsInfo<WithRawSiginfo>) {
        let (mut last_wait, mut blocked_ticks) = (0, 0);
        loop {
            for signal in if super::is_asked() { signals.pending() } else { signals.wait() } {
                // On Linux the terminal's signals come from the kernel, and not from a process.
                #[cfg(any(target_os = "linux", target_os = "android"))]
                let is_from_terminal = signal.si_code > 0;
                // macOS names the terminal's own program as their sender. So where there is a
                // terminal, only the signals of a parent such as `timeout` are known not to be typed.
                #[cfg(not(any(target_os = "linux", target_os = "android")))]
                let is_from_terminal = signal.si_pid as u32 != std::os::unix::process::parent_id()
                    && fs::File::open("/dev/tty").is_ok();
                let was_typed = is_from_terminal && signal.si_signo == SIGINT;
                if was_typed && CTRL_C_WAS_TYPED.swap(true, SeqCst) {
                    end("interrupted again");
                }
                // Holding the lock keeps the command from starting on a file as the process ends.
                let is_deferred = IS_DEFERRED.lock().unwrap_or_else(PoisonError::into_inner);
                if !*is_deferred {
                    end("interrupted");
                }
                IS_ASKED.store(true, SeqCst);
            }
            thread::sleep(TICK);
            let wait = WAITS.load(SeqCst);
            blocked_ticks = if wait % 2 == 1 && wait == last_wait { blocked_ticks + 1 } else { 0 };
            last_wait = wait;
            if blocked_ticks == MAX_BLOCKED_TICKS {
                end("interrupted while the output was blocked, so the rest of it is missing");
            }
        }
    }

    fn end(message: &'static str) -> ! {
        // Standard error may be the very pipe that is blocked, so another thread tries it.
        let (written, is_written) = mpsc::channel();
        let _ = small_thread()
            .spawn(move || written.send(writeln!(io::stderr(), "warsim: {message}").is_ok()));
        let _ = is_written.recv_timeout(TICK * MAX_BLOCKED_TICKS / 2);
        pass_on_ctrl_c();
        low_level::exit(STATUS.into())
    }
}

/// Windows has no SIGTERM that a program could send, and ends a process on Ctrl-C by default.
#[cfg(not(unix))]
mod system {
    use std::io;

    use signal_hook::consts::SIGINT;
    use signal_hook::flag;

    use super::{IS_ASKED, STATUS};

    pub fn watch() {}

    /// From now on the first Ctrl-C only asks the command to stop.
    pub fn defer() -> io::Result<()> {
        flag::register_conditional_shutdown(SIGINT, STATUS.into(), IS_ASKED.clone())?;
        flag::register(SIGINT, IS_ASKED.clone()).map(drop)
    }

    pub fn pass_on_ctrl_c() {}
}
