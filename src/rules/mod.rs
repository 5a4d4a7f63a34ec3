//! A rule set: its settings, and the presets.

mod settings;
mod text;

pub use settings::{Down, Pickup, Short, Upset, Won};

use crate::text::grouped;
use crate::{Error, ErrorKind, Seat};

const MAX_LIMIT: u64 = 1_000_000_000_000;

/// The rules of a game: a preset, with any settings changed. They combine freely.
///
/// Rules print in a form that parses back to the same rules. `docs/rules.md` defines each setting.
///
/// ```
/// use warsim::{Down, Rules, Short};
///
/// let rules = Rules::KRIG.with_down(Down::Count(1)).with_short(Short::LastCard);
/// assert_eq!(rules.to_string(), "krig,down=1,short=last-card");
/// assert_eq!("down=1, short=last-card".parse::<Rules>()?, rules);
/// # Ok::<(), warsim::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    down: Down,
    pickups: [Pickup; 2],
    won: Won,
    short: Short,
    upset: Upset,
    limit: u64,
}

impl Rules {
    /// The Danish game of Morten Helmstedt's blog post, and the default:
    /// `down=3,pickup=winner,won=under,short=lose,upset=none,limit=1000000`.
    pub const KRIG: Self = Self {
        down: Down::Count(3),
        pickups: [Pickup::Winner; 2],
        won: Won::Under,
        short: Short::Lose,
        upset: Upset::None,
        limit: 1_000_000,
    };
    /// Bicycle's and pagat.com's game: `down=1,pickup=shuffled`.
    pub const CLASSIC: Self = Self::KRIG.with_down(Down::Count(1)).with_pickup(Pickup::Shuffled);
    /// Delahaye and Mathieu's game: `down=0,pickup=natural`.
    pub const BATAILLE: Self = Self::KRIG.with_down(Down::Count(0)).with_pickup(Pickup::Natural);
    /// The CodinGame puzzle: `pickup=seat,short=draw`.
    pub const CODINGAME: Self = Self::KRIG.with_pickup(Pickup::Seat).with_short(Short::Draw);
    /// The Russian programming exercise: `down=0,pickup=seat,upset=lowest`.
    pub const PYANITSA: Self =
        Self::KRIG.with_down(Down::Count(0)).with_pickup(Pickup::Seat).with_upset(Upset::Lowest);

    /// Sets how many cards go face down in a war.
    #[must_use]
    pub const fn with_down(self, down: Down) -> Self {
        Self { down, ..self }
    }

    /// Sets every player's pick-up order.
    #[must_use]
    pub const fn with_pickup(self, pickup: Pickup) -> Self {
        Self { pickups: [pickup; 2], ..self }
    }

    /// Sets one player's pick-up order.
    #[must_use]
    pub const fn with_pickup_for(mut self, seat: Seat, pickup: Pickup) -> Self {
        self.pickups[seat.index()] = pickup;
        self
    }

    /// Sets where won cards go.
    #[must_use]
    pub const fn with_won(self, won: Won) -> Self {
        Self { won, ..self }
    }

    /// Sets what happens when a player cannot lay a full war.
    #[must_use]
    pub const fn with_short(self, short: Short) -> Self {
        Self { short, ..self }
    }

    /// Sets whether a low card can beat a high one.
    #[must_use]
    pub const fn with_upset(self, upset: Upset) -> Self {
        Self { upset, ..self }
    }

    /// Sets the number of turns after which a game is unfinished.
    ///
    /// # Errors
    /// The limit is not from 1 to 10<sup>12</sup>.
    pub fn with_limit(self, limit: u64) -> Result<Self, Error> {
        if (1..=MAX_LIMIT).contains(&limit) {
            return Ok(Self { limit, ..self });
        }
        let message = format!("limit must be from 1 to {} turns", grouped(MAX_LIMIT));
        Err(Error::new(ErrorKind::Limit, message))
    }

    /// How many cards go face down in a war.
    pub const fn down(&self) -> Down {
        self.down
    }

    /// The order in which this player picks up the table.
    pub const fn pickup(&self, seat: Seat) -> Pickup {
        self.pickups[seat.index()]
    }

    /// Where won cards go.
    pub const fn won(&self) -> Won {
        self.won
    }

    /// What happens when a player cannot lay a full war.
    pub const fn short(&self) -> Short {
        self.short
    }

    /// Whether a low card can beat a high one.
    pub const fn upset(&self) -> Upset {
        self.upset
    }

    /// The number of turns after which a game is unfinished.
    pub const fn limit(&self) -> u64 {
        self.limit
    }

    /// Whether cards are shuffled during a game, so that the deal alone does not decide it.
    pub fn has_chance(&self) -> bool {
        self.won == Won::ShuffledPile || self.picks_up(Pickup::Shuffled)
    }

    /// Whether either player uses this order.
    pub(crate) fn picks_up(&self, pickup: Pickup) -> bool {
        self.pickups.contains(&pickup)
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::KRIG
    }
}
