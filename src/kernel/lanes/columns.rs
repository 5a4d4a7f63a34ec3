//! What a step reads and writes besides the cards: a 16-bit number for each lane, so that one
//! vector holds that of 16 games.

use super::arena::{Arena, LANES, SECOND, start_of};
use super::set::LaneSet;
use crate::kernel::pair::Pair;
use crate::kernel::simd::HALF;

/// The most ties in a war that a step settles.
pub(super) const MAX_DEPTH: usize = 3;

pub(super) type Column = [u16; LANES];

/// Where the lanes' games stand. Places are those in player 0's part of the arena.
#[derive(Default)]
#[repr(C, align(64))]
pub(super) struct Columns {
    pub head: Column,
    pub tails: [Column; 2],
    pub piles: [Column; 2],
    /// Under a shuffled pick-up, the coins of the next turns.
    pub coins: Column,
    /// A lane whose head is past this has come to its stop.
    pub last_head: Column,
    /// It counts down, and the lane stops at zero. That is how a limit is met exactly.
    pub turns_left: Column,
    pub wars: [Column; MAX_DEPTH],
    /// Each game's gap in rank for an upset, once for each card of the window.
    pub upset_gaps: [[u8; HALF]; LANES],
}

impl Columns {
    #[inline(always)]
    pub fn pair<'a>(&self, arena: &'a mut Arena, lane: usize) -> Pair<'a> {
        let both = |columns: &[Column; 2]| [columns[0][lane].into(), columns[1][lane].into()];
        let (tails, piles) = (both(&self.tails), both(&self.piles));
        Pair {
            head: self.head[lane].into(),
            tails,
            piles,
            ..Pair::empty(arena, SECOND, start_of(lane))
        }
    }

    #[inline(always)]
    pub fn set_pair(&mut self, lane: usize, pair: &Pair) {
        self.head[lane] = pair.head as u16;
        for side in 0..2 {
            self.tails[side][lane] = pair.tails[side] as u16;
            self.piles[side][lane] = pair.piles[side] as u16;
        }
    }
}

/// What the passes of a step hand on.
#[derive(Default)]
#[repr(C, align(64))]
pub(super) struct Plan {
    /// These two have a bit for each pair of cards in the window.
    pub ties: Column,
    pub first_wins: Column,
    /// Where the window starts.
    pub head: Column,
    /// The turns whose two cards change places, for a coin or for sorting.
    pub swaps: Column,
    /// Where each player's cards from turns 9 to 16 go.
    pub late_tails: [Column; 2],
    /// Under `down=rank`, the cards that each player lays after the first tie.
    pub strides: Column,
    pub war_entry: Column,
    /// Where the cards of the war go, as a place in the whole arena, and how many they are.
    pub war_target: Column,
    pub war_cards: Column,
    /// Where each side pile started before it joined the hand.
    pub old_piles: [Column; 2],
    /// All ones where a lane stands at a war that no step can play.
    pub stuck: Column,
    /// All ones where a player has no cards, or too few for the tie that is next.
    pub ended: Column,
}

/// The lanes that have more to be done than their first eight turns.
#[derive(Default)]
pub(super) struct Work {
    pub long_runs: LaneSet,
    pub wars: LaneSet,
    /// By player: the side pile has joined the hand, and is still to be shuffled.
    pub refills: [LaneSet; 2],
    /// The next step could not simply go on with these.
    pub flagged: LaneSet,
}
