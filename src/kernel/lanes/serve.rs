//! What a step cannot do: coins and shuffles, wars that do not fit its tables, and unusual endings.

use super::arena::{Arena, LANES, SECOND, start_of};
use super::columns::MAX_DEPTH;
use super::games::{Games, Stage};
use super::set::LaneSet;
use super::sighting::has_passed;
use crate::engine::cancel::{Cancelled, Pulse};
use crate::game::result::Ending;
use crate::game::table::Weave;
use crate::kernel::pair::{Seating, at, at_mut};
use crate::kernel::simd::{Native, Simd};
use crate::kernel::war::sort;
use crate::{AtLimit, GameResult};

/// Where a lane stands once it has been served.
pub(super) enum Served {
    GoesOn,
    /// The ending is between players 0 and 1.
    Over(Ending),
    /// `repeats` says that its position seems to have come up before, since the last rewind.
    AtCheckpoint {
        repeats: bool,
    },
}

impl Games {
    #[inline(always)]
    pub(super) fn toss_coins(&mut self) {
        for lane in 0..LANES {
            let turns = self.turns(lane);
            self.columns.coins[lane] =
                self.chances[lane].as_mut().map_or(0, |it| it.coins(turns) as u16);
        }
    }

    /// Sorts or shuffles the cards of the wars that a step has gathered.
    #[inline(always)]
    pub(super) fn reorder(&mut self, cpu: impl Simd, arena: &mut Arena, wars: LaneSet) {
        for lane in wars.lanes() {
            let (to, cards) = (usize::from(self.plan.war_target[lane]), self.plan.war_cards[lane]);
            match (self.recipe.weaves[usize::from(to >= SECOND)], &mut self.chances[lane]) {
                (weave @ (Weave::Sorted | Weave::Ascending), _) => {
                    let chosen = u32::MAX >> (u32::BITS - u32::from(cards));
                    sort(cpu, weave, cpu.load(at(arena, to)), chosen, at_mut(arena, to));
                }
                (Weave::Shuffled, Some(chance)) => chance.shuffle(&mut arena[to..][..cards.into()]),
                _ => {}
            }
        }
    }

    /// Shuffles the side piles that a step has added to hands.
    #[inline(always)]
    pub(super) fn shuffle_piles(&mut self, arena: &mut Arena, refills: [LaneSet; 2]) {
        for (lane, side) in LaneSet::lanes_and_sides(refills) {
            let pile =
                self.plan.old_piles[side][lane].into()..self.columns.tails[side][lane].into();
            if let Some(chance) = &mut self.chances[lane] {
                chance.shuffle(&mut arena[side * SECOND..][pile]);
            }
        }
    }

    /// Whether the lane has come to the end of its span or of its turns.
    #[inline(always)]
    fn is_due(&self, lane: usize) -> bool {
        let columns = &self.columns;
        (columns.head[lane] > columns.last_head[lane]) | (columns.turns_left[lane] == 0)
    }

    /// Does the usual work for a lane that the step flagged.
    #[inline(always)]
    pub(super) fn serve(&mut self, cpu: Native, arena: &mut Arena, lane: usize) -> Served {
        if self.plan.ended[lane] != 0 {
            let (end, fatal_tie) = self.ending(lane);
            if fatal_tie {
                self.columns.head[lane] += 1;
                self.count_war(lane, 1);
            }
            return Served::Over(end);
        }
        let mut pair = self.columns.pair(arena, lane);
        if self.plan.stuck[lane] != 0 {
            let (gap, chance) = (self.columns.upset_gaps[lane][0], self.chances[lane].as_mut());
            let (ties, end) = pair.fight(Some(cpu), &self.recipe, gap, chance);
            self.columns.set_pair(lane, &pair);
            self.count_war(lane, ties);
            if let Some(end) = end {
                return Served::Over(end);
            }
        }
        if let Some(end) = pair.ending(&self.recipe) {
            return Served::Over(end);
        } else if !self.is_due(lane) {
            return Served::GoesOn;
        }
        let (rules, hands) = (&self.recipe.rules, [pair.all_of(0), pair.all_of(1)]);
        // The marks find any cycle. This finds a short one a span sooner, where there are such.
        let is_at_limit = self.turns(lane) == rules.limit();
        let repeats = self.recipe.can_cycle
            && (is_at_limit || self.has_met_cycle)
            && has_passed(cpu, pair.cards, start_of(lane)..pair.head, hands);
        // Where the buffers hold the whole game, they rule out a cycle without playing on.
        let is_rewound = self.has_history[lane] && self.histories[lane].stage == Stage::Rewound;
        let may_be_cycle =
            self.recipe.can_cycle && rules.at_limit() != AtLimit::Count && (is_rewound || repeats);
        if is_at_limit && !may_be_cycle {
            return Served::Over(Ending::at_limit(rules, Seating::OF_TWO.spread(pair.held())));
        }
        Served::AtCheckpoint { repeats }
    }

    /// Does the rest for a game with a history, and returns its result if that is now known.
    #[inline(never)]
    pub(super) fn serve_further(
        &mut self,
        cpu: Native,
        arena: &mut Arena,
        lane: usize,
        served: Served,
        pulse: &mut Pulse,
    ) -> Result<Option<GameResult>, Cancelled> {
        match served {
            Served::GoesOn => Ok(None),
            Served::AtCheckpoint { repeats } => self.checkpoint(cpu, arena, lane, repeats, pulse),
            Served::Over(end) => Ok(Some(self.result(lane, end))),
        }
    }

    #[inline(always)]
    fn count_war(&mut self, lane: usize, ties: u32) {
        self.columns.turns_left[lane] -= 1;
        for (depth, wars) in (0..).zip(&mut self.columns.wars) {
            wars[lane] += u16::from(ties > depth);
        }
        if ties > MAX_DEPTH as u32 {
            let counters = &mut self.settle(lane).counters;
            (MAX_DEPTH as u32..ties).for_each(|earlier_ties| counters.count_tie(earlier_ties));
        }
    }

    /// The result of a game that has this ending between players 0 and 1.
    #[inline(always)]
    fn result(&mut self, lane: usize, end: Ending) -> GameResult {
        let history = *self.settle(lane);
        // A game that was played past the limit, in search of a cycle, ends too late to count.
        if history.stage == Stage::Rewound
            && let Some(result) = self.proofs.of(lane).trail.result_at_limit(&self.recipe.rules)
        {
            return result;
        }
        history.seating.seated(end).result(history.seating.players, history.counters)
    }
}
