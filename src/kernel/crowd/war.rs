//! A turn of three or more players that starts with a tie, under any rules.
//!
//! The cards that are laid stay where they are. A player's stack is what the head has moved past
//! since the turn began, and its last card is the one that is up.

use std::array::from_fn;

use super::hands::{Play, reorder};
use super::run::Circle;
use crate::game::result::Ending;
use crate::game::seats::Seats;
use crate::game::table::Stacking;
use crate::game::war::{Round, cards_owed, next_round};
use crate::kernel::spoils::{Stack, interleave, stack_up};
use crate::{Seat, War, Won};

impl Play<'_> {
    /// Plays the turn at the heads, in which the players `tied` have the best `rank`. Says whether
    /// it could be completed. If not, the game has ended.
    #[inline(always)]
    pub(super) fn fight<const N: usize>(
        &mut self,
        circle: &Circle<N>,
        tied: Seats,
        rank: u8,
    ) -> bool {
        let starts: [_; N] = from_fn(|place| self.hands.heads[place]);
        self.hands.heads[..N].iter_mut().for_each(|head| *head += 1);
        self.counters.turns += 1;
        self.counters.cards += 1;
        if self.rules.war() == War::None {
            self.counters.count_tie(0);
            for (tail, start) in self.hands.tails.iter_mut().zip(starts) {
                self.hands.cards[*tail] = self.hands.cards[start];
                *tail += 1;
            }
            return true;
        }
        let Some(taker) = self.find_taker::<N>(tied, rank).map(Seat::index) else { return false };
        let (stacking, first) = (circle.stackings[taker], usize::from(circle.firsts[taker]));
        let stacks: [Stack; N] = from_fn(|nth| {
            let place = (first + nth) % N;
            (starts[place], self.hands.heads[place] - starts[place])
        });
        let to = self.hands.tails[taker];
        let end = match stacking {
            Stacking::Layers | Stacking::NewestLayers => {
                interleave(self.hands.cards, stacking, &stacks, to)
            }
            Stacking::Stacks | Stacking::Sorted | Stacking::Ascending | Stacking::Shuffled => {
                stack_up(self.hands.cards, stacks, to)
            }
        };
        self.hands.tails[taker] = end;
        if stacking.sorts() || stacking == Stacking::Shuffled {
            let (chance, won) = (self.chance.as_deref_mut(), &mut self.hands.cards[to..]);
            reorder(self.cpu, stacking, chance, won, end - to);
        }
        true
    }

    /// Lays the rounds of a war. `None` means that the game has ended instead.
    #[inline(always)]
    fn find_taker<const N: usize>(&mut self, mut leaders: Seats, mut rank: u8) -> Option<Seat> {
        let (all, mut earlier_ties) = (Seats::first(N), 0);
        let mut staying = all;
        while leaders.are_several() {
            self.counters.count_tie(earlier_ties);
            earlier_ties += 1;
            staying = match self.rules.war() {
                War::Tied | War::None => leaders,
                War::All => staying,
            };
            let owed = cards_owed(self.rules, rank);
            if staying.without(all.those(|it| self.hands.in_hand(it.index()) >= owed)).is_empty() {
                for (place, head) in self.hands.heads[..N].iter_mut().enumerate() {
                    *head += owed * usize::from(staying.contains(Seat::at(place)));
                }
                self.counters.cards += owed as u64;
            } else {
                staying = self.lay_short(staying, owed)?;
            }
            (rank, leaders) = self.leaders::<N>(staying);
        }
        leaders.next()
    }

    /// The winning rank among the cards that are up, and who has it.
    #[inline(always)]
    fn leaders<const N: usize>(&self, staying: Seats) -> (u8, Seats) {
        // The top bit puts the cards of the others above every rank, and as an `i8` below.
        let ups: [_; N] = from_fn(|place| {
            let is_out = !staying.contains(Seat::at(place));
            self.hands.cards[self.hands.heads[place] - 1] | u8::from(is_out) << 7
        });
        let mut best = ups.into_iter().fold(0, |highest, up| highest.max(up as i8)) as u8;
        if self.upset_gap > 0 {
            let lowest = ups.into_iter().fold(best, u8::min);
            best = if best - lowest == self.upset_gap { lowest } else { best };
        }
        (best, Seats::first(N).those(|place| ups[place.index()] == best))
    }

    /// Lays a round that runs past a hand: into its side pile, or out of cards. Gives the players
    /// who stay in the war, unless the game has ended.
    #[inline(never)]
    fn lay_short(&mut self, mut fighters: Seats, owed: usize) -> Option<Seats> {
        let (rules, hands) = (self.rules, &mut self.hands);
        let Round { staying, cards } = loop {
            if fighters.is_empty() {
                self.end = Some(Ending::walkover(None, 0));
                return None;
            }
            let playable = |place: Seat| match rules.won() {
                Won::Under | Won::ShuffledPile => hands.count(place.index()),
                Won::Aside => hands.in_hand(place.index()),
            };
            let Some(round) = next_round(rules, owed, fighters, playable) else {
                self.end = Some(Ending::broken_off(rules, hands.held()));
                return None;
            };
            fighters.without(round.staying).for_each(|place| hands.give_up(place.index()));
            if !round.staying.is_empty() {
                break round;
            }
            fighters = hands.with_cards(hands.players);
        };
        // One who is left alone takes the table as it is.
        if staying.are_several() {
            let mut most = 0;
            for place in staying {
                let count = cards.min(hands.count(place.index()));
                if let Some(chance) = &mut self.chance {
                    hands.refill(self.cpu, chance, place.index(), count);
                }
                hands.heads[place.index()] += count;
                most = most.max(count);
            }
            self.counters.cards += most as u64;
        }
        Some(staying)
    }
}
