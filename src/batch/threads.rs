//! Shares chunks of games out among threads, and takes them back in order.
//!
//! The caller's thread fills each chunk and collects it again, so callbacks run there and the
//! caller's data never has to cross to another thread. A fixed number of chunks go round, which
//! bounds the memory.

use std::collections::VecDeque;
use std::num::NonZero;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use super::clock::PROGRESS_INTERVAL;
use super::memory;
use crate::engine::cancel::{Cancelled, Pulse};

/// Spare chunks let a thread go on while an earlier chunk is still in play elsewhere.
const CHUNKS_PER_THREAD: usize = 3;
/// More threads than this, or than the machine has cores, would only cost memory.
const MAX_SPARE_THREADS: usize = 64;
/// Enough games to keep the lanes full for most of a chunk, however long the games are.
pub(super) const FEWEST_GAMES: u64 = 256;
/// Chunks grow until they have this many turns, which take some tens of milliseconds.
const TARGET_TURNS: u64 = 1 << 24;
const MOST_GROWTH: u64 = 16;

/// Plays chunks, on any thread.
pub(super) trait Worker: Send + 'static {
    type Chunk: Send;

    fn play(&mut self, chunk: &mut Self::Chunk, pulse: &mut Pulse) -> Result<(), Cancelled>;
}

type Chunk<F> = <<F as Feed>::Worker as Worker>::Chunk;

/// The side of the work that stays on the caller's thread.
pub(super) trait Feed: Sized {
    type Worker: Worker;

    fn new_worker(&self) -> Self::Worker;
    fn new_chunk(&self) -> Chunk<Self>;
    /// The games that are still to be handed out, or more if that is not known.
    fn games_left(&self) -> u64;
    /// The games for the first chunk, and the most for any.
    fn chunk_sizes(&self) -> (u64, u64);
    /// Puts up to `most` of the next games in a chunk, and says how many. None is the end.
    fn fill(&mut self, chunk: &mut Chunk<Self>, most: u64) -> u64;
    /// Takes back chunks in the order in which they were filled.
    fn collect(&mut self, chunk: &Chunk<Self>) -> Result<(), Cancelled>;
    /// Is called often while there is nothing to collect.
    fn report_if_due(&mut self) -> Result<(), Cancelled>;
}

/// Plays the feed's games on at most this many threads, until it has them all or cancels.
pub(super) fn play<F: Feed>(
    feed: &mut F,
    threads: usize,
    new_thread: fn() -> thread::Builder,
) -> Result<(), Cancelled> {
    let cores = || thread::available_parallelism().map_or(1, NonZero::get);
    let threads = match threads {
        0 => cores(),
        1..=MAX_SPARE_THREADS => threads,
        _ => threads.min(cores().max(MAX_SPARE_THREADS)),
    };
    let threads = memory::threads_that_fit(feed.games_left().min(threads as u64) as usize);
    let shared = (threads > 1).then(|| play_shared(feed, threads, new_thread)).flatten();
    shared.unwrap_or_else(|| play_alone(feed))
}

/// A chunk on its way round.
struct Parcel<C> {
    chunk: C,
    /// Its place in the order of filling.
    number: u64,
    games: u64,
    /// How much work they were.
    turns: u64,
}

impl<C> Parcel<C> {
    fn new(chunk: C) -> Self {
        Self { chunk, number: 0, games: 0, turns: 0 }
    }

    fn play(
        &mut self,
        worker: &mut impl Worker<Chunk = C>,
        poll: &mut dyn FnMut() -> Result<(), Cancelled>,
    ) -> Result<(), Cancelled> {
        let mut pulse = Pulse::new(poll);
        worker.play(&mut self.chunk, &mut pulse).map(|()| self.turns = pulse.spent())
    }

    /// How many games the next chunk should have, going by this one.
    fn next_size(&self, most: u64) -> u64 {
        let fitting = self.games * TARGET_TURNS / self.turns.max(1);
        fitting.min(self.games * MOST_GROWTH).max(FEWEST_GAMES).min(most)
    }
}

fn play_alone<F: Feed>(feed: &mut F) -> Result<(), Cancelled> {
    let (mut worker, mut parcel) = (feed.new_worker(), Parcel::new(feed.new_chunk()));
    let (mut size, most) = feed.chunk_sizes();
    while let games @ 1.. = feed.fill(&mut parcel.chunk, size) {
        parcel.games = games;
        parcel.play(&mut worker, &mut || feed.report_if_due())?;
        feed.collect(&parcel.chunk)?;
        size = parcel.next_size(most);
    }
    Ok(())
}

