//! A game of three or more players, for as long as that many have cards.
//!
//! Most turns have one highest card, and need no table. The referee plays the others.

use crate::Seat;
use crate::cards::seat::MAX_SEATS;
use crate::engine::cancel::{Cancelled, Pulse};
use crate::game::plain::Plain;
use crate::game::proof::{Engine, Halt};
use crate::game::snapshot::Snapshot;
use crate::game::table::{Weave, weave_of};

pub(super) struct Crowd<'a, 'p> {
    pub plain: Plain,
    pub pulse: &'a mut Pulse<'p>,
}

impl Engine for Crowd<'_, '_> {
    fn play_to(
        &mut self,
        game: &mut Snapshot,
        turns: u64,
        mark: Option<&Snapshot>,
    ) -> Result<Halt, Cancelled> {
        self.plain.play_with(game, turns, mark, |plain| {
            if !play_without_war(plain) {
                plain.referee.play_turn(&mut plain.state);
            }
            self.pulse.spend(plain.state.players as u64)?;
            let two_are_left = plain.state.end.is_none() && plain.state.in_game.pair().is_some();
            Ok(two_are_left.then_some(Halt::HandedOver))
        })
    }
}

/// Plays the next turn, unless it has a tie for the best card.
#[inline(always)]
fn play_without_war(Plain { referee, state }: &mut Plain) -> bool {
    let (rules, seats) = (&referee.rules, state.in_game);
    // A rank with its seat in the low bits. Counting the seats both ways shows up a tie, since the
    // best rank then comes with a different seat each way.
    let (mut highest, mut lowest) = ([0; 2], [usize::MAX; 2]);
    for seat in seats {
        let key = usize::from(state.top(seat)) * MAX_SEATS + seat.index();
        let reversed = key ^ (MAX_SEATS - 1);
        highest = [highest[0].max(key), highest[1].max(reversed)];
        lowest = [lowest[0].min(key), lowest[1].min(reversed)];
    }
    let is_upset = highest[0] / MAX_SEATS - lowest[0] / MAX_SEATS == usize::from(referee.upset_gap);
    let [best, reversed] = if is_upset { lowest } else { highest };
    if best != reversed ^ (MAX_SEATS - 1) {
        return false;
    }
    let taker = Seat::at(best % MAX_SEATS);
    let (weave, start) = weave_of(rules.pickup(taker), taker);
    let (mut table, mut count, mut is_hand_empty) = ([0; MAX_SEATS], 0, false);
    for seat in seats.clockwise_from(start) {
        table[count % MAX_SEATS] = state.rings[seat.index()].pop();
        is_hand_empty |= state.in_hand(seat) == 0;
        count += 1;
    }
    let table = &mut table[..count];
    match (weave, &mut state.chance) {
        (Weave::Sorted, _) => table.sort_unstable_by(|a, b| b.cmp(a)),
        (Weave::Ascending, _) => table.sort_unstable(),
        (Weave::Shuffled, Some(chance)) => chance.shuffle(table),
        _ => {}
    }
    state.put(rules, taker, table);
    state.counters.turns += 1;
    state.counters.cards += 1;
    if is_hand_empty {
        state.close_turn(rules);
    }
    true
}
