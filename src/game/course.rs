//! The course of a game: who led, and how many cards each player had at best and at worst.

use super::ring::Ring;
use crate::cards::seat::BySeat;
use crate::engine::cancel::{Cancelled, Pulse, to_the_end};
use crate::{AtLimit, Card, Error, Game, Seat, Won};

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
#[derive(Clone, Copy)]
pub(crate) struct Tracker {
    pub course: Course,
    leader: Option<Seat>,
}

impl Tracker {
    /// For a game before its first turn.
    pub fn new(game: &Game) -> Self {
        let held = game.state.held();
        let course =
            Course { lead_changes: 0, last_lead_change: 0, fewest_held: held, most_held: held };
        let mut tracker = Self { course, leader: None };
        tracker.count(&held, 0);
        tracker
    }

    /// Takes note of the turn that was just stepped.
    #[inline(always)]
    pub fn note_turn(&mut self, game: &Game) {
        let (state, turn) = (&game.state, game.turns());
        match &state.end {
            None if state.players == 2 => {
                self.count(&Seat::BOTH.map(|seat| state.count(seat) as u16), turn);
            }
            None => self.count(&state.held(), turn),
            Some(end) => {
                // Under `won=aside`, a game whose last war was broken off can still have a winner.
                let is_walkover =
                    end.outcome.winner().is_some() && game.rules().won() != Won::Aside;
                if is_walkover || game.last.is_some_and(|verdict| verdict.taker.is_some()) {
                    self.count(&end.held, turn);
                }
            }
        }
    }

    #[inline(always)]
    fn count<const SEATS: usize>(&mut self, held: &[u16; SEATS], turn: u64) {
        let Course { fewest_held, most_held, .. } = &mut self.course;
        for (index, &cards) in held.iter().enumerate() {
            fewest_held[index] = fewest_held[index].min(cards);
            most_held[index] = most_held[index].max(cards);
        }
        let most = held.iter().copied().fold(0, u16::max);
        if self.leader.is_some_and(|leader| held[leader.index() % SEATS] == most) {
            return;
        }
        let mut richest = Seat::up_to(SEATS).filter(|seat| held[seat.index()] == most);
        if let (Some(leader), None) = (richest.next(), richest.next())
            && self.leader.replace(leader).is_some()
        {
            self.course.lead_changes += 1;
            self.course.last_lead_change = turn;
        }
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
        let turns = self.result().turns();
        let mut game = Self::starting(self.rules(), &self.start, self.seed, self.number);
        Ok(to_the_end(|pulse| game.follow_course(turns, pulse)))
    }

    /// Plays from the start to the end, or to `turns`: those of the result if the game can cycle.
    /// The game is then fit only to be [restarted](Self::restart).
    pub(crate) fn follow_course(
        &mut self,
        turns: u64,
        pulse: &mut Pulse,
    ) -> Result<Course, Cancelled> {
        let (mut tracker, rules) = (Tracker::new(self), self.rules());
        if rules.at_limit() == AtLimit::Count && rules.can_cycle() && turns == rules.limit() {
            self.skip_periods(&mut tracker, pulse)?;
        }
        while self.goes_on(turns) {
            self.play_turn();
            tracker.note_turn(self);
            pulse.spend(1)?;
        }
        Ok(tracker.course)
    }

    /// A game that is counted at the limit may cycle for 10^12 turns. Once its cards and its leader
    /// have come back, each further period adds the same lead changes and nothing else. This finds
    /// that by Brent's method, as `proof` does.
    fn skip_periods(&mut self, tracker: &mut Tracker, pulse: &mut Pulse) -> Result<(), Cancelled> {
        let are_alike = |(now, then): (&Ring<Card>, &Ring<Card>)| {
            now.len() == then.len() && now.iter().map(Card::rank).eq(then.iter().map(Card::rank))
        };
        let limit = self.rules().limit();
        while self.turns() < limit {
            let (rings, mark, marked_at) = (self.state.rings.clone(), *tracker, self.turns());
            while self.turns() < limit.min(2 * marked_at + 1) {
                self.play_turn();
                tracker.note_turn(self);
                pulse.spend(1)?;
                if tracker.leader == mark.leader
                    && self.state.rings.iter().zip(&rings).all(are_alike)
                {
                    let (period, course) = (self.turns() - marked_at, &mut tracker.course);
                    let periods = (limit - self.turns()) / period;
                    if let changes @ 1.. = course.lead_changes - mark.course.lead_changes {
                        course.lead_changes += periods * changes;
                        course.last_lead_change += periods * period;
                    }
                    self.state.counters.turns += periods * period;
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}
