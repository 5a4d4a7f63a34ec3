//! Games in progress to and from bytes.

use rand::RngExt;
use rand::seq::SliceRandom;
use warsim::*;

use crate::stored::{assert_refuses_harm, numbers};
use crate::support::*;

fn restored(game: &Game) -> Game {
    Game::from_bytes(&game.to_bytes()).unwrap()
}

/// All that a caller can see of a game, short of playing it out.
fn view(game: &Game) -> String {
    let turn = game.last_turn().map(|turn| {
        let face_up: Vec<_> = game.seats().map(|seat| turn.face_up(seat)).collect();
        format!("{turn:?} {face_up:?} {:?}", turn.won())
    });
    let (seed, number, outcome) = (game.seed(), game.number(), game.outcome());
    format!("{game:?} {seed} {number} {} {outcome:?} {turn:?}", game.position())
}

#[test]
fn a_game_restored_at_any_turn_goes_on_identically() {
    let mut random = Random::new(1);
    let (mut ended, mut with_chance) = (0, 0);
    for _ in 0..700 {
        let mut game = random.game_in_progress();
        let mut copy = restored(&game);
        with_chance += u32::from(game.rules().has_chance());
        for _ in 0..25 {
            assert_eq!(view(&copy), view(&game));
            let mut won = game.last_turn().map_or(Vec::new(), |turn| turn.won().to_vec());
            if random.0.random_ratio(1, 8) {
                won.shuffle(&mut random.0);
                assert_eq!(copy.order_won(&won), game.order_won(&won));
            }
            if random.0.random_ratio(1, 4) {
                copy = restored(&copy);
            }
            assert_eq!(copy.step().is_some(), game.step().is_some());
        }
        assert_eq!((copy.result(), copy.to_bytes()), (game.result(), game.to_bytes()));
        assert_eq!(view(&restored(&game)), view(&game));
        ended += u32::from(game.outcome().is_some());
    }
    assert!((100..600).contains(&ended) && with_chance > 50, "{ended} {with_chance}");
}

#[test]
fn all_of_200_classic_games_are_restored_exactly() {
    for number in 0..200 {
        let mut game = Dealer::default().replay(&Rules::CLASSIC, 7, number).unwrap();
        let halfway = game.result().turns() / 2;
        while game.turns() < halfway && game.step().is_some() {}
        let mut copy = restored(&game);
        while game.step().is_some() {
            assert_eq!(copy.step().unwrap().game().position(), game.position());
        }
        assert_eq!(copy.outcome(), Some(game.result().outcome()));
    }
}

/// Every section of the format is in use here.
fn pinned_game() -> Game {
    let rules = parse("classic,pickup2=sorted,won=shuffled-pile,short=last-card");
    let mut game = Dealer::default().with_players(4).unwrap().replay(&rules, 7, 3).unwrap();
    while game.turns() < 60 {
        let won: Vec<_> = game.step().unwrap().won().iter().rev().copied().collect();
        if game.turns() == 50 {
            game.order_won(&won).unwrap();
        }
    }
    game
}

#[test]
fn a_version_1_save_opens_whole() {
    let bytes = include_bytes!("../data/four-players.wargame");
    let (opened, played) = (Game::from_bytes(bytes).unwrap(), pinned_game());
    assert_eq!((view(&opened), opened.result()), (view(&played), played.result()));
    assert_eq!((numbers(&played.to_bytes()), &played), (numbers(bytes), &opened));
}

#[test]
fn cut_off_and_damaged_saves_are_refused() {
    let bytes = pinned_game().to_bytes();
    assert_refuses_harm(&bytes, Game::from_bytes);
    let statistics = run(&Batch::new(1).seed(1)).to_bytes();
    assert!(
        Game::from_bytes(&statistics).unwrap_err().to_string().contains("but stored statistics")
    );
    assert!(Statistics::from_bytes(&bytes).unwrap_err().to_string().contains("but a saved game"));
}
