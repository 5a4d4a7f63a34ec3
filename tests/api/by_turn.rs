//! The caller's code after each turn of a batch.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::Arc;
use std::time::Duration;

use warsim::*;

use crate::support::*;

type Listed<S> = (Statistics, Vec<(BatchGame, S)>);

pub fn by_turn<S: Default + Send + 'static>(
    batch: &Batch,
    strategy: Option<&str>,
    on_turn: impl Fn(&mut S, Turn, &mut [Card]) + Send + Sync + 'static,
) -> Result<Listed<S>, Error> {
    let mut games = Vec::new();
    let on_turn = move |state: &mut S, turn: Turn, won: &mut [Card]| {
        on_turn(state, turn, won);
        Continue(())
    };
    let on_game = |game: &BatchGame, state| {
        games.push((*game, state));
        Continue(())
    };
    simulate_batch_by_turn(batch, strategy, on_turn, on_game, go_on).map(|stats| (stats, games))
}

fn go_on(_: &Progress) -> ControlFlow<()> {
    Continue(())
}

fn first_sorts(_: &mut (), turn: Turn, won: &mut [Card]) {
    if turn.taker() == Some(Seat::FIRST) {
        won.sort_by(|a, b| b.cmp(a));
    }
}

/// Adds all that can be seen of a turn to a checksum.
fn look_at(seen: &mut DefaultHasher, turn: Turn) {
    let game = turn.game();
    (turn.number(), turn.ties(), turn.taker(), turn.won(), game.outcome()).hash(seen);
    (game.seed(), game.number(), game.start().hand(Seat::FIRST)).hash(seen);
    for seat in game.seats() {
        (turn.laid(seat), turn.face_up(seat), game.hand(seat).len()).hash(seen);
        (game.hand(seat).next(), game.pile(seat).last()).hash(seen);
    }
}

#[test]
fn a_watcher_sees_what_stepping_shows_and_gets_the_plain_statistics() {
    let mut random = Random::new(1);
    let partly_known = Dealer::parse_hands("K K K K rest / AS rest", None).unwrap();
    let mut batches = vec![Batch::new(700).seed(1), Batch::new(70).seed(1).dealer(partly_known)];
    batches.extend((0..150).map(|_| random.any_batch(20)));
    let mut cycles = 0;
    for batch in batches {
        let batch = batch.threads(random.pick(&[1, 3])).kernel(random.pick(&KERNELS));
        let watch = |seen: &mut DefaultHasher, turn: Turn, won: &mut [Card]| {
            assert_eq!(won, turn.won());
            look_at(seen, turn);
        };
        let (stats, games) = by_turn(&batch, None, watch).unwrap();
        assert_eq!(stats.to_bytes(), run(&batch).to_bytes(), "{batch:?}");
        assert!(games.iter().map(|(game, _)| *game).eq(games_of(&batch)), "{batch:?}");
        for (game, seen) in games {
            let replay = batch.get_dealer().replay(batch.get_rules(), game.seed(), game.game());
            let (mut replay, mut stepped) = (replay.unwrap(), DefaultHasher::new());
            (0..game.result().turns()).for_each(|_| look_at(&mut stepped, replay.step().unwrap()));
            assert_eq!(seen.finish(), stepped.finish(), "{batch:?}");
        }
        cycles += stats.outcomes().cycles();
    }
    assert!(cycles > 20);
}

#[test]
fn a_caller_who_sorts_plays_the_games_of_the_rule_that_sorts() {
    let batch = Batch::new(3000).seed(1).course(true);
    let by_rule = games_of(&batch.clone().rules(parse("pickup1=sorted")));
    for threads in [1, 2, 5] {
        let (stats, games) =
            by_turn(&batch.clone().threads(threads), Some("s"), first_sorts).unwrap();
        assert!(games.iter().map(|(game, ())| game).eq(&by_rule));
        assert!(stats.outcomes().win_chance(Seat::FIRST).unwrap().standard_error().is_some());
    }
}

#[test]
fn steering_a_batch_is_ordering_by_hand_under_any_rules() {
    let rotate =
        |turn: Turn, won: &mut [Card]| won.rotate_left(turn.number() as usize % won.len().max(1));
    let mut random = Random::new(2);
    for _ in 0..100 {
        let batch = random.any_batch(10);
        let batch = batch.clone().rules(batch.get_rules().with_limit(200).unwrap());
        let keep_last = move |last: &mut Vec<u8>, turn: Turn, won: &mut [Card]| {
            rotate(turn, won);
            if turn.game().outcome().is_some() || turn.number() == 200 {
                *last = turn.game().to_bytes();
            }
        };
        for (game, last) in by_turn(&batch, Some("rotate"), keep_last).unwrap().1 {
            let replay = batch.get_dealer().replay(batch.get_rules(), game.seed(), game.game());
            let mut replay = replay.unwrap();
            for _ in 1..game.result().turns() {
                let turn = replay.step().unwrap();
                let mut won = turn.won().to_vec();
                rotate(turn, &mut won);
                assert_eq!(replay.order_won(&won).is_ok(), !won.is_empty());
            }
            replay.step();
            assert_eq!(replay.to_bytes(), last, "{batch:?}");
            assert_eq!(game.result().outcome(), replay.outcome().unwrap_or(Outcome::Unfinished));
        }
    }
}

