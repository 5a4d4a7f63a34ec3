//! A caller's own deals.

use std::cell::Cell;
use std::ops::ControlFlow::{Break, Continue};

use rand::RngExt;
use warsim::*;

use crate::support::*;

fn bare(deal: &Deal) -> Vec<Vec<u8>> {
    let hand = |seat| deal.hand(seat).iter().map(|card| card.rank() as u8).collect();
    deal.seats().map(hand).collect()
}

#[test]
fn mixed_deals_under_any_rules_play_as_the_referee_does() {
    let mut random = Random::new(9);
    for round in 0..500 {
        let (rules, seed) = (random.any_rules(), random.0.random());
        let first_game = random.pick(&[0, 1 << 40, u64::MAX - 99]);
        let deals: Vec<_> =
            (0..random.0.random_range(1..=100)).map(|_| random.any_deal()).collect();
        let replay = |(index, deal)| Game::seeded(&rules, deal, seed, first_game + index).result();
        let expected: Vec<_> = (0..).zip(&deals).map(replay).collect();
        let batch = DealBatch::new(rules).seed(seed).first_game(first_game);
        for batch in KERNELS.map(|kernel| batch.kernel(kernel).threads(1 + round % 3 / 2)) {
            let results = simulate_deals(&batch, deals.iter().map(bare)).unwrap();
            assert_eq!(results.len(), deals.len());
            for ((deal, result), expected) in deals.iter().zip(results).zip(&expected) {
                assert_eq!(result, *expected, "{batch:?}, {deal}");
            }
        }
        assert_eq!(simulate_game_seeded(&rules, &deals[0], seed, first_game), expected[0]);
    }
}

#[test]
fn deal_i_is_game_i_of_the_seed_on_any_number_of_threads() {
    let dealer = Dealer::default();
    let deals: Vec<_> = (0..5000).map(|game| dealer.deal(3, game).unwrap()).collect();
    for rules in [Rules::CLASSIC, Rules::CODINGAME] {
        let games = games_of(&Batch::new(5000).seed(3).rules(rules));
        let expected: Vec<_> = games.iter().map(|game| *game.result()).collect();
        for threads in [0, 1, 5] {
            let batch = DealBatch::new(rules).seed(3).threads(threads);
            assert_eq!(simulate_deals(&batch, &deals).unwrap(), expected);
        }
    }
}

#[test]
fn a_bad_deal_is_named_after_the_results_before_it() {
    let good = vec![vec![9, 2], vec![5]];
    for (bad, kind, cause) in [
        (vec![vec![9]], ErrorKind::Invalid, "2 to 8 players, not 1"),
        (vec![vec![9]; 9], ErrorKind::Limit, "2 to 8 players, not 9"),
        (vec![vec![9], vec![]], ErrorKind::Invalid, "player 2 has no cards"),
        (vec![vec![9], vec![128, 200]], ErrorKind::Limit, "rank 128"),
        (vec![vec![9; 65_537], vec![2]], ErrorKind::Limit, "too many cards"),
        (vec![vec![9]; 3], ErrorKind::Invalid, "need a seed"),
    ] {
        for (threads, index) in [(1, 0), (1, 3000), (3, 3000)] {
            let deals = (0..5000).map(|place| if place == index { &bad } else { &good });
            let batch = DealBatch::new(parse("pickup3=shuffled")).threads(threads);
            let mut seen = Vec::new();
            let keep = |index, _: &GameResult| {
                seen.push(index);
                Continue(())
            };
            let error = simulate_deals_with(&batch, deals, keep, |_| Continue(())).unwrap_err();
            assert_eq!((error.kind(), error.deal_index()), (kind, Some(index)));
            assert!(error.to_string().contains(cause), "{error}");
            assert!(seen.into_iter().eq(0..index));
        }
    }
    let last = DealBatch::new(Rules::KRIG).first_game(u64::MAX);
    assert_eq!(simulate_deals(&last, [&good; 2]).unwrap_err().deal_index(), Some(1));
    assert_eq!(simulate_deals(&last, [&good; 0]), Ok(vec![]));
}

#[test]
fn endless_deals_are_read_a_bounded_way_ahead_and_can_be_cancelled() {
    for threads in [1, 2] {
        let read = Cell::new(0);
        let deals = std::iter::repeat([[9, 2], [5, 3]]).inspect(|_| read.set(read.get() + 1));
        let enough = |index, _: &GameResult| {
            assert!(read.get() < index + 20_000);
            if index == 99_999 { Break(()) } else { Continue(()) }
        };
        let batch = DealBatch::new(Rules::KRIG).threads(threads);
        assert_eq!(simulate_deals_with(&batch, deals, enough, |_| Continue(())), Ok(100_000));
    }
}

/// Chance rules out a proof, and with no wars these games go on for all of their 10^12 turns.
#[test]
fn a_game_that_never_ends_can_be_cancelled() {
    let rules = parse("war=none,pickup=shuffled,limit=1e12");
    for (threads, players, deals) in [(1, 2, 1), (1, 2, 40), (2, 2, 40), (1, 3, 1)] {
        let batch = DealBatch::new(rules).seed(1).threads(threads);
        let deals = vec![vec![[5]; players]; deals];
        assert_eq!(simulate_deals_with(&batch, deals, |_, _| Continue(()), |_| Break(())), Ok(0));
    }
}

/// The deals after the endless one push it into every lane, and into the last games of a chunk.
#[test]
fn the_deals_before_one_that_never_ends_are_given_while_it_is_played() {
    let rules = parse("war=none,pickup=shuffled,limit=1e12");
    let quick = vec![vec![9; 40], vec![5; 40]];
    let places = [(1, 0), (3, 2), (33, 0), (34, 0), (70, 100), (1100, 3000)];
    for (players, (before, after)) in places.into_iter().flat_map(|it| [(2, it), (3, it)]) {
        let endless = vec![vec![5]; players];
        for (threads, kernel) in [(1, Kernel::Auto), (2, Kernel::Auto), (1, Kernel::Portable)] {
            let batch = DealBatch::new(rules).seed(1).threads(threads).kernel(kernel);
            let deals = (0..=before + after).map(|at| if at == before { &endless } else { &quick });
            let mut patience = Patience::default();
            let wait = |done| patience.wait_unless(done == before);
            assert_eq!(simulate_deals_with(&batch, deals, |_, _| Continue(()), wait), Ok(before));
        }
    }
}

/// An engine copies whole blocks of cards, so what a bad deal leaves behind must not reach it.
#[test]
fn a_rank_that_is_too_high_does_no_harm_to_the_cycle_before_it() {
    let deals = [vec![vec![14, 12], vec![2, 13, 11]], vec![vec![255; 60], vec![255; 60]]];
    for kernel in KERNELS {
        let (batch, mut outcomes) = (DealBatch::new(Rules::KRIG).kernel(kernel), Vec::new());
        let keep = |_, result: &GameResult| {
            outcomes.push(result.outcome());
            Continue(())
        };
        let error = simulate_deals_with(&batch, &deals, keep, |_| Continue(())).unwrap_err();
        assert_eq!((error.kind(), error.deal_index()), (ErrorKind::Limit, Some(1)));
        assert_eq!(outcomes, [Outcome::Cycle { lead_in: 0, period: 6 }]);
    }
}
