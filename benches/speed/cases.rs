//! What is timed, and how fast each case has to be.

use std::hint::black_box;
use std::ops::ControlFlow::Continue;
use std::rc::Rc;

use warsim::*;

#[cfg(feature = "capi")]
use crate::c_api::CDeal;

/// Some tens of milliseconds of work on one thread.
pub struct Case {
    pub name: String,
    /// How many times as fast as the plain loop it must be, per turn.
    pub floor: f64,
    pub games: u64,
    /// The turns of one run. A cycle counts its lead-in and one period, and nothing for its proof.
    pub count_turns: Box<dyn Fn() -> u64>,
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
        batch.check()?;
        let batch = batch.seed(1).threads(1);
        let (games, counted) = (batch.get_games(), batch.clone());
        let count_turns = Box::new(move || turns_of(&counted));
        let run = Box::new(move || drop(black_box(simulate_batch(&batch))));
        Ok(Self { name: name.into(), floor, games, count_turns, run })
    }

    /// `watch` plays so many games of `krig` from seed 1, with a callback that does nothing.
    fn of_watching(name: &str, floor: f64, watch: fn(u64)) -> Result<Self, Error> {
        let case = Self::of_batch(name, floor, Batch::new(10_000))?;
        Ok(Self { run: Box::new(move || watch(case.games)), ..case })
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
        let round = Rc::new(move || play(black_box(&deals)));
        let counted = Rc::clone(&round);
        let count_turns = Box::new(move || rounds * counted());
        let run = Box::new(move || (0..rounds).for_each(|_| _ = black_box(round())));
        Ok(Self { name: name.into(), floor, games: rounds * DEALS, count_turns, run })
    }
}

fn turns_of(batch: &Batch) -> u64 {
    let mut turns = 0;
    let count = Callbacks::new().on_game(|game| {
        turns += game.result().turns();
        Continue(())
    });
    simulate_batch_with(batch, count).expect("a batch that was checked");
    turns
}

fn watch(games: u64) {
    let (batch, go_on) = (Batch::new(games).seed(1).threads(1), Continue(()));
    let idle = |(): &mut (), turn: Turn, won: &mut [Card]| {
        black_box((&turn, won));
        Continue(())
    };
    black_box(simulate_batch_by_turn(&batch, None, idle, |_, ()| go_on, |_| go_on)).expect("krig");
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
    if !cfg!(feature = "capi") {
        eprintln!("The cases that call the C API are left out: they need `--features capi`.");
    }
    let mut cases = vec![
        Case::of_deals(("simulate_game", 1.8), 5, |deal| deal, one_by_one)?,
        #[cfg(feature = "capi")]
        Case::of_deals(("simulate_game, from C", 1.6), 5, CDeal::new, |deals| {
            deals.iter().map(CDeal::play).sum()
        })?,
        Case::of_deals((OWN_DEALS, 4.5), 30, ranks_of, all_at_once)?,
        Case::of_batch("krig, with its course", 0.36, Batch::new(10_000).course(true))?,
        Case::of_watching("krig, by turn", 0.36, watch)?,
        #[cfg(feature = "capi")]
        Case::of_watching("krig, by turn, from C", 0.29, crate::c_api::watch)?,
    ];
    for (rules, floor, games) in [
        (KRIG, 4.4, 200_000),
        ("classic", 2.3, 20_000),
        ("bataille", 5.3, 100_000),
        ("codingame", 3.3, 10_000),
        ("pyanitsa", 2.8, 10_000),
        ("pickup=sorted", 2.2, 50_000),
        ("down=rank", 2.1, 100_000),
        ("limit=50", 1.8, 100_000),
        (PILES, 0.9, 20_000),
        ("war=all", 4.4, 100_000),
        ("war=none,limit=1000", 2.3, 5_000),
        ("won=aside", 1.0, 200_000),
        ("limit=100,at-limit=count", 2.9, 100_000),
    ] {
        cases.push(Case::of_batch(rules, floor, Batch::new(games).rules(rules.parse()?))?);
    }
    let batch = |games, rules: &str, deck: &str, players| {
        let dealer = Dealer::shuffled(&deck.parse()?).with_players(players)?;
        Ok(Batch::new(games).rules(rules.parse()?).dealer(dealer))
    };
    let census = |deck: &str, first_game, games| {
        Ok(Batch::census(&deck.parse()?)?
            .rules(Rules::BATAILLE)
            .first_game(first_game)
            .games(games))
    };
    let kings = Dealer::parse_hands("K K K K rest / rest", None);
    for (name, floor, batch) in [
        ("13x3, bataille", 3.9, batch(100, "bataille", "13x3", 2)),
        ("20x1, pickup=seat", 1.7, batch(10_000, "pickup=seat", "20x1", 2)),
        ("4x4, pickup=shuffled", 0.32, batch(100_000, "pickup=shuffled", "4x4", 2)),
        ("census of 4x4, bataille", 1.27, census("4x4", 20_000_000, 300_000)),
        ("census of 9x1, bataille", 0.64, census("9x1", 150_000, 30_000)),
        ("census of 10x1, bataille", 1.24, census("10x1", 1_500_000, 50_000)),
        ("census of 11x1, bataille", 0.61, census("11x1", 20_000_000, 20_000)),
        ("krig, 104 cards", 4.1, batch(40_000, KRIG, "standard + standard", 2)),
        ("krig, four kings known", 4.4, kings.map(|dealer| Batch::new(200_000).dealer(dealer))),
        ("krig, portable", 0.86, Ok(Batch::new(25_000).kernel(Kernel::Portable))),
        (ODDS, 4.3, odds(KRIG, Known::Holders)),
        (ODDS_WITH_PILES, 0.85, odds(PILES, Known::Order)),
        ("krig, 3 players", 1.33, batch(10_000, KRIG, "standard", 3)),
        ("krig, 4 players", 1.1, batch(10_000, KRIG, "standard", 4)),
        ("krig, 8 players", 0.82, batch(10_000, KRIG, "standard", 8)),
        ("classic, 4 players", 1.01, batch(5_000, "classic", "standard", 4)),
        (
            "krig, 4 players, portable",
            0.56,
            batch(10_000, KRIG, "standard", 4).map(|batch| batch.kernel(Kernel::Portable)),
        ),
    ] {
        cases.push(Case::of_batch(name, floor, batch?)?);
    }
    Ok(cases)
}
