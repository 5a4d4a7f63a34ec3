//! `play`.

use serde_json::{Value, json};

use crate::{Shell, assert_failed};

#[test]
fn json_is_that_of_the_independent_model() {
    let shell = Shell::new();
    for line in include_str!("../data/model-cases.jsonl").lines().take(60) {
        let case: Value = serde_json::from_str(line).unwrap();
        let game = shell.json(&format!("play --rules {} --deal {}", case["rules"], case["deal"]));
        for (key, expected) in
            case["expect"].as_object().unwrap().iter().filter(|(key, _)| *key != "course")
        {
            assert_eq!(game[key], *expected, "{line}");
        }
    }
}

#[test]
fn won_cards_can_go_under_in_ascending_order() {
    let game =
        Shell::new().json("play --rules down=1,pickup=ascending --deal \"7 2 3 9 / 7 8 6 4\"");
    assert_eq!((&game["winner"], &game["turns"]), (&json!(1), &json!(16)));
}

#[test]
fn a_trace_shows_every_turn() {
    let shell = Shell::new();
    let line = "play --deal \"KS 5H 2C / 3D 5C\" --rules down=0 --trace";
    let expected = "\
Rules   krig,down=0
Deal    KS 5H 2C / 3D 5C

Turn 1: KS against 3D: player 1 takes
    1: 5H 2C KS 3D
    2: 5C
Turn 2: 5H against 5C: war of depth 1, which cannot be completed
    1: 2C KS 3D
    2: -

Result  player 1 wins: 2 turns, 2 cards, 1 war
";
    assert_eq!(shell.run(line), expected);
    let second = json!({"turn": 2, "laid": [[5], [5]], "face_up": [[true], [true]], "ties": 1, "taker": null, "hands": [[2, 13, 3], []], "piles": [[], []]});
    assert_eq!(shell.json(line)["trace"][1], second);
    assert!(
        shell
            .run("play --deal \"5 2 3 4 9 / 5 6 7 8 2\" --trace")
            .contains("5 (2 3 4) 9 against 5 (6 7 8) 2:")
    );
    assert_eq!(
        shell.json("play --deal \"A Q / 2 K J\" --trace")["trace"].as_array().unwrap().len(),
        6
    );
}

#[test]
fn a_fresh_seed_is_named_and_replays() {
    let shell = Shell::new();
    for line in ["play", "play --rules classic --deal \"AKQ2345 / JT98765\""] {
        let first = shell.json(line);
        assert_eq!(shell.json(&format!("{line} --seed {} --game 0", first["seed"])), first);
    }
}

#[test]
fn files_as_people_save_them_read_like_the_clean_one() {
    let shell = Shell::new();
    let clean = shell.run("play --deal \"A♠ Q / 2 K J\"");
    let utf16 = |bom: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("{bom}A♠ Q\r\n2 K J\r\n").encode_utf16().flat_map(bytes).collect()
    };
    let files: [Vec<u8>; 7] = [
        "\u{feff}AS Q\r\n2 K J\r\n".into(),
        "\n\nAS Q  \n\n2 K J\t\n\n".into(),
        "AS,Q,\r\n2,K,J\r\n,,\r\n".into(),
        "\"AS\";\"Q\";\"\"\n\"2\";\"K\";\"J\"".into(),
        b"Krig p\xe5 \xc6r\xf8\n\n\xc5sa: AS Q\nZo\xeb: 2 K J".into(),
        utf16("\u{feff}", u16::to_le_bytes),
        utf16("\u{feff}", u16::to_be_bytes),
    ];
    for bytes in files {
        shell.write("deal.txt", &bytes);
        assert_eq!(shell.run("play --file deal.txt"), clean);
        assert_eq!(shell.with_input("play --file -", &bytes).stdout, clean.as_bytes());
    }
}

