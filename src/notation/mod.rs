//! Reading cards, deals and decks. `docs/notation.md` is the grammar.
//!
//! `deal`, `deck`, `fixed_hands` and `list` are the ways in. `strict` reads deals as programs
//! print them, and stands alone. Everything else that people write is left to `lenient`.

mod deal;
mod deck;
mod fixed_hands;
mod grouping;
mod lenient;
mod list;
mod strict;

pub use deal::parse_cards;
pub use list::read_deals;
