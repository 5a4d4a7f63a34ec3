//! A run's `--save` file.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use warsim::{Dealer, Statistics};

use crate::args::Run;
use crate::atomic::Atomic;
use crate::input::read_statistics;

const INTERVAL: Duration = Duration::from_secs(1);

/// The games that the command asks for.
pub struct Request<'a> {
    pub dealer: Dealer,
    pub games: u64,
    pub seed: Option<u64>,
    pub run: &'a Run,
}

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
    let [range] = saved.ranges() else { bail!("it has several ranges of games") };
    let checks = [
        (*saved.rules() == request.run.rules, format!("its rules are {}", saved.rules())),
        (*saved.dealer() == request.dealer, format!("it was dealt as {}", saved.dealer())),
        (
            request.seed.is_none_or(|seed| seed == range.seed()),
            format!("its seed is {}", range.seed()),
        ),
        (
            range.first_game() == request.run.first_game,
            format!("its first game is {}", range.first_game()),
        ),
        (
            range.games() <= request.games,
            format!("it has {} games, more than were asked for", range.games()),
        ),
    ];
    let differences: Vec<_> =
        checks.into_iter().filter(|(holds, _)| !holds).map(|(_, difference)| difference).collect();
    ensure!(differences.is_empty(), differences.join("; "));
    Ok(())
}

pub struct Checkpoint {
    file: Atomic,
    last_saved: Instant,
    /// What this run last knew the file to hold.
    contents: Vec<u8>,
}

impl Checkpoint {
    /// A new file gets the `start` at once, so that even the earliest kill keeps the seed.
    pub fn open(path: &Path, start: &Statistics, is_new: bool) -> Result<Self> {
        let (file, contents) = (Atomic::new(path, [])?, start.to_bytes());
        if is_new {
            file.create(&contents)?;
        }
        Ok(Self { file, last_saved: Instant::now(), contents })
    }

    pub fn is_due(&self) -> bool {
        self.last_saved.elapsed() >= INTERVAL
    }

    /// A program that is reading the file only puts the checkpoint off until the next one is due.
    pub fn save_unless_busy(&mut self, stats: &Statistics) -> Result<()> {
        self.check_unchanged()?;
        let contents = stats.to_bytes();
        if self.file.replace_unless_busy(&contents)? {
            self.contents = contents;
        }
        self.last_saved = Instant::now();
        Ok(())
    }

    pub fn finish(self, stats: &Statistics) -> Result<()> {
        self.check_unchanged()?;
        self.file.replace(&stats.to_bytes())
    }

    fn check_unchanged(&self) -> Result<()> {
        ensure!(
            self.file.is_absent_or(&self.contents),
            "another run has changed the --save file, so this one leaves it alone"
        );
        Ok(())
    }
}
