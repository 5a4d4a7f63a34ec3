//! `play --deals` plays every cell of a file or accounts for it.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;
use warsim::{Card, Deal};

use crate::Shell;
use crate::deals::json_lines;

/// The deals that the command plays for a file, or its complaint.
fn deals_read(options: &str, file: &str) -> Result<Vec<Value>, String> {
    let output =
        Shell::new().with_input(&format!("play --deals - --json {options}"), file.as_bytes());
    let lines = json_lines(str::from_utf8(&output.stdout).unwrap());
    let deals = lines.iter().map(|line| line["deal"].clone()).collect();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{file}{output:?}");
    output.status.success().then_some(deals).ok_or(String::from_utf8(output.stderr).unwrap())
}

#[test]
fn doubtful_texts_are_played_as_they_were_meant_or_refused() {
    let files = [
        include_str!("../data/inputs/doubtful.jsonl"),
        include_str!("../data/inputs/many-deals.jsonl"),
    ];
    for case in json_lines(&files.concat()) {
        let (text, rules) = (case["text"].as_str().unwrap(), case["rules"].as_str());
        let rules = format!("--rules {}", rules.unwrap_or("krig"));
        let read = if case["option"] == "--deals" {
            deals_read(&rules, text)
        } else {
            let output =
                Shell::new().with_input(&format!("play --file - {rules}"), text.as_bytes());
            let shown = String::from_utf8(output.stdout).unwrap();
            let deal = shown.lines().find_map(|line| line.strip_prefix("Deal    "));
            deal.map(|deal| vec![deal.into()]).ok_or(String::from_utf8(output.stderr).unwrap())
        };
        let printed =
            |deal: &Value| deal.as_str().unwrap().parse::<warsim::Position>().unwrap().to_string();
        let meant: Vec<_> = case["deals"].as_array().unwrap().iter().map(printed).collect();
        match read {
            Ok(deals) => assert!(deals == meant && !meant.is_empty(), "{text}{deals:?}"),
            Err(message) => assert!(
                case["may_refuse"] == true && message.contains(": line "),
                "{text}{message}"
            ),
        }
    }
}

#[test]
fn tables_as_people_save_them_read_like_the_clean_one() {
    for (options, file) in [
        (
            "",
            "\u{feff}\"Deal\",\"Note\"\r\n\"5,9 / 4,8\",\"two, or\r\nthree lines\"\r\n,\r\n3 4 / 5 6,\r\n",
        ),
        (
            "",
            "sep=;\nOur deals from 3 May;;\n\nid; deal ;winner\n1;5 9 / 4 8;2\n2;[3, 4] [5, 6];draw",
        ),
        ("", "Date,5/9/26,\nP1,P2,note\n5 9,4 8,Two wars\n3 4,5 6,\n"),
        ("", "P2\tplayer_1\tWars\r4 8\t5 9\t0\r5 6\t3 4\t7\r"),
        ("", "Friday night,\n```csv\nid,deal\n1,5 9 / 4 8\n# A comment\n2,3 4 / 5 6\n```\n"),
        ("", "Deal,PLAYER 1,PLAYER 2,date\n1,5 9,4 8,5/9/26\n2,\"3,4\",\"5\n6\",2026-05-09\n"),
        ("", "\"Game\nnumber\",Player 1,Player 2\n1,5 9,4 8\n2,3 4,5 6\n"),
        ("", ",player_0,player_1,\n0,5 9,4 8,\n1,3 4,5 6,\n"),
        ("", "# id,Player 1,Player 2\n1,\"5,9\",4 8\n2,3 4,5 6\n"),
        ("", "| Player 1 | Player 2 |\n|---|--:|\n| 5 9 | 4 8 |\n| 3 4 | 5 6 |\n"),
        ("", "deal\n\"5 9 / 4 8\"\n\"3 4 / 5 6\"\n"),
        ("", "# Top card first, ace high\n5 9 / 4 8\n3 4 / 5 6\n"),
        (
            "--columns \"ann,Lee Bob\"",
            "May\nGame,\"Lee, Bob\",Ann,Pot\n1,4 8,5 9,A K\n2,5 6,3 4,\n",
        ),
        ("--columns 0,1", ",0,1\n0,5 9,4 8\n1,3 4,5 6\n"),
        ("--columns Cards", "Cards;Player 1;Player 2\n5 9 / 4 8;Ann;Bob\n3 4 / 5 6;Jack;Jill\n"),
    ] {
        assert_eq!(
            deals_read(options, file),
            Ok(vec!["5 9 / 4 8".into(), "3 4 / 5 6".into()]),
            "{file}"
        );
    }
}

