//! The benchmarks of the last release, as a second process that plays a case whenever it is asked.
//!
//! How far the kernels are ahead of the plain loop depends on the CPU, by a factor of two. So only
//! the same kernel on the same machine can show that a change has lost a third.

use std::fs;
use std::io::{self, BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

/// The last release. `WARSIM_BASELINE` names another commit.
const RELEASE: &str = "9ec00dc";

pub struct Baseline {
    process: Child,
    answers: BufReader<ChildStdout>,
}

fn run(command: &mut Command) -> io::Result<()> {
    let failed = io::Error::other(format!("{command:?} failed"));
    command.status()?.success().then_some(()).ok_or(failed)
}

impl Baseline {
    /// Builds it beside the benchmarks, unless it is there. A copy without git's history has none.
    pub fn start() -> io::Result<Option<Self>> {
        let named = std::env::var("WARSIM_BASELINE").ok();
        let commit = format!("{}^{{commit}}", named.as_deref().unwrap_or(RELEASE));
        let found =
            Command::new("git").args(["rev-parse", "--verify", "--quiet", &commit]).output();
        let Some(found) = found.ok().filter(|output| output.status.success()) else {
            return named.map_or(Ok(None), |name| {
                Err(io::Error::other(format!("there is no commit {name}")))
            });
        };
        let commit = String::from_utf8_lossy(found.stdout.trim_ascii()).into_owned();
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("baseline-{commit}"));
        let program = folder.join("src/bin/on_request.rs");
        if !program.exists() {
            fs::create_dir_all(&folder)?;
            run(Command::new("git")
                .args(["archive", &commit, "--output"])
                .arg(folder.join("tree.tar")))?;
            run(Command::new("tar").args(["-xf", "tree.tar"]).current_dir(&folder))?;
            fs::write(program, include_str!("on_request.rs"))?;
        }
        let cargo = |verb| {
            let mut cargo = Command::new(env!("CARGO"));
            cargo.args([
                verb,
                "--quiet",
                "--release",
                "--features=capi",
                "--bin=on_request",
                "--target-dir=target",
            ]);
            cargo.current_dir(&folder);
            cargo
        };
        run(&mut cargo("build"))?;
        // The cores of a shared machine differ in speed by half, so both processes keep to one.
        core_affinity::get_core_ids().into_iter().flatten().any(core_affinity::set_for_current);
        let mut process = cargo("run").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::new(process.stdout.take().expect("it is piped"));
        Ok(Some(Self { process, answers }))
    }

    /// The nanoseconds of a game in some runs of the case of this name, if it has one.
    pub fn time(&mut self, name: &str, runs: u32) -> Option<f64> {
        let mut answer = String::new();
        writeln!(self.process.stdin.as_ref()?, "{runs} {name}").expect("the baseline is running");
        assert!(
            self.answers.read_line(&mut answer).is_ok_and(|bytes| bytes > 0),
            "the baseline has stopped"
        );
        answer.trim().parse().ok()
    }
}

impl Drop for Baseline {
    fn drop(&mut self) {
        // Waiting closes its input, which ends it.
        let _ = self.process.wait();
    }
}
