//! A run of consecutive games: the unit in which work is shared out.

use std::cell::RefCell;

use crate::engine::cancel::{CancelCheck, Cancelled};

/// Enough games to keep the lanes full for most of a chunk, however long the games are.
pub(super) const FEWEST_GAMES: u64 = 256;
/// Keeps a chunk's list of results within the second-level cache.
pub(super) const MAX_LISTED_GAMES: u64 = 1 << 10;
/// Chunks grow until they have this many turns, which take some tens of milliseconds.
const TARGET_TURNS: u64 = 1 << 24;
const MOST_GROWTH: u64 = 16;

/// Plays chunks, on any thread.
pub(super) trait Worker: Send + 'static {
    /// What travels with a chunk: deals to play, or counters to fill.
    type Load: Default + Send;
    /// What is listed for each game.
    type Item: Send;

    /// Plays these games. Their results go either all into the load, or all into the list.
    fn play(
        &mut self,
        games: Games,
        load: &mut Self::Load,
        list: &InOrder<Self::Item>,
        cancel: &mut CancelCheck,
    ) -> Result<(), Cancelled>;
}

#[derive(Clone, Copy, Default)]
pub(super) struct Games {
    pub first: u64,
    pub count: u64,
}

impl Games {
    /// A chunk grows past the fewest games only once games have proved short.
    pub fn are_short(self) -> bool {
        self.count > FEWEST_GAMES
    }
}

/// Its buffers are used again and again, so memory does not grow with the games.
pub(super) struct Chunk<W: Worker> {
    /// Its place in the order of filling.
    pub number: u64,
    pub games: Games,
    pub load: W::Load,
    pub list: InOrder<W::Item>,
    /// How much work the games were.
    turns: u64,
}

impl<W: Worker> Chunk<W> {
    pub fn new() -> Self {
        let (games, load) = Default::default();
        Self { number: 0, games, load, list: InOrder::new(), turns: 0 }
    }

    /// `poll` is called now and then, and may take the results that are ready from the list.
    pub fn play(
        &mut self,
        worker: &mut W,
        mut poll: impl FnMut(&InOrder<W::Item>) -> Result<(), Cancelled>,
    ) -> Result<(), Cancelled> {
        let mut poll = || poll(&self.list);
        let mut cancel = CancelCheck::new(&mut poll);
        worker.play(self.games, &mut self.load, &self.list, &mut cancel)?;
        self.turns = cancel.turns();
        Ok(())
    }

    /// How many games the next chunk should have, going by this one.
    pub fn next_size(&self, most: u64) -> u64 {
        let fitting = self.games.count * TARGET_TURNS / self.turns.max(1);
        fitting.min(self.games.count * MOST_GROWTH).max(FEWEST_GAMES).min(most)
    }
}

/// Puts results in order of game number, since games end in any order.
///
/// Results are taken out while the engine is still playing, so that a long game does not hold back
/// those before it. If games 0, 1 and 3 are over, then 0 and 1 are ready.
pub(super) struct InOrder<T>(RefCell<List<T>>);

struct List<T> {
    /// One for each of the games.
    places: Vec<Option<T>>,
    first_game: u64,
    taken: usize,
}

impl<T> InOrder<T> {
    pub fn new() -> Self {
        Self(RefCell::new(List { places: Vec::new(), first_game: 0, taken: 0 }))
    }

    /// Empties the list, and makes room for this many games.
    pub fn clear(&mut self, room: u64) {
        self.start(Games::default());
        self.0.get_mut().places.reserve(room as usize);
    }

    /// Keeps a place for each of the games.
    pub fn start(&self, games: Games) {
        let list = &mut *self.0.borrow_mut();
        list.places.clear();
        list.places.resize_with(games.count as usize, || None);
        (list.first_game, list.taken) = (games.first, 0);
    }

    #[inline(always)]
    pub fn put(&self, game: u64, item: T) {
        let list = &mut *self.0.borrow_mut();
        list.places[(game - list.first_game) as usize] = Some(item);
    }

    /// Hands over the results that have become ready. None of those places is empty.
    pub fn take<R>(&self, receive: impl FnOnce(&mut [Option<T>]) -> R) -> R {
        let list = &mut *self.0.borrow_mut();
        let rest = &mut list.places[list.taken..];
        let ready = rest.iter().take_while(|place| place.is_some()).count();
        list.taken += ready;
        receive(&mut rest[..ready])
    }
}
