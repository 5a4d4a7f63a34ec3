//! A dealer's games as work: the collector hands out ranges of them, counts them in order, and calls
//! the callbacks.

use super::callbacks::{Callbacks, Listed, Progress, carry_on};
use super::chunk::{Chunk, FEWEST_GAMES, Games, MAX_LISTED_GAMES, Worker};
use super::feed::Feed;
use super::threads::Pool;
use crate::engine::cancel::{Cancelled, Stop};
use crate::statistics::tally::Tally;
use crate::{Batch, Error, Statistics};

const MAX_COUNTED_GAMES: u64 = 1 << 18;

/// Makes a worker for the games that the statistics are to count.
type Fit<'a, W> = &'a dyn Fn(&Statistics, Option<W>) -> W;

pub(super) struct Collector<'a, W, S> {
    batch: &'a Batch,
    statistics: Statistics,
    fit: Fit<'a, W>,
    callbacks: Callbacks<'a, Statistics, S>,
    has_states: bool,
    handed_out: u64,
    error: Option<Error>,
}

impl<'a, S, W: Worker<Load = Option<Box<Tally>>, Item = Listed<S>>> Collector<'a, W, S> {
    /// The `statistics` are the batch's before its first game.
    pub fn new(
        batch: &'a Batch,
        statistics: Statistics,
        fit: Fit<'a, W>,
        callbacks: Callbacks<'a, Statistics, S>,
    ) -> Self {
        Self { batch, statistics, fit, callbacks, has_states: false, handed_out: 0, error: None }
    }

    /// Says that each game carries a state of the caller's.
    pub fn with_states(self) -> Self {
        Self { has_states: true, ..self }
    }

    pub fn play(mut self, pool: &mut Pool<W>) -> Result<Statistics, Error> {
        let threads = self.batch.get_threads();
        // A cancelled batch has its statistics too.
        let _ = pool.play(&mut self, threads);
        self.error.map_or(Ok(self.statistics), Err)
    }

    fn lists_every_game(&self) -> bool {
        let Callbacks { on_game, on_state, .. } = &self.callbacks;
        on_game.is_some() || on_state.is_some() || self.has_states || self.batch.get_course()
    }

    fn fail(&mut self, error: Error) -> Cancelled {
        self.error = Some(error);
        Cancelled
    }
}

