//! What the lanes remember in order to prove cycles.

use super::arena::{LANES, room_for};
use crate::game::proof::Trail;
use crate::game::snapshot::Snapshot;

pub(super) struct Proof {
    pub trail: Trail,
    /// The game at the last two checkpoints. They change roles, which spares a copy.
    games: [Snapshot; 2],
    newer: usize,
}

impl Proof {
    /// Starts a checkpoint. Gives the trail, the game at the last one, and a place for it now.
    pub fn advance(&mut self) -> (&mut Trail, &Snapshot, &mut Snapshot) {
        self.newer ^= 1;
        let [first, second] = &mut self.games;
        let (before, now) = if self.newer == 0 { (second, first) } else { (first, second) };
        (&mut self.trail, before, now)
    }
}

/// A proof is large, so each is made when a lane first needs one. It then stays with that lane.
pub(super) struct Proofs {
    made: Vec<Proof>,
    by_lane: [Option<u8>; LANES],
}

impl Proofs {
    pub fn new() -> Option<Self> {
        Some(Self { made: room_for(LANES)?, by_lane: [None; LANES] })
    }

    #[inline]
    pub fn of(&mut self, lane: usize) -> &mut Proof {
        let index = self.by_lane[lane].unwrap_or_else(|| self.make(lane));
        &mut self.made[usize::from(index)]
    }

    #[cold]
    fn make(&mut self, lane: usize) -> u8 {
        let index = *self.by_lane[lane].insert(self.made.len() as u8);
        self.made.push(Proof { trail: Trail::new(), games: [Snapshot::BLANK; 2], newer: 0 });
        index
    }
}
