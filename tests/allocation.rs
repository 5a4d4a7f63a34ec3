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
    let rules = [
        "krig",
        "classic",
        "pyanitsa",
        "pickup=sorted,limit=50",
        "won=shuffled-pile",
        "down=rank,pickup=natural,won=aside",
        "war=none,limit=900,at-limit=count",
    ];
    let mut passed = 0;
    for (rules, players) in rules.into_iter().flat_map(|rules| [(rules, 2), (rules, 4)]) {
        let (rules, dealer) =
            (rules.parse().unwrap(), Dealer::default().with_players(players).unwrap());
        for test in [
            a_game_allocates_nothing,
            a_batch_allocates_nothing_per_game,
            own_deals_allocate_nothing_per_deal,
            following_allocates_nothing_per_turn_or_game,
        ] {
            test(&rules, &dealer);
            passed += 1;
        }
    }
    println!("{passed} passed, 0 failed");
}

fn a_game_allocates_nothing(rules: &Rules, dealer: &Dealer) {
    for number in 0..50 {
        let play = || {
            let mut game = dealer.replay(rules, 1, number).unwrap();
            while game.step().is_some_and(|turn| turn.number() < 500) {}
            (simulate_game(rules, game.deal()), game.result())
        };
        assert_eq!(allocations(play), (0, 0), "{rules}");
    }
}

fn own_deals_allocate_nothing_per_deal(rules: &Rules, dealer: &Dealer) {
    let deals: Vec<_> = (0..100).map(|game| dealer.deal(1, game).unwrap()).collect();
    for threads in [1, 2] {
        let [few, many] = [10_000, 30_000].map(|count| {
            let batch = DealBatch::new(*rules).seed(1).threads(threads);
            let (deals, go_on) = (deals.iter().cycle().take(count), ControlFlow::Continue(()));
            allocations(|| simulate_deals_with(&batch, deals, |_, _| go_on, |_| go_on).unwrap())
        });
        assert_eq!(few, many, "{rules}, {threads} threads");
        assert!(many.1 < 4 << 20);
    }
}

fn a_batch_allocates_nothing_per_game(rules: &Rules, dealer: &Dealer) {
    // The limit keeps lengths and periods within the histograms' dense bins.
    let rules = rules.with_limit(rules.limit().min(1000)).unwrap();
    for (kernel, threads) in [(Kernel::Auto, 1), (Kernel::Portable, 1), (Kernel::Auto, 2)] {
        for streams in [false, true] {
            let [few, many] = [100, 20_000].map(|games| {
                let batch = Batch::new(games).seed(1).rules(rules).kernel(kernel).threads(threads);
                let batch = batch.dealer(dealer.clone());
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

fn following_allocates_nothing_per_turn_or_game(rules: &Rules, dealer: &Dealer) {
    let (rules, go_on) = (rules.with_limit(200).unwrap(), ControlFlow::Continue(()));
    let [few, many] = [300, 2000].map(|games| {
        let batch = Batch::new(games).seed(1).rules(rules).dealer(dealer.clone()).threads(1);
        let by_turn = |strategy: Option<&'static str>| {
            let on_turn = move |(): &mut (), _: Turn, won: &mut [Card]| {
                strategy.iter().for_each(|_| won.reverse());
                go_on
            };
            simulate_batch_by_turn(&batch, strategy, on_turn, |_, ()| go_on, |_| go_on).unwrap()
        };
        let course = || simulate_batch(&batch.clone().course(true)).unwrap();
        [allocations(course), allocations(|| by_turn(None)), allocations(|| by_turn(Some("s")))]
    });
    assert_eq!(few, many, "{rules}");
}
