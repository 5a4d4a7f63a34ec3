//! Each part is checked against the library, or against brute force.

use std::ops::ControlFlow;
use std::time::Duration;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use warsim::{Dealer, Deck, Game, Outcome, Rules, Seat, simulate_game};

use crate::backward::earliest_even_deal;
use crate::cards::{Hands, is_even, split};
use crate::claims::{Claims, to_deal};
use crate::effort::Effort;
use crate::endless::Endless;
use crate::field::{Field, Random};
use crate::fits::Fits;
use crate::mechanics::Mechanics;
use crate::near_misses::NearMisses;
use crate::opening::Opening;
use crate::order::Order;
use crate::pattern::{Pass, alphabet};
use crate::steering::Steering;
use crate::{parse, rounds};

const PICKUPS: [&str; 8] =
    ["winner", "loser", "seat", "winner-pairs", "loser-pairs", "seat-pairs", "natural", "sorted"];

fn setup(rules: &str, deck: &str) -> (Rules, Deck, Mechanics) {
    let (rules, deck) = (rules.parse().unwrap(), deck.parse().unwrap());
    let mechanics = Mechanics::new(&rules, &deck).unwrap();
    (rules, deck, mechanics)
}

fn field(rules: Rules, mechanics: Option<&Mechanics>) -> Field<'_> {
    let claims = Claims::new(rules, Box::new(std::io::sink()));
    Field::new(rules, mechanics, Random::seed_from_u64(1), Effort::new(Duration::MAX), claims)
}

fn hands_of(game: &Game) -> Hands {
    [Seat::FIRST, Seat::SECOND].map(|seat| game.hand(seat).map(|card| card.rank() as u8).collect())
}

fn hands_after(rules: &Rules, hands: &Hands, turns: u64) -> Hands {
    let mut game = Game::new(rules, &to_deal(hands));
    (0..turns).for_each(|_| assert!(game.step().is_some()));
    hands_of(&game)
}

fn all_fits(mechanics: &Mechanics, order: &Order, enough: u64) -> Vec<Vec<u8>> {
    let mut all = Vec::new();
    let fits = Fits::find(mechanics, order, enough, u64::MAX);
    fits.for_each(|ranks| {
        all.push(ranks.to_vec());
        ControlFlow::Continue(())
    });
    assert_eq!(all.len() as u64, fits.count());
    all
}

#[test]
fn the_fits_are_the_deals_that_meet_the_demands() {
    let (_, deck, mechanics) = setup("krig", "1 1 2 3 3 3 4 4");
    let census = Dealer::census(&deck).unwrap();
    let deals: Vec<Vec<u8>> = (0..census.census_size().unwrap())
        .map(|number| hands_of(&census.replay(&Rules::KRIG, 0, number).unwrap()).concat())
        .collect();
    let (mut random, mut with_fits) = (Random::seed_from_u64(2), 0);
    for _ in 0..300 {
        let (mut order, mut expected) = (Order::new(8), deals.clone());
        for _ in 0..random.random_range(0..10) {
            let (high, low) = (random.random_range(0..8), random.random_range(0..8));
            if random.random() {
                order.beats(high, low);
                expected.retain(|ranks| ranks[high] > ranks[low]);
            } else {
                order.is_at_least(high, low);
                expected.retain(|ranks| ranks[high] >= ranks[low]);
            }
        }
        let fits = order.closed().map(|order| all_fits(&mechanics, &order, u64::MAX));
        let mut fits = fits.unwrap_or_default();
        fits.sort();
        expected.sort();
        assert_eq!(fits, expected);
        with_fits += usize::from(!fits.is_empty());
    }
    assert!((100..280).contains(&with_fits), "{with_fits}");
}

