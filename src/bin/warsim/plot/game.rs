//! The plot of one game: each player's cards over time.

use anyhow::Result;
use warsim::{AtLimit, Game, GameResult, Outcome};

use super::page::{chart, legend, line, page};

const MAX_POINTS: u64 = 4000;
const CHART_HEIGHT: u32 = 430;
const LEGEND_STEP: i32 = 112;

pub fn of_game(mut game: Game, result: &GameResult, source: Option<&str>) -> Result<String> {
    let source = source.map_or_else(|| game.position().to_string(), Into::into);
    let subtitles = [format!("Rules: {}", game.rules()), source];
    let held = |game: &Game, seat| (game.hand(seat).len() + game.pile(seat).len()) as f64;
    let cards = game.seats().map(|seat| held(&game, seat)).sum();
    let mut lines = vec![Vec::new(); game.seats().len()];
    for (like_turn, turn) in samples(&game, result.turns())? {
        while game.turns() < like_turn && game.step().is_some() {}
        // The line of a player who is out ends, or it would hide those of the others who are.
        for (line, seat) in lines.iter_mut().zip(game.seats()) {
            if line.last().is_none_or(|&(_, cards)| cards > 0.0) {
                line.push((turn as f64, held(&game, seat)));
            }
        }
    }
    lines.iter_mut().for_each(|line| line.sort_by(|a, b| a.0.total_cmp(&b.0)));
    page(CHART_HEIGHT + 40, "A game of War", &subtitles, |body| {
        let (above, below) = body.split_vertically(CHART_HEIGHT);
        let turns = 0.0..result.turns() as f64;
        let mut chart =
            chart(&above, &result.to_string(), ("Turn", turns), ("Cards held", 0.0..cards))?;
        let left = (below.dim_in_pixel().0 as i32 - LEGEND_STEP * lines.len() as i32) / 2 + 20;
        for (series, (seat, points)) in result.seats().zip(lines).enumerate() {
            chart.draw_series(line(series, points))?;
            let place = (left + LEGEND_STEP * series as i32, 4);
            legend(&below, place, series, &[format!("Player {seat}")])?;
        }
        Ok(())
    })
}

/// The turns to show, each after the first turn that has the same cards, in order of the latter.
///
/// An endless game under `at-limit=count` has up to 10^12 turns, and is stepped only once round its
/// cycle: with a lead-in of 3 and a period of 6, turn 1,000 is like turn 4.
fn samples(game: &Game, last: u64) -> Result<Vec<(u64, u64)>> {
    let rules = game.rules().with_at_limit(AtLimit::Unfinished);
    let may_hide_cycle = rules != *game.rules() && last == rules.limit() && !rules.has_chance();
    let uncounted = may_hide_cycle.then(|| Game::from_position(&rules, &game.position(), 0, 0));
    let outcome = uncounted.transpose()?.map(|game| game.result().outcome());
    let like = |turn| match outcome {
        Some(Outcome::Cycle { lead_in, period }) if turn > lead_in => {
            lead_in + (turn - lead_in) % period
        }
        _ => turn,
    };
    let turns = (0..last).step_by(last.div_ceil(MAX_POINTS).max(1) as usize).chain([last]);
    let mut samples: Vec<_> = turns.map(|turn| (like(turn), turn)).collect();
    samples.sort_unstable();
    Ok(samples)
}
