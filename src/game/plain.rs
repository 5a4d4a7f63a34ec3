//! The plain engine: the referee, a turn at a time, until the game has an outcome.

use super::chance::Chance;
use super::proof::{Engine, Halt, play_out};
use super::referee::{Referee, upset_gap};
use super::result::GameResult;
use super::snapshot::Snapshot;
use super::state::State;
use crate::Rules;
use crate::engine::cancel::{CancelCheck, Cancelled};

/// A turn here takes as long as this many on the fast engines.
const TURN_COST: u64 = 16;

/// Plays a game to its outcome with the referee alone.
pub(crate) fn result_of(
    rules: &Rules,
    mut game: Snapshot,
    chance: Option<Chance>,
    cancel: &mut CancelCheck,
) -> Result<GameResult, Cancelled> {
    let referee = Referee::new(rules, upset_gap(rules, (&game.ranks, &game.sizes)));
    let mut engine = Plain { referee, state: State::new(chance), cancel };
    Ok(play_out(&mut engine, rules, &mut game)?.unwrap_or_else(|| game.result(rules)))
}

struct Plain<'a, 'p> {
    referee: Referee<u8>,
    state: State<u8>,
    cancel: &'a mut CancelCheck<'p>,
}

impl Engine for Plain<'_, '_> {
    fn play_to(
        &mut self,
        game: &mut Snapshot,
        turns: u64,
        mark: Option<&Snapshot>,
    ) -> Result<Halt, Cancelled> {
        self.state.load(&self.referee.rules, game.cards(), &game.sizes);
        self.state.counters = game.counters;
        let mut halt = None;
        while halt.is_none() && self.state.end.is_none() && self.state.counters.turns < turns {
            self.referee.play_turn(&mut self.state);
            self.cancel.count(TURN_COST)?;
            halt = mark.filter(|mark| self.is_at(mark)).map(|_| Halt::AtMark);
        }
        let state = &self.state;
        game.ranks.iter_mut().zip(self.ranks()).for_each(|(place, rank)| *place = rank);
        (game.sizes, game.counters, game.end) = (state.sizes(), state.counters, state.end);
        Ok(halt.unwrap_or(Halt::Done))
    }
}

impl Plain<'_, '_> {
    fn ranks(&self) -> impl Iterator<Item = u8> {
        self.state.rings.iter().flat_map(|ring| ring.iter())
    }

    #[inline]
    fn is_at(&self, mark: &Snapshot) -> bool {
        self.state.held() == mark.sizes.held && self.ranks().eq(mark.cards().iter().copied())
    }
}
