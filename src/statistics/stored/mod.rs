//! Statistics to and from bytes. `docs/stored-format.md` specifies the format.

mod envelope;
mod read;
mod write;

use super::Statistics;
use crate::{Error, ErrorKind};

/// The sections of a version 1 file, in order. Their numbers are their tags.
#[derive(Clone, Copy)]
enum Tag {
    Rules = 1,
    Dealer = 2,
    Ranges = 3,
    Totals = 4,
    Lengths = 5,
    Periods = 6,
    BySum = 7,
    ByTopCards = 8,
    Records = 9,
}

const LAST_TAG: u64 = Tag::Records as u64;
const SEATS: u64 = 2;

// How a dealer's method and an outcome are written.
const SHUFFLED: u64 = 0;
const FIXED_HANDS: u64 = 1;
const CENSUS: u64 = 2;
const WIN: u64 = 0;
const DRAW: u64 = 1;
const CYCLE: u64 = 2;
const UNFINISHED: u64 = 3;

fn damaged(cause: &str) -> Error {
    Error::new(ErrorKind::Damaged, format!("the stored statistics are damaged: {cause}"))
}

fn newer(cause: &str) -> Error {
    Error::new(ErrorKind::Newer, format!("the stored statistics need a newer warsim: {cause}"))
}

impl Statistics {
    /// The statistics as versioned, checksummed bytes that every later release can read.
    ///
    /// Equal statistics give equal bytes on every platform.
    ///
    /// ```
    /// use warsim::{Batch, Statistics, simulate_batch};
    ///
    /// let stats = simulate_batch(&Batch::new(1000))?;
    /// assert_eq!(Statistics::from_bytes(&stats.to_bytes())?, stats);
    /// # Ok::<(), warsim::Error>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        envelope::seal(&write::sections(self))
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    /// The bytes are [cut off](ErrorKind::Truncated), [damaged](ErrorKind::Damaged), or from a
    /// [newer](ErrorKind::Newer) release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let body = envelope::open(bytes)?;
        let stats = read::sections(body)?;
        // One comparison refuses everything out of order, repeated or left over.
        if write::sections(&stats) != body {
            return Err(damaged("they are not in canonical form"));
        }
        Ok(stats)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Batch, simulate_batch};

    fn sample() -> Statistics {
        let batch = Batch::new(300).seed(1).rules("pickup=seat,limit=40".parse().unwrap());
        simulate_batch(&batch.deck(&"4x2".parse().unwrap())).unwrap()
    }

    /// The checksum stops accidents, so this reaches behind it.
    #[test]
    fn altered_contents_with_a_right_checksum_are_refused_or_safe_to_use() {
        let body = write::sections(&sample());
        let mut refused = 0;
        for place in 0..body.len() {
            for byte in [0, 1, 0x7f, 0xff, body[place] ^ 1] {
                let mut altered = body.clone();
                altered[place] = byte;
                let Ok(mut stats) = Statistics::from_bytes(&envelope::seal(&altered)) else {
                    refused += 1;
                    continue;
                };
                assert!(!stats.to_string().contains("NaN"));
                let games = stats.games();
                if stats.merge(&sample()).is_ok() {
                    assert_eq!(stats.outcomes().games(), games + 300);
                }
            }
        }
        assert!(refused > body.len());
    }

    #[test]
    fn an_unknown_section_needs_a_newer_release() {
        let mut body = write::sections(&sample());
        body.extend([LAST_TAG + 1, 0].map(u64::to_le_bytes).as_flattened());
        let error = Statistics::from_bytes(&envelope::seal(&body)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Newer);
    }

    #[test]
    fn totals_past_64_bits_are_refused_by_merging() {
        let mut stats = sample();
        stats.tally.cards = u64::MAX;
        let mut other = sample();
        other.ranges[0].seed = 2;
        assert_eq!(stats.merge(&other).unwrap_err().kind(), ErrorKind::Limit);
        stats = sample();
        stats.ranges[0].games = u64::MAX;
        assert_eq!(stats.merge(&other).unwrap_err().kind(), ErrorKind::Limit);
    }
}
