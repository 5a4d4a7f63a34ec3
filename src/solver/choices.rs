//! Which cards come up from a shuffled group: every distinct way in turn, or one at random.
//!
//! The code that asks is run again for each way. It is given the same answers as last time, up to
//! the last one that has an alternative left, as an odometer turns. Taking two of `1 1 2 3` gives
//! `1 1`, `1 2`, `1 3` and `2 3`, with the chances 1/6, 2/6, 2/6 and 1/6.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::Rng;

use crate::cards::card::MAX_RANK;

/// The place of a card that was taken, and that of the next rank that could be.
struct Choice {
    place: usize,
    alternative: Option<usize>,
}

pub(super) struct Choices {
    random: Option<ChaCha8Rng>,
    path: Vec<Choice>,
    /// How many cards have been taken in this run, and the chance of just those.
    pub taken: usize,
    pub chance: f64,
}

impl Choices {
    /// Without a generator, they go through every way.
    pub fn new(random: Option<ChaCha8Rng>) -> Self {
        Self { random, path: Vec::new(), taken: 0, chance: 1.0 }
    }

    /// Gets ready for the next way. After the last it says so, and is as new.
    pub fn advance(&mut self) -> bool {
        (self.taken, self.chance) = (0, 1.0);
        while let Some(last) = self.path.pop() {
            if let Some(place) = last.alternative {
                self.path.push(Choice { place, alternative: None });
                return true;
            }
        }
        false
    }

    /// Moves `count` of the sorted `ranks` to the front, in no particular order. The rest stay sorted.
    pub fn take(&mut self, ranks: &mut [u8], count: usize) {
        let (size, mut first, mut taken_of) = (ranks.len(), 0, [0u8; MAX_RANK as usize + 1]);
        for taken in (0..count).filter(|_| count < size) {
            let place = match &mut self.random {
                Some(random) => taken + random.next_u32() as usize % (size - taken),
                // Cards are taken in rising order, so that each set comes once.
                None => self.choose(&ranks[..=size - count + taken], first),
            };
            let (rank, left) = (ranks[place], &ranks[taken..]);
            let copies =
                left.partition_point(|&it| it <= rank) - left.partition_point(|&it| it < rank);
            taken_of[usize::from(rank)] += 1;
            // The chance of this rank, times the growth in the number of orders of the cards taken.
            let ways = left.len() * usize::from(taken_of[usize::from(rank)]);
            self.chance *= (copies * (taken + 1)) as f64 / ways as f64;
            ranks[taken..=place].rotate_right(1);
            (self.taken, first) = (self.taken + 1, place + 1);
        }
    }

    /// A place from `first` on that holds the first of its rank there.
    fn choose(&mut self, ranks: &[u8], first: usize) -> usize {
        if self.taken == self.path.len() {
            self.path.push(Choice { place: first, alternative: None });
        }
        let Choice { place, alternative } = &mut self.path[self.taken];
        *alternative = (*place..ranks.len()).find(|&other| ranks[other] != ranks[*place]);
        *place
    }
}
