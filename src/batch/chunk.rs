//! A run of a dealer's consecutive games: the unit in which a batch is shared out and counted.

use super::callbacks::BatchGame;
use super::threads::Worker;
use crate::cards::seat::MAX_SEATS;
use crate::dealing::strength::Strength;
use crate::engine::cancel::{Cancelled, Pulse};
use crate::engine::played::{Dealt, Played, Sink};
use crate::game::result::GameResult;
use crate::kernel::{Engines, Supply};
use crate::statistics::tally::Tally;
use crate::{Dealer, Kernel, Rules};

pub(super) enum Output {
    Counted(Box<Tally>),
    Listed(Vec<BatchGame>),
}

/// A chunk's buffers are used again and again, so a batch's memory does not grow with its games.
pub(super) struct Chunk {
    pub first_game: u64,
    pub games: u64,
    pub output: Output,
}

/// Deals and plays chunks.
pub(super) struct DealingWorker {
    engines: Engines,
    supply: Supply,
    deck: Strength,
    top_rank: u8,
}

impl DealingWorker {
    pub fn new(rules: &Rules, dealer: &Dealer, seed: u64, kernel: Kernel) -> Self {
        Self {
            engines: Engines::new(rules, dealer.seats().len(), seed, kernel),
            supply: Supply::new(dealer, rules, seed, kernel),
            deck: Strength::total(&dealer.unshuffled),
            top_rank: dealer.unshuffled.extremes()[1],
        }
    }
}

impl Worker for DealingWorker {
    type Chunk = Chunk;

    fn play(&mut self, chunk: &mut Chunk, pulse: &mut Pulse) -> Result<(), Cancelled> {
        let (Self { deck, top_rank, .. }, first_game) = (&*self, chunk.first_game);
        let (deck, top_rank) = (*deck, *top_rank);
        self.supply.start(first_game, chunk.games);
        match &mut chunk.output {
            Output::Counted(tally) => {
                tally.clear();
                self.engines.play(&mut self.supply, &mut **tally, pulse)
            }
            Output::Listed(games) => {
                games.clear();
                let mut in_order = InOrder { first_game, deck, top_rank, games };
                self.engines.play(&mut self.supply, &mut in_order, pulse)
            }
        }
    }
}

/// Keeps a place for each game as it starts, since they end in any order.
struct InOrder<'a> {
    first_game: u64,
    deck: Strength,
    top_rank: u8,
    games: &'a mut Vec<BatchGame>,
}

impl Sink for InOrder<'_> {
    #[inline(always)]
    fn begin(&mut self, &Dealt { game, strength, row, sizes, .. }: &Dealt) {
        let mut strengths = [Strength::default(); MAX_SEATS];
        (strengths[0], strengths[1]) = (strength, self.deck.without(strength));
        if sizes.players > 2 {
            let of_seat =
                |seat| Strength::of(row[sizes.places(seat)].iter().copied(), self.top_rank);
            sizes.seats().for_each(|seat| strengths[seat.index()] = of_seat(seat));
        }
        let played = Played { seed: 0, game, strength, result: GameResult::BLANK };
        self.games.push(BatchGame { played, strengths });
    }

    #[inline(always)]
    fn record(&mut self, played: Played) {
        self.games[(played.game - self.first_game) as usize].played = played;
    }
}
