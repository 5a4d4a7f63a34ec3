//! One game, a turn at a time.

use warsim::*;

use crate::support::*;

fn sorted(cards: impl IntoIterator<Item = Card>) -> Vec<Card> {
    let mut cards: Vec<_> = cards.into_iter().collect();
    cards.sort();
    cards
}

fn text(cards: impl IntoIterator<Item = Card>) -> String {
    cards.into_iter().map(|card| card.to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn cards_are_conserved_after_every_turn_and_stepping_agrees_with_the_result() {
    let mut random = Random::new(1);
    for seed in 0..1500 {
        let (rules, deal) = (random.rules().with_limit(300).unwrap(), random.deal());
        let mut game = Game::seeded(&rules, &deal, seed, 9);
        let (result, deck) = (game.result(), sorted(SEATS.map(|seat| deal.hand(seat)).concat()));
        let (mut wars, mut deepest) = (0, 0);
        for number in 1..=result.turns() {
            let turn = game.step().unwrap();
            assert_eq!(turn.number(), number);
            (wars, deepest) = (wars + u64::from(turn.ties() > 0), turn.ties().max(deepest));
            let left_on_table = SEATS
                .map(|seat| if turn.taker().is_none() { turn.laid(seat) } else { &[] })
                .concat();
            let held = SEATS.into_iter().flat_map(|seat| game.hand(seat).chain(game.pile(seat)));
            assert_eq!(sorted(held.chain(left_on_table)), deck, "{rules} {deal}");
        }
        assert_eq!(
            (wars, deepest),
            (result.wars().first().copied().unwrap_or(0), result.deepest_war())
        );
        let ended = matches!(result.outcome(), Outcome::Win(_) | Outcome::Draw);
        assert_eq!(game.outcome(), ended.then_some(result.outcome()));
        assert_eq!(game.step().is_none(), ended, "stepping goes on past a cycle or the limit");
        assert_eq!(game.result(), result);
    }
}

#[test]
fn swapping_seats_swaps_the_result_under_symmetric_rules() {
    let mut random = Random::new(2);
    for _ in 0..4000 {
        use Pickup::*;
        let pickup =
            random.pick(&[Winner, Loser, WinnerPairs, LoserPairs, Natural, Sorted, Ascending]);
        let (rules, deal) =
            (random.rules().with_won(Won::Under).with_pickup(pickup), random.deal());
        let [first, second] = SEATS.map(|seat| deal.hand(seat));
        let (result, swapped) = (
            simulate_game(&rules, &deal),
            simulate_game(&rules, &Deal::new(&[second, first]).unwrap()),
        );
        let expected = match result.outcome() {
            Outcome::Win(seat) => Outcome::Win(SEATS[2 - seat.number()]),
            other => other,
        };
        assert_eq!(swapped.outcome(), expected, "{rules} {deal}");
        assert_eq!(
            (swapped.turns(), swapped.cards(), swapped.wars()),
            (result.turns(), result.cards(), result.wars())
        );
    }
}

#[test]
fn each_pick_up_order_keeps_the_suits() {
    for (pickup, hand) in [
        ("winner", "5S 2S 9S 5H 3H 4H"),
        ("loser", "5H 3H 4H 5S 2S 9S"),
        ("seat", "5H 3H 4H 5S 2S 9S"),
        ("winner-pairs", "5S 5H 2S 3H 9S 4H"),
        ("loser-pairs", "5H 5S 3H 2S 4H 9S"),
        ("seat-pairs", "5H 5S 3H 2S 4H 9S"),
        ("natural", "9S 4H 2S 3H 5S 5H"),
        ("sorted", "9S 5S 5H 4H 3H 2S"),
        ("ascending", "2S 3H 4H 5H 5S 9S"),
    ] {
        let mut game =
            Game::new(&parse(&format!("down=1,pickup={pickup}")), &parse("5H 3H 4H / 5S 2S 9S"));
        let turn = game.step().unwrap();
        assert_eq!(
            (text(turn.laid(Seat::FIRST).to_vec()), turn.ties(), turn.taker()),
            ("5H 3H 4H".into(), 1, Some(Seat::SECOND))
        );
        assert_eq!(turn.face_up(Seat::FIRST), [true, false, true]);
        assert_eq!(text(turn.game().hand(Seat::SECOND)), hand, "{pickup}");
    }
}

#[test]
fn a_side_pile_is_shuffled_only_when_a_card_is_needed() {
    let mut game = Game::new(&parse("won=shuffled-pile"), &parse("A K / 2 3 4 5"));
    game.step();
    game.step();
    assert_eq!(
        (text(game.hand(Seat::FIRST)), text(game.pile(Seat::FIRST))),
        (String::new(), "A 2 K 3".into())
    );
    game.step();
    assert_eq!(game.hand(Seat::FIRST).len(), 3);
}

#[test]
fn shuffled_pick_ups_are_uniform() {
    for (deal, orders) in [("9 / 2", 2), ("5H 9 / 5S 2", 24)] {
        let mut counts = std::collections::HashMap::new();
        for number in 0..24_000 {
            let mut game = Game::seeded(&parse("down=0,pickup=shuffled"), &parse(deal), 1, number);
            game.step();
            *counts.entry(text(game.hand(Seat::FIRST))).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), orders);
        assert_uniform(&counts.into_values().collect::<Vec<_>>(), orders - 1);
    }
}

#[test]
fn a_result_reads_as_a_line() {
    assert_eq!(
        simulate_game(&Rules::KRIG, &parse("A / 2")).to_string(),
        "player 1 wins: 1 turn, 1 card, 0 wars"
    );
    let cycle = simulate_game(&Rules::KRIG, &parse("A Q / 2 K J"));
    assert_eq!(cycle.to_string(), "cycle (lead-in 0, period 6): 6 turns, 6 cards, 0 wars");
}
