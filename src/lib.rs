//! A fast, exact and reproducible simulator of the card game War.
//!
//! In War, each player turns up the top card of a hand, and the highest card takes them all. A tie
//! starts a *war*: the players lay some cards face down and one face up, and the highest of those
//! takes everything. The last player with cards wins. This crate plays that game for two to eight
//! players, under [many house rules](manual::rules). It tells how long games last and who is likely
//! to win, and it proves it when a game never ends.
//!
//! ```
//! use warsim::{Batch, Outcome, Rules, simulate_batch, simulate_game};
//!
//! // A million shuffled deals, under the default rules, which are called `krig`.
//! let stats = simulate_batch(&Batch::new(1_000_000).seed(7))?;
//! assert_eq!(stats.median_turns(), Some(138));
//! println!("{stats}");
//!
//! // One deal of two hands, top card first. After six turns it is back where it started.
//! let result = simulate_game(&Rules::KRIG, &"A Q / 2 K J".parse()?);
//! assert_eq!(result.outcome(), Outcome::Cycle { lead_in: 0, period: 6 });
//! # Ok::<(), warsim::Error>(())
//! ```
//!
//! The library is many times slower without optimisation. Build with `--release`, or put
//! `warsim.opt-level = 3` and `rand_chacha.opt-level = 3` under `[profile.dev.package]` in your `Cargo.toml`.
//!
//! | To | Use |
//! |---|---|
//! | Choose the rules and the cards | [`Rules`], [`Deck`] and [`Deal`], which all [parse from text](manual::notation) |
//! | Play one deal | [`simulate_game`], [`simulate_game_seeded`] |
//! | Play many shuffled deals | [`Batch`] and [`simulate_batch`] |
//! | Play every deal of a small deck | [`Batch::census`] |
//! | Get exact odds for a small deck, also with chance | [`solve`] |
//! | Deal to more players, or fix their cards | [`Dealer::with_players`], [`Dealer::parse_hands`] |
//! | Follow progress, see each game, or cancel | [`simulate_batch_with`] |
//! | Make many short calls | [`Simulator`] |
//! | Count lead changes and comebacks | [`Batch::course`], [`Game::course`] |
//! | Watch every turn of a batch, or try a strategy | [`simulate_batch_by_turn`] |
//! | Read, merge and store the results | [`Statistics`] |
//! | Replay a game from its seed and number | [`Dealer::replay`] |
//! | Play many deals of your own | [`simulate_deals`], and [`read_deals`] for a file of them |
//! | Play a turn at a time, from a deal or a [`Position`] | [`Game`] |
//! | Save a game in progress, or get its odds | [`Game::to_bytes`], [`Batch::continuing`] |
//!
//! Game `i` of seed `s` is the same on every platform, with any number of threads, and in every
//! later release. No input makes the library panic: bad input gets an [`Error`] that names the cause.
//!
//! The feature [`serde`](manual::serde) lets values and results be serialised. `cli` builds the
//! `warsim` command, `capi` adds the C API, and [`gpu`](manual::gpu) plays on a graphics card.

mod batch;
#[cfg(feature = "capi")]
mod capi;
mod cards;
mod dealing;
mod engine;
mod error;
mod game;
mod gpu;
mod kernel;
mod notation;
mod rules;
#[cfg(feature = "serde")]
mod serialize;
mod solver;
mod statistics;
mod stored;
mod text;

pub use batch::{
    AsHands, Batch, Callbacks, DealBatch, Progress, Simulator, simulate_batch,
    simulate_batch_by_turn, simulate_batch_with, simulate_deals, simulate_deals_with,
};
pub use cards::card::{Card, Suit};
pub use cards::deal::Deal;
pub use cards::deck::Deck;
pub use cards::position::Position;
pub use cards::seat::Seat;
pub use dealing::random::fresh_seed;
pub use dealing::{Dealer, Known};
pub use engine::played::BatchGame;
pub use error::{Error, ErrorKind, Remedy};
pub use game::{Course, Game, GameResult, Outcome, Turn};
pub use kernel::{Kernel, simulate_game, simulate_game_seeded};
pub use notation::{parse_cards, read_deals};
pub use rules::{AtLimit, Down, Pickup, Rules, Short, Upset, War, Won};
pub use solver::{DEFAULT_MAX_POSITIONS, Solution, Solving, solve, solve_with};
pub use statistics::{Courses, Estimate, GameRange, Outcomes, Record, RecordKind, Statistics};
pub use text::parse_count;

/// The pages of the manual that define what the library plays and reads.
#[cfg(doc)]
pub mod manual {
    // The first definition of a link is the one that counts, so these replace the pages' own.
    /// [notation]: crate::manual::notation
    ///
    #[doc = include_str!("../docs/rules.md")]
    pub mod rules {}

    /// [rules]: crate::manual::rules
    ///
    #[doc = include_str!("../docs/notation.md")]
    pub mod notation {}

    #[doc = include_str!("../docs/exact.md")]
    pub mod exact {}

    #[doc = include_str!("../docs/seeds.md")]
    pub mod seeds {}

    #[doc = include_str!("../docs/gpu.md")]
    pub mod gpu {}

    #[cfg_attr(feature = "serde", doc = include_str!("../docs/serde.md"))]
    #[cfg_attr(
        not(feature = "serde"),
        doc = "Build the docs with the feature `serde` for this page."
    )]
    pub mod serde {}
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
