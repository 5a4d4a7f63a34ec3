//! Rules with chance in the lanes: coins before a step, and shuffles after it.

use super::Games;
use super::arena::{Arena, SECOND};
use crate::game::chance::Chance;

impl Games {
    #[inline(never)]
    pub(super) fn begin_chance(&mut self, lane: usize) {
        self.chances[lane] = Chance::new(&self.rules, self.seed, self.numbers[lane]);
        self.begin_history(lane);
        if self.shape.has_piles {
            (0..2).for_each(|seat| {
                self.columns.pile_starts[seat][lane] = self.columns.tails[seat][lane]
            });
        }
    }

    #[inline(always)]
    pub(super) fn toss_coins(&mut self) {
        for (lane, chance) in self.chances.iter_mut().enumerate() {
            let turns = self.histories[lane].counters.turns + u64::from(self.columns.turns[lane]);
            self.columns.coins[lane] =
                chance.as_mut().map_or(0, |chance| chance.coins(turns) as u16);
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
        let head = columns.head[lane];
        if shape.has_piles {
            // A pile may be shuffled as soon as it is sure to be reached in the next turn. So most
            // wars that run into one need no referee, and the next step plays them.
            let fewest = columns.tails[0][lane].min(columns.tails[1][lane]) - head;
            let at_war = (plan.stuck[lane] & shape.face_up[0] != 0) & (fewest > shape.stride);
            let reach = head + if at_war { shape.stride } else { 0 };
            // A bit for each seat, since a branch on each would be a coin toss.
            let is_reached = |seat: usize| usize::from(columns.pile_starts[seat][lane] <= reach);
            let mut reached = is_reached(0) | is_reached(1) << 1;
            while reached != 0 {
                let seat = !reached & 1;
                reached &= reached - 1;
                let (start, end) =
                    (&mut columns.pile_starts[seat][lane], columns.tails[seat][lane]);
                chance.shuffle(&mut arena[seat * SECOND..][(*start).into()..end.into()]);
                (*start, plan.stuck[lane]) = (end, 0);
            }
        }
        (plan.stuck[lane] == 0) & (head <= columns.last_head[lane])
    }
}
