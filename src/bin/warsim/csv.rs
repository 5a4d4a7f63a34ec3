//! One row for each game. No field needs quoting.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use warsim::{BatchGame, Outcome, Seat};

use crate::files::{is_dash, is_saved_run, write_failure};

const HEADER: &str = "seed,game,hand_sum1,hand_sum2,top_cards1,top_cards2,turns,cards,war_turns,deepest_war,outcome,winner,lead_in,period";

pub struct Csv {
    out: BufWriter<Box<dyn Write>>,
    path: PathBuf,
}

impl Csv {
    pub fn create(path: &Path) -> Result<Self> {
        ensure!(
            !is_saved_run(path),
            "{} is left as it is, because it holds a saved run",
            path.display()
        );
        let failure = |cause| write_failure(path, cause);
        let out: Box<dyn Write> = if is_dash(path) {
            Box::new(io::stdout())
        } else {
            Box::new(File::create(path).map_err(failure)?)
        };
        let mut out = BufWriter::with_capacity(1 << 16, out);
        writeln!(out, "{HEADER}").and_then(|()| out.flush()).map_err(failure)?;
        Ok(Self { out, path: path.into() })
    }

    pub fn write(&mut self, game: &BatchGame) -> Result<()> {
        write_row(&mut self.out, game).map_err(|cause| write_failure(&self.path, cause))
    }

    pub fn flush(&mut self) -> Result<()> {
        self.out.flush().map_err(|cause| write_failure(&self.path, cause))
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
