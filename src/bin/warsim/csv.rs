//! The CSV forms. `docs/command.md` lists the columns. A new one must go at the end of its row.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use warsim::{AtLimit, Batch, BatchGame, GameResult, Outcome, Seat, Statistics, Won};

use crate::args::Output;
use crate::lengths::Lengths;
use crate::output::Stream;
use crate::paths::is_dash;

const RESULT_COLUMNS: &str = "turns,cards,war_turns,deepest_war,outcome,winner,lead_in,period";

/// Whether the rows take the place of the usual text on standard output.
pub fn takes_stdout(csv: Option<&Path>, output: &Output) -> Result<bool> {
    let takes_stdout = csv.is_some_and(is_dash);
    ensure!(!(takes_stdout && output.json), "--csv - and --json cannot share standard output");
    Ok(takes_stdout)
}

/// A row for each game of a batch.
pub struct GameRows {
    out: Stream,
    /// The seats with a column `held`. Between two players it says little unless cards are counted.
    holders: Vec<Seat>,
}

impl GameRows {
    pub fn create(path: &Path, batch: &Batch) -> Result<Self> {
        let (seats, rules) = (batch.get_dealer().seats(), batch.get_rules());
        let has_held =
            seats.len() > 2 || rules.at_limit() == AtLimit::Count || rules.won() == Won::Aside;
        let holders: Vec<_> = seats.filter(|_| has_held).collect();
        let mut out = Stream::create(path, [])?;
        out.write(|out| {
            write!(out, "seed,game,hand_sum1,hand_sum2,top_cards1,top_cards2,{RESULT_COLUMNS}")?;
            write_ending_names(out, &holders)?;
            for name in ["hand_sum", "top_cards"] {
                holders.iter().skip(2).try_for_each(|seat| write!(out, ",{name}{seat}"))?;
            }
            writeln!(out).and_then(|()| out.flush())
        })?;
        Ok(Self { out, holders })
    }

    pub fn write(&mut self, game: &BatchGame) -> Result<()> {
        let features = [BatchGame::hand_sum, BatchGame::top_cards];
        self.out.write(|out| {
            write!(out, "{},{}", game.seed(), game.game())?;
            for feature in features {
                write!(out, ",{},{}", feature(game, Seat::FIRST), feature(game, Seat::SECOND))?;
            }
            write_result(out, game.result())?;
            write_ending(out, game.result(), &self.holders)?;
            for feature in features {
                let mut later_seats = self.holders.iter().skip(2);
                later_seats.try_for_each(|&seat| write!(out, ",{}", feature(game, seat)))?;
            }
            writeln!(out)
        })
    }

    pub fn flush(&mut self) -> Result<()> {
        self.out.flush()
    }
}

/// A file's deals may differ in their number of players, so every seat has its columns.
pub fn write_deal_header(out: &mut dyn Write) -> io::Result<()> {
    write!(out, "seed,game,players,{RESULT_COLUMNS}")?;
    write_ending_names(out, &all_seats())?;
    writeln!(out)
}

pub fn write_deal_row(
    out: &mut dyn Write,
    seed: Option<u64>,
    game: u64,
    result: &GameResult,
) -> io::Result<()> {
    seed.map_or(Ok(()), |seed| write!(out, "{seed}"))?;
    write!(out, ",{game},{}", result.seats().len())?;
    write_result(out, result)?;
    write_ending(out, result, &all_seats())?;
    writeln!(out)
}

pub fn write_comparison_header(out: &mut dyn Write) -> io::Result<()> {
    write!(out, "rules,deck,players,seed,games")?;
    for unit in ["turns", "minutes"] {
        write!(out, ",mean_{unit},error_{unit},median_{unit},p90_{unit},p99_{unit}")?;
    }
    write!(out, ",draw_share,cycle_share,unfinished_share")?;
    all_seats().iter().try_for_each(|seat| write!(out, ",win_share{seat}"))?;
    writeln!(out)
}

pub fn write_comparison_row(
    out: &mut dyn Write,
    run: &Statistics,
    pace: Option<f64>,
) -> io::Result<()> {
    let (dealer, all) = (run.dealer(), run.outcomes());
    let (players, seed) = (dealer.seats().len(), run.ranges()[0].seed());
    // Rules and decks print with commas and spaces, but never with quotes.
    write!(out, "\"{}\",\"{:#}\",{players},{seed},{}", run.rules(), dealer.deck(), run.games())?;
    for lengths in [Lengths::in_turns(run), Lengths::in_minutes(run, pace)] {
        let figures =
            lengths.map_or([None; 5], |Lengths { mean, error, median, p90, p99, .. }| {
                [Some(mean), error, Some(median), Some(p90), Some(p99)]
            });
        figures.into_iter().try_for_each(|figure| write_field(out, figure))?;
    }
    let wins = all_seats().map(|seat| (seat.number() <= players).then(|| all.wins(seat)));
    for games in [all.draws(), all.cycles(), all.unfinished()].map(Some).into_iter().chain(wins) {
        write_field(out, games.and_then(|games| all.share(games)).map(|share| share.value()))?;
    }
    writeln!(out)
}

fn all_seats() -> [Seat; 8] {
    std::array::from_fn(|index| Seat::new(index + 1).unwrap_or(Seat::FIRST))
}

/// A comma and then the value, if there is one.
fn write_field(out: &mut dyn Write, value: Option<impl Display>) -> io::Result<()> {
    match value {
        Some(value) => write!(out, ",{value}"),
        None => out.write_all(b","),
    }
}

fn write_result(out: &mut dyn Write, result: &GameResult) -> io::Result<()> {
    let (turns, cards, wars) =
        (result.turns(), result.cards(), result.wars().first().unwrap_or(&0));
    write!(out, ",{turns},{cards},{wars},{},{}", result.deepest_war(), result.outcome().name())?;
    match result.outcome() {
        Outcome::Win(seat) => write!(out, ",{seat},,"),
        Outcome::Cycle { lead_in, period } => write!(out, ",,{lead_in},{period}"),
        _ => write!(out, ",,,"),
    }
}

fn write_ending_names(out: &mut dyn Write, seats: &[Seat]) -> io::Result<()> {
    seats.iter().try_for_each(|seat| write!(out, ",held{seat}"))?;
    if seats.len() > 2 {
        seats.iter().try_for_each(|seat| write!(out, ",went_out{seat}"))?;
        write!(out, ",first_out")?;
    }
    Ok(())
}

fn write_ending(out: &mut dyn Write, result: &GameResult, seats: &[Seat]) -> io::Result<()> {
    for &seat in seats {
        write_field(out, (seat.number() <= result.seats().len()).then(|| result.held(seat)))?;
    }
    if seats.len() > 2 {
        seats.iter().try_for_each(|&seat| write_field(out, result.went_out(seat)))?;
        write_field(out, result.first_out())?;
    }
    Ok(())
}
