//! Games counted by some measure of the deal and by outcome.

use std::iter;

use super::outcomes::{Outcomes, WINS, add, slot};
use crate::Outcome;

/// A row for each value of the measure. Rows are only as wide as the players need, which keeps
/// those of a game of two within few cache lines.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Table {
    pub counts: Vec<u64>,
    width: usize,
}

impl Table {
    pub fn new(rows: usize, players: usize) -> Self {
        let width = WINS + players;
        Self { counts: vec![0; rows * width], width }
    }

    #[inline(always)]
    pub fn count(&mut self, row: u16, outcome: Outcome) {
        self.counts[usize::from(row) * self.width + slot(outcome)] += 1;
    }

    pub fn merge(&mut self, other: &Self) {
        add(&mut self.counts, &other.counts);
    }

    pub fn clear(&mut self) {
        self.counts.fill(0);
    }

    pub fn total(&self, sampled: bool) -> Outcomes {
        Outcomes::sum(self.counts.chunks_exact(self.width), sampled)
    }

    /// The rows that have games, each with its value of the measure.
    pub fn rows(
        &self,
        sampled: bool,
    ) -> impl DoubleEndedIterator<Item = (usize, Outcomes)> + Clone {
        self.used_rows().map(move |(value, row)| (value, Outcomes::sum([row], sampled)))
    }

    /// The same rows as they are stored: the value, each seat's wins, and then the other outcomes.
    pub fn stored_rows(&self) -> impl Iterator<Item = u64> {
        self.used_rows().flat_map(|(value, row)| {
            iter::once(value as u64).chain(row[WINS..].iter().chain(&row[..WINS]).copied())
        })
    }

    /// Takes in [stored rows](Self::stored_rows), and returns the number of games if they fit.
    pub fn read_rows(&mut self, numbers: &[u64]) -> Option<u64> {
        for stored in numbers.chunks_exact(1 + self.width) {
            let row = self.counts.chunks_exact_mut(self.width).nth(stored[0].try_into().ok()?)?;
            row.copy_from_slice(&stored[1..]);
            row.rotate_right(WINS);
        }
        self.counts.iter().copied().try_fold(0, u64::checked_add)
    }

    fn used_rows(&self) -> impl DoubleEndedIterator<Item = (usize, &[u64])> + Clone {
        let rows = self.counts.chunks_exact(self.width).enumerate();
        rows.filter(|(_, row)| row.iter().any(|&games| games > 0))
    }
}
