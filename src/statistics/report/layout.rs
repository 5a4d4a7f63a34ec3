//! The rows, headings and figures that a report is made of.

use std::fmt::{self, Formatter};

use crate::Estimate;

const LABEL_AND_FIGURE_WIDTH: usize = 36;

/// A label, a figure and a remark, in columns.
pub(super) fn row(f: &mut Formatter<'_>, label: &str, figure: &str, remark: &str) -> fmt::Result {
    let width = LABEL_AND_FIGURE_WIDTH.saturating_sub(label.len());
    write!(f, "\n{}", format!("  {label} {figure:>width$}  {remark}").trim_end())
}

pub(super) fn section(f: &mut Formatter<'_>, title: &str) -> fmt::Result {
    write!(f, "\n\n{title}")
}

pub(super) fn percent(share: Option<Estimate>) -> String {
    let Some(share) = share else { return String::new() };
    let decimals = share.decimals(100.0).max(3);
    let (value, width) = (share.value * 100.0, decimals + 4);
    format!("{value:width$.decimals$} %{}", share.doubt(100.0, decimals))
}

pub(super) fn mean_row(f: &mut Formatter<'_>, mean: Option<Estimate>) -> fmt::Result {
    let Some(mean) = mean else { return Ok(()) };
    let decimals = mean.decimals(1.0);
    row(f, "Mean", &format!("{:.decimals$}", mean.value), mean.doubt(1.0, decimals).trim_start())
}

/// The first of 1, 2, 5, 10, 20, 50 and so on that is at least `least`.
pub(super) fn round_width(least: u64) -> u64 {
    let power = 10u64.pow(least.max(1).ilog10());
    [1, 2, 5].into_iter().find(|&digit| digit >= least.div_ceil(power)).unwrap_or(10) * power
}

pub(super) fn span<T: PartialEq + fmt::Display>(from: T, to: T) -> String {
    if from == to { from.to_string() } else { format!("{from} to {to}") }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::grouped;

    struct Row<'a>(&'a str);

    impl fmt::Display for Row<'_> {
        fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
            row(f, "Turns with a war", self.0, "")
        }
    }

    #[test]
    fn a_long_figure_stays_in_line_while_it_can_and_always_apart_from_its_label() {
        let line = |figure: &str| Row(figure).to_string();
        assert_eq!(line("1,000,000,000,000").len(), line("1").len());
        assert_eq!(line(&grouped(u64::MAX)), "\n  Turns with a war 18,446,744,073,709,551,615");
    }
}
