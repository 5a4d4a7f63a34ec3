//! How a game ended, and its counters.

use std::fmt;
use std::hash::{Hash, Hasher};

use super::seats::Seats;
use crate::cards::seat::{BySeat, MAX_SEATS};
use crate::cards::sizes::Sizes;
use crate::text::{counted, grouped};
use crate::{AtLimit, Rules, Seat, Won};

/// How many depths of war have a counter.
pub(crate) const WAR_DEPTHS: usize = 16;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum Outcome {
    /// This player won.
    Win(Seat),
    /// A war could not be completed and the rules name no winner, or a count of cards was tied.
    Draw,
    /// The game is proven endless: the ranks in all hands came back to an earlier position.
    Cycle {
        /// The fewest turns before a position that comes back.
        lead_in: u64,
        /// The fewest turns that it takes to come back.
        period: u64,
    },
    /// The rules' limit of turns was played without any of the above.
    Unfinished,
}

impl Outcome {
    /// The player who won, if one did.
    pub fn winner(self) -> Option<Seat> {
        match self {
            Self::Win(seat) => Some(seat),
            Self::Draw | Self::Cycle { .. } | Self::Unfinished => None,
        }
    }

    /// `win`, `draw`, `cycle` or `unfinished`: the word for it in files and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Win(_) => "win",
            Self::Draw => "draw",
            Self::Cycle { .. } => "cycle",
            Self::Unfinished => "unfinished",
        }
    }
}

/// How a game ended, and the cards that each player was left with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ending {
    pub outcome: Outcome,
    pub held: BySeat<u16>,
}

impl Ending {
    /// The most cards win, and a tie for the most is a draw.
    #[inline]
    pub fn by_count(held: BySeat<u16>) -> Self {
        let most = held.into_iter().max();
        let richest = Seats::first(MAX_SEATS).those(|seat| Some(held[seat.index()]) == most);
        Self { outcome: richest.only().map_or(Outcome::Draw, Outcome::Win), held }
    }

    /// After a war that could not be fought.
    #[inline]
    pub fn broken_off(rules: &Rules, held: BySeat<u16>) -> Self {
        match rules.won() {
            Won::Aside => Self::by_count(held),
            Won::Under | Won::ShuffledPile => Self { outcome: Outcome::Draw, held },
        }
    }

    /// After a war that at most one player stayed in.
    #[inline]
    pub fn walkover(stayer: Option<Seat>, cards: usize) -> Self {
        let mut held = [0; MAX_SEATS];
        if let Some(seat) = stayer {
            held[seat.index()] = cards as u16;
        }
        Self { outcome: stayer.map_or(Outcome::Draw, Outcome::Win), held }
    }

    /// For a game that has reached the limit, and is no cycle.
    #[inline]
    pub fn at_limit(rules: &Rules, held: BySeat<u16>) -> Self {
        match rules.at_limit() {
            AtLimit::Unfinished => Self { outcome: Outcome::Unfinished, held },
            AtLimit::Count => Self::by_count(held),
        }
    }

