//! Tells from some random games that a job is far past its limit, before it takes much memory.
//!
//! This is the birthday problem. Among at most `n` positions, a game is expected to repeat one of
//! `k` others at least `k / n` times. Far fewer repeats than those add up to are evidence of more
//! positions: 17,000 games that all differ show that there are more than 5,000,000. The seed is
//! fixed, so a job always gets the same answer.

use super::budget::Budget;
use super::choices::Choices;
use super::moves::Mover;
use super::numbering::Numbering;
use crate::dealing::random::{Purpose, generator};
use crate::engine::cancel::Stop;

/// About the logarithm of the odds against refusing a job that fits, each time that one could be.
const CERTAINTY: f64 = 28.0;
const EVIDENCE_OF_A_REPEAT: f64 = -3.0;
/// The turns after which games are compared. A look ends once repeats outweigh the evidence, or if
/// fewer than one game in [`MOST_TRIES`] lasts so long.
const LOOKS: [u32; 4] = [2, 16, 64, 256];
const MOST_TRIES: usize = 64;

pub(super) fn refuse_if_far_too_large(mover: &mut Mover, budget: &mut Budget) -> Result<(), Stop> {
    // Among as few ways to play a turn as the budget allows, one this unlikely would not come up.
    let least_chance = (-CERTAINTY).exp() / budget.max_work() as f64;
    let mut choices = Choices::new(Some(generator(0, Purpose::Shuffles, 0)));
    for turns in LOOKS {
        let (mut seen, mut games, mut evidence) = (Numbering::default(), 0, 0.0);
        'games: while games < MOST_TRIES * (seen.count + 4) && evidence > 2.0 * EVIDENCE_OF_A_REPEAT
        {
            games += 1;
            mover.deal(&mut choices);
            for _ in 0..turns {
                choices.advance();
                let outcome = mover.play_turn(&mut choices);
                budget.refuse_if(choices.chance < least_chance, "more work than is allowed for")?;
                budget.spend(mover.turn_work())?;
                if outcome.is_some() {
                    continue 'games;
                }
            }
            let is_new = seen.count == seen.number(mover.key(), budget)?;
            evidence += (seen.count - 1) as f64 / budget.max_positions.max(1) as f64;
            evidence += if is_new { 0.0 } else { EVIDENCE_OF_A_REPEAT };
            budget.refuse_if(evidence > CERTAINTY, "more than")?;
        }
    }
    Ok(())
}
