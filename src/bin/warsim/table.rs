//! A comparison as a table for people.

use std::io::{self, Write};

use indicatif::HumanCount;
use warsim::{Courses, Estimate, Seat, Statistics, parse_count};

use crate::labels::Labels;
use crate::lengths::Lengths;
use crate::words::percent;

/// Marks the error of a chance of 0 or 100 %, whose standard error would claim certainty.
const NONE_OR_ALL: &str = "*";

/// The figures of the runs so far.
pub struct Table {
    /// Those of the run with the most players.
    pub players: usize,
    /// A census has counts in place of shares, and no errors.
    pub is_exact: bool,
    pub pace: Option<f64>,
    /// Each has its heading's two lines, and then a cell for each run.
    pub columns: Vec<Vec<String>>,
}

impl Table {
    /// Every run must fill the same columns.
    pub fn add(&mut self, run: &Statistics) {
        let mut index = 0;
        let mut cell = |heading: [&str; 2], figure: Option<String>| {
            if self.is_exact && heading[1] == "±" {
                return;
            } else if index == self.columns.len() {
                self.columns.push(heading.map(String::from).into());
            }
            self.columns[index].push(figure.unwrap_or("-".into()));
            index += 1;
        };
        let (turns, all) = (Lengths::in_turns(run), run.outcomes());
        let whole = |turns: f64| HumanCount(turns as u64).to_string();
        cell(["Mean", "turns"], turns.map(|it| format!("{:.2}", it.mean)));
        cell(["", "±"], turns.and_then(|it| it.error).map(error));
        cell(["Median", "turns"], turns.map(|it| whole(it.median)));
        cell(["90 %", "within"], turns.map(|it| whole(it.p90)));
        cell(["99 %", "within"], turns.map(|it| whole(it.p99)));
        if self.pace.is_some() {
            let minutes = Lengths::in_minutes(run, self.pace);
            cell(["Mean", "minutes"], minutes.map(|it| format!("{:.1}", it.mean)));
            cell(["90 %", "minutes"], minutes.map(|it| format!("{:.1}", it.p90)));
        }
        let share = |games| match self.is_exact {
            true => Some(HumanCount(games).to_string()),
            false => (all.games() > 0).then(|| percent(games, all.games())),
        };
        let (wins, unit) = if self.is_exact { ("wins", "games") } else { ("wins %", "%") };
        for seat in (1..=self.players).map_while(Seat::new) {
            let is_taken = seat.number() <= run.dealer().seats().len();
            cell([&format!("Seat {seat}"), wins], share(all.wins(seat)).filter(|_| is_taken));
            cell(["", "±"], all.win_chance(seat).filter(|_| is_taken).and_then(error_of_chance));
        }
        cell(["Drawn", unit], share(all.draws()));
        cell(["Endless", unit], share(all.cycles()));
        cell(["Unfinished", unit], share(all.unfinished()));
        let Some(courses) = run.courses() else { return };
        for (heading, mean) in [
            (["Lead", "changes"], courses.mean_lead_changes()),
            (["Last in", "turn"], courses.mean_last_lead_change()),
        ] {
            cell(heading, mean.map(|it| format!("{:.2}", it.value())));
            cell(["", "±"], mean.and_then(|it| it.standard_error()).map(error));
        }
        let chance = comeback(courses);
        cell(["Down to 5", "wins %"], chance.map(|it| format!("{:.2}", 100.0 * it.value())));
        cell(["", "±"], chance.and_then(error_of_chance));
    }

    pub fn write(self, out: &mut dyn Write, labels: Labels) -> io::Result<()> {
        for aspect in &labels.shared {
            writeln!(out, "{:8} {}", aspect.name, aspect.values[0])?;
        }
        if let Some(seconds) = self.pace {
            writeln!(out, "Pace     {seconds} s a turn")?;
        }
        let labels = labels.varying.into_iter().map(|aspect| {
            let is_text = aspect.values.iter().any(|value| parse_count(value).is_err());
            padded([vec![String::new(), aspect.name], aspect.values].concat(), is_text)
        });
        let figures = self.columns.into_iter().map(|cells| padded(cells, false));
        let columns: Vec<_> = labels.chain(figures).collect();
        writeln!(out)?;
        for row in 0..columns[0].len() {
            let cells: Vec<_> = columns.iter().map(|column| &*column[row]).collect();
            writeln!(out, "{}", cells.join("  ").trim_end())?;
        }
        let errors = if self.is_exact { "" } else { " ± is one standard error." };
        writeln!(out, "\nLengths leave out endless and unfinished games.{errors}")?;
        if columns.iter().flatten().any(|cell| cell.ends_with(NONE_OR_ALL)) {
            let meaning = "With no wins or only wins, ± is the width of the 95 % interval.";
            writeln!(out, "{NONE_OR_ALL} {meaning}")?;
        }
        Ok(())
    }
}

/// Two decimals, or as many more as it takes not to read as 0.
fn error(error: f64) -> String {
    let decimals = if error > 0.0 { (-error.log10()).ceil().max(2.0) } else { 2.0 };
    format!("{error:.*}", decimals as usize)
}

fn error_of_chance(chance: Estimate) -> Option<String> {
    let (low, high) = chance.interval()?;
    Some(match chance.standard_error().filter(|&it| it > 0.0) {
        Some(standard_error) => error(100.0 * standard_error),
        None => error(100.0 * (high - low)) + NONE_OR_ALL,
    })
}

/// The one chance of a comeback that a comparison has room for.
pub fn comeback(courses: &Courses) -> Option<Estimate> {
    courses.win_chance_once_down_to(5)
}

fn padded(cells: Vec<String>, is_text: bool) -> Vec<String> {
    let width = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
    let pad = |cell| if is_text { format!("{cell:<width$}") } else { format!("{cell:>width$}") };
    cells.into_iter().map(pad).collect()
}
