//! Exact odds and lengths. A game is a Markov chain on its positions: `moves` asks the referee
//! where each leads, `graph` finds them all, and `values` works out what each is worth.

mod budget;
mod choices;
mod graph;
mod moves;
mod numbering;
mod probe;
mod solution;
mod sum;
mod values;

pub use budget::Solving;
pub use solution::Solution;

use crate::cards::seat::MAX_SEATS;
use crate::engine::cancel::Stop;
use crate::{AtLimit, Callbacks, Dealer, Error, Rules};
use budget::Budget;
use graph::Graph;
use moves::Mover;
use values::WINS;

/// The limit on positions that [`solve`] has. It keeps a job within 1 GB of memory.
pub const DEFAULT_MAX_POSITIONS: u64 = 5_000_000;

/// Works out the exact odds and the mean length of the dealer's games, without sampling.
///
/// It takes rules with or without chance, and plays with no limit on turns. For one position, use
/// [`Dealer::from_position`]. [Exact answers](crate::manual::exact) says how large a deck can be.
///
/// ```
/// use warsim::{Dealer, Rules, Seat, solve};
///
/// let exact = solve(&Rules::CLASSIC, &Dealer::shuffled(&"2x3".parse()?))?;
/// assert!((exact.win_chance(Seat::FIRST) - 0.4).abs() <= exact.error_bound());
/// assert!((exact.mean_turns().unwrap() - 2.9).abs() <= exact.error_bound());
/// # Ok::<(), warsim::Error>(())
/// ```
///
/// # Errors
/// The kind is [`Limit`](crate::ErrorKind::Limit) if the job is too large, or if so few games end that
/// rounding would hide their mean.
/// It is [`Invalid`](crate::ErrorKind::Invalid) if the rules have `at-limit=count`, or cannot be
/// played from the dealer's position.
pub fn solve(rules: &Rules, dealer: &Dealer) -> Result<Solution, Error> {
    let solution = solve_with(rules, dealer, DEFAULT_MAX_POSITIONS, Callbacks::new())?;
    Ok(solution.unwrap_or_else(|| unreachable!("only a callback cancels")))
}

/// As [`solve`], with your own limit on positions, and with progress. It gives `None` if it is
/// cancelled. A job may take 200 bytes for each position that the limit allows.
///
/// # Errors
/// As for [`solve`].
pub fn solve_with(
    rules: &Rules,
    dealer: &Dealer,
    max_positions: u64,
    callbacks: Callbacks<'_, Solving>,
) -> Result<Option<Solution>, Error> {
    if rules.at_limit() == AtLimit::Count {
        let message = "an exact answer has no limit on turns, so it cannot have `at-limit=count`";
        return Err(Error::invalid(message));
    }
    dealer.unshuffled.check_playable(rules.won())?;
    let (mover, players) = (&mut Mover::new(rules, dealer), dealer.seats().len());
    let budget = &mut Budget::new(max_positions, callbacks);
    let solve = match players {
        2 => values::solve::<{ WINS + 2 }>,
        3 | 4 => values::solve::<{ WINS + 4 }>,
        _ => values::solve::<{ WINS + MAX_SEATS }>,
    };
    let solution = probe::refuse_if_far_too_large(mover, budget)
        .and_then(|()| Graph::explore(mover, players, budget))
        .and_then(|graph| solve(&graph, players, budget));
    match solution {
        Ok(solution) => Ok(Some(solution)),
        Err(Stop::Cancelled) => Ok(None),
        Err(Stop::Failed(error)) => Err(*error),
    }
}
