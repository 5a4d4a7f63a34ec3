//! Statistics: merging, storing, and the single figures.

use super::*;
use crate::{Estimate, Outcomes, Statistics};

/// All the games.
pub const WARSIM_COUNT_GAMES: i32 = 1;
/// The turns of all won and drawn games. Like what follows, it leaves out the other games.
pub const WARSIM_COUNT_TOTAL_TURNS: i32 = 2;
/// The cards laid by one player.
pub const WARSIM_COUNT_TOTAL_CARDS: i32 = 3;
/// The most ties in one turn.
pub const WARSIM_COUNT_DEEPEST_WAR: i32 = 4;
/// The fewest turns.
pub const WARSIM_COUNT_MIN_TURNS: i32 = 5;
/// The most turns.
pub const WARSIM_COUNT_MAX_TURNS: i32 = 6;
/// The 0.5 quantile of the turns.
pub const WARSIM_COUNT_MEDIAN_TURNS: i32 = 7;
/// The commonest number of turns, and the smallest of several.
pub const WARSIM_COUNT_MODE_TURNS: i32 = 8;
/// The games won by the player who was dealt the higher sum of ranks. Like the next two, it is
/// ABSENT with more than two players.
pub const WARSIM_COUNT_HIGHER_SUM_WON: i32 = 9;
/// The games won by the player who was dealt the lower sum of ranks.
pub const WARSIM_COUNT_LOWER_SUM_WON: i32 = 10;
/// The games of any outcome in which both players were dealt the same sum.
pub const WARSIM_COUNT_EQUAL_SUMS: i32 = 11;

/// A mean or a share. Copy it whole, or it loses what `warsim_estimate_interval` needs.
#[derive(Default)]
#[repr(C)]
pub struct warsim_estimate {
    pub value: f64,
    /// 0 where there is none.
    pub standard_error: f64,
    /// 1, or 0 for a census, which is no sample, and for a single game.
    pub has_standard_error: i32,
    /// For a share, the size of the sample, in a form that only the library reads.
    pub reserved: i32,
}

impl From<Estimate> for warsim_estimate {
    fn from(estimate: Estimate) -> Self {
        let error = estimate.standard_error();
        Self {
            value: estimate.value(),
            standard_error: error.unwrap_or(0.0),
            has_standard_error: error.is_some().into(),
            // The four bytes that the layout has left hold the sample's size to seven digits.
            reserved: estimate.share_of.map_or(0, |games| (games as f32).to_bits().cast_signed()),
        }
    }
}

fn estimate_of(given: &warsim_estimate) -> Estimate {
    let games = f32::from_bits(given.reserved.cast_unsigned());
    Estimate {
        value: given.value,
        standard_error: (given.has_standard_error != 0).then_some(given.standard_error),
        share_of: (games >= 1.0).then_some(games.into()),
    }
}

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
        let estimate = estimate_of(required(estimate, "estimate")?);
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

/// The 95 % interval of an estimate that the library gave. For a share it is Wilson's, which is
/// honest at none or all of the games, where the standard error is 0. For a mean it is 1.96
/// standard errors to either side. Fails with ABSENT for a census, and for the mean of one game.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_estimate_interval(
    estimate: Option<&warsim_estimate>,
    out: Option<&mut MaybeUninit<warsim_interval>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || {
        let estimate = estimate_of(required(estimate, "estimate")?);
        let (low, high) = present(estimate.interval(), "this estimate has no interval")?;
        Ok(warsim_interval { low, high })
    })
}

/// A set of games, counted by outcome.
#[repr(C)]
pub struct warsim_outcomes {
    pub games: u64,
    pub wins: [u64; WARSIM_SEAT_SLOTS],
    pub draws: u64,
    pub cycles: u64,
    pub unfinished: u64,
    /// Each player's wins over all the games in the set. All zeros if it is empty.
    pub win_chance: [warsim_estimate; WARSIM_SEAT_SLOTS],
    pub reserved: [u64; 4],
}

const _: () = assert!(size_of::<warsim_estimate>() == 24 && size_of::<warsim_outcomes>() == 320);

impl warsim_outcomes {
    /// Some or all of the games of `stats`.
    pub(super) fn new(outcomes: Outcomes, stats: &Statistics) -> Self {
        Self {
            games: outcomes.games(),
            wins: by_seat(stats.dealer().seats(), |seat| outcomes.wins(seat)),
            draws: outcomes.draws(),
            cycles: outcomes.cycles(),
            unfinished: outcomes.unfinished(),
            win_chance: by_seat(stats.dealer().seats(), |seat| {
                outcomes.win_chance(seat).map(Into::into).unwrap_or_default()
            }),
            reserved: [0; 4],
        }
    }
}

pub(super) fn finished<T>(value: Option<T>) -> Result<T, Failure> {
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
/// gives the same bytes on every platform. Statistics that began in 1.0.0 may lack a list of
/// records, so their bytes can differ from those of the same games played now.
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

/// The name of the strategy that steered the games. Fails with ABSENT if none did.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_statistics_strategy(
    statistics: Option<&warsim_statistics>,
    out: Option<&mut MaybeUninit<*mut c_char>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    new_text(out, error, || {
        let name = required(statistics, "statistics")?.strategy();
        present(name, "the games were not steered")
    })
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
        Ok(present(share, "too few games were played")?.into())
    })
}

/// The mean number of turns. Fails with ABSENT if no game finished.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_statistics_mean_turns(
    statistics: Option<&warsim_statistics>,
    out: Option<&mut MaybeUninit<warsim_estimate>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || Ok(finished(required(statistics, "statistics")?.mean_turns())?.into()))
}

/// The mean of `warsim_statistics_first_outs`. Fails with ABSENT if that list is empty.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_statistics_mean_first_out(
    statistics: Option<&warsim_statistics>,
    out: Option<&mut MaybeUninit<warsim_estimate>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || {
        let mean = required(statistics, "statistics")?.mean_first_out();
        Ok(present(mean, "no game of three or more players had a first player go out")?.into())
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
            let message = format!("a share must be from 0 to 1, not {share}");
            return Err(Failure::new(WARSIM_ERROR_LIMIT, message));
        }
        finished(required(statistics, "statistics")?.turns_quantile(share))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn warsim_statistics_free(statistics: Option<Box<warsim_statistics>>) {
    drop(statistics);
}
