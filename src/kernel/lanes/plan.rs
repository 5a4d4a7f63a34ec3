//! The planning of a step: from the bits of the comparison to where every card goes.
//!
//! It works on 16 games at once, one in each 16-bit lane of a vector. Bit 0 is the top card. The
//! examples in the comments are those of the step in [`super`], with bit 0 on the left.

use super::arena::SECOND;
use super::columns::{Column, Columns, MAX_DEPTH, Plan, Work};
use crate::kernel::recipe::Recipe;
use crate::kernel::runs::WINDOW;
use crate::kernel::simd::{HALF, Native, Simd, Vector, WIDTH};

/// The games in one vector.
pub(super) const GROUP: usize = WIDTH / 2;

/// A 16-bit number for each game of a group.
type Numbers = <Native as Simd>::Vector;

/// The turns before the first tie.
struct Run {
    turns: Numbers,
    /// Of those, the ones that player 0 wins,
    wins: Numbers,
    /// and those among the first eight.
    early_wins: Numbers,
    /// The bit of the tie, or zero if the window has none.
    tie: Numbers,
}

/// How far a war at that tie goes.
struct Reach {
    /// The cards that each player lays after a tie.
    stride: Numbers,
    /// Times the bit of a tie, each gives the bit of the cards that are up after one, two and three
    /// ties. They are zero where a step cannot settle the war.
    face_up: [Numbers; MAX_DEPTH],
}

/// The war at that tie. All but `second_takes` are zero if it does not end within the window.
struct War {
    /// The bit of the pair that decides it.
    decider: Numbers,
    /// Item `d` is 1 if it has more than `d` ties.
    depths: [Numbers; MAX_DEPTH],
    /// The cards that each player lays.
    laid: Numbers,
    /// All ones if player 1 wins it.
    second_takes: Numbers,
}

/// Plans a group of lanes, and brings their columns up to date.
#[inline(always)]
pub(super) fn plan_group<const EXTRAS: bool>(
    cpu: Native,
    index: usize,
    recipe: &Recipe,
    columns: &mut Columns,
    plan: &mut Plan,
    work: &mut Work,
) {
    let g = Group { cpu, index };
    let (head, first_wins) = (g.get(&columns.head), g.get(&plan.first_wins));
    let tails = [g.get(&columns.tails[0]), g.get(&columns.tails[1])];
    let pile = if EXTRAS {
        g.get(&columns.piles[0]).min16(g.get(&columns.piles[1]))
    } else {
        g.all(0xffff)
    };
    // No turn takes less than a card, so a window of `turns_left` cards cannot pass the limit.
    let in_hand = tails[0].min16(tails[1]).min16(pile).sub16(head);
    let seen = g.low_bits(in_hand.min16(g.get(&columns.turns_left).min16(g.all(WINDOW))));
    let decisive = seen.without(g.get(&plan.ties));

    let run = g.find_run(seen, decisive, first_wins);
    g.set(&mut plan.head, head);
    let after_run = g.place_run(&run, tails, plan);
    let reach = g.find_reach::<EXTRAS>(recipe, plan);
    let (war, after_war) = if EXTRAS && !recipe.fights {
        g.take_back(run.tie, after_run)
    } else {
        let war = g.find_war(&reach, run.tie, decisive, first_wins);
        let after_war = g.place_war(&war, run.turns, after_run, plan);
        (war, after_war)
    };
    g.advance(&run, &war, after_war, columns);

    work.long_runs.add_group(index, run.turns.gt16(g.all(WINDOW / 2)).mask());
    work.wars.add_group(index, war.laid.gt16(g.all(0)).mask());

    let (ended, mut stuck) = g.find_stops(recipe, &reach, &run, &war, pile, columns);
    let mut turns_left = g.get(&columns.turns_left);
    if EXTRAS && recipe.has_piles && !recipe.piles_stay_aside {
        stuck = stuck.without(g.plan_refills(&reach, ended, stuck, columns, plan, work));
    } else if EXTRAS {
        // A pile that stays aside ends the game when it is reached.
        turns_left = turns_left.min16(pile.sub16(g.get(&columns.head)));
    }
    g.set(&mut plan.ended, ended);
    g.set(&mut plan.stuck, stuck);
    let is_due = g.is_zero(turns_left) | g.get(&columns.head).gt16(g.get(&columns.last_head));
    work.flagged.add_group(index, (ended | stuck | is_due).mask());
}

/// Sixteen lanes, as one vector of each column.
#[derive(Clone, Copy)]
struct Group {
    cpu: Native,
    index: usize,
}

