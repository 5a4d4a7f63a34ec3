//! Batches that continue a game, against chances that are known exactly.

use rand::RngExt;
use warsim::*;

use crate::support::*;

fn game_at(rules: &str, position: &str) -> Game {
    Game::from_position(&parse(rules), &parse(position), 0, 0).unwrap()
}

fn odds(game: &Game, known: Known) -> Statistics {
    run(&Batch::new(40_000).seed(1).continuing(game, known).unwrap())
}

#[track_caller]
fn assert_near(estimate: Option<Estimate>, exact: f64) {
    let estimate = estimate.unwrap();
    let error = estimate.standard_error().unwrap();
    assert!(error > 0.0 && (estimate.value() - exact).abs() < 4.0 * error, "{estimate}, {exact}");
}

/// Every order of the cards, with equal ones told apart.
fn orders(cards: &[Card]) -> Vec<Vec<Card>> {
    let Some((&first, rest)) = cards.split_first() else { return vec![Vec::new()] };
    let with_first = |order: Vec<Card>| {
        (0..=order.len()).map(move |place| [&order[..place], &[first], &order[place..]].concat())
    };
    orders(rest).into_iter().flat_map(with_first).collect()
}

/// Each player's chance of winning if every pick-up is in a random order, by trying them all.
fn exact_chances(game: &Game) -> Vec<f64> {
    if let Some(outcome) = game.outcome() {
        return game.seats().map(|seat| f64::from(outcome.winner() == Some(seat))).collect();
    }
    let mut game = game.clone();
    let orders = orders(game.step().unwrap().won());
    let mut chances = vec![0.0; game.seats().len()];
    for order in &orders {
        game.order_won(order).unwrap();
        let later = exact_chances(&game);
        (0..later.len()).for_each(|seat| chances[seat] += later[seat] / orders.len() as f64);
    }
    chances
}

#[test]
fn with_the_order_known_the_chances_are_those_of_all_pick_ups() {
    for position in ["9 2 / 3 8 5", "9 2 / - / 3 8 / 4"] {
        let mut game = game_at("classic,limit=7,at-limit=count", position);
        game.step();
        let (exact, outcomes) = (exact_chances(&game), odds(&game, Known::Order).outcomes());
        assert!(exact[0] > 0.0 && exact[0] < 1.0, "{exact:?}");
        for (seat, exact) in game.seats().zip(exact) {
            if exact == 0.0 {
                assert_eq!(outcomes.wins(seat), 0);
            } else {
                assert_near(outcomes.win_chance(seat), exact);
            }
        }
    }
}

#[test]
fn with_the_holders_known_the_chances_and_turns_are_those_of_all_orders() {
    let mut game = game_at("down=1,pickup=loser", "A 2 9 / 3 8 5 9 J");
    game.step();
    let [first, second] = [Seat::FIRST, Seat::SECOND].map(|it| orders(game.position().hand(it)));
    let deals = first.iter().flat_map(|a| second.iter().map(|b| Deal::new(&[a, b]).unwrap()));
    let results: Vec<_> = deals.map(|deal| simulate_game(game.rules(), &deal)).collect();
    let stats = odds(&game, Known::Holders);
    for seat in game.seats() {
        let wins = results.iter().filter(|it| it.outcome().winner() == Some(seat)).count();
        assert_near(stats.outcomes().win_chance(seat), wins as f64 / results.len() as f64);
    }
    let finished =
        results.iter().filter(|it| matches!(it.outcome(), Outcome::Win(_) | Outcome::Draw));
    let turns: u64 = finished.clone().map(GameResult::turns).sum();
    assert_near(stats.mean_turns(), turns as f64 / finished.count() as f64);
}

