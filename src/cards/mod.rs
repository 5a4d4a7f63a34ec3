//! The values that a game is made of. Each is valid once it has been built.

pub(crate) mod card;
pub(crate) mod deal;
pub(crate) mod deck;
pub(crate) mod position;
pub(crate) mod seat;
pub(crate) mod sizes;
mod spelling;
