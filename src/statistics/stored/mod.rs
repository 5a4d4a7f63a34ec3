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
        let body = Format::Statistics.open(bytes)?;
        let stats = read::sections(body)?;
        Format::Statistics.check_canonical(body, &write::sections(&stats))?;
        Ok(stats)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stored::sections::alterations;
    use crate::{Batch, Dealer, ErrorKind, simulate_batch};

    fn sample_of(players: usize) -> Statistics {
        let batch = Batch::new(300).seed(1).rules("pickup=seat,limit=40".parse().unwrap());
        let dealer = Dealer::shuffled(&"4x2".parse().unwrap()).with_players(players).unwrap();
        simulate_batch(&batch.dealer(dealer)).unwrap()
    }

    fn sample() -> Statistics {
        sample_of(2)
    }

    /// The checksum stops accidents, so this reaches behind it.
    #[test]
    fn altered_contents_with_a_right_checksum_are_refused_or_safe_to_use() {
        let batch = Batch::new(300).seed(1).deck(&"3x2".parse().unwrap()).course(true);
        let mut steered = simulate_batch(&batch).unwrap();
        steered.set_strategy("é").unwrap();
        for sample in [sample_of(2), sample_of(3), steered] {
            let body = write::sections(&sample);
            let mut refused = 0;
            for altered in alterations(&body) {
                let Ok(mut stats) = Statistics::from_bytes(&Format::Statistics.seal(&altered))
                else {
                    refused += 1;
                    continue;
                };
                assert!(!stats.to_string().contains("NaN"));
                let games = stats.games();
                if stats.merge(&sample).is_ok() {
                    assert_eq!(stats.outcomes().games(), games + 300);
                }
            }
            assert!(refused > body.len());
        }
    }

    #[test]
    fn an_unknown_section_needs_a_newer_release() {
        let mut body = write::sections(&sample());
        body.extend([layout::LAST_TAG + 1, 0].map(u64::to_le_bytes).as_flattened());
        let error = Statistics::from_bytes(&Format::Statistics.seal(&body)).unwrap_err();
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
