//! Many games at once: ranges, threads, progress and cancelling.

mod builder;
pub(crate) mod callbacks;
mod choices;
mod chunk;
mod collector;
mod deals;
mod feed;
mod follower;
mod hands;
mod memory;
mod once;
mod simulator;
mod suited;
mod threads;
mod worker;

pub use builder::Batch;
pub use callbacks::{Callbacks, Progress};
pub use deals::DealBatch;
pub use hands::AsHands;
#[cfg(feature = "capi")]
pub(crate) use hands::sealed::{Sealed, To};
pub use once::{
    simulate_batch, simulate_batch_by_turn, simulate_batch_with, simulate_deals,
    simulate_deals_with,
};
pub use simulator::Simulator;
