//! Rules, decks and deals as text.

mod damage;
mod inputs;
mod many_deals;
mod players;

use std::fmt::{Debug, Display};
use std::str::FromStr;

use rand::RngExt;
use warsim::*;

use crate::support::*;

#[track_caller]
fn assert_refused<T: FromStr<Err = Error> + Debug>(cases: &[(&str, &str)]) {
    for (text, reason) in cases {
        let message = text.parse::<T>().expect_err(text).to_string();
        assert!(message.contains(reason) && message.len() < 400, "{text:.80}: {message}");
    }
}

#[track_caller]
fn assert_all_read_as(deal: &str, spellings: &[&str]) {
    for typed in spellings {
        let read = typed.parse::<Deal>().map(|deal| deal.to_string());
        assert_eq!(read.as_deref(), Ok(deal), "{typed}");
    }
}

#[track_caller]
fn assert_round_trip<T: FromStr<Err = Error> + Display + Debug + PartialEq>(value: &T) {
    assert_eq!(value.to_string().parse().as_ref(), Ok(value));
}

#[test]
fn deals_as_people_type_them() {
    let spellings = [
        "A Q / 2 K J",
        "a q | 2 k j",
        "\u{feff}\r\nA Q  \r\n\r\n2 K J\r\n",
        "A Q\r2 K J",
        "A Q /\n2 K J",
        "AQ/2KJ",
        "14 12 vs 2 13 11",
        "ace queen / 2 King Jack",
        "[14, 12,] / [2,13,11]",
        "[[\n  14,\n  12\n], [2, 13, 11]]",
        "(A, Q) (2, K, J)",
        "A;Q;\n2;K;J\n",
        "\"A\"\t\"Q\"\n'2'\t'K'\t“J”",
        "Player 1: A Q\nPlayer 2: 2 K J",
        "Player 1:\nA\nQ\n\nPlayer 2:\n2\nK\nJ",
        "{\"p1\": [14, 12], \"p2\": [2, 13, 11]}",
        "sep=;\r\n14.0;12.0;\r\n2.0;13.0;11.0",
        "```\nA Q vs. 2 K J\n```",
        "P1,A,Q\nP2,2,K,J",
        "# a cycle\nA\u{a0}Q # two cards\n2 K J",
    ];
    assert_all_read_as("A Q / 2 K J", &spellings);
    for (typed, read) in [
        ("3J665T7 / 28A", "3 J 6 6 5 10 7 / 2 8 A"),
        ("5327 / 876", "5 3 2 7 / 8 7 6"),
        ("23 / 45", "23 / 45"),
        ("A10K / 127", "14 10 13 / 127"),
        ("10H TH th 0H 10♥ T♡ / 6♠\u{fe0f}", "10H 10H 10H 10H 10H 10H / 6S"),
        ("AS10dKc / 14h joker", "AS 10D KC / AH joker"),
        ("1 3 5 7 9 / 2 4 6 8 0", "1 3 5 7 9 / 2 4 6 8 0"),
        ("52 1 / 26 27", "52 1 / 26 27"),
    ] {
        assert_eq!(parse::<Deal>(typed).to_string(), read);
    }
}

