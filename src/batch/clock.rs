//! When a progress report is due.

use std::time::{Duration, Instant};

/// The longest that a caller goes without a chance to cancel.
pub(super) const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);

/// WebAssembly in a browser has no clock, and asking for the time there is a trap.
const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// The time of the last report.
pub(super) struct LastReport(Option<Instant>);

impl LastReport {
    pub fn now() -> Self {
        Self(HAS_CLOCK.then(Instant::now))
    }

    /// Without a clock, a report is always due.
    pub fn is_old(&self) -> bool {
        self.0.is_none_or(|time| time.elapsed() >= PROGRESS_INTERVAL)
    }
}
