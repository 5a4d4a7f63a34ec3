//! From a seed and a game number to an order of the cards. It is frozen: see `docs/seeds.md`.

use std::array;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::Rng;

use crate::card::MAX_CARDS;
use crate::random::{Purpose, draws, generator};

pub(crate) const BLOCK_WORDS: usize = 16;

/// Shuffles consecutive games. Block `j` of game `g` is block `g` of ChaCha8's stream `j`.
pub(crate) struct Shuffler {
    seed: u64,
    game: u64,
    /// Stream 0, at the next game's block. It is all that most deals of 52 cards need.
    first_blocks: ChaCha8Rng,
}

fn stream_at(seed: u64, stream: u64, game: u64) -> ChaCha8Rng {
    let mut blocks = generator(seed, Purpose::Deals, stream);
    blocks.set_word_pos(u128::from(game) * BLOCK_WORDS as u128);
    blocks
}

fn next_block(blocks: &mut ChaCha8Rng) -> [u32; BLOCK_WORDS] {
    array::from_fn(|_| blocks.next_u32())
}

impl Shuffler {
    pub fn new(seed: u64, first_game: u64) -> Self {
        Self { seed, game: first_game, first_blocks: stream_at(seed, 0, first_game) }
    }

    /// Deals the next game into `shuffled`, mixing the cards before and after `split` separately.
    pub fn shuffle_next<C: Copy>(&mut self, sorted: &[C], split: usize, shuffled: &mut [C]) {
        let mut block = next_block(&mut self.first_blocks);
        let mut used = 0;
        let mut next_word = || {
            if used > 0 && used % BLOCK_WORDS == 0 {
                block =
                    next_block(&mut stream_at(self.seed, (used / BLOCK_WORDS) as u64, self.game));
            }
            used += 1;
            block[(used - 1) % BLOCK_WORDS]
        };
        for part in [0..split, split..sorted.len()] {
            let mut code = [0; MAX_CARDS];
            draws(
                part.len(),
                #[inline(always)]
                || next_word(),
                #[inline(always)]
                |i, draw| code[i] = draw,
            );
            decode(&code, &sorted[part.clone()], &mut shuffled[part]);
        }
        self.game = self.game.wrapping_add(1);
    }
}

/// From the last place to the first, place `i` takes card `code[i]` of those that are left.
fn decode<C: Copy>(code: &[u8; MAX_CARDS], sorted: &[C], shuffled: &mut [C]) {
    const MOVED_AT_ONCE: usize = 64;
    let Some(&blank) = sorted.first() else { return };
    let mut left = [blank; MAX_CARDS + MOVED_AT_ONCE];
    left[..sorted.len()].copy_from_slice(sorted);
    for (last, (card, &taken)) in shuffled.iter_mut().zip(code).enumerate().rev() {
        let mut gap = usize::from(taken);
        *card = left[gap];
        loop {
            left.copy_within(gap + 1..gap + 1 + MOVED_AT_ONCE, gap);
            gap += MOVED_AT_ONCE;
            if gap >= last {
                break;
            }
        }
    }
}
