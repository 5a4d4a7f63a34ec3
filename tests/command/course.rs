//! `--course`, and what the command does with statistics that a program steered.

use serde_json::{Value, json};

use crate::{Shell, saved};

const STEERED: &[u8] = include_bytes!("../data/steered-course.warsim");

fn last_cells(line: Option<&str>, count: usize) -> String {
    let cells: Vec<_> = line.unwrap().split(',').collect();
    cells[cells.len() - count..].join(",")
}

#[test]
fn one_game_and_a_file_of_deals_show_their_course_only_on_request() {
    let (shell, play) = (Shell::new(), r#"play --deal "2 3 A / 9 8 7""#);
    let course = json!({"lead_changes": 1, "last_lead_change": 5, "fewest_held": [1, 0], "most_held": [6, 5]});
    assert_eq!(shell.json(&format!("{play} --course"))["course"], course);
    assert_eq!(shell.json(play).get("course"), None);
    let words = "1 lead change, the last in turn 5; fewest cards 1 / 0, most 6 / 5\n";
    assert_eq!(shell.run(&format!("{play} --course")), shell.run(play) + "Course  " + words);

    shell.write("deals", b"2 3 A / 9 8 7\n");
    assert_eq!(shell.json("play --deals deals --course")["course"], course);
    assert!(shell.run("play --deals deals --course").ends_with(words));
    let rows = shell.run("play --deals deals --course --csv");
    assert_eq!(last_cells(rows.lines().nth(1), 19), "1,5,1,0,,,,,,,6,5,,,,,,,2 3 A / 9 8 7");
}

#[test]
fn a_report_has_the_course_in_json_rows_and_its_plot() {
    let (shell, report) = (Shell::new(), r#"report --deal "2 3 A / 9 8 7" --games 10 --seed 1"#);
    let run = |options: &str| shell.with_input(&format!("{report} {options}"), b"").stdout;
    let mut with: Value = serde_json::from_slice(&run("--json --course --plot p.svg")).unwrap();
    let row = |cards, wins| json!({"cards": cards, "players": 10, "wins": wins});
    let course = json!({
        "lead_changes": {"mean": 1.0, "standard_error": 0.0, "counts": [[1, 10]]},
        "last_lead_change": {"mean": 5.0, "standard_error": 0.0, "counts": [[5, 10]]},
        "by_most_held": [row(5, 0), row(6, 10)],
        "by_fewest_held": [row(0, 0), row(1, 10)],
    });
    assert_eq!(with.as_object_mut().unwrap().remove("course"), Some(course));
    assert_eq!(with, serde_json::from_slice::<Value>(&run("--json")).unwrap());
    assert!(shell.text("p.svg").contains("Lead changes: mean 1.0"));

    let rows = String::from_utf8(run("--course --csv")).unwrap();
    let names = "lead_changes,last_lead_change,fewest_held1,fewest_held2,most_held1,most_held2";
    assert_eq!(last_cells(rows.lines().next(), 6), names);
    assert_eq!(last_cells(rows.lines().last(), 6), "1,5,1,0,6,5");
    // No game of these ends.
    shell.run("census --deck 1x2 --rules war=none --course --plot none.svg");
}

#[test]
fn a_comparison_has_the_figures_of_the_report() {
    let (shell, options) = (Shell::new(), "--players 3 --games 500 --seed 1 --course");
    let course = shell.json(&format!("report {options}"))["course"].take();
    assert_eq!(shell.json(&format!("compare {options}"))["runs"][0]["course"], course);
    let mean = course["lead_changes"]["mean"].as_f64().unwrap();
    assert!(shell.run(&format!("compare {options}")).contains(&format!(" {mean:.2} ")));
    let rows = shell.run(&format!("compare {options} --csv"));
    assert!(last_cells(rows.lines().next(), 6).starts_with("mean_lead_changes,"));
    assert!(last_cells(rows.lines().last(), 6).starts_with(&format!("{mean},")));
}

#[test]
fn a_run_resumes_and_merges_only_with_its_like() {
    let shell = Shell::new();
    for run in ["300 --course --save a", "700 --course --save a", "700 --course --save whole"] {
        shell.run(&format!("report --seed 1 --games {run}"));
    }
    assert_eq!(shell.read("a"), shell.read("whole"));
    assert!(saved(&shell, "a").courses().is_some());
    shell.run("report --seed 2 --games 10 --save plain");
    shell.refuses("report --seed 1 --games 800 --save a", "played with --course");
    shell.refuses("report --seed 2 --games 20 --course --save plain", "played without --course");
    shell.refuses("merge a plain", "course");
}

#[test]
fn a_steered_run_is_shown_as_such_and_is_never_resumed_or_replayed() {
    let (shell, same) = (Shell::new(), "report --seed 7 --deck 4x3 --rules limit=99 --course");
    shell.write("steered", STEERED);
    let report = shell.run("merge steered --plot p.svg");
    assert!(report.contains("Strategy lav først") && !report.contains("warsim play"));
    assert!(shell.text("p.svg").contains("Strategy: lav først"));
    let json = shell.json("merge steered");
    assert_eq!(
        [&json["strategy"], &json["records"]["most_turns"]],
        [&json!("lav først"), &Value::Null]
    );
    shell.refuses(&format!("{same} --games 30 --save steered"), "steered");
    assert_eq!(shell.read("steered"), STEERED);
    shell.run(&format!("{same} --games 10 --first-game 20 --save plain"));
    shell.refuses("merge plain steered", "strategies differ");
}
