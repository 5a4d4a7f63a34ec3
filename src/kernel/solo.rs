//! One game from its deal to its result, through whichever engines it needs.

use std::ops::ControlFlow::{self, Break, Continue};

use super::choice::Kernel;
use super::crowd::{self, Crowd};
use super::pair::{Buffers, Seating};
use super::recipe::{Duel, Recipe};
use super::simd::Native;
use super::stretch::Play;
use crate::engine::cancel::{CancelCheck, Cancelled, to_the_end};
use crate::engine::played::Dealt;
use crate::game::chance::{Chance, fresh_seed_and_game};
use crate::game::proof::play_out;
use crate::game::referee::upset_gap;
use crate::game::snapshot::Snapshot;
use crate::{Deal, GameResult, Position, Rules, Seat};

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
    to_the_end(|cancel| play_deal(rules, &deal.0, (seed, game), cancel))
}

/// Plays one deal with the chance of a seed and a game number.
#[inline(always)]
pub(crate) fn play_deal(
    rules: &Rules,
    deal: &Position,
    (seed, game): (u64, u64),
    cancel: &mut CancelCheck,
) -> Result<GameResult, Cancelled> {
    let (cpu, upset_gap) = (Kernel::Auto.cpu(), upset_gap(rules, || deal.extremes()));
    let Some(sizes) = deal.sizes.as_two_hands() else {
        let (row, sizes, strength) = (&deal.ranks(), &deal.sizes, Default::default());
        return play_dealt(
            cpu,
            rules,
            seed,
            &Dealt { game, strength, row, sizes, upset_gap },
            cancel,
        );
    };
    let recipe = &Recipe::new(&rules.for_players(2), Seat::BOTH);
    let mut chance = Chance::new(&recipe.rules, seed, game);
    Duel { cpu, recipe, upset_gap }.play_deal((deal.cards(), sizes), chance.as_mut(), cancel)
}

/// Plays a game of any players and side piles without the lanes.
#[inline(never)]
pub(super) fn play_dealt(
    cpu: Option<Native>,
    rules: &Rules,
    seed: u64,
    dealt: &Dealt,
    cancel: &mut CancelCheck,
) -> Result<GameResult, Cancelled> {
    let rules = &rules.for_players(dealt.sizes.players);
    let (mut chance, upset_gap) = (Chance::new(rules, seed, dealt.game), dealt.upset_gap);
    let game = &mut const { Snapshot::BLANK };
    game.start(dealt.row, dealt.sizes);
    Solo { cpu, rules, upset_gap, chance: chance.as_mut(), game }.finish(cancel)
}

pub(super) struct Solo<'a> {
    pub cpu: Option<Native>,
    /// Those for the game's players.
    pub rules: &'a Rules,
    pub upset_gap: u8,
    pub chance: Option<&'a mut Chance>,
    pub game: &'a mut Snapshot,
}

/// The game's result, or else where the two who are left sit.
pub(super) type Thinned = ControlFlow<GameResult, Seating>;

impl Solo<'_> {
    /// Plays until the game is over, or only two players have cards.
    #[inline(always)]
    pub fn thin_out(
        &mut self,
        buffers: &mut crowd::Buffers,
        cancel: &mut CancelCheck,
    ) -> Result<Thinned, Cancelled> {
        let Self { cpu, rules, upset_gap, .. } = *self;
        let chance = self.chance.as_deref_mut();
        let mut crowd = Crowd { cpu, rules, upset_gap, chance, cancel, buffers };
        loop {
            if let Some(seating) = Seating::of(self.game) {
                return Ok(Continue(seating));
            } else if let Some(result) = play_out(&mut crowd, rules, self.game)? {
                return Ok(Break(result));
            }
        }
    }

    /// Kept apart so that a game of two needs no buffers for eight.
    #[inline(never)]
    fn thin_out_on_stack(&mut self, cancel: &mut CancelCheck) -> Result<Thinned, Cancelled> {
        self.thin_out(&mut crowd::blank_buffers(), cancel)
    }

    pub fn finish(mut self, cancel: &mut CancelCheck) -> Result<GameResult, Cancelled> {
        let thinned = match Seating::of(self.game) {
            Some(seating) => Continue(seating),
            None => self.thin_out_on_stack(cancel)?,
        };
        match thinned {
            Break(result) => Ok(result),
            Continue(seating) => self.duel(seating, cancel),
        }
    }

    /// Plays the rest of a game in which two players are left.
    #[inline(never)]
    pub fn duel(self, seating: Seating, cancel: &mut CancelCheck) -> Result<GameResult, Cancelled> {
        let (recipe, mut buffers) = (&Recipe::new(self.rules, seating.seats), Buffers::new());
        let pair = &mut buffers.pair().load(recipe, (self.game, seating));
        let play = Play { pair, counters: &mut self.game.counters, chance: self.chance };
        Duel { cpu: self.cpu, recipe, upset_gap: self.upset_gap }.start(play, seating, cancel)
    }
}
