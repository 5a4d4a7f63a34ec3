//! The counters behind the statistics. They are integers, so they merge exactly in any order.

use super::histogram::Histogram;
use super::records::{Record, RecordKind, Records};
use super::table::Table;
use crate::dealing::strength::Strength;
use crate::engine::played::Played;
use crate::game::result::WAR_DEPTHS;
use crate::{Dealer, Error, Outcome};

const DENSE_PERIODS: usize = 1024;

/// A game is a random walk, so its length grows with the square of the deck.
pub(super) fn dense_lengths(cards: usize) -> usize {
    (4 * cards * cards).clamp(256, 65_536)
}

/// No counter exceeds the number of games or the total of `cards`.
///
/// Under `at-limit=count` an endless deal adds up to 10^12 turns in an instant, so that total can
/// pass 64 bits. It then stays at `u64::MAX`, and the wars mean nothing. Whoever adds to a tally
/// that a caller will see calls [`check_room`](Self::check_room) first.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Tally {
    /// By the sum of player 1's ranks. It has no rows with more than two players.
    pub by_sum: Table,
    /// By player 1's cards of the top rank.
    pub by_top_cards: Table,
    pub shape: Shape,
    pub(super) first_outs: Histogram,
    pub lengths: Histogram,
    pub periods: Histogram,
    pub cards: u64,
    pub wars: [u64; WAR_DEPTHS],
    pub deepest_war: u32,
    pub(super) records: Records,
}

/// All that the sizes of a tally's tables depend on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Shape {
    pub(super) total: Strength,
    cards: usize,
    pub(super) players: usize,
    /// Whether there are more than two players, and all of them start with cards.
    pub(super) counts_first_outs: bool,
}

impl Tally {
    pub fn new(dealer: &Dealer) -> Self {
        let (total, sizes) = (Strength::total(&dealer.unshuffled), dealer.unshuffled.sizes);
        let (players, dense_lengths) = (sizes.players, dense_lengths(sizes.cards()));
        let counts_first_outs = players > 2 && !sizes.held[..players].contains(&0);
        Self {
            by_sum: Table::new(if players == 2 { usize::from(total.sum) + 1 } else { 0 }, players),
            by_top_cards: Table::new(usize::from(total.top_cards) + 1, players),
            shape: Shape { total, cards: sizes.cards(), players, counts_first_outs },
            first_outs: Histogram::new(if counts_first_outs { dense_lengths } else { 0 }),
            lengths: Histogram::new(dense_lengths),
            periods: Histogram::new(DENSE_PERIODS),
            cards: 0,
            wars: [0; WAR_DEPTHS],
            deepest_war: 0,
            records: Records::EMPTY,
        }
    }

    /// Fails unless the totals stay exact with games of this many cards more.
    #[inline]
    pub fn check_room(&self, cards: u64) -> Result<(), Error> {
        if self.cards.saturating_add(cards) < u64::MAX {
            return Ok(());
        }
        let most = u64::MAX;
        Err(Error::limit(format!(
            "the cards of all the games would total more than {most}: play fewer, or lower the limit"
        )))
    }

    /// Enters a game in the lists of records that it belongs to, and counts nothing.
    #[inline(always)]
    pub fn offer_records(&mut self, Played { seed, game, result, .. }: Played) {
        let (outcome, counters) = (result.outcome, result.counters);
        let record = Record { seed, game, outcome, turns: counters.turns, cards: counters.cards };
        match outcome {
            Outcome::Win(_) | Outcome::Draw => {
                self.records.offer(RecordKind::MostTurns, record);
                self.records.offer(RecordKind::MostCards, record);
                self.records.offer(RecordKind::FewestTurns, record);
            }
            Outcome::Cycle { .. } => {
                self.records.offer(RecordKind::FirstCycles, record);
                self.records.offer(RecordKind::LongestPeriods, record);
            }
            Outcome::Unfinished => {}
        }
    }

    #[inline(always)]
    fn add_totals(&mut self, cards: u64, wars: &[u64; WAR_DEPTHS], deepest_war: u32) {
        self.cards = self.cards.saturating_add(cards);
        for (total, &more) in self.wars.iter_mut().zip(wars) {
            // It wraps only once the cards are saturated, and this way it is one vector addition.
            *total = total.wrapping_add(more);
        }
        self.deepest_war = self.deepest_war.max(deepest_war);
    }

    /// Adds the counters of other games from the same dealer.
    pub fn merge(&mut self, other: &Self) {
        self.by_sum.merge(&other.by_sum);
        self.by_top_cards.merge(&other.by_top_cards);
        self.first_outs.merge(&other.first_outs);
        self.lengths.merge(&other.lengths);
        self.periods.merge(&other.periods);
        self.add_totals(other.cards, &other.wars, other.deepest_war);
        self.records.merge(&other.records);
    }

    pub fn clear(&mut self) {
        self.by_sum.clear();
        self.by_top_cards.clear();
        self.first_outs.clear();
        self.lengths.clear();
        self.periods.clear();
        (self.cards, self.wars, self.deepest_war) = (0, [0; WAR_DEPTHS], 0);
        self.records = Records::EMPTY;
    }

    #[inline(always)]
    pub fn record(&mut self, played @ Played { strength, result, .. }: Played) {
        let (outcome, counters) = (result.outcome, result.counters);
        if self.shape.players == 2 {
            self.by_sum.count(strength.sum, outcome);
        } else if self.shape.counts_first_outs
            && let Some(turn) = result.first_out()
        {
            self.first_outs.add(turn, 1);
        }
        self.by_top_cards.count(strength.top_cards, outcome);
        match outcome {
            Outcome::Win(_) | Outcome::Draw => {
                self.lengths.add(counters.turns, 1);
                self.add_totals(counters.cards, &counters.wars, counters.deepest_war);
            }
            Outcome::Cycle { period, .. } => self.periods.add(period, 1),
            Outcome::Unfinished => {}
        }
        self.offer_records(played);
    }
}

#[test]
fn a_tally_that_passes_64_bits_saturates_and_fits_nowhere() {
    let mut result =
        crate::simulate_game(&crate::Rules::KRIG, &"2 2 2 2 A / 2 2 2 2 K".parse().unwrap());
    (result.counters.cards, result.counters.wars[0]) = (1 << 63, 1 << 63);
    let played = Played { seed: 0, game: 0, strength: Strength::default(), result };
    let empty = Tally::new(&Dealer::default());
    let mut tally = empty.clone();
    assert!(tally.check_room(result.cards()).is_ok());
    tally.record(played);
    assert!(empty.check_room(tally.cards).is_ok() && tally.check_room(tally.cards).is_err());
    tally.record(played);
    tally.merge(&tally.clone());
    assert!(empty.check_room(tally.cards).is_err());
}
