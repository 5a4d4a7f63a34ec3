//! The `warsim` command: a thin layer over the library's public API.

mod args;
mod batch;
mod checkpoint;
mod csv;
mod files;
mod json;
mod play;
mod plot;
mod summary;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use args::Command;

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Report(args) => batch::report(&args),
        Command::Census(args) => batch::census(&args),
        Command::Play(args) => play::run(&args),
        Command::Merge(args) => summary::merge(&args),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    if error.is::<files::ClosedPipe>() {
        return ExitCode::SUCCESS;
    }
    // Unlike `eprintln!`, this does not panic if standard error is closed.
    let _ = writeln!(io::stderr(), "warsim: {error:#}");
    ExitCode::from(if error.is::<batch::Interrupted>() { batch::INTERRUPTED } else { 1 })
}
