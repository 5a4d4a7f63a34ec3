//! A simulator that is kept gives what a new one gives, whatever it played before.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;

use rand::RngExt;
use warsim::*;

use crate::support::*;

#[test]
fn nothing_of_an_earlier_call_shows_in_a_later_one() {
    let (mut random, mut kept) = (Random::new(24), Simulator::new());
    for _ in 0..500 {
        let (most_games, threads) = (random.pick(&[50, 50, 50, 1500]), random.pick(&[1, 1, 3]));
        let (kernel, limit) = (random.pick(&KERNELS), random.0.random_range(1..500));
        let batch = random.any_batch(most_games).threads(threads).kernel(kernel);
        let rules = batch.get_rules().with_limit(limit).unwrap();
        let batch = batch.rules(rules).course(random.0.random_ratio(1, 5));
        match random.0.random_range(0..5) {
            0 => {
                let last = batch.get_first_game() + batch.get_games() / 3;
                let stop = Callbacks::new()
                    .on_game(|it| if it.game() == last { Break(()) } else { Continue(()) });
                assert_eq!(
                    kept.batch(&batch, stop).unwrap(),
                    run(&batch.clone().games(batch.get_games() / 3 + 1))
                );
            }
            1 => {
                let (mut turns, mut games) = (Vec::new(), games_of(&batch).into_iter());
                let count = |turns: &mut u64, _: Turn, _: &mut [Card]| {
                    *turns += 1;
                    Continue(())
                };
                let keep = Callbacks::new().on_state(|game, seen| {
                    turns.push((*game, seen));
                    Continue(())
                });
                assert_eq!(kept.batch_by_turn(&batch, None, count, keep).unwrap(), run(&batch));
                assert!(turns.into_iter().all(
                    |(game, seen)| Some(game) == games.next() && seen == game.result().turns()
                ));
            }
            2 => {
                let own = DealBatch::new(rules).seed(1).threads(threads).kernel(kernel);
                let (deals, mut results) = ([(); 40].map(|()| random.any_deal()), Vec::new());
                let keep = Callbacks::new().on_result(|_, result| {
                    results.push(*result);
                    Continue(())
                });
                assert_eq!(kept.deals(&own, &deals, keep), Ok(40));
                assert_eq!(results, simulate_deals(&own, &deals).unwrap());
            }
            _ => {
                assert_eq!(kept.batch(&batch, Callbacks::new()).unwrap(), run(&batch), "{batch:?}")
            }
        }
    }
}

#[test]
fn it_plays_on_after_being_cancelled_in_the_middle_of_long_games() {
    let endless = Batch::new(1000).seed(1).rules(parse("war=none,pickup=shuffled,limit=1e12"));
    for threads in [1, 2] {
        let (mut kept, mut reports) = (Simulator::new(), 0..2);
        let stop =
            Callbacks::new().on_progress(|_| reports.next().map_or(Break(()), |_| Continue(())));
        assert!(kept.batch(&endless.clone().threads(threads), stop).unwrap().games() < 1000);
        let batch = Batch::new(5000).seed(2).rules(Rules::CLASSIC).threads(threads);
        assert_eq!(kept.batch(&batch, Callbacks::new()).unwrap(), run(&batch));
    }
}

#[test]
fn it_keeps_no_state_of_a_run_that_was_cancelled() {
    let (mut kept, counted) = (Simulator::new(), Arc::new(()));
    for threads in [1, 2] {
        let shared = counted.clone();
        let hold = move |state: &mut Option<Arc<()>>, _: Turn, _: &mut [Card]| {
            state.get_or_insert_with(|| shared.clone());
            Continue(())
        };
        let stop =
            Callbacks::new().on_state(|it, _| if it.game() < 9 { Continue(()) } else { Break(()) });
        let batch = Batch::new(2000).seed(1).threads(threads);
        assert_eq!(kept.batch_by_turn(&batch, None, hold, stop).unwrap().games(), 10);
        assert_eq!(Arc::strong_count(&counted), 1);
    }
}
