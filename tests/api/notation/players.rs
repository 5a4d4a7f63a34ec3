//! Text with three to eight hands.

use warsim::*;

use super::{assert_all_read_as, assert_refused, assert_round_trip};
use crate::support::*;

#[test]
fn three_hands_need_a_divider_brackets_or_labels() {
    assert_all_read_as(
        "A Q / 2 / K J",
        &[
            "A Q / 2 / K J",
            "AQ|2|KJ",
            "A Q vs 2 vs K J",
            "A Q /\n2 /\nK J",
            "[[14, 12], [2],\n [13, 11]]",
            "[A Q]\n[2]\n[K J]",
            "P1: A Q  P2: 2\nP3: K\nJ",
            "Ann: A Q\nBob: [2]\nCy: K J",
            "Ann: A Q\nBob: 2\nCy: K J",
            "Ann,Bob,Cy\nA,2,K\nQ,,J",
        ],
    );
    assert_refused::<Deal>(&[
        ("A Q\n2\nK J", "give the number of players"),
        ("A Q\n2\nK J", "many deals"),
        ("A / K\n2 / 3", "line 2, column 1: this could be a third hand"),
        ("[[A], [K]]\n[[2], [3]]", "many deals"),
        ("P1: A\nP2: K\nP4: 2", "expected player 3's hand"),
        ("P1: A\nP2: K\nP3:", "`P3:` has no cards"),
    ]);
}

#[test]
fn a_number_of_players_makes_plain_lines_hands() {
    assert_eq!(Deal::parse_for("A Q\n\n2\nK J\n", 3), Ok(parse("A Q / 2 / K J")));
    assert_eq!(Deal::parse_for("A Q / 2 / K J", 3), Ok(parse("A Q / 2 / K J")));
    for (typed, players, reason) in [
        ("A\nK", 3, "line 2, column 2: expected a hand for each of 3 players, found 2"),
        ("A\nK\nQ\nJ", 3, "line 4, column 1: expected a hand for each of 3 players, found 4"),
        ("A / K / Q", 2, "column 9: expected a hand for each of 2 players"),
        ("A\nK", 1, "2 to 8 players, not 1"),
        ("A\nK", 9, "2 to 8 players, not 9"),
    ] {
        let message = Deal::parse_for(typed, players).unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn eight_hands_are_the_most() {
    let eight = "2 / 3 / 4 / 5 / 6 / 7 / 8 / 9";
    assert_all_read_as(eight, &[eight]);
    let error = format!("{eight} / 10").parse::<Deal>().unwrap_err();
    assert_eq!((error.kind(), error.column()), (ErrorKind::Limit, Some(33)));
    assert!(error.to_string().ends_with("at most 8 players, not 9"), "{error}");
    assert_refused::<Deal>(&[(&"A\n".repeat(9), "could be a third hand")]);
}

#[test]
fn any_one_hand_may_hold_the_rest() {
    let deck = Deck::ranks(3, 2).unwrap();
    for (typed, hands) in [
        ("rest / 3 / 3 1", "1 2 2 / 3 / 1 3"),
        ("3 / 3 rest / 1", "3 / 1 2 2 3 / 1"),
        ("3 / 3 / REST", "3 / 3 / 1 1 2 2"),
    ] {
        let dealer = Dealer::parse_hands(typed, Some(&deck)).unwrap();
        assert_eq!(dealer.hands().unwrap().to_string(), hands);
        assert_eq!(Dealer::parse_hands_for(&typed.replace('/', "\n"), Some(&deck), 3), Ok(dealer));
    }
    let error = Dealer::parse_hands("A / rest / rest", None).unwrap_err();
    assert!(error.to_string().contains("player 1 has 1 card and no `rest`"), "{error}");
}

#[test]
fn positions_have_side_piles_and_empty_hands() {
    for (typed, read) in [
        ("A Q+3 4 / - / 2 K", "A Q + 3 4 / - / 2 K"),
        ("- + 3 4\n2 K", "- + 3 4 / 2 K"),
        ("- / - + joker / 2 + -", "- / - + joker / 2"),
        ("Ann: Q ♠ + 4 ♣\nBob: -", "QS + 4C / -"),
    ] {
        let position: Position = parse(typed);
        assert_eq!(position.to_string(), read);
        assert_round_trip(&position);
    }
    let parse_for: fn(&str, usize) -> Result<Position, Error> = Position::parse_for;
    assert_eq!(parse_for("A + 3\n-\n2 K", 3), Ok(parse("A + 3 / - / 2 K")));
    assert!(parse_for("A + 3 / 2", 3).is_err());
    assert_refused::<Position>(&[
        ("A + / 2", "column 3: expected cards or `-` on both sides"),
        ("A + 2 + 3 / 2", "column 7: expected a card"),
        ("A - / 2", "column 3: expected a card"),
        ("1 + K / 2", "1 is an ace"),
    ]);
    assert_refused::<Deal>(&[("A + 2 / 3", "found `+`"), ("A / - / 3", "found `-`")]);
}
