//! The commands that a report prints replay its records, however the cards were dealt.

use crate::Shell;

const RUNS: &[&str] = &[
    "report --games 300 --rules codingame --seed 1",
    "report --games 300 --deck \"standard + joker joker\" --seed 3",
    "report --games 99 --seed 18446744073709551615 --first-game 1e19 --deck \"2 2 3 5 9 joker\"",
    "report --games 99 --seed 4 --players 3 --rules classic,pickup1=seat,pickup2=seat",
    "report --games 99 --seed 4 --rules classic,pickup1=seat,pickup2=seat",
    "report --games 99 --seed 4 --players 8 --deck 8x4 --rules classic,pickup1=sorted",
    "report --games 99 --seed 5 --split 30,22 --rules limit=50,at-limit=count",
    "report --games 99 --seed 5 --deck \"standard - 2C\" --split 20,20,11",
    "census --deck 5x1",
    "census --deck 7x1 --players 3 --rules pickup=seat",
    "census --deck 5x1 --split 1,4",
    "report --games 300 --rules classic --hands \"A A A A / rest\" --seed 2",
    "report --games 99 --seed 6 --hands \"A A / K K K / rest\"",
    "report --games 99 --seed 6 --deck 4x3 --hands \"rest / 4 4\"",
    "report --games 99 --seed 6 --hands \"K K K K rest / rest / A rest\"",
    "report --games 99 --seed 6 --deck 13x1 --split 9,1,3 --hands \"1 2 3 4 5 13 rest / 7 / rest\"",
    "report --games 99 --seed 7 --rules classic --deal \"9 2 K 3 / 5 K 8 4\"",
    "report --games 99 --seed 7 --rules classic --deal \"9 2 K / 5 K 8 / 3 4 A\"",
];

/// Each is given to `--deal` and to `--hands`, with these rules.
const POSITIONS: &[(&str, &str)] = &[
    ("classic", "- / A K 3 / 2 5 K"),
    ("classic", "A 3 / - / 2 5 K / -"),
    ("won=shuffled-pile", "A 2 + 3 9 / K 4 5 8"),
    ("won=shuffled-pile", "A 2 + 3 9 / - / K 4 5 8"),
    ("won=shuffled-pile", "- + 3 9 A / K 4 5 8"),
];

fn check_replays(shell: &Shell, line: &str) {
    let (text, report) = (shell.run(line), shell.json(line));
    let lists = report["records"].as_object().unwrap().values();
    let records: Vec<_> = lists.filter_map(|list| list.get(0)).collect();
    assert!(!records.is_empty(), "{line}");
    for record in records {
        let command = record["replay"].as_str().unwrap();
        assert!(text.contains(&format!("  {command}\n")));
        let replayed = shell.json(command.strip_prefix("warsim").unwrap());
        for key in ["outcome", "winner", "period", "turns", "cards", "game"] {
            assert_eq!(replayed[key], record[key], "{command}");
        }
    }
}

#[test]
fn the_printed_commands_replay_the_records() {
    let shell = Shell::new();
    RUNS.iter().for_each(|line| check_replays(&shell, line));
}

#[test]
fn the_printed_commands_replay_games_from_positions() {
    let shell = Shell::new();
    for (rules, position) in POSITIONS {
        for option in ["--deal", "--hands"] {
            let cards = format!("--rules {rules} {option} \"{position}\"");
            check_replays(&shell, &format!("report --games 99 --seed 8 {cards}"));
        }
        let line = format!("compare --games 9 --rules {rules} --hands \"{position}\"");
        assert!(shell.run(&line).contains("Games    9\n"), "{line}");
    }
    check_replays(&shell, "report --games 99 --seed 9 --rules won=aside --hands \"A 2 + 3 / K 4\"");
}

#[test]
fn an_option_in_the_place_of_the_cards_is_refused() {
    let shell = Shell::new();
    shell.refuses("play --deal --trace", "--deal");
    shell.refuses("report --hands --json", "--hands");
}
