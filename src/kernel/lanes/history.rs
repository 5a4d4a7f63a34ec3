//! The past of a lane's game: its counters, and enough of its positions to notice a cycle.

use std::ops::Range;

use super::arena::{Arena, SECOND, at};
use crate::card::MAX_CARDS;
use crate::game::result::Counters;
use crate::kernel::simd::{Simd, Vector, WIDTH};

/// What is known of a long or unusual game beyond the lane's 16-bit columns.
pub(super) struct History {
    /// The counters up to when the head was at `counted_to`.
    pub counters: Counters,
    pub counted_to: usize,
    pub rewinds: u64,
    /// The hands at the last rewind whose number was a power of two, as in Brent's method.
    mark: [u8; MAX_CARDS],
    mark_cut: usize,
}

impl History {
    pub const BLANK: Self = Self {
        counters: Counters::ZERO,
        counted_to: 0,
        rewinds: 0,
        mark: [0; MAX_CARDS],
        mark_cut: 0,
    };

    /// Called at each rewind, with the hands as they are `now` and the heads that have `passed`
    /// since the last. A suspicion only sends the game to the scalar engine, which settles it.
    pub fn suspects_cycle<S: Simd>(
        &mut self,
        cpu: S,
        arena: &Arena,
        passed: Range<usize>,
        now: [&[u8]; 2],
    ) -> bool {
        let cards = now[0].len() + now[1].len();
        let mark = self.mark[..cards].split_at(self.mark_cut).into();
        if self.rewinds > 0
            && (now == mark
                || cpu.enter(
                    #[inline(always)]
                    || has_passed(cpu, arena, passed, mark),
                ))
        {
            return true;
        }
        self.rewinds += 1;
        if self.rewinds.is_power_of_two() {
            self.mark_cut = now[0].len();
            self.mark[..self.mark_cut].copy_from_slice(now[0]);
            self.mark[self.mark_cut..cards].copy_from_slice(now[1]);
        }
        false
    }
}

/// Whether the marked hands lie at one of `heads`: the buffers still hold every card that passed.
#[inline(always)]
fn has_passed<S: Simd>(cpu: S, arena: &Arena, heads: Range<usize>, mark: [&[u8]; 2]) -> bool {
    let [first, second] = mark;
    let probes = [
        (0, first[0]),
        (first.len() - 1, first[first.len() - 1]),
        (SECOND, second[0]),
        (SECOND + second.len() - 1, second[second.len() - 1]),
    ];
    for block in heads.clone().step_by(WIDTH) {
        let mut alike = cpu.splat8(0xff);
        for (offset, rank) in probes {
            alike = alike & cpu.load(at(arena, block + offset)).eq8(cpu.splat8(rank));
        }
        let mut candidates = alike.mask();
        while candidates != 0 {
            let head = block + candidates.trailing_zeros() as usize;
            if head < heads.end
                && arena[head..].starts_with(first)
                && arena[SECOND + head..].starts_with(second)
            {
                return true;
            }
            candidates &= candidates - 1;
        }
    }
    false
}
