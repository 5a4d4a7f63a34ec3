//! `warsim compare`: every combination of some rules, decks and numbers of players, from one seed.

use std::ops::ControlFlow;

use anyhow::{Context, Result, ensure};
use indicatif::HumanCount;
use serde_json::{Value, json};
use warsim::{Batch, Callbacks, Statistics, fresh_seed, simulate_batch_with};

use crate::args::{Compare, Seating};
use crate::cards::warn_of_sizes_as_hands;
use crate::interrupt::{self, Interrupted};
use crate::labels::labels;
use crate::output::{Stream, to_stdout};
use crate::progress::Bar;
use crate::{csv, json, plot, table};

pub fn run(args: &Compare) -> Result<()> {
    let (output, pace) = (&args.show.output, args.show.pace);
    let rows_to_stdout = csv::takes_stdout(args.csv.as_deref(), output)?;
    warn_of_sizes_as_hands(args.hands.as_deref());
    let (mut rule_names, batches): (Vec<_>, Vec<_>) = combinations(args)?.into_iter().unzip();
    let total = args.games.saturating_mul(batches.len() as u64);
    interrupt::defer()?;
    let plot_file = plot::file(output, &args.csv)?;
    let rows = args.csv.as_deref().map(|path| Stream::create(path, [])).transpose()?;

    let runs = play(&batches, total)?;
    rule_names.truncate(runs.len());
    let labels = labels(&runs, rule_names);
    let drawn = plot_file
        .map_or(Ok(()), |file| file.replace(plot::of_comparison(&runs, &labels)?.as_bytes()));
    let written = rows.map_or(Ok(()), |mut rows| {
        rows.write(|out| csv::write_comparison(out, &runs, pace)).and_then(|()| rows.flush())
    });
    let printed = to_stdout(|out| {
        if output.json {
            let runs: Value = runs.iter().map(|run| json::statistics(run, pace)).collect();
            writeln!(out, "{}", json!({"runs": runs}))
        } else if rows_to_stdout {
            Ok(())
        } else {
            table::write(out, &runs, &labels, pace)
        }
    });
    drawn.and(written)?;
    let done = runs.iter().map(Statistics::games).sum::<u64>();
    let how_far = format!("{} of {} games", HumanCount(done), HumanCount(total));
    ensure!(done == total, Interrupted(how_far));
    printed
}

/// Each with the name of its rules. All are checked here, so that a bad one is found before any is played.
fn combinations(args: &Compare) -> Result<Vec<(String, Batch)>> {
    let seed = args.seed.map_or_else(fresh_seed, Ok)?;
    let mut batches = Vec::new();
    for (name, rules) in &args.rules {
        for deck in each_or_default(&args.deck) {
            for players in each_or_default(&args.players) {
                let seating = Seating { players: players.copied(), split: args.split.clone() };
                let dealer =
                    seating.dealer(deck, args.hands.as_deref(), rules).with_context(|| {
                        format!("cannot deal {:#}", deck.cloned().unwrap_or_default())
                    })?;
                let batch = args.engine.batch(args.games, *rules).dealer(dealer).seed(seed);
                batch.check()?;
                batches.push((name.clone(), batch));
            }
        }
    }
    Ok(batches)
}

fn each_or_default<T>(values: &[T]) -> impl Iterator<Item = Option<&T>> {
    values.iter().map(Some).chain(values.is_empty().then_some(None))
}

/// After a signal, the last run is cut short and the later ones are missing.
fn play(batches: &[Batch], total: u64) -> Result<Vec<Statistics>> {
    let (bar, mut done, mut runs) = (Bar::new(0, total)?, 0, Vec::new());
    for batch in batches {
        let callbacks = Callbacks::new().on_progress(|progress| {
            bar.show(done + progress.done());
            if interrupt::is_asked() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let run = simulate_batch_with(batch, callbacks)?;
        done += run.games();
        runs.push(run);
        if interrupt::is_asked() {
            break;
        }
    }
    Ok(runs)
}
