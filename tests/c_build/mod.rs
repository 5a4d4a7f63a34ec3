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
    let build = "build --profile test --all-features --example warsim --target-dir";
    run(Command::new(env!("CARGO")).args(build.split(' ')).arg(target));
    target.join("debug/examples")
});

pub fn shared_library() -> PathBuf {
    LIBRARY_FOLDER.join(format!("{}warsim{}", env::consts::DLL_PREFIX, env::consts::DLL_SUFFIX))
}

/// Compiles a program with the headers in the given folder, and links it with each kind of library.
pub fn compile(source: &str, headers: &str) -> [PathBuf; 2] {
    let (variable, default, standard) = if source.ends_with(".c") {
        ("CC", "cc", "-std=c99")
    } else if source.contains("/cpp20/") {
        ("CXX", "c++", "-std=c++20")
    } else {
        ("CXX", "c++", "-std=c++17")
    };
    let compiler = || Command::new(env::var(variable).unwrap_or(default.into()));
    let name = format!("{source}-{headers}").replace(['/', '.'], "-");
    let [object, linked_statically, shared] =
        [".o", "-static", "-shared"].map(|end| Path::new(SCRATCH).join(format!("{name}{end}")));
    run(compiler()
        .args([standard, "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-g", "-pthread"])
        .args(["-I", headers, "-c", source, "-o"])
        .arg(&object));
    for (library, program) in
        [(LIBRARY_FOLDER.join("libwarsim.a"), &linked_statically), (shared_library(), &shared)]
    {
        run(compiler()
            .args([&object, &library])
            .arg(format!("-Wl,-rpath,{}", LIBRARY_FOLDER.display()))
            .args(["-lpthread", "-ldl", "-lm", "-o"])
            .arg(program));
    }
    [linked_statically, shared]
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
