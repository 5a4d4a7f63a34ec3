//! The end of a lane's span or of its turns: looking for a cycle, meeting the limit, and rewinding.
//!
//! The lanes do the long part of a [proof](crate::game::proof), which is playing until a position
//! comes back. A duel then confirms that sighting and finds the lead-in, from marks close by.

use super::arena::{Arena, SECOND, start_of};
use super::games::{Games, Proof, Stage};
use super::sighting::has_passed;
use crate::cancel::{Cancelled, Pulse};
use crate::game::proof::{Engine, Trail};
use crate::game::result::{Counters, Ending};
use crate::game::snapshot::Snapshot;
use crate::kernel::duel::Duel;
use crate::kernel::pair::{Pair, Seating};
use crate::kernel::simd::{Native, Simd};
use crate::{AtLimit, GameResult};

impl Games {
    /// Returns the result if it is now known. Otherwise the lane is rewound and plays on.
    #[inline(always)]
    pub(super) fn checkpoint(
        &mut self,
        cpu: Native,
        arena: &mut Arena,
        lane: usize,
        pulse: &mut Pulse,
    ) -> Result<Option<GameResult>, Cancelled> {
        let (rules, pair) = (&self.recipe.rules, self.columns.pair(arena, lane));
        let is_rewound = self.has_history[lane] && self.histories[lane].stage == Stage::Rewound;
        let hands = [pair.all_of(0), pair.all_of(1)];
        let can_cycle = self.recipe.can_cycle;
        let repeats = can_cycle && has_passed(cpu, pair.cards, start_of(lane)..pair.head, hands);
        // Where the buffers hold the whole game, they rule out a cycle without playing on.
        let may_be_cycle =
            can_cycle && rules.at_limit() != AtLimit::Count && (is_rewound || repeats);
        if !may_be_cycle && self.turns(lane) == rules.limit() {
            let end = Ending::at_limit(rules, Seating::OF_TWO.spread(pair.held()));
            return Ok(Some(self.result(lane, end)));
        }
        self.rewind_unless_known(cpu, arena, lane, repeats, pulse)
    }

    #[inline(never)]
    fn rewind_unless_known(
        &mut self,
        cpu: Native,
        arena: &mut Arena,
        lane: usize,
        repeats: bool,
        pulse: &mut Pulse,
    ) -> Result<Option<GameResult>, Cancelled> {
        let (rules, mut horizon) = (self.recipe.rules, self.recipe.rules.limit());
        self.settle(lane);
        if self.recipe.can_cycle {
            let (game, proof) = match self.look_for_cycle(cpu, arena, lane, repeats, pulse)? {
                Looked::Cycle(result) => return Ok(Some(result)),
                Looked::GoesOn(game, proof) => (game, proof),
            };
            if let Some(result) = proof.trail.look(&rules, &game) {
                return Ok(Some(result));
            }
            (horizon, proof.latest) = (proof.trail.horizon(&rules), game);
            self.histories[lane].stage = Stage::Rewound;
        }
        let mut pair = self.columns.pair(arena, lane);
        pair.rewind(start_of(lane));
        self.columns.set_pair(lane, &pair);
        self.histories[lane].head = start_of(lane);
        self.play_until(lane, horizon);
        Ok(None)
    }

    /// Takes a game out of its lane, and plays the rest of it as a duel.
    #[inline(never)]
    pub(super) fn finish_alone(
        &mut self,
        cpu: Native,
        arena: &mut Arena,
        lane: usize,
        pulse: &mut Pulse,
    ) -> Result<GameResult, Cancelled> {
        let (recipe, gap, history) =
            (self.recipe, self.columns.upset_gaps[lane][0], *self.settle(lane));
        let rules = &recipe.rules;
        if !recipe.can_cycle {
            let mut game =
                self.columns.pair(arena, lane).snapshot(history.seating, history.counters);
            let mut duel = Duel::new(Some(cpu), &recipe, gap, self.chances[lane].as_mut(), pulse);
            return duel.play_to(&mut game, rules.limit(), None).map(|_| game.result(rules));
        }
        match self.look_for_cycle(cpu, arena, lane, false, pulse)? {
            Looked::Cycle(result) => Ok(result),
            Looked::GoesOn(mut game, proof) => {
                let mut duel = Duel::new(Some(cpu), &recipe, gap, None, pulse);
                let result = proof.trail.play_out(&mut duel, rules, &mut game)?;
                Ok(result.unwrap_or_else(|| game.result(rules)))
            }
        }
    }

    /// Looks among the positions since the last rewind for the watched marks. `repeats` says that
    /// the present position seems to be among them. The lane's counters are settled.
    fn look_for_cycle(
        &mut self,
        cpu: Native,
        arena: &mut Arena,
        lane: usize,
        repeats: bool,
        pulse: &mut Pulse,
    ) -> Result<Looked<'_>, Cancelled> {
        let (recipe, gap, history) =
            (self.recipe, self.columns.upset_gaps[lane][0], self.histories[lane]);
        let (start, dealt) = (start_of(lane), self.dealt[lane].map(usize::from));
        let pair = self.columns.pair(arena, lane);
        let (game, passed) =
            (pair.snapshot(history.seating, history.counters), start + 1..pair.head + 1);
        let Proof { trail, latest } = self.proof(lane, &game);
        if history.stage == Stage::Dealt {
            let origin =
                Pair::<SECOND> { head: start, tails: dealt.map(|size| start + size), ..pair };
            *latest = origin.snapshot(history.seating, Counters::ZERO);
        }
        if history.stage != Stage::Rewound {
            trail.restart(latest);
        }
        let is_sighted = |mark: &&Snapshot| {
            let hands = history.seating.seats.map(|seat| mark.cards_of(seat));
            cpu.enter(
                #[inline(always)]
                || has_passed(cpu, arena, passed.clone(), hands),
            )
        };
        // Each suspicion is a mark, a position to play on from, and how far to play.
        let span_turns = game.turns() - latest.turns();
        let short_cycle = repeats.then_some((&game, &game));
        let long_cycles = trail.watched().filter(is_sighted).map(|mark| (mark, &*latest));
        for (mark, from) in short_cycle.into_iter().chain(long_cycles) {
            let mut duel = Duel::new(Some(cpu), &recipe, gap, None, pulse);
            let stretch = (from, from.turns() + span_turns);
            if let Some(result) = Trail::confirm(trail, &mut duel, &recipe.rules, stretch, mark)? {
                return Ok(Looked::Cycle(result));
            }
        }
        Ok(Looked::GoesOn(game.clone(), self.proof(lane, &game)))
    }
}

#[allow(clippy::large_enum_variant, reason = "it is never stored, and must not allocate")]
enum Looked<'a> {
    Cycle(GameResult),
    GoesOn(Snapshot, &'a mut Proof),
}
