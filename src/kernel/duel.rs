//! One game of two players: a [`stretch`](super::stretch) after another, between which the game's
//! [`Watch`] says how to go on.

use std::ops::ControlFlow::{Break, Continue};

use super::recipe::Duel;
use super::stretch::Play;
use super::turns::Stop;
use super::watch::Watch;
use crate::GameResult;
use crate::engine::cancel::{CancelCheck, Cancelled};

impl Duel<'_> {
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
