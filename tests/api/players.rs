//! Games of three to eight players, and the settings that count cards.

use rand::RngExt;
use warsim::*;

use crate::support::*;

fn play(rules: &str, deal: &str) -> GameResult {
    let (rules, deal) = (parse(rules), parse(deal));
    let result = simulate_game_seeded(&rules, &deal, 0, 0);
    assert_eq!(result, Game::seeded(&rules, &deal, 0, 0).result());
    result
}

fn held(result: &GameResult) -> Vec<u32> {
    result.seats().map(|seat| result.held(seat)).collect()
}

fn seat(number: usize) -> Seat {
    Seat::new(number).unwrap()
}

/// From 1337isnot1337/solved-conjectures.
#[test]
fn published_cycles_of_three_players() {
    let short = "15 7 16 8 1 22 17 9 / 10 2 23 18 11 19 12 3 / 4 20 13 5 21 14 6";
    assert_eq!(play("pickup=sorted", short).outcome(), Outcome::Cycle { lead_in: 0, period: 90 });
    let long = "35 1 2 36 24 3 25 4 5 43 37 6 38 7 8 / 26 9 10 44 11 39 40 27 12 41 13 28 29 14 15 / \
        16 30 31 17 18 32 19 20 33 21 22 42 23 34";
    assert_eq!(play("krig", long).outcome(), Outcome::Cycle { lead_in: 0, period: 19_320 });
}

/// As measured with kevinabrandon/kbWar at fce823e, and abitwise/war-card-game at d662d20.
#[test]
fn mean_lengths_are_those_of_other_simulators() {
    for (rules, means, error) in [
        ("pickup=shuffled,short=last-card", &[270.8, 287.8, 289.9, 289.1][..], 1.1f64),
        ("down=1,won=shuffled-pile", &[434.0, 448.0, 447.0], 3.5),
    ] {
        for (players, theirs) in (2..).zip(means) {
            let dealer = Dealer::default().with_players(players).unwrap();
            let stats = run(&Batch::new(100_000).seed(1).rules(parse(rules)).dealer(dealer));
            let ours = stats.mean_turns().unwrap();
            let apart = (ours.value() - theirs).abs() / error.hypot(ours.standard_error().unwrap());
            assert!(apart < 3.0, "{rules}, {players} players: {ours} and {theirs}");
        }
    }
}

#[test]
fn the_settings_that_count_cards() {
    for (rules, deal, turns, cards) in [
        ("war=none,pickup=seat", "3 2 7 / 5 2 2", 10, [6, 0]),
        ("won=aside,war=none", "Q 4 9 6 / J 4 3 T", 4, [5, 3]),
        ("pickup=sorted,limit=4,at-limit=count", "9 8 2 7 / 3 4 6 5", 4, [6, 2]),
        ("won=aside", "9 5 2 / 3 5 4", 2, [3, 1]),
    ] {
        let result = play(rules, deal);
        assert_eq!((result.outcome().winner(), result.turns()), (Some(Seat::FIRST), turns));
        assert_eq!(held(&result), cards, "{rules}");
    }
    assert_eq!(play("limit=2,at-limit=count", "9 2 / 3 4").outcome(), Outcome::Draw);
    assert_eq!(held(&play("limit=1", "9 2 / 3 4")), [3, 1]);
}

#[test]
fn an_endless_deal_is_counted_at_the_highest_limit_without_playing_up_to_it() {
    let crowd = "15 7 16 8 1 22 17 9 / 10 2 23 18 11 19 12 3 / 4 20 13 5 21 14 6";
    for (rules, deal, period) in [("krig", "A Q / 2 K J", 6), ("pickup=sorted", crowd, 90)] {
        let counted = |limit: u64| play(&format!("{rules},at-limit=count,limit={limit}"), deal);
        let limit = 1_000_000_000_000;
        let (far, near) = (counted(limit), counted(limit % period + period));
        assert_eq!((far.turns(), far.cards()), (limit, limit));
        assert_eq!((far.outcome(), held(&far)), (near.outcome(), held(&near)));
    }
}

#[test]
fn a_result_gives_the_order_of_going_out() {
    let result = play("krig", "2 / 9 9 9 / 3 / 4 5");
    assert_eq!(result.outcome(), Outcome::Win(seat(2)));
    assert_eq!([1, 2, 3, 4].map(|it| result.went_out(seat(it))), [Some(1), None, Some(1), Some(3)]);
    assert_eq!((result.first_out(), held(&result)), (Some(1), vec![0, 7, 0, 0]));
    assert_eq!((result.went_out(seat(5)), result.held(seat(8))), (None, 0));
    assert_eq!(play("limit=1", "2 3 / 9 9 / 4 5").first_out(), None);
}

