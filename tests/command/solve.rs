//! `solve`.

use serde_json::Value;

use crate::Shell;

#[test]
fn the_json_has_the_exact_figures_under_its_keys() {
    let exact = Shell::new().json("solve --deck 3x2 --rules classic");
    let keys: Vec<_> = exact.as_object().unwrap().keys().collect();
    let figures = ["draw_chance", "endless_chance", "mean_turns", "positions", "error_bound"];
    assert_eq!(keys, [&["rules", "deck", "win_chance"][..], &figures].concat());
    let bound = exact["error_bound"].as_f64().unwrap();
    assert!(bound < 1e-10 && exact["positions"].as_u64() > Some(0));
    for (key, expected) in [
        ("/win_chance/0", 667.0 / 1560.0),
        ("/win_chance/1", 667.0 / 1560.0),
        ("/draw_chance", 113.0 / 780.0),
        ("/endless_chance", 0.0),
        ("/mean_turns", 443.0 / 120.0),
    ] {
        assert!((exact.pointer(key).unwrap().as_f64().unwrap() - expected).abs() <= bound, "{key}");
    }
}

#[test]
fn every_way_of_choosing_the_cards_reaches_the_solver() {
    let shell = Shell::new();
    for (cards, seat, chance) in [
        ("--deal \"2 / 3 / A\"", 2, 1.0),
        ("--deck 3x1 --players 3", 1, 1.0 / 3.0),
        ("--deck 4x1 --split 3,1 --rules classic", 0, 0.75),
        ("--deck 4x1 --hands \"rest / 4 rest\" --rules classic", 1, 1.0),
    ] {
        let exact = shell.json(&format!("solve {cards}"));
        assert!((exact["win_chance"][seat].as_f64().unwrap() - chance).abs() < 1e-10, "{cards}");
    }
    let endless = shell.json("solve --deal \"A Q / 2 K J\"");
    assert_eq!(
        (endless["endless_chance"].as_f64(), &endless["mean_turns"]),
        (Some(1.0), &Value::Null)
    );
}

#[test]
fn a_job_past_the_limit_names_the_ways_out() {
    let shell = Shell::new();
    shell.refuses("solve --rules classic", "`warsim report`");
    shell.refuses("solve --deck 3x3 --rules classic --max-positions 50", "--max-positions");
    shell.refuses("solve --deck 3x2 --rules at-limit=count", "at-limit=count");
}
