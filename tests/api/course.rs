//! The course of one game, and the courses of a batch.

use std::ops::ControlFlow::{Break, Continue};

use warsim::*;

use crate::stored::body;
use crate::support::*;

fn course_of(rules: &str, deal: &str) -> (u64, u64, Vec<u32>, Vec<u32>) {
    let game = Game::new(&parse(rules), &parse(deal));
    let course = game.course().unwrap();
    let by_seat =
        |held: fn(&Course, Seat) -> u32| game.seats().map(|it| held(&course, it)).collect();
    let (fewest, most) = (by_seat(Course::fewest_held), by_seat(Course::most_held));
    (course.lead_changes(), course.last_lead_change(), fewest, most)
}

#[test]
fn a_last_war_counts_only_if_somebody_wins_it() {
    assert_eq!(course_of("krig", "2 3 A / 9 8 7"), (1, 5, vec![1, 0], vec![6, 5]));
    assert_eq!(course_of("krig", "5 2 3 4 6 / 5 9"), (0, 0, vec![5, 0], vec![7, 2]));
    assert_eq!(course_of("short=draw", "5 2 3 4 6 / 5 9"), (0, 0, vec![5, 2], vec![5, 2]));
    assert_eq!(course_of("won=aside", "9 5 2 / 3 5 4"), (0, 0, vec![3, 2], vec![4, 3]));
}

#[test]
fn a_cycle_that_is_counted_at_a_huge_limit_is_not_played_out() {
    let with_limit = |limit: u64, deal| course_of(&format!("at-limit=count,limit={limit}"), deal);
    // Its period is 6 turns, and the lead changes in each of them.
    let limit = 1_000_000_000_000;
    assert_eq!(with_limit(limit, "A Q / 2 K J"), (limit, limit, vec![2, 2], vec![3, 3]));

    let mut random = Random::new(1);
    let mut cycles = 0;
    while cycles < 40 {
        let (rules, deal) = (random.any_rules().with_limit(2000).unwrap(), random.any_deal());
        let outcome = simulate_game(&rules.with_at_limit(AtLimit::Unfinished), &deal).outcome();
        if matches!(outcome, Outcome::Cycle { .. }) {
            cycles += 1;
            // With a callback, every turn is played.
            let batch = Batch::new(1).seed(1).rules(rules.with_at_limit(AtLimit::Count));
            let game = Game::new(batch.get_rules(), &deal);
            let batch = batch.continuing(&game, Known::Order).unwrap().course(true);
            let check = |played: &BatchGame, ()| {
                assert_eq!(played.course(), game.course().ok().as_ref(), "{rules} {deal}");
                Continue(())
            };
            let stats = simulate_batch_by_turn(
                &batch,
                None,
                |(), _, _| Continue(()),
                check,
                |_| Continue(()),
            );
            assert_eq!(stats.unwrap().games(), 1);
        }
    }
}

#[test]
fn stepping_leaves_the_course_as_it_is_and_ordering_makes_it_unknown() {
    let mut game = Game::new(&Rules::KRIG, &parse("2 3 A / 9 8 7"));
    let course = game.course();
    let won: Vec<_> = game.step().unwrap().won().iter().rev().copied().collect();
    assert_eq!(game.course(), course);
    game.order_won(&won).unwrap();
    assert_eq!(game.course().unwrap_err().kind(), ErrorKind::Invalid);
}

/// Counts values the slow way.
fn counted<T: Ord>(values: impl Iterator<Item = (T, bool)>) -> Vec<(T, u64, u64)> {
    let mut counts = std::collections::BTreeMap::new();
    for (value, won) in values {
        let (all, wins) = counts.entry(value).or_insert((0, 0));
        (*all, *wins) = (*all + 1, *wins + u64::from(won));
    }
    counts.into_iter().map(|(value, (all, wins))| (value, all, wins)).collect()
}

#[test]
fn a_batch_counts_the_courses_of_its_games_and_changes_nothing_else() {
    let mut random = Random::new(2);
    for _ in 0..150 {
        let plain =
            random.any_batch(40).threads(random.pick(&[1, 3])).kernel(random.pick(&KERNELS));
        let batch = plain.clone().course(true);
        let mut games = Vec::new();
        let stats = for_each_game(&batch, |game| games.push(*game));
        for (game, plain) in games.iter().zip(games_of(&plain)) {
            let replay = batch.get_dealer().replay(batch.get_rules(), game.seed(), game.game());
            assert_eq!(game.course(), replay.unwrap().course().ok().as_ref(), "{batch:?}");
            assert_eq!((game.result(), None), (plain.result(), plain.course()), "{batch:?}");
        }
        let (with, without) = (stats.to_bytes(), run(&plain).to_bytes());
        assert!(with[24..].starts_with(&without[24..without.len() - 4]), "{batch:?}");
        assert_eq!(Statistics::from_bytes(&with).as_ref(), Ok(&stats));
        assert!(!stats.to_string().contains("NaN"));

        games.retain(|game| matches!(game.result().outcome(), Outcome::Win(_) | Outcome::Draw));
        let of_games = |value: fn(&Course) -> u64| {
            let rows = counted(games.iter().map(|game| (value(game.course().unwrap()), false)));
            rows.into_iter().map(|(value, games, _)| (value, games))
        };
        let of_players = |held: fn(&Course, Seat) -> u32| {
            counted(games.iter().flat_map(|game| {
                let (course, winner) = (game.course().unwrap(), game.result().outcome().winner());
                game.result().seats().map(move |seat| (held(course, seat), winner == Some(seat)))
            }))
        };
        let courses = stats.courses().unwrap();
        assert!(courses.lead_changes().eq(of_games(Course::lead_changes)));
        assert!(courses.last_lead_changes().eq(of_games(Course::last_lead_change)));
        assert!(courses.by_most_held().eq(of_players(Course::most_held)));
        assert!(courses.by_fewest_held().eq(of_players(Course::fewest_held)));
    }
}

