//! One game under rules with chance: fresh without a seed, and that of a batch with one.

use warsim::*;

use crate::support::*;

/// The exact means are those of a gambler's ruin, and of a program that shares nothing with warsim.
#[test]
fn a_loop_over_single_games_has_the_exact_mean() {
    let by_stepping: fn(&Rules, &Deal) -> GameResult =
        |rules, deal| Game::new(rules, deal).result();
    for (deck, rules, exact) in [
        ("6x1", "down=1,won=shuffled-pile", 9.0),
        ("3x2", "classic", 443.0 / 120.0),
        ("4x2", "classic", 7.244_885_838_754),
        ("4x2", "down=1,won=shuffled-pile", 7.217_827_283_085),
    ] {
        let (dealer, rules, games) = (Dealer::shuffled(&parse(deck)), parse(rules), 40_000);
        for play in [simulate_game, by_stepping] {
            let turns = |game| play(&rules, &dealer.deal(1, game).unwrap()).turns() as f64;
            let turns: Vec<_> = (0..games).map(turns).collect();
            let mean = turns.iter().sum::<f64>() / games as f64;
            let error =
                turns.iter().map(|it| (it - mean).powi(2)).sum::<f64>().sqrt() / games as f64;
            // The chance is fresh, so this fails by itself once in a hundred million runs.
            assert!((mean - exact).abs() < 6.0 * error, "{deck}, {rules}: {mean} ± {error}");
        }
    }
}

#[test]
fn a_game_without_a_seed_says_how_to_have_it_again() {
    let (rules, deal) = (Rules::CLASSIC, Dealer::default().deal(1, 0).unwrap());
    let [game, other] = [(); 2].map(|()| Game::new(&rules, &deal));
    assert_ne!((game.seed(), game.number()), (other.seed(), other.number()));
    assert_eq!(simulate_game_seeded(&rules, &deal, game.seed(), game.number()), game.result());
    assert_eq!(Game::new(&Rules::KRIG, &deal), Game::seeded(&Rules::KRIG, &deal, 0, 0));
}

#[test]
fn a_seeded_game_is_that_of_a_batch() {
    let mut random = Random::new(24);
    for _ in 0..300 {
        let batch = random.any_batch(10).threads(1);
        for game in games_of(&batch) {
            let deal = batch.get_dealer().deal(game.seed(), game.game()).unwrap();
            let alone = simulate_game_seeded(batch.get_rules(), &deal, game.seed(), game.game());
            assert_eq!(alone, *game.result(), "{batch:?}");
        }
    }
}
