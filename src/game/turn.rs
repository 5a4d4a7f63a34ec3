//! A turn as a caller sees it.

use std::fmt;

use crate::{Card, Game, Seat};

/// What happened in one turn.
#[derive(Clone, Copy)]
pub struct Turn<'a> {
    pub(super) game: &'a Game,
    pub(super) ties: u32,
    pub(super) taker: Option<Seat>,
}

impl<'a> Turn<'a> {
    /// The turn's number, counted from 1.
    pub fn number(&self) -> u64 {
        self.game.turns()
    }

    /// The cards that the player laid, in order, face-down ones included.
    ///
    /// With three or more players, one who cannot stay in a war adds all remaining cards face down.
    pub fn laid(&self, seat: Seat) -> &'a [Card] {
        self.game.table().stack(seat)
    }

    /// For each of the cards that the player [laid](Self::laid), whether it lies face up.
    pub fn face_up(&self, seat: Seat) -> &'a [bool] {
        self.game.table().face_up(seat)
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
}

impl fmt::Debug for Turn<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut turn = f.debug_struct("Turn");
        let laid: Vec<_> = self.game.deal().seats().map(|seat| self.laid(seat)).collect();
        turn.field("number", &self.number()).field("laid", &laid);
        turn.field("ties", &self.ties).field("taker", &self.taker).finish()
    }
}
