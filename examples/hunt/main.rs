//! Hunts for the longest finished game and for endless deals, for two players and an even deal.
//!
//! ```sh
//! cargo run --release --example hunt -- RULES DECK SECONDS [SEED]
//! ```
//!
//! docs/records.md explains the methods and lists what they have found. To read the code, start
//! with `rounds`, which runs the searches: `endless`, `near_misses` and `steering`. They have
//! their deals played in `field`, which passes the best through `backward` to `claims`.

mod backward;
mod cards;
mod claims;
mod effort;
mod endless;
mod field;
mod fits;
mod mechanics;
mod near_misses;
mod opening;
mod order;
mod pattern;
mod rounds;
mod steering;
#[cfg(test)]
mod tests;

use std::error::Error;
use std::io::{Write, stdout};
use std::process::ExitCode;
use std::time::Duration;

use rand::SeedableRng;
use warsim::{Deck, Rules, fresh_seed};

use claims::Claims;
use effort::Effort;
use field::{Field, Random};
use mechanics::Mechanics;

const USAGE: &str = "usage: hunt RULES DECK SECONDS [SEED], such as: hunt bataille 13x4 60";

struct Arguments {
    rules: Rules,
    deck: Deck,
    time: Duration,
    seed: u64,
}

fn parse(arguments: &[String]) -> Result<Arguments, Box<dyn Error>> {
    let [rules, deck, seconds, seed @ ..] = arguments else { return Err(USAGE.into()) };
    let rules = rules.parse::<Rules>()?.for_players(2);
    if rules.has_chance() {
        return Err(format!("the rules {rules} have chance, so a deal has no fixed length").into());
    }
    let time = seconds.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let time = time.ok_or_else(|| format!("`{seconds}` is not a number of seconds"))?;
    let seed = match seed {
        [] => fresh_seed()?,
        [seed] => seed.parse().map_err(|_| format!("`{seed}` is not a seed from 0 to 2^64 - 1"))?,
        _ => return Err(USAGE.into()),
    };
    Ok(Arguments { rules, deck: deck.parse()?, time, seed })
}

fn run(Arguments { rules, deck, time, seed }: Arguments) -> Result<(), Box<dyn Error>> {
    writeln!(stdout(), "Hunting with rules {rules}, deck {deck} and seed {seed}.")?;
    let mechanics = Mechanics::new(&rules, &deck);
    let effort = Effort::new(time);
    let claims = Claims::new(rules, Box::new(stdout()));
    let mut field =
        Field::new(rules, mechanics.as_ref(), Random::seed_from_u64(seed), effort, claims);
    let remark = match &mechanics {
        Some(mechanics) => rounds::hunt(&mut field, &deck, mechanics, u64::MAX),
        None => {
            rounds::only_sample(&mut field, &deck, u64::MAX);
            "With these rules and this deck it can only sample.".to_owned()
        }
    };
    if let Some(failure) = field.failure {
        return Err(failure);
    }
    writeln!(stdout(), "\nPlayed {} games. {remark}", field.effort.games)?;
    for (title, best) in [("Longest", field.claims.longest), ("Endless", field.claims.endless)] {
        match best {
            Some((deal, result)) => writeln!(stdout(), "{title}: {result}\n  {deal}")?,
            None => writeln!(stdout(), "{title}: none found")?,
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    let arguments: Vec<String> =
        std::env::args_os().skip(1).map(|text| text.to_string_lossy().into_owned()).collect();
    let (error, status) = match parse(&arguments).map(run) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => (error, 1),
        Err(error) => (error, 2),
    };
    eprintln!("hunt: {error}");
    ExitCode::from(status)
}
