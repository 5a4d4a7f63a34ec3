//! Games counted by some measure of the deal and by outcome.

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
    pub fn rows(&self, sampled: bool) -> std::vec::IntoIter<(usize, Outcomes)> {
        let mut rows = Vec::new();
        for (value, row) in self.counts.chunks_exact(self.width).enumerate() {
            if row.iter().any(|&games| games > 0) {
                rows.push((value, Outcomes::sum([row], sampled)));
            }
        }
        rows.into_iter()
    }

    /// The same rows as they are stored: the value, each seat's wins, and then the other outcomes.
    pub fn stored_rows(&self) -> Vec<u64> {
        let mut numbers = Vec::new();
        for (value, Outcomes { counts, .. }) in self.rows(false) {
            numbers.extend([&[value as u64], &counts[WINS..self.width], &counts[..WINS]].concat());
        }
        numbers
    }

    /// Takes in [stored rows](Self::stored_rows), and returns the number of games if they fit.
    pub fn read_rows(&mut self, numbers: &[u64]) -> Option<u64> {
        for stored in numbers.chunks_exact(1 + self.width) {
            let row = self.counts.chunks_exact_mut(self.width).nth(stored[0].try_into().ok()?)?;
            let (wins, others) = stored[1..].split_at(self.width - WINS);
            row.copy_from_slice(&[others, wins].concat());
        }
        self.counts.iter().copied().try_fold(0, u64::checked_add)
    }
}
