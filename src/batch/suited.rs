//! Quick dealing for games that are stepped, whose cards need their suits.

use super::chunk::Games;
use crate::kernel::Supply;
use crate::{Card, Dealer, Kernel, Position};

pub(super) struct SuitedDeals {
    dealer: Dealer,
    seed: u64,
    /// The fast dealing knows only ranks. So it gets a deck in which each card's rank is its place
    /// in the real one, unless there are too many cards for that or a census goes by their ranks.
    places: Option<Box<Supply>>,
    dealt: Position,
}

impl SuitedDeals {
    pub fn new(dealer: &Dealer, seed: u64, kernel: Kernel) -> Self {
        let mut numbered = dealer.clone();
        let mut cards = numbered.unshuffled.cards_mut().iter_mut().zip(0..);
        let fits = cards.all(|(card, place)| Card::new(place).map(|it| *card = it).is_ok());
        let places = (fits && dealer.census_size().is_none())
            .then(|| Box::new(Supply::new(&numbered, seed, kernel)));
        Self { dealer: dealer.clone(), seed, places, dealt: dealer.unshuffled.clone() }
    }

    pub fn start(&mut self, games: Games) {
        self.places.iter_mut().for_each(|places| places.start(games.first, games.count));
    }

    /// Deals the next of the games, which has this number.
    pub fn next(&mut self, game: u64) -> &Position {
        if let Some(places) = self.places.as_deref_mut().and_then(|places| places.next()) {
            let deck = self.dealer.unshuffled.cards();
            let cards = self.dealt.cards_mut().iter_mut().zip(places.row);
            cards.for_each(|(card, &place)| *card = deck[usize::from(place)]);
        } else {
            self.dealt = self.dealer.deal_in_range(self.seed, game);
        }
        &self.dealt
    }
}
