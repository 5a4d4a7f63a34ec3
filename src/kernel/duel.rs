//! One game of two players: a run of turns at a time, and then the war that stopped it.

use super::pair::{HAND_BYTES, Pair, Seating, at, at_mut, span};
use super::recipe::Recipe;
use super::runs::{RUN_TABLE, WINDOW, lead_flips, pairs, swapped_pairs, upsets};
use super::simd::{Native, Simd, Vector};
use crate::engine::cancel::{Cancelled, Pulse};
use crate::game::chance::{COINS_AT_ONCE, Chance};
use crate::game::proof::{Engine, Halt};
use crate::game::snapshot::Snapshot;

type Cards<'a> = Pair<'a, HAND_BYTES>;

pub(super) struct Duel<'a, 'p> {
    cpu: Option<Native>,
    recipe: &'a Recipe,
    upset_gap: u8,
    chance: Option<&'a mut Chance>,
    pulse: &'a mut Pulse<'p>,
    buffers: [u8; 2 * HAND_BYTES],
}

/// What a run needs to know besides the cards.
struct Run<'a> {
    recipe: &'a Recipe,
    upset_gap: u8,
    /// The most turns to play.
    most: usize,
    coins: u64,
    /// The top cards of the mark. The run stops at any later turn that starts with these.
    watched: [u8; 2],
}

impl<'a, 'p> Duel<'a, 'p> {
    #[inline(always)]
    pub fn new(
        cpu: Option<Native>,
        recipe: &'a Recipe,
        upset_gap: u8,
        chance: Option<&'a mut Chance>,
        pulse: &'a mut Pulse<'p>,
    ) -> Self {
        Self { cpu, recipe, upset_gap, chance, pulse, buffers: [0; 2 * HAND_BYTES] }
    }

    /// Without `EXTRAS` there is no mark, and the recipe [has no extras](Recipe::has_extras).
    #[inline(always)]
    fn play<const EXTRAS: bool>(
        &mut self,
        cpu: Option<Native>,
        (game, seating): (&mut Snapshot, Seating),
        turns: u64,
        mark: Option<&Snapshot>,
    ) -> Result<Halt, Cancelled> {
        let Self { recipe, upset_gap, .. } = *self;
        let mut cards = Cards::load(&mut self.buffers, 0, recipe, (game, seating));
        let mark = mark.filter(|_| EXTRAS).map(|it| seating.seats.map(|seat| it.cards_of(seat)));
        // No card has this rank.
        let watched = mark.map_or([u8::MAX; 2], |hands| hands.map(|hand| hand[0]));
        let (span, tosses) = (span(game.sizes.cards()), recipe.swaps.has_coins());
        let (counters, mut chance) = (&mut game.counters, self.chance.as_deref_mut());
        let (mut turn, mut halt) = (counters.turns, Halt::Done);
        let end = loop {
            let end = cards.ending(recipe);
            if end.is_some() || turn >= turns || halt == Halt::AtMark {
                break end;
            }
            if cards.head > span {
                counters.cards += cards.head as u64;
                cards.rewind(0);
                self.pulse.spend(span as u64)?;
            }
            let mut coins = 0;
            if let Some(chance) = chance.as_deref_mut().filter(|_| EXTRAS) {
                cards.refill(chance, [1, 1]);
                coins = if tosses { chance.coins(turn) } else { 0 };
            }
            let most = (turns - turn).min(COINS_AT_ONCE) as usize;
            let (run, start) = (Run { recipe, upset_gap, most, coins, watched }, cards.head);
            let is_at_tie = match cpu {
                Some(cpu) => run.by_vector::<_, EXTRAS>(cpu, &mut cards),
                None => match recipe.leaders {
                    [0, 0] => run.one_by_one::<EXTRAS, 0b00>(&mut cards, span),
                    [_, 0] => run.one_by_one::<EXTRAS, 0b01>(&mut cards, span),
                    [0, _] => run.one_by_one::<EXTRAS, 0b10>(&mut cards, span),
                    [_, _] => run.one_by_one::<EXTRAS, 0b11>(&mut cards, span),
                },
            };
            turn += (cards.head - start) as u64;
            if is_at_tie {
                let (ties, end) = cards.fight(cpu, recipe, upset_gap, chance.as_deref_mut());
                (0..ties).for_each(|earlier_ties| counters.count_tie(earlier_ties));
                turn += 1;
                if end.is_some() {
                    break end;
                }
            }
            if mark.is_some_and(|hands| cards.all_of(0) == hands[0] && cards.all_of(1) == hands[1])
            {
                halt = Halt::AtMark;
            }
        };
        (counters.turns, counters.cards) = (turn, counters.cards + cards.head as u64);
        match end {
            Some(end) => game.end = Some(seating.seated(end)),
            None => cards.save(seating, game),
        }
        self.pulse.spend(cards.head as u64).map(|()| halt)
    }
}