#[test]
fn cards_are_conserved_and_the_result_tells_what_stepping_shows() {
    let mut random = Random::new(11);
    for _ in 0..4000 {
        let (rules, deal) = (random.any_rules(), random.any_deal());
        let mut game = Game::seeded(&rules, &deal, 5, 6);
        let (result, seats) = (game.result(), deal.seats().collect::<Vec<_>>());
        let cards_of =
            |game: &Game, seat| game.hand(seat).chain(game.pile(seat)).collect::<Vec<_>>();
        let mut deck: Vec<_> = seats.iter().flat_map(|&seat| cards_of(&game, seat)).collect();
        deck.sort_unstable();
        let (mut out_in, mut is_broken_off) = (vec![None; seats.len()], false);
        while game.turns() < result.turns().min(300) {
            let turn = game.step().unwrap();
            is_broken_off = turn.taker().is_none() && rules.war() != War::None;
            let mut cards: Vec<_> =
                seats.iter().flat_map(|&it| cards_of(turn.game(), it)).collect();
            cards.extend(seats.iter().flat_map(|&seat| turn.laid(seat)).filter(|_| is_broken_off));
            cards.sort_unstable();
            assert_eq!(cards, deck, "{rules}, {deal}");
            for (out_in, &seat) in out_in.iter_mut().zip(&seats) {
                *out_in =
                    out_in.or(cards_of(turn.game(), seat).is_empty().then_some(turn.number()));
            }
        }
        // Two players' last war is shown before anyone gives up cards.
        if game.turns() == result.turns() && !(is_broken_off && seats.len() == 2) {
            assert_eq!(result.first_out(), out_in.iter().flatten().min().copied());
            for (&seat, out) in seats.iter().zip(&out_in) {
                let place =
                    |turn| 1 + out_in.iter().flatten().filter(|&&it| it < turn).count() as u32;
                assert_eq!(result.went_out(seat), out.map(place), "{rules}, {deal}");
                assert_eq!(result.held(seat) as usize, cards_of(&game, seat).len());
            }
        }
    }
}

#[test]
fn rotating_the_seats_rotates_the_result_under_symmetric_rules() {
    use Pickup::*;
    let mut random = Random::new(12);
    for _ in 0..4000 {
        let pickup =
            random.pick(&[Winner, Loser, WinnerPairs, LoserPairs, Natural, Sorted, Ascending]);
        let rules = random.any_rules().with_pickup(pickup);
        let rules = if rules.has_chance() { rules.with_won(Won::Under) } else { rules };
        let deal = random.any_deal();
        let mut hands: Vec<_> = deal.seats().map(|seat| deal.hand(seat)).collect();
        let (players, by) = (hands.len(), random.0.random_range(1..hands.len()));
        hands.rotate_right(by);
        let [plain, turned] =
            [&deal, &Deal::new(&hands).unwrap()].map(|deal| simulate_game(&rules, deal));
        let moved = |it: warsim::Seat| seat((it.number() - 1 + by) % players + 1);
        let outcome =
            plain.outcome().winner().map_or(plain.outcome(), |it| Outcome::Win(moved(it)));
        assert_eq!(
            (turned.outcome(), turned.turns(), turned.cards(), turned.wars(), turned.first_out()),
            (outcome, plain.turns(), plain.cards(), plain.wars(), plain.first_out()),
            "{rules}, {deal}"
        );
        for it in deal.seats() {
            assert_eq!(turned.held(moved(it)), plain.held(it));
            assert_eq!(turned.went_out(moved(it)), plain.went_out(it));
        }
    }
}

#[test]
fn rules_that_differ_in_later_seats_are_equal_only_for_two_players() {
    let (both, all) =
        (parse::<Rules>("classic,pickup1=seat,pickup2=seat"), parse("down=1,pickup=seat"));
    assert!(both != all && both.has_chance() && both.pickup(seat(3)) == Pickup::Shuffled);
    assert_eq!((both.for_players(2), both.for_players(2).has_chance()), (all, false));
    assert_ne!(both.for_players(3), all.for_players(3));
    assert_eq!(parse::<Rules>("pickup3=shuffled").for_players(2), Rules::KRIG);
    assert_eq!(play("pickup3=shuffled", "A Q / 2 K J"), play("krig", "A Q / 2 K J"));
    let mut random = Random::new(13);
    for _ in 0..3000 {
        let (rules, players) = (random.any_rules(), random.0.random_range(2..=8));
        assert_eq!(parse::<Rules>(&rules.to_string()), rules);
        let read = parse::<Rules>(&rules.for_players(players).to_string());
        assert_eq!(read.for_players(players), rules.for_players(players), "{rules:?}");
        assert!((1..=players).map(seat).all(|it| read.pickup(it) == rules.pickup(it)), "{rules:?}");
    }
}

#[test]
fn too_many_or_too_few_players_are_refused() {
    let card = [Card::new(5).unwrap()];
    assert_eq!(Deal::new(&[&card[..]; 9]).unwrap_err().kind(), ErrorKind::Limit);
    assert_eq!(Deal::new(&[&card[..]]).unwrap_err().kind(), ErrorKind::Invalid);
    assert!(Deal::deal_out(&[card[0]; 3], 4).unwrap_err().to_string().contains("only 3"));
    assert!(Deal::deal_out(&[card[0]; 3], 0).is_err());
    assert_eq!([0, 9].map(Seat::new), [None, None]);
}
