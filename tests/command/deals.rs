//! `play --deals`.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};
use warsim::*;

use crate::{Shell, assert_failed};

/// Two lines for each deal, as in Skiena and Revilla's Programming Challenges.
const SEVERAL: &str = "7h\n9c\n5d Jc 8s\n2c Jh 3d\nTs 4h Kd 6c\n3s 9h Qd 2h\n";

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_deal_gets_a_line_of_text_json_or_csv() {
    let shell = Shell::new();
    shell.write("deals", SEVERAL.as_bytes());
    assert_eq!(
        shell.run("play --deals deals"),
        "game 0: player 2 wins: 1 turn, 1 card, 0 wars\n\
         game 1: player 1 wins: 2 turns, 2 cards, 1 war\n\
         game 2: player 1 wins: 8 turns, 8 cards, 0 wars\n"
    );
    assert_eq!(
        json_lines(&shell.run("play --deals deals --json"))[0],
        json!({"game": "0", "outcome": "win", "winner": 2, "turns": 1, "cards": 1, "wars": [], "deepest_war": 0, "held": [0, 2], "deal": "7H / 9C"})
    );
    let rows = shell.run("play --deals deals --csv");
    assert!(rows.starts_with(
        "seed,game,players,turns,cards,war_turns,deepest_war,outcome,winner,lead_in,period,\
         held1,held2,held3,held4,held5,held6,held7,held8,went_out1,went_out2,went_out3,went_out4,\
         went_out5,went_out6,went_out7,went_out8,first_out,deal\n\
         ,0,2,1,1,0,0,win,2,,,0,2,,,,,,,1,,,,,,,,1,7H / 9C\n"
    ));
    assert_eq!(shell.run("play --deals deals --csv rows"), "");
    assert_eq!(shell.text("rows"), rows);
}

#[test]
fn many_deals_play_in_order_as_games_of_one_seed() {
    let (shell, deck) = (Shell::new(), "4x3".parse().unwrap());
    let deal = |number: u64| {
        let dealer = Dealer::shuffled(&deck).with_players(2 + number as usize % 3).unwrap();
        dealer.deal(1, number).unwrap()
    };
    let deals: Vec<_> = (0..40_000).map(deal).collect();
    shell.write("deals", deals.iter().map(|it| format!("{it}\n")).collect::<String>().as_bytes());
    let lines =
        json_lines(&shell.run("play --deals deals --rules classic --seed 5 --game 10 --json"));
    assert_eq!(lines.len(), deals.len());
    for ((line, deal), game) in lines.iter().zip(&deals).zip(10..) {
        let result = Game::seeded(&Rules::CLASSIC, deal, 5, game).result();
        assert_eq!(
            json!([line["seed"], line["game"], line["turns"], line["outcome"]]),
            json!(["5", game.to_string(), result.turns(), result.outcome().name()])
        );
    }
}

#[test]
fn a_fresh_seed_is_named_and_replays() {
    let shell = Shell::new();
    shell.write("deals", SEVERAL.as_bytes());
    let first = shell.run("play --deals deals --rules classic");
    let seed = first.strip_prefix("seed ").unwrap().split_once(',').unwrap().0;
    assert_eq!(shell.run(&format!("play --deals deals --rules classic --seed {seed}")), first);
}

