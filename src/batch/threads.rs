//! Shares chunks out among threads, and hands them to the collector in order.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};

use super::chunk::{Chunk, Worker};
use super::collector::{Collector, PROGRESS_INTERVAL};
use crate::kernel::{Cancelled, Job};

/// Spare chunks let a thread go on while an earlier chunk is still in play elsewhere.
const CHUNKS_PER_THREAD: usize = 3;

/// Plays the collector's games, until it has them all or cancels.
pub(super) fn play(
    job: Job,
    collector: &mut Collector,
    threads: usize,
    new_thread: fn() -> thread::Builder,
) {
    let shared = (threads > 1).then(|| play_shared(job, collector, threads, new_thread)).flatten();
    // Cancelled or not, the collector holds the result.
    let _ = shared.unwrap_or_else(|| play_alone(job, collector));
}

fn play_alone(job: Job, collector: &mut Collector) -> Result<(), Cancelled> {
    let (mut worker, mut chunk) = (Worker::new(job), Chunk::new(job, collector.lists_games()));
    while collector.games_left() > 0 {
        (chunk.first_game, chunk.games) =
            (collector.next_game(), worker.appetite.min(collector.games_left()));
        worker.play(&mut chunk, &mut || collector.report_if_due())?;
        collector.collect(&chunk)?;
    }
    Ok(())
}

/// Returns `None` if not one thread could be started.
fn play_shared(
    job: Job,
    collector: &mut Collector,
    threads: usize,
    new_thread: fn() -> thread::Builder,
) -> Option<Result<(), Cancelled>> {
    let chunks = threads * CHUNKS_PER_THREAD;
    let queue = Arc::new(Queue {
        threads: threads as u64,
        state: Mutex::new(State {
            next_game: collector.next_game(),
            games_left: collector.games_left(),
            free: (0..chunks).map(|_| Chunk::new(job, collector.lists_games())).collect(),
            played: Vec::with_capacity(chunks),
            closed: false,
        }),
        freed: Condvar::new(),
        played: Condvar::new(),
    });
    let start = |_| {
        let (queue, Job { seed, kernel, .. }) = (Arc::clone(&queue), job);
        let (rules, dealer) = (*job.rules, job.dealer.clone());
        let work = move || queue.work(Job { rules: &rules, dealer: &dealer, seed, kernel });
        new_thread().name("warsim".into()).spawn(work).ok()
    };
    let crew = Crew { queue: &queue, workers: (0..threads).map_while(start).collect() };
    (!crew.workers.is_empty()).then(|| queue.collect(collector))
}

/// Stops and joins the threads however the batch ends, by a panic in a callback too.
///
/// `thread::scope` would do that, but it leaves a handle on a C program's main thread, which
/// leak checkers report.
struct Crew<'a> {
    queue: &'a Queue,
    workers: Vec<JoinHandle<()>>,
}

impl Drop for Crew<'_> {
    fn drop(&mut self) {
        self.queue.close();
        let joined: Vec<_> = self.workers.drain(..).map(JoinHandle::join).collect();
        let panic = joined.into_iter().find_map(Result::err);
        if let Some(panic) = panic.filter(|_| !thread::panicking()) {
            std::panic::resume_unwind(panic);
        }
    }
}

struct Queue {
    threads: u64,
    state: Mutex<State>,
    freed: Condvar,
    played: Condvar,
}

struct State {
    next_game: u64,
    games_left: u64,
    free: Vec<Chunk>,
    played: Vec<Chunk>,
    closed: bool,
}

/// Keeps a bug in one thread from leaving the others waiting.
struct CloseOnPanic<'a>(&'a Queue);

impl Drop for CloseOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.close();
        }
    }
}

impl Queue {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn close(&self) {
        self.lock().closed = true;
        self.freed.notify_all();
        self.played.notify_all();
    }

    fn work(&self, job: Job) {
        let _close = CloseOnPanic(self);
        let mut worker = Worker::new(job);
        let mut poll = || if self.lock().closed { Err(Cancelled) } else { Ok(()) };
        while let Some(mut chunk) = self.claim(worker.appetite)
            && worker.play(&mut chunk, &mut poll).is_ok()
        {
            self.lock().played.push(chunk);
            self.played.notify_one();
        }
    }

    /// Games are claimed along with a buffer, so the earliest ones never wait for one.
    fn claim(&self, appetite: u64) -> Option<Chunk> {
        let waiting = |state: &mut State| state.free.is_empty() && !state.closed;
        let mut state =
            self.freed.wait_while(self.lock(), waiting).unwrap_or_else(PoisonError::into_inner);
        if state.closed || state.games_left == 0 {
            return None;
        }
        let mut chunk = state.free.pop()?;
        // Chunks shrink toward the end, so that the threads finish together.
        let fair_share = state.games_left.div_ceil(self.threads).max(appetite / 16);
        (chunk.first_game, chunk.games) =
            (state.next_game, appetite.min(fair_share).min(state.games_left));
        state.next_game = state.next_game.wrapping_add(chunk.games);
        state.games_left -= chunk.games;
        Some(chunk)
    }

    fn collect(&self, collector: &mut Collector) -> Result<(), Cancelled> {
        while collector.games_left() > 0 {
            let Some(chunk) = self.wait_for(collector.next_game())? else {
                collector.report()?;
                continue;
            };
            collector.collect(&chunk)?;
            self.lock().free.push(chunk);
            self.freed.notify_one();
        }
        Ok(())
    }

    /// The chunk that starts at `game`, unless a progress report falls due first.
    fn wait_for(&self, game: u64) -> Result<Option<Chunk>, Cancelled> {
        let place = |state: &State| state.played.iter().position(|chunk| chunk.first_game == game);
        let waiting = |state: &mut State| place(state).is_none() && !state.closed;
        let waited = self.played.wait_timeout_while(self.lock(), PROGRESS_INTERVAL, waiting);
        let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        if state.closed {
            return Err(Cancelled);
        }
        Ok(place(&state).map(|place| state.played.swap_remove(place)))
    }
}
