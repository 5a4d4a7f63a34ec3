//! A Rust program that depends on warsim, with the feature `serde`.

use warsim::{Batch, Statistics, simulate_batch};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let stats = simulate_batch(&Batch::new(1000).seed(u64::MAX))?;
    let read: Statistics = serde_json::from_str(&serde_json::to_string(&stats)?)?;
    assert_eq!(read, stats);
    println!("{read}");
    Ok(())
}
