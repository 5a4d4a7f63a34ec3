//! Many games at once, with exactly the results of [`crate::game`].
//!
//! `supply` deals blocks of games. `lanes` plays 32 of them side by side with vector instructions,
//! and `scalar` plays one at a time: on other CPUs, close to the limit, and to prove cycles.

mod lanes;
mod scalar;
mod simd;
mod supply;
#[cfg(test)]
mod tests;
mod watch;

use std::fmt;
use std::str::FromStr;

use crate::dealing::strength::Strength;
use crate::text::{check_size, expected};
use crate::{Dealer, Error, GameResult, Rules};
use lanes::Lanes;
use scalar::Scalar;
use simd::{Native, Simd};
use supply::Supply;
use watch::Watch;
pub(crate) use watch::{Cancelled, Poll};

/// The code that plays a batch. Every kernel gives the same results.
///
/// As text it is `auto` or `portable`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// The fastest that this CPU can run.
    #[default]
    Auto,
    /// The one that uses no special instructions.
    Portable,
}

impl Kernel {
    /// The name of the code that runs on this machine, such as `avx2`, `neon` or `portable`.
    pub fn name(self) -> &'static str {
        self.cpu().map_or("portable", |_| Native::NAME)
    }

    fn cpu(self) -> Option<Native> {
        Native::detect().filter(|_| self == Self::Auto)
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Auto => "auto",
            Self::Portable => "portable",
        })
    }
}

impl FromStr for Kernel {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        check_size(text)?;
        let named = |kernel: &Self| kernel.to_string().eq_ignore_ascii_case(text.trim());
        let known = [Self::Auto, Self::Portable].into_iter().find(named);
        known.ok_or_else(|| {
            expected(
                &format!("`auto` (which is {} on this CPU) or `portable`", Self::Auto.name()),
                text,
            )
        })
    }
}

/// What a batch plays.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub rules: &'a Rules,
    pub dealer: &'a Dealer,
    pub seed: u64,
    pub kernel: Kernel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Played {
    pub seed: u64,
    pub game: u64,
    /// Of player 1's starting hand.
    pub strength: Strength,
    pub result: GameResult,
}

/// Takes each game as it ends, in no particular order.
pub(crate) trait Sink {
    fn record(&mut self, played: Played);
}

/// One thread's buffers and tables.
pub(crate) struct Player<'a> {
    job: Job<'a>,
    cpu: Option<Native>,
    supply: Box<Supply<'a>>,
    lanes: Option<Box<Lanes>>,
}

impl<'a> Player<'a> {
    pub fn new(job: Job<'a>) -> Self {
        let cpu = job.kernel.cpu();
        Self {
            job,
            cpu,
            supply: Box::new(Supply::new(job)),
            lanes: cpu.and_then(|_| Lanes::new(job)),
        }
    }

    /// Plays a range of games that the dealer has.
    pub fn play(
        &mut self,
        first_game: u64,
        games: u64,
        sink: &mut impl Sink,
        poll: Poll,
    ) -> Result<(), Cancelled> {
        let (supply, mut scalar) = (&mut *self.supply, Scalar::new(self.job, Watch::new(poll)));
        supply.start(first_game, games);
        match (self.cpu, &mut self.lanes) {
            (Some(cpu), Some(lanes)) => lanes.play(cpu, supply, &mut scalar, sink),
            _ => scalar.play(self.cpu, supply, sink),
        }
    }
}
