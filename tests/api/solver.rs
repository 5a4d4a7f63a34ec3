//! Exact answers.

use std::ops::ControlFlow::{Break, Continue};

use rand::RngExt;
use rand::seq::SliceRandom;
use warsim::*;

use crate::support::{Random, SEATS, parse, run};

fn shuffled(deck: &str) -> Dealer {
    Dealer::shuffled(&parse(deck))
}

fn at(position: &str) -> Dealer {
    Dealer::from_position(&parse(position), Known::Order).unwrap()
}

fn within(limit: u64, rules: &str, dealer: &Dealer) -> Result<Solution, Error> {
    solve_with(&parse(rules), dealer, limit, Callbacks::new()).map(Option::unwrap)
}

#[track_caller]
fn solved(rules: &str, dealer: &Dealer) -> Solution {
    solve(&parse(rules), dealer).unwrap()
}

/// `truth` is right to its last bit, so the bound itself is put to the test.
#[track_caller]
fn assert_bounded(exact: &Solution, figure: f64, truth: f64, what: &str) {
    let bound = exact.error_bound();
    assert!(bound <= 1e-10, "{what}: {bound}");
    assert!((figure - truth).abs() <= bound + truth * f64::EPSILON, "{what}: {figure}, {truth}");
}

/// Each seat's chance, a draw's and an endless game's, each with its count in the statistics.
fn chances_and_counts(exact: &Solution, stats: &Statistics) -> Vec<(f64, f64)> {
    let outcomes = stats.outcomes();
    let wins = exact.seats().map(|seat| (exact.win_chance(seat), outcomes.wins(seat)));
    let others = [
        (exact.draw_chance(), outcomes.draws()),
        (exact.endless_chance(), outcomes.cycles() + outcomes.unfinished()),
    ];
    wins.chain(others).map(|(chance, count)| (chance, count as f64)).collect()
}

fn tiny_deck(random: &mut Random, players: usize) -> Deck {
    let (ranks, cards) = (random.pick(&[2, 3, 3, 4, 6]), random.0.random_range(players.max(4)..=8));
    let cards = (0..cards).map(|_| Card::new(random.0.random_range(1..=ranks)).unwrap());
    Deck::new(&cards.collect::<Vec<_>>()).unwrap()
}

/// Rules whose limit no tiny game that ends comes near, and whose wars such a game can mostly fight.
fn tiny_rules(random: &mut Random, players: usize, has_chance: bool) -> Rules {
    loop {
        let rules = random.any_rules().with_at_limit(AtLimit::Unfinished).for_players(players);
        if rules.has_chance() == has_chance {
            let down = random.pick(&[Down::Count(0), Down::Count(1), rules.down()]);
            return rules.with_down(down).with_limit(3000).unwrap();
        }
    }
}

/// A dealer of any kind, from which the rules can be played.
fn tiny_dealer(random: &mut Random, rules: &Rules, players: usize) -> Dealer {
    let deck = tiny_deck(random, players);
    let mut cards = deck.cards().to_vec();
    cards.shuffle(&mut random.0);
    let deal = Deal::deal_out(&cards, players).unwrap();
    match random.0.random_range(0..5) {
        0 => Dealer::fixed_hands(&deal),
        1 => {
            let hands = deal.seats().map(|seat| match random.0.random_bool(0.6) {
                true => format!("{} rest", deal.hand(seat)[0]),
                false => "rest".into(),
            });
            Dealer::parse_hands(&hands.collect::<Vec<_>>().join(" / "), Some(&deck)).unwrap()
        }
        2 => {
            let mut game = Game::seeded(rules, &deal, 1, 0);
            game.step();
            let position = if game.outcome().is_none() { game.position() } else { deal.into() };
            Dealer::from_position(&position, random.pick(&[Known::Order, Known::Holders])).unwrap()
        }
        _ => Dealer::shuffled(&deck).with_players(players).unwrap(),
    }
}

