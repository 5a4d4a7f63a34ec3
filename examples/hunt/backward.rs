//! Playing backward, to make a deal even and its game longer.
//!
//! A turn can be undone if a hand ends in what looks like a pot. Different positions often lead to
//! the same one, so the search starts from each of the game's positions in turn, and looks for
//! another past that is longer than the game's own.
//!
//! Nearly all pasts die out within one pass through the hands, because they have put cards on top
//! that cannot have been won in that order. Under most rules this shows as soon as it happens, as
//! a pair with the lower card first. The *strict* search stops there, and so gets hundreds of turns
//! back. The last pass needs no past of its own, so a short *loose* search finishes the job.

use std::collections::VecDeque;

use warsim::{Game, Seat};

use crate::cards::{Hands, is_even};
use crate::effort::{Effort, UNDONE_TURN};
use crate::mechanics::Mechanics;

/// Wars in which a player laid more cards than this are too rare to look for.
const MAX_LAID: usize = 9;
/// How far it goes either way from the deal. Endless games have no natural bound.
const MAX_TURNS: i64 = 3000;

/// A turn that may have been the last: its winner, and the stacks that the players laid.
#[derive(Clone, Copy)]
struct Undo {
    winner: usize,
    laid: usize,
    stacks: [[u8; MAX_LAID]; 2],
}

struct Search<'a> {
    mechanics: &'a Mechanics,
    effort: &'a mut Effort,
    hands: [VecDeque<u8>; 2],
    /// The turns still to try, at every depth of the search.
    undos: Vec<Undo>,
    /// The game's own previous position, whose past has been searched already.
    searched: Hands,
    /// The work at which the strict search stops, and the work for each loose one.
    until: u64,
    loose_work: u64,
    /// Gains count the turns before the deal, and are negative after it.
    deepest_gain: i64,
    best: Option<(i64, Hands)>,
}

/// The earliest even deal that it finds to join `game`, in about so much work.
pub fn earliest_even_deal(
    mechanics: &Mechanics,
    mut game: Game,
    effort: &mut Effort,
    work: u64,
) -> Option<Hands> {
    let mut search = Search {
        mechanics,
        until: effort.work + work,
        loose_work: (work / 500).max(2000 * UNDONE_TURN),
        effort,
        hands: Default::default(),
        undos: Vec::new(),
        searched: Hands::default(),
        deepest_gain: 0,
        best: None,
    };
    for turn in 0..MAX_TURNS {
        let hands = [Seat::FIRST, Seat::SECOND].map(|seat| game.hand(seat));
        search.hands = hands.map(|hand| hand.map(|card| card.rank() as u8).collect());
        search.loosely(-turn);
        if mechanics.pairs_descend() {
            search.strictly(-turn);
        }
        search.searched = search.hands.clone().map(Vec::from);
        let is_done = search.effort.go_on().is_break()
            || search.best.is_some() && !search.effort.is_below(search.until);
        if is_done || game.step().is_none() || game.outcome().is_some() {
            break;
        }
    }
    search.best.map(|(_, hands)| hands)
}

