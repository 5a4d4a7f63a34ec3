//! One game under any rules, a turn at a time, in safe code and without the heap.

pub(crate) mod chance;
pub(crate) mod plain;
pub(crate) mod proof;
pub(crate) mod referee;
pub(crate) mod result;
mod ring;
pub(crate) mod seats;
pub(crate) mod snapshot;
pub(crate) mod state;
pub(crate) mod table;
mod turn;
pub(crate) mod war;

use std::fmt;

pub use result::{GameResult, Outcome};
pub use turn::Turn;

use crate::{Card, Deal, Rules, Seat};
use chance::Chance;
use referee::{Referee, upset_gap};
use snapshot::Snapshot;
use state::State;

/// A game that is played a turn at a time.
///
/// ```
/// use warsim::{Game, Rules, Seat};
///
/// let mut game = Game::new(&Rules::KRIG, &"KS 3H / 9D 2C".parse()?);
/// while let Some(turn) = game.step() {
///     assert_eq!(turn.taker(), Some(Seat::FIRST));
///     println!("player 2 has {} cards left", turn.game().hand(Seat::SECOND).len());
/// }
/// assert_eq!(game.hand(Seat::FIRST).len(), 4);
/// assert_eq!(game.result().turns(), 2);
/// # Ok::<(), warsim::Error>(())
/// ```
#[derive(Clone)]
pub struct Game {
    deal: Deal,
    seed: u64,
    number: u64,
    referee: Referee<Card>,
    state: State<Card>,
}

impl Game {
    /// A game of this deal. Any chance in it comes from seed 0 and game number 0.
    pub fn new(rules: &Rules, deal: &Deal) -> Self {
        Self::seeded(rules, deal, 0, 0)
    }

    /// A game of this deal, with the chance that game number `game` of `seed` has in a batch.
    ///
    /// To deal that game too, use [`Dealer::replay`](crate::Dealer::replay).
    pub fn seeded(rules: &Rules, deal: &Deal, seed: u64, game: u64) -> Self {
        let rules = rules.for_players(deal.seats().len());
        let referee = Referee::new(&rules, upset_gap(&rules, || deal.extremes()));
        let mut state = State::new(Chance::new(&rules, seed, game));
        state.load(&rules, deal.cards(), &deal.0.sizes);
        Self { deal: deal.clone(), seed, number: game, referee, state }
    }

    /// Plays the next turn, unless the game has been won or drawn.
    ///
    /// Stepping knows of neither cycles nor the limit, so it may go on for ever.
    /// [`result`](Self::result) tells beforehand.
    pub fn step(&mut self) -> Option<Turn<'_>> {
        if self.state.end.is_some() {
            return None;
        }
        let verdict = self.referee.play_turn(&mut self.state);
        Some(Turn { game: self, ties: verdict.ties, taker: verdict.taker })
    }

    /// Plays a copy of the game from its deal to its outcome, however far this one was stepped.
    ///
    /// It uses the plain referee, as stepping does. [`simulate_game`](crate::simulate_game) and
    /// [`simulate_deals`](crate::simulate_deals) give the same result many times as fast.
    pub fn result(&self) -> GameResult {
        let chance = Chance::new(self.rules(), self.seed, self.number);
        plain::result_of(self.rules(), Snapshot::of(&self.deal.0), chance)
    }

    /// The player's hand as it is now, top card first.
    pub fn hand(&self, seat: Seat) -> impl ExactSizeIterator<Item = Card> + Clone {
        self.state.rings[seat.index()].iter().take(self.state.in_hand(seat))
    }

    /// The player's side pile, oldest card first. `won=under` puts no cards there.
    pub fn pile(&self, seat: Seat) -> impl ExactSizeIterator<Item = Card> + Clone {
        self.state.rings[seat.index()].iter().skip(self.state.in_hand(seat))
    }

    /// The win or the draw, once stepping has come to it.
    pub fn outcome(&self) -> Option<Outcome> {
        self.state.end.map(|end| end.outcome)
    }

    /// The number of turns stepped so far.
    pub fn turns(&self) -> u64 {
        self.state.counters.turns
    }

    /// The hands that the game started from.
    pub fn deal(&self) -> &Deal {
        &self.deal
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.referee.rules
    }

    /// The cards of the last turn.
    pub(crate) fn table(&self) -> &table::Table<Card> {
        &self.referee.table
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut game = f.debug_struct("Game");
        game.field("rules", self.rules()).field("deal", &self.deal);
        game.field("turns", &self.turns()).finish_non_exhaustive()
    }
}
