//! The first block of shuffle words and of coins, for eight consecutive games at a time.
//!
//! Most games need little more, and a generator of a game's own would make four blocks of each.

use std::array;

use crate::dealing::random::Purpose;
use crate::dealing::shuffle::BLOCK_WORDS;
use crate::game::chance::{Chance, Word};
use crate::kernel::chacha::{BLOCKS, write_blocks};
use crate::kernel::simd::Native;

pub(super) struct Openings {
    seed: u64,
    first_game: Option<u64>,
    words: [[Word; BLOCK_WORDS]; BLOCKS],
    coins: Option<[[Word; BLOCK_WORDS]; BLOCKS]>,
}

impl Openings {
    pub fn new(seed: u64, has_coins: bool) -> Self {
        let empty = [[[0; 4]; BLOCK_WORDS]; BLOCKS];
        Self { seed, first_game: None, words: empty, coins: has_coins.then_some(empty) }
    }

    /// Makes `chance`, which has the same seed, that of the start of `game`.
    #[inline(always)]
    pub fn start(&mut self, cpu: Native, chance: &mut Chance, game: u64) {
        let index = (game % BLOCKS as u64) as usize;
        let first_game = game - index as u64;
        if self.first_game != Some(first_game) {
            self.make(cpu, first_game);
        }
        chance.restart(game, &self.words[index], self.coins.as_ref().map(|coins| &coins[index]));
    }

    #[inline(never)]
    fn make(&mut self, cpu: Native, first_game: u64) {
        self.first_game = Some(first_game);
        let places = array::from_fn(|index| [0, first_game + index as u64]);
        write_blocks(cpu, (self.seed, Purpose::Shuffles), places, self.words.as_flattened_mut());
        if let Some(coins) = &mut self.coins {
            write_blocks(cpu, (self.seed, Purpose::Coins), places, coins.as_flattened_mut());
        }
    }
}
