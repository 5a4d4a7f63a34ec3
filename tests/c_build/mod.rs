//! Builds the C libraries, and compiles and runs C and C++ programs against them.
//!
//! `WARSIM_C_RUNNER` names a command to run the programs under, such as valgrind.
//! `WARSIM_C_LIBRARIES` names a folder of installed libraries to test instead.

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

const SCRATCH: &str = env!("CARGO_TARGET_TMPDIR");

static LIBRARY_FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
    if let Some(folder) = env::var_os("WARSIM_C_LIBRARIES") {
        return folder.into();
    }
    let target = Path::new(SCRATCH).parent().unwrap();
    // With the features of this test, cargo has the Rust library already.
    let features = [
        ("capi", true),
        ("cli", cfg!(feature = "cli")),
        ("gpu", cfg!(feature = "gpu")),
        ("header", cfg!(feature = "header")),
        ("serde", cfg!(feature = "serde")),
    ];
    run(Command::new(env!("CARGO"))
        .args(["build", "--profile", "test", "--example", "warsim", "--target-dir"])
        .arg(target)
        .args(features.iter().filter(|(_, on)| *on).flat_map(|(name, _)| ["--features", name])));
    target.join("debug/examples")
});

pub fn shared_library() -> PathBuf {
    LIBRARY_FOLDER.join(format!("{}warsim{}", env::consts::DLL_PREFIX, env::consts::DLL_SUFFIX))
}

/// The C or C++ compiler for this source, with the standard and the warnings that it must meet.
pub fn compiler_for(source: &str) -> Command {
    let (variable, default, standard) = if source.ends_with(".c") {
        ("CC", "cc", "-std=c99")
    } else if source.contains("/cpp20/") {
        ("CXX", "c++", "-std=c++20")
    } else {
        ("CXX", "c++", "-std=c++17")
    };
    let mut compiler = Command::new(env::var(variable).unwrap_or(default.into()));
    compiler.args([standard, "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-pthread", "-Iinclude"]);
    compiler
}

/// The path of a file for a test's own use.
pub fn scratch(name: &str) -> String {
    format!("{SCRATCH}/{name}")
}

/// Compiles a program, and links it with each kind of library.
pub fn compile(source: &str) -> [PathBuf; 2] {
    let name = source.trim_start_matches(SCRATCH).replace(['/', '.'], "-");
    let [object, linked_statically, shared] =
        [".o", "-static", "-shared"].map(|end| PathBuf::from(scratch(&format!("c-{name}{end}"))));
    run(compiler_for(source).args(["-c", source, "-o"]).arg(&object));
    for (library, program) in
        [(LIBRARY_FOLDER.join("libwarsim.a"), &linked_statically), (shared_library(), &shared)]
    {
        run(compiler_for(source)
            .args([&object, &library])
            .arg(format!("-Wl,-rpath,{}", LIBRARY_FOLDER.display()))
            .args(["-lpthread", "-ldl", "-lm", "-o"])
            .arg(program));
    }
    [linked_statically, shared]
}

/// What a test program prints, which is the same with both kinds of library.
pub fn output_of(source: &str) -> String {
    let runner = env::var("WARSIM_C_RUNNER").unwrap_or_default();
    let [linked_statically, shared] = compile(source).map(|program| {
        let mut words = runner.split_whitespace().map(PathBuf::from).chain([program]);
        run(Command::new(words.next().unwrap()).args(words)).0
    });
    assert_eq!(linked_statically, shared);
    shared
}

pub fn read(path: &str) -> String {
    fs::read_to_string(Path::new(ROOT).join(path)).unwrap().replace("\r\n", "\n")
}
