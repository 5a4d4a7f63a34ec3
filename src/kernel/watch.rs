//! Watching one game of two for a cycle and for its limit. The duel and the lanes both play up to a
//! stop, and then ask the watch how to go on.
//!
//! A cycle that closes before the first rewind is [read from the buffers](super::past), lead-in and
//! all. For a longer game the watch keeps the marks of a [proof](crate::game::proof), and looks for
//! them in the buffers before each rewind.

use std::ops::ControlFlow::{self, Break, Continue};

use super::pair::{Buffers, Moment, Pair, Seating, room};
use super::past::Past;
use super::recipe::{Duel, Recipe};
use super::simd::with_or_without;
use super::turns::Stop;
use crate::engine::cancel::{CancelCheck, Cancelled};
use crate::game::proof::Marks;
use crate::game::result::{Counters, Ending};
use crate::game::snapshot::Snapshot;
use crate::{AtLimit, GameResult, Outcome};

/// Whether a game that has not ended can still have a cycle as its outcome, or be cut short by one.
#[inline(always)]
pub(super) fn may_be_cycle(recipe: &Recipe, is_at_limit: bool) -> bool {
    recipe.can_cycle && !(is_at_limit && recipe.rules.at_limit() == AtLimit::Count)
}

/// The game's result, or else its next stop. The buffers may then have been rewound.
pub(super) type Look = ControlFlow<GameResult, Stop>;

pub(super) struct Watch {
    seating: Seating,
    /// The game at the start of the buffers.
    start: Moment,
    /// Whether earlier turns are gone from the buffers. Only then do the marks belong to this game.
    has_marks: bool,
    marks: Option<Marks>,
}

impl Watch {
    #[inline(always)]
    pub fn new(seating: Seating, start: Moment) -> Self {
        Self { seating, start, has_marks: false, marks: None }
    }

    /// As [`new`](Self::new), but marks are large, so their memory is kept.
    #[inline(always)]
    pub fn restart(&mut self, seating: Seating, start: Moment) {
        (self.seating, self.start, self.has_marks) = (seating, start, false);
    }

    /// The result of a game that has this ending between players 0 and 1.
    #[inline(always)]
    pub fn result(&self, recipe: &Recipe, end: Ending, counters: &Counters) -> GameResult {
        // A game that was played past the limit, in search of a cycle, ends too late to count.
        if self.has_marks
            && let Some(result) =
                self.marks.as_ref().and_then(|it| it.result_at_limit(&recipe.rules))
        {
            return result;
        }
        self.seating.seated(end).result(self.seating.players, *counters)
    }

    /// Looks at a game that has come to its stop.
    #[inline(never)]
    pub fn look(
        &mut self,
        duel: Duel,
        pair: &mut Pair,
        counters: &Counters,
        cancel: &mut CancelCheck,
    ) -> Result<Look, Cancelled> {
        with_or_without(
            duel.cpu,
            #[inline(always)]
            |cpu| self.look_with(Duel { cpu, ..duel }, pair, counters, cancel),
        )
    }

    #[inline(always)]
    fn look_with(
        &mut self,
        duel: Duel,
        pair: &mut Pair,
        counters: &Counters,
        cancel: &mut CancelCheck,
    ) -> Result<Look, Cancelled> {
        let (recipe, rules) = (duel.recipe, &duel.recipe.rules);
        let is_at_limit = counters.turns == rules.limit();
        let may_be_cycle = may_be_cycle(recipe, is_at_limit);
        let last_head = pair.start + room(pair.held().iter().sum());
        let has_room = pair.head <= last_head;
        if may_be_cycle
            && !self.has_marks
            && let Some([opened, closed]) = (Past { duel, pair, start: &self.start }).cycle()
        {
            if rules.at_limit() == AtLimit::Count {
                return self.conclude(duel, pair, &opened.counters, &closed, cancel);
            }
            let lead_in = opened.counters.turns;
            let outcome = Outcome::Cycle { lead_in, period: closed.counters.turns - lead_in };
            let end = Ending { outcome, held: self.seating.spread(closed.held()) };
            return Ok(Break(end.result(self.seating.players, closed.counters)));
        }
        // Buffers that hold the whole game have ruled out a cycle.
        if is_at_limit && !(may_be_cycle && self.has_marks) {
            return Ok(Break(self.result(recipe, pair.ending_at_limit(recipe), counters)));
        }
        let mut turns = rules.limit();
        if recipe.can_cycle {
            if !self.has_marks && has_room {
                let later = pair.head + (pair.head - pair.start) / 2;
                return Ok(Continue(Stop { last_head: later.min(last_head), turns }));
            }
            if let Some((marked, repeat)) = self.return_to_a_mark(duel, pair) {
                return self.conclude(duel, pair, &marked, &repeat, cancel);
            }
            let (now, marks) = (self.snapshot(pair, &pair.moment(counters)), self.marks(pair));
            if let Some(result) = marks.look(rules, &now) {
                return Ok(Break(result));
            }
            turns = marks.horizon(rules);
        }
        pair.rewind();
        self.start = pair.moment(counters);
        Ok(Continue(Stop { last_head, turns }))
    }

    /// The counters of a mark that the game has come back to since the last rewind, and when it did.
    #[inline(always)]
    fn return_to_a_mark(&self, duel: Duel, pair: &mut Pair) -> Option<(Counters, Moment)> {
        let ([first, second], mut past) =
            (self.seating.seats, Past { duel, pair, start: &self.start });
        for mark in self.marks.as_ref().filter(|_| self.has_marks)?.watched() {
            if let Some(repeat) = past.return_to([mark.cards_of(first), mark.cards_of(second)]) {
                return Some((mark.counters, repeat));
            }
        }
        None
    }

    /// The result of a game that has come back, at `repeat`, to where it had the counters `marked`.
    #[inline(never)]
    fn conclude(
        &mut self,
        duel: Duel,
        pair: &mut Pair,
        marked: &Counters,
        repeat: &Moment,
        cancel: &mut CancelCheck,
    ) -> Result<Look, Cancelled> {
        let (seating, repeat) = (self.seating, self.snapshot(pair, repeat));
        let mut buffers = Buffers::new();
        let mut replay =
            |game: &mut Snapshot, turns| duel.replay(&mut buffers, (game, seating), turns, cancel);
        self.marks(pair).conclude(&mut replay, &duel.recipe.rules, marked, &repeat).map(Break)
    }

    /// The game's marks, which are begun here if it has none.
    #[inline(never)]
    fn marks(&mut self, pair: &mut Pair) -> &mut Marks {
        let marks = self.marks.get_or_insert_with(Marks::new);
        if !std::mem::replace(&mut self.has_marks, true) {
            let origin = marks.restart();
            origin.counters = self.start.counters;
            pair.at(&self.start).save(self.seating, origin);
        }
        marks
    }

    #[inline(never)]
    fn snapshot(&self, pair: &mut Pair, moment: &Moment) -> Snapshot {
        let mut game = Snapshot { counters: moment.counters, ..Snapshot::BLANK };
        pair.at(moment).save(self.seating, &mut game);
        game
    }
}
