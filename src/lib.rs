//! x
mod batch;
mod card;
mod deal;
mod dealing;
mod deck;
mod error;
mod game;
mod kernel;
mod notation;
mod random;
mod rules;
mod seat;
mod statistics;
mod text;

pub use batch::{Batch, BatchGame, Callbacks, Progress, simulate_batch, simulate_batch_with};
pub use card::{Card, Suit};
pub use deal::Deal;
pub use dealing::Dealer;
pub use deck::Deck;
pub use error::{Error, ErrorKind};
pub use game::{Game, GameResult, Outcome, Turn, simulate_game};
pub use kernel::Kernel;
pub use random::fresh_seed;
pub use rules::{Down, Pickup, Rules, Short, Upset, Won};
pub use seat::Seat;
pub use statistics::{Estimate, GameRange, Outcomes, Record, RecordKind, Statistics};
