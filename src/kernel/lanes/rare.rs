//! What a step cannot do: unusual wars, shuffles, the end of a buffer, cycles and the limit.

use super::arena::{Arena, SECOND};
use super::hands::LaneHands;
use super::step::Column;
use super::{Games, MIN_TURNS_LEFT, NO_PILE, start_of};
use crate::game::chance::Chance;
use crate::game::proof::play_out;
use crate::game::result::{Counters, GameResult};
use crate::game::state::State;
use crate::kernel::scalar::Scalar;
use crate::kernel::simd::Simd;
use crate::kernel::supply::ranks_of;
use crate::kernel::{Cancelled, Job};

impl Games {
    /// Serves a lane that the step stopped, and returns the result if its game is over.
    #[inline(never)]
    pub(super) fn serve<S: Simd>(
        &mut self,
        cpu: S,
        arena: &mut Arena,
        lane: usize,
        scalar: &mut Scalar,
    ) -> Result<Option<GameResult>, Cancelled> {
        if self.plan.ended[lane] != 0 {
            let (outcome, fatal_tie) = self.outcome(lane);
            return Ok(Some(GameResult {
                outcome,
                counters: self.settle_counters(lane, fatal_tie),
            }));
        }
        let mut hands = LaneHands::of(&self.columns, lane, arena, self.chances[lane].as_mut());
        if let (to_shuffle @ 1.., Some(chance)) = (self.plan.to_shuffle[lane], &mut hands.chance) {
            chance.shuffle(
                &mut hands.arena[self.plan.war_target[lane].into()..][..to_shuffle.into()],
            );
        }
        // Most wars that run into a side pile need only its shuffle, and the next step plays them.
        let steps_wars = self.shape.has_piles && self.shape.face_up[0] != 0;
        if self.plan.stuck[lane] != 0 && !(steps_wars && hands.refill_for_war(self.shape.stride)) {
            self.settle_counters(lane, false);
            hands = LaneHands::of(&self.columns, lane, arena, self.chances[lane].as_mut());
            let history = &mut self.histories[lane];
            if let Some(outcome) = scalar.referee.play_turn(&mut hands, &mut history.counters).end {
                return Ok(Some(GameResult { outcome, counters: history.counters }));
            }
            history.counted_to = hands.heads[0].into();
        }
        hands.refill(0, 1);
        hands.refill(1, 1);
        hands.save(&mut self.columns, lane);
        // An uneven war leaves the heads apart, and a rewind brings them together.
        let heads = hands.heads.map(usize::from);
        if heads[0] > self.columns.last_head[lane].into() || heads[1] != heads[0] + SECOND {
            return self.rewind(cpu, arena, lane, heads, scalar);
        }
        Ok(None)
    }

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

    #[inline]
    fn begin_history(&mut self, lane: usize) {
        let history = &mut self.histories[lane];
        (history.counters, history.counted_to, history.rewinds) =
            (Counters::ZERO, start_of(lane), 0);
        self.has_history[lane] = true;
    }

    /// Moves the columns' counts into the lane's history.
    #[inline(always)]
    fn settle_counters(&mut self, lane: usize, fatal_tie: bool) -> Counters {
        if !self.has_history[lane] {
            self.begin_history(lane);
        }
        let recent = self.counters(lane, self.histories[lane].counted_to, fatal_tie);
        self.clear_counters(lane);
        let history = &mut self.histories[lane];
        history.counted_to = self.columns.head[lane].into();
        history.counters.add(&recent);
        history.counters
    }

    /// Moves the hands back to the start of the lane, unless it is time for the scalar engine.
    #[inline(never)]
    fn rewind<S: Simd>(
        &mut self,
        cpu: S,
        arena: &mut Arena,
        lane: usize,
        heads: [usize; 2],
        scalar: &mut Scalar,
    ) -> Result<Option<GameResult>, Cancelled> {
        scalar.watch.spend(self.span as u64)?;
        let counters = self.settle_counters(lane, false);
        let (start, turns_left) = (start_of(lane), self.rules.limit() - counters.turns);
        let to = |column: &[Column; 2]| {
            [0, 1].map(|seat| usize::from(column[seat][lane]) + seat * SECOND - heads[seat])
        };
        let (sizes, before_pile) =
            (to(&self.columns.tails), self.shape.has_piles.then(|| to(&self.columns.pile_starts)));
        let now = [0, 1].map(|seat| &arena[heads[seat]..][..sizes[seat]]);
        let history = &mut self.histories[lane];
        if turns_left < MIN_TURNS_LEFT
            || !self.has_chance && history.suspects_cycle(cpu, arena, start + 1..heads[0], now)
        {
            let mut game = State::new(&self.rules, now, self.chances[lane].take());
            (game.counters, game.position.before_pile) = (counters, before_pile);
            return finish_alone(scalar, self.numbers[lane], &mut game).map(Some);
        }
        history.counted_to = start;
        for seat in 0..2 {
            arena.copy_within(heads[seat]..heads[seat] + sizes[seat], start + seat * SECOND);
            self.columns.pile_starts[seat][lane] =
                before_pile.map_or(NO_PILE, |counts| (start + counts[seat]) as u16);
        }
        self.place(lane, sizes, turns_left);
        Ok(None)
    }
}

fn finish_alone(
    scalar: &mut Scalar,
    number: u64,
    game: &mut State<u8>,
) -> Result<GameResult, Cancelled> {
    let Job { rules, dealer, seed, .. } = scalar.job;
    // Only the proof of a cycle goes back to the deal, so there is no chance to go with it.
    let origin = || {
        let deal = dealer.deal_in_range(seed, number);
        State::new(rules, ranks_of(&deal)[..deal.cards().len()].split_at(deal.cut()).into(), None)
    };
    play_out(scalar, rules, game, origin)
}
