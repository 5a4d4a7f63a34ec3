//! `--threads` and `--kernel` change no result, so these tests watch the process instead.

use std::io::Write;

use crate::{Shell, wait_until};

/// The main thread and the one that receives signals.
const IDLE_THREADS: usize = 2;

#[test]
fn the_threads_asked_for_are_started() {
    let shell = Shell::new();
    for (line, readers) in [
        ("report --games 1e15", 0),
        ("compare --games 1e15", 0),
        ("census --deck 6x4", 0),
        ("play --deals - --rules classic --kernel portable --csv /dev/null", 1),
    ] {
        // No default could give both counts.
        for threads in [5, 11] {
            let mut child = shell.command(&format!("{line} --threads {threads}")).spawn().unwrap();
            let (mut input, id) = (child.stdin.take().unwrap(), child.id());
            let deals = "23456789TJQKA23456789TJQKA / AKQJT98765432AKQJT98765432\n".repeat(1000);
            let feeder =
                std::thread::spawn(move || while input.write_all(deals.as_bytes()).is_ok() {});
            // The main thread may be one of those that play.
            let expected = IDLE_THREADS + readers + threads - 1..=IDLE_THREADS + readers + threads;
            // Another count could pass through the expected one as its threads start.
            let mut in_a_row = 0;
            wait_until(|| {
                let running = std::fs::read_dir(format!("/proc/{id}/task")).unwrap().count();
                in_a_row = if expected.contains(&running) { in_a_row + 1 } else { 0 };
                in_a_row == 5
            });
            child.kill().unwrap();
            child.wait().unwrap();
            feeder.join().unwrap();
        }
    }
}

/// Only the vector kernel computes much with 256-bit registers, and valgrind can count that.
#[cfg(target_arch = "x86_64")]
#[test]
#[ignore = "needs valgrind, and a CPU with AVX2"]
fn the_kernel_asked_for_is_the_one_that_plays() {
    let shell = Shell::new();
    let deal = |game| format!("{}\n", warsim::Dealer::default().deal(1, game).unwrap());
    shell.write("deals", (0..300).map(deal).collect::<String>().as_bytes());
    for line in [
        "report --games 300",
        "compare --games 300",
        "census --deck 5x4 --first-game 1e9 --games 3000",
        "play --deals deals",
    ] {
        let wide_operations = |kernel| {
            let tool = "valgrind --tool=lackey --detailed-counts=yes --basic-counts=no";
            let script = format!("{tool} warsim {line} --threads 1 --kernel {kernel}");
            let counts = String::from_utf8(shell.script(&script).output().unwrap().stderr).unwrap();
            let row = counts.lines().find(|row| row.contains("V256")).expect(&counts);
            row.rsplit(' ').next().unwrap().replace(',', "").parse::<u64>().unwrap()
        };
        let [auto, portable] = ["auto", "portable"].map(wide_operations);
        assert!(auto > 2 * portable, "{line}: {auto} against {portable}");
    }
}

/// The memory in use comes after the user's groups and the program's name in its status.
#[test]
#[ignore = "needs strace, and root or sudo"]
fn a_limit_on_memory_is_heeded_with_many_groups_or_a_name_that_is_not_text() {
    let shell = Shell::new();
    let setup = r"ln -sf $(type -p warsim) $'\xff'";
    let groups = "setpriv --groups $(seq -s, 1000000000 1000000400)";
    for (user, program) in [(groups, "warsim"), ("", r"./$'\xff'")] {
        let limited = format!("prlimit --as=400000000 {program} report --games 99 --threads 64");
        let output = shell.as_root(&format!("{setup}; {user} strace -e trace=/^clone {limited}"));
        let calls = String::from_utf8_lossy(&output.stderr);
        // The one thread is that for signals.
        let threads = calls.lines().filter(|it| it.contains("clone") && !it.contains("ENOSYS"));
        assert!(output.status.success() && threads.count() == 1, "{calls}");
    }
}