/// The figures come from a model in exact fractions that shares no code with warsim.
#[test]
fn known_fractions_lie_within_the_bound() {
    for (deck, rules, wins, draws, turns) in [
        ("2x3", "classic", 2.0 / 5.0, 1.0 / 5.0, 29.0 / 10.0),
        ("3x2", "classic", 667.0 / 1560.0, 113.0 / 780.0, 443.0 / 120.0),
        ("3x2", "down=0,won=shuffled-pile", 77.0 / 190.0, 18.0 / 95.0, 58723.0 / 10260.0),
    ] {
        let exact = solved(rules, &shuffled(deck));
        SEATS.iter().for_each(|&seat| assert_bounded(&exact, exact.win_chance(seat), wins, deck));
        assert_bounded(&exact, exact.draw_chance(), draws, deck);
        assert_bounded(&exact, exact.mean_turns().unwrap(), turns, deck);
        assert_eq!(exact.endless_chance(), 0.0);
    }
}

/// These come from the same model, in floating point.
#[test]
fn known_decimals_are_reproduced() {
    for (deck, rules, figures) in [
        ("4x2", "classic", [0.456972623151, 0.086054753699, 7.244885838754]),
        ("3x3", "classic", [0.598715030491, 0.0, 5.524044493075]),
        ("4x2", "down=1,won=shuffled-pile", [0.460651721709, 0.078696556581, 7.217827283085]),
    ] {
        let exact = solved(rules, &shuffled(deck));
        let ours =
            [exact.win_chance(Seat::FIRST), exact.draw_chance(), exact.mean_turns().unwrap()];
        let is_near = |(ours, theirs): (&f64, f64)| (ours - theirs).abs() < 1e-11;
        assert!(ours.iter().zip(figures).all(is_near), "{deck} {rules}: {ours:?}");
    }
}

/// As in a gambler's ruin. Bhatia, Chin, Mani and Mossel prove it for related models of War.
#[test]
fn hands_of_different_cards_last_the_product_of_their_sizes() {
    for [first, second] in [[1, 1], [3, 3], [4, 3], [1, 6], [2, 5]] {
        let deck = format!("{}x1", first + second);
        let exact = solved("classic", &shuffled(&deck).with_split(&[first, second]).unwrap());
        assert_bounded(&exact, exact.mean_turns().unwrap(), (first * second) as f64, &deck);
        let share = first as f64 / (first + second) as f64;
        assert_bounded(&exact, exact.win_chance(Seat::FIRST), share, &deck);
    }
}

#[test]
fn without_chance_it_agrees_with_the_census() {
    let mut random = Random::new(1);
    let mut jobs = vec![(Rules::BATAILLE, parse("3x4"), 2), (Rules::KRIG, parse("7x1"), 2)];
    for players in [2, 2, 2, 3, 3, 4, 5, 8].repeat(40) {
        let rules = tiny_rules(&mut random, players, false);
        jobs.push((rules, tiny_deck(&mut random, players), players));
    }
    let mut with_cycles = 0;
    for (rules, deck, players) in jobs {
        let dealer = Dealer::census(&deck).unwrap().with_players(players).unwrap();
        let (exact, what) = (solve(&rules, &dealer).unwrap(), format!("{rules}; {dealer}"));
        let deals = dealer.census_size().unwrap();
        let stats = run(&Batch::new(deals).rules(rules).dealer(dealer).threads(1));
        for (chance, count) in chances_and_counts(&exact, &stats) {
            assert!(
                (chance - count / deals as f64).abs() <= exact.error_bound().min(1e-10) + 1e-15,
                "{what}"
            );
        }
        assert_eq!(exact.mean_turns().is_some(), stats.mean_turns().is_some(), "{what}");
        if let Some((ours, theirs)) = exact.mean_turns().zip(stats.mean_turns()) {
            assert_bounded(&exact, ours, theirs.value(), &what);
        }
        with_cycles += u32::from(stats.outcomes().cycles() > 0);
    }
    assert!(with_cycles > 20, "{with_cycles}");
}

