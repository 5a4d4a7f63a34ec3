//! The randomness inside one game. It is frozen: see `docs/seeds.md`.
//!
//! No word is made before it is needed, and the fast engines can hand in the first ones.

use rand_chacha::rand_core::Rng;

use crate::Rules;
use crate::dealing::random::{Purpose, draws_from, generator};
use crate::dealing::shuffle::BLOCK_WORDS;

/// The four blocks that the generator makes at a time.
const BATCH_WORDS: usize = 4 * BLOCK_WORDS;
/// The most words that can be looked at before they are used.
const LOOKAHEAD: usize = 2;
const COINS_PER_BLOCK: u64 = 512;
/// How many of the bits from [`Chance::coins`] are coins, at the least.
pub(crate) const COINS_AT_ONCE: u64 = 56;

/// A word as it comes from the generator.
type Word = [u8; 4];

#[derive(Clone)]
pub(crate) struct Chance {
    seed: u64,
    game: u64,
    /// `words[next..end]` are the next shuffle words.
    next: usize,
    end: usize,
    words_made: u64,
    /// The turn that the first of `coins` belongs to, and how many turns from there they serve.
    first_coin: u64,
    coin_turns: u64,
    coins: [Word; BATCH_WORDS],
    words: [Word; LOOKAHEAD + BATCH_WORDS],
}

impl Chance {
    /// The chance in a game, if its rules have any.
    #[inline]
    pub fn new(rules: &Rules, seed: u64, game: u64) -> Option<Self> {
        rules.has_chance().then(|| Self {
            seed,
            game,
            next: 0,
            end: 0,
            words_made: 0,
            first_coin: 0,
            coin_turns: 0,
            coins: [[0; 4]; BATCH_WORDS],
            words: [[0; 4]; LOOKAHEAD + BATCH_WORDS],
        })
    }

    /// Turns to another game of the seed, whose first block of shuffle words, and perhaps of coins,
    /// is known.
    #[inline(always)]
    pub fn restart(
        &mut self,
        game: u64,
        words: [Word; BLOCK_WORDS],
        coins: Option<[Word; BLOCK_WORDS]>,
    ) {
        self.words[..BLOCK_WORDS].copy_from_slice(&words);
        (self.next, self.end, self.words_made) = (0, BLOCK_WORDS, BLOCK_WORDS as u64);
        (self.game, self.first_coin, self.coin_turns) = (game, 0, 0);
        if let Some(coins) = coins {
            self.coins[..BLOCK_WORDS].copy_from_slice(&coins);
            self.coin_turns = COINS_PER_BLOCK - COINS_AT_ONCE;
        }
    }

    /// The coins of the turns that follow `turns` turns, from the lowest bit up.
    ///
    /// A coin belongs to its turn whether it is used or not, so a fast path can read them in bulk.
    #[inline]
    pub fn coins(&mut self, turns: u64) -> u64 {
        if turns.wrapping_sub(self.first_coin) >= self.coin_turns {
            self.toss_from(turns / COINS_PER_BLOCK);
        }
        let place = (turns - self.first_coin) as usize;
        let bytes = &self.coins.as_flattened()[place / 8..][..8];
        u64::from_le_bytes(bytes.as_chunks().0[0]) >> (place % 8)
    }

    #[cold]
    fn toss_from(&mut self, block: u64) {
        self.first_coin = block * COINS_PER_BLOCK;
        self.coin_turns = 4 * COINS_PER_BLOCK - COINS_AT_ONCE;
        let mut coins = generator(self.seed, Purpose::Coins, self.game);
        coins.set_word_pos((self.first_coin / u64::from(u32::BITS)).into());
        coins.fill_bytes(self.coins.as_flattened_mut());
    }

    /// The next `N` shuffle words, which stay unused.
    #[inline(always)]
    pub fn words_ahead<const N: usize>(&mut self) -> [u32; N] {
        const { assert!(N <= LOOKAHEAD) };
        while self.next + N > self.end {
            self.make_words();
        }
        self.words[self.next..][..N].as_chunks().0[0].map(u32::from_le_bytes)
    }

    /// Uses up some of the words that were looked at.
    #[inline(always)]
    pub fn skip(&mut self, words: usize) {
        self.next += words;
    }

    #[cold]
    fn make_words(&mut self) {
        // After a skip, this brings the next batch back to the start of a block.
        let count = BATCH_WORDS - (self.words_made % BLOCK_WORDS as u64) as usize;
        self.words.copy_within(self.next..self.end, 0);
        let kept = self.end - self.next;
        let mut words = generator(self.seed, Purpose::Shuffles, self.game);
        words.set_word_pos(self.words_made.into());
        words.fill_bytes(self.words[kept..][..count].as_flattened_mut());
        (self.next, self.end) = (0, kept + count);
        self.words_made = self.words_made.wrapping_add(count as u64);
    }

    /// How many words the shuffles have used.
    pub fn words_used(&self) -> u64 {
        self.words_made.wrapping_sub((self.end - self.next) as u64)
    }

    pub fn skip_to(&mut self, words_used: u64) {
        (self.next, self.end, self.words_made) = (0, 0, words_used);
    }

    /// Shuffles the cards of a pick-up. `earlier_turns` names the coin, which decides for two cards.
    #[inline]
    pub fn shuffle_won<C>(&mut self, cards: &mut [C], earlier_turns: u64) {
        match cards.len() {
            2 => cards.swap(0, (self.coins(earlier_turns) & 1) as usize),
            _ => self.shuffle(cards),
        }
    }

    /// Shuffles by Fisher and Yates's swaps.
    #[inline]
    pub fn shuffle<C>(&mut self, cards: &mut [C]) {
        self.shuffle_from::<0, C>(cards);
    }

    /// Goes on with a shuffle whose first `GROUP` groups of draws have been made.
    #[inline(never)]
    pub fn shuffle_from<const GROUP: usize, C>(&mut self, cards: &mut [C]) {
        draws_from::<GROUP>(
            cards.len(),
            #[inline(always)]
            || {
                let [word] = self.words_ahead();
                self.skip(1);
                word
            },
            #[inline(always)]
            |i, draw| cards.swap(i, draw.into()),
        );
    }
}
