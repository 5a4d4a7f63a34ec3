//! Showing statistics as text, JSON and a plot; and `warsim merge`, which does nothing else.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use warsim::{Deck, Record, RecordKind, Rules, Statistics};

use crate::args::{Merge, Output};
use crate::files::{Atomic, read_statistics, to_stdout};
use crate::{json, plot};

/// Each list of records, with its name in JSON.
pub const RECORD_KINDS: [(RecordKind, &str); 4] = [
    (RecordKind::MostTurns, "most_turns"),
    (RecordKind::MostCards, "most_cards"),
    (RecordKind::FewestTurns, "fewest_turns"),
    (RecordKind::FirstCycles, "first_cycles"),
];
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
        let plot = output.plot.as_deref().map(|path| Atomic::new(path, other_files)).transpose()?;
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

pub fn replay_command(stats: &Statistics, record: &Record) -> String {
    let (dealer, game) = (stats.dealer(), record.game());
    let is_census = dealer.census_size().is_some();
    let numbering = if is_census { "--census".into() } else { format!("--seed {}", record.seed()) };
    let mut command = format!("warsim play {numbering} --game {game}");
    // Rules and cards print without any character that a shell would act on, apart from spaces.
    let mut option = |name: &str, value: String| {
        let quote = if value.contains(' ') { "\"" } else { "" };
        command += &format!(" --{name} {quote}{value}{quote}");
    };
    if *stats.rules() != Rules::KRIG {
        option("rules", stats.rules().to_string());
    }
    match dealer.hands() {
        Some(hands) => option("hands", hands.to_string()),
        None if dealer.deck() != Deck::standard() => option("deck", dealer.deck().to_string()),
        None => {}
    }
    command
}
