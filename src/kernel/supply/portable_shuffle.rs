//! The shuffle of [`crate::dealing::shuffle`] for a block of games, in loops that compilers vectorise.

use super::block::{BLOCK_GAMES, Block, Unshuffled};
use crate::cards::card::MAX_CARDS;
use crate::dealing::shuffle::Shuffler;

/// Reads the draws as an insertion code, which needs no card to be moved: place `i` gets the
/// number of its draw, and each earlier place with that number or a higher one goes up by one.
/// The draws 0, 2 and 1 make `0`, then `1 0`, `1 0 2` and `2 0 3 1`, which index the sorted cards.
pub(super) fn fill(mut shuffler: Shuffler, deck: &Unshuffled, block: &mut Block) {
    let (mut numbers, mut code) = ([[0u8; BLOCK_GAMES]; MAX_CARDS], [0; MAX_CARDS]);
    for game in 0..BLOCK_GAMES {
        shuffler.draw_next(&deck.parts, &mut code);
        numbers.iter_mut().zip(&code[..deck.cards]).for_each(|(place, &draw)| place[game] = draw);
    }
    for part in deck.parts.shuffled.iter().filter(|part| !part.is_empty()) {
        for place in part.clone() {
            let draws = numbers[place];
            numbers[part.start..place].iter_mut().for_each(|earlier| make_room(earlier, &draws));
        }
        for (game, row) in block.rows.iter_mut().enumerate() {
            for (rank, numbers) in row[part.clone()].iter_mut().zip(&numbers[part.clone()]) {
                *rank = deck.ranks[(part.start + usize::from(numbers[game])) % MAX_CARDS];
            }
        }
    }
    for hand in deck.parts.named.iter().flatten() {
        for (game, row) in block.rows.iter_mut().enumerate() {
            row[hand.named.clone()].copy_from_slice(&deck.ranks[hand.named.clone()]);
            hand.mix_in(row, |place| numbers[place][game]);
        }
    }
    (0..BLOCK_GAMES).for_each(|row| block.weigh_row(row, deck));
}

#[inline(always)]
fn make_room(numbers: &mut [u8; BLOCK_GAMES], draws: &[u8; BLOCK_GAMES]) {
    for game in 0..BLOCK_GAMES {
        numbers[game] += u8::from(numbers[game] >= draws[game]);
    }
}
