//! The statistics that are lists.

use super::result::warsim_outcome;
use super::statistics::{of_two, warsim_outcomes};
use super::*;
use crate::{GameRange, Outcomes, Record, RecordKind, Statistics};

/// The won or drawn games with the most turns.
pub const WARSIM_RECORD_MOST_TURNS: i32 = 1;
/// The won or drawn games with the most cards laid.
pub const WARSIM_RECORD_MOST_CARDS: i32 = 2;
/// The won or drawn games with the fewest turns.
pub const WARSIM_RECORD_FEWEST_TURNS: i32 = 3;
/// The cycles with the smallest game numbers.
pub const WARSIM_RECORD_FIRST_CYCLES: i32 = 4;
/// The cycles with the longest periods.
pub const WARSIM_RECORD_LONGEST_PERIODS: i32 = 5;

const RECORD_KINDS: &[(i32, RecordKind)] = &[
    (WARSIM_RECORD_MOST_TURNS, RecordKind::MostTurns),
    (WARSIM_RECORD_MOST_CARDS, RecordKind::MostCards),
    (WARSIM_RECORD_FEWEST_TURNS, RecordKind::FewestTurns),
    (WARSIM_RECORD_FIRST_CYCLES, RecordKind::FirstCycles),
    (WARSIM_RECORD_LONGEST_PERIODS, RecordKind::LongestPeriods),
];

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

const _: () = assert!(size_of::<warsim_game_range>() == 24 && size_of::<warsim_bin>() == 16);
const _: () = assert!(size_of::<warsim_row>() == 328 && size_of::<warsim_record>() == 88);

fn range(range: &GameRange) -> warsim_game_range {
    warsim_game_range { seed: range.seed(), first_game: range.first_game(), games: range.games() }
}

pub(super) fn bin((turns, games): (u64, u64)) -> warsim_bin {
    warsim_bin { turns, games }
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

/// Lists each length that occurs, in rising order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_statistics_lengths(
    statistics: Option<&warsim_statistics>,
    items: *mut warsim_bin,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a buffer as the conventions say.
    unsafe { Buffer::new(items, capacity) }
        .answer(count, error, || Ok(required(statistics, "statistics")?.lengths().map(bin)))
}

/// Lists each cycle's period that occurs, in rising order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_statistics_periods(
    statistics: Option<&warsim_statistics>,
    items: *mut warsim_bin,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a buffer as the conventions say.
    unsafe { Buffer::new(items, capacity) }
        .answer(count, error, || Ok(required(statistics, "statistics")?.periods().map(bin)))
}

/// Lists each turn in which a first player went out, in rising order, over games of any outcome.
/// There are none with two players, where going out ends the game, or if a seat starts empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_statistics_first_outs(
    statistics: Option<&warsim_statistics>,
    items: *mut warsim_bin,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a buffer as the conventions say.
    unsafe { Buffer::new(items, capacity) }
        .answer(count, error, || Ok(required(statistics, "statistics")?.first_outs().map(bin)))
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
/// LONGEST_PERIODS if more than ten of the cycles come from a run that 1.0.0 stored.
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
        let kind = constant(RECORD_KINDS, kind, "WARSIM_RECORD_")?;
        let stats = required(statistics, "statistics")?;
        let records = stats.has_records(kind).then(|| stats.records(kind));
        Ok(present(records, "these statistics did not keep that list")?.iter().map(record))
    })
}
