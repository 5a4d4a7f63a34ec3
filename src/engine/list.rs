//! The list into which engines write their games, unless they only count them.

use std::any::Any;
use std::cell::{RefCell, RefMut};

use super::cancel::Stop;
use super::played::{BatchGame, Played};
use crate::Rules;
use crate::game::snapshot::Snapshot;

/// What the caller's code left for a game. Its type is hidden so that batches are compiled once.
pub(crate) type State = Box<dyn Any + Send>;

pub(crate) struct Listed {
    pub game: BatchGame,
    /// Once the game is over: its state, or why play stops there.
    pub end: Option<Result<State, Stop>>,
}

/// Puts results in order of game number, since games end in any order.
///
/// Results are taken out while the engine is still playing, so that a long game does not hold back
/// those before it. If games 0, 1 and 3 are over, then 0 and 1 are ready.
#[derive(Default)]
pub(crate) struct InOrder(RefCell<List>);

#[derive(Default)]
struct List {
    /// One for each of the games, and any that are left from a longer list.
    places: Vec<Listed>,
    first_game: u64,
    games: usize,
    taken: usize,
}

impl InOrder {
    pub fn make_room(&mut self, games: u64) {
        let places = &mut self.0.get_mut().places;
        places.reserve_exact((games as usize).saturating_sub(places.len()));
    }

    /// Drops the states that were never taken, and keeps a place for each of so many games.
    pub fn start(&self, first_game: u64, games: u64) {
        let list = &mut *self.0.borrow_mut();
        list.places[..list.games].iter_mut().for_each(|place| place.end = None);
        let result = Snapshot::BLANK.result(&Rules::KRIG);
        let played = Played { seed: 0, game: 0, strength: Default::default(), result };
        let game = BatchGame { played, strengths: Default::default(), course: None };
        let places = list.places.len().max(games as usize);
        list.places.resize_with(places, || Listed { game, end: None });
        (list.first_game, list.games, list.taken) = (first_game, games as usize, 0);
    }

    #[inline(always)]
    pub fn place_of(&self, game: u64) -> RefMut<'_, Listed> {
        RefMut::map(self.0.borrow_mut(), |list| &mut list.places[(game - list.first_game) as usize])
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
