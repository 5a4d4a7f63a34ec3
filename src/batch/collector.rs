//! A dealer's games as work: the collector hands out ranges of them, counts them in order, and calls
//! the callbacks.

use std::ops::ControlFlow;
use std::thread;

use super::callbacks::{BatchGame, Callbacks, Listed, Progress, Stop, carry_on};
use super::chunk::{Chunk, FEWEST_GAMES, Games, MAX_LISTED_GAMES, Worker};
use super::feed::Feed;
use super::threads;
use crate::engine::cancel::Cancelled;
use crate::engine::played::Sink;
use crate::statistics::tally::Tally;
use crate::{Batch, Error, Statistics};

const MAX_COUNTED_GAMES: u64 = 1 << 18;

type OnState<'a, S> = &'a mut dyn FnMut(&BatchGame, S) -> ControlFlow<()>;

pub(super) struct Collector<'a, W, S> {
    batch: &'a Batch,
    statistics: Statistics,
    new_worker: &'a dyn Fn(&Statistics) -> W,
    callbacks: Callbacks<'a>,
    /// Takes each game with the state that the caller's code left for it.
    pub on_state: Option<OnState<'a, S>>,
    handed_out: u64,
    error: Option<Error>,
}

impl<'a, S, W: Worker<Load = Option<Box<Tally>>, Item = Listed<S>>> Collector<'a, W, S> {
    /// The `statistics` are the batch's before its first game.
    pub fn new(
        batch: &'a Batch,
        statistics: Statistics,
        new_worker: &'a dyn Fn(&Statistics) -> W,
        callbacks: Callbacks<'a>,
    ) -> Self {
        let (on_state, error) = (None, None);
        Self { batch, statistics, new_worker, callbacks, on_state, handed_out: 0, error }
    }

    pub fn play(mut self, new_thread: fn() -> thread::Builder) -> Result<Statistics, Error> {
        let threads = self.batch.threads;
        // A cancelled batch has its statistics too.
        let _ = threads::play(&mut self, threads, new_thread);
        self.error.map_or(Ok(self.statistics), Err)
    }

    fn lists_every_game(&self) -> bool {
        self.callbacks.on_game.is_some() || self.on_state.is_some() || self.batch.course
    }

    /// Games that are counted at a limit of 10^12 turns can fill 64 bits in seconds.
    fn require_room(&mut self, has_room: bool) -> Result<(), Cancelled> {
        if has_room {
            return Ok(());
        }
        let message = format!(
            "the cards of all the games would total more than {}: play fewer, or lower the limit",
            u64::MAX
        );
        self.error = Some(Error::limit(message));
        Err(Cancelled)
    }
}

impl<S, W: Worker<Load = Option<Box<Tally>>, Item = Listed<S>>> Feed for Collector<'_, W, S> {
    type Worker = W;

    fn new_worker(&self) -> W {
        (self.new_worker)(&self.statistics)
    }

    fn new_chunk(&self) -> Chunk<W> {
        if self.lists_every_game() {
            return Chunk::new(None, self.chunk_sizes().1);
        }
        Chunk::new(Some(Box::new(Tally::new(&self.batch.dealer))), FEWEST_GAMES)
    }

    fn games_left(&self) -> u64 {
        self.batch.games - self.handed_out
    }

    fn chunk_sizes(&self) -> (u64, u64) {
        let most = match self.on_state {
            // The caller's states may be large.
            Some(_) => FEWEST_GAMES,
            None if self.lists_every_game() => MAX_LISTED_GAMES,
            None => MAX_COUNTED_GAMES,
        };
        (FEWEST_GAMES, most)
    }

    fn fill(&mut self, _: &mut W::Load, most: u64) -> Games {
        // A long game takes many times longer beside others in the lanes. The first is played
        // alone, so that a run that is stopped and resumed always gets past the game it stopped at.
        let count = self.games_left().min(if self.handed_out == 0 { 1 } else { most });
        // It wraps once the last number has been handed out.
        let first = self.batch.first_game.wrapping_add(self.handed_out);
        self.handed_out += count;
        Games { first, count }
    }

    fn deliver(&mut self, listed: &mut Listed<S>) -> Result<(), Cancelled> {
        let (game, state) = match listed {
            Ok((game, state)) => (&*game, state.take()),
            Err(Stop::Cancelled) => return Err(Cancelled),
            Err(Stop::Failed(error)) => {
                self.error = Some(Error::clone(error));
                return Err(Cancelled);
            }
        };
        self.require_room(self.statistics.tally.has_room_for(game.result()))?;
        self.statistics.tally.record(game.played);
        if let (Some(courses), Some(course)) = (&mut self.statistics.courses, &game.course) {
            courses.record(course, game.result());
        }
        self.statistics.ranges[0].games += 1;
        self.callbacks.on_game.as_mut().map_or(Ok(()), |on_game| carry_on(on_game(game)))?;
        let wanted = self.on_state.as_mut().zip(state);
        wanted.map_or(Ok(()), |(on_state, state)| carry_on(on_state(game, state)))
    }

    fn unload(&mut self, tally: &W::Load, games: Games) -> Result<(), Cancelled> {
        if let Some(counted) = tally.as_ref().filter(|_| games.are_short()) {
            self.require_room(self.statistics.tally.can_take(counted))?;
            self.statistics.tally.merge(counted);
            self.statistics.ranges[0].games += games.count;
        }
        Ok(())
    }

    fn report(&mut self) -> Result<(), Cancelled> {
        let Some(on_progress) = &mut self.callbacks.on_progress else { return Ok(()) };
        carry_on(on_progress(&Progress { statistics: &self.statistics, total: self.batch.games }))
    }
}
