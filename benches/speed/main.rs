//! The benchmarks. `docs/speed.md` has the figures.
//!
//! `cargo bench` runs every case under criterion, and fails if one is below its floor. After
//! `--bench speed --` come criterion's own filter and options, or else the word `sweep`, which
//! times random rule sets.

#[cfg(feature = "capi")]
mod c_api;
mod cases;
mod guard;
mod plain_loop;
mod sweep;
mod timing;

use std::process::ExitCode;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use warsim::Error;

use cases::Case;
use timing::{Clock, Speed};

/// The speeds of the cases that criterion's filter lets through.
fn measure(cases: &[Case]) -> Vec<Speed<'_>> {
    let clock = Clock::default();
    let mut criterion = Criterion::default()
        .with_measurement(&clock)
        .sample_size(20)
        .nresamples(5000)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_secs(2))
        .configure_from_args();
    let mut group = criterion.benchmark_group("games");
    group.sampling_mode(SamplingMode::Flat);
    let mut speeds = Vec::new();
    for case in cases {
        let mut samples = Vec::new();
        group.throughput(Throughput::Elements(case.games)).bench_function(&case.name, |bencher| {
            samples.push(clock.sample(|| {
                let mut runs = 0;
                bencher.iter(|| {
                    (case.run)();
                    runs += 1;
                });
                runs
            }));
        });
        speeds.extend(Speed::of(case, &samples));
    }
    group.finish();
    speeds
}

fn main() -> Result<ExitCode, Error> {
    let (flags, words): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|argument| argument.starts_with('-'));
    if let [first, parts @ ..] = words.as_slice()
        && first == "sweep"
    {
        return sweep::run(parts);
    }
    let cases = cases::all()?;
    let speeds = measure(&cases);
    // `cargo test --benches` and `--test` run each case once, which says nothing of its speed.
    let has = |flag| flags.iter().any(|given| given == flag);
    let is_timed = has("--bench") && !has("--test") && !has("--list");
    Ok(if is_timed { guard::check(&speeds) } else { ExitCode::SUCCESS })
}