impl Engine for Duel<'_, '_> {
    #[inline(never)]
    fn play_to(
        &mut self,
        game: &mut Snapshot,
        turns: u64,
        mark: Option<&Snapshot>,
    ) -> Result<Halt, Cancelled> {
        let Some(seating) = Seating::of(game) else { return Ok(Halt::HandedOver) };
        let game = (game, seating);
        match (self.cpu, mark.is_some() || self.recipe.has_extras()) {
            (Some(cpu), false) => cpu.enter(
                #[inline(always)]
                || self.play::<false>(Some(cpu), game, turns, None),
            ),
            (Some(cpu), true) => cpu.enter(
                #[inline(always)]
                || self.play::<true>(Some(cpu), game, turns, mark),
            ),
            (None, false) => self.play::<false>(None, game, turns, None),
            (None, true) => self.play::<true>(None, game, turns, mark),
        }
    }
}

/// Both ways to play a run say whether it stopped at a tie that is to be played next.
impl Run<'_> {
    #[inline(always)]
    fn by_vector<S: Simd, const EXTRAS: bool>(&self, cpu: S, cards: &mut Cards) -> bool {
        let first = cpu.load_twice(at(cards.cards, cards.head));
        let second = cpu.load_twice(at(cards.cards, HAND_BYTES + cards.head));
        let (ties, mut first_wins) = (first.eq8(second).mask(), first.gt8(second).mask());
        let (mut stops, mut pairs) =
            (1 << self.most.min(WINDOW).min(cards.in_both_hands()), pairs(first, second));
        if EXTRAS {
            let upsets = upsets(first, second, cpu.splat8(self.upset_gap)).mask();
            first_wins ^= upsets;
            let swaps = self.recipe.swaps.of(first_wins as u16, self.coins as u16, upsets as u16);
            pairs = swapped_pairs(cpu, [first, second], [swaps; 2]);
            let [a, b] = [cpu.splat8(self.watched[0]), cpu.splat8(self.watched[1])];
            stops |= (first.eq8(a) & second.eq8(b)).mask() & !1;
        }
        let run = (ties | stops).trailing_zeros() as usize;
        let won = first_wins & ((1 << run) - 1);
        let (wins, early_wins) = (won.count_ones() as usize, (won & 0xff).count_ones() as usize);
        let skips = [[0, 0], [2 * early_wins, WINDOW - 2 * early_wins]];
        for half in 0..2 {
            let entry = &RUN_TABLE.0[usize::from((first_wins >> (8 * half)) as u8)];
            let won = pairs[half].shuffle(cpu.load(entry) ^ lead_flips(cpu, self.recipe));
            won.store_low(at_mut(cards.cards, cards.tails[0] + skips[half][0]));
            won.store_high(at_mut(cards.cards, HAND_BYTES + cards.tails[1] + skips[half][1]));
        }
        cards.tails = [cards.tails[0] + 2 * wins, cards.tails[1] + 2 * (run - wins)];
        cards.head += run;
        stops >> run & 1 == 0
    }

    /// It has no winner to guess: both players get each pair, and only the winner's tail moves.
    /// `LEADERS` has a bit for each of the recipe's leaders.
    #[inline(always)]
    fn one_by_one<const EXTRAS: bool, const LEADERS: usize>(
        &self,
        cards: &mut Cards,
        span: usize,
    ) -> bool {
        let (first, second) = cards.cards.split_at_mut(HAND_BYTES);
        let (start, mut head, mut tails, mut coins) =
            (cards.head, cards.head, cards.tails, self.coins);
        let end = (start + self.most).min(span + WINDOW).min(cards.piles[0].min(cards.piles[1]));
        let (tosses, sorts) = (self.recipe.swaps.for_coins, self.recipe.swaps.for_upsets);
        let is_at_tie = loop {
            let (a, b) = (first[head], second[head]);
            if EXTRAS && [a, b] == self.watched && head > start {
                break false;
            } else if a == b {
                break true;
            }
            let upset = EXTRAS && a.abs_diff(b) == self.upset_gap;
            for (side, cards) in [&mut *first, &mut *second].into_iter().enumerate() {
                let swap = (coins as u16 & tosses[side]) ^ (u16::from(upset) & sorts[side]);
                let lead = (LEADERS >> side & 1) ^ if EXTRAS { usize::from(swap & 1) } else { 0 };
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
        (cards.head, cards.tails) = (head, tails);
        is_at_tie
    }
}
