//! Stepping, and a turn as a caller sees it.

use std::convert::Infallible;
use std::fmt;

use super::moment::Moment;
use super::referee::Verdict;
use super::result::{Ending, GameResult};
use crate::text::counted;
use crate::{Card, Error, Game, Seat};

impl Game {
    /// Plays the next turn, unless the game has been won or drawn.
    ///
    /// Stepping knows of no cycles, and of the limit only under `at-limit=count`, so it may go on
    /// for ever. [`result`](Self::result) tells beforehand.
    pub fn step(&mut self) -> Option<Turn<'_>> {
        if self.state.end.is_some() {
            return None;
        }
        let Ok(()) = self.step_until(self.turns() + 1, |_, _| Ok::<_, Infallible>(()));
        self.last_turn()
    }

    /// Whether the game has neither ended nor had this many turns.
    #[inline(always)]
    pub(crate) fn goes_on(&self, turns: u64) -> bool {
        self.state.end.is_none() && self.state.counters.turns < turns
    }

    /// The result of the turns stepped so far, as if they had reached the limit.
    pub(crate) fn result_so_far(&self) -> GameResult {
        let end =
            self.state.end.unwrap_or_else(|| Ending::at_limit(self.rules(), self.state.held()));
        end.result(self.state.players, self.state.counters)
    }

    /// The turn that was stepped last, if any was. A restored game has it too.
    #[inline]
    pub fn last_turn(&self) -> Option<Turn<'_>> {
        self.last.map(|Verdict { taker, ties }| Turn { game: self, ties, taker })
    }

    /// Puts the cards that were [won](Turn::won) in the last turn in another order, as a player
    /// would by hand. The first one listed is the first to go under the hand or onto the pile.
    ///
    /// ```
    /// use warsim::{Game, Rules};
    ///
    /// let mut game = Game::new(&Rules::KRIG, &"K 7 / 9 2".parse()?);
    /// let mut won = game.step().unwrap().won().to_vec();
    /// won.sort();
    /// game.order_won(&won)?;
    /// assert_eq!(game.position().to_string(), "7 9 K / 2");
    /// # Ok::<(), warsim::Error>(())
    /// ```
    ///
    /// # Errors
    /// Nobody has just picked up, or these are not exactly the cards won, suits included. Then the
    /// game is unchanged.
    pub fn order_won(&mut self, cards: &[Card]) -> Result<(), Error> {
        let Some(Verdict { taker: Some(taker), .. }) = self.last else {
            let when = if self.last.is_some() { "in the last turn" } else { "yet" };
            let message = format!("there are no cards to order: nobody has picked up {when}");
            return Err(Error::invalid(message));
        };
        let won = self.referee.table.gathered();
        if cards == won {
            return Ok(());
        }
        let copies =
            |of: &Card, among: &[Card]| among.iter().filter(|it| it.bits() == of.bits()).count();
        if cards.len() != won.len() || won.iter().any(|it| copies(it, cards) != copies(it, won)) {
            let (count, won) = (counted(won.len() as u64, "card"), self.start.labels(won));
            let message =
                format!("the order must have just the {count} that player {taker} won: {won}");
            return Err(Error::invalid(message));
        }
        self.referee.table.gathered[..cards.len()].copy_from_slice(cards);
        let held = self.state.rings[taker.index()].as_mut_slice();
        let older = held.len() - cards.len();
        held[older..].copy_from_slice(cards);
        if self.turns() <= self.rules().limit() {
            self.reordered = Some(Moment::of(&self.state));
        }
        Ok(())
    }
}

/// What happened in one turn.
#[derive(Clone, Copy)]
pub struct Turn<'a> {
    game: &'a Game,
    ties: u32,
    taker: Option<Seat>,
}

impl<'a> Turn<'a> {
    /// The turn's number, counted from 1.
    #[inline]
    pub fn number(&self) -> u64 {
        self.game.turns()
    }

    /// The cards that the player laid, in order, face-down ones included.
    ///
    /// With three or more players, one who cannot stay in a war adds all remaining cards face down.
    #[inline]
    pub fn laid(&self, seat: Seat) -> &'a [Card] {
        self.game.referee.table.stack(seat)
    }

    /// For each of the cards that the player [laid](Self::laid), whether it lies face up.
    #[inline]
    pub fn face_up(&self, seat: Seat) -> &'a [bool] {
        self.game.referee.table.face_up(seat)
    }

    /// The game as this turn left it, with all hands.
    pub fn game(&self) -> &'a Game {
        self.game
    }

    /// How often the ranks tied: 0 without a war, 1 for a single war, and so on.
    pub fn ties(&self) -> u32 {
        self.ties
    }

    /// Who took the cards. Nobody does after a tie under `war=none`, or when a war that cannot be
    /// completed ends the game: its cards stay on the table.
    pub fn taker(&self) -> Option<Seat> {
        self.taker
    }

    /// All the cards that the [taker](Self::taker) picked up, in the order of picking up. It is
    /// empty without a taker. [`Game::order_won`] changes the order.
    #[inline]
    pub fn won(&self) -> &'a [Card] {
        self.taker.map_or(&[], |_| self.game.referee.table.gathered())
    }
}

impl fmt::Debug for Turn<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut turn = f.debug_struct("Turn");
        let laid: Vec<_> = self.game.seats().map(|seat| self.laid(seat)).collect();
        turn.field("number", &self.number()).field("laid", &laid);
        turn.field("ties", &self.ties).field("taker", &self.taker).finish()
    }
}
