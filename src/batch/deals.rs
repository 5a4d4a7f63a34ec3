//! Playing a caller's own deals.

use std::iter::Fuse;

use super::callbacks::{Callbacks, Progress, carry_on};
use super::chunk::{Chunk, Games, InOrder, MAX_LISTED_GAMES, Worker};
use super::feed::Feed;
use super::hands::AsHands;
use super::hands::sealed::{Sealed, To};
use super::threads::Pool;
use crate::engine::cancel::{CancelCheck, Cancelled};
use crate::engine::played::{Played, Sink};
use crate::kernel::{DealList, Engines, Results, Source};
use crate::{Error, GameResult, Kernel, Rules, gpu};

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

/// Plays the deals, and says how many results it gave.
pub(super) fn play(
    batch: &DealBatch,
    deals: impl Iterator<Item: AsHands>,
    callbacks: Callbacks<()>,
    pool: &mut Pool<ListWorker>,
) -> Result<u64, Error> {
    if batch.kernel == Kernel::Gpu {
        return Err(gpu::scope::cannot("play your own deals"));
    }
    let deals = deals.fuse();
    let mut feed = DealFeed { batch, deals, callbacks, read: 0, done: 0, bad_deal: None };
    let played = pool.play(&mut feed, batch.threads);
    feed.bad_deal.filter(|_| played.is_ok()).map_or(Ok(feed.done), Err)
}

pub(super) struct ListWorker {
    rules: Rules,
    engines: Engines,
}

impl Worker for ListWorker {
    type Load = DealList;
    type Item = GameResult;

    fn play(
        &mut self,
        games: Games,
        deals: &mut DealList,
        mut list: &InOrder<GameResult>,
        cancel: &mut CancelCheck,
    ) -> Result<(), Cancelled> {
        list.start(games);
        let deals = &mut Source::List(deals.games(&self.rules, games.first, games.count));
        self.engines.play(deals, &mut Results::Listed(&mut list), cancel)
    }
}

impl Sink for &InOrder<GameResult> {
    fn record(&mut self, played: Played) {
        self.put(played.game, played.result);
    }
}

struct DealFeed<'a, I> {
    batch: &'a DealBatch,
    deals: Fuse<I>,
    callbacks: Callbacks<'a, ()>,
    read: u64,
    done: u64,
    /// No deal after it is read.
    bad_deal: Option<Error>,
}

impl<I: Iterator<Item: AsHands>> Feed for DealFeed<'_, I> {
    type Worker = ListWorker;
    const GAMES_BETWEEN_LOOKS: usize = 256;

    fn fit_worker(&self, old: Option<ListWorker>) -> ListWorker {
        let DealBatch { rules, seed, kernel, .. } = *self.batch;
        let old = old.map(|worker| worker.engines);
        ListWorker { rules, engines: Engines::new(&rules, 2, seed.unwrap_or(0), kernel, old) }
    }

    fn fit_chunk(&self, chunk: &mut Chunk<ListWorker>) {
        chunk.list.clear(MAX_LISTED_GAMES);
    }

    fn games_left(&self) -> u64 {
        self.deals.size_hint().1.map_or(u64::MAX, |deals| deals as u64)
    }

    fn chunk_sizes(&self) -> (u64, u64) {
        (MAX_LISTED_GAMES, MAX_LISTED_GAMES)
    }

    fn fill(&mut self, list: &mut DealList, most: u64) -> Games {
        let (batch, first) = (self.batch, self.read);
        let may_lack_seed =
            batch.seed.is_none() && batch.rules.for_players(usize::MAX).has_chance();
        list.clear();
        while self.read - first < most.max(1)
            && self.bad_deal.is_none()
            && let Some(deal) = self.deals.next()
        {
            let added = deal.add(To(list));
            match added.and_then(|players| batch.check(self.read, players, may_lack_seed)) {
                Ok(()) => self.read += 1,
                Err(error) => self.bad_deal = Some(error.in_deal(self.read)),
            }
        }
        Games { first: batch.first_game.wrapping_add(first), count: self.read - first }
    }

    fn deliver(&mut self, result: &mut GameResult) -> Result<(), Cancelled> {
        self.done += 1;
        let on_result = self.callbacks.on_result.as_mut();
        on_result.map_or(Ok(()), |on_result| carry_on(on_result(self.done - 1, result)))
    }

    fn report(&mut self) -> Result<(), Cancelled> {
        self.callbacks.report(&Progress { done: self.done, total: u64::MAX, so_far: &() })
    }
}
