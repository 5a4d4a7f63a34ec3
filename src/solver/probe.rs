//! Tells from a few random games that a job is far past its limit, before any memory is spent.
//!
//! This is the birthday problem. If there are at most `n` positions, then `k` games stand in
//! different ones after some turn with a chance below `exp(-k(k-1) / 2n)`. So where 17,000 games
//! all differ, there are more than 5,000,000. The seed is fixed, so a job always gets one answer.

use std::collections::HashSet;

use super::budget::{Budget, Excess, Stop, refuse_if};
use super::choices::Choices;
use super::moves::Mover;
use super::numbering::hash;
use crate::dealing::random::{Purpose, generator};

/// The logarithm of the odds against refusing a job that would fit, at each look.
const CERTAINTY: f64 = 28.0;
/// The turns after which games are compared. A look ends at the first two that are alike.
const LOOKS: [u32; 4] = [2, 8, 32, 128];
/// A look also ends if fewer than one game in this many lasts until it.
const GAMES_FOR_EACH_SAMPLE: usize = 64;

pub(super) fn refuse_if_plainly_too_large(
    mover: &mut Mover,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let enough = 2 + (2.0 * CERTAINTY * budget.max_positions as f64).sqrt() as usize;
    // Among fewer ways to play a turn than the budget has, one this unlikely would not come up.
    let least_chance = (-CERTAINTY).exp() / budget.max_turns() as f64;
    let (mut choices, mut key) =
        (Choices::new(Some(generator(0, Purpose::Shuffles, 0))), Vec::new());
    for turns in LOOKS {
        let (mut seen, mut games) = (HashSet::new(), 0);
        'games: while games < GAMES_FOR_EACH_SAMPLE * (seen.len() + 4) {
            games += 1;
            mover.deal(&mut choices);
            for _ in 0..turns {
                choices.advance();
                let outcome = mover.play_turn(&mut choices);
                refuse_if(choices.chance < least_chance, Excess::Moves)?;
                budget.spend_sums(16)?;
                if outcome.is_some() {
                    continue 'games;
                }
            }
            mover.write_key(&mut key);
            if !seen.insert(hash(&key)) {
                break;
            }
            refuse_if(seen.len() >= enough, Excess::Positions)?;
        }
    }
    Ok(())
}
