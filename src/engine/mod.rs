//! What every engine shares with its caller: where games come from, where their results go, and how
//! play is cancelled.

pub(crate) mod cancel;
pub(crate) mod list;
pub(crate) mod played;
