//! A dealer's games as work: the collector hands out ranges of them, counts them in order, and calls
//! the callbacks.

use std::sync::Arc;

use super::callbacks::{Callbacks, Progress, carry_on};
use super::chunk::{Chunk, FEWEST_GAMES, Games, MAX_LISTED_GAMES};
use super::feed::Feed;
use super::follower::{self, Step};
use super::threads::Pool;
use super::worker::Worker;
use crate::engine::cancel::{Cancelled, Stop};
use crate::engine::list::Listed;
use crate::kernel::Engines;
use crate::statistics::tally::Tally;
use crate::{Batch, Error, Statistics};

const MAX_COUNTED_GAMES: u64 = 1 << 18;

/// Plays a batch into the `statistics` that it has before its first game. `code` is the caller's.
pub(super) fn play(
    batch: &Batch,
    statistics: Statistics,
    code: Option<Arc<Step>>,
    callbacks: Callbacks,
    pool: &mut Pool,
) -> Result<Statistics, Error> {
    let most_games = if code.is_some() {
        // The caller's states may be large.
        FEWEST_GAMES
    } else if callbacks.on_game.is_some() || callbacks.on_state.is_some() || batch.get_course() {
        MAX_LISTED_GAMES
    } else {
        MAX_COUNTED_GAMES
    };
    let step = code.or_else(|| batch.get_course().then(follower::for_course));
    let mut collector =
        Collector { batch, statistics, step, callbacks, most_games, handed_out: 0, error: None };
    // A cancelled batch has its statistics too.
    let _ = pool.play(&mut collector, batch.get_threads());
    collector.error.map_or(Ok(collector.statistics), Err)
}

struct Collector<'a> {
    batch: &'a Batch,
    statistics: Statistics,
    step: Option<Arc<Step>>,
    callbacks: Callbacks<'a>,
    /// In a chunk. If they fit in a list, every game is listed.
    most_games: u64,
    handed_out: u64,
    error: Option<Error>,
}

impl Collector<'_> {
    fn fail(&mut self, error: Error) -> Cancelled {
        self.error = Some(error);
        Cancelled
    }
}

impl Feed for Collector<'_> {
    fn worker(&self, old: Option<Engines>) -> Worker {
        Worker::of_batch(&self.statistics, self.batch.get_kernel(), self.step.clone(), old)
    }

    fn fit(&self, chunk: &mut Chunk) {
        if self.most_games > MAX_LISTED_GAMES {
            chunk.tally.take_if(|old| old.shape != self.statistics.tally.shape);
            chunk.tally.get_or_insert_with(|| Box::new(Tally::new(self.statistics.dealer())));
        }
    }

    fn games_left(&self) -> u64 {
        self.batch.get_games() - self.handed_out
    }

    fn chunk_sizes(&self) -> (u64, u64) {
        (FEWEST_GAMES, self.most_games)
    }

    fn fill(&mut self, chunk: &mut Chunk, most: u64) {
        // A long game takes many times longer beside others in the lanes. The first is played
        // alone, so that a run that is stopped and resumed always gets past the game it stopped at.
        let count = self.games_left().min(if self.handed_out == 0 { 1 } else { most });
        // It wraps once the last number has been handed out.
        let first = self.batch.get_first_game().wrapping_add(self.handed_out);
        self.handed_out += count;
        chunk.games = Games { first, count };
        // Counting games as they end is quickest. But until they have proved short they are listed,
        // so that a stop keeps those that are ready.
        chunk.is_counted = self.most_games > MAX_LISTED_GAMES && count > FEWEST_GAMES;
    }

    fn deliver(&mut self, games: &mut [Listed]) -> Result<(), Cancelled> {
        for Listed { game, end } in games {
            let state = match end.take() {
                Some(Ok(state)) => state,
                Some(Err(Stop::Failed(error))) => return Err(self.fail(*error)),
                _ => return Err(Cancelled),
            };
            self.statistics.add_game(game.played, game.course()).map_err(|it| self.fail(it))?;
            let Callbacks { on_game, on_state, .. } = &mut self.callbacks;
            on_game.as_mut().map_or(Ok(()), |on_game| carry_on(on_game(game, ())))?;
            on_state.as_mut().map_or(Ok(()), |on_state| carry_on(on_state(game, state)))?;
        }
        Ok(())
    }

    fn count(&mut self, chunk: &Chunk) -> Result<(), Cancelled> {
        let Some(tally) = chunk.tally.as_ref().filter(|_| chunk.is_counted) else { return Ok(()) };
        self.statistics.add_games(tally, chunk.games.count).map_err(|error| self.fail(error))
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
    use crate::engine::played::Played;
    use crate::{Dealer, ErrorKind, simulate_batch};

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
                let played =
                    play(&batch, nearly_full.clone(), None, callbacks, &mut Pool::default());
                assert_eq!(played.err().map(|it| it.kind()), error);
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
            let (empty, mut pool) = (batch.empty_statistics().unwrap(), Pool::default());
            pool.new_thread = Some(new_thread);
            assert_eq!(
                play(&batch, empty, None, Callbacks::new(), &mut pool),
                simulate_batch(&batch)
            );
        }
    }
}
