//! The course of a game: who led, and how many cards each player had at best and at worst.

use std::convert::Infallible;

use super::plain;
use super::result::Ending;
use super::snapshot::Snapshot;
use crate::cards::card::MAX_CARDS;
use crate::cards::seat::BySeat;
use crate::engine::cancel::{CancelCheck, Cancelled, to_the_end};
use crate::{AtLimit, Error, Game, Outcome, Seat, Won};

/// How many turns of a game are stepped before they are counted towards the next poll.
pub(crate) const TURNS_AT_A_TIME: u64 = 1024;

/// How a game went on its way to its outcome. For a cycle it covers the lead-in and one period.
///
/// Each player's cards are counted at the start and after each turn, side pile included. The
/// *leader* is the one player with the most. While the most is shared, the last leader stays.
///
/// ```
/// use warsim::{Game, Rules, Seat};
///
/// let course = Game::new(&Rules::KRIG, &"2 3 A / 9 8 7".parse()?).course()?;
/// assert_eq!((course.lead_changes(), course.last_lead_change()), (1, 5));
/// assert_eq!((course.fewest_held(Seat::FIRST), course.most_held(Seat::FIRST)), (1, 6));
/// # Ok::<(), warsim::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Course {
    lead_changes: u64,
    last_lead_change: u64,
    fewest_held: BySeat<u16>,
    most_held: BySeat<u16>,
}

impl Course {
    /// How often one leader gave way to another. The first leader is no change.
    pub fn lead_changes(&self) -> u64 {
        self.lead_changes
    }

    /// The turn in which the lead changed last, or 0 if it never did.
    pub fn last_lead_change(&self) -> u64 {
        self.last_lead_change
    }

    /// The fewest cards that the player ever had.
    pub fn fewest_held(&self, seat: Seat) -> u32 {
        self.fewest_held[seat.index()].into()
    }

    /// The most cards that the player ever had.
    pub fn most_held(&self, seat: Seat) -> u32 {
        self.most_held[seat.index()].into()
    }
}

/// Works out the course of a game while it is stepped.
pub(crate) struct Tracker {
    /// For each number of cards, a bit for each seat that has held so many.
    held_by: [u8; MAX_CARDS + 1],
    leader: Option<Seat>,
    lead_changes: u64,
    last_lead_change: u64,
    /// Between two players, the one who has more cards than this takes the lead.
    bars: [usize; 2],
}

impl Tracker {
    /// For a game before its first turn.
    pub fn new(game: &Game) -> Self {
        let (held_by, bars) = ([0; MAX_CARDS + 1], [0; 2]);
        let mut tracker =
            Self { held_by, leader: None, lead_changes: 0, last_lead_change: 0, bars };
        tracker.note_any_turn(game);
        tracker
    }

    /// Takes note of the turn that was just stepped.
    #[inline(always)]
    pub fn note_turn(&mut self, game: &Game) {
        let state = &game.state;
        let (first, second) = (state.count(Seat::FIRST), state.count(Seat::SECOND));
        if first > self.bars[0] || second > self.bars[1] || state.players > 2 || state.end.is_some()
        {
            return self.note_any_turn(game);
        }
        self.held_by[first] |= 0b01;
        self.held_by[second] |= 0b10;
    }

    #[inline(never)]
    fn note_any_turn(&mut self, game: &Game) {
        let mut held = game.state.held();
        if let Some(end) = &game.state.end {
            // Under `won=aside`, a game whose last war was broken off can still have a winner.
            let is_walkover = end.outcome.winner().is_some() && game.rules().won() != Won::Aside;
            if !is_walkover && game.last.is_none_or(|verdict| verdict.taker.is_none()) {
                return;
            }
            held = end.held;
        }
        for seat in game.seats() {
            self.held_by[usize::from(held[seat.index()])] |= 1 << seat.index();
        }
        let most = held.into_iter().fold(0, u16::max);
        if self.leader.is_none_or(|leader| held[leader.index()] < most)
            && let Outcome::Win(leader) = Ending::by_count(held).outcome
        {
            if self.leader.replace(leader).is_some() {
                (self.lead_changes, self.last_lead_change) = (self.lead_changes + 1, game.turns());
            }
            let half = game.start.cards().len() / 2;
            self.bars = Seat::BOTH.map(|seat| if seat == leader { MAX_CARDS } else { half });
        }
    }

