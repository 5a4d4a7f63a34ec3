//! The plot of a comparison: the share of each run's games that are still going after each turn.

use anyhow::Result;
use warsim::{Outcomes, Statistics};

use super::page::{LINE_HEIGHT, chart, legend, line, page, wrapped};
use crate::labels::{Aspect, Labels, MAX_LABEL_CHARS};
use crate::words::percent;

const CHART_HEIGHT: u32 = 440;
const MAX_STEPS: u64 = 1000;

/// What the plot shows of one run.
pub struct Curve {
    all: Outcomes,
    limit: u64,
    p99: Option<u64>,
    /// The share of all the games that are still going at the start, and after each length.
    still_going: Vec<(u64, f64)>,
}

impl Curve {
    pub fn of(run: &Statistics) -> Self {
        let games = run.games();
        let ends = (games > 0).then_some((0, 0)).into_iter().chain(run.lengths());
        let still_going = ends.scan(games, |going, (turns, ended)| {
            *going -= ended;
            Some((turns, *going as f64 / games as f64))
        });
        let (all, limit, p99) = (run.outcomes(), run.rules().limit(), run.turns_quantile(0.99));
        Self { all, limit, p99, still_going: still_going.collect() }
    }
}

pub fn of_comparison(runs: &[Curve], labels: &Labels) -> Result<String> {
    let name = |(index, run)| wrapped(&(describe(&labels.varying, index) + &never_ending(run)));
    let names: Vec<_> = runs.iter().enumerate().map(name).collect();
    let legend_height = names.iter().map(Vec::len).sum::<usize>() as u32 * LINE_HEIGHT + 16;
    let longest = runs.iter().filter_map(|run| run.p99).max();
    let last_turn = longest.or(runs.iter().map(|run| run.limit).min()).unwrap_or(1);
    let last_turn = last_turn + last_turn.div_ceil(20);
    let (short, long): (Vec<_>, Vec<_>) =
        labels.shared.iter().partition(|aspect| aspect.values[0].len() <= MAX_LABEL_CHARS);
    let mut subtitles = vec![describe(short, 0)];
    subtitles.extend(long.into_iter().map(|aspect| describe([aspect], 0)));
    page(CHART_HEIGHT + legend_height, "How long War lasts", &subtitles, |body| {
        let (above, below) = body.split_vertically(CHART_HEIGHT);
        let mut chart = chart(
            &above,
            "Games still going after each turn",
            ("Turns", 0.0..last_turn as f64),
            ("Share of all games (%)", 0.0..101.0),
        )?;
        let mut top = 4;
        for (series, (run, name)) in runs.iter().zip(&names).enumerate() {
            chart.draw_series(line(series, steps(run, last_turn)))?;
            legend(&below, (24, top), series, name)?;
            top += name.len() as i32 * LINE_HEIGHT as i32;
        }
        Ok(())
    })
}

fn describe<'a>(aspects: impl IntoIterator<Item = &'a Aspect>, run: usize) -> String {
    let parts =
        aspects.into_iter().map(|aspect| format!("{}: {}", aspect.name, aspect.values[run]));
    parts.collect::<Vec<_>>().join("; ")
}

fn never_ending(Curve { all, .. }: &Curve) -> String {
    let shares = [(all.cycles(), "endless"), (all.unfinished(), "unfinished")];
    let shares = shares.into_iter().filter(|&(games, _)| games > 0);
    shares.map(|(games, kind)| format!(" ({} % {kind})", percent(games, all.games()))).collect()
}

/// The corners of a falling staircase. Nothing is known of an unfinished game after its limit.
fn steps(run: &Curve, last_turn: u64) -> Vec<(f64, f64)> {
    let end = if run.all.unfinished() > 0 { last_turn.min(run.limit) } else { last_turn };
    let stride = last_turn.div_ceil(MAX_STEPS);
    let mut corners: Vec<(f64, f64)> = Vec::new();
    for &(turns, share) in run.still_going.iter().take_while(|it| it.0 <= end) {
        let (x, y) = (turns.next_multiple_of(stride).min(end) as f64, 100.0 * share);
        match corners.last_mut() {
            Some(last) if last.0 == x => last.1 = y,
            Some(&mut (_, before)) => corners.extend([(x, before), (x, y)]),
            None => corners.push((x, y)),
        }
    }
    corners.extend(corners.last().map(|&(_, y)| (end as f64, y)));
    corners
}

#[test]
fn the_share_still_going_levels_off_at_the_endless_games() {
    let census = warsim::Batch::census(&"3x4".parse().unwrap()).unwrap();
    let run = warsim::simulate_batch(&census.rules(warsim::Rules::BATAILLE)).unwrap();
    let shares = Curve::of(&run).still_going;
    assert_eq!(shares[0], (0, 1.0));
    assert_eq!(shares.last(), Some(&(run.max_turns().unwrap(), 720.0 / 34_650.0)));
}
