//! The memory of the vector kernel: every lane's cards, and the tables that move them.
//!
//! ```text
//! 0                            SECOND                     RUN_TABLE  WAR_TABLE
//! | lane 0 | lane 1 | ... |    | lane 0 | lane 1 | ... |  | 256 x 32 | 544 x 32 |
//!   player 0's cards             player 1's cards
//! ```
//!
//! Each lane has `HAND_BYTES` for each player, laid out as [`pair`](crate::kernel::pair) shows.

use crate::kernel::pair::{HAND_BYTES, NO_PILE};
use crate::kernel::simd::WIDTH;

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
        let mut bytes = room_for(BYTES + CACHE_LINE)?;
        bytes.resize(BYTES + CACHE_LINE, 0);
        Some(Self(bytes))
    }

    pub fn arena(&mut self) -> &mut Arena {
        let skip = self.0.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        &mut self.0[skip..].as_chunks_mut().0[0]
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
