//! Every position that a job can reach, and the chance of each move from one to another.

use std::iter::{once, repeat_n};

use super::budget::{Budget, extend};
use super::choices::Choices;
use super::moves::Mover;
use super::numbering::Numbering;
use super::sum::Sum;
use crate::Seat;
use crate::cards::seat::MAX_SEATS;
use crate::engine::cancel::Stop;

/// The first nodes are each seat's win, the draw, and the moment before the deal.
pub(super) const DRAW: usize = MAX_SEATS;
pub(super) const START: usize = DRAW + 1;
pub(super) const FIRST_POSITION: usize = START + 1;

/// The most that is ever kept for a position, besides its key and its chances of winning.
const POSITION_BYTES: usize = 52;

/// The node that a move leads to, and its chance.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub(super) struct Move(pub u32, pub f64);

pub(super) struct Graph {
    /// Where each node's moves start, and lastly where they all end.
    first_moves: Vec<usize>,
    moves: Vec<Move>,
    /// The most factors that any chance is a product of.
    pub most_factors: usize,
}

impl Graph {
    pub fn explore(mover: &mut Mover, players: usize, budget: &mut Budget) -> Result<Self, Stop> {
        let mut graph = Self { first_moves: vec![0; START + 1], moves: vec![], most_factors: 0 };
        let (mut positions, mut choices) = (Numbering::default(), Choices::new(None));
        // The moves of the latest node, with those that have one target added up. Each node has the
        // place where it was last put in that list, which may have been for an earlier node.
        let (mut sums, mut places) = (Vec::<(u32, Sum)>::new(), vec![0u32; FIRST_POSITION]);
        while graph.nodes() < FIRST_POSITION + positions.count {
            let mut outcome = None;
            if let Some(position) = graph.nodes().checked_sub(FIRST_POSITION) {
                mover.load(positions.key(position));
                outcome = mover.play_turn(&mut choices);
            } else {
                mover.deal(&mut choices);
            }
            let target = match outcome {
                Some(outcome) => outcome.winner().map_or(DRAW, Seat::index),
                None => FIRST_POSITION + positions.number(mover.key(), budget)?,
            };
            if target == places.len() {
                extend(&mut places, once(u32::MAX))?;
            }
            if sums.get(places[target] as usize).is_none_or(|sum| sum.0 as usize != target) {
                places[target] = sums.len() as u32;
                extend(&mut sums, once((target as u32, Sum::default())))?;
            }
            sums[places[target] as usize].1.add(choices.chance);
            graph.most_factors = graph.most_factors.max(choices.taken);

            let each = (POSITION_BYTES + positions.key(0).len() + 8 * players) as u64;
            let of_moves = (graph.moves.len() + sums.len()) as u64 * size_of::<Move>() as u64;
            budget.hold(positions.count, positions.count as u64 * each + of_moves)?;
            budget.spend(mover.turn_work())?;
            if !choices.advance() {
                extend(&mut graph.moves, sums.drain(..).map(|(to, sum)| Move(to, sum.total)))?;
                extend(&mut graph.first_moves, once(graph.moves.len()))?;
            }
        }
        Ok(graph)
    }

    pub fn nodes(&self) -> usize {
        self.first_moves.len() - 1
    }

    pub fn moves(&self, node: usize) -> &[Move] {
        &self.moves[self.first_moves[node]..self.first_moves[node + 1]]
    }

    /// For each node, whether the game can still end from there.
    pub fn can_end(&self, budget: &mut Budget) -> Result<Vec<bool>, Stop> {
        let (mut can_end, mut has_changed) = (vec![true; START], true);
        extend(&mut can_end, repeat_n(false, self.nodes() - START))?;
        while std::mem::take(&mut has_changed) {
            for node in (START..self.nodes()).rev() {
                let moves = if can_end[node] { &[] } else { self.moves(node) };
                budget.spend(1 + moves.len())?;
                if moves.iter().any(|&Move(target, _)| can_end[target as usize]) {
                    (can_end[node], has_changed) = (true, true);
                }
            }
        }
        Ok(can_end)
    }
}
