//! Playing a game to its outcome, and proving a cycle in constant memory.

use super::result::GameResult;
use super::ring::Ring;
use super::state::State;
use super::table::Ranked;
use crate::{Outcome, Rules};

/// Plays turns. The plain engine and the fast one share the proof through this.
pub(crate) trait Engine<C> {
    /// Why play can be broken off.
    type Stop;

    /// Plays until `state` has `turns` turns in all, or ends, or comes to the position of `mark`.
    /// Says whether it came to the mark.
    fn play_to(
        &mut self,
        state: &mut State<C>,
        turns: u64,
        mark: Option<&State<C>>,
    ) -> Result<bool, Self::Stop>;
}

/// Turns for each card before a cycle is first looked for. Nearly all games are over by then.
const UNWATCHED_TURNS: u64 = 12;

/// Plays `game` to its outcome. `origin` makes the same game anew, before its first turn.
pub(crate) fn play_out<C: Ranked, E: Engine<C>>(
    engine: &mut E,
    rules: &Rules,
    game: &mut State<C>,
    origin: impl FnOnce() -> State<C>,
) -> Result<GameResult, E::Stop> {
    let limit = rules.limit();
    let cards = game.position.rings.iter().map(Ring::len).sum::<usize>() as u64;
    let unwatched = if rules.has_chance() { limit } else { limit.min(UNWATCHED_TURNS * cards) };
    engine.play_to(game, unwatched, None)?;
    // Brent's method: mark a position, look for it over as many turns again, and repeat.
    while game.end.is_none() && game.counters.turns < limit {
        let mark = game.clone();
        if engine.play_to(game, limit.min(2 * mark.counters.turns), Some(&mark))? {
            return first_repeat(engine, origin(), game.counters.turns - mark.counters.turns);
        }
    }
    if game.end.is_some() || rules.has_chance() {
        return Ok(game.result(game.end.unwrap_or(Outcome::Unfinished)));
    }
    // A cycle that closed within the limit holds this position, and brings it back within as many
    // turns again.
    let mark = game.clone();
    if engine.play_to(game, 2 * limit, Some(&mark))? {
        let cycle = first_repeat(engine, origin(), game.counters.turns - limit)?;
        if cycle.turns() <= limit {
            return Ok(cycle);
        }
    }
    Ok(mark.result(Outcome::Unfinished))
}

/// Finds the lead-in: two copies, a period apart, meet there and stay together.
fn first_repeat<C: Ranked, E: Engine<C>>(
    engine: &mut E,
    origin: State<C>,
    period: u64,
) -> Result<GameResult, E::Stop> {
    let (mut behind, mut ahead) = (origin.clone(), origin);
    engine.play_to(&mut ahead, period, None)?;
    // Long strides first: going back one is cheaper than comparing after every turn.
    for stride in [128, 16, 1] {
        while !behind.position.has_same_ranks(&ahead.position) {
            let before = (stride > 1).then(|| (behind.clone(), ahead.clone()));
            let turns = behind.counters.turns + stride;
            engine.play_to(&mut behind, turns, None)?;
            engine.play_to(&mut ahead, turns + period, None)?;
            if let Some(before) = before.filter(|_| behind.position.has_same_ranks(&ahead.position))
            {
                (behind, ahead) = before;
                break;
            }
        }
    }
    Ok(ahead.result(Outcome::Cycle { lead_in: behind.counters.turns, period }))
}
