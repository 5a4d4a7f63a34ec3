//! The `warsim` command: a thin layer over the library's public API.

mod args;
mod atomic;
mod batch;
mod checkpoint;
mod csv;
mod input;
mod interrupt;
mod json;
mod output;
mod paths;
mod play;
mod plot;
mod records;
mod summary;

use std::process::ExitCode;

use clap::Parser;

use args::Command;

fn main() -> ExitCode {
    interrupt::watch();
    let result = match Command::parse() {
        Command::Report(args) => batch::report(&args),
        Command::Census(args) => batch::census(&args),
        Command::Play(args) => play::run(&args),
        Command::Merge(args) => summary::merge(&args),
    };
    let status = match result {
        Err(error) if !error.is::<output::ClosedPipe>() => {
            output::complain(format_args!("{error:#}"));
            if error.is::<interrupt::Interrupted>() { interrupt::STATUS } else { 1 }
        }
        _ => 0,
    };
    interrupt::pass_on_ctrl_c();
    status.into()
}
