//! Deals in the forms that other programs, contests and spreadsheets write.

use warsim::*;

use super::{assert_all_read_as, assert_refused};
use crate::support::*;

#[test]
fn cards_in_words() {
    assert_all_read_as(
        "QC 4S / 9D 3H",
        &[
            include_str!("../../data/inputs/cards-in-words.txt"),
            "QUEEN OF CLUBS FOUR OF SPADES / nine of diamonds; 3 of heart",
            "['Queen of Clubs', '4 of Spades'], ['9 of Diamonds', '3 of Hearts']",
            "queen_of_clubs 4-of-spades / NineOfDiamonds 3hearts",
            "Queen Clubs, Four Spades / 9 ♦ 3 ♥",
            "Q of Clubs 4S / 9D, three of hearts",
        ],
    );
    assert_all_read_as("2 10 2 / J joker", &["Two ten deuce / knave Joker"]);
    assert_eq!(parse::<Card>("Ten of Hearts"), parse("10H"));
    assert_refused::<Deal>(&[
        ("One of Clubs / 2", "column 1: 1 is an ace"),
        ("Four of Cups / 2", "column 6: expected a card"),
        ("Qeen of Clubs / 2", "column 1: expected a rank"),
        ("Joker of Clubs / 2", "is no whole card"),
        ("a Four of Clubs / 2", "`a` is no whole card"),
        ("Two Kings / 2", "found `Kings`"),
        ("two 1 / 2", "1 is an ace"),
    ]);
}

#[test]
fn the_suit_first() {
    assert_all_read_as(
        "QS 4C / 9D 3H",
        &[
            include_str!("../../data/inputs/suit-first.txt"),
            "SQ C4 / D9 H3",
            "s12 c04 / d09 h03",
            "S-12,C-04\nD_9,H_3",
            "♠Q ♣\u{fe0f}4 | ♢9 ♡-3",
            "♠ Q ♣ 4 / ♦ 9 ♥ 3",
            "SQC4 / ♦9♥3",
            "spades-queen Club4 / Diamond 9, Heart 3",
            "Q-S 04C / 9-D 03-H",
        ],
    );
    assert_all_read_as("10S 10H / AD", &["S10 HT / DA"]);
    assert_refused::<Deal>(&[
        ("S01 / H02", "column 1: 1 is an ace"),
        ("S0 / H2", "0 is a ten"),
        ("S15 / H2", "cannot have a suit"),
        ("♠ A K / H2", "column 5: `K` is no whole card"),
        ("Q ♠ 4 / H2", "column 5: `4` is no whole card"),
        ("♠AK / H2", "expected a card"),
    ]);
}

#[test]
fn cards_as_pairs() {
    assert_all_read_as(
        "KH 4C / 9S 3D",
        &[
            include_str!("../../data/inputs/suit-rank-pairs.txt"),
            "[('K', 'H'), (4, 'C')] [(9, 'S'), (3, 'D')]",
            "[[[13, \"hearts\"], [4, \"clubs\"]], [[9, \"spades\"], [3, \"diamonds\"]]]",
            "(♥, King) (4, ♣)\n{spades 9} (3 D)",
            "[\n [\n  \"K\",\n  \"H\"\n ],\n 4C\n]\n[9S, 3D]",
            "[Card(rank='K', suit='Hearts'), Card(rank='4', suit='Clubs')]\n[Card(S, 9), Card(3, D)]",
            r#"[{"suit": "H", "value": 13}, {"suit": "C", "value": 4}] / 9S 3D"#,
        ],
    );
    assert_refused::<Deal>(&[
        ("[(1, 13), (2, 4)]\n[(3, 9), (0, 3)]", "line 2, column 3: this could be a third hand"),
        ("(2, 13), (2, 4) / (3, 9), (4, 3)", "a suit must be a letter"),
        ("(2, 13), (2, 4)\n(3, 9), (4, 3)", "a suit must be a letter"),
        ("[('Heart', 1)] / 2", "1 is an ace"),
        ("[('Heart', 'Club')] / 2", "is no whole card"),
    ]);
}

