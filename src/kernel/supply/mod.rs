//! Deals for the kernels, as bare ranks, made a block at a time.

mod chacha;
mod portable_shuffle;
mod vector_shuffle;

use super::Job;
use super::simd::{Simd, WIDTH};
use crate::card::MAX_CARDS;
use crate::dealing::census;
use crate::dealing::shuffle::{Parts, Shuffler};
use crate::dealing::strength::Strength;
use vector_shuffle::VectorShuffle;

/// One game for each byte of a vector.
const BLOCK_GAMES: usize = WIDTH;
/// A row has room for whole vectors to be read past the last card.
pub(super) const ROW_BYTES: usize = MAX_CARDS + 2 * WIDTH;

/// The ranks of a dealer's cards before they are mixed.
struct Unshuffled {
    ranks: [u8; MAX_CARDS],
    cards: usize,
    /// The size of the first hand.
    cut: usize,
    parts: Parts,
    top_rank: u8,
}

#[repr(align(64))]
struct Block {
    rows: [[u8; ROW_BYTES]; BLOCK_GAMES],
    strengths: [Strength; BLOCK_GAMES],
}

impl Block {
    fn shuffle_row(&mut self, row: usize, shuffler: &mut Shuffler, deck: &Unshuffled) {
        self.rows[row][..MAX_CARDS].copy_from_slice(&deck.ranks);
        shuffler.shuffle_next(&deck.parts, &mut self.rows[row]);
        self.weigh_row(row, deck);
    }

    #[inline(always)]
    fn weigh_row(&mut self, row: usize, deck: &Unshuffled) {
        self.strengths[row] =
            Strength::of(self.rows[row][..deck.cut].iter().copied(), deck.top_rank);
    }
}

pub(super) struct Dealt<'a> {
    pub game: u64,
    pub strength: Strength,
    /// The first hand and then the second.
    pub row: &'a [u8; ROW_BYTES],
    deck: &'a Unshuffled,
}

impl Dealt<'_> {
    pub fn hands(&self) -> [&[u8]; 2] {
        self.row[..self.deck.cards].split_at(self.deck.cut).into()
    }
}

pub(super) struct Supply<'a> {
    job: Job<'a>,
    deck: Unshuffled,
    block: Block,
    vector_shuffle: VectorShuffle,
    /// In a census, the first deal of the next block.
    next_in_census: [u8; MAX_CARDS],
    next_game: u64,
    games_left: u64,
    next_row: usize,
}

pub(super) fn ranks_of(deal: &crate::Deal) -> [u8; MAX_CARDS] {
    let mut ranks = [0; MAX_CARDS];
    ranks.iter_mut().zip(deal.cards()).for_each(|(rank, card)| *rank = card.rank_byte());
    ranks
}

impl<'a> Supply<'a> {
    pub fn new(job: Job<'a>) -> Self {
        let unshuffled = &crate::Deal(job.dealer.unshuffled.clone());
        let deck = Unshuffled {
            ranks: ranks_of(unshuffled),
            cards: unshuffled.cards().len(),
            cut: unshuffled.cut(),
            parts: job.dealer.parts(),
            top_rank: unshuffled.extremes()[1],
        };
        Self {
            job,
            vector_shuffle: VectorShuffle::new(job.seed, &deck),
            deck,
            block: Block { rows: [[0; ROW_BYTES]; BLOCK_GAMES], strengths: Default::default() },
            next_in_census: [0; MAX_CARDS],
            next_game: 0,
            games_left: 0,
            next_row: BLOCK_GAMES,
        }
    }

    pub fn start(&mut self, first_game: u64, games: u64) {
        (self.next_game, self.games_left, self.next_row) = (first_game, games, BLOCK_GAMES);
        if self.job.dealer.census_size().is_some() {
            self.next_in_census = self.job.dealer.deal_in_range(0, first_game).ranks();
        }
    }

    #[inline(always)]
    pub fn next(&mut self, cpu: Option<impl Simd>) -> Option<Dealt<'_>> {
        self.games_left = self.games_left.checked_sub(1)?;
        if self.next_row >= BLOCK_GAMES {
            self.fill_block(cpu);
        }
        let (game, row) = (self.next_game, self.next_row % BLOCK_GAMES);
        (self.next_game, self.next_row) = (game.wrapping_add(1), row + 1);
        Some(Dealt {
            game,
            strength: self.block.strengths[row],
            row: &self.block.rows[row],
            deck: &self.deck,
        })
    }

    /// A block may run past the end of the range. Those deals are made and never used.
    #[inline(never)]
    fn fill_block(&mut self, cpu: Option<impl Simd>) {
        let Self { deck, block, next_in_census, vector_shuffle, .. } = self;
        let (seed, first_game) = (self.job.seed, self.next_game);
        self.next_row = 0;
        if self.job.dealer.census_size().is_some() {
            for row in 0..BLOCK_GAMES {
                block.rows[row][..deck.cards].copy_from_slice(&next_in_census[..deck.cards]);
                block.weigh_row(row, deck);
                census::advance(&mut next_in_census[..deck.cards]);
            }
        } else if let Some(cpu) = cpu {
            let mut doubtful = cpu.enter(
                #[inline(always)]
                || vector_shuffle.fill(cpu, first_game, deck, block),
            );
            while doubtful != 0 {
                let row = doubtful.trailing_zeros();
                block.shuffle_row(
                    row as usize,
                    &mut Shuffler::new(seed, first_game.wrapping_add(row.into())),
                    deck,
                );
                doubtful &= doubtful - 1;
            }
        } else {
            portable_shuffle::fill(Shuffler::new(seed, first_game), deck, block);
        }
    }
}
