//! Looking for a position among those that a lane has passed.
//!
//! A lane's buffers still hold every card played since the last rewind. So the hands of any earlier
//! turn lie there whole, starting where the head then was. Finding two hands at one place is only a
//! suspicion, since no turn may have started there. Not finding them is certain.

use std::ops::Range;

use super::arena::SECOND;
use crate::kernel::pair::at;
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
    let probes = [
        (0, first[0]),
        (first.len() - 1, first[first.len() - 1]),
        (SECOND, second[0]),
        (SECOND + second.len() - 1, second[second.len() - 1]),
    ];
    for block in heads.clone().step_by(WIDTH) {
        let mut alike = cpu.splat8(0xff);
        for (offset, rank) in probes {
            alike = alike & cpu.load(at(cards, block + offset)).eq8(cpu.splat8(rank));
        }
        let mut candidates = alike.mask();
        while candidates != 0 {
            let head = block + candidates.trailing_zeros() as usize;
            if head < heads.end
                && cards[head..].starts_with(first)
                && cards[SECOND + head..].starts_with(second)
            {
                return true;
            }
            candidates &= candidates - 1;
        }
    }
    false
}
