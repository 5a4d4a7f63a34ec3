//! Times each case beside the plain loop, in alternating runs, and holds `krig` to its floor.

use std::hint::black_box;
use std::ops::ControlFlow;
use std::process::ExitCode;
use std::time::Instant;

use warsim::{Batch, Callbacks, simulate_batch, simulate_batch_with};

use crate::{PLAIN_GAMES, plain_loop};

/// How many times as fast as the plain loop `krig` must be. `WARSIM_SPEED_FLOOR` overrides it.
const FLOOR: f64 = 6.0;
const ROUNDS: usize = 40;

fn nanoseconds<R>(work: impl FnOnce() -> R) -> (f64, R) {
    let started = Instant::now();
    let result = black_box(work());
    (started.elapsed().as_nanos() as f64, result)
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

/// The best time of the plain loop per turn, and of each case. Noise only adds time, and taking
/// the cases in turn spreads each one's runs over the whole measurement.
fn best_times(cases: &[(&str, Batch)]) -> (f64, Vec<f64>) {
    let (mut plain, mut times) = (f64::INFINITY, vec![f64::INFINITY; cases.len()]);
    for _ in 0..ROUNDS {
        let (time, totals) = nanoseconds(|| plain_loop::play(PLAIN_GAMES, black_box(1)));
        plain = plain.min(time / totals.turns as f64);
        for ((_, batch), best) in cases.iter().zip(&mut times) {
            *best = best.min(nanoseconds(|| simulate_batch(batch)).0);
        }
    }
    (plain, times)
}

/// The first case is the one that is guarded.
pub fn check(cases: &[(&str, Batch)]) -> ExitCode {
    let floor = std::env::var("WARSIM_SPEED_FLOOR")
        .map_or(FLOOR, |text| text.parse().expect("the floor is a number"));
    let (plain, times) = best_times(cases);
    println!("\n{:<16}{:>10}{:>10}{:>8}", "one thread", "ns/game", "ns/turn", "ratio");
    println!("{:<16}{:>10}{plain:>10.2}", "plain loop", "");
    let mut ratios = Vec::new();
    for ((name, batch), time) in cases.iter().zip(times) {
        let (games, turns) = size_of(batch);
        let ratio = plain / (time / turns);
        println!("{name:<16}{:>10.0}{:>10.2}{ratio:>8.1}", time / games, time / turns);
        ratios.push(ratio);
    }
    let (ratio, kernel) = (ratios[0], warsim::Kernel::Auto.name());
    println!(
        "\nThe {kernel} kernel is {ratio:.1} times as fast as the plain loop, and the floor is {floor}."
    );
    if ratio >= floor { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
