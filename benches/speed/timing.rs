//! Criterion's measurements, each between a run of the plain loop and one of the baseline.
//!
//! A shared machine can run at half speed for seconds on end. So the two sides of a ratio are timed
//! in turn, and a case's speed is the median of the ratios within those pairs.

use std::cell::Cell;
use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::measurement::{Measurement, ValueFormatter, WallTime};

use crate::cases::Case;
use crate::plain_loop;

/// Criterion's clock, which also lets us see the last measurement that was made with it.
#[derive(Debug, Default)]
pub struct Clock {
    last: Cell<Duration>,
}

impl Measurement for &Clock {
    type Intermediate = Instant;
    type Value = Duration;

    fn start(&self) -> Instant {
        WallTime.start()
    }

    fn end(&self, started: Instant) -> Duration {
        self.last.set(WallTime.end(started));
        self.last.get()
    }

    fn add(&self, first: &Duration, second: &Duration) -> Duration {
        WallTime.add(first, second)
    }

    fn zero(&self) -> Duration {
        WallTime.zero()
    }

    fn to_f64(&self, value: &Duration) -> f64 {
        WallTime.to_f64(value)
    }

    fn formatter(&self) -> &dyn ValueFormatter {
        WallTime.formatter()
    }
}

/// The nanoseconds of a turn of the plain loop, of a run of a case just after, and of one of the
/// case's games in the baseline after that.
#[derive(Debug)]
pub struct Sample {
    plain_turn: f64,
    run: f64,
    baseline_game: Option<f64>,
}

impl Clock {
    /// `measure` times some runs of a case on this clock, and says how many. `baseline` times as many.
    pub fn sample(
        &self,
        measure: impl FnOnce() -> u32,
        baseline: impl FnOnce(u32) -> Option<f64>,
    ) -> Sample {
        let turns =
            self.time(|| black_box(plain_loop::play(plain_loop::GAMES, black_box(1)))).turns;
        let plain_turn = self.last_nanoseconds() / turns as f64;
        let runs = measure();
        Sample {
            plain_turn,
            run: self.last_nanoseconds() / f64::from(runs),
            baseline_game: baseline(runs),
        }
    }

    pub fn time<R>(&self, work: impl FnOnce() -> R) -> R {
        let started = self.start();
        let result = work();
        self.end(started);
        result
    }

    fn last_nanoseconds(&self) -> f64 {
        self.to_f64(&self.last.get())
    }
}

/// The medians of a case's samples. The times are in nanoseconds.
pub struct Speed<'a> {
    pub case: &'a Case,
    pub mean_turns: f64,
    pub turn: f64,
    pub plain_turn: f64,
    /// How many times as fast as the plain loop it is, per turn.
    pub ratio: f64,
    /// How many times as fast as in the baseline it is, if that has the case.
    pub of_baseline: Option<f64>,
}

impl<'a> Speed<'a> {
    /// `None` if the case was not run.
    pub fn of(case: &'a Case, samples: &[Sample]) -> Option<Self> {
        let run = median(samples.iter().map(|sample| sample.run))?;
        let turns = (case.count_turns)() as f64;
        Some(Self {
            case,
            mean_turns: turns / case.games as f64,
            turn: run / turns,
            plain_turn: median(samples.iter().map(|sample| sample.plain_turn))?,
            ratio: median(samples.iter().map(|sample| sample.plain_turn * turns / sample.run))?,
            of_baseline: median(
                samples
                    .iter()
                    .filter_map(|it| Some(it.baseline_game? * case.games as f64 / it.run)),
            ),
        })
    }
}

pub fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}