#[test]
fn hands_pasted_from_a_program() {
    assert_all_read_as(
        "Q 4 / 9 3",
        &[
            include_str!("../../data/inputs/assignments.txt"),
            "a=[12,4]\nb=[9,3]",
            "p1 = [12, 4]; p2 = [9, 3]",
            "let mut deck1: Vec<u8> = vec![12, 4];\nlet deck2 = [9, 3];",
            "int[] first = new int[]{12, 4};\nint second[] = {9, 3};",
            "x <- c(12, 4)\ny <- c(9, 3)",
            "self.hands[0] = deque([12, 4])\nself.hands[1] = np.array([\n  9,\n  3\n])",
            "[12:00:01] INFO hand 1: 12, 4\n[12:00:02] INFO hand 2: 9, 3",
            "DEBUG:root:left=[12, 4] right=[9, 3]",
            "Player 1's deck: 12, 4\nPlayer 2's deck: 9, 3",
            "Cards of player 1: Q 4\nCards of player 2: 9 3",
            "Player 1 (2 cards): Q 4\nPlayer 2 (2 cards): 9 3",
            "{\n \"hands\": {\n  \"north\": [12, 4],\n  \"south\": [9, 3]\n }\n}",
            "deal = [[12, 4], [9, 3]]",
            "deque([12, 4])\n\ndeque([9, 3])",
        ],
    );
    assert_refused::<Deal>(&[
        (
            "deck2 = [9, 3]\ndeck1 = [12, 4]",
            "line 2, column 1: `deck1 =` comes after a higher number",
        ),
        ("size = 2\ndeck1 = [12, 4]\ndeck2 = [9, 3]", "line 1, column 1: `size =` has one number"),
        ("Ann: Q 4\nBob: 9 3\nWinner: 2", "`Winner:` has one number"),
        ("deck1 = []\ndeck2 = [9, 3]\ndeck3 = [2]", "expected a hand"),
        ("= [12, 4]\n[9, 3]", "expected a name before it"),
    ]);
}

#[test]
fn a_title_and_names() {
    assert_all_read_as(
        "Q 4 / 9 3",
        &[
            include_str!("../../data/inputs/title-and-names.txt"),
            "WAR\n===\nDate: 3 May\nZoë : Q, 4\nJack Smith: 9, 3",
            "Friday at 7\nNorth:\nQ\n4\nSouth:\n9\n3",
            "Game 1:\nAnn: Q 4  Bob: 9 3",
            "Game: 3\nQ 4 / 9 3",
            "Game 12\nQ 4\n9 3",
            "Ann vs Bob\nQ 4\n9 3",
            "Friday evening, final\nQ 4\n9 3",
            "2024-05-03\nQ 4\n9 3",
            "The final on 3 May\nQ 4\n9 3",
            "Our long game\n\nQ 4\n9 3",
            "Hand 1: Q 4 Hand 2: 9 3",
            "Jack: Q 4 vs King: 9 3",
            "1: Q 4\n2: 9 3",
            "Player\u{a0}1: Q 4\nPlayer\u{202f}2\u{a0}: 9 3",
            "Ann,Q,4\nMary Lou,9,3",
        ],
    );
    assert_refused::<Deal>(&[
        // A hand with a slip in it is no title, although the other lines would make a deal.
        ("Qeen 4\n9 3\n5 6", "line 1, column 1: expected a card"),
        ("A X 4\n9 3\n5 6", "line 1, column 3: expected a card"),
        ("North: Qeen\nSouth: 9 3\nEast: 5 6", "line 1, column 8: expected a card"),
        ("North: Q X South: 9 3", "column 10: expected a card"),
        ("North:\nSouth: 9 3\nEast: 5 6", "`North:` has no cards"),
        ("North: Q 4\nSouth: 9 3\nEast:", "`East:` has no cards"),
        ("North: Q Jack Smith: 9 3", "could be a card or a name"),
        ("1 North: 5 4\n2 South: 9 3", "the first cards have none"),
        ("Ann: Q\nBob: 9\nAnn: 4\nBob: 3", "line 3, column 1: `Ann:` stands twice"),
        ("Roi 4\nDame 3", "a name needs `:` after it"),
    ]);
}

