//! Tests of the public Rust API. They share one binary, which keeps linking quick.

mod altered;
mod batch;
mod builder;
mod by_turn;
mod census;
mod course;
mod dealing;
mod deals;
mod estimates;
mod kernels;
mod notation;
mod odds;
mod ordering;
mod partly_known;
mod players;
mod positions;
mod published;
mod records;
mod saving;
#[cfg(feature = "serde")]
mod serialize;
mod simulator;
mod solver;
mod statistics;
mod stepping;
mod stored;
mod support;
mod unseeded;
mod values;