#[test]
fn deals_that_would_be_a_guess_are_refused_with_the_place() {
    assert_refused::<Deal>(&[
        ("1 K / 2 A", "line 1, column 1: 1 is an ace to some people"),
        ("K / 2 1", "column 7: 1 is an ace"),
        ("1H / 2H", "write `A`"),
        ("A1K / 2", "write `A`"),
        ("0 K / 2", "write `10`"),
        ("A X / 2", "column 3: expected a card such as 7, 10, Q or AS, found `X`"),
        ("♥♥ A\n2", "column 1: expected a card"),
        ("A\r\n\r\n2♥ ?", "line 3, column 4"),
        ("A K", "column 4: expected `/` or a new line, and a second hand"),
        ("A / ", "expected a hand"),
        ("/ A", "column 1: expected a hand"),
        ("A // 2", "column 4: expected a hand"),
        ("", "expected a hand"),
        ("[] [2]", "expected a hand"),
        ("A / 2 / 3 /", "column 11: `/` is left open"),
        ("A\n2\n3", "line 3, column 1: this could be a third hand"),
        ("A\n2 / 3", "could be a third hand"),
        ("[A / 2", "`[` is left open"),
        ("(A] / 2", "brackets that match"),
        ("P2: A\nP1: 2", "player 1's hand"),
        ("A,#N/A,3\n2", "found `#N`"),
        ("A K\n#N/A,3\n2", "line 2, column 1: expected a card"),
        ("A\t#\tK\n2", "found `#`"),
        ("P1: A K\nQ J", "a second hand"),
        ("AK / 99", "column 6: this could be one rank or two cards"),
        ("5327 / 1", "write `A`"),
        ("A K / 09", "write `10`"),
        ("joker / 20", "would not be the top"),
        ("A / \u{fe0f}", "expected a card"),
        ("7.5 / 2", "found `7.5`"),
        ("-3 / 2", "found `-3`"),
        ("AKQH / 2", "expected a card"),
        ("23H / 2", "rank 23 cannot have a suit"),
        ("A rest / 2", "found `rest`"),
        ("128 / 2", "above the limit of 127"),
        ("5 234 / 2", "above the limit of 127"),
        ("1098 / 2", "put spaces between"),
        (&format!("{} / 2", "7 ".repeat(256)), "the limit is 256"),
        (&format!("{} / 2", "7".repeat(60_000)), "the limit is 256"),
        (&" ".repeat(70_000), "the limit is 65536"),
    ]);
}

#[test]
fn decks() {
    for (typed, read) in [
        (" Standard\n", "standard"),
        ("13X4", "13x4"),
        ("8 × 4", "8x4"),
        ("2 1\n2 1", "2x2"),
        ("2x1 + 2x1 + 3 3", "3x2"),
        ("K A 2", "2 K A"),
        ("0 0", "0 0"),
        ("2x1 + joker", "1 2 15"),
        ("2 3 # + A A", "2 3"),
        ("K + 2 jokers # three cards", "K + 2 jokers"),
        ("standard + joker joker", "standard + 2 jokers"),
        ("15 + standard", "standard + joker"),
        ("standard + 1 joker", "standard + joker"),
        ("joker 2", "2 + joker"),
        ("joker joker", "2 jokers"),
        ("15x4", "15x4"),
        ("AS 15 16", "AS 15 16"),
        ("standard + standard + 4 jokers", "standard + standard + 4 jokers"),
        ("standard - 2C", "standard - 2C"),
        ("standard-2c", "standard - 2C"),
        ("standard − 2", "standard - 2C"),
        ("standard - 2 2C -S-A", "standard - 2C 2D AS"),
        ("standard - Two of Clubs + 2 jokers", "standard + 2 jokers - 2C"),
        ("standard + 2 jokers - joker", "standard + joker"),
        ("standard + standard - standard", "standard"),
        ("standard - 2C + 2C", "standard"),
        ("13x4 - 1 13", "13x4 - 1 13"),
        ("3x2 - 1", "1 2 2 3 3"),
        ("S-Q C-4", "4C QS"),
    ] {
        assert_eq!(parse::<Deck>(typed).to_string(), read);
    }
    assert_eq!(parse::<Deck>(&["standard + joker joker"; 4].join(" + ")).cards().len(), 216);
    assert_refused::<Deck>(&[
        ("standrad", "a deck is `standard`"),
        ("", "expected cards"),
        ("standard +", "column 11: expected cards"),
        ("A / K", "column 5"),
        ("52", "this is one of rank 52; a deck is"),
        ("256", "above the limit"),
        ("standard + 2 joker", "`2 jokers`"),
        ("20x2 + joker", "would not be the top"),
        ("13x4 + A", "1 is an ace"),
        ("0x4", "at least 2 cards"),
        ("13x20", "the limit is 256"),
        ("99999999999999999999x99999999999999999999", "the limit is 256"),
        ("4000000000x0", "the limit of 127"),
        ("128x1", "the limit of 127"),
        ("standard - 2C 2C", "column 12: the deck has no 2C (rank 2) left"),
        ("standard - joker", "no joker"),
        ("8x4 - 9", "no 9"),
        ("standard -", "column 11: expected cards"),
        ("standard - 2-5", "found `2-5`"),
        ("standard - aces", "found `aces`"),
        ("standard - standard", "at least 2 cards"),
        ("standard + 1x2", "cannot be mixed"),
        (&["standard"; 5].join("+"), "the limit is 256"),
    ]);
}

