//! The randomness inside one game. It is frozen: see `docs/seeds.md`.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::Rng;

use crate::random::{Purpose, draws, generator};

#[derive(Clone)]
pub(crate) struct Chance {
    shuffles: ChaCha8Rng,
    coins: ChaCha8Rng,
    coin_word: u64,
    coin_words_read: u64,
}

impl Chance {
    pub fn new(seed: u64, game: u64) -> Self {
        Self {
            shuffles: generator(seed, Purpose::Shuffles, game),
            coins: generator(seed, Purpose::Coins, game),
            coin_word: 0,
            coin_words_read: 0,
        }
    }

    /// The coins of the turn that follows `turns` turns (lowest bit) and on to a multiple of 64.
    ///
    /// A coin belongs to its turn whether it is used or not, so a fast path can read them in bulk.
    #[inline]
    pub fn coins(&mut self, turns: u64) -> u64 {
        while self.coin_words_read <= turns / 64 {
            self.coin_word = self.coins.next_u64();
            self.coin_words_read += 1;
        }
        self.coin_word >> (turns % 64)
    }

    /// Shuffles `cards` places by Fisher and Yates's swaps.
    #[inline]
    pub fn shuffle(&mut self, cards: usize, mut swap: impl FnMut(usize, usize)) {
        draws(cards, || self.shuffles.next_u32(), |i, draw| swap(i, draw.into()));
    }
}
