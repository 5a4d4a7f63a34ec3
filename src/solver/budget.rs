//! What a job may use, and the caller's view of how far it has come.

use crate::engine::cancel::Stop;
use crate::text::counted;
use crate::{Callbacks, Error, Progress};

/// The bytes and the work that each position of the limit allows. A unit of work is about what it
/// takes to add one move to a sum.
const BYTES: u64 = 200;
const WORK: u64 = 5_000;
const WORK_BETWEEN_REPORTS: u64 = 1 << 19;
/// A lower limit allows as much as this one, so that it stops small jobs only by their positions.
const LEAST_ALLOWANCE: u64 = 10_000;
/// Positions are numbered in 32 bits.
const MOST_POSITIONS: u64 = 4_000_000_000;

/// What the [`Progress`] of [`solve_with`](crate::solve_with) is about.
#[derive(Debug)]
pub struct Solving(Option<f64>);

impl Progress<'_, Solving> {
    /// The bound on the error so far. There is none until every position has been found.
    pub fn error_bound(&self) -> Option<f64> {
        self.so_far.0
    }
}

pub(super) struct Budget<'a> {
    pub max_positions: u64,
    pub error_bound: Option<f64>,
    callbacks: Callbacks<'a, Solving>,
    positions: u64,
    work: u64,
    next_report: u64,
}

impl<'a> Budget<'a> {
    pub fn new(max_positions: u64, callbacks: Callbacks<'a, Solving>) -> Self {
        let max_positions = max_positions.min(MOST_POSITIONS);
        Self { max_positions, error_bound: None, callbacks, positions: 0, work: 0, next_report: 0 }
    }

    pub fn max_work(&self) -> u64 {
        self.max_positions.max(LEAST_ALLOWANCE) * WORK
    }

    pub fn hold(&mut self, positions: usize, bytes: u64) -> Result<(), Stop> {
        self.positions = positions as u64;
        self.refuse_if(self.positions > self.max_positions, "more than")?;
        let max_bytes = self.max_positions.max(LEAST_ALLOWANCE) * BYTES;
        self.refuse_if(bytes > max_bytes, "more memory than is allowed for")
    }

    #[inline]
    pub fn spend(&mut self, work: usize) -> Result<(), Stop> {
        self.work += work as u64;
        if self.work < self.next_report { Ok(()) } else { self.report() }
    }

    pub fn report(&mut self) -> Result<(), Stop> {
        self.next_report = self.work + WORK_BETWEEN_REPORTS;
        self.refuse_if(self.work > self.max_work(), "more work than is allowed for")?;
        let so_far = &Solving(self.error_bound);
        let progress = Progress { done: self.positions, total: self.max_positions, so_far };
        Ok(self.callbacks.report(&progress)?)
    }

    pub fn refuse_if(&self, is_too_large: bool, what: &str) -> Result<(), Stop> {
        if !is_too_large {
            return Ok(());
        }
        let limit = counted(self.max_positions, "position");
        let cause = format!("an exact answer needs {what} {limit}");
        Err(Error::limit(cause + ": raise that limit, or sample games instead").into())
    }
}

/// Adds items to a list, with an error and no abort if the system has no memory for them.
pub(super) fn extend<T>(list: &mut Vec<T>, items: impl Iterator<Item = T>) -> Result<(), Stop> {
    let message = "the system has no memory left for an exact answer: sample games instead";
    let more = items.size_hint().0;
    if list.capacity() - list.len() < more {
        // Doubling could take twice the memory that the limit allows.
        list.try_reserve_exact(more + list.len() / 8).map_err(|_| Error::limit(message))?;
    }
    list.extend(items);
    Ok(())
}
