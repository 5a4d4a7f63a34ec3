//! `warsim compare`: every combination of some rules, decks, hands and seatings, from one seed.

use std::ops::ControlFlow;

use anyhow::{Context, Result, ensure};
use indicatif::HumanCount;
use warsim::{Batch, Callbacks, fresh_seed};

use crate::args::{Compare, Seating};
use crate::cards::warn_of_sizes_as_hands;
use crate::csv::{self, Rows};
use crate::engine::warn_of_games_left_to_cpu;
use crate::exit::Exit;
use crate::labels::{Typed, labels};
use crate::output::{Stream, to_stdout};
use crate::progress::Bar;
use crate::table::Table;
use crate::{interrupt, json, plot};

const MAX_COMBINATIONS: u64 = 100_000;

pub fn run(args: &Compare) -> Result<()> {
    let (output, pace) = (&args.show.output, args.show.pace);
    let rows_to_stdout = csv::takes_stdout(args.csv.as_deref(), output)?;
    args.hands.iter().for_each(|hands| warn_of_sizes_as_hands(hands));
    let (typed, batches): (Vec<_>, Vec<_>) = combinations(args)?.into_iter().unzip();
    let total = batches.iter().map(Batch::get_games).fold(0, u64::saturating_add);
    let players = batches.iter().map(|it| it.get_dealer().seats().len()).fold(0, usize::max);
    let mut simulator = args.engine.simulator(&batches, false)?;
    interrupt::defer();
    let plot_file = plot::file(output, &args.csv)?;
    let start_rows = |path| Rows::of_runs(Stream::create(path, [])?, players, pace, args.course);
    let mut rows = args.csv.as_deref().map(start_rows).transpose()?;

    // Statistics are large, so only what will be shown is kept of each run.
    let mut table = Table { players, pace, is_exact: args.census, columns: vec![] };
    let (mut objects, mut curves, mut finished) = (Vec::new(), Vec::new(), Vec::new());
    let (bar, mut done, mut failure) = (Bar::new(0, total)?, 0, Ok(()));
    let mut left_to_cpu = Vec::new();
    for (batch, typed) in batches.into_iter().zip(&typed) {
        let callbacks = Callbacks::new().on_progress(|progress| {
            bar.show(done + progress.done());
            if interrupt::is_asked() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let run = match simulator.batch(&batch, callbacks) {
            // The runs before it are still shown.
            Err(error) if !finished.is_empty() => {
                failure = Err(error.into());
                break;
            }
            run => run?,
        };
        done += run.games();
        left_to_cpu.push((simulator.left_to_cpu(), run.games()));
        finished.push(batch.games(run.games()));
        table.add(&run);
        objects.extend(output.json.then(|| json::statistics(&run, pace).to_string()));
        curves.extend(plot_file.is_some().then(|| plot::Curve::of(&run)));
        if let Some(rows) = &mut rows {
            failure = failure.and_then(|()| rows.write(&(run, typed.rules.clone())));
        }
        if interrupt::is_asked() {
            break;
        }
    }
    drop(bar);
    left_to_cpu.into_iter().for_each(|(left, games)| warn_of_games_left_to_cpu(left, games));

    let labels = labels(&finished, &typed);
    let drawn = plot_file
        .map_or(Ok(()), |file| file.replace(plot::of_comparison(&curves, &labels)?.as_bytes()));
    let written = failure.and_then(|()| rows.map_or(Ok(()), |mut rows| rows.flush()));
    let printed = to_stdout(|out| match (output.json, rows_to_stdout) {
        (true, _) => writeln!(out, r#"{{"runs":[{}]}}"#, objects.join(",")),
        (false, true) => Ok(()),
        (false, false) => table.write(out, labels),
    });
    drawn.and(written)?;
    let how_far = format!("{} of {} games", HumanCount(done), HumanCount(total));
    ensure!(done == total, Exit::Interrupted(how_far));
    printed
}

fn combinations(args: &Compare) -> Result<Vec<(Typed, Batch)>> {
    let counts =
        [args.rules.len(), args.deck.len(), args.players.len(), args.split.len(), args.hands.len()];
    let count = counts.into_iter().fold(1, |all: u64, it| all.saturating_mul(it.max(1) as u64));
    let (asked, most) = (HumanCount(count), HumanCount(MAX_COMBINATIONS));
    ensure!(count <= MAX_COMBINATIONS, "there are {asked} combinations, and the limit is {most}");
    let seed = args.seed.map_or_else(fresh_seed, Ok)?;
    let combination = |mut number: usize| {
        // The number's digits choose the values, and those of the last option change fastest.
        let mut digits = counts;
        for digit in digits.iter_mut().rev() {
            (*digit, number) = (number % (*digit).max(1), number / (*digit).max(1));
        }
        let ((name, rules), deck) = (&args.rules[digits[0]], args.deck.get(digits[1]));
        let (players, split) =
            (args.players.get(digits[2]).copied(), args.split.get(digits[3]).cloned());
        let (seating, hands) = (Seating { players, split }, args.hands.get(digits[4]));
        let dealer = match deck {
            Some(deck) if args.census => seating.census(deck, rules),
            _ => seating.dealer(deck, hands.map(String::as_str)),
        };
        let dealer =
            dealer.with_context(|| format!("cannot deal {}", deck.cloned().unwrap_or_default()))?;
        let batch = args.engine.batch(dealer.census_size().unwrap_or(args.games), *rules);
        let batch = if args.census { batch } else { batch.seed(seed) };
        Ok((Typed::new(name, hands), batch.dealer(dealer).course(args.course)))
    };
    (0..count as usize).map(combination).collect()
}
