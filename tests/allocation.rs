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
    let mut passed = 0;
    // This comes first, since it is about a heap that no batch has used.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        a_batch_leaves_malloc_as_it_was();
        passed += 1;
    }
    let rules = [
        "krig",
        "classic",
        "pyanitsa",
        "pickup=sorted,limit=50",
        "won=shuffled-pile",
        "down=rank,pickup=natural,won=aside",
        "war=none,limit=900,at-limit=count",
    ];
    for (rules, players) in rules.into_iter().flat_map(|rules| [(rules, 2), (rules, 4)]) {
        let (rules, dealer) =
            (rules.parse().unwrap(), Dealer::default().with_players(players).unwrap());
        for test in [
            a_game_allocates_nothing,
            a_batch_allocates_nothing_per_game,
            own_deals_allocate_nothing_per_deal,
            a_kept_simulator_allocates_no_buffers,
            following_allocates_only_a_game_s_state,
        ] {
            test(&rules, &dealer);
            passed += 1;
        }
    }
    println!("{passed} passed, 0 failed");
}

/// glibc maps a large block on its own, and gives it back when it is freed, until a still larger one
/// has been freed. From then on, a small block above such blocks keeps them all in the process.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn a_batch_leaves_malloc_as_it_was() {
    let resident_kilobytes = || -> usize {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
        line.trim_end_matches("kB").trim().parse().unwrap()
    };
    simulate_batch(&Batch::new(1000).seed(1)).unwrap();
    let before = resident_kilobytes();
    let (large, small): (Vec<_>, Vec<_>) =
        (0..100).map(|_| (vec![1u8; 1 << 20], vec![1u8; 30_000])).unzip();
    drop(std::hint::black_box(large));
    let kept = resident_kilobytes().saturating_sub(before);
    assert!(kept < 10_000, "{kept} kB of 100 MB were kept after they were freed");
    std::hint::black_box(small);
}

fn a_kept_simulator_allocates_no_buffers(rules: &Rules, dealer: &Dealer) {
    let (rules, deal) = (rules.with_limit(200).unwrap(), dealer.deal(1, 0).unwrap());
    for threads in [1, 2] {
        let mut simulator = Simulator::new();
        let mut bytes = |seed| {
            let batch = Batch::new(4000).rules(rules).dealer(dealer.clone());
            let batch = batch.seed(seed).threads(threads);
            let own = DealBatch::new(rules).seed(seed).threads(threads);
            let deals = std::iter::repeat_n(&deal, 7000);
            let (_, of_batch) = allocations(|| simulator.batch(&batch, Callbacks::new()).unwrap());
            let (_, of_own) = allocations(|| simulator.deals(&own, deals, Callbacks::new()));
            (of_batch, of_own)
        };
        let [_, (of_batch, of_own)] = [bytes(1), bytes(2)];
        // A batch also returns its statistics.
        assert!(of_own < 30_000 * threads && of_batch < 200_000 + 70_000 * threads, "{rules}");
    }
}

fn a_game_allocates_nothing(rules: &Rules, dealer: &Dealer) {
    for number in 0..50 {
        let play = || {
            let mut game = dealer.replay(rules, 1, number).unwrap();
            while game.step().is_some_and(|turn| turn.number() < 500) {}
            let deal = &game.deal().unwrap();
            (
                simulate_game(rules, deal),
                simulate_game_seeded(rules, deal, 1, number),
                game.result(),
            )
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
        assert!(many.1 < (1 + 2 * threads) << 20, "{many:?}");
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

fn following_allocates_only_a_game_s_state(rules: &Rules, dealer: &Dealer) {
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
        let idle = move |_: &mut u64, _: Turn, _: &mut [Card]| go_on;
        let (calls, bytes) =
            allocations(|| simulate_batch_by_turn(&batch, None, idle, |_, _| go_on, |_| go_on));
        let besides_states = (calls - games as usize, bytes - 8 * games as usize);
        let [watched, steered] = [None, Some("s")].map(|name| allocations(|| by_turn(name)));
        [allocations(course), watched, steered, besides_states]
    });
    assert_eq!(few, many, "{rules}");
}
