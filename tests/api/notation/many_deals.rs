//! Files of many deals.

use std::io::{self, BufReader, Read};

use rand::RngExt;
use warsim::*;

use crate::support::*;

/// Each deal or error as text. The result must not depend on where the source's buffer ends.
fn items(file: &[u8], players: Option<usize>) -> Vec<String> {
    let [by_byte, whole] = [1, file.len().max(1)].map(|buffer| {
        let deals = read_deals(BufReader::with_capacity(buffer, file), players);
        deals
            .map(|item| item.map_or_else(|e| e.to_string(), |deal| deal.to_string()))
            .collect::<Vec<_>>()
    });
    assert_eq!(by_byte, whole);
    whole
}

#[test]
fn every_two_lines_are_a_deal() {
    let file = include_bytes!("../../data/inputs/several-deals.txt");
    let results: Vec<_> = read_deals(&file[..], None)
        .map(|deal| simulate_game(&Rules::KRIG, &deal.unwrap()))
        .map(|result| (result.outcome().winner().unwrap().number(), result.turns()))
        .collect();
    assert_eq!(results, [(2, 1), (1, 2), (1, 8)]);
}

#[test]
fn a_line_with_separators_is_a_deal() {
    let file = b"\xef\xbb\xbfA Q / 2\r\n\r\n# caf\xe9\rGame 2\n[[3], [4], [5]]\nPlayer 1: 6 7\n\nPlayer 2: 8\n---\n\
        Game 4: 9 | 10\nQueen of Clubs\n4 of Spades";
    assert_eq!(items(file, None), ["A Q / 2", "3 / 4 / 5", "6 7 / 8", "9 / 10", "QC / 4S"]);
    assert_eq!(
        items(b"A\nK\nQ\n2 / 3 / 4\n[5]\n6\n7\n", Some(3)),
        ["A / K / Q", "2 / 3 / 4", "5 / 6 / 7"]
    );
    assert_eq!(items(b"Our deals from 3 May,,\n```csv\nA, K\n2, 3\n```\n", None), ["A K / 2 3"]);
    assert!(items(b" \n# nothing\n,,\n", None).is_empty());
}

#[test]
fn an_error_comes_last_and_has_its_line_in_the_file() {
    for (rest, players, reason) in [
        ("2 3\r\n\r\n4 X\r\nA / K", None, "line 5, column 3: expected a card"),
        ("2 K\n# note\n4 1\n", None, "line 5, column 3: 1 is an ace"),
        ("Qeen 4\n2\n3\n", None, "line 3, column 1: expected a card"),
        ("A Q,2 K\n5 9,6 3\n", None, "line 3, column 5: this could go on with the hand or"),
        ("AQ;2K\n59;63\n", None, "line 3, column 4: this could go on with the hand or"),
        ("player1,player2\n", None, "line 3, column 1: a label has no cards"),
        ("2,3,,4,5\n", None, "line 3, column 6: this could go on with the hand or"),
        (",2 / 3\n", None, "line 3, column 2: this line and the first start in different"),
        ("Some more deals\n2 / 3\n", None, "line 3, column 1: expected a card"),
        ("2 3\n", None, "line 3, column 1: every 2 lines are taken for a deal"),
        ("2 3\n4 / 5\n6\n", None, "line 3, column 1: every 2 lines"),
        ("2 / 3 / 4\n", Some(2), "line 3, column 9: expected a hand for each of 2 players"),
        ("2 3 /\n4\n", None, "line 3, column 5: `/` is left open"),
        ("Player 3: 4\n", None, "line 3, column 1: every 2 lines"),
        ("2/3/4/5/6/7/8/9/T\n", None, "line 3, column 17: a deal has at most 8 players"),
        (&"7 ".repeat(40_000), None, "line 3, column 1: this deal is longer"),
    ] {
        let items = items(format!("A / K\n\n{rest}").as_bytes(), players);
        assert!(
            matches!(&items[..], [deal, error] if deal == "A / K" && error.starts_with(reason)),
            "{items:?}"
        );
    }
    assert_eq!(items(b"A\nK\n", Some(9)), ["a game needs 2 to 8 players, not 9"]);
}

#[test]
fn deals_come_before_the_source_ends_or_fails() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk is gone"))
        }
    }
    let mut deals = read_deals(BufReader::new(b"A\nK\r".chain(Broken)), None);
    assert_eq!(deals.next(), Some(Ok(parse("A / K"))));
    let error = deals.next().unwrap().unwrap_err();
    assert_eq!((error.kind(), &*error.to_string()), (ErrorKind::System, "the disk is gone"));
    assert_eq!(deals.next(), None);

    let endless_line = read_deals(BufReader::new(io::repeat(b'7')), None).next();
    assert_eq!(endless_line.unwrap().unwrap_err().kind(), ErrorKind::Limit);
}

