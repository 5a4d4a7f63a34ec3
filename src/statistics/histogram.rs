//! Counts in bins one turn wide.

use super::outcomes::add;

/// A fixed run of dense bins and a sparse overflow, so only a very long new length allocates.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Histogram {
    dense: Vec<u64>,
    /// Values past the dense bins in rising order, each with a count above zero.
    overflow: Vec<(u64, u64)>,
}

impl Histogram {
    pub fn new(dense_bins: usize) -> Self {
        Self { dense: vec![0; dense_bins], overflow: Vec::new() }
    }

    #[inline(always)]
    pub fn add(&mut self, value: u64, count: u64) {
        match usize::try_from(value).ok().and_then(|bin| self.dense.get_mut(bin)) {
            Some(bin) => *bin += count,
            None => self.add_to_overflow(value, count),
        }
    }

    #[cold]
    fn add_to_overflow(&mut self, value: u64, count: u64) {
        match self.overflow.binary_search_by_key(&value, |&(value, _)| value) {
            Ok(place) => self.overflow[place].1 += count,
            Err(place) => self.overflow.insert(place, (value, count)),
        }
    }

    pub fn merge(&mut self, other: &Self) {
        add(&mut self.dense, &other.dense);
        other.overflow.iter().for_each(|&(value, count)| self.add_to_overflow(value, count));
    }

    pub fn clear(&mut self) {
        self.dense.fill(0);
        self.overflow.clear();
    }

    /// The values that occur, in rising order, each with its count.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (u64, u64)> + Clone {
        let dense = self.dense.iter().enumerate().map(|(value, &count)| (value as u64, count));
        dense.filter(|&(_, count)| count > 0).chain(self.overflow.iter().copied())
    }
}
