//! What a step cannot do: coins and shuffles, wars that do not fit its tables, and unusual endings.

use super::arena::{Arena, LANES, start_of};
use super::columns::MAX_DEPTH;
use super::games::{Games, Stage};
use super::sighting::has_passed;
use crate::cancel::{Cancelled, Pulse};
use crate::game::result::Ending;
use crate::kernel::pair::Seating;
use crate::kernel::simd::Native;
use crate::{AtLimit, GameResult};

/// Where a lane stands once it has been served.
pub(super) enum Served {
    GoesOn,
    /// The ending is between players 0 and 1. A `fatal_tie` is a last turn that is not yet counted.
    Over {
        end: Ending,
        fatal_tie: bool,
    },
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

    /// Does the shuffles that a step left, and says whether the lane needs nothing else.
    #[inline(always)]
    pub(super) fn shuffle(&mut self, arena: &mut Arena, lane: usize) -> bool {
        let Self { columns, plan, shape, .. } = self;
        let (Some(chance), 0) = (&mut self.chances[lane], plan.ended[lane]) else { return false };
        if let cards @ 1.. = plan.to_shuffle[lane] {
            chance.shuffle(&mut arena[plan.war_target[lane].into()..][..cards.into()]);
        }
        if self.recipe.has_piles {
            // A pile may be shuffled as soon as the next turn is sure to reach it. So the next step
            // can play most wars that run into one.
            let mut pair = columns.pair(arena, lane);
            let ([first, second], stride) = (pair.held(), usize::from(shape.stride));
            let at_war = (plan.stuck[lane] & shape.face_up[0] != 0) & (first.min(second) > stride);
            if pair.refill(chance, [1 + if at_war { stride } else { 0 }; 2]) {
                plan.stuck[lane] = 0;
            }
            columns.set_pair(lane, &pair);
        }
        (plan.stuck[lane] == 0) & !self.is_due(lane)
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
            return Served::Over { end, fatal_tie };
        }
        let over = |end| Served::Over { end, fatal_tie: false };
        let mut pair = self.columns.pair(arena, lane);
        if self.plan.stuck[lane] != 0 {
            let (gap, chance) = (self.columns.upset_gaps[lane][0], self.chances[lane].as_mut());
            let (ties, end) = pair.fight(Some(cpu), &self.recipe, gap, chance);
            self.columns.set_pair(lane, &pair);
            self.count_war(lane, ties);
            if let Some(end) = end {
                return over(end);
            }
        }
        if let Some(end) = pair.ending(&self.recipe) {
            return over(end);
        } else if !self.is_due(lane) {
            return Served::GoesOn;
        }
        let (rules, hands) = (&self.recipe.rules, [pair.all_of(0), pair.all_of(1)]);
        let repeats =
            self.recipe.can_cycle && has_passed(cpu, pair.cards, start_of(lane)..pair.head, hands);
        // Where the buffers hold the whole game, they rule out a cycle without playing on.
        let is_rewound = self.has_history[lane] && self.histories[lane].stage == Stage::Rewound;
        let may_be_cycle =
            self.recipe.can_cycle && rules.at_limit() != AtLimit::Count && (is_rewound || repeats);
        if !may_be_cycle && self.turns(lane) == rules.limit() {
            return over(Ending::at_limit(rules, Seating::OF_TWO.spread(pair.held())));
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
            Served::Over { end, fatal_tie } => {
                if fatal_tie {
                    self.columns.head[lane] += 1;
                    self.count_war(lane, 1);
                }
                Ok(Some(self.result(lane, end)))
            }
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
