//! Looking for a position among those that a lane has passed.
//!
//! A lane's buffers still hold every card played since the last rewind. So the hands of any earlier
//! turn lie there whole, starting where the head then was. Finding two hands at one place is only a
//! suspicion, since no turn may have started there. Not finding them is certain.

use std::ops::Range;

use super::arena::SECOND;
use crate::kernel::simd::{Simd, Vector, WIDTH};

/// Whether `hands` lie at one of `heads`. It tries four of their cards at 32 places at once.
#[inline(always)]
pub(super) fn has_passed<S: Simd>(
    cpu: S,
    cards: &[u8],
    heads: Range<usize>,
    hands: [&[u8]; 2],
) -> bool {
    let [first, second] = hands;
    let vectors = heads.len().div_ceil(WIDTH);
    let from = |offset: usize| &cards[heads.start + offset..].as_chunks::<WIDTH>().0[..vectors];
    let (tops, bottoms) = ([0, SECOND], [first.len() - 1, SECOND + second.len() - 1]);
    let places = [from(tops[0]), from(bottoms[0]), from(tops[1]), from(bottoms[1])];
    let ranks = [first[0], first[first.len() - 1], second[0], second[second.len() - 1]];
    #[allow(clippy::needless_range_loop, reason = "`vector` is the inner index")]
    for vector in 0..vectors {
        let mut alike = cpu.splat8(0xff);
        for probe in 0..ranks.len() {
            alike = alike & cpu.load(&places[probe][vector]).eq8(cpu.splat8(ranks[probe]));
        }
        let candidates = alike.mask();
        if candidates != 0
            && is_any(cards, heads.start + vector * WIDTH..heads.end, candidates, hands)
        {
            return true;
        }
    }
    false
}

/// Whether `hands` lie at one of the `candidates`, which have a bit for each of the first `heads`.
#[inline(never)]
fn is_any(cards: &[u8], heads: Range<usize>, mut candidates: u32, hands: [&[u8]; 2]) -> bool {
    while candidates != 0 {
        let head = heads.start + candidates.trailing_zeros() as usize;
        if head < heads.end
            && cards[head..].starts_with(hands[0])
            && cards[SECOND + head..].starts_with(hands[1])
        {
            return true;
        }
        candidates &= candidates - 1;
    }
    false
}
