//! The values that each setting of the rules can take. `text` gives them their names.

/// How many cards each player lays face down in a war, before the one face up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Down {
    /// This many.
    Count(u32),
    /// Each lays as many cards as the tied rank's number (at least one), the last face up.
    Rank,
}

/// The order in which the winner of a turn picks up the table.
///
/// The orders are described here for two players. With more, they go clockwise: `Winner` starts at
/// the winner, `Loser` at the next seat and `Seat` at player 1. The orders that go by pairs take one
/// card from each stack in turn, and pass over a stack that has run out. A player's stack is the
/// cards that the player laid in the turn. [The page on rules](crate::manual::rules#pickup) has an
/// example of each order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Pickup {
    /// The winner's stack as it was laid, then the loser's.
    Winner,
    /// The loser's stack as it was laid, then the winner's.
    Loser,
    /// Player 1's stack as it was laid, then player 2's.
    Seat,
    /// Pair by pair as laid, the winner's card first.
    WinnerPairs,
    /// Pair by pair as laid, the loser's card first.
    LoserPairs,
    /// Pair by pair as laid, player 1's card first.
    SeatPairs,
    /// The newest pair first, and the winner's card first in each.
    Natural,
    /// From the highest rank to the lowest.
    Sorted,
    /// In a random order.
    Shuffled,
    /// From the lowest rank to the highest: the reverse of `Sorted`, suits included.
    Ascending,
}

/// Where won cards go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Won {
    /// Under the hand.
    Under,
    /// To a side pile, shuffled into a new hand when a card is needed and the hand is empty.
    ShuffledPile,
    /// To a side pile that never comes back into play.
    ///
    /// The game ends after the first turn that leaves a hand empty, or at a war that a fighter
    /// cannot lay in full, whose cards count for nobody. The most cards, in hand and aside, win.
    Aside,
}

/// Who fights after a tie for the highest card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum War {
    /// The players who tied.
    Tied,
    /// Everyone who laid cards in that round.
    All,
    /// Nobody. All take back their own card as if they had won it.
    None,
}

/// What becomes of a game that is still going when it reaches the limit of turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AtLimit {
    /// It is unfinished, unless it has been proven endless.
    Unfinished,
    /// The player with the most cards wins, and a tie for the most is a draw. Endless deals are
    /// counted like any other.
    Count,
}

/// What happens when a player cannot lay a full war.
///
/// The choices are described here for two players, and under the last three it is a draw if neither
/// has a card left. [The page on rules](crate::manual::rules#short) covers more players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Short {
    /// The player with fewer cards loses, and equal counts draw.
    Lose,
    /// The game is drawn.
    Draw,
    /// A short player lays all that is left, the last card face up, and loses with none left.
    LastCard,
    /// Both lay only as many as the shorter has, and a player with none left loses.
    Shorten,
    /// As [`LastCard`](Self::LastCard), but with none left a player keeps the card that is up.
    Reuse,
}

/// Whether a low card can beat a high one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Upset {
    /// The higher rank always wins.
    None,
    /// The lowest rank in the game beats the highest.
    Lowest,
}
