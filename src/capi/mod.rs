//! The C API. It translates and decides nothing.
//!
//! The doc comments here are the text of `include/warsim.h`, and `cbindgen.toml` has the
//! conventions at its top. A pointer to one value arrives as an `Option` of a reference, so only
//! strings and arrays need `unsafe`, and `pointers` is the one place that reads them.

// The header's conventions are the safety contract of every function here.
#![allow(unsafe_code, non_camel_case_types)]

// The header lists everything in this order. The blank lines keep rustfmt from sorting it.
mod status;

mod error;

mod library;

mod handles;

mod seats;

mod card;

mod deal;

mod deck;

mod position;

mod settings;

mod rules;

mod result;

mod game;

mod turn;

mod dealer;

mod batch;

mod simulate;

mod by_turn;

mod own_deals;

mod statistics;

mod tables;

mod course;

// These add nothing to the header.
mod constants;
mod guard;
mod pointers;

// What nearly every file uses, and takes with `use super::*`.
use std::ffi::{c_char, c_void};
use std::mem::MaybeUninit;

use self::{
    card::*, constants::*, error::*, guard::*, handles::*, pointers::*, seats::*, status::*,
};
