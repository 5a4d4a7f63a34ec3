//! The statistics as a report for people.

use std::fmt::{self, Formatter};

use super::{Estimate, Outcomes, RecordKind, Statistics};
use crate::Seat;
use crate::game::result::WAR_DEPTHS;
use crate::text::{counted, grouped};

const MAX_RANGES: usize = 8;
const MAX_PERIODS: usize = 12;
const MAX_RECORDS: usize = 3;
const MAX_BANDS: i64 = 13;
const HISTOGRAM_ROWS: u64 = 16;
const BAR_WIDTH: u128 = 36;
const LABEL_AND_FIGURE_WIDTH: usize = 36;

impl fmt::Display for Statistics {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write_heading(f)?;
        if self.games() == 0 {
            return write!(f, "\n\nNo games were played.");
        }
        self.write_outcomes(f)?;
        if self.outcomes().finished() > 0 {
            self.write_turns(f)?;
            self.write_histogram(f)?;
            self.write_wars(f)?;
        }
        self.write_periods(f)?;
        self.write_chances(f)?;
        self.write_records(f)
    }
}

/// A label, a figure and a remark, in columns.
fn row(f: &mut Formatter<'_>, label: &str, figure: &str, remark: &str) -> fmt::Result {
    let width = LABEL_AND_FIGURE_WIDTH.saturating_sub(label.len());
    write!(f, "\n{}", format!("  {label} {figure:>width$}  {remark}").trim_end())
}

fn section(f: &mut Formatter<'_>, title: &str) -> fmt::Result {
    write!(f, "\n\n{title}")
}

fn percent(share: Option<Estimate>) -> String {
    let Some(Estimate { value, standard_error }) = share else { return String::new() };
    let scaled = Estimate {
        value: value * 100.0,
        standard_error: standard_error.map(|error| error * 100.0),
    };
    let decimals = scaled.decimals().max(3);
    let error = scaled
        .standard_error
        .filter(|&error| error > 0.0)
        .map(|error| format!(" ± {error:.decimals$}"));
    format!(
        "{:width$.decimals$} %{}",
        scaled.value,
        error.unwrap_or_default(),
        width = decimals + 4
    )
}

/// The first of 1, 2, 5, 10, 20, 50 and so on that is at least `least`.
fn round_width(least: u64) -> u64 {
    let mut widths = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    widths.find(|&width| width >= least).unwrap_or(least)
}

fn span<T: PartialEq + fmt::Display>(from: T, to: T) -> String {
    if from == to { from.to_string() } else { format!("{from} to {to}") }
}