impl Group {
    /// The run is the ones that `decisive` starts with. Adding one carries through them to the tie:
    /// `11101101` becomes `00011101`.
    #[inline(always)]
    fn find_run(self, seen: Numbers, decisive: Numbers, first_wins: Numbers) -> Run {
        let carried = decisive.add16(self.all(1));
        let (in_run, tie) = (decisive.without(carried), carried.without(decisive) & seen);
        let (early_wins, wins) = self.count_bits(in_run & first_wins);
        Run { turns: self.count_bits(in_run).1, wins, early_wins, tie }
    }

    /// Returns the tails after the run.
    #[inline(always)]
    fn place_run(self, run: &Run, tails: [Numbers; 2], plan: &mut Plan) -> [Numbers; 2] {
        let early_cards = run.early_wins.shl16(1);
        self.set(&mut plan.late_tails[0], tails[0].add16(early_cards));
        self.set(&mut plan.late_tails[1], tails[1].add16(self.all(HALF).sub16(early_cards)));
        [tails[0].add16(run.wins.shl16(1)), tails[1].add16(run.turns.sub16(run.wins).shl16(1))]
    }

    /// Under `down=rank` a step settles only single wars, since each tie has a stride of its own.
    #[inline(always)]
    fn find_reach<const EXTRAS: bool>(self, recipe: &Recipe, plan: &Plan) -> Reach {
        if EXTRAS && recipe.lays_by_rank() {
            let stride = self.get(&plan.strides);
            let single = self.low_bits(stride.min16(self.all(WINDOW))).add16(self.all(1));
            return Reach { stride, face_up: [single, self.all(0), self.all(0)] };
        }
        let bit = |ties| recipe.face_up & 1u16.unbounded_shl(ties * u32::from(recipe.stride));
        let face_up = [self.all(bit(1).into()), self.all(bit(2).into()), self.all(bit(3).into())];
        Reach { stride: self.all(recipe.stride.into()), face_up }
    }

    /// Under `war=none` a tie is a war of one card each, which both players keep. Returns it, and the
    /// tails after it.
    #[inline(always)]
    fn take_back(self, tie: Numbers, tails: [Numbers; 2]) -> (War, [Numbers; 2]) {
        let (laid, zero) = (tie.min16(self.all(1)), self.all(0));
        let war = War { decider: tie, depths: [laid, zero, zero], laid, second_takes: zero };
        (war, [tails[0].add16(laid), tails[1].add16(laid)])
    }

    /// Multiplying the tie's bit shifts it to the pairs that one, two and three ties would turn up:
    /// `00010000` becomes `00000101` under `down=1`. The first decisive one settles the war.
    #[inline(always)]
    fn find_war(self, reach: &Reach, tie: Numbers, decisive: Numbers, first_wins: Numbers) -> War {
        let ([single, double, triple], one) = (reach.face_up, self.all(1));
        let face_up = tie.mul_low16(single | double | triple) & decisive;
        let decider = face_up & self.all(0).sub16(face_up);
        let depths = [
            decider.min16(one),
            (decider & tie.mul_low16(double | triple)).min16(one),
            (decider & tie.mul_low16(triple)).min16(one),
        ];
        let ties = depths[0].add16(depths[1]).add16(depths[2]);
        let laid = ties.mul_low16(reach.stride).add16(depths[0]);
        War { decider, depths, laid, second_takes: self.is_zero(decider & first_wins) }
    }

    /// Returns the tails after the war, which starts at place `start` of the window.
    #[inline(always)]
    fn place_war(
        self,
        war: &War,
        start: Numbers,
        tails: [Numbers; 2],
        plan: &mut Plan,
    ) -> [Numbers; 2] {
        let entry = start.add16(war.laid.shl16(5)).add16(war.second_takes & self.all(WINDOW));
        self.set(&mut plan.war_entry, entry.shl16(5));
        let target = select(war.second_takes, tails[1].add16(self.all(SECOND)), tails[0]);
        self.set(&mut plan.war_target, target);
        let spoils = war.laid.shl16(1);
        self.set(&mut plan.war_cards, spoils);
        [
            tails[0].add16(spoils.without(war.second_takes)),
            tails[1].add16(spoils & war.second_takes),
        ]
    }

    #[inline(always)]
    fn advance(self, run: &Run, war: &War, tails: [Numbers; 2], columns: &mut Columns) {
        self.add(&mut columns.head, run.turns.add16(war.laid));
        self.set(&mut columns.tails[0], tails[0]);
        self.set(&mut columns.tails[1], tails[1]);
        let turns_left = self.get(&columns.turns_left).sub16(run.turns).sub16(war.depths[0]);
        self.set(&mut columns.turns_left, turns_left);
        for depth in 0..MAX_DEPTH {
            self.add(&mut columns.wars[depth], war.depths[depth]);
        }
    }

