//! Times the GPU kernel beside one core, over whole runs with their start and their end.

use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

use warsim::{Batch, Callbacks, Error, Kernel, Rules, Simulator};

/// Plays until the time is up or the batch is done, and gives the games a second.
fn rate(simulator: &mut Simulator, batch: &Batch, seconds: u64) -> Result<f64, Error> {
    let (started, time) = (Instant::now(), Duration::from_secs(seconds));
    let stop = Callbacks::new()
        .on_progress(|_| if started.elapsed() < time { Continue(()) } else { Break(()) });
    Ok(simulator.batch(batch, stop)?.games() as f64 / started.elapsed().as_secs_f64())
}

pub fn run() -> Result<(), Error> {
    let mut simulator = Simulator::new();
    println!("{}", simulator.open_gpu()?);
    println!("{:<28}{:>14}{:>14}{:>10}", "games a second", "GPU", "one core", "ratio");
    let shuffled = |rules: &str| Ok(Batch::new(u64::MAX).seed(1).rules(rules.parse()?));
    for (name, batch) in [
        ("krig", shuffled("krig")),
        ("classic", shuffled("classic")),
        ("won=shuffled-pile", shuffled("won=shuffled-pile")),
        (
            "census of 13x1, bataille",
            Batch::census(&"13x1".parse()?).map(|it| it.rules(Rules::BATAILLE)),
        ),
    ] {
        let batch = batch?.threads(1);
        let on_gpu = rate(&mut simulator, &batch.clone().kernel(Kernel::Gpu), 10)?;
        let on_core = rate(&mut simulator, &batch, 3)?;
        println!("{name:<28}{on_gpu:>14.3e}{on_core:>14.3e}{:>10.2}", on_gpu / on_core);
    }
    Ok(())
}
