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
    #[cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]
    {
        short_calls_reuse_the_pages_of_the_call_before();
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
            following_allocates_nothing_per_turn_or_game,
        ] {
            test(&rules, &dealer);
            passed += 1;
        }
    }
    println!("{passed} passed, 0 failed");
}

/// The fewest page faults in ten runs of `work`, since the heap may still grow in some.
#[cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]
fn page_faults<R>(work: impl Fn() -> R) -> u64 {
    let so_far = || -> u64 {
        let status = std::fs::read_to_string("/proc/self/stat").unwrap();
        let (_, after_name) = status.rsplit_once(')').unwrap();
        after_name.split_whitespace().nth(7).unwrap().parse().unwrap()
    };
    let of_one_run = |_| {
        let before = so_far();
        std::hint::black_box(work());
        so_far() - before
    };
    (0..10).map(of_one_run).min().unwrap()
}

#[cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]
fn short_calls_reuse_the_pages_of_the_call_before() {
    const HINT: &str = "this test needs glibc's malloc with its defaults, and no emulator";
    // Small blocks go into these holes, as in a program that has run for a while. Otherwise one of
    // them may land above the large ones, and so keep their pages by luck.
    let mut holes = vec![vec![1u8; 30_000]; 16];
    holes.iter_mut().step_by(2).for_each(|block| *block = Vec::new());

    let seven_megabytes = || [(); 70].map(|()| vec![1u8; 100_000]);
    assert!(page_faults(seven_megabytes) > 0, "glibc gives pages back at first; {HINT}");
    let [first, second] = [(); 2].map(|()| allocations(|| simulate_batch(&Batch::new(1).seed(1))));
    assert_eq!(first, (second.0 + 1, second.1 + (4 << 20)), "only the first batch frees a block");
    assert!(page_faults(seven_megabytes) < 10, "glibc keeps pages after a batch; {HINT}");

    let deal = Dealer::default().deal(1, 0).unwrap();
    // A thread that starts takes some fresh pages for its stack.
    for (threads, most) in [(1, 10), (2, 100)] {
        for games in [1000, 4000, 10_000] {
            let batch = Batch::new(games as u64).seed(1).threads(threads);
            let own = DealBatch::new(Rules::KRIG).threads(threads);
            let faults = [
                page_faults(|| simulate_batch(&batch).unwrap()),
                page_faults(|| simulate_deals(&own, std::iter::repeat_n(&deal, games)).unwrap()),
            ];
            assert!(faults.iter().all(|&faults| faults < most), "{games}, {threads}: {faults:?}");
        }
    }
    std::hint::black_box(holes);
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
