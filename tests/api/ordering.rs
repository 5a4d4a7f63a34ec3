//! Ordering the won cards by hand.

use std::cmp::Reverse;

use rand::seq::SliceRandom;
use warsim::*;

use crate::support::*;

#[test]
fn sorting_by_hand_plays_the_game_of_the_sorted_pick_up() {
    let mut random = Random::new(1);
    let mut finished = 0;
    for seed in 0..400 {
        let (rules, deal) = (random.any_rules().with_limit(200).unwrap(), random.any_deal());
        let [mut by_hand, mut by_rule] = [Pickup::Loser, Pickup::Sorted]
            .map(|pickup| Game::seeded(&rules.with_pickup(pickup), &deal, seed, 0));
        while by_hand.turns() < 200
            && let Some(turn) = by_hand.step()
        {
            let mut won = turn.won().to_vec();
            won.sort_by_key(|&card| Reverse(card));
            assert_eq!(by_hand.order_won(&won).is_ok(), !won.is_empty());
            assert_eq!(by_rule.step().unwrap().won(), won);
            assert_eq!(by_hand.last_turn().unwrap().won(), won);
            assert_eq!(by_hand.position(), by_rule.position(), "{rules} {deal}");
        }
        if by_hand.outcome().is_some() {
            assert_eq!(by_hand.result(), by_rule.result(), "{rules} {deal}");
            finished += 1;
        }
    }
    assert!(finished > 100);
}

#[test]
fn the_result_foretells_how_a_reordered_game_goes_on() {
    let mut random = Random::new(2);
    let mut changed = 0;
    for _ in 0..1000 {
        let mut game = random.game_in_progress();
        let mut won = game.last_turn().map_or(Vec::new(), |turn| turn.won().to_vec());
        won.shuffle(&mut random.0);
        let before = game.result();
        if game.order_won(&won).is_err() || game.result() == before {
            continue;
        }
        changed += 1;
        let result = game.result();
        assert!(game.turns() <= result.turns() && result.turns() <= game.rules().limit());
        while game.turns() < result.turns() {
            game.step().unwrap();
        }
        let ended = matches!(result.outcome(), Outcome::Win(_) | Outcome::Draw);
        assert_eq!(game.outcome(), ended.then_some(result.outcome()));
        assert_eq!(game.result(), result);
    }
    assert!(changed > 50, "{changed}");
}

#[test]
fn a_reordering_can_break_a_cycle_but_not_once_the_limit_is_past() {
    let outcome = |rules: &str, turns: u64| {
        let mut game = Game::new(&parse(rules), &parse("A Q / 2 K J"));
        while game.turns() < turns && game.step().is_some() {}
        let won: Vec<_> = game.last_turn().unwrap().won().iter().rev().copied().collect();
        game.order_won(&won).unwrap();
        game.result().outcome()
    };
    let cycle = Outcome::Cycle { lead_in: 0, period: 6 };
    assert_ne!(outcome("krig", 7), cycle);
    assert_eq!(outcome("limit=7", 7), Outcome::Unfinished);
    assert_eq!(outcome("limit=6", 7), cycle);
}

#[test]
fn an_order_that_is_not_the_won_cards_is_refused_and_changes_nothing() {
    let refuses = |game: &mut Game, order: &[Card], cause: &str| {
        let before = game.to_bytes();
        let error = game.order_won(order).unwrap_err();
        assert_eq!((error.kind(), game.to_bytes()), (ErrorKind::Invalid, before));
        assert!(error.to_string().contains(cause), "{error}");
    };
    let mut game = Game::new(&parse("war=none"), &parse("KS 7H 2C / 9D 7S 3C"));
    refuses(&mut game, &[], "nobody has picked up yet");
    game.step();
    for order in ["KS", "KS KS", "KS 9D 9D", "KS 9H", "K 9", "7H 9D"] {
        refuses(&mut game, &parse_cards(order).unwrap(), "the 2 cards that player 1 won: KS 9D");
    }
    game.step();
    refuses(&mut game, &parse_cards("7H 7S").unwrap(), "nobody has picked up in the last turn");
}

#[test]
fn the_manual_shows_each_pick_up_order_as_it_is_played() {
    let manual = include_str!("../../docs/rules.md");
    let table = manual.split("| Value | Order | Example |").nth(1).unwrap();
    for row in table.lines().skip(2).take(8) {
        let quoted: Vec<_> = row.split('`').skip(1).step_by(2).collect();
        let rules = parse(&format!("down=1,pickup={}", quoted[0]));
        let mut game = Game::new(&rules, &parse("5 2 4 7 / 5 6 9 K / 3 8"));
        assert_eq!(game.step().unwrap().won(), parse_cards(quoted[1]).unwrap(), "{row}");
        assert_eq!(game.position(), parse(&format!("7 / K {} / 8", quoted[1])));
    }
}
