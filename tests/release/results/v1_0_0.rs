//! Batches give the statistics that they gave in 1.0.0. tests/model/release_checksums.py made the table.

use serde_json::Value;
use warsim::{Batch, Dealer, Kernel, simulate_batch};

use super::{fnv1a, sections_up_to};

const LAST_TAG: u64 = 9;

fn check_all(kernel: Kernel) {
    let table = include_str!("../checksums.jsonl");
    assert_eq!(table.lines().count(), 63);
    let differs = |line: &&str| {
        let case: Value = serde_json::from_str(line).unwrap();
        let text = |key: &str| case[key].as_str().unwrap();
        let number = |key: &str| case[key].as_u64().unwrap();
        let dealer = match text("dealing") {
            "shuffled" => Dealer::shuffled(&text("cards").parse().unwrap()),
            "census" => Dealer::census(&text("cards").parse().unwrap()).unwrap(),
            _ => Dealer::parse_hands(text("cards"), None).unwrap(),
        };
        let batch = Batch::new(number("games"))
            .first_game(number("first_game"))
            .seed(number("seed"))
            .rules(text("rules").parse().unwrap())
            .dealer(dealer)
            .kernel(kernel);
        let stored = simulate_batch(&batch).unwrap().to_bytes();
        format!("{:016x}", fnv1a(&sections_up_to(LAST_TAG, &stored))) != text("checksum")
    };
    let changed: Vec<_> = table.lines().filter(differs).collect();
    assert!(changed.is_empty(), "these differ from 1.0.0:\n{}", changed.join("\n"));
}

#[test]
fn the_fastest_kernel_gives_the_released_statistics() {
    check_all(Kernel::Auto);
}

#[test]
fn the_portable_kernel_gives_the_released_statistics() {
    check_all(Kernel::Portable);
}
