//! What plays batches and own deals, and keeps its buffers between them.

use std::fmt;
use std::ops::ControlFlow;

use super::callbacks::{Callbacks, Progress};
use super::hands::sealed::{Sealed, To};
use super::threads::Pool;
use super::{collector, deals, follower};
use crate::engine::cancel::Stop;
use crate::gpu::Gpu;
use crate::gpu::scope::cannot;
use crate::{AsHands, Batch, Card, DealBatch, Error, Kernel, Statistics, Turn};

/// Plays batches and your own deals, and keeps its buffers from one call to the next.
///
/// [`simulate_batch`](crate::simulate_batch) and its siblings make a simulator for one call. Keep
/// your own if you make many short calls, which could otherwise spend longer waiting for fresh
/// memory than playing. The results are the same. No thread outlives a call, and dropping the
/// simulator frees all that it holds: a megabyte or two for each thread, and any GPU with its
/// compiled shaders.
///
/// ```
/// use warsim::{Batch, Callbacks, Rules, Simulator};
///
/// let mut simulator = Simulator::new();
/// for (name, rules) in Rules::PRESETS {
///     let stats = simulator.batch(&Batch::new(1000).rules(*rules), Callbacks::new())?;
///     println!("{name}: {:?} turns", stats.median_turns());
/// }
/// # Ok::<(), warsim::Error>(())
/// ```
#[derive(Default)]
pub struct Simulator {
    pool: Pool,
    gpu: Option<Gpu>,
    left_to_cpu: u64,
}

impl Simulator {
    /// A simulator that has no buffers yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Plays a batch and returns its statistics.
    ///
    /// # Errors
    /// The batch fails its [`check`](Batch::check), or has no seed and the system cannot give one. Or
    /// the cards of its games total more than a `u64` holds, which takes `at-limit=count` with a huge limit.
    ///
    /// On the [GPU](Kernel::Gpu), there is a callback for each game, or none can be opened, or it
    /// fails during play. Then the last report of progress has the games that were finished.
    pub fn batch(&mut self, batch: &Batch, callbacks: Callbacks<'_>) -> Result<Statistics, Error> {
        let empty = batch.empty_statistics()?;
        match batch.get_kernel() {
            Kernel::Gpu => self.batch_on_gpu(empty, batch.get_games(), callbacks),
            _ => collector::play(batch, empty, None, callbacks, &mut self.pool),
        }
    }

    /// Opens the GPU unless it is open, and gives the name of its adapter. A batch does so by itself.
    ///
    /// # Errors
    /// The build lacks the feature `gpu`, or there is no adapter that works.
    pub fn open_gpu(&mut self) -> Result<&str, Error> {
        let gpu = self.gpu.take().map_or_else(Gpu::open, Ok)?;
        Ok(self.gpu.insert(gpu).name())
    }

    /// How many games of its last batch on the GPU were [left to the CPU](crate::manual::gpu).
    pub fn left_to_cpu(&self) -> u64 {
        self.left_to_cpu
    }

    fn batch_on_gpu(
        &mut self,
        mut statistics: Statistics,
        total: u64,
        mut callbacks: Callbacks<'_>,
    ) -> Result<Statistics, Error> {
        if callbacks.on_game.is_some() || callbacks.on_state.is_some() {
            return Err(cannot("hand over each game, as for a callback or a row of CSV"));
        }
        self.left_to_cpu = 0;
        // A device that fails is not put back, so the next batch opens a new one.
        let mut gpu = self.gpu.take().map_or_else(Gpu::open, Ok)?;
        let mut report = |so_far: &Statistics| {
            callbacks.report(&Progress { done: so_far.games(), total, so_far })
        };
        self.left_to_cpu = gpu.play(&mut statistics, total, &mut report)?;
        self.gpu = Some(gpu);
        Ok(statistics)
    }

    /// Plays a batch, and runs your code after every turn: to watch the games, or to steer them.
    ///
    /// [`simulate_batch_by_turn`](crate::simulate_batch_by_turn) says what `strategy` and `on_turn`
    /// may do, and [`Callbacks::on_state`] gets each game with its state.
    ///
    /// # Errors
    /// As for [`simulate_batch_by_turn`](crate::simulate_batch_by_turn).
    pub fn batch_by_turn<S: Default + Send + 'static>(
        &mut self,
        batch: &Batch,
        strategy: Option<&str>,
        on_turn: impl Fn(&mut S, Turn<'_>, &mut [Card]) -> ControlFlow<()> + Send + Sync + 'static,
        callbacks: Callbacks<'_, Statistics, S>,
    ) -> Result<Statistics, Error> {
        let on_turn = move |state: &mut S, turn: Turn, won: &mut [Card]| {
            on_turn(state, turn, won).continue_value().ok_or(Stop::Cancelled)
        };
        self.step_batch(batch, strategy, on_turn, callbacks)
    }

    /// As [`batch_by_turn`](Self::batch_by_turn), for code that can fail as well as cancel.
    pub(crate) fn step_batch<S: Default + Send + 'static>(
        &mut self,
        batch: &Batch,
        strategy: Option<&str>,
        on_turn: impl Fn(&mut S, Turn, &mut [Card]) -> Result<(), Stop> + Send + Sync + 'static,
        callbacks: Callbacks<'_, Statistics, S>,
    ) -> Result<Statistics, Error> {
        if batch.get_kernel() == Kernel::Gpu {
            return Err(cannot("run your code after each turn"));
        }
        let mut empty = batch.empty_statistics()?;
        strategy.map_or(Ok(()), |name| empty.set_strategy(name))?;
        let code = follower::for_code(&empty, on_turn);
        collector::play(batch, empty, Some(code), callbacks.retyped(), &mut self.pool)
    }

    /// Plays any number of your own deals in bounded memory, and says how many results it gave.
    ///
    /// [`Callbacks::on_result`] gets the results. The iterator runs on the caller's thread, and is
    /// read some thousands of deals ahead.
    ///
    /// ```
    /// use std::ops::ControlFlow::Continue;
    /// use warsim::{Callbacks, DealBatch, Rules, Simulator};
    ///
    /// let (mut simulator, mut turns) = (Simulator::new(), Vec::new());
    /// let keep = Callbacks::new().on_result(|_, result| Continue(turns.push(result.turns())));
    /// simulator.deals(&DealBatch::new(Rules::KRIG), [[[14, 12], [2, 11]]], keep)?;
    /// assert_eq!(turns, [2]);
    /// # Ok::<(), warsim::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`simulate_deals`](crate::simulate_deals). The deals before the bad one have their
    /// results given first.
    pub fn deals(
        &mut self,
        batch: &DealBatch,
        deals: impl IntoIterator<Item: AsHands>,
        callbacks: Callbacks<'_, ()>,
    ) -> Result<u64, Error> {
        let mut deals = deals.into_iter().fuse();
        let at_most = deals.size_hint().1.map_or(u64::MAX, |deals| deals as u64);
        let add_next = &mut |list: &mut _| Some(deals.next()?.add(To(list)));
        deals::play(batch, (add_next, at_most), callbacks, &mut self.pool)
    }
}

impl fmt::Debug for Simulator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulator").finish_non_exhaustive()
    }
}
