//! What a step cannot do: unusual wars, the end of a buffer, cycles and the limit.

use std::ops::Range;

use super::arena::{Arena, SECOND, at};
use super::{Games, MIN_TURNS_LEFT, start_of};
use crate::Seat;
use crate::card::MAX_CARDS;
use crate::game::chance::Chance;
use crate::game::proof::play_out;
use crate::game::referee::Hands;
use crate::game::result::{Counters, GameResult};
use crate::game::state::State;
use crate::kernel::Cancelled;
use crate::kernel::scalar::Scalar;
use crate::kernel::simd::{Simd, Vector, WIDTH};
use crate::kernel::supply::ranks_of;

/// What is known of a long or unusual game beyond the lane's 16-bit columns.
pub(super) struct History {
    /// The counters up to when the head was at `counted_to`.
    counters: Counters,
    counted_to: usize,
    rewinds: u64,
    /// The hands at the last rewind whose number was a power of two, as in Brent's method.
    mark: [u8; MAX_CARDS],
    mark_cut: usize,
}

impl History {
    pub const BLANK: Self = Self {
        counters: Counters::ZERO,
        counted_to: 0,
        rewinds: 0,
        mark: [0; MAX_CARDS],
        mark_cut: 0,
    };
}

/// A lane's hands as the referee sees them. Places are those in the whole arena.
struct LaneHands<'a> {
    arena: &'a mut Arena,
    heads: [u16; 2],
    tails: [u16; 2],
}

impl LaneHands<'_> {
    fn hand(&self, seat: Seat) -> &[u8] {
        &self.arena[self.heads[seat.index()].into()..self.tails[seat.index()].into()]
    }
}

impl Hands<u8> for LaneHands<'_> {
    #[inline]
    fn count(&self, seat: Seat) -> usize {
        (self.tails[seat.index()] - self.heads[seat.index()]).into()
    }

    #[inline]
    fn draw(&mut self, seat: Seat, _: &mut Option<Chance>) -> u8 {
        self.heads[seat.index()] += 1;
        self.arena[usize::from(self.heads[seat.index()] - 1)]
    }

    #[inline]
    fn put(&mut self, seat: Seat, card: u8) {
        self.arena[usize::from(self.tails[seat.index()])] = card;
        self.tails[seat.index()] += 1;
    }
}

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
                counters: *self.settle_counters(lane, fatal_tie),
            }));
        }
        let (head, second) = (self.columns.head[lane], SECOND as u16);
        let tails = [self.columns.tails[0][lane], self.columns.tails[1][lane] + second];
        let mut hands = LaneHands { arena, heads: [head, head + second], tails };
        let stuck = self.plan.stuck[lane] != 0;
        let counters = self.settle_counters(lane, false);
        if stuck && let Some(outcome) = scalar.referee.play_turn(&mut hands, counters).end {
            return Ok(Some(GameResult { outcome, counters: *counters }));
        }
        // An uneven war leaves the heads apart, and a rewind brings them together.
        let head = hands.heads[0];
        if head > self.columns.last_head[lane] || hands.heads[1] != head + second {
            return self.rewind(cpu, hands, lane, scalar);
        }
        self.columns.head[lane] = head;
        self.columns.tails[0][lane] = hands.tails[0];
        self.columns.tails[1][lane] = hands.tails[1] - second;
        self.histories[lane].counted_to = head.into();
        Ok(None)
    }

    /// Moves the columns' counts into the lane's history.
    #[inline]
    fn settle_counters(&mut self, lane: usize, fatal_tie: bool) -> &mut Counters {
        if !std::mem::replace(&mut self.has_history[lane], true) {
            let history = &mut self.histories[lane];
            (history.counters, history.counted_to, history.rewinds) =
                (Counters::ZERO, start_of(lane), 0);
        }
        let recent = self.counters(lane, self.histories[lane].counted_to, fatal_tie);
        self.clear_counters(lane);
        let counters = &mut self.histories[lane].counters;
        counters.add(&recent);
        counters
    }

    /// Moves the hands back to the start of the lane, unless it is time for the scalar engine.
    fn rewind<S: Simd>(
        &mut self,
        cpu: S,
        hands: LaneHands,
        lane: usize,
        scalar: &mut Scalar,
    ) -> Result<Option<GameResult>, Cancelled> {
        scalar.watch.spend(self.span as u64)?;
        let (start, sizes) = (start_of(lane), Seat::BOTH.map(|seat| hands.count(seat)));
        let history = &mut self.histories[lane];
        let mark = history.mark[..sizes[0] + sizes[1]].split_at(history.mark_cut).into();
        let turns_left = self.rules.limit() - history.counters.turns;
        let (now, passed) =
            (Seat::BOTH.map(|seat| hands.hand(seat)), start + 1..usize::from(hands.heads[0]));
        let seems_to_cycle = history.rewinds > 0
            && (now == mark
                || cpu.enter(
                    #[inline(always)]
                    || has_passed(cpu, hands.arena, passed, mark),
                ));
        if seems_to_cycle || turns_left < MIN_TURNS_LEFT {
            let mut game = State::new(&self.rules, now);
            game.counters = history.counters;
            let deal = scalar.job.dealer.deal_in_range(scalar.job.seed, self.numbers[lane]);
            let origin = State::new(
                &self.rules,
                ranks_of(&deal)[..deal.cards().len()].split_at(deal.cut()).into(),
            );
            return play_out(scalar, &self.rules, &origin, game).map(Some);
        }
        history.rewinds += 1;
        if history.rewinds.is_power_of_two() {
            history.mark[..sizes[0]].copy_from_slice(hands.hand(Seat::FIRST));
            history.mark[sizes[0]..][..sizes[1]].copy_from_slice(hands.hand(Seat::SECOND));
            history.mark_cut = sizes[0];
        }
        for (seat, to) in [start, SECOND + start].into_iter().enumerate() {
            hands.arena.copy_within(usize::from(hands.heads[seat])..hands.tails[seat].into(), to);
        }
        history.counted_to = start;
        self.place(lane, sizes, turns_left);
        Ok(None)
    }
}

/// Whether the marked hands seem to have been in play since the last rewind: the buffers still hold
/// every card that has passed. This only raises a suspicion, which the scalar engine settles.
#[inline(always)]
fn has_passed<S: Simd>(cpu: S, arena: &Arena, heads: Range<usize>, mark: [&[u8]; 2]) -> bool {
    let [first, second] = mark;
    let probes = [
        (0, first[0]),
        (first.len() - 1, first[first.len() - 1]),
        (SECOND, second[0]),
        (SECOND + second.len() - 1, second[second.len() - 1]),
    ];
    for block in heads.clone().step_by(WIDTH) {
        let mut alike = cpu.splat8(0xff);
        for (offset, rank) in probes {
            alike = alike & cpu.load(at(arena, block + offset)).eq8(cpu.splat8(rank));
        }
        let mut candidates = alike.mask();
        while candidates != 0 {
            let head = block + candidates.trailing_zeros() as usize;
            if head < heads.end
                && arena[head..].starts_with(first)
                && arena[SECOND + head..].starts_with(second)
            {
                return true;
            }
            candidates &= candidates - 1;
        }
    }
    false
}
