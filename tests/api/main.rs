//! Tests of the public Rust API. They share one binary, which keeps linking quick.

mod batch;
mod census;
mod dealing;
mod deals;
mod kernels;
mod notation;
mod players;
mod published;
mod statistics;
mod stepping;
mod stored;
mod support;
