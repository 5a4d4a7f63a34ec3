//! Every public item and trait implementation that 1.2.0 added. `tests/api/serialize.rs` has those of
//! the feature `serde`.

use std::fmt::Display;
use std::hash::Hash;
use std::ops::ControlFlow::{self, Continue};
use std::rc::Rc;
use std::str::FromStr;

use warsim::{
    AtLimit, Batch, BatchGame, Card, Course, Courses, Deal, Dealer, Deck, Down, Error, Estimate,
    Game, Known, Pickup, Position, Progress, Rules, Seat, Short, Statistics, Suit, Turn, Upset,
    War, Won, simulate_batch, simulate_batch_by_turn,
};

use super::Plain;

implement! {
    [Plain + Copy + Eq + Hash]: Course;
    [Plain + Eq]: Courses, Game;
    [Display + FromStr<Err = Error>]: AtLimit, Dealer, Down, Pickup, Short, Suit, Upset, War, Won;
    [TryFrom<Position, Error = Error>]: Deal;
}

signatures! {
    Rules::PRESETS: &[(&str, Rules)];
    AtLimit::ALL: &[AtLimit];
    Pickup::ALL: &[Pickup];
    Short::ALL: &[Short];
    Upset::ALL: &[Upset];
    War::ALL: &[War];
    Won::ALL: &[Won];

    Seat::index: fn(Seat) -> usize;
    Deal::from_hands: fn(&[Vec<Card>]) -> Result<Deal, Error>;
    Deal::from_hands: fn(&[[Card; 2]]) -> Result<Deal, Error>;
    Dealer::from_position: fn(&Position, Known) -> Result<Dealer, Error>;
    Dealer::parse_hands_split: fn(&str, Option<&Deck>, &[usize]) -> Result<Dealer, Error>;
    Dealer::partly_known_hands: fn(&Dealer) -> Option<String>;

    Game::start: fn(&Game) -> &Position;
    Game::held: fn(&Game, Seat) -> u32;
    Game::course: fn(&Game) -> Result<Course, Error>;
    Course::lead_changes: fn(&Course) -> u64;
    Course::last_lead_change: fn(&Course) -> u64;
    Course::fewest_held: fn(&Course, Seat) -> u32;
    Course::most_held: fn(&Course, Seat) -> u32;

    Batch::course: fn(Batch, bool) -> Batch;
    Batch::get_course: fn(&Batch) -> bool;
    BatchGame::course: fn(&BatchGame) -> Option<&Course>;

    Statistics::strategy: fn(&Statistics) -> Option<&str>;
    Statistics::courses: fn(&Statistics) -> Option<&Courses>;
    Courses::mean_lead_changes: fn(&Courses) -> Option<Estimate>;
    Courses::mean_last_lead_change: fn(&Courses) -> Option<Estimate>;
    Courses::win_chance_once_up_to: fn(&Courses, u32) -> Option<Estimate>;
    Courses::win_chance_once_down_to: fn(&Courses, u32) -> Option<Estimate>;
    Estimate::interval: fn(&Estimate) -> Option<(f64, f64)>;
}

#[test]
fn what_was_const_still_is_and_a_cast_gives_the_same_number() {
    assert_eq!(const { Seat::SECOND.index() }, 1);
    assert_eq!(Pickup::Ascending as usize, 9);
}

#[test]
fn iterators_keep_their_traits() {
    fn last<T>(mut items: impl DoubleEndedIterator<Item = T> + Clone + Send + Sync) -> T {
        items.next_back().unwrap()
    }

    let game = Game::new(&Rules::KRIG, &"2 3 A / 9 8 7".parse().unwrap());
    let batch = Batch::new(1).continuing(&game, Known::Order).unwrap();
    let stats = simulate_batch(&batch.course(true)).unwrap();
    let courses = stats.courses().unwrap();
    assert_eq!(last::<(u64, u64)>(Courses::lead_changes(courses)), (1, 1));
    assert_eq!(last::<(u64, u64)>(Courses::last_lead_changes(courses)), (5, 1));
    assert_eq!(last::<(u32, u64, u64)>(Courses::by_most_held(courses)), (6, 1, 1));
    assert_eq!(last::<(u32, u64, u64)>(Courses::by_fewest_held(courses)), (1, 1, 1));
}

#[test]
fn only_the_callback_for_a_turn_and_its_state_must_be_send() {
    fn count_cards(cards: &mut usize, _: Turn<'_>, won: &mut [Card]) -> ControlFlow<()> {
        *cards += won.len();
        Continue(())
    }

    let game = Game::new(&Rules::KRIG, &"2 3 A / 9 8 7".parse().unwrap());
    let (unsendable, mut cards, mut done) = (Rc::new(()), 0, 0);
    let stats: Result<Statistics, Error> = simulate_batch_by_turn::<usize>(
        &Batch::new(1).continuing(&game, Known::Order).unwrap(),
        None::<&str>,
        count_cards,
        |_: &BatchGame, state: usize| {
            cards = state + Rc::weak_count(&unsendable);
            Continue(())
        },
        |progress: &Progress<'_>| {
            done = progress.done() + Rc::weak_count(&unsendable) as u64;
            Continue(())
        },
    );
    assert_eq!((2 * stats.unwrap().total_turns(), done), (cards as u64, 1));
}
