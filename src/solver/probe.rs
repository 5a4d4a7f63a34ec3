//! Tells from some random games that a job is far past its limit, before it takes much memory.
//!
//! This is the birthday problem. If there are at most `n` positions, then `k` games stand in
//! different ones after some turn with a chance below `exp(-k(k-1) / 2n)`. So where 17,000 games
//! all differ, there are more than 5,000,000. The seed is fixed, so a job always gets one answer.

use super::budget::Budget;
use super::choices::Choices;
use super::moves::Mover;
use super::numbering::Numbering;
use crate::batch::callbacks::Stop;
use crate::dealing::random::{Purpose, generator};

/// The logarithm of the odds against refusing a job that would fit, each time that one could be.
const CERTAINTY: f64 = 28.0;
/// The turns after which games are compared. A look ends at the first two that are alike, or if
/// fewer than one game in [`MOST_TRIES`] lasts so long.
const LOOKS: [u32; 4] = [2, 16, 64, 256];
const MOST_TRIES: usize = 64;

pub(super) fn refuse_if_far_too_large(mover: &mut Mover, budget: &mut Budget) -> Result<(), Stop> {
    let enough = 2 + (2.0 * CERTAINTY * budget.max_positions as f64).sqrt() as usize;
    // Among as few ways to play a turn as the budget allows, one this unlikely would not come up.
    let least_chance = (-CERTAINTY).exp() / budget.max_work() as f64;
    let mut choices = Choices::new(Some(generator(0, Purpose::Shuffles, 0)));
    for turns in LOOKS {
        let (mut seen, mut games) = (Numbering::default(), 0);
        'games: while games < MOST_TRIES * (seen.count + 4) {
            games += 1;
            mover.deal(&mut choices);
            for _ in 0..turns {
                choices.advance();
                let outcome = mover.play_turn(&mut choices);
                budget.refuse_if(choices.chance < least_chance, "work")?;
                budget.spend(mover.turn_work())?;
                if outcome.is_some() {
                    continue 'games;
                }
            }
            if seen.count != seen.number(mover.key(), budget)? {
                break;
            }
            budget.refuse_if(seen.count >= enough, "positions")?;
        }
    }
    Ok(())
}
