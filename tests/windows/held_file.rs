//! On Windows, a program that reads a `--save` file must not end the run or lose its results.
//!
//! `.ci/windows-test` builds this by itself and runs it under wine, with the command's path.

use std::fs::{self, File};
use std::os::windows::fs::OpenOptionsExt;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

/// Lets others read and write the file, but not replace it. C's `fopen` and Python open files so.
const SHARE_READ_AND_WRITE: u32 = 3;

fn warsim(line: &str) -> Command {
    let mut command = Command::new(std::env::args().nth(1).expect("the path of warsim.exe"));
    command
        .args(line.split(' '))
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn hold(path: &str) -> File {
    loop {
        match File::options().read(true).share_mode(SHARE_READ_AND_WRITE).open(path) {
            Ok(file) => return file,
            Err(_) => sleep(Duration::from_millis(20)),
        }
    }
}

fn saved_games(path: &str) -> u64 {
    let output = warsim("merge --json").arg(path).output().unwrap();
    let json = String::from_utf8(output.stdout).unwrap();
    let digits = json.split_once("\"games\":").expect("a saved run").1;
    digits.split([',', '}']).next().unwrap().parse().unwrap()
}

fn a_run_goes_on_while_its_file_is_held_and_saves_once_it_is_free() {
    let mut run = warsim("report --games 1e15 --threads 1 --save long").spawn().unwrap();
    let reader = hold("long");
    let held = fs::read("long").unwrap();
    sleep(Duration::from_secs(4));
    assert!(fs::read("long").unwrap() == held, "the reader did not block the checkpoints");
    drop(reader);
    while fs::read("long").ok().is_none_or(|bytes| bytes == held) {
        assert!(run.try_wait().unwrap().is_none(), "the reader ended the run");
        sleep(Duration::from_millis(100));
    }
    run.kill().unwrap();
    run.wait().unwrap();
    assert!(saved_games("long") > 0);
}

fn a_last_save_that_stays_blocked_is_kept_beside_the_file() {
    assert!(warsim("report --games 5 --save short").output().unwrap().status.success());
    let _reader = hold("short");
    let output = warsim("report --games 8 --save short").output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    let kept = message.split_once("kept as ").expect(&message).1.split_once("): ").unwrap().0;
    assert_eq!((output.status.code(), saved_games("short"), saved_games(kept)), (Some(1), 5, 8));
}

fn main() {
    a_run_goes_on_while_its_file_is_held_and_saves_once_it_is_free();
    a_last_save_that_stays_blocked_is_kept_beside_the_file();
    println!("ok");
}
