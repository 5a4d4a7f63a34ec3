//! A fast, exact and reproducible simulator of the card game War.
//!
//! ```
//! use warsim::{Batch, Outcome, Rules, simulate_batch, simulate_game};
//!
//! let stats = simulate_batch(&Batch::new(1_000_000).seed(7))?;
//! println!("{stats}");
//!
//! let result = simulate_game(&Rules::KRIG, &"A Q / 2 K J".parse()?);
//! assert_eq!(result.outcome(), Outcome::Cycle { lead_in: 0, period: 6 });
//! # Ok::<(), warsim::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Choose the game | [`Rules`], [`Deck`], [`Deal`]: each has a text form |
//! | Play one deal | [`simulate_game`], or [`Game`] for a turn at a time |
//! | Play many, or every deal of a small deck | [`Batch`] and [`simulate_batch`] |
//! | Follow progress, see each game, or cancel | [`simulate_batch_with`] |
//! | Read, merge and store the results | [`Statistics`] |
//! | Replay a game from its seed and number | [`Dealer::replay`] |
//!
//! Game `i` of seed `s` is the same on every platform, thread count, kernel and later release.
//! No input makes the library panic: bad input gets an [`Error`] that names the cause.
//!
//! The feature `cli` builds the `warsim` command, and `capi` adds the C API.

mod batch;
mod cancel;
#[cfg(feature = "capi")]
mod capi;
mod card;
mod deal;
mod dealing;
mod deck;
mod error;
mod game;
mod kernel;
mod notation;
mod odds;
mod played;
mod position;
mod random;
mod rules;
mod seat;
mod sizes;
mod statistics;
mod stored;
mod text;

pub use batch::{
    AsHands, Batch, BatchGame, Callbacks, DealBatch, Progress, simulate_batch, simulate_batch_with,
    simulate_deals, simulate_deals_with,
};
pub use card::{Card, Suit};
pub use deal::Deal;
pub use dealing::{Dealer, Known};
pub use deck::Deck;
pub use error::{Error, ErrorKind};
pub use game::{Game, GameResult, Outcome, Turn};
pub use kernel::{Kernel, simulate_game};
pub use notation::{parse_cards, read_deals};
pub use position::Position;
pub use random::fresh_seed;
pub use rules::{AtLimit, Down, Pickup, Rules, Short, Upset, War, Won};
pub use seat::Seat;
pub use statistics::{Estimate, GameRange, Outcomes, Record, RecordKind, Statistics};
pub use text::parse_count;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
