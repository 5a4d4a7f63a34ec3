//! The hot loop: one step of every lane, in three passes with no branch.

use super::arena::{Arena, LANES, RUN_TABLE, SECOND, WAR_TABLE};
use super::columns::{Columns, Plan};
use super::plan::{GROUP, plan_group};
use super::tables::{FROM_SECOND, Shape};
use crate::kernel::pair::{at, at_mut};
use crate::kernel::runs::{pairs, swapped_pairs, upsets};
use crate::kernel::simd::{Simd, Vector, WIDTH};

/// Steps every lane. Bit `2 * lane` of the result is set where the lane needs attention.
#[inline(always)]
pub(super) fn step<S: Simd, const EXTRAS: bool>(
    cpu: S,
    shape: &Shape,
    arena: &mut Arena,
    columns: &mut Columns,
    plan: &mut Plan,
) -> u64 {
    if EXTRAS && shape.has_upsets {
        compare::<S, true>(cpu, arena, columns, plan);
    } else {
        compare::<S, false>(cpu, arena, columns, plan);
    }
    let mut flagged = 0;
    for group in 0..LANES / GROUP {
        let lanes = plan_group::<S, EXTRAS>(cpu, group, shape, columns, plan);
        flagged |= u64::from(lanes) << (group * WIDTH);
    }
    if EXTRAS && shape.swaps_cards() {
        move_cards::<S, true>(cpu, arena, plan);
    } else {
        move_cards::<S, false>(cpu, arena, plan);
    }
    flagged
}

/// Compares the windows of two lanes at a time, one in each half of a vector.
#[inline(always)]
fn compare<S: Simd, const UPSETS: bool>(cpu: S, arena: &Arena, columns: &Columns, plan: &mut Plan) {
    let halves = |mask: u32| [mask as u16, (mask >> 16) as u16];
    for (index, &[low, high]) in columns.head.as_chunks().0.iter().enumerate() {
        let (low, high) = (usize::from(low), usize::from(high));
        let first = cpu.load_halves(at(arena, low), at(arena, high));
        let second = cpu.load_halves(at(arena, SECOND + low), at(arena, SECOND + high));
        let mut first_wins = first.gt8(second).mask();
        if UPSETS {
            let gaps = cpu.load(at(columns.upset_gaps.as_flattened(), index * WIDTH));
            let upsets = upsets(first, second, gaps).mask();
            plan.upsets.as_chunks_mut().0[index] = halves(upsets);
            first_wins ^= upsets;
        }
        plan.ties.as_chunks_mut().0[index] = halves(first.eq8(second).mask());
        plan.first_wins.as_chunks_mut().0[index] = halves(first_wins);
    }
}

/// Every store is a whole vector or half. What lands past a tail is overwritten before it is seen.
#[inline(always)]
fn move_cards<S: Simd, const SWAPS: bool>(cpu: S, arena: &mut Arena, plan: &Plan) {
    for lane in 0..LANES {
        let head = usize::from(plan.head[lane]);
        let first = cpu.load_twice(at(arena, head));
        let second = cpu.load_twice(at(arena, SECOND + head));
        let pairs = if SWAPS {
            swapped_pairs(cpu, [first, second], plan.swaps[lane])
        } else {
            pairs(first, second)
        };
        for (half, pairs) in pairs.into_iter().enumerate() {
            let entry = RUN_TABLE + usize::from(plan.run_entries[half][lane]);
            let won = pairs.shuffle(cpu.load(at(arena, entry)));
            won.store_low(at_mut(arena, plan.run_targets[half][0][lane].into()));
            won.store_high(at_mut(arena, SECOND + usize::from(plan.run_targets[half][1][lane])));
        }
        let order = cpu.load(at(arena, WAR_TABLE + usize::from(plan.war_entry[lane])));
        let spoils = first.shuffle(order) | second.shuffle(order ^ cpu.splat8(FROM_SECOND));
        *at_mut(arena, plan.war_target[lane].into()) = spoils.bytes();
    }
}
