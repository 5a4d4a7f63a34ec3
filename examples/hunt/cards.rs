//! Numbered cards. The searches move them about first, and decide their ranks afterwards.

/// A set of numbered cards, one bit each.
pub type Set = u64;

/// The most cards that a [`Set`] holds. Larger decks are only sampled.
pub const MAX_CARDS: usize = Set::BITS as usize;

/// The ranks in two hands, top card first.
pub type Hands = [Vec<u8>; 2];

/// The first `cut` ranks go to player 1, and the rest to player 2.
pub fn split(ranks: &[u8], cut: usize) -> Hands {
    [ranks[..cut].to_vec(), ranks[cut..].to_vec()]
}

/// With an odd number of cards, player 1 has the extra one.
pub fn is_even(first: usize, second: usize) -> bool {
    first == (first + second).div_ceil(2)
}

pub fn first_cards(count: usize) -> Set {
    (0..count).fold(0, |set, card| set | 1 << card)
}

pub fn size(set: Set) -> usize {
    set.count_ones() as usize
}

pub fn members(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let card = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(card)
    })
}

/// Two hands of numbered cards, each in a ring. The players always lay equally many cards, so
/// their top cards stay at the same index.
#[derive(Clone)]
pub struct Table {
    rings: [[u8; MAX_CARDS]; 2],
    top: usize,
    ends: [usize; 2],
}

impl Table {
    /// Player 1 holds the cards below `cut` in order, and player 2 the rest.
    pub fn new(cards: usize, cut: usize) -> Self {
        let rings = [0, cut].map(|first| std::array::from_fn(|index| (first + index) as u8));
        Self { rings, top: 0, ends: [cut, cards - cut] }
    }

    pub fn held(&self, player: usize) -> usize {
        self.ends[player] - self.top
    }

    /// The card that lies `depth` below the top of a hand.
    pub fn card(&self, player: usize, depth: usize) -> usize {
        self.rings[player][(self.top + depth) % MAX_CARDS].into()
    }

    pub fn hand(&self, player: usize) -> impl Iterator<Item = usize> {
        (0..self.held(player)).map(move |depth| self.card(player, depth))
    }

    /// Player 1's cards and then player 2's.
    pub fn cards(&self) -> impl Iterator<Item = usize> {
        self.hand(0).chain(self.hand(1))
    }

    /// Ends a turn. The pot is the top cards of both hands, in the order of picking up.
    pub fn give(&mut self, winner: usize, pot: &[u8]) {
        self.top += pot.len() / 2;
        for &card in pot {
            self.rings[winner][self.ends[winner] % MAX_CARDS] = card;
            self.ends[winner] += 1;
        }
    }
}
