//! One turn under any rules. This is the definition that every fast path is held to.

use std::cmp::Ordering;

use super::chance::Chance;
use super::result::Counters;
use super::table::{Ranked, Table};
use crate::{Deal, Down, Outcome, Pickup, Rules, Seat, Short, Upset};

/// Both players' cards, however they are stored.
pub(crate) trait Hands<C> {
    /// All the cards that the player has, side pile included.
    fn count(&self, seat: Seat) -> usize;
    /// Takes the player's top card. There is one.
    fn draw(&mut self, seat: Seat) -> C;
    /// Gives the player a card that was won.
    fn put(&mut self, seat: Seat, card: C);
    /// The game's chance, if its rules have any.
    fn chance(&mut self) -> Option<&mut Chance>;
}

pub(crate) struct Verdict {
    /// Who took the table, unless the game ended in a war that could not be completed.
    pub taker: Option<Seat>,
    pub ties: u32,
    pub end: Option<Outcome>,
}

/// Applies the rules to hands that are kept elsewhere.
#[derive(Clone)]
pub(crate) struct Referee<C> {
    pub rules: Rules,
    /// The gap in rank at which the lower card wins: that from the game's lowest to its highest, or 0.
    pub upset_gap: u8,
    pub table: Table<C>,
}

impl<C: Ranked> Referee<C> {
    /// A referee for games with the cards of `deal`.
    pub fn new(rules: &Rules, deal: &Deal) -> Self {
        let [lowest, highest] = deal.extremes();
        let upset_gap = if rules.upset() == Upset::Lowest { highest - lowest } else { 0 };
        Self { rules: *rules, upset_gap, table: Table::new() }
    }

    /// Plays one turn. Both players have cards.
    pub fn play_turn(&mut self, hands: &mut impl Hands<C>, counters: &mut Counters) -> Verdict {
        counters.turns += 1;
        self.table.clear();
        let mut ties = 0;
        let mut to_lay = [1, 1];
        let [first, second] = loop {
            for (seat, count) in Seat::BOTH.into_iter().zip(to_lay) {
                self.table.lay(seat, count, || hands.draw(seat));
            }
            counters.cards += to_lay[0].max(to_lay[1]) as u64;
            let up = self.table.ranks_up();
            if up[0] != up[1] {
                break up;
            }
            if let Some(wars) = counters.wars.get_mut(ties as usize) {
                *wars += 1;
            }
            ties += 1;
            counters.deepest_war = counters.deepest_war.max(ties);
            let held = Seat::BOTH.map(|seat| hands.count(seat));
            match self.cards_for_war(up[0], held) {
                Some(counts) => to_lay = counts,
                None => {
                    return Verdict {
                        taker: None,
                        ties,
                        end: Some(short_outcome(&self.rules, held)),
                    };
                }
            }
        };
        let taker = self.winner(first, second);
        self.pick_up(taker, counters.turns - 1, hands);
        let end = (hands.count(taker.other()) == 0).then_some(Outcome::Win(taker));
        Verdict { taker: Some(taker), ties, end }
    }

    /// Who wins with these ranks up. They differ.
    #[inline]
    pub fn winner(&self, first: u8, second: u8) -> Seat {
        Seat::second_if((second > first) != (first.abs_diff(second) == self.upset_gap))
    }

    /// How many cards each player lays for a war, or `None` where the game ends instead.
    #[inline]
    fn cards_for_war(&self, tied_rank: u8, held: [usize; 2]) -> Option<[usize; 2]> {
        let needed = match self.rules.down() {
            Down::Count(down) => (down as usize).saturating_add(1),
            Down::Rank => usize::from(tied_rank.max(1)),
        };
        let (fewest, most) = (held[0].min(held[1]), held[0].max(held[1]));
        let all_they_can = held.map(|count| count.min(needed));
        match self.rules.short() {
            _ if fewest >= needed => Some([needed; 2]),
            Short::Lose | Short::Draw => None,
            Short::LastCard => (fewest > 0).then_some(all_they_can),
            Short::Shorten => (fewest > 0).then_some([fewest; 2]),
            Short::Reuse => (most > 0).then_some(all_they_can),
        }
    }

    #[inline]
    fn pick_up(&mut self, taker: Seat, earlier_turns: u64, hands: &mut impl Hands<C>) {
        let order = self.rules.pickup(taker);
        let cards = self.table.gather(order, taker);
        if let (Pickup::Shuffled, Some(chance)) = (order, hands.chance()) {
            match cards.len() {
                2 => cards.swap(0, (chance.coins(earlier_turns) & 1) as usize),
                _ => chance.shuffle(cards),
            }
        }
        cards.iter().for_each(|&card| hands.put(taker, card));
    }
}

/// The outcome of a war that cannot be completed, given the cards that each player still holds.
#[inline]
pub(crate) fn short_outcome(rules: &Rules, held: [usize; 2]) -> Outcome {
    match held[0].cmp(&held[1]) {
        Ordering::Equal => Outcome::Draw,
        _ if rules.short() == Short::Draw => Outcome::Draw,
        order => Outcome::Win(Seat::second_if(order.is_lt())),
    }
}