#[test]
fn a_column_for_each_player() {
    assert_all_read_as(
        "Q 4 / 9 3",
        &[
            include_str!("../../data/inputs/columns.csv"),
            "\u{feff}sep=,\n\"Ann\",\"Lee, Bob\"\n\"Q\",\"9\"\n,\n4,3",
            "Game of 3 May;;\n;;\nplayer_1;player_2;\nQ;9;\n4;3;",
            "Jack\tJill\nQ\t9\n4\t3",
            ",P1,P2\n0,12.0,9\n1,4.0,3",
            "Turn,Ann,Bob\n1,Q,9\n2,4,3",
            "| Ann | Bob |\n|:---|---:|\n| Q | 9 |\n| 4 | 3 |",
            "Player 1  Player 2\nQ  9\n4  3",
            "North South\nQ 9\n4 3",
            "Player 2,Player 1\n9,Q\n3,4",
            "Ann;Bob\nQ 4;9 3",
            "Card 1,Card 2\nQ,4\n9,3",
            "Player,Card 1,Card 2\nAnn,Q,4\nBob,9,3",
        ],
    );
    assert_all_read_as("Q / 9 3 2", &["Ann;Bob\nQ;9\n;3\n;2"]);
    assert_all_read_as("Q 3 2 / 9", &["Ann;Bob\nQ;9\n3;\n2"]);
    assert_all_read_as("QC 4S / 9D / 2H", &["Ann,Bob,Cy\nQueen of Clubs,9 ♦,2H\n4 of Spades,,"]);
    assert_refused::<Deal>(&[
        ("Ann Bob\nQ 9\n4 3", "line 1, column 1"),
        ("North South\nQ 9\n4", "line 3, column 1: this row is short"),
        ("Ann,Bob\nQ,9,5\n4,3,2", "line 2, column 5: expected a name at the top"),
        ("Player 1,Player 3\nQ,9", "expected player 2's hand"),
        ("Hand 1 Hand 2\nQ 9\n4 3", "line 1, column 1"),
        ("Mary Ann   Bob\nQ 9\n4 3", "line 1, column 1"),
        ("Ann,B\nQ,9\n4,3", "line 1, column 1"),
        ("Nr,Ann,Bob\n1,5,9\n2,4,3", "a hand or the numbers of the rows"),
        ("Ann;Bob\nQ;\n4;3", "line 3, column 3: this column has a gap"),
        ("Ann,Bob\nQ,#N/A\n4,3", "line 2, column 3: expected a card"),
        ("Player,Card\n1,5\n1,4\n2,9", "`Player` does not look like a player"),
        ("Ann,Bob\nQ 4,9 3\n2 5,6 7", "many deals"),
        ("Ann,Bob\nQ,\n4,", "`Bob` has no cards"),
    ]);
}

#[test]
fn counts_before_the_cards() {
    assert_all_read_as(
        "KS 9H / 5C 3D",
        &[
            include_str!("../../data/inputs/counts-then-cards.txt"),
            "2\r\nks 9h\r\n\r\n2\r\n5C3D",
            "4\n2 KS 9H\n2 5C 3D",
        ],
    );
    assert_all_read_as(
        "5 2 4 / 3 1",
        &[include_str!("../../data/inputs/counts-in-line.txt"), "3\n5\n2\n4\n2\n3\n1"],
    );
    assert_all_read_as("AS / 2C", &["1\nAS\n1\n2C"]);
    assert_all_read_as("AS / 2C / 3D", &["1\nAS\n1\n2C\n1\n3D", "3\n1 AS\n1 2C\n1 3D"]);
    // Two lines have always been two hands.
    assert_all_read_as("2 KS 9H / 2 5C 3D", &["2 KS 9H\n2 5C 3D"]);
    let lines = "5\n3 5 2 4\n2 3 1";
    assert_eq!(Deal::parse_for(lines, 2), Ok(parse("5 2 4 / 3 1")));
    assert_eq!(Deal::parse_for(lines, 3), Ok(parse("5 / 3 5 2 4 / 2 3 1")));
    assert_refused::<Deal>(&[
        ("6\n3 5 2 4\n2 3 1", "counts of cards must fit"),
        ("5\n2 5 2 4\n3 3 1", "counts of cards must fit"),
        ("2\nKS\n9H\n2\n5C", "counts of cards must fit"),
        ("2\nKS\n9H\n2\n5C\n3D\n4D", "counts of cards must fit"),
        ("2\nKS\n9H", "counts of cards must fit"),
    ]);
}

