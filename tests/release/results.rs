//! Batches give the statistics that they gave in 1.0.0. tools/release_checksums.py made the table.

use serde_json::Value;
use warsim::{Batch, Dealer, Kernel, simulate_batch};

const ENVELOPE_HEAD: usize = 24;
const ENVELOPE_TAIL: usize = 4;
const LAST_RELEASED_TAG: u64 = 9;

/// The sections of the stored form that 1.0.0 had. Later ones have higher tags, and follow them.
fn released_sections(stored: &[u8]) -> &[u8] {
    let body = &stored[ENVELOPE_HEAD..stored.len() - ENVELOPE_TAIL];
    let number = |place: usize| u64::from_le_bytes(body[place..][..8].try_into().unwrap());
    let mut end = 0;
    while end < body.len() && number(end) <= LAST_RELEASED_TAG {
        end += 16 + number(end + 8) as usize;
    }
    &body[..end]
}

fn fnv1a(bytes: &[u8]) -> String {
    let mix = |state: u64, &byte: &u8| (state ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix))
}

fn check_all(kernel: Kernel) {
    let table = include_str!("checksums.jsonl");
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
        fnv1a(released_sections(&simulate_batch(&batch).unwrap().to_bytes())) != text("checksum")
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
