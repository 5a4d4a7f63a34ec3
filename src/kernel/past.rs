//! Reading a game's past from its buffers, where it was played without chance or side piles.
//!
//! The buffers still hold every card since the last rewind. So the hands of any earlier turn lie
//! there whole, starting where the head then was. Here is `A / Q 2 K J` after eight turns:
//!
//! ```text
//! place       0  1  2  3  4  5  6  7  8  9 10
//! player 0    A  A  Q  A  2  A  J  A  Q  A  2
//! player 1    Q  2  K  J  K  Q  K  2  K  J
//!                ^  ^ same hands   ^  ^ head
//!                opened            closed
//! ```
//!
//! The present hands also lie at place 2, six places back. Compared with themselves six places on,
//! the buffers repeat from place 1, so that is where the cycle opened. All of this is only a
//! suspicion, since those places could be in the middle of wars. Following the turns from the start
//! settles it, and gives the counters.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::bytes::at;
use super::pair::{Moment, Pair};
use super::recipe::Duel;
use super::simd::{Native, Simd, Vector, WIDTH};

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
        let mut places = self.start.head..self.pair.head;
        loop {
            // The nearest comes first, since the others are several periods away.
            let hands = [self.pair.all_of(0), self.pair.all_of(1)];
            places.end = sighting::<true>(self.duel.cpu, self.pair, hands, places.clone())?;
            if let Some(cycle) = self.cycle_from(places.end) {
                return Some(cycle);
            }
        }
    }

    /// The first moment after the start at which the players hold `hands`.
    #[inline(always)]
    pub fn return_to(&mut self, hands: [&[u8]; 2]) -> Option<Moment> {
        let (mut places, mut moment) = (self.start.head + 1..self.pair.head + 1, None);
        loop {
            let place = sighting::<false>(self.duel.cpu, self.pair, hands, places.clone())?;
            places.start = place + 1;
            if self.lie_at(hands, place) {
                let moment = moment.get_or_insert(*self.start);
                self.read_to(moment, place);
                if moment.head == place && moment.held() == [hands[0].len(), hands[1].len()] {
                    return Some(*moment);
                }
            }
        }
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
        let Pair { ref cards, second, tails, .. } = *self.pair;
        let (mut repeating, ends) = (self.start.head, [tails[0] - period, tails[1] - period]);
        for from in (self.start.head..ends[0].max(ends[1])).step_by(WIDTH) {
            let mut unlike = 0;
            for (place, end) in [(from, ends[0]), (second + from, ends[1])] {
                let same = alike(self.duel.cpu, [(at(cards, place), *at(cards, place + period))]);
                unlike |= !same & below(end.saturating_sub(from));
            }
            let after = from + WIDTH - unlike.leading_zeros() as usize;
            repeating = select_unpredictable(unlike == 0, repeating, after);
        }
        repeating
    }

    /// Follows the turns until the head is at `place` or past it. No card has to be moved.
    #[inline(always)]
    fn read_to(&mut self, moment: &mut Moment, place: usize) {
        while moment.head < place {
            let first = at::<WIDTH>(self.pair.cards, moment.head);
            let second = at::<WIDTH>(self.pair.cards, self.pair.second + moment.head);
            let ties = alike(self.duel.cpu, [(first, *second)]) & below(place - moment.head);
            let run = (ties.trailing_zeros() as usize).min(place - moment.head);
            let mut wins = 0;
            for turn in 0..WIDTH {
                let (a, b) = (first[turn], second[turn]);
                let is_won = (a > b) != (a.abs_diff(b) == self.duel.upset_gap);
                wins += u8::from(is_won & ((turn as u8) < run as u8));
            }
            let wins = usize::from(wins);
            moment.tails = [moment.tails[0] + 2 * wins, moment.tails[1] + 2 * (run - wins)];
            moment.head += run;
            moment.counters.turns += run as u64;
            moment.counters.cards += run as u64;
            if ties != 0 {
                let (ties, [head, first, second]) = read_war(self.duel, self.pair.at(moment));
                moment.counters.count_ties(ties);
                moment.counters.turns += 1;
                moment.counters.cards += (head - moment.head) as u64;
                (moment.head, moment.tails) = (head, [first, second]);
            }
        }
    }

    fn lie_at(&self, hands: [&[u8]; 2], place: usize) -> bool {
        (0..2)
            .all(|side| self.pair.cards[side * self.pair.second + place..].starts_with(hands[side]))
    }
}

/// The ties of the war at the head, and the head and the tails after it.
#[inline(never)]
fn read_war(duel: Duel, mut pair: Pair) -> (u32, [usize; 3]) {
    let (ties, _) = pair.fight::<false>(duel, None);
    (ties, [pair.head, pair.tails[0], pair.tails[1]])
}

/// The first of `places`, or the `LAST`, where the top and bottom cards are those of `hands`.
#[inline(always)]
pub(super) fn sighting<const LAST: bool>(
    cpu: Option<Native>,
    pair: &Pair,
    [first, second]: [&[u8]; 2],
    places: Range<usize>,
) -> Option<usize> {
    let vectors = places.len().div_ceil(WIDTH);
    let probe = |side: usize, hand: &[u8], card: usize| {
        let cards = &pair.cards[side * pair.second + places.start + card..][..vectors * WIDTH];
        (&cards.as_chunks::<WIDTH>().0[..vectors], [hand[card]; WIDTH])
    };
    let (a, b) = (probe(0, first, 0), probe(0, first, first.len() - 1));
    let (c, d) = (probe(1, second, 0), probe(1, second, second.len() - 1));
    for count in 0..vectors {
        let it = if LAST { vectors - 1 - count } else { count };
        let found =
            alike(cpu, [(&a.0[it], a.1), (&b.0[it], b.1), (&c.0[it], c.1), (&d.0[it], d.1)]);
        let from = places.start + it * WIDTH;
        if found != 0
            && let found @ 1.. = found & below(places.end - from)
        {
            return Some(from + if LAST { found.ilog2() } else { found.trailing_zeros() } as usize);
        }
    }
    None
}

/// The lowest `count` bits, or all of them.
#[inline(always)]
fn below(count: usize) -> u32 {
    ((1u64 << count.min(WIDTH)) - 1) as u32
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