/// Returns `None` if not one thread could be started.
fn play_shared<F: Feed>(
    feed: &mut F,
    threads: usize,
    new_thread: fn() -> thread::Builder,
) -> Option<Result<(), Cancelled>> {
    let chunks = threads * CHUNKS_PER_THREAD;
    let (filled, played) = (VecDeque::with_capacity(chunks), Vec::with_capacity(chunks));
    let queue = Arc::new(Queue {
        state: Mutex::new(State { filled, played, closed: false }),
        filled: Condvar::new(),
        played: Condvar::new(),
    });
    // The threads' memory is taken here, before they start, so that they need next to none.
    let free = (0..chunks).map(|_| Parcel::new(feed.new_chunk())).collect();
    let start = |_| {
        let (queue, mut worker) = (Arc::clone(&queue), Box::new(feed.new_worker()));
        new_thread().name("warsim".into()).spawn(move || queue.work(&mut *worker)).ok()
    };
    let crew = Crew { queue: &queue, workers: (0..threads).map_while(start).collect() };
    (!crew.workers.is_empty()).then(|| queue.serve(feed, free, crew.workers.len() as u64))
}

/// Stops and joins the threads however the batch ends, by a panic in a callback too.
///
/// `thread::scope` would do that, but it leaves a handle on a C program's main thread, which
/// leak checkers report.
struct Crew<'a, C> {
    queue: &'a Queue<C>,
    workers: Vec<JoinHandle<()>>,
}

impl<C> Drop for Crew<'_, C> {
    fn drop(&mut self) {
        self.queue.close();
        let joined: Vec<_> = self.workers.drain(..).map(JoinHandle::join).collect();
        let panic = joined.into_iter().find_map(Result::err);
        if let Some(panic) = panic.filter(|_| !thread::panicking()) {
            std::panic::resume_unwind(panic);
        }
    }
}

struct Queue<C> {
    state: Mutex<State<C>>,
    filled: Condvar,
    played: Condvar,
}

struct State<C> {
    filled: VecDeque<Parcel<C>>,
    played: Vec<Parcel<C>>,
    closed: bool,
}

/// Keeps a bug in one thread from leaving the others waiting.
struct CloseOnPanic<'a, C>(&'a Queue<C>);

impl<C> Drop for CloseOnPanic<'_, C> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.close();
        }
    }
}

impl<C> Queue<C> {
    fn lock(&self) -> MutexGuard<'_, State<C>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn close(&self) {
        self.lock().closed = true;
        self.filled.notify_all();
        self.played.notify_all();
    }

    /// A worker's thread.
    fn work(&self, worker: &mut impl Worker<Chunk = C>) {
        let _close = CloseOnPanic(self);
        let mut poll = || if self.lock().closed { Err(Cancelled) } else { Ok(()) };
        while let Some(mut parcel) = self.next_filled()
            && parcel.play(worker, &mut poll).is_ok()
        {
            self.lock().played.push(parcel);
            self.played.notify_one();
        }
    }

    fn next_filled(&self) -> Option<Parcel<C>> {
        let waiting = |state: &mut State<C>| state.filled.is_empty() && !state.closed;
        let mut state =
            self.filled.wait_while(self.lock(), waiting).unwrap_or_else(PoisonError::into_inner);
        state.filled.pop_front().filter(|_| !state.closed)
    }

    /// The caller's thread.
    fn serve(
        &self,
        feed: &mut impl Feed<Worker: Worker<Chunk = C>>,
        mut free: Vec<Parcel<C>>,
        threads: u64,
    ) -> Result<(), Cancelled> {
        let (mut size, most) = feed.chunk_sizes();
        let fewest = size.min(feed.games_left().div_ceil(threads));
        let (mut sent, mut collected) = (0, 0);
        loop {
            while let Some(mut parcel) = free.pop() {
                // Chunks shrink toward the end, so that the threads finish together.
                let fair_share = feed.games_left().div_ceil(threads).max(size / 16).max(fewest);
                (parcel.number, parcel.games) =
                    (sent, feed.fill(&mut parcel.chunk, size.min(fair_share)));
                if parcel.games > 0 {
                    sent += 1;
                    self.lock().filled.push_back(parcel);
                    self.filled.notify_one();
                }
            }
            if collected == sent {
                return Ok(());
            }
            match self.wait_for(collected)? {
                Some(parcel) => {
                    feed.collect(&parcel.chunk)?;
                    (size, collected) = (parcel.next_size(most), collected + 1);
                    free.push(parcel);
                }
                None => feed.report_if_due()?,
            }
        }
    }

    /// The chunk with this number, unless a progress report falls due first.
    fn wait_for(&self, number: u64) -> Result<Option<Parcel<C>>, Cancelled> {
        let place = |state: &State<C>| state.played.iter().position(|it| it.number == number);
        let waiting = |state: &mut State<C>| place(state).is_none() && !state.closed;
        let waited = self.played.wait_timeout_while(self.lock(), PROGRESS_INTERVAL, waiting);
        let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        if state.closed {
            return Err(Cancelled);
        }
        Ok(place(&state).map(|place| state.played.swap_remove(place)))
    }
}
