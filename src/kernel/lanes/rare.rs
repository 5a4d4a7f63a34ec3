//! What a step cannot do: unusual wars, the end of a buffer, cycles and the limit.

use super::arena::{Arena, SECOND};
use super::hands::LaneHands;
use super::step::Column;
use super::{Games, MIN_TURNS_LEFT, NO_PILE, start_of};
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
                players: 2,
                held: [0; 8],
            }));
        }
        let mut heads = [0, SECOND].map(|offset| usize::from(self.columns.head[lane]) + offset);
        if self.plan.stuck[lane] != 0 {
            self.settle_counters(lane, false);
            let mut hands = LaneHands::of(&self.columns, lane, arena, self.chances[lane].as_mut());
            let history = &mut self.histories[lane];
            if let Some(outcome) = scalar.referee.play_turn(&mut hands, &mut history.counters).end {
                return Ok(Some(GameResult {
                    outcome,
                    counters: history.counters,
                    players: 2,
                    held: [0; 8],
                }));
            }
            hands.refill(0);
            hands.refill(1);
            hands.save(&mut self.columns, lane);
            heads = hands.heads.map(usize::from);
            history.counted_to = heads[0];
        }
        // An uneven war leaves the heads apart, and a rewind brings them together.
        if heads[0] > self.columns.last_head[lane].into() || heads[1] != heads[0] + SECOND {
            return self.rewind(cpu, arena, lane, heads, scalar);
        }
        Ok(None)
    }

    #[inline]
    pub(super) fn begin_history(&mut self, lane: usize) {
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
        let deal = crate::Deal(dealer.deal_in_range(seed, number));
        State::new(rules, ranks_of(&deal)[..deal.cards().len()].split_at(deal.cut()).into(), None)
    };
    play_out(scalar, rules, game, origin)
}
