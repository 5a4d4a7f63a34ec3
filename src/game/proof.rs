//! Playing a game to its outcome, and proving a cycle in constant memory. Every engine uses this.
//!
//! A game without chance is endless exactly when a position comes back. So we keep a few earlier
//! positions, the *marks*, and watch for the game to come to one of them. This is Brent's method:
//! each new watched mark is twice as far from the start as the last, so sooner or later one lies on
//! the cycle and is watched for a whole period. The turns until it comes back are the period.
//!
//! The lead-in is then the first turn whose position is the same a period later. The marks that
//! are not watched are there to shorten that search, which would otherwise replay the whole game.

use super::result::{Counters, Ending, GameResult};
use super::snapshot::Snapshot;
use crate::engine::cancel::Cancelled;
use crate::{AtLimit, Outcome, Rules};

/// Turns for each card between two looks at the marks. Most games are over before the first.
const TURNS_PER_CARD: u64 = 12;
const MARKS: usize = 8;

/// Plays a game until it has this many turns in all.
pub(crate) type Replay<'a> = dyn FnMut(&mut Snapshot, u64) -> Result<(), Cancelled> + 'a;

/// Why an engine stopped playing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Halt {
    /// The game has ended, or has as many turns as were asked for.
    Done,
    /// The cards are those of the mark.
    AtMark,
    /// A player went out, and the engine leaves the rest of the game to a faster one.
    HandedOver,
}

pub(crate) trait Engine {
    /// Plays until `game` has `turns` turns in all, unless it halts earlier. The position that it
    /// starts from does not count as coming to the mark.
    fn play_to(
        &mut self,
        game: &mut Snapshot,
        turns: u64,
        mark: Option<&Snapshot>,
    ) -> Result<Halt, Cancelled>;
}

/// The result, unless the engine hands `game` over.
#[inline(always)]
pub(crate) fn play_out(
    engine: &mut impl Engine,
    rules: &Rules,
    game: &mut Snapshot,
) -> Result<Option<GameResult>, Cancelled> {
    let origin = rules.can_cycle().then(|| game.clone());
    let until = if origin.is_some() { next_look(game) } else { u64::MAX };
    match (engine.play_to(game, until.min(rules.limit()), None)?, &origin) {
        (Halt::HandedOver, _) => Ok(None),
        (_, Some(origin)) if game.end.is_none() => Marks::follow(engine, rules, origin, game),
        _ => Ok(Some(game.result(rules))),
    }
}

fn next_look(game: &Snapshot) -> u64 {
    game.turns() + TURNS_PER_CARD * game.sizes.cards() as u64
}

/// The marks of one game.
pub(crate) struct Marks {
    /// Mark 0 is the start, and the others follow evenly spaced. When all are taken, every second
    /// one is dropped and the spacing doubles: with a mark for each look, after looks 0 to 7 come
    /// 0 2 4 6 8, and later 0 4 8 12 16. So marks 1, 2 and 4 are watched without a break from when
    /// they are made.
    marks: [Snapshot; MARKS],
    len: usize,
    looks: u64,
    looks_per_mark: u64,
    /// A cycle that closed within the limit holds the position at the limit, and brings it back
    /// within as many turns again. So a game that gets there plays on, watching for just that.
    at_limit: Option<Snapshot>,
}

impl Marks {
    pub fn new() -> Self {
        let marks = [const { Snapshot::BLANK }; MARKS];
        Self { marks, len: 1, looks: 0, looks_per_mark: 1, at_limit: None }
    }

    /// Forgets the last game, and gives the place to write the start of the next.
    pub fn restart(&mut self) -> &mut Snapshot {
        (self.len, self.looks, self.looks_per_mark, self.at_limit) = (1, 0, 1, None);
        &mut self.marks[0]
    }

    /// Kept apart so that short games need no stack for marks.
    #[inline(never)]
    fn follow(
        engine: &mut impl Engine,
        rules: &Rules,
        origin: &Snapshot,
        game: &mut Snapshot,
    ) -> Result<Option<GameResult>, Cancelled> {
        let mut marks = Self::new();
        marks.restart().clone_from(origin);
        loop {
            if let Some(result) = marks.look(rules, game) {
                return Ok(Some(result));
            }
            let (until, mark) = (next_look(game).min(marks.horizon(rules)), marks.watched().last());
            match (engine.play_to(game, until, mark)?, mark) {
                (Halt::AtMark, Some(mark)) => {
                    let mut replay =
                        |game: &mut Snapshot, turns| engine.play_to(game, turns, None).map(drop);
                    return marks.conclude(&mut replay, rules, &mark.counters, game).map(Some);
                }
                (Halt::HandedOver, _) => return Ok(marks.result_at_limit(rules)),
                _ => {}
            }
        }
    }

