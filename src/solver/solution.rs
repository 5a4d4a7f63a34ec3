//! The exact answer.

use std::fmt;

use crate::Seat;
use crate::text::grouped;

/// The odds and the mean length that [`solve`](crate::solve) works out.
///
/// It prints as a few lines for people, with the decimals that its error leaves certain.
#[derive(Clone, Debug, PartialEq)]
pub struct Solution {
    pub(crate) win_chance: Vec<f64>,
    pub(crate) draw_chance: f64,
    pub(crate) endless_chance: f64,
    pub(crate) mean_turns: Option<f64>,
    pub(crate) positions: u64,
    pub(crate) error_bound: f64,
}

impl Solution {
    /// The seats that were dealt in, in order.
    pub fn seats(&self) -> impl ExactSizeIterator<Item = Seat> + Clone + use<> {
        Seat::up_to(self.win_chance.len())
    }

    /// The chance that this player wins. It is 0 for a seat that is not dealt in.
    pub fn win_chance(&self, seat: Seat) -> f64 {
        self.win_chance.get(seat.index()).copied().unwrap_or(0.0)
    }

    /// The chance of a draw.
    pub fn draw_chance(&self) -> f64 {
        self.draw_chance
    }

    /// The chance that the game never ends.
    pub fn endless_chance(&self) -> f64 {
        self.endless_chance
    }

    /// The mean turns of the games that end, if any do.
    pub fn mean_turns(&self) -> Option<f64> {
        self.mean_turns
    }

    /// How many positions were solved. Those that differ only in suits, or in the order of shuffled
    /// cards that have not been laid since, count as one.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// The most by which any of the chances, or the mean turns, can differ from its true value.
    pub fn error_bound(&self) -> f64 {
        self.error_bound
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = (-self.error_bound.log10() as usize).min(10);
        let mut line = |name: &str, figure: f64| writeln!(f, "{name:<15}{figure:.decimals$}");
        for seat in self.seats() {
            line(&format!("Player {seat} wins"), self.win_chance(seat))?;
        }
        line("Draw", self.draw_chance)?;
        line("Never ends", self.endless_chance)?;
        self.mean_turns.map_or(Ok(()), |turns| line("Mean turns", turns))?;
        writeln!(f, "{:<15}{}", "Positions", grouped(self.positions))?;
        write!(f, "{:<15}{:.1e}", "Error bound", self.error_bound)
    }
}
