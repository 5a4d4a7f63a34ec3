//! The shuffle of [`crate::dealing::shuffle`] for 32 games at once, one to each byte of a vector.

use std::array;
use std::ops::Range;

use super::block::{BLOCK_GAMES, Block, Unshuffled};
use crate::cards::card::MAX_CARDS;
use crate::dealing::named::NamedHand;
use crate::dealing::random::{Group, MAX_DRAWS, Purpose, groups};
use crate::dealing::shuffle::BLOCK_WORDS;
use crate::dealing::strength::Strength;
use crate::kernel::chacha;
use crate::kernel::simd::{HALF, Native, Simd, Vector, WIDTH};

/// One byte of each game.
type Column = [u8; BLOCK_GAMES];

/// Places decoded together, in registers.
const STRIP: usize = 8;

/// The code holds `draw - (i - 1) + BIAS` for draw `i`, and a place's number is kept less the
/// count of draws read so far. That makes each step one signed compare and one add.
const BIAS: u8 = 126;

/// For each quarter of a block, how far each of its games is from the first, as 32-bit lanes.
const GAME_OFFSETS: [[u8; WIDTH]; 4] = {
    let (mut offsets, mut game) = ([[0; WIDTH]; 4], 0);
    while game < BLOCK_GAMES {
        offsets[game % 4][game / 4 * 4] = game as u8;
        game += 1;
    }
    offsets
};

#[repr(align(64))]
pub(super) struct VectorShuffle {
    code: [Column; MAX_DRAWS + STRIP],
    /// The ranks dealt, place by place.
    columns: [Column; MAX_CARDS + HALF],
    /// Each game's current ChaCha8 block, word by word, in the quarters that `generate` makes.
    words: [[[u8; WIDTH]; 4]; BLOCK_WORDS],
    key: [u32; 8],
    parts: Vec<Part>,
    /// The places that are in no part.
    kept: Vec<usize>,
}

/// Cards that are shuffled together.
struct Part {
    places: Range<usize>,
    /// The sorted ranks, with each run of `1 << shift` equal ones as one: fewer tables to try.
    ranks: [[u8; HALF]; MAX_CARDS / HALF],
    tables: usize,
    shift: u32,
}

impl Part {
    fn new(deck: &Unshuffled, places: Range<usize>) -> Self {
        let sorted = &deck.ranks[places.clone()];
        let fits = |shift: &u32| sorted.chunks(1 << shift).all(|run| run[0] == run[run.len() - 1]);
        let shift = (0..8).rfind(fits).unwrap_or(0);
        let rank = |index: usize| sorted.get(index << shift).copied().unwrap_or(0);
        let ranks = array::from_fn(|table| array::from_fn(|index| rank(table * HALF + index)));
        Self { places, ranks, tables: sorted.len().div_ceil(HALF << shift), shift }
    }
}

impl VectorShuffle {
    #[inline(never)]
    pub fn new(seed: u64, deck: &Unshuffled) -> Box<Self> {
        let parts = deck.parts.shuffled.iter().filter(|places| !places.is_empty());
        let is_kept = |place: &usize| !deck.parts.shuffled.iter().any(|part| part.contains(place));
        Box::new(Self {
            code: [[0; BLOCK_GAMES]; MAX_DRAWS + STRIP],
            columns: [[0; BLOCK_GAMES]; MAX_CARDS + HALF],
            words: [[[0; WIDTH]; 4]; BLOCK_WORDS],
            key: chacha::key(seed, Purpose::Deals),
            parts: parts.map(|places| Part::new(deck, places.clone())).collect(),
            kept: (0..deck.cards).filter(is_kept).collect(),
        })
    }

