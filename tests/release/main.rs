//! Holds today's library to what earlier releases computed and stored.
//!
//! If one of these tests fails, mend the library and not the test.

mod results;
#[cfg(feature = "serde")]
mod stored;