    #[inline(always)]
    pub fn result(self, players: usize, counters: Counters) -> GameResult {
        GameResult { outcome: self.outcome, counters, players: players as u8, held: self.held }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Win(seat) => f.pad(&format!("player {seat} wins")),
            Self::Cycle { lead_in, period } => {
                f.pad(&format!("cycle (lead-in {}, period {})", grouped(lead_in), grouped(period)))
            }
            Self::Draw | Self::Unfinished => f.pad(self.name()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Counters {
    pub turns: u64,
    pub cards: u64,
    pub wars: [u64; WAR_DEPTHS],
    pub deepest_war: u32,
    /// As [`GameResult::went_out`], or 0. It leaves out the turn that ends the game, whose losers
    /// are told by their empty hands. So a game of two never has to set it.
    pub went_out: BySeat<u8>,
    /// The turn in which the first of those went out.
    pub first_out: u64,
}

impl Counters {
    pub const ZERO: Self = Self {
        turns: 0,
        cards: 0,
        wars: [0; WAR_DEPTHS],
        deepest_war: 0,
        went_out: [0; MAX_SEATS],
        first_out: 0,
    };

    /// Goes back to before the first turn. A player who starts without cards went out in turn 0.
    #[inline(always)]
    pub fn restart(&mut self, sizes: &Sizes) {
        *self = Self::ZERO;
        // A game of two has no such player.
        if sizes.players > 2 && sizes.held[..sizes.players].contains(&0) {
            self.count_out(Seats::first(sizes.players).those(|it| sizes.held[it.index()] == 0));
        }
    }

    #[inline(always)]
    pub fn players_out(&self) -> u8 {
        self.went_out.iter().filter(|&&place| place > 0).count() as u8
    }

    /// Counts players who went out in the latest turn.
    pub fn count_out(&mut self, gone: Seats) {
        let place = self.players_out() + 1;
        if place == 1 {
            self.first_out = self.turns;
        }
        gone.for_each(|seat| self.went_out[seat.index()] = place);
    }

    /// Counts the tie that follows `earlier_ties` in one turn.
    #[inline]
    pub fn count_tie(&mut self, earlier_ties: u32) {
        if let Some(wars) = self.wars.get_mut(earlier_ties as usize) {
            *wars += 1;
        }
        self.deepest_war = self.deepest_war.max(earlier_ties + 1);
    }

    /// Counts a turn's ties.
    #[inline]
    pub fn count_ties(&mut self, ties: u32) {
        (0..ties).for_each(|earlier_ties| self.count_tie(earlier_ties));
    }

    /// Counts wars, of which item `d` had `d + 1` ties.
    #[inline(always)]
    pub fn count_wars(&mut self, by_depth: &[u16]) {
        let (mut as_deep, mut deepest) = (0, 0);
        for (wars, &more) in self.wars.iter_mut().zip(by_depth).rev() {
            as_deep += u64::from(more);
            *wars += as_deep;
            deepest += u32::from(as_deep > 0);
        }
        self.deepest_war = self.deepest_war.max(deepest);
    }

    /// Counts all that happened since `earlier` this many times more.
    pub fn repeat_since(&mut self, earlier: &Self, times: u64) {
        let repeat = |now: &mut u64, then: u64| *now += (*now - then) * times;
        repeat(&mut self.turns, earlier.turns);
        repeat(&mut self.cards, earlier.cards);
        self.wars.iter_mut().zip(earlier.wars).for_each(|(now, then)| repeat(now, then));
    }
}

/// A game's outcome and counters. For a cycle they cover the lead-in and one period.
#[derive(Clone, Copy, Debug)]
pub struct GameResult {
    pub(crate) outcome: Outcome,
    pub(crate) counters: Counters,
    pub(crate) players: u8,
    pub(crate) held: BySeat<u16>,
}

impl GameResult {
    /// How the game ended.
    #[inline]
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// Turns begun. A turn runs from the first card to the pick-up, wars included.
    #[inline]
    pub fn turns(&self) -> u64 {
        self.counters.turns
    }

    /// Cards laid by one player, face-down ones included. Each round counts the most that
    /// anyone laid in it.
    pub fn cards(&self) -> u64 {
        self.counters.cards
    }

    /// Item `d` counts the turns with more than `d` ties, so item 0 includes the double wars.
    ///
    /// The list has no trailing zeros, and at most 16 items.
    pub fn wars(&self) -> &[u64] {
        &self.counters.wars[..WAR_DEPTHS.min(self.counters.deepest_war as usize)]
    }

    /// The most ties in one turn.
    pub fn deepest_war(&self) -> u32 {
        self.counters.deepest_war
    }

    /// The seats that were dealt in, in order.
    pub fn seats(&self) -> impl ExactSizeIterator<Item = Seat> + Clone + use<> {
        Seat::up_to(self.players.into())
    }

    /// How many cards the player holds at the end, side pile included.
    ///
    /// A player who cannot stay in a war gives up all cards, so the last one left holds the whole
    /// deck. Cards of a war that nobody wins count for nobody.
    pub fn held(&self, seat: Seat) -> u32 {
        self.held[seat.index()].into()
    }

    /// The player's place in the order of going out: 1 for the first to be left without cards.
    ///
    /// Players who go out in the same turn share a place, as in 1, 1, 3. One who still holds cards
    /// has none, and neither has a seat that was not dealt in.
    pub fn went_out(&self, seat: Seat) -> Option<u32> {
        let place = match self.counters.went_out[seat.index()] {
            0 => self.counters.players_out() + 1,
            place => place,
        };
        (seat.index() < self.players.into() && self.held(seat) == 0).then_some(place.into())
    }

    /// The turn in which the first player went out, if any did.
    #[inline]
    pub fn first_out(&self) -> Option<u64> {
        match self.counters.players_out() {
            0 => self.seats().any(|seat| self.held(seat) == 0).then_some(self.turns()),
            _ => Some(self.counters.first_out),
        }
    }

    /// What results are compared by. The counters may or may not have the players who went out in
    /// the last turn, which no caller can tell, so here they have all of them.
    fn completed(&self) -> (Outcome, Counters, u8, BySeat<u16>) {
        let went_out =
            std::array::from_fn(|index| self.went_out(Seat::at(index)).unwrap_or(0) as u8);
        let first_out = self.first_out().unwrap_or(0);
        (self.outcome, Counters { went_out, first_out, ..self.counters }, self.players, self.held)
    }
}

impl PartialEq for GameResult {
    fn eq(&self, other: &Self) -> bool {
        self.completed() == other.completed()
    }
}

impl Eq for GameResult {}

impl Hash for GameResult {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.completed().hash(state);
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (turns, cards) = (counted(self.turns(), "turn"), counted(self.cards(), "card"));
        write!(f, "{}: {turns}, {cards}, {}", self.outcome, counted(self.counters.wars[0], "war"))
    }
}
