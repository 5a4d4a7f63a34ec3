//! The hot loop: one step of every lane.
//!
//! A step looks at the top 16 cards of both hands. It plays the run of turns up to the first tie,
//! and then that tie's war if it ends within those cards. It does so in three passes with no
//! branch: compare the cards, plan 16 games at a time in 16-bit lanes, and move the cards.

use super::LANES;
use super::arena::{Arena, NOWHERE, RUN_TABLE, SECOND, WAR_TABLE, at, at_mut};
use super::tables::{FROM_SECOND, Shape};
use crate::Seat;
use crate::kernel::simd::{HALF, Simd, Vector, WIDTH};

/// The cards of each hand that a step sees, and so the most turns that it plays.
pub(super) const WINDOW: usize = HALF;
/// The most ties in a war that a step settles.
pub(super) const MAX_DEPTH: usize = 3;
/// The games in one vector of 16-bit lanes.
const GROUP: usize = WIDTH / 2;

const BITS_IN_NIBBLE: [u8; HALF] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
/// Item `i` has its lowest `i + 1` bits set, as far as a byte goes.
const LOW_BITS: [u8; HALF] =
    [1, 3, 7, 15, 31, 63, 127, 255, 255, 255, 255, 255, 255, 255, 255, 255];

/// Where each of 16 bytes finds its bit in a 16-bit lane.
const OWN_BYTE: [u8; HALF] = [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1];
const OWN_BIT: [u8; HALF] = [1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128];

/// A number for each lane.
pub(super) type Column = [u16; LANES];

/// Where the lanes' games stand. Places are those in player 1's part of the arena.
#[derive(Default)]
#[repr(C, align(64))]
pub(super) struct Columns {
    /// Both hands lose cards at the same pace, so they share a head.
    pub head: Column,
    pub tails: [Column; 2],
    /// Where each side pile starts, which is out of reach under rules without them.
    pub pile_starts: [Column; 2],
    /// Under a shuffled pick-up, the coins of the next turns.
    pub coins: Column,
    /// A lane whose head is past this needs rewinding.
    pub last_head: Column,
    pub turns: Column,
    pub wars: [Column; MAX_DEPTH],
}

/// What the passes hand on.
#[derive(Default)]
#[repr(C, align(64))]
pub(super) struct Plan {
    /// A bit for each pair of cards in the window.
    ties: Column,
    first_wins: Column,
    head: Column,
    /// For turns 1 to 8 and for turns 9 to 16: their entry in the run table,
    run_entries: [Column; 2],
    /// and where each player's won cards go.
    run_targets: [[Column; 2]; 2],
    war_entry: Column,
    pub war_target: Column,
    /// The turns in which a coin puts player 2's card first.
    swaps: Column,
    /// How many cards at `war_target` are still to be shuffled.
    pub to_shuffle: Column,
    /// All ones where a lane stands at a turn that only the referee can play.
    pub stuck: Column,
    /// All ones where a lane's game is over.
    pub ended: Column,
}

/// Where in the war table the war is that starts at this place in the window.
pub(super) const fn war_entry(start: usize, ties: usize, taker: Seat) -> usize {
    (start + WINDOW * (2 * ties + taker.index())) * WIDTH
}

/// Steps every lane. Bit `2 * lane` of the result is set where the lane needs serving.
#[inline(always)]
pub(super) fn step<S: Simd, const FULL: bool>(
    cpu: S,
    shape: &Shape,
    arena: &mut Arena,
    columns: &mut Columns,
    plan: &mut Plan,
) -> u64 {
    if !FULL || shape.upset_gap == 0 {
        compare::<S, false>(cpu, shape, arena, &columns.head, plan);
    } else {
        compare::<S, true>(cpu, shape, arena, &columns.head, plan);
    }
    let mut to_serve = 0;
    for group in 0..LANES / GROUP {
        to_serve |=
            u64::from(plan_group::<S, FULL>(Group { cpu, index: group }, shape, columns, plan))
                << (group * WIDTH);
    }
    if !FULL || shape.shuffles == [0; 2] {
        move_cards::<S, false>(cpu, arena, plan);
    } else {
        move_cards::<S, true>(cpu, arena, plan);
    }
    to_serve
}

