//! One game under any rules, a turn at a time, in safe code and without the heap.

pub(crate) mod chance;
pub(crate) mod proof;
pub(crate) mod referee;
pub(crate) mod result;
mod ring;
pub(crate) mod state;
pub(crate) mod table;
mod turn;

use std::convert::Infallible;
use std::fmt;

pub use result::{GameResult, Outcome};
pub use turn::Turn;

use crate::{Card, Deal, Rules, Seat};
use chance::Chance;
use proof::{Engine, play_out};
use referee::Referee;
use state::State;

/// Plays one deal to its outcome. It allocates nothing.
///
/// Under rules with chance this is the game that seed 0 and game number 0 give; [`Game::seeded`]
/// takes others.
///
/// ```
/// use warsim::{Outcome, Rules, simulate_game};
///
/// let result = simulate_game(&Rules::KRIG, &"A Q / 2 K J".parse()?);
/// assert_eq!(result.outcome(), Outcome::Cycle { lead_in: 0, period: 6 });
/// # Ok::<(), warsim::Error>(())
/// ```
pub fn simulate_game(rules: &Rules, deal: &Deal) -> GameResult {
    Game::new(rules, deal).result()
}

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
        let (referee, state) = (Referee::new(rules, deal), start(rules, deal, seed, game));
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
        let verdict = self.state.step(&mut self.referee);
        Some(Turn { game: self, ties: verdict.ties, taker: verdict.taker })
    }

    /// Plays a copy of the game from its deal to its outcome, however far this one was stepped.
    pub fn result(&self) -> GameResult {
        let start = || start(self.rules(), &self.deal, self.seed, self.number);
        let Ok(result) = play_out(&mut self.referee.clone(), self.rules(), &mut start(), start);
        result
    }

    /// The player's hand as it is now, top card first.
    pub fn hand(&self, seat: Seat) -> impl ExactSizeIterator<Item = Card> + Clone {
        let position = &self.state.position;
        position.rings[seat.index()].iter().take(position.in_hand(seat))
    }

    /// The player's side pile, oldest card first. Only `won=shuffled-pile` puts cards there.
    pub fn pile(&self, seat: Seat) -> impl ExactSizeIterator<Item = Card> + Clone {
        let position = &self.state.position;
        position.rings[seat.index()].iter().skip(position.in_hand(seat))
    }

    /// The win or the draw, once stepping has come to it.
    pub fn outcome(&self) -> Option<Outcome> {
        self.state.end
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

fn start(rules: &Rules, deal: &Deal, seed: u64, game: u64) -> State<Card> {
    State::new(rules, Seat::BOTH.map(|seat| deal.hand(seat)), Chance::new(rules, seed, game))
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut game = f.debug_struct("Game");
        game.field("rules", self.rules()).field("deal", &self.deal);
        game.field("turns", &self.turns()).finish_non_exhaustive()
    }
}

impl Engine<Card> for Referee<Card> {
    type Stop = Infallible;

    fn play_to(
        &mut self,
        state: &mut State<Card>,
        turns: u64,
        mark: Option<&State<Card>>,
    ) -> Result<bool, Infallible> {
        while state.end.is_none() && state.counters.turns < turns {
            state.step(self);
            if mark.is_some_and(|mark| state.position.has_same_ranks(&mark.position)) {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
