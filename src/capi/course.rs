//! The course of one game, and the courses of a batch.

use super::prelude::*;
use super::statistics::warsim_estimate;
use crate::{Courses, Estimate};

/// How a game went. Cards are counted at the start and after each turn, side pile included, and the
/// leader is the one player with the most.
#[repr(C)]
pub struct warsim_course {
    /// How often one leader gave way to another.
    pub lead_changes: u64,
    /// The turn of the last lead change, or 0.
    pub last_lead_change: u64,
    /// The fewest cards that each player ever had.
    pub fewest_held: [u32; 8],
    /// The most cards that each player ever had.
    pub most_held: [u32; 8],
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
    pub reserved: [u64; 2],
}

/// ---- The course of games ----
///
/// The course of the whole game, however far this one was stepped. Fails with INVALID if won cards
/// were ordered, since those turns cannot be played again.
#[unsafe(no_mangle)]
pub extern "C" fn warsim_game_course(
    game: Option<&warsim_game>,
    out: Option<&mut MaybeUninit<warsim_course>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    answer(out, error, || {
        let game = required(game, "game")?;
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

pub(super) fn courses(statistics: Option<&warsim_statistics>) -> Result<&Courses, Failure> {
    present(required(statistics, "statistics")?.courses(), "the batch did not follow the course")
}

fn held_row((cards, players, wins): (u32, u64, u64), chance: Option<Estimate>) -> warsim_held_row {
    warsim_held_row {
        cards: cards.into(),
        players,
        wins,
        win_chance: chance.into(),
        reserved: [0; 2],
    }
}

/// Lists the players by the fewest cards that they ever had, in rising order. This function and the
/// next fail with ABSENT unless the batch followed the course.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_statistics_by_fewest_held(
    statistics: Option<&warsim_statistics>,
    items: *mut warsim_held_row,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a buffer as the conventions say.
    unsafe { Buffer::new(items, capacity) }.answer(count, error, || {
        let courses = courses(statistics)?;
        Ok(courses
            .by_fewest_held()
            .map(|row| held_row(row, courses.win_chance_once_down_to(row.0))))
    })
}

/// Lists the players by the most cards that they ever had, in rising order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn warsim_statistics_by_most_held(
    statistics: Option<&warsim_statistics>,
    items: *mut warsim_held_row,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
    error: Option<&mut MaybeUninit<warsim_error>>,
) -> warsim_status {
    // SAFETY: the caller passes a buffer as the conventions say.
    unsafe { Buffer::new(items, capacity) }.answer(count, error, || {
        let courses = courses(statistics)?;
        Ok(courses.by_most_held().map(|row| held_row(row, courses.win_chance_once_up_to(row.0))))
    })
}
