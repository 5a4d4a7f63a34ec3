//! `compare`, and lengths in minutes.

use serde_json::{Value, json};

use crate::{Shell, column};

const MIXED: &str = "compare --rules bataille --rules krig,limit=20 --deck 5x3 --players 2,3 \
                     --games 500 --seed 1 --pace 6";

#[test]
fn the_runs_are_the_reports_of_every_combination() {
    let shell = Shell::new();
    let mut reports = Vec::new();
    for rules in ["krig", "classic"] {
        for deck in ["3x4", "\"standard - 2C\""] {
            for players in [2, 3] {
                let options = format!("--rules {rules} --deck {deck} --players {players}");
                reports.push(shell.json(&format!("report {options} --games 50 --seed 3 --pace 2")));
            }
        }
    }
    for options in [
        "--rules krig classic --deck 3x4 \"standard - 2C\" --players 2 3",
        "--players 2 --rules krig --deck 3x4 --rules classic --deck \"standard - 2C\" --players 3",
    ] {
        let compared = shell.json(&format!("compare {options} --games 50 --seed 3 --pace 2"));
        assert_eq!(compared, json!({"runs": reports}));
    }
}

#[test]
fn a_fresh_seed_is_shared_and_named() {
    let (shell, line) = (Shell::new(), "compare --players 2 3 --games 20");
    let first = shell.run(line);
    let seed = first.lines().find_map(|line| line.strip_prefix("Seed")).unwrap();
    assert_eq!(shell.run(&format!("{line} --seed {seed}")), first);
}

#[test]
fn the_csv_has_the_figures_of_the_json() {
    let shell = Shell::new();
    let (runs, rows) = (shell.json(MIXED), shell.run(&format!("{MIXED} --csv")));
    assert_eq!(rows.lines().count(), 5);
    for (index, run) in runs["runs"].as_array().unwrap().iter().enumerate() {
        assert_eq!(column(&rows, "rules")[index], run["rules"]);
        let share = |count: &Value| json!(count.as_f64().map(|count| count / 500.0));
        for (name, expected) in [
            ("players", &run["players"]),
            ("cycles", &run["cycles"]),
            ("wins3", &run["wins"][2]),
            ("mean_turns", &run["turns"]["mean"]),
            ("error_turns", &run["turns"]["standard_error"]),
            ("p90_turns", &run["turns"]["p90"]),
            ("p99_minutes", &run["minutes"]["p99"]),
            ("cycle_share", &share(&run["cycles"])),
            ("unfinished_share", &share(&run["unfinished"])),
            ("win_share3", &share(&run["wins"][2])),
            ("win_error3", &run["win_chance"][2]["standard_error"]),
            ("win_low1", &run["win_chance"][0]["interval"][0]),
            ("win_high2", &run["win_chance"][1]["interval"][1]),
        ] {
            let field = column(&rows, name)[index].parse::<f64>().ok();
            let differs = field.zip(expected.as_f64()).map(|(a, b)| (a - b).abs() > 1e-9);
            assert!(differs == Some(false) || field.is_none() && expected.is_null(), "{name}");
        }
    }
}

#[test]
fn the_plot_names_each_run_and_its_games_that_never_end() {
    let shell = Shell::new();
    let runs = shell.json(&format!("{MIXED} --plot all.svg"));
    let endless = runs["runs"][0]["cycles"].as_f64().unwrap() / 5.0;
    let svg = shell.text("all.svg");
    for label in [&format!("{endless:.2} % endless"), "% unfinished", "Rules: bataille; Players: 3"]
    {
        assert!(svg.contains(label), "{label}");
    }
    for options in ["--games 0", "--games 9 --rules limit=1", "--games 9 --players 2 2"] {
        assert!(!shell.run(&format!("compare {options} --plot all.svg")).contains("NaN"));
        assert!(!shell.text("all.svg").contains("NaN"));
    }
}

#[test]
fn the_table_gives_the_error_of_each_chance_of_winning() {
    let shell = Shell::new();
    let line = "compare --rules krig bataille --hands \"AAAA rest / rest\" --games 1000 --seed 1";
    let (table, runs) = (shell.run(line), shell.json(line));
    let chances = |name: &str| -> Vec<&str> {
        let row = table.lines().find(|row| row.starts_with(name)).unwrap();
        row.split_whitespace().skip(6).take(4).collect()
    };
    let percent = |seat: usize, key: &str| {
        format!("{:.2}", 100.0 * runs["runs"][0]["win_chance"][seat][key].as_f64().unwrap())
    };
    let figures = [0, 1].map(|seat| [percent(seat, "value"), percent(seat, "standard_error")]);
    assert_eq!(chances("krig"), figures.concat());
    assert_eq!(chances("bataille"), ["100", "0.38*", "0", "0.38*"]);
    assert!(table.ends_with("the width of the 95 % interval.\n"), "{table}");
    let interval = &runs["runs"][1]["win_chance"][1]["interval"];
    assert!(interval[0] == 0.0 && (interval[1].as_f64().unwrap() - 0.003_827).abs() < 1e-6);
}

#[test]
fn a_long_name_stands_above_the_table() {
    let deck: Vec<_> = (50..80).map(|rank| rank.to_string()).collect();
    let deck = deck.join(" ");
    let text = Shell::new().run(&format!("compare --deck 2x2 \"{deck}\" --players 2 3 --games 0"));
    assert!(text.contains(&format!("\nDeck #1  {deck}\n")), "{text}");
    assert_eq!(text.matches("\n#1  ").count(), 2);
}

