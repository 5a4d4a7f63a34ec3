//! Stored statistics and saved games that were altered behind their checksum, which stops only
//! accidents. The envelope is made here from `docs/stored-format.md`, and not by the library.

use std::ops::ControlFlow::Continue;

use warsim::*;

use crate::stored::body;
use crate::support::*;

/// CRC-32 as in zlib and PNG.
fn checksum(bytes: &[u8]) -> [u8; 4] {
    let shift = |crc: u32, _| (crc >> 1) ^ (0xedb8_8320 * (crc & 1));
    (!bytes.iter().fold(!0, |crc, &byte| (0..8).fold(crc ^ u32::from(byte), shift))).to_le_bytes()
}

/// The body in an envelope with the magic and the version of `like`.
fn sealed(like: &[u8], body: &[u8]) -> Vec<u8> {
    let header = [&like[..12], &(body.len() as u64).to_le_bytes()].concat();
    [&header[..], &checksum(&header), body, &checksum(body)].concat()
}

/// Five copies for each byte of the body, with another value in its place.
fn alterations(bytes: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    body(bytes).iter().enumerate().flat_map(move |(place, old)| {
        [0, 1, 0x7f, 0xff, old ^ 1].map(|new| {
            let mut altered = body(bytes).to_vec();
            altered[place] = new;
            sealed(bytes, &altered)
        })
    })
}

fn statistics(players: usize) -> Statistics {
    let dealer = Dealer::shuffled(&parse("4x2")).with_players(players).unwrap();
    run(&Batch::new(300).seed(1).rules(parse("pickup=seat,limit=40")).dealer(dealer))
}

/// A game in which the cards of each turn were put in the opposite order.
fn game(rules: &str, position: &str, turns: u64) -> Game {
    let rules = parse(&format!("{rules},limit=30"));
    let mut game = Game::from_position(&rules, &parse(position), 1, 2).unwrap();
    for _ in 0..turns {
        let won: Vec<_> = game.step().unwrap().won().iter().rev().copied().collect();
        assert_eq!(game.order_won(&won).is_ok(), !won.is_empty());
    }
    game
}

#[test]
fn the_checksum_is_the_published_one() {
    assert_eq!(checksum(b"123456789"), 0xcbf4_3926_u32.to_le_bytes());
    for bytes in [statistics(2).to_bytes(), game("krig", "2 / 3", 0).to_bytes()] {
        assert_eq!(sealed(&bytes, body(&bytes)), bytes);
    }
}

#[test]
fn altered_statistics_are_refused_or_safe_to_use() {
    let (batch, go_on) = (Batch::new(300).seed(1).deck(&parse("3x2")).course(true), Continue(()));
    let steered =
        simulate_batch_by_turn(&batch, Some("é"), move |(), _, _| go_on, |_, ()| go_on, |_| go_on);
    for sample in [statistics(2), statistics(3), steered.unwrap()] {
        let (bytes, mut refused) = (sample.to_bytes(), 0);
        for altered in alterations(&bytes) {
            let Ok(mut stats) = Statistics::from_bytes(&altered) else {
                refused += 1;
                continue;
            };
            assert!(!stats.to_string().contains("NaN"));
            let games = stats.games();
            if stats.merge(&sample).is_ok() {
                assert_eq!(stats.outcomes().games(), games + 300);
            }
        }
        assert!(refused > body(&bytes).len());
    }
}

#[test]
fn altered_games_are_refused_or_safe_to_use() {
    for sample in [
        game("down=0", "5 2 9 3 / 5 6 4 7", 2),
        game("classic,won=shuffled-pile", "5 2 + 9 / - / 2 / 5 6 4 + 7", 2),
        game("won=aside,war=none,at-limit=count", "5 2 4 + 9 / 3 2 8", 2),
        game("krig", "9 5 2 / 3 5", 2),
    ] {
        let (bytes, mut refused) = (sample.to_bytes(), 0);
        for altered in alterations(&bytes) {
            let Ok(mut game) = Game::from_bytes(&altered) else {
                refused += 1;
                continue;
            };
            assert!(game.result().turns() <= game.rules().limit(), "{:?}", game.last_turn());
            if let Ok(batch) = Batch::new(1).threads(1).continuing(&game, Known::Holders) {
                assert_eq!(run(&batch.seed(1)).games(), 1);
            }
            let mut won = game.last_turn().map_or(Vec::new(), |turn| turn.won().to_vec());
            won.sort();
            assert_eq!(game.order_won(&won).is_ok(), !won.is_empty());
            for _ in 0..40 {
                game.step();
            }
        }
        assert!(refused > body(&bytes).len());
    }
}

#[test]
fn the_first_unknown_section_needs_a_newer_release() {
    let with_section = |bytes: Vec<u8>, tag: u64| {
        sealed(&bytes, &[body(&bytes), [tag, 0].map(u64::to_le_bytes).as_flattened()].concat())
    };
    let stats = Statistics::from_bytes(&with_section(statistics(2).to_bytes(), 15));
    assert_eq!(stats.unwrap_err().kind(), ErrorKind::Newer);
    let game = Game::from_bytes(&with_section(game("krig", "2 / 3", 0).to_bytes(), 6));
    assert_eq!(game.unwrap_err().kind(), ErrorKind::Newer);
}
