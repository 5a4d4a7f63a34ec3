//! The end of a lane's span or of its turns: looking for a cycle, and rewinding.
//!
//! The lanes do the long part of a [proof](crate::game::proof), which is playing until a position
//! comes back. A duel then confirms that sighting and finds the lead-in, from marks close by.

use super::arena::{Arena, SECOND, start_of};
use super::games::{Games, History, Stage};
use super::sighting::has_passed;
use crate::engine::cancel::{Cancelled, Pulse};
use crate::game::proof::{Engine, Trail};
use crate::game::result::Counters;
use crate::game::snapshot::Snapshot;
use crate::kernel::duel::Duel;
use crate::kernel::pair::Pair;
use crate::kernel::simd::{Native, Simd};
use crate::{GameResult, Rules};

impl Games {
    /// Returns the result if it is now known. Otherwise the lane is rewound and plays on.
    pub(super) fn checkpoint(
        &mut self,
        cpu: Native,
        arena: &mut Arena,
        lane: usize,
        repeats: bool,
        pulse: &mut Pulse,
    ) -> Result<Option<GameResult>, Cancelled> {
        let mut horizon = self.recipe.rules.limit();
        self.settle(lane);
        if self.recipe.can_cycle {
            let look = |trail: &mut Trail, game: &mut Snapshot, rules: &Rules, _: &mut Pulse| {
                let result = trail.look(rules, game);
                horizon = trail.horizon(rules);
                Ok(result)
            };
            if let Some(result) = self.unless_cycle(cpu, arena, (lane, repeats), pulse, look)? {
                return Ok(Some(result));
            }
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
        let (recipe, gap) = (self.recipe, self.columns.upset_gaps[lane][0]);
        let History { counters, seating, .. } = *self.settle(lane);
        let play_out =
            |trail: &mut Trail, game: &mut Snapshot, rules: &Rules, pulse: &mut Pulse| {
                trail.play_out(&mut Duel::new(Some(cpu), &recipe, gap, None, pulse), rules, game)
            };
        if recipe.can_cycle
            && let Some(result) = self.unless_cycle(cpu, arena, (lane, false), pulse, play_out)?
        {
            return Ok(result);
        }
        let mut game = Snapshot { counters, ..Snapshot::BLANK };
        self.columns.pair(arena, lane).save(seating, &mut game);
        let mut duel = Duel::new(Some(cpu), &recipe, gap, self.chances[lane].as_mut(), pulse);
        duel.play_to(&mut game, recipe.rules.limit(), None).map(|_| game.result(&recipe.rules))
    }

    /// Looks for the watched marks among the positions since the last rewind, and for the present
    /// one if it seems that it `repeats`. Gives the result of a cycle, or else what `go_on` makes of
    /// the game. The lane's counters are settled.
    #[inline(always)]
    fn unless_cycle(
        &mut self,
        cpu: Native,
        arena: &mut Arena,
        (lane, repeats): (usize, bool),
        pulse: &mut Pulse,
        go_on: impl FnOnce(&mut Trail, &mut Snapshot, &Rules, &mut Pulse) -> Verdict,
    ) -> Verdict {
        let (recipe, gap) = (&self.recipe, self.columns.upset_gaps[lane][0]);
        let History { counters, seating, stage, .. } = &self.histories[lane];
        let (start, pair) = (start_of(lane), self.columns.pair(arena, lane));
        let passed = start + 1..pair.head + 1;
        let (trail, before, now) = self.proofs.of(lane).advance();
        pair.save(*seating, now);
        (now.counters, now.end) = (*counters, None);
        if *stage == Stage::Dealt {
            let tails = self.dealt[lane].map(|size| start + usize::from(size));
            let origin = trail.restart();
            Pair::<SECOND> { head: start, tails, ..pair }.save(*seating, origin);
            origin.counters = Counters::ZERO;
        }
        // No turn takes less than a card, so a sighting lies within this many turns.
        let mut confirm = |mark: &Snapshot, from: &Snapshot| {
            let mut duel = Duel::new(Some(cpu), recipe, gap, None, pulse);
            trail.confirm(
                &mut duel,
                &recipe.rules,
                (from, from.turns() + passed.len() as u64),
                mark,
            )
        };
        if repeats && let Some(result) = confirm(now, now)? {
            return Ok(Some(result));
        }
        for mark in trail.watched() {
            let hands = seating.seats.map(|seat| mark.cards_of(seat));
            let is_sighted = cpu.enter(
                #[inline(always)]
                || has_passed(cpu, arena, passed.clone(), hands),
            );
            if is_sighted && let Some(result) = confirm(mark, before)? {
                self.has_met_cycle = true;
                return Ok(Some(result));
            }
        }
        go_on(trail, now, &recipe.rules, pulse)
    }
}

/// A game's result, if it is known.
type Verdict = Result<Option<GameResult>, Cancelled>;
