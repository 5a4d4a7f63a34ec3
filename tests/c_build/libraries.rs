//! The C libraries for the tests. They only wrap the Rust library that the other tests have already
//! built, which takes a second where compiling it again would take a minute.

extern crate warsim;
