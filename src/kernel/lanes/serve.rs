//! What a step cannot do: coins and shuffles, wars that do not fit its tables, and unusual endings.

use std::ops::ControlFlow::{Break, Continue};

use super::arena::{Arena, LANES, SECOND};
use super::columns::{Columns, MAX_DEPTH};
use super::games::{Games, History};
use super::set::LaneSet;
use crate::GameResult;
use crate::engine::cancel::{CancelCheck, Cancelled};
use crate::game::result::Ending;
use crate::kernel::past::sighting;
use crate::kernel::recipe::Duel;
use crate::kernel::results::Results;
use crate::kernel::shuffle::shuffle_long;
use crate::kernel::spoils::reorder;
use crate::kernel::stretch::Play;
use crate::kernel::turns::Stop;
use crate::kernel::watch::may_be_cycle;

/// Where a lane stands once it has been served.
enum Served {
    GoesOn,
    /// The ending is between players 0 and 1.
    Over(Ending),
    AtStop,
}

impl Games {
    #[inline(always)]
    pub(super) fn toss_coins(&mut self) {
        let turns = self.deadlines.iter().zip(&self.columns.turns_left);
        let lanes = self.columns.coins.iter_mut().zip(&mut self.chances[..LANES]).zip(turns);
        for ((coins, chance), (deadline, &turns_left)) in lanes {
            if let Some(chance) = chance {
                *coins = chance.coins(deadline - u64::from(turns_left)) as u16;
            }
        }
    }

    /// Sorts or shuffles the cards of the wars that a step has gathered.
    #[inline(always)]
    pub(super) fn reorder(&mut self, arena: &mut Arena, wars: LaneSet) {
        for lane in wars.lanes() {
            let (to, cards) = (usize::from(self.plan.war_target[lane]), self.plan.war_cards[lane]);
            let (stacking, chance) =
                (self.recipe.stackings[usize::from(to >= SECOND)], &mut self.chances[lane]);
            reorder(Some(self.cpu), stacking, chance.as_mut(), &mut arena[to..], cards.into());
        }
    }

    /// Shuffles the side piles that a step has added to hands.
    #[inline(always)]
    pub(super) fn shuffle_piles(&mut self, arena: &mut Arena, refills: [LaneSet; 2]) {
        for (side, lanes) in refills.into_iter().enumerate() {
            for lane in lanes.lanes() {
                let [pile, tail] = [&self.plan.old_piles, &self.columns.tails]
                    .map(|it| usize::from(it[side][lane]));
                if let Some(chance) = &mut self.chances[lane] {
                    shuffle_long(self.cpu, chance, &mut arena[side * SECOND + pile..], tail - pile);
                }
            }
        }
    }

    /// Serves a lane that the step flagged, and says whether its game is over.
    #[inline(always)]
    pub(super) fn record_if_over(
        &mut self,
        arena: &mut Arena,
        lane: usize,
        sink: &mut Results,
        cancel: &mut CancelCheck,
    ) -> Result<bool, Cancelled> {
        let (end, fatal_tie) = if self.plan.ended[lane] != 0 && !self.has_history[lane] {
            self.ending(lane)
        } else {
            match self.serve(arena, lane) {
                Served::GoesOn => return Ok(false),
                Served::Over(end) if !self.has_history[lane] => (end, false),
                served => {
                    let result = self.serve_further(arena, lane, served, cancel)?;
                    let Some(result) = result else { return Ok(false) };
                    sink.record_in_line(
                        #[inline(always)]
                        || self.played(lane, result),
                    );
                    return Ok(true);
                }
            }
        };
        sink.record_in_line(
            #[inline(always)]
            || self.played(lane, self.plain_result(lane, end, fatal_tie)),
        );
        Ok(true)
    }

    #[inline(always)]
    fn serve(&mut self, arena: &mut Arena, lane: usize) -> Served {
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
            let (recipe, upset_gap) = (&self.recipe, self.columns.upset_gaps[lane][0]);
            let duel = Duel { cpu: Some(self.cpu), recipe, upset_gap };
            let (ties, end) = pair.fight::<true>(duel, self.chances[lane].as_mut());
            self.columns.set_pair(lane, &pair);
            self.count_war(lane, ties);
            if let Some(end) = end {
                return Served::Over(end);
            }
        }
        let Columns { head, last_head, turns_left, .. } = &self.columns;
        if let Some(end) = pair.ending(&self.recipe) {
            return Served::Over(end);
        } else if (head[lane] <= last_head[lane]) & (turns_left[lane] > 0) {
            return Served::GoesOn;
        }
        // Under a low limit most games end here, and need no watch unless they seem to repeat.
        if !self.has_history[lane] && turns_left[lane] == 0 {
            let (hands, places) = ([pair.all_of(0), pair.all_of(1)], pair.start..pair.head);
            if !may_be_cycle(&self.recipe, true)
                || sighting::<false>(Some(self.cpu), &pair, hands, places).is_none()
            {
                return Served::Over(pair.ending_at_limit(&self.recipe));
            }
        }
        Served::AtStop
    }

    /// Does the rest for a game with a history, and returns its result if that is now known.
    #[inline(never)]
    fn serve_further(
        &mut self,
        arena: &mut Arena,
        lane: usize,
        served: Served,
        cancel: &mut CancelCheck,
    ) -> Result<Option<GameResult>, Cancelled> {
        self.settle(lane);
        let History { counters, watch, .. } = &mut self.histories[lane];
        let (recipe, upset_gap) = (&self.recipe, self.columns.upset_gaps[lane][0]);
        let mut pair = self.columns.pair(arena, lane);
        let duel = Duel { cpu: Some(self.cpu), recipe, upset_gap };
        let stop = match served {
            Served::Over(end) => return Ok(Some(watch.result(recipe, end, counters))),
            _ => match watch.look(duel, &mut pair, counters, cancel)? {
                Break(result) => return Ok(Some(result)),
                Continue(stop) => stop,
            },
        };
        self.columns.set_pair(lane, &pair);
        self.play_until(lane, stop);
        Ok(None)
    }

    /// Plays the rest of a lane's game as a duel.
    #[inline(never)]
    pub(super) fn finish_alone(
        &mut self,
        arena: &mut Arena,
        lane: usize,
        cancel: &mut CancelCheck,
    ) -> Result<GameResult, Cancelled> {
        self.settle(lane);
        let History { counters, watch, turns_left, .. } = &mut self.histories[lane];
        let turns = counters.turns + u64::from(*turns_left);
        let stop = Stop { last_head: self.columns.last_head[lane].into(), turns };
        let (recipe, upset_gap) = (&self.recipe, self.columns.upset_gaps[lane][0]);
        let (pair, chance) = (&mut self.columns.pair(arena, lane), self.chances[lane].as_mut());
        let play = Play { pair, counters, chance };
        Duel { cpu: Some(self.cpu), recipe, upset_gap }.finish(play, watch, stop, cancel)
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
}