    /// Deals a block. The bits of the result are the games that the caller must deal again, one by
    /// one: those in which a word may have been rejected, which shifts all later words.
    #[inline(always)]
    pub fn fill(
        &mut self,
        cpu: Native,
        first_game: u64,
        deck: &Unshuffled,
        block: &mut Block,
    ) -> u32 {
        // The vectors count only the low half of a game's number, which wraps once in 2^32 games.
        let wraps = (first_game as u32).checked_add(BLOCK_GAMES as u32).is_none();
        let (mut words_used, mut doubtful) = (0, if wraps { u32::MAX } else { 0 });
        for part in 0..self.parts.len() {
            let cards = self.parts[part].places.len();
            self.code[0] = [BIAS + 1; BLOCK_GAMES];
            doubtful |= self.draw_all(cpu, first_game, groups(cards), &mut words_used);
            // The lowest signed byte is above no number, so the last strip can run past the end.
            self.code[cards..cards + STRIP].fill([0x80; BLOCK_GAMES]);
            self.decode(cpu, part);
        }
        self.kept.iter().for_each(|&place| self.columns[place].fill(deck.ranks[place]));
        for hand in deck.parts.named.iter().flatten() {
            doubtful |= self.draw_all(cpu, first_game, hand.groups(), &mut words_used);
            self.mix_in(cpu, hand);
        }
        self.weigh(cpu, deck, block);
        self.transpose(cpu, deck, block);
        doubtful
    }

    /// Makes the draws of these groups, and returns the doubtful games.
    #[inline(always)]
    fn draw_all(
        &mut self,
        cpu: Native,
        first_game: u64,
        groups: impl Iterator<Item = &'static Group>,
        words_used: &mut usize,
    ) -> u32 {
        let mut doubtful = 0;
        for group in groups {
            if words_used.is_multiple_of(BLOCK_WORDS) {
                self.generate(cpu, first_game, (*words_used / BLOCK_WORDS) as u32);
            }
            doubtful |= self.draw(cpu, group, *words_used % BLOCK_WORDS);
            *words_used += 1;
        }
        doubtful
    }

    /// As [`NamedHand::mix_in`]. Each named card passes every earlier place of its hand, and is
    /// swapped with it in the games that drew that place.
    #[inline(always)]
    fn mix_in(&mut self, cpu: Native, hand: &NamedHand) {
        let columns = hand.join(&mut self.columns);
        for index in hand.share()..columns.len() {
            let unbias = cpu.splat8((index as u8).wrapping_sub(BIAS + 1));
            let mut distance = cpu.load(&self.code[index]).add8(unbias);
            let named = cpu.load(&columns[index]);
            let mut last = named;
            for column in &mut columns[..index] {
                let change = (cpu.load(column) ^ named) & distance.eq8(cpu.splat8(0));
                (*column, last) = ((cpu.load(column) ^ change).bytes(), last ^ change);
                distance = distance.sub8(cpu.splat8(1));
            }
            columns[index] = last.bytes();
        }
    }

    /// Vector `quarter` has every fourth game from game `quarter`, so that bytes come out in order.
    #[inline(always)]
    fn generate(&mut self, cpu: Native, first_game: u64, stream: u32) {
        let (high, stream) = (cpu.splat32((first_game >> 32) as u32), cpu.splat32(stream));
        for quarter in 0..4 {
            let low = cpu.splat32(first_game as u32).add32(cpu.load(&GAME_OFFSETS[quarter]));
            let words = chacha::blocks(cpu, &self.key, [low, high, stream, cpu.splat32(0)]);
            for (stored, word) in self.words.iter_mut().zip(words) {
                stored[quarter] = word.bytes();
            }
        }
    }

    /// Makes a group's draws, multiplying each 32-bit word as two 16-bit halves.
    #[inline(always)]
    fn draw(&mut self, cpu: Native, group: &Group, word: usize) -> u32 {
        let (low_half, words) = (cpu.splat32(0xffff), &self.words[word]);
        // The even games, and then the odd ones.
        let (mut low, mut high) = ([low_half; 2], [low_half; 2]);
        for parity in 0..2 {
            let (a, b) = (cpu.load(&words[parity]), cpu.load(&words[parity + 2]));
            low[parity] = (a & low_half) | b.shl32(16);
            high[parity] = a.shr32(16) | b.without(low_half);
        }
        let (one, mut bound) = (cpu.splat16(1), cpu.splat16(group.first as u16));
        // It also adds the one that a carry needs, since `no_carry` takes that off again.
        let mut offset = cpu.splat8((BIAS + 2).wrapping_sub(group.first as u8));
        for code in &mut self.code[group.first..group.end] {
            bound = bound.add16(one);
            let mut drawn = [bound; 2];
            for parity in 0..2 {
                let carried = low[parity].mul_high16(bound);
                let whole = high[parity].mul_high16(bound);
                low[parity] = low[parity].mul_low16(bound);
                high[parity] = high[parity].mul_low16(bound).add16(carried);
                let no_carry = high[parity].min16(carried).eq16(carried);
                drawn[parity] = whole.add16(no_carry);
            }
            *code = ((drawn[0] & cpu.splat16(0xff)) | drawn[1].shl16(8)).add8(offset).bytes();
            offset = offset.sub8(cpu.splat8(1));
        }
        let threshold = cpu.splat16((group.threshold >> 16) as u16);
        let (even, odd) =
            (high[0].min16(threshold).eq16(high[0]), high[1].min16(threshold).eq16(high[1]));
        (even.shr16(8) | odd.shl16(8)).mask()
    }

