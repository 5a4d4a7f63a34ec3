//! `report` and `census`, and each of their outputs.

use serde_json::{Value, json};
use warsim::*;

use crate::{Shell, column};

#[test]
fn the_default_is_the_blogs_million_games_from_a_seed_that_it_names() {
    let report = Shell::new().json("report");
    let seed = report["seed"].as_str().unwrap().parse().unwrap();
    let stats = simulate_batch(&Batch::new(1_000_000).seed(seed)).unwrap();
    let all = stats.outcomes();
    for (key, expected) in [
        ("/games", json!(1_000_000)),
        ("/wins", json!([all.wins(Seat::FIRST), all.wins(Seat::SECOND)])),
        ("/draws", json!(all.draws())),
        ("/cycles", json!(all.cycles())),
        ("/unfinished", json!(0)),
        ("/wars", json!(stats.wars())),
        ("/higher_sum_won", json!(stats.higher_sum_won())),
        ("/lower_sum_won", json!(stats.lower_sum_won())),
        ("/turns/min", json!(stats.min_turns())),
        ("/turns/max", json!(stats.max_turns())),
    ] {
        assert_eq!(report.pointer(key), Some(&expected), "{key}");
    }
    assert!(
        (report["turns"]["mean"].as_f64().unwrap() - stats.mean_turns().unwrap().value()).abs()
            < 1e-9
    );
}

#[test]
fn every_option_reaches_the_library() {
    let text = Shell::new().run("report --games 2_000 --seed 7 --first-game 1e3 --rules bataille --deck 8x4 --threads 1e9 --kernel portable");
    let batch = Batch::new(2000)
        .seed(7)
        .first_game(1000)
        .rules(Rules::BATAILLE)
        .deck(&"8x4".parse().unwrap());
    assert!(text.starts_with(&simulate_batch(&batch).unwrap().to_string()), "{text}");
}

/// Keys may be added to the file, and never changed or taken out.
#[test]
fn the_json_keeps_its_keys() {
    fn assert_holds(actual: &Value, kept: &Value) {
        match kept {
            Value::Object(keys) => {
                keys.iter().for_each(|(key, kept)| assert_holds(actual.get(key).expect(key), kept))
            }
            Value::Array(items) => {
                assert_eq!(actual.as_array().unwrap().len(), items.len());
                items
                    .iter()
                    .enumerate()
                    .for_each(|(index, kept)| assert_holds(&actual[index], kept));
            }
            _ => assert_eq!(actual, kept),
        }
    }
    let report = Shell::new().json(
        "report --games 4 --deck 5x1 --seed 18446744073709551615 --first-game 18446744073709551612",
    );
    assert_eq!(
        report["ranges"][0],
        json!({"seed": "18446744073709551615", "first_game": "18446744073709551612", "games": 4})
    );
    assert_holds(&report, &serde_json::from_str(include_str!("../data/report.json")).unwrap());
}

#[test]
fn a_census_is_exact_and_can_be_played_in_parts() {
    let shell = Shell::new();
    let whole = shell.json("census --deck 3x4 --rules bataille");
    assert_eq!(
        [&whole["games"], &whole["draws"], &whole["periods"]],
        [&json!(34_650), &json!(772), &json!([[19, 720]])]
    );
    assert_eq!([&whole["seed"], &whole["turns"]["standard_error"]], [&Value::Null; 2]);
    shell.run("census --deck 3x4 --rules bataille --games 1e4 --save a");
    shell.run("census --deck 3x4 --rules bataille --first-game 1e4 --save b");
    assert_eq!(shell.json("merge b a"), whole);
}

#[test]
fn csv_has_a_row_for_each_game_in_order() {
    let shell = Shell::new();
    let rows = shell.run("census --deck 5x1 --csv -");
    assert_eq!(rows.lines().count(), 121);
    assert!(rows.starts_with(
        "seed,game,hand_sum1,hand_sum2,top_cards1,top_cards2,turns,cards,war_turns,deepest_war,outcome,winner,lead_in,period,held1,held2\n\
         0,0,6,9,0,1,3,3,0,0,win,2,,,0,5\n"
    ));
    assert_eq!(rows.matches(",cycle,,").count(), 30);
    assert!(rows.lines().all(|row| row.split(',').count() == 16));

    let report = shell.json("report --games 5000 --first-game 9 --csv games.csv");
    let text = shell.text("games.csv");
    let column = |index| {
        text.lines()
            .skip(1)
            .map(move |row| row.split(',').nth(index).unwrap().parse::<u64>().unwrap())
    };
    assert!(column(1).eq(9..5009));
    assert_eq!(
        json!([column(6).sum::<u64>(), column(8).sum::<u64>()]),
        json!([report["turns"]["total"], report["wars"][0]])
    );
}

