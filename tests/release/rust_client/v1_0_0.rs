//! Every public item and trait implementation of 1.0.0.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::ControlFlow;
use std::str::FromStr;

use warsim::{
    Batch, BatchGame, Callbacks, Card, Deal, Dealer, Deck, Down, Error, ErrorKind, Estimate, Game,
    GameRange, GameResult, Kernel, Outcome, Outcomes, Pickup, Progress, Record, RecordKind, Rules,
    Seat, Short, Statistics, Suit, Turn, Upset, Won, fresh_seed, simulate_batch,
    simulate_batch_with, simulate_game,
};

use super::Plain;

implement! {
    [Plain + Copy + Eq + Hash]: BatchGame, Down, ErrorKind, GameResult, Kernel, Outcome, Outcomes,
        Pickup, Record, RecordKind, Rules, Short, Upset, Won;
    [Plain + Copy + Ord + Hash]: Card, GameRange, Seat, Suit;
    [Plain + Copy + PartialEq]: Estimate;
    [Plain + Copy]: Progress<'_>, Turn<'_>;
    [Plain + Eq + Hash]: Deal, Dealer, Deck;
    [Plain + Eq]: Batch, Error, Statistics;
    [Plain]: Game;
    [Debug + Unpin]: Callbacks<'_>;
    [Default]: Callbacks<'_>, Dealer, Deck, Kernel, Rules;
    [Display]: Card, Deal, Dealer, Deck, Estimate, GameResult, Kernel, Outcome, Rules, Seat,
        Statistics, Suit;
    [FromStr<Err = Error>]: Card, Deal, Deck, Kernel, Rules;
    [std::error::Error]: Error;
}

