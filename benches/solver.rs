//! Times `solve`, and fails if a case misses its goal. `docs/exact.md` has the figures.
//!
//! `cargo bench --bench solver -- DEALER RULES [LIMIT]` times a job of your own instead.

use std::error::Error;
use std::time::Instant;

use warsim::{Callbacks, DEFAULT_MAX_POSITIONS, solve_with};

/// Decks under `classic` with the most seconds for each. The peak of memory only rises, so the
/// smaller comes first.
const CASES: [(&str, f64); 2] = [("3x4", 10.0), ("9x1", 60.0)];
const MOST_MEGABYTES: f64 = 1000.0;
const MOST_ERROR: f64 = 1e-10;

/// The most memory that this process has held, where the system is Linux.
fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kibibytes.parse::<f64>().ok()? * 1024.0 / 1e6)
}

/// Prints how a job went, and gives its seconds and any bound on its error.
fn time(dealer: &str, rules: &str, limit: u64) -> Result<(f64, Option<f64>), Box<dyn Error>> {
    let start = Instant::now();
    let answer = solve_with(&rules.parse()?, &dealer.parse()?, limit, Callbacks::new());
    let seconds = start.elapsed().as_secs_f64();
    let memory = peak_megabytes().map_or("memory not measured".into(), |it| format!("{it:.0} MB"));
    println!("{dealer}; {rules}: {seconds:.2} s, {memory}");
    let solution = answer.inspect_err(|error| println!("{error}\n")).ok().flatten();
    Ok((seconds, solution.inspect(|it| println!("{it}\n")).map(|it| it.error_bound())))
}

fn main() -> Result<(), Box<dyn Error>> {
    let (flags, words): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|argument| argument.starts_with('-'));
    if let [dealer, rules, limit @ ..] = words.as_slice() {
        let limit = limit.first().map_or(Ok(DEFAULT_MAX_POSITIONS), |limit| limit.parse())?;
        return time(dealer, rules, limit).map(|_| ());
    }
    // One word is a filter for the other benchmarks, and `cargo test --benches` is no place to time.
    if flags != ["--bench"] || !words.is_empty() {
        return Ok(());
    }
    for (deck, most_seconds) in CASES {
        let (seconds, bound) =
            time(&format!("shuffled deck {deck}"), "classic", DEFAULT_MAX_POSITIONS)?;
        let is_too_large = peak_megabytes().is_some_and(|peak| peak > MOST_MEGABYTES);
        if seconds > most_seconds || is_too_large || bound.is_none_or(|bound| bound > MOST_ERROR) {
            let goal =
                format!("{most_seconds} s, {MOST_MEGABYTES} MB and an error of {MOST_ERROR:e}");
            return Err(format!("{deck} missed its goal of {goal}").into());
        }
    }
    Ok(())
}
