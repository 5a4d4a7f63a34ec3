//! The fast engines. They give exactly the results of the referee in [`crate::game`].
//!
//! | Engine | Plays |
//! |---|---|
//! | `lanes` | 32 games of two players side by side, with vector instructions |
//! | `duel` | One game of two players: `simulate_game`, the portable path, a chunk's last games, and replays of long cycles |
//! | `crowd` | One game of three or more players, until two are left for the others to finish |
//!
//! Each file uses only those that come before it here:
//!
//! | Layer | Files |
//! |---|---|
//! | Instructions | `simd`, `bytes`, `chacha` |
//! | Tables | `runs`, `shuffle`, `spoils` |
//! | Rules and buffers | `recipe`, `pair` |
//! | Steps | `war`, `turns`, `stretch` |
//! | Finding cycles | `past`, `watch` |
//! | Engines | `duel`, `crowd`, `solo`, which takes one game through those two, and `lanes` |
//!
//! `supply` deals for the engines, and their `results` are counted or listed.

mod bytes;
mod chacha;
mod choice;
mod crowd;
mod duel;
mod lanes;
mod pair;
mod past;
mod recipe;
mod results;
mod runs;
mod shuffle;
mod simd;
mod solo;
mod spoils;
mod stretch;
mod supply;
mod turns;
mod war;
mod watch;

pub use choice::Kernel;
pub(crate) use results::Results;
#[cfg(feature = "gpu")]
pub(crate) use solo::play_deal;
pub use solo::{simulate_game, simulate_game_seeded};
pub(crate) use supply::{DealList, Source, Supply};

use crate::engine::cancel::{CancelCheck, Cancelled};
use crate::engine::played::{Dealt, Played};
use crate::game::chance::Chance;
use crate::game::plain;
use crate::game::snapshot::Snapshot;
use crate::{GameResult, Rules, Seat};
use lanes::Lanes;
use recipe::{Duel, Recipe};

/// One thread's engines.
pub(crate) struct Engines {
    pub rules: Rules,
    seed: u64,
    kernel: Kernel,
    lanes: Option<Lanes>,
}

impl Engines {
    /// Engines for any games, but fitted to those of this many `players`, on the buffers of `old`.
    pub fn new(
        rules: &Rules,
        players: usize,
        seed: u64,
        kernel: Kernel,
        old: Option<Self>,
    ) -> Self {
        let old = old.and_then(|old| old.lanes);
        let lanes = kernel.cpu().and_then(|cpu| Lanes::new(cpu, rules, players, seed, old));
        Self { rules: *rules, seed, kernel, lanes }
    }

    /// Plays all the games that `source` has.
    pub fn play(
        &mut self,
        source: &mut Source,
        sink: &mut Results,
        cancel: &mut CancelCheck,
    ) -> Result<(), Cancelled> {
        if let Some(lanes) = &mut self.lanes {
            return lanes.play(source, sink, cancel);
        }
        let (cpu, recipe) =
            (self.kernel.cpu(), &Recipe::new(&self.rules.for_players(2), Seat::BOTH));
        while let Some(dealt) = source.next() {
            sink.begin(&dealt);
            let result = if self.kernel == Kernel::Reference {
                self.on_referee(&dealt, cancel)?
            } else if let Some(sizes) = dealt.sizes.as_two_hands() {
                let mut chance = Chance::new(&recipe.rules, self.seed, dealt.game);
                let duel = Duel { cpu, recipe, upset_gap: dealt.upset_gap };
                duel.play_deal((dealt.row, sizes), chance.as_mut(), cancel)?
            } else {
                solo::play_dealt(cpu, &self.rules, self.seed, &dealt, cancel)?
            };
            let (game, strength) = (dealt.game, dealt.strength);
            sink.record(Played { seed: self.seed, game, strength, result });
        }
        Ok(())
    }

    fn on_referee(&self, dealt: &Dealt, cancel: &mut CancelCheck) -> Result<GameResult, Cancelled> {
        let (rules, mut game) = (&self.rules.for_players(dealt.sizes.players), Snapshot::BLANK);
        game.start(dealt.row, dealt.sizes);
        plain::result_of(rules, game, Chance::new(rules, self.seed, dealt.game), cancel)
    }
}
