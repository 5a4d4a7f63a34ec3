//! More than two players, other ways of dealing, and games that end by counting cards.

use serde_json::{Value, json};
use warsim::*;

use crate::{Shell, assert_failed};

#[test]
fn the_new_settings_give_their_known_results() {
    let shell = Shell::new();
    for (rules, deal, turns) in [
        ("war=none,pickup=seat", "3 2 7 / 5 2 2", 10),
        ("won=aside,war=none", "Q 4 9 6 / J 4 3 T", 4),
        ("pickup=sorted,limit=4,at-limit=count", "9 8 2 7 / 3 4 6 5", 4),
    ] {
        let game = shell.json(&format!("play --rules {rules} --deal \"{deal}\""));
        assert_eq!(json!([game["winner"], game["turns"]]), json!([1, turns]), "{rules}");
    }
    let counted = "play --rules pickup=sorted,limit=4,at-limit=count --deal \"9 8 2 7 / 3 4 6 5\"";
    assert_eq!(shell.json(counted)["held"], json!([6, 2]));
    assert!(shell.run(counted).ends_with("\nHeld    6 / 2\n"));
    let tie = shell.run("play --rules war=none,pickup=seat --deal \"3 2 7 / 5 2 2\" --trace");
    assert!(tie.contains("Turn 2: 2 against 2: a tie, so all take back their card"), "{tie}");
}

#[test]
fn a_known_order_is_dealt_out() {
    let (shell, line) = (Shell::new(), "play --deal-out [5,14,9,9,13,2,4,7]");
    assert_eq!(shell.run(line), shell.run("play --deal \"5 9 13 4 / 14 9 2 7\""));
    let hands = &shell.json(&format!("{line} --players 3"))["hands"];
    assert_eq!(*hands, json!([[5, 9, 4], [14, 13, 7], [9, 2]]));
}

#[test]
fn a_label_may_have_a_no_break_space() {
    let shell = Shell::new();
    let play =
        |space| shell.run(&format!("play --deal \"Player{space}1: A Q\nPlayer{space}2: 2 K\""));
    assert_eq!(play('\u{a0}'), play(' '));
}

#[test]
fn sizes_given_as_hands_are_cards_and_get_a_warning() {
    let output = Shell::new().with_input("report --games 9 --hands \"30 / 22\" --json", b"");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(json!([report["split"], report["wins"]]), json!([[1, 1], [9, 0]]));
    assert!(output.status.success());
    assert!(String::from_utf8(output.stderr).unwrap().contains("--split 30,22"));
}

#[test]
fn a_game_of_three_shows_the_order_of_going_out() {
    let (shell, line) = (Shell::new(), "play --deal \"A K / 2 / 3 4\" --trace");
    let expected = "\
Rules   krig
Deal    A K / 2 / 3 4

Turn 1: A / 2 / 3: player 1 takes
    1: K A 2 3
    2: -
    3: 4
Turn 2: K / - / 4: player 1 takes
    1: A 2 3 K 4
    2: -
    3: -

Result  player 1 wins: 2 turns, 2 cards, 0 wars
Out     player 2 in turn 1, then player 3
";
    assert_eq!(shell.run(line), expected);
    let game = shell.json(line);
    assert_eq!(
        json!([game["held"], game["went_out"], game["first_out"], game["trace"][1]["laid"]]),
        json!([[5, 0, 0], [null, 1, 2], 1, [[13], [], [4]]])
    );
}

#[test]
fn bare_lines_are_hands_only_with_players() {
    let (shell, lines) = (Shell::new(), b"A K\n2\n3 4\n");
    for option in ["--players", "--deals"] {
        assert_failed(&shell.with_input("play --file -", lines), option);
    }
    let played = shell.with_input("play --file - --players 3", lines).stdout;
    assert_eq!(played, shell.run("play --deal \"A K / 2 / 3 4\"").as_bytes());
}

