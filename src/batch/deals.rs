//! Playing a caller's own deals.

use super::callbacks::{Callbacks, Progress, carry_on};
use super::chunk::{Chunk, Games, MAX_LISTED_GAMES};
use super::feed::Feed;
use super::threads::Pool;
use super::worker::Worker;
use crate::engine::cancel::Cancelled;
use crate::engine::list::Listed;
use crate::kernel::{DealList, Engines};
use crate::{Error, Kernel, Rules, gpu};

/// How to play your own deals with [`simulate_deals`](crate::simulate_deals). Neither the threads nor the kernel changes
/// the results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct DealBatch {
    rules: Rules,
    seed: Option<u64>,
    first_game: u64,
    threads: usize,
    kernel: Kernel,
}

impl DealBatch {
    /// Under these rules, on all cores.
    pub fn new(rules: Rules) -> Self {
        Self { rules, seed: None, first_game: 0, threads: 0, kernel: Kernel::Auto }
    }

    /// Sets the seed, which rules with chance need. Deal `i` gets the chance of game `i` of it.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Sets the game number of the first deal, so that a later call can go on where one stopped.
    pub fn first_game(self, first_game: u64) -> Self {
        Self { first_game, ..self }
    }

    /// Sets the most threads to play on, as [`Batch::threads`](crate::Batch::threads) does.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Sets the kernel.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Whether the deal with this index and number of players can be played.
    #[inline]
    fn check(&self, index: u64, players: usize, may_lack_seed: bool) -> Result<(), Error> {
        if may_lack_seed && self.rules.for_players(players).has_chance() {
            let message = "the rules shuffle cards during play, so they need a seed";
            return Err(Error::invalid(message));
        }
        let past_the_last =
            || Error::limit(format!("it is past the last game number, {}", u64::MAX));
        self.first_game.checked_add(index).map(drop).ok_or_else(past_the_last)
    }
}

/// Adds the next deal to the list, if there is one, and says how many players it has.
type AddNext<'a> = &'a mut dyn FnMut(&mut DealList) -> Option<Result<usize, Error>>;

/// Plays the deals, of which there are probably `at_most` so many. It says how many results it gave.
pub(super) fn play(
    batch: &DealBatch,
    (add_next, at_most): (AddNext, u64),
    callbacks: Callbacks<()>,
    pool: &mut Pool,
) -> Result<u64, Error> {
    if batch.kernel == Kernel::Gpu {
        return Err(gpu::scope::cannot("play your own deals"));
    }
    let mut feed =
        DealFeed { batch, add_next, at_most, callbacks, read: 0, done: 0, bad_deal: None };
    let played = pool.play(&mut feed, batch.threads);
    feed.bad_deal.filter(|_| played.is_ok()).map_or(Ok(feed.done), Err)
}

struct DealFeed<'a> {
    batch: &'a DealBatch,
    add_next: AddNext<'a>,
    at_most: u64,
    callbacks: Callbacks<'a, ()>,
    read: u64,
    done: u64,
    /// No deal after it is read.
    bad_deal: Option<Error>,
}

impl Feed for DealFeed<'_> {
    fn worker(&self, old: Option<Engines>) -> Worker {
        let DealBatch { rules, seed, kernel, .. } = self.batch;
        Worker::of_own_deals(Engines::new(rules, 2, seed.unwrap_or(0), *kernel, old))
    }

    fn games_left(&self) -> u64 {
        self.at_most.saturating_sub(self.read)
    }

    fn chunk_sizes(&self) -> (u64, u64) {
        (MAX_LISTED_GAMES, MAX_LISTED_GAMES)
    }

    fn fill(&mut self, chunk: &mut Chunk, most: u64) {
        let (batch, first) = (self.batch, self.read);
        let may_lack_seed =
            batch.seed.is_none() && batch.rules.for_players(usize::MAX).has_chance();
        chunk.deals.clear();
        while self.read - first < most.max(1)
            && self.bad_deal.is_none()
            && let Some(added) = (self.add_next)(&mut chunk.deals)
        {
            match added.and_then(|players| batch.check(self.read, players, may_lack_seed)) {
                Ok(()) => self.read += 1,
                Err(error) => self.bad_deal = Some(error.in_deal(self.read)),
            }
        }
        chunk.games =
            Games { first: batch.first_game.wrapping_add(first), count: self.read - first };
        chunk.is_counted = false;
    }

    fn deliver(&mut self, games: &mut [Listed]) -> Result<(), Cancelled> {
        games.iter().try_for_each(|Listed { game, .. }| {
            self.done += 1;
            let on_result = self.callbacks.on_result.as_mut();
            on_result.map_or(Ok(()), |on_result| carry_on(on_result(self.done - 1, game.result())))
        })
    }

    fn report(&mut self) -> Result<(), Cancelled> {
        self.callbacks.report(&Progress { done: self.done, total: u64::MAX, so_far: &() })
    }
}
