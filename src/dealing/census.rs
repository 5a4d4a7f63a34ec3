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

/// The cards of a deal from some place on, as one of their orders.
pub(crate) struct Rest {
    pub place: usize,
    pub orders: u64,
    pub number: u64,
}

/// Rearranges sorted `cards`, which have `deals` orders, toward the one with this number. It stops
/// once the rest, which stay sorted, have at most `most_orders`. So with 1 it makes the whole deal.
pub(crate) fn arrange(cards: &mut [Card], deals: u64, number: u64, most_orders: u64) -> Rest {
    let mut rest = Rest { place: 0, orders: deals, number };
    while rest.orders > most_orders {
        let (cards, mut chosen) = (&mut cards[rest.place..], 0);
        for equals in cards.chunk_by(|a, b| a.rank() == b.rank()) {
            let starting_so =
                (u128::from(rest.orders) * equals.len() as u128 / cards.len() as u128) as u64;
            if rest.number < starting_so {
                rest.orders = starting_so;
                break;
            }
            rest.number -= starting_so;
            chosen += equals.len();
        }
        cards[..=chosen].rotate_right(1);
        rest.place += 1;
    }
    rest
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
