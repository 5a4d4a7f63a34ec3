//! Statistics to sections.

use super::layout::*;
use crate::dealing::Method;
use crate::statistics::courses::{ByCards, used_rows};
use crate::statistics::records::LIST_LENGTH;
use crate::stored::sections::Body;
use crate::stored::values::{Piles, write_outcome, write_position};
use crate::{Courses, Dealer, RecordKind, Statistics};

pub(super) fn sections(stats: &Statistics) -> Vec<u8> {
    let tally = &stats.tally;
    let list = |kind: RecordKind| {
        stats.records(kind).iter().flat_map(move |it| {
            let [outcome, detail] = write_outcome(it.outcome);
            [kind as u64, it.seed, it.game, it.turns, it.cards, outcome, detail]
        })
    };
    let mut body = Body::new(&stats.rules);
    body.add(DEALER, dealer(&stats.dealer));
    body.add(RANGES, stats.ranges.iter().flat_map(|it| [it.seed, it.first_game, it.games]));
    body.add(TOTALS, [&[tally.cards, tally.deepest_war.into()], stats.wars()].concat());
    body.add(LENGTHS, stats.lengths().flat_map(<[u64; 2]>::from));
    body.add(PERIODS, stats.periods().flat_map(<[u64; 2]>::from));
    body.add(BY_SUM, tally.by_sum.stored_rows());
    body.add(BY_TOP_CARDS, tally.by_top_cards.stored_rows());
    let first_lists = RecordKind::ALL.into_iter().filter(|&it| it != RecordKind::LongestPeriods);
    body.add(RECORDS, first_lists.flat_map(list));
    // Fewer cycles than that are all in the list of first cycles.
    if stats.outcomes().cycles() > LIST_LENGTH as u64 {
        body.add_optional(LONGEST_PERIODS, list(RecordKind::LongestPeriods));
    }
    body.add_optional(FIRST_OUTS, stats.first_outs().flat_map(<[u64; 2]>::from));
    body.add_optional(COURSES, stats.courses().into_iter().flat_map(courses));
    body.add_optional(STRATEGY, stats.strategy().unwrap_or_default().chars().map(u64::from));
    let pairs = stats.courses().and_then(|courses| courses.pairs.as_ref());
    body.add_optional(COURSE_PAIRS, pairs.into_iter().flatten().flat_map(by_cards));
    body.0
}

fn courses(courses: &Courses) -> Vec<u64> {
    let histograms = [&courses.lead_changes, &courses.last_lead_changes];
    let histograms = histograms.map(|it| counted(it.iter().flat_map(<[u64; 2]>::from)));
    [histograms, courses.players.each_ref().map(by_cards)].concat().concat()
}

fn by_cards(rows: &ByCards) -> Vec<u64> {
    counted(used_rows(rows).flat_map(|(cards, players, wins)| [cards.into(), players, wins]))
}

/// The numbers, after a count of them.
fn counted(numbers: impl Iterator<Item = u64>) -> Vec<u64> {
    let numbers: Vec<_> = numbers.collect();
    [vec![numbers.len() as u64], numbers].concat()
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
    let mut numbers = [vec![method], write_position(&dealer.unshuffled, piles)].concat();
    if method == PARTLY_KNOWN {
        numbers.extend(dealer.seats().map(|seat| u64::from(dealer.named[seat.index()])));
    }
    numbers
}
