//! The randomness inside one game. It is frozen: see `docs/seeds.md`.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::Rng;

use crate::Rules;
use crate::dealing::random::{Purpose, draws, generator};

/// The four blocks that the generator makes at a time.
const COIN_BYTES: usize = 256;
const COINS_PER_BLOCK: u64 = 512;
/// How many of the bits from [`Chance::coins`] are coins, at the least.
pub(crate) const COINS_AT_ONCE: u64 = 56;

#[derive(Clone)]
pub(crate) struct Chance {
    seed: u64,
    game: u64,
    shuffles: ChaCha8Rng,
    coins: [u8; COIN_BYTES],
    /// The turn that the first of `coins` belongs to. It is far off until one is needed.
    first_coin: u64,
}

impl Chance {
    /// The chance in a game, if its rules have any.
    #[inline]
    pub fn new(rules: &Rules, seed: u64, game: u64) -> Option<Self> {
        rules.has_chance().then(|| {
            let shuffles = generator(seed, Purpose::Shuffles, game);
            Self { seed, game, shuffles, coins: [0; COIN_BYTES], first_coin: 1 << 63 }
        })
    }

    /// The coins of the turns that follow `turns` turns, from the lowest bit up.
    ///
    /// A coin belongs to its turn whether it is used or not, so a fast path can read them in bulk.
    #[inline]
    pub fn coins(&mut self, turns: u64) -> u64 {
        if turns.wrapping_sub(self.first_coin) / 8 > COIN_BYTES as u64 - 8 {
            self.toss_from(turns / COINS_PER_BLOCK);
        }
        let place = (turns - self.first_coin) as usize;
        u64::from_le_bytes(self.coins[place / 8..][..8].as_chunks().0[0]) >> (place % 8)
    }

    #[cold]
    fn toss_from(&mut self, block: u64) {
        self.first_coin = block * COINS_PER_BLOCK;
        let mut coins = generator(self.seed, Purpose::Coins, self.game);
        coins.set_word_pos((self.first_coin / u64::from(u32::BITS)).into());
        coins.fill_bytes(&mut self.coins);
    }

    /// Shuffles the cards of a pick-up. `earlier_turns` names the coin, which decides for two cards.
    #[inline]
    pub fn shuffle_won<C>(&mut self, cards: &mut [C], earlier_turns: u64) {
        match cards.len() {
            2 => cards.swap(0, (self.coins(earlier_turns) & 1) as usize),
            _ => self.shuffle(cards),
        }
    }

    /// How many words the shuffles have used.
    pub fn words_used(&self) -> u64 {
        self.shuffles.get_word_pos() as u64
    }

    pub fn skip_to(&mut self, words_used: u64) {
        self.shuffles.set_word_pos(words_used.into());
    }

    /// Shuffles by Fisher and Yates's swaps.
    #[inline(never)]
    pub fn shuffle<C>(&mut self, cards: &mut [C]) {
        draws(
            cards.len(),
            #[inline(always)]
            || self.shuffles.next_u32(),
            #[inline(always)]
            |i, draw| cards.swap(i, draw.into()),
        );
    }
}