#[test]
fn a_deal_from_a_pipe_is_answered_before_the_next_is_sent() {
    let shell = Shell::new();
    for exchange in [
        [("A/2\n", 1), ("2\r\nA\r\n", 2), ("2 / 3 / A\n", 3)],
        [("Our deals\r\nid,deal\r\n1,A/2\r\n", 1), ("2,2/A\r\n", 2), ("3,\"2 / 3 / A\"\r\n", 3)],
    ] {
        let mut child = shell.command("play --deals -").spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for (deal, winner) in exchange {
            input.write_all(deal.as_bytes()).unwrap();
            assert!(answers.next().unwrap().unwrap().contains(&format!("player {winner} wins")));
        }
        drop(input);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn an_error_names_its_line_and_comes_after_every_earlier_result() {
    let shell = Shell::new();
    for (bad, reason) in [("A X / 2\nA / 2\n", "line 10002, column 3"), ("A K\n", "line 10002")] {
        shell.write("deals", format!("# A comment\n{}{bad}", "A / 2\n".repeat(10_000)).as_bytes());
        let output = shell.with_input("play --deals deals", b"");
        assert_failed(&output, &format!("cannot read deals: {reason}"));
        assert_eq!(output.stdout.lines().count(), 10_000);
    }
}

#[test]
fn files_as_people_save_them_read_like_the_clean_one() {
    let shell = Shell::new();
    let clean = shell.with_input("play --deals -", SEVERAL.as_bytes()).stdout;
    let windows = format!("\u{feff}{}", SEVERAL.replace('\n', "\r\n"));
    let files: [Vec<u8>; 3] = [
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.into(),
        SEVERAL.replace('\n', "\n\n").trim_end().into(),
    ];
    for bytes in files {
        assert_eq!(shell.with_input("play --deals -", &bytes).stdout, clean);
    }
}

#[test]
fn an_empty_input_gets_a_warning() {
    let output = Shell::new().with_input("play --deals -", b"\n");
    assert!(output.status.success() && output.stdout.is_empty());
    assert_eq!(output.stderr, b"warsim: warning: the input has no deals\n");
}

#[test]
fn players_says_how_many_lines_make_a_deal() {
    let output = Shell::new().with_input("play --deals - --players 3", b"2\n3\nA\nK 2\n3\n4\n");
    assert_eq!(
        String::from_utf8(output.stdout).unwrap(),
        "game 0: player 3 wins: 1 turn, 1 card, 0 wars; out: players 1 and 2 in turn 1\n\
         game 1: player 1 wins: 1 turn, 1 card, 0 wars; out: players 2 and 3 in turn 1\n"
    );
}

#[test]
fn mistakes_are_named_and_the_deals_are_never_overwritten() {
    let shell = Shell::new();
    shell.write("deals", SEVERAL.as_bytes());
    std::fs::hard_link(shell.path("deals"), shell.path("twin")).unwrap();
    for (line, reason) in [
        ("play --deals missing --csv twin", "cannot read missing"),
        ("play --deals deals --csv deals", "also uses it"),
        ("play --deals deals --csv twin", "also uses it"),
        ("play --deals deals --trace", "cannot be used with"),
        ("play --deals deals --csv --json", "cannot be used with"),
        ("play --deal A/2 --csv", "cannot be used with"),
        ("play --csv", "--deals"),
    ] {
        shell.refuses(line, reason);
    }
    #[cfg(unix)]
    for line in ["--deals - --csv deals < deals", "--deals deals >> deals"] {
        assert_failed(&shell.script(&format!("warsim play {line}")).output().unwrap(), "also uses");
    }
    assert_eq!(shell.text("deals"), SEVERAL);
}

#[test]
fn the_csv_reads_back() {
    let shell = Shell::new();
    shell.write("deals", format!("{SEVERAL}0 1 / 127 / 15\njoker A / 2\n").as_bytes());
    let line = "--rules classic --seed 3 --csv";
    shell.run(&format!("play --deals deals {line} rows"));
    assert_eq!(shell.run(&format!("play --deals rows {line}")), shell.text("rows"));
    assert_eq!(shell.text("rows").lines().count(), 6);
}

#[test]
fn the_advice_to_give_the_number_of_players_works_with_a_side_pile() {
    let shell = Shell::new();
    for option in ["play --deal", "report --games 9 --hands"] {
        let line = format!("{option} \"A K + 5\n2\n3 4\" --rules won=shuffled-pile --seed 1");
        shell.refuses(&line, "--players gives");
        assert_eq!(shell.run(&format!("{line} --players 3")), shell.run(&line.replace('\n', "/")));
    }
}