    /// Finds the games that have ended, and those that are stuck at a war that no step can play.
    #[inline(always)]
    fn find_stops(
        self,
        recipe: &Recipe,
        reach: &Reach,
        run: &Run,
        war: &War,
        pile: Numbers,
        columns: &Columns,
    ) -> (Numbers, Numbers) {
        let (head, fewest) = (self.get(&columns.head), self.fewest(columns));
        let in_hand = fewest.add16(head).min16(pile).sub16(head);
        let at_tie = self.is_zero(war.decider).without(self.is_zero(run.tie));
        // A tie ends the game at once for a player who has no more cards than this.
        let fatal_count = reach.stride & self.all(usize::from(recipe.short_is_fatal) * 0xffff);
        let ended = (at_tie & fatal_count).add16(self.all(1)).gt16(fewest);
        // A war that did not fit may fit the next step, which starts at its tie. It will not if this
        // one did too, if the table has no wars, or if a hand is too short.
        let hopeless = self.is_zero(run.turns)
            | self.is_zero(reach.face_up[0])
            | reach.stride.add16(self.all(1)).gt16(in_hand);
        (ended, at_tie & hopeless)
    }

    /// Adds to its hand each side pile that the next turn is sure to reach, and returns those lanes.
    /// That includes a pile that a war runs into, so the next step can play most such wars.
    #[inline(always)]
    fn plan_refills(
        self,
        reach: &Reach,
        ended: Numbers,
        stuck: Numbers,
        columns: &mut Columns,
        plan: &mut Plan,
        work: &mut Work,
    ) -> Numbers {
        let stride = reach.stride.without(self.is_zero(reach.face_up[0]));
        let war_cards = stride & stuck & self.fewest(columns).gt16(stride);
        let past_reach = self.get(&columns.head).add16(war_cards).add16(self.all(1));
        let mut any = self.all(0);
        for side in 0..2 {
            let pile = self.get(&columns.piles[side]);
            let is_reached = past_reach.gt16(pile).without(ended);
            let tail = self.get(&columns.tails[side]);
            self.set(&mut plan.old_piles[side], pile);
            self.set(&mut columns.piles[side], select(is_reached, tail, pile));
            work.refills[side].add_group(self.index, is_reached.mask());
            any = any | is_reached;
        }
        any
    }

    /// The cards of the player who has fewer, side pile included.
    #[inline(always)]
    fn fewest(self, columns: &Columns) -> Numbers {
        self.get(&columns.tails[0])
            .min16(self.get(&columns.tails[1]))
            .sub16(self.get(&columns.head))
    }

    #[inline(always)]
    fn get(self, column: &Column) -> Numbers {
        self.cpu.load16(&column.as_chunks().0[self.index])
    }

    #[inline(always)]
    fn set(self, column: &mut Column, value: Numbers) {
        column.as_chunks_mut().0[self.index] = value.lanes16();
    }

    #[inline(always)]
    fn add(self, column: &mut Column, more: Numbers) {
        self.set(column, self.get(column).add16(more));
    }

    #[inline(always)]
    fn all(self, value: usize) -> Numbers {
        self.cpu.splat16(value as u16)
    }

    #[inline(always)]
    fn is_zero(self, lanes: Numbers) -> Numbers {
        lanes.eq16(self.all(0))
    }

    /// Lanes with their lowest `count` bits set, for counts up to 16.
    #[inline(always)]
    fn low_bits(self, count: Numbers) -> Numbers {
        // The low byte looks up `count - 1` and the high byte `count - 9`. Below zero gives zero.
        const LOW_BITS: [u8; HALF] =
            [1, 3, 7, 15, 31, 63, 127, 255, 255, 255, 255, 255, 255, 255, 255, 255];
        let indices = (count | count.shl16(8)).sub8(self.all(0x0901));
        self.cpu.load_twice(&LOW_BITS).shuffle(indices)
    }

    /// The bits set in each lane's low byte, and in the whole lane.
    #[inline(always)]
    fn count_bits(self, lanes: Numbers) -> (Numbers, Numbers) {
        const BITS_IN_NIBBLE: [u8; HALF] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
        let (table, nibble) = (self.cpu.load_twice(&BITS_IN_NIBBLE), self.all(0x0f0f));
        let by_byte = table.shuffle(lanes & nibble).add8(table.shuffle(lanes.shr16(4) & nibble));
        let low = by_byte & self.all(0xff);
        (low, low.add16(by_byte.shr16(8)))
    }
}

/// The bits of `ones` where `mask` has a one, and those of `zeros` elsewhere.
#[inline(always)]
fn select(mask: Numbers, ones: Numbers, zeros: Numbers) -> Numbers {
    (ones & mask) | zeros.without(mask)
}
