//! Putting the cards of a war between two players into the order in which they are picked up.
//!
//! Two stacks of up to 16 cards are gathered by a byte shuffle from a table. An index there names a
//! place in a stack, and its top bit says that the stack is the second one. With stacks of three:
//!
//! ```text
//! the stacks            7 2 Q  and  7 J 5
//! one after the other   0  1  2  0' 1' 2'     7 2 Q 7 J 5
//! in layers             0  0' 1  1' 2  2'     7 7 2 J Q 5
//! ```

use super::pair::{at, at_mut};
use super::recipe::Recipe;
use super::shuffle::shuffle;
use super::simd::{HALF, Simd, Vector, WIDTH};
use crate::game::chance::Chance;
use crate::game::table::Weave;

/// In an order, this bit of an index says that the card is player 1's.
const FROM_SECOND: u8 = 0x80;

/// By [`pattern`], and then by the sizes of the first and the second stack, less one.
#[repr(align(32))]
struct Orders([[[[u8; WIDTH]; HALF]; HALF]; 3]);

static ORDERS: Orders = {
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
    Orders(orders)
};

/// Which of the tables gathers the cards for a weave.
#[inline]
pub(super) fn pattern(weave: Weave) -> usize {
    match weave {
        Weave::Stacks | Weave::Sorted | Weave::Ascending | Weave::Shuffled => 0,
        Weave::Layers => 1,
        Weave::NewestLayers => 2,
    }
}

/// The order in which `taker` gathers stacks that start at place `start` of the windows. `sizes` has
/// the leader's first. Sizes of 0 give some order that is harmless.
#[inline(always)]
pub(super) fn order_of<S: Simd>(
    cpu: S,
    recipe: &Recipe,
    taker: usize,
    start: usize,
    sizes: [usize; 2],
) -> S::Vector {
    let [row, column] = [sizes[0].wrapping_sub(1) % HALF, sizes[1].wrapping_sub(1) % HALF];
    let order = cpu.load(&ORDERS.0[recipe.patterns[taker]][row][column]);
    // Adding the top bit flips it, which makes player 1's stack the first.
    let shift = start as u8 + recipe.leaders[taker] as u8 * FROM_SECOND;
    order.add8(cpu.splat8(shift)) & cpu.splat8(FROM_SECOND | (HALF as u8 - 1))
}

/// Each of the `windows` has a player's cards in both of its halves.
#[inline(always)]
pub(super) fn gather<S: Simd>(cpu: S, windows: [S::Vector; 2], order: S::Vector) -> S::Vector {
    windows[0].shuffle(order) | windows[1].shuffle(order ^ cpu.splat8(FROM_SECOND))
}

/// Sorts or shuffles the first `count` of `cards`, if the weave asks for it. A war has at least
/// three cards, so it needs no coin.
#[inline(always)]
pub(super) fn reorder<S: Simd>(
    cpu: Option<S>,
    weave: Weave,
    chance: Option<&mut Chance>,
    cards: &mut [u8],
    count: usize,
) {
    match (weave, cpu, chance) {
        (Weave::Sorted | Weave::Ascending, Some(cpu), _) if count <= WIDTH => {
            sort(cpu, weave, cards, count);
        }
        (Weave::Sorted, ..) => cards[..count].sort_unstable_by(|a, b| b.cmp(a)),
        (Weave::Ascending, ..) => cards[..count].sort_unstable(),
        (Weave::Shuffled, _, Some(chance)) => shuffle(cpu, chance, cards, count),
        _ => {}
    }
}

/// It has no comparison to guess. A card's place is the number of cards that go before it, which are
/// the higher ones (or the lower, if ascending) and the equal ones that come earlier in the vector.
#[inline(always)]
fn sort<S: Simd>(cpu: S, weave: Weave, cards: &mut [u8], count: usize) {
    let (table, chosen) = (cpu.load(at(cards, 0)), u32::MAX >> (WIDTH - count));
    let sorted = at_mut::<WIDTH>(cards, 0);
    for (place, &rank) in table.bytes()[..count].iter().enumerate() {
        let card = cpu.splat8(rank);
        let ahead = if weave == Weave::Ascending { card.gt8(table) } else { table.gt8(card) };
        let before = (ahead.mask() & chosen) | (table.eq8(card).mask() & ((1 << place) - 1));
        sorted[before.count_ones() as usize % WIDTH] = rank;
    }
}
