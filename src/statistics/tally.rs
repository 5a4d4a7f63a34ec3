//! The counters behind the statistics. They are integers, so they merge exactly in any order.

use super::histogram::Histogram;
use super::outcomes::{Counts, add, slot};
use super::records::{Record, RecordKind, Records};
use crate::dealing::strength::Strength;
use crate::game::result::WAR_DEPTHS;
use crate::kernel::{Played, Sink};
use crate::{Dealer, Outcome};

const DENSE_PERIODS: usize = 1024;

/// No counter exceeds the number of games or the total of `cards`, and those two are checked
/// when statistics merge. One batch would need centuries to take either past 64 bits.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Tally {
    /// By the sum of player 1's ranks.
    pub(super) by_sum: Vec<Counts>,
    /// By player 1's cards of the top rank.
    pub(super) by_top_cards: Vec<Counts>,
    pub(super) lengths: Histogram,
    pub(super) periods: Histogram,
    pub(super) cards: u64,
    pub(super) wars: [u64; WAR_DEPTHS],
    pub(super) deepest_war: u32,
    pub(super) records: Records,
}

impl Tally {
    pub fn new(dealer: &Dealer) -> Self {
        let total = Strength::total(&dealer.unshuffled);
        // A game is a random walk, so its length grows with the square of the deck.
        let cards = dealer.unshuffled.cards().len();
        Self {
            by_sum: vec![Counts::default(); usize::from(total.sum) + 1],
            by_top_cards: vec![Counts::default(); usize::from(total.top_cards) + 1],
            lengths: Histogram::new((4 * cards * cards).clamp(256, 65_536)),
            periods: Histogram::new(DENSE_PERIODS),
            cards: 0,
            wars: [0; WAR_DEPTHS],
            deepest_war: 0,
            records: Records::EMPTY,
        }
    }

    /// Adds the counters of other games from the same dealer.
    pub fn merge(&mut self, other: &Self) {
        add(self.by_sum.as_flattened_mut(), other.by_sum.as_flattened());
        add(self.by_top_cards.as_flattened_mut(), other.by_top_cards.as_flattened());
        self.lengths.merge(&other.lengths);
        self.periods.merge(&other.periods);
        self.cards += other.cards;
        add(&mut self.wars, &other.wars);
        self.deepest_war = self.deepest_war.max(other.deepest_war);
        self.records.merge(&other.records);
    }

    pub fn clear(&mut self) {
        self.by_sum.fill(Counts::default());
        self.by_top_cards.fill(Counts::default());
        self.lengths.clear();
        self.periods.clear();
        (self.cards, self.wars, self.deepest_war) = (0, [0; WAR_DEPTHS], 0);
        self.records = Records::EMPTY;
    }
}

impl Sink for Tally {
    #[inline(always)]
    fn record(&mut self, Played { seed, game, strength, result }: Played) {
        let (outcome, counters) = (result.outcome, result.counters);
        self.by_sum[usize::from(strength.sum)][slot(outcome)] += 1;
        self.by_top_cards[usize::from(strength.top_cards)][slot(outcome)] += 1;
        let record = Record { seed, game, outcome, turns: counters.turns, cards: counters.cards };
        match outcome {
            Outcome::Win(_) | Outcome::Draw => {
                self.lengths.add(counters.turns, 1);
                self.cards += counters.cards;
                for depth in 0..WAR_DEPTHS {
                    self.wars[depth] += counters.wars[depth];
                }
                self.deepest_war = self.deepest_war.max(counters.deepest_war);
                self.records.offer(RecordKind::MostTurns, record);
                self.records.offer(RecordKind::MostCards, record);
                self.records.offer(RecordKind::FewestTurns, record);
            }
            Outcome::Cycle { period, .. } => {
                self.periods.add(period, 1);
                self.records.offer(RecordKind::FirstCycles, record);
            }
            Outcome::Unfinished => {}
        }
    }
}
