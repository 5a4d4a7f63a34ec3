//! Games counted by outcome.

use crate::cards::seat::MAX_SEATS;
use crate::{Estimate, Outcome, Seat};

/// Draws, cycles and unfinished games, and then the wins by seat.
type Counts = [u64; WINS + MAX_SEATS];

const DRAWS: usize = 0;
const CYCLES: usize = 1;
const UNFINISHED: usize = 2;
pub(super) const WINS: usize = 3;

/// Where in [`Counts`] an outcome is counted.
#[inline(always)]
pub(crate) fn slot(outcome: Outcome) -> usize {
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
    pub(crate) counts: Counts,
    pub(crate) sampled: bool,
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
