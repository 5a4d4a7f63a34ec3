//! One row for each game. No field needs quoting.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use warsim::{BatchGame, Outcome, Seat};

use crate::files::is_dash;

const HEADER: &str = "seed,game,hand_sum1,hand_sum2,top_cards1,top_cards2,turns,cards,wars,deepest_war,outcome,winner,lead_in,period";

pub struct Csv {
    out: BufWriter<Box<dyn Write>>,
    failure: String,
}

impl Csv {
    pub fn create(path: &Path) -> Result<Self> {
        let (out, failure): (Box<dyn Write>, _) = if is_dash(path) {
            (Box::new(io::stdout()), "cannot write to standard output".into())
        } else {
            let failure = format!("cannot write {}", path.display());
            (Box::new(File::create(path).context(failure.clone())?), failure)
        };
        let mut csv = Self { out: BufWriter::with_capacity(1 << 16, out), failure };
        writeln!(csv.out, "{HEADER}")?;
        csv.flush()?;
        Ok(csv)
    }

    pub fn write(&mut self, game: &BatchGame) -> Result<()> {
        write_row(&mut self.out, game).with_context(|| self.failure.clone())
    }

    pub fn flush(&mut self) -> Result<()> {
        self.out.flush().with_context(|| self.failure.clone())
    }
}

fn write_row(out: &mut impl Write, game: &BatchGame) -> io::Result<()> {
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