    pub fn course(&self, game: &Game) -> Course {
        let Self { lead_changes, last_lead_change, .. } = *self;
        let [mut fewest_held, mut most_held] = [BySeat::default(); 2];
        let counts = self.held_by[..=game.start.cards().len()].iter();
        for index in 0..game.seats().len() {
            let has_held = |seats: &u8| seats >> index & 1 == 1;
            fewest_held[index] = counts.clone().position(has_held).unwrap_or(0) as u16;
            most_held[index] = counts.clone().rposition(has_held).unwrap_or(0) as u16;
        }
        Course { lead_changes, last_lead_change, fewest_held, most_held }
    }
}

impl Game {
    /// The course of the whole game that [`result`](Self::result) plays, however far this one was
    /// stepped.
    ///
    /// # Errors
    /// Won cards were [ordered](Self::order_won), so the turns cannot be played again.
    pub fn course(&self) -> Result<Course, Error> {
        if self.reordered.is_some() {
            return Err(Error::invalid("the course is not known once won cards have been ordered"));
        }
        let (rules, mut game) = (self.rules(), self.clone());
        let mut course_to = |turns| {
            game.restart(&self.start, self.number);
            (to_the_end(|cancel| game.follow_course(turns, cancel)), game.outcome().is_some())
        };
        // Only a game that may be a cycle needs its result, to tell where to stop.
        let first_try = if rules.can_cycle() { TURNS_AT_A_TIME } else { u64::MAX };
        let (course, has_ended) = course_to(first_try.min(rules.limit()));
        Ok(if has_ended || !rules.can_cycle() {
            course
        } else {
            course_to(self.result().turns()).0
        })
    }

    /// Plays from the start to the end, or to `turns`: those of the result if the game can cycle.
    /// The game is then fit only to be [restarted](Self::restart).
    pub(crate) fn follow_course(
        &mut self,
        turns: u64,
        cancel: &mut CancelCheck,
    ) -> Result<Course, Cancelled> {
        let mut tracker = Tracker::new(self);
        if let Some((lead_in, period)) = self.cycle_before_count(turns, cancel)? {
            // After one period the leader repeats too, so each further one adds the same changes.
            self.track_until(lead_in + period, &mut tracker, cancel)?;
            let earlier_changes = tracker.lead_changes;
            self.track_until(turns.min(lead_in + 2 * period), &mut tracker, cancel)?;
            let periods = (turns - self.turns()) / period;
            if let changes @ 1.. = tracker.lead_changes - earlier_changes {
                tracker.lead_changes += periods * changes;
                tracker.last_lead_change += periods * period;
            }
            self.state.counters.turns += periods * period;
        }
        self.track_until(turns, &mut tracker, cancel)?;
        Ok(tracker.course(self))
    }

    /// The lead-in and period of a game that is counted at the limit, which may be 10^12 turns away.
    fn cycle_before_count(
        &self,
        turns: u64,
        cancel: &mut CancelCheck,
    ) -> Result<Option<(u64, u64)>, Cancelled> {
        let rules = self.rules();
        if rules.at_limit() != AtLimit::Count
            || !rules.can_cycle()
            || turns < rules.limit().max(TURNS_AT_A_TIME)
        {
            return Ok(None);
        }
        let rules = rules.with_at_limit(AtLimit::Unfinished);
        Ok(
            match plain::result_of(&rules, Snapshot::of(self.start.laid_out()), None, cancel)?
                .outcome()
            {
                Outcome::Cycle { lead_in, period } => Some((lead_in, period)),
                _ => None,
            },
        )
    }

    fn track_until(
        &mut self,
        turns: u64,
        tracker: &mut Tracker,
        cancel: &mut CancelCheck,
    ) -> Result<(), Cancelled> {
        while self.goes_on(turns) {
            let before = self.turns();
            let Ok(()) = self.step_until(
                turns.min(before + TURNS_AT_A_TIME),
                #[inline(always)]
                |game, _| {
                    tracker.note_turn(game);
                    Ok::<_, Infallible>(())
                },
            );
            cancel.count(self.turns() - before)?;
        }
        Ok(())
    }
}
