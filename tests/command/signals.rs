//! Signals, from terminals and from programs.

use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Output};

use serde_json::Value;

use crate::{ENDLESS, Shell, saved, wait_until};

/// A game whose trace is far larger than a pipe holds.
const LONG_GAME: &str = "play --deck 127x2 --seed 1 --rules down=1,pickup=seat,limit=1e5";

/// Starts the command with these options for `env`, which sets how signals are inherited.
fn start_with(shell: &Shell, env_options: &str, line: &str) -> Child {
    shell.script(&format!("exec env {env_options} warsim {line}")).spawn().unwrap()
}

/// The tests may themselves be running in the background, with SIGINT or SIGHUP ignored.
fn start(shell: &Shell, line: &str) -> Child {
    start_with(shell, "--default-signal", line)
}

fn send(shell: &Shell, signal: &str, child: &Child) {
    assert!(shell.script(&format!("kill -{signal} {}", child.id())).status().unwrap().success());
}

/// Waits until the command has a handler for SIGTERM, which is signal 15.
fn wait_for_handlers(child: &Child) {
    wait_until(|| {
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        status.contains("warsim") && u128::from_str_radix(caught.trim(), 16).unwrap() & 1 << 14 != 0
    });
}

#[track_caller]
fn assert_interrupted(output: &Output, message: &str) {
    let complaint = String::from_utf8_lossy(&output.stderr);
    // Where the tests have a terminal, a SIGINT is passed on.
    assert!(output.status.code() == Some(130) || output.status.signal() == Some(2), "{output:?}");
    assert!(complaint.contains(message), "{complaint}");
}

#[track_caller]
fn assert_printed_and_saved(shell: &Shell, output: &Output) {
    assert_interrupted(output, "the same command resumes");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["games"], saved(shell, "run").games());
}

#[test]
fn any_number_of_signals_from_programs_print_and_save_the_results_so_far() {
    let repeated = ["TERM TERM", "INT INT", "INT TERM INT TERM TERM TERM", "USR1 XCPU XCPU TERM"];
    for signals in ["INT", "TERM", "HUP", "USR1", "USR2", "XCPU"].into_iter().chain(repeated) {
        let shell = Shell::new();
        let child = start(&shell, &format!("{ENDLESS} --json --save run"));
        wait_until(|| shell.path("run").exists());
        let script = format!("for signal in {signals}; do kill -$signal {}; done", child.id());
        shell.script(&script).status().unwrap();
        assert_printed_and_saved(&shell, &child.wait_with_output().unwrap());
    }
}

#[test]
fn every_run_under_timeout_prints_and_saves() {
    for _ in 0..20 {
        let shell = Shell::new();
        let line = format!("exec timeout --preserve-status 1h warsim {ENDLESS} --json --save run");
        let timeout = shell.script(&line).spawn().unwrap();
        wait_until(|| shell.path("run").exists());
        // This is how `timeout` learns that its time is up.
        send(&shell, "ALRM", &timeout);
        assert_printed_and_saved(&shell, &timeout.wait_with_output().unwrap());
    }
}

#[test]
fn ctrl_c_at_a_terminal_stops_a_shell_loop() {
    for (line, shown) in [
        (format!("{ENDLESS} --save run"), "the same command resumes"),
        ("play --file run".into(), ""),
    ] {
        let shell = Shell::new();
        let is_play = line.starts_with("play");
        // `play` waits for its deal on a named pipe, and opening that waits for `play`.
        let setup = if is_play { "mkfifo run" } else { ":" };
        assert!(shell.script(setup).status().unwrap().success());
        shell
            .write("loop", format!("for _ in 1; do warsim {line}; touch went-on; done").as_bytes());
        let on_terminal = "exec env --default-signal=INT script -qec 'exec bash loop' /dev/null";
        let mut terminal = shell.script(on_terminal).spawn().unwrap();
        wait_until(|| shell.path("run").exists());
        let _writer = is_play.then(|| std::fs::File::create(shell.path("run")).unwrap());
        let mut keyboard = terminal.stdin.take().unwrap();
        keyboard.write_all(b"\x03").unwrap();
        let screen = String::from_utf8(terminal.wait_with_output().unwrap().stdout).unwrap();
        assert!(screen.contains(shown) && !shell.path("went-on").exists(), "{screen}");
    }
}

