//! Putting the cards of a war into the order in which they are picked up.
//!
//! Two stacks of up to 16 cards are gathered by a byte shuffle from a table. An index there names a
//! place in a stack, and its top bit says that the stack is the second one. With stacks of three:
//!
//! ```text
//! the stacks            7 2 Q  and  7 J 5
//! one after the other   0  1  2  0' 1' 2'     7 2 Q 7 J 5
//! in layers             0  0' 1  1' 2  2'     7 7 2 J Q 5
//! ```

use super::bytes::{at, at_mut};
use super::shuffle::shuffle;
use super::simd::{HALF, Simd, Vector, WIDTH};
use crate::cards::card::MAX_RANK;
use crate::game::chance::Chance;
use crate::game::table::Stacking;

/// In an order, this bit of an index says that the card is player 1's.
const FROM_SECOND: u8 = 0x80;

const PLACES: [u8; WIDTH] = [
    0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25,
    26, 27, 28, 29, 30, 31,
];

/// A stacking's orders, by the sizes of the first and the second stack, less one.
pub(super) type Orders = [[[u8; WIDTH]; HALF]; HALF];

#[repr(align(32))]
struct Table([Orders; 3]);

static TABLE: Table = {
    let mut orders = [[[[0; WIDTH]; HALF]; HALF]; 3];
    let mut entry = 0;
    while entry < HALF * HALF {
        let (row, column) = (entry / HALF, entry % HALF);
        let (sizes, mut layered, mut slot) = ([row + 1, column + 1], 0, 0);
        while slot < WIDTH {
            let (layer, stack) = (slot / 2, slot % 2);
            if layer < sizes[stack] {
                let flag = stack as u8 * FROM_SECOND;
                orders[0][row][column][stack * sizes[0] + layer] = layer as u8 | flag;
                orders[1][row][column][layered] = layer as u8 | flag;
                orders[2][row][column][layered] = (sizes[stack] - 1 - layer) as u8 | flag;
                layered += 1;
            }
            slot += 1;
        }
        entry += 1;
    }
    Table(orders)
};

#[inline]
pub(super) fn orders(stacking: Stacking) -> &'static Orders {
    match stacking {
        Stacking::Stacks | Stacking::Sorted | Stacking::Ascending | Stacking::Shuffled => {
            &TABLE.0[0]
        }
        Stacking::Layers => &TABLE.0[1],
        Stacking::NewestLayers => &TABLE.0[2],
    }
}

/// The order in which stacks that start at place `start` of the windows are gathered. `sizes` has
/// the `leader`'s first. Sizes of 0 give some order that is harmless.
#[inline(always)]
pub(super) fn order_of<S: Simd>(
    cpu: S,
    (orders, leader): (&Orders, usize),
    start: usize,
    sizes: [usize; 2],
) -> S::Vector {
    let [row, column] = [sizes[0].wrapping_sub(1) % HALF, sizes[1].wrapping_sub(1) % HALF];
    let order = cpu.load(&orders[row][column]);
    // Adding the top bit flips it, which makes player 1's stack the first.
    let shift = start as u8 + leader as u8 * FROM_SECOND;
    order.add8(cpu.splat8(shift)) & cpu.splat8(FROM_SECOND | (HALF as u8 - 1))
}

/// Each of the `windows` has a player's cards in both of its halves.
#[inline(always)]
pub(super) fn gather<S: Simd>(cpu: S, windows: [S::Vector; 2], order: S::Vector) -> S::Vector {
    windows[0].shuffle(order) | windows[1].shuffle(order ^ cpu.splat8(FROM_SECOND))
}

/// Where a stack starts, and how many cards it has.
pub(super) type Stack = (usize, usize);

/// Copies any stacks, one after another, and gives the place after the last card.
#[inline(always)]
pub(super) fn stack_up<const N: usize>(
    cards: &mut [u8],
    stacks: [Stack; N],
    mut to: usize,
) -> usize {
    for (from, count) in stacks {
        // What a block copies past the stack is overwritten before it is seen.
        *at_mut::<HALF>(cards, to) = *at(cards, from);
        if count > HALF {
            cards.copy_within(from + HALF..from + count, to + HALF);
        }
        to += count;
    }
    to
}

/// As [`stack_up`], a layer at a time. A stack that is too low for a layer writes a card all the
/// same, and the next one overwrites it.
#[inline(never)]
pub(super) fn interleave(
    cards: &mut [u8],
    stacking: Stacking,
    stacks: &[Stack],
    mut to: usize,
) -> usize {
    for layer in 0..stacks.iter().fold(0, |most, &(_, count)| most.max(count)) {
        for &(from, count) in stacks {
            let from_top = count.saturating_sub(layer + 1);
            let offset = if stacking == Stacking::Layers { count - 1 - from_top } else { from_top };
            cards[to] = cards[from + offset];
            to += usize::from(layer < count);
        }
    }
    to
}

/// Sorts or shuffles the first `count` of `cards`, if the stacking asks for it. A war has at least
/// three cards, so it needs no coin.
#[inline(always)]
pub(super) fn reorder<S: Simd>(
    cpu: Option<S>,
    stacking: Stacking,
    chance: Option<&mut Chance>,
    cards: &mut [u8],
    count: usize,
) {
    match (stacking, cpu, chance) {
        (Stacking::Sorted | Stacking::Ascending, Some(cpu), _) if count <= WIDTH => {
            sort(cpu, stacking, cards, count);
        }
        (Stacking::Sorted | Stacking::Ascending, ..) => stacking.sort(&mut cards[..count]),
        (Stacking::Shuffled, _, Some(chance)) => shuffle(cpu, chance, cards, count),
        _ => {}
    }
}

/// Batcher's bitonic sort, which has no comparison to guess. In each of its rounds, every place is
/// compared with the one whose number differs in certain bits, and the earlier takes the higher card.
/// The rounds for four places are the bits 1, 3 and 1:
///
/// ```text
/// 3 9 4 K   ->   9 3 K 4   ->   9 K 3 4   ->   K 9 4 3
/// ```
#[inline(always)]
fn sort<S: Simd>(cpu: S, stacking: Stacking, cards: &mut [u8], count: usize) {
    let places = cpu.load(&PLACES);
    // Ascending is descending for the ranks upside down. Places without a card sort last.
    let flip = cpu.splat8(if stacking == Stacking::Ascending { MAX_RANK } else { 0 });
    let mut sorted = (cpu.load(at(cards, 0)) ^ flip) | places.gt8(cpu.splat8(count as u8 - 1));
    // Each line sorts twice as many places as the line before.
    macro_rules! rounds {
        ($($sorted:literal: $($bits:literal)*;)*) => {$(if count > $sorted {$(
            let partners = places ^ cpu.splat8($bits);
            let swapped = sorted.low_twice() ^ sorted.high_twice() ^ sorted;
            let others = if $bits < HALF as u8 { sorted } else { swapped };
            let others = others.shuffle(partners & cpu.splat8(HALF as u8 - 1));
            let takes_other = others.gt8(sorted) ^ places.gt8(partners);
            sorted = sorted ^ ((sorted ^ others) & takes_other);
        )*})*};
    }
    rounds! {
        0: 1 3 1;
        4: 7 2 1;
        8: 15 4 2 1;
        16: 31 8 4 2 1;
    }
    *at_mut(cards, 0) = ((sorted ^ flip) & cpu.splat8(MAX_RANK)).bytes();
}
