//! A counting allocator holds the library to its claims.
//!
//! It counts every thread, so this runs without the test harness, whose own threads allocate.

use std::alloc::System;
use std::ops::ControlFlow;

use stats_alloc::{INSTRUMENTED_SYSTEM, Region, StatsAlloc};
use warsim::*;

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

/// How often `work` allocates, and how many bytes in all.
fn allocations<R>(work: impl FnOnce() -> R) -> (usize, usize) {
    let region = Region::new(ALLOCATOR);
    std::hint::black_box(work());
    let change = region.change();
    (change.allocations + change.reallocations, change.bytes_allocated)
}

fn main() {
    assert_eq!(allocations(|| vec![1u8; 10]), (1, 10), "the allocator counts");
    let rules = ["krig", "classic", "pyanitsa", "pickup=sorted,limit=50", "won=shuffled-pile"]
        .map(|text| text.parse().unwrap());
    rules.iter().for_each(a_game_allocates_nothing);
    rules.iter().for_each(a_batch_allocates_nothing_per_game);
    println!("{} passed, 0 failed", 2 * rules.len());
}

fn a_game_allocates_nothing(rules: &Rules) {
    let dealer = Dealer::default();
    for number in 0..50 {
        let play = || {
            let mut game = dealer.replay(rules, 1, number).unwrap();
            while game.step().is_some_and(|turn| turn.number() < 500) {}
            (simulate_game(rules, game.deal()), game.result())
        };
        assert_eq!(allocations(play), (0, 0), "{rules}");
    }
}

fn a_batch_allocates_nothing_per_game(rules: &Rules) {
    // The limit keeps lengths and periods within the histograms' dense bins.
    let rules = rules.with_limit(rules.limit().min(1000)).unwrap();
    for (kernel, threads) in [(Kernel::Auto, 1), (Kernel::Portable, 1), (Kernel::Auto, 2)] {
        for streams in [false, true] {
            let [few, many] = [100, 20_000].map(|games| {
                let batch = Batch::new(games).seed(1).rules(rules).kernel(kernel).threads(threads);
                let callbacks = Callbacks::new().on_progress(|_| ControlFlow::Continue(()));
                let callbacks = if streams {
                    callbacks.on_game(|_| ControlFlow::Continue(()))
                } else {
                    callbacks
                };
                allocations(|| simulate_batch_with(&batch, callbacks).unwrap())
            });
            assert_eq!(few, many, "{rules}, {kernel}, {threads} threads");
            assert!(many.1 < 4 << 20);
        }
    }
}
