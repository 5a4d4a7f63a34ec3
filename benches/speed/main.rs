//! The benchmarks. `docs/speed.md` has the figures.
//!
//! `cargo bench` runs every case under criterion, and then the guard. After `--bench speed --`, the
//! word `guard` runs only the guard, on the cases whose names hold any later word, and `sweep` times
//! random rule sets.

mod cases;
mod guard;
mod plain_loop;
mod sweep;

use std::hint::black_box;
use std::process::ExitCode;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use warsim::Error;

use cases::Case;

fn run_criterion(cases: &[Case]) {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(1000))
        .configure_from_args();
    let mut group = criterion.benchmark_group("games");
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(plain_loop::GAMES));
    group.bench_function("plain loop", |bencher| {
        bencher.iter(|| plain_loop::play(plain_loop::GAMES, black_box(1)))
    });
    for case in cases {
        group.throughput(Throughput::Elements(case.games));
        group.bench_function(&case.name, |bencher| bencher.iter(&case.run));
    }
    group.finish();
    criterion.final_summary();
}

fn main() -> Result<ExitCode, Error> {
    let (flags, words): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|argument| argument.starts_with('-'));
    if words == ["sweep"] {
        return sweep::run().map(|()| ExitCode::SUCCESS);
    }
    let mut cases = cases::all()?;
    match words.split_first() {
        Some((first, names)) if first == "guard" => {
            cases.retain(|case| names.is_empty() || names.iter().any(|it| case.name.contains(it)));
        }
        _ => run_criterion(&cases),
    }
    // `cargo test --benches` runs each benchmark once, in a build whose speed says nothing.
    let is_timed = flags.iter().any(|flag| flag == "--bench");
    Ok(if is_timed { guard::check(&cases) } else { ExitCode::SUCCESS })
}
