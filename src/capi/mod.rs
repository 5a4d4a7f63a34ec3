//! The C API. It translates and decides nothing.
//!
//! The doc comments here are the text of `include/warsim.h`, and `cbindgen.toml` has the
//! conventions at its top. A pointer to one value arrives as an `Option` of a reference, so only
//! strings and arrays need `unsafe`, and `pointers` is the one place that reads them. The arrays in
//! structs have numbers for their lengths, so that the header can be read without its `#define`s.

// The header's conventions are the safety contract of every function here.
#![allow(unsafe_code, non_camel_case_types)]

// The header lists everything in this order. The blank lines keep rustfmt from sorting it.
mod status;

mod main_calls;

mod library;
mod rules;
mod settings;

mod card;
mod deal;
mod deck;
mod position;
mod result;

mod game;
mod turn;

mod dealer;

mod batch;
mod simulator;

mod own_deals;
mod statistics;
mod tables;

mod course;
mod solve;

// These have no functions or constants to list.
mod by_turn;
mod callbacks;
mod constants;
mod error;
mod guard;
mod handles;
mod loader;
mod pointers;
mod seats;

/// What nearly every file uses. The files named here do not use it.
mod prelude {
    pub(super) use std::ffi::{c_char, c_void};
    pub(super) use std::mem::MaybeUninit;

    pub(super) use super::{
        constants::*, error::*, guard::*, handles::*, pointers::*, seats::*, status::*,
    };
}
