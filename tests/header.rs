//! Holds include/warsim.h to what cbindgen writes. With `WARSIM_WRITE_HEADER=1`, writes it anew.

use std::path::Path;

#[test]
fn the_header_is_exactly_what_cbindgen_writes() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let bindings = cbindgen::Builder::new()
        .with_config(cbindgen::Config::from_file(root.join("cbindgen.toml")).unwrap())
        .with_src(root.join("src/capi/mod.rs"))
        .generate()
        .unwrap();
    let path = root.join("include/warsim.h");
    if std::env::var_os("WARSIM_WRITE_HEADER").is_some() {
        bindings.write_to_file(&path);
    }
    let mut written = Vec::new();
    bindings.write(&mut written);
    let committed = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(committed.as_bytes() == written, "the header has drifted: see cbindgen.toml");
}