#[test]
fn columns_in_windows_1252_may_have_accents_in_their_names() {
    let shell = Shell::new();
    shell.write("deal", b"\xc5sa;Zo\xeb\r\nA;2\r\nQ;K\r\n");
    assert_eq!(shell.run("play --file deal"), shell.run("play --deal \"A Q / 2 K\""));
    shell.write("deals", b"Krig p\xe5 \xc6r\xf8\r\nNr;Zo\xeb;\xc5sa\r\n1;2 K;A Q\r\n");
    assert_eq!(shell.json("play --deals deals --columns Åsa,zoë")["deal"], "A Q / 2 K");
}

#[test]
fn mistakes_are_named() {
    let shell = Shell::new();
    shell.write("large", &vec![b' '; 2 << 20]);
    shell.refuses("play --file large", "larger than the limit");
    shell.refuses("play --file missing", "cannot read missing");
    shell.refuses("play --deal \"1 K / 2 A\"", "write `A`");
    shell.refuses("play --game 5", "--seed");
    shell.refuses("play --deal \"A / 2\" --deck 3x4", "cannot be used with");
    shell.refuses("play --census --deck 2x2 --game 6", "past the last game number");
    assert_failed(
        &shell.with_input("play --file -", b"A Q\n2 X"),
        "standard input: line 2, column 3",
    );
    assert_failed(&shell.with_input("play --file -", b"PK\x03\x04"), "save it as CSV");
    assert_failed(&shell.with_input("play --file -", b"\xff\xfeA\0/\0K\0Q"), "in UTF-8");
}

#[test]
fn a_plot_shows_both_players() {
    let shell = Shell::new();
    for game in ["--seed 1", "--deal \"5 / 5\"", "--deal \"A Q / 2 K J\""] {
        shell.run(&format!("play {game} --plot game.svg"));
        let svg = shell.text("game.svg");
        assert!(
            ["Rules: krig", "Player 1", "Player 2", "Cards held"]
                .iter()
                .all(|label| svg.contains(label))
        );
    }
}

#[test]
fn the_page_of_results_shows_real_games() {
    let page = include_str!("../../docs/results.md").replace("\r\n", "\n");
    let examples: Vec<_> = page.split("$ warsim ").skip(1).collect();
    assert_eq!(examples.len(), 5);
    for example in examples {
        let (line, shown) = example.split("```").next().unwrap().split_once('\n').unwrap();
        assert_eq!(Shell::new().run(line), shown);
    }
}

#[test]
fn an_endless_game_that_is_counted_is_plotted_without_stepping_to_the_limit() {
    let shell = Shell::new();
    let game = "play --deal \"1 2 4 / 3 5\" --rules krig";
    let cycle = shell.json(game);
    assert!(cycle["lead_in"].as_u64() > Some(0) && cycle["period"].is_u64());
    // The heights of the points in the first player's line.
    let heights = |limit: &str| -> Vec<u64> {
        shell.run(&format!("{game},at-limit=count,limit={limit} --plot game.svg"));
        let svg = shell.text("game.svg");
        let mut lines = svg.split("points=\"").map(|rest| rest.split('"').next().unwrap());
        let line = lines.find(|line| line.len() > 300).unwrap();
        line.split_whitespace().map(|it| it.split_once(',').unwrap().1.parse().unwrap()).collect()
    };
    let traced = shell.json(&format!("{game},at-limit=count,limit=99 --trace"));
    let held = traced["trace"].as_array().unwrap().iter().map(|turn| &turn["hands"][0]);
    let held: Vec<_> = held.map(|hand| hand.as_array().unwrap().len()).collect();
    let drawn = heights("99");
    assert_eq!(drawn.len(), 100);
    for (held, drawn) in held.windows(2).zip(drawn[1..].windows(2)) {
        assert_eq!(held[0].cmp(&held[1]), drawn[1].cmp(&drawn[0]));
    }
    assert!(heights("1e12").iter().all(|height| drawn.contains(height)));
}
