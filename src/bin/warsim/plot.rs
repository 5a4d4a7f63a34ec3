//! Plots, as SVG.

use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context, Result};
use indicatif::HumanCount;
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use warsim::{Game, GameResult, Outcomes, Seat, Statistics};

use crate::args::Output;
use crate::atomic::Atomic;
use crate::output::{cannot_write, check_not_saved_run};

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

const FONT: &str = "sans-serif";
/// Okabe and Ito's blue and vermilion, which colour-blind readers can tell apart.
const COLOURS: [RGBColor; 2] = [RGBColor(0, 114, 178), RGBColor(213, 94, 0)];
const WIDTH: u32 = 960;
const MAX_BARS: u64 = 120;
const MAX_POINTS: u64 = 4000;
const MAX_SUBTITLE_CHARS: usize = 120;

/// The file for a plot, if one is asked for. It must be none of the command's `other_files`.
pub fn file<'a>(
    output: &Output,
    other_files: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<Option<Atomic>> {
    let Some(path) = &output.plot else { return Ok(None) };
    let file = Atomic::new(path, other_files)?;
    check_not_saved_run(path).with_context(|| cannot_write(path))?;
    Ok(Some(file))
}

/// A white page with a heading, as SVG.
fn page(
    height: u32,
    title: &str,
    subtitles: &[String],
    draw: impl FnOnce(&Area) -> Result<()>,
) -> Result<String> {
    let mut svg = String::new();
    let root = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
    root.fill(&WHITE)?;
    let mut body = root.margin(10, 5, 5, 15).titled(title, (FONT, 26))?;
    for subtitle in subtitles {
        let mut shown: String = subtitle.chars().take(MAX_SUBTITLE_CHARS).collect();
        if shown.len() < subtitle.len() {
            shown += "…";
        }
        body = body.titled(&shown, (FONT, 16))?;
    }
    draw(&body)?;
    root.present()?;
    drop((root, body));
    Ok(svg)
}

/// Axes with labels. Everything plotted is a whole number, so the ticks between have none.
fn chart<'a, 'b>(
    area: &'a Area<'b>,
    title: &str,
    (x_label, x): (&str, Range<f64>),
    (y_label, y): (&str, Range<f64>),
) -> Result<Chart<'a, 'b>> {
    let tick = |value: &f64| match value {
        _ if value.fract() != 0.0 => String::new(),
        ..0.0 => value.to_string(),
        _ => HumanCount(*value as u64).to_string(),
    };
    let mut builder = ChartBuilder::on(area);
    builder.caption(title, (FONT, 19)).margin(12).x_label_area_size(44).y_label_area_size(84);
    let mut chart = builder.build_cartesian_2d(x, y)?;
    let mut mesh = chart.configure_mesh();
    mesh.x_desc(x_label).y_desc(y_label).label_style((FONT, 15)).x_labels(9).y_labels(7);
    mesh.x_label_formatter(&tick)
        .y_label_formatter(&tick)
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.1))
        .draw()?;
    Ok(chart)
}

pub fn of_batch(stats: &Statistics) -> Result<String> {
    let title = format!("{} games of War", HumanCount(stats.games()));
    let mut seeds: Vec<_> = stats.ranges().iter().map(|range| range.seed().to_string()).collect();
    seeds.dedup();
    let seeds = stats
        .dealer()
        .census_size()
        .map_or(format!("Seed {}; ", seeds.join(", ")), |_| String::new());
    page(
        760,
        &title,
        &[format!("Rules: {}", stats.rules()), format!("{seeds}{}", stats.dealer())],
        |body| {
            let (top, bottom) = body.split_vertically(330);
            let (left, right) = bottom.split_horizontally(WIDTH * 6 / 11);
            lengths(&top, stats)?;
            // In a sample, a handful of games that all went one way would pass for a certainty.
            let fewest_games = if stats.dealer().census_size().is_some() {
                1
            } else {
                (stats.games() / 100).min(30)
            };
            chances(
                &left,
                "By hand sum",
                "Player 1's lead in sum of ranks",
                fewest_games,
                stats.by_sum_difference(),
            )?;
            let by_top_cards = stats.by_top_cards().map(|(cards, games)| (cards.into(), games));
            chances(
                &right,
                "By aces",
                "Player 1's cards of the top rank",
                fewest_games,
                by_top_cards,
            )
        },
    )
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
                "Length: mean {:.1}, median {}, longest {}",
                mean.value(),
                HumanCount(median),
                HumanCount(most)
            )
        }
        _ => "Length: no game was won or drawn".into(),
    };
    let x_label = match longer {
        0 => "Turns".into(),
        _ => format!("Turns ({} longer games are not shown)", HumanCount(longer)),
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
    let point = |(value, games): (i64, Outcomes)| {
        let chance = games.win_chance(Seat::FIRST)?;
        (games.games() >= fewest_games).then_some((
            value as f64,
            100.0 * chance.value(),
            100.0 * chance.standard_error().unwrap_or(0.0),
        ))
    };
    let points: Vec<_> = rows.filter_map(point).collect();
    let (low, high) =
        points.first().zip(points.last()).map_or((0.0, 0.0), |(first, last)| (first.0, last.0));
    let pad = ((high - low) * 0.03).max(0.5);
    let mut chart =
        chart(area, title, (x_label, low - pad..high + pad), ("Player 1 wins (%)", 0.0..100.0))?;
    chart.draw_series(points.iter().map(|&(x, y, error)| {
        PathElement::new([(x, y - error), (x, y + error)], COLOURS[0].mix(0.5))
    }))?;
    let radius = if points.len() > 20 { 2 } else { 5 };
    chart.draw_series(
        points.iter().map(|&(x, y, _)| Circle::new((x, y), radius, COLOURS[0].filled())),
    )?;
    Ok(())
}

pub fn of_game(mut game: Game, result: &GameResult, source: Option<&str>) -> Result<String> {
    let deal = game.deal().clone();
    let subtitles =
        [format!("Rules: {}", game.rules()), source.map_or_else(|| deal.to_string(), Into::into)];
    let stride = result.turns().div_ceil(MAX_POINTS);
    let mut lines = vec![Vec::new(); deal.seats().len()];
    loop {
        let is_last = game.turns() == result.turns();
        if is_last || game.turns().is_multiple_of(stride) {
            for (line, seat) in lines.iter_mut().zip(deal.seats()) {
                line.push((
                    game.turns() as f64,
                    (game.hand(seat).len() + game.pile(seat).len()) as f64,
                ));
            }
        }
        if is_last || game.step().is_none() {
            break;
        }
    }
    let cards = deal.seats().map(|seat| deal.hand(seat).len()).sum::<usize>() as f64;
    page(520, "A game of War", &subtitles, |body| {
        let mut chart = chart(
            body,
            &result.to_string(),
            ("Turn", 0.0..result.turns() as f64),
            ("Cards held", 0.0..cards),
        )?;
        for ((seat, line), colour) in deal.seats().zip(lines).zip(COLOURS) {
            let style = colour.stroke_width(2);
            let series = chart.draw_series(LineSeries::new(line, style))?;
            series
                .label(format!("Player {seat}"))
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
        }
        let mut legend = chart.configure_series_labels();
        Ok(legend
            .position(SeriesLabelPosition::UpperLeft)
            .label_font((FONT, 15))
            .background_style(WHITE.mix(0.8))
            .draw()?)
    })
}
