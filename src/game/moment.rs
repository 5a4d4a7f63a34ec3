//! All that is needed to go on with a game, as a value that can be kept and stored.

use super::chance::Chance;
use super::result::{Counters, Ending};
use super::snapshot::Snapshot;
use super::state::State;
use crate::{AtLimit, Card, Position, Rules};

/// A game between two turns.
#[derive(Clone)]
pub(super) struct Moment {
    pub position: Position,
    pub counters: Counters,
    /// How far the game has read into its shuffle words.
    pub words_used: u64,
}

impl Moment {
    /// A game before its first turn.
    pub fn at_start(position: &Position) -> Self {
        Self {
            position: position.clone(),
            counters: Snapshot::of(position.laid_out()).counters,
            words_used: 0,
        }
    }

    pub fn of(state: &State<Card>) -> Self {
        let mut position = Position::from_valid(&[], state.sizes());
        let mut places = position.cards_mut();
        for ring in &state.rings[..state.players] {
            let places = places.split_off_mut(..ring.len()).unwrap_or_default();
            ring.copy_to(places);
        }
        Self {
            position,
            counters: state.counters,
            words_used: state.chance.as_ref().map_or(0, Chance::words_used),
        }
    }

    /// The game as the referee keeps it. `chance` is that of the game before its first turn.
    pub fn state(&self, rules: &Rules, chance: Option<Chance>) -> State<Card> {
        let mut state = State::new(self.advance(chance));
        state.load(rules, self.position.cards(), &self.position.sizes);
        state.counters = self.counters;
        count_at_limit(rules, &mut state);
        state
    }

    pub fn snapshot(&self) -> Snapshot {
        Snapshot { counters: self.counters, ..Snapshot::of(self.position.laid_out()) }
    }

    /// Brings a game's chance from its start to this moment.
    pub fn advance(&self, mut chance: Option<Chance>) -> Option<Chance> {
        if let Some(chance) = chance.as_mut().filter(|_| self.words_used > 0) {
            chance.skip_to(self.words_used);
        }
        chance
    }
}

/// Under `at-limit=count` the limit is a rule of the game, so it ends a stepped game too.
#[inline]
pub(super) fn count_at_limit(rules: &Rules, state: &mut State<Card>) {
    let is_due = rules.at_limit() == AtLimit::Count && state.counters.turns >= rules.limit();
    if is_due && state.end.is_none() {
        state.end = Some(Ending::at_limit(rules, state.held()));
    }
}
