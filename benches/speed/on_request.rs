//! The program of the baseline, which is built in that commit's tree with that commit's cases. For
//! each line with a number of runs and a case's name, it prints the nanoseconds of a game.

#![allow(dead_code)]

#[path = "../../benches/speed/c_api.rs"]
mod c_api;
#[path = "../../benches/speed/cases.rs"]
mod cases;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let cases = cases::all()?;
    for line in std::io::stdin().lines() {
        let line = line?;
        let (runs, name) = line.split_once(' ').ok_or("expected runs and a name")?;
        let (runs, started): (u64, _) = (runs.parse()?, std::time::Instant::now());
        let Some(case) = cases.iter().find(|case| case.name == name) else {
            println!("none");
            continue;
        };
        (0..runs).for_each(|_| (case.run)());
        println!("{}", started.elapsed().as_secs_f64() * 1e9 / (runs * case.games) as f64);
    }
    Ok(())
}
