//! Every deal of a deck, exactly once.

use warsim::*;

use crate::support::*;

#[test]
fn deals_are_numbered_in_dictionary_order_without_gap_or_repeat() {
    for (deck, deals) in [("3x2", 90), ("6x1", 720), ("2C 2D 2H 9S KS KD 15", 420), ("1x5", 1)] {
        let dealer = Dealer::census(&parse(deck)).unwrap();
        assert_eq!(dealer.census_size(), Some(deals));
        let all: Vec<_> = (0..deals).map(|number| dealer.deal(0, number).unwrap()).collect();
        assert!(all.windows(2).all(|pair| all_ranks(&pair[0]) < all_ranks(&pair[1])));
        assert!(all.iter().all(|deal| Dealer::fixed_hands(deal).deck() == parse(deck)));
        assert_eq!(dealer.deal(0, deals).unwrap_err().kind(), ErrorKind::Limit);
    }
}

#[test]
fn the_last_deal_of_the_largest_census_is_the_deck_reversed() {
    let dealer = Dealer::census(&parse("20x1")).unwrap();
    let last = dealer.deal(0, 2_432_902_008_176_640_000 - 1).unwrap();
    assert_eq!(all_ranks(&last), (1..=20).rev().collect::<Vec<_>>());
}

#[test]
fn a_census_splits_and_merges_whatever_the_seeds() {
    let census = Batch::census(&parse("3x4")).unwrap().rules(Rules::BATAILLE);
    let mut stats = run(&census.clone().seed(1).first_game(12_345).games(34_650 - 12_345));
    stats.merge(&run(&census.clone().seed(2).games(12_345))).unwrap();
    assert_eq!(stats, run(&census));
    assert_eq!(stats.mean_turns().unwrap().standard_error(), None);
    let report = stats.to_string();
    assert!(
        !report.contains('±') && !report.contains("eed") && report.contains("Cycles by period"),
        "{report}"
    );
}

#[test]
fn too_many_deals_are_refused_with_their_count() {
    let error = Batch::census(&parse("21x1")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit);
    assert!(error.to_string().contains("51,090,942,171,709,440,000 distinct deals"), "{error}");
    let error = Batch::census(&Deck::standard()).unwrap_err().to_string();
    assert!(
        error.contains("92,024,242,230,271,040,357,108,320,801,872,044,844,750,000,000,000"),
        "{error}"
    );
    assert!(Batch::census(&parse("127x2")).is_err());
}

#[test]
fn chance_and_ranges_past_the_end_are_refused() {
    let census = Batch::census(&parse("2x4")).unwrap();
    assert_eq!(
        simulate_batch(&census.clone().rules(Rules::CLASSIC)).unwrap_err().kind(),
        ErrorKind::Invalid
    );
    assert_eq!(simulate_batch(&census.first_game(1)).unwrap_err().kind(), ErrorKind::Limit);
}