signatures! {
    fresh_seed: fn() -> Result<u64, Error>;
    simulate_game: fn(&Rules, &Deal) -> GameResult;
    simulate_batch: fn(&Batch) -> Result<Statistics, Error>;
    simulate_batch_with: fn(&Batch, Callbacks<'_>) -> Result<Statistics, Error>;
    Error::kind: fn(&Error) -> ErrorKind;

    Seat::new: fn(usize) -> Option<Seat>;
    Seat::number: fn(Seat) -> usize;
    Card::new: fn(u32) -> Result<Card, Error>;
    Card::suited: fn(u32, Suit) -> Result<Card, Error>;
    Card::rank: fn(Card) -> u32;
    Card::suit: fn(Card) -> Option<Suit>;
    Deal::new: fn(&[&[Card]]) -> Result<Deal, Error>;
    Deal::hand: fn(&Deal, Seat) -> &[Card];
    Deal::label: fn(&Deal, Card) -> String;
    Deck::standard: fn() -> Deck;
    Deck::ranks: fn(u32, u32) -> Result<Deck, Error>;
    Deck::new: fn(&[Card]) -> Result<Deck, Error>;
    Deck::cards: fn(&Deck) -> &[Card];

    Rules::with_down: fn(Rules, Down) -> Rules;
    Rules::with_pickup: fn(Rules, Pickup) -> Rules;
    Rules::with_pickup_for: fn(Rules, Seat, Pickup) -> Rules;
    Rules::with_won: fn(Rules, Won) -> Rules;
    Rules::with_short: fn(Rules, Short) -> Rules;
    Rules::with_upset: fn(Rules, Upset) -> Rules;
    Rules::with_limit: fn(Rules, u64) -> Result<Rules, Error>;
    Rules::down: fn(&Rules) -> Down;
    Rules::pickup: fn(&Rules, Seat) -> Pickup;
    Rules::won: fn(&Rules) -> Won;
    Rules::short: fn(&Rules) -> Short;
    Rules::upset: fn(&Rules) -> Upset;
    Rules::limit: fn(&Rules) -> u64;
    Rules::has_chance: fn(&Rules) -> bool;
    Down::Count: fn(u32) -> Down;

    Dealer::shuffled: fn(&Deck) -> Dealer;
    Dealer::fixed_hands: fn(&Deal) -> Dealer;
    Dealer::parse_hands: fn(&str, Option<&Deck>) -> Result<Dealer, Error>;
    Dealer::census: fn(&Deck) -> Result<Dealer, Error>;
    Dealer::deck: fn(&Dealer) -> Deck;
    Dealer::hands: fn(&Dealer) -> Option<&Deal>;
    Dealer::census_size: fn(&Dealer) -> Option<u64>;
    Dealer::deal: fn(&Dealer, u64, u64) -> Result<Deal, Error>;
    Dealer::replay: fn(&Dealer, &Rules, u64, u64) -> Result<Game, Error>;

    Game::new: fn(&Rules, &Deal) -> Game;
    Game::seeded: fn(&Rules, &Deal, u64, u64) -> Game;
    Game::step: fn(&mut Game) -> Option<Turn<'_>>;
    Game::result: fn(&Game) -> GameResult;
    Game::outcome: fn(&Game) -> Option<Outcome>;
    Game::turns: fn(&Game) -> u64;
    Game::deal: fn(&Game) -> &Deal;
    Game::rules: fn(&Game) -> &Rules;
    Turn::number: fn(&Turn<'static>) -> u64;
    Turn::laid: fn(&Turn<'static>, Seat) -> &'static [Card];
    Turn::face_up: fn(&Turn<'static>, Seat) -> &'static [bool];
    Turn::game: fn(&Turn<'static>) -> &'static Game;
    Turn::ties: fn(&Turn<'static>) -> u32;
    Turn::taker: fn(&Turn<'static>) -> Option<Seat>;
    Outcome::Win: fn(Seat) -> Outcome;
    Outcome::name: fn(Outcome) -> &'static str;
    GameResult::outcome: fn(&GameResult) -> Outcome;
    GameResult::turns: fn(&GameResult) -> u64;
    GameResult::cards: fn(&GameResult) -> u64;
    GameResult::wars: fn(&GameResult) -> &[u64];
    GameResult::deepest_war: fn(&GameResult) -> u32;

    Kernel::name: fn(Kernel) -> &'static str;
    Batch::new: fn(u64) -> Batch;
    Batch::census: fn(&Deck) -> Result<Batch, Error>;
    Batch::games: fn(Batch, u64) -> Batch;
    Batch::first_game: fn(Batch, u64) -> Batch;
    Batch::seed: fn(Batch, u64) -> Batch;
    Batch::rules: fn(Batch, Rules) -> Batch;
    Batch::deck: fn(Batch, &Deck) -> Batch;
    Batch::dealer: fn(Batch, Dealer) -> Batch;
    Batch::threads: fn(Batch, usize) -> Batch;
    Batch::kernel: fn(Batch, Kernel) -> Batch;
    Batch::check: fn(&Batch) -> Result<(), Error>;
    Callbacks::new: fn() -> Callbacks<'static>;
    Progress::done: fn(&Progress<'static>) -> u64;
    Progress::total: fn(&Progress<'static>) -> u64;
    Progress::statistics: fn(&Progress<'static>) -> &'static Statistics;
    BatchGame::seed: fn(&BatchGame) -> u64;
    BatchGame::game: fn(&BatchGame) -> u64;
    BatchGame::hand_sum: fn(&BatchGame, Seat) -> u32;
    BatchGame::top_cards: fn(&BatchGame, Seat) -> u32;
    BatchGame::result: fn(&BatchGame) -> &GameResult;

    Statistics::merge: fn(&mut Statistics, &Statistics) -> Result<(), Error>;
    Statistics::rules: fn(&Statistics) -> &Rules;
    Statistics::dealer: fn(&Statistics) -> &Dealer;
    Statistics::ranges: fn(&Statistics) -> &[GameRange];
    Statistics::games: fn(&Statistics) -> u64;
    Statistics::outcomes: fn(&Statistics) -> Outcomes;
    Statistics::total_turns: fn(&Statistics) -> u64;
    Statistics::total_cards: fn(&Statistics) -> u64;
    Statistics::wars: fn(&Statistics) -> &[u64];
    Statistics::deepest_war: fn(&Statistics) -> u32;
    Statistics::min_turns: fn(&Statistics) -> Option<u64>;
    Statistics::max_turns: fn(&Statistics) -> Option<u64>;
    Statistics::mean_turns: fn(&Statistics) -> Option<Estimate>;
    Statistics::turns_deviation: fn(&Statistics) -> Option<f64>;
    Statistics::median_turns: fn(&Statistics) -> Option<u64>;
    Statistics::mode_turns: fn(&Statistics) -> Option<u64>;
    Statistics::turns_quantile: fn(&Statistics, f64) -> Option<u64>;
    Statistics::higher_sum_won: fn(&Statistics) -> u64;
    Statistics::lower_sum_won: fn(&Statistics) -> u64;
    Statistics::equal_sums: fn(&Statistics) -> u64;
    Statistics::records: fn(&Statistics, RecordKind) -> &[Record];
    Statistics::to_bytes: fn(&Statistics) -> Vec<u8>;
    Statistics::from_bytes: fn(&[u8]) -> Result<Statistics, Error>;
    Estimate::value: fn(&Estimate) -> f64;
    Estimate::standard_error: fn(&Estimate) -> Option<f64>;
    Outcomes::games: fn(&Outcomes) -> u64;
    Outcomes::wins: fn(&Outcomes, Seat) -> u64;
    Outcomes::draws: fn(&Outcomes) -> u64;
    Outcomes::cycles: fn(&Outcomes) -> u64;
    Outcomes::unfinished: fn(&Outcomes) -> u64;
    Outcomes::finished: fn(&Outcomes) -> u64;
    Outcomes::win_chance: fn(&Outcomes, Seat) -> Option<Estimate>;
    Outcomes::share: fn(&Outcomes, u64) -> Option<Estimate>;
    GameRange::seed: fn(&GameRange) -> u64;
    GameRange::first_game: fn(&GameRange) -> u64;
    GameRange::games: fn(&GameRange) -> u64;
    Record::seed: fn(&Record) -> u64;
    Record::game: fn(&Record) -> u64;
    Record::outcome: fn(&Record) -> Outcome;
    Record::turns: fn(&Record) -> u64;
    Record::cards: fn(&Record) -> u64;
}

#[test]
fn what_was_const_still_is() {
    const RULES: Rules = Rules::KRIG
        .with_down(Down::Rank)
        .with_pickup(Pickup::Loser)
        .with_pickup_for(Seat::SECOND, Pickup::Sorted)
        .with_won(Won::ShuffledPile)
        .with_short(Short::Reuse)
        .with_upset(Upset::Lowest);
    const fn face(card: Card) -> (u32, Option<Suit>) {
        (card.rank(), card.suit())
    }
    assert_eq!(
        const { (RULES.down(), RULES.pickup(Seat::FIRST), RULES.won(), RULES.short()) },
        (Down::Rank, Pickup::Loser, Won::ShuffledPile, Short::Reuse)
    );
    assert_eq!(const { (RULES.upset(), RULES.limit()) }, (Upset::Lowest, 1_000_000));
    assert_eq!(const { Seat::SECOND.number() }, 2);
    assert_eq!(face("QH".parse().unwrap()), (12, Some(Suit::Hearts)));
}

#[test]
fn constants_print_as_they_did_and_can_be_patterns() {
    let presets = [Rules::KRIG, Rules::CLASSIC, Rules::BATAILLE, Rules::CODINGAME, Rules::PYANITSA];
    assert_eq!(
        presets.map(|rules| rules.to_string()),
        ["krig", "classic", "bataille", "codingame", "pyanitsa"]
    );
    assert!(matches!(Rules::default(), Rules::KRIG));
    assert!(matches!([1, 2].map(Seat::new), [Some(Seat::FIRST), Some(Seat::SECOND)]));
    assert_eq!((Deck::default(), Kernel::default()), (Deck::standard(), Kernel::Auto));
    assert_eq!(Dealer::default(), Dealer::shuffled(&Deck::standard()));
    let outcomes = [
        Outcome::Win(Seat::FIRST),
        Outcome::Draw,
        Outcome::Cycle { lead_in: 0_u64, period: 6_u64 },
        Outcome::Unfinished,
    ];
    assert_eq!(outcomes.map(Outcome::name), ["win", "draw", "cycle", "unfinished"]);
}

#[test]
fn variants_keep_the_numbers_that_a_cast_gives() {
    numbered! {
        Suit: Clubs Diamonds Hearts Spades;
        ErrorKind: Syntax Limit Invalid Mismatch Overlap Truncated Damaged Newer System;
        Pickup: Winner Loser Seat WinnerPairs LoserPairs SeatPairs Natural Sorted Shuffled;
        Won: Under ShuffledPile;
        Short: Lose Draw LastCard Shorten Reuse;
        Upset: None Lowest;
        Kernel: Auto Portable;
        RecordKind: MostTurns MostCards FewestTurns FirstCycles;
    }
}

#[test]
fn iterators_keep_their_traits() {
    fn sized<T>(items: impl ExactSizeIterator<Item = T> + Clone + Send + Sync) -> usize {
        items.len()
    }
    fn last<T>(mut items: impl DoubleEndedIterator<Item = T> + Clone + Send + Sync) -> T {
        items.next_back().unwrap()
    }
    fn outlives_its_deal(deal: Deal) -> impl ExactSizeIterator<Item = Seat> + Send + Sync {
        Deal::seats(&deal)
    }

    let deal: Deal = "A Q / 2 K J".parse().unwrap();
    let game = Game::new(&Rules::KRIG, &deal);
    assert_eq!(sized::<Card>(Game::hand(&game, Seat::SECOND)), 3);
    assert_eq!(sized::<Card>(Game::pile(&game, Seat::SECOND)), 0);
    assert!(outlives_its_deal(deal).eq([Seat::FIRST, Seat::SECOND]));

    let census = Batch::census(&Deck::ranks(3, 4).unwrap()).unwrap().rules(Rules::BATAILLE);
    let stats = simulate_batch(&census).unwrap();
    assert_eq!(Some(last::<(u64, u64)>(Statistics::lengths(&stats)).0), stats.max_turns());
    assert!(last::<(u64, u64)>(Statistics::periods(&stats)).1 > 0);
    assert_eq!(last::<(i64, Outcomes)>(Statistics::by_sum_difference(&stats)).0, 8);
    assert_eq!(last::<(u32, Outcomes)>(Statistics::by_top_cards(&stats)).0, 4);
}

#[test]
fn callbacks_may_borrow_and_need_not_be_send() {
    let (mut done, games) = (0, std::rc::Rc::new(std::cell::Cell::new(0)));
    let callbacks = Callbacks::new()
        .on_progress(|progress: &Progress<'_>| {
            done = progress.done();
            ControlFlow::Continue(())
        })
        .on_game(|game: &BatchGame| {
            games.set(game.game() + 1);
            ControlFlow::Continue(())
        });
    simulate_batch_with(&Batch::new(50).seed(7), callbacks).unwrap();
    assert_eq!((done, games.get()), (50, 50));
}
