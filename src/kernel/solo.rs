//! One game from its deal to its result, through whichever engines it needs.

use std::ops::ControlFlow::{self, Break, Continue};

use super::choice::Kernel;
use super::crowd::{self, Crowd};
use super::pair::{Buffers, Seating};
use super::recipe::{Duel, Recipe};
use super::simd::Native;
use super::stretch::Play;
use super::turns::Stop;
use super::watch::Watch;
use crate::engine::cancel::{CancelCheck, Cancelled, to_the_end};
use crate::game::chance::{Chance, fresh_seed_and_game};
use crate::game::proof::play_out;
use crate::game::referee::upset_gap;
use crate::game::result::Counters;
use crate::game::snapshot::{Cards, Snapshot};
use crate::game::table::Ranked;
use crate::{Deal, GameResult, Rules};

/// Plays one deal to its outcome. It allocates nothing.
///
/// Under rules with chance, each call takes a fresh seed from the system. To have the same game
/// again, use [`simulate_game_seeded`]. For many deals, [`simulate_deals`](crate::simulate_deals) is faster.
///
/// ```
/// use warsim::{Outcome, Rules, simulate_game};
///
/// let result = simulate_game(&Rules::KRIG, &"A Q / 2 K J".parse()?);
/// assert_eq!(result.outcome(), Outcome::Cycle { lead_in: 0, period: 6 });
/// # Ok::<(), warsim::Error>(())
/// ```
pub fn simulate_game(rules: &Rules, deal: &Deal) -> GameResult {
    let (seed, game) = fresh_seed_and_game(rules, deal);
    simulate_game_seeded(rules, deal, seed, game)
}

/// As [`simulate_game`], with the chance that game number `game` of `seed` has in a batch.
///
/// ```
/// use warsim::{Batch, Dealer, Rules, simulate_batch, simulate_game_seeded};
///
/// let result = simulate_game_seeded(&Rules::CLASSIC, &Dealer::default().deal(7, 3)?, 7, 3);
/// let stats = simulate_batch(&Batch::new(1).rules(Rules::CLASSIC).seed(7).first_game(3))?;
/// assert_eq!(result.turns(), stats.total_turns());
/// # Ok::<(), warsim::Error>(())
/// ```
pub fn simulate_game_seeded(rules: &Rules, deal: &Deal, seed: u64, game: u64) -> GameResult {
    to_the_end(|cancel| play_alone(Kernel::Auto, rules, deal.0.laid_out(), (seed, game), cancel))
}

/// Plays a game of any players and side piles without the lanes.
#[inline(never)]
pub(crate) fn play_alone(
    kernel: Kernel,
    rules: &Rules,
    cards @ (_, sizes): Cards<impl Ranked>,
    (seed, game): (u64, u64),
    cancel: &mut CancelCheck,
) -> Result<GameResult, Cancelled> {
    let rules = &rules.for_players(sizes.players);
    let (mut chance, upset_gap) = (Chance::new(rules, seed, game), upset_gap(rules, cards));
    let solo = Solo { cpu: kernel.cpu(), rules, upset_gap, chance: chance.as_mut() };
    match sizes.players {
        2 => solo.duel(cards, &mut { Counters::ZERO }, Seating::OF_TWO, cancel),
        _ => solo.play_crowd(&mut Snapshot::of(cards), cancel),
    }
}

pub(super) struct Solo<'a> {
    pub cpu: Option<Native>,
    /// Those for the game's players.
    pub rules: &'a Rules,
    pub upset_gap: u8,
    pub chance: Option<&'a mut Chance>,
}

impl Solo<'_> {
    /// Plays until the game has a result, or only two players have cards.
    #[inline(always)]
    pub fn thin_out(
        &mut self,
        game: &mut Snapshot,
        buffers: &mut crowd::Buffers,
        cancel: &mut CancelCheck,
    ) -> Result<ControlFlow<GameResult, Seating>, Cancelled> {
        let Self { cpu, rules, upset_gap, .. } = *self;
        let chance = self.chance.as_deref_mut();
        let mut crowd = Crowd { cpu, rules, upset_gap, chance, cancel, buffers };
        loop {
            if let Some(seating) = Seating::of(game) {
                return Ok(Continue(seating));
            } else if let Some(result) = play_out(&mut crowd, rules, game)? {
                return Ok(Break(result));
            }
        }
    }

    /// Kept apart so that a game of two needs no buffers for eight.
    #[inline(never)]
    fn play_crowd(
        mut self,
        game: &mut Snapshot,
        cancel: &mut CancelCheck,
    ) -> Result<GameResult, Cancelled> {
        match self.thin_out(game, &mut crowd::blank_buffers(), cancel)? {
            Break(result) => Ok(result),
            Continue(two) => self.duel((&game.ranks, &game.sizes), &mut game.counters, two, cancel),
        }
    }

    /// Plays the rest of a game in which two players are left.
    #[inline(always)]
    pub fn duel(
        self,
        cards @ (_, sizes): Cards<impl Ranked>,
        counters: &mut Counters,
        seating: Seating,
        cancel: &mut CancelCheck,
    ) -> Result<GameResult, Cancelled> {
        let (recipe, mut buffers) = (&Recipe::new(self.rules, seating.seats), Buffers::new());
        let pair = &mut buffers.pair().load(recipe, cards, seating);
        let (stop, start) = (Stop::first(recipe, 0, sizes.cards()), pair.moment(counters));
        let (duel, chance) =
            (Duel { cpu: self.cpu, recipe, upset_gap: self.upset_gap }, self.chance);
        duel.finish(Play { pair, counters, chance }, &mut Watch::new(seating, start), stop, cancel)
    }
}
