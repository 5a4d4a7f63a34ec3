//! The `warsim` command. It plays through the library's public API alone, and adds what a program at
//! a shell needs: options, files, checkpoints, signals, spreadsheets, tables, JSON, CSV and plots.

mod args;
mod atomic;
mod batch;
mod cards;
mod checkpoint;
mod compare;
mod csv;
mod deals;
mod engine;
mod exit;
mod input;
mod interrupt;
mod json;
mod labels;
mod lengths;
mod output;
mod paths;
mod play;
mod played;
mod plot;
mod progress;
mod records;
mod sheet;
mod solve;
mod summary;
mod table;
mod trace;
mod values;
mod words;

use std::process::ExitCode;

use args::Command;

fn main() -> ExitCode {
    let result = interrupt::watch().map_err(Into::into).and_then(|()| match Command::read() {
        Command::Report(args) => batch::report(&args),
        Command::Compare(args) => compare::run(&args),
        Command::Census(args) => batch::census(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Play(args) => match &args.deals {
            Some(path) => deals::run(&args, path),
            None => play::run(&args),
        },
        Command::Merge(args) => summary::merge(&args),
    });
    let status = result.as_ref().map_or_else(exit::status, |()| 0);
    if let (Err(error), 1..) = (result, status) {
        output::complain(exit::message(&error));
    }
    interrupt::pass_on_ctrl_c();
    status.into()
}
