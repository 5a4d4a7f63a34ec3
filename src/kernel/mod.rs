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
pub(crate) use solo::play_alone;
pub use solo::{simulate_game, simulate_game_seeded};
pub(crate) use supply::{DealList, Source, Supply};

use crate::Rules;
use crate::engine::cancel::{CancelCheck, Cancelled};
use crate::engine::played::{Dealt, Played};
use crate::game::chance::Chance;
use crate::game::plain;
use crate::game::snapshot::Snapshot;
use lanes::Lanes;

/// One thread's engines.
pub(crate) struct Engines {
    rules: Rules,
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
        while let Some(dealt) = source.next() {
            sink.begin(&dealt);
            let (Dealt { game, strength, row, sizes }, seed) = (dealt, self.seed);
            let result = if self.kernel == Kernel::Reference {
                let rules = &self.rules.for_players(sizes.players);
                let chance = Chance::new(rules, seed, game);
                plain::result_of(rules, Snapshot::of((row, sizes)), chance, cancel)
            } else {
                play_alone(self.kernel, &self.rules, (row, sizes), (seed, game), cancel)
            };
            sink.record(Played { seed, game, strength, result: result? });
        }
        Ok(())
    }
}
