//! The hot loop: one step of every lane.
//!
//! Its speed is set by loads and stores, of which the CPU can start only a few in a cycle. So it moves
//! the cards of the first eight turns while it has them in registers for comparing, reads the columns
//! of four lanes with one load, and visits only the lanes that need it for later turns and for wars.
//!
//! Every store is a whole vector or half. What lands past a tail is overwritten before it is seen.

use std::array;

use super::arena::{Arena, LANES, RUN_TABLE, SECOND, WAR_TABLE};
use super::columns::{Column, Columns, Plan, Work};
use super::plan::{GROUP, plan_group};
use crate::kernel::bytes::{at, at_mut};
use crate::kernel::recipe::Recipe;
use crate::kernel::runs::{pairs, swapped_pairs, upsets};
use crate::kernel::simd::{Native, Simd, Vector, WIDTH};
use crate::kernel::spoils::gather;

/// Steps every lane, and says what is left to do for which.
#[inline(always)]
pub(super) fn step<const EXTRAS: bool>(
    cpu: Native,
    recipe: &Recipe,
    arena: &mut Arena,
    columns: &mut Columns,
    plan: &mut Plan,
) -> Work {
    match (EXTRAS && recipe.has_upsets, EXTRAS && recipe.swaps.are_possible()) {
        (false, false) => open::<false, false>(cpu, recipe, arena, columns, plan),
        (true, false) => open::<true, false>(cpu, recipe, arena, columns, plan),
        (false, true) => open::<false, true>(cpu, recipe, arena, columns, plan),
        (true, true) => open::<true, true>(cpu, recipe, arena, columns, plan),
    }
    if EXTRAS && recipe.lays_by_rank() {
        for lane in 0..LANES {
            let tie = columns.head[lane].wrapping_add(plan.ties[lane].trailing_zeros() as u16);
            plan.strides[lane] = arena[usize::from(tie)].max(1).into();
        }
    }
    let mut work = Work::default();
    for group in 0..LANES / GROUP {
        plan_group::<EXTRAS>(cpu, group, recipe, columns, plan, &mut work);
    }
    for lane in work.long_runs.lanes() {
        let [first, second] = windows(cpu, arena, plan, lane);
        let [_, late_pairs] = match EXTRAS && recipe.swaps.are_possible() {
            true => swapped_pairs(cpu, [first, second], u32::from(plan.swaps[lane]) * 0x0001_0001),
            false => pairs(first, second),
        };
        let tails = [plan.late_tails[0][lane], plan.late_tails[1][lane]];
        hand_out(cpu, arena, late_pairs, (plan.first_wins[lane] >> 8) as u8, tails);
    }
    if EXTRAS && !recipe.fights {
        for lane in work.wars.lanes() {
            let last = |column: &Column| usize::from(column[lane].wrapping_sub(1));
            let tied = arena[last(&columns.head)];
            (arena[last(&columns.tails[0])], arena[SECOND + last(&columns.tails[1])]) =
                (tied, tied);
        }
        return work;
    }
    for lane in work.wars.lanes() {
        let order = cpu.load(at(arena, WAR_TABLE + usize::from(plan.war_entry[lane])));
        let spoils = gather(cpu, windows(cpu, arena, plan, lane), order);
        *at_mut(arena, plan.war_target[lane].into()) = spoils.bytes();
    }
    work
}

/// Compares every lane's windows, and moves the cards of the first eight turns as if the run went
/// through all of them. A vector holds the windows of two lanes, one in each half.
#[inline(always)]
fn open<const UPSETS: bool, const SWAPS: bool>(
    cpu: Native,
    recipe: &Recipe,
    arena: &mut Arena,
    columns: &Columns,
    plan: &mut Plan,
) {
    let halves = |mask: u32| [mask as u16, (mask >> 16) as u16];
    for quad in 0..LANES / 4 {
        let heads = four(&columns.head, quad);
        let tails = [four(&columns.tails[0], quad), four(&columns.tails[1], quad)];
        for low in [0, 2] {
            let (index, high) = (2 * quad + low / 2, low + 1);
            let (one, other) = (usize::from(heads[low]), usize::from(heads[high]));
            let first = cpu.load_halves(at(arena, one), at(arena, other));
            let second = cpu.load_halves(at(arena, SECOND + one), at(arena, SECOND + other));
            let gaps = cpu.load(at(columns.upset_gaps.as_flattened(), index * WIDTH));
            let upsets = if UPSETS { upsets(first, second, gaps).mask() } else { 0 };
            let both_wins = first.gt8(second).mask() ^ upsets;
            let first_wins = halves(both_wins);
            plan.ties.as_chunks_mut().0[index] = halves(first.eq8(second).mask());
            plan.first_wins.as_chunks_mut().0[index] = first_wins;
            let [mut early_pairs, _] = pairs(first, second);
            if SWAPS {
                let [low, high] = columns.coins.as_chunks().0[index].map(u32::from);
                let swaps = recipe.swaps.of(both_wins, low | high << 16, upsets);
                plan.swaps.as_chunks_mut().0[index] = halves(swaps);
                [early_pairs, _] = swapped_pairs(cpu, [first, second], swaps);
            }
            let (low_tails, high_tails) = (tails.map(|it| it[low]), tails.map(|it| it[high]));
            hand_out(cpu, arena, early_pairs.low_twice(), first_wins[0] as u8, low_tails);
            hand_out(cpu, arena, early_pairs.high_twice(), first_wins[1] as u8, high_tails);
        }
    }
}

/// Four lanes of a column, read as one word.
#[inline(always)]
fn four(column: &Column, quad: usize) -> [u16; 4] {
    let lanes = column.as_chunks::<4>().0[quad];
    let word = lanes.iter().rfold(0, |word, &lane| word << 16 | u64::from(lane));
    array::from_fn(|lane| (word >> (16 * lane)) as u16)
}

/// Sends eight pairs of cards, which fill both halves of a vector, to their winners' tails.
#[inline(always)]
fn hand_out<S: Simd>(cpu: S, arena: &mut Arena, pairs: S::Vector, first_wins: u8, tails: [u16; 2]) {
    let won = pairs.shuffle(cpu.load(at(arena, RUN_TABLE + usize::from(first_wins) * WIDTH)));
    won.store_low(at_mut(arena, tails[0].into()));
    won.store_high(at_mut(arena, SECOND + usize::from(tails[1])));
}

/// Each player's window, in both halves of a vector.
#[inline(always)]
fn windows<S: Simd>(cpu: S, arena: &Arena, plan: &Plan, lane: usize) -> [S::Vector; 2] {
    let head = usize::from(plan.head[lane]);
    [cpu.load_twice(at(arena, head)), cpu.load_twice(at(arena, SECOND + head))]
}
