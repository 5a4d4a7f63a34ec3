//! What each node is worth, by Gauss and Seidel's iteration, and how far that can be from the truth.
//!
//! A node's value is the mean of those that it leads to, plus what its own turn adds. The values
//! start at 0 and rise with each sweep. If none rose by more than `d` in the last one, every node
//! meets its equation to within `d` and a sweep's rounding. A game collects that much error at each
//! step, so the error at a node is at most that times the mean number of steps from there. Those
//! steps are one more value, which the same argument bounds.

use std::iter::repeat_n;

use super::budget::{Budget, extend};
use super::graph::{DRAW, FIRST_POSITION, Graph, Move, START};
use super::solution::Solution;
use super::sum::Sum;
use crate::Error;
use crate::engine::cancel::Stop;

/// Iteration stops at this bound, or when most of the bound is rounding.
const GOAL: f64 = 1e-12;

/// A node's values are the mean steps until the game ends or no longer can, the mean turns with an
/// endless game counted as 0, and the chances of an end, of a draw and of each seat's win.
const STEPS: usize = 0;
const TURNS: usize = 1;
const ENDS: usize = 2;
const DRAWS: usize = 3;
pub(super) const WINS: usize = 4;

/// Solves with `N` values for each node. With that a constant, a sweep is several times as fast.
pub(super) fn solve<const N: usize>(
    graph: &Graph,
    players: usize,
    budget: &mut Budget,
) -> Result<Solution, Stop> {
    let (can_end, mut values) = (graph.can_end(budget)?, Vec::new());
    extend(&mut values, repeat_n([0.0; N], graph.nodes()))?;
    for (node, kind) in (0..players).zip(WINS..).chain([(DRAW, DRAWS)]) {
        (values[node][ENDS], values[node][kind]) = (1.0, 1.0);
    }
    // Each factor of a chance takes two roundings, and the sums and products after that take under
    // eight. A rounding is half an epsilon. One game without chance has only whole numbers.
    let epsilons = if graph.most_factors == 0 { 0 } else { graph.most_factors + 4 };
    let (rounding, mut error_bound) = (epsilons as f64 * f64::EPSILON, 0.0);
    let mut is_done = !can_end[START];
    while !is_done {
        let [rises, highest] = sweep(graph, &can_end, &mut values, budget)?;
        let bound = |rises: &[f64]| bound_error(&values[START], rises, &highest, rounding);
        error_bound = bound(&rises);
        budget.error_bound = error_bound.is_finite().then_some(error_bound);
        is_done = error_bound.is_finite() && error_bound <= GOAL.max(2.0 * bound(&[0.0; N]));
        if !is_done && rises == [0.0; N] {
            let message = "so few games end that their mean turns would be lost in rounding";
            return Err(Error::limit(message).into());
        }
    }
    budget.error_bound = Some(error_bound);
    budget.report()?;
    let start = values[START];
    Ok(Solution {
        win_chance: start[WINS..][..players].iter().map(|chance| chance.min(1.0)).collect(),
        draw_chance: start[DRAWS].min(1.0),
        endless_chance: if can_end.contains(&false) { (1.0 - start[ENDS]).max(0.0) } else { 0.0 },
        mean_turns: can_end[START].then(|| start[TURNS] / start[ENDS]),
        positions: (graph.nodes() - FIRST_POSITION) as u64,
        error_bound,
    })
}

/// Updates every node once. Gives the most that each kind of value rose, and the highest that it is.
fn sweep<const N: usize>(
    graph: &Graph,
    can_end: &[bool],
    values: &mut [[f64; N]],
    budget: &mut Budget,
) -> Result<[[f64; N]; 2], Stop> {
    let (mut rises, mut highest) = ([0.0f64; N], [0.0f64; N]);
    // Going backwards, a node comes after the ones that were found from it.
    for node in (START..graph.nodes()).rev().filter(|&node| can_end[node]) {
        let mut sums = [Sum::default(); N];
        budget.spend(1 + graph.moves(node).len())?;
        for &Move(target, chance) in graph.moves(node) {
            (0..N).for_each(|kind| sums[kind].add(chance * values[target as usize][kind]));
        }
        sums[STEPS].total += 1.0;
        sums[TURNS].total += if node == START { 0.0 } else { sums[ENDS].total };
        for (kind, value) in values[node].iter_mut().enumerate() {
            rises[kind] = rises[kind].max(sums[kind].total - *value);
            // Rounding must not lower a value, or the iteration might never come to rest.
            *value = value.max(sums[kind].total);
            highest[kind] = highest[kind].max(*value);
        }
    }
    Ok([rises, highest])
}

/// The most that any chance or the mean turns can be off. It is infinite until the steps settle.
fn bound_error(start: &[f64], rises: &[f64], highest: &[f64], rounding: f64) -> f64 {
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
