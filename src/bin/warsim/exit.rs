//! The errors that have an exit status of their own, and the advice that follows an error.

use std::fmt;

use anyhow::Error;
use warsim::Remedy;

/// The exit status that shells give to a command stopped by Ctrl-C.
pub const INTERRUPTED: u8 = 130;

#[derive(Debug)]
pub enum Exit {
    /// The reader of standard output, such as `head`, has seen all that it wants. That is no failure.
    ClosedPipe,
    /// The text of this option cannot be read, which is like clap's own errors.
    Unreadable(&'static str),
    /// A signal stopped the command after it had come this far.
    Interrupted(String),
}

impl fmt::Display for Exit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ClosedPipe => f.write_str("standard output was closed"),
            Self::Unreadable(option) => f.write_str(option),
            Self::Interrupted(how_far) => write!(f, "interrupted after {how_far}"),
        }
    }
}

pub fn status(error: &Error) -> u8 {
    match error.downcast_ref() {
        Some(Exit::ClosedPipe) => 0,
        Some(Exit::Unreadable(_)) => 2,
        Some(Exit::Interrupted(_)) => INTERRUPTED,
        None => 1,
    }
}

/// The error, and the options that might get past it, of which the library knows nothing.
pub fn message(error: &Error) -> String {
    let remedies = error.downcast_ref().map_or(&[][..], warsim::Error::remedies);
    let advice = remedies.iter().map(|remedy| match remedy {
        Remedy::GivePlayers => " (--players gives the number of players)",
        Remedy::ReadManyDeals => " (play --deals reads many deals)",
        _ => "",
    });
    format!("{error:#}{}", String::from_iter(advice))
}
