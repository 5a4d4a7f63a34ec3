//! `warsim compare`: every combination of some rules, decks and numbers of players, from one seed.

use std::ops::ControlFlow;

use anyhow::{Context, Result, ensure};
use indicatif::HumanCount;
use warsim::{Batch, Callbacks, fresh_seed, simulate_batch_with};

use crate::args::{Compare, Seating};
use crate::cards::warn_of_sizes_as_hands;
use crate::interrupt::{self, Interrupted};
use crate::labels::labels;
use crate::output::{Stream, to_stdout};
use crate::progress::Bar;
use crate::table::Table;
use crate::{csv, json, plot};

const MAX_COMBINATIONS: u64 = 100_000;

pub fn run(args: &Compare) -> Result<()> {
    let (output, pace) = (&args.show.output, args.show.pace);
    let rows_to_stdout = csv::takes_stdout(args.csv.as_deref(), output)?;
    warn_of_sizes_as_hands(args.hands.as_deref());
    let (mut rule_names, mut batches): (Vec<_>, Vec<_>) = combinations(args)?.into_iter().unzip();
    let total = args.games.saturating_mul(batches.len() as u64);
    interrupt::defer()?;
    let plot_file = plot::file(output, &args.csv)?;
    let rows_file = args.csv.as_deref().map(|path| Stream::create(path, [])).transpose()?;

    // Statistics are large, so only what will be shown is kept of each run.
    let seats = batches.iter().map(|it| it.get_dealer().seats()).max_by_key(ExactSizeIterator::len);
    let mut table = Table { seats: seats.into_iter().flatten().collect(), pace, columns: vec![] };
    let (mut rows, mut objects, mut curves) =
        (csv::Comparison::new(pace, args.course)?, Vec::new(), Vec::new());
    let (bar, mut done) = (Bar::new(0, total)?, 0);
    for index in 0..batches.len() {
        let callbacks = Callbacks::new().on_progress(|progress| {
            bar.show(done + progress.done());
            if interrupt::is_asked() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let run = simulate_batch_with(&batches[index], callbacks)?;
        done += run.games();
        table.add(&run);
        if rows_file.is_some() {
            rows.add(&run, &rule_names[index])?;
        }
        objects.extend(output.json.then(|| json::statistics(&run, pace).to_string()));
        curves.extend(plot_file.is_some().then(|| plot::Curve::of(&run)));
        if interrupt::is_asked() {
            // This run is cut short, and the later ones are missing.
            batches.splice(index.., [batches[index].clone().games(run.games())]);
            rule_names.truncate(batches.len());
            break;
        }
    }
    drop(bar);

    let labels = labels(&batches, rule_names);
    let drawn = plot_file
        .map_or(Ok(()), |file| file.replace(plot::of_comparison(&curves, &labels)?.as_bytes()));
    let written = rows_file.map_or(Ok(()), |mut file| {
        file.write(|out| out.write_all(&rows.text).and_then(|()| out.flush()))
    });
    let printed = to_stdout(|out| match (output.json, rows_to_stdout) {
        (true, _) => writeln!(out, r#"{{"runs":[{}]}}"#, objects.join(",")),
        (false, true) => Ok(()),
        (false, false) => table.write(out, labels),
    });
    drawn.and(written)?;
    let how_far = format!("{} of {} games", HumanCount(done), HumanCount(total));
    ensure!(done == total, Interrupted(how_far));
    printed
}

/// Each with the name of its rules. All are checked here, so that a bad one is found before any is played.
fn combinations(args: &Compare) -> Result<Vec<(String, Batch)>> {
    let counts = [args.rules.len(), args.deck.len(), args.players.len()];
    let count = counts.into_iter().fold(1, |all: u64, it| all.saturating_mul(it.max(1) as u64));
    let (asked, most) = (HumanCount(count), HumanCount(MAX_COMBINATIONS));
    ensure!(count <= MAX_COMBINATIONS, "there are {asked} combinations, and the limit is {most}");
    let seed = args.seed.map_or_else(fresh_seed, Ok)?;
    let mut batches = Vec::new();
    for (name, rules) in &args.rules {
        for deck in each_or_default(&args.deck) {
            for players in each_or_default(&args.players) {
                let seating = Seating { players: players.copied(), split: args.split.clone() };
                let dealer = seating.dealer(deck, args.hands.as_deref()).with_context(|| {
                    format!("cannot deal {}", deck.cloned().unwrap_or_default())
                })?;
                let batch = args.engine.batch(args.games, *rules).dealer(dealer).seed(seed);
                batch.check()?;
                batches.push((name.clone(), batch.course(args.course)));
            }
        }
    }
    Ok(batches)
}

fn each_or_default<T>(values: &[T]) -> impl Iterator<Item = Option<&T>> {
    values.iter().map(Some).chain(values.is_empty().then_some(None))
}
