//! Sections to statistics, with every check that later arithmetic relies on.

use std::ops::RangeInclusive;

use super::layout::*;
use crate::statistics::courses::ByCards;
use crate::statistics::histogram::Histogram;
use crate::statistics::ranges::coalesce;
use crate::statistics::records::LIST_LENGTH;
use crate::stored::envelope::Format;
use crate::stored::sections::{Sections, require};
use crate::stored::values::{Piles, read_outcome, read_position};
use crate::{
    Courses, Dealer, Deck, Error, GameRange, Known, Outcome, Record, RecordKind, Statistics,
};

pub(super) fn sections(body: &[u8]) -> Result<Statistics, Error> {
    let format = Format::Statistics;
    let sections = Sections::split(format, body, LAST_TAG)?;
    // The checksum was right, so a dealer that this release refuses comes from a later one.
    let dealer = dealer(&sections.numbers(DEALER))
        .ok_or_else(|| format.newer("the way of dealing is unknown"))?;
    let mut stats = Statistics::empty(&sections.rules, &dealer, 0, 0);
    fill_ranges(&mut stats, &sections)
        .and_then(|()| fill_counters(&mut stats, &sections))
        .and_then(|()| fill_courses(&mut stats, &sections))
        .and_then(|()| fill_strategy(&mut stats, &sections.numbers(STRATEGY)))
        .and_then(|()| fill_records(&mut stats, &sections))
        .ok_or_else(|| format.damaged("the counters contradict each other"))?;
    sections.check_against(&super::write::sections(&stats))?;
    Ok(stats)
}

fn dealer(mut numbers: &[u64]) -> Option<Dealer> {
    let method = *numbers.split_off_first()?;
    let has_piles = matches!(method, KNOWN_ORDER | KNOWN_HOLDERS);
    let piles = if has_piles { Piles::Written } else { Piles::Absent };
    let position = read_position(&mut numbers, piles)?;
    let deck = Deck::new(position.cards()).ok()?;
    let sizes: Vec<_> = position.seats().map(|seat| position.hand(seat).len()).collect();
    match method {
        SHUFFLED | SHUFFLED_AND_SPLIT => Dealer::shuffled(&deck).with_split(&sizes).ok(),
        CENSUS | CENSUS_AND_SPLIT => Dealer::census(&deck).ok()?.with_split(&sizes).ok(),
        FIXED_HANDS | KNOWN_HOLDERS => Some(Dealer::continuing(position, Known::Holders)),
        KNOWN_ORDER => Some(Dealer::continuing(position, Known::Order)),
        PARTLY_KNOWN if position.is_deal() => {
            let named = |index| numbers.get(index).map_or(0, |&count| count as u16);
            Dealer::partly_known(position, std::array::from_fn(named)).ok()
        }
        _ => None,
    }
}

fn fill_ranges(stats: &mut Statistics, sections: &Sections) -> Option<()> {
    let range = |[seed, first_game, games]: [u64; 3]| {
        stats.dealer.check_range(first_game, games).ok()?;
        (stats.is_sample() || seed == 0).then_some(GameRange { seed, first_game, games })
    };
    let ranges = sections.rows(RANGES).into_iter().map(range).collect::<Option<_>>()?;
    stats.ranges = coalesce(ranges).ok().filter(|ranges| !ranges.is_empty())?;
    stats.dealer.check_rules(&stats.rules).ok()
}

fn fill_counters(stats: &mut Statistics, sections: &Sections) -> Option<()> {
    let (games, limit) = (stats.games(), stats.rules.limit());
    let tally = &mut stats.tally;
    require(tally.by_top_cards.read_rows(&sections.numbers(BY_TOP_CARDS))? == games)?;
    let outcomes = tally.by_top_cards.total(false);
    if tally.shape.players == 2 {
        require(tally.by_sum.read_rows(&sections.numbers(BY_SUM))? == games)?;
        require(tally.by_sum.total(false) == outcomes)?;
    }
    let read =
        |histogram: &mut Histogram, tag| fill_histogram(histogram, &sections.rows(tag), 1..=limit);
    require(read(&mut tally.lengths, LENGTHS)? == outcomes.finished())?;
    require(read(&mut tally.periods, PERIODS)? == outcomes.cycles())?;
    if tally.shape.counts_first_outs {
        require(read(&mut tally.first_outs, FIRST_OUTS)? <= games)?;
    }

    let totals = sections.numbers(TOTALS);
    let &[cards, deepest_war, ref wars @ ..] = &totals[..] else { return None };
    let falling =
        [cards.into(), tally.lengths.sum()].into_iter().chain(wars.iter().map(|&it| it.into()));
    require(falling.chain([u128::from(!wars.is_empty())]).is_sorted_by(|a, b| a >= b))?;
    require(wars.last() != Some(&0))?;
    tally.wars.get_mut(..wars.len())?.copy_from_slice(wars);
    (tally.cards, tally.deepest_war) = (cards, deepest_war.try_into().ok()?);
    Some(())
}

