//! One game of two players: a [`stretch`](super::stretch) after another, between which the game's
//! [`Watch`] says how to go on.

use std::ops::ControlFlow::{Break, Continue};

use super::pair::{Buffers, Seating};
use super::recipe::Duel;
use super::stretch::Play;
use super::turns::Stop;
use super::watch::Watch;
use crate::GameResult;
use crate::engine::cancel::{CancelCheck, Cancelled};
use crate::game::chance::Chance;
use crate::game::result::Counters;
use crate::game::table::Ranked;

impl Duel<'_> {
    /// Plays a deal to its outcome. `cards` has one hand and then the other.
    #[inline(always)]
    pub fn play_deal(
        self,
        (cards, sizes): (&[impl Ranked], [u16; 2]),
        chance: Option<&mut Chance>,
        cancel: &mut CancelCheck,
    ) -> Result<GameResult, Cancelled> {
        let (mut buffers, mut counters) = (Buffers::new(), Counters::ZERO);
        let pair = &mut buffers.pair().deal(self.recipe, cards, sizes);
        self.start(Play { pair, counters: &mut counters, chance }, Seating::OF_TWO, cancel)
    }

    /// Plays a game to its outcome from the start of its buffers.
    #[inline(always)]
    pub fn start(
        self,
        play: Play,
        seating: Seating,
        cancel: &mut CancelCheck,
    ) -> Result<GameResult, Cancelled> {
        let stop = Stop::first(self.recipe, play.pair.start, play.pair.held().iter().sum());
        let mut watch = Watch::new(seating, play.pair.moment(play.counters));
        self.finish(play, &mut watch, stop, cancel)
    }

    /// Plays a game to its outcome. The next time to ask the watch is at `stop`.
    #[inline(always)]
    pub fn finish(
        self,
        mut play: Play,
        watch: &mut Watch,
        mut stop: Stop,
        cancel: &mut CancelCheck,
    ) -> Result<GameResult, Cancelled> {
        loop {
            if let Some(end) = self.play(&mut play, stop, cancel)? {
                return Ok(watch.result(self.recipe, end, play.counters));
            }
            match watch.look(self, play.pair, play.counters, cancel)? {
                Break(result) => return Ok(result),
                Continue(next) => stop = next,
            }
        }
    }
}
