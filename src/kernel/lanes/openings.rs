//! The first block of shuffle words and of coins, for eight consecutive games at a time.
//!
//! Most games need little more, and a generator of a game's own would make four blocks of each.

use std::array;

use crate::dealing::random::Purpose;
use crate::dealing::shuffle::BLOCK_WORDS;
use crate::game::chance::Chance;
use crate::kernel::simd::{Native, Simd, Vector, WIDTH};
use crate::kernel::supply::chacha;

const GAMES: usize = WIDTH / 4;

/// For each word of a block, that of every game.
type Blocks = [[u8; WIDTH]; BLOCK_WORDS];

pub(super) struct Openings {
    seed: u64,
    has_coins: bool,
    first_game: Option<u64>,
    words: Blocks,
    coins: Blocks,
}

impl Openings {
    pub fn new(seed: u64, has_coins: bool) -> Self {
        let empty = [[0; WIDTH]; BLOCK_WORDS];
        Self { seed, has_coins, first_game: None, words: empty, coins: empty }
    }

    /// Makes `chance`, which has the same seed, that of the start of `game`.
    #[inline(never)]
    pub fn start(&mut self, cpu: Native, chance: &mut Chance, game: u64) {
        let index = (game % GAMES as u64) as usize;
        let first_game = game - index as u64;
        if self.first_game.replace(first_game) != Some(first_game) {
            self.words = blocks(cpu, self.seed, Purpose::Shuffles, first_game);
            if self.has_coins {
                self.coins = blocks(cpu, self.seed, Purpose::Coins, first_game);
            }
        }
        let own = |blocks: &Blocks| array::from_fn(|word| blocks[word].as_chunks().0[index]);
        chance.restart(game, own(&self.words), self.has_coins.then(|| own(&self.coins)));
    }
}

/// `first_game` is a multiple of eight, so the games differ only in the low half of their number.
#[inline(never)]
fn blocks(cpu: Native, seed: u64, purpose: Purpose, first_game: u64) -> Blocks {
    let offsets = array::from_fn(|place| if place % 4 == 0 { place as u8 / 4 } else { 0 });
    cpu.enter(
        #[inline(always)]
        || {
            let low = cpu.splat32(first_game as u32) | cpu.load(&offsets);
            let (zero, high) = (cpu.splat32(0), cpu.splat32((first_game >> 32) as u32));
            let words = chacha::blocks(cpu, &chacha::key(seed, purpose), [zero, zero, low, high]);
            words.map(Vector::bytes)
        },
    )
}
