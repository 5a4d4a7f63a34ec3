//! A mean or a share, and how far from the truth it may be.

use std::fmt::{self, Alignment};

/// How many standard deviations to either side hold 95 % of a normal distribution.
const Z: f64 = 1.959_963_984_540_054;
/// The expected counts at which a count of at least 0, 1, 2 or 3 has a chance of 5 %.
const POISSON_BOUNDS: [f64; 4] = [0.0, 0.0513, 0.3554, 0.8177];

/// A mean or a share, with its standard error where it has one.
///
/// It prints as `177.43 ± 0.13`: to the precision asked for, or to two digits of the error. A share
/// of none or all of the games has an error of 0, and shows its [`interval`](Self::interval) instead.
///
/// ```
/// let all = warsim::simulate_batch(&warsim::Batch::new(1000).seed(1))?.outcomes();
/// assert_eq!(format!("{:>15}", all.share(500).unwrap()), "  0.500 ± 0.016");
/// assert_eq!(format!("{:.2}", all.share(0).unwrap()), "0.00 (95 %: 0 to 0.0038)");
/// # Ok::<(), warsim::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub(crate) value: f64,
    pub(crate) standard_error: Option<f64>,
    /// If this is a share of a sample, the number of independent games that the sample is worth.
    pub(crate) share_of: Option<f64>,
}

impl Estimate {
    /// The value. It is always a finite number.
    pub fn value(&self) -> f64 {
        self.value
    }

    /// The standard error. A census has none, as it is no sample, and neither has a single game.
    pub fn standard_error(&self) -> Option<f64> {
        self.standard_error
    }

    /// The ends of a 95 % confidence interval. A census has none, nor has the mean of one game.
    ///
    /// For a share it is Wilson's interval, which stays within 0 and 1 and is honest at none or all
    /// of the games: no win in `n` games allows a chance of up to about `3.8 / n`. For a mean it is
    /// 1.96 standard errors to either side, which is too narrow below about a hundred games.
    pub fn interval(&self) -> Option<(f64, f64)> {
        let value = self.value;
        match self.share_of {
            Some(games) => Some((least_share(value, games), 1.0 - least_share(1.0 - value, games))),
            None => self.standard_error.map(|error| (value - Z * error, value + Z * error)),
        }
    }

    pub(super) fn share(part: u64, whole: u64, sampled: bool) -> Option<Self> {
        let value = (whole > 0 && part <= whole).then(|| part as f64 / whole as f64)?;
        let error = || (value * (1.0 - value) / (whole - 1) as f64).sqrt();
        let standard_error = (sampled && whole > 1).then(error);
        Some(Self { value, standard_error, share_of: sampled.then_some(whole as f64) })
    }

    /// The share of some players who won, where several may be of one game. `pairs` has those that
    /// are, and then the pairs that include the winner.
    ///
    /// Only games are independent. If `x` of a game's players count and `y` of them won, the share is
    /// `r = Σy / Σx`, and its variance is `Σ(y - r x)² / (Σx)²`. The pairs give the sums that this
    /// takes: three players are three pairs, so `x² = 3 + 2 × 3`, and with the winner `x y = 1 + 2`.
    pub(super) fn share_of_players(players: [u64; 2], pairs: [u64; 2]) -> Option<Self> {
        let value = Self::share(players[1], players[0], false)?.value;
        let ([x, y], [pairs, winning_pairs]) = (players.map(u128::from), pairs.map(u128::from));
        let (xx, xy) = (x + 2 * pairs, y + winning_pairs);
        // In whole numbers, so that no variance comes out as exactly none.
        let squares =
            (x * x).checked_add(y.checked_mul(xx)?)?.checked_sub(xy.checked_mul(2 * x)?)?;
        let variance = squares as f64 * y as f64 / (x as f64).powi(4);
        // The number of games, if as many players count in each.
        let games = (x * x) as f64 / xx as f64;
        let standard_error = (games > 1.0).then(|| (variance * games / (games - 1.0)).sqrt());
        let worth = if variance > 0.0 { value * (1.0 - value) / variance } else { games };
        Some(Self { value, standard_error, share_of: Some(worth.max(1.0)) })
    }

    /// Decimals that show two digits of the standard error, once it is multiplied by `scale`.
    pub(super) fn decimals(self, scale: f64) -> usize {
        let error = self.standard_error.filter(|&error| error > 0.0);
        error.map_or(3, |error| decimals_of(error * scale))
    }

    /// What follows the value in print, with a space before it: the error, or else the interval.
    pub(super) fn doubt(self, scale: f64, decimals: usize) -> String {
        let is_none_or_all = self.share_of.is_some() && self.value.fract() == 0.0;
        if let (true, Some((low, high))) = (is_none_or_all, self.interval()) {
            let digits = decimals_of((high - low) * scale);
            let [low, high] = [low, high].map(|end| {
                format!("{:.*}", if end == self.value { 0 } else { digits }, end * scale)
            });
            return format!(" (95 %: {low} to {high})");
        }
        self.standard_error.map_or(String::new(), |it| format!(" ± {:.decimals$}", it * scale))
    }
}

/// The lower end of Wilson's interval. That end is too high for a count of up to three, so there it
/// is replaced as Brown, Cai and DasGupta propose.
fn least_share(share: f64, games: f64) -> f64 {
    let spread = (games * share * (1.0 - share) + Z * Z / 4.0).sqrt();
    let wilson = (games * share + Z * Z / 2.0 - Z * spread) / (games + Z * Z);
    match POISSON_BOUNDS.get((share * games).round() as usize) {
        Some(count) => (count / games).min(wilson).max(0.0),
        None => wilson,
    }
}

/// Decimals that show two digits of a positive number.
fn decimals_of(number: f64) -> usize {
    (1.0 - number.log10().floor()).clamp(1.0, 20.0) as usize
}

impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimals = f.precision().unwrap_or_else(|| self.decimals(1.0));
        let text = format!("{:.decimals$}{}", self.value, self.doubt(1.0, decimals));
        // `Formatter::pad` would take the precision for a length, and cut the text off there.
        let spare = f.width().unwrap_or(0).saturating_sub(text.chars().count());
        let before = match f.align() {
            Some(Alignment::Left) => 0,
            Some(Alignment::Center) => spare / 2,
            Some(Alignment::Right) | None => spare,
        };
        let fill = f.fill().to_string();
        write!(f, "{}{text}{}", fill.repeat(before), fill.repeat(spare - before))
    }
}