#[test]
fn rules() {
    for (typed, read) in [
        ("krig", "krig"),
        (" Down = 0 , PICKUP=natural ", "bataille"),
        ("classic,limit=2.5e9", "classic,limit=2500000000"),
        ("pickup=seat,short=draw", "codingame"),
        ("down=0,pickup=seat,upset=lowest,limit=1_000_000", "pyanitsa"),
        ("pickup1=sorted,pickup=loser", "krig,pickup=loser,pickup1=sorted"),
        (
            "pickup=shuffled,pickup1=winner,pickup2=winner",
            "classic,down=3,pickup1=winner,pickup2=winner",
        ),
        ("down=1,down=rank,won=shuffled-pile", "krig,down=rank,won=shuffled-pile"),
    ] {
        assert_eq!(parse::<Rules>(typed).to_string(), read);
    }
    assert!(!parse::<Rules>("classic,pickup1=seat,pickup2=loser").for_players(2).has_chance());
    assert_refused::<Rules>(&[
        ("", "krig, classic, bataille, codingame, pyanitsa"),
        ("krig,dwon=1", "column 6: expected a setting (down, pickup, "),
        (
            "krig,short=win",
            "column 12: expected a rule for short hands (lose, draw, last-card, shorten, reuse)",
        ),
        ("down=1,classic", "column 8: expected name=value"),
        ("krig down=1", "a comma"),
        ("limit=1.000", "a count of turns"),
        ("down=-1", "a count of cards or `rank`"),
        ("down=4294967296", "at most 4294967295"),
        ("limit=0", "from 1 to 1,000,000,000,000"),
        ("limit=1e999", "from 1 to 1,000,000,000,000"),
        (&"x".repeat(70_000), "the limit is 65536"),
    ]);
}

#[test]
fn a_deck_with_many_cards_taken_out_prints_as_a_list() {
    let piquet: Deck = parse("standard - 2 2 2 2 3 3 3 3 4 4 4 4 5 5 5 5 6 6 6 6");
    assert!(piquet.to_string().starts_with("7C 7D 7H 7S 8C"), "{piquet}");
}

#[test]
fn a_deck_prints_in_its_short_form_everywhere() {
    for typed in ["standard - 2C", "standard + standard", "standard + standard - AS"] {
        let deck: Deck = parse(typed);
        assert_eq!(deck.to_string(), typed);

        let dealer = Dealer::shuffled(&deck);
        assert_eq!(dealer.to_string(), format!("shuffled deck {typed}"));
        let for_three = dealer.with_players(3).unwrap();
        assert_eq!(for_three.to_string(), format!("shuffled deck {typed}, 3 players"));
    }
    for named in ["13x4", "standard", "standard + 2 jokers", "standard + standard + joker"] {
        assert_eq!(parse::<Deck>(named).to_string(), named);
    }
}

#[test]
fn rank_15_prints_as_a_joker_only_at_the_top_of_an_ordinary_pack() {
    assert_eq!(Card::new(15).unwrap().to_string(), "joker");
    for (typed, label) in
        [("AS 15 / 2C", "joker"), ("K / 15", "joker"), ("1 / 15", "15"), ("AS 16 / 15", "15")]
    {
        let deal: Deal = parse(typed);
        assert_eq!(deal.label(Card::new(15).unwrap()), label);
        assert!(deal.to_string().contains(label), "{deal}");
    }
}

#[test]
fn counts_are_exact_or_refused() {
    for (text, value) in [
        ("1000000", 1_000_000),
        ("1_000_000", 1_000_000),
        ("1,000,000", 1_000_000),
        ("1e6", 1_000_000),
        ("+2.5E+3", 2500),
        (".5e1", 5),
        ("0e999", 0),
        ("18446744073709551615", u64::MAX),
        ("1.8446744073709551615e19", u64::MAX),
    ] {
        assert_eq!(parse_count(text), Ok(value));
    }
    for text in ["", "e6", "1.000", "1,5", "1.55e1", "-1", "1e-1", "1 000", "many"] {
        assert_eq!(parse_count(text).unwrap_err().kind(), ErrorKind::Syntax, "{text}");
    }
    for text in ["2e19", "18446744073709551616", "1e99999999999999999999999999999999999999999"] {
        assert_eq!(parse_count(text).unwrap_err().kind(), ErrorKind::Limit, "{text}");
    }
    assert_eq!(parse::<Rules>("limit=2.5E+3").limit(), 2500);
}

