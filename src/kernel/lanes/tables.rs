//! Everything that the rules decide in the vector kernel, worked out once as numbers and shuffles.

use super::arena::{Arena, RUN_TABLE, WAR_TABLE, at_mut};
use super::step::{MAX_DEPTH, WINDOW, war_entry};
use crate::card::MAX_CARDS;
use crate::game::table::{Table, leader};
use crate::kernel::simd::{HALF, WIDTH};
use crate::{Down, Pickup, Rules, Seat, Short, Won};

/// In a war's shuffle, this bit of an index says that the card is player 2's.
pub(super) const FROM_SECOND: u8 = 0x80;

#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// The cards that each player lays after a tie.
    pub stride: u16,
    /// Times the bit of a tie, each gives the bit of the cards that are up after one, two and three
    /// ties. They are zero where a step cannot settle the war.
    pub face_up: [u16; MAX_DEPTH],
    /// A tie ends the game at once when a player has no more cards than this, the tied one included.
    pub fatal_count: u16,
    /// The gap in rank at which the lower card wins, or 0.
    pub upset_gap: u8,
    /// Whether upsets count as ties, to be played by the referee: sorting puts the loser first.
    pub refers_upsets: bool,
    /// By winner: all ones if the pick-up is shuffled.
    pub shuffles: [u16; 2],
    pub has_piles: bool,
}

impl Shape {
    pub fn new(rules: &Rules, upset_gap: u8) -> Self {
        let stride = match rules.down() {
            Down::Count(down) => down.min(MAX_CARDS as u32) as u16 + 1,
            Down::Rank => 0,
        };
        let sorts = rules.picks_up(Pickup::Sorted);
        let refers_upsets = sorts && upset_gap > 0;
        let face_up =
            |ties| 1u16.checked_shl(ties * u32::from(stride)).filter(|_| stride > 0 && !sorts);
        let fatal = matches!(rules.short(), Short::Lose | Short::Draw) && !refers_upsets;
        Self {
            stride,
            face_up: [1, 2, 3].map(|ties| face_up(ties).unwrap_or(0)),
            fatal_count: if fatal { stride } else { 0 },
            upset_gap,
            refers_upsets,
            shuffles: Seat::BOTH
                .map(|seat| u16::from(rules.pickup(seat) == Pickup::Shuffled) * u16::MAX),
            has_piles: rules.won() == Won::ShuffledPile,
        }
    }
}

/// For each way that eight turns can go, which of their 16 cards each player gets, and in what order.
pub(super) fn write_run_table(arena: &mut Arena, rules: &Rules) {
    for seat in Seat::BOTH {
        let leader = leader(rules.pickup(seat), seat).index() as u8;
        for first_wins in 0..=u8::MAX {
            let entry = RUN_TABLE + usize::from(first_wins) * WIDTH + seat.index() * HALF;
            let won = (0..8).filter(|turn| Seat::second_if(first_wins >> turn & 1 == 0) == seat);
            for (pair, turn) in at_mut::<HALF>(arena, entry).as_chunks_mut().0.iter_mut().zip(won) {
                *pair = [2 * turn + leader, 2 * turn + 1 - leader];
            }
        }
    }
}

/// For each war that fits the window, the order of its pick-up. The plain engine's table says it.
pub(super) fn write_war_table(arena: &mut Arena, rules: &Rules, shape: Shape) {
    for ties in (1..=MAX_DEPTH).filter(|ties| shape.face_up[ties - 1] != 0) {
        let laid = ties * usize::from(shape.stride) + 1;
        for (start, taker) in
            (0..=WINDOW - laid).flat_map(|start| Seat::BOTH.map(|taker| (start, taker)))
        {
            let first_places = [start as u8, start as u8 | FROM_SECOND];
            *at_mut::<WIDTH>(arena, WAR_TABLE + war_entry(start, ties, taker)) =
                Table::order_of_places(rules.pickup(taker), taker, first_places, laid);
        }
    }
}
