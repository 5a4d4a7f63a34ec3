//! Everything that the rules decide in a step, worked out once as numbers and shuffles.

use std::array;

use super::arena::{Arena, RUN_TABLE, WAR_TABLE};
use super::columns::MAX_DEPTH;
use crate::Down;
use crate::cards::card::MAX_CARDS;
use crate::game::table::{Weave, weave_stacks};
use crate::kernel::pair::at_mut;
use crate::kernel::recipe::{Recipe, Swaps};
use crate::kernel::runs::{self, WINDOW};
use crate::kernel::simd::{HALF, WIDTH};

/// In a war's shuffle, this bit of an index says that the card is player 1's.
pub(super) const FROM_SECOND: u8 = 0x80;

#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// The cards that each player lays after a tie, or 0 if that varies.
    pub stride: u16,
    /// Times the bit of a tie, each gives the bit of the cards that are up after one, two and three
    /// ties. They are zero where a step cannot settle the war.
    pub face_up: [u16; MAX_DEPTH],
    /// A tie ends the game at once when a player has no more cards than this, the tied one included.
    pub fatal_count: u16,
    pub has_upsets: bool,
    /// Whether side piles are shuffled into hands.
    pub refills: bool,
    pub swaps: Swaps,
    /// Whether a war's cards may have to be sorted or shuffled once the table has gathered them.
    pub reorders: bool,
}

impl Shape {
    pub fn new(recipe: &Recipe) -> Self {
        let stride = match recipe.rules.down() {
            Down::Count(down) if recipe.fights => down.min(MAX_CARDS as u32) as u16 + 1,
            Down::Count(_) | Down::Rank => 0,
        };
        let face_up = |ties| 1u16.checked_shl(ties * u32::from(stride)).filter(|_| stride > 0);
        Self {
            stride,
            face_up: [1, 2, 3].map(|ties| face_up(ties).unwrap_or(0)),
            fatal_count: if recipe.short_is_fatal { stride } else { 0 },
            has_upsets: recipe.has_upsets,
            refills: recipe.has_piles && !recipe.piles_stay_aside,
            swaps: recipe.swaps,
            reorders: recipe.swaps.has_coins() || recipe.weaves.into_iter().any(Weave::sorts),
        }
    }
}

pub(super) fn write_run_table(arena: &mut Arena, recipe: &Recipe) {
    let flips: [u8; WIDTH] = array::from_fn(|place| recipe.leaders[place / HALF] as u8);
    for (entry, plain) in
        arena[RUN_TABLE..].as_chunks_mut::<WIDTH>().0.iter_mut().zip(&runs::RUN_TABLE.0)
    {
        *entry = array::from_fn(|place| plain[place] ^ flips[place]);
    }
}

/// For each war that fits the window, the order of its pick-up. The referee's own code says it.
///
/// The war that starts at place `start` of the window has entry `start + 16 * taker + 32 * ties`.
pub(super) fn write_war_table(arena: &mut Arena, recipe: &Recipe, shape: &Shape) {
    let places: [[u8; WINDOW]; 2] =
        [0, FROM_SECOND].map(|side| array::from_fn(|at| at as u8 | side));
    for ties in (1..=MAX_DEPTH).filter(|ties| shape.face_up[ties - 1] != 0) {
        let laid = ties * usize::from(shape.stride) + 1;
        for taker in 0..2 {
            let leader = recipe.leaders[taker];
            let stacks = [leader, 1 - leader].map(|side| &places[side][..laid]);
            let (mut order, mut count) = ([0; WIDTH], 0);
            weave_stacks(recipe.weaves[taker], stacks.into_iter(), |place| {
                order[count] = place;
                count += 1;
            });
            for start in 0..=WINDOW - laid {
                let entry = start + WINDOW * (taker + 2 * ties);
                *at_mut(arena, WAR_TABLE + entry * WIDTH) = order.map(|place| place + start as u8);
            }
        }
    }
}
