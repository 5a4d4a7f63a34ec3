//! Prints the speeds that criterion measured, and holds each to its floor.

use std::env;
use std::process::ExitCode;

use crate::cases::COMPARISONS;
use crate::timing::{Speed, median};

/// `WARSIM_FLOOR_SCALE` multiplies every floor, for a machine that is noisy or of another kind.
pub fn check(speeds: &[Speed]) -> ExitCode {
    let scale: f64 = env::var("WARSIM_FLOOR_SCALE")
        .map_or(1.0, |text| text.parse().expect("WARSIM_FLOOR_SCALE is a number"));
    let Some(plain_turn) = median(speeds.iter().map(|speed| speed.plain_turn)) else {
        eprintln!("error: no case matches the filter; `--list` gives their names");
        return ExitCode::FAILURE;
    };
    let title = format!("{} kernel, one thread", warsim::Kernel::Auto.name());
    println!("{title:<36}{:>10}{:>10}{:>8}{:>8}", "ns/game", "ns/turn", "ratio", "floor");
    println!("{:<46}{plain_turn:>10.2}", "plain loop");
    let mut status = ExitCode::SUCCESS;
    let mut row = |start: String, ratio: f64, floor: f64| {
        let is_slow = ratio < floor * scale;
        let remark = if is_slow { "  TOO SLOW" } else { "" };
        println!("{start:<56}{ratio:>8.2}{:>8.2}{remark}", floor * scale);
        status = if is_slow { ExitCode::FAILURE } else { status };
    };
    for Speed { case, mean_turns, turn, ratio, .. } in speeds {
        row(
            format!("{:<36}{:>10.0}{turn:>10.2}", case.name, turn * mean_turns),
            *ratio,
            case.floor,
        );
    }
    let named = |name| speeds.iter().find(|speed| speed.case.name == name);
    for (name, other, floor) in COMPARISONS {
        if let (Some(speed), Some(other)) = (named(name), named(other)) {
            row(format!("{name}, against a batch"), speed.ratio / other.ratio, floor);
        }
    }
    status
}
