//! Showing statistics as text, JSON and a plot; and `warsim merge`, which does nothing else.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use warsim::Statistics;

use crate::args::{Merge, Show};
use crate::atomic::Atomic;
use crate::input::read_statistics;
use crate::lengths::Lengths;
use crate::output::to_stdout;
use crate::records::{RECORD_KINDS, replay_command};
use crate::{interrupt, json, plot, words};

/// As many of each list as the report shows.
const REPLAYS: usize = 3;

pub fn merge(args: &Merge) -> Result<()> {
    let summary = Summary::new(&args.show, &args.files)?;
    let (first, others) = args.files.split_first().context("there are no files to merge")?;
    let mut stats = read_statistics(first)?;
    for path in others {
        stats
            .merge(&read_statistics(path)?)
            .with_context(|| format!("cannot merge {}", path.display()))?;
    }
    interrupt::defer();
    summary.draw(&stats).and(summary.print(&stats))
}

pub struct Summary {
    json: bool,
    pace: Option<f64>,
    plot: Option<Atomic>,
}

impl Summary {
    /// Checks that a plot can be written, and would replace none of the command's `other_files`.
    pub fn new<'a>(
        show: &Show,
        other_files: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<Self> {
        let plot = plot::file(&show.output, other_files)?;
        Ok(Self { json: show.output.json, pace: show.pace, plot })
    }

    pub fn draw(&self, stats: &Statistics) -> Result<()> {
        self.plot.as_ref().map_or(Ok(()), |file| file.replace(plot::of_batch(stats)?.as_bytes()))
    }

    pub fn print(&self, stats: &Statistics) -> Result<()> {
        to_stdout(|out| {
            if self.json {
                writeln!(out, "{}", json::statistics(stats, self.pace))
            } else {
                write_report(out, stats, self.pace)
            }
        })
    }
}

fn write_report(out: &mut dyn Write, stats: &Statistics, pace: Option<f64>) -> io::Result<()> {
    writeln!(out, "{stats}")?;
    write_minutes(out, stats, pace)?;
    let mut shown = Vec::new();
    for record in
        RECORD_KINDS.iter().flat_map(|&(kind, _)| stats.records(kind).iter().take(REPLAYS))
    {
        if shown.is_empty() {
            writeln!(out, "\nTo replay those games (--trace shows every turn)")?;
        }
        if !shown.contains(record) {
            writeln!(out, "  {}", replay_command(stats, record))?;
            shown.push(*record);
        }
    }
    Ok(())
}

fn write_minutes(out: &mut dyn Write, stats: &Statistics, pace: Option<f64>) -> io::Result<()> {
    let Some((seconds, minutes)) = pace.zip(Lengths::in_minutes(stats, pace)) else {
        return Ok(());
    };
    let left_out = words::left_out(stats.outcomes()).map(|games| format!(" (without {games})"));
    let left_out = left_out.unwrap_or_default();
    writeln!(out, "\nMinutes in won and drawn games, at {seconds} s a turn{left_out}")?;
    for (label, figure) in [
        ("Mean", minutes.mean),
        ("Median", minutes.median),
        ("90 % end within", minutes.p90),
        ("99 % end within", minutes.p99),
        ("Most", minutes.max),
    ] {
        writeln!(out, "  {label:16} {figure:20.1}")?;
    }
    Ok(())
}
