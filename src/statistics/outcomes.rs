//! Games counted by outcome, and the estimates that follow from counts.

use std::fmt;

use crate::cards::seat::MAX_SEATS;
use crate::{Outcome, Seat};

/// A mean or a share, with its standard error where it has one.
///
/// It prints as `177.43 ± 0.13`: to the precision asked for, or to two digits of the error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub(super) value: f64,
    pub(super) standard_error: Option<f64>,
}

impl Estimate {
    /// The value. It is always a finite number.
    pub fn value(&self) -> f64 {
        self.value
    }

    /// The standard error. A census has none, as it is no sample, and neither has a single game.
    pub fn standard_error(&self) -> Option<f64> {
        self.standard_error
    }

    pub(super) fn in_percent(self) -> Self {
        let standard_error = self.standard_error.map(|error| error * 100.0);
        Self { value: self.value * 100.0, standard_error }
    }

    /// Decimals that show two digits of the standard error.
    pub(super) fn decimals(self) -> usize {
        let error = self.standard_error.filter(|&error| error > 0.0);
        error.map_or(3, |error| (1.0 - error.log10().floor()).max(1.0) as usize)
    }

    pub(super) fn share(part: u64, whole: u64, sampled: bool) -> Option<Self> {
        let value = (whole > 0 && part <= whole).then(|| part as f64 / whole as f64)?;
        let error = || (value * (1.0 - value) / (whole - 1) as f64).sqrt();
        Some(Self { value, standard_error: (sampled && whole > 1).then(error) })
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = f.precision().unwrap_or_else(|| self.decimals());
        write!(f, "{:.decimals$}", self.value)?;
        self.standard_error.map_or(Ok(()), |error| write!(f, " ± {error:.decimals$}"))
    }
}

/// Draws, cycles and unfinished games, and then the wins by seat.
type Counts = [u64; WINS + MAX_SEATS];

const DRAWS: usize = 0;
const CYCLES: usize = 1;
const UNFINISHED: usize = 2;
pub(super) const WINS: usize = 3;

/// Where in [`Counts`] an outcome is counted.
#[inline(always)]
pub(super) fn slot(outcome: Outcome) -> usize {
    match outcome {
        Outcome::Win(seat) => WINS + seat.index(),
        Outcome::Draw => DRAWS,
        Outcome::Cycle { .. } => CYCLES,
        Outcome::Unfinished => UNFINISHED,
    }
}

pub(super) fn add(total: &mut [u64], more: &[u64]) {
    total.iter_mut().zip(more).for_each(|(total, more)| *total += more);
}

/// A set of games, counted by outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Outcomes {
    pub(super) counts: Counts,
    sampled: bool,
}

impl Outcomes {
    pub(super) fn sum<'a>(rows: impl IntoIterator<Item = &'a [u64]>, sampled: bool) -> Self {
        let mut counts = Counts::default();
        rows.into_iter().for_each(|row| add(&mut counts, row));
        Self { counts, sampled }
    }

    /// All the games in the set.
    pub fn games(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The games that this player won. A seat that is not dealt in has none.
    pub fn wins(&self, seat: Seat) -> u64 {
        self.counts[WINS + seat.index()]
    }

    /// The drawn games.
    pub fn draws(&self) -> u64 {
        self.counts[DRAWS]
    }

    /// The games proven endless.
    pub fn cycles(&self) -> u64 {
        self.counts[CYCLES]
    }

    /// The games that reached the limit.
    pub fn unfinished(&self) -> u64 {
        self.counts[UNFINISHED]
    }

    /// The won and drawn games, which are those that lengths, cards and wars cover.
    pub fn finished(&self) -> u64 {
        self.games() - self.cycles() - self.unfinished()
    }

    /// The player's wins over all the games in the set, if there are any.
    pub fn win_chance(&self, seat: Seat) -> Option<Estimate> {
        self.share(self.wins(seat))
    }

    /// The share of the set that `games` games make up, unless the set is empty or smaller.
    pub fn share(&self, games: u64) -> Option<Estimate> {
        Estimate::share(games, self.games(), self.sampled)
    }
}
