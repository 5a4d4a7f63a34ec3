//! What passes between a source of deals, the engines that play them, and whoever wants the results.

use crate::cards::seat::BySeat;
use crate::cards::sizes::Sizes;
use crate::dealing::strength::Strength;
use crate::{Course, GameResult, Seat};

/// A game before its first turn, as bare ranks.
#[derive(Clone, Copy)]
pub(crate) struct Dealt<'a> {
    pub game: u64,
    /// Of player 1's hand.
    pub strength: Strength,
    /// The ranks as `sizes` lays them out, and then at least a vector of other bytes.
    pub row: &'a [u8],
    pub sizes: &'a Sizes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Played {
    pub seed: u64,
    pub game: u64,
    /// Of player 1's starting hand.
    pub strength: Strength,
    pub result: GameResult,
}

/// One game of a batch: which it was, how it started and how it ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BatchGame {
    pub(crate) played: Played,
    pub(crate) strengths: BySeat<Strength>,
    pub(crate) course: Option<Course>,
}

impl BatchGame {
    /// The batch's seed; 0 in a census.
    pub fn seed(&self) -> u64 {
        self.played.seed
    }

    /// The game number.
    pub fn game(&self) -> u64 {
        self.played.game
    }

    /// The sum of the ranks that the player was dealt.
    pub fn hand_sum(&self, seat: Seat) -> u32 {
        self.strengths[seat.index()].sum.into()
    }

    /// How many cards of the deck's top rank (aces) the player was dealt.
    pub fn top_cards(&self, seat: Seat) -> u32 {
        self.strengths[seat.index()].top_cards.into()
    }

    /// The outcome and the counters.
    pub fn result(&self) -> &GameResult {
        &self.played.result
    }

    /// How the game went, if the batch [asked](crate::Batch::course) for that.
    pub fn course(&self) -> Option<&Course> {
        self.course.as_ref()
    }
}
