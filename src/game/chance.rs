//! The randomness inside one game. It is frozen: see `docs/seeds.md`.
//!
//! No word is made before it is needed, and the fast engines can hand in their own.

use std::sync::atomic::{AtomicUsize, Ordering};

use rand_chacha::rand_core::Rng;

use crate::dealing::random::{Purpose, draws, generator};
use crate::dealing::shuffle::BLOCK_WORDS;
use crate::{Deal, Rules, fresh_seed};

/// The four blocks that the generator makes at a time.
const BATCH_WORDS: usize = 4 * BLOCK_WORDS;
const WORD_ROOM: usize = 8 * BLOCK_WORDS;
const COINS_PER_BLOCK: u64 = 512;
/// How many of the bits from [`Chance::coins`] are coins, at the least.
pub(crate) const COINS_AT_ONCE: u64 = 56;

/// A word as it comes from the generator.
pub(crate) type Word = [u8; 4];

/// The seed and the game number for a game that was given none. Both are 0 if it has no chance.
///
/// The system is asked each time, since a seed that the process kept would repeat after a `fork`.
/// Where there is none to ask, as in bare WebAssembly, the games are those of seed 0 in turn.
#[inline]
pub(crate) fn fresh_seed_and_game(rules: &Rules, deal: &Deal) -> (u64, u64) {
    static UNSEEDED_GAMES: AtomicUsize = AtomicUsize::new(0);
    if !(rules.has_chance() && rules.for_players(deal.seats().len()).has_chance()) {
        return (0, 0);
    }
    let next_of_seed_0 = |_| (0, UNSEEDED_GAMES.fetch_add(1, Ordering::Relaxed) as u64);
    fresh_seed().map_or_else(next_of_seed_0, |seed| (seed, 0))
}

#[derive(Clone)]
pub(crate) struct Chance {
    seed: u64,
    game: u64,
    /// The shuffle words from this place on are made and unused.
    next: usize,
    words_made: u64,
    /// The turn that the first of `coins` belongs to, and how many turns from there they serve.
    first_coin: u64,
    coin_turns: u64,
    coins: [Word; BATCH_WORDS],
    words: [Word; WORD_ROOM],
}

impl Chance {
    /// The chance in a game, if its rules have any.
    #[inline]
    pub fn new(rules: &Rules, seed: u64, game: u64) -> Option<Self> {
        if !rules.has_chance() {
            return None;
        }
        Some(Self {
            seed,
            game,
            next: WORD_ROOM,
            words_made: 0,
            first_coin: 0,
            coin_turns: 0,
            coins: [[0; 4]; BATCH_WORDS],
            words: [[0; 4]; WORD_ROOM],
        })
    }

    /// Turns to another game of the seed, whose first block of shuffle words, and perhaps of coins,
    /// is known.
    #[inline(always)]
    pub fn restart(
        &mut self,
        game: u64,
        words: &[Word; BLOCK_WORDS],
        coins: Option<&[Word; BLOCK_WORDS]>,
    ) {
        self.skip_to(0);
        self.make_words(BLOCK_WORDS, |_, made| made.copy_from_slice(words));
        (self.game, self.first_coin, self.coin_turns) = (game, 0, 0);
        if let Some(coins) = coins {
            self.coins[..BLOCK_WORDS].copy_from_slice(coins);
            self.coin_turns = COINS_PER_BLOCK - COINS_AT_ONCE;
        }
    }

    /// The coins of the turns that follow `turns` turns, from the lowest bit up.
    ///
    /// A coin belongs to its turn whether it is used or not, so a fast path can read them in bulk.
    #[inline(always)]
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

    /// The next shuffle words, as far as they are made.
    #[inline(always)]
    pub fn words_ahead(&self) -> &[Word] {
        &self.words[self.next.min(WORD_ROOM)..]
    }

    /// Uses up some of the words ahead.
    #[inline(always)]
    pub fn skip(&mut self, words: usize) {
        self.next += words;
    }

    /// Has `make` write this many shuffle words, from the start of the block that holds the next
    /// one. It is told the seed, the game and the number of that block.
    #[inline(always)]
    pub fn make_words(&mut self, count: usize, make: impl FnOnce([u64; 3], &mut [Word])) {
        let (used, start) = (self.words_used(), WORD_ROOM - count);
        let (block, place) = (used / BLOCK_WORDS as u64, used % BLOCK_WORDS as u64);
        make([self.seed, self.game, block], &mut self.words[start..]);
        self.next = start + place as usize;
        self.words_made = (used - place).wrapping_add(count as u64);
    }

    #[inline(always)]
    pub fn next_word(&mut self) -> u32 {
        loop {
            match self.words.get(self.next) {
                Some(&word) => {
                    self.next += 1;
                    return u32::from_le_bytes(word);
                }
                None => self.generate(),
            }
        }
    }

    #[cold]
    fn generate(&mut self) {
        self.make_words(BATCH_WORDS, |[seed, game, block], made| {
            let mut words = generator(seed, Purpose::Shuffles, game);
            words.set_word_pos(u128::from(block) * BLOCK_WORDS as u128);
            words.fill_bytes(made.as_flattened_mut());
        });
    }

    /// How many words the shuffles have used.
    #[inline]
    pub fn words_used(&self) -> u64 {
        self.words_made.wrapping_sub((WORD_ROOM - self.next) as u64)
    }

    #[inline]
    pub fn skip_to(&mut self, words_used: u64) {
        (self.next, self.words_made) = (WORD_ROOM, words_used);
    }

    /// Shuffles the cards of a pick-up. `earlier_turns` names the coin, which decides for two cards.
    #[inline]
    pub fn shuffle_won<C>(&mut self, cards: &mut [C], earlier_turns: u64) {
        match cards.len() {
            2 => cards.swap(0, (self.coins(earlier_turns) & 1) as usize),
            _ => self.shuffle(cards, 0),
        }
    }

    /// Shuffles by Fisher and Yates's swaps, of which those of `groups_done` groups have been made.
    #[inline(never)]
    pub fn shuffle<C>(&mut self, cards: &mut [C], groups_done: usize) {
        draws(
            (cards.len(), groups_done),
            #[inline(always)]
            || self.next_word(),
            #[inline(always)]
            |i, draw| cards.swap(i, draw.into()),
        );
    }
}
