//! A pattern is a word of turns that repeats for ever. This file finds what it demands of the ranks.
//!
//! Take the word `12` with two cards against three, and the winner's card picked up first. The
//! cards `a b / c d e` become `a c / e d b`: `a` has beaten `c`, and `d` has beaten `b`. The hands
//! have their old sizes again, so the second pass makes the same two demands of the cards that now
//! lie in those places: `a` beats `e`, and `d` beats `c`. Going on until the pairs come round again
//! gives every demand. Any ranks that meet them all make an endless deal.

use crate::cards::{MAX_CARDS, Set, Table, first_cards, members};
use crate::mechanics::Mechanics;
use crate::order::Order;

/// One kind of turn: who wins it, whether it has a tie, and how its cards are picked up.
pub struct Letter {
    pub winner: usize,
    /// The cards that each player lays. More than one means that the first two tie.
    pub laid: usize,
    /// The player and the depth in the hand that each card of the pot comes from.
    pot: Vec<(usize, usize)>,
    is_sorted: bool,
}

/// The turns that patterns are made of: those with no tie, and those with one.
pub fn alphabet(mechanics: &Mechanics) -> Vec<Letter> {
    let letter = |winner, laid| {
        let mut pot: Vec<_> = (0..2 * laid).map(|card| (card / laid, card % laid)).collect();
        pot.sort_by_key(|&(player, index)| mechanics.place(winner, laid, player, index));
        Letter { winner, laid, pot, is_sorted: false }
    };
    let mut letters = vec![letter(0, 1), letter(1, 1)];
    for winner in (0..2).filter(|_| mechanics.can_tie()) {
        if !mechanics.sorts(winner) {
            letters.push(letter(winner, 1 + mechanics.war_cards));
        } else if mechanics.war_cards == 1 {
            // The tied pair sorts above, between or below the two cards that decide the war.
            for place in 0..3 {
                let mut pot = vec![(winner, 1), (1 - winner, 1)];
                pot.splice(place..place, [(0, 0), (1, 0)]);
                letters.push(Letter { winner, laid: 2, pot, is_sorted: true });
            }
        }
    }
    letters
}

/// One pass of a word over numbered cards. It is reused, since there are millions of words.
#[derive(Default)]
pub struct Pass {
    /// Pairs of a higher and a lower card.
    beats: Vec<(usize, usize)>,
    /// Pairs of which the first card is at least the second.
    at_least: Vec<(usize, usize)>,
    /// The card that lies in each card's place afterwards.
    next: Vec<usize>,
}

impl Pass {
    /// The demands of repeating `word` when player 1 starts with `cut` cards, as a closed order.
    /// `None` if they contradict each other.
    pub fn demands(&mut self, word: &[&Letter], cards: usize, cut: usize) -> Option<Order> {
        self.play(word, cards, cut);
        if !self.orbits_can_be_ranked() {
            return None;
        }
        let mut order = Order::new(cards);
        self.repeats(&self.beats).for_each(|(high, low)| order.beats(high, low));
        self.repeats(&self.at_least).for_each(|(high, low)| order.is_at_least(high, low));
        order.closed()
    }

    fn play(&mut self, word: &[&Letter], cards: usize, cut: usize) {
        let mut table = Table::new(cards, cut);
        let mut pot = [0; MAX_CARDS];
        self.beats.clear();
        self.at_least.clear();
        for &&Letter { winner, laid, pot: ref sources, is_sorted } in word {
            let pot = &mut pot[..2 * laid];
            for (card, &(player, depth)) in pot.iter_mut().zip(sources) {
                *card = table.card(player, depth) as u8;
            }
            self.beats.push((table.card(winner, laid - 1), table.card(1 - winner, laid - 1)));
            if laid > 1 {
                let (first, second) = (table.card(0, 0), table.card(1, 0));
                self.at_least.extend([(first, second), (second, first)]);
            }
            if is_sorted {
                self.at_least.extend(pot.windows(2).map(|pair| (pair[0].into(), pair[1].into())));
            }
            table.give(winner, pot);
        }
        self.next.clear();
        self.next.extend(table.cards());
    }

    /// A quick test that nearly every word fails. An orbit is the cards that take each other's
    /// places in turn. If a card of one orbit beats a card of another, then the best card of the
    /// first beats the best of the second, so the orbits cannot beat each other in a circle.
    fn orbits_can_be_ranked(&self) -> bool {
        let mut orbit_of = [0u8; MAX_CARDS];
        let (mut unseen, mut orbits) = (first_cards(self.next.len()), 0);
        while let Some(mut card) = members(unseen).next() {
            while unseen >> card & 1 == 1 {
                unseen ^= 1 << card;
                orbit_of[card] = orbits;
                card = self.next[card];
            }
            orbits += 1;
        }
        if self.beats.iter().any(|&(high, low)| orbit_of[high] == orbit_of[low]) {
            return false;
        }
        let mut higher: [Set; MAX_CARDS] = [0; MAX_CARDS];
        for &(high, low) in &self.beats {
            higher[usize::from(orbit_of[low])] |= 1 << orbit_of[high];
        }
        let mut left = first_cards(orbits.into());
        while let Some(top) = members(left).find(|&orbit| higher[orbit] & left == 0) {
            left ^= 1 << top;
        }
        left == 0
    }

    /// The pairs that lie in the places of `pairs` on this pass and all later ones.
    fn repeats(&self, pairs: &[(usize, usize)]) -> impl Iterator<Item = (usize, usize)> {
        pairs.iter().flat_map(move |&first| {
            std::iter::successors(Some(first), move |&(high, low)| {
                Some((self.next[high], self.next[low])).filter(|&pair| pair != first)
            })
        })
    }
}
