//! Builds the C libraries, and compiles and runs C and C++ programs against them.
//!
//! `WARSIM_C_RUNNER` names a command to run the programs under, such as valgrind.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// Runs a command that must succeed, and returns what it printed and its diagnostics.
pub fn run(command: &mut Command) -> (String, String) {
    let output =
        command.current_dir(ROOT).output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [out, errors] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{command:?}\n{errors}");
    (out, errors)
}

struct Libraries {
    folder: PathBuf,
    system_flags: String,
}

static LIBRARIES: LazyLock<Libraries> = LazyLock::new(|| {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("c");
    let (_, notes) = run(Command::new(env!("CARGO"))
        .args(
            "rustc --color never --release --lib --features capi --crate-type cdylib,staticlib"
                .split(' '),
        )
        .arg("--target-dir")
        .arg(&target)
        .args(["--", "--print", "native-static-libs"]));
    let system_flags =
        notes.lines().find_map(|line| line.split_once("native-static-libs: ")).unwrap().1.into();
    Libraries { folder: target.join("release"), system_flags }
});

pub fn shared_library() -> PathBuf {
    LIBRARIES.folder.join(format!("{}warsim{}", env::consts::DLL_PREFIX, env::consts::DLL_SUFFIX))
}

/// Compiles a program with the headers in the given folder, once for each kind of library.
pub fn compile(source: &str, headers: &str) -> [PathBuf; 2] {
    let (variable, compiler, standard) = if source.ends_with(".c") {
        ("CC", "cc", "-std=c99")
    } else {
        ("CXX", "c++", "-std=c++17")
    };
    ["static", "shared"].map(|kind| {
        let program =
            LIBRARIES.folder.join(format!("{source}-{headers}-{kind}").replace(['/', '.'], "-"));
        let mut command = Command::new(env::var(variable).unwrap_or(compiler.into()));
        command.args([
            standard,
            "-Wall",
            "-Wextra",
            "-Wpedantic",
            "-Werror",
            "-g",
            "-pthread",
            "-I",
            headers,
            source,
        ]);
        if kind == "static" {
            command
                .arg(LIBRARIES.folder.join("libwarsim.a"))
                .args(LIBRARIES.system_flags.split_whitespace());
        } else {
            command.arg(shared_library());
        }
        run(command.arg("-o").arg(&program));
        program
    })
}

/// What a test program prints, which is the same with both kinds of library.
pub fn output_of(source: &str, headers: &str) -> String {
    let runner = env::var("WARSIM_C_RUNNER").unwrap_or_default();
    let [linked_statically, shared] = compile(source, headers).map(|program| {
        let mut words = runner.split_whitespace().map(PathBuf::from).chain([program]);
        run(Command::new(words.next().unwrap()).args(words)).0
    });
    assert_eq!(linked_statically, shared);
    shared
}

pub fn read(path: &str) -> String {
    fs::read_to_string(Path::new(ROOT).join(path)).unwrap().replace("\r\n", "\n")
}
