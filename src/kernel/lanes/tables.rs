//! Everything that the rules decide in a step, worked out once as numbers and shuffles.

use super::arena::{Arena, RUN_TABLE, WAR_TABLE};
use super::columns::MAX_DEPTH;
use crate::kernel::pair::at_mut;
use crate::kernel::recipe::{Recipe, Swaps};
use crate::kernel::runs::{self, WINDOW, lead_flips};
use crate::kernel::simd::{Simd, Vector, WIDTH};
use crate::kernel::spoils::order_of;

#[derive(Clone, Copy)]
pub(super) struct Shape {
    /// As [`Recipe::stride`].
    pub stride: u16,
    /// Times the bit of a tie, each gives the bit of the cards that are up after one, two and three
    /// ties. They are zero where a step cannot settle the war.
    pub face_up: [u16; MAX_DEPTH],
    pub lays_by_rank: bool,
    pub fights: bool,
    /// All ones if [it is](Recipe::short_is_fatal).
    pub short_is_fatal: u16,
    pub has_upsets: bool,
    /// Whether side piles are shuffled into hands.
    pub refills: bool,
    pub swaps: Swaps,
}

impl Shape {
    pub fn new(recipe: &Recipe) -> Self {
        let stride = recipe.stride;
        let face_up = |ties| 1u16.checked_shl(ties * u32::from(stride)).filter(|_| stride > 0);
        Self {
            stride,
            face_up: [1, 2, 3].map(|ties| face_up(ties).unwrap_or(0)),
            lays_by_rank: recipe.fights && stride == 0,
            fights: recipe.fights,
            short_is_fatal: u16::from(recipe.short_is_fatal) * u16::MAX,
            has_upsets: recipe.has_upsets,
            refills: recipe.has_piles && !recipe.piles_stay_aside,
            swaps: recipe.swaps,
        }
    }
}

/// Writes the table for runs, and for each war that fits the window the order of its pick-up.
///
/// The war that starts at place `start` of the window has entry `start + 16 * taker + 32 * laid`.
pub(super) fn write_tables(cpu: impl Simd, arena: &mut Arena, recipe: &Recipe) {
    let flips = lead_flips(cpu, recipe);
    for (entry, plain) in runs::RUN_TABLE.0.iter().enumerate() {
        *at_mut(arena, RUN_TABLE + entry * WIDTH) = (cpu.load(plain) ^ flips).bytes();
    }
    let stride = usize::from(recipe.stride).max(1);
    for laid in (stride + 1..=WINDOW).step_by(stride) {
        for (taker, start) in (0..=WINDOW - laid).flat_map(|start| [(0, start), (1, start)]) {
            let entry = start + WINDOW * (taker + 2 * laid);
            let order = order_of(cpu, recipe, taker, start, [laid, laid]);
            *at_mut(arena, WAR_TABLE + entry * WIDTH) = order.bytes();
        }
    }
}
