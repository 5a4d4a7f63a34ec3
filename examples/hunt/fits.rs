//! The ways to give the deck's ranks to numbered cards so that an [`Order`] holds.
//!
//! Ranks are handed out from the highest down. What can still be done depends only on the set of
//! cards that are left, so each such set is explored once, and a million fits share a small graph.

use std::collections::HashMap;
use std::ops::ControlFlow;

use crate::cards::{Set, first_cards, members, size};
use crate::mechanics::Mechanics;
use crate::order::Order;

/// A set of cards that are still without a rank.
#[derive(Default)]
struct Node {
    fits: u64,
    /// The cards that can take the next rank, and the node that this leads to.
    choices: Vec<(Set, usize)>,
}

pub struct Fits<'a> {
    mechanics: &'a Mechanics,
    order: &'a Order,
    /// The cards by how many they must beat, most first. Those are the hardest to place.
    hardest_first: Vec<usize>,
    /// For each level, the cards that must beat too many others to go any lower.
    due: Vec<Set>,
    nodes: Vec<Node>,
    node_of: HashMap<Set, usize>,
    root: usize,
    enough: u64,
    max_steps: u64,
    pub steps: u64,
}

impl<'a> Fits<'a> {
    /// Finds the fits of a closed order. It stops early at `enough` fits, or after `max_steps`.
    pub fn find(mechanics: &'a Mechanics, order: &'a Order, enough: u64, max_steps: u64) -> Self {
        let beaten = order.beaten();
        let mut hardest_first: Vec<usize> = (0..mechanics.cards()).collect();
        hardest_first.sort_by_key(|&card| std::cmp::Reverse(beaten[card]));
        let (mut due, mut cards_below) = (vec![0], 0);
        for &(_, copies) in &mechanics.levels {
            let too_strong = hardest_first.iter().filter(|&&card| beaten[card] > cards_below);
            due.push(too_strong.fold(0, |set, card| set | 1 << card));
            cards_below += copies;
        }
        let mut fits = Self {
            mechanics,
            order,
            hardest_first,
            due,
            nodes: vec![Node { fits: 1, choices: Vec::new() }],
            node_of: HashMap::from([(0, 0)]),
            root: 0,
            enough,
            max_steps,
            steps: 0,
        };
        fits.root = fits.explore(first_cards(mechanics.cards()), mechanics.levels.len());
        fits
    }

    pub fn count(&self) -> u64 {
        self.nodes[self.root].fits
    }

    /// Whether it ran out of steps, so that there may be more fits.
    pub fn gave_up(&self) -> bool {
        self.steps >= self.max_steps
    }

    /// Shows each fit as the ranks of cards 0, 1, 2 and so on.
    pub fn for_each(&self, mut visit: impl FnMut(&[u8]) -> ControlFlow<()>) {
        let mut ranks = vec![0; self.mechanics.cards()];
        let _ = self.walk(self.root, self.mechanics.levels.len(), &mut ranks, &mut visit);
    }

    fn walk(
        &self,
        node: usize,
        levels: usize,
        ranks: &mut [u8],
        visit: &mut impl FnMut(&[u8]) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let Some(level) = levels.checked_sub(1) else { return visit(ranks) };
        self.nodes[node].choices.iter().try_for_each(|&(cards, next)| {
            members(cards).for_each(|card| ranks[card] = self.mechanics.levels[level].0);
            self.walk(next, level, ranks, visit)
        })
    }

    /// The node for giving the lowest `levels` ranks to the cards in `left`.
    fn explore(&mut self, left: Set, levels: usize) -> usize {
        if let Some(&node) = self.node_of.get(&left) {
            return node;
        }
        let level = levels - 1;
        let unbeaten = members(left).filter(|&card| self.order.higher[card] & left == 0);
        let allowed = unbeaten.fold(0, |set, card| set | 1 << card);
        let mut node = Node::default();
        self.choose(&mut node, left, level, left & self.due[level], allowed);
        self.nodes.push(node);
        self.node_of.insert(left, self.nodes.len() - 1);
        self.nodes.len() - 1
    }

    /// Tries every way to fill a level by adding `allowed` cards to the `chosen` ones.
    fn choose(&mut self, node: &mut Node, left: Set, level: usize, chosen: Set, allowed: Set) {
        let copies = self.mechanics.levels[level].1;
        let possible = chosen & !allowed == 0 && (size(chosen)..=size(allowed)).contains(&copies);
        if !possible || node.fits >= self.enough || self.gave_up() {
            return;
        }
        self.steps += 1;
        if size(chosen) == copies {
            let next = self.explore(left & !chosen, level);
            if self.nodes[next].fits > 0 {
                node.fits += self.nodes[next].fits;
                node.choices.push((chosen, next));
            }
        } else if let Some(&card) =
            self.hardest_first.iter().find(|&&card| (allowed & !chosen) >> card & 1 == 1)
        {
            self.choose(node, left, level, chosen | self.order.at_least[card] & left, allowed);
            self.choose(node, left, level, chosen, allowed & !(1 << card));
        }
    }
}