#[test]
fn a_list_to_deal_out() {
    for typed in [
        "[5,14,9,9,13,2,4,7]",
        "5 A 9 9\nK 2 4 7",
        "5A99K247",
        "deck = [5, 14, 9, 9, 13, 2, 4, 7];",
    ] {
        let deal = Deal::deal_out(&parse_cards(typed).unwrap(), 2);
        assert_eq!(deal, Ok(parse("5 9 13 4 / 14 9 2 7")), "{typed}");
    }
    for (typed, reason) in [
        ("", "expected cards"),
        ("5 A / 9 9", "column 7: expected one list"),
        ("[(1, 13), (2, 4)]", "column 12: expected one list"),
        ("1 K", "1 is an ace"),
        (&"7 ".repeat(257), "the limit is 256"),
    ] {
        let message = parse_cards(typed).unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }
}

#[test]
fn unicode_playing_cards() {
    assert_all_read_as("AS 5H / KC 4D", &["🂡 🂵\n🃞 🃄", "🂡🂵 / 🃞,4D"]);
    assert_all_read_as("10S JS QS KS / joker joker joker", &["🂪🂫🂭🂮 / 🂿 🃏\u{fe0f} 🃟"]);
    // A knight, the back of a card and a trump.
    assert_refused::<Deal>(&[
        ("🂬 / 2", "found `🂬`"),
        ("🂠 / 2", "found `🂠`"),
        ("🃡 / 2", "found `🃡`"),
    ]);
}

#[test]
fn titles_and_names_may_have_cards_in_them_that_are_no_hand() {
    for title in [
        "Date: May 3",
        "Game 12, 3 May",
        "Board 1",
        "Bridge Club",
        "Cup 2",
        "Sample Input 1",
        "War for two",
        "Score 3 - 2",
        "War with Sam, age 7",
    ] {
        assert_all_read_as("Q 4 / 9 3", &[&format!("{title}\nAnn: Q 4\nBob: 9 3")]);
    }
    assert_all_read_as(
        "Q 4 / 9 3",
        &[
            "Nina Smith: Q 4\nSteven Lee: 9 3",
            "int a[2] = {12, 4};\nauto b = std::vector<int>{9, 3};",
            "a = Arrays.asList(12, 4);\nb = new ArrayList<>(List.of(9, 3));",
            "games[3].hand[0] = [12, 4]\ngames[3].hand[1] = [9, 3]",
            "Ann, 2 cards: Q 4\nBob (2 cards): 9 3",
            "Ann (age 7),Bob (age 9)\nQ,9\n4,3",
            "[12; 4] / [9; 3]",
        ],
    );
    assert_all_read_as(
        "Q 4 / 9 3 / 2",
        &[
            "Ann: Q 4\nBob: 9 3\nCy: [2]",
            "Ann: Q 4 / Bob: 9 3 / Cy: 2",
            "Hand 1: Q 4\nHand 2: 9 3\nHand 3: 2",
            "Player 1: Q 4\nPlayer 2: 9 3\nPlayr 3: 2",
        ],
    );
    assert_refused::<Deal>(&[
        ("Ann 5\nBob: 9 3\nCy: 2 4", "a name needs `:` after it"),
        ("Ann: Q 4\nBob: 9 3\nCy: 2", "`Cy:` has one number"),
        ("Ann 5 X 9\nBob: 9 3\nCy: 2 4", "a name needs `:` after it"),
        ("Ann: QS 4H\nPot: 2\nBob: 9C 3D", "`Pot:` could be a player"),
        ("Ann: Q 4\nPot: 50\nBob: 9 3", "`Pot:` could be a player"),
        ("Ann,Bob,Pot\nQ,9,2\n4,3,", "`Pot` has one number"),
        ("Ann,Bob,Pot\nQ,9,20\n4,3,5", "`Pot` could be a player or other data"),
        ("P1: Q 4\nP2: 9 3\nPot: 2 5", "`Pot:` could be a player or other data"),
        ("a = Reverse[{5, 9}]\nb = [4]", "`Reverse` could stand for other cards"),
        ("a <- 2:8\nb <- 3:9", "found `2:8`"),
        ("a = [14; 4]\nb = [2; 4]", "`[14; 4]` could stand for other cards"),
    ]);
}
