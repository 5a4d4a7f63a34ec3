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
            draws(part.len(), &mut next_word, |i, draw| code[i] = draw);
            let sorted = &sorted[part.clone()];
            for (chunk, cards) in shuffled[part].chunks_mut(CHUNK).enumerate() {
                let sources = decode(&code, sorted.len(), chunk * CHUNK);
                cards
                    .iter_mut()
                    .zip(sources)
                    .for_each(|(card, source)| *card = sorted[usize::from(source)]);
            }
        }
        self.game = self.game.wrapping_add(1);
    }
}

/// Places decoded together, as many as a 128-bit register holds.
const CHUNK: usize = 16;

/// Reads `CHUNK` places of an insertion code, from place `start`: place `i` takes the number
/// `code[i]`, and each earlier place with that number or a higher one goes up by one.
fn decode(code: &[u8; MAX_CARDS], cards: usize, start: usize) -> [u8; CHUNK] {
    let mut numbers: [u8; CHUNK] = array::from_fn(|lane| code[start + lane]);
    for (offset, &draw) in code[start..cards].iter().enumerate() {
        let offset = offset as u8;
        for (lane, number) in (0..).zip(&mut numbers) {
            *number = number.wrapping_add(u8::from(lane < offset) & u8::from(*number >= draw));
        }
    }
    numbers
}
