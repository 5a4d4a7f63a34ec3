//! What a stretch of play demands of the ranks of numbered cards.

use crate::cards::{MAX_CARDS, Set, members, size};

#[derive(Clone)]
pub struct Order {
    /// For each card, the cards whose rank must be higher.
    pub higher: Vec<Set>,
    /// For each card, the cards whose rank must be at least as high. That includes itself.
    pub at_least: Vec<Set>,
}

impl Order {
    pub fn new(cards: usize) -> Self {
        Self { higher: vec![0; cards], at_least: (0..cards).map(|card| 1 << card).collect() }
    }

    pub fn beats(&mut self, high: usize, low: usize) {
        self.higher[low] |= 1 << high;
        self.is_at_least(high, low);
    }

    /// A tie is this demand made in both directions.
    pub fn is_at_least(&mut self, high: usize, low: usize) {
        self.at_least[low] |= 1 << high;
    }

    /// Adds all that follows from the demands. `None` if a card would have to beat itself.
    pub fn closed(mut self) -> Option<Self> {
        let cards = self.higher.len();
        for middle in 0..cards {
            for low in 0..cards {
                if self.higher[low] >> middle & 1 == 1 {
                    self.higher[low] |= self.at_least[middle];
                }
                if self.at_least[low] >> middle & 1 == 1 {
                    self.higher[low] |= self.higher[middle];
                    self.at_least[low] |= self.at_least[middle];
                }
            }
        }
        (0..cards).all(|card| self.higher[card] >> card & 1 == 0).then_some(self)
    }

    /// How many cards each card must beat.
    pub fn beaten(&self) -> [usize; MAX_CARDS] {
        let mut beaten = [0; MAX_CARDS];
        self.higher.iter().flat_map(|&set| members(set)).for_each(|card| beaten[card] += 1);
        beaten
    }

    /// The most cards that must share a rank, in a closed order.
    pub fn largest_tie(&self) -> usize {
        let same = |&set: &Set| self.at_least.iter().filter(|&&other| other == set).count();
        self.at_least.iter().filter(|&&set| size(set) > 1).map(same).max().unwrap_or(1)
    }
}
