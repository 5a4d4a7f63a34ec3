//! The few figures that sum up how long games are, in turns or in minutes.

use warsim::Statistics;

/// They cover the won and drawn games.
#[derive(Clone, Copy)]
pub struct Lengths {
    pub mean: f64,
    /// The standard error of the mean. A census and a single game have none.
    pub error: Option<f64>,
    pub median: f64,
    /// Nine games in ten end within this.
    pub p90: f64,
    pub p99: f64,
    pub max: f64,
}

impl Lengths {
    /// There are none if no game was won or drawn.
    pub fn in_turns(stats: &Statistics) -> Option<Self> {
        Self::scaled(stats, 1.0)
    }

    pub fn in_minutes(stats: &Statistics, seconds_per_turn: Option<f64>) -> Option<Self> {
        Self::scaled(stats, seconds_per_turn? / 60.0)
    }

    pub fn scaled(stats: &Statistics, per_turn: f64) -> Option<Self> {
        let quantile = |share| Some(stats.turns_quantile(share)? as f64 * per_turn);
        let mean = stats.mean_turns()?;
        Some(Self {
            mean: mean.value() * per_turn,
            error: mean.standard_error().map(|error| error * per_turn),
            median: quantile(0.5)?,
            p90: quantile(0.9)?,
            p99: quantile(0.99)?,
            max: quantile(1.0)?,
        })
    }
}
