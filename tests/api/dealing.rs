//! The mapping from seeds to games: frozen, and uniform.

use std::collections::HashMap;

use serde_json::Value;
use warsim::*;

use crate::support::*;

/// The vectors come from a separate program, written from `docs/seeds.md` alone.
#[test]
fn the_test_vectors_hold() {
    let vectors = include_str!("../data/seed-vectors.jsonl");
    assert!(vectors.lines().count() > 50);
    for line in vectors.lines() {
        let vector: Value = serde_json::from_str(line).unwrap();
        let field = |key: &str| vector[key].as_str().unwrap();
        let dealer = match field("dealing") {
            "shuffled" => Dealer::shuffled(&parse(field("cards"))),
            "census" => Dealer::census(&parse(field("cards"))).unwrap(),
            _ => Dealer::fixed_hands(&parse(field("cards"))),
        };
        let (rules, seed, number) =
            (parse(field("rules")), parse(field("seed")), parse(field("game")));
        let game = dealer.replay(&rules, seed, number).unwrap();
        assert_eq!(*game.deal(), parse(field("deal")), "{line}");
        let result = game.result();
        assert_eq!(
            [result.turns(), result.cards()],
            ["turns", "cards_laid"].map(|key| vector[key].as_u64().unwrap()),
            "{line}"
        );
        for kernel in KERNELS {
            let batch =
                Batch::new(1).rules(rules).dealer(dealer.clone()).seed(seed).first_game(number);
            assert_eq!(*games_of(&batch.kernel(kernel))[0].result(), result, "{line}");
        }
    }
}

#[test]
fn all_orders_of_a_small_deck_are_equally_likely() {
    for (dealer, orders) in [
        (Dealer::shuffled(&parse("6x1")), 720),
        (Dealer::fixed_hands(&parse("1 2 3 4 / 5 6 7")), 144),
    ] {
        let mut counts = HashMap::new();
        for game in 0..200 * orders {
            *counts.entry(all_ranks(&dealer.deal(1, game).unwrap())).or_insert(0) += 1;
        }
        assert_eq!(counts.len() as u64, orders);
        assert_uniform(&counts.into_values().collect::<Vec<_>>(), orders as usize - 1);
    }
}

#[test]
fn every_card_is_equally_likely_in_every_place() {
    let dealer = Dealer::shuffled(&parse("52x1"));
    let mut counts = vec![0; 52 * 52];
    for game in 0..200_000 {
        for (place, rank) in all_ranks(&dealer.deal(2, game).unwrap()).into_iter().enumerate() {
            counts[place * 52 + rank as usize - 1] += 1;
        }
    }
    // Rows and columns have fixed sums, which makes the statistic's mean 52 * 51.
    assert_uniform(&counts, 52 * 51);
}

#[test]
fn player_one_gets_the_odd_card_and_the_order_of_a_list_does_not_matter() {
    let [listed, sorted] = ["K 2 9 A 5", "2 5 9 K A"].map(|deck| Dealer::shuffled(&parse(deck)));
    assert_eq!(listed, sorted);
    assert_eq!(SEATS.map(|seat| listed.deal(1, 1).unwrap().hand(seat).len()), [3, 2]);
}

#[test]
fn hands_can_take_the_rest_of_a_deck() {
    let hands = |text, deck: Option<&str>| {
        let dealer = Dealer::parse_hands(text, deck.map(parse).as_ref());
        dealer.map(|dealer| dealer.hands().unwrap().to_string()).map_err(|error| error.to_string())
    };
    assert_eq!(hands("3 3 / REST", Some("3x2")).unwrap(), "3 3 / 1 1 2 2");
    assert_eq!(hands("A rest / AC", Some("AC AD 2S")).unwrap(), "2S AD / AC");
    assert_eq!(hands("9 2 / 50", None).unwrap(), "2 9 / 50");
    assert!(hands("AAAA / rest", None).unwrap().starts_with("AC AD AH AS / 2C 2D"));
    assert!(hands("AAAAA / rest", None).unwrap_err().contains("more of the card A (rank 14) than"));
    assert!(hands("1 / 2", Some("3x1")).unwrap_err().contains("add `rest`"));
    assert!(hands("1 2 / rest", Some("2x1")).unwrap_err().contains("player 2 has no cards"));
    assert!(hands("rest / rest", None).unwrap_err().contains("column 8"));
}
