//! Every kernel gives exactly the games of the plain engine.

mod chosen;
mod naive;

use warsim::*;

use crate::support::*;

pub fn assert_kernels_equal_the_plain_engine(batch: &Batch) {
    let [tuned, portable] = KERNELS.map(|kernel| games_of(&batch.clone().kernel(kernel)));
    let stats = run(batch);
    assert_eq!((tuned.len() as u64, portable.len() as u64), (stats.games(), stats.games()));
    let top_rank = stats.dealer().deck().cards().last().unwrap().rank();
    for (offset, (tuned, portable)) in (0..).zip(tuned.iter().zip(&portable)) {
        assert_eq!(tuned.game(), stats.ranges()[0].first_game() + offset);
        let game = stats.dealer().replay(stats.rules(), tuned.seed(), tuned.game()).unwrap();
        assert_eq!(*tuned.result(), game.result(), "game {} of {batch:?}", tuned.game());
        assert_eq!(tuned, portable, "{batch:?}");
        for seat in game.start().seats() {
            let ranks = game.hand(seat).chain(game.pile(seat)).map(|card| card.rank());
            assert_eq!(tuned.hand_sum(seat), ranks.clone().sum::<u32>());
            assert_eq!(
                tuned.top_cards(seat) as usize,
                ranks.filter(|&rank| rank == top_rank).count()
            );
        }
    }
    assert_eq!(stats, for_each_game(batch, |_| ()), "{batch:?}");
}

#[test]
fn on_a_hundred_thousand_deals_of_krig() {
    assert_kernels_equal_the_plain_engine(&Batch::new(100_000).seed(1));
}

#[test]
fn the_reference_kernel_plays_any_batch_and_own_deals() {
    let mut random = Random::new(29);
    for _ in 0..300 {
        let batch = random.any_batch(40).threads(1).course(random.pick(&[false, true]));
        assert_eq!(
            games_of(&batch.clone().kernel(Kernel::Reference)),
            games_of(&batch),
            "{batch:?}"
        );
        let (own, deals) = (DealBatch::new(*batch.get_rules()).seed(1), [random.any_deal()]);
        let on_referee = simulate_deals(&own.kernel(Kernel::Reference), &deals).unwrap();
        assert_eq!(on_referee, [simulate_game_seeded(batch.get_rules(), &deals[0], 1, 0)]);
    }
}

#[test]
fn on_every_preset() {
    for rules in
        ["classic", "bataille", "codingame", "pyanitsa", "won=shuffled-pile,short=last-card"]
    {
        assert_kernels_equal_the_plain_engine(&Batch::new(2000).seed(2).rules(parse(rules)));
    }
}

#[test]
fn on_random_rules_and_decks() {
    let mut random = Random::new(3);
    for _ in 0..2500 {
        assert_kernels_equal_the_plain_engine(&random.batch(80).threads(1));
    }
}

#[test]
fn on_random_players_and_every_setting() {
    let mut random = Random::new(4);
    for _ in 0..1500 {
        let deal = random.any_deal();
        let fixed = Dealer::fixed_hands(&deal);
        let shuffled = Dealer::shuffled(&fixed.deck()).with_players(deal.seats().len()).unwrap();
        let dealer = random.pick(&[&fixed, &shuffled]).clone();
        let batch = Batch::new(60).seed(5).rules(random.any_rules()).dealer(dealer);
        assert_kernels_equal_the_plain_engine(&batch.threads(1));
    }
}

#[test]
fn on_each_number_of_players_under_random_rules() {
    let mut random = Random::new(6);
    for players in (3..=8).cycle().take(1200) {
        let deck = random.pick(&["8x1", "4x4", "3x10", "20x1", "8x4", "13x4", "13x4", "16x8"]);
        let dealer = Dealer::shuffled(&parse(deck)).with_players(players).unwrap();
        let batch = Batch::new(20).seed(6).rules(random.any_rules()).dealer(dealer);
        assert_kernels_equal_the_plain_engine(&batch.threads(1));
    }
}

/// The largest deck leaves the least room in a hand's buffer, and these wars move all of it.
#[test]
fn on_the_most_extreme_decks_for_more_players() {
    let halves = format!("{}{}", "0 ".repeat(128), "127 ".repeat(128));
    for (deck, players) in ["1x256", "2x128", "127x2", "64x4", &halves]
        .into_iter()
        .flat_map(|deck| [3, 8].map(|players| (deck, players)))
    {
        for rules in [
            "krig",
            "down=0,short=reuse,war=all,pickup=natural",
            "down=60,short=last-card,pickup=ascending",
            "down=rank,short=shorten,pickup=loser-pairs",
            "pickup=sorted,upset=lowest",
            "classic,won=shuffled-pile",
            "war=none",
        ] {
            let rules = parse::<Rules>(rules).with_limit(5000).unwrap();
            let dealer = Dealer::shuffled(&parse(deck)).with_players(players).unwrap();
            assert_kernels_equal_the_plain_engine(
                &Batch::new(20).seed(7).rules(rules).dealer(dealer),
            );
        }
    }
}

