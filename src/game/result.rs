//! How a game ended, and its counters.

use std::fmt;

use crate::Seat;
use crate::text::{counted, grouped};

/// How many depths of war have a counter.
pub(crate) const WAR_DEPTHS: usize = 16;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// This player won.
    Win(Seat),
    /// A war could not be completed, and the rules name no winner.
    Draw,
    /// The game is proven endless: the ranks in both hands came back to an earlier position.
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
}

impl Counters {
    pub const ZERO: Self = Self { turns: 0, cards: 0, wars: [0; WAR_DEPTHS], deepest_war: 0 };

    #[inline(always)]
    pub fn add(&mut self, more: &Self) {
        self.turns += more.turns;
        self.cards += more.cards;
        for depth in 0..WAR_DEPTHS {
            self.wars[depth] += more.wars[depth];
        }
        self.deepest_war = self.deepest_war.max(more.deepest_war);
    }
}

/// A game's outcome and counters. For a cycle they cover the lead-in and one period.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameResult {
    pub(crate) outcome: Outcome,
    pub(crate) counters: Counters,
}

impl GameResult {
    /// How the game ended.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// Turns begun. A turn runs from the first card to the pick-up, wars included.
    pub fn turns(&self) -> u64 {
        self.counters.turns
    }

    /// Cards laid by one player, face-down ones included. In an uneven war the larger count holds.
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
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (turns, cards) = (counted(self.turns(), "turn"), counted(self.cards(), "card"));
        write!(f, "{}: {turns}, {cards}, {}", self.outcome, counted(self.counters.wars[0], "war"))
    }
}
