//! What a step cannot do: coins and shuffles, wars that do not fit its tables, and unusual endings.

use super::arena::{Arena, LANES};
use super::columns::MAX_DEPTH;
use super::games::{Games, Stage};
use crate::GameResult;
use crate::cancel::{Cancelled, Pulse};
use crate::game::result::Ending;
use crate::kernel::simd::Native;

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

    /// Serves a lane that the step flagged, and returns the result if its game is over.
    #[inline(always)]
    pub(super) fn serve(
        &mut self,
        cpu: Native,
        arena: &mut Arena,
        lane: usize,
        pulse: &mut Pulse,
    ) -> Result<Option<GameResult>, Cancelled> {
        if self.plan.ended[lane] != 0 {
            let (end, fatal_tie) = self.ending(lane);
            if fatal_tie {
                self.columns.head[lane] += 1;
                self.count_war(lane, 1);
            }
            return Ok(Some(self.result(lane, end)));
        }
        let mut pair = self.columns.pair(arena, lane);
        let mut end = None;
        if self.plan.stuck[lane] != 0 {
            let (gap, chance) = (self.columns.upset_gaps[lane][0], self.chances[lane].as_mut());
            let ties;
            (ties, end) = pair.fight(Some(cpu), &self.recipe, gap, chance);
            self.columns.set_pair(lane, &pair);
            self.count_war(lane, ties);
        }
        match end.or_else(|| pair.ending(&self.recipe)) {
            Some(end) => Ok(Some(self.result(lane, end))),
            None if self.is_due(lane) => self.checkpoint(cpu, arena, lane, pulse),
            None => Ok(None),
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
    pub(super) fn result(&mut self, lane: usize, end: Ending) -> GameResult {
        if !self.has_history[lane] {
            return end.result(2, self.plain_counters(lane, false));
        }
        let history = *self.settle(lane);
        // A game that was played past the limit, in search of a cycle, ends too late to count.
        let proof = self.proof_index(lane).filter(|_| history.stage == Stage::Rewound);
        let late = proof.and_then(|it| self.proofs[it].trail.result_at_limit(&self.recipe.rules));
        late.unwrap_or_else(|| {
            history.seating.seated(end).result(history.seating.players, history.counters)
        })
    }
}