#[test]
fn batches_with_chance_lie_within_sampling_error_of_it() {
    const GAMES: u64 = 5_000;
    let (mut random, mut deviations) = (Random::new(2), Vec::new());
    for (seed, players) in (0..).zip([2, 3, 4].repeat(60)) {
        let rules = tiny_rules(&mut random, players, true);
        let dealer = tiny_dealer(&mut random, &rules, players);
        let (exact, what) = (solve(&rules, &dealer).unwrap(), format!("{rules}; {dealer}"));
        // An endless game is played to the limit, which is slow.
        let games = if exact.endless_chance() > 0.0 { GAMES / 20 } else { GAMES };
        let batch = Batch::new(games).seed(seed).rules(rules).dealer(dealer).threads(1);
        let stats = run(&batch.kernel(random.pick(&[Kernel::Auto, Kernel::Portable])));
        for (chance, count) in chances_and_counts(&exact, &stats) {
            let expected = chance * games as f64;
            let slack =
                5.0 * (expected * (1.0 - chance)).sqrt() + if chance > 0.0 { 2.0 } else { 0.0 };
            assert!((count - expected).abs() <= slack, "{what}: {count} for {expected}");
        }
        if let Some((turns, sampled)) = exact.mean_turns().zip(stats.mean_turns()) {
            let (gap, error) = (sampled.value() - turns, sampled.standard_error().unwrap());
            assert!(gap.abs() <= 5.0 * error + 1e-9, "{what}: {sampled} for {turns}");
            deviations.extend((error > 0.0).then(|| gap / error));
        }
    }
    // A bias that is too small to show in any one batch would show in all together.
    let count = deviations.len() as f64;
    assert!(count > 90.0 && deviations.iter().sum::<f64>().abs() < 4.0 * count.sqrt());
}

#[test]
fn one_deal_without_chance_is_its_one_game_however_large() {
    for game in 0..20 {
        let deal = Dealer::default().deal(7, game).unwrap();
        let result = simulate_game(&Rules::KRIG, &deal);
        let exact = solved("krig,limit=1", &at(&deal.to_string()));
        let winner = SEATS.into_iter().find(|&seat| exact.win_chance(seat) == 1.0);
        assert_eq!((winner, exact.positions()), (result.outcome().winner(), result.turns()));
        assert_eq!((exact.mean_turns(), exact.error_bound()), (Some(result.turns() as f64), 0.0));
    }
}

#[test]
fn a_large_position_with_little_left_to_chance_is_solved() {
    let hands = [101..=127, 1..=27].map(|ranks| ranks.map(|rank| format!("{rank} ")).collect());
    let exact = solved("classic", &at(&<[String]>::join(&hands, "/ ")));
    assert_eq!((exact.win_chance(Seat::FIRST), exact.mean_turns()), (1.0, Some(27.0)));
}

#[test]
fn games_that_never_end_have_no_mean() {
    for (rules, position) in [("krig", "A Q / 2 K J"), ("classic,war=none", "5 5 / 5")] {
        let exact = solved(rules, &at(position));
        assert_eq!((exact.endless_chance(), exact.mean_turns()), (1.0, None));
        assert_eq!((exact.win_chance(Seat::FIRST), exact.draw_chance()), (0.0, 0.0));
    }
}

