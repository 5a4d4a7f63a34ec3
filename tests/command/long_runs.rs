//! Saving, resuming and merging, and what can go wrong on the way.

use std::io::{BufRead, BufReader};

use warsim::*;

use crate::{ENDLESS, Shell, saved, wait_until};

#[test]
fn a_killed_run_resumes_to_the_statistics_of_an_unbroken_one() {
    let shell = Shell::new();
    let games_saved = || shell.path("run").exists().then(|| saved(&shell, "run").games());
    // The first kill comes before any game is saved, and the second just after a checkpoint.
    for _ in 0..2 {
        let before = games_saved();
        let mut child =
            shell.command(&format!("{ENDLESS} --rules classic --save run")).spawn().unwrap();
        wait_until(|| games_saved() > before);
        child.kill().unwrap();
        child.wait().unwrap();
    }
    let (seed, games) = (saved(&shell, "run").ranges()[0].seed(), games_saved().unwrap() + 1000);
    let line = format!("report --rules classic --games {games} --save run");
    let resumed = shell.run(&line);
    let unbroken = simulate_batch(&Batch::new(games).seed(seed).rules(Rules::CLASSIC)).unwrap();
    assert_eq!(shell.read("run"), unbroken.to_bytes());
    assert!(resumed.starts_with(&unbroken.to_string()));
    assert_eq!(shell.run(&line), resumed, "a finished run prints again");
}

#[test]
fn a_run_that_the_first_release_saved_resumes() {
    let (shell, line) = (Shell::new(), "report --deck 5x1 --games 300");
    // It has 100 games of seed 1, and more cycles than it lists.
    shell.write("run", include_bytes!("saved-by-1.0.0.warsim"));
    let resumed = shell.json(&format!("{line} --save run"));
    let mut unbroken = shell.json(&format!("{line} --seed 1"));
    unbroken["records"]["longest_periods"].take();
    assert_eq!(resumed, unbroken);
    assert_eq!(shell.json("merge run"), unbroken);
}

/// Under these rules, the count of all the cards played overflows after some 18 million games.
#[test]
fn a_run_that_fails_midway_keeps_what_it_has_finished() {
    let (shell, rules) = (Shell::new(), "war=none,at-limit=count,limit=1e12");
    let output = shell.with_input(
        &format!("report --deck 1x2 --rules {rules} --games 2e7 --save run --json"),
        b"",
    );
    crate::assert_failed(&output, "");
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(report["games"] == saved(&shell, "run").games() && report["games"] != 0);
}

#[test]
fn a_run_that_ends_at_the_last_game_number_prints_again() {
    let (shell, line) =
        (Shell::new(), "report --games 2 --first-game 18446744073709551614 --save run");
    assert_eq!(shell.run(line), shell.run(line));
}

#[test]
fn a_file_that_does_not_match_is_never_overwritten() {
    let shell = Shell::new();
    shell.run("report --games 100 --seed 1 --deck 3x4 --save run");
    let bytes = shell.read("run");
    for (line, reason) in [
        ("report --deck 3x4 --seed 2", "its seed is 1"),
        ("report --deck 3x4 --rules bataille", "its rules are krig"),
        ("report --deck 3x4 --first-game 5", "its first game is 0"),
        ("report --deck 3x4 --games 99", "it has 100 games"),
        ("report", "shuffled deck 3x4"),
        ("census --deck 3x4", "shuffled deck 3x4"),
    ] {
        shell.refuses(&format!("{line} --save run"), reason);
        assert_eq!(shell.read("run"), bytes);
    }
    shell.refuses("report --csv run", "holds a saved run");
    assert_eq!(shell.read("run"), bytes);
    let mut flipped = bytes.clone();
    flipped[100] ^= 1;
    for (damaged, reason) in
        [(&flipped[..], "damaged"), (&bytes[..200], "cut off"), (b"my notes", "not stored warsim")]
    {
        shell.write("run", damaged);
        shell.refuses("report --games 100 --seed 1 --deck 3x4 --save run", reason);
        shell.refuses("merge run", reason);
        assert_eq!(shell.read("run"), damaged);
    }
}

#[test]
fn a_file_that_another_run_has_changed_is_left_alone() {
    let shell = Shell::new();
    let child = shell.command(&format!("{ENDLESS} --save run")).spawn().unwrap();
    // Just after a checkpoint, the next is a second away.
    wait_until(|| shell.path("run").exists() && saved(&shell, "run").games() > 0);
    shell.write("run", b"another run's");
    crate::assert_failed(&child.wait_with_output().unwrap(), "another run has changed");
    assert_eq!(shell.read("run"), b"another run's");
}

