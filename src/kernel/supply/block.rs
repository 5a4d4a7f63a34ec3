//! A block of deals, and the cards that they are made from.

use crate::Position;
use crate::cards::card::MAX_CARDS;
use crate::dealing::census;
use crate::dealing::shuffle::{Parts, Shuffler};
use crate::dealing::strength::Strength;
use crate::kernel::simd::WIDTH;

/// One game for each byte of a vector.
pub(super) const BLOCK_GAMES: usize = WIDTH;
/// A row has room for whole vectors to be read past the last card.
const ROW_BYTES: usize = MAX_CARDS + 2 * WIDTH;

/// The ranks of a dealer's cards before they are mixed.
pub(super) struct Unshuffled {
    pub ranks: [u8; MAX_CARDS],
    pub cards: usize,
    /// How many of them are the first player's.
    pub cut: usize,
    pub parts: Parts,
    pub top_rank: u8,
}

impl Unshuffled {
    pub fn new(position: &Position, parts: Parts) -> Self {
        let (cards, cut) = (position.sizes.cards(), position.sizes.held[0].into());
        Self { ranks: position.ranks(), cards, cut, parts, top_rank: position.top_rank() }
    }
}

#[repr(align(64))]
pub(super) struct Block {
    pub rows: [[u8; ROW_BYTES]; BLOCK_GAMES],
    pub strengths: [Strength; BLOCK_GAMES],
}

impl Block {
    /// A block in which every deal is the unshuffled one.
    #[inline(never)]
    pub fn new(deck: &Unshuffled) -> Box<Self> {
        let mut block =
            Box::new(Self { rows: [[0; ROW_BYTES]; BLOCK_GAMES], strengths: Default::default() });
        block.rows.iter_mut().for_each(|row| row[..MAX_CARDS].copy_from_slice(&deck.ranks));
        block
    }

    pub fn shuffle_row(&mut self, row: usize, shuffler: &mut Shuffler, deck: &Unshuffled) {
        self.rows[row][..MAX_CARDS].copy_from_slice(&deck.ranks);
        shuffler.shuffle_next(&deck.parts, &mut self.rows[row]);
        self.weigh_row(row, deck);
    }

    /// Fills the block with consecutive deals of a census, and leaves `next` as the one after them.
    pub fn continue_census(&mut self, next: &mut [u8; MAX_CARDS], deck: &Unshuffled) {
        let mut unchanged = 0;
        for row in 0..BLOCK_GAMES {
            // Most censuses have few cards, and a whole vector is quicker to copy than an exact count.
            self.rows[row][..WIDTH].copy_from_slice(&next[..WIDTH]);
            if deck.cards > WIDTH {
                self.rows[row][..deck.cards].copy_from_slice(&next[..deck.cards]);
            }
            // Most steps change only the last few cards, which are not the first player's.
            if unchanged < deck.cut {
                self.weigh_row(row, deck);
            } else {
                self.strengths[row] = self.strengths[row - 1];
            }
            unchanged = census::advance(&mut next[..deck.cards]);
        }
    }

    #[inline(always)]
    pub fn weigh_row(&mut self, row: usize, deck: &Unshuffled) {
        self.strengths[row] = Strength::of(&self.rows[row][..deck.cut], deck.top_rank);
    }
}
