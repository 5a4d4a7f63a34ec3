//! Statistics: merging, storing, and the single figures.

use super::prelude::*;
use crate::{Error, Estimate, Outcomes, Statistics};

/// ---- The counts in statistics ----
///
/// All the games.
pub const WARSIM_COUNT_GAMES: warsim_constant = 1;
/// The turns of all won and drawn games. Like what follows, it leaves out the other games.
pub const WARSIM_COUNT_TOTAL_TURNS: warsim_constant = 2;
/// The cards laid by one player.
pub const WARSIM_COUNT_TOTAL_CARDS: warsim_constant = 3;
/// The most ties in one turn.
pub const WARSIM_COUNT_DEEPEST_WAR: warsim_constant = 4;
/// The fewest turns.
pub const WARSIM_COUNT_MIN_TURNS: warsim_constant = 5;
/// The most turns.
pub const WARSIM_COUNT_MAX_TURNS: warsim_constant = 6;
/// The 0.5 quantile of the turns.
pub const WARSIM_COUNT_MEDIAN_TURNS: warsim_constant = 7;
/// The commonest number of turns, and the smallest of several.
pub const WARSIM_COUNT_MODE_TURNS: warsim_constant = 8;
/// The games won by the player who was dealt the higher sum of ranks. Like the next two, it is
/// ABSENT with more than two players.
pub const WARSIM_COUNT_HIGHER_SUM_WON: warsim_constant = 9;
/// The games won by the player who was dealt the lower sum of ranks.
pub const WARSIM_COUNT_LOWER_SUM_WON: warsim_constant = 10;
/// The games of any outcome in which both players were dealt the same sum.
pub const WARSIM_COUNT_EQUAL_SUMS: warsim_constant = 11;

/// A mean or a share, and how far from the truth it may be.
#[derive(Default)]
#[repr(C)]
pub struct warsim_estimate {
    /// NaN if there are no games to go by.
    pub value: f64,
    pub standard_error: f64,
    /// The ends of the 95 % interval, or NaN. For a share it is Wilson's, which is honest at none or all
    /// of the games, where the standard error is 0. For a mean it is 1.96 standard errors to each side.
    pub low: f64,
    pub high: f64,
    /// For a share of a sample, how many independent games that is worth; or else 0.
    pub sample_size: f64,
    /// 1, or 0 for a census, which is no sample, and for a single game.
    pub has_standard_error: i32,
    /// 1, or 0 for a census, and for the mean of a single game.
    pub has_interval: i32,
    pub reserved: [u64; 2],
}

impl From<Option<Estimate>> for warsim_estimate {
    fn from(estimate: Option<Estimate>) -> Self {
        let it =
            estimate.unwrap_or(Estimate { value: f64::NAN, standard_error: None, share_of: None });
        let (low, high) = it.interval().unwrap_or((f64::NAN, f64::NAN));
        Self {
            value: it.value(),
            standard_error: it.standard_error().unwrap_or(0.0),
            low,
            high,
            sample_size: it.share_of.unwrap_or(0.0),
            has_standard_error: it.standard_error().is_some().into(),
            has_interval: it.interval().is_some().into(),
            reserved: [0; 2],
        }
    }
}

/// ---- Statistics ----
///
/// An estimate for people, such as "177.43 ± 0.13". It has this many `decimals`, up to 100, or with
/// a negative number as many as show two digits of the error.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_estimate_to_text(
    estimate: Option<&warsim_estimate>,
    decimals: i32,
    out: Option<&mut MaybeUninit<*mut c_char>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_text(out, error, || {
        let it = required(estimate, "estimate")?;
        let estimate = Estimate {
            value: it.value,
            standard_error: (it.has_standard_error != 0).then_some(it.standard_error),
            share_of: (it.sample_size >= 1.0).then_some(it.sample_size),
        };
        Ok(match usize::try_from(decimals.min(100)) {
            Ok(decimals) => format!("{estimate:.decimals$}"),
            Err(_) => estimate.to_string(),
        })
    })
}

/// The ends of a confidence interval.
#[repr(C)]
pub struct warsim_interval {
    pub low: f64,
    pub high: f64,
}

/// The estimate's `low` and `high`. Fails with ABSENT if it has no interval.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_estimate_interval(
    estimate: Option<&warsim_estimate>,
    out: Option<&mut MaybeUninit<warsim_interval>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || {
        let &warsim_estimate { low, high, has_interval, .. } = required(estimate, "estimate")?;
        present((has_interval != 0).then_some(warsim_interval { low, high }), "it has no interval")
    })
}

/// A set of games, counted by outcome.
#[repr(C)]
pub struct warsim_outcomes {
    pub games: u64,
    pub wins: [u64; 8],
    pub draws: u64,
    pub cycles: u64,
    pub unfinished: u64,
    /// Each player's wins over all the games in the set.
    pub win_chance: [warsim_estimate; 8],
    pub reserved: [u64; 4],
}

impl warsim_outcomes {
    /// Some or all of the games of `stats`.
    pub(super) fn new(outcomes: Outcomes, stats: &Statistics) -> Self {
        Self {
            games: outcomes.games(),
            wins: by_seat(stats.dealer().seats(), |seat| outcomes.wins(seat)),
            draws: outcomes.draws(),
            cycles: outcomes.cycles(),
            unfinished: outcomes.unfinished(),
            win_chance: by_seat(stats.dealer().seats(), |seat| outcomes.win_chance(seat).into()),
            reserved: [0; 4],
        }
    }
}

fn finished<T>(value: Option<T>) -> Result<T, Failure> {
    present(value, "too few games were won or drawn")
}

