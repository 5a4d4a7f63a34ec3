//! Times random rule sets and decks, to find cliffs that the fixed cases miss.

use std::process::ExitCode;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use warsim::{Batch, Dealer, Error};

use crate::cases::Case;
use crate::timing::{Clock, Speed};

const CASES: usize = 300;
const SAMPLES: usize = 3;
const SHOWN: usize = 10;
/// About how many turns each case plays.
const TURNS: u64 = 1_000_000;

/// Each setting, the share of cases that set it, and its values.
const SETTINGS: [(&str, f64, &[&str]); 9] = [
    ("down", 1.0, &["0", "1", "2", "3", "5", "9", "rank"]),
    ("pickup", 1.0, &["winner", "loser", "seat", "winner-pairs", "natural", "sorted", "shuffled"]),
    ("pickup2", 0.15, &["loser-pairs", "seat-pairs", "sorted", "shuffled"]),
    ("short", 1.0, &["lose", "draw", "last-card", "shorten", "reuse"]),
    ("won", 0.2, &["shuffled-pile", "aside"]),
    ("upset", 0.25, &["lowest"]),
    ("war", 0.1, &["none"]),
    ("limit", 0.3, &["20", "100", "1000", "10000"]),
    ("at-limit", 0.1, &["count"]),
];
const DECKS: [&str; 12] =
    ["4x4", "6x4", "8x4", "9x4", "13x2", "13x3", "13x4", "13x8", "3x10", "20x1", "52x1", "32x8"];

/// A part of the sweep has its own stream of cases, so that one can change without the other.
struct Part {
    name: &'static str,
    seed: u64,
    players: &'static [usize],
    /// Fewer for more players, who often play on to the limit of a million turns.
    fewest_games: u64,
}

const PARTS: [Part; 2] = [
    Part { name: "two", seed: 1, players: &[2], fewest_games: 100 },
    Part { name: "more", seed: 2, players: &[3, 4, 5, 6, 7, 8], fewest_games: 5 },
];

fn random_case(random: &mut ChaCha8Rng, players: usize, fewest: u64) -> Result<Case, Error> {
    let mut rules = String::from("krig");
    for (name, share, values) in SETTINGS {
        if let Some(value) = values.choose(random).filter(|_| random.random_bool(share)) {
            rules += &format!(",{name}={value}");
        }
    }
    let deck = DECKS[random.random_range(0..DECKS.len())];
    let dealer = Dealer::shuffled(&deck.parse()?).with_players(players)?;
    let batch = Batch::new(fewest).rules(rules.parse()?).dealer(dealer);
    let name = format!("--players {players} --deck {deck} --rules {rules}");
    let games = fewest * TURNS / (Case::of_batch(&name, batch.clone())?.count_turns)();
    Case::of_batch(&name, batch.games(games.max(fewest)))
}

fn speed_of(case: &Case) -> Option<Speed<'_>> {
    let clock = Clock::default();
    let run_once = || {
        clock.time(&case.run);
        1
    };
    Speed::of(case, &[(); SAMPLES].map(|()| clock.sample(run_once, |_| None)))
}

fn sweep(part: &Part) -> Result<(), Error> {
    let mut random = ChaCha8Rng::seed_from_u64(part.seed);
    let players = part.players.iter().cycle().take(CASES);
    let cases: Vec<_> = players
        .map(|&players| random_case(&mut random, players, part.fewest_games))
        .collect::<Result<_, _>>()?;
    let mut speeds: Vec<_> = cases.iter().filter_map(speed_of).collect();
    speeds.sort_by(|a, b| a.ratio.total_cmp(&b.ratio));
    let (name, median) = (part.name, speeds[CASES / 2].ratio);
    let below = speeds.iter().filter(|speed| speed.ratio < 1.0).count();
    println!("Of {CASES} cases for {name} players the median is {median:.2} times as fast as the");
    println!("plain loop, and {below} are slower than it. The slowest, with their mean turns:");
    for Speed { case, mean_turns, ratio, .. } in &speeds[..SHOWN] {
        println!("{ratio:>6.2}{mean_turns:>8.0}  {}", case.name);
    }
    Ok(())
}

/// Sweeps the parts that are named, or both if none is.
pub fn run(names: &[String]) -> Result<ExitCode, Error> {
    if let Some(name) = names.iter().find(|name| PARTS.iter().all(|part| part.name != *name)) {
        eprintln!("error: the sweep has the parts `two` and `more`, and no `{name}`");
        return Ok(ExitCode::FAILURE);
    }
    let is_wanted = |part: &&Part| names.is_empty() || names.iter().any(|name| name == part.name);
    PARTS.iter().filter(is_wanted).try_for_each(sweep).map(|()| ExitCode::SUCCESS)
}
