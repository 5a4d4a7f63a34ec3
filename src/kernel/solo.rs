//! One game from its deal to its result, through whichever engines it needs.

use std::ops::ControlFlow::{self, Break, Continue};

use super::choice::Kernel;
use super::crowd::{self, Crowd};
use super::duel::{Duel, Play};
use super::pair::{Buffers, Seating};
use super::recipe::Recipe;
use super::simd::Native;
use crate::engine::cancel::{Cancelled, Pulse, to_the_end};
use crate::engine::played::Dealt;
use crate::game::chance::Chance;
use crate::game::proof::play_out;
use crate::game::referee::upset_gap;
use crate::game::snapshot::Snapshot;
use crate::{Deal, Game, GameResult, Rules, Seat};

/// Plays one deal to its outcome. It allocates nothing.
///
/// Under rules with chance this is the game that seed 0 and game number 0 give. For other seeds, and
/// for more speed with many deals, use [`simulate_deals`](crate::simulate_deals).
///
/// ```
/// use warsim::{Outcome, Rules, simulate_game};
///
/// let result = simulate_game(&Rules::KRIG, &"A Q / 2 K J".parse()?);
/// assert_eq!(result.outcome(), Outcome::Cycle { lead_in: 0, period: 6 });
/// # Ok::<(), warsim::Error>(())
/// ```
pub fn simulate_game(rules: &Rules, deal: &Deal) -> GameResult {
    let Some(sizes) = deal.0.sizes.as_two_hands() else { return with_more_players(rules, deal) };
    let recipe = &Recipe::new(&rules.for_players(2), Seat::BOTH);
    let upset_gap = upset_gap(rules, || deal.0.extremes());
    let mut chance = Chance::new(&recipe.rules, 0, 0);
    let duel = Duel { cpu: Kernel::Auto.cpu(), recipe, upset_gap };
    to_the_end(|pulse| duel.play_deal((deal.0.cards(), sizes), chance.as_mut(), pulse))
}

#[inline(never)]
fn with_more_players(rules: &Rules, deal: &Deal) -> GameResult {
    if !deal.0.is_deal() {
        return by_referee(rules, deal);
    }
    let (rules, game) = (&rules.for_players(deal.0.sizes.players), &mut Snapshot::of(&deal.0));
    let (upset_gap, mut chance) = (upset_gap(rules, || game.extremes()), Chance::new(rules, 0, 0));
    let solo = Solo { cpu: Kernel::Auto.cpu(), rules, upset_gap, chance: chance.as_mut(), game };
    to_the_end(|pulse| solo.finish(pulse))
}

/// For the start of a game from a position, which may be over already. Kept apart so that a real
/// deal needs no stack for it.
#[cold]
#[inline(never)]
fn by_referee(rules: &Rules, deal: &Deal) -> GameResult {
    Game::new(rules, deal).result()
}

/// Plays a game of any players and side piles without the lanes.
#[inline(never)]
pub(super) fn play_dealt(
    cpu: Option<Native>,
    rules: &Rules,
    seed: u64,
    dealt: &Dealt,
    pulse: &mut Pulse,
) -> Result<GameResult, Cancelled> {
    let rules = &rules.for_players(dealt.sizes.players);
    let (mut chance, upset_gap) = (Chance::new(rules, seed, dealt.game), dealt.upset_gap);
    let game = &mut const { Snapshot::BLANK };
    game.start(dealt.row, dealt.sizes);
    Solo { cpu, rules, upset_gap, chance: chance.as_mut(), game }.finish(pulse)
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
        pulse: &mut Pulse,
    ) -> Result<Thinned, Cancelled> {
        let Self { cpu, rules, upset_gap, .. } = *self;
        let chance = self.chance.as_deref_mut();
        let mut crowd = Crowd { cpu, rules, upset_gap, chance, pulse, buffers };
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
    fn thin_out_on_stack(&mut self, pulse: &mut Pulse) -> Result<Thinned, Cancelled> {
        self.thin_out(&mut crowd::blank_buffers(), pulse)
    }

    pub fn finish(mut self, pulse: &mut Pulse) -> Result<GameResult, Cancelled> {
        let thinned = match Seating::of(self.game) {
            Some(seating) => Continue(seating),
            None => self.thin_out_on_stack(pulse)?,
        };
        match thinned {
            Break(result) => Ok(result),
            Continue(seating) => self.duel(seating, pulse),
        }
    }

    /// Plays the rest of a game in which two players are left.
    #[inline(never)]
    pub fn duel(self, seating: Seating, pulse: &mut Pulse) -> Result<GameResult, Cancelled> {
        let (recipe, mut buffers) = (&Recipe::new(self.rules, seating.seats), Buffers::new());
        let pair = &mut buffers.pair().load(recipe, (self.game, seating));
        let play = Play { pair, counters: &mut self.game.counters, chance: self.chance };
        Duel { cpu: self.cpu, recipe, upset_gap: self.upset_gap }.start(play, seating, pulse)
    }
}
