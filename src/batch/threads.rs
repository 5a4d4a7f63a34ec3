//! Shares chunks of games out among threads, and takes them back in order.
//!
//! The caller's thread fills each chunk and collects it again, so callbacks run there and the
//! caller's data never has to cross to another thread. A fixed number of chunks go round, which
//! bounds the memory.

use std::mem;
use std::num::NonZero;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use super::chunk::{Chunk, FEWEST_GAMES, MAX_LISTED_GAMES};
use super::feed::{Feed, Reporting};
use super::memory;
use super::worker::Worker;
use crate::engine::cancel::{Cancelled, PROGRESS_INTERVAL};
use crate::engine::list::{InOrder, Listed};
use crate::kernel::Engines;

/// Spare chunks let a thread go on while an earlier chunk is still in play elsewhere.
const CHUNKS_PER_THREAD: usize = 3;
/// More threads than this, or than the machine has cores, would only cost memory.
const MAX_SPARE_THREADS: usize = 64;

type Played = Result<(), Cancelled>;

/// The buffers that a run leaves for the next.
#[derive(Default)]
pub(super) struct Pool {
    engines: Vec<Engines>,
    chunks: Vec<Chunk>,
    /// Two lists of the results that are ready in a chunk that is still in play. One is filled while
    /// the other is delivered.
    early: [Vec<Listed>; 2],
    /// Lets a test make threads that cannot be started.
    pub new_thread: Option<fn() -> thread::Builder>,
}

impl Pool {
    /// Plays the feed's games on at most this many threads, until it has them all or cancels.
    pub fn play(&mut self, feed: &mut dyn Feed, threads: usize) -> Played {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let threads = match threads {
            0 => cores(),
            1..=MAX_SPARE_THREADS => threads,
            _ => threads.min(cores().max(MAX_SPARE_THREADS)),
        };
        let threads = memory::threads_that_fit(feed.games_left().min(threads as u64) as usize);
        let shared = if threads > 1 { self.play_shared(feed, threads) } else { None };
        let played = shared.unwrap_or_else(|| {
            let (mut worker, mut chunk) = (feed.worker(self.engines.pop()), self.take_chunk(feed));
            let played = play_alone(feed, &mut worker, &mut chunk);
            self.engines.push(worker.engines);
            self.chunks.push(chunk);
            played
        });
        // No state of the caller's outlives the run. Should dropping one panic, these go with it.
        let (chunks, mut early) = (mem::take(&mut self.chunks), mem::take(&mut self.early));
        chunks.iter().for_each(|chunk| chunk.list.start(0, 0));
        early.iter_mut().for_each(Vec::clear);
        (self.chunks, self.early) = (chunks, early);
        played
    }

    fn take_chunk(&mut self, feed: &dyn Feed) -> Chunk {
        let (mut chunk, (_, most)) = (self.chunks.pop().unwrap_or_default(), feed.chunk_sizes());
        chunk.list.make_room(if most > MAX_LISTED_GAMES { FEWEST_GAMES } else { most });
        feed.fit(&mut chunk);
        chunk
    }

    /// Returns `None` if not one thread could be started.
    fn play_shared(&mut self, feed: &mut dyn Feed, threads: usize) -> Option<Played> {
        let chunks = threads * CHUNKS_PER_THREAD;
        // The threads' memory is taken here, before they start, so that they need next to none.
        let mut free: Vec<_> = (0..chunks).map(|_| self.take_chunk(feed)).collect();
        self.early.iter_mut().for_each(|list| list.reserve(MAX_LISTED_GAMES as usize));
        let [early, mut delivered] = mem::take(&mut self.early);
        let (filled, played) = (Vec::with_capacity(chunks), Vec::with_capacity(chunks));
        let state = Mutex::new(State { filled, played, awaited: 0, early, closed: false });
        let queue = Arc::new(Queue { state, filled: Condvar::new(), played: Condvar::new() });
        let mut started = Threads { queue: &queue, handles: Vec::with_capacity(threads) };
        for _ in 0..threads {
            let (queue, worker) = (queue.clone(), feed.worker(self.engines.pop()));
            let thread = self.new_thread.unwrap_or(thread::Builder::new)().name("warsim".into());
            let Ok(handle) = thread.spawn(move || queue.work(worker)) else { break };
            started.handles.push(handle);
        }
        let threads = started.handles.len() as u64;
        let played = (threads > 0).then(|| queue.serve(feed, &mut free, &mut delivered, threads));
        started.join(&mut self.engines);

        let state = &mut *queue.lock();
        for chunks in [&mut free, &mut state.filled, &mut state.played] {
            self.chunks.append(chunks);
        }
        self.early = [mem::take(&mut state.early), delivered];
        played
    }
}