#[test]
fn the_csv_says_what_was_played_and_has_columns_for_the_seats_in_play() {
    let line =
        "compare --rules down=1,pickup=shuffled --hands \"A rest / rest\" --split 30,22 --games 9";
    let rows = Shell::new().run(&format!("{line} --seed 1 --csv"));
    let (header, row) = rows.split_once('\n').unwrap();
    assert_eq!(
        header,
        "rules,rules_as_typed,deck,players,split,hands,seed,games,\
         mean_turns,error_turns,median_turns,p90_turns,p99_turns,\
         mean_minutes,error_minutes,median_minutes,p90_minutes,p99_minutes,\
         draws,draw_share,cycles,cycle_share,unfinished,unfinished_share,\
         wins1,wins2,win_share1,win_share2,win_error1,win_error2,win_low1,win_low2,win_high1,win_high2"
    );
    let start = r#"classic,"down=1,pickup=shuffled",standard,2,"30,22",AC rest / rest,1,9,"#;
    assert!(row.starts_with(start), "{row}");
}

#[test]
fn several_hands_and_splits_give_the_reports_of_every_combination() {
    let (shell, hands) = (Shell::new(), ["\"A rest / rest\"", "\"2 2 rest / K rest\""]);
    let report = |split, hands| {
        shell.json(&format!("report --split {split} --hands {hands} --games 50 --seed 3"))
    };
    let reports = ["26,26", "30,22"].map(|split| hands.map(|hands| report(split, hands))).concat();
    let line =
        format!("compare --split 26,26 30,22 --hands {} --games 50 --seed 3", hands.join(" "));
    assert_eq!(shell.json(&line), json!({"runs": reports}));
    let table = shell.run(&line);
    assert!(
        table.contains("26,26  A rest / rest ") && table.contains("30,22  2 2 rest / K rest "),
        "{table}"
    );
}

#[test]
fn a_comparison_of_censuses_has_exact_counts() {
    let (shell, line) = (Shell::new(), "compare --census --deck 5x1 3x4 --rules bataille");
    let censuses =
        ["5x1", "3x4"].map(|it| shell.json(&format!("census --deck {it} --rules bataille")));
    assert_eq!(shell.json(line), json!({"runs": censuses}));
    let table = shell.run(line);
    let row: Vec<_> =
        table.lines().find(|it| it.starts_with("3x4")).unwrap().split_whitespace().collect();
    assert_eq!([&row[..2], &row[8..]].concat(), ["3x4", "34,650", "772", "720", "0"]);
    assert!(!table.contains('±') && !table.contains("Seed"), "{table}");
    shell.refuses("compare --census --deck 3x2 --rules krig classic", "`warsim solve`");
    shell.refuses("compare --census", "--deck");
    shell.refuses("compare --census --deck 3x2 --games 5", "cannot be used with");
}

#[test]
fn a_bad_combination_is_found_before_any_is_played() {
    let shell = Shell::new();
    shell.refuses("compare --games 1e15 --deck standard 2x2 --players 5", "cannot deal 2x2");
    shell.refuses("compare --games 1e15 --csv missing/rows", "cannot write missing/rows");
    shell.refuses("compare --csv --json", "cannot share");
    for pace in ["0", "=-1", "inf", "NaN", "2,5"] {
        shell.refuses(&format!("compare --pace={}", pace.trim_start_matches('=')), "such as 4");
    }
}

#[test]
fn a_pace_turns_turns_into_minutes() {
    let (shell, line) = (Shell::new(), "census --deck 5x1 --save run");
    assert!(shell.json(line)["minutes"].is_null());
    let report = shell.json("merge run --pace 30");
    for key in ["mean", "median", "p90", "p99", "max"] {
        assert_eq!(report["minutes"][key], report["turns"][key].as_f64().unwrap() / 2.0, "{key}");
    }
    let text = shell.run(&format!("{line} --pace 30"));
    assert!(text.contains("at 30 s a turn (without 30 endless games)"), "{text}");
    let quantile = text.lines().find_map(|line| line.strip_prefix("  90 % end within")).unwrap();
    assert_eq!(quantile.trim(), report["turns"]["p90"].to_string());
}

#[test]
fn values_that_are_run_together_get_the_way_out() {
    let shell = Shell::new();
    for values in ["--rules krig,classic", "--rules \"krig classic\"", "--deck 3x4,standard"] {
        shell.refuses(&format!("compare {values}"), "each as an argument of its own");
    }
}

/// The statistics of these 2,100 runs would take 190 MB.
#[cfg(target_os = "linux")]
#[test]
fn many_combinations_need_little_memory() {
    let shell = Shell::new();
    let compare = "compare --rules limit={1..2100} --games 1 --threads 1 --csv rows";
    let output = shell.script(&format!("ulimit -d 50000; warsim {compare}")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let table = String::from_utf8(output.stdout).unwrap();
    let rows: Vec<_> = table.lines().filter(|line| line.starts_with("limit=")).collect();
    assert!(rows.iter().all(|row| row.len() == rows[0].len()));
    assert_eq!((rows.len(), shell.text("rows").lines().count()), (2100, 2101));
}

#[test]
fn more_combinations_than_the_limit_are_refused() {
    let (rules, decks) = ("krig ".repeat(400), "2x2 ".repeat(251));
    Shell::new().refuses(
        &format!("compare --rules {rules} --deck {decks}"),
        "100,400 combinations, and the limit is 100,000",
    );
}

#[test]
fn a_run_that_fails_leaves_those_before_it_in_the_table() {
    // The cards of 20 million games of 10^12 turns are more than can be counted.
    let line =
        "compare --deck 1x2 --games 2e7 --rules krig war=none,at-limit=count,limit=1e12 --json";
    let output = Shell::new().with_input(line, b"");
    crate::assert_failed(&output, "");
    let printed: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(printed["runs"].as_array().unwrap().len(), 1);
}
