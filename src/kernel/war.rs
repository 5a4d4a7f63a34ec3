//! A turn of two players that starts with a tie, under any rules.
//!
//! The cards that are laid stay where they are in the hands. So a war only has to find how far it
//! reaches, and then copy that many cards of each hand to the winner's tail.

use super::pair::{Pair, Seating, at, at_mut};
use super::recipe::Recipe;
use super::simd::{HALF, Simd, Vector, WIDTH};
use crate::Seat;
use crate::game::chance::Chance;
use crate::game::result::Ending;
use crate::game::seats::Seats;
use crate::game::table::{Weave, weave_stacks};
use crate::game::war::{cards_owed, next_round};

impl<const SECOND: usize> Pair<'_, SECOND> {
    /// Plays the tie at the head, and moves the head past its cards. Returns the number of ties,
    /// and the ending between players 0 and 1 if the war could not be completed.
    #[inline(always)]
    pub(super) fn fight<S: Simd>(
        &mut self,
        cpu: Option<S>,
        recipe: &Recipe,
        upset_gap: u8,
        mut chance: Option<&mut Chance>,
    ) -> (u32, Option<Ending>) {
        let mut up = [self.cards[self.head]; 2];
        if !recipe.fights {
            for side in 0..2 {
                self.cards[side * SECOND + self.tails[side]] = up[0];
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
            } else if let Err(end) = self.lay_short(recipe, chance.as_deref_mut(), &mut laid, owed)
            {
                self.head += laid[0].max(laid[1]);
                return (ties, Some(end));
            } else {
                in_hand = 0;
            }
            up =
                [self.cards[self.head + laid[0] - 1], self.cards[SECOND + self.head + laid[1] - 1]];
        }
        let taker = usize::from((up[1] > up[0]) != (up[0].abs_diff(up[1]) == upset_gap));
        // A player who laid fewer cards has none left, and carries on from the other's head.
        let head = self.head + laid[0].max(laid[1]);
        self.tails = [self.tails[0].max(head), self.tails[1].max(head)];
        self.piles = [self.piles[0].max(head), self.piles[1].max(head)];
        self.pick_up(cpu, recipe, chance, taker, laid);
        self.head = head;
        (ties, None)
    }

    /// Lays a round that may run past a hand: into its side pile, or out of cards.
    #[inline(always)]
    fn lay_short(
        &mut self,
        recipe: &Recipe,
        chance: Option<&mut Chance>,
        laid: &mut [usize; 2],
        owed: usize,
    ) -> Result<(), Ending> {
        let left = |ends: [usize; 2]| [0, 1].map(|side| ends[side] - self.head - laid[side]);
        let playable = left(if recipe.piles_stay_aside { self.piles } else { self.tails });
        let both = Seats::first(2);
        match next_round(&recipe.rules, owed, both, |seat: Seat| playable[seat.index() % 2]) {
            None => {
                Err(Ending::broken_off(&recipe.rules, Seating::OF_TWO.spread(left(self.tails))))
            }
            Some(round) if round.staying != both => {
                Err(Ending::walkover(round.staying.only(), self.held().iter().sum()))
            }
            Some(round) => {
                *laid = [0, 1].map(|side| laid[side] + round.cards.min(playable[side]));
                if let Some(chance) = chance {
                    self.refill(chance, *laid);
                }
                Ok(())
            }
        }
    }

    #[inline(always)]
    fn pick_up<S: Simd>(
        &mut self,
        cpu: Option<S>,
        recipe: &Recipe,
        chance: Option<&mut Chance>,
        taker: usize,
        laid: [usize; 2],
    ) {
        let (weave, leader) = (recipe.weaves[taker], recipe.leaders[taker] % 2);
        let stacks = [leader, 1 - leader].map(|side| (side * SECOND + self.head, laid[side]));
        let (to, count) = (taker * SECOND + self.tails[taker], laid[0] + laid[1]);
        self.tails[taker] += count;
        match (weave, cpu) {
            (Weave::Layers | Weave::NewestLayers, _) => self.interleave(weave, stacks, to),
            (Weave::Sorted | Weave::Ascending, Some(cpu)) if laid[0].max(laid[1]) <= HALF => {
                let table =
                    cpu.load_halves(at(self.cards, self.head), at(self.cards, SECOND + self.head));
                let chosen = ((1 << laid[0]) - 1) | (((1 << laid[1]) - 1) << HALF);
                sort(cpu, weave, table, chosen, at_mut(self.cards, to));
            }
            (Weave::Sorted, _) => {
                self.stack_up(stacks, to);
                self.cards[to..to + count].sort_unstable_by(|a, b| b.cmp(a));
            }
            (Weave::Ascending, _) => {
                self.stack_up(stacks, to);
                self.cards[to..to + count].sort_unstable();
            }
            (Weave::Stacks | Weave::Shuffled, _) => self.stack_up(stacks, to),
        }
        if let (Weave::Shuffled, Some(chance)) = (weave, chance) {
            // A war has at least three cards, so it needs no coin.
            chance.shuffle(&mut self.cards[to..to + count]);
        }
    }

    /// Copies one stack and then the other. Each is a place and a count.
    #[inline(always)]
    fn stack_up(&mut self, stacks: [(usize, usize); 2], mut to: usize) {
        for (from, count) in stacks {
            // What a block copies past the stack is overwritten before it is seen.
            *at_mut::<HALF>(self.cards, to) = *at(self.cards, from);
            if count > HALF {
                self.cards.copy_within(from + HALF..from + count, to + HALF);
            }
            to += count;
        }
    }

    #[inline(always)]
    fn interleave(&mut self, weave: Weave, stacks: [(usize, usize); 2], to: usize) {
        let (before, free) = self.cards.split_at_mut(to);
        // Only player 1's stack can lie past the place that it is copied to.
        let (spoils, after) = free.split_at_mut(stacks[0].1 + stacks[1].1);
        let skipped = to + spoils.len();
        let stacks = stacks.map(|(from, count)| match from.checked_sub(skipped) {
            Some(from) => &after[from..from + count],
            None => &before[from..from + count],
        });
        let mut places = spoils.iter_mut();
        weave_stacks(weave, stacks.into_iter(), |card| {
            places.next().into_iter().for_each(|place| *place = card);
        });
    }
}

/// Writes to `sorted` those of the ranks in `table` whose bit is set in `chosen`, as `weave` sorts.
///
/// It has no branch to guess. A card's place is the number of cards that go before it, which are the
/// higher ones (or the lower, if ascending) and the equal ones that come earlier in the vector.
#[inline(always)]
pub(super) fn sort<S: Simd>(
    cpu: S,
    weave: Weave,
    table: S::Vector,
    chosen: u32,
    sorted: &mut [u8; WIDTH],
) {
    let (ranks, mut left) = (table.bytes(), chosen);
    while left != 0 {
        let rank = ranks[left.trailing_zeros() as usize % WIDTH];
        let card = cpu.splat8(rank);
        let ahead = if weave == Weave::Ascending { card.gt8(table) } else { table.gt8(card) };
        let before = (ahead.mask() | (table.eq8(card).mask() & !left)) & chosen;
        sorted[before.count_ones() as usize % WIDTH] = rank;
        left &= left - 1;
    }
}
