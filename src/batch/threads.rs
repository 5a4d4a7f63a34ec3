//! Shares chunks of games out among threads, and takes them back in order.
//!
//! The caller's thread fills each chunk and collects it again, so callbacks run there and the
//! caller's data never has to cross to another thread. A fixed number of chunks go round, which
//! bounds the memory.

use std::collections::VecDeque;
use std::num::NonZero;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use super::callbacks::BatchGame;
use super::chunk::{Chunk, InOrder, MAX_LISTED_GAMES, Worker};
use super::feed::{Feed, PROGRESS_INTERVAL, Reporting};
use super::memory;
use crate::engine::cancel::Cancelled;

/// Spare chunks let a thread go on while an earlier chunk is still in play elsewhere.
const CHUNKS_PER_THREAD: usize = 3;
/// More threads than this, or than the machine has cores, would only cost memory.
const MAX_SPARE_THREADS: usize = 64;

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

fn play_alone(feed: &mut impl Feed) -> Result<(), Cancelled> {
    let (mut worker, mut chunk) = (feed.new_worker(), feed.new_chunk());
    let (mut size, most) = feed.chunk_sizes();
    let mut caller = Reporting::new(feed);
    loop {
        chunk.games = caller.feed.fill(&mut chunk.load, size);
        if chunk.games.count == 0 {
            return Ok(());
        }
        chunk.play(&mut worker, |list| {
            list.take(|games| caller.deliver(games))?;
            caller.report_if_due()
        })?;
        caller.collect(&chunk)?;
        size = chunk.next_size(most);
    }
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
        early: Mutex::new(Early { chunk: 0, games: Vec::with_capacity(MAX_LISTED_GAMES as usize) }),
    });
    // The threads' memory is taken here, before they start, so that they need next to none.
    let free = (0..chunks).map(|_| feed.new_chunk()).collect();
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
struct Crew<'a, L> {
    queue: &'a Queue<L>,
    workers: Vec<JoinHandle<()>>,
}

impl<L> Drop for Crew<'_, L> {
    fn drop(&mut self) {
        self.queue.close();
        let joined: Vec<_> = self.workers.drain(..).map(JoinHandle::join).collect();
        let panic = joined.into_iter().find_map(Result::err);
        if let Some(panic) = panic.filter(|_| !thread::panicking()) {
            std::panic::resume_unwind(panic);
        }
    }
}

struct Queue<L> {
    state: Mutex<State<L>>,
    filled: Condvar,
    played: Condvar,
    early: Mutex<Early>,
}

/// The results that are ready in the chunk that the caller is waiting for.
struct Early {
    chunk: u64,
    games: Vec<BatchGame>,
}

struct State<L> {
    filled: VecDeque<Chunk<L>>,
    played: Vec<Chunk<L>>,
    closed: bool,
}

impl<L> Queue<L> {
    fn lock(&self) -> MutexGuard<'_, State<L>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn close(&self) {
        self.lock().closed = true;
        self.filled.notify_all();
        self.played.notify_all();
    }

    /// A worker's thread.
    fn work(&self, worker: &mut impl Worker<Load = L>) {
        // If this thread panics, the queue is closed, so that a bug leaves nobody waiting.
        let _close = Crew { queue: self, workers: Vec::new() };
        while let Some(mut chunk) = self.next_filled()
            && let number = chunk.number
            && chunk.play(worker, |list| self.poll(number, list)).is_ok()
        {
            self.lock().played.push(chunk);
            self.played.notify_one();
        }
    }

    fn poll(&self, chunk: u64, list: &InOrder) -> Result<(), Cancelled> {
        // The caller holds this lock through its callbacks, and play need not wait for them.
        if let Ok(mut early) = self.early.try_lock()
            && early.chunk == chunk
        {
            list.take(|games| early.games.extend_from_slice(games));
        }
        if self.lock().closed { Err(Cancelled) } else { Ok(()) }
    }

    fn next_filled(&self) -> Option<Chunk<L>> {
        let waiting = |state: &mut State<L>| state.filled.is_empty() && !state.closed;
        let mut state =
            self.filled.wait_while(self.lock(), waiting).unwrap_or_else(PoisonError::into_inner);
        state.filled.pop_front().filter(|_| !state.closed)
    }

    /// The caller's thread.
    fn serve(
        &self,
        feed: &mut impl Feed<Worker: Worker<Load = L>>,
        mut free: Vec<Chunk<L>>,
        threads: u64,
    ) -> Result<(), Cancelled> {
        let (mut size, most) = feed.chunk_sizes();
        let fewest = size.min(feed.games_left().div_ceil(threads));
        let (mut caller, mut sent, mut collected) = (Reporting::new(feed), 0, 0);
        loop {
            while let Some(mut chunk) = free.pop() {
                // Chunks shrink toward the end, so that the threads finish together.
                let share = caller.feed.games_left().div_ceil(threads).max(size / 16).max(fewest);
                chunk.games = caller.feed.fill(&mut chunk.load, size.min(share));
                if chunk.games.count > 0 {
                    (chunk.number, sent) = (sent, sent + 1);
                    self.lock().filled.push_back(chunk);
                    self.filled.notify_one();
                }
            }
            if collected == sent {
                return Ok(());
            }
            let played = self.wait_for(collected)?;
            let mut early = self.early.lock().unwrap_or_else(PoisonError::into_inner);
            caller.deliver(&early.games)?;
            early.games.clear();
            early.chunk += u64::from(played.is_some());
            drop(early);
            match played {
                Some(chunk) => {
                    caller.collect(&chunk)?;
                    (size, collected) = (chunk.next_size(most), collected + 1);
                    free.push(chunk);
                }
                None => caller.report_if_due()?,
            }
        }
    }

    /// The chunk with this number, unless a progress report falls due first.
    fn wait_for(&self, number: u64) -> Result<Option<Chunk<L>>, Cancelled> {
        let place = |state: &State<L>| state.played.iter().position(|it| it.number == number);
        let waiting = |state: &mut State<L>| place(state).is_none() && !state.closed;
        let waited = self.played.wait_timeout_while(self.lock(), PROGRESS_INTERVAL, waiting);
        let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        if state.closed {
            return Err(Cancelled);
        }
        Ok(place(&state).map(|place| state.played.swap_remove(place)))
    }
}
