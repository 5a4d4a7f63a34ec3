//! Every position that a job can reach, and the chance of each move from one to another.

use std::ops::Range;

use super::budget::{Budget, Stop, filled, push};
use super::choices::Choices;
use super::moves::Mover;
use super::numbering::Numbering;
use super::sum::Sum;
use crate::Seat;
use crate::cards::seat::MAX_SEATS;

/// The first nodes are each seat's win, the draw, and the moment before the deal.
pub(super) const DRAW: usize = MAX_SEATS;
pub(super) const START: usize = DRAW + 1;
const FIRST_POSITION: usize = START + 1;

/// The most that is ever kept for a position, besides its key or else its chances of winning.
const POSITION_BYTES: usize = 64;
const MOVE_BYTES: u64 = 12;

pub(super) struct Graph {
    pub players: usize,
    /// Where each node's moves start in the two lists, and lastly where those end.
    first_moves: Vec<usize>,
    pub targets: Vec<u32>,
    pub chances: Vec<f64>,
    /// The most factors that any chance is a product of.
    pub most_factors: usize,
}

impl Graph {
    pub fn explore(mover: &mut Mover, budget: &mut Budget) -> Result<Self, Stop> {
        let (players, first_moves) = (mover.players(), vec![0; START + 1]);
        let mut graph =
            Self { players, first_moves, targets: vec![], chances: vec![], most_factors: 0 };
        let position_bytes = (POSITION_BYTES + mover.key_size().max(8 * players)) as u64;
        let (mut positions, mut key) = (Numbering::new(mover.key_size()), Vec::new());
        let (mut choices, mut moves) = (Choices::new(None), Moves::default());
        while graph.nodes() < FIRST_POSITION + positions.count {
            let outcome = match graph.nodes().checked_sub(FIRST_POSITION) {
                Some(position) => {
                    mover.load(positions.key(position));
                    mover.play_turn(&mut choices)
                }
                None => {
                    mover.deal(&mut choices);
                    None
                }
            };
            let target = match outcome {
                Some(outcome) => outcome.winner().map_or(DRAW, Seat::index),
                None => {
                    mover.write_key(&mut key);
                    FIRST_POSITION + positions.number(&key, budget)?
                }
            };
            moves.add(target, choices.chance)?;
            graph.most_factors = graph.most_factors.max(choices.taken);
            let move_bytes = (graph.targets.len() + moves.list.len()) as u64 * MOVE_BYTES;
            budget.hold(positions.count, positions.count as u64 * position_bytes + move_bytes)?;
            budget.spend_turn()?;
            if !choices.advance() {
                for (target, chance) in moves.list.drain(..) {
                    push(&mut graph.targets, target)?;
                    push(&mut graph.chances, chance.total)?;
                }
                push(&mut graph.first_moves, graph.targets.len())?;
            }
        }
        Ok(graph)
    }

    pub fn nodes(&self) -> usize {
        self.first_moves.len() - 1
    }

    pub fn positions(&self) -> u64 {
        (self.nodes() - FIRST_POSITION) as u64
    }

    pub fn moves(&self, node: usize) -> Range<usize> {
        self.first_moves[node]..self.first_moves[node + 1]
    }

    /// The nodes from which the game can still end, each after those that it leads to as far as
    /// circles allow. So one pass in this order settles a game whose positions never come back.
    pub fn nodes_that_can_end(&self, budget: &mut Budget) -> Result<Vec<u32>, Stop> {
        let (mut order, mut is_seen) = (Vec::new(), filled(false, self.nodes())?);
        is_seen[..=START].fill(true);
        // Each node on the path has the number of its moves that have been followed.
        let mut path = vec![(START as u32, 0u32)];
        while let Some((node, followed)) = path.last_mut() {
            budget.spend_sums(1)?;
            let Some(&target) = self.targets[self.moves(*node as usize)].get(*followed as usize)
            else {
                push(&mut order, *node)?;
                path.pop();
                continue;
            };
            *followed += 1;
            if !std::mem::replace(&mut is_seen[target as usize], true) {
                push(&mut path, (target, 0))?;
            }
        }
        let (mut can_end, mut has_changed) = (is_seen, true);
        can_end[START..].fill(false);
        while std::mem::take(&mut has_changed) {
            for node in order.iter().map(|&node| node as usize) {
                let targets = &self.targets[if can_end[node] { 0..0 } else { self.moves(node) }];
                budget.spend_sums(1 + targets.len())?;
                if targets.iter().any(|&target| can_end[target as usize]) {
                    (can_end[node], has_changed) = (true, true);
                }
            }
        }
        order.retain(|&node| can_end[node as usize]);
        Ok(order)
    }
}

/// The moves of one node, with those that have the same target added up.
#[derive(Default)]
struct Moves {
    list: Vec<(u32, Sum)>,
    /// Where each node was last put in the list. That may have been for an earlier node's moves.
    places: Vec<u32>,
}

impl Moves {
    fn add(&mut self, target: usize, chance: f64) -> Result<(), Stop> {
        while self.places.len() <= target {
            push(&mut self.places, 0)?;
        }
        let place = &mut self.places[target];
        if self.list.get(*place as usize).is_none_or(|&(listed, _)| listed as usize != target) {
            *place = self.list.len() as u32;
            push(&mut self.list, (target as u32, Sum::default()))?;
        }
        self.list[*place as usize].1.add(chance);
        Ok(())
    }
}
