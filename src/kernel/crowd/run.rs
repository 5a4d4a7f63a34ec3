//! The turns without a tie for the best card, eight at a time.
//!
//! A *word* is a `u64` of eight ranks, the first in its lowest byte. No rank is over 127, so the
//! top bit of each byte is free to catch a borrow, and one subtraction compares eight pairs.

use std::array::from_fn;

use super::hands::Play;
use crate::Seat;
use crate::dealing::random::{GROUPS, draw_group};
use crate::game::chance::Chance;
use crate::game::seats::Seats;
use crate::game::table::{Stacking, stacking_of};
use crate::kernel::bytes::{at, at_mut};

/// The most turns in a run.
const WINDOW: usize = 8;
const ONES: u64 = 0x0101_0101_0101_0101;
const TOPS: u64 = ONES << 7;

/// What stays the same for as long as `N` players have cards.
pub(super) struct Circle<const N: usize> {
    /// By taker: how the table is picked up.
    pub stackings: [Stacking; N],
    /// By taker: the place whose stack that starts with.
    pub firsts: [u8; N],
    sorts: bool,
    /// Each player's top card in the mark, in every byte.
    watched: [u64; N],
}

impl<const N: usize> Circle<N> {
    #[inline(always)]
    pub fn of(play: &Play) -> Self {
        let mut circle = Self {
            stackings: [Stacking::Stacks; N],
            firsts: [0; N],
            sorts: false,
            watched: [0; N],
        };
        for (place, &seat) in play.hands.seats[..N].iter().enumerate() {
            let (stacking, first) = stacking_of(play.rules.pickup(seat), Seat::at(place));
            circle.stackings[place] = stacking;
            circle.firsts[place] = if first < N && !stacking.sorts() { first as u8 } else { 0 };
            circle.sorts |= stacking.sorts();
        }
        if let Some(mark) = play.mark {
            for (tops, &seat) in circle.watched.iter_mut().zip(&play.hands.seats) {
                *tops = mark.cards_of(seat).first().map_or(0, |&top| ONES * u64::from(top));
            }
        }
        circle
    }
}

impl Play<'_> {
    /// Plays up to `most` turns. If it stops at a tie that is to be played next, it gives the
    /// players who tie and their rank.
    #[inline(always)]
    pub(super) fn run<const N: usize>(
        &mut self,
        circle: &Circle<N>,
        most: usize,
    ) -> Option<(Seats, u8)> {
        let (hands, mut most) = (&mut self.hands, most.min(WINDOW));
        let words = from_fn(|place| u64::from_le_bytes(*at(hands.cards, hands.heads[place])));
        let best = best_cards::<N>(words, self.upset_gap);
        // Each byte is the set of those who have that turn's best card. A tie is a second bit there.
        let leaders = (0..N).fold(0, |all, place| all | are_equal(words[place], best) << place);
        if self.mark.is_some() {
            // A later turn that starts with the mark's top cards starts a run, and so is looked at.
            let is_watched = |place: usize| are_equal(words[place], circle.watched[place]);
            most = most.min(first_of((0..N).fold(!1, |all, place| all & is_watched(place))));
        }
        let run = most.min(first_of(leaders & (leaders - ONES)));
        let mut tables = transposed(words);
        if circle.sorts {
            for (turn, sorted) in transposed(sorted(words)).into_iter().enumerate().take(run) {
                match circle.stackings[(leaders >> (8 * turn)).trailing_zeros() as usize] {
                    Stacking::Sorted => tables[turn] = sorted,
                    Stacking::Ascending => tables[turn] = sorted.swap_bytes() >> (8 * (WINDOW - N)),
                    Stacking::Stacks
                    | Stacking::Layers
                    | Stacking::NewestLayers
                    | Stacking::Shuffled => {}
                }
            }
        }
        // With one card in each stack, every stacking goes round the table from its first place.
        let (cards, mut takers) = (&mut *hands.cards, leaders);
        for table in &tables[..run] {
            let taker = (takers | 1 << (N - 1)).trailing_zeros() as usize;
            let (mut won, tail) = (turned::<N>(*table, circle.firsts[taker]), hands.tails[taker]);
            if let (Stacking::Shuffled, Some(chance)) = (circle.stackings[taker], &mut self.chance)
            {
                won = shuffled::<N>(chance, won);
            }
            *at_mut(cards, tail) = won.to_le_bytes();
            (hands.tails[taker], takers) = (tail + N, takers >> 8);
        }
        hands.heads[..N].iter_mut().for_each(|head| *head += run);
        self.counters.turns += run as u64;
        self.counters.cards += run as u64;
        let next = |word: u64| (word >> (8 * run)) as u8;
        (run < most).then(|| (Seats::from_bits(next(leaders)), next(best)))
    }
}