#[inline(always)]
fn compare<S: Simd, const UPSETS: bool>(
    cpu: S,
    shape: &Shape,
    arena: &Arena,
    heads: &Column,
    plan: &mut Plan,
) {
    let (gap, refers) =
        (cpu.splat8(shape.upset_gap), cpu.splat8(u8::from(shape.refers_upsets) * 0xff));
    for pair in 0..LANES / 2 {
        let (low, high) = (usize::from(heads[2 * pair]), usize::from(heads[2 * pair + 1]));
        let first = cpu.load_halves(at(arena, low), at(arena, high));
        let second = cpu.load_halves(at(arena, SECOND + low), at(arena, SECOND + high));
        let (mut ties, mut first_wins) = (first.eq8(second), first.gt8(second));
        if UPSETS {
            let upsets = first.sub8(second).eq8(gap) | second.sub8(first).eq8(gap);
            (ties, first_wins) = (ties | (upsets & refers), first_wins ^ upsets);
        }
        for (column, mask) in
            [(&mut plan.ties, ties.mask()), (&mut plan.first_wins, first_wins.mask())]
        {
            column.as_chunks_mut().0[pair] = [mask as u16, (mask >> 16) as u16];
        }
    }
}

/// Sixteen lanes, as one vector of each column.
#[derive(Clone, Copy)]
struct Group<S> {
    cpu: S,
    index: usize,
}

impl<S: Simd> Group<S> {
    #[inline(always)]
    fn get(self, column: &Column) -> S::Vector {
        self.cpu.load16(&column.as_chunks().0[self.index])
    }

    #[inline(always)]
    fn set(self, column: &mut Column, value: S::Vector) {
        column.as_chunks_mut().0[self.index] = value.lanes16();
    }

    #[inline(always)]
    fn add(self, column: &mut Column, more: S::Vector) {
        self.set(column, self.get(column).add16(more));
    }

    #[inline(always)]
    fn all(self, value: usize) -> S::Vector {
        self.cpu.splat16(value as u16)
    }

    #[inline(always)]
    fn is_zero(self, lanes: S::Vector) -> S::Vector {
        lanes.eq16(self.all(0))
    }

    #[inline(always)]
    fn nowhere_if(self, is_idle: S::Vector, target: S::Vector) -> S::Vector {
        target.without(is_idle) | (self.all(NOWHERE) & is_idle)
    }

    /// Lanes with their lowest `count` bits set, for counts up to 16.
    #[inline(always)]
    fn low_bits(self, count: S::Vector) -> S::Vector {
        let indices = (count | count.shl16(8)).sub8(self.all(0x0901));
        self.cpu.load_twice(&LOW_BITS).shuffle(indices)
    }

    /// The bits set in each lane's low byte, and in the whole lane.
    #[inline(always)]
    fn count_bits(self, lanes: S::Vector) -> (S::Vector, S::Vector) {
        let (table, nibble) = (self.cpu.load_twice(&BITS_IN_NIBBLE), self.all(0x0f0f));
        let by_byte = table.shuffle(lanes & nibble).add8(table.shuffle(lanes.shr16(4) & nibble));
        let low = by_byte & self.all(0xff);
        (low, low.add16(by_byte.shr16(8)))
    }
}

