//! Times random rule sets and decks, to find cliffs that the fixed cases miss.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use warsim::{Batch, Error};

use crate::cases::Case;
use crate::guard::best_times;

const CASES: usize = 300;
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

fn random_case(random: &mut ChaCha8Rng) -> Result<Case, Error> {
    let mut rules = String::from("krig");
    for (name, share, values) in SETTINGS {
        if let Some(value) = values.choose(random).filter(|_| random.random_bool(share)) {
            rules += &format!(",{name}={value}");
        }
    }
    let deck = DECKS[random.random_range(0..DECKS.len())];
    let batch = Batch::new(100).rules(rules.parse()?).deck(&deck.parse()?);
    let name = format!("--deck {deck} --rules {rules}");
    let games = 100 * TURNS / Case::of_batch(&name, 0.0, batch.clone())?.turns;
    Case::of_batch(&name, 0.0, batch.games(games.max(100)))
}

pub fn run() -> Result<(), Error> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let cases: Vec<_> = (0..CASES).map(|_| random_case(&mut random)).collect::<Result<_, _>>()?;
    let (plain, times) = best_times(&cases, 3);
    let ratio = |(case, time): (&Case, f64)| plain * case.turns as f64 / time;
    let mut rows: Vec<_> = cases.iter().zip(times).map(|row| (ratio(row), row.0)).collect();
    rows.sort_by(|a, b| a.0.total_cmp(&b.0));
    let below = rows.iter().filter(|(ratio, _)| *ratio < 1.0).count();
    println!(
        "Of {CASES} cases the median is {:.2} times as fast as the plain loop,",
        rows[CASES / 2].0
    );
    println!("and {below} are slower than it. The slowest, with their mean turns:");
    for (ratio, case) in &rows[..SHOWN] {
        println!("{ratio:>6.2}{:>8}  {}", case.turns / case.games, case.name);
    }
    Ok(())
}
