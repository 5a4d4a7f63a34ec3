//! Another static library made by Rust, which needs its own runtime to work beside warsim's.

#[unsafe(no_mangle)]
extern "C" fn neighbour_catches_its_panic() -> i32 {
    std::panic::catch_unwind(|| std::panic::resume_unwind(Box::new(1))).is_err().into()
}
