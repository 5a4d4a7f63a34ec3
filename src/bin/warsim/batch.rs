//! `warsim report` and `warsim census`: a batch with its progress bar, checkpoints and rows.

use std::cell::RefCell;
use std::fmt;
use std::ops::ControlFlow;

use anyhow::{Result, bail, ensure};
use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use warsim::{Batch, Callbacks, Dealer, Progress, Statistics, simulate_batch, simulate_batch_with};

use crate::args::{Census, Report};
use crate::checkpoint::{self, Checkpoint, Request};
use crate::csv::Csv;
use crate::interrupt::{self, Interrupted, may_block};
use crate::output::ClosedPipe;
use crate::paths::is_dash;
use crate::summary::Summary;

const BAR: &str = "{bar:20} {percent:>3} %  {human_pos} games  {rate}  {eta} left";

pub fn report(args: &Report) -> Result<()> {
    run(&Request {
        dealer: args.cards.dealer()?,
        games: args.games,
        seed: args.seed,
        run: &args.run,
    })
}

pub fn census(args: &Census) -> Result<()> {
    let dealer = Dealer::census(&args.deck)?;
    let to_the_last = dealer.census_size().unwrap_or(0).saturating_sub(args.run.first_game);
    run(&Request { dealer, games: args.games.unwrap_or(to_the_last), seed: None, run: &args.run })
}

fn run(request: &Request) -> Result<()> {
    let &Request { games, run: args, .. } = request;
    ensure!(
        args.csv.is_none() || args.save.is_none(),
        "--csv cannot be used with --save, since a killed run would lose or repeat rows"
    );
    let rows_to_stdout = args.csv.as_deref().is_some_and(is_dash);
    ensure!(
        !(rows_to_stdout && args.output.json),
        "--csv - and --json cannot share standard output"
    );
    let mut batch = Batch::new(games)
        .first_game(args.first_game)
        .rules(args.rules)
        .dealer(request.dealer.clone());
    batch = batch.threads(args.threads.try_into().unwrap_or(usize::MAX)).kernel(args.kernel);
    if let Some(seed) = request.seed {
        batch = batch.seed(seed);
    }
    batch.check()?;
    interrupt::defer()?;

    // Every file is checked before any game is played.
    let summary = Summary::new(&args.output, args.save.iter().chain(&args.csv))?;
    let saved =
        args.save.as_deref().map(|path| checkpoint::load(path, request)).transpose()?.flatten();
    let is_new = saved.is_none();
    let start = saved.map_or_else(|| simulate_batch(&batch.clone().games(0)), Ok)?;
    let left = games - start.games();
    let save = args.save.as_deref().filter(|_| is_new || left > 0);
    let checkpoint = save.map(|path| Checkpoint::open(path, &start, is_new)).transpose()?;
    let csv = args.csv.as_deref().map(Csv::create).transpose()?;

    let rest = batch
        .seed(start.ranges()[0].seed())
        .first_game(args.first_game.saturating_add(start.games()))
        .games(left);
    let (stats, written) = play(&rest, &start, games, checkpoint, csv)?;
    if args.output.plot.is_some() && written.as_ref().is_err_and(|error| error.is::<ClosedPipe>()) {
        bail!("standard output was closed before the last game, so there is no plot");
    }
    let drawn = summary.draw(&stats);
    let printed = if rows_to_stdout { Ok(()) } else { summary.print(&stats) };
    written.and(drawn)?;
    let (done, total) = (HumanCount(stats.games()), HumanCount(games));
    let hint = if save.is_some() { "; the same command resumes" } else { "" };
    ensure!(stats.games() == games, Interrupted(format!("{done} of {total} games{hint}")));
    printed
}

fn progress_bar(done: u64, total: u64) -> Result<ProgressBar> {
    let rate = |state: &indicatif::ProgressState, to: &mut dyn fmt::Write| {
        let _ = write!(to, "{}/s", HumanCount(state.per_sec() as u64));
    };
    let bar = ProgressBar::new(total)
        .with_style(ProgressStyle::with_template(BAR)?.with_key("rate", rate))
        .with_position(done);
    // Resumed games must not count toward the rate.
    bar.tick();
    bar.reset_eta();
    if done > 0 {
        bar.println(format!("Resuming after {} games", HumanCount(done)));
    }
    Ok(bar)
}

/// Plays the `rest` of a run. A file that cannot be written stops it, but loses no statistics: they
/// come back along with the failure.
fn play(
    rest: &Batch,
    start: &Statistics,
    total: u64,
    mut checkpoint: Option<Checkpoint>,
    mut csv: Option<Csv>,
) -> Result<(Statistics, Result<()>)> {
    let with_start = |more: &Statistics| {
        let mut all = start.clone();
        all.merge(more).map(|()| all)
    };
    let failure = RefCell::new(None);
    let flow = |written: Result<()>| {
        *failure.borrow_mut() = written.err();
        let stop = failure.borrow().is_some() || interrupt::is_asked();
        if stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let bar = progress_bar(start.games(), total)?;
    let mut on_progress = |progress: &Progress| {
        may_block(|| bar.set_position(start.games() + progress.done()));
        match checkpoint.as_mut().filter(|checkpoint| checkpoint.is_due()) {
            Some(checkpoint) => checkpoint.save_unless_busy(&with_start(progress.statistics())?),
            None => Ok(()),
        }
    };
    let mut callbacks = Callbacks::new().on_progress(|progress| flow(on_progress(progress)));
    if let Some(csv) = &mut csv {
        callbacks = callbacks.on_game(|game| flow(csv.write(game)));
    }
    let played = simulate_batch_with(rest, callbacks);
    may_block(|| bar.finish_and_clear());
    let stats = with_start(&played?)?;
    let saved = checkpoint.map_or(Ok(()), |checkpoint| checkpoint.finish(&stats));
    let flushed = csv.map_or(Ok(()), |mut csv| csv.flush());
    Ok((stats, failure.into_inner().map_or(saved.and(flushed), Err)))
}
