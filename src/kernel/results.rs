//! Where an engine's results go.

use crate::engine::played::{Dealt, Played, Sink};
use crate::statistics::tally::Tally;

/// This is an enum and no trait, so that the engines are compiled once, and with the counting in line.
pub(crate) enum Results<'a> {
    Counted(&'a mut Tally),
    Listed(&'a mut dyn Sink),
}

impl Results<'_> {
    #[inline(always)]
    pub(super) fn begin(&mut self, dealt: &Dealt) {
        if let Self::Listed(list) = self {
            list.begin(*dealt);
        }
    }

    #[inline(never)]
    pub(super) fn record(&mut self, played: Played) {
        match self {
            Self::Counted(tally) => tally.record(played),
            Self::Listed(list) => list.record(played),
        }
    }

    /// For the hot loop. A game that is counted is never built in memory, and the compiler sees how few
    /// counters it has.
    #[inline(always)]
    pub(super) fn record_in_line(&mut self, played: impl FnOnce() -> Played) {
        match self {
            Self::Counted(tally) => tally.record(played()),
            Self::Listed(list) => list.record(played()),
        }
    }
}