#[test]
fn every_deal_of_an_opening_reaches_its_position() {
    let mut random = Random::seed_from_u64(3);
    for (pickup, down) in PICKUPS.into_iter().flat_map(|pickup| [(pickup, 0), (pickup, 2)]) {
        let (rules, _, mechanics) = setup(&format!("down={down},pickup={pickup}"), "8x4");
        let mut deals = 0;
        for _ in 0..10 {
            let start = Opening::new(&mechanics, &mut random);
            if start.look_ahead(&mechanics, 30).is_none() {
                continue;
            }
            let mut opening = start.extended(&mechanics, 30);
            opening.reshuffle(&mechanics, &mut random);
            for ranks in all_fits(&mechanics, &opening.order(), 10) {
                let position = split(&ranks, opening.table.held(0));
                assert_eq!(hands_after(&rules, &opening.as_dealt(&ranks), 30), position, "{rules}");
                deals += 1;
            }
        }
        assert!(deals > 10, "{rules}");
    }
}

#[test]
fn ranks_that_meet_a_patterns_demands_are_endless() {
    for rules in ["bataille", "bataille,pickup=sorted", "down=1,pickup=seat"] {
        let mut with_ties = 0;
        for deck in ["2x6", "3x5", "2x10", "3x7"] {
            let (rules, _, mechanics) = setup(rules, deck);
            let mut endless = Endless::new(&mechanics);
            endless.search(&mut field(rules, Some(&mechanics)), 20_000_000);
            for lead in &endless.leads {
                // The number of cards that a card must beat serves as its rank.
                let ranks = lead.order.beaten().map(|beaten| beaten as u8);
                let deal = to_deal(&split(&ranks[..mechanics.cards()], lead.cut));
                let result = simulate_game(&rules, &deal);
                assert!(matches!(result.outcome(), Outcome::Cycle { lead_in: 0, .. }), "{deal}");
                with_ties += usize::from(result.deepest_war() > 0);
            }
        }
        assert!(with_ties > 0, "{rules}");
    }
}

#[test]
fn the_search_for_patterns_keeps_to_its_work() {
    // In the first case only one player's wars have letters. In the second, no word has room.
    for (rules, deck) in [("pickup1=sorted,down=1", "7x3"), ("krig", "1x2")] {
        let (rules, _, mechanics) = setup(rules, deck);
        let mut field = field(rules, Some(&mechanics));
        Endless::new(&mechanics).search(&mut field, 10_000_000);
        assert!((1_000_000..30_000_000).contains(&field.effort.work), "{}", field.effort.work);
    }
}

#[test]
fn the_standard_deck_fits_a_pattern_of_17_turns() {
    let (rules, _, mechanics) = setup("bataille", "standard");
    let letters = alphabet(&mechanics);
    // Letters 0 and 1 are plain wins for players 1 and 2, and letter 3 is a war that player 2 wins.
    let word = [3, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 0, 0, 1].map(|letter| &letters[letter]);
    let order = Pass::default().demands(&word, 52, 39).unwrap();
    for ranks in &all_fits(&mechanics, &order, 5)[..5] {
        let result = simulate_game(&rules, &to_deal(&split(ranks, 39)));
        assert_eq!(result.outcome(), Outcome::Cycle { lead_in: 0, period: 1020 });
    }
}

#[test]
fn patterns_give_even_endless_deals() {
    for (rules, deck) in [("bataille", "11x4"), ("krig", "32x1")] {
        let (rules, _, mechanics) = setup(rules, deck);
        let mut field = field(rules, Some(&mechanics));
        Endless::new(&mechanics).search(&mut field, 200_000_000);
        assert!(field.claims.endless.is_some(), "{rules} {deck}");
    }
}

#[test]
fn backward_play_finds_an_earlier_even_deal_of_the_same_game() {
    let mut random = Random::seed_from_u64(4);
    for rules in ["bataille", "bataille,pickup=sorted", "krig", "down=1,pickup=loser-pairs"] {
        let (rules, _, mechanics) = setup(rules, "6x4");
        let (mut tried, mut gained) = (0, 0);
        while tried < 10 {
            let mut ranks = mechanics.deck.clone();
            ranks.shuffle(&mut random);
            let whole = simulate_game(&rules, &to_deal(&split(&ranks, 12)));
            if whole.outcome().winner().is_none() || whole.turns() < 60 {
                continue;
            }
            let game = Game::new(&rules, &to_deal(&hands_after(&rules, &split(&ranks, 12), 5)));
            let mut effort = Effort::new(Duration::MAX);
            let even = earliest_even_deal(&mechanics, game, &mut effort, 5_000_000).unwrap();
            assert!(is_even(even[0].len(), even[1].len()));
            let turns = simulate_game(&rules, &to_deal(&even)).turns();
            assert!(turns >= whole.turns(), "{rules}");
            assert_eq!(
                hands_after(&rules, &even, turns - 1),
                hands_after(&rules, &split(&ranks, 12), whole.turns() - 1)
            );
            (tried, gained) = (tried + 1, gained + turns - whole.turns());
        }
        assert!(gained > 10, "{rules}");
    }
}

