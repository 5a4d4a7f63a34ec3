//! One game under any rules, a turn at a time, in safe code and without the heap.

pub(crate) mod chance;
pub(crate) mod course;
mod moment;
pub(crate) mod plain;
pub(crate) mod proof;
pub(crate) mod referee;
pub(crate) mod result;
mod ring;
mod saved;
pub(crate) mod seats;
pub(crate) mod snapshot;
pub(crate) mod state;
mod stepping;
pub(crate) mod table;
mod turn;
pub(crate) mod war;

use std::fmt;

pub use course::Course;
pub use result::{GameResult, Outcome};
pub use turn::Turn;

use crate::engine::cancel::to_the_end;
use crate::{Card, Deal, Error, Position, Rules, Seat};
use chance::{Chance, fresh_seed_and_game};
use moment::Moment;
use referee::{Referee, Verdict, upset_gap};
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
    start: Position,
    seed: u64,
    number: u64,
    referee: Referee<Card>,
    state: State<Card>,
    /// What became of the cards that are on the referee's table.
    last: Option<Verdict>,
    /// The game after the last turn within the limit whose cards the caller ordered. The rules
    /// alone cannot lead there from the start, so the result is played out from here.
    reordered: Option<Moment>,
}

impl Game {
    /// A game of this deal. Any chance in it is fresh, as in [`simulate_game`](crate::simulate_game),
    /// and its [`seed`](Self::seed) and [`number`](Self::number) say how to have it again.
    pub fn new(rules: &Rules, deal: &Deal) -> Self {
        let (seed, game) = fresh_seed_and_game(rules, deal);
        Self::seeded(rules, deal, seed, game)
    }

    /// A game of this deal, with the chance that game number `game` of `seed` has in a batch.
    ///
    /// To deal that game too, use [`Dealer::replay`](crate::Dealer::replay).
    pub fn seeded(rules: &Rules, deal: &Deal, seed: u64, game: u64) -> Self {
        Self::starting(rules, &deal.0, seed, game)
    }

    /// A game that starts from a position, with the chance that game number `game` of `seed` has in
    /// a batch.
    ///
    /// It is a new game, which counts its turns from 0. To go on with an old one exactly, clone it
    /// or [save](Self::to_bytes) it.
    ///
    /// ```
    /// use warsim::{Game, Seat};
    ///
    /// let rules = "won=shuffled-pile".parse()?;
    /// let mut game = Game::from_position(&rules, &"- + A / - / 2 + 3".parse()?, 7, 0)?;
    /// assert_eq!(game.step().unwrap().taker(), Some(Seat::FIRST));
    /// assert_eq!(game.position().to_string(), "- + A 2 / - / - + 3");
    /// # Ok::<(), warsim::Error>(())
    /// ```
    ///
    /// # Errors
    /// The game would already be over, or the position has a side pile and the rules have none.
    pub fn from_position(
        rules: &Rules,
        position: &Position,
        seed: u64,
        game: u64,
    ) -> Result<Self, Error> {
        position.check_playable(rules.won())?;
        Ok(Self::starting(rules, position, seed, game))
    }

    /// `start` has side piles only if the rules do.
    pub(crate) fn starting(rules: &Rules, start: &Position, seed: u64, number: u64) -> Self {
        let rules = rules.for_players(start.seats().len());
        Self {
            start: start.clone(),
            seed,
            number,
            referee: Referee::new(&rules, upset_gap(&rules, start.laid_out())),
            state: Moment::at_start(start).state(&rules, Chance::new(&rules, seed, number)),
            last: None,
            reordered: None,
        }
    }

    /// Becomes another game of the same dealer and seed, which is much cheaper than making one.
    pub(crate) fn restart(&mut self, start: &Position, number: u64) {
        self.start.cards_mut().copy_from_slice(start.cards());
        (self.number, self.last, self.reordered) = (number, None, None);
        self.state.load(&self.referee.rules, start.cards(), &start.sizes);
        self.state.counters.restart(&start.sizes);
        self.state.chance = self.fresh_chance();
    }

    /// Plays a copy of the game to its outcome, however far this one was stepped.
    ///
    /// If won cards were [ordered](Self::order_won), the result covers the turns as they were
    /// really played, and the rest as the rules play them. A cycle is looked for only in that rest.
    ///
    /// It uses the same simple code as stepping. For a deal, [`simulate_game`](crate::simulate_game)
    /// and [`simulate_deals`](crate::simulate_deals) give the same result many times as fast.
    pub fn result(&self) -> GameResult {
        let from = self.reordered.clone().unwrap_or_else(|| Moment::at_start(&self.start));
        let chance = from.advance(self.fresh_chance());
        to_the_end(|cancel| plain::result_of(self.rules(), from.snapshot(), chance, cancel))
    }

    /// The seats that were dealt in, in order. Players who are out keep theirs.
    pub fn seats(&self) -> impl ExactSizeIterator<Item = Seat> + Clone + use<> {
        self.start.seats()
    }

    /// Every player's hand and side pile as they are now.
    ///
    /// If the game ended in a war that could not be completed, the cards on the table are not in it.
    pub fn position(&self) -> Position {
        Moment::of(&self.state).position
    }

    /// The player's hand as it is now, top card first.
    pub fn hand(&self, seat: Seat) -> impl ExactSizeIterator<Item = Card> + Clone {
        self.state.rings[seat.index()].iter().take(self.state.in_hand(seat))
    }

    /// The player's side pile, oldest card first. `won=under` puts no cards there.
    pub fn pile(&self, seat: Seat) -> impl ExactSizeIterator<Item = Card> + Clone {
        self.state.rings[seat.index()].iter().skip(self.state.in_hand(seat))
    }

    /// How many cards the player holds now, side pile included.
    pub fn held(&self, seat: Seat) -> u32 {
        self.state.count(seat) as u32
    }

    /// The win or the draw, once stepping has come to it.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.state.end.map(|end| end.outcome)
    }

    /// The number of turns stepped so far.
    #[inline]
    pub fn turns(&self) -> u64 {
        self.state.counters.turns
    }

    /// The position that the game started from.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The deal that the game started from, unless its [start](Self::start) has a side pile or an
    /// empty seat.
    pub fn deal(&self) -> Option<Deal> {
        self.start.is_deal().then(|| Deal(self.start.clone()))
    }

    /// The rules in force, [as they act](Rules::for_players) on this number of players.
    pub fn rules(&self) -> &Rules {
        &self.referee.rules
    }

    /// The seed that any chance in the game comes from.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The game number that goes with the [seed](Self::seed).
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The game's chance as it was before the first turn.
    fn fresh_chance(&self) -> Option<Chance> {
        Chance::new(self.rules(), self.seed, self.number)
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut game = f.debug_struct("Game");
        game.field("rules", self.rules()).field("start", &self.start);
        game.field("turns", &self.turns()).finish_non_exhaustive()
    }
}
