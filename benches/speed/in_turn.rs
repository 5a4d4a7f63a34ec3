//! What criterion measures here: the time on its clock, taken in turn with the plain loop's.
//!
//! A busy machine can run at half speed for seconds on end. So the plain loop runs just before each
//! sample, and a case's speed is the median of the ratios within those pairs.

use std::cell::RefCell;
use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::measurement::{Measurement, ValueFormatter, WallTime};

use crate::plain_loop;

/// The samples of one case.
#[derive(Default)]
pub struct InTurn {
    samples: RefCell<Vec<Sample>>,
}

#[derive(Clone, Copy)]
pub struct Sample {
    /// The plain loop's nanoseconds a turn.
    pub plain: f64,
    pub nanoseconds: f64,
    /// How many times the case ran in that time.
    pub runs: u64,
}
