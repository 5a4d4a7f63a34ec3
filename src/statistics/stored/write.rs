//! Statistics to sections.

use super::layout::*;
use crate::dealing::Method;
use crate::statistics::courses::{ByCards, used_rows};
use crate::statistics::histogram::Histogram;
use crate::statistics::records::LIST_LENGTH;
use crate::stored::sections::Body;
use crate::stored::values::{Piles, write_outcome, write_position};
use crate::{Dealer, RecordKind, Statistics};

pub(super) fn sections(stats: &Statistics) -> Vec<u8> {
    let (tally, mut body) = (&stats.tally, Body::new(&stats.rules));
    let ranges = Vec::from_iter(stats.ranges.iter().map(|it| [it.seed, it.first_game, it.games]));
    let [first_kinds @ .., last_kind] = RecordKind::ALL;
    body.add(DEALER, &dealer(&stats.dealer));
    body.add(RANGES, ranges.as_flattened());
    body.add(TOTALS, &[&[tally.cards, tally.deepest_war.into()], stats.wars()].concat());
    body.add(LENGTHS, &bins(&tally.lengths));
    body.add(PERIODS, &bins(&tally.periods));
    body.add(BY_SUM, &tally.by_sum.stored_rows());
    body.add(BY_TOP_CARDS, &tally.by_top_cards.stored_rows());
    body.add(RECORDS, &records(stats, &first_kinds));
    // Fewer cycles than that are all in the list of first cycles.
    if stats.outcomes().cycles() > LIST_LENGTH as u64 {
        body.add_optional(LONGEST_PERIODS, &records(stats, &[last_kind]));
    }
    body.add_optional(FIRST_OUTS, &bins(&tally.first_outs));
    if let Some(it) = stats.courses() {
        let (changes, last_changes) = (bins(&it.lead_changes), bins(&it.last_lead_changes));
        let [most, fewest] = &it.players;
        body.add(COURSES, &counted(&[changes, last_changes, by_cards(most), by_cards(fewest)]));
    }
    let name = stats.strategy().unwrap_or_default();
    body.add_optional(STRATEGY, &Vec::from_iter(name.chars().map(u64::from)));
    if let Some([most, fewest]) = stats.courses().and_then(|courses| courses.pairs.as_ref()) {
        body.add(COURSE_PAIRS, &counted(&[by_cards(most), by_cards(fewest)]));
    }
    body.0
}

fn records(stats: &Statistics, kinds: &[RecordKind]) -> Vec<u64> {
    let mut numbers = Vec::new();
    for &kind in kinds {
        for it in stats.records(kind) {
            let [outcome, detail] = write_outcome(it.outcome);
            numbers.extend(&[kind as u64, it.seed, it.game, it.turns, it.cards, outcome, detail]);
        }
    }
    numbers
}

fn bins(histogram: &Histogram) -> Vec<u64> {
    let mut numbers = Vec::new();
    histogram.bins().iter().for_each(|&(value, count)| numbers.extend(&[value, count]));
    numbers
}

fn by_cards(rows: &ByCards) -> Vec<u64> {
    let mut numbers = Vec::new();
    used_rows(rows)
        .for_each(|(cards, players, wins)| numbers.extend(&[cards.into(), players, wins]));
    numbers
}

/// Each list of numbers, after a count of them.
fn counted(lists: &[Vec<u64>]) -> Vec<u64> {
    let mut numbers = Vec::new();
    lists.iter().for_each(|list| numbers.extend([&[list.len() as u64], &list[..]].concat()));
    numbers
}

fn dealer(dealer: &Dealer) -> Vec<u64> {
    let (method, piles) = match (&dealer.method, dealer.cuts_evenly()) {
        _ if dealer.names_cards() => (PARTLY_KNOWN, Piles::Absent),
        (Method::Shuffled, true) => (SHUFFLED, Piles::Absent),
        (Method::Shuffled, false) => (SHUFFLED_AND_SPLIT, Piles::Absent),
        (Method::Census { .. }, true) => (CENSUS, Piles::Absent),
        (Method::Census { .. }, false) => (CENSUS_AND_SPLIT, Piles::Absent),
        (Method::FixedHands(_), _) => (FIXED_HANDS, Piles::Absent),
        (Method::KnownOrder, _) => (KNOWN_ORDER, Piles::Written),
        (Method::KnownHolders, _) => (KNOWN_HOLDERS, Piles::Written),
    };
    let mut numbers = [&[method], &write_position(&dealer.unshuffled, piles)[..]].concat();
    if method == PARTLY_KNOWN {
        numbers.extend(dealer.seats().map(|seat| u64::from(dealer.named[seat.index()])));
    }
    numbers
}
