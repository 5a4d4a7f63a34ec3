//! The `warsim` command, end to end.

mod batches;
mod compare;
mod course;
mod deals;
#[cfg(target_os = "linux")]
mod engine;
#[cfg(unix)]
mod files;
mod long_runs;
#[cfg(unix)]
mod pages;
mod play;
mod players;
mod replays;
#[cfg(target_os = "linux")]
mod signals;
mod solve;
mod tables;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};

use serde_json::Value;
use warsim::Statistics;

/// More games than a test could wait for.
const ENDLESS: &str = "report --games 1e15 --threads 1";

fn saved(shell: &Shell, name: &str) -> Statistics {
    Statistics::from_bytes(&shell.read(name)).unwrap()
}

/// The cells under a heading of a CSV text.
fn column(rows: &str, name: &str) -> Vec<String> {
    let mut rows = csv::Reader::from_reader(rows.as_bytes());
    let at = rows.headers().unwrap().iter().position(|it| it == name).expect(name);
    rows.records().map(|row| row.unwrap()[at].into()).collect()
}

fn wait_until(mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < Duration::from_secs(120), "the command has hung");
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// A scratch folder to run the command in.
struct Shell(tempfile::TempDir);

impl Shell {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    /// Splits the arguments at spaces outside double quotes.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_warsim"));
        for (index, part) in line.split('"').enumerate() {
            if index % 2 == 1 {
                command.arg(part)
            } else {
                command.args(part.split_whitespace())
            };
        }
        self.piped(command)
    }

    /// A bash script that finds the command as `warsim`.
    #[cfg(unix)]
    fn script(&self, script: &str) -> Command {
        let folder = std::path::Path::new(env!("CARGO_BIN_EXE_warsim")).parent().unwrap();
        let mut command = Command::new("bash");
        command.args(["-c", script]);
        command.env("PATH", format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()));
        self.piped(command)
    }

    #[cfg(unix)]
    fn as_root(&self, script: &str) -> Output {
        let become_root = r#"((EUID == 0)) || sudo=sudo; $sudo env PATH="$PATH" bash -c "$0""#;
        self.script(become_root).arg(script).output().unwrap()
    }

    fn piped(&self, mut command: Command) -> Command {
        command
            .current_dir(self.0.path())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    fn with_input(&self, line: &str, input: &[u8]) -> Output {
        let mut child = self.command(line).spawn().unwrap();
        // A command that refuses its arguments may be gone before it has read anything.
        let _ = child.stdin.take().unwrap().write_all(input);
        child.wait_with_output().unwrap()
    }

    /// What a command prints that succeeds and has nothing to complain of.
    #[track_caller]
    fn run(&self, line: &str) -> String {
        let output = self.with_input(line, b"");
        assert_eq!(
            (output.status.code(), String::from_utf8(output.stderr).unwrap()),
            (Some(0), String::new()),
            "{line}"
        );
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"))).unwrap()
    }

    #[track_caller]
    fn refuses(&self, line: &str, reason: &str) {
        let output = self.with_input(line, b"");
        assert_failed(&output, reason);
        assert!(output.stdout.is_empty(), "{line}");
    }
}

#[track_caller]
fn assert_failed(output: &Output, reason: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(
        matches!(output.status.code(), Some(1 | 2)) && message.contains(reason),
        "{}: {message}",
        output.status
    );
}

#[test]
fn the_help_explains_every_setting_and_its_examples_parse() {
    let help = Shell::new().run("--help");
    let listed = |rules: &str| {
        let message = rules.parse::<warsim::Rules>().unwrap_err().to_string();
        let list = message.rsplit_once('(').unwrap().1.split_once(')').unwrap().0;
        list.split(", ").map(String::from).collect::<Vec<_>>()
    };
    for word in ["?", "?=", "pickup=", "won=", "short=", "upset=", "war=", "at-limit="]
        .into_iter()
        .flat_map(listed)
    {
        assert!(help.contains(&word.replace(|c| matches!(c, '3'..='7'), "8")), "{word}");
    }
    let examples: Vec<_> = help.lines().filter_map(|line| line.strip_prefix("  warsim ")).collect();
    assert_eq!(examples.len(), 7);
    for example in examples {
        let line = example.split("  ").next().unwrap().replace("--games 1e9", "");
        Shell::new().run(&if line.starts_with("play") || line.starts_with("solve") {
            line
        } else {
            line + " --games 1e3"
        });
    }
}
