//! What all plots share: the page, the axes and the colours.

use std::ops::Range;

use anyhow::Result;
use indicatif::HumanCount;
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

pub type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type Chart<'a, 'b> =
    ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

pub const FONT: &str = "sans-serif";
/// Okabe and Ito's colours, which colour-blind readers can tell apart. Their yellow is too faint
/// for a line, so grey takes its place.
pub const COLOURS: [RGBColor; 8] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
    RGBColor(153, 153, 153),
];
pub const WIDTH: u32 = 960;
pub const LINE_HEIGHT: u32 = 20;
/// So many characters fit across the page in a wide font.
const LINE_CHARS: usize = 112;
const MAX_LINES: usize = 3;
const TITLE_HEIGHT: u32 = 48;

/// A white page as SVG, with a heading above a body of the given height.
pub fn page(
    body_height: u32,
    title: &str,
    subtitles: &[String],
    draw: impl FnOnce(&Area) -> Result<()>,
) -> Result<String> {
    let lines: Vec<_> = subtitles.iter().flat_map(|subtitle| wrapped(subtitle)).collect();
    let height = TITLE_HEIGHT + lines.len() as u32 * LINE_HEIGHT + body_height;
    let mut svg = String::new();
    let root = SVGBackend::with_string(&mut svg, (WIDTH, height)).into_drawing_area();
    root.fill(&WHITE)?;
    let mut body = root.margin(10, 5, 5, 15).titled(title, (FONT, 26))?;
    for line in lines {
        body = body.titled(&line, (FONT, 16))?;
    }
    draw(&body)?;
    root.present()?;
    drop((root, body));
    Ok(svg)
}

/// Breaks a text at spaces and commas into lines that fit. A very long one ends in an ellipsis.
pub fn wrapped(text: &str) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.split_inclusive([' ', ',']) {
        let last = lines.len() - 1;
        if lines[last].len() + word.len() <= LINE_CHARS {
            lines[last] += word;
        } else if lines.len() < MAX_LINES {
            lines.push(word.into());
        } else {
            lines[last] += "…";
            break;
        }
    }
    lines
}

/// A short line in the style of each series, and its name. There must be room for all the names.
pub fn legend(area: &Area, (x, y): (i32, i32), series: usize, name: &[String]) -> Result<()> {
    let middle = y + LINE_HEIGHT as i32 / 3;
    for piece in line(series, vec![(x, middle), (x + 32, middle)]) {
        area.draw(&piece)?;
    }
    for (line, top) in name.iter().zip((y..).step_by(LINE_HEIGHT as usize)) {
        area.draw_text(line, &(FONT, 16).into(), (x + 40, top))?;
    }
    Ok(())
}

/// The line of a series. Once the colours have run out, they come again in ever shorter dashes.
pub fn line<Point: Clone + 'static>(
    series: usize,
    points: Vec<Point>,
) -> DashedLineSeries<std::vec::IntoIter<Point>, u32> {
    let dash = [u32::MAX >> 8, 10, 3][series / COLOURS.len() % 3];
    DashedLineSeries::new(points, dash, 4, COLOURS[series % COLOURS.len()].stroke_width(2))
}

/// Axes with labels. Only whole numbers are written at the ticks.
pub fn chart<'a, 'b>(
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
