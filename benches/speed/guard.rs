//! Prints the speeds that criterion measured, and holds each to that of the baseline.

use std::process::ExitCode;

use crate::timing::{Speed, median};

/// The least share of the baseline's speed. It lies between a loss of a third and the noise.
const FLOOR: f64 = 0.85;
/// The cases that the last release does not have.
const NEW: [&str; 4] = [
    "simulate_game, classic",
    "simulate_game_seeded, classic",
    "own deals, by the plain function",
    "krig, reference",
];

pub fn check(speeds: &[Speed], has_baseline: bool) -> ExitCode {
    let Some(plain_turn) = median(speeds.iter().map(|speed| speed.plain_turn)) else {
        eprintln!("error: no case matches the filter; `--list` gives their names");
        return ExitCode::FAILURE;
    };
    let title = format!("{} kernel, one thread", warsim::Kernel::Auto.name());
    println!("{title:<44}{:>10}{:>10}{:>12}{:>12}", "ns/game", "ns/turn", "/ plain", "/ baseline");
    println!("{:<54}{plain_turn:>10.2}", "plain loop");
    let is_slow = |speed: &Speed| match speed.of_baseline {
        Some(share) => share < FLOOR,
        None => has_baseline && !NEW.contains(&speed.case.name.as_str()),
    };
    for speed @ Speed { case, mean_turns, turn, ratio, of_baseline, .. } in speeds {
        let share = of_baseline.map_or("none".into(), |share| format!("{share:.2}"));
        let (game, remark) = (turn * mean_turns, if is_slow(speed) { "  FAILS" } else { "" });
        println!("{:<44}{game:>10.0}{turn:>10.2}{ratio:>12.2}{share:>12}{remark}", case.name);
    }
    if speeds.iter().any(is_slow) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}
