//! What the GPU kernel plays. Every build knows this, so that its errors are the same.

use crate::dealing::Method;
use crate::{Dealer, Error};

/// A hand's ring has room for this many.
pub(super) const MAX_CARDS: usize = 64;

/// The error for something that only the other kernels can do.
pub(crate) fn cannot(what: &str) -> Error {
    Error::invalid(format!("the GPU kernel cannot {what}: use the kernel `auto`"))
}

pub(super) fn not_built() -> Error {
    Error::invalid("this build has no GPU kernel: build warsim with the feature `gpu`")
}

pub(crate) fn check(dealer: &Dealer, course: bool) -> Result<(), Error> {
    let is_whole_deck = matches!(dealer.method, Method::Shuffled | Method::Census { .. });
    if dealer.seats().len() > 2 {
        Err(cannot("play more than two players"))
    } else if !is_whole_deck || dealer.names_cards() {
        Err(cannot("deal known hands or continue a game, only a shuffled deck or a census"))
    } else if dealer.unshuffled.cards().len() > MAX_CARDS {
        Err(cannot(&format!("play more than {MAX_CARDS} cards")))
    } else if course {
        Err(cannot("follow the course of a game"))
    } else if cfg!(feature = "gpu") {
        Ok(())
    } else {
        Err(not_built())
    }
}
