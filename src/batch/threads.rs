//! Shares chunks of games out among threads, and takes them back in order.
//!
//! The caller's thread fills each chunk and collects it again, so callbacks run there and the
//! caller's data never has to cross to another thread. A fixed number of chunks go round, which
//! bounds the memory.

use std::collections::VecDeque;
use std::mem;
use std::num::NonZero;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use super::chunk::{Chunk, InOrder, MAX_LISTED_GAMES, Worker};
use super::feed::{Feed, Reporting};
use super::memory;
use crate::engine::cancel::{Cancelled, PROGRESS_INTERVAL};

/// Spare chunks let a thread go on while an earlier chunk is still in play elsewhere.
const CHUNKS_PER_THREAD: usize = 3;
/// More threads than this, or than the machine has cores, would only cost memory.
const MAX_SPARE_THREADS: usize = 64;

type Played = Result<(), Cancelled>;

/// The workers and the chunks that a run leaves for the next.
pub(super) struct Pool<W: Worker> {
    pub workers: Vec<W>,
    chunks: Vec<Chunk<W>>,
    /// Two lists of the results that are ready in a chunk that is still in play. One is filled while
    /// the other is delivered.
    early: [Vec<Option<W::Item>>; 2],
    new_thread: fn() -> thread::Builder,
}

impl<W: Worker> Default for Pool<W> {
    fn default() -> Self {
        Self::with_threads(thread::Builder::new)
    }
}

impl<W: Worker> Pool<W> {
    pub fn with_threads(new_thread: fn() -> thread::Builder) -> Self {
        Self { workers: Vec::new(), chunks: Vec::new(), early: Default::default(), new_thread }
    }

    /// Plays the feed's games on at most this many threads, until it has them all or cancels.
    pub fn play(&mut self, feed: &mut impl Feed<Worker = W>, threads: usize) -> Played {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let threads = match threads {
            0 => cores(),
            1..=MAX_SPARE_THREADS => threads,
            _ => threads.min(cores().max(MAX_SPARE_THREADS)),
        };
        let threads = memory::threads_that_fit(feed.games_left().min(threads as u64) as usize);
        if threads > 1
            && let Some(played) = self.play_shared(feed, threads)
        {
            return played;
        }
        let (mut worker, mut chunk) = (feed.fit_worker(self.workers.pop()), self.take_chunk(feed));
        let played = play_alone(feed, &mut worker, &mut chunk);
        self.workers.push(worker);
        self.chunks.push(chunk);
        played
    }

    fn take_chunk(&mut self, feed: &impl Feed<Worker = W>) -> Chunk<W> {
        let mut chunk = self.chunks.pop().unwrap_or_else(Chunk::new);
        feed.fit_chunk(&mut chunk);
        chunk
    }

    /// Returns `None` if not one thread could be started.
    fn play_shared(&mut self, feed: &mut impl Feed<Worker = W>, threads: usize) -> Option<Played> {
        let chunks = threads * CHUNKS_PER_THREAD;
        // The threads' memory is taken here, before they start, so that they need next to none.
        let mut free: Vec<_> = (0..chunks).map(|_| self.take_chunk(feed)).collect();
        let [early, mut delivered] = mem::take(&mut self.early).map(|mut list| {
            list.clear();
            list.reserve(MAX_LISTED_GAMES as usize);
            list
        });
        let (filled, played) = (VecDeque::with_capacity(chunks), Vec::with_capacity(chunks));
        let state = Mutex::new(State { filled, played, awaited: 0, early, closed: false });
        let queue = Arc::new(Queue { state, filled: Condvar::new(), played: Condvar::new() });
        let start = |_| {
            let (queue, worker) = (queue.clone(), Box::new(feed.fit_worker(self.workers.pop())));
            (self.new_thread)().name("warsim".into()).spawn(move || queue.work(worker)).ok()
        };
        let mut started =
            Threads { queue: &queue, handles: (0..threads).map_while(start).collect() };
        let threads = started.handles.len() as u64;
        let played = (threads > 0).then(|| queue.serve(feed, &mut free, &mut delivered, threads));
        self.workers.extend(started.join().into_iter().map(|worker| *worker));

        let state = &mut *queue.lock();
        self.chunks.append(&mut free);
        self.chunks.extend(state.filled.drain(..).chain(state.played.drain(..)));
        self.early = [mem::take(&mut state.early), delivered];
        played
    }
}

