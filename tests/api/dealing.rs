//! The mapping from seeds to games: frozen, and uniform.

use std::collections::HashMap;

use serde_json::Value;
use warsim::*;

use crate::support::*;

fn dealer_of(vector: &Value, rules: &Rules) -> Dealer {
    let cards = vector["cards"].as_str().unwrap();
    let players = vector["players"].as_u64().unwrap_or(2) as usize;
    let cut = |dealer: Dealer| match serde_json::from_value::<Vec<_>>(vector["split"].clone()) {
        Ok(sizes) => dealer.with_split(&sizes).unwrap(),
        Err(_) => dealer.with_players(players).unwrap(),
    };
    let continuing = |position: Position, known| {
        let game = Game::from_position(rules, &position, 0, 0).unwrap();
        Batch::new(1).continuing(&game, known).unwrap().get_dealer().clone()
    };
    match vector["dealing"].as_str().unwrap() {
        "shuffled" => cut(Dealer::shuffled(&parse(cards))),
        "census" => cut(Dealer::census(&parse(cards)).unwrap()),
        "fixed hands" => Dealer::fixed_hands(&parse(cards)),
        "partly known" => {
            let sizes: Vec<_> = serde_json::from_value(vector["split"].clone()).unwrap();
            let deck = parse(vector["deck"].as_str().unwrap());
            Dealer::parse_hands_split(cards, Some(&deck), &sizes).unwrap()
        }
        "known order" => continuing(parse(cards), Known::Order),
        "known holders" => continuing(parse(cards), Known::Holders),
        "dealt out" => {
            let deal = Deal::deal_out(&parse_cards(cards).unwrap(), players).unwrap();
            continuing(deal.into(), Known::Order)
        }
        other => panic!("{other} is no way of dealing"),
    }
}

/// The vectors come from `tests/model/seed_vectors.py`, which shares no code with the library.
#[test]
fn the_test_vectors_hold() {
    let vectors = include_str!("../data/seed-vectors.jsonl");
    assert!(vectors.lines().count() > 50);
    for line in vectors.lines() {
        let vector: Value = serde_json::from_str(line).unwrap();
        let field = |key: &str| vector[key].as_str().unwrap();
        let (rules, seed, number) =
            (parse(field("rules")), parse(field("seed")), parse(field("game")));
        let dealer = dealer_of(&vector, &rules);
        let game = dealer.replay(&rules, seed, number).unwrap();
        assert_eq!(game.position(), parse(field("deal")), "{line}");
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
    assert!(hands("rest rest / 2", None).unwrap_err().contains("column 6"));
}

fn sizes(dealer: &Dealer) -> Vec<u32> {
    dealer.seats().map(|seat| dealer.held(seat)).collect()
}

#[test]
fn any_cut_has_the_same_order_of_cards() {
    let in_a_row =
        |deal: Deal| deal.seats().flat_map(|seat| deal.hand(seat).to_vec()).collect::<Vec<_>>();
    for two in [Dealer::shuffled(&parse("5x2")), Dealer::census(&parse("5x2")).unwrap()] {
        for (cut, expected) in [
            (two.clone().with_players(3), &[4, 3, 3][..]),
            (two.clone().with_players(8), &[2, 2, 1, 1, 1, 1, 1, 1]),
            (two.clone().with_split(&[1, 9]), &[1, 9]),
            (two.clone().with_split(&[2, 7, 1]), &[2, 7, 1]),
        ] {
            let cut = cut.unwrap();
            assert_eq!((sizes(&cut), cut.deck()), (expected.to_vec(), two.deck()));
            assert_eq!(cut.census_size(), two.census_size());
            let deal = cut.deal(5, 4321).unwrap();
            assert!(deal.seats().all(|seat| deal.hand(seat).len() as u32 == cut.held(seat)));
            assert_eq!(in_a_row(deal), in_a_row(two.deal(5, 4321).unwrap()));
            assert_eq!(cut.clone().with_players(expected.len()), Ok(cut));
        }
    }
}

#[test]
fn a_dealer_prints_its_cut_unless_it_is_the_usual_one() {
    let text = |dealer: Result<Dealer, Error>| dealer.unwrap().to_string();
    let standard = Dealer::default;
    assert_eq!(text(standard().with_split(&[26, 26])), "shuffled deck standard");
    assert_eq!(text(standard().with_split(&[18, 17, 17])), "shuffled deck standard, 3 players");
    assert_eq!(
        text(standard().with_split(&[17, 18, 17])),
        "shuffled deck standard, split 17,18,17"
    );
    let census = Dealer::census(&parse("3x2")).unwrap();
    assert_eq!(text(census.with_players(6)), "census of deck 3x2, 6 players");
}

#[test]
fn impossible_cuts_are_refused_with_their_cause() {
    let (deck, hands) =
        (|| Dealer::shuffled(&parse("3x2")), || Dealer::fixed_hands(&parse("2 3 / 4")));
    for (dealer, cause) in [
        (deck().with_players(0), "2 to 8 players, not 0"),
        (deck().with_players(9), "2 to 8 players, not 9"),
        (deck().with_players(7), "7 players need a card each, and there are only 6"),
        (deck().with_split(&[]), "2 to 8 players, not 0"),
        (deck().with_split(&[6]), "2 to 8 players, not 1"),
        (deck().with_split(&[3, 4]), "add up to 7, and the deck has 6 cards"),
        (deck().with_split(&[usize::MAX, 7]), "and the deck has 6 cards"),
        (deck().with_split(&[3, 0, 3]), "player 2 has no cards"),
        (hands().with_players(3), "fixed for 2 players, not 3"),
        (hands().with_split(&[1, 2]), "fixed, with 2,1 cards"),
    ] {
        let message = dealer.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(hands().with_players(2).unwrap().with_split(&[2, 1]).unwrap(), hands());
}

#[test]
fn each_of_many_fixed_hands_is_shuffled_by_itself() {
    let hands = Deal::deal_out(parse::<Deck>("8x1").cards(), 3).unwrap();
    let dealer = Dealer::fixed_hands(&hands);
    assert_eq!(dealer.hands(), Some(&hands));
    let mut counts = HashMap::new();
    for game in 0..7200 {
        *counts.entry(dealer.deal(1, game).unwrap()).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), 6 * 6 * 2);
    assert!(counts.keys().all(|deal| Dealer::fixed_hands(deal) == dealer));
    assert_uniform(&counts.into_values().collect::<Vec<_>>(), 71);
}

#[test]
fn a_census_minds_the_chance_of_every_seat_that_is_dealt_in() {
    let (rules, census) = (parse("pickup3=shuffled"), Dealer::census(&parse("3x2")).unwrap());
    assert!(census.replay(&rules, 0, 0).is_ok());
    let refusal = census.with_players(3).unwrap().replay(&rules, 0, 0).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::Invalid);
}
