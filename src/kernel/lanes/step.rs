//! The hot loop: one step of every lane.
//!
//! Its speed is set by stores that straddle two vectors' places, which take several cycles each on
//! Zen 3. So it makes only the stores that have cards to move. And it moves the cards of the first
//! eight turns before it plans the rest, so that those stores finish while the CPU computes.
//!
//! Every store is a whole vector or half. What lands past a tail is overwritten before it is seen.

use super::arena::{Arena, LANES, RUN_TABLE, SECOND, WAR_TABLE};
use super::columns::{Columns, Plan, Work};
use super::plan::{GROUP, plan_group};
use super::tables::{FROM_SECOND, Shape};
use crate::kernel::pair::{at, at_mut};
use crate::kernel::runs::{pairs, swapped_pairs, upsets};
use crate::kernel::simd::{Simd, Vector, WIDTH};

/// Steps every lane, and says what is left to do for which.
#[inline(always)]
pub(super) fn step<S: Simd, const EXTRAS: bool>(
    cpu: S,
    shape: &Shape,
    arena: &mut Arena,
    columns: &mut Columns,
    plan: &mut Plan,
) -> Work {
    if EXTRAS && shape.has_upsets {
        compare::<S, true>(cpu, arena, columns, plan);
    } else {
        compare::<S, false>(cpu, arena, columns, plan);
    }
    plan.head = columns.head;
    if EXTRAS && shape.swaps.are_possible() {
        plan_swaps(shape, columns, plan);
        plan_and_move::<S, EXTRAS, true>(cpu, shape, arena, columns, plan)
    } else {
        plan_and_move::<S, EXTRAS, false>(cpu, shape, arena, columns, plan)
    }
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

#[inline(always)]
fn plan_swaps(shape: &Shape, columns: &Columns, plan: &mut Plan) {
    for lane in 0..LANES {
        let (coins, upsets) = (columns.coins[lane], plan.upsets[lane]);
        plan.swaps[lane] = shape.swaps.of(plan.first_wins[lane], coins, upsets);
    }
}

#[inline(always)]
fn plan_and_move<S: Simd, const EXTRAS: bool, const SWAPS: bool>(
    cpu: S,
    shape: &Shape,
    arena: &mut Arena,
    columns: &mut Columns,
    plan: &mut Plan,
) -> Work {
    for lane in 0..LANES {
        let tails = [columns.tails[0][lane], columns.tails[1][lane]];
        move_eight_turns::<S, SWAPS>(cpu, arena, plan, lane, 0, tails);
    }
    let mut work = Work::default();
    for group in 0..LANES / GROUP {
        plan_group::<S, EXTRAS>(cpu, group, shape, columns, plan, &mut work);
    }
    for lane in work.long_runs.lanes() {
        let tails = [plan.late_tails[0][lane], plan.late_tails[1][lane]];
        move_eight_turns::<S, SWAPS>(cpu, arena, plan, lane, 1, tails);
    }
    for lane in work.wars.lanes() {
        let [first, second] = windows(cpu, arena, plan, lane);
        let order = cpu.load(at(arena, WAR_TABLE + usize::from(plan.war_entry[lane])));
        let spoils = first.shuffle(order) | second.shuffle(order ^ cpu.splat8(FROM_SECOND));
        *at_mut(arena, plan.war_target[lane].into()) = spoils.bytes();
    }
    work
}

/// Moves the cards of the first or the second `half` of the window to `tails`, as if the run went
/// through all of it.
#[inline(always)]
fn move_eight_turns<S: Simd, const SWAPS: bool>(
    cpu: S,
    arena: &mut Arena,
    plan: &Plan,
    lane: usize,
    half: usize,
    tails: [u16; 2],
) {
    let [first, second] = windows(cpu, arena, plan, lane);
    let pairs = match SWAPS {
        true => swapped_pairs(cpu, [first, second], plan.swaps[lane]),
        false => pairs(first, second),
    };
    let first_wins = usize::from(plan.first_wins[lane].to_le_bytes()[half]);
    let won = pairs[half].shuffle(cpu.load(at(arena, RUN_TABLE + first_wins * WIDTH)));
    won.store_low(at_mut(arena, tails[0].into()));
    won.store_high(at_mut(arena, SECOND + usize::from(tails[1])));
}

/// Each player's window, in both halves of a vector.
#[inline(always)]
fn windows<S: Simd>(cpu: S, arena: &Arena, plan: &Plan, lane: usize) -> [S::Vector; 2] {
    let head = usize::from(plan.head[lane]);
    [cpu.load_twice(at(arena, head)), cpu.load_twice(at(arena, SECOND + head))]
}
