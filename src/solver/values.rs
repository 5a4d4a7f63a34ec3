//! What each node is worth, by Gauss and Seidel's iteration, and how far that can be from the truth.
//!
//! A node's value is the mean of those that it leads to, plus what its own turn adds. The values
//! start at 0 and rise with each sweep. If none rose by more than `d` in the last one, every node
//! meets its equation to within `d` and a sweep's rounding. A game collects that much error at each
//! step, so the error at a node is at most that times the mean number of steps from there. Those
//! steps are one more value, which the same argument bounds.

use super::budget::{Budget, Excess, Stop, filled, refuse_if};
use super::graph::{DRAW, Graph, START};
use super::solution::Solution;
use super::sum::Sum;
use crate::cards::seat::MAX_SEATS;

/// Iteration stops at this bound, or when most of the bound is rounding.
const GOAL: f64 = 1e-12;

/// A node's values are the mean steps until the game ends or no longer can, the mean turns with an
/// endless game counted as 0, and the chances of an end, of a draw and of each seat's win.
const STEPS: usize = 0;
const TURNS: usize = 1;
const ENDS: usize = 2;
const DRAWS: usize = 3;
const WINS: usize = 4;
type Values = [f64; WINS + MAX_SEATS];

pub(super) fn solve(graph: &Graph, budget: &mut Budget) -> Result<Solution, Stop> {
    let (order, width) = (graph.nodes_that_can_end(budget)?, WINS + graph.players);
    let mut values = filled(0.0, graph.nodes().saturating_mul(width))?;
    for (node, outcome) in (0..graph.players).map(|seat| (seat, WINS + seat)).chain([(DRAW, DRAWS)])
    {
        (values[node * width + ENDS], values[node * width + outcome]) = (1.0, 1.0);
    }
    // Each factor of a chance takes two roundings, and the sums and products of a sweep take six
    // more. A rounding is half an epsilon. One game without chance has only whole numbers.
    let rounding = match graph.most_factors {
        0 => 0.0,
        factors => (factors + 4) as f64 * f64::EPSILON,
    };
    let mut error_bound = 0.0;
    while !order.is_empty() {
        let (rises, highest) = sweep(graph, &order, &mut values, budget)?;
        let bound =
            |rises| bound_error(&values[START * width..][..width], rises, &highest, rounding);
        error_bound = bound(&rises);
        budget.set_error_bound(error_bound);
        if error_bound.is_finite() && error_bound <= GOAL.max(2.0 * bound(&Values::default())) {
            break;
        }
        // An end that is too unlikely to tell from rounding leaves the mean turns without a bound.
        refuse_if(rises == Values::default(), Excess::Sums)?;
    }
    budget.set_error_bound(error_bound);
    budget.report()?;
    let start = &values[START * width..][..width];
    let can_be_endless = START + order.len() < graph.nodes();
    Ok(Solution {
        win_chance: start[WINS..].iter().map(|chance| chance.min(1.0)).collect(),
        draw_chance: start[DRAWS].min(1.0),
        endless_chance: if can_be_endless { (1.0 - start[ENDS]).max(0.0) } else { 0.0 },
        mean_turns: (!order.is_empty()).then(|| start[TURNS] / start[ENDS]),
        positions: graph.positions(),
        error_bound,
    })
}

/// Updates every node once. Gives the most that each kind of value rose, and the highest that it is.
fn sweep(
    graph: &Graph,
    order: &[u32],
    values: &mut [f64],
    budget: &mut Budget,
) -> Result<(Values, Values), Stop> {
    let (width, mut rises, mut highest) =
        (WINS + graph.players, Values::default(), Values::default());
    for node in order.iter().map(|&node| node as usize) {
        let (moves, mut sums) = (graph.moves(node), [Sum::default(); WINS + MAX_SEATS]);
        budget.spend_sums(1 + moves.len())?;
        for (&target, chance) in graph.targets[moves.clone()].iter().zip(&graph.chances[moves]) {
            let next = &values[target as usize * width..][..width];
            sums.iter_mut().zip(next).for_each(|(sum, value)| sum.add(chance * value));
        }
        sums[STEPS].total += 1.0;
        if node != START {
            sums[TURNS].total += sums[ENDS].total;
        }
        for (kind, value) in values[node * width..][..width].iter_mut().enumerate() {
            // Rounding must not lower a value, or the iteration might never come to rest.
            let new = sums[kind].total.max(*value);
            (rises[kind], highest[kind]) = (rises[kind].max(new - *value), highest[kind].max(new));
            *value = new;
        }
    }
    Ok((rises, highest))
}

/// The most that any chance or the mean turns can be off. It is infinite until the steps settle.
fn bound_error(start: &[f64], rises: &Values, highest: &Values, rounding: f64) -> f64 {
    let residual = |kind: usize| rises[kind] + rounding * highest[kind];
    let settled = 1.0 - residual(STEPS);
    let (steps, most_steps) = (start[STEPS] / settled, highest[STEPS] / settled);
    let of_chances = (ENDS..start.len()).map(residual).fold(0.0, f64::max) * steps;
    // Each turn adds the chance of an end, which has an error of its own.
    let of_turns = (residual(TURNS) + residual(ENDS) * most_steps) * steps;
    let (mean, of_ends) = (start[TURNS] / start[ENDS], residual(ENDS) * steps);
    if settled <= 0.0 || start[ENDS] <= of_ends {
        return f64::INFINITY;
    }
    of_chances.max((of_turns + mean * of_ends) / (start[ENDS] - of_ends) + mean * rounding)
}
