//! What the fast engines do ahead of the referee: deal the games, and find out which are cycles.

use crate::batch::chunk::{Games, MAX_LISTED_GAMES};
use crate::engine::cancel::{Cancelled, Pulse};
use crate::engine::played::{Played, Sink, Source};
use crate::kernel::{Engines, Supply};
use crate::{Card, Dealer, GameResult, Kernel, Position, Rules};

/// The fast engines play about so many turns ahead, which is all that a stop can lose by it.
const TURNS_AHEAD: u64 = 1 << 20;

/// A dealer's games, with their suits.
pub(super) struct Deals {
    dealer: Dealer,
    seed: u64,
    /// The fast dealing knows only ranks. So it gets a deck in which each card's rank is its place
    /// in the real one, unless there are too many cards for that or a census goes by their ranks.
    places: Option<Supply>,
    dealt: Position,
}

impl Deals {
    pub fn new(dealer: &Dealer, rules: &Rules, seed: u64, kernel: Kernel) -> Self {
        let mut numbered = dealer.clone();
        let mut cards = numbered.unshuffled.cards_mut().iter_mut().zip(0..);
        let fits = cards.all(|(card, place)| Card::new(place).map(|it| *card = it).is_ok());
        let places = (fits && dealer.census_size().is_none())
            .then(|| Supply::new(&numbered, rules, seed, kernel));
        Self { dealer: dealer.clone(), seed, places, dealt: dealer.unshuffled.clone() }
    }

    pub fn start(&mut self, games: Games) {
        self.places.iter_mut().for_each(|places| places.start(games.first, games.count));
    }

    /// Deals the next of the games, which has this number.
    pub fn next(&mut self, game: u64) -> &Position {
        if let Some(places) = self.places.as_mut().and_then(Source::next) {
            let deck = self.dealer.unshuffled.cards();
            let cards = self.dealt.cards_mut().iter_mut().zip(places.row);
            cards.for_each(|(card, &place)| *card = deck[usize::from(place)]);
        } else {
            self.dealt = self.dealer.deal_in_range(self.seed, game);
        }
        &self.dealt
    }
}

/// The results of a dealer's games under the rules alone.
pub(super) struct Results {
    engines: Engines,
    supply: Supply,
    found: Found,
    /// How many games to play at a time.
    stride: u64,
}

struct Found {
    first_game: u64,
    results: Vec<GameResult>,
}

impl Results {
    pub fn new(dealer: &Dealer, rules: &Rules, seed: u64, kernel: Kernel) -> Self {
        Self {
            engines: Engines::new(rules, dealer.seats().len(), seed, kernel),
            supply: Supply::new(dealer, rules, seed, kernel),
            found: Found { first_game: 0, results: Vec::with_capacity(MAX_LISTED_GAMES as usize) },
            stride: 1,
        }
    }

    /// The result of the first of these games. The others will be asked for next.
    pub fn first_of(&mut self, games: Games, pulse: &mut Pulse) -> Result<GameResult, Cancelled> {
        let Self { engines, supply, found, stride } = self;
        if games.first.wrapping_sub(found.first_game) >= found.results.len() as u64 {
            let (count, before) = (games.count.min(*stride), pulse.spent());
            found.first_game = games.first;
            found.results.resize(count as usize, GameResult::BLANK);
            supply.start(games.first, count);
            engines.play(supply, found, pulse)?;
            *stride = (count * TURNS_AHEAD / (pulse.spent() - before).max(1)).clamp(1, 16 * count);
        }
        Ok(found.results[(games.first - found.first_game) as usize])
    }
}

impl Sink for Found {
    #[inline(always)]
    fn record(&mut self, played: Played) {
        self.results[(played.game - self.first_game) as usize] = played.result;
    }
}
