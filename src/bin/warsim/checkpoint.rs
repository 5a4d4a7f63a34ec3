//! A run's `--save` file.

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use warsim::{Batch, Callbacks, Simulator, Statistics};

use crate::atomic::Atomic;
use crate::input::read_statistics;
use crate::output::complain;

const INTERVAL: Duration = Duration::from_secs(1);

/// The games of `batch` that are saved at `path`, and a checkpoint unless all of them are.
///
/// The file is written at once. So even the earliest kill keeps the seed, and a file that cannot be
/// replaced is found before any game is played.
pub fn open(
    path: &Path,
    batch: &Batch,
    simulator: &mut Simulator,
) -> Result<(Statistics, Option<Checkpoint>)> {
    let is_new = !path.is_file();
    let mut empty = || Ok(simulator.batch(&batch.clone().games(0), Callbacks::new())?);
    let start = if is_new { empty() } else { read_statistics(path) }?;
    check_match(&start, batch).with_context(|| {
        format!("{} is left as it is, because it holds another run", path.display())
    })?;
    if !is_new && start.games() == batch.get_games() {
        return Ok((start, None));
    }
    let file = Atomic::new(path, [])?;
    let contents = if is_new { Vec::new() } else { fs::read(path)? };
    let mut checkpoint = Checkpoint { file, last_saved: Instant::now(), contents, was_busy: false };
    checkpoint.save_unless_busy(&start)?;
    Ok((start, Some(checkpoint)))
}

fn check_match(saved: &Statistics, batch: &Batch) -> Result<()> {
    let [range] = saved.ranges() else { bail!("it has several ranges of games") };
    let rules = batch.get_rules().for_players(saved.dealer().seats().len());
    let with = if saved.courses().is_some() { "with" } else { "without" };
    let (seed, first_game, games) = (range.seed(), range.first_game(), range.games());
    let checks = [
        (saved.strategy().is_none(), "its games were steered by a program".into()),
        (saved.courses().is_some() == batch.get_course(), format!("it was played {with} --course")),
        (*saved.rules() == rules, format!("its rules are {}", saved.rules())),
        (saved.dealer() == batch.get_dealer(), format!("it was dealt as {}", saved.dealer())),
        (batch.get_seed().is_none_or(|it| it == seed), format!("its seed is {seed}")),
        (first_game == batch.get_first_game(), format!("its first game is {first_game}")),
        (games <= batch.get_games(), format!("it has {games} games, more than were asked for")),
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
    was_busy: bool,
}

impl Checkpoint {
    pub fn is_due(&self) -> bool {
        self.last_saved.elapsed() >= INTERVAL
    }

    /// A program that is reading the file only puts the checkpoint off until the next one is due.
    pub fn save_unless_busy(&mut self, stats: &Statistics) -> Result<()> {
        self.check_unchanged()?;
        let contents = stats.to_bytes();
        if self.file.replace_unless_busy(&contents)? {
            self.contents = contents;
        } else if !std::mem::replace(&mut self.was_busy, true) {
            complain("warning: the --save file is busy, and nothing is saved until it is free");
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
