//! A run of consecutive games: the unit in which work is shared out.

use std::cell::RefCell;

use super::callbacks::BatchGame;
use crate::engine::cancel::{Cancelled, Pulse};
use crate::engine::played::{Played, Sink};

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
    type Load: Send;

    /// Plays these games. Their results go either all into the load, or all into the list.
    fn play(
        &mut self,
        games: Games,
        load: &mut Self::Load,
        list: &InOrder,
        pulse: &mut Pulse,
    ) -> Result<(), Cancelled>;
}

#[derive(Clone, Copy, Default)]
pub(super) struct Games {
    pub first: u64,
    pub count: u64,
}

/// Its buffers are used again and again, so memory does not grow with the games.
pub(super) struct Chunk<L> {
    /// Its place in the order of filling.
    pub number: u64,
    pub games: Games,
    pub load: L,
    pub list: InOrder,
    /// How much work the games were.
    turns: u64,
}

impl<L> Chunk<L> {
    /// With room to list this many games.
    pub fn new(load: L, listed: u64) -> Self {
        let places = Vec::with_capacity(listed as usize);
        let list = InOrder(RefCell::new(List { places, first_game: 0, taken: 0 }));
        Self { number: 0, games: Games::default(), load, list, turns: 0 }
    }

    /// `poll` is called now and then, and may take the results that are ready from the list.
    pub fn play(
        &mut self,
        worker: &mut impl Worker<Load = L>,
        mut poll: impl FnMut(&InOrder) -> Result<(), Cancelled>,
    ) -> Result<(), Cancelled> {
        let mut poll = || poll(&self.list);
        let mut pulse = Pulse::new(&mut poll);
        worker.play(self.games, &mut self.load, &self.list, &mut pulse)?;
        self.turns = pulse.spent();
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
pub(super) struct InOrder(RefCell<List>);

struct List {
    /// One for each of the games. Until a game is over, its place has an earlier game's number.
    places: Vec<BatchGame>,
    first_game: u64,
    taken: usize,
}

impl InOrder {
    /// Keeps a place for each of the games.
    pub fn start(&self, games: Games) {
        let list = &mut *self.0.borrow_mut();
        let mut blank = BatchGame::BLANK;
        blank.played.game = games.first.wrapping_sub(1);
        list.places.resize(games.count as usize, blank);
        (list.first_game, list.taken) = (games.first, 0);
    }

    #[inline(always)]
    pub fn change(&self, game: u64, change: impl FnOnce(&mut BatchGame)) {
        let list = &mut *self.0.borrow_mut();
        change(&mut list.places[(game - list.first_game) as usize]);
    }

    /// Hands over the results that have become ready.
    pub fn take<T>(&self, receive: impl FnOnce(&[BatchGame]) -> T) -> T {
        let list = &mut *self.0.borrow_mut();
        let rest = &list.places[list.taken..];
        let is_over = |&(index, game): &(usize, &BatchGame)| {
            game.game().wrapping_sub(list.first_game) == index as u64
        };
        let ready = (list.taken..).zip(rest).take_while(is_over).count();
        list.taken += ready;
        receive(&rest[..ready])
    }
}

impl Sink for &InOrder {
    #[inline(always)]
    fn record(&mut self, played: Played) {
        self.change(played.game, |game| game.played = played);
    }
}
