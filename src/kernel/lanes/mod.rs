//! The vector kernel: 32 games of two players in flight, each in a *lane*.
//!
//! One game at a time, a CPU guesses wrong at every war, and waits for its own stores before it can
//! read the next cards. With 32 games there is nothing to guess and always other work to do:
//!
//! ```text
//! give every lane a deal
//! while any lane has a game:
//!     step:
//!         compare  the top 16 cards of both hands, in every lane
//!         plan     the run of turns up to the first tie and that tie's war, 16 lanes at a time
//!         move     the cards that were won to the winners' tails
//!     shuffle or sort what the rules ask for
//!     for each lane that the step flagged:
//!         if its game is over, record it and take the next deal
//!         else serve it: fight a war that did not fit, or have its watch look at it
//! ```
//!
//! Here is one step under `down=1`, with a window of 8 cards in place of 16:
//!
//! ```text
//! player 0     9  4  K  7  2  Q  8  3
//! player 1     6  A  3  7  J  5  8  T
//! ties         .  .  .  1  .  .  1  .     compare
//! 0 wins       1  .  1  .  .  1  .  .
//! the run      1  1  1                    plan: the turns before the first tie,
//! the war               1  1  1           and the first pair up after it that is no tie
//!
//! player 0 gets 9 6 K 3 from the run, and then 7 2 Q 7 J 5 from the war      move
//! player 1 gets A 4
//! ```
//!
//! The head then moves on by six cards, and the next step starts at the two eights.
//!
//! `step` compares and moves, and `plan` plans. They keep their cards and tables in the `arena`, and
//! their numbers in `columns`. `games` starts and ends games, and `serve` does what a step cannot.
//! `openings` makes the first random words of the games.

mod arena;
mod columns;
mod games;
mod openings;
mod plan;
mod serve;
mod set;
mod step;

use super::recipe::Recipe;
use super::results::Results;
use super::runs::WINDOW;
use super::simd::{Native, Simd};
use super::supply::Source;
use crate::engine::cancel::{CancelCheck, Cancelled};
use crate::{Rules, Seat};
use arena::{Arena, LANES, Storage, write_tables};
use games::Games;
use set::LaneSet;
use step::step;

/// A step costs the same however many lanes are empty, so the last few games are played one by one.
const FEWEST_LANES: u32 = 12;

pub(super) struct Lanes {
    storage: Storage,
    games: Box<Games>,
}

impl Lanes {
    /// Lanes on the buffers of `old`, or `None` if there is no memory for new ones.
    pub fn new(
        cpu: Native,
        rules: &Rules,
        players: usize,
        seed: u64,
        old: Option<Self>,
    ) -> Option<Self> {
        let recipe = Recipe::new(&rules.for_players(players), Seat::BOTH);
        let (storage, games) = old.map(|old| (old.storage, old.games)).unzip();
        let mut storage = storage.or_else(Storage::new)?;
        write_tables(cpu, storage.arena(), &recipe);
        Some(Self { storage, games: Games::new(cpu, rules, recipe, seed, games)? })
    }

    /// Plays all the games that `source` has.
    pub fn play(
        &mut self,
        source: &mut Source,
        sink: &mut Results,
        cancel: &mut CancelCheck,
    ) -> Result<(), Cancelled> {
        let (arena, games) = (self.storage.arena(), &mut *self.games);
        if games.recipe.has_extras() || games.recipe.stride == 0 {
            games.cpu.enter(
                #[inline(always)]
                || play::<true>(arena, games, source, sink, cancel),
            )
        } else {
            games.cpu.enter(
                #[inline(always)]
                || play::<false>(arena, games, source, sink, cancel),
            )
        }
    }
}

/// Without `EXTRAS` the recipe [has none](Recipe::has_extras), and all wars have one stride.
#[inline(always)]
fn play<const EXTRAS: bool>(
    arena: &mut Arena,
    games: &mut Games,
    source: &mut Source,
    sink: &mut Results,
    cancel: &mut CancelCheck,
) -> Result<(), Cancelled> {
    // A copy of its own can stay in registers.
    let (cpu, recipe) = (games.cpu, games.recipe);
    let mut has_more = true;
    games.busy = LaneSet::default();
    loop {
        let flagged = if games.busy.len() >= FEWEST_LANES {
            cancel.count((LANES * WINDOW / 2) as u64)?;
            if EXTRAS && recipe.swaps.has_coins() {
                games.toss_coins();
            }
            let work = step::<EXTRAS>(cpu, &recipe, arena, &mut games.columns, &mut games.plan);
            if recipe.reorders {
                games.reorder(arena, work.wars);
            }
            if EXTRAS {
                games.shuffle_piles(arena, work.refills);
            }
            work.flagged.and(games.busy)
        } else if has_more {
            games.busy.others()
        } else {
            return games.finish_all(arena, sink, cancel);
        };
        for lane in flagged.lanes() {
            if games.busy.has(lane) && !games.record_if_over(arena, lane, sink, cancel)? {
                continue;
            }
            has_more = games.take_deal::<EXTRAS>(arena, lane, (source, sink), cancel)?;
        }
    }
}
