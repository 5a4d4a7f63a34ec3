//! Output files that are links, devices or already open, and files that cannot be replaced.

use std::os::unix::fs::{MetadataExt, symlink};
use std::process::Output;

use crate::{Shell, assert_failed, saved};

const RUN: &str = "report --games 3 --seed 1";

#[test]
fn rows_sent_to_a_file_that_the_shell_opened_overwrite_nothing() {
    let shell = Shell::new();
    let (rows, report) = (shell.run(&format!("{RUN} --csv -")), shell.run(RUN));
    symlink("/dev/stdout", shell.path("link")).unwrap();
    for (redirection, expected) in [
        ("/dev/stdout > out", format!("{rows}{report}")),
        ("/dev/stdout >> out", format!("kept\n{rows}{report}")),
        ("/dev/stdout | cat > out", format!("{rows}{report}")),
        ("/dev/fd/1 >> out", format!("kept\n{rows}{report}")),
        ("link >> out", format!("kept\n{rows}{report}")),
        ("out > out", format!("{rows}{report}")),
        ("/dev/stderr 2>> out", format!("kept\n{rows}")),
        ("/dev/stderr > out 2>&1", format!("{rows}{report}")),
        ("/dev/fd/3 3>> out", format!("kept\n{rows}")),
        ("out", rows.clone()),
    ] {
        shell.write("out", b"kept\n");
        let output = shell.script(&format!("warsim {RUN} --csv {redirection}")).output().unwrap();
        assert_eq!((output.status.code(), shell.text("out")), (Some(0), expected), "{redirection}");
    }
}

#[test]
fn a_file_that_the_shell_opened_is_never_replaced() {
    let shell = Shell::new();
    symlink("/dev/stdout", shell.path("link.svg")).unwrap();
    for options in ["--plot out.svg", "--plot link.svg", "--save out.svg", "--save /dev/stdout"] {
        shell.write("out.svg", b"kept");
        let output = shell.script(&format!("warsim {RUN} {options} >> out.svg")).output().unwrap();
        assert_failed(&output, "");
        assert_eq!(shell.text("out.svg"), "kept", "{options}");
    }
}

#[test]
fn links_are_written_through_and_stay_even_if_they_dangle() {
    let shell = Shell::new();
    std::fs::create_dir(shell.path("far")).unwrap();
    for (option, start) in [("--save", &b""[..]), ("--plot", b"<svg"), ("--csv", b"seed,")] {
        let [link, middle, target] =
            ["link", "middle", "target"].map(|it| format!("{it}{option}.svg"));
        symlink(format!("far/{middle}"), shell.path(&link)).unwrap();
        symlink(&target, shell.path(&format!("far/{middle}"))).unwrap();
        for _ in ["dangling", "existing"] {
            shell.run(&format!("{RUN} {option} {link}"));
            assert!(shell.path(&link).is_symlink());
            assert!(shell.read(&format!("far/{target}")).starts_with(start));
        }
    }
    assert_eq!(saved(&shell, "far/target--save.svg").games(), 3);
    shell.refuses(&format!("{RUN} --plot link--save.svg"), "holds a saved run");

    symlink("new", shell.path("to-new.svg")).unwrap();
    shell.refuses(&format!("{RUN} --save new --plot to-new.svg"), "also uses it");
    symlink("circle", shell.path("circle")).unwrap();
    shell.refuses(&format!("{RUN} --save circle"), "cannot write circle");
}

/// A POSIX access list, in the form that Linux keeps, by which the owner and one other user may
/// read and write. The group's permissions then show that user's access, and not the group's.
#[cfg(target_os = "linux")]
fn list_for_one_more_user() -> Vec<u8> {
    let [owner, user, group, mask, others] = [1u16, 2, 4, 16, 32];
    let entry = |(kind, access): (u16, u16)| {
        let id = if kind == user { 65534 } else { u32::MAX };
        [&kind.to_le_bytes()[..], &access.to_le_bytes(), &id.to_le_bytes()].concat()
    };
    let entries = [(owner, 6), (user, 6), (group, 0), (mask, 6), (others, 0)];
    [vec![2, 0, 0, 0], entries.map(entry).concat()].concat()
}

