//! Which games were played.

use std::collections::BinaryHeap;

use crate::{Error, ErrorKind};

/// Consecutive games of one seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct GameRange {
    #[cfg_attr(feature = "serde", serde(with = "crate::serialize::wide"))]
    pub(crate) seed: u64,
    #[cfg_attr(feature = "serde", serde(with = "crate::serialize::wide"))]
    pub(crate) first_game: u64,
    pub(crate) games: u64,
}

impl GameRange {
    /// The seed; 0 in a census.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The number of the first game.
    pub fn first_game(&self) -> u64 {
        self.first_game
    }

    /// How many games there are.
    pub fn games(&self) -> u64 {
        self.games
    }

    fn end(&self) -> u128 {
        u128::from(self.first_game) + u128::from(self.games)
    }
}

pub(super) fn too_many() -> Error {
    Error::limit(format!("the games or their cards would total more than {}", u64::MAX))
}

/// Sorts ranges and joins neighbours. An empty one stays only where nothing else names a seed.
pub(super) fn coalesce(ranges: Vec<GameRange>) -> Result<Vec<GameRange>, Error> {
    ranges
        .iter()
        .try_fold(0u64, |games, range| games.checked_add(range.games))
        .ok_or_else(too_many)?;
    // A heap takes a fraction of the time to compile that the standard sort does.
    let ranges = BinaryHeap::from(ranges).into_sorted_vec();
    let mut joined: Vec<GameRange> = Vec::new();
    for &range in ranges.iter().filter(|range| range.games > 0) {
        let start = u128::from(range.first_game);
        match joined.last_mut().filter(|last| last.seed == range.seed) {
            Some(last) if last.end() > start => {
                let GameRange { seed, first_game, .. } = range;
                let message = format!("game {first_game} of seed {seed} would be counted twice");
                return Err(Error::new(ErrorKind::Overlap, message));
            }
            Some(last) if last.end() == start => last.games += range.games,
            _ => joined.push(range),
        }
    }
    if joined.is_empty() {
        joined.extend(ranges.first());
    }
    Ok(joined)
}
