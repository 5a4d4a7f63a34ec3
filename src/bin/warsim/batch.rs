//! `warsim report` and `warsim census`: a batch with its progress bar, checkpoints and rows.

use std::cell::RefCell;
use std::slice;

use anyhow::{Result, bail, ensure};
use indicatif::HumanCount;
use warsim::{Batch, Callbacks, Progress, Simulator, Statistics};

use crate::args::{Census, Report, Run};
use crate::checkpoint::{self, Checkpoint};
use crate::csv::{self, GameRows};
use crate::engine::warn_of_games_left_to_cpu;
use crate::exit::{self, Exit};
use crate::interrupt;
use crate::output::complain;
use crate::progress::Bar;
use crate::summary::Summary;

pub fn report(args: &Report) -> Result<()> {
    let rules = args.run.rules;
    let dealer = args.cards.dealer()?;
    if args.cards.deal.is_some() && !rules.for_players(dealer.seats().len()).has_chance() {
        complain(
            "warning: these rules leave nothing to chance, so every game of --deal is the same. \
             --hands shuffles the order of each player's cards",
        );
    }
    let batch = args.run.engine.batch(args.games, rules).dealer(dealer);
    run(args.seed.into_iter().fold(batch, Batch::seed), &args.run)
}

pub fn census(args: &Census) -> Result<()> {
    let dealer = args.seating.census(&args.deck, &args.run.rules)?;
    let to_the_last = dealer.census_size().unwrap_or(0).saturating_sub(args.run.first_game);
    let games = args.games.unwrap_or(to_the_last);
    run(args.run.engine.batch(games, args.run.rules).dealer(dealer), &args.run)
}

fn run(batch: Batch, args: &Run) -> Result<()> {
    ensure!(
        args.csv.is_none() || args.save.is_none(),
        "--csv cannot be used with --save, since a killed run would lose or repeat rows"
    );
    let rows_to_stdout = csv::takes_stdout(args.csv.as_deref(), &args.show.output)?;
    let (games, batch) = (batch.get_games(), batch.first_game(args.first_game).course(args.course));
    let mut simulator = args.engine.simulator(slice::from_ref(&batch), args.csv.is_some())?;
    interrupt::defer();

    // Every file is checked before any game is played.
    let summary = Summary::new(&args.show, args.save.iter().chain(&args.csv))?;
    let open = |path| checkpoint::open(path, &batch, &mut simulator);
    let (start, checkpoint) = args.save.as_deref().map(open).transpose()?.unzip();
    let create = |path| GameRows::create(path, &batch, args.with_deals);
    let (checkpoint, rows) = (checkpoint.flatten(), args.csv.as_deref().map(create).transpose()?);

    let (stats, written) = play(&mut simulator, batch, start.as_ref(), checkpoint, rows)?;
    if args.show.output.plot.is_some() && written.as_ref().is_err_and(|it| exit::status(it) == 0) {
        bail!("standard output was closed before the last game, so there is no plot");
    }
    let drawn = summary.draw(&stats);
    let printed = if rows_to_stdout { Ok(()) } else { summary.print(&stats) };
    written.and(drawn)?;
    let (done, total) = (HumanCount(stats.games()), HumanCount(games));
    let hint = if args.save.is_some() { "; the same command resumes" } else { "" };
    ensure!(stats.games() == games, Exit::Interrupted(format!("{done} of {total} games{hint}")));
    printed
}

/// Plays the games that come after the saved `start`. A file that cannot be written or a lost GPU
/// stops it, but loses no statistics: they come back along with the failure.
fn play(
    simulator: &mut Simulator,
    mut batch: Batch,
    start: Option<&Statistics>,
    mut checkpoint: Option<Checkpoint>,
    mut rows: Option<GameRows>,
) -> Result<(Statistics, Result<()>)> {
    let (done, total) = (start.map_or(0, Statistics::games), batch.get_games());
    if let Some(start) = start {
        let next_game = batch.get_first_game().saturating_add(done);
        batch = batch.seed(start.ranges()[0].seed()).first_game(next_game).games(total - done);
    }
    let with_start = |more: &Statistics| {
        let mut all = more.clone();
        start.map_or(Ok(()), |start| all.merge(start)).map(|()| all)
    };
    let (bar, written) = (Bar::new(done, total)?, RefCell::new(Ok(())));
    let mut latest = None;
    let mut on_progress = |progress: &Progress| {
        latest = Some(progress.statistics().clone());
        bar.show(done + progress.done());
        match checkpoint.as_mut().filter(|checkpoint| checkpoint.is_due()) {
            Some(checkpoint) => checkpoint.save_unless_busy(&with_start(progress.statistics())?),
            None => Ok(()),
        }
    };
    let mut callbacks = Callbacks::new()
        .on_progress(|progress| interrupt::go_on_unless(on_progress(progress), &written));
    if let Some(rows) = &mut rows {
        callbacks = callbacks.on_game(|game| interrupt::go_on_unless(rows.write(game), &written));
    }
    let (stats, played) = match (simulator.batch(&batch, callbacks), latest) {
        (Err(error), Some(latest)) => (with_start(&latest)?, Err(error.into())),
        (stats, _) => (with_start(&stats?)?, Ok(())),
    };
    let saved = checkpoint.map_or(Ok(()), |checkpoint| checkpoint.finish(&stats));
    let flushed = rows.map_or(Ok(()), |mut rows| rows.flush());
    drop(bar);
    warn_of_games_left_to_cpu(simulator.left_to_cpu(), stats.games() - done);
    Ok((stats, written.into_inner().and(saved).and(played).and(flushed)))
}
