//! What is timed. A case is held to the one of the same name in the last release.

use std::cell::RefCell;
use std::hint::black_box;
use std::ops::ControlFlow::Continue;
use std::rc::Rc;

use warsim::*;

#[cfg(feature = "capi")]
use crate::c_api::CDeal;

/// Some tens of milliseconds of work on one thread.
pub struct Case {
    pub name: String,
    pub games: u64,
    /// The turns of one run. A cycle counts its lead-in and one period, and nothing for its proof.
    pub count_turns: Box<dyn Fn() -> u64>,
    pub run: Box<dyn Fn()>,
}

const KRIG: &str = "krig";
const PILES: &str = "won=shuffled-pile,short=last-card";

impl Case {
    pub fn of_batch(name: &str, batch: Batch) -> Result<Self, Error> {
        batch.check()?;
        let batch = batch.seed(1).threads(1);
        let (games, counted) = (batch.get_games(), batch.clone());
        let count_turns = Box::new(move || turns_of(&counted));
        let kept = RefCell::new(Simulator::new());
        let run =
            Box::new(move || drop(black_box(kept.borrow_mut().batch(&batch, Callbacks::new()))));
        Ok(Self { name: name.into(), games, count_turns, run })
    }

    /// `watch` plays so many games of `krig` from seed 1, with a callback that does nothing.
    fn of_watching(name: &str, watch: fn(u64)) -> Result<Self, Error> {
        let case = Self::of_batch(name, Batch::new(10_000))?;
        Ok(Self { run: Box::new(move || watch(case.games)), ..case })
    }

    /// `play` goes through the same deals of `krig` again and again, as a search does. There are
    /// enough of them that the CPU cannot learn their branches.
    fn of_deals<D: 'static>(
        name: &str,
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
        Ok(Self { name: name.into(), games: rounds * DEALS, count_turns, run })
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

fn halves(decks: &[Vec<u8>]) -> impl Iterator<Item = [&[u8]; 2]> {
    decks.iter().map(|deck| [&deck[..deck.len() / 2], &deck[deck.len() / 2..]])
}

fn on_kept_simulator(simulator: &mut Simulator, decks: &[Vec<u8>]) -> u64 {
    let mut turns = 0;
    let count = Callbacks::new().on_result(|_, result| {
        turns += result.turns();
        Continue(())
    });
    let batch = DealBatch::new(Rules::KRIG).threads(1);
    simulator.deals(&batch, halves(decks), count).expect("valid deals");
    turns
}

fn by_plain_function(decks: &[Vec<u8>]) -> u64 {
    let results = simulate_deals(&DealBatch::new(Rules::KRIG).threads(1), halves(decks));
    results.expect("valid deals").iter().map(GameResult::turns).sum()
}

/// `play` gets each deal's number too.
fn with_chance(deals: &[Deal], play: fn(&Deal, u64) -> GameResult) -> u64 {
    (0..).zip(deals).map(|(game, deal)| play(deal, game).turns()).sum()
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
    let kept = RefCell::new(Simulator::new());
    let mut cases = vec![
        Case::of_deals("simulate_game", 5, |deal| deal, one_by_one)?,
        #[cfg(feature = "capi")]
        Case::of_deals("simulate_game, from C", 5, CDeal::new, |deals| {
            deals.iter().map(CDeal::play).sum()
        })?,
        Case::of_deals(
            "simulate_game, classic",
            1,
            |deal| deal,
            |deals| with_chance(deals, |deal, _| simulate_game(&Rules::CLASSIC, deal)),
        )?,
        Case::of_deals(
            "simulate_game_seeded, classic",
            1,
            |deal| deal,
            |deals| {
                with_chance(deals, |deal, game| {
                    simulate_game_seeded(&Rules::CLASSIC, deal, 1, game)
                })
            },
        )?,
        Case::of_deals("own deals", 30, ranks_of, move |decks| {
            on_kept_simulator(&mut kept.borrow_mut(), decks)
        })?,
        Case::of_deals("own deals, by the plain function", 30, ranks_of, by_plain_function)?,
        Case::of_batch("krig, with its course", Batch::new(10_000).course(true))?,
        Case::of_watching("krig, by turn", watch)?,
        #[cfg(feature = "capi")]
        Case::of_watching("krig, by turn, from C", crate::c_api::watch)?,
    ];
    for (rules, games) in [
        (KRIG, 200_000),
        ("classic", 20_000),
        ("bataille", 100_000),
        ("codingame", 10_000),
        ("pyanitsa", 10_000),
        ("pickup=sorted", 50_000),
        ("down=rank", 100_000),
        ("limit=50", 100_000),
        (PILES, 20_000),
        ("war=all", 100_000),
        ("war=none,limit=1000", 5_000),
        ("won=aside", 200_000),
        ("limit=100,at-limit=count", 100_000),
    ] {
        cases.push(Case::of_batch(rules, Batch::new(games).rules(rules.parse()?))?);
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
    for (name, batch) in [
        ("13x3, bataille", batch(100, "bataille", "13x3", 2)),
        ("20x1, pickup=seat", batch(10_000, "pickup=seat", "20x1", 2)),
        ("4x4, pickup=shuffled", batch(100_000, "pickup=shuffled", "4x4", 2)),
        ("census of 4x4, bataille", census("4x4", 20_000_000, 300_000)),
        ("census of 9x1, bataille", census("9x1", 150_000, 30_000)),
        ("census of 10x1, bataille", census("10x1", 1_500_000, 50_000)),
        ("census of 11x1, bataille", census("11x1", 20_000_000, 20_000)),
        ("krig, 104 cards", batch(40_000, KRIG, "standard + standard", 2)),
        ("krig, four kings known", kings.map(|dealer| Batch::new(200_000).dealer(dealer))),
        ("krig, portable", Ok(Batch::new(25_000).kernel(Kernel::Portable))),
        ("krig, reference", Ok(Batch::new(3_000).kernel(Kernel::Reference))),
        ("10,000 continuations", odds(KRIG, Known::Holders)),
        ("10,000 continuations with piles", odds(PILES, Known::Order)),
        ("krig, 3 players", batch(10_000, KRIG, "standard", 3)),
        ("krig, 4 players", batch(10_000, KRIG, "standard", 4)),
        ("krig, 8 players", batch(10_000, KRIG, "standard", 8)),
        ("classic, 4 players", batch(5_000, "classic", "standard", 4)),
        (
            "krig, 4 players, portable",
            batch(10_000, KRIG, "standard", 4).map(|batch| batch.kernel(Kernel::Portable)),
        ),
    ] {
        cases.push(Case::of_batch(name, batch?)?);
    }
    Ok(cases)
}