#[test]
fn a_report_covers_every_seat_and_has_no_figure_that_is_for_two() {
    let report = Shell::new().json("report --games 200 --seed 1 --split 20,20,6,6");
    let dealer = Dealer::default().with_split(&[20, 20, 6, 6]).unwrap();
    let stats = simulate_batch(&Batch::new(200).seed(1).dealer(dealer)).unwrap();
    let wins: Vec<_> = stats.dealer().seats().map(|seat| stats.outcomes().wins(seat)).collect();
    assert_eq!(
        json!([report["players"], report["split"], report["wins"], report["first_out"]["turns"]]),
        json!([4, [20, 20, 6, 6], wins, stats.first_outs().collect::<Vec<_>>()])
    );
    for key in ["higher_sum_won", "lower_sum_won", "equal_sums", "by_sum_difference"] {
        assert_eq!(report.get(key), Some(&Value::Null), "{key}");
    }
}

#[test]
fn every_seat_in_play_has_its_columns() {
    assert_eq!(
        Shell::new().run("report --games 1 --seed 1 --hands \"2 / 3 3 / A A\" --csv"),
        "seed,game,hand_sum1,hand_sum2,hand_sum3,top_cards1,top_cards2,top_cards3,\
         turns,cards,war_turns,deepest_war,outcome,winner,lead_in,period,\
         held1,held2,held3,went_out1,went_out2,went_out3,first_out\n\
         1,0,2,6,28,0,0,2,2,2,0,0,win,3,,,0,0,5,1,2,,1\n"
    );
}

#[test]
fn a_run_of_more_players_resumes() {
    let (shell, options) = (Shell::new(), "--seed 1 --players 5 --rules classic,pickup7=seat");
    shell.run(&format!("report {options} --games 30 --save run"));
    assert_eq!(
        shell.run(&format!("report {options} --games 60 --save run")),
        shell.run(&format!("report {options} --games 60"))
    );
    shell.refuses("report --rules classic --players 4 --save run", "5 players");
}

#[test]
fn a_fixed_deal_is_played_with_fresh_chance_each_time() {
    let shell = Shell::new();
    let line = "report --games 100 --seed 1 --deal \"9 2 K 3 / 5 K 8 4\"";
    let report = shell.json(&format!("{line} --rules classic"));
    assert_eq!(report["fixed_deal"], "9 2 K 3 / 5 K 8 4");
    assert!(report["wins"][0].as_u64() > Some(0) && report["wins"][1].as_u64() > Some(0));
    let without_chance = shell.with_input(line, b"");
    assert!(without_chance.status.success());
    assert!(String::from_utf8(without_chance.stderr).unwrap().contains("nothing to chance"));
}

#[test]
fn plots_show_all_eight_players() {
    let shell = Shell::new();
    shell.run("play --players 8 --seed 1 --plot game.svg");
    assert!((1..=8).all(|seat| shell.text("game.svg").contains(&format!("Player {seat}"))));
    shell.run("report --players 8 --games 50 --plot batch.svg");
    let svg = shell.text("batch.svg");
    assert!(svg.contains("By seat") && !svg.contains("By hand sum"));
}

#[test]
fn impossible_tables_are_refused() {
    let shell = Shell::new();
    for (line, reason) in [
        ("report --players 9", "2 to 8 players"),
        ("report --players 1", "2 to 8 players"),
        ("report --split 6,6,6,6,6,6,6,5,5", "9"),
        ("report --players 5 --deck 2x2", "--players: "),
        ("report --split 30,20", "52"),
        ("report --split 30/22", "such as 30,22"),
        ("report --split 13,13 --split 13,13", "multiple times"),
        ("report --split 52,0", "--split: "),
        ("report --split 18446744073709551615,53", "--split: "),
        ("report --split 30,22 --players 3", "2 sizes"),
        ("report --hands \"A / rest\" --players 3", "--hands: "),
        ("report --hands \"A / rest\" --split 26,26", "player 1 has 1 card and no `rest`"),
        ("report --hands \"A A rest / rest\" --split 1,51", "player 1 has 2 named cards"),
        ("compare --hands \"A rest / rest\" --split 30,22 --players 3", "2 sizes"),
        ("play --deal \"A / K\" --players 3", "--deal: "),
        ("play --deal-out \"A K\" --players 3", "--deal-out: "),
        ("play --deal 2/3/4/5/6/7/8/9/T", "--deal: "),
    ] {
        shell.refuses(line, reason);
    }
}