#[inline(always)]
fn plan_group<S: Simd, const FULL: bool>(
    g: Group<S>,
    shape: &Shape,
    columns: &mut Columns,
    plan: &mut Plan,
) -> u32 {
    let (one, head, first_wins) = (g.all(1), g.get(&columns.head), g.get(&plan.first_wins));
    let tails = [g.get(&columns.tails[0]), g.get(&columns.tails[1])];
    let pile_start = if FULL {
        g.get(&columns.pile_starts[0]).min16(g.get(&columns.pile_starts[1]))
    } else {
        g.all(0xffff)
    };
    let seen =
        g.low_bits(tails[0].min16(tails[1]).min16(pile_start).sub16(head).min16(g.all(WINDOW)));
    let decisive = seen.without(g.get(&plan.ties));

    // The run is the trailing ones of `decisive`. Adding one carries through them to the tie.
    let carried = decisive.add16(one);
    let (in_run, tie) = (decisive.without(carried), carried.without(decisive) & seen);
    let (_, run) = g.count_bits(in_run);
    let (early_wins, wins) = g.count_bits(in_run & first_wins);
    let after_run = [tails[0].add16(wins.shl16(1)), tails[1].add16(run.sub16(wins).shl16(1))];
    g.set(&mut plan.head, head);
    g.set(&mut plan.run_entries[0], first_wins.shl16(8).shr16(3));
    g.set(&mut plan.run_entries[1], first_wins.shr16(8).shl16(5));
    g.set(&mut plan.run_targets[0][0], tails[0]);
    g.set(&mut plan.run_targets[0][1], tails[1]);
    let late = [early_wins.shl16(1), g.all(HALF).sub16(early_wins.shl16(1))];
    let ends_early = g.all(WINDOW / 2 + 1).gt16(run);
    g.set(&mut plan.run_targets[1][0], g.nowhere_if(ends_early, tails[0].add16(late[0])));
    g.set(&mut plan.run_targets[1][1], g.nowhere_if(ends_early, tails[1].add16(late[1])));

    // The war goes to the first decisive pair among those that ties would turn face up.
    let [single, double, triple] = shape.face_up.map(usize::from);
    let face_up = tie.mul_low16(g.all(single | double | triple)) & decisive;
    let decider = face_up & g.all(0).sub16(face_up);
    let wars = [
        decider.min16(one),
        (decider & tie.mul_low16(g.all(double | triple))).min16(one),
        (decider & tie.mul_low16(g.all(triple))).min16(one),
    ];
    let ties = wars[0].add16(wars[1]).add16(wars[2]);
    let laid = ties.mul_low16(g.all(shape.stride.into())).add16(wars[0]);
    let second_takes = g.is_zero(decider & first_wins);
    let entry = run.add16(ties.shl16(5)).add16(second_takes & g.all(WINDOW));
    g.set(&mut plan.war_entry, entry.shl16(5));
    let war_target =
        after_run[0].without(second_takes) | (after_run[1].add16(g.all(SECOND)) & second_takes);
    g.set(&mut plan.war_target, g.nowhere_if(g.is_zero(decider), war_target));

    let head = head.add16(run).add16(laid);
    let tails = [
        after_run[0].add16(laid.shl16(1).without(second_takes)),
        after_run[1].add16(laid.shl16(1) & second_takes),
    ];
    g.set(&mut columns.head, head);
    g.set(&mut columns.tails[0], tails[0]);
    g.set(&mut columns.tails[1], tails[1]);
    g.add(&mut columns.turns, run.add16(wars[0]));
    g.add(&mut columns.wars[0], wars[0]);
    g.add(&mut columns.wars[1], wars[1]);
    g.add(&mut columns.wars[2], wars[2]);

    // A war that did not fit may fit the next step, which starts at its tie.
    let at_tie = g.is_zero(decider).without(g.is_zero(tie));
    let fewest = tails[0].min16(tails[1]).sub16(head);
    let ended = (at_tie & g.all(shape.fatal_count.into())).add16(one).gt16(fewest);
    let in_hand = if FULL { fewest.min16(pile_start.sub16(head)) } else { fewest };
    let hopeless = g.all(if single == 0 { WINDOW } else { 1 }).gt16(run)
        | g.all(usize::from(shape.stride) + 1).gt16(in_hand);
    let stuck = at_tie & hopeless;
    g.set(&mut plan.ended, ended);
    g.set(&mut plan.stuck, stuck);
    let mut to_serve = ended | stuck | head.gt16(g.get(&columns.last_head));
    if FULL {
        to_serve = to_serve | g.is_zero(in_hand);
    }

    if FULL && shape.shuffles != [0; 2] {
        let shuffles = [g.all(shape.shuffles[0].into()), g.all(shape.shuffles[1].into())];
        g.set(
            &mut plan.swaps,
            g.get(&columns.coins) & ((shuffles[0] & first_wins) | shuffles[1].without(first_wins)),
        );
        let to_shuffle =
            laid.shl16(1) & (shuffles[0].without(second_takes) | (shuffles[1] & second_takes));
        g.set(&mut plan.to_shuffle, to_shuffle);
        to_serve = to_serve | to_shuffle.gt16(g.all(0));
    }
    to_serve.mask()
}

/// Every store is a whole vector or half. What lands past a tail is overwritten before it is seen.
#[inline(always)]
fn move_cards<S: Simd, const COINS: bool>(cpu: S, arena: &mut Arena, plan: &Plan) {
    for lane in 0..LANES {
        let head = usize::from(plan.head[lane]);
        let (first, second) =
            (cpu.load_twice(at(arena, head)), cpu.load_twice(at(arena, SECOND + head)));
        let mut swap = cpu.splat8(0);
        if COINS {
            let bits = cpu.load_twice(&OWN_BIT);
            let swaps = cpu.splat16(plan.swaps[lane]).shuffle(cpu.load_twice(&OWN_BYTE));
            swap = (first ^ second) & (swaps & bits).eq8(bits);
        }
        let (leading, following) = (first ^ swap, second ^ swap);
        for (half, pairs) in
            [leading.zip_low8(following), leading.zip_high8(following)].into_iter().enumerate()
        {
            let won = pairs.shuffle(
                cpu.load(at(arena, RUN_TABLE + usize::from(plan.run_entries[half][lane]))),
            );
            won.store_low(at_mut(arena, plan.run_targets[half][0][lane].into()));
            won.store_high(at_mut(arena, SECOND + usize::from(plan.run_targets[half][1][lane])));
        }
        let order = cpu.load(at(arena, WAR_TABLE + usize::from(plan.war_entry[lane])));
        let spoils = first.shuffle(order) | second.shuffle(order ^ cpu.splat8(FROM_SECOND));
        *at_mut(arena, plan.war_target[lane].into()) = spoils.bytes();
    }
}