/// The winning rank of each turn.
#[inline(always)]
fn best_cards<const N: usize>(words: [u64; N], upset_gap: u8) -> u64 {
    let highest = words[1..].iter().fold(words[0], |high, &word| high + excess(word, high));
    if upset_gap == 0 {
        return highest;
    }
    let lowest = words[1..].iter().fold(words[0], |low, &word| low - excess(low, word));
    let gap = u64::from(upset_gap);
    highest - gap * are_equal(highest - lowest, gap * ONES)
}

/// By how much each rank of `word` is above that of `other`, or else 0.
#[inline(always)]
fn excess(word: u64, other: u64) -> u64 {
    let differences = (word | TOPS) - other;
    let no_borrows = differences & TOPS;
    differences & (no_borrows - (no_borrows >> 7))
}

/// 1 in each byte where the ranks are equal, and 0 in the others.
#[inline(always)]
fn are_equal(word: u64, other: u64) -> u64 {
    ((TOPS - (word ^ other)) & TOPS) >> 7
}

/// The first byte that is not 0, or else 8.
#[inline(always)]
fn first_of(word: u64) -> usize {
    word.trailing_zeros() as usize / 8
}

/// Sorts the cards of each turn, so that the first word has the highest.
#[inline(always)]
fn sorted<const N: usize>(mut words: [u64; N]) -> [u64; N] {
    for round in 0..N {
        for place in (round % 2..N - 1).step_by(2) {
            let change = excess(words[place + 1], words[place]);
            (words[place], words[place + 1]) = (words[place] + change, words[place + 1] - change);
        }
    }
    words
}

/// The `N` cards of a word, going round from place `first`. Other ranks may follow them.
#[inline(always)]
fn turned<const N: usize>(word: u64, first: u8) -> u64 {
    let (before, all) = (8 * u32::from(first), 8 * N as u32);
    if 2 * N <= WINDOW {
        (word | word << all) >> before
    } else {
        word >> before | word.wrapping_shl(all - before)
    }
}

/// The first `N` cards of a word as [`Chance::shuffle`] would leave them.
#[inline(always)]
fn shuffled<const N: usize>(chance: &mut Chance, mut word: u64) -> u64 {
    // The first group has the draws for nine cards.
    draw_group(&GROUPS[0], N, &mut || chance.next_word(), &mut |place, other| {
        let change = (word >> (8 * place) ^ word >> (8 * other)) & 0xff;
        word ^= change << (8 * place) | change << (8 * other);
    });
    word
}

/// Turns a word for each player into a word for each turn, whose bytes past the players are 0.
///
/// The words are a square of 8 by 8 bytes. In each square of 2 by 2, then of 4 by 4 and then of
/// 8 by 8, the two quarters off the diagonal change places.
#[inline(always)]
fn transposed<const N: usize>(words: [u64; N]) -> [u64; WINDOW] {
    let mut rows = from_fn(|row| if row < N { words[row] } else { 0 });
    for (side, kept) in [(1, 0x00ff_00ff_00ff_00ff), (2, 0x0000_ffff_0000_ffff), (4, 0xffff_ffff)] {
        for pair in 0..WINDOW / 2 {
            let row = pair + pair / side * side;
            let change: u64 = (rows[row] >> (8 * side) ^ rows[row + side]) & kept;
            rows[row] ^= change << (8 * side);
            rows[row + side] ^= change;
        }
    }
    rows
}
