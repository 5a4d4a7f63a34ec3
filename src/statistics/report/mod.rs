//! The statistics as a report for people.

mod course;
mod layout;

use std::fmt::{self, Formatter};

use super::{Outcomes, RecordKind, Statistics};
use crate::game::result::WAR_DEPTHS;
use crate::text::{counted, grouped};
use crate::{AtLimit, Known, Seat, War};
use layout::{mean_row, percent, round_width, row, section, span};

const MAX_RANGES: usize = 8;
const MAX_PERIODS: usize = 12;
const MAX_RECORDS: usize = 3;
const MAX_BANDS: i64 = 13;
const HISTOGRAM_ROWS: u64 = 16;
const BAR_WIDTH: u128 = 36;

impl fmt::Display for Statistics {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write_heading(f)?;
        if self.games() == 0 {
            return write!(f, "\n\nNo games were played.");
        }
        if matches!(self.dealer.continues(), Some((_, Known::Order))) && !self.rules.has_chance() {
            section(f, "The order is fixed and the rules have no chance, so all games are alike.")?;
        }
        self.write_outcomes(f)?;
        if self.outcomes().finished() > 0 {
            self.write_turns(f)?;
            self.write_histogram(f)?;
            self.write_wars(f)?;
            self.courses().map_or(Ok(()), |courses| self.write_course(f, courses))?;
        } else {
            section(f, "No game was won or drawn, so there are no lengths.")?;
        }
        self.write_first_outs(f)?;
        self.write_periods(f)?;
        self.write_chances(f)?;
        if self.strategy.is_some() { Ok(()) } else { self.write_records(f) }
    }
}

fn chance_row(f: &mut Formatter<'_>, label: &str, games: Outcomes) -> fmt::Result {
    row(f, label, &grouped(games.games()), &percent(games.win_chance(Seat::FIRST)))
}

