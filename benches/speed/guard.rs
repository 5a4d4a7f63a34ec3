//! Prints the speeds that criterion measured, and holds each to that of the baseline.

use std::process::ExitCode;

use crate::timing::{Speed, median};

/// The least share of the baseline's speed. It lies between a loss of a third and the noise.
const FLOOR: f64 = 0.8;

pub fn check(speeds: &[Speed]) -> ExitCode {
    let Some(plain_turn) = median(speeds.iter().map(|speed| speed.plain_turn)) else {
        eprintln!("error: no case matches the filter; `--list` gives their names");
        return ExitCode::FAILURE;
    };
    let title = format!("{} kernel, one thread", warsim::Kernel::Auto.name());
    println!("{title:<44}{:>10}{:>10}{:>12}{:>12}", "ns/game", "ns/turn", "/ plain", "/ baseline");
    println!("{:<54}{plain_turn:>10.2}", "plain loop");
    let is_slow = |speed: &Speed| speed.of_baseline.is_some_and(|share| share < FLOOR);
    for speed @ Speed { case, mean_turns, turn, ratio, of_baseline, .. } in speeds {
        let share = of_baseline.map_or("none".into(), |share| format!("{share:.2}"));
        let (game, remark) = (turn * mean_turns, if is_slow(speed) { "  TOO SLOW" } else { "" });
        println!("{:<44}{game:>10.0}{turn:>10.2}{ratio:>12.2}{share:>12}{remark}", case.name);
    }
    if speeds.iter().any(is_slow) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
