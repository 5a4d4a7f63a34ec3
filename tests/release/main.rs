//! Holds today's library to every release: its Rust API, its C and C++ APIs, and its results.
//!
//! Each test passes on the release that it is about, except where a comment marks a corrected result.
//! If one fails, mend the library and not the test.

#[cfg(feature = "capi")]
#[path = "../c_build/mod.rs"]
mod c_build;
#[cfg(feature = "capi")]
mod c_clients;
mod results;
mod rust_client;
