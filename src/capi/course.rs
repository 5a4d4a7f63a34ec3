//! The course of one game, and the courses of a batch.

use std::mem::MaybeUninit;

use super::constants::unknown;
use super::error::warsim_error;
use super::game::warsim_game;
use super::guard::*;
use super::pointers::*;
use super::seats::{WARSIM_SEAT_SLOTS, by_seat};
use super::statistics::{finished, warsim_estimate, warsim_statistics};
use super::status::*;
use super::tables::{bin, warsim_bin};
use crate::{Courses, Estimate};

// The fields of `warsim_course`.
/// How often one leader gave way to another.
pub const WARSIM_COURSE_LEAD_CHANGES: i32 = 1;
/// The turn of the last lead change, or 0.
pub const WARSIM_COURSE_LAST_LEAD_CHANGE: i32 = 2;
/// The fewest cards that a player ever had.
pub const WARSIM_COURSE_FEWEST_HELD: i32 = 3;
/// The most cards that a player ever had.
pub const WARSIM_COURSE_MOST_HELD: i32 = 4;

/// How a game went. Each field is what its `WARSIM_COURSE_` says. Cards are counted at the start
/// and after each turn, side pile included, and the leader is the one player with the most.
#[repr(C)]
pub struct warsim_course {
    pub lead_changes: u64,
    pub last_lead_change: u64,
    pub fewest_held: [u32; WARSIM_SEAT_SLOTS],
    pub most_held: [u32; WARSIM_SEAT_SLOTS],
    pub reserved: [u64; 4],
}

/// The players whose fewest cards, or whose most, were exactly `cards`.
#[repr(C)]
pub struct warsim_held_row {
    pub cards: u64,
    /// Every seat of every won or drawn game counts as one.
    pub players: u64,
    pub wins: u64,
    /// For all who were ever down to, or up to, so many cards: this row and those beyond it.
    pub win_chance: warsim_estimate,
}

const _: () = assert!(size_of::<warsim_course>() == 112 && size_of::<warsim_held_row>() == 48);

/// The course of the whole game, however far this one was stepped. Fails with INVALID if won cards
/// were ordered, since those turns cannot be played again.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_game_course(
    game: Option<&warsim_game>,
    out: Option<&mut MaybeUninit<warsim_course>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || {
        let game = &required(game, "game")?.0;
        let course = game.course()?;
        Ok(warsim_course {
            lead_changes: course.lead_changes(),
            last_lead_change: course.last_lead_change(),
            fewest_held: by_seat(game.seats(), |seat| course.fewest_held(seat)),
            most_held: by_seat(game.seats(), |seat| course.most_held(seat)),
            reserved: [0; 4],
        })
    })
}

fn courses(statistics: Option<&warsim_statistics>) -> Result<&Courses, Failure> {
    present(required(statistics, "statistics")?.0.courses(), "the batch did not ask for the course")
}

const OF_THE_LEAD: &str = "WARSIM_COURSE_ of the lead";

/// Lists each value of `WARSIM_COURSE_LEAD_CHANGES` or `WARSIM_COURSE_LAST_LEAD_CHANGE` that occurs
/// in the won and drawn games, in rising order, as `turns`. Like the next two functions, it fails
/// with ABSENT unless the batch had `warsim_batch_set_course`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_statistics_course_counts(
    statistics: Option<&warsim_statistics>,
    which: i32,
    items: *mut warsim_bin,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a buffer as the conventions say.
    unsafe { Buffer::new(items, capacity) }.answer(count, error, || match which {
        WARSIM_COURSE_LEAD_CHANGES => Ok(courses(statistics)?.lead_changes().map(bin).collect()),
        WARSIM_COURSE_LAST_LEAD_CHANGE => {
            Ok(courses(statistics)?.last_lead_changes().map(bin).collect())
        }
        _ => Err(unknown(which, OF_THE_LEAD)),
    })
}

/// The mean of `warsim_statistics_course_counts`. Fails with ABSENT if no game finished.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_statistics_course_mean(
    statistics: Option<&warsim_statistics>,
    which: i32,
    out: Option<&mut MaybeUninit<warsim_estimate>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || {
        let mean = match which {
            WARSIM_COURSE_LEAD_CHANGES => courses(statistics)?.mean_lead_changes(),
            WARSIM_COURSE_LAST_LEAD_CHANGE => courses(statistics)?.mean_last_lead_change(),
            _ => return Err(unknown(which, OF_THE_LEAD)),
        };
        Ok(finished(mean)?.into())
    })
}

/// Lists the players by `WARSIM_COURSE_FEWEST_HELD` or `WARSIM_COURSE_MOST_HELD`, for each number
/// of cards that occurs, in rising order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_statistics_course_wins(
    statistics: Option<&warsim_statistics>,
    which: i32,
    items: *mut warsim_held_row,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    let row = |(cards, players, wins): (u32, u64, u64), chance: Option<Estimate>| {
        let win_chance = chance.map(Into::into).unwrap_or_default();
        warsim_held_row { cards: cards.into(), players, wins, win_chance }
    };
    // SAFETY: the caller passes a buffer as the conventions say.
    unsafe { Buffer::new(items, capacity) }.answer(count, error, || {
        let all = courses(statistics)?;
        Ok(match which {
            WARSIM_COURSE_FEWEST_HELD => {
                all.by_fewest_held().map(|it| row(it, all.win_chance_once_down_to(it.0))).collect()
            }
            WARSIM_COURSE_MOST_HELD => {
                all.by_most_held().map(|it| row(it, all.win_chance_once_up_to(it.0))).collect()
            }
            _ => return Err(unknown(which, "WARSIM_COURSE_ of the cards held")),
        })
    })
}
