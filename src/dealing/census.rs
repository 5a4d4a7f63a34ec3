//! Numbering every distinct deal of a deck: the orders of its ranks, in dictionary order.

use crate::text::grouped;
use crate::{Card, Deck, Error};

/// The number of orders of the deck's ranks.
pub(super) fn count(deck: &Deck) -> Result<u64, Error> {
    // Decimal digits, the lowest first: a refusal states the count, however large.
    let mut digits = vec![1];
    let mut placed = 0;
    for equals in deck.cards().chunk_by(|a, b| a.rank() == b.rank()) {
        for copies in 1..=equals.len() as u32 {
            placed += 1;
            scale(&mut digits, placed, copies);
        }
    }
    let count: String = digits.iter().rev().map(u32::to_string).collect();
    count.parse().map_err(|_| {
        let (count, most) = (grouped(count), grouped(u64::MAX));
        let message =
            format!("the deck has {count} distinct deals, and a census can number at most {most}");
        Error::limit(message)
    })
}

/// Multiplies by a fraction that is known to give a whole number.
fn scale(digits: &mut Vec<u32>, numerator: u32, denominator: u32) {
    digits.extend([0; 3]);
    let mut carry = 0;
    for digit in digits.iter_mut() {
        carry += *digit * numerator;
        (*digit, carry) = (carry % 10, carry / 10);
    }
    for digit in digits.iter_mut().rev() {
        carry = carry * 10 + *digit;
        (*digit, carry) = (carry / denominator, carry % denominator);
    }
    while digits.pop_if(|digit| *digit == 0).is_some() {}
}

/// Rearranges sorted `cards`, which have `deals` orders, into the one with this number.
pub(super) fn arrange(cards: &mut [Card], mut deals: u64, mut number: u64) {
    for place in 0..cards.len() {
        if number == 0 {
            return;
        }
        let rest = &mut cards[place..];
        let mut chosen = 0;
        for equals in rest.chunk_by(|a, b| a.rank() == b.rank()) {
            let starting_so =
                (u128::from(deals) * equals.len() as u128 / rest.len() as u128) as u64;
            if number < starting_so {
                deals = starting_so;
                break;
            }
            number -= starting_so;
            chosen += equals.len();
        }
        rest[..=chosen].rotate_right(1);
    }
}

/// Steps to the deal with the next number. The last deal stays as it is. Returns how many
/// of the first cards are unchanged.
#[inline]
pub(crate) fn advance(ranks: &mut [u8]) -> usize {
    let Some(pivot) = ranks.windows(2).rposition(|pair| pair[0] < pair[1]) else {
        return ranks.len();
    };
    let successor = ranks.iter().rposition(|&rank| rank > ranks[pivot]).unwrap_or(pivot);
    ranks.swap(pivot, successor);
    ranks[pivot + 1..].reverse();
    pivot
}
