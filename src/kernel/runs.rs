//! Playing a *run*, the turns up to the next tie, with vector instructions.
//!
//! No turn of a run changes the cards that the next ones compare, so all can be compared at once.
//! That gives a bit for each turn that player 0 wins. The bits of eight turns then pick an entry of
//! a table: a byte shuffle that sends each pair of cards to its winner. With three turns:
//!
//! ```text
//! player 0      9     4     K
//! player 1      6     A     3
//! 0 wins        1     0     1
//! the pairs     9 6   4 A   K 3        at places 0 1 2 3 4 5
//! the entry     0 1 4 5 | 3 2          under `pickup=winner`
//! the result    9 6 K 3 | A 4          each half goes to one player's tail
//! ```

use super::simd::{HALF, Simd, Vector, WIDTH};

/// The most turns in a run: the cards of one hand that half a vector holds.
pub(super) const WINDOW: usize = HALF;

#[repr(align(32))]
pub(super) struct RunTable(pub [[u8; WIDTH]; 256]);

/// The shuffles that put player 0's card first in every pair. [`lead_flips`] fits them to the rules.
pub(super) static RUN_TABLE: RunTable = {
    let mut table = [[0; WIDTH]; 256];
    let mut first_wins = 0;
    while first_wins < table.len() {
        let (mut ends, mut turn) = ([0, HALF], 0);
        while turn < 8 {
            let end = &mut ends[!first_wins >> turn & 1];
            table[first_wins][*end] = 2 * turn;
            table[first_wins][*end + 1] = 2 * turn + 1;
            *end += 2;
            turn += 1;
        }
        first_wins += 1;
    }
    RunTable(table)
};

/// An entry of the table, XORed with this, starts each pair with the card of its winner's leader.
#[inline(always)]
pub(super) fn lead_flips<S: Simd>(cpu: S, leaders: [usize; 2]) -> S::Vector {
    cpu.load_halves(&[leaders[0] as u8; HALF], &[leaders[1] as u8; HALF])
}

/// All ones where the ranks are `gap` apart, so that the lower one wins.
#[inline(always)]
pub(super) fn upsets<V: Vector>(first: V, second: V, gap: V) -> V {
    first.sub8(second).eq8(gap) | second.sub8(first).eq8(gap)
}

/// The pairs of cards of turns 1 to 8, and of turns 9 to 16.
#[inline(always)]
pub(super) fn pairs<V: Vector>(first: V, second: V) -> [V; 2] {
    [first.zip_low8(second), first.zip_high8(second)]
}

/// As [`pairs`], but the two cards change places in each turn whose bit is set in `swaps`, which
/// has 16 bits for each half of the vectors.
#[inline(always)]
pub(super) fn swapped_pairs<S: Simd>(
    cpu: S,
    [first, second]: [S::Vector; 2],
    swaps: u32,
) -> [S::Vector; 2] {
    const OWN_BYTE: [u8; HALF] = [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1];
    const OWN_BYTE_OF_HIGH: [u8; HALF] = [2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3];
    const OWN_BIT: [u8; HALF] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];
    let bytes = cpu.splat32(swaps).shuffle(cpu.load_halves(&OWN_BYTE, &OWN_BYTE_OF_HIGH));
    let bits = cpu.load_twice(&OWN_BIT);
    let change = (first ^ second) & (bytes & bits).eq8(bits);
    pairs(first ^ change, second ^ change)
}
