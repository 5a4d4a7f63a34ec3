//! The solver's positions, and the deals and turns that lead to them. The referee plays the turns.
//!
//! Shuffled cards get no order until they are laid. They lie as a *group*, whose orders are all
//! equally likely, so one position stands for all of those. Under `classic`:
//!
//! ```text
//! (2 5) 4 / 3 (1 6)   ->   5 4 / (1 6) (2 3)    if the 2 comes up, with chance 1/2
//!                     ->   2 4 (3 5) / (1 6)    if the 5 does
//! ```
//!
//! A side pile is one group. Cards that are set aside lose their ranks, since only their number counts.

use super::choices::Choices;
use crate::cards::sizes::Sizes;
use crate::game::referee::{Referee, upset_gap};
use crate::game::state::State;
use crate::{Dealer, Known, Outcome, Pickup, Rules, Seat, Won};

/// Marks a card that is in one group with the next. No rank has this bit.
const JOINED: u8 = 0x80;

/// Makes these cards one group, in the one form that it has: sorted, and unmarked if all are equal.
fn join(cards: &mut [u8]) {
    unmark(cards);
    cards.sort_unstable();
    if cards.first() != cards.last() {
        cards.iter_mut().rev().skip(1).for_each(|card| *card |= JOINED);
    }
}

fn unmark(cards: &mut [u8]) {
    cards.iter_mut().for_each(|card| *card &= !JOINED);
}

/// A game that can be put in any position, and moved on from there.
pub(super) struct Mover<'a> {
    dealer: &'a Dealer,
    referee: Referee<u8>,
    game: State<u8>,
    /// Whether the order in which face-down cards were laid can outlast the pick-up.
    keeps_order: bool,
    key: Vec<u8>,
}

impl<'a> Mover<'a> {
    pub fn new(rules: &Rules, dealer: &'a Dealer) -> Self {
        let referee = Referee::new(rules, upset_gap(rules, dealer.unshuffled.laid_out()));
        let forgets = |seat| {
            matches!(rules.pickup(seat), Pickup::Shuffled | Pickup::Sorted | Pickup::Ascending)
        };
        let keeps_order = rules.won() == Won::Under && !dealer.seats().all(forgets);
        Self { dealer, referee, game: State::new(None), keeps_order, key: Vec::new() }
    }

    /// About how much work it is to load a position, play it and look up the next.
    pub fn turn_work(&self) -> usize {
        32 + self.dealer.unshuffled.cards().len() / 2
    }

    /// The position as bytes: each seat's numbers of cards and of piled cards, and then the cards.
    pub fn key(&mut self) -> &[u8] {
        let Self { key, game, .. } = self;
        key.clear();
        for seat in Seat::up_to(game.players) {
            // Two players have cards, so nobody has all 256.
            key.extend([game.count(seat) as u8, game.piled[seat.index()] as u8]);
        }
        game.rings[..game.players].iter().for_each(|ring| key.extend(ring.iter()));
        key
    }

    pub fn load(&mut self, key: &[u8]) {
        let mut sizes = Sizes::empty(self.game.players);
        let (counts, cards) = key.split_at(2 * sizes.players);
        for (index, &[held, piled]) in counts.as_chunks().0.iter().enumerate() {
            (sizes.held[index], sizes.piled[index]) = (held.into(), piled.into());
        }
        self.game.load(&self.referee.rules, cards, &sizes);
    }

    /// Starts a game. Only who gets which cards is chosen, since each shuffled hand is a group.
    pub fn deal(&mut self, choices: &mut Choices) {
        let Dealer { unshuffled, named, .. } = self.dealer;
        let (sizes, mut cards) = (&unshuffled.sizes, unshuffled.ranks());
        let known = self.dealer.continues().map(|(_, known)| known);
        let cuts_a_deck = known.is_none() && self.dealer.hands().is_none();
        // The unnamed cards come first, and then each seat's named ones.
        let mut unnamed_end = sizes.cards() - usize::from(named.iter().sum::<u16>());
        for seat in sizes.seats() {
            let (hand, named) = (sizes.hand(seat), usize::from(named[seat.index()]));
            if cuts_a_deck {
                choices.take(&mut cards[hand.start..unnamed_end], hand.len() - named);
                unnamed_end += named;
                cards[hand.end - named..unnamed_end].rotate_right(named);
            }
            if known != Some(Known::Order) {
                join(&mut cards[hand]);
            }
        }
        self.game.load(&self.referee.rules, &cards, sizes);
        self.tidy_piles();
    }

    /// Plays a turn, and gives the outcome if that ends the game.
    pub fn play_turn(&mut self, choices: &mut Choices) -> Option<Outcome> {
        let verdict = self.referee.play_turn_with(&mut self.game, |game, seat, count| {
            reveal(game, seat, count, self.keeps_order, choices);
        });
        if let Some(end) = self.game.end {
            return Some(end.outcome);
        }
        let rules = &self.referee.rules;
        if rules.won() != Won::Under {
            self.tidy_piles();
        } else if let Some(taker) = verdict.taker.filter(|&it| rules.pickup(it) == Pickup::Shuffled)
        {
            let kept = self.game.count(taker) - self.referee.table.gathered().len();
            join(&mut self.game.rings[taker.index()].as_mut_slice()[kept..]);
        }
        None
    }

    fn tidy_piles(&mut self) {
        for seat in self.dealer.seats() {
            let in_hand = self.game.in_hand(seat);
            let pile = &mut self.game.rings[seat.index()].as_mut_slice()[in_hand..];
            if self.referee.rules.won() == Won::Aside { pile.fill(0) } else { join(pile) }
        }
    }
}

/// Decides the next `count` cards that a player lays, of which the last is face up. Unless they are
/// wanted `in_order`, the face-down ones of a group are chosen as a set, which has far fewer ways.
fn reveal(game: &mut State<u8>, seat: Seat, count: usize, in_order: bool, choices: &mut Choices) {
    if count > game.in_hand(seat) {
        game.piled[seat.index()] = 0;
    }
    let (cards, mut place) = (game.rings[seat.index()].as_mut_slice(), 0);
    while place < count {
        let size = 1 + cards[place..].iter().take_while(|&card| card & JOINED != 0).count();
        let at_once = if in_order { 1 } else { (count - 1 - place).clamp(1, size) };
        if size > 1 {
            let group = &mut cards[place..place + size];
            unmark(group);
            choices.take(group, at_once);
            join(&mut group[at_once..]);
        }
        place += at_once;
    }
}
