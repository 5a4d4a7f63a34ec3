//! A turn of two players that starts with a tie, under any rules.
//!
//! The cards that are laid stay where they are in the hands. So a war only has to find how far it
//! reaches, and then copy that many cards of each hand to the winner's tail.

use std::hint::select_unpredictable;

use super::bytes::{at, at_mut};
use super::pair::{Pair, Seating};
use super::recipe::Duel;
use super::simd::{HALF, Simd, Vector};
use super::spoils::{gather, interleave, order_of, reorder, stack_up};
use crate::Seat;
use crate::game::chance::Chance;
use crate::game::result::Ending;
use crate::game::seats::Seats;
use crate::game::table::Stacking;
use crate::game::war::{cards_owed, next_round};

impl Pair<'_> {
    /// Plays the tie at the head, and moves the head past its cards. Returns the number of ties,
    /// and the ending between players 0 and 1 if the war could not be completed.
    ///
    /// Without `WRITES` it only follows a turn that has been played before, and changes no card.
    #[inline(always)]
    pub(super) fn fight<const WRITES: bool>(
        &mut self,
        duel: Duel,
        mut chance: Option<&mut Chance>,
    ) -> (u32, Option<Ending>) {
        let Duel { recipe, upset_gap, .. } = duel;
        let mut up = [self.cards[self.head]; 2];
        if !recipe.fights {
            for side in 0..2 {
                self.cards[side * self.second + self.tails[side]] = up[0];
                self.tails[side] += 1;
            }
            self.head += 1;
            return (1, None);
        }
        let (mut laid, mut ties, mut in_hand) = ([1, 1], 0, self.in_both_hands() - 1);
        while up[0] == up[1] {
            ties += 1;
            let owed = cards_owed(&recipe.rules, up[0]);
            if let Some(left) = in_hand.checked_sub(owed) {
                (laid, in_hand) = ([laid[0] + owed, laid[1] + owed], left);
            } else if let Err(end) = self.lay_short(duel, chance.as_deref_mut(), &mut laid, owed) {
                self.head += laid[0].max(laid[1]);
                return (ties, Some(end));
            } else {
                in_hand = 0;
            }
            let before = [self.head + laid[0], self.second + self.head + laid[1]];
            up = [self.cards[before[0] - 1], self.cards[before[1] - 1]];
        }
        let taker = usize::from((up[1] > up[0]) != (up[0].abs_diff(up[1]) == upset_gap));
        // A player who laid fewer cards has none left, and carries on from the other's head. The
        // gap is cleared, so that equal positions leave equal cards behind.
        let head = self.head + laid[0].max(laid[1]);
        if laid[0] != laid[1] {
            for side in [0, 1] {
                if WRITES && self.tails[side] < head {
                    self.cards[side * self.second..][self.tails[side]..head].fill(0);
                }
                self.tails[side] = self.tails[side].max(head);
                self.piles[side] = self.piles[side].max(head);
            }
        }
        if WRITES {
            self.pick_up(duel, chance, taker, laid);
        }
        let seconds_spoils = (laid[0] + laid[1]) * taker;
        self.tails[0] += laid[0] + laid[1] - seconds_spoils;
        self.tails[1] += seconds_spoils;
        self.head = head;
        (ties, None)
    }

    /// Lays a round that may run past a hand: into its side pile, or out of cards.
    #[inline(always)]
    fn lay_short(
        &mut self,
        Duel { cpu, recipe, .. }: Duel,
        chance: Option<&mut Chance>,
        laid: &mut [usize; 2],
        owed: usize,
    ) -> Result<(), Ending> {
        let left = |ends: [usize; 2]| [0, 1].map(|side| ends[side] - self.head - laid[side]);
        let playable = left(if recipe.piles_stay_aside { self.piles } else { self.tails });
        let both = Seats::first(2);
        match next_round(&recipe.rules, owed, both, |seat: Seat| {
            if seat == Seat::FIRST { playable[0] } else { playable[1] }
        }) {
            None => {
                Err(Ending::broken_off(&recipe.rules, Seating::OF_TWO.spread(left(self.tails))))
            }
            Some(round) if round.staying != both => {
                Err(Ending::walkover(round.staying.only(), self.held().iter().sum()))
            }
            Some(round) => {
                *laid = [0, 1].map(|side| laid[side] + round.cards.min(playable[side]));
                if let Some(chance) = chance {
                    self.refill(cpu, chance, *laid);
                }
                Ok(())
            }
        }
    }

    #[inline(always)]
    fn pick_up(&mut self, duel: Duel, chance: Option<&mut Chance>, taker: usize, laid: [usize; 2]) {
        let Duel { cpu, recipe, .. } = duel;
        let (stacking, leader) = (recipe.stackings[taker], recipe.leaders[taker]);
        let [first, second] = [(self.head, laid[0]), (self.second + self.head, laid[1])];
        let stacks = select_unpredictable(leader == 0, [first, second], [second, first]);
        let to = select_unpredictable(taker == 0, self.tails[0], self.second + self.tails[1]);
        match (cpu, stacking) {
            (Some(cpu), _) if laid[0].max(laid[1]) <= HALF => {
                let first = cpu.load_twice(at(self.cards, self.head));
                let second = cpu.load_twice(at(self.cards, self.second + self.head));
                let order = order_of(cpu, recipe.pickup(taker), 0, [stacks[0].1, stacks[1].1]);
                *at_mut(self.cards, to) = gather(cpu, [first, second], order).bytes();
            }
            (_, Stacking::Layers | Stacking::NewestLayers) => {
                _ = interleave(self.cards, stacking, &stacks, to)
            }
            _ => _ = stack_up(self.cards, stacks, to),
        }
        if recipe.reorders {
            reorder(cpu, stacking, chance, &mut self.cards[to..], laid[0] + laid[1]);
        }
    }
}
