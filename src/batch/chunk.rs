//! A run of consecutive games: the unit in which work is shared out.

use crate::engine::list::InOrder;
use crate::kernel::DealList;
use crate::statistics::tally::Tally;

/// Enough games to keep the lanes full for most of a chunk, however long the games are.
pub(super) const FEWEST_GAMES: u64 = 256;
/// Keeps a chunk's list of results within the second-level cache.
pub(super) const MAX_LISTED_GAMES: u64 = 1 << 10;
/// Chunks grow until they have this many turns, which take some tens of milliseconds.
const TARGET_TURNS: u64 = 1 << 24;
const MOST_GROWTH: u64 = 16;

#[derive(Clone, Copy, Default)]
pub(super) struct Games {
    pub first: u64,
    pub count: u64,
}

/// Its buffers are used again and again, so memory does not grow with the games.
#[derive(Default)]
pub(super) struct Chunk {
    /// Its place in the order of filling.
    pub number: u64,
    pub games: Games,
    /// The deals, if they are the caller's own.
    pub deals: DealList,
    /// The results go either all into the tally, or all into the list.
    pub is_counted: bool,
    pub tally: Option<Box<Tally>>,
    pub list: InOrder,
    /// How much work the games were.
    pub turns: u64,
}

impl Chunk {
    /// How many games the next chunk should have, going by this one.
    pub fn next_size(&self, most: u64) -> u64 {
        let fitting = self.games.count * TARGET_TURNS / self.turns.max(1);
        fitting.min(self.games.count * MOST_GROWTH).max(FEWEST_GAMES).min(most)
    }
}
