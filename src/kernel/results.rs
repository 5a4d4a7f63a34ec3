//! Where an engine's results go.

use crate::dealing::strength::Strength;
use crate::engine::list::InOrder;
use crate::engine::played::{Dealt, Played};
use crate::statistics::tally::Tally;

/// This is an enum and no trait, so that the engines are compiled once, and with the counting in line.
pub(crate) enum Results<'a> {
    Counted(&'a mut Tally),
    /// With the strength of the whole deck and its top rank, the hands' strengths are listed too.
    Listed(&'a InOrder, Option<(Strength, u8)>),
}

impl Results<'_> {
    /// Sees each game as it starts.
    #[inline(always)]
    pub(super) fn begin(&mut self, dealt: &Dealt) {
        if let Self::Listed(list, Some(deck)) = *self {
            list_strengths(list, dealt, deck);
        }
    }

    /// Takes each game as it ends, in no particular order.
    #[inline(never)]
    pub(super) fn record(&mut self, played: Played) {
        self.record_in_line(|| played);
    }

    /// For the hot loop. A game that is counted is never built in memory, and the compiler sees how few
    /// counters it has.
    #[inline(always)]
    pub(super) fn record_in_line(&mut self, played: impl FnOnce() -> Played) {
        match self {
            Self::Counted(tally) => tally.record(played()),
            Self::Listed(list, _) => {
                let played = played();
                let listed = &mut *list.place_of(played.game);
                listed.game.played = played;
                listed.end.get_or_insert(Ok(Box::new(())));
            }
        }
    }
}

#[inline(never)]
fn list_strengths(list: &InOrder, dealt: &Dealt, (deck, top_rank): (Strength, u8)) {
    let game = &mut list.place_of(dealt.game).game;
    (game.strengths, game.course) = Default::default();
    (game.strengths[0], game.strengths[1]) = (dealt.strength, deck.without(dealt.strength));
    if dealt.sizes.players > 2 {
        game.strengths = Strength::by_seat(dealt.row, dealt.sizes, top_rank);
    }
}