impl Statistics {
    fn write_heading(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "Rules    {}", self.rules)?;
        self.strategy().map_or(Ok(()), |name| writeln!(f, "Strategy {name}"))?;
        write!(f, "Dealing  {}\nGames    {}", self.dealer, grouped(self.games()))?;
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
        for seat in self.dealer.seats() {
            self.write_games(f, &format!("Player {seat} won"), all.wins(seat))?;
        }
        self.write_games(f, "Draws", all.draws())?;
        match self.rules.at_limit() {
            AtLimit::Unfinished => {
                self.write_games(f, "Cycles", all.cycles())?;
                self.write_games(f, "Unfinished", all.unfinished())?;
            }
            AtLimit::Count => {
                let longest = self.lengths().next_back().filter(|it| it.0 == self.rules.limit());
                self.write_games(f, "Played to the limit", longest.map_or(0, |(_, games)| games))?;
            }
        }
        let (Some(higher), Some(lower), Some(equal)) =
            (self.higher_sum_won(), self.lower_sum_won(), self.equal_sums())
        else {
            return row(f, "Higher sum won", "n/a", "sums are compared only with two players");
        };
        self.write_games(f, "Higher sum won", higher)?;
        self.write_games(f, "Lower sum won", lower)?;
        self.write_games(f, "Equal sums", equal)
    }

    /// A number of games, and their share of all.
    fn write_games(&self, f: &mut Formatter<'_>, label: &str, games: u64) -> fmt::Result {
        row(f, label, &grouped(games), &percent(self.outcomes().share(games).filter(|_| games > 0)))
    }

    /// Starts a section that covers the won and drawn games, and says which others it leaves out.
    fn section_of_finished(&self, f: &mut Formatter<'_>, title: &str) -> fmt::Result {
        section(f, title)?;
        let all = self.outcomes();
        let others = [(all.cycles(), "cycle"), (all.unfinished(), "unfinished game")];
        let others = others.iter().filter(|(games, _)| *games > 0);
        match others.map(|&(games, noun)| counted(games, noun)).collect::<Vec<_>>().join(" and ") {
            none if none.is_empty() => Ok(()),
            others => write!(f, " (leaving out {others})"),
        }
    }

    fn write_turns(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.section_of_finished(f, "Turns in won and drawn games")?;
        mean_row(f, self.mean_turns())?;
        if let Some(deviation) = self.turns_deviation() {
            row(f, "Standard deviation", &format!("{deviation:.2}"), "")?;
        }
        let (turns, with_war) = (self.total_turns(), self.tally.wars[0]);
        let war = if self.rules.war() == War::None { "tie" } else { "war" };
        for (label, count) in [
            ("Fewest", self.min_turns()),
            ("Mode", self.mode_turns()),
            ("Median", self.median_turns()),
            ("90 % end within", self.turns_quantile(0.9)),
            ("99 % end within", self.turns_quantile(0.99)),
            ("Most", self.max_turns()),
            (&format!("Turns without a {war}"), Some(turns.saturating_sub(with_war))),
            (&format!("Turns with a {war}"), Some(with_war)),
        ] {
            row(f, label, &count.map(grouped).unwrap_or_default(), "")?;
        }
        let cards = grouped(self.total_cards());
        match self.dealer.seats().len() {
            2 => row(f, "Cards laid by each", &cards, ""),
            _ => row(f, "Cards laid", &cards, "by whoever laid the most in each round"),
        }
    }

    fn write_first_outs(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if !self.tally.shape.counts_first_outs {
            return Ok(());
        }
        let first_outs = &self.tally.first_outs;
        section(f, "Turns until the first player is out, in all games in which one is")?;
        mean_row(f, self.mean_first_out())?;
        for (label, share) in [("Fewest", 0.0), ("Median", 0.5), ("90 % within", 0.9)] {
            first_outs.quantile(share).map_or(Ok(()), |it| row(f, label, &grouped(it), ""))?;
        }
        if let Some(&(turns, _)) = first_outs.bins().last() {
            row(f, "Most", &grouped(turns), "")?;
        }
        self.write_games(f, "Games with nobody out", self.games() - first_outs.count())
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
        self.section_of_finished(f, "Games by length")?;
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
        if self.wars().is_empty() || self.rules.war() == War::None {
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
        // The commonest come first.
        let mut periods: Vec<_> =
            self.periods().map(|(period, cycles)| (!cycles, period)).collect();
        if periods.is_empty() {
            return Ok(());
        }
        // A census is a reference, so it lists them all.
        let shown = if self.is_sample() { MAX_PERIODS.min(periods.len()) } else { periods.len() };
        periods.sort_unstable();
        periods.iter_mut().for_each(|it| *it = (it.1, !it.0));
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
        if self.compares_sums() {
            self.write_chances_by_sum(f)?;
        }
        let top = self.dealer.deck().top_rank_name();
        section(
            f,
            &format!("Games, and player 1's chance of winning, by player 1's top cards ({top})"),
        )?;
        self.by_top_cards().try_for_each(|(cards, games)| chance_row(f, &cards.to_string(), games))
    }

    fn write_chances_by_sum(&self, f: &mut Formatter<'_>) -> fmt::Result {
        section(f, "Games, and player 1's chance of winning, by player 1's lead in sum of ranks")?;
        let rows: Vec<_> = self.by_sum_difference().collect();
        let spread = rows.last().zip(rows.first()).map_or(0, |(last, first)| last.0 - first.0);
        let width = round_width((spread / MAX_BANDS) as u64) as i64;
        let band = |lead: i64| lead.signum() * ((lead.abs() + width - 1) / width);
        for rows in rows.chunk_by(|a, b| band(a.0) == band(b.0)) {
            let games =
                Outcomes::sum(rows.iter().map(|(_, games)| &games.counts[..]), self.is_sample());
            chance_row(f, &span(rows[0].0, rows[rows.len() - 1].0), games)?;
        }
        Ok(())
    }

    fn write_records(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (kind, title) in [
            (RecordKind::MostTurns, "Longest games by turns"),
            (RecordKind::MostCards, "Longest games by cards"),
            (RecordKind::FewestTurns, "Shortest games"),
            (RecordKind::FirstCycles, "First cycles"),
            (RecordKind::LongestPeriods, "Cycles with the longest periods"),
        ] {
            if !self.has_records(kind) {
                section(f, title)?;
                write!(f, "\n  not known: some of these games were stored without this list")?;
            }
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
