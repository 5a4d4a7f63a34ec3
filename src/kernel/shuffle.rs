//! A shuffle in play, with no branch for up to 14 cards. Its result is that of [`Chance::shuffle`].
//!
//! That swaps place `i` with the place of draw `i`, in a loop whose length a CPU cannot guess. But
//! consecutive draws are the digits of one number: the three of a shuffle of four cards, with bounds
//! 2, 3 and 4, are the digits of `word * 24 >> 32`. So one multiplication gives an entry of a table
//! that holds what all three swaps do, as a byte shuffle:
//!
//! ```text
//! number 17 = (1 * 3 + 1) * 4 + 1     the draws 1, 1, 1
//! swap 1 and 1, 2 and 1, 3 and 1      0 1 2 3  ->  0 2 1 3  ->  0 3 1 2
//! ```
//!
//! To keep the table small, the draws go in six *stages*. A stage that lies past the last card has
//! one way to fall, which moves nothing.

use super::bytes::{at, at_mut};
use super::chacha::{BLOCKS, write_blocks};
use super::simd::{HALF, Simd, Vector};
use crate::dealing::random::{GROUPS, Purpose};
use crate::dealing::shuffle::BLOCK_WORDS;
use crate::game::chance::{Chance, Word};

/// The words whose draws the table covers, and the cards that those shuffle.
const WORDS: usize = 2;
const CARDS: usize = GROUPS[WORDS - 1].end;
/// The first draw of each stage, and then the end of the last. Each word has three stages.
const FIRST_DRAWS: [usize; 3 * WORDS + 1] = [1, 5, 7, GROUPS[1].first, 11, 13, CARDS];
/// There are 583 entries. With room for a power of two, an index needs no check.
const ENTRIES: usize = 1024;

#[derive(Clone, Copy)]
struct Stage {
    ways: u64,
    /// In the high half, where a product has its number.
    first_entry: u64,
}

#[repr(C, align(16))]
struct Table {
    entries: [[u8; HALF]; ENTRIES],
    /// By the number of cards.
    stages: [[Stage; 3 * WORDS]; CARDS + 1],
}

static TABLE: Table = {
    let mut table = Table {
        entries: [[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]; ENTRIES],
        stages: [[Stage { ways: 1, first_entry: 0 }; 3 * WORDS]; CARDS + 1],
    };
    let (mut draw, mut stage, mut made) = (1, 0, 1);
    // One more card adds a draw, and with it a digit to the numbers of its stage.
    while draw < CARDS {
        stage += (draw == FIRST_DRAWS[stage + 1]) as usize;
        let (bound, before) = (draw + 1, table.stages[draw][stage]);
        let ways = before.ways * bound as u64;
        table.stages[bound] = table.stages[draw];
        table.stages[bound][stage] = Stage { ways, first_entry: (made as u64) << 32 };
        let mut number = 0;
        while number < ways as usize {
            table.entries[made] =
                table.entries[(before.first_entry >> 32) as usize + number / bound];
            table.entries[made].swap(draw, number % bound);
            (number, made) = (number + 1, made + 1);
        }
        draw += 1;
    }
    table
};

/// Shuffles the first `count` of `cards`, which go on for at least half a vector.
#[inline(always)]
pub(super) fn shuffle<S: Simd>(
    cpu: Option<S>,
    chance: &mut Chance,
    cards: &mut [u8],
    count: usize,
) {
    match cpu {
        // Most wars are of one size, so this branch is easy to guess.
        Some(cpu) if count <= GROUPS[0].end => _ = start_shuffle::<_, 1>(cpu, chance, cards, count),
        Some(cpu) => shuffle_long(cpu, chance, cards, count),
        None => chance.shuffle(&mut cards[..count], 0),
    }
}

/// As [`shuffle`], with no short cut for few cards.
#[inline(always)]
pub(super) fn shuffle_long<S: Simd>(cpu: S, chance: &mut Chance, cards: &mut [u8], count: usize) {
    if start_shuffle::<_, WORDS>(cpu, chance, cards, count) {
        chance.shuffle(&mut cards[..count], WORDS);
    }
}

/// Makes the swaps of a shuffle's first `N` words. Says whether it is still to be finished.
#[inline(always)]
fn start_shuffle<S: Simd, const N: usize>(
    cpu: S,
    chance: &mut Chance,
    cards: &mut [u8],
    count: usize,
) -> bool {
    // That is nearly always enough for the whole shuffle.
    if chance.words_ahead().len() < N + count / 4 {
        make_words(cpu, chance);
    }
    let accepted =
        |words: &&[Word; N]| (0..N).all(|it| !GROUPS[it].rejects(u32::from_le_bytes(words[it])));
    let Some(words) = chance.words_ahead().first_chunk().filter(accepted) else {
        chance.shuffle(&mut cards[..count], 0);
        return false;
    };
    let (mut shuffled, mut used) = (cpu.load_twice(at(cards, 0)), 0);
    for (group, stages) in TABLE.stages[count.min(CARDS)].as_chunks::<3>().0[..N].iter().enumerate()
    {
        let mut word = u32::from_le_bytes(words[group]);
        for stage in stages {
            let product = u64::from(word) * stage.ways + stage.first_entry;
            let entry = &TABLE.entries[(product >> 32) as usize % ENTRIES];
            (shuffled, word) = (shuffled.shuffle(cpu.load_twice(entry)), product as u32);
        }
        used += usize::from(count > GROUPS[group].first);
    }
    shuffled.store_low(at_mut(cards, 0));
    chance.skip(used);
    count > CARDS
}

#[cold]
#[inline(never)]
fn make_words(cpu: impl Simd, chance: &mut Chance) {
    chance.make_words(BLOCKS * BLOCK_WORDS, |[seed, game, block], made| {
        let places = std::array::from_fn(|index| [block + index as u64, game]);
        write_blocks(cpu, (seed, Purpose::Shuffles), places, made);
    });
}