/// For the figures that only a game of two players has.
pub(super) fn of_two<T>(figure: Option<T>) -> Result<T, Failure> {
    present(figure, "sums of ranks are compared only for two players")
}

#[unsafe(no_mangle)]
pub extern "C" fn warsim_statistics_clone(
    statistics: Option<&warsim_statistics>,
    out: Option<&mut MaybeUninit<Box<warsim_statistics>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_handle(out, error, || required(statistics, "statistics").cloned())
}

/// Adds other games under the same rules, dealer and strategy, both with their course or both
/// without. Their seeds may differ. Fails, and changes nothing, with MISMATCH, with OVERLAP if a
/// game is in both, or with LIMIT past 64 bits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_statistics_merge(
    statistics: *mut warsim_statistics,
    other: *const warsim_statistics,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    guard(error, || {
        // SAFETY: it is NULL or a live handle. The copy lets `statistics` be the same one.
        let other = required(unsafe { other.as_ref() }, "other")?.clone();
        // SAFETY: it is NULL or a live handle, and nothing else refers to it now.
        Ok(required(unsafe { statistics.as_mut() }, "statistics")?.merge(&other)?)
    })
}

/// The readable report, without a last line end.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_statistics_to_text(
    statistics: Option<&warsim_statistics>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_text(out, error, || required(statistics, "statistics"))
}

/// Lists versioned, checksummed bytes that every later release can read. Playing the same games
/// gives the same bytes on every platform.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_statistics_to_bytes(
    statistics: Option<&warsim_statistics>,
    items: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a buffer as the conventions say.
    unsafe { Buffer::new(items, capacity) }
        .answer(count, error, || Ok(required(statistics, "statistics")?.to_bytes()))
}

/// Reads what `warsim_statistics_to_bytes` wrote. Fails with TRUNCATED, DAMAGED or NEWER.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_statistics_from_bytes(
    bytes: *const u8,
    count: usize,
    out: Option<&mut MaybeUninit<Box<warsim_statistics>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes `count` bytes.
    let bytes = unsafe { read_long_array(bytes, count, "bytes") };
    new_handle(out, error, || Ok(Statistics::from_bytes(bytes?)?))
}

/// The rules that were played.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_statistics_rules(
    statistics: Option<&warsim_statistics>,
    out: Option<&mut MaybeUninit<Box<warsim_rules>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_handle(out, error, || Ok(*required(statistics, "statistics")?.rules()))
}

/// How the games were dealt.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_statistics_dealer(
    statistics: Option<&warsim_statistics>,
    out: Option<&mut MaybeUninit<Box<warsim_dealer>>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_handle(out, error, || Ok(required(statistics, "statistics")?.dealer().clone()))
}

/// All the games, by outcome.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_statistics_outcomes(
    statistics: Option<&warsim_statistics>,
    out: Option<&mut MaybeUninit<warsim_outcomes>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || {
        let stats = required(statistics, "statistics")?;
        Ok(warsim_outcomes::new(stats.outcomes(), stats))
    })
}

/// The figure that a `WARSIM_COUNT_` names. Fails with ABSENT for a length if no game finished.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_statistics_count(
    statistics: Option<&warsim_statistics>,
    which: i32,
    out: Option<&mut MaybeUninit<u64>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || {
        let stats = required(statistics, "statistics")?;
        Ok(match which {
            WARSIM_COUNT_GAMES => stats.games(),
            WARSIM_COUNT_TOTAL_TURNS => stats.total_turns(),
            WARSIM_COUNT_TOTAL_CARDS => stats.total_cards(),
            WARSIM_COUNT_DEEPEST_WAR => stats.deepest_war().into(),
            WARSIM_COUNT_MIN_TURNS => finished(stats.min_turns())?,
            WARSIM_COUNT_MAX_TURNS => finished(stats.max_turns())?,
            WARSIM_COUNT_MEDIAN_TURNS => finished(stats.median_turns())?,
            WARSIM_COUNT_MODE_TURNS => finished(stats.mode_turns())?,
            WARSIM_COUNT_HIGHER_SUM_WON => of_two(stats.higher_sum_won())?,
            WARSIM_COUNT_LOWER_SUM_WON => of_two(stats.lower_sum_won())?,
            WARSIM_COUNT_EQUAL_SUMS => of_two(stats.equal_sums())?,
            _ => return Err(unknown(which, "WARSIM_COUNT_")),
        })
    })
}

/// The share of all the games that `games` make up. Fails with ABSENT if there are none or fewer.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_statistics_share(
    statistics: Option<&warsim_statistics>,
    games: u64,
    out: Option<&mut MaybeUninit<warsim_estimate>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || {
        let share = required(statistics, "statistics")?.outcomes().share(games);
        present(share, "too few games were played").map(|_| share.into())
    })
}

/// The standard deviation of the turns. Fails with ABSENT if too few games finished.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_statistics_turns_deviation(
    statistics: Option<&warsim_statistics>,
    out: Option<&mut MaybeUninit<f64>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || finished(required(statistics, "statistics")?.turns_deviation()))
}

/// The smallest length that at least this share of the finished games do not exceed.
/// Fails with LIMIT unless the share is from 0 to 1, and with ABSENT if no game finished.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_statistics_turns_quantile(
    statistics: Option<&warsim_statistics>,
    share: f64,
    out: Option<&mut MaybeUninit<u64>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || {
        if !(0.0..=1.0).contains(&share) {
            return Err(Error::limit(format!("a share must be from 0 to 1, not {share}")).into());
        }
        finished(required(statistics, "statistics")?.turns_quantile(share))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn warsim_statistics_free(statistics: Option<Box<warsim_statistics>>) {
    drop(statistics);
}
