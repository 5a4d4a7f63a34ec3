//! Values read back from their text, and equal values play alike.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use rand::RngExt;
use warsim::*;

use crate::support::{Random, parse, run};

#[track_caller]
fn read_back<T: Display + FromStr<Err: Debug> + PartialEq + Debug>(value: &T) -> T {
    let read = parse(&value.to_string());
    assert_eq!(read, *value);
    read
}

/// Rules in which seats often share an order, since that is what a text may leave out.
fn rules_with_own_orders(random: &mut Random) -> Rules {
    let (mut rules, orders) = (random.any_rules(), [random.pickup(), random.pickup()]);
    for number in 1..=random.pick(&[0, 1, 2, 2, 2, 3, 7, 8]) {
        rules = rules.with_pickup_for(Seat::new(number).unwrap(), random.pick(&orders));
    }
    rules.with_limit(random.0.random_range(1..300)).unwrap()
}

#[test]
fn rules_decks_deals_and_positions_read_back_and_play_the_same_games() {
    let (mut random, mut positions) = (Random::new(17), [0; 9]);
    for players in (2..=8).cycle().take(1400) {
        let (rules, seed) = (rules_with_own_orders(&mut random), random.0.random());
        let deck = Deck::new(&random.cards()).unwrap();
        let dealer_of = |deck: &Deck| Dealer::shuffled(deck).with_players(players);
        let Ok(dealer) = dealer_of(&deck) else { continue };
        let (read_rules, read_dealer) = (read_back(&rules), dealer_of(&read_back(&deck)).unwrap());
        let deal = read_back(&dealer).deal(seed, 0).unwrap();
        let play = |rules, deal| simulate_game_seeded(rules, deal, seed, 0);
        assert_eq!(play(&read_rules, &read_back(&deal)), play(&rules, &deal));

        let batch = Batch::new(4).seed(seed).threads(1);
        let stats = run(&batch.clone().rules(rules).dealer(dealer.clone()));
        assert_eq!(run(&batch.clone().rules(read_rules).dealer(read_dealer)), stats);
        assert_eq!(run(&batch.rules(read_back(stats.rules())).dealer(dealer)), stats);

        let mut game = Game::seeded(&rules, &deal, seed, 0);
        for _ in 0..random.0.random_range(0..40) {
            game.step();
        }
        let (position, read_position) = (game.position(), read_back(&game.position()));
        assert_eq!(parse::<Position>(&format!("{position:#}")), position);
        if let Ok(from_here) = Game::from_position(&rules, &position, seed, 1) {
            let read = Game::from_position(&read_rules, &read_position, seed, 1).unwrap();
            assert_eq!((read.start(), read.result()), (&position, from_here.result()));
            positions[players] += u32::from(Deal::try_from(position).is_err());
        }
    }
    assert!(positions[2..].iter().all(|&that_are_no_deals| that_are_no_deals > 3), "{positions:?}");
}

#[test]
fn rules_that_leave_a_third_player_shuffling_say_so() {
    let rules: Rules = parse("classic,pickup1=seat,pickup2=seat");
    let three = Batch::new(200).seed(1).dealer(Dealer::default().with_players(3).unwrap());
    let cycles = |rules| run(&three.clone().rules(rules)).outcomes().cycles();
    assert_eq!([rules, read_back(&rules)].map(cycles), [0, 0]);
    assert!(cycles(rules.for_players(2)) > 100);
}

#[test]
fn settings_and_presets_are_listed_printed_and_parsed() {
    fn check<T>(name: &str, values: &[T], count: usize, set: fn(Rules, T) -> Rules)
    where
        T: Copy + Display + FromStr<Err = Error> + PartialEq + Debug,
    {
        assert_eq!(values.len(), count);
        for value in values {
            assert_eq!(
                parse::<Rules>(&format!("{name}={value}")),
                set(Rules::KRIG, read_back(value))
            );
            assert_eq!(parse::<T>(&format!("{value:^20}").to_uppercase()), *value);
        }
        assert!("other".parse::<T>().unwrap_err().to_string().contains("found `other`"));
    }
    check("down", &[Down::Count(0), Down::Count(u32::MAX), Down::Rank], 3, Rules::with_down);
    check("pickup", Pickup::ALL, 10, Rules::with_pickup);
    check("won", Won::ALL, 3, Rules::with_won);
    check("short", Short::ALL, 5, Rules::with_short);
    check("upset", Upset::ALL, 2, Rules::with_upset);
    check("war", War::ALL, 3, Rules::with_war);
    check("at-limit", AtLimit::ALL, 2, Rules::with_at_limit);
    assert_eq!(Rules::PRESETS.len(), 5);
    for (name, rules) in Rules::PRESETS {
        assert_eq!(read_back(rules).to_string(), *name);
    }
}

#[test]
fn every_card_reads_back() {
    let plain = (0..=127).map(|rank| Card::new(rank).unwrap());
    for card in plain.chain(Deck::standard().cards().iter().copied()) {
        assert_eq!(parse::<Card>(&format!("{card:#}")), read_back(&card));
    }
}