fn play_alone(feed: &mut dyn Feed, worker: &mut Worker, chunk: &mut Chunk) -> Played {
    let (mut size, most) = feed.chunk_sizes();
    let mut caller = Reporting::new(feed);
    loop {
        caller.feed.fill(chunk, size);
        if chunk.games.count == 0 {
            return Ok(());
        }
        worker.play(chunk, &mut |list| {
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
struct Threads<'a> {
    queue: &'a Queue,
    handles: Vec<JoinHandle<Engines>>,
}

impl Threads<'_> {
    /// Keeps each thread's engines, or passes on its panic. Dropping `self` then joins the others.
    fn join(&mut self, kept: &mut Vec<Engines>) {
        self.queue.close();
        while let Some(handle) = self.handles.pop() {
            match handle.join() {
                Err(panic) if !thread::panicking() => std::panic::resume_unwind(panic),
                engines => kept.extend(engines.ok()),
            }
        }
    }
}

impl Drop for Threads<'_> {
    fn drop(&mut self) {
        self.join(&mut Vec::new());
    }
}

struct Queue {
    state: Mutex<State>,
    filled: Condvar,
    played: Condvar,
}

struct State {
    /// The oldest comes last.
    filled: Vec<Chunk>,
    played: Vec<Chunk>,
    /// The number of the chunk that the caller is waiting for, and the results that are ready in it.
    awaited: u64,
    early: Vec<Listed>,
    closed: bool,
}

impl Queue {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn close(&self) {
        self.lock().closed = true;
        self.filled.notify_all();
        self.played.notify_all();
    }

    /// A worker's thread.
    fn work(&self, mut worker: Worker) -> Engines {
        // If this thread panics, the queue is closed, so that a bug leaves nobody waiting.
        let _close = Threads { queue: self, handles: Vec::new() };
        while let Some(mut chunk) = self.next_filled() {
            // Play is cancelled only once the queue is closed, and then no chunk is collected.
            let number = chunk.number;
            let _ = worker.play(&mut chunk, &mut |list| self.poll(number, list));
            self.lock().played.push(chunk);
            self.played.notify_one();
        }
        worker.engines
    }

    fn poll(&self, chunk: u64, list: &InOrder) -> Result<(), Cancelled> {
        let mut state = self.lock();
        if state.awaited == chunk {
            let take = |it: &mut Listed| Listed { game: it.game, end: it.end.take() };
            list.take(|games| state.early.extend(games.iter_mut().map(take)));
        }
        if state.closed { Err(Cancelled) } else { Ok(()) }
    }

    fn next_filled(&self) -> Option<Chunk> {
        let waiting = |state: &mut State| state.filled.is_empty() && !state.closed;
        let mut state =
            self.filled.wait_while(self.lock(), waiting).unwrap_or_else(PoisonError::into_inner);
        if state.closed { None } else { state.filled.pop() }
    }

    /// The caller's thread.
    fn serve(
        &self,
        feed: &mut dyn Feed,
        free: &mut Vec<Chunk>,
        early: &mut Vec<Listed>,
        threads: u64,
    ) -> Played {
        let (mut size, most) = feed.chunk_sizes();
        let fewest = size.min(feed.games_left().div_ceil(threads));
        let (mut caller, mut sent, mut collected) = (Reporting::new(feed), 0, 0);
        loop {
            while let Some(mut chunk) = free.pop() {
                // Chunks shrink toward the end, so that the threads finish together.
                let share = caller.feed.games_left().div_ceil(threads).max(size / 16).max(fewest);
                caller.feed.fill(&mut chunk, size.min(share));
                if chunk.games.count == 0 {
                    free.push(chunk);
                    break;
                }
                (chunk.number, sent) = (sent, sent + 1);
                self.lock().filled.insert(0, chunk);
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
    fn wait(&self, free: &mut Vec<Chunk>, early: &mut Vec<Listed>) -> Result<bool, Cancelled> {
        let place = |state: &State| state.played.iter().position(|it| it.number == state.awaited);
        let waiting = |state: &mut State| place(state).is_none() && !state.closed;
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
