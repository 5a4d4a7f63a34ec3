//! An opening is the first turns of a game, together with all the deals that play them alike.
//!
//! Suppose that a 7 and an 8 have so far met no other 7 or 8. Swapping the two in the deal would
//! have changed no turn yet, but it changes the game as soon as one of them meets such a card.
//! So the opening has two different endings, and every further swap of this kind multiplies them.

use rand::RngExt;
use rand::seq::SliceRandom;

use crate::cards::{Hands, MAX_CARDS, Set, Table, members, size, split};
use crate::field::Random;
use crate::mechanics::Mechanics;
use crate::order::Order;

#[derive(Clone)]
pub struct Opening {
    /// The hands now. Cards are numbered by their places in the deal.
    pub table: Table,
    /// Each card's level in one of the deals.
    pub level_of: [u8; MAX_CARDS],
    /// The same deal, as the cards at each level.
    at_level: [Set; MAX_CARDS],
    /// The cards that each card has been compared with.
    met: [Set; MAX_CARDS],
}

impl Opening {
    /// No turns yet, so every even deal belongs to it.
    pub fn new(mechanics: &Mechanics, random: &mut Random) -> Self {
        let cards = mechanics.cards();
        let table = Table::new(cards, cards.div_ceil(2));
        let (level_of, at_level, met) = ([0; MAX_CARDS], [0; MAX_CARDS], [0; MAX_CARDS]);
        let mut opening = Self { table, level_of, at_level, met };
        let mut shuffled: Vec<usize> = (0..cards).collect();
        shuffled.shuffle(random);
        for (level, &(_, copies)) in mechanics.levels.iter().enumerate() {
            shuffled.drain(..copies).for_each(|card| opening.put(card, level));
        }
        opening
    }

    fn put(&mut self, card: usize, level: usize) {
        self.level_of[card] = level as u8;
        self.at_level[level] |= 1 << card;
    }

    /// Moves on to another deal of the opening, by shuffling the cards that can be swapped between
    /// each two neighbouring levels. Returns the number of ways to do that, which is a quick and
    /// rough measure of how many deals there are.
    pub fn reshuffle(&mut self, mechanics: &Mechanics, random: &mut Random) -> f64 {
        let mut ways = 1.0;
        for low in 0..mechanics.levels.len() - 1 {
            let both = self.at_level[low] | self.at_level[low + 1];
            let free = members(both)
                .fold(0, |free, card| free | Set::from(self.met[card] & both == 0) << card);
            if free & self.at_level[low] == 0 || free & self.at_level[low + 1] == 0 {
                continue;
            }
            let (mut left, mut low_places) =
                (size(free) as u32, size(free & self.at_level[low]) as u32);
            ways *=
                (0..low_places).map(|n| f64::from(left - n) / f64::from(n + 1)).product::<f64>();
            self.at_level[low] &= !free;
            self.at_level[low + 1] &= !free;
            for card in members(free) {
                let goes_low = random.random_range(0..left) < low_places;
                self.put(card, low + usize::from(!goes_low));
                low_places -= u32::from(goes_low);
                left -= 1;
            }
        }
        ways
    }

    /// Plays on with the present deal, and returns a hash of how the turns went. `None` if a
    /// player ran short of cards.
    pub fn look_ahead(&self, mechanics: &Mechanics, turns: u64) -> Option<u64> {
        play(mechanics, &mut self.table.clone(), &self.level_of, turns, |_, _| {})
    }

    /// The same turns, kept as a longer opening.
    pub fn extended(&self, mechanics: &Mechanics, turns: u64) -> Self {
        let mut longer = self.clone();
        play(mechanics, &mut longer.table, &self.level_of, turns, |first, second| {
            longer.met[first] |= 1 << second;
            longer.met[second] |= 1 << first;
        });
        longer
    }

    /// What the opening demands of the ranks, with the cards numbered by their places now.
    pub fn order(&self) -> Order {
        let cards: Vec<usize> = self.table.cards().collect();
        let mut order = Order::new(cards.len());
        for (place, &card) in cards.iter().enumerate() {
            for (other_place, &other) in cards.iter().enumerate() {
                let have_met = self.met[card] >> other & 1 == 1;
                if have_met && self.level_of[card] > self.level_of[other] {
                    order.beats(place, other_place);
                } else if have_met && self.level_of[card] == self.level_of[other] {
                    order.is_at_least(place, other_place);
                }
            }
        }
        order.closed().expect("the present deal meets every demand")
    }

    /// The deal that puts `ranks` in the places of the hands now.
    pub fn as_dealt(&self, ranks: &[u8]) -> Hands {
        let mut deal = vec![0; ranks.len()];
        self.table.cards().zip(ranks).for_each(|(card, &rank)| deal[card] = rank);
        split(&deal, deal.len().div_ceil(2))
    }
}

fn play(
    mechanics: &Mechanics,
    table: &mut Table,
    level_of: &[u8; MAX_CARDS],
    turns: u64,
    mut compare: impl FnMut(usize, usize),
) -> Option<u64> {
    let (mut hash, mut pot) = (0u64, [0; MAX_CARDS]);
    for _ in 0..turns {
        let mut laid = 1;
        let winner = loop {
            if laid >= table.held(0).min(table.held(1)) {
                return None;
            }
            let (first, second) = (table.card(0, laid - 1), table.card(1, laid - 1));
            compare(first, second);
            if level_of[first] != level_of[second] {
                break usize::from(level_of[second] > level_of[first]);
            }
            laid += mechanics.war_cards;
        };
        let pot = &mut pot[..2 * laid];
        for index in 0..laid {
            for player in 0..2 {
                pot[mechanics.place(winner, laid, player, index)] = table.card(player, index) as u8;
            }
        }
        if laid > 1 && mechanics.sorts(winner) {
            pot.sort_by_key(|&card| std::cmp::Reverse(level_of[usize::from(card)]));
            pot.windows(2).for_each(|pair| compare(pair[0].into(), pair[1].into()));
        }
        hash = pot.iter().fold(hash, |hash, &card| hash.wrapping_mul(1021) ^ u64::from(card));
        table.give(winner, pot);
    }
    Some(hash)
}
