//! What passes between a source of deals, the engines that play them, and whoever wants the results.

use crate::GameResult;
use crate::cards::sizes::Sizes;
use crate::dealing::strength::Strength;

/// A game before its first turn, as bare ranks.
#[derive(Clone, Copy)]
pub(crate) struct Dealt<'a> {
    pub game: u64,
    /// Of player 1's hand.
    pub strength: Strength,
    /// The ranks as `sizes` lays them out, and then at least a vector of other bytes.
    pub row: &'a [u8],
    pub sizes: &'a Sizes,
    /// The gap in rank at which the lower card wins, or 0.
    pub upset_gap: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Played {
    pub seed: u64,
    pub game: u64,
    /// Of player 1's starting hand.
    pub strength: Strength,
    pub result: GameResult,
}

pub(crate) trait Sink {
    /// Sees each game as it starts, in order.
    fn begin(&mut self, _: Dealt) {}

    /// Takes each game as it ends, in no particular order.
    fn record(&mut self, played: Played);
}