#[test]
fn saved_runs_merge_unless_they_overlap_or_differ() {
    let shell = Shell::new();
    for (name, options) in [
        ("a", "--seed 1"),
        ("b", "--seed 1 --first-game 100"),
        ("c", "--seed 2"),
        ("d", "--rules classic"),
    ] {
        shell.run(&format!("report --games 100 {options} --save {name}"));
    }
    assert_eq!(shell.run("merge b a --plot all.svg"), shell.run("report --games 200 --seed 1"));
    assert!(shell.text("all.svg").contains("200 games"));
    let both_seeds = shell.json("merge a b c");
    assert!(both_seeds["games"] == 300 && both_seeds["seed"].is_null());
    shell.refuses("merge a a", "counted twice");
    shell.refuses("merge a d", "cannot merge d: the rules differ");
}

#[test]
fn an_unwritable_path_is_found_before_the_run() {
    let shell = Shell::new();
    std::fs::create_dir(shell.path("folder.svg")).unwrap();
    for option in ["--save", "--csv", "--plot"] {
        for path in ["missing/file.svg", "folder.svg"] {
            shell.refuses(&format!("{ENDLESS} {option} {path}"), &format!("cannot write {path}"));
        }
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let shell = Shell::new();
    let mut child = shell.command(&format!("{ENDLESS} --csv -")).spawn().unwrap();
    assert!(BufReader::new(child.stdout.take().unwrap()).lines().nth(5).is_some());
    let (reader, closed) = std::io::pipe().unwrap();
    drop(reader);
    let others = ["report --games 100 --save run", "play --trace"]
        .map(|line| shell.command(line).stdout(closed.try_clone().unwrap()).spawn().unwrap());
    for child in others.into_iter().chain([child]) {
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
    }
    assert_eq!(saved(&shell, "run").games(), 100);
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_is_a_failure_where_it_cuts_other_output_short() {
    let shell = Shell::new();
    for (options, reason) in [
        ("--csv - --plot cut.svg", "there is no plot"),
        ("--csv /dev/stdout", "cannot write /dev/stdout"),
    ] {
        let mut child = shell.command(&format!("{ENDLESS} {options}")).spawn().unwrap();
        assert!(BufReader::new(child.stdout.take().unwrap()).lines().nth(5).is_some());
        crate::assert_failed(&child.wait_with_output().unwrap(), reason);
    }
    assert!(!shell.path("cut.svg").exists());
}

#[test]
fn threads_that_cannot_be_started_do_not_stop_a_run() {
    let (shell, line) = (Shell::new(), "report --games 1000 --seed 1 --threads 4");
    let output =
        shell.command(line).env("RUST_MIN_STACK", (1u64 << 60).to_string()).output().unwrap();
    assert_eq!(String::from_utf8(output.stdout).unwrap(), shell.run(line));
}

/// A limit on the size of files stands in for the disk: writes fail part of the way through.
#[cfg(unix)]
#[test]
fn a_full_disk_stops_the_run_and_keeps_what_was_saved() {
    let shell = Shell::new();
    shell.run("report --games 1 --save run");
    let before = shell.read("run");
    for (options, file) in [("--save run", "run"), ("--csv games.csv", "games.csv")] {
        let script = format!("ulimit -f 8; exec warsim {ENDLESS} {options}");
        let output = shell.script(&script).output().unwrap();
        crate::assert_failed(&output, &format!("{file}: File too large"));
        assert!(output.stdout.starts_with(b"Rules    krig"), "the games played are still reported");
    }
    assert_eq!((shell.read("run"), shell.path("").read_dir().unwrap().count()), (before, 2));
}

#[cfg(unix)]
#[test]
fn a_limit_on_file_size_gives_an_error_and_the_results() {
    let shell = Shell::new();
    for line in ["report --games 99", "compare --games 99", "play"] {
        let script = format!("ulimit -f 1; exec warsim {line} --seed 1 --plot plot.svg");
        let output = shell.script(&script).output().unwrap();
        crate::assert_failed(&output, "plot.svg: File too large");
        assert_eq!(output.stdout, shell.run(&format!("{line} --seed 1")).as_bytes());
    }
    let output = shell.script("ulimit -f 1; exec warsim report --games 99 > out").output().unwrap();
    crate::assert_failed(&output, "standard output: File too large");
}

#[test]
fn totals_past_what_a_double_holds_are_exact_numbers() {
    let rules = "war=none,at-limit=count,limit=999999999999";
    let run = Shell::new().json(&format!("report --deck 1x2 --rules {rules} --games 10001"));
    let total = Some(10_001 * 999_999_999_999);
    assert_eq!((run["turns"]["total"].as_u64(), run["total_cards"].as_u64()), (total, total));
}
