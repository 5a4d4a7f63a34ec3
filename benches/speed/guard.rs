//! Times each case beside the plain loop, in alternating runs, and holds it to its floor.

use std::env;
use std::hint::black_box;
use std::process::ExitCode;
use std::time::Instant;

use crate::cases::{COMPARISONS, Case};
use crate::plain_loop;

const ROUNDS: usize = 40;

fn nanoseconds<R>(work: impl FnOnce() -> R) -> (f64, R) {
    let started = Instant::now();
    let result = black_box(work());
    (started.elapsed().as_nanos() as f64, result)
}

/// The best time of the plain loop per turn, and of each case in all. Noise only adds time, and
/// taking the cases in turn spreads each one's runs over the whole measurement.
pub fn best_times(cases: &[Case], rounds: usize) -> (f64, Vec<f64>) {
    let (mut plain, mut times) = (f64::INFINITY, vec![f64::INFINITY; cases.len()]);
    for _ in 0..rounds {
        let (time, totals) = nanoseconds(|| plain_loop::play(plain_loop::GAMES, black_box(1)));
        plain = plain.min(time / totals.turns as f64);
        for (case, best) in cases.iter().zip(&mut times) {
            *best = best.min(nanoseconds(&case.run).0);
        }
    }
    (plain, times)
}

/// `WARSIM_FLOOR_SCALE` multiplies every floor, for a machine that is noisy or of another kind.
pub fn check(cases: &[Case]) -> ExitCode {
    let scale: f64 =
        env::var("WARSIM_FLOOR_SCALE").map_or(1.0, |text| text.parse().expect("a number"));
    let (plain, times) = best_times(cases, ROUNDS);
    let title = format!("{} kernel, one thread", warsim::Kernel::Auto.name());
    println!("\n{title:<36}{:>10}{:>10}{:>8}{:>8}", "ns/game", "ns/turn", "ratio", "floor");
    println!("{:<46}{plain:>10.2}", "plain loop");
    let mut status = ExitCode::SUCCESS;
    let mut row = |start: String, ratio: f64, floor: f64| {
        let is_slow = ratio < floor * scale;
        let remark = if is_slow { "  TOO SLOW" } else { "" };
        println!("{start:<56}{ratio:>8.2}{:>8.2}{remark}", floor * scale);
        status = if is_slow { ExitCode::FAILURE } else { status };
    };
    let per_turn = |(case, time): (&Case, &f64)| time / case.turns as f64;
    for (case, time) in cases.iter().zip(&times) {
        let (per_game, per_turn) = (time / case.games as f64, per_turn((case, time)));
        row(
            format!("{:<36}{per_game:>10.0}{per_turn:>10.2}", case.name),
            plain / per_turn,
            case.floor,
        );
    }
    let named = |name| cases.iter().zip(&times).find(|(case, _)| case.name == name).map(per_turn);
    for (name, other, floor) in COMPARISONS {
        if let (Some(time), Some(others)) = (named(name), named(other)) {
            row(format!("{name}, against a batch"), others / time, floor);
        }
    }
    status
}