#[test]
fn side_piles_keep_their_cards() {
    // Player 1 wins just if the 9 meets the 5 and the 3 the 2. No pile may come into play.
    let stats = odds(&game_at("won=aside", "9 3 + A / 5 2 + K 4"), Known::Holders);
    assert_near(stats.outcomes().win_chance(Seat::FIRST), 0.5);
    assert_eq!(stats.dealer().to_string(), "shuffled position 3 9 + A / 2 5 + 4 K");
    // Here the pile is shuffled at once, and only the ace takes the last card of player 2.
    let game = game_at("won=shuffled-pile,limit=1", "- + 2 3 4 A / K");
    assert_near(odds(&game, Known::Order).outcomes().win_chance(Seat::FIRST), 0.25);
}

#[test]
fn continuations_are_the_games_that_their_dealer_replays() {
    let mut random = Random::new(1);
    let mut continued = 0;
    for _ in 0..500 {
        let (game, known) =
            (random.game_in_progress(), random.pick(&[Known::Order, Known::Holders]));
        let batch = Batch::new(40).seed(random.0.random()).kernel(random.pick(&KERNELS));
        let Ok(batch) = batch.threads(1).continuing(&game, known) else {
            assert!(game.outcome().is_some() || game.turns() >= game.rules().limit());
            continue;
        };
        continued += 1;
        let (rules, dealer) = (batch.get_rules(), batch.get_dealer());
        let stats = for_each_game(&batch, |played| {
            let replayed = dealer.replay(rules, played.seed(), played.game()).unwrap();
            assert_eq!(replayed.result(), *played.result(), "{rules} {dealer}");
            assert!(known == Known::Holders || replayed.position() == game.position());
        });
        assert_eq!(Statistics::from_bytes(&stats.to_bytes()).unwrap(), stats);
        let result = game.result();
        if known == Known::Order && !rules.has_chance() && result.outcome().winner().is_some() {
            assert_eq!(stats.outcomes().wins(result.outcome().winner().unwrap()), 40);
            assert_eq!(stats.lengths().collect::<Vec<_>>(), [(result.turns() - game.turns(), 40)]);
            assert!(stats.to_string().contains("all games are alike"));
        }
    }
    assert!(continued > 150, "{continued}");
}

#[test]
fn a_game_that_cannot_go_on_has_no_odds() {
    for (rules, deal, cause) in [
        ("krig", "A / 2", "the game is over: player 1 wins"),
        ("limit=1", "A 3 / 2 4", "has reached its limit of 1 turn"),
        ("limit=1,at-limit=count", "2 3 / A 4", "the game is over: player 2 wins"),
    ] {
        let mut game = game_at(rules, deal);
        game.step();
        let error = Batch::new(1).continuing(&game, Known::Order).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_continuing_dealer_says_what_it_is() {
    let batch = |rules, position, known| Batch::new(1).continuing(&game_at(rules, position), known);
    let fixed = batch("classic", "A 2 / K 3", Known::Order).unwrap();
    assert_eq!(fixed.get_dealer().to_string(), "fixed deal A 2 / K 3");
    assert_eq!(fixed.get_dealer().continues(), Some((&parse("A 2 / K 3"), Known::Order)));
    assert_eq!(fixed.get_dealer().deal(1, 2), Ok(parse("A 2 / K 3")));
    let hands = batch("classic", "A 2 / K 3", Known::Holders).unwrap();
    assert_eq!(*hands.get_dealer(), Dealer::fixed_hands(&parse("2 A / 3 K")));
    let piles = batch("won=aside", "A + 2 / K 3", Known::Order).unwrap();
    assert_eq!(piles.get_dealer().deal(1, 2).unwrap_err().kind(), ErrorKind::Invalid);
    assert_eq!(piles.rules(Rules::KRIG).check().unwrap_err().kind(), ErrorKind::Invalid);
}

#[test]
fn a_batch_gives_back_its_settings() {
    assert_eq!(Batch::new(0).get_seed(), None);
    let batch = Batch::new(1).first_game(2).seed(3).threads(4).kernel(Kernel::Portable);
    assert_eq!((batch.get_games(), batch.get_first_game(), batch.get_seed()), (1, 2, Some(3)));
    assert_eq!((batch.get_threads(), batch.get_kernel()), (4, Kernel::Portable));
}
