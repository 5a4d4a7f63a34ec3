//! The turns of a duel: by vector a step at a time, which is a run and the war that stopped it, or
//! else one by one.
//!
//! A CPU cannot guess where the next tie is or who wins its war, so a step has no branch. It is the
//! step of the [lanes](crate::kernel::lanes), planned on the bits of one game. Under `down=1`:
//!
//! ```text
//! player 0     9  4  K  7  2  Q  8  3
//! player 1     6  A  3  7  J  5  8  T
//! decisive     1  1  1  .  1  1  .  1     The run is the ones that this starts with.
//! turned up    .  .  .  .  .  1  .  1     `face_up`, shifted past the run
//! both         .  .  .  .  .  1  .  1     The first of these decides the war, and ends the step.
//! ```
//!
//! If no pair decides it, the war has no cards and what is stored for it is never seen. The next step
//! then starts at the tie, and a war that does not fit that one either is [fought](Pair::fight).

use std::hint::select_unpredictable;

use super::bytes::at_mut;
use super::pair::{Pair, room};
use super::recipe::{Duel, Recipe};
use super::runs::{RUN_TABLE, WINDOW, lead_flips, pairs, swapped_pairs, upsets};
use super::simd::{Simd, Vector};
use super::spoils::{gather, order_of, reorder};
use crate::game::chance::{COINS_AT_ONCE, Chance};

/// Play stops once the head is past `last_head`, or when the game has `turns` turns in all.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub last_head: usize,
    pub turns: u64,
}

impl Stop {
    /// The first stop of a game of this many cards, whose buffers start at place `start`.
    ///
    /// A game's length grows with the square of its cards. Most that end have done so by this stop.
    #[inline(always)]
    pub fn first(recipe: &Recipe, start: usize, cards: usize) -> Self {
        let wait = if recipe.can_cycle { 16 + cards * cards / 3 } else { usize::MAX };
        Self { last_head: start + wait.min(room(cards)), turns: recipe.rules.limit() }
    }
}

/// The turns up to a tie that has to be fought. Both ways to play them say whether one is next.
pub(super) struct Run<'a> {
    pub duel: Duel<'a>,
    pub stop: Stop,
    pub coins: u64,
    pub turns: &'a mut u64,
}

