//! A run of consecutive games: the unit in which work is shared out.

use std::cell::RefCell;

use super::callbacks::{BatchGame, State};
use crate::Rules;
use crate::engine::cancel::Stop;
use crate::engine::played::Played;
use crate::game::snapshot::Snapshot;
use crate::kernel::DealList;
use crate::statistics::tally::Tally;

/// Enough games to keep the lanes full for most of a chunk, however long the games are.
pub(super) const FEWEST_GAMES: u64 = 256;
/// Keeps a chunk's list of results within the second-level cache.
pub(super) const MAX_LISTED_GAMES: u64 = 1 << 10;
/// Chunks grow until they have this many turns, which take some tens of milliseconds.
const TARGET_TURNS: u64 = 1 << 24;
const MOST_GROWTH: u64 = 16;

#[derive(Clone, Copy, Default)]
pub(super) struct Games {
    pub first: u64,
    pub count: u64,
}

/// Its buffers are used again and again, so memory does not grow with the games.
#[derive(Default)]
pub(super) struct Chunk {
    /// Its place in the order of filling.
    pub number: u64,
    pub games: Games,
    /// The deals, if they are the caller's own.
    pub deals: DealList,
    /// The results go either all into the tally, or all into the list.
    pub is_counted: bool,
    pub tally: Option<Box<Tally>>,
    pub list: InOrder,
    /// How much work the games were.
    pub turns: u64,
}

impl Chunk {
    /// How many games the next chunk should have, going by this one.
    pub fn next_size(&self, most: u64) -> u64 {
        let fitting = self.games.count * TARGET_TURNS / self.turns.max(1);
        fitting.min(self.games.count * MOST_GROWTH).max(FEWEST_GAMES).min(most)
    }
}

pub(super) struct Listed {
    pub game: BatchGame,
    /// Once the game is over: its state, or why play stops there.
    pub end: Option<Result<State, Stop>>,
}

/// Puts results in order of game number, since games end in any order.
///
/// Results are taken out while the engine is still playing, so that a long game does not hold back
/// those before it. If games 0, 1 and 3 are over, then 0 and 1 are ready.
#[derive(Default)]
pub(super) struct InOrder(RefCell<List>);

#[derive(Default)]
struct List {
    /// One for each of the games, and any that are left from a longer list.
    places: Vec<Listed>,
    first_game: u64,
    taken: usize,
}

impl InOrder {
    pub fn make_room(&mut self, games: u64) {
        let places = &mut self.0.get_mut().places;
        places.reserve_exact((games as usize).saturating_sub(places.len()));
    }

    /// Drops the states that were never taken, and keeps a place for each of these games.
    pub fn start(&self, games: Games) {
        let list = &mut *self.0.borrow_mut();
        list.places.iter_mut().for_each(|place| place.end = None);
        let result = Snapshot::BLANK.result(&Rules::KRIG);
        let played = Played { seed: 0, game: 0, strength: Default::default(), result };
        let game = BatchGame { played, strengths: Default::default(), course: None };
        let places = list.places.len().max(games.count as usize);
        list.places.resize_with(places, || Listed { game, end: None });
        (list.first_game, list.taken) = (games.first, 0);
    }

    #[inline(always)]
    pub fn write(&self, game: u64, write: impl FnOnce(&mut Listed)) {
        let list = &mut *self.0.borrow_mut();
        write(&mut list.places[(game - list.first_game) as usize]);
    }

    /// Hands over the games that have become ready.
    pub fn take<R>(&self, receive: impl FnOnce(&mut [Listed]) -> R) -> R {
        let list = &mut *self.0.borrow_mut();
        let rest = &mut list.places[list.taken..];
        let ready = rest.iter().take_while(|place| place.end.is_some()).count();
        list.taken += ready;
        receive(&mut rest[..ready])
    }
}
