//! The `warsim` command. It plays through the library's public API alone, and adds what a program at
//! a shell needs: options, files, checkpoints, signals, spreadsheets, tables, JSON, CSV and plots.

mod advice;
mod args;
mod atomic;
mod batch;
mod cards;
mod checkpoint;
mod compare;
mod csv;
mod deals;
mod decode;
mod input;
mod interrupt;
mod json;
mod labels;
mod lengths;
mod output;
mod paths;
mod play;
mod plot;
mod progress;
mod records;
mod sheet;
mod summary;
mod table;
mod trace;
mod values;
mod words;

use std::process::ExitCode;

use clap::Parser;

use args::Command;

fn main() -> ExitCode {
    interrupt::watch();
    let result = match Command::parse() {
        Command::Report(args) => batch::report(&args),
        Command::Compare(args) => compare::run(&args),
        Command::Census(args) => batch::census(&args),
        Command::Play(args) => match &args.deals {
            Some(path) => deals::run(&args, path),
            None => play::run(&args),
        },
        Command::Merge(args) => summary::merge(&args),
    };
    let status = match result {
        Err(error) if !error.is::<output::ClosedPipe>() => {
            output::complain(format_args!("{error:#}"));
            match error {
                _ if error.is::<interrupt::Interrupted>() => interrupt::STATUS,
                _ if error.is::<cards::Unreadable>() => 2,
                _ => 1,
            }
        }
        _ => 0,
    };
    interrupt::pass_on_ctrl_c();
    status.into()
}