#[test]
fn errors_give_their_line_and_column() {
    let place = |error: Error| error.line().zip(error.column());
    assert_eq!(place("\u{feff}A K\r\n\r\n2♥ ?".parse::<Deal>().unwrap_err()), Some((3, 4)));
    assert_eq!(place("2 3\n4 X".parse::<Deck>().unwrap_err()), Some((2, 3)));
    assert_eq!(place("krig,short=win".parse::<Rules>().unwrap_err()), Some((1, 12)));
    assert_eq!(place("Ann;Bob\nQ;9\n4;X".parse::<Deal>().unwrap_err()), Some((3, 3)));
    assert_eq!(place(Card::new(128).unwrap_err()), None);
}

#[test]
fn values_are_checked_when_they_are_built() {
    let [low, ace] = [Card::new(1).unwrap(), parse("AS")];
    assert!(
        Card::new(128).is_err()
            && Card::suited(15, Suit::Clubs).is_err()
            && "AK".parse::<Card>().is_err()
    );
    for hands in [
        &[&[ace][..]][..],
        &[&[ace], &[]],
        &[&[ace], &[low]],
        &[&[ace; 256], &[ace]],
        &[&[ace][..]; 9],
    ] {
        assert!(Deal::new(hands).is_err());
    }
    assert_eq!([0, 1, 2, 9].map(Seat::new), [None, Some(Seat::FIRST), Some(Seat::SECOND), None]);
}

#[test]
fn text_forms_round_trip() {
    let mut random = Random::new(1);
    for _ in 0..3000 {
        assert_round_trip(&random.rules());
        assert_round_trip(&random.deal());
        assert_round_trip(&Deck::new(&random.cards()).unwrap());
        assert_round_trip(&random.cards()[0]);
    }
    for _ in 0..1000 {
        let whole = random.pick(&["standard", "standard + standard + 3 jokers", "15x4", "64x4"]);
        let mut cards = parse::<Deck>(whole).cards().to_vec();
        for _ in 0..random.0.random_range(0..16) {
            cards.remove(random.0.random_range(0..cards.len()));
        }
        let deck = Deck::new(&cards).unwrap();
        assert_round_trip(&deck);
    }
    KERNELS.iter().for_each(assert_round_trip);
}

#[test]
fn no_text_makes_a_parser_panic_and_what_parses_round_trips() {
    fn accepts<T: FromStr<Err = Error> + Display + Debug + PartialEq>(text: &str) -> usize {
        text.parse::<T>().iter().map(assert_round_trip).count()
    }
    let pieces: Vec<_> = "A~k~10~0~1~7~23~127~999~ ~ ~ ~/~/~|~\n~\r~,~,~[~]~(~#~H~♥~\u{fe0f}~\u{feff}~é~x~+~=~e~p~p1:~player ~vs~rest~joker~jokers~.0~sep=~standard~krig~down=~limit=~pickup1=~seat~-~:~Ann~Game ~ of ~clubs~Card~)~;~rank"
        .split('~')
        .collect();
    let mut random = Random::new(2);
    let mut accepted = 0;
    for _ in 0..100_000 {
        let text: String = (0..random.0.random_range(0..9)).map(|_| random.pick(&pieces)).collect();
        accepted += accepts::<Deal>(&text)
            + accepts::<Deck>(&text)
            + accepts::<Position>(&text)
            + read_deals(text.as_bytes(), None).flatten().count()
            + usize::from(parse_cards(&text).is_ok())
            + accepts::<Rules>(&text)
            + accepts::<Card>(&text);
        accepted += usize::from(Dealer::parse_hands(&text, None).is_ok());
    }
    assert!(accepted > 2000);
}
