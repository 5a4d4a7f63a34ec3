//! Deals for the kernels, as bare ranks: a dealer's, made a block at a time, or a caller's `list`.

mod block;
mod list;
mod portable_shuffle;
mod vector_shuffle;

pub(crate) use list::DealList;

use super::choice::Kernel;
use super::simd::{Native, Simd};
use crate::Dealer;
use crate::cards::card::MAX_CARDS;
use crate::dealing::shuffle::Shuffler;
use crate::engine::played::Dealt;
use block::{BLOCK_GAMES, Block, Unshuffled};
use list::ListedGames;
use vector_shuffle::VectorShuffle;

/// Hands out games in order of their numbers. It is no trait, so that the engines are compiled once.
pub(crate) enum Source<'a> {
    Dealer(&'a mut Supply),
    List(ListedGames<'a>),
}

impl Source<'_> {
    #[inline(always)]
    pub(super) fn next(&mut self) -> Option<Dealt<'_>> {
        match self {
            Self::Dealer(supply) => supply.next(),
            Self::List(games) => games.next(),
        }
    }
}

/// A range of a dealer's games.
pub(crate) struct Supply {
    dealer: Dealer,
    seed: u64,
    kernel: Kernel,
    deck: Unshuffled,
    block: Box<Block>,
    vector_shuffle: Option<(Native, Box<VectorShuffle>)>,
    /// In a census, the first deal of the next block.
    next_in_census: [u8; MAX_CARDS],
    next_game: u64,
    games_left: u64,
    next_row: usize,
}

impl Supply {
    pub fn new(dealer: &Dealer, seed: u64, kernel: Kernel) -> Self {
        let deck = Unshuffled::new(&dealer.unshuffled, dealer.parts());
        Self {
            dealer: dealer.clone(),
            seed,
            kernel,
            block: Block::new(&deck),
            vector_shuffle: kernel.cpu().map(|cpu| (cpu, VectorShuffle::new(seed, &deck))),
            deck,
            next_in_census: [0; MAX_CARDS],
            next_game: 0,
            games_left: 0,
            next_row: BLOCK_GAMES,
        }
    }

    pub fn start(&mut self, first_game: u64, games: u64) {
        (self.next_game, self.games_left, self.next_row) = (first_game, games, BLOCK_GAMES);
        if self.dealer.census_size().is_some() {
            self.next_in_census = self.dealer.deal_in_range(0, first_game).ranks();
        }
    }

    /// A block may run past the end of the range. Those deals are made and never used.
    #[inline(never)]
    fn fill_block(&mut self) {
        let Self { deck, block, next_in_census, .. } = self;
        let (seed, first_game) = (self.seed, self.next_game);
        self.next_row = 0;
        if self.dealer.census_size().is_some() {
            block.continue_census(next_in_census, deck);
        } else if let Some((cpu, shuffle)) = &mut self.vector_shuffle {
            let mut doubtful = cpu.enter(
                #[inline(always)]
                || shuffle.fill(*cpu, first_game, deck, block),
            );
            while doubtful != 0 {
                let row = doubtful.trailing_zeros();
                let mut shuffler = Shuffler::new(seed, first_game.wrapping_add(row.into()));
                block.shuffle_row(row as usize, &mut shuffler, deck);
                doubtful &= doubtful - 1;
            }
        } else if self.kernel == Kernel::Reference {
            let mut shuffler = Shuffler::new(seed, first_game);
            (0..BLOCK_GAMES).for_each(|row| block.shuffle_row(row, &mut shuffler, deck));
        } else {
            portable_shuffle::fill(Shuffler::new(seed, first_game), deck, block);
        }
    }

    #[inline(always)]
    pub fn next(&mut self) -> Option<Dealt<'_>> {
        self.games_left = self.games_left.checked_sub(1)?;
        if self.next_row >= BLOCK_GAMES {
            self.fill_block();
        }
        let (game, row) = (self.next_game, self.next_row % BLOCK_GAMES);
        (self.next_game, self.next_row) = (game.wrapping_add(1), row + 1);
        Some(Dealt {
            game,
            strength: self.block.strengths[row],
            row: &self.block.rows[row],
            sizes: &self.dealer.unshuffled.sizes,
        })
    }
}
