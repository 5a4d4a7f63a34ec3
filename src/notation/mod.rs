//! Reading cards, deals and decks. `docs/notation.md` is the grammar.
//!
//! `deal`, `deck`, `fixed_hands` and `stream` are the ways in. `strict` reads deals as programs
//! print them, and stands alone. Everything else that people write is left to `lenient`.

mod deal;
mod deck;
mod fixed_hands;
mod grouping;
mod lenient;
mod stream;
mod strict;

pub use deal::parse_cards;
pub use stream::read_deals;
