//! Criterion benchmarks, and then the guard on the hot loop. `docs/speed.md` has the figures.

mod guard;
mod plain_loop;

use std::hint::black_box;
use std::process::ExitCode;
use std::time::Duration;

use criterion::{Criterion, SamplingMode, Throughput};
use warsim::{Batch, Dealer, Error, Kernel, Rules, simulate_batch, simulate_game};

/// The games in one run of the plain loop.
const PLAIN_GAMES: u64 = 40_000;

/// Batches on one thread, each sized to take some tens of milliseconds.
fn cases() -> Result<Vec<(&'static str, Batch)>, Error> {
    let cases = [
        ("krig", Batch::new(400_000)),
        ("krig, portable", Batch::new(50_000).kernel(Kernel::Portable)),
        ("classic", Batch::new(40_000).rules(Rules::CLASSIC)),
        ("bataille", Batch::new(200_000).rules(Rules::BATAILLE)),
        ("codingame", Batch::new(10_000).rules(Rules::CODINGAME)),
        ("pyanitsa", Batch::new(10_000).rules(Rules::PYANITSA)),
        ("shuffled pile", Batch::new(30_000).rules("won=shuffled-pile,short=last-card".parse()?)),
        ("104 cards", Batch::new(100_000).deck(&"standard + standard".parse()?)),
        (
            "census",
            Batch::census(&"4x4".parse()?)?
                .rules(Rules::BATAILLE)
                .first_game(20_000_000)
                .games(500_000),
        ),
    ];
    Ok(cases.map(|(name, batch)| (name, batch.seed(1).threads(1))).into())
}

fn single_games(criterion: &mut Criterion) -> Result<(), Error> {
    let (dealer, mut numbers) = (Dealer::default(), 0..);
    criterion.bench_function("one deal", |bencher| {
        bencher.iter(|| numbers.next().map(|game| dealer.deal(1, game)))
    });
    // Enough deals that the CPU cannot learn their branches.
    let deals = (0..2000).map(|game| dealer.deal(1, game)).collect::<Result<Vec<_>, _>>()?;
    let mut deals = deals.iter().cycle();
    criterion.bench_function("one game", |bencher| {
        bencher.iter(|| deals.next().map(|deal| simulate_game(&Rules::KRIG, deal)))
    });
    Ok(())
}

fn batches(criterion: &mut Criterion, cases: &[(&str, Batch)]) -> Result<(), Error> {
    let mut group = criterion.benchmark_group("batch");
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(PLAIN_GAMES));
    group.bench_function("plain loop", |bencher| {
        bencher.iter(|| plain_loop::play(PLAIN_GAMES, black_box(1)))
    });
    for (name, batch) in cases {
        group.throughput(Throughput::Elements(simulate_batch(batch)?.games()));
        group.bench_function(*name, |bencher| bencher.iter(|| simulate_batch(batch)));
    }
    group.finish();
    Ok(())
}

fn main() -> Result<ExitCode, Error> {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_millis(1500))
        .configure_from_args();
    let cases = cases()?;
    single_games(&mut criterion)?;
    batches(&mut criterion, &cases)?;
    criterion.final_summary();
    // `cargo test --benches` runs each benchmark once, in a build whose speed says nothing.
    let is_timed = std::env::args().any(|argument| argument == "--bench");
    Ok(if is_timed { guard::check(&cases) } else { ExitCode::SUCCESS })
}