#[test]
fn each_row_can_carry_its_deal_which_reads_back() {
    let shell = Shell::new();
    for (run, same) in [
        ("report --games 300 --players 3 --seed 1 --rules classic", "--seed 1 --rules classic"),
        ("census --deck 3x2 --first-game 7", "--seed 0 --game 7"),
    ] {
        shell.run(&format!("{run} --csv rows --with-deals"));
        let again = shell.run(&format!("play --deals rows {same} --csv"));
        for name in ["game", "turns", "winner", "held2", "deal"] {
            assert_eq!(column(&shell.text("rows"), name), column(&again, name), "{run}: {name}");
        }
    }
    assert_eq!(
        column(&shell.run("census --deck 2x1 --csv --with-deals"), "deal"),
        ["1 / 2", "2 / 1"]
    );
    let position =
        "report --games 1 --rules won=shuffled-pile --deal \"- + A / 2\" --csv --with-deals";
    assert_eq!(column(&shell.run(position), "deal"), [" - + A / 2"]);
    shell.refuses("report --with-deals", "--csv");
}

#[test]
fn the_reference_kernel_plays_the_same_games() {
    let shell = Shell::new();
    shell.write("deals", b"A Q / 2 K J\n5 9 / 6 3\n");
    for line in ["report --games 500 --seed 1", "compare --census --deck 3x2", "play --deals deals"]
    {
        assert_eq!(shell.run(&format!("{line} --kernel reference")), shell.run(line));
    }
}

#[test]
fn what_no_gpu_can_play_is_refused_and_touches_no_file() {
    let shell = Shell::new();
    for (line, reason) in [
        ("report --csv rows", "cannot write a row for each game"),
        ("play --deals - --csv rows", "cannot play --deals"),
        ("play --seed 1", "--deals"),
        ("report --players 3 --save run", "two players"),
        ("compare --players 3 2 --csv rows", "two players"),
    ] {
        let output = shell.with_input(&format!("{line} --kernel gpu"), b"");
        let message = String::from_utf8(output.stderr).unwrap().to_lowercase();
        assert!(
            !output.status.success() && output.stdout.is_empty() && message.contains(reason),
            "{message}"
        );
    }
    assert_eq!(shell.path("").read_dir().unwrap().count(), 0);
}

#[test]
fn plots_are_labelled_even_with_nothing_to_show() {
    let shell = Shell::new();
    for options in [
        "--games 2000",
        "--games 0",
        "--games 1",
        "--games 50 --deck 1x2",
        "--games 50 --rules limit=1",
    ] {
        shell.run(&format!("report {options} --plot batch.svg"));
        let svg = shell.text("batch.svg");
        for label in
            ["of War", "Rules: krig", "Turns", "By hand sum", "Player 1 wins (%)", "</svg>"]
        {
            assert!(svg.contains(label) && !svg.contains("NaN"), "{options}: {label}");
        }
    }
}

#[test]
fn a_plot_says_what_it_leaves_out_and_names_the_top_rank() {
    let shell = Shell::new();
    for (line, labels) in [
        ("census --deck 5x1", ["Length of 90 finished games", "not shown: 30 endless games"]),
        ("report --games 9 --rules limit=1", ["9 unfinished", "By aces"]),
        ("report --games 9 --deck \"standard + 2 jokers\"", ["By jokers", "0 endless"]),
    ] {
        shell.run(&format!("{line} --plot batch.svg"));
        assert!(labels.iter().all(|label| shell.text("batch.svg").contains(label)), "{line}");
    }
}

#[test]
fn mistakes_are_named_and_touch_no_file() {
    let shell = Shell::new();
    shell.write("kept.csv", b"kept");
    for (line, reason) in [
        ("report --games 1.5", "a whole number"),
        ("report --rules dwon=1", "down, pickup"),
        ("report --deck 13x40", "the limit is 256"),
        ("report --hands \"A A A A A / rest\"", "than the deck has"),
        ("report --kernel sse", "portable"),
        ("report --plot plot.png", "must end in .svg"),
        ("report --csv kept.csv --save run", "lose or repeat rows"),
        ("report --csv - --json", "cannot share"),
        ("report --csv kept.csv --first-game 18446744073709551615", "past the last game number"),
        ("report --csv kept.csv --plot missing/plot.svg", "cannot write missing/plot.svg"),
        ("report --save same.svg --plot ./same.svg", "also uses it"),
        ("census --deck standard", "distinct deals"),
        ("census --deck 2x4 --rules classic --save run", "`warsim solve`"),
        ("census --deck 2x4 --first-game 71", "past the last game number"),
    ] {
        shell.refuses(line, reason);
    }
    assert_eq!(
        (shell.read("kept.csv"), shell.path("").read_dir().unwrap().count()),
        (b"kept".into(), 1)
    );
}

#[test]
fn a_deck_has_its_short_form_in_json_and_in_replays() {
    let report = Shell::new().json("report --games 1 --seed 1 --deck \"standard - 2C\"");
    assert_eq!(report["deck"], "standard - 2C");
    let replay = "warsim play --seed 1 --game 0 --deck \"standard - 2C\"";
    assert_eq!(report["records"]["most_turns"][0]["replay"], replay);
}
