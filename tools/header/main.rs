//! Writes include/warsim.h anew from src/capi. With `--check`, it only fails if that would change it.

use std::path::Path;
use std::{env, fs};

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let (path, header) = (root.join("include/warsim.h"), generate(&root));
    if env::args().any(|argument| argument == "--check") {
        let committed = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        assert!(committed == header, "the header has drifted: see cbindgen.toml");
    } else {
        fs::write(path, header).unwrap();
    }
}

fn generate(root: &Path) -> String {
    let bindings = cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_root_or_default(root))
        .with_src(root.join("src/capi/mod.rs"))
        .generate()
        .unwrap();
    let mut header = Vec::new();
    bindings.write(&mut header);
    with_reserved_in_results(str::from_utf8(&header).unwrap())
}

/// 1.0.0 called the last 32 bytes of a result `reserved`, and source that uses the name must still
/// compile. That takes a union without a name, which cbindgen cannot write, so it is added here.
fn with_reserved_in_results(header: &str) -> String {
    const OPENING: &str = "    \
    // Members without a name are C11, and an extension that C99 and C++ compilers have.
#if defined(__GNUC__) || defined(__clang__)
    __extension__
#elif defined(_MSC_VER)
#pragma warning(push)
#pragma warning(disable : 4201)
#endif
    union {
        // The name that 1.0.0 gave to the bytes of the fields below.
        uint64_t reserved[4];
        struct {
";
    const CLOSING: &str = "        };
    };
#if defined(_MSC_VER) && !defined(__clang__)
#pragma warning(pop)
#endif
";
    let (before, rest) = header.split_at(header.find("    // How many cards each player").unwrap());
    let (fields, after) = rest.split_at(rest.find("} warsim_result;").unwrap());
    let fields: String = fields.lines().map(|line| format!("        {line}\n")).collect();
    [before, OPENING, &fields, CLOSING, after].concat()
}
