//! Words that are clear alone, but that together leave a text with two readings.

use super::word::{ONE_OR_ACE, ZERO_OR_TEN, plain_number};
use crate::Card;
use crate::cards::card::JOKER;

/// What one text has shown so far. Each kind of doubtful number is kept as its first offset.
#[derive(Default)]
pub(super) struct Mixture {
    has_letters: bool,
    has_packed_cards: bool,
    has_joker: bool,
    zero: Option<usize>,
    one: Option<usize>,
    two_card_digits: Option<usize>,
    above_ace: Option<usize>,
}

impl Mixture {
    pub fn add_word(&mut self, word: &str, cards: &[Card], offset: usize) {
        match (plain_number(word), cards) {
            (Some(_), [card]) => {
                self.add_number(card.rank(), offset);
                if (22..100).contains(&card.rank()) && card.rank() % 10 >= 2 {
                    self.two_card_digits.get_or_insert(offset);
                }
            }
            (None, [card]) if card.rank() == JOKER => self.has_joker = true,
            _ => {
                self.has_letters = true;
                self.has_packed_cards |= cards.len() > 1;
            }
        }
    }

    pub fn add_number(&mut self, rank: u32, offset: usize) {
        let first = match rank {
            0 => &mut self.zero,
            1 => &mut self.one,
            JOKER.. => &mut self.above_ace,
            _ => return,
        };
        first.get_or_insert(offset);
    }

    /// The first doubt: its offset, and what to say.
    pub fn doubt(&self) -> Option<(usize, &'static str)> {
        let doubts = [
            (self.has_letters, self.zero, ZERO_OR_TEN),
            (self.has_letters, self.one, ONE_OR_ACE),
            (
                self.has_packed_cards,
                self.two_card_digits,
                "this could be one rank or two cards, since other cards are run together: put spaces between all the cards",
            ),
            (
                self.has_joker,
                self.above_ace,
                "a joker is rank 15, which here would not be the top: write the jokers as numbers",
            ),
        ];
        doubts.into_iter().find_map(|(applies, offset, why)| {
            offset.filter(|_| applies).map(|offset| (offset, why))
        })
    }
}