fn play_alone<W: Worker>(
    feed: &mut impl Feed<Worker = W>,
    worker: &mut W,
    chunk: &mut Chunk<W>,
) -> Played {
    let (mut size, most) = feed.chunk_sizes();
    let mut caller = Reporting::new(feed);
    loop {
        chunk.games = caller.feed.fill(&mut chunk.load, size);
        if chunk.games.count == 0 {
            return Ok(());
        }
        chunk.play(worker, |list| {
            list.take(|games| caller.deliver(games))?;
            caller.report_if_due()
        })?;
        caller.collect(chunk)?;
        size = chunk.next_size(most);
    }
}

/// Stops and joins the threads however the batch ends, by a panic in a callback too.
///
/// `thread::scope` would do that, but it leaves a handle on a C program's main thread, which
/// leak checkers report.
struct Threads<'a, W: Worker> {
    queue: &'a Queue<W>,
    handles: Vec<JoinHandle<Box<W>>>,
}

impl<W: Worker> Threads<'_, W> {
    /// Gives back the workers, or passes on the panic of one.
    fn join(&mut self) -> Vec<Box<W>> {
        self.queue.close();
        let joined: Vec<_> = self.handles.drain(..).map(JoinHandle::join).collect();
        match joined.into_iter().collect() {
            Err(panic) if !thread::panicking() => std::panic::resume_unwind(panic),
            workers => workers.unwrap_or_default(),
        }
    }
}

impl<W: Worker> Drop for Threads<'_, W> {
    fn drop(&mut self) {
        self.join();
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
    fn work(&self, mut worker: Box<W>) -> Box<W> {
        // If this thread panics, the queue is closed, so that a bug leaves nobody waiting.
        let _close = Threads { queue: self, handles: Vec::new() };
        while let Some(mut chunk) = self.next_filled() {
            // Play is cancelled only once the queue is closed, and then no chunk is collected.
            let number = chunk.number;
            let _ = chunk.play(&mut worker, |list| self.poll(number, list));
            self.lock().played.push(chunk);
            self.played.notify_one();
        }
        worker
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
        if state.closed { None } else { state.filled.pop_front() }
    }

    /// The caller's thread.
    fn serve(
        &self,
        feed: &mut impl Feed<Worker = W>,
        free: &mut Vec<Chunk<W>>,
        early: &mut Vec<Option<W::Item>>,
        threads: u64,
    ) -> Played {
        let (mut size, most) = feed.chunk_sizes();
        let fewest = size.min(feed.games_left().div_ceil(threads));
        let (mut caller, mut sent, mut collected) = (Reporting::new(feed), 0, 0);
        loop {
            while let Some(mut chunk) = free.pop() {
                // Chunks shrink toward the end, so that the threads finish together.
                let share = caller.feed.games_left().div_ceil(threads).max(size / 16).max(fewest);
                chunk.games = caller.feed.fill(&mut chunk.load, size.min(share));
                if chunk.games.count == 0 {
                    free.push(chunk);
                    break;
                }
                (chunk.number, sent) = (sent, sent + 1);
                self.lock().filled.push_back(chunk);
                self.filled.notify_one();
            }
            if collected == sent {
                return Ok(());
            }
            let has_chunk = self.wait(free, early)?;
            caller.deliver(early)?;
            match free.last().filter(|_| has_chunk) {
                Some(chunk) => {
                    caller.collect(chunk)?;
                    (size, collected) = (chunk.next_size(most), collected + 1);
                }
                None => caller.report_if_due()?,
            }
        }
    }

    /// Adds the next chunk in order to `free`, unless a progress report falls due first, and says
    /// whether it did. Either way, `early` gets the results that were taken from it during play.
    fn wait(
        &self,
        free: &mut Vec<Chunk<W>>,
        early: &mut Vec<Option<W::Item>>,
    ) -> Result<bool, Cancelled> {
        let place =
            |state: &State<W>| state.played.iter().position(|it| it.number == state.awaited);
        let waiting = |state: &mut State<W>| place(state).is_none() && !state.closed;
        let waited = self.played.wait_timeout_while(self.lock(), PROGRESS_INTERVAL, waiting);
        let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        if state.closed {
            return Err(Cancelled);
        }
        early.clear();
        mem::swap(early, &mut state.early);
        let Some(place) = place(&state) else { return Ok(false) };
        free.push(state.played.swap_remove(place));
        state.awaited += 1;
        Ok(true)
    }
}
