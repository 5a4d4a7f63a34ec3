//! Sections to statistics, with every check that later arithmetic relies on.

use std::ops::RangeInclusive;

use super::{
    CENSUS, CYCLE, DRAW, FIXED_HANDS, LAST_TAG, SEATS, SHUFFLED, Tag, WIN, damaged, newer,
};
use crate::statistics::histogram::Histogram;
use crate::statistics::outcomes::{Counts, Outcomes};
use crate::statistics::ranges::coalesce;
use crate::{
    Card, Deal, Dealer, Deck, Error, ErrorKind, GameRange, Outcome, Record, RecordKind, Rules,
    Seat, Statistics, Suit,
};

/// The contents of each section, by tag.
struct Sections<'a>([&'a [u8]; LAST_TAG as usize + 1]);

impl<'a> Sections<'a> {
    fn split(mut body: &'a [u8]) -> Result<Self, Error> {
        let mut sections = Self(Default::default());
        while !body.is_empty() {
            let (tag, contents) =
                take_section(&mut body).ok_or_else(|| damaged("a section runs past the end"))?;
            if tag > LAST_TAG {
                return Err(newer(&format!(
                    "they have a section {tag}, which this release would lose"
                )));
            }
            sections.0[tag as usize] = contents;
        }
        Ok(sections)
    }

    fn numbers(&self, tag: Tag) -> Vec<u64> {
        self.0[tag as usize].as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes)).collect()
    }

    fn rows<const N: usize>(&self, tag: Tag) -> Vec<[u64; N]> {
        self.numbers(tag).as_chunks().0.to_vec()
    }
}

fn take_section<'a>(body: &mut &'a [u8]) -> Option<(u64, &'a [u8])> {
    let (tag, rest) = body.split_first_chunk()?;
    let (length, rest) = rest.split_first_chunk()?;
    let (contents, rest) = rest.split_at_checked(u64::from_le_bytes(*length).try_into().ok()?)?;
    *body = rest;
    Some((u64::from_le_bytes(*tag), contents))
}

pub(super) fn sections(body: &[u8]) -> Result<Statistics, Error> {
    let sections = Sections::split(body)?;
    // The checksum was right, so rules or a deck that this release refuses come from a later one.
    let rules: Rules = String::from_utf8_lossy(sections.0[Tag::Rules as usize])
        .parse()
        .map_err(|error| newer(&format!("their rules are unknown ({error})")))?;
    let dealer =
        dealer(&sections.numbers(Tag::Dealer)).map_err(|error| newer(&error.to_string()))?;
    let mut stats = Statistics::empty(&rules, &dealer, 0, 0);
    fill(&mut stats, &sections).ok_or_else(|| damaged("their counters contradict each other"))?;
    Ok(stats)
}

fn dealer(numbers: &[u64]) -> Result<Dealer, Error> {
    let unknown = || Error::new(ErrorKind::Newer, "their way of dealing is unknown");
    let &[method, SEATS, first_hand, _, ref cards @ ..] = numbers else { return Err(unknown()) };
    let card = |&[rank, suit]: &[u64; 2]| {
        let rank = u32::try_from(rank).map_err(|_| unknown())?;
        match suit {
            0 => Card::new(rank),
            1..=4 => Card::suited(rank, Suit::ALL[suit as usize - 1]),
            _ => Err(unknown()),
        }
    };
    let cards = cards.as_chunks().0.iter().map(card).collect::<Result<Vec<_>, _>>()?;
    match method {
        SHUFFLED => Ok(Dealer::shuffled(&Deck::new(&cards)?)),
        CENSUS => Dealer::census(&Deck::new(&cards)?),
        FIXED_HANDS => {
            let (first, second) = cards.split_at(first_hand.min(cards.len() as u64) as usize);
            Ok(Dealer::fixed_hands(&Deal::new(&[first, second])?))
        }
        _ => Err(unknown()),
    }
}

fn require(holds: bool) -> Option<()> {
    holds.then_some(())
}

fn checked_sum(numbers: impl IntoIterator<Item = u64>) -> Option<u64> {
    numbers.into_iter().try_fold(0, u64::checked_add)
}

fn fill(stats: &mut Statistics, sections: &Sections) -> Option<()> {
    let range = |[seed, first_game, games]: [u64; 3]| {
        stats.dealer.check_range(first_game, games).ok()?;
        (stats.is_sample() || seed == 0).then_some(GameRange { seed, first_game, games })
    };
    let ranges = sections.rows(Tag::Ranges).into_iter().map(range).collect::<Option<_>>()?;
    stats.ranges = coalesce(ranges).ok().filter(|ranges| !ranges.is_empty())?;
    stats.dealer.check_rules(&stats.rules).ok()?;

    let (games, turns) = (stats.games(), 1..=stats.rules.limit());
    let tally = &mut stats.tally;
    let outcomes = table(&mut tally.by_sum, sections.rows(Tag::BySum), games)?;
    require(outcomes == table(&mut tally.by_top_cards, sections.rows(Tag::ByTopCards), games)?)?;
    let total_turns =
        histogram(&mut tally.lengths, sections.rows(Tag::Lengths), &turns, outcomes.finished())?;
    histogram(&mut tally.periods, sections.rows(Tag::Periods), &turns, outcomes.cycles())?;

    let totals = sections.numbers(Tag::Totals);
    let &[cards, deepest_war, ref wars @ ..] = &totals[..] else { return None };
    let falling =
        [cards.into(), total_turns].into_iter().chain(wars.iter().map(|&wars| wars.into()));
    require(falling.chain([u128::from(!wars.is_empty())]).is_sorted_by(|a, b| a >= b))?;
    require(wars.last() != Some(&0))?;
    tally.wars.get_mut(..wars.len())?.copy_from_slice(wars);
    (tally.cards, tally.deepest_war) = (cards, deepest_war.try_into().ok()?);

    for [kind, seed, game, turns, cards, outcome, detail] in sections.rows(Tag::Records) {
        let kind = *RecordKind::ALL.get(usize::try_from(kind).ok()?)?;
        let outcome = match (outcome, kind == RecordKind::FirstCycles) {
            (WIN, false) => Outcome::Win(Seat::new(detail.try_into().ok()?)?),
            (DRAW, false) => Outcome::Draw,
            (CYCLE, true) => Outcome::Cycle { lead_in: turns.checked_sub(detail)?, period: detail },
            _ => return None,
        };
        let holds = |it: &GameRange| {
            it.seed == seed && game.checked_sub(it.first_game).is_some_and(|n| n < it.games)
        };
        require(stats.ranges.iter().any(holds))?;
        tally.records.offer(kind, Record { seed, game, outcome, turns, cards });
    }
    Some(())
}

fn table(table: &mut [Counts], rows: Vec<[u64; 6]>, games: u64) -> Option<Outcomes> {
    for [key, counts @ ..] in rows {
        *table.get_mut(usize::try_from(key).ok()?)? = counts;
    }
    require(checked_sum(table.as_flattened().iter().copied())? == games)?;
    Some(Outcomes::sum(&*table, false))
}

/// Fills a histogram of `games` games, and returns the sum of their values.
fn histogram(
    histogram: &mut Histogram,
    rows: Vec<[u64; 2]>,
    values: &RangeInclusive<u64>,
    games: u64,
) -> Option<u128> {
    require(checked_sum(rows.iter().map(|row| row[1]))? == games && rows.is_sorted())?;
    rows.into_iter().try_fold(0, |sum, [value, count]| {
        require(values.contains(&value) && count > 0)?;
        histogram.add(value, count);
        Some(sum + u128::from(value) * u128::from(count))
    })
}
