//! One row for each game. No field needs quoting.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use warsim::{BatchGame, Outcome, Seat};

use crate::output::Stream;

const HEADER: &str = "seed,game,hand_sum1,hand_sum2,top_cards1,top_cards2,turns,cards,war_turns,deepest_war,outcome,winner,lead_in,period";

pub struct Csv(Stream);

impl Csv {
    pub fn create(path: &Path) -> Result<Self> {
        let mut out = Stream::create(path, [])?;
        out.write(|out| writeln!(out, "{HEADER}").and_then(|()| out.flush()))?;
        Ok(Self(out))
    }

    pub fn write(&mut self, game: &BatchGame) -> Result<()> {
        self.0.write(|out| write_row(out, game))
    }

    pub fn flush(&mut self) -> Result<()> {
        self.0.flush()
    }
}

fn write_row(out: &mut dyn Write, game: &BatchGame) -> io::Result<()> {
    let result = game.result();
    write!(out, "{},{},", game.seed(), game.game())?;
    for feature in [BatchGame::hand_sum, BatchGame::top_cards] {
        write!(out, "{},{},", feature(game, Seat::FIRST), feature(game, Seat::SECOND))?;
    }
    let wars = result.wars().first().unwrap_or(&0);
    write!(
        out,
        "{},{},{wars},{},{},",
        result.turns(),
        result.cards(),
        result.deepest_war(),
        result.outcome().name()
    )?;
    match result.outcome() {
        Outcome::Win(seat) => writeln!(out, "{seat},,"),
        Outcome::Cycle { lead_in, period } => writeln!(out, ",{lead_in},{period}"),
        _ => writeln!(out, ",,"),
    }
}
