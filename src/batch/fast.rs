//! Dealing a batch's games, and playing them on the fast engines.

use super::callbacks::{BatchGame, Listed};
use super::chunk::{Games, InOrder, MAX_LISTED_GAMES};
use crate::cards::seat::BySeat;
use crate::dealing::strength::Strength;
use crate::engine::cancel::{CancelCheck, Cancelled};
use crate::engine::played::{Dealt, Played, Sink};
use crate::kernel::{Engines, Results, Source, Supply};
use crate::statistics::tally::Tally;
use crate::{Kernel, Statistics};

pub(super) struct FastWorker {
    engines: Engines,
    /// Boxed, since a worker is moved through several frames of a caller's stack, which may be small.
    supply: Box<Supply>,
    hands: Hands,
}

/// The strengths of the hands in the games that are being listed.
struct Hands {
    deck: Strength,
    top_rank: u8,
    /// By game number, modulo the most games in a list.
    by_game: Vec<BySeat<Strength>>,
}

impl FastWorker {
    /// For the games that `stats` are to count, on the buffers of `old`.
    pub fn new(stats: &Statistics, kernel: Kernel, old: Option<Self>) -> Self {
        let (rules, dealer, seed) = (stats.rules(), stats.dealer(), stats.ranges[0].seed);
        let (engines, by_game) = old.map(|old| (old.engines, old.hands.by_game)).unzip();
        Self {
            engines: Engines::new(rules, dealer.seats().len(), seed, kernel, engines),
            supply: Box::new(Supply::new(dealer, rules, seed, kernel)),
            hands: Hands {
                deck: Strength::total(&dealer.unshuffled),
                top_rank: dealer.unshuffled.extremes()[1],
                by_game: by_game
                    .unwrap_or_else(|| vec![Default::default(); MAX_LISTED_GAMES as usize]),
            },
        }
    }

    /// Plays these games. Their results go either all into the tally, or all into the list.
    pub fn play<S: Default>(
        &mut self,
        games: Games,
        tally: Option<&mut Tally>,
        list: &InOrder<Listed<S>>,
        cancel: &mut CancelCheck,
    ) -> Result<(), Cancelled> {
        self.supply.start(games.first, games.count);
        let source = &mut Source::Dealer(&mut self.supply);
        // Counting games as they end is quickest. But long games are listed, so that a stop keeps
        // those that are ready.
        if let Some(tally) = tally.filter(|_| games.are_short()) {
            tally.clear();
            return self.engines.play(source, &mut Results::Counted(tally), cancel);
        }
        list.start(games);
        self.engines.play(source, &mut Results::Listed(&mut (list, &mut self.hands)), cancel)
    }
}

impl<S: Default> Sink for (&InOrder<Listed<S>>, &mut Hands) {
    fn begin(&mut self, Dealt { game, strength, row, sizes, .. }: Dealt) {
        let Hands { deck, top_rank, by_game } = self.1;
        let strengths = &mut by_game[(game % MAX_LISTED_GAMES) as usize];
        *strengths = BySeat::default();
        (strengths[0], strengths[1]) = (strength, deck.without(strength));
        if sizes.players > 2 {
            let of_seat = |seat| Strength::of(row[sizes.places(seat)].iter().copied(), *top_rank);
            sizes.seats().for_each(|seat| strengths[seat.index()] = of_seat(seat));
        }
    }

    fn record(&mut self, played: Played) {
        let (list, hands) = self;
        let strengths = hands.by_game[(played.game % MAX_LISTED_GAMES) as usize];
        list.put(
            played.game,
            Ok((BatchGame { played, strengths, course: None }, Some(S::default()))),
        );
    }
}
