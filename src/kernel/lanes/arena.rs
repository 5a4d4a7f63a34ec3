//! The memory of the vector kernel: every lane's cards, and the tables that move them.
//!
//! ```text
//! 0                            SECOND                     RUN_TABLE  WAR_TABLE
//! | lane 0 | lane 1 | ... |    | lane 0 | lane 1 | ... |  | 256 x 32 | 544 x 32 |
//!   player 0's cards             player 1's cards
//! ```
//!
//! Each lane has `HAND_BYTES` for each player, laid out as [`pair`](crate::kernel::pair) shows.

use crate::kernel::bytes::at_mut;
use crate::kernel::pair::{HAND_BYTES, NO_PILE};
use crate::kernel::recipe::Recipe;
use crate::kernel::runs::{self, WINDOW, lead_flips};
use crate::kernel::simd::{Native, Simd, Vector, WIDTH};
use crate::kernel::spoils::order_of;

pub(super) const LANES: usize = 32;
/// How far player 1's cards lie from player 0's. A place is a `u16`, and player 0's fit an `i16`.
pub(super) const SECOND: usize = LANES * HAND_BYTES + 512;
pub(super) const RUN_TABLE: usize = 2 * SECOND;
pub(super) const WAR_TABLE: usize = RUN_TABLE + 256 * WIDTH;
/// A vector at any `u16` past any of the offsets above is in bounds, which the compiler can see.
/// So the hot loop needs neither checks nor `unsafe`.
const BYTES: usize = WAR_TABLE + u16::MAX as usize + WIDTH;
const CACHE_LINE: usize = 64;

const _: () = assert!(SECOND <= NO_PILE);

pub(super) type Arena = [u8; BYTES];

pub(super) struct Storage(Vec<u8>);

impl Storage {
    pub fn new() -> Option<Self> {
        let mut storage = Self(room_for(BYTES + CACHE_LINE)?);
        storage.0.resize(BYTES + CACHE_LINE, 0);
        Some(storage)
    }

    pub fn arena(&mut self) -> &mut Arena {
        let skip = self.0.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        &mut self.0[skip..].as_chunks_mut().0[0]
    }
}

/// Writes the table for runs, and for each war that fits the window the order of its pick-up.
///
/// The war that starts at place `start` of the window has entry `start + 16 * taker + 32 * laid`.
pub(super) fn write_tables(cpu: Native, arena: &mut Arena, recipe: &Recipe) {
    let flips = lead_flips(cpu, recipe.leaders);
    for (entry, plain) in runs::RUN_TABLE.0.iter().enumerate() {
        *at_mut(arena, RUN_TABLE + entry * WIDTH) = (cpu.load(plain) ^ flips).bytes();
    }
    let stride = usize::from(recipe.stride).max(1);
    for laid in (stride + 1..=WINDOW).step_by(stride) {
        for (taker, start) in (0..=WINDOW - laid).flat_map(|start| [(0, start), (1, start)]) {
            let entry = start + WINDOW * (taker + 2 * laid);
            let order = order_of(cpu, recipe.pickup(taker), start, [laid, laid]);
            *at_mut(arena, WAR_TABLE + entry * WIDTH) = order.bytes();
        }
    }
}

/// An empty list that can take this many items, if there is memory for them.
pub(super) fn room_for<T>(items: usize) -> Option<Vec<T>> {
    let mut list = Vec::new();
    list.try_reserve_exact(items).ok().map(|()| list)
}

#[inline(always)]
pub(super) const fn start_of(lane: usize) -> usize {
    lane * HAND_BYTES
}
