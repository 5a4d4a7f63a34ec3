//! The plot of one game: each player's cards over time.

use anyhow::Result;
use warsim::{Game, GameResult};

use super::page::{chart, legend, line, page};

const MAX_POINTS: u64 = 4000;
const CHART_HEIGHT: u32 = 430;
const LEGEND_STEP: i32 = 112;

pub fn of_game(mut game: Game, result: &GameResult, source: Option<&str>) -> Result<String> {
    let source = source.map_or_else(|| game.position().to_string(), Into::into);
    let subtitles = [format!("Rules: {}", game.rules()), source];
    let held = |game: &Game, seat| (game.hand(seat).len() + game.pile(seat).len()) as f64;
    let cards = game.seats().map(|seat| held(&game, seat)).sum();
    let stride = result.turns().div_ceil(MAX_POINTS);
    let mut lines = vec![Vec::new(); game.seats().len()];
    loop {
        let is_last = game.turns() == result.turns();
        if is_last || game.turns().is_multiple_of(stride) {
            // The line of a player who is out ends, or it would hide those of the others who are.
            for (line, seat) in lines.iter_mut().zip(game.seats()) {
                if line.last().is_none_or(|&(_, cards)| cards > 0.0) {
                    line.push((game.turns() as f64, held(&game, seat)));
                }
            }
        }
        if is_last || game.step().is_none() {
            break;
        }
    }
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
