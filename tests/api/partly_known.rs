//! Hands of which several have `rest`.

use std::collections::HashMap;

use rand::RngExt;
use warsim::*;

use crate::kernels::assert_kernels_equal_the_plain_engine;
use crate::support::*;

fn dealer(hands: &str, deck: &str, sizes: &[usize]) -> Result<Dealer, Error> {
    Dealer::parse_hands_split(hands, Some(&parse(deck)), sizes)
}

/// Names none, some or all of each hand of a random deal.
fn any_dealer(random: &mut Random) -> Dealer {
    let deal = random.any_deal();
    let mut hand = |seat| {
        let cards = deal.hand(seat);
        let some = random.0.random_range(0..=cards.len());
        let named = cards[..random.pick(&[0, 1, some, some, cards.len()])].iter();
        let label = |card: &Card| card.suit().map_or(card.rank().to_string(), |_| card.to_string());
        named.map(|card| label(card) + " ").collect::<String>() + "rest"
    };
    let hands = deal.seats().map(&mut hand).collect::<Vec<_>>().join(" / ");
    let sizes: Vec<_> = deal.seats().map(|seat| deal.hand(seat).len()).collect();
    Dealer::parse_hands_split(&hands, Some(&Dealer::fixed_hands(&deal).deck()), &sizes).unwrap()
}

#[test]
fn every_deal_that_fits_is_equally_likely() {
    // The ways to share out the unnamed cards, times the orders of each hand.
    for (hands, sizes, deals) in [
        ("6 rest / rest", &[3, 3][..], 10 * 6 * 6),
        ("1 6 rest / 3 rest", &[4, 2], 3 * 24 * 2),
        ("rest / 5 2 / 4 rest", &[2, 2, 2], 3 * 2 * 2 * 2),
    ] {
        let (dealer, mut counts) = (dealer(hands, "6x1", sizes).unwrap(), HashMap::new());
        for game in 0..100 * deals {
            *counts.entry(dealer.deal(1, game).unwrap()).or_insert(0) += 1;
        }
        assert_eq!(counts.len() as u64, deals);
        for (seat, named) in dealer.seats().zip(hands.split('/')) {
            for card in named.split_whitespace().filter_map(|word| word.parse().ok()) {
                assert!(counts.keys().all(|deal| deal.hand(seat).contains(&card)), "{hands}");
            }
        }
        assert_uniform(&counts.into_values().collect::<Vec<_>>(), deals as usize - 1);
    }
}

#[test]
fn every_kernel_deals_them_alike() {
    let mut random = Random::new(1);
    for _ in 0..150 {
        let rules = random.any_rules().with_limit(200).unwrap();
        let first_game = random.pick(&[0, (1 << 32) - 9, u64::MAX - 39]);
        let batch = Batch::new(40).first_game(first_game).seed(random.0.random()).rules(rules);
        assert_kernels_equal_the_plain_engine(&batch.dealer(any_dealer(&mut random)).threads(1));
    }
}

#[test]
fn they_are_printed_stored_and_merged() {
    let mut random = Random::new(2);
    for _ in 0..300 {
        let dealer = any_dealer(&mut random);
        let sizes: Vec<_> = dealer.seats().map(|seat| dealer.held(seat) as usize).collect();
        let read_back = match dealer.partly_known_hands() {
            Some(hands) => Dealer::parse_hands_split(&hands, Some(&dealer.deck()), &sizes),
            None => Dealer::shuffled(&dealer.deck()).with_split(&sizes),
        };
        assert_eq!(read_back.as_ref(), Ok(&dealer));
        let batch = Batch::new(5).seed(1).rules(parse("limit=50")).dealer(dealer).threads(1);
        let mut stats = Statistics::from_bytes(&run(&batch).to_bytes()).unwrap();
        stats.merge(&run(&batch.clone().first_game(5))).unwrap();
        assert_eq!(stats, run(&batch.games(10)));
    }
}

#[test]
fn other_named_cards_or_sizes_do_not_merge() {
    let stats = |seed, hands, sizes: [usize; 2]| {
        run(&Batch::new(5).seed(seed).dealer(dealer(hands, "standard", &sizes).unwrap()))
    };
    for (hands, sizes) in
        [("rest / rest", [26, 26]), ("rest / A rest", [26, 26]), ("A rest / rest", [27, 25])]
    {
        let refusal = stats(1, "A rest / rest", [26, 26]).merge(&stats(2, hands, sizes));
        assert_eq!(refusal.unwrap_err().kind(), ErrorKind::Mismatch);
    }
}

#[test]
fn the_sizes_are_those_of_a_shuffled_deck_unless_they_are_given() {
    let kings = Dealer::parse_hands("K K K K rest / rest", None).unwrap();
    assert_eq!(kings.to_string(), "shuffled deck standard, hands KC KD KH KS rest / rest");
    assert_eq!((kings.hands(), kings.deck()), (None, Deck::standard()));
    assert_eq!(kings.with_split(&[30, 22]), dealer("KKKK rest / rest", "standard", &[30, 22]));
    assert_eq!(
        Dealer::parse_hands("rest / A rest / rest", None),
        dealer("rest / A rest / rest", "standard", &[18, 17, 17])
    );
    assert_eq!(Dealer::parse_hands("rest / rest", None), Ok(Dealer::default()));
    assert_eq!(dealer("A / rest", "standard", &[1, 51]), Dealer::parse_hands("A / rest", None));
}

#[test]
fn sizes_that_the_named_cards_cannot_fit_are_refused() {
    let third = || Dealer::parse_hands("rest / rest / A rest", None).unwrap();
    for (dealer, cause) in [
        (dealer("1 2 3 rest / rest", "6x1", &[2, 4]), "player 1 has 3 named cards"),
        (Dealer::parse_hands("rest / 1 2 3 rest", Some(&parse("5x1"))), "gives that hand only 2"),
        (third().with_players(2), "player 3 has 1 named card"),
        (dealer("1 2 / rest", "6x1", &[3, 3]), "player 1 has 2 cards and no `rest`"),
        (dealer("rest / rest / 1 2", "6x1", &[3, 2, 1]), "player 3 has 2 cards and no `rest`"),
        (dealer("1 rest / rest", "6x1", &[3, 4]), "add up to 7"),
        (dealer("1 rest / rest", "6x1", &[6, 0]), "player 2 has no cards"),
        (dealer("1 rest / rest", "6x1", &[2, 2, 2]), "3 players"),
        (dealer("1 rest / rest", "6x1", &[]), "2 to 8 players, not 0"),
        (dealer("1 rest / 1 rest", "6x1", &[3, 3]), "than the deck has"),
    ] {
        let message = dealer.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

/// docs/questions.md answers this question both ways.
#[test]
fn naming_three_aces_agrees_with_the_shuffled_deals_that_have_three() {
    let batch = Batch::new(100_000).seed(1).rules(Rules::CLASSIC);
    let shuffled = run(&batch.clone().dealer(Dealer::default().with_split(&[30, 22]).unwrap()));
    let named = run(&batch.dealer(dealer("A A A rest / A rest", "standard", &[30, 22]).unwrap()));
    assert_eq!(named.by_top_cards().collect::<Vec<_>>(), [(3, named.outcomes())]);
    let (_, row) = shuffled.by_top_cards().find(|&(aces, _)| aces == 3).unwrap();
    let [row, named] = [row, named.outcomes()].map(|it| it.win_chance(Seat::FIRST).unwrap());
    let error = row.standard_error().unwrap().hypot(named.standard_error().unwrap());
    assert!((row.value() - named.value()).abs() < 3.0 * error, "{row} against {named}");
}