/// Plain lines take a shortcut past the grammar.
#[test]
fn a_deal_in_a_file_reads_as_it_does_alone() {
    let words = [
        "0", "1", "2", "9", "10", "14", "15", "23", "99", "127", "128", "07", "t", "A", "Kh",
        "10S", "1H", "0d", "15C", "AK", "234",
    ];
    let mut random = Random::new(3);
    let mut accepted = 0;
    for _ in 0..20_000 {
        let separator = random.pick(&[" ", ",", ";\t", "', \"", ""]);
        let hands = [(); 2].map(|()| {
            let cards: Vec<_> =
                (0..random.0.random_range(1..4)).map(|_| random.pick(&words)).collect();
            let hand = cards.join(separator);
            if random.pick(&[true, false]) { format!("[{hand}]") } else { hand }
        });
        let text = match random.pick(&["/", " | ", "\n", "], ["]) {
            between @ "], [" => format!("[[{}]],", hands.join(between)),
            between => hands.join(between),
        };
        let deals: Result<Vec<_>, _> =
            read_deals(format!("A / K\n{text}").as_bytes(), None).skip(1).collect();
        if deals.as_ref().is_err_and(|error| error.to_string().contains("or start another")) {
            assert!(text.contains("AK") || text.contains("234"), "{text}");
            continue;
        }
        assert_eq!(deals.ok(), text.parse::<Deal>().ok().map(|deal| vec![deal]), "{text}");
        accepted += usize::from(text.parse::<Deal>().is_ok());
    }
    assert!(accepted > 2000);
}

#[test]
fn headings_blank_lines_and_names_must_agree_with_the_number_of_players() {
    for (file, evidence, players) in [
        (
            "Game 1\nA\n3\n4\n5\n",
            "line 4, column 1: every 2 lines are taken for a deal, but this game",
            4,
        ),
        ("Round 1\nA\n3\n4\nRound 2\n5\n6\n7\n", "stands inside a deal", 3),
        ("A\n3\n4\n\n5\n6\n7\n", "they stand in other groups", 3),
        ("A\n\n3\n\n4\n\n\n5\n\n6\n\n7\n", "they stand in other groups", 3),
        ("A\n3\n4\n5\n\n6\n7\n8\n9\n", "they stand in other groups", 4),
        ("deck1: 2\ndeck2: 3\ndeck3: 4\ndeck4: 5\n", "the names of the deal above", 4),
        ("6\n2 5 9\n2 4 8\n2 3 7\n", "a count of what follows", 2),
    ] {
        let error = items(file.as_bytes(), None).pop().unwrap();
        assert!(error.contains(evidence), "{file}{error}");
        assert!(read_deals(file.as_bytes(), Some(players)).all(|deal| deal.is_ok()), "{file}");
    }
    for file in [
        "[2]\n\n3\n\n4\n\n5\n",
        "[2]\n3\n4\n,,\n5\n",
        "Date: 3 May\n[2]\n3\n4\n5\n",
        "Ann: 2\nBob: 3\nBob: 4\nAnn: 5\n",
        "Ann: 2\nBob: 3\n\nCy: 4\nDee: 5\n",
        "Ann: 2\nBob: 3\nAnn: 4\nCy: 5\n",
        "P1: 2\n\nP2: 3\nP1: 4\nP2: 5\n",
    ] {
        assert_eq!(items(file.as_bytes(), None), ["2 / 3", "4 / 5"], "{file}");
    }
}

#[test]
fn numbers_that_count_the_lines_are_not_played_in_silence() {
    for file in [
        &(1..=200).map(|row| format!("{row},14,2\n")).collect::<String>(),
        "1,14,2\n2,5,6\n",
        "\u{feff}\"0\";14;2\r\n\"1\";5;6\r\n\"2\";7;8\r\n",
        "1 | 14 12 | 2 13\n2 | 5 9 | 6 3\n",
        "# Game Ann Bob\n1 14 12 / 2 13\n2 5 9 / 6 3\n3 4 / 7\n",
        "1,14,2\n1,5,6\n2,7,8\n2,9,3\n",
        "1\t14\t2\n2\t5\t6\n1\t7\t8\n2\t9\t3\n",
    ] {
        let last = items(file.replace('"', "").as_bytes(), None).pop().unwrap();
        assert!(last.contains("could count the rows"), "{file}{last}");
        assert!(read_deals(file.as_bytes(), None).any(|deal| deal.is_err()), "{file}");
    }
    for file in [
        "1 3\n2 4\n",
        "1,3\n1,2\n",
        "[1,14,2]\n[2,5,6]\n",
        "1 / 2\n2 / 1\n3 / 1\n",
        "1 2 / 3\n1 3 / 2\n2 1 / 3\n2 3 / 1\n",
        "1,4\n2,3\n4,1\n3,2\n",
    ] {
        assert!(read_deals(file.as_bytes(), None).all(|deal| deal.is_ok()), "{file}");
    }
}

#[test]
fn a_table_is_never_read_as_a_list() {
    for file in [
        "Ann Bob Cy\n5 9 4\n3 2 8\n",
        "Game number Ann Bob\n\n1 14 2\n2 5 6\n",
        "Game number,Ann,Bob\n1,14,2\n2,5,6\n",
        "# id;Ann;Bob\n# from May\n7;14;2\n8;5;6\n",
        "Game | Ann | Bob\n1 | 14 12 | 2 13\n",
        "0,1,2\n5,9,4\n",
    ] {
        let error = read_deals(file.as_bytes(), None).next().unwrap().expect_err(file);
        let has_cells = file.contains([',', ';', '|']);
        assert_eq!(error.remedies() == [Remedy::ReadTable], has_cells, "{file}{error}");
    }
    for title in ["The best of May", "Friday Night Games\n", "Some Deals From Friday", "# Ann, Bob"]
    {
        assert_eq!(items(format!("{title}\n5 9 4\n3 2 8\n").as_bytes(), None), ["5 9 4 / 3 2 8"]);
    }
}
