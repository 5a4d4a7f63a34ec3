//! Playing a caller's own deals.

use std::iter::Fuse;
use std::ops::ControlFlow;
use std::thread;

use super::callbacks::carry_on;
use super::chunk::{Chunk, Games, InOrder, MAX_LISTED_GAMES, Worker};
use super::feed::Feed;
use super::hands::AsHands;
use super::hands::sealed::{Sealed, To};
use super::threads;
use crate::engine::cancel::{Cancelled, Pulse};
use crate::engine::played::{Played, Sink};
use crate::kernel::{DealList, Engines};
use crate::{Error, GameResult, Kernel, Rules};

/// How to play your own deals with [`simulate_deals`]. Neither the threads nor the kernel changes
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

/// Plays your own deals as fast as a batch, and returns their results in order.
///
/// The deals may differ in their sizes, ranks and number of players. They are only read, so a
/// search can change them in place and call again.
///
/// ```
/// use warsim::{DealBatch, Rules, Seat, simulate_deals};
///
/// let deals = [[[14, 12], [2, 13]], [[3, 4], [5, 6]]];
/// let results = simulate_deals(&DealBatch::new(Rules::KRIG), &deals)?;
/// assert_eq!(results[1].outcome().winner(), Some(Seat::SECOND));
/// # Ok::<(), warsim::Error>(())
/// ```
///
/// # Errors
/// A deal does not have two to eight hands, or has an empty hand, more than 256 cards or a rank
/// above 127. Or its rules have chance and the batch has no seed, or its game number would pass the
/// last. [`Error::deal_index`] says which deal it is.
pub fn simulate_deals(
    batch: &DealBatch,
    deals: impl IntoIterator<Item: AsHands>,
) -> Result<Vec<GameResult>, Error> {
    let (deals, mut results) = (deals.into_iter(), Vec::new());
    // A hint too large for memory is left to the deals themselves to bear out.
    let _ = results.try_reserve_exact(deals.size_hint().0);
    let keep = |_, result: &GameResult| {
        results.push(*result);
        ControlFlow::Continue(())
    };
    simulate_deals_with(batch, deals, keep, |_| ControlFlow::Continue(()))?;
    Ok(results)
}

/// Plays any number of your own deals in bounded memory, and says how many results it gave.
///
/// `on_result` gets each deal's index and result, in order. `on_progress` gets the number of results
/// so far, many times a second even during a very long game. Both run on the caller's thread, as
/// does the iterator, which is read some thousands of deals ahead. Either one cancels by returning
/// `Break`, and then neither is called again.
///
/// ```
/// use std::ops::ControlFlow::{Break, Continue};
/// use warsim::{DealBatch, Dealer, Rules, simulate_deals_with};
///
/// // Stop at the first of endlessly many deals that takes over 1,000 turns.
/// let dealer = Dealer::default();
/// let deals = (0..).map_while(|game| dealer.deal(7, game).ok());
/// let played = simulate_deals_with(
///     &DealBatch::new(Rules::KRIG),
///     deals,
///     |_, result| if result.turns() > 1000 { Break(()) } else { Continue(()) },
///     |_| Continue(()),
/// )?;
/// assert!(dealer.replay(&Rules::KRIG, 7, played - 1)?.result().turns() > 1000);
/// # Ok::<(), warsim::Error>(())
/// ```
///
/// # Errors
/// As for [`simulate_deals`]. The deals before the bad one have their results given first.
pub fn simulate_deals_with(
    batch: &DealBatch,
    deals: impl IntoIterator<Item: AsHands>,
    on_result: impl FnMut(u64, &GameResult) -> ControlFlow<()>,
    on_progress: impl FnMut(u64) -> ControlFlow<()>,
) -> Result<u64, Error> {
    let mut feed = DealFeed {
        batch,
        deals: deals.into_iter().fuse(),
        on_result,
        on_progress,
        read: 0,
        done: 0,
        bad_deal: None,
    };
    let played = threads::play(&mut feed, batch.threads, thread::Builder::new);
    feed.bad_deal.filter(|_| played.is_ok()).map_or(Ok(feed.done), Err)
}

struct ListWorker {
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
        pulse: &mut Pulse,
    ) -> Result<(), Cancelled> {
        list.start(games);
        self.engines.play(&mut deals.games(&self.rules, games.first, games.count), &mut list, pulse)
    }
}

impl Sink for &InOrder<GameResult> {
    #[inline(always)]
    fn record(&mut self, played: Played) {
        self.put(played.game, played.result);
    }
}

struct DealFeed<'a, I, R, P> {
    batch: &'a DealBatch,
    deals: Fuse<I>,
    on_result: R,
    on_progress: P,
    read: u64,
    done: u64,
    /// No deal after it is read.
    bad_deal: Option<Error>,
}

impl<I, R, P> Feed for DealFeed<'_, I, R, P>
where
    I: Iterator<Item: AsHands>,
    R: FnMut(u64, &GameResult) -> ControlFlow<()>,
    P: FnMut(u64) -> ControlFlow<()>,
{
    type Worker = ListWorker;
    const GAMES_BETWEEN_LOOKS: usize = 256;

    fn new_worker(&self) -> ListWorker {
        let DealBatch { rules, seed, kernel, .. } = *self.batch;
        ListWorker { rules, engines: Engines::new(&rules, 2, seed.unwrap_or(0), kernel) }
    }

    fn new_chunk(&self) -> Chunk<ListWorker> {
        Chunk::new(DealList::default(), MAX_LISTED_GAMES)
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
        carry_on((self.on_result)(self.done - 1, result))
    }

    fn report(&mut self) -> Result<(), Cancelled> {
        carry_on((self.on_progress)(self.done))
    }
}
