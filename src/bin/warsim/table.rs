//! A comparison as a table for people.

use std::io::{self, Write};

use indicatif::HumanCount;
use warsim::{Outcomes, Statistics, parse_count};

use crate::labels::Labels;
use crate::lengths::Lengths;
use crate::words::percent;

struct Column {
    /// The heading's two lines, and then a cell for each run.
    cells: Vec<String>,
    is_text: bool,
}

impl Column {
    fn new(heading: [&str; 2], cells: impl IntoIterator<Item = String>, is_text: bool) -> Self {
        Self { cells: heading.map(String::from).into_iter().chain(cells).collect(), is_text }
    }

    fn padded(&self, row: usize) -> String {
        let width = self.cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
        let cell = &self.cells[row];
        if self.is_text { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
    }
}

pub fn write(
    out: &mut dyn Write,
    runs: &[Statistics],
    labels: &Labels,
    pace: Option<f64>,
) -> io::Result<()> {
    for aspect in &labels.shared {
        writeln!(out, "{:8} {}", aspect.name, aspect.values[0])?;
    }
    if let Some(seconds) = pace {
        writeln!(out, "Pace     {seconds} s a turn")?;
    }
    let labels = labels.varying.iter().map(|aspect| {
        let is_text = aspect.values.iter().any(|value| parse_count(value).is_err());
        Column::new(["", &aspect.name], aspect.values.clone(), is_text)
    });
    let columns: Vec<_> = labels.chain(lengths(runs, pace)).chain(shares(runs)).collect();
    writeln!(out)?;
    for row in 0..runs.len() + 2 {
        let cells: Vec<_> = columns.iter().map(|column| column.padded(row)).collect();
        writeln!(out, "{}", cells.join("  ").trim_end())?;
    }
    writeln!(
        out,
        "\nLengths leave out endless and unfinished games. ± is the mean's standard error."
    )
}

fn lengths(runs: &[Statistics], pace: Option<f64>) -> Vec<Column> {
    let turns: Vec<_> = runs.iter().map(Lengths::in_turns).collect();
    let minutes: Vec<_> = runs.iter().map(|run| Lengths::in_minutes(run, pace)).collect();
    let column = |heading, lengths: &[Option<Lengths>], cell: &dyn Fn(Lengths) -> String| {
        Column::new(heading, lengths.iter().map(|it| it.map_or("-".into(), cell)), false)
    };
    let whole = |turns: f64| HumanCount(turns as u64).to_string();
    let error = |it: Lengths| it.error.map_or("-".into(), |it| format!("{it:.2}"));
    let mut columns = vec![
        column(["Mean", "turns"], &turns, &|it| format!("{:.2}", it.mean)),
        column(["", "±"], &turns, &error),
        column(["Median", "turns"], &turns, &|it| whole(it.median)),
        column(["90 %", "within"], &turns, &|it| whole(it.p90)),
        column(["99 %", "within"], &turns, &|it| whole(it.p99)),
    ];
    if pace.is_some() {
        columns.extend([
            column(["Mean", "minutes"], &minutes, &|it| format!("{:.1}", it.mean)),
            column(["90 %", "minutes"], &minutes, &|it| format!("{:.1}", it.p90)),
        ]);
    }
    columns
}

fn shares(runs: &[Statistics]) -> Vec<Column> {
    let column = |heading: [&str; 2], count: &dyn Fn(&Statistics) -> Option<u64>| {
        let cell = |run: &Statistics| {
            let count = count(run).filter(|_| run.games() > 0);
            count.map_or("-".into(), |count| percent(count, run.games()))
        };
        Column::new(heading, runs.iter().map(cell), false)
    };
    let seats = runs.iter().map(|run| run.dealer().seats()).max_by_key(ExactSizeIterator::len);
    let wins = seats.into_iter().flatten().map(|seat| {
        column([&format!("Seat {seat}"), "wins %"], &|run| {
            run.dealer().seats().any(|taken| taken == seat).then(|| run.outcomes().wins(seat))
        })
    });
    let other = |name, count: fn(&Outcomes) -> u64| {
        column([name, "%"], &|run| Some(count(&run.outcomes())))
    };
    wins.chain([
        other("Drawn", Outcomes::draws),
        other("Endless", Outcomes::cycles),
        other("Unfinished", Outcomes::unfinished),
    ])
    .collect()
}