#[test]
fn the_chances_add_up_the_rows_beyond_a_number_of_cards() {
    let game = Game::new(&Rules::KRIG, &parse("2 3 A / 9 8 7"));
    let stats = run(&Batch::new(10).continuing(&game, Known::Order).unwrap().course(true));
    let courses = stats.courses().unwrap();
    let up =
        [0, 5, 6, 7, u32::MAX].map(|it| courses.win_chance_once_up_to(it).map(|it| it.value()));
    assert_eq!(up, [Some(0.5), Some(0.5), Some(1.0), None, None]);
    let down = [0, 1, u32::MAX].map(|it| courses.win_chance_once_down_to(it).unwrap().value());
    assert_eq!(down, [0.0, 0.5, 0.5]);
    assert_eq!(courses.mean_lead_changes().unwrap().value(), 1.0);
    assert_eq!(courses.mean_last_lead_change().unwrap().value(), 5.0);
}

#[test]
fn courses_merge_exactly_and_only_with_courses() {
    let batch = Batch::new(3000).seed(7).course(true);
    let stop =
        Callbacks::new().on_game(|it| if it.game() == 1234 { Break(()) } else { Continue(()) });
    let start = simulate_batch_with(&batch, stop).unwrap();
    let mut resumed = Statistics::from_bytes(&start.to_bytes()).unwrap();
    let rest = batch.clone().first_game(1235).games(3000 - 1235);
    let error = resumed.merge(&run(&rest.clone().course(false))).unwrap_err();
    assert_eq!((error.kind(), &resumed), (ErrorKind::Mismatch, &start));
    resumed.merge(&run(&rest)).unwrap();
    assert_eq!(resumed.to_bytes(), run(&batch).to_bytes());

    let none = Statistics::from_bytes(&run(&batch.games(0)).to_bytes()).unwrap();
    assert_eq!(none.courses().unwrap().mean_lead_changes(), None);
}

#[test]
fn a_stored_run_with_its_course_and_a_strategy_opens_whole() {
    let stored = include_bytes!("../data/steered-course.warsim");
    let batch = Batch::new(20).seed(7).deck(&parse("4x3")).rules(parse("limit=99")).course(true);
    let on_turn = |(): &mut (), _: Turn, won: &mut [Card]| {
        won.sort();
        Continue(())
    };
    let played = simulate_batch_by_turn(
        &batch,
        Some("lav først"),
        on_turn,
        |_, ()| Continue(()),
        |_| Continue(()),
    );
    let (played, opened) = (played.unwrap(), Statistics::from_bytes(stored).unwrap());
    assert_eq!(opened.to_bytes(), stored);
    assert!(body(&played.to_bytes()).starts_with(body(stored)));

    // It lacks the pairs of players that an error takes.
    let [then, now] =
        [opened, played].map(|it| it.courses().unwrap().win_chance_once_up_to(8).unwrap());
    assert_eq!((then.value(), then.standard_error(), then.interval()), (now.value(), None, None));
    assert!(now.standard_error().is_some());
}

#[test]
fn the_error_of_a_chance_is_its_spread_between_runs() {
    for players in [2, 4] {
        let dealer = Dealer::shuffled(&parse("6x4")).with_players(players).unwrap();
        let batch = Batch::new(200).rules(Rules::CLASSIC).dealer(dealer).course(true).threads(1);
        let runs: Vec<_> = (0..400).map(|seed| run(&batch.clone().seed(seed))).collect();
        let chances: [fn(&Courses) -> Option<Estimate>; 4] = [
            |it| it.win_chance_once_up_to(14),
            |it| it.win_chance_once_up_to(20),
            |it| it.win_chance_once_down_to(10),
            |it| it.win_chance_once_down_to(4),
        ];
        for chance in chances {
            let chances = runs.iter().map(|it| chance(it.courses().unwrap()).unwrap());
            let mean_of =
                |of: &dyn Fn(Estimate) -> f64| chances.clone().map(of).sum::<f64>() / 400.0;
            let mean = mean_of(&|it| it.value());
            let spread = mean_of(&|it| (it.value() - mean).powi(2)).sqrt();
            let error = mean_of(&|it| it.standard_error().unwrap().powi(2)).sqrt();
            assert!(
                (error - spread).abs() <= 0.12 * spread + 1e-12,
                "{players} players: {error}, {spread}"
            );
        }
    }
}