#[test]
fn steering_beats_sampling_with_the_same_work() {
    let (rules, deck, mechanics) = setup("bataille", "32x1");
    let mut field = field(rules, Some(&mechanics));
    let sampled = field.run("", 100_000_000, |field, work| field.sample(&deck, work));
    let steered = field.run("", 100_000_000, |field, work| {
        Steering::new(&mechanics).search(field, work);
    });
    assert!(steered > sampled + 100, "{steered} against {sampled}");
    assert!(field.claims.most_turns() >= steered);
}

#[test]
fn near_misses_run_long_under_sorted_pickup() {
    let (rules, _, mechanics) = setup("bataille,pickup=sorted", "11x4");
    let (mut endless, mut field) = (Endless::new(&mechanics), field(rules, Some(&mechanics)));
    endless.search(&mut field, 10_000_000);
    field.run("", 300_000_000, |field, work| {
        NearMisses::default().search(&mechanics, &endless.leads, field, work);
    });
    assert!(field.claims.most_turns() > 10_000, "{}", field.claims.most_turns());
}

#[test]
fn a_seed_repeats_its_hunt_and_finds_the_longest_game_of_a_small_deck() {
    let (rules, deck, mechanics) = setup("bataille", "3x4");
    let [first, second] = [(); 2].map(|()| {
        let mut field = field(rules, Some(&mechanics));
        rounds::hunt(&mut field, &deck, &mechanics, 1);
        assert_eq!((field.claims.most_turns(), field.claims.longest_period()), (37, 19));
        (field.claims.longest, field.effort.games)
    });
    assert_eq!(first, second);
}

#[test]
fn other_rules_and_large_decks_are_sampled() {
    for (rules, deck) in [("pyanitsa", "10x1"), ("down=rank", "5x4"), ("krig", "13x8")] {
        let (rules, deck) = (rules.parse().unwrap(), deck.parse().unwrap());
        assert!(Mechanics::new(&rules, &deck).is_none());
        let mut field = field(rules, None);
        field.run("", 1_000_000, |field, work| field.sample(&deck, work));
        assert!(field.claims.most_turns() > 20, "{rules}");
    }
}

#[test]
fn an_uneven_deal_is_never_claimed() {
    let mut claims = Claims::new(Rules::KRIG, Box::new(std::io::sink()));
    claims.offer(&[vec![4], vec![1, 2, 3]], "").unwrap();
    assert!(claims.longest.is_none());
    claims.offer(&[vec![4, 3], vec![1, 2]], "").unwrap();
    assert_eq!(claims.most_turns(), 2);
}

#[test]
fn bad_arguments_are_named() {
    let parse = |line: &str| parse(&line.split(' ').map(String::from).collect::<Vec<_>>());
    assert_eq!(parse("bataille 13x4 0.5 7").unwrap().seed, 7);
    for (line, cause) in [
        ("classic 13x4 1", "chance"),
        ("krig,won=shuffled-pile 13x4 1", "chance"),
        ("krieg 13x4 1", "krieg"),
        ("krig 13x4 -1", "seconds"),
        ("krig 13x4 1 x", "seed"),
        ("krig 13x4", "usage"),
        ("krig 13x4 1 2 3", "usage"),
    ] {
        let error = parse(line).err().unwrap().to_string();
        assert!(error.contains(cause), "{line}: {error}");
    }
}