#[test]
fn a_steered_game_that_never_ends_stops_at_the_limit() {
    let game = Game::new(&parse("limit=500"), &parse("A Q / 2 K J"));
    let batch = Batch::new(3).continuing(&game, Known::Order).unwrap();
    let count = |turns: &mut u64, _: Turn, _: &mut [Card]| *turns += 1;
    let (steered, games) = by_turn(&batch, Some("idle"), count).unwrap();
    assert_eq!((steered.outcomes().unfinished(), games[2].1), (3, 500));
    let (watched, games) = by_turn(&batch, None, count).unwrap();
    assert_eq!((watched.outcomes().cycles(), games[2].1), (3, 6));
}

#[test]
fn steered_statistics_never_pass_for_plain_ones() {
    let [first, second] = [0, 50].map(|game| Batch::new(50).seed(1).first_game(game));
    let steered = |batch, name| by_turn(batch, Some(name), first_sorts).unwrap().0;
    let mut stats = Statistics::from_bytes(&steered(&first, "sort").to_bytes()).unwrap();
    assert_eq!((stats.strategy(), run(&first).strategy()), (Some("sort"), None));
    assert!(
        stats.to_string().contains("\nStrategy sort\n") && !stats.to_string().contains("game 0")
    );
    for mut other in [run(&second), steered(&second, "other")] {
        assert_eq!(stats.merge(&other).unwrap_err().kind(), ErrorKind::Mismatch);
        assert!(other.merge(&stats).unwrap_err().to_string().contains("steered by sort"));
    }
    stats.merge(&steered(&second, "sort")).unwrap();
    assert_eq!(stats.to_bytes(), steered(&first.clone().games(100), "sort").to_bytes());
    assert!(
        RECORD_KINDS.iter().all(|&kind| !stats.has_records(kind) && stats.records(kind).is_empty())
    );

    for name in ["", "two\nlines", &"x".repeat(101)] {
        assert!(by_turn(&first, Some(name), first_sorts).unwrap_err().to_string().contains("name"));
    }
}

#[test]
fn a_wrong_order_names_the_first_game_and_turn_that_has_one() {
    for threads in [1, 4] {
        let batch = Batch::new(u64::MAX).seed(1).threads(threads);
        let cheat = |(): &mut (), turn: Turn, won: &mut [Card]| {
            if turn.game().number() >= 700 && turn.number() == 3 {
                won[0] = won[1];
            }
        };
        let error = by_turn(&batch, Some("cheat"), cheat).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Invalid);
        assert!(
            error.to_string().starts_with("game 700, turn 3: the order must have just"),
            "{error}"
        );
        let error = by_turn(&batch, None, |(), _, won| won.reverse()).unwrap_err().to_string();
        assert!(error.starts_with("game 0, turn 1: ") && error.contains("strategy"), "{error}");
    }
}

#[test]
fn each_callback_cancels_and_every_state_is_dropped() {
    let stop_if = |is_due| if is_due { Break(()) } else { Continue(()) };
    for threads in [1, 3] {
        let (batch, token) = (Batch::new(u64::MAX).seed(1).threads(threads), Arc::new(()));
        let shared = Arc::clone(&token);
        let on_turn = move |state: &mut Option<Arc<()>>, turn: Turn, _: &mut [Card]| {
            state.get_or_insert_with(|| Arc::clone(&shared));
            stop_if(turn.game().number() == 600)
        };
        let stats =
            simulate_batch_by_turn(&batch, None, on_turn.clone(), |_, _| Continue(()), go_on);
        assert_eq!(stats.unwrap(), run(&batch.clone().games(600)));
        let on_game = |game: &BatchGame, _| stop_if(game.game() == 299);
        let stats = simulate_batch_by_turn(&batch, None, on_turn, on_game, go_on);
        assert_eq!(stats.unwrap(), run(&batch.clone().games(300)));
        assert_eq!(Arc::strong_count(&token), 1);
    }
}

#[test]
fn a_long_game_can_be_cancelled_and_holds_back_none_before_it() {
    // Only game 5 keeps to the order that makes this deal a cycle.
    let game = Game::new(&parse("limit=1e12"), &parse("A Q / 2 K J"));
    let on_turn = |(): &mut (), turn: Turn, won: &mut [Card]| {
        if turn.game().number() != 5 {
            won.sort_by_key(|card| {
                (turn.number() as u32).wrapping_mul(2_654_435_761) / card.rank() % 7
            });
        } else if turn.number().is_multiple_of(1000) {
            std::thread::sleep(Duration::from_millis(1));
        }
        Continue(())
    };
    for threads in [1, 2] {
        let batch = Batch::new(100).continuing(&game, Known::Order).unwrap().threads(threads);
        let on_progress = |it: &Progress| if it.done() == 5 { Break(()) } else { Continue(()) };
        let stats =
            simulate_batch_by_turn(&batch, Some("s"), on_turn, |_, ()| Continue(()), on_progress);
        assert_eq!(stats.unwrap().outcomes().finished(), 5);
    }
}

#[test]
#[should_panic = "on purpose"]
fn a_panic_on_another_thread_reaches_the_caller() {
    let _ = by_turn(&Batch::new(1000).threads(2), None, |(), _, _| panic!("on purpose"));
}