fn fill_courses(stats: &mut Statistics, sections: &Sections) -> Option<()> {
    let (numbers, pairs) = (sections.numbers(COURSES), sections.numbers(COURSE_PAIRS));
    let (mut numbers, mut pairs) = (&numbers[..], &pairs[..]);
    if numbers.is_empty() {
        return Some(());
    }
    let (mut courses, all) = (Courses::new(&stats.dealer), stats.outcomes());
    for histogram in [&mut courses.lead_changes, &mut courses.last_lead_changes] {
        let rows = take_list(&mut numbers)?.as_chunks().0;
        require(fill_histogram(histogram, rows, 0..=stats.rules.limit())? == all.finished())?;
    }
    let (games, wins) = (all.finished(), all.finished() - all.draws());
    let seats = stats.dealer.seats().len() as u64;
    for table in &mut courses.players {
        fill_by_cards(table, take_list(&mut numbers)?, [games.checked_mul(seats)?, wins])?;
    }
    courses.pairs.take_if(|_| pairs.is_empty());
    for table in courses.pairs.iter_mut().flatten() {
        let totals = [games.checked_mul(seats * (seats - 1) / 2)?, wins * (seats - 1)];
        fill_by_cards(table, take_list(&mut pairs)?, totals)?;
    }
    stats.courses = Some(courses);
    Some(())
}

/// Takes a count and then as many numbers from the front.
fn take_list<'a>(numbers: &mut &'a [u64]) -> Option<&'a [u64]> {
    let length = usize::try_from(*numbers.split_off_first()?).ok()?;
    numbers.split_off(..length)
}

/// The rows must add up to `totals`.
fn fill_by_cards(table: &mut ByCards, rows: &[u64], mut totals: [u64; 2]) -> Option<()> {
    for &[cards, players, wins] in rows.as_chunks().0 {
        require(wins <= players)?;
        *table.get_mut(usize::try_from(cards).ok()?)? = [players, wins];
        totals = [totals[0].checked_sub(players)?, totals[1].checked_sub(wins)?];
    }
    require(totals == [0, 0])
}

fn fill_strategy(stats: &mut Statistics, numbers: &[u64]) -> Option<()> {
    let name = numbers.iter().map(|&number| char::from_u32(number.try_into().ok()?));
    let name: String = name.collect::<Option<_>>()?;
    require(name.is_empty() || stats.set_strategy(&name).is_ok())
}

/// Returns the number of games in the rows.
fn fill_histogram(
    histogram: &mut Histogram,
    rows: &[[u64; 2]],
    possible: RangeInclusive<u64>,
) -> Option<u64> {
    rows.iter().try_fold(0u64, |games, &[turns, count]| {
        let games = games.checked_add(count)?;
        require(possible.contains(&turns) && count > 0)?;
        histogram.add(turns, count);
        Some(games)
    })
}

fn fill_records(stats: &mut Statistics, sections: &Sections) -> Option<()> {
    let all_cycles_are_listed = stats.outcomes().cycles() <= LIST_LENGTH as u64;
    let records = &mut stats.tally.records;
    let rows = [sections.rows(RECORDS), sections.rows(LONGEST_PERIODS)].concat();
    for [kind, seed, game, turns, cards, outcome, detail] in rows {
        let kind = *RecordKind::ALL.get(usize::try_from(kind).ok()?)?;
        let outcome = read_outcome([outcome, detail], stats.dealer.seats().len(), turns)?;
        require(matches!(outcome, Outcome::Cycle { .. }) == kind.lists_cycles())?;
        let holds = |it: &GameRange| {
            it.seed == seed && game.checked_sub(it.first_game).is_some_and(|n| n < it.games)
        };
        require(stats.ranges.iter().any(holds))?;
        let record = Record { seed, game, outcome, turns, cards };
        records.offer(kind, record);
        if kind == RecordKind::FirstCycles && all_cycles_are_listed {
            records.offer(RecordKind::LongestPeriods, record);
        }
    }
    if !all_cycles_are_listed && records.list(RecordKind::LongestPeriods).is_empty() {
        records.forget(RecordKind::LongestPeriods);
    }
    Some(())
}