#[test]
fn rules_that_cannot_be_solved_are_invalid() {
    for (rules, dealer, cause) in [
        ("classic,limit=50,at-limit=count", shuffled("2x2"), "`at-limit=count`"),
        ("classic", at("A + 2 / 3"), "side pile"),
    ] {
        let error = solve(&parse(rules), &dealer).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Invalid);
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_census_with_chance_points_to_solve() {
    let census = Batch::census(&parse("3x2")).unwrap().rules(Rules::CLASSIC);
    assert!(census.check().unwrap_err().to_string().contains("`solve`"));
}

#[test]
fn the_limit_on_positions_is_exact() {
    let dealer = shuffled("4x2");
    let exact = within(u64::MAX, "classic", &dealer).unwrap();
    assert_eq!(within(exact.positions(), "classic", &dealer).unwrap(), exact);
    for limit in [0, 1, exact.positions() - 1] {
        assert_eq!(within(limit, "classic", &dealer).unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn few_positions_stop_too_if_they_take_too_much_memory_or_work() {
    let long_game = shuffled("127x2").deal(1, 0).unwrap().to_string();
    let wide_war = Dealer::fixed_hands(&parse("5 6 7 8 9 10 11 12 13 14 15 16 / 5 1"));
    for (rules, dealer, cause) in [
        ("war=none,pickup=sorted", at(&long_game), "more memory"),
        ("down=10,short=last-card", wide_war, "more work"),
    ] {
        let error = within(10_000, rules, &dealer).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit);
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn jobs_far_past_the_limit_are_refused_before_any_position_is_kept() {
    let deal = Dealer::default().deal(7, 0).unwrap().to_string();
    let pack: String = (2..=30).map(|rank| format!("{rank} ")).collect();
    for (rules, dealer) in [
        ("krig", Dealer::default()),
        ("won=aside", Dealer::default()),
        ("classic", Dealer::default().with_players(8).unwrap()),
        ("classic", shuffled("64x4")),
        ("classic", at(&deal)),
        ("won=shuffled-pile", at(&deal)),
        ("classic,down=25", at(&format!("1 {pack} / 1 40 {pack}"))),
    ] {
        let watch = Callbacks::<Solving>::new().on_progress(|progress| {
            assert_eq!(progress.done(), 0, "{rules}; {dealer}");
            Continue(())
        });
        let error = solve_with(&parse(rules), &dealer, DEFAULT_MAX_POSITIONS, watch).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit);
        assert!(error.to_string().contains("sample games"), "{error}");
    }
}

#[test]
fn progress_ends_with_the_answer_and_any_report_can_cancel() {
    let (dealer, mut reports) = (shuffled("7x1"), Vec::new());
    let watch = Callbacks::new().on_progress(|progress| {
        reports.push((progress.done(), progress.error_bound()));
        Continue(())
    });
    let exact = solve_with(&Rules::CLASSIC, &dealer, 1 << 20, watch).unwrap().unwrap();
    assert_eq!(reports[0], (0, None));
    assert_eq!(reports.last(), Some(&(exact.positions(), Some(exact.error_bound()))));
    assert!(reports.len() > 3 && reports.is_sorted_by_key(|report| report.0));
    for last in 1..=reports.len() {
        let mut calls = 0;
        let cancel = Callbacks::new().on_progress(|_| {
            calls += 1;
            if calls < last { Continue(()) } else { Break(()) }
        });
        assert_eq!(solve_with(&Rules::CLASSIC, &dealer, 1 << 20, cancel), Ok(None));
        assert_eq!(calls, last);
    }
}

#[test]
fn a_solution_prints_its_figures() {
    let text = solved("classic", &shuffled("2x3")).to_string();
    let start = "Player 1 wins  0.4000000000\nPlayer 2 wins  0.4000000000\n\
        Draw           0.2000000000\nNever ends     0.0000000000\nMean turns     2.9000000000\n";
    assert!(text.starts_with(start), "{text}");
}

#[cfg(feature = "serde")]
#[test]
fn a_solution_has_a_serde_form() {
    let mut json = serde_json::json!({"win_chance": [1.0, 0.0], "draw_chance": 0.0,
        "endless_chance": 0.0, "mean_turns": 2.0, "positions": 2, "error_bound": 0.0});
    let exact = solved("krig", &at("K 3 / 9 2"));
    assert_eq!(serde_json::to_value(&exact).unwrap(), json);
    assert_eq!(serde_json::from_value::<Solution>(json.clone()).unwrap(), exact);
    json["win_chance"] = vec![0.1; 10].into();
    assert!(serde_json::from_value::<Solution>(json).is_err());
}
