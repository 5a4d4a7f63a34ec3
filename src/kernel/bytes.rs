//! Reading, writing and copying cards in blocks of a fixed size.

use super::simd::WIDTH;
use crate::game::table::Ranked;

#[inline(always)]
pub(super) fn at<const N: usize>(bytes: &[u8], place: usize) -> &[u8; N] {
    &bytes[place..place + N].as_chunks().0[0]
}

#[inline(always)]
pub(super) fn at_mut<const N: usize>(bytes: &mut [u8], place: usize) -> &mut [u8; N] {
    &mut bytes[place..place + N].as_chunks_mut().0[0]
}

/// Copies the ranks of at least `count` cards. A whole block is quicker than an exact count.
#[inline(always)]
pub(super) fn copy_at_least(from: &[impl Ranked], to: &mut [u8], count: usize) {
    const BLOCK: usize = 2 * WIDTH;
    match (from.first_chunk::<BLOCK>(), to.first_chunk_mut::<BLOCK>()) {
        (Some(from), Some(to)) if count <= BLOCK => {
            (0..BLOCK).for_each(|at| to[at] = from[at].rank())
        }
        _ => copy_exactly(&from[..count], to),
    }
}

/// Kept apart, or the compiler would make both ways one call of `memcpy`.
#[inline(never)]
fn copy_exactly(from: &[impl Ranked], to: &mut [u8]) {
    to[..from.len()].iter_mut().zip(from).for_each(|(place, card)| *place = card.rank());
}
