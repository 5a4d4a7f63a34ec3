//! The statistics that are lists.

use super::course::courses;
use super::prelude::*;
use super::result::warsim_outcome;
use super::statistics::{of_two, warsim_estimate, warsim_outcomes};
use crate::{GameRange, Outcomes, Record, RecordKind, Statistics};

/// ---- The measures of a game, which have a histogram and a mean ----
///
/// The turns of a won or drawn game.
pub const WARSIM_MEASURE_TURNS: warsim_constant = 1;
/// The period of a cycle. It has no mean.
pub const WARSIM_MEASURE_PERIOD: warsim_constant = 2;
/// The turn in which a first player went out, in a game of any outcome. There is none with two
/// players, where going out ends the game, or if a seat starts empty.
pub const WARSIM_MEASURE_FIRST_OUT: warsim_constant = 3;
/// The `lead_changes` in the course of a won or drawn game.
pub const WARSIM_MEASURE_LEAD_CHANGES: warsim_constant = 4;
/// The `last_lead_change` in that course.
pub const WARSIM_MEASURE_LAST_LEAD_CHANGE: warsim_constant = 5;

/// ---- The lists of records ----
///
/// The won or drawn games with the most turns.
pub const WARSIM_RECORD_MOST_TURNS: warsim_constant = 1;
/// The won or drawn games with the most cards laid.
pub const WARSIM_RECORD_MOST_CARDS: warsim_constant = 2;
/// The won or drawn games with the fewest turns.
pub const WARSIM_RECORD_FEWEST_TURNS: warsim_constant = 3;
/// The cycles with the smallest game numbers.
pub const WARSIM_RECORD_FIRST_CYCLES: warsim_constant = 4;
/// The cycles with the longest periods.
pub const WARSIM_RECORD_LONGEST_PERIODS: warsim_constant = 5;

/// Consecutive games of one seed.
#[repr(C)]
pub struct warsim_game_range {
    /// 0 in a census.
    pub seed: u64,
    pub first_game: u64,
    pub games: u64,
}

/// A bin of a histogram.
#[repr(C)]
pub struct warsim_bin {
    /// The value of the measure.
    pub turns: u64,
    pub games: u64,
}

/// The games whose deals had one value of some feature.
#[repr(C)]
pub struct warsim_row {
    pub value: i64,
    pub outcomes: warsim_outcomes,
}

/// A remarkable game. `warsim_dealer_replay` takes its seed and number.
#[repr(C)]
pub struct warsim_record {
    pub seed: u64,
    pub game: u64,
    pub outcome: warsim_outcome,
    pub turns: u64,
    pub cards: u64,
    pub reserved: [u64; 4],
}

fn range(range: &GameRange) -> warsim_game_range {
    warsim_game_range { seed: range.seed(), first_game: range.first_game(), games: range.games() }
}

fn row((value, outcomes): (impl Into<i64>, Outcomes), stats: &Statistics) -> warsim_row {
    warsim_row { value: value.into(), outcomes: warsim_outcomes::new(outcomes, stats) }
}

fn record(record: &Record) -> warsim_record {
    warsim_record {
        seed: record.seed(),
        game: record.game(),
        outcome: record.outcome().into(),
        turns: record.turns(),
        cards: record.cards(),
        reserved: [0; 4],
    }
}

/// ---- The tables in statistics ----
///
/// Lists the games that were played, by seed and then by number. There is always at least one
/// range, so even a batch of no games says which seed it had.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_statistics_ranges(
    statistics: Option<&warsim_statistics>,
    items: *mut warsim_game_range,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a buffer as the conventions say.
    unsafe { Buffer::new(items, capacity) }
        .answer(count, error, || Ok(required(statistics, "statistics")?.ranges().iter().map(range)))
}

/// Lists the wars as in `warsim_result`, without trailing zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_statistics_wars(
    statistics: Option<&warsim_statistics>,
    items: *mut u64,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a buffer as the conventions say.
    unsafe { Buffer::new(items, capacity) }
        .answer(count, error, || Ok(required(statistics, "statistics")?.wars().iter().copied()))
}

