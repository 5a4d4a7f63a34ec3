//! Positions as values, and games that start from them.

use warsim::*;

use crate::support::*;

fn cards(text: &str) -> Vec<Card> {
    parse_cards(text).unwrap()
}

#[test]
fn a_position_is_built_read_compared_and_printed() {
    let (hand, pile, other) = (cards("A Q"), cards("3 4"), cards("2 K"));
    let position = Position::new(&[&hand, &[], &[]], &[&pile, &[], &other]).unwrap();
    assert_eq!(position.to_string(), "A Q + 3 4 / - / - + 2 K");
    assert_eq!((position.hand(Seat::FIRST), position.pile(Seat::FIRST)), (&hand[..], &pile[..]));
    assert_eq!(position.hand(Seat::new(8).unwrap()), []);
    assert_eq!(position, parse("A Q + 3 4 / - / - + 2 K"));
    assert_ne!(position, parse("A Q 3 + 4 / - / - + 2 K"));
    let deal: Deal = parse("A Q / 2 K");
    assert_eq!(Position::new(&[&hand, &other], &[]).unwrap(), deal.into());
}

#[test]
fn impossible_positions_are_refused_with_their_cause() {
    let (one, many) = (&cards("AS")[..], &vec![Card::new(2).unwrap(); 65_537][..]);
    for (position, cause) in [
        (Position::new(&[one], &[]), "2 to 8 players, not 1"),
        (Position::new(&[one; 9], &[]), "2 to 8 players, not 9"),
        (Position::new(&[one; 3], &[one; 2]), "3 hands need 3 side piles or none, not 2"),
        (Position::new(&[one, many], &[]), "the limit is 256"),
        (Position::new(&[one, one], &[&many[..255], &[]]), "the limit is 256"),
        (Position::new(&[one, &[Card::new(1).unwrap()]], &[]), "cannot be mixed"),
    ] {
        let message = position.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_game_starts_only_where_its_rules_can_play_a_turn() {
    for (rules, position, cause) in [
        ("krig", "2 / 3 + 4", "player 2 has a side pile"),
        ("krig", "2 3 / - / -", "fewer than two players have cards"),
        ("won=shuffled-pile", "- / -", "fewer than two players have cards"),
        ("won=aside", "2 / - + 3 / 4", "player 2's hand is empty"),
    ] {
        let error = Game::from_position(&parse(rules), &parse(position), 0, 0).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Invalid);
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn without_chance_a_game_goes_on_from_its_position_as_it_would_have() {
    let mut random = Random::new(1);
    let mut compared = 0;
    for _ in 0..600 {
        let mut game = random.game_in_progress();
        let position = game.position();
        assert_eq!(parse::<Position>(&position.to_string()), position);
        if game.outcome().is_some() || game.rules().has_chance() {
            continue;
        }
        let mut anew = Game::from_position(game.rules(), &position, 5, 6).unwrap();
        assert_eq!((anew.turns(), anew.seed(), anew.number()), (0, 5, 6));
        for _ in 0..20 {
            let Some(turn) = game.step() else { break };
            assert_eq!(anew.step().unwrap().won(), turn.won());
            assert_eq!(anew.position(), game.position());
            compared += 1;
        }
    }
    assert!(compared > 1000);
}

#[test]
fn a_player_who_starts_without_cards_went_out_first() {
    let game = Game::from_position(&Rules::KRIG, &parse("A K / - / 2 / 3 4"), 0, 0).unwrap();
    let result = game.result();
    let places: Vec<_> = result.seats().map(|seat| result.went_out(seat)).collect();
    assert_eq!((places, result.first_out()), (vec![None, Some(1), Some(2), Some(3)], Some(0)));
}

#[test]
fn a_game_has_a_deal_only_if_it_started_from_one() {
    let deal_of = |start| {
        Game::from_position(&parse("won=shuffled-pile"), &parse(start), 0, 0).unwrap().deal()
    };
    assert_eq!(deal_of("5 2 / 9 5"), Some(parse("5 2 / 9 5")));
    assert_eq!((deal_of("5 2 + 9 / 5"), deal_of("5 2 / - / 9 5")), (None, None));
}