impl Search<'_> {
    fn strictly(&mut self, gain: i64) {
        self.deepest_gain = self.deepest_gain.max(gain);
        self.each_past(gain, self.until, |search, laid| {
            if search.hands.iter().all(|hand| top_pairs_descend(hand, laid)) {
                search.strictly(gain + 1);
            }
        });
        if gain == self.deepest_gain && self.effort.is_below(self.until + 20 * self.loose_work) {
            self.loosely(gain);
        }
    }

    fn loosely(&mut self, gain: i64) {
        let reach = gain + self.mechanics.cards() as i64;
        if self.best.as_ref().is_none_or(|(best, _)| *best < reach) {
            self.loosely_until(gain, self.effort.work + self.loose_work);
        }
    }

    fn loosely_until(&mut self, gain: i64, until: u64) {
        self.each_past(gain, until, |search, _| search.loosely_until(gain + 1, until));
    }

    /// Notes the position if it is the best even one, and visits each position one turn earlier.
    fn each_past(&mut self, gain: i64, until: u64, mut visit: impl FnMut(&mut Self, usize)) {
        let sizes = self.hands.each_ref().map(VecDeque::len);
        if is_even(sizes[0], sizes[1]) && self.best.as_ref().is_none_or(|(best, _)| *best < gain) {
            self.best = Some((gain, self.hands.clone().map(Vec::from)));
        }
        if gain >= MAX_TURNS || !self.effort.is_below(until) {
            return;
        }
        let others = self.undos.len();
        // The larger hand's wins go on top, to be tried first: undoing them evens the hands.
        let larger = usize::from(sizes[1] > sizes[0]);
        self.list_undos(1 - larger);
        self.list_undos(larger);
        while self.undos.len() > others {
            let Some(Undo { winner, laid, stacks }) = self.undos.pop() else { break };
            self.effort.spend(UNDONE_TURN);
            let mut pot = [0; 2 * MAX_LAID];
            pot[..2 * laid].fill_with(|| self.hands[winner].pop_back().unwrap_or_default());
            for (hand, stack) in self.hands.iter_mut().zip(&stacks) {
                stack[..laid].iter().rev().for_each(|&rank| hand.push_front(rank));
            }
            if gain >= 0 || self.hands != self.searched {
                visit(self, laid);
            }
            for hand in &mut self.hands {
                (0..laid).for_each(|_| _ = hand.pop_front());
            }
            pot[..2 * laid].iter().rev().for_each(|&rank| self.hands[winner].push_back(rank));
        }
    }

    fn list_undos(&mut self, winner: usize) {
        let (mechanics, hand) = (self.mechanics, &self.hands[winner]);
        for laid in (1..=MAX_LAID.min(hand.len() / 2)).step_by(mechanics.war_cards) {
            let start = hand.len() - 2 * laid;
            let mut undo = Undo { winner, laid, stacks: [[0; MAX_LAID]; 2] };
            if laid > 1 && mechanics.sorts(winner) {
                let pot = hand.range(start..).copied();
                if mechanics.war_cards > 1 || !pot.clone().rev().is_sorted() {
                    return;
                }
                unsort(&pot.collect::<Vec<_>>(), undo, &mut self.undos);
                continue;
            }
            let rank = |player, index| hand[start + mechanics.place(winner, laid, player, index)];
            let mut ties = (0..laid - 1).step_by(mechanics.war_cards);
            let is_tied = ties.all(|index| rank(0, index) == rank(1, index));
            if !is_tied && (mechanics.puts_ties_last(winner) || !mechanics.can_tie()) {
                return;
            }
            if is_tied && rank(winner, laid - 1) > rank(1 - winner, laid - 1) {
                for index in 0..laid {
                    (0..2).for_each(|player| undo.stacks[player][index] = rank(player, index));
                }
                self.undos.push(undo);
            }
        }
    }
}

/// Lists the wars without face-down cards that give a sorted pot: any of its pairs may have tied
/// first, and the last two cards must differ.
fn unsort(pot: &[u8], mut undo: Undo, undos: &mut Vec<Undo>) {
    let index = undo.laid - pot.len() / 2;
    if let &[high, low] = pot {
        undo.stacks[undo.winner][index] = high;
        undo.stacks[1 - undo.winner][index] = low;
        return undos.extend((high > low).then_some(undo));
    }
    for (place, pair) in pot.windows(2).enumerate() {
        if pair[0] == pair[1] && !pot[..place].contains(&pair[0]) {
            undo.stacks.iter_mut().for_each(|stack| stack[index] = pair[0]);
            unsort(&[&pot[..place], &pot[place + 2..]].concat(), undo, undos);
        }
    }
}

/// Checks the pairs that begin in the top `count` cards. Pairs are counted from the bottom.
fn top_pairs_descend(hand: &VecDeque<u8>, count: usize) -> bool {
    (hand.len() % 2..count).step_by(2).all(|depth| hand[depth] >= hand[depth + 1])
}
