//! A batch's settings can be made in any order, and what cannot go together is an error.

use rand::seq::SliceRandom;
use warsim::*;

use crate::support::*;

fn game_after_five_turns() -> Game {
    let mut game = Dealer::default().replay(&parse("limit=100"), 7, 0).unwrap();
    (0..5).for_each(|_| _ = game.step());
    game
}

#[test]
fn the_order_of_the_calls_does_not_matter() {
    let (mut random, game) = (Random::new(24), game_after_five_turns());
    let decks: [Deck; 3] = ["standard", "3x4", "8x4"].map(parse);
    let dealers: [Dealer; 5] = [
        "shuffled deck standard, 3 players",
        "shuffled deck standard, split 20,32",
        "shuffled deck 8x4, split 20,12",
        "census of deck 3x4",
        "fixed hands A A / 2 3 4",
    ]
    .map(parse);
    let mut valid = 0;
    for _ in 0..500 {
        let (deck, dealer) = (random.pick(&decks.each_ref()), random.pick(&dealers.each_ref()));
        let (rules, start) = (
            random.any_rules(),
            random.pick(&[&Batch::new(9), &Batch::census(&decks[1]).unwrap()]).clone(),
        );
        let mut calls: [&dyn Fn(Batch) -> Batch; 6] = [
            &|batch| batch.deck(deck),
            &|batch| batch.dealer(dealer.clone()),
            &|batch| batch.rules(rules),
            &|batch| batch.games(5),
            &|batch| batch.first_game(2),
            &|batch| batch.continuing(&game, Known::Holders).unwrap(),
        ];
        calls.shuffle(&mut random.0);
        let calls = &mut calls[..random.pick(&[2, 3, 4])];
        let [one, other] = [(); 2].map(|()| {
            calls.shuffle(&mut random.0);
            calls.iter().fold(start.clone(), |batch, call| call(batch))
        });
        assert_eq!((&one, one.check()), (&other, other.check()));
        valid += u32::from(one.check().is_ok());
    }
    assert!((100..400).contains(&valid), "{valid}");
}

#[test]
fn a_deck_keeps_the_players_the_split_and_the_census() {
    let dealer_with = |dealer: &str, deck: &str| {
        let batch = Batch::new(1).dealer(parse(dealer)).deck(&parse(deck));
        batch.check().map(|()| batch.get_dealer().to_string())
    };
    let three = dealer_with("shuffled deck standard, 3 players", "8x4");
    assert_eq!(three.unwrap(), "shuffled deck 8x4, 3 players");
    let split = dealer_with("shuffled deck standard, split 20,32", "13x4");
    assert_eq!(split.unwrap(), "shuffled deck 13x4, split 20,32");
    let census = Batch::census(&parse("3x4")).unwrap().deck(&parse("3x2"));
    assert_eq!(census, Batch::census(&parse("3x2")).unwrap());
    assert_eq!(
        census.dealer(Dealer::shuffled(&parse("3x2"))).check().unwrap_err().kind(),
        ErrorKind::Invalid
    );
    for dealer in ["shuffled deck standard, split 20,32", "census of deck 3x4", "fixed hands A / 2"]
    {
        assert_eq!(dealer_with(dealer, "8x4").unwrap_err().kind(), ErrorKind::Invalid, "{dealer}");
    }
}

#[test]
fn rules_keep_the_lowered_limit_of_a_game_that_is_continued() {
    let batch = Batch::new(1).continuing(&game_after_five_turns(), Known::Order).unwrap();
    assert_eq!(batch.get_rules().limit(), 95);
    assert_eq!(
        *batch.clone().rules(parse("down=1,limit=50")).get_rules(),
        parse("down=1,limit=45")
    );
    for conflict in [batch.clone().rules(parse("limit=5")), batch.dealer(Dealer::default())] {
        assert_eq!(simulate_batch(&conflict).unwrap_err().kind(), ErrorKind::Invalid);
    }
}

#[test]
fn what_the_gpu_cannot_play_is_refused_in_every_build_before_it_is_opened() {
    let (batch, go_on) = (Batch::new(1).kernel(Kernel::Gpu), std::ops::ControlFlow::Continue(()));
    let refuses = |error: Option<Error>, cause: &str| {
        let error = error.unwrap();
        assert!(error.kind() == ErrorKind::Invalid && error.to_string().contains(cause), "{error}");
    };
    for (dealer, cause) in [
        ("shuffled deck standard, 3 players", "more than two players"),
        ("fixed hands A A / 2 3 4", "known hands"),
        ("fixed deal A A / 2 3 4", "continue a game"),
        ("shuffled deck standard, hands A rest / K rest", "known hands"),
        ("shuffled deck 13x5", "more than 64 cards"),
    ] {
        refuses(batch.clone().dealer(parse(dealer)).check().err(), cause);
    }
    refuses(batch.clone().course(true).check().err(), "course");
    let by_turn =
        simulate_batch_by_turn(&batch, None, move |(), _, _| go_on, |_, ()| go_on, |_| go_on);
    refuses(by_turn.err(), "after each turn");
    let own = DealBatch::new(Rules::KRIG).kernel(Kernel::Gpu);
    refuses(simulate_deals(&own, [[[2], [3]]]).err(), "your own deals");
    let each_game = simulate_batch_with(&batch, Callbacks::new().on_game(|_| go_on));
    refuses(each_game.err(), if cfg!(feature = "gpu") { "each game" } else { "feature `gpu`" });
    #[cfg(not(feature = "gpu"))]
    refuses(Simulator::new().open_gpu().err(), "feature `gpu`");
}
