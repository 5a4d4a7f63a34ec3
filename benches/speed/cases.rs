//! What is timed, and how fast each case has to be.

use std::hint::black_box;
use std::ops::ControlFlow::Continue;

use warsim::*;

/// Some tens of milliseconds of work on one thread.
pub struct Case {
    pub name: String,
    /// How many times as fast as the plain loop it must be, per turn.
    pub floor: f64,
    pub games: u64,
    /// A cycle counts its lead-in and one period, and nothing for its proof.
    pub turns: u64,
    pub run: Box<dyn Fn()>,
}

const KRIG: &str = "krig";
const PILES: &str = "won=shuffled-pile,short=last-card";
const OWN_DEALS: &str = "own deals";
const ODDS: &str = "10,000 continuations";
const ODDS_WITH_PILES: &str = "10,000 continuations with piles";

/// A case, another that it is compared with, and how many times as fast it must be, per turn.
pub const COMPARISONS: [(&str, &str, f64); 3] =
    [(OWN_DEALS, KRIG, 0.8), (ODDS, KRIG, 1.0 / 1.5), (ODDS_WITH_PILES, PILES, 1.0 / 1.5)];

impl Case {
    pub fn of_batch(name: &str, floor: f64, batch: Batch) -> Result<Self, Error> {
        let (batch, mut turns) = (batch.seed(1).threads(1), 0);
        let count = Callbacks::new().on_game(|game| {
            turns += game.result().turns();
            Continue(())
        });
        let games = simulate_batch_with(&batch, count)?.games();
        let run = Box::new(move || drop(black_box(simulate_batch(&batch))));
        Ok(Self { name: name.into(), floor, games, turns, run })
    }

    /// `play` goes through the same deals of `krig` again and again, as a search does. There are
    /// enough of them that the CPU cannot learn their branches.
    fn of_deals<D: 'static>(
        (name, floor): (&str, f64),
        rounds: u64,
        convert: impl Fn(Deal) -> D,
        play: impl Fn(&[D]) -> u64 + 'static,
    ) -> Result<Self, Error> {
        const DEALS: u64 = 4000;
        let dealer = Dealer::default();
        let deals: Vec<_> =
            (0..DEALS).map(|game| dealer.deal(1, game).map(&convert)).collect::<Result<_, _>>()?;
        let (games, turns) = (rounds * DEALS, rounds * play(&deals));
        let run =
            Box::new(move || (0..rounds).for_each(|_| _ = black_box(play(black_box(&deals)))));
        Ok(Self { name: name.into(), floor, games, turns, run })
    }
}

fn one_by_one(deals: &[Deal]) -> u64 {
    deals.iter().map(|deal| simulate_game(black_box(&Rules::KRIG), deal).turns()).sum()
}

fn ranks_of(deal: Deal) -> Vec<u8> {
    deal.seats().flat_map(|seat| deal.hand(seat)).map(|card| card.rank() as u8).collect()
}

fn all_at_once(decks: &[Vec<u8>]) -> u64 {
    let deals = decks.iter().map(|deck| [&deck[..deck.len() / 2], &deck[deck.len() / 2..]]);
    let results = simulate_deals(&DealBatch::new(Rules::KRIG).threads(1), deals);
    results.expect("valid deals").iter().map(GameResult::turns).sum()
}

/// The odds of a game after 20 turns.
fn odds(rules: &str, known: Known) -> Result<Batch, Error> {
    let mut game = Dealer::default().replay(&rules.parse()?, 1, 0)?;
    while game.turns() < 20 && game.step().is_some() {}
    Batch::new(10_000).continuing(&game, known)
}

pub fn all() -> Result<Vec<Case>, Error> {
    let mut cases = vec![
        Case::of_deals(("simulate_game", 1.25), 5, |deal| deal, one_by_one)?,
        Case::of_deals((OWN_DEALS, 5.6), 30, ranks_of, all_at_once)?,
    ];
    for (rules, floor, games) in [
        (KRIG, 7.2, 200_000),
        ("classic", 2.8, 20_000),
        ("bataille", 7.8, 100_000),
        ("codingame", 2.6, 10_000),
        ("pyanitsa", 2.6, 10_000),
        ("pickup=sorted", 2.0, 50_000),
        ("down=rank", 2.0, 100_000),
        ("limit=50", 2.0, 100_000),
        (PILES, 1.2, 20_000),
        ("war=all", 1.0, 100_000),
        ("war=none,limit=1000", 1.0, 5_000),
        ("won=aside", 1.0, 200_000),
        ("limit=100,at-limit=count", 1.0, 100_000),
    ] {
        cases.push(Case::of_batch(rules, floor, Batch::new(games).rules(rules.parse()?))?);
    }
    let bataille =
        |games, deck: &str| Ok(Batch::new(games).rules(Rules::BATAILLE).deck(&deck.parse()?));
    let census = Batch::census(&"4x4".parse()?)?.rules(Rules::BATAILLE).first_game(20_000_000);
    let players = |count| Ok(Batch::new(10_000).dealer(Dealer::default().with_players(count)?));
    for (name, floor, batch) in [
        ("13x3, bataille", 2.0, bataille(300, "13x3")),
        ("census of 4x4, bataille", 1.7, Ok(census.games(300_000))),
        ("krig, 104 cards", 6.0, Ok(Batch::new(40_000).deck(&"standard + standard".parse()?))),
        ("krig, portable", 1.0, Ok(Batch::new(25_000).kernel(Kernel::Portable))),
        (ODDS, 4.0, odds(KRIG, Known::Holders)),
        (ODDS_WITH_PILES, 1.0, odds(PILES, Known::Order)),
        ("krig, 4 players", 0.4, players(4)),
        ("krig, 8 players", 0.3, players(8)),
    ] {
        cases.push(Case::of_batch(name, floor, batch?)?);
    }
    Ok(cases)
}