#[test]
fn a_doubtful_table_gets_its_line_and_the_way_out() {
    for (options, file, reason) in [
        ("", "id,deal\r\n1,5 / 4\r\n\r\n2,5 X / 4\r\n", "line 4: in the cell of the deal"),
        (
            "",
            "# May\nid,deal\n1,5 / 4\n\n2,5 / 4,8",
            "line 5: the row has 3 cells and the header 2",
        ),
        ("", "id,deal\r1,5 / 4\r2,\r", "line 3: in the cell of the deal"),
        ("", "P1,P2,note\n5,4,x\n5,4,\"y\n6,7,z\n", "line 3: a cell in quotes runs on"),
        ("", "P1,P2,\"note\n5,4,x\n", "line 1: a cell in quotes runs on"),
        ("", "deal,deal\n5 / 4,3 / 2\n", "a heading stands twice"),
        ("", "P1,P2,P3\n5,,4\n", "line 2: in player 2's cell"),
        ("", "P1,P3\n5,4\n", "must name each player once"),
        ("", "P1,P2,Cy\n5,4,Q\n", "line 2: column 3 could hold cards too"),
        ("", "P1,P2,Cy\n5,4,Queen of Clubs\n", "line 2: column 3 could hold cards too"),
        ("", "P1,P2,Cy\n5,4,Q♠ 7♦\n", "line 2: column 3 could hold cards too"),
        ("", "P1,P2,Cy\n5,4,K;Q\n", "line 2: column 3 could hold cards too"),
        ("", "Name,P1,P2\nAnn,14,2\nAnn Total,14,2\n", "line 3: this could be a deal or a row"),
        ("", "Name,P1,P2\nAnn,14,2\nGrand Total:,14,2\n", "line 3: this could be a deal or a row"),
        ("", "P1,P2\n5 / 3,4\n", "expected a hand for each of 2 players"),
        ("", "5 9\nid,deal\n1,5 / 4\n", "line 2, column 1: expected a card"),
        ("", "May\n\nGame number,Ann,Bob\n1,5,9\n", "line 3: it is not clear where the hands are"),
        (
            "",
            "Game number,Ann,Bob\n1,5,9\n",
            "are Game number, Ann, Bob; --columns names those that hold the hands, as in --columns \"Ann,Bob\"",
        ),
        ("", "deal,P1,P2\nA / 2,A,2\n", "as in --columns \"deal\" or --columns \"P1,P2\""),
        ("", "deal,cards\n1,A / 2\n", "as in --columns \"deal\" or --columns \"cards\""),
        ("", "deal,note\n5 / 4,K\n", "as in --columns \"deal\"\n"),
        ("", "deal,Ann,Bob\n1,5,9\n", "--columns can name other cells"),
        ("", "# deals, from May\nA,Q / 2,K\n", "or take the separator out if this is a comment"),
        ("", "id,$(Ann),`Bob`\n1,5,9\n", "--columns \"Ann,Bob\""),
        (
            "--columns Ann,Bob",
            "Game,Ann,Bob\n1,14,2\nI alt,14,2\n",
            "line 3: this could be a deal or a row of totals",
        ),
        ("--columns Ann,Cy", "Game,Ann,Bob\n1,14,2\n", "the headings are Game, Ann, Bob"),
        ("--columns Ann,Ann", "Ann,Ann\n5 K,4 2\n", "a heading stands twice"),
        ("--columns Ann,Bob,Bob", "Ann,Ann,Bob\n5,4,3\n", "a heading stands twice"),
        ("--columns Ann,Ann", "Ann,Bob\n14,2\n", "a heading stands twice"),
        ("--columns Ann,Bob", "A / 2\n", "no header above the cards"),
        ("--players 3", "P1,P2\n5,4\n", "the 3 hands of --players"),
        ("--players 3", "id,deal\n1,5 / 4\n", "each of 3 players"),
        ("", "Ann: 5\nBob: 4\nCy: 3\n\nAnn: 2\n", "(--players gives the number of players)"),
    ] {
        let message = deals_read(options, file).expect_err(file);
        assert!(message.contains(reason), "{file}{message}");
    }
    let shell = Shell::new();
    shell.write("open", format!("deal,note\n5 / 4,\"{}", "words ".repeat(200_000)).as_bytes());
    shell.refuses("play --deals open", "over the limit");
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Damage {
    None,
    HeadingMisspelt,
    HeadingMerged,
    NumberedFromZero,
    IndexColumn,
    StrayQuote,
    Totals,
    UnquotedComma,
}

/// Random deals, and the cells of a table that has them among other columns.
fn random_table(
    random: &mut ChaCha8Rng,
    damage: Damage,
) -> (Vec<String>, Vec<Vec<String>>, String) {
    let (players, most_cards) = (random.random_range(2..5), *[1, 4].choose(random).unwrap());
    let (is_numbers, has_names) = (random.random_bool(0.5), random.random_ratio(1, 5));
    let style = *["Player ", "player_", "P"].choose(random).unwrap();
    let first = usize::from(damage != Damage::NumberedFromZero);
    let mut heads: Vec<_> = match (has_names, random.random_ratio(1, 4)) {
        (_, true) => vec!["deal".into()],
        (true, _) => ["Ann", "Bob", "Cy", "Dee"][..players].iter().map(|&it| it.into()).collect(),
        _ => (first..first + players).map(|seat| format!("{style}{seat}")).collect(),
    };
    let options = if has_names { format!("--columns {}", heads.join(",")) } else { String::new() };
    let hand_columns = heads.len();
    heads.extend(
        ["id", "note", "turns"]
            .map(String::from)
            .into_iter()
            .filter(|it| it == "id" || random.random_bool(0.6)),
    );
    let (mut deals, mut rows) = (Vec::new(), vec![heads.clone()]);
    for id in 1..random.random_range(3..6) {
        let card = |random: &mut ChaCha8Rng| Card::new(random.random_range(2..15)).unwrap();
        let hand =
            |_| Vec::from_iter((0..random.random_range(1..=most_cards)).map(|_| card(random)));
        let hands: Vec<_> = (0..players).map(hand).collect();
        let spell =
            |card: &Card| if is_numbers { card.rank().to_string() } else { card.to_string() };
        let mut row =
            Vec::from_iter(hands.iter().map(|it| Vec::from_iter(it.iter().map(spell)).join(" ")));
        if hand_columns == 1 {
            row = vec![row.join(" / ")];
        }
        row.extend(heads[hand_columns..].iter().map(|head| {
            match &head[..] {
                "note" => ["", "long one", "\"close, very close\"", "\"two\nlines\""]
                    .choose(random)
                    .unwrap()
                    .to_string(),
                "id" => id.to_string(),
                _ => random.random_range(1..400).to_string(),
            }
        }));
        deals.push(Deal::from_hands(&hands).unwrap().to_string());
        rows.push(row);
    }
    let (row, hand) = (random.random_range(1..rows.len()), random.random_range(0..hand_columns));
    match damage {
        Damage::None | Damage::NumberedFromZero | Damage::IndexColumn => {}
        Damage::HeadingMisspelt => {
            let place = random.random_range(0..heads[hand].len());
            rows[0][hand].remove(place);
        }
        Damage::HeadingMerged => rows[0][hand].clear(),
        Damage::StrayQuote => {
            let column = random.random_range(0..heads.len());
            for row in [row, random.random_range(0..rows.len() + 2)] {
                rows.get_mut(row).into_iter().for_each(|cells| cells[column].insert(0, '"'));
            }
        }
        Damage::Totals => {
            let mut totals =
                Vec::from_iter(heads.iter().map(|_| random.random_range(0..60).to_string()));
            totals[hand_columns] = ["Total", "SUM", "I alt"]
                [random.random_range(0..3 - usize::from(has_names))]
            .into();
            rows.push(totals);
        }
        Damage::UnquotedComma => rows[row][hand] = rows[row][hand].replacen(' ', ",", 1),
    }
    let mut order: Vec<_> = (0..heads.len()).collect();
    order.shuffle(random);
    for (number, row) in rows.iter_mut().enumerate() {
        *row = order.iter().map(|&at| row[at].clone()).collect();
        if damage == Damage::IndexColumn {
            row.insert(0, number.checked_sub(1).map(|it| it.to_string()).unwrap_or_default());
        }
    }
    (deals, rows, options)
}

#[test]
fn a_damaged_table_gives_the_deals_that_were_meant_or_an_error() {
    use Damage::*;
    let (mut random, mut refused) = (ChaCha8Rng::seed_from_u64(25), 0);
    let damages = [
        None,
        HeadingMisspelt,
        HeadingMerged,
        NumberedFromZero,
        IndexColumn,
        StrayQuote,
        Totals,
        UnquotedComma,
    ];
    for damage in damages.repeat(100) {
        let (deals, rows, options) = random_table(&mut random, damage);
        let [delimiter, end, title] =
            [[",", ";", "\t"], ["\n", "\r\n", "\n\n"], ["", "", "Our games in May\n"]]
                .map(|choices| *choices.choose(&mut random).unwrap());
        let file = title.to_string()
            + &String::from_iter(rows.iter().map(|row| row.join(delimiter) + end));
        match deals_read(&options, &file) {
            Ok(read) => assert_eq!(read, deals, "{damage:?} {options}\n{file}"),
            Err(message) => {
                assert!(
                    ![None, NumberedFromZero, IndexColumn].contains(&damage),
                    "{options}\n{file}{message}"
                );
                refused += 1;
            }
        }
    }
    assert!(refused > 300, "{refused}");
}

#[test]
fn a_note_that_speaks_of_a_sum_is_no_row_of_totals() {
    let shell = Shell::new();
    shell.write("deals", b"P1,P2,note\n5,4,higher sum won\n3,9,mean trick\n");
    assert_eq!(shell.run("play --deals deals --csv").lines().count(), 3);
}
