//! Holds today's library to release 1.0.0: its Rust API, its C and C++ APIs, and its results.
//!
//! Every test here passes on 1.0.0 itself. If one fails, mend the library and not the test.

#[cfg(feature = "capi")]
#[path = "../c_build/mod.rs"]
mod c_build;
#[cfg(feature = "capi")]
mod c_clients;
mod results;
mod rust_client;