#[cfg(target_os = "linux")]
#[test]
fn a_save_gives_nobody_access_that_they_did_not_have() {
    let (shell, list) = (Shell::new(), "system.posix_acl_access");
    shell.run(&format!("{RUN} --save run --plot plot.svg"));
    let files = ["run", "plot.svg"].map(|name| shell.path(name));
    xattr::set(&files[0], list, &list_for_one_more_user()).unwrap();
    // New files in the folder get that list too, which the plot does not have.
    xattr::set(shell.path(""), "system.posix_acl_default", &list_for_one_more_user()).unwrap();
    let access = || {
        files.each_ref().map(|it| (it.metadata().unwrap().mode(), xattr::get(it, list).unwrap()))
    };
    let before = access();
    shell.run("report --games 5 --save run --plot plot.svg");
    assert_eq!((saved(&shell, "run").games(), access()), (5, before));
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_the_user_may_not_write_is_not_replaced() {
    let shell = Shell::new();
    shell.run(&format!("{RUN} --save run --plot plot.svg"));
    let before = [shell.read("run"), shell.read("plot.svg")];
    // Only the group may write these files. Root first gives up its right to write any.
    let setup =
        "chmod 464 *; ((EUID)) || user='setpriv --bounding-set=-dac_override --inh-caps=-all'";
    for option in ["--save run", "--plot plot.svg"] {
        let script = format!("{setup}; $user warsim report --games 5 {option}");
        assert_failed(&shell.script(&script).output().unwrap(), "Permission denied");
    }
    assert_eq!([shell.read("run"), shell.read("plot.svg")], before);
}

#[test]
#[ignore = "needs strace"]
fn the_folder_is_synced_after_each_rename() {
    let shell = Shell::new();
    let traced = format!("strace -y -o calls -e trace=fsync,/^rename warsim {RUN} --save run");
    assert!(shell.script(&traced).output().unwrap().status.success());
    let folder = format!("<{}>)", shell.path("").canonicalize().unwrap().display());
    let calls = shell.text("calls");
    let calls: Vec<_> = calls.lines().collect();
    let renames: Vec<_> = calls.windows(2).filter(|pair| pair[0].starts_with("rename")).collect();
    assert_eq!(renames.len(), 2, "{calls:#?}");
    assert!(renames.iter().all(|pair| pair[1].starts_with("fsync") && pair[1].contains(&folder)));
}

#[test]
#[ignore = "needs strace"]
fn a_busy_file_is_waited_for_and_else_the_results_are_kept_beside_it() {
    let shell = Shell::new();
    shell.run(&format!("{RUN} --save run"));
    let busy = |renames: &str, games: u64| {
        let strace = format!("strace -o /dev/null -e inject=/^rename:error=EBUSY:when={renames}");
        shell
            .script(&format!("{strace} warsim report --games {games} --save run"))
            .output()
            .unwrap()
    };
    assert!(busy("1..3", 5).status.success());
    let output = busy("1+", 8);
    assert_failed(&output, "kept as ");
    let message = String::from_utf8(output.stderr).unwrap();
    let kept = message.split_once("kept as ").unwrap().1.split_once(')').unwrap().0;
    assert_eq!([saved(&shell, "run").games(), saved(&shell, kept).games()], [5, 8]);
}

/// Runs the command with these system calls failing.
fn refusing(shell: &Shell, calls: &[&str], line: &str) -> Output {
    let faults: String = calls.iter().map(|fault| format!("-e 'inject={fault}' ")).collect();
    shell.script(&format!("strace -o calls {faults} warsim {line}")).output().unwrap()
}

#[test]
#[ignore = "needs strace"]
fn a_file_system_without_permissions_links_or_syncing_can_be_saved_to() {
    let shell = Shell::new();
    let simple = ["/^fch(mod|own),/^link:error=EPERM", "fsync:error=EOPNOTSUPP"];
    // Like the ENOTSUP of macOS, this one is not `ErrorKind::Unsupported`.
    let share = ["fsync:error=ENOTSUPP"];
    for (games, faults) in [(3, &simple[..]), (5, &simple[..1]), (7, &share[..])] {
        let line = format!("report --games {games} --save run --plot plot.svg");
        assert_eq!(String::from_utf8(refusing(&shell, faults, &line).stderr).unwrap(), "");
        assert_eq!(saved(&shell, "run").games(), games);
    }
    assert_eq!(shell.path("").read_dir().unwrap().count(), 3, "a draft was left behind");
}

#[test]
#[ignore = "needs strace, and root or sudo"]
fn a_file_whose_group_cannot_be_kept_is_left_to_its_owner_alone() {
    let shell = Shell::new();
    shell.run(&format!("{RUN} --save run"));
    let save = "strace -o calls -e inject=fchown:error=EPERM warsim report --games 5 --save run";
    assert!(shell.as_root(&format!("chmod 660 run && chgrp 5678 run && {save}")).status.success());
    assert_eq!(shell.path("run").metadata().unwrap().mode() & 0o777, 0o600);
}

#[test]
#[ignore = "needs strace"]
fn a_run_that_cannot_save_says_so_before_it_plays() {
    let shell = Shell::new();
    shell.run(&format!("{RUN} --save run"));
    let output = refusing(&shell, &["/^rename:error=EPERM"], "report --games 5 --save run");
    assert_failed(&output, "cannot write run: Operation not permitted");
    assert!(output.stdout.is_empty());
    let output = refusing(&shell, &["/^rename:error=EBUSY:when=1"], "report --games 5 --save run");
    assert!(output.status.success() && output.stderr.starts_with(b"warsim: warning: the --save"));
}

#[test]
#[ignore = "needs root or sudo"]
fn a_file_that_is_mounted_by_itself_is_refused_before_the_run() {
    let shell = Shell::new();
    shell.run(&format!("{RUN} --save run --plot plot.svg"));
    for (option, file) in [("--save", "run"), ("--plot", "plot.svg")] {
        let line = format!("report --games 5 {option} {file}");
        let output = shell
            .as_root(&format!("unshare -m bash -c 'mount --bind {file} {file} && warsim {line}'"));
        assert_failed(&output, "mount its folder instead");
        assert!(output.stdout.is_empty());
    }
}

#[test]
#[ignore = "needs root or sudo"]
fn a_save_by_root_leaves_the_file_to_its_owner() {
    let shell = Shell::new();
    shell.run(&format!("{RUN} --save run --plot plot.svg"));
    let script =
        "chmod 664 * && chown 1234:5678 * && warsim report --games 5 --save run --plot plot.svg";
    assert!(shell.as_root(script).status.success());
    assert_eq!(saved(&shell, "run").games(), 5);
    for file in ["run", "plot.svg"].map(|name| shell.path(name).metadata().unwrap()) {
        assert_eq!((file.uid(), file.gid(), file.mode() & 0o777), (1234, 5678, 0o664));
    }
}