#[test]
fn on_cycles_that_three_or_more_players_stay_in() {
    let mut cycles = 0;
    for rules in ["pickup=seat", "pickup=sorted,upset=lowest", "war=none", "war=none,limit=90"] {
        for (deck, players) in [("9x1", 3), ("3x4", 3), ("12x1", 4), ("3x8", 5), ("2x20", 8)] {
            let dealer = Dealer::shuffled(&parse(deck)).with_players(players).unwrap();
            let batch = Batch::new(200).seed(8).rules(parse(rules)).dealer(dealer).threads(1);
            assert_kernels_equal_the_plain_engine(&batch);
            for result in games_of(&batch).iter().map(BatchGame::result) {
                let left = result.seats().filter(|&seat| result.held(seat) > 0).count();
                cycles +=
                    usize::from(left > 2 && matches!(result.outcome(), Outcome::Cycle { .. }));
            }
        }
    }
    assert!(cycles > 100, "{cycles}");
}

#[test]
fn on_the_most_extreme_decks() {
    let halves = format!("{}{}", "0 ".repeat(128), "127 ".repeat(128));
    let lone = format!("127 / {}", "126 127 0 ".repeat(85));
    let decks = ["1x2", "2x1", "1x256", "2x128", "127x2", "64x4", &halves]
        .map(|deck| Dealer::shuffled(&parse(deck)));
    for dealer in decks.into_iter().chain([Dealer::fixed_hands(&parse(&lone))]) {
        for rules in [
            "krig",
            "down=0,short=reuse",
            "down=127,short=last-card",
            "down=rank,short=shorten",
            "pyanitsa",
            "pickup=sorted,upset=lowest",
            "pickup1=ascending,pickup2=sorted,upset=lowest",
            "classic,won=shuffled-pile",
        ] {
            let rules = parse::<Rules>(rules).with_limit(20_000).unwrap();
            assert_kernels_equal_the_plain_engine(
                &Batch::new(40).seed(4).rules(rules).dealer(dealer.clone()),
            );
        }
    }
}

/// A table makes the first swaps of a shuffle, and each engine comes to it in its own way. These
/// games have enough shuffles that some of their random words are rejected.
#[test]
fn on_side_piles_of_every_size() {
    let cards: Vec<_> = (0..60).map(|place| Card::new(place * 7 % 60).unwrap()).collect();
    let (others, rules) = (&cards[40..], parse("classic,won=shuffled-pile"));
    for pile in (1..=40).map(|size| &cards[..size]) {
        let two = Position::new(&[&[], others], &[pile, &[]]);
        let three = Position::new(&[&[], &others[..10], &others[10..]], &[pile, &[], &[]]);
        for position in [two, three] {
            let dealer = Dealer::from_position(&position.unwrap(), Known::Order).unwrap();
            let batch = Batch::new(80).seed(9).rules(rules).dealer(dealer);
            assert_kernels_equal_the_plain_engine(&batch.threads(1));
        }
    }
}

/// A cycle that a kernel failed to notice would play on to the limit, which here would take hours.
#[test]
fn cycles_are_noticed_long_before_the_highest_limit() {
    let mut cycles = 0;
    for rules in [
        "pickup=seat",
        "pickup=loser,short=last-card",
        "down=2,pickup=seat,short=reuse",
        "down=rank,pickup=seat-pairs,short=shorten",
    ] {
        let rules = parse::<Rules>(rules).with_limit(1_000_000_000_000).unwrap();
        for deck in ["3x3", "4x2", "2x5"] {
            let census = Batch::census(&parse(deck)).unwrap().rules(rules);
            assert_kernels_equal_the_plain_engine(&census);
            cycles += run(&census).outcomes().cycles();
        }
    }
    assert!(cycles > 100);
}

/// Wars that leave a player short, and limits on either side of where a cycle closes, are where
/// reading a cycle from the cards already played could go wrong.
#[test]
fn on_small_decks_full_of_cycles() {
    let (mut random, mut lead_ins) = (Random::new(5), 0);
    for _ in 0..600 {
        let rules = format!(
            "down={},pickup={},short={},war={},upset={},limit={},at-limit={}",
            random.pick(&["0", "1", "2", "rank"]),
            random.pick(&["seat", "loser", "seat-pairs", "loser-pairs", "natural", "ascending"]),
            random.pick(&["lose", "last-card", "shorten", "reuse"]),
            random.pick(&["tied", "tied", "tied", "none"]),
            random.pick(&["none", "lowest"]),
            random.pick(&[10, 30, 100, 300, 1000, 5000]),
            random.pick(&["unfinished", "unfinished", "count"]),
        );
        let deck = random.pick(&["3x2", "2x5", "4x3", "9x1", "7x2", "5x3", "20x1", "6x4"]);
        let batch = Batch::new(50).seed(6).rules(parse(&rules)).deck(&parse(deck)).threads(1);
        assert_kernels_equal_the_plain_engine(&batch);
        for_each_game(&batch, |game| {
            lead_ins +=
                u32::from(matches!(game.result().outcome(), Outcome::Cycle { lead_in: 1.., .. }));
        });
    }
    assert!(lead_ins > 1000, "{lead_ins}");
}

/// Each of these is too long to keep the lanes waiting, so they are emptied and then filled again.
#[test]
fn on_short_games_around_very_long_ones_of_three_players() {
    let batch = DealBatch::new(parse("war=none,pickup=shuffled,limit=9e6")).seed(1).threads(1);
    let deal = |game: u8| match game {
        20 | 70 => vec![vec![5]; 3],
        _ => vec![vec![9; 20], vec![5; 1 + usize::from(game)]],
    };
    let [tuned, portable] =
        KERNELS.map(|kernel| simulate_deals(&batch.kernel(kernel), (0..120).map(deal)));
    assert_eq!(tuned, portable);
    assert_eq!(tuned.unwrap()[70].turns(), 9_000_000);
}
