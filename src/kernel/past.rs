//! Reading a game's past from its buffers, where it was played without chance or side piles.
//!
//! The buffers still hold every card since the last rewind. So the hands of any earlier turn lie
//! there whole, starting where the head then was. Here is `A / Q 2 K J` after eight
//! turns:
//!
//! ```text
//! place       0  1  2  3  4  5  6  7  8  9 10
//! player 0    A  A  Q  A  2  A  J  A  Q  A  2
//! player 1    Q  2  K  J  K  Q  K  2  K  J
//!                ^  ^ the same hands  ^  ^ head
//!                opened               closed
//! ```
//!
//! The present hands also lie at place 2, six places back. Compared with themselves six places on,
//! the buffers repeat from place 1, so that is where the cycle opened. All of this is only a
//! suspicion, since those places could be in the middle of wars. Following the turns from the start
//! settles it, and gives the counters.

use super::duel::Duel;
use super::pair::{Pair, at};
use super::simd::{Native, Simd, Vector, WIDTH};
use crate::game::result::Counters;

/// A game between two turns, whose cards are in the buffers.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub head: usize,
    pub tails: [usize; 2],
    pub counters: Counters,
}

impl Moment {
    #[inline(always)]
    pub fn held(&self) -> [usize; 2] {
        [self.tails[0] - self.head, self.tails[1] - self.head]
    }
}

pub(super) struct Past<'a, 'c> {
    pub duel: Duel<'a>,
    pub pair: &'a mut Pair<'c>,
    /// The game at the start of the buffers.
    pub start: &'a Moment,
}

impl Past<'_, '_> {
    /// If the present position has come up before, the first moment that lies on its cycle and the
    /// moment a period later.
    #[inline(always)]
    pub fn cycle(&mut self) -> Option<[Moment; 2]> {
        let (start, head) = (self.start.head, self.pair.head);
        // The nearest comes first, since the others are several periods away.
        for from in (start..head).step_by(WIDTH).rev() {
            let mut places = self.sightings([self.pair.all_of(0), self.pair.all_of(1)], from, head);
            while let Some(last) = places.checked_ilog2() {
                places ^= 1 << last;
                if let Some(cycle) = self.cycle_from(from + last as usize) {
                    return Some(cycle);
                }
            }
        }
        None
    }

    /// The first moment after the start at which the players hold `hands`.
    #[inline(always)]
    pub fn return_to(&mut self, hands: [&[u8]; 2]) -> Option<Moment> {
        let (mut moment, end) = (*self.start, self.pair.head + 1);
        for from in (self.start.head + 1..end).step_by(WIDTH) {
            let mut places = self.sightings(hands, from, end);
            while places != 0 {
                let place = from + places.trailing_zeros() as usize;
                places &= places - 1;
                if self.lie_at(hands, place) {
                    self.read_to(&mut moment, place);
                    if moment.head == place && moment.held() == [hands[0].len(), hands[1].len()] {
                        return Some(moment);
                    }
                }
            }
        }
        None
    }

    /// Settles the suspicion that the present position was also that at `place`.
    #[inline(always)]
    fn cycle_from(&mut self, place: usize) -> Option<[Moment; 2]> {
        let (head, period) = (self.pair.head, self.pair.head - place);
        let repeating = self.repeats_from(period);
        if repeating > place {
            return None;
        }
        let mut opened = *self.start;
        self.read_to(&mut opened, repeating);
        let mut closed = opened;
        while opened.head <= place {
            self.read_to(&mut closed, (opened.head + period).min(head));
            if closed.head == opened.head + period && closed.held() == opened.held() {
                return Some([opened, closed]);
            }
            let next = (opened.head + 1).max(closed.head - period);
            self.read_to(&mut opened, next);
        }
        None
    }

