//! A rule set: its settings, and the presets.

mod settings;
mod text;

pub use settings::{AtLimit, Down, Pickup, Short, Upset, War, Won};

use crate::cards::seat::{BySeat, MAX_SEATS};
use crate::text::grouped;
use crate::{Error, Seat};

const MAX_LIMIT: u64 = 1_000_000_000_000;

/// The rules of a game: a preset, with any settings changed. They combine freely.
///
/// Equal rules play alike with any number of players, and rules print in a form that parses back to
/// the same rules. [The page on rules](crate::manual::rules) defines the presets and the settings.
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
    pickups: BySeat<Pickup>,
    won: Won,
    short: Short,
    upset: Upset,
    war: War,
    limit: u64,
    at_limit: AtLimit,
}

impl Rules {
    /// The Danish game of Morten Helmstedt's blog post, and the default:
    /// `down=3,pickup=winner,won=under,short=lose,upset=none,war=tied,limit=1000000,at-limit=unfinished`.
    pub const KRIG: Self = Self {
        down: Down::Count(3),
        pickups: [Pickup::Winner; MAX_SEATS],
        won: Won::Under,
        short: Short::Lose,
        upset: Upset::None,
        war: War::Tied,
        limit: 1_000_000,
        at_limit: AtLimit::Unfinished,
    };
    /// Bicycle's and pagat.com's game for two: `down=1,pickup=shuffled`. With more players,
    /// pagat.com has everybody fight in a war, which takes [`War::All`] as well.
    pub const CLASSIC: Self = Self::KRIG.with_down(Down::Count(1)).with_pickup(Pickup::Shuffled);
    /// Delahaye and Mathieu's game: `down=0,pickup=natural`.
    pub const BATAILLE: Self = Self::KRIG.with_down(Down::Count(0)).with_pickup(Pickup::Natural);
    /// The CodinGame puzzle: `pickup=seat,short=draw`.
    pub const CODINGAME: Self = Self::KRIG.with_pickup(Pickup::Seat).with_short(Short::Draw);
    /// The Russian programming exercise: `down=0,pickup=seat,upset=lowest`.
    pub const PYANITSA: Self =
        Self::KRIG.with_down(Down::Count(0)).with_pickup(Pickup::Seat).with_upset(Upset::Lowest);

    /// Each preset with its name.
    pub const PRESETS: &[(&str, Self)] = &[
        ("krig", Self::KRIG),
        ("classic", Self::CLASSIC),
        ("bataille", Self::BATAILLE),
        ("codingame", Self::CODINGAME),
        ("pyanitsa", Self::PYANITSA),
    ];

    /// Sets how many cards go face down in a war.
    #[must_use]
    pub const fn with_down(self, down: Down) -> Self {
        Self { down, ..self }
    }

    /// Sets every player's pick-up order.
    #[must_use]
    pub const fn with_pickup(self, pickup: Pickup) -> Self {
        Self { pickups: [pickup; MAX_SEATS], ..self }
    }

    /// Sets one player's pick-up order. It has no effect in a game where that seat is not dealt in.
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

    /// Sets who fights after a tie.
    #[must_use]
    pub const fn with_war(self, war: War) -> Self {
        Self { war, ..self }
    }

    /// Sets what becomes of a game that reaches the limit.
    #[must_use]
    pub const fn with_at_limit(self, at_limit: AtLimit) -> Self {
        Self { at_limit, ..self }
    }

    /// Sets the most turns that a game may have.
    ///
    /// # Errors
    /// The limit is not from 1 to 10<sup>12</sup>.
    pub fn with_limit(self, limit: u64) -> Result<Self, Error> {
        if (1..=MAX_LIMIT).contains(&limit) {
            return Ok(Self { limit, ..self });
        }
        let message = format!("limit must be from 1 to {} turns", grouped(MAX_LIMIT));
        Err(Error::limit(message))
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

    /// Who fights after a tie.
    pub const fn war(&self) -> War {
        self.war
    }

    /// The most turns that a game may have.
    pub const fn limit(&self) -> u64 {
        self.limit
    }

    /// What becomes of a game that reaches the limit.
    pub const fn at_limit(&self) -> AtLimit {
        self.at_limit
    }

    /// The rules as they act on this many players, which is the form that games and statistics hold.
    ///
    /// This matters only if some players have pick-up orders of their own. The seats that are not
    /// dealt in get the order that all the players have, or `winner` if those differ. So rules that
    /// differ only in those seats come out equal:
    ///
    /// ```
    /// let rules: warsim::Rules = "classic,pickup1=seat,pickup2=seat".parse()?;
    /// assert!(rules.has_chance()); // A third player would shuffle, as `classic` says.
    /// assert_eq!(rules.for_players(2), "down=1,pickup=seat".parse()?);
    /// assert!(!rules.for_players(2).has_chance());
    /// # Ok::<(), warsim::Error>(())
    /// ```
    #[must_use]
    #[inline]
    pub fn for_players(mut self, players: usize) -> Self {
        if self.pickups == [self.pickups[0]; MAX_SEATS] {
            return self;
        }
        let (dealt_in, others) = self.pickups.split_at_mut(players.clamp(2, MAX_SEATS));
        let are_alike = dealt_in.iter().all(|&order| order == dealt_in[0]);
        others.fill(if are_alike { dealt_in[0] } else { Pickup::Winner });
        self
    }

    /// Whether a position can come back, and then proves a game endless.
    #[inline]
    pub(crate) fn can_cycle(&self) -> bool {
        self.won == Won::Under && !self.has_chance()
    }

    /// Whether cards are shuffled during a game, so that the deal alone does not decide it.
    ///
    /// Every seat's pick-up order counts. To leave out the seats that are not dealt in, ask the
    /// rules that [`for_players`](Self::for_players) gives.
    #[inline]
    pub fn has_chance(&self) -> bool {
        match self.won {
            Won::Under => self.pickups.contains(&Pickup::Shuffled),
            Won::ShuffledPile => true,
            Won::Aside => false,
        }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::KRIG
    }
}
