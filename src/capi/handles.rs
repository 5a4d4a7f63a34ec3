//! The types that C sees only by pointer. `cbindgen.toml` makes each an opaque struct.

/// Each player's starting hand. It never changes.
pub type warsim_deal = crate::Deal;

/// A collection of 2 to 256 cards. It never changes.
pub type warsim_deck = crate::Deck;

/// Each player's hand and side pile between two turns. Unlike a deal, it can have players with no
/// cards. It never changes.
pub type warsim_position = crate::Position;

/// The rules of a game.
pub type warsim_rules = crate::Rules;

/// A game that is played a turn at a time.
pub type warsim_game = crate::Game;

/// A way of dealing: it turns a seed and a game number into a deal, the same one for good.
/// It never changes.
pub type warsim_dealer = crate::Dealer;

/// Which games to play, and how. Several threads may play one batch at once.
pub type warsim_batch = crate::Batch;

/// The statistics of some games, and which games those were. Lengths, cards and wars cover the won
/// and drawn games.
pub type warsim_statistics = crate::Statistics;

/// What plays batches and your own deals, and keeps its buffers from one call to the next. It plays
/// one call at a time: another one, from a callback or another thread, fails with INVALID.
pub type warsim_simulator = LockedSimulator;

/// cbindgen is told to leave this out, since it cannot name a generic type.
type LockedSimulator = std::sync::Mutex<crate::Simulator>;
