//! Statistics to sections.

use super::{CENSUS, CYCLE, DRAW, FIXED_HANDS, SEATS, SHUFFLED, Tag, UNFINISHED, WIN};
use crate::dealing::Method;
use crate::statistics::outcomes::Counts;
use crate::{Card, Dealer, Outcome, Record, RecordKind, Seat, Statistics};

pub(super) fn sections(stats: &Statistics) -> Vec<u8> {
    let tally = &stats.tally;
    let totals =
        [tally.cards, tally.deepest_war.into()].into_iter().chain(stats.wars().iter().copied());
    let records = RecordKind::ALL
        .into_iter()
        .flat_map(|kind| stats.records(kind).iter().flat_map(move |it| record(kind, it)));
    let sections = [
        (Tag::Rules, stats.rules.to_string().into_bytes()),
        (Tag::Dealer, numbers(dealer(&stats.dealer))),
        (
            Tag::Ranges,
            numbers(stats.ranges.iter().flat_map(|it| [it.seed, it.first_game, it.games])),
        ),
        (Tag::Totals, numbers(totals)),
        (Tag::Lengths, numbers(stats.lengths().flat_map(<[u64; 2]>::from))),
        (Tag::Periods, numbers(stats.periods().flat_map(<[u64; 2]>::from))),
        (Tag::BySum, table(&tally.by_sum)),
        (Tag::ByTopCards, table(&tally.by_top_cards)),
        (Tag::Records, numbers(records)),
    ];
    sections
        .map(|(tag, contents)| [numbers([tag as u64, contents.len() as u64]), contents].concat())
        .concat()
}

fn numbers(numbers: impl IntoIterator<Item = u64>) -> Vec<u8> {
    numbers.into_iter().flat_map(u64::to_le_bytes).collect()
}

fn dealer(dealer: &Dealer) -> impl Iterator<Item = u64> {
    let method = match dealer.method {
        Method::Shuffled => SHUFFLED,
        Method::FixedHands(_) | Method::Continued(_) => FIXED_HANDS,
        Method::Census { .. } => CENSUS,
    };
    let sizes = Seat::BOTH.map(|seat| dealer.unshuffled.hand(seat).len() as u64);
    let card = |card: &Card| [card.rank().into(), card.suit().map_or(0, |suit| suit as u64 + 1)];
    [method, SEATS].into_iter().chain(sizes).chain(dealer.unshuffled.cards().iter().flat_map(card))
}

fn table(rows: &[Counts]) -> Vec<u8> {
    let rows = (0..).zip(rows).filter(|(_, row)| **row != Counts::default());
    numbers(rows.flat_map(|(key, &row)| [key].into_iter().chain(row)))
}

fn record(kind: RecordKind, record: &Record) -> [u64; 7] {
    let (outcome, detail) = match record.outcome {
        Outcome::Win(seat) => (WIN, seat.number() as u64),
        Outcome::Draw => (DRAW, 0),
        Outcome::Cycle { period, .. } => (CYCLE, period),
        Outcome::Unfinished => (UNFINISHED, 0),
    };
    [kind as u64, record.seed, record.game, record.turns, record.cards, outcome, detail]
}
