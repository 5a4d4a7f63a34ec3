//! The part of a batch's plot that shows comebacks and lead changes.

use anyhow::Result;
use plotters::prelude::*;
use warsim::{Courses, Estimate};

use super::page::{Area, COLOURS, WIDTH, chart, legend, line};

pub const HEIGHT: u32 = 370;
const MAX_BARS: u64 = 60;

/// A chance that rests on fewer than `fewest_players` is left out.
pub fn draw(area: &Area, courses: &Courses, cards: u32, fewest_players: u64) -> Result<()> {
    let (charts, below) = area.split_vertically(HEIGHT - 30);
    let (left, right) = charts.split_horizontally(WIDTH * 6 / 11);
    let x = ("Cards held", 0.0..cards.into());
    let mut chances = chart(&left, "Comebacks", x, ("The player wins (%)", 0.0..100.0))?;
    let down = curve(courses.by_fewest_held(), fewest_players, |cards| {
        courses.win_chance_once_down_to(cards)
    });
    let up = curve(courses.by_most_held().rev(), fewest_players, |cards| {
        courses.win_chance_once_up_to(cards)
    });
    for (series, (name, points)) in
        [("Once down to", down), ("Once up to", up)].into_iter().enumerate()
    {
        let dot = |&point| Circle::new(point, 2, COLOURS[series].filled());
        chances.draw_series(points.iter().map(dot))?;
        chances.draw_series(line(series, points))?;
        legend(&below, (150 + 180 * series as i32, 2), series, &[name.into()])?;
    }
    lead_changes(&right, courses)
}

/// Each chance covers its own row and all those before it.
fn curve(
    rows: impl Iterator<Item = (u32, u64, u64)>,
    fewest_players: u64,
    chance: impl Fn(u32) -> Option<Estimate>,
) -> Vec<(f64, f64)> {
    let mut so_far = 0;
    let point = |(cards, players, _)| {
        so_far += players;
        let chance = chance(cards).filter(|_| so_far >= fewest_players)?;
        Some((cards.into(), 100.0 * chance.value()))
    };
    rows.filter_map(point).collect()
}

fn lead_changes(area: &Area, courses: &Courses) -> Result<()> {
    let most = courses.lead_changes().next_back().map_or(0, |(changes, _)| changes);
    let width = most / MAX_BARS + 1;
    let mut bars = vec![0.0; (most / width + 1) as usize];
    courses.lead_changes().for_each(|(it, games)| bars[(it / width) as usize] += games as f64);
    let mean = courses.mean_lead_changes().map(|mean| format!(": mean {:.1}", mean.value()));
    let y_label = if width == 1 { "Games".into() } else { format!("Games per {width} changes") };
    let edge = |bar: usize| (bar as u64 * width) as f64 - 0.5;
    let mut chart = chart(
        area,
        &format!("Lead changes{}", mean.unwrap_or_default()),
        ("Changes in a game", edge(0)..edge(bars.len())),
        (&y_label, 0.0..1.05 * bars.iter().copied().fold(1.0, f64::max)),
    )?;
    chart.draw_series(bars.iter().enumerate().map(|(bar, &games)| {
        Rectangle::new([(edge(bar), 0.0), (edge(bar + 1), games)], COLOURS[0].filled())
    }))?;
    Ok(())
}
