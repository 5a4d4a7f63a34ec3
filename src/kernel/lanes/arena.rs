//! The memory of the vector kernel: every lane's hands, and the tables that move cards.

use super::LANES;
use crate::kernel::simd::WIDTH;

/// The room for one hand. It is no power of two, so that lanes spread over the cache's sets.
pub(super) const HAND_BYTES: usize = 992;
/// How far player 2's cards lie from player 1's. A place is a `u16`, and player 1's fit an `i16`.
pub(super) const SECOND: usize = LANES * HAND_BYTES + 512;
/// Where stores go that have no cards to move. It lies between the players' cards, and is aligned,
/// since a store that straddles two vectors' places is slow on Zen 3.
pub(super) const NOWHERE: usize = LANES * HAND_BYTES;
pub(super) const RUN_TABLE: usize = 2 * SECOND;
pub(super) const WAR_TABLE: usize = RUN_TABLE + 256 * WIDTH;
/// A vector at any `u16` past any of the offsets above is in bounds, which the compiler can see.
/// So the hot loop needs neither checks nor `unsafe`. The spare pages are never touched.
const BYTES: usize = WAR_TABLE + u16::MAX as usize + WIDTH;
const CACHE_LINE: usize = 64;

const _: () = assert!(SECOND <= i16::MAX as usize);
const _: () = assert!(NOWHERE.is_multiple_of(WIDTH) && NOWHERE + WIDTH <= SECOND);

pub(super) struct Storage(Vec<u8>);

impl Storage {
    pub fn new() -> Self {
        Self(vec![0; BYTES + CACHE_LINE])
    }

    pub fn arena(&mut self) -> &mut Arena {
        let skip = self.0.as_ptr().addr().wrapping_neg() % CACHE_LINE;
        &mut self.0[skip..].as_chunks_mut().0[0]
    }
}

pub(super) type Arena = [u8; BYTES];

#[inline(always)]
pub(super) fn at<const N: usize>(bytes: &[u8], place: usize) -> &[u8; N] {
    &bytes[place..place + N].as_chunks().0[0]
}

#[inline(always)]
pub(super) fn at_mut<const N: usize>(bytes: &mut [u8], place: usize) -> &mut [u8; N] {
    &mut bytes[place..place + N].as_chunks_mut().0[0]
}
