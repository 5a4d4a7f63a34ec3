//! Prints the speeds that criterion measured, and holds each to that of the baseline.

use std::env;
use std::process::{Command, ExitCode};

use crate::timing::{Speed, median};

/// The least share of the baseline's speed. It lies between a loss of a third and the noise.
const FLOOR: f64 = 0.85;
/// Where a process's memory happens to lie can slow a case by a third for as long as it runs. So a
/// case fails only if it does in this many processes.
const ATTEMPTS: u32 = 3;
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
        let (game, remark) = (turn * mean_turns, if is_slow(speed) { "  TOO SLOW" } else { "" });
        println!("{:<44}{game:>10.0}{turn:>10.2}{ratio:>12.2}{share:>12}{remark}", case.name);
    }
    let slow: Vec<_> = speeds.iter().filter(|it| is_slow(it)).map(|it| &it.case.name[..]).collect();
    if slow.is_empty() || pass_in_new_process(&slow) {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    }
}

fn pass_in_new_process(cases: &[&str]) -> bool {
    let attempt = env::var("WARSIM_ATTEMPT").ok().and_then(|it| it.parse().ok()).unwrap_or(1);
    let mut again = Command::new(env::current_exe().expect("this program has a path"));
    again.args(["--bench", &format!("/({})$", cases.join("|"))]);
    again.env("WARSIM_ATTEMPT", (attempt + 1).to_string());
    attempt < ATTEMPTS && again.status().is_ok_and(|status| status.success())
}
