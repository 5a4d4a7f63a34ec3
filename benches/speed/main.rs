//! The benchmarks. `docs/speed.md` has the figures.
//!
//! `cargo bench` runs every case under criterion, and fails if one is much slower than in the last
//! release. After `--bench speed --` come criterion's own filter and options. Or the word `sweep`
//! times random rule sets, and the word `gpu` times the GPU kernel.

mod baseline;
#[cfg(feature = "capi")]
mod c_api;
mod cases;
mod gpu;
mod guard;
mod plain_loop;
mod sweep;
mod timing;

use std::error::Error;
use std::process::ExitCode;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};

use baseline::Baseline;
use cases::Case;
use timing::{Clock, Speed};

/// The speeds of the cases that criterion's filter lets through.
fn measure(cases: &[Case], mut baseline: Option<Baseline>) -> Vec<Speed<'_>> {
    let clock = Clock::default();
    let mut criterion = Criterion::default()
        .with_measurement(&clock)
        .sample_size(20)
        .nresamples(5000)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    let mut group = criterion.benchmark_group("games");
    group.sampling_mode(SamplingMode::Flat);
    let mut speeds = Vec::new();
    for case in cases {
        let mut samples = Vec::new();
        group.throughput(Throughput::Elements(case.games)).bench_function(&case.name, |bencher| {
            let measure = || {
                let mut runs = 0;
                bencher.iter(|| {
                    (case.run)();
                    runs += 1;
                });
                runs
            };
            samples.push(clock.sample(measure, |runs| baseline.as_mut()?.time(&case.name, runs)));
        });
        speeds.extend(Speed::of(case, &samples));
    }
    group.finish();
    speeds
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let (flags, words): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|argument| argument.starts_with('-'));
    match words.as_slice() {
        [first, parts @ ..] if first == "sweep" => return Ok(sweep::run(parts)?),
        [first] if first == "gpu" => return Ok(gpu::run().map(|()| ExitCode::SUCCESS)?),
        _ => {}
    }
    // `cargo test --benches` and `--test` run each case once, which says nothing of its speed.
    let has = |flag| flags.iter().any(|given| given == flag);
    let is_timed = has("--bench") && !has("--test") && !has("--list");
    let baseline = if is_timed { Baseline::start()? } else { None };
    if is_timed && baseline.is_none() {
        eprintln!(
            "warning: the last release is not in git's history here, so no case is held to its speed"
        );
    }
    let cases = cases::all()?;
    let (has_baseline, speeds) = (baseline.is_some(), measure(&cases, baseline));
    Ok(if is_timed { guard::check(&speeds, has_baseline) } else { ExitCode::SUCCESS })
}
