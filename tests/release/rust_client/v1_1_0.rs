//! Every public item and trait implementation that 1.1.0 added.

use std::fmt::Display;
use std::hash::Hash;
use std::io::{BufRead, Empty};
use std::ops::ControlFlow;
use std::rc::Rc;
use std::str::FromStr;

use warsim::{
    AsHands, AtLimit, Batch, Card, Deal, DealBatch, Dealer, Deck, Error, Estimate, Game,
    GameResult, Kernel, Known, Outcome, Position, RecordKind, Rules, Seat, Statistics, Turn, War,
    Won, parse_cards, parse_count, read_deals, simulate_batch, simulate_deals, simulate_deals_with,
};

use super::Plain;

implement! {
    [Plain + Copy + Eq + Hash]: AtLimit, Known, War;
    [Plain + Copy + Eq]: DealBatch;
    [Plain + Eq + Hash + Display + FromStr<Err = Error> + From<Deal>]: Position;
    [AsHands]: Deal, &Deal, [[u8; 2]; 3], [&[u8]; 2], &[Vec<u8>], Vec<Vec<u8>>, &Vec<Box<[u8]>>;
}

signatures! {
    parse_cards: fn(&str) -> Result<Vec<Card>, Error>;
    parse_count: fn(&str) -> Result<u64, Error>;
    simulate_deals: fn(&DealBatch, Vec<Deal>) -> Result<Vec<GameResult>, Error>;
    Error::deal_index: fn(&Error) -> Option<u64>;
    Error::line: fn(&Error) -> Option<u64>;
    Error::column: fn(&Error) -> Option<u64>;

    Deal::deal_out: fn(&[Card], usize) -> Result<Deal, Error>;
    Deal::parse_for: fn(&str, usize) -> Result<Deal, Error>;
    Deck::top_rank_name: fn(&Deck) -> String;
    Position::new: fn(&[&[Card]], &[&[Card]]) -> Result<Position, Error>;
    Position::hand: fn(&Position, Seat) -> &[Card];
    Position::pile: fn(&Position, Seat) -> &[Card];

    Rules::with_war: fn(Rules, War) -> Rules;
    Rules::with_at_limit: fn(Rules, AtLimit) -> Rules;
    Rules::war: fn(&Rules) -> War;
    Rules::at_limit: fn(&Rules) -> AtLimit;
    Rules::for_players: fn(Rules, usize) -> Rules;

    Dealer::parse_hands_for: fn(&str, Option<&Deck>, usize) -> Result<Dealer, Error>;
    Dealer::with_players: fn(Dealer, usize) -> Result<Dealer, Error>;
    Dealer::with_split: fn(Dealer, &[usize]) -> Result<Dealer, Error>;
    Dealer::held: fn(&Dealer, Seat) -> u32;
    Dealer::continues: fn(&Dealer) -> Option<(&Position, Known)>;

    Game::from_position: fn(&Rules, &Position, u64, u64) -> Result<Game, Error>;
    Game::position: fn(&Game) -> Position;
    Game::seed: fn(&Game) -> u64;
    Game::number: fn(&Game) -> u64;
    Game::last_turn: fn(&Game) -> Option<Turn<'_>>;
    Game::order_won: fn(&mut Game, &[Card]) -> Result<(), Error>;
    Game::to_bytes: fn(&Game) -> Vec<u8>;
    Game::from_bytes: fn(&[u8]) -> Result<Game, Error>;
    Turn::won: fn(&Turn<'static>) -> &'static [Card];
    Outcome::winner: fn(Outcome) -> Option<Seat>;
    GameResult::held: fn(&GameResult, Seat) -> u32;
    GameResult::went_out: fn(&GameResult, Seat) -> Option<u32>;
    GameResult::first_out: fn(&GameResult) -> Option<u64>;

    Batch::continuing: fn(Batch, &Game, Known) -> Result<Batch, Error>;
    Batch::get_games: fn(&Batch) -> u64;
    Batch::get_first_game: fn(&Batch) -> u64;
    Batch::get_seed: fn(&Batch) -> Option<u64>;
    Batch::get_rules: fn(&Batch) -> &Rules;
    Batch::get_dealer: fn(&Batch) -> &Dealer;
    Batch::get_threads: fn(&Batch) -> usize;
    Batch::get_kernel: fn(&Batch) -> Kernel;
    DealBatch::new: fn(Rules) -> DealBatch;
    DealBatch::seed: fn(DealBatch, u64) -> DealBatch;
    DealBatch::first_game: fn(DealBatch, u64) -> DealBatch;
    DealBatch::threads: fn(DealBatch, usize) -> DealBatch;
    DealBatch::kernel: fn(DealBatch, Kernel) -> DealBatch;

    Statistics::mean_first_out: fn(&Statistics) -> Option<Estimate>;
    Statistics::compares_sums: fn(&Statistics) -> bool;
    Statistics::has_records: fn(&Statistics, RecordKind) -> bool;
}

#[test]
fn what_was_const_still_is() {
    const RULES: Rules = Rules::KRIG.with_war(War::All).with_at_limit(AtLimit::Count);
    assert_eq!(const { (RULES.war(), RULES.at_limit()) }, (War::All, AtLimit::Count));
    assert!(matches!("war=all,at-limit=count".parse(), Ok(RULES)));
}

#[test]
fn variants_keep_the_numbers_that_a_cast_gives() {
    numbered! {
        Won: Under ShuffledPile Aside;
        War: Tied All None;
        AtLimit: Unfinished Count;
        Known: Order Holders;
        RecordKind: MostTurns MostCards FewestTurns FirstCycles LongestPeriods;
    }
}

#[test]
fn iterators_keep_their_traits() {
    fn count(seats: impl ExactSizeIterator<Item = Seat> + Send + Sync + 'static) -> usize {
        seats.len()
    }
    fn last<T>(mut items: impl DoubleEndedIterator<Item = T> + Clone + Send + Sync) -> T {
        items.next_back().unwrap()
    }
    fn read(source: impl BufRead) -> impl Iterator<Item = Result<Deal, Error>> {
        read_deals(source, Some(3_usize))
    }
    fn sendable(source: Empty) -> impl Iterator + Send + Sync {
        read_deals(source, None)
    }

    let dealer = Dealer::default().with_players(3).unwrap();
    let game = dealer.replay(&Rules::CLASSIC, 7, 0).unwrap();
    assert_eq!(count(Dealer::seats(&dealer)), 3);
    assert_eq!(count(Game::seats(&game)), 3);
    assert_eq!(count(Position::seats(&game.position())), 3);
    assert_eq!(count(GameResult::seats(&game.result())), 3);

    let stats = simulate_batch(&Batch::new(1).seed(7).rules(Rules::CLASSIC).dealer(dealer));
    let first_out = last::<(u64, u64)>(Statistics::first_outs(&stats.unwrap()));
    assert_eq!(first_out, (game.result().first_out().unwrap(), 1));
    assert_eq!(read(&b"A\nK\nQ\n"[..]).collect::<Vec<_>>(), ["A / K / Q".parse()]);
    assert!(sendable(Empty::default()).count() <= 1);
}

#[test]
fn own_deals_and_their_callbacks_may_borrow_and_need_not_be_send() {
    let (unsendable, mut indexes, mut done) = (Rc::new([[2, 3], [4, 5]]), Vec::new(), 0);
    let played: Result<u64, Error> = simulate_deals_with(
        &DealBatch::new(Rules::KRIG),
        (0..2).map(|_| *unsendable),
        |index: u64, _: &GameResult| {
            indexes.push((index, Rc::strong_count(&unsendable)));
            ControlFlow::Continue(())
        },
        |so_far: u64| {
            done = so_far + Rc::weak_count(&unsendable) as u64;
            ControlFlow::Continue(())
        },
    );
    assert_eq!((played, indexes, done), (Ok(2), vec![(0, 1), (1, 1)], 2));
}
