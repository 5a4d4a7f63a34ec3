//! Statistics to and from bytes. `docs/stored-format.md` specifies the format.

mod layout;
mod read;
mod write;

use super::Statistics;
use crate::Error;
use crate::stored::envelope::Format;

impl Statistics {
    /// The statistics as versioned, checksummed bytes that every later release can read.
    ///
    /// The same games give the same bytes on every platform. The size does not grow with the
    /// number of games, but with the number of distinct lengths and periods: 16 bytes for each.
    ///
    /// ```
    /// use warsim::{Batch, Statistics, simulate_batch};
    ///
    /// let stats = simulate_batch(&Batch::new(1000))?;
    /// assert_eq!(Statistics::from_bytes(&stats.to_bytes())?, stats);
    /// # Ok::<(), warsim::Error>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        Format::Statistics.seal(&write::sections(self))
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    /// The bytes are [cut off](crate::ErrorKind::Truncated), [damaged](crate::ErrorKind::Damaged), or from a
    /// [newer](crate::ErrorKind::Newer) release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        read::sections(Format::Statistics.open(bytes)?)
    }
}
