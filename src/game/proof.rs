//! Playing a game to its outcome, and proving a cycle in constant memory.

use super::result::GameResult;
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

/// The first stretch in which a return to the marked position is looked for.
const FIRST_SPAN: u64 = 64;

/// Plays `game` to its outcome. `origin` is the same game at or before the end of any lead-in.
pub(crate) fn play_out<C: Ranked, E: Engine<C>>(
    engine: &mut E,
    rules: &Rules,
    origin: &State<C>,
    mut game: State<C>,
) -> Result<GameResult, E::Stop> {
    let limit = rules.limit();
    if rules.has_chance() {
        engine.play_to(&mut game, limit, None)?;
        return Ok(game.result(game.end.unwrap_or(Outcome::Unfinished)));
    }
    // Brent's method: mark a position, look for it over a span, then double the span.
    let mut span = FIRST_SPAN.max(game.counters.turns);
    while game.counters.turns < limit {
        let mark = game.clone();
        if engine.play_to(&mut game, limit.min(mark.counters.turns + span), Some(&mark))? {
            return first_repeat(engine, origin, game.counters.turns - mark.counters.turns);
        }
        if let Some(outcome) = game.end {
            return Ok(game.result(outcome));
        }
        span *= 2;
    }
    // A cycle that closed within the limit holds this position, and brings it back within as many
    // turns again.
    let mark = game.clone();
    if engine.play_to(&mut game, 2 * limit, Some(&mark))? {
        let cycle = first_repeat(engine, origin, game.counters.turns - limit)?;
        if cycle.turns() <= limit {
            return Ok(cycle);
        }
    }
    Ok(mark.result(Outcome::Unfinished))
}

/// Finds the lead-in: two copies, a period apart, meet there and stay together.
fn first_repeat<C: Ranked, E: Engine<C>>(
    engine: &mut E,
    origin: &State<C>,
    period: u64,
) -> Result<GameResult, E::Stop> {
    let (mut behind, mut ahead) = (origin.clone(), origin.clone());
    engine.play_to(&mut ahead, origin.counters.turns + period, None)?;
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
