//! Plays the blog post's million games and prints the report.

use warsim::{Batch, Kernel, simulate_batch};

fn main() -> Result<(), warsim::Error> {
    let started = std::time::Instant::now();
    let stats = simulate_batch(&Batch::new(1_000_000))?;
    let time = started.elapsed();
    println!("{stats}\n\nPlayed in {time:.0?} on the {} kernel.", Kernel::Auto.name());
    Ok(())
}
