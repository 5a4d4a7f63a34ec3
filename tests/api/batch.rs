//! Ranges, threads, progress and cancelling.

use std::ops::ControlFlow::{Break, Continue};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};

use warsim::*;

use crate::support::*;

#[test]
fn results_are_the_same_for_every_thread_count_kernel_and_split() {
    for rules in [Rules::KRIG, Rules::CLASSIC, Rules::PYANITSA] {
        let batch = Batch::new(6000).seed(11).rules(rules);
        let whole = run(&batch.clone().threads(1));
        for (threads, kernel) in
            [0, 2, 3, 7, usize::MAX].into_iter().zip(KERNELS.into_iter().cycle())
        {
            assert_eq!(
                run(&batch.clone().threads(threads).kernel(kernel)).to_bytes(),
                whole.to_bytes()
            );
        }
        let mut merged = run(&batch.clone().games(0));
        for (first_game, games) in [(4000, 2000), (0, 1), (33, 3967), (1, 32)] {
            merged.merge(&run(&batch.clone().first_game(first_game).games(games))).unwrap();
        }
        assert_eq!(merged, whole);
    }
}

#[test]
fn a_fresh_seed_is_reported_and_replays() {
    let [first, second] = [(); 2].map(|()| run(&Batch::new(100)));
    let seed = first.ranges()[0].seed();
    assert_ne!(seed, second.ranges()[0].seed());
    assert!(first.to_string().contains(&seed.to_string()));
    assert_eq!(run(&Batch::new(100).seed(seed)), first);
}

#[test]
fn zero_games_give_empty_statistics() {
    let stats = run(&Batch::new(0).seed(5).first_game(u64::MAX).threads(9));
    assert_eq!((stats.games(), stats.ranges()[0].seed(), stats.mean_turns()), (0, 5, None));
    assert_eq!(
        (stats.median_turns(), stats.mode_turns(), stats.turns_deviation()),
        (None, None, None)
    );
    assert_eq!(stats.outcomes().win_chance(Seat::FIRST), None);
    assert!(stats.to_string().contains("No games were played."));
}

#[test]
fn the_last_game_number_can_be_played_and_not_passed() {
    let last = Batch::new(100).seed(1).first_game(u64::MAX - 99);
    assert_eq!(games_of(&last).last().unwrap().game(), u64::MAX);
    assert!(run(&last).to_string().contains("to 18446744073709551615"));
    let error = simulate_batch(&last.games(101)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(error.to_string().contains("last game number, 18446744073709551615"), "{error}");
}

#[test]
fn progress_rises_to_the_total_on_the_callers_thread() {
    let caller = std::thread::current().id();
    for threads in [1, 3] {
        let mut reports = Vec::new();
        let callbacks = Callbacks::new().on_progress(|progress| {
            assert_eq!((std::thread::current().id(), progress.total()), (caller, 50_000));
            assert_eq!(progress.statistics().outcomes().games(), progress.done());
            reports.push(progress.done());
            Continue(())
        });
        simulate_batch_with(&Batch::new(50_000).threads(threads), callbacks).unwrap();
        assert!(reports.len() > 2 && reports.is_sorted() && reports.last() == Some(&50_000));
    }
}

#[test]
fn a_cancelled_batch_covers_an_unbroken_start() {
    for threads in [1, 4] {
        let batch = Batch::new(u64::MAX - 7).first_game(7).seed(3).threads(threads);
        let enough =
            |progress: &Progress| if progress.done() > 20_000 { Break(()) } else { Continue(()) };
        let stats = simulate_batch_with(&batch, Callbacks::new().on_progress(enough)).unwrap();
        assert!(stats.games() > 20_000);
        assert_eq!(stats, run(&batch.clone().games(stats.games())));

        let found = |game: &BatchGame| if game.game() == 5006 { Break(()) } else { Continue(()) };
        let stats = simulate_batch_with(&batch, Callbacks::new().on_game(found)).unwrap();
        assert_eq!(stats, run(&batch.games(5000)));
    }
}

#[test]
fn a_panic_in_a_callback_reaches_the_caller() {
    let callbacks = || Callbacks::new().on_game(|_| panic!("the caller's own"));
    let batch = Batch::new(1 << 40).threads(3);
    assert!(catch_unwind(|| simulate_batch_with(&batch, callbacks())).is_err());
}

#[test]
fn a_simulator_plays_on_after_a_state_s_drop_panics() {
    static HAS_PANICKED: AtomicBool = AtomicBool::new(false);
    #[derive(Default)]
    struct Touchy(u64);
    impl Drop for Touchy {
        fn drop(&mut self) {
            assert!(
                self.0 != 101 || HAS_PANICKED.swap(true, Ordering::Relaxed),
                "the caller's own"
            );
        }
    }
    let (mut simulator, batch) = (Simulator::new(), Batch::new(200).seed(1).threads(1));
    // The stop at game 100 leaves the states of the later games to be dropped after the run.
    let stopped = catch_unwind(AssertUnwindSafe(|| {
        let on_turn = |state: &mut Touchy, turn: Turn, _: &mut [Card]| {
            state.0 = turn.game().number();
            Continue(())
        };
        let stop = |_: &BatchGame, it: Touchy| if it.0 == 100 { Break(()) } else { Continue(()) };
        simulator.batch_by_turn(&batch, None, on_turn, Callbacks::new().on_state(stop))
    }));
    assert!(stopped.is_err());
    let again = simulator.batch(&batch, Callbacks::new().on_game(|_| Continue(())));
    assert_eq!(again.unwrap(), run(&batch));
}

/// Without wars, a deal that gives each player a top card goes on for all of its 10^12 turns.
#[test]
fn a_stop_keeps_the_games_before_one_that_never_ends() {
    let rules: Rules = parse("war=none,pickup=shuffled,limit=1e12");
    let batch = Batch::new(100_000).seed(1).deck(&parse("13x1 + 13"));
    let cut_short = games_of(&batch.clone().games(400).rules(rules.with_limit(10_000).unwrap()));
    let endless = cut_short.iter().position(|it| it.result().outcome() == Outcome::Unfinished);
    let (batch, before) = (batch.rules(rules), endless.unwrap() as u64);
    assert!(before > 2);
    for (threads, kernel) in
        [(1, Kernel::Auto), (3, Kernel::Auto), (1, Kernel::Portable), (1, Kernel::Reference)]
    {
        for lists_games in [false, true] {
            let (mut patience, mut listed) = (Patience::default(), 0);
            let mut callbacks =
                Callbacks::new().on_progress(|it| patience.wait_unless(it.done() == before));
            if lists_games {
                callbacks = callbacks.on_game(|game| {
                    assert_eq!(game.game(), listed);
                    listed += 1;
                    Continue(())
                });
            }
            let batch = batch.clone().threads(threads).kernel(kernel);
            let stats = simulate_batch_with(&batch, callbacks).unwrap();
            assert_eq!(stats, run(&batch.games(before)));
        }
    }
}
