//! The count of work done, and the deadline.
//!
//! The searches share out work and never time, so a seed gives the same search on a busy machine
//! as on an idle one. The clock only says when to stop. A unit of work is one turn played by the
//! library, which takes about a nanosecond. The constants are the rough cost of everything else.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

pub const GAME: u64 = 60;
pub const ENDLESS_TURN: u64 = 6;
pub const LETTER: u64 = 40;
pub const PATTERN: u64 = 300;
pub const FIT_STEP: u64 = 80;
pub const RESHUFFLED_CARD: u64 = 12;
pub const UNDONE_TURN: u64 = 100;

#[derive(Clone, Copy)]
pub struct Clock {
    start: Instant,
    time: Duration,
}

impl Clock {
    /// The last twentieth of the time is kept for finishing a search: without backward play, its
    /// best games would be shorter, or not even.
    pub fn is_late(self, is_finishing: bool) -> bool {
        let kept = if is_finishing { Duration::ZERO } else { self.time / 20 };
        self.start.elapsed() >= self.time - kept
    }
}

pub struct Effort {
    pub work: u64,
    pub games: u64,
    pub clock: Clock,
    is_finishing: bool,
    next_look_at_clock: u64,
    is_over: bool,
}

impl Effort {
    pub fn new(time: Duration) -> Self {
        let clock = Clock { start: Instant::now(), time };
        Self {
            work: 0,
            games: 0,
            clock,
            is_finishing: false,
            next_look_at_clock: 0,
            is_over: false,
        }
    }

    pub fn spend(&mut self, work: u64) {
        self.work += work;
        if self.work >= self.next_look_at_clock {
            self.next_look_at_clock = self.work + 1_000_000;
            self.look_at_clock();
        }
    }

    pub fn set_finishing(&mut self, is_finishing: bool) {
        self.is_finishing = is_finishing;
        self.look_at_clock();
    }

    pub fn look_at_clock(&mut self) {
        self.is_over = self.clock.is_late(self.is_finishing);
    }

    pub fn stop(&mut self) {
        self.clock.time = Duration::ZERO;
        self.is_over = true;
    }

    /// Whether there is time left, and less than `work` has been done in all.
    pub fn is_below(&self, work: u64) -> bool {
        !self.is_over && self.work < work
    }

    pub fn go_on(&self) -> ControlFlow<()> {
        if self.is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
