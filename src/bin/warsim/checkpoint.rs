//! A run's `--save` file.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use warsim::Statistics;

use crate::batch::Request;
use crate::files::{Atomic, read_statistics};

const INTERVAL: Duration = Duration::from_secs(1);

/// What an earlier run saved at `path`, provided that it is the start of this one.
pub fn load(path: &Path, request: &Request) -> Result<Option<Statistics>> {
    if !path.is_file() {
        return Ok(None);
    }
    let saved = read_statistics(path)?;
    check_match(&saved, request).with_context(|| {
        format!("{} is left as it is, because it holds another run", path.display())
    })?;
    Ok(Some(saved))
}

fn check_match(saved: &Statistics, request: &Request) -> Result<()> {
    ensure!(*saved.rules() == request.run.rules, "its rules are {}", saved.rules());
    ensure!(*saved.dealer() == request.dealer, "it was dealt as {}", saved.dealer());
    let [range] = saved.ranges() else { bail!("it has several ranges of games") };
    ensure!(request.seed.is_none_or(|seed| seed == range.seed()), "its seed is {}", range.seed());
    ensure!(
        range.first_game() == request.run.first_game,
        "its first game is {}",
        range.first_game()
    );
    ensure!(
        range.games() <= request.games,
        "it has {} games, more than were asked for",
        range.games()
    );
    Ok(())
}

pub struct Checkpoint {
    file: Atomic,
    last_saved: Instant,
}

impl Checkpoint {
    /// A new file gets the `start` at once, so that even the earliest kill keeps the seed.
    pub fn open(path: &Path, start: &Statistics, is_new: bool) -> Result<Self> {
        let file = Atomic::new(path, [])?;
        if is_new {
            file.create(&start.to_bytes())?;
        }
        Ok(Self { file, last_saved: Instant::now() })
    }

    pub fn is_due(&self) -> bool {
        self.last_saved.elapsed() >= INTERVAL
    }

    pub fn save(&mut self, stats: &Statistics) -> Result<()> {
        self.file.replace(&stats.to_bytes())?;
        self.last_saved = Instant::now();
        Ok(())
    }
}
