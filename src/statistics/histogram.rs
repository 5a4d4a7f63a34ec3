//! Counts in bins one turn wide.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, DefaultHasher};

use super::estimate::Estimate;
use super::outcomes::add;

/// A fixed run of dense bins and a sparse overflow, so only a very long new length can allocate.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Histogram {
    dense: Vec<u64>,
    /// The values past the dense bins, each with a count above zero. They are sorted only when
    /// they are read, so adding one takes constant time however many there are.
    overflow: HashMap<u64, u64, BuildHasherDefault<DefaultHasher>>,
}

impl Histogram {
    pub fn new(dense_bins: usize) -> Self {
        Self { dense: vec![0; dense_bins], overflow: HashMap::default() }
    }

    #[inline(always)]
    pub fn add(&mut self, value: u64, count: u64) {
        match usize::try_from(value).ok().and_then(|bin| self.dense.get_mut(bin)) {
            Some(bin) => *bin += count,
            None => self.add_to_overflow(value, count),
        }
    }

    #[cold]
    #[inline(never)]
    fn add_to_overflow(&mut self, value: u64, count: u64) {
        *self.overflow.entry(value).or_default() += count;
    }

    pub fn merge(&mut self, other: &Self) {
        add(&mut self.dense, &other.dense);
        // The values come in the order of their hashes, and would crowd a smaller table.
        self.overflow.reserve(other.overflow.len());
        other.overflow.iter().for_each(|(&value, &count)| self.add_to_overflow(value, count));
    }

    pub fn clear(&mut self) {
        self.dense.fill(0);
        self.overflow.clear();
    }

    /// The values that occur, in rising order, each with its count.
    pub fn bins(&self) -> Vec<(u64, u64)> {
        let mut bins = Vec::new();
        for (value, &count) in (0..).zip(&self.dense) {
            if count > 0 {
                bins.push((value, count));
            }
        }
        let dense = bins.len();
        self.overflow.iter().for_each(|(&value, &count)| bins.push((value, count)));
        bins[dense..].sort_unstable();
        bins
    }

    /// How many values were added.
    pub fn count(&self) -> u64 {
        self.dense.iter().chain(self.overflow.values()).sum()
    }

    pub fn sum(&self) -> u128 {
        self.bins().into_iter().map(|(value, count)| u128::from(value) * u128::from(count)).sum()
    }

    /// The mean, with a standard error if the values are a sample.
    pub fn mean(&self, sampled: bool) -> Option<Estimate> {
        let deviation = sampled.then(|| self.deviation(sampled)).flatten();
        let standard_error = deviation.map(|it| it / (self.count() as f64).sqrt());
        Some(Estimate { value: self.plain_mean()?, standard_error, share_of: None })
    }

    pub fn deviation(&self, sampled: bool) -> Option<f64> {
        let mean = self.plain_mean()?;
        let square = |(value, count)| (value as f64 - mean) * (value as f64 - mean) * count as f64;
        let freedom = self.count() - u64::from(sampled);
        (freedom > 0)
            .then(|| (self.bins().into_iter().map(square).sum::<f64>() / freedom as f64).sqrt())
    }

    /// The smallest value that at least this share of them do not exceed.
    pub fn quantile(&self, share: f64) -> Option<u64> {
        let all = self.count() as f64;
        let mut so_far = 0;
        // Dividing, where multiplying would not, keeps 7 in 100 equal to 0.07.
        let reaches = |&(_, count): &(u64, u64)| {
            so_far += count;
            so_far as f64 / all >= share
        };
        self.bins().into_iter().find(reaches).filter(|_| share >= 0.0).map(|(value, _)| value)
    }

    fn plain_mean(&self) -> Option<f64> {
        let count = self.count();
        (count > 0).then(|| self.sum() as f64 / count as f64)
    }
}

/// With an insertion into a sorted list for each value, this moves terabytes.
#[test]
fn a_million_long_lengths_are_added_and_merged() {
    let [mut even, mut thirds] = [(); 2].map(|()| Histogram::new(8));
    (0..500_000).rev().for_each(|value| even.add(2 * value, 1));
    (0..500_000).rev().for_each(|value| thirds.add(3 * value, 2));
    even.merge(&thirds);
    let count = |it: u64| {
        u64::from(it.is_multiple_of(2) && it < 1_000_000) + 2 * u64::from(it.is_multiple_of(3))
    };
    let expected = (0..1_500_000).map(|it| (it, count(it))).filter(|bin| bin.1 > 0);
    assert!(even.bins().into_iter().eq(expected));
}
