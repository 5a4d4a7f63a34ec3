//! Shares the work among the searches, in rounds that grow.

use warsim::Deck;

use crate::endless::Endless;
use crate::field::Field;
use crate::mechanics::Mechanics;
use crate::near_misses::NearMisses;
use crate::steering::Steering;

const FIRST_ROUND: u64 = 200_000_000;
const LARGEST_ROUND: u64 = 30_000_000_000;

/// Hunts until the time is up or `total_work` is done. Returns what the patterns ruled out.
pub fn hunt(field: &mut Field, deck: &Deck, mechanics: &Mechanics, total_work: u64) -> String {
    let mut endless = Endless::new(mechanics);
    let mut near_misses = NearMisses::default();
    let mut steering = Steering::new(mechanics);
    let (mut longest_near_miss, mut longest_steered) = (0, 0);
    let mut round = FIRST_ROUND;
    while field.effort.is_below(total_work) {
        field.run("sampling", round / 64, |field, work| field.sample(deck, work));
        let share = if field.claims.endless.is_none() { 4 } else { 64 };
        field.run("a pattern", (round / share).max(FIRST_ROUND / share * 4), |field, work| {
            endless.search(field, work)
        });

        // Near misses soon stop improving, so they need a clear lead to get most of the work.
        let (for_near_misses, for_steering) = if 2 * longest_near_miss > 3 * longest_steered {
            (round, round / 4)
        } else {
            (round / 16, round)
        };
        let turns = field.run("steering", for_steering, |field, work| steering.search(field, work));
        longest_steered = turns.max(longest_steered);
        let turns = field.run("a near miss", for_near_misses, |field, work| {
            near_misses.search(mechanics, &endless.leads, field, work)
        });
        longest_near_miss = turns.max(longest_near_miss);
        round = (round * 2).min(LARGEST_ROUND);
    }
    endless.to_string()
}

/// For rules and decks that the other searches cannot handle.
pub fn only_sample(field: &mut Field, deck: &Deck, total_work: u64) {
    while field.effort.is_below(total_work) {
        field.run("sampling", FIRST_ROUND, |field, work| field.sample(deck, work));
    }
}
