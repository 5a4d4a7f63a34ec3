//! The odds from here: a batch of continuations of one game.

use crate::text::counted;
use crate::{Batch, Dealer, Error, Game, Known};

impl Batch {
    /// Makes every game of the batch a continuation of `game`, from where that stands now.
    ///
    /// This sets the dealer and the rules, whose limit becomes the turns that `game` has left. The
    /// statistics give each player's chance of winning, and their lengths are the turns still to
    /// come. Any chance comes from the batch's seed, and not from that of `game`.
    ///
    /// ```
    /// use warsim::{Batch, Dealer, Known, Rules, Seat, simulate_batch};
    ///
    /// let mut game = Dealer::default().replay(&Rules::CLASSIC, 7, 0)?;
    /// while game.turns() < 10 && game.step().is_some() {}
    ///
    /// let odds = simulate_batch(&Batch::new(10_000).continuing(&game, Known::Holders)?)?;
    /// println!("chance {}", odds.outcomes().win_chance(Seat::FIRST).unwrap());
    /// println!("{} turns to go", odds.mean_turns().unwrap());
    /// # Ok::<(), warsim::Error>(())
    /// ```
    ///
    /// # Errors
    /// The game is over, or has been stepped as far as the limit of its rules.
    pub fn continuing(self, game: &Game, known: Known) -> Result<Self, Error> {
        let refuse = |message| Err(Error::invalid(message));
        if let Some(outcome) = game.outcome() {
            return refuse(format!("the game is over: {outcome}"));
        }
        let (rules, limit) = (game.rules(), game.rules().limit());
        if game.turns() >= limit {
            return refuse(format!("the game has reached its limit of {}", counted(limit, "turn")));
        }
        let rules = rules.with_limit(limit - game.turns())?;
        Ok(self.rules(rules).dealer(Dealer::continuing(game.position(), known)))
    }
}
