//! C and C++ programs written for 1.0.0, with its headers (in `c/include`) and with today's, and
//! every declaration that a later release added.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::c_build::{ROOT, output_of, read};

const RELEASED_HEADERS: &str = "tests/release/c/include";
const LATER_RELEASES: [&str; 2] = ["1.1.0", "1.2.0"];

fn check_programs(headers: &str) {
    assert_eq!(output_of("tests/release/c/misuse.c", headers), "");
    assert_eq!(output_of("tests/release/c/batches.c", headers), "");
    assert_eq!(
        output_of("tests/release/c/wrapper.cpp", headers),
        read("tests/release/c/wrapper.txt")
    );
}

#[test]
fn programs_built_with_the_released_headers_run() {
    check_programs(RELEASED_HEADERS);
}

#[test]
#[ignore = "slow, and left to .ci/run"]
fn the_same_programs_build_with_todays_headers() {
    check_programs("include");
}

/// The C header of 1.0.0, followed by what later releases added to it.
fn released_header() -> String {
    let first = read(&format!("{RELEASED_HEADERS}/warsim.h"));
    let added =
        LATER_RELEASES.map(|release| read(&format!("tests/release/c/added-in-{release}.h")));
    format!("{first}\nextern \"C\" {{\n{}}}\n", added.concat())
}

/// C++ that compiles only after a header that agrees with the released one.
///
/// Each constant and each field becomes a `static_assert`. Functions and typedefs are declared a
/// second time, which is an error if the types differ. A `reserved` field may be given a meaning,
/// so long as its struct keeps its size.
fn assertions_from_the_released_header() -> String {
    let header = released_header();
    let mut lines = header.lines().map(str::trim).filter(|line| !line.starts_with("//"));
    let mut source = String::from("#include <type_traits>\n");
    let mut holds = Vec::new();
    while let Some(line) = lines.next() {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["#define", "WARSIM_VERSION_MINOR" | "WARSIM_VERSION_PATCH", _] => {}
            ["#define", name, value] => holds.push(format!("{name} == {value}")),
            ["#ifndef" | "#define", "WARSIM_H"] | ["#endif", .., "WARSIM_H", _] => {}
            ["typedef", "struct", name, "{"] => {
                let fields: Vec<_> = lines.by_ref().take_while(|it| !it.starts_with('}')).collect();
                writeln!(source, "struct old_{name} {{ {} }};", fields.concat()).unwrap();
                holds.push(format!("sizeof({name}) == sizeof(old_{name})"));
                holds.push(format!("alignof({name}) == alignof(old_{name})"));
                let names = fields.iter().filter_map(|it| it.split(['[', ';']).next());
                for field in names.filter_map(|it| Some(it.rsplit_once([' ', '*'])?.1)) {
                    if field != "reserved" {
                        holds.push(format!(
                            "offsetof({name}, {field}) == offsetof(old_{name}, {field}) && \
                             std::is_same_v<decltype({name}::{field}), decltype(old_{name}::{field})>"
                        ));
                    }
                }
            }
            _ => writeln!(source, "{line}").unwrap(),
        }
    }
    holds.iter().for_each(|it| writeln!(source, "static_assert({it});").unwrap());
    source
}

/// The compiler's complaints, if this header does not agree with the released one.
fn disagreement(header: &str, file_name: &str) -> Option<String> {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(file_name);
    fs::write(&path, format!("{header}\n{}", assertions_from_the_released_header())).unwrap();
    complaints_about(&path)
}

fn complaints_about(path: &Path) -> Option<String> {
    let output = Command::new(env::var("CXX").unwrap_or("c++".into()))
        .args(["-std=c++17", "-fsyntax-only", "-I", "include"])
        .current_dir(ROOT)
        .arg(path)
        .output()
        .unwrap();
    (!output.status.success()).then(|| String::from_utf8_lossy(&output.stderr).into())
}

#[test]
fn todays_header_keeps_every_constant_layout_and_signature() {
    if let Some(complaints) = disagreement(&read("include/warsim.h"), "today.cpp") {
        panic!("{complaints}");
    }
}

#[test]
fn todays_cpp_header_keeps_every_member() {
    for release in LATER_RELEASES {
        let members = format!("tests/release/c/added-in-{release}.cpp");
        if let Some(complaints) = complaints_about(Path::new(&members)) {
            panic!("{complaints}");
        }
    }
}

#[test]
fn a_changed_header_is_noticed() {
    let released = released_header();
    for (old, new, named) in [
        ("WARSIM_SHORT_REUSE 4", "WARSIM_SHORT_REUSE 5", "WARSIM_SHORT_REUSE"),
        ("uint32_t taker;", "int32_t taker;", "taker"),
        ("uint32_t winner;", "uint32_t spare, winner;", "winner"),
        ("uint64_t reserved[4];", "uint64_t reserved[5];", "warsim_record"),
        ("warsim_batch_new(uint64_t", "warsim_batch_new(uint32_t", "warsim_batch_new"),
        ("int32_t has_seed;", "uint32_t has_seed;", "has_seed"),
        ("int64_t warsim_error_deal_index", "int32_t warsim_error_deal_index", "deal_index"),
        ("void **state", "void *state", "warsim_on_turn"),
    ] {
        let complaints = disagreement(&released.replace(old, new), "changed.cpp");
        assert!(complaints.is_some_and(|text| text.contains(named)), "{new}");
    }
}