impl Run<'_> {
    /// Refills empty hands, and fetches the coins of the next turns.
    #[inline(always)]
    pub fn prepare(&mut self, pair: &mut Pair, chance: &mut Option<&mut Chance>) {
        if let Some(chance) = chance {
            pair.refill(self.duel.cpu, chance, [1, 1]);
            if self.duel.recipe.swaps.has_coins() {
                self.coins = chance.coins(*self.turns);
            }
        }
    }

    #[inline(always)]
    pub fn by_steps<S: Simd, const EXTRAS: bool>(
        &mut self,
        cpu: S,
        pair: &mut Pair,
        chance: &mut Option<&mut Chance>,
        wars_by_ties: &mut [u16; WINDOW],
    ) -> bool {
        let recipe = self.duel.recipe;
        let (flips, face_up) = (lead_flips(cpu, recipe.leaders), u32::from(recipe.face_up));
        // Where no war can fit, a step from the tie would be wasted.
        let fewest_cards = if face_up == 0 { WINDOW } else { 1 };
        let (start, last_head) = (pair.start, self.stop.last_head);
        self.prepare(pair, chance);
        loop {
            let in_hand = if EXTRAS { pair.in_both_hands() } else { pair.fewest() };
            let (head, tails) = (pair.head - start, [pair.tails[0] - start, pair.tails[1] - start]);
            let [mut firsts, mut seconds] = pair.views();
            let (first, second) =
                (cpu.load_twice(firsts.at(head)), cpu.load_twice(seconds.at(head)));
            let (mut first_wins, mut pairs) = (first.gt8(second).mask(), pairs(first, second));
            if EXTRAS {
                let upsets = upsets(first, second, cpu.splat8(self.duel.upset_gap)).mask();
                first_wins ^= upsets;
                let swaps = recipe.swaps.of(first_wins, self.coins as u32, upsets);
                pairs = swapped_pairs(cpu, [first, second], swaps & 0xffff | swaps << 16);
            }
            // No turn takes less than a card, so a window of this many cannot pass the stop.
            let seen = (self.stop.turns - *self.turns).min(WINDOW as u64) as usize;
            let seen = seen.min(in_hand);
            let decisive = !first.eq8(second).mask() & ((1 << seen) - 1);
            let run = decisive.trailing_ones() as usize;
            let deciders = face_up << run & decisive;
            let end = deciders.trailing_zeros() as usize + 1;
            let end = select_unpredictable(deciders != 0, end, run);
            let (laid, taker) = (end - run, (!first_wins << 1 >> end & 1) as usize);

            let won = first_wins & ((1 << run) - 1);
            let (wins, early_wins) = (won.count_ones() as usize, (won as u8).count_ones() as usize);
            let skips = [[0, 0], [2 * early_wins, WINDOW - 2 * early_wins]];
            for half in 0..2 {
                let entry = &RUN_TABLE.0[usize::from((first_wins >> (8 * half)) as u8)];
                let won = pairs[half].shuffle(cpu.load(entry) ^ flips);
                won.store_low(firsts.at(tails[0] + skips[half][0]));
                won.store_high(seconds.at(tails[1] + skips[half][1]));
            }
            let gains = [2 * wins, 2 * (run - wins)];
            let spoils = [firsts.at(tails[0] + gains[0]), seconds.at(tails[1] + gains[1])];
            let [firsts, seconds] = spoils;
            let spoils = select_unpredictable(taker == 0, firsts, seconds);
            let order = order_of(cpu, recipe.pickup(taker), run % WINDOW, [laid, laid]);
            *spoils = gather(cpu, [first, second], order).bytes();
            if EXTRAS && recipe.reorders && laid > 0 {
                reorder(
                    Some(cpu),
                    recipe.stackings[taker],
                    chance.as_deref_mut(),
                    spoils,
                    2 * laid,
                );
            }

            let seconds_spoils = 2 * laid * taker;
            pair.tails[0] += gains[0] + 2 * laid - seconds_spoils;
            pair.tails[1] += gains[1] + seconds_spoils;
            pair.head += end;
            *self.turns += (run + usize::from(laid > 0)) as u64;
            wars_by_ties[(face_up & ((1 << laid) - 1)).count_ones() as usize % WINDOW] += 1;
            if end < fewest_cards || pair.head > last_head {
                return (laid == 0) & (run < seen);
            }
            if EXTRAS {
                if pair.ending(recipe).is_some() {
                    return false;
                }
                self.prepare(pair, chance);
            }
        }
    }

    /// It has no winner to guess: both players get each pair, and only the winner's tail moves.
    #[inline(always)]
    pub fn one_by_one<const EXTRAS: bool>(&mut self, pair: &mut Pair, leaders: [usize; 2]) -> bool {
        let Duel { recipe, upset_gap, .. } = self.duel;
        let (first, second) = pair.cards.split_at_mut(pair.second);
        let (mut head, mut tails, mut coins) = (pair.head, pair.tails, self.coins);
        let most = (self.stop.turns - *self.turns).min(COINS_AT_ONCE) as usize;
        let end =
            (head + most).min(self.stop.last_head + WINDOW).min(pair.piles[0].min(pair.piles[1]));
        let (tosses, sorts) = (recipe.swaps.for_coins, recipe.swaps.for_upsets);
        let is_at_tie = loop {
            let (a, b) = (first[head], second[head]);
            if a == b {
                break true;
            }
            let upset = EXTRAS && a.abs_diff(b) == upset_gap;
            for (side, cards) in [&mut *first, &mut *second].into_iter().enumerate() {
                let swap = (coins as u32 & tosses[side]) ^ (u32::from(upset) & sorts[side]);
                let lead = (leaders[side] ^ if EXTRAS { swap as usize } else { 0 }) & 1;
                let pair = at_mut::<2>(cards, tails[side]);
                (pair[lead], pair[1 - lead]) = (a, b);
            }
            let first_gains = 2 * usize::from((a > b) != upset);
            tails = [tails[0] + first_gains, tails[1] + 2 - first_gains];
            (head, coins) = (head + 1, coins >> 1);
            if head == end || head == tails[0] || head == tails[1] {
                break false;
            }
        };
        *self.turns += (head - pair.head) as u64;
        (pair.head, pair.tails) = (head, tails);
        is_at_tie
    }
}