#[test]
fn a_signal_that_is_inherited_as_ignored_stays_ignored() {
    let shell = Shell::new();
    let ignored = ["INT", "HUP", "USR1", "USR2", "XCPU"];
    let ignore = format!("--ignore-signal={}", ignored.join(","));
    let mut child = start_with(&shell, &ignore, &format!("{ENDLESS} --json --save run"));
    wait_until(|| shell.path("run").exists());
    ignored.into_iter().for_each(|signal| send(&shell, signal, &child));
    // A run that was stopping would save once more, and not twice.
    for _ in 0..2 {
        let before = saved(&shell, "run").games();
        wait_until(|| {
            assert!(child.try_wait().unwrap().is_none());
            saved(&shell, "run").games() > before
        });
    }
    send(&shell, "TERM", &child);
    assert_printed_and_saved(&shell, &child.wait_with_output().unwrap());
}

#[test]
fn commands_with_nothing_to_lose_end_at_once() {
    let shell = Shell::new();
    let solve = "solve --deck 4x4 --rules classic";
    for (line, signal) in
        [("play --file -", "INT"), ("play --file -", "TERM"), ("merge -", "TERM"), (solve, "TERM")]
    {
        let mut child = start(&shell, line);
        let _input = child.stdin.take();
        wait_for_handlers(&child);
        send(&shell, signal, &child);
        assert_interrupted(&child.wait_with_output().unwrap(), "");
    }
}

#[test]
fn a_stream_of_deals_is_interrupted_while_it_waits() {
    let shell = Shell::new();
    let mut child = start(&shell, "play --deals -");
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"A / 2\n").unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    send(&shell, "TERM", &child);
    assert_interrupted(&child.wait_with_output().unwrap(), "after 1 deal");
}

/// Without wars, a deal that gives each player a top card goes on for all of its 10^12 turns.
#[test]
fn a_stop_during_a_very_long_game_keeps_the_games_before_it() {
    let (shell, rules) = (Shell::new(), "--rules war=none,pickup=shuffled,limit=1e12 --seed 1");
    let child = start(&shell, &format!("report {rules} --deck '13x1 + 13' --json --save run"));
    wait_until(|| shell.path("run").exists() && saved(&shell, "run").games() == 5);
    send(&shell, "TERM", &child);
    assert_printed_and_saved(&shell, &child.wait_with_output().unwrap());

    shell.write("deals", b"A / 2\n2 / A\n5 / 5\nA / 2\n");
    let child = start(&shell, &format!("play {rules} --deals deals > results"));
    wait_until(|| shell.path("results").exists() && shell.text("results").lines().count() == 2);
    send(&shell, "TERM", &child);
    assert_interrupted(&child.wait_with_output().unwrap(), "after 2 deals");
}

#[test]
fn an_interrupted_comparison_prints_what_is_done() {
    let shell = Shell::new();
    let child = start(&shell, "compare --games 1e15 --threads 1 --players 2 3 --json --csv rows");
    wait_until(|| shell.path("rows").exists());
    send(&shell, "INT", &child);
    let output = child.wait_with_output().unwrap();
    assert_interrupted(&output, "of 2,000,000,000,000,000 games");
    let printed: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(printed["runs"].as_array().unwrap().len(), 1);
    assert_eq!(shell.text("rows").lines().count(), 2);
}

#[test]
fn an_interrupted_trace_is_whole_json() {
    let shell = Shell::new();
    let mut child = start(&shell, &format!("{LONG_GAME} --trace --json"));
    let (mut out, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
    out.read_line(&mut text).unwrap();
    send(&shell, "TERM", &child);
    out.read_to_string(&mut text).unwrap();
    let game: Value = serde_json::from_str(&text).unwrap();
    assert!(game["trace"].as_array().unwrap().len() < game["turns"].as_u64().unwrap() as usize);
    assert_interrupted(&child.wait_with_output().unwrap(), " turns");
}

#[test]
fn the_first_sigterm_ends_a_run_whose_output_is_blocked() {
    let shell = Shell::new();
    assert!(shell.script("mkfifo unopened").status().unwrap().success());
    let lines = [
        format!("{ENDLESS} --csv -"),
        format!("{ENDLESS} --csv - 2>&1"),
        format!("{ENDLESS} --csv unopened"),
        format!("{LONG_GAME} --trace"),
    ];
    let children = lines.map(|line| {
        let child = start(&shell, &line);
        wait_for_handlers(&child);
        // Nothing reads the output, so the command ends up waiting in the kernel.
        wait_until(|| {
            let place = std::fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
            place.contains(") S ")
        });
        send(&shell, "TERM", &child);
        child
    });
    for mut child in children {
        wait_until(|| child.try_wait().unwrap().is_some());
        assert_eq!(child.wait().unwrap().code(), Some(130));
    }
}
