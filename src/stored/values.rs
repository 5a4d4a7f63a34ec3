//! Cards, positions and outcomes as numbers.

use crate::cards::seat::MAX_SEATS;
use crate::{Card, Outcome, Position, Seat, Suit};

const WIN: u64 = 0;
const DRAW: u64 = 1;
const CYCLE: u64 = 2;
const UNFINISHED: u64 = 3;

/// Each card's rank and suit.
pub(crate) fn write_cards(cards: &[Card], numbers: &mut Vec<u64>) {
    for card in cards {
        numbers.extend(&[card.rank().into(), card.suit().map_or(0, |suit| suit as u64 + 1)]);
    }
}

/// Takes `count` cards from the front of `numbers`.
pub(crate) fn read_cards(numbers: &mut &[u64], count: u64) -> Option<Vec<Card>> {
    let mut cards = Vec::new();
    for _ in 0..count {
        let rank = (*numbers.split_off_first()?).try_into().ok()?;
        cards.push(match *numbers.split_off_first()? {
            0 => Card::new(rank).ok()?,
            suit @ 1..=4 => Card::suited(rank, Suit::ALL[suit as usize - 1]).ok()?,
            _ => return None,
        });
    }
    Some(cards)
}

/// Whether a position is written with the sizes of its side piles.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Piles {
    Written,
    Absent,
}

/// The number of seats, each hand's size, perhaps each pile's size, and the cards seat by seat.
pub(crate) fn write_position(position: &Position, piles: Piles) -> Vec<u64> {
    let mut numbers = vec![position.seats().len() as u64];
    numbers.extend(position.seats().map(|seat| position.hand(seat).len() as u64));
    if piles == Piles::Written {
        numbers.extend(position.seats().map(|seat| position.pile(seat).len() as u64));
    }
    write_cards(position.cards(), &mut numbers);
    numbers
}

/// Takes a position from the front of `numbers`.
pub(crate) fn read_position(numbers: &mut &[u64], piles: Piles) -> Option<Position> {
    let players = usize::try_from(*numbers.split_off_first()?).ok()?;
    let hand_sizes = numbers.split_off(..players)?;
    let pile_sizes = match piles {
        Piles::Written => numbers.split_off(..players)?,
        Piles::Absent => [0; MAX_SEATS].get(..players)?,
    };
    let mut cards = Vec::new();
    for (&hand, &pile) in hand_sizes.iter().zip(pile_sizes) {
        cards.push([read_cards(numbers, hand)?, read_cards(numbers, pile)?]);
    }
    Position::of_seats(&cards).ok()
}

/// The kind of outcome, and then the winner's seat, the period or 0.
pub(crate) fn write_outcome(outcome: Outcome) -> [u64; 2] {
    match outcome {
        Outcome::Win(seat) => [WIN, seat.number() as u64],
        Outcome::Draw => [DRAW, 0],
        Outcome::Cycle { period, .. } => [CYCLE, period],
        Outcome::Unfinished => [UNFINISHED, 0],
    }
}

/// The win, draw or cycle of a game of this many players and turns.
pub(crate) fn read_outcome(
    [kind, detail]: [u64; 2],
    players: usize,
    turns: u64,
) -> Option<Outcome> {
    match kind {
        WIN => read_seat(detail, players).map(Outcome::Win),
        DRAW => Some(Outcome::Draw),
        CYCLE => Some(Outcome::Cycle { lead_in: turns.checked_sub(detail)?, period: detail }),
        _ => None,
    }
}

pub(crate) fn read_seat(number: u64, players: usize) -> Option<Seat> {
    Seat::up_to(players).find(|seat| seat.number() as u64 == number)
}