    /// The turn that the game must not be played past before the next [`look`](Self::look).
    pub fn horizon(&self, rules: &Rules) -> u64 {
        if self.at_limit.is_some() { 2 * rules.limit() } else { rules.limit() }
    }

    /// The marks to watch for, the oldest first. The newest is enough, and the others only find a
    /// long period sooner.
    pub fn watched(&self) -> impl Iterator<Item = &Snapshot> {
        let made = |&index: &usize| index < self.len && self.at_limit.is_none();
        [1, 2, 4].into_iter().filter(made).map(|index| &self.marks[index]).chain(&self.at_limit)
    }

    /// Once the game is past the limit, its result unless it turns out to be a cycle.
    pub fn result_at_limit(&self, rules: &Rules) -> Option<GameResult> {
        self.at_limit.as_ref().map(|game| game.result(rules))
    }

    /// Takes note of where the game stands, and gives its result if that is now known.
    pub fn look(&mut self, rules: &Rules, game: &Snapshot) -> Option<GameResult> {
        let is_done = game.end.is_some() || game.turns() == self.horizon(rules);
        if self.at_limit.is_some() {
            return self.result_at_limit(rules).filter(|_| is_done);
        }
        if is_done && (game.end.is_some() || rules.at_limit() == AtLimit::Count) {
            return Some(game.result(rules));
        }
        self.looks += 1;
        if is_done {
            self.at_limit = Some(game.clone());
        } else if self.looks.is_multiple_of(self.looks_per_mark) {
            if self.len == MARKS {
                (1..MARKS / 2).for_each(|index| self.marks.swap(index, 2 * index));
                (self.len, self.looks_per_mark) = (MARKS / 2, 2 * self.looks_per_mark);
            }
            self.marks[self.len].clone_from(game);
            self.len += 1;
        }
        None
    }

    /// The result of a game in which `repeat` is the first return to the position that had the
    /// counters `marked`.
    pub fn conclude(
        &self,
        replay: &mut Replay,
        rules: &Rules,
        marked: &Counters,
        repeat: &Snapshot,
    ) -> Result<GameResult, Cancelled> {
        let (limit, period) = (rules.limit(), repeat.turns() - marked.turns);
        // A game that ends in a count is never played past its limit.
        if rules.at_limit() == AtLimit::Count {
            let mut game = repeat.clone();
            game.counters.repeat_since(marked, (limit - repeat.turns()) / period);
            replay(&mut game, limit)?;
            return Ok(game.result(rules));
        }
        let closed = self.first_repeat(replay, repeat, period)?;
        if closed.turns() > limit {
            return Ok(self.replay_to(replay, limit)?.result(rules));
        }
        let outcome = Outcome::Cycle { lead_in: closed.turns() - period, period };
        let end = Ending { outcome, held: closed.sizes.held };
        Ok(end.result(closed.sizes.players, closed.counters))
    }

    /// The game after its lead-in and one period, given some `repeat` of a period earlier.
    fn first_repeat(
        &self,
        replay: &mut Replay,
        repeat: &Snapshot,
        period: u64,
    ) -> Result<Snapshot, Cancelled> {
        let mut closed = repeat.clone();
        for mark in self.marks[..self.len].iter().rev() {
            if mark.turns() + period < closed.turns() {
                let later = self.replay_to(replay, mark.turns() + period)?;
                if !later.has_same_cards(mark) {
                    return meet(replay, [mark.clone(), later], closed);
                }
                closed = later;
            }
        }
        Ok(closed)
    }

    fn replay_to(&self, replay: &mut Replay, turns: u64) -> Result<Snapshot, Cancelled> {
        let known = self.marks[..self.len].iter().chain(&self.at_limit);
        let mut game = known.rev().find(|it| it.turns() <= turns).unwrap_or(&self.marks[0]).clone();
        replay(&mut game, turns)?;
        Ok(game)
    }
}

/// Plays two copies of a game, a period `apart`, to the first turn at which their cards are the
/// same, and returns the later one. They are known to have met by the time that it gets to `met`.
///
/// Once they meet they stay together, so they go in strides, and halve the last one.
fn meet(
    replay: &mut Replay,
    mut apart: [Snapshot; 2],
    mut met: Snapshot,
) -> Result<Snapshot, Cancelled> {
    let (start, cards) = (apart[0].turns(), met.sizes.cards() as u64);
    while let left @ 2.. = met.turns() - apart[1].turns() {
        let stride = (2 * cards + (apart[0].turns() - start) / 8).min(left / 2);
        let mut next = apart.clone();
        for game in &mut next {
            replay(game, game.turns() + stride)?;
        }
        if next[0].has_same_cards(&next[1]) {
            met.clone_from(&next[1]);
        } else {
            apart = next;
        }
    }
    Ok(met)
}
