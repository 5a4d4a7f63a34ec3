//! `warsim solve`: exact odds.

use std::ops::ControlFlow::Continue;

use anyhow::{Result, anyhow};
use indicatif::{HumanCount, ProgressBar};
use serde_json::{Value, json};
use warsim::{Callbacks, ErrorKind, Progress, Solving, solve_with};

use crate::args::Solve;
use crate::output::to_stdout;

/// A job that is cut short has nothing to show, so a signal is left to end it at once.
pub fn run(args: &Solve) -> Result<()> {
    let (dealer, bar) = (args.cards.dealer()?, ProgressBar::new_spinner());
    let show = Callbacks::new().on_progress(|progress: &Progress<Solving>| {
        let bound = progress.error_bound().map(|bound| format!(", error under {bound:.0e}"));
        bar.set_message(format!(
            "{} positions{}",
            HumanCount(progress.done()),
            bound.unwrap_or_default()
        ));
        Continue(())
    });
    let solved = solve_with(&args.rules, &dealer, args.max_positions, show);
    bar.finish_and_clear();
    let solved = solved.map_err(|error| match error.kind() {
        ErrorKind::Limit => {
            anyhow!("{error} (--max-positions raises the limit, and `warsim report` samples games)")
        }
        _ => error.into(),
    });
    let Some(exact) = solved? else { return Ok(()) };
    let rules = args.rules.for_players(dealer.seats().len());
    let figures = json!({
        "rules": rules.to_string(),
        "deck": dealer.deck().to_string(),
        "win_chance": exact.seats().map(|seat| exact.win_chance(seat)).collect::<Value>(),
        "draw_chance": exact.draw_chance(),
        "endless_chance": exact.endless_chance(),
        "mean_turns": exact.mean_turns(),
        "positions": exact.positions(),
        "error_bound": exact.error_bound(),
    });
    to_stdout(|out| match args.json {
        true => writeln!(out, "{figures}"),
        false => writeln!(out, "Rules    {rules}\nDealing  {dealer}\n\n{exact}"),
    })
}
