//! The plot of a batch: how long its games were, and who won them.

use anyhow::Result;
use indicatif::HumanCount;
use plotters::prelude::*;
use warsim::{Outcomes, Seat, Statistics};

use super::course;
use super::page::{Area, COLOURS, WIDTH, chart, page};
use crate::words::{counted, left_out};

const MAX_BARS: u64 = 120;

pub fn of_batch(stats: &Statistics) -> Result<String> {
    let title = format!("{} of War", counted(stats.games(), "game"));
    let mut seeds: Vec<_> = stats.ranges().iter().map(|range| range.seed().to_string()).collect();
    seeds.dedup();
    let seeds = stats
        .dealer()
        .census_size()
        .map_or(format!("Seed {}; ", seeds.join(", ")), |_| String::new());
    let all = stats.outcomes();
    let outcomes = format!(
        "{} won, {} drawn, {} endless, {} unfinished",
        HumanCount(all.finished() - all.draws()),
        HumanCount(all.draws()),
        HumanCount(all.cycles()),
        HumanCount(all.unfinished())
    );
    let mut subtitles =
        vec![format!("Rules: {}", stats.rules()), format!("{seeds}{}", stats.dealer()), outcomes];
    subtitles.extend(stats.strategy().map(|name| format!("Strategy: {name}")));
    // In a sample, a handful of games that all went one way would pass for a certainty.
    let is_census = stats.dealer().census_size().is_some();
    let fewest_games = if is_census { 1 } else { (stats.games() / 100).min(30) };
    let course_height = stats.courses().map_or(0, |_| course::HEIGHT);
    page(680 + course_height, &title, &subtitles, |body| {
        let (body, below) = body.split_vertically(body.dim_in_pixel().1 - course_height);
        if let Some(courses) = stats.courses() {
            let cards = stats.dealer().deck().cards().len() as u32;
            course::draw(&below, courses, cards, fewest_games)?;
        }
        let (top, bottom) = body.split_vertically(330);
        let (left, right) = bottom.split_horizontally(WIDTH * 6 / 11);
        lengths(&top, stats)?;
        if stats.compares_sums() {
            let x_label = "Player 1's lead in sum of ranks";
            chances(&left, "By hand sum", x_label, fewest_games, stats.by_sum_difference())?;
        } else {
            wins_by_seat(&left, stats)?;
        }
        let top_rank = stats.dealer().deck().top_rank_name();
        let (title, x_label) = (format!("By {top_rank}"), format!("Player 1's {top_rank}"));
        let by_top_cards = stats.by_top_cards().map(|(cards, games)| (cards.into(), games));
        chances(&right, &title, &x_label, fewest_games, by_top_cards)
    })
}

/// A seat's chance of winning at `x`, and its standard error, in per cent.
fn point(x: f64, games: Outcomes, seat: Seat) -> Option<(f64, f64, f64)> {
    let chance = games.win_chance(seat)?;
    Some((x, 100.0 * chance.value(), 100.0 * chance.standard_error().unwrap_or(0.0)))
}

fn wins_by_seat(area: &Area, stats: &Statistics) -> Result<()> {
    let bar = |seat: Seat| point(seat.number() as f64, stats.outcomes(), seat);
    let bars: Vec<_> = stats.dealer().seats().filter_map(bar).collect();
    let tallest = bars.iter().map(|(_, y, error)| y + error).fold(1.0, f64::max);
    let seats = 0.4..stats.dealer().seats().len() as f64 + 0.6;
    let mut chart = chart(area, "By seat", ("Player", seats), ("Wins (%)", 0.0..tallest * 1.1))?;
    for (x, y, error) in bars {
        chart
            .draw_series([Rectangle::new([(x - 0.35, 0.0), (x + 0.35, y)], COLOURS[0].filled())])?;
        chart.draw_series([PathElement::new([(x, y - error), (x, y + error)], BLACK)])?;
    }
    Ok(())
}

fn lengths(area: &Area, stats: &Statistics) -> Result<()> {
    let bulk = stats.turns_quantile(0.999).unwrap_or(1);
    // Odd and even lengths are not equally likely, so a bar of odd width would make a comb.
    let width = if bulk <= MAX_BARS { 1 } else { bulk.div_ceil(MAX_BARS).next_multiple_of(2) };
    let mut bars = vec![0; bulk.div_ceil(width) as usize];
    let mut longer = 0;
    for (turns, games) in stats.lengths() {
        *bars.get_mut(((turns - 1) / width) as usize).unwrap_or(&mut longer) += games;
    }
    let title = match (stats.mean_turns(), stats.median_turns(), stats.max_turns()) {
        (Some(mean), Some(median), Some(most)) => {
            format!(
                "Length of {}: mean {:.1}, median {}, longest {}",
                counted(stats.outcomes().finished(), "finished game"),
                mean.value(),
                HumanCount(median),
                HumanCount(most)
            )
        }
        _ => "Length: no game was won or drawn".into(),
    };
    let longer = (longer > 0).then(|| counted(longer, "longer game"));
    let not_shown: Vec<_> = left_out(stats.outcomes()).into_iter().chain(longer).collect();
    let x_label = match not_shown.join("; ").as_str() {
        "" => "Turns".into(),
        games => format!("Turns (not shown: {games})"),
    };
    let y_label = if width == 1 { "Games".into() } else { format!("Games per {width} turns") };
    let edge = |bar: usize| (bar as u64 * width) as f64 + 0.5;
    let tallest = bars.iter().copied().fold(1, u64::max) as f64;
    let mut chart = chart(
        area,
        &title,
        (&x_label, 0.0..edge(bars.len()) + 0.5),
        (&y_label, 0.0..tallest * 1.05),
    )?;
    let bar = |(index, &games): (usize, &u64)| {
        Rectangle::new([(edge(index), 0.0), (edge(index + 1), games as f64)], COLOURS[0].filled())
    };
    chart.draw_series(bars.iter().enumerate().map(bar))?;
    Ok(())
}

/// Player 1's chance of winning, with a line of one standard error each way.
fn chances(
    area: &Area,
    title: &str,
    x_label: &str,
    fewest_games: u64,
    rows: impl Iterator<Item = (i64, Outcomes)>,
) -> Result<()> {
    let rows = rows.filter(|(_, games)| games.games() >= fewest_games);
    let points: Vec<_> =
        rows.filter_map(|(x, games)| point(x as f64, games, Seat::FIRST)).collect();
    let (low, high) =
        points.first().zip(points.last()).map_or((0.0, 0.0), |(first, last)| (first.0, last.0));
    let pad = ((high - low) * 0.03).max(0.5);
    let mut chart =
        chart(area, title, (x_label, low - pad..high + pad), ("Player 1 wins (%)", 0.0..100.0))?;
    let radius = if points.len() > 20 { 2 } else { 5 };
    for (x, y, error) in points {
        let error_line = PathElement::new([(x, y - error), (x, y + error)], COLOURS[0].mix(0.5));
        chart.draw_series([error_line])?;
        chart.draw_series([Circle::new((x, y), radius, COLOURS[0].filled())])?;
    }
    Ok(())
}
