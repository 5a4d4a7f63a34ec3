//! The progress bar, which shows only on a terminal.

use std::fmt;

use anyhow::Result;
use indicatif::{HumanCount, ProgressBar, ProgressState, ProgressStyle};

use crate::interrupt::may_block;

const BAR: &str = "{bar:20} {percent:>3} %  {human_pos} games  {rate}  {eta} left";

/// It clears itself when it is dropped.
pub struct Bar(ProgressBar);

impl Bar {
    pub fn new(done: u64, total: u64) -> Result<Self> {
        let rate = |state: &ProgressState, to: &mut dyn fmt::Write| {
            let _ = write!(to, "{}/s", HumanCount(state.per_sec() as u64));
        };
        let bar = ProgressBar::new(total)
            .with_style(ProgressStyle::with_template(BAR)?.with_key("rate", rate))
            .with_position(done);
        may_block(|| {
            // Resumed games must not count toward the rate.
            bar.tick();
            bar.reset_eta();
            if done > 0 {
                bar.println(format!("Resuming after {} games", HumanCount(done)));
            }
        });
        Ok(Self(bar))
    }

    pub fn show(&self, done: u64) {
        may_block(|| self.0.set_position(done));
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        may_block(|| self.0.finish_and_clear());
    }
}