/// Lists each value of a `WARSIM_MEASURE_` that occurs, in rising order. Fails with ABSENT for a
/// measure of the course, unless the batch followed that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_statistics_histogram(
    statistics: Option<&warsim_statistics>,
    measure: i32,
    items: *mut warsim_bin,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a buffer as the conventions say.
    unsafe { Buffer::new(items, capacity) }.answer(count, error, || {
        let stats = required(statistics, "statistics")?;
        let bins: Vec<_> = match measure {
            WARSIM_MEASURE_TURNS => stats.lengths().collect(),
            WARSIM_MEASURE_PERIOD => stats.periods().collect(),
            WARSIM_MEASURE_FIRST_OUT => stats.first_outs().collect(),
            WARSIM_MEASURE_LEAD_CHANGES => courses(statistics)?.lead_changes().collect(),
            WARSIM_MEASURE_LAST_LEAD_CHANGE => courses(statistics)?.last_lead_changes().collect(),
            _ => return Err(unknown(measure, "WARSIM_MEASURE_")),
        };
        Ok(bins.into_iter().map(|(turns, games)| warsim_bin { turns, games }))
    })
}

/// The mean of a `WARSIM_MEASURE_`. Fails with ABSENT if its histogram does, or is empty.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_statistics_mean(
    statistics: Option<&warsim_statistics>,
    measure: i32,
    out: Option<&mut MaybeUninit<warsim_estimate>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || {
        let stats = required(statistics, "statistics")?;
        let mean = match measure {
            WARSIM_MEASURE_TURNS => stats.mean_turns(),
            WARSIM_MEASURE_PERIOD => None,
            WARSIM_MEASURE_FIRST_OUT => stats.mean_first_out(),
            WARSIM_MEASURE_LEAD_CHANGES => courses(statistics)?.mean_lead_changes(),
            WARSIM_MEASURE_LAST_LEAD_CHANGE => courses(statistics)?.mean_last_lead_change(),
            _ => return Err(unknown(measure, "WARSIM_MEASURE_")),
        };
        present(mean, "these games have no such mean").map(|_| mean.into())
    })
}

/// Lists the games by player 1's sum of ranks less player 2's, for each difference that occurs.
/// Fails with ABSENT for more than two players.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_statistics_by_sum_difference(
    statistics: Option<&warsim_statistics>,
    items: *mut warsim_row,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a buffer as the conventions say.
    unsafe { Buffer::new(items, capacity) }.answer(count, error, || {
        let stats = required(statistics, "statistics")?;
        let stats = of_two(stats.compares_sums().then_some(stats))?;
        Ok(stats.by_sum_difference().map(move |games| row(games, stats)))
    })
}

/// Lists the games by how many cards of the top rank (aces) player 1 was dealt.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_statistics_by_top_cards(
    statistics: Option<&warsim_statistics>,
    items: *mut warsim_row,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a buffer as the conventions say.
    unsafe { Buffer::new(items, capacity) }.answer(count, error, || {
        let stats = required(statistics, "statistics")?;
        Ok(stats.by_top_cards().map(move |games| row(games, stats)))
    })
}

/// Lists up to ten games of a `WARSIM_RECORD_`, the most remarkable first. Ties go to the smaller
/// game number. Fails with ABSENT for steered games, which would replay as other games; and for
/// a list that stored statistics did not keep.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_statistics_records(
    statistics: Option<&warsim_statistics>,
    kind: i32,
    items: *mut warsim_record,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a buffer as the conventions say.
    unsafe { Buffer::new(items, capacity) }.answer(count, error, || {
        let kind = match kind {
            WARSIM_RECORD_MOST_TURNS => RecordKind::MostTurns,
            WARSIM_RECORD_MOST_CARDS => RecordKind::MostCards,
            WARSIM_RECORD_FEWEST_TURNS => RecordKind::FewestTurns,
            WARSIM_RECORD_FIRST_CYCLES => RecordKind::FirstCycles,
            WARSIM_RECORD_LONGEST_PERIODS => RecordKind::LongestPeriods,
            _ => return Err(unknown(kind, "WARSIM_RECORD_")),
        };
        let stats = required(statistics, "statistics")?;
        let records = stats.has_records(kind).then(|| stats.records(kind));
        Ok(present(records, "these statistics did not keep that list")?.iter().map(record))
    })
}
