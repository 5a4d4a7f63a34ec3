//! Shares chunks of games out among threads, and takes them back in order.
//!
//! The caller's thread fills each chunk and collects it again, so callbacks run there and the
//! caller's data never has to cross to another thread. A fixed number of chunks go round, which
//! bounds the memory.

use std::collections::VecDeque;
use std::num::NonZero;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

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
    memory::keep_freed_pages();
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
    // The threads' memory is taken here, before they start, so that they need next to none.
    let free = (0..chunks).map(|_| feed.new_chunk()).collect();
    let state = Mutex::new(State {
        filled: VecDeque::with_capacity(chunks),
        played: Vec::with_capacity(chunks),
        awaited: 0,
        early: Vec::with_capacity(MAX_LISTED_GAMES as usize),
        closed: false,
    });
    let queue = Arc::new(Queue { state, filled: Condvar::new(), played: Condvar::new() });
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
struct Crew<'a, W: Worker> {
    queue: &'a Queue<W>,
    workers: Vec<JoinHandle<()>>,
}

impl<W: Worker> Drop for Crew<'_, W> {
    fn drop(&mut self) {
        self.queue.close();
        let joined: Vec<_> = self.workers.drain(..).map(JoinHandle::join).collect();
        let panic = joined.into_iter().find_map(Result::err);
        if let Some(panic) = panic.filter(|_| !thread::panicking()) {
            std::panic::resume_unwind(panic);
        }
    }
}

struct Queue<W: Worker> {
    state: Mutex<State<W>>,
    filled: Condvar,
    played: Condvar,
}

struct State<W: Worker> {
    filled: VecDeque<Chunk<W>>,
    played: Vec<Chunk<W>>,
    /// The number of the chunk that the caller is waiting for, and the results that are ready in it.
    awaited: u64,
    early: Vec<Option<W::Item>>,
    closed: bool,
}

impl<W: Worker> Queue<W> {
    fn lock(&self) -> MutexGuard<'_, State<W>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn close(&self) {
        self.lock().closed = true;
        self.filled.notify_all();
        self.played.notify_all();
    }

    /// A worker's thread.
    fn work(&self, worker: &mut W) {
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

    fn poll(&self, chunk: u64, list: &InOrder<W::Item>) -> Result<(), Cancelled> {
        let mut state = self.lock();
        if state.awaited == chunk {
            list.take(|games| state.early.extend(games.iter_mut().map(Option::take)));
        }
        if state.closed { Err(Cancelled) } else { Ok(()) }
    }

    fn next_filled(&self) -> Option<Chunk<W>> {
        let waiting = |state: &mut State<W>| state.filled.is_empty() && !state.closed;
        let mut state =
            self.filled.wait_while(self.lock(), waiting).unwrap_or_else(PoisonError::into_inner);
        state.filled.pop_front().filter(|_| !state.closed)
    }

    /// The caller's thread.
    fn serve(
        &self,
        feed: &mut impl Feed<Worker = W>,
        mut free: Vec<Chunk<W>>,
        threads: u64,
    ) -> Result<(), Cancelled> {
        let (mut size, most) = feed.chunk_sizes();
        let fewest = size.min(feed.games_left().div_ceil(threads));
        let (mut caller, mut sent, mut collected) = (Reporting::new(feed), 0, 0);
        let mut early = Vec::with_capacity(MAX_LISTED_GAMES as usize);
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
            let played = self.wait(&mut early)?;
            caller.deliver(&mut early)?;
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

    /// The next chunk in order, unless a progress report falls due first. Either way, `early` gets
    /// the results that were taken from it during play.
    fn wait(&self, early: &mut Vec<Option<W::Item>>) -> Result<Option<Chunk<W>>, Cancelled> {
        let place =
            |state: &State<W>| state.played.iter().position(|it| it.number == state.awaited);
        let waiting = |state: &mut State<W>| place(state).is_none() && !state.closed;
        let waited = self.played.wait_timeout_while(self.lock(), PROGRESS_INTERVAL, waiting);
        let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        if state.closed {
            return Err(Cancelled);
        }
        early.clear();
        std::mem::swap(early, &mut state.early);
        let chunk = place(&state).map(|place| state.played.swap_remove(place));
        state.awaited += u64::from(chunk.is_some());
        Ok(chunk)
    }
}