#[test]
fn a_decimal_comma_is_not_taken_for_thousands() {
    assert_eq!(parse_count("12,500,000"), Ok(12_500_000));
    for text in ["1,5e6", "1,0E3", "1,000,5e3", "1,5_0"] {
        assert_eq!(parse_count(text).unwrap_err().kind(), ErrorKind::Syntax, "{text}");
    }
}

#[test]
fn the_alternate_form_has_symbols_for_suits() {
    let position: Position = parse("QH joker + 10C / - / AS 2D 7");
    assert_eq!(format!("{position:#}"), "Q♥ joker + 10♣ / - / A♠ 2♦ 7");
    assert_eq!(
        format!("{:#} {:>#4}", parse::<Deal>("KC / 2S"), parse::<Card>("QH")),
        "K♣ / 2♠   Q♥"
    );
    for suit in [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades] {
        assert_eq!(parse::<Suit>(&format!("{suit:#}")), read_back(&suit));
    }
    assert_eq!("X".parse::<Suit>().unwrap_err().kind(), ErrorKind::Syntax);
}

#[test]
fn deals_come_from_vectors_and_from_positions() {
    let deal: Deal = parse("AS QH / 2C");
    let hands: Vec<Vec<Card>> = deal.seats().map(|seat| deal.hand(seat).to_vec()).collect();
    assert_eq!(deal.seats().map(Seat::index).collect::<Vec<_>>(), [0, 1]);
    assert_eq!(Deal::from_hands(&hands).as_ref(), Ok(&deal));
    assert_eq!(Deal::try_from(Position::from(deal.clone())), Ok(deal));
    let refusal = Deal::from_hands(&[hands[0].clone(), Vec::new()]).unwrap_err();
    assert!(refusal.to_string().contains("player 2 has no cards"));
}

#[test]
fn a_dealer_from_a_position_is_that_of_a_continued_game() {
    let position = parse("5 2 + 9 5 / - / - + 5 3 7");
    let game = Game::from_position(&parse("won=shuffled-pile"), &position, 0, 0).unwrap();
    assert_eq!(game.seats().map(|seat| game.held(seat)).collect::<Vec<_>>(), [4, 0, 3]);
    for known in [Known::Order, Known::Holders] {
        let dealer = Dealer::from_position(&position, known).unwrap();
        assert_eq!(&dealer, Batch::new(1).continuing(&game, known).unwrap().get_dealer());
        let refusal = Batch::new(1).dealer(dealer).check().unwrap_err();
        assert!(refusal.to_string().contains("player 1 has a side pile"));
        assert!(Dealer::from_position(&parse("A K / -"), known).is_err());
    }
}

#[test]
fn every_way_of_dealing_reads_back() {
    for text in [
        "shuffled deck standard + 2 jokers",
        "shuffled deck standard - 2C, 3 players",
        "shuffled deck 8x4, split 20,12",
        "shuffled deck standard, hands KC KD rest / rest",
        "shuffled deck 13x1, split 9,1,3, hands 1 2 rest / 7 rest / rest",
        "census of deck 3x4, 3 players",
        "fixed hands A A / 2 3 4",
        "fixed deal A Q / 2 K J",
        "fixed position - / A + 3 / 2",
        "shuffled position 2 A + 3 / K",
    ] {
        assert_eq!(read_back(&parse::<Dealer>(text)).to_string(), text);
    }
    for (text, cause) in [
        ("standard", "expected a dealer"),
        ("shuffled deck 2 3, 4", "after the comma"),
        ("shuffled deck standard, 9 players", "not 9"),
        ("shuffled deck standard, split 30,22, 3 players", "after the comma"),
        ("census of deck 3x4, hands 1 rest / rest", "after the comma"),
        ("fixed deal A K / -", "fewer than two players"),
    ] {
        assert!(text.parse::<Dealer>().unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn games_are_equal_if_they_go_on_alike() {
    let deal = parse("K 7 4 / 9 2 A");
    let mut game = Game::seeded(&Rules::CLASSIC, &deal, 0, 0);
    assert_ne!(game, Game::seeded(&Rules::CLASSIC, &deal, 1, 0));
    assert_ne!(game, Game::new(&Rules::KRIG, &deal));
    let (mut copy, mut won) = (game.clone(), game.step().unwrap().won().to_vec());
    assert_ne!(game, copy);
    copy.step();
    assert_eq!(game, copy);
    won.reverse();
    copy.order_won(&won).unwrap();
    assert_ne!(game, copy);
    assert_eq!(Game::from_bytes(&copy.to_bytes()), Ok(copy));
}

#[test]
fn rules_print_from_the_nearest_preset() {
    for (rules, printed) in [
        ("krig,pickup=shuffled", "classic,down=3"),
        ("down=0,pickup=sorted", "bataille,pickup=sorted"),
        ("down=1,pickup=shuffled,war=all", "classic,war=all"),
        ("classic,pickup=winner", "krig,down=1"),
        ("classic,pickup1=seat,pickup2=seat", "classic,pickup1=seat,pickup2=seat"),
    ] {
        assert_eq!(parse::<Rules>(rules).to_string(), printed);
    }
}
