//! Reading cards, deals and decks as people type them. `docs/notation.md` is the grammar.
//!
//! A text goes through these steps:
//!
//! 1. `tokens` cuts it into words and punctuation.
//! 2. `names` and `pairs` join the tokens that make one label (`let deck1 =`) or one card
//!    (`Queen of Clubs`).
//! 3. `layout` finds the hands. It passes over a `title`, and then tries a `table`, or else splits
//!    the tokens into `hands` and sees whether plain lines are `counts` and cards.
//! 4. `cards` reads each `word`, and refuses a `mixture` of words that has two readings.
//!
//! `deal`, `deck`, `fixed_hands`, `position` and `stream` are the ways in. `plain` is a shortcut for
//! large files.

mod cards;
mod counts;
mod deal;
mod deck;
mod fixed_hands;
mod hands;
mod layout;
mod mixture;
mod names;
mod pairs;
mod plain;
mod position;
mod stream;
mod table;
mod title;
mod tokens;
mod word;

pub use deal::parse_cards;
pub use stream::read_deals;