    /// Reads the [insertion code](super::portable_shuffle::fill), and looks up each place's rank.
    #[inline(always)]
    fn decode(&mut self, cpu: Native, part: usize) {
        let Part { places, ranks, tables, shift } = &self.parts[part];
        let cards = places.len();
        for start in (0..cards).step_by(STRIP) {
            let mut numbers = [cpu.splat8(0); STRIP];
            for (offset, code) in self.code[start..start + STRIP].iter().enumerate() {
                let code = cpu.load(code);
                for number in &mut numbers[..offset] {
                    *number = number.add8(code.gt8(*number));
                }
                numbers[offset] = code.sub8(cpu.splat8(1));
            }
            for code in &self.code[cards.min(start + STRIP)..cards] {
                let code = cpu.load(code);
                for number in &mut numbers {
                    *number = number.add8(code.gt8(*number));
                }
            }
            let unbias = cpu.splat8(((cards - 1) as u8).wrapping_sub(BIAS));
            for (column, number) in
                self.columns[places.start + start..][..STRIP].iter_mut().zip(numbers)
            {
                let mut index = number.add8(unbias).shr16(*shift) & cpu.splat8(0xff >> shift);
                let mut rank = cpu.load_twice(&ranks[0]).look_up(index);
                for table in &ranks[1..*tables] {
                    index = index.sub8(cpu.splat8(HALF as u8));
                    rank = rank | cpu.load_twice(table).look_up(index);
                }
                *column = rank.bytes();
            }
        }
    }

    #[inline(always)]
    fn weigh(&self, cpu: Native, deck: &Unshuffled, block: &mut Block) {
        let [mut even, mut odd, mut top_cards] = [cpu.splat8(0); 3];
        for column in &self.columns[..deck.cut] {
            let ranks = cpu.load(column);
            even = even.add16(ranks & cpu.splat16(0xff));
            odd = odd.add16(ranks.shr16(8));
            top_cards = top_cards.sub8(ranks.eq8(cpu.splat8(deck.top_rank)));
        }
        let (sums, top_cards) = ([even.lanes16(), odd.lanes16()], top_cards.bytes());
        for game in 0..BLOCK_GAMES {
            block.strengths[game] =
                Strength { sum: sums[game % 2][game / 2], top_cards: top_cards[game].into() };
        }
    }

    /// Four perfect shuffles turn 16 columns into 16 cards of each game.
    #[inline(always)]
    fn transpose(&self, cpu: Native, deck: &Unshuffled, block: &mut Block) {
        let tiles = self.columns.as_chunks::<HALF>().0.iter().take(deck.cards.div_ceil(HALF));
        for (tile, columns) in tiles.enumerate() {
            let mut vectors = [cpu.splat8(0); HALF];
            for (vector, column) in vectors.iter_mut().zip(columns) {
                *vector = cpu.load(column);
            }
            let vectors = riffle(riffle(riffle(riffle(vectors))));
            for (game, vector) in vectors.into_iter().enumerate() {
                vector.store_low(&mut block.rows[game].as_chunks_mut().0[tile]);
                vector.store_high(&mut block.rows[game + HALF].as_chunks_mut().0[tile]);
            }
        }
    }
}

#[inline(always)]
fn riffle<V: Vector>(vectors: [V; HALF]) -> [V; HALF] {
    let mut riffled = vectors;
    for index in 0..HALF / 2 {
        riffled[2 * index] = vectors[index].zip_low8(vectors[index + HALF / 2]);
        riffled[2 * index + 1] = vectors[index].zip_high8(vectors[index + HALF / 2]);
    }
    riffled
}
