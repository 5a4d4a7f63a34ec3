//! Showing statistics as text, JSON and a plot; and `warsim merge`, which does nothing else.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use warsim::Statistics;

use crate::args::{Merge, Output};
use crate::atomic::Atomic;
use crate::input::read_statistics;
use crate::output::to_stdout;
use crate::records::{RECORD_KINDS, replay_command};
use crate::{interrupt, json, plot};

/// As many of each list as the report shows.
const REPLAYS: usize = 3;

pub fn merge(args: &Merge) -> Result<()> {
    let summary = Summary::new(&args.output, &args.files)?;
    let (first, others) = args.files.split_first().context("there are no files to merge")?;
    let mut stats = read_statistics(first)?;
    for path in others {
        stats
            .merge(&read_statistics(path)?)
            .with_context(|| format!("cannot merge {}", path.display()))?;
    }
    interrupt::defer()?;
    summary.draw(&stats).and(summary.print(&stats))
}

pub struct Summary {
    json: bool,
    plot: Option<Atomic>,
}

impl Summary {
    /// Checks that a plot can be written, and would replace none of the command's `other_files`.
    pub fn new<'a>(
        output: &Output,
        other_files: impl IntoIterator<Item = &'a PathBuf>,
    ) -> Result<Self> {
        let plot = plot::file(output, other_files)?;
        Ok(Self { json: output.json, plot })
    }

    pub fn draw(&self, stats: &Statistics) -> Result<()> {
        self.plot.as_ref().map_or(Ok(()), |file| file.replace(plot::of_batch(stats)?.as_bytes()))
    }

    pub fn print(&self, stats: &Statistics) -> Result<()> {
        to_stdout(|out| {
            if self.json {
                writeln!(out, "{}", json::statistics(stats))
            } else {
                write_report(out, stats)
            }
        })
    }
}

fn write_report(out: &mut dyn Write, stats: &Statistics) -> io::Result<()> {
    writeln!(out, "{stats}")?;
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
