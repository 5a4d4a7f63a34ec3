//! What a job may use, and the caller's view of how far it has come.

use crate::text::counted;
use crate::{Callbacks, Error, Progress};

/// What each position of the limit allows: bytes, turns played to find moves, and moves summed.
const BYTES: u64 = 200;
const TURNS: u64 = 100;
const SUMS: u64 = 5_000;
/// A lower limit allows as much as this one, so that it stops small jobs only by their positions.
const LEAST_ALLOWANCE: u64 = 100_000;
/// Positions are numbered in 32 bits.
const MOST_POSITIONS: u64 = 4_000_000_000;
/// A turn takes about as long as this many sums.
const SUMS_IN_A_TURN: u64 = 16;
const SUMS_BETWEEN_REPORTS: u64 = 1 << 19;

pub(super) enum Stop {
    Cancelled,
    TooLarge(Excess),
}

/// What a job has too much of.
pub(super) enum Excess {
    Positions,
    Moves,
    Bytes,
    Sums,
    /// The system has less memory than the limit allows.
    Memory,
}

/// What the [`Progress`] of [`solve_with`](crate::solve_with) is about. Its
/// [`done`](Progress::done) is the number of positions found.
#[derive(Debug)]
pub struct Solving {
    error_bound: Option<f64>,
}

impl Progress<'_, Solving> {
    /// The bound on the error so far. There is none until every position has been found.
    pub fn error_bound(&self) -> Option<f64> {
        self.so_far.error_bound
    }
}

pub(super) struct Budget<'a> {
    pub max_positions: u64,
    callbacks: Callbacks<'a, Solving>,
    positions: u64,
    error_bound: Option<f64>,
    turns: u64,
    sums: u64,
    next_report: u64,
}

impl<'a> Budget<'a> {
    pub fn new(max_positions: u64, callbacks: Callbacks<'a, Solving>) -> Self {
        let (max_positions, error_bound) = (max_positions.min(MOST_POSITIONS), None);
        Self {
            max_positions,
            callbacks,
            positions: 0,
            error_bound,
            turns: 0,
            sums: 0,
            next_report: 0,
        }
    }

    pub fn max_turns(&self) -> u64 {
        self.allowance(TURNS)
    }

    fn allowance(&self, for_each_position: u64) -> u64 {
        self.max_positions.max(LEAST_ALLOWANCE) * for_each_position
    }

    pub fn hold(&mut self, positions: usize, bytes: u64) -> Result<(), Stop> {
        self.positions = positions as u64;
        refuse_if(self.positions > self.max_positions, Excess::Positions)?;
        refuse_if(bytes > self.allowance(BYTES), Excess::Bytes)
    }

    pub fn spend_turn(&mut self) -> Result<(), Stop> {
        self.turns += 1;
        refuse_if(self.turns > self.max_turns(), Excess::Moves)?;
        self.spend_sums(0)
    }

    pub fn spend_sums(&mut self, sums: usize) -> Result<(), Stop> {
        self.sums += sums as u64;
        let work = self.sums + self.turns * SUMS_IN_A_TURN;
        if work < self.next_report {
            return Ok(());
        }
        self.next_report = work + SUMS_BETWEEN_REPORTS;
        refuse_if(self.sums > self.allowance(SUMS), Excess::Sums)?;
        self.report()
    }

    pub fn set_error_bound(&mut self, bound: f64) {
        self.error_bound = bound.is_finite().then_some(bound);
    }

    pub fn report(&mut self) -> Result<(), Stop> {
        let so_far = &Solving { error_bound: self.error_bound };
        let progress = Progress { done: self.positions, total: self.max_positions, so_far };
        self.callbacks.report(&progress).map_err(|_| Stop::Cancelled)
    }

    pub fn error(&self, excess: Excess) -> Error {
        let limit = format!("the limit of {}", counted(self.max_positions, "position"));
        let cause = match excess {
            Excess::Positions => format!("is past {limit}"),
            Excess::Moves => format!("has more moves than {limit} allows"),
            Excess::Bytes => format!("needs more memory than {limit} allows"),
            Excess::Sums => format!("needs more arithmetic than {limit} allows"),
            Excess::Memory => {
                return Error::limit("no memory is left for an exact answer: sample games instead");
            }
        };
        Error::limit(format!("an exact answer {cause}: raise the limit, or sample games instead"))
    }
}

pub(super) fn refuse_if(is_too_large: bool, excess: Excess) -> Result<(), Stop> {
    if is_too_large { Err(Stop::TooLarge(excess)) } else { Ok(()) }
}

/// Makes room for more items, with an error and no abort if the system has none.
pub(super) fn reserve<T>(list: &mut Vec<T>, more: usize) -> Result<(), Stop> {
    refuse_if(list.try_reserve(more).is_err(), Excess::Memory)
}

pub(super) fn push<T>(list: &mut Vec<T>, item: T) -> Result<(), Stop> {
    reserve(list, 1).map(|()| list.push(item))
}

pub(super) fn filled<T: Clone>(item: T, count: usize) -> Result<Vec<T>, Stop> {
    let mut list = Vec::new();
    reserve(&mut list, count)?;
    list.resize(count, item);
    Ok(list)
}
