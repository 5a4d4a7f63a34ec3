//! The C API. It translates and decides nothing.
//!
//! The doc comments here are the text of `include/warsim.h`, and `cbindgen.toml` has the
//! conventions at its top. A pointer to one value arrives as an `Option` of a reference, so only
//! strings and arrays need `unsafe`, and `pointers` is the one place that reads them.

// The header's conventions are the safety contract of every function here.
#![allow(unsafe_code, non_camel_case_types)]

// The header lists everything in this order.
mod status;

mod library;

mod cards;

mod rules;

mod dealer;

mod game;

mod batch;

mod statistics;

mod tables;

mod pointers;