    /// The first place from which all cards, up to the tails, come again `period` places later.
    #[inline(always)]
    fn repeats_from(&self, period: usize) -> usize {
        let mut repeating = self.start.head;
        for side in 0..2 {
            let cards = &self.pair.cards[side * self.pair.second..];
            let end = self.pair.tails[side] - period;
            for from in (self.start.head..end).step_by(WIDTH) {
                let same = alike(self.duel.cpu, [(at(cards, from), *at(cards, from + period))]);
                let unlike = !same & below(end - from);
                let after = from + WIDTH - unlike.leading_zeros() as usize;
                repeating = repeating.max(after * usize::from(unlike != 0));
            }
        }
        repeating
    }

    /// Follows the turns until the head is at `place` or past it. No card has to be moved.
    #[inline(always)]
    fn read_to(&mut self, moment: &mut Moment, place: usize) {
        while moment.head < place {
            let first = &self.pair.cards[moment.head..place];
            let second = &self.pair.cards[self.pair.second..][moment.head..place];
            let (mut run, mut wins) = (0, 0);
            for (a, b) in first.iter().zip(second).take_while(|(a, b)| a != b) {
                wins += usize::from((a > b) != (a.abs_diff(*b) == self.duel.upset_gap));
                run += 1;
            }
            moment.tails = [moment.tails[0] + 2 * wins, moment.tails[1] + 2 * (run - wins)];
            moment.head += run;
            moment.counters.turns += run as u64;
            moment.counters.cards += run as u64;
            if moment.head < place {
                let mut then = self.pair.at(moment);
                let (ties, _) = then.fight::<false>(self.duel, None);
                moment.counters.count_ties(ties);
                moment.counters.turns += 1;
                moment.counters.cards += (then.head - moment.head) as u64;
                (moment.head, moment.tails) = (then.head, then.tails);
            }
        }
    }

    /// A bit for each of the 32 places `from` on, short of `end`, where the top and bottom cards are
    /// those of `hands`.
    #[inline(always)]
    fn sightings(&self, [first, second]: [&[u8]; 2], from: usize, end: usize) -> u32 {
        let (cards, other) = (&*self.pair.cards, self.pair.second + from);
        let bottoms = [first.len() - 1, second.len() - 1];
        let probes = [
            (at(cards, from), [first[0]; WIDTH]),
            (at(cards, from + bottoms[0]), [first[bottoms[0]]; WIDTH]),
            (at(cards, other), [second[0]; WIDTH]),
            (at(cards, other + bottoms[1]), [second[bottoms[1]]; WIDTH]),
        ];
        alike(self.duel.cpu, probes) & below(end - from)
    }

    fn lie_at(&self, hands: [&[u8]; 2], place: usize) -> bool {
        (0..2)
            .all(|side| self.pair.cards[side * self.pair.second + place..].starts_with(hands[side]))
    }
}

/// The lowest `count` bits, or all of them. `count` is not 0.
#[inline(always)]
fn below(count: usize) -> u32 {
    u32::MAX >> WIDTH.saturating_sub(count)
}

/// A bit for each place at which both sides of all the `comparisons` are equal.
#[inline(always)]
fn alike<const N: usize>(
    cpu: Option<Native>,
    comparisons: [(&[u8; WIDTH], [u8; WIDTH]); N],
) -> u32 {
    if let Some(cpu) = cpu {
        let mut same = cpu.splat8(0xff);
        for (one, other) in &comparisons {
            same = same & cpu.load(one).eq8(cpu.load(other));
        }
        return same.mask();
    }
    // Eight places to a word. Adding 0x7f carries into the top bit of each byte that is not 0, as no
    // rank has that bit, and the multiplication gathers those top bits into the highest byte.
    const TOP_BITS: u64 = 0x8080_8080_8080_8080;
    (0..WIDTH / 8).fold(0, |bits, index| {
        let word = |bytes: &[u8; WIDTH]| u64::from_le_bytes(bytes.as_chunks().0[index]);
        let unlike = comparisons.iter().fold(0, |all, (a, b)| all | (word(a) ^ word(b)));
        let same = !(unlike + !TOP_BITS) & TOP_BITS;
        bits | ((same.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32) << (8 * index)
    })
}
