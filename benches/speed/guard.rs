//! Times each case beside the plain loop, in alternating runs, and holds `krig` to its floor.

use std::hint::black_box;
use std::ops::ControlFlow;
use std::process::ExitCode;
use std::time::Instant;

use warsim::{Batch, Callbacks, simulate_batch, simulate_batch_with};

use crate::plain_loop;

/// How many times as fast as the plain loop `krig` must be. `WARSIM_SPEED_FLOOR` overrides it.
const FLOOR: f64 = 6.0;
const ROUNDS: usize = 15;
const PLAIN_GAMES: u64 = 40_000;

fn nanoseconds<R>(work: impl FnOnce() -> R) -> (f64, R) {
    let started = Instant::now();
    let result = black_box(work());
    (started.elapsed().as_nanos() as f64, result)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Games, and their turns. A cycle counts its lead-in and one period, and nothing for its proof.
fn size_of(batch: &Batch) -> (f64, f64) {
    let mut turns = 0;
    let count = Callbacks::new().on_game(|game| {
        turns += game.result().turns();
        ControlFlow::Continue(())
    });
    let games = simulate_batch_with(batch, count).expect("a valid batch").games();
    (games as f64, turns as f64)
}

/// Prints one row, and returns its ratio.
fn compare(name: &str, batch: &Batch) -> f64 {
    let (games, turns) = size_of(batch);
    let (mut times, mut plain_times) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let (time, totals) = nanoseconds(|| plain_loop::play(PLAIN_GAMES, black_box(1)));
        plain_times.push(time / totals.turns as f64);
        times.push(nanoseconds(|| simulate_batch(batch)).0 / turns);
    }
    let ratio = median(plain_times.iter().zip(&times).map(|(plain, ours)| plain / ours).collect());
    let (ours, plain) = (median(times), median(plain_times));
    println!("{name:<16}{:>10.0}{ours:>10.2}{plain:>12.2}{ratio:>8.1}", ours * turns / games);
    ratio
}

/// The first case is the one that is guarded.
pub fn check(cases: &[(&str, Batch)]) -> ExitCode {
    let floor = std::env::var("WARSIM_SPEED_FLOOR")
        .map_or(FLOOR, |text| text.parse().expect("the floor is a number"));
    println!(
        "\n{:<16}{:>10}{:>10}{:>12}{:>8}",
        "one thread", "ns/game", "ns/turn", "plain loop", "ratio"
    );
    let ratios: Vec<_> = cases.iter().map(|(name, batch)| compare(name, batch)).collect();
    let (ratio, kernel) = (ratios[0], warsim::Kernel::Auto.name());
    println!(
        "\nThe {kernel} kernel is {ratio:.1} times as fast as the plain loop, and the floor is {floor}."
    );
    if ratio >= floor { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
