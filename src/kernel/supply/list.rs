//! A caller's own deals, laid out for the kernels.

use crate::cards::card::MAX_RANK;
use crate::cards::sizes::Sizes;
use crate::dealing::strength::Strength;
use crate::engine::played::Dealt;
use crate::kernel::simd::WIDTH;
use crate::{Card, Error};

/// Deals one after another, as bare ranks.
#[derive(Debug, Default)]
pub(crate) struct DealList {
    /// All the ranks, and then spare bytes: at least a vector of them.
    ranks: Vec<u8>,
    used: usize,
    sizes: Vec<Sizes>,
}

impl DealList {
    pub fn clear(&mut self) {
        self.used = 0;
        self.sizes.clear();
    }

    /// Adds a deal, unless it has a rank above the limit. `write` gives it its ranks. Returns its
    /// number of players.
    #[inline(always)]
    pub fn push(&mut self, sizes: Sizes, write: impl FnOnce(&mut [u8])) -> Result<usize, Error> {
        let end = self.used + sizes.cards();
        if self.ranks.len() < end + WIDTH {
            self.ranks.resize(2 * (end + WIDTH), 0);
        }
        let ranks = &mut self.ranks[self.used..end];
        write(ranks);
        if ranks.iter().fold(0, |bits, rank| bits | rank) > MAX_RANK {
            let checked = ranks.iter().try_for_each(|&rank| Card::new(rank.into()).map(drop));
            // An engine may copy the bytes that follow a deal, and takes each for a rank.
            ranks.fill(0);
            checked?;
        }
        self.used = end;
        self.sizes.push(sizes);
        Ok(sizes.players)
    }

    /// The first `count` deals, as games numbered from `first`.
    pub fn games(&self, first: u64, count: u64) -> ListedGames<'_> {
        ListedGames { game: first, ranks: &self.ranks, sizes: self.sizes[..count as usize].iter() }
    }
}

pub(crate) struct ListedGames<'a> {
    game: u64,
    ranks: &'a [u8],
    sizes: std::slice::Iter<'a, Sizes>,
}

impl ListedGames<'_> {
    #[inline(always)]
    pub(super) fn next(&mut self) -> Option<Dealt<'_>> {
        let (sizes, game, row) = (self.sizes.next()?, self.game, self.ranks);
        (self.game, self.ranks) = (game.wrapping_add(1), &row[sizes.cards()..]);
        Some(Dealt { game, strength: Strength::default(), row, sizes })
    }
}