impl Statistics {
    fn write_heading(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Rules    {}\nDealing  {}\nGames    {}",
            self.rules,
            self.dealer,
            grouped(self.games())
        )?;
        if let Some(deals) = self.dealer.census_size() {
            write!(f, " of {} distinct deals", grouped(deals))?;
        }
        for range in self.ranges.iter().take(MAX_RANGES) {
            let numbers = match range.games {
                0 => "no games".into(),
                1 => format!("game {}", range.first_game),
                games => {
                    format!("games {} to {}", range.first_game, range.first_game + (games - 1))
                }
            };
            if self.is_sample() {
                write!(f, "\nSeed     {}, {numbers}", range.seed)?;
            } else {
                write!(f, "\nRange    {numbers}")?;
            }
        }
        match self.ranges.len().saturating_sub(MAX_RANGES) {
            0 => Ok(()),
            more => write!(f, "\n         and {more} more"),
        }
    }

    fn write_outcomes(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let all = self.outcomes();
        section(
            f,
            if self.is_sample() { "Outcomes (± is one standard error)" } else { "Outcomes" },
        )?;
        for (label, games) in [
            ("Player 1 won", all.wins(Seat::FIRST)),
            ("Player 2 won", all.wins(Seat::SECOND)),
            ("Draws", all.draws()),
            ("Cycles", all.cycles()),
            ("Unfinished", all.unfinished()),
            ("Higher sum won", self.higher_sum_won()),
            ("Lower sum won", self.lower_sum_won()),
            ("Equal sums", self.equal_sums()),
        ] {
            row(f, label, &grouped(games), &percent(all.share(games).filter(|_| games > 0)))?;
        }
        Ok(())
    }

    fn write_turns(&self, f: &mut Formatter<'_>) -> fmt::Result {
        section(f, "Turns in won and drawn games")?;
        if let Some(mean) = self.mean_turns() {
            let decimals = mean.decimals();
            let error = mean.standard_error.map(|error| format!("± {error:.decimals$}"));
            row(f, "Mean", &format!("{:.decimals$}", mean.value), &error.unwrap_or_default())?;
        }
        if let Some(deviation) = self.turns_deviation() {
            row(f, "Standard deviation", &format!("{deviation:.2}"), "")?;
        }
        let (turns, with_war) = (self.total_turns(), self.tally.wars[0]);
        for (label, count) in [
            ("Fewest", self.min_turns()),
            ("Mode", self.mode_turns()),
            ("Median", self.median_turns()),
            ("90 % end within", self.turns_quantile(0.9)),
            ("99 % end within", self.turns_quantile(0.99)),
            ("Most", self.max_turns()),
            ("Turns without a war", Some(turns - with_war)),
            ("Turns with a war", Some(with_war)),
            ("Cards laid by each", Some(self.total_cards())),
        ] {
            row(f, label, &count.map(grouped).unwrap_or_default(), "")?;
        }
        Ok(())
    }

    fn write_histogram(&self, f: &mut Formatter<'_>) -> fmt::Result {
        // The last row takes the long tail, which would otherwise squeeze the rest into one.
        let bulk = self.turns_quantile(0.99).unwrap_or(1);
        let width = round_width(bulk.div_ceil(HISTOGRAM_ROWS));
        let tail = bulk.div_ceil(width);
        let mut rows = vec![0; tail as usize + 1];
        self.lengths()
            .for_each(|(turns, games)| rows[((turns - 1) / width).min(tail) as usize] += games);
        rows.pop_if(|games| *games == 0);
        let tallest = rows.iter().copied().max().map_or(1, u128::from);
        section(f, "Games by length")?;
        for (index, games) in (0..).zip(rows) {
            let label = match index * width {
                below if index == tail => format!("over {}", grouped(below)),
                below => span(grouped(below + 1), grouped(below + width)),
            };
            let bar = "#".repeat((u128::from(games) * BAR_WIDTH).div_ceil(tallest) as usize);
            row(f, &label, &grouped(games), &bar)?;
        }
        Ok(())
    }

    fn write_wars(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.wars().is_empty() {
            return Ok(());
        }
        section(f, "Wars by depth (the first column is cumulative: depth 1 includes double wars)")?;
        row(f, "Ties in the turn", "at least", &format!("{:>15}", "exactly"))?;
        for (index, &at_least) in self.wars().iter().enumerate() {
            let exactly = match self.wars().get(index + 1) {
                Some(deeper) => grouped(at_least - deeper),
                None if self.deepest_war() as usize > WAR_DEPTHS => String::new(),
                None => grouped(at_least),
            };
            row(f, &(index + 1).to_string(), &grouped(at_least), &format!("{exactly:>15}"))?;
        }
        row(f, "Deepest war", &self.deepest_war().to_string(), "")
    }

    fn write_periods(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut periods: Vec<_> = self.periods().collect();
        if periods.is_empty() {
            return Ok(());
        }
        // A census is a reference, so it lists them all.
        let shown = if self.is_sample() { MAX_PERIODS.min(periods.len()) } else { periods.len() };
        periods.sort_by_key(|&(_, cycles)| !cycles);
        let (common, rare) = periods.split_at_mut(shown);
        common.sort_unstable();
        section(f, "Cycles by period")?;
        common
            .iter()
            .try_for_each(|&(period, cycles)| row(f, &grouped(period), &grouped(cycles), ""))?;
        match rare.iter().map(|&(_, cycles)| cycles).sum::<u64>() {
            0 => Ok(()),
            cycles => row(f, &format!("{} rarer", grouped(rare.len())), &grouped(cycles), ""),
        }
    }

    fn write_chances(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let chance = |f: &mut Formatter<'_>, label: String, games: Outcomes| {
            row(f, &label, &grouped(games.games()), &percent(games.win_chance(Seat::FIRST)))
        };
        section(f, "Games, and player 1's chance of winning, by player 1's lead in sum of ranks")?;
        let rows: Vec<_> = self.by_sum_difference().collect();
        let spread = rows.last().zip(rows.first()).map_or(0, |(last, first)| last.0 - first.0);
        let width = round_width((spread / MAX_BANDS) as u64) as i64;
        let band = |lead: i64| lead.signum() * ((lead.abs() + width - 1) / width);
        for rows in rows.chunk_by(|a, b| band(a.0) == band(b.0)) {
            let games =
                Outcomes::sum(rows.iter().map(|(_, games)| &games.counts), self.is_sample());
            chance(f, span(rows[0].0, rows[rows.len() - 1].0), games)?;
        }
        section(f, "Games, and player 1's chance of winning, by player 1's top cards (aces)")?;
        self.by_top_cards().try_for_each(|(cards, games)| chance(f, cards.to_string(), games))
    }

    fn write_records(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (kind, title) in [
            (RecordKind::MostTurns, "Longest games by turns"),
            (RecordKind::MostCards, "Longest games by cards"),
            (RecordKind::FewestTurns, "Shortest games"),
            (RecordKind::FirstCycles, "First cycles"),
        ] {
            for (place, record) in self.records(kind).iter().take(MAX_RECORDS).enumerate() {
                if place == 0 {
                    section(f, title)?;
                }
                let seed = if self.is_sample() {
                    format!("seed {}, ", record.seed)
                } else {
                    String::new()
                };
                let (turns, cards) = (counted(record.turns, "turn"), counted(record.cards, "card"));
                write!(f, "\n  {seed}game {}: {turns}, {cards}, {}", record.game, record.outcome)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_figure_stays_in_line_while_it_can_and_always_apart_from_its_label() {
        let line = |figure| fmt::from_fn(|f| row(f, "Turns with a war", figure, "")).to_string();
        assert_eq!(line("1,000,000,000,000").len(), line("1").len());
        assert_eq!(line(&grouped(u64::MAX)), "\n  Turns with a war 18,446,744,073,709,551,615");
    }
}