impl<S, W: Worker<Load = Option<Box<Tally>>, Item = Listed<S>>> Feed for Collector<'_, W, S> {
    type Worker = W;

    fn fit_worker(&self, old: Option<W>) -> W {
        (self.fit)(&self.statistics, old)
    }

    fn fit_chunk(&self, chunk: &mut Chunk<W>) {
        let (tally, is_listed) = (&self.statistics.tally, self.lists_every_game());
        chunk.list.clear(if is_listed { self.chunk_sizes().1 } else { FEWEST_GAMES });
        chunk.load.take_if(|old| is_listed || !old.has_shape_of(tally));
        if !is_listed {
            chunk.load.get_or_insert_with(|| Box::new(Tally::new(self.statistics.dealer())));
        }
    }

    fn games_left(&self) -> u64 {
        self.batch.get_games() - self.handed_out
    }

    fn chunk_sizes(&self) -> (u64, u64) {
        let most = match (self.has_states, self.lists_every_game()) {
            // The caller's states may be large.
            (true, _) => FEWEST_GAMES,
            (false, true) => MAX_LISTED_GAMES,
            (false, false) => MAX_COUNTED_GAMES,
        };
        (FEWEST_GAMES, most)
    }

    fn fill(&mut self, _: &mut W::Load, most: u64) -> Games {
        // A long game takes many times longer beside others in the lanes. The first is played
        // alone, so that a run that is stopped and resumed always gets past the game it stopped at.
        let count = self.games_left().min(if self.handed_out == 0 { 1 } else { most });
        // It wraps once the last number has been handed out.
        let first = self.batch.get_first_game().wrapping_add(self.handed_out);
        self.handed_out += count;
        Games { first, count }
    }

    fn deliver(&mut self, listed: &mut Listed<S>) -> Result<(), Cancelled> {
        let (game, state) = match listed {
            Ok((game, state)) => (&*game, state.take()),
            Err(Stop::Cancelled) => return Err(Cancelled),
            Err(Stop::Failed(error)) => return Err(self.fail(Error::clone(error))),
        };
        self.statistics.add_game(game.played, game.course()).map_err(|error| self.fail(error))?;
        self.callbacks.on_game.as_mut().map_or(Ok(()), |on_game| carry_on(on_game(game, ())))?;
        let wanted = self.callbacks.on_state.as_mut().zip(state);
        wanted.map_or(Ok(()), |(on_state, state)| carry_on(on_state(game, state)))
    }

    fn unload(&mut self, tally: &W::Load, games: Games) -> Result<(), Cancelled> {
        if let Some(counted) = tally.as_ref().filter(|_| games.are_short()) {
            self.statistics.add_games(counted, games.count).map_err(|error| self.fail(error))?;
        }
        Ok(())
    }

    fn report(&mut self) -> Result<(), Cancelled> {
        let (done, total) = (self.statistics.games(), self.batch.get_games());
        self.callbacks.report(&Progress { done, total, so_far: &self.statistics })
    }
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::thread;

    use super::*;
    use crate::batch::simulator::NoCode;
    use crate::batch::worker::BatchWorker;
    use crate::engine::played::Played;
    use crate::{Dealer, ErrorKind, Kernel, simulate_batch};

    fn fast(stats: &Statistics, _: Option<BatchWorker<(), NoCode>>) -> BatchWorker<(), NoCode> {
        BatchWorker::new(stats, Kernel::Auto, None, None)
    }

    fn impossible_thread() -> thread::Builder {
        thread::Builder::new().stack_size(usize::MAX / 4)
    }

    #[test]
    fn a_batch_whose_cards_pass_64_bits_is_an_error() {
        let rules = "war=none,at-limit=count,limit=1e12".parse().unwrap();
        let dealer = Dealer::shuffled(&"1x2".parse().unwrap());
        let mut result = dealer.replay(&rules, 0, 0).unwrap().result();
        // Room for 1,000 more games of 10^12 cards each.
        result.counters.cards = u64::MAX - 1000 * result.cards() - 1;
        let mut nearly_full = Statistics::empty(&rules, &dealer, 0, 0);
        nearly_full.tally.record(Played { seed: 0, game: 0, strength: Default::default(), result });
        for (games, error) in [(1000, None), (1001, Some(ErrorKind::Limit))] {
            let each_game = Callbacks::new().on_game(|_| ControlFlow::Continue(()));
            for callbacks in [Callbacks::new(), each_game] {
                let batch = Batch::new(games).dealer(dealer.clone()).threads(1);
                let collector = Collector::new(&batch, nearly_full.clone(), &fast, callbacks);
                assert_eq!(collector.play(&mut Pool::default()).err().map(|it| it.kind()), error);
            }
        }
    }

    #[test]
    fn threads_that_cannot_be_started_leave_their_work_to_the_others() {
        static ASKED: AtomicUsize = AtomicUsize::new(0);
        fn only_one_thread() -> thread::Builder {
            if ASKED.fetch_add(1, Ordering::Relaxed) == 0 {
                thread::Builder::new()
            } else {
                impossible_thread()
            }
        }
        assert!(impossible_thread().spawn(|| ()).is_err());
        let batch = Batch::new(5000).seed(1).threads(4);
        for new_thread in [impossible_thread, only_one_thread] {
            let empty = batch.empty_statistics().unwrap();
            let collector = Collector::new(&batch, empty, &fast, Callbacks::new());
            assert_eq!(collector.play(&mut Pool::with_threads(new_thread)), simulate_batch(&batch));
        }
    }
}
