//! Steering grows long openings that still have many deals, and then plays all those deals.
//!
//! Each turn tells a little more about the ranks, so an ordinary opening is soon down to one deal.
//! A beam search keeps the openings that have given away least and are still evenly matched. Every
//! deal of such an opening is a fresh try at a long game, with the opening as a head start.

use std::ops::ControlFlow;

use rand::seq::IndexedRandom;

use crate::cards::MAX_CARDS;
use crate::effort::{FIT_STEP, RESHUFFLED_CARD};
use crate::field::Field;
use crate::fits::Fits;
use crate::mechanics::Mechanics;
use crate::opening::Opening;

/// The deals of an opening that are played on, to find the ways in which it can continue.
const TRIES: usize = 32;
/// The share of a score that comes from the opening's past. The rest is measured afresh.
const MEMORY: f64 = 0.8;
const MAX_WIDTH: u64 = 5000;
const MAX_FIT_STEPS: u64 = 200_000;
/// The deals that are handed to the library at once.
const BATCH: usize = 1 << 16;

struct Scored {
    /// Roughly the logarithm of the number of deals, less a penalty for a lopsided position.
    score: f64,
    opening: Opening,
}

pub struct Steering<'a> {
    mechanics: &'a Mechanics,
    /// The turns between two selections.
    stride: u64,
    /// What a card of each level adds to a hand's strength. The whole deck adds up to 1.
    strengths: Vec<f64>,
    /// The work that the last beam took for each opening of its width, and that one ending took.
    /// They size the next search.
    work_per_width: u64,
    work_per_ending: u64,
}

impl<'a> Steering<'a> {
    pub fn new(mechanics: &'a Mechanics) -> Self {
        // The few best cards decide most: the bonus halves with every four cards from the top.
        let strength = |rank: u8| {
            let higher = mechanics.deck.iter().filter(|&&other| other > rank).count();
            1.0 + 8.0 * (higher as f64 / -4.0).exp2()
        };
        let total: f64 = mechanics.deck.iter().map(|&rank| strength(rank)).sum();
        let strengths = mechanics.levels.iter().map(|&(rank, _)| strength(rank) / total).collect();
        let stride = (mechanics.cards() as u64 / 6).max(1);
        Self { mechanics, stride, strengths, work_per_width: 4_000_000, work_per_ending: 400 }
    }

    /// Spends about a third of the work on the beam, and the rest on its endings.
    pub fn search(&mut self, field: &mut Field, work: u64) {
        let start = field.effort.work;
        let width = (work / 3 / self.work_per_width).clamp(4, MAX_WIDTH);
        let endings_wanted = work * 2 / 3 / self.work_per_ending;
        let opening = Opening::new(self.mechanics, &mut field.random);
        let (mut beam, mut turns) = (vec![Scored { score: 0.0, opening }], 0);
        while field.effort.is_below(start + work * 2 / 3) {
            let longer = self.advance(&mut beam, width as usize, field);
            if longer.is_empty() || !self.has_deals(&longer, endings_wanted, field) {
                break;
            }
            (beam, turns) = (longer, turns + self.stride);
        }
        // A beam that was cut short needs more than it took.
        let factor = if field.effort.is_below(start + work * 2 / 3) { 1 } else { 2 };
        self.work_per_width = factor * (field.effort.work - start) / width + 1;

        let (middle, games) = (field.effort.work, field.effort.games);
        for Scored { opening, .. } in &beam {
            self.play_endings(opening, turns, endings_wanted, field);
        }
        if let Some(each) = (field.effort.work - middle).checked_div(field.effort.games - games) {
            self.work_per_ending = each;
        }
    }

    /// The best `width` ways to go on for one stride, best first.
    fn advance(&self, beam: &mut [Scored], width: usize, field: &mut Field) -> Vec<Scored> {
        let mechanics = self.mechanics;
        let tries = TRIES * (width / beam.len()).min(64);
        let mut longer = Vec::new();
        for Scored { score, opening } in beam {
            let mut branches: Vec<(u64, usize, Opening)> = Vec::new();
            for _ in 0..tries {
                opening.reshuffle(mechanics, &mut field.random);
                let Some(hash) = opening.look_ahead(mechanics, self.stride) else { continue };
                match branches.iter_mut().find(|(known, ..)| *known == hash) {
                    Some((_, count, _)) => *count += 1,
                    None => branches.push((hash, 1, opening.extended(mechanics, self.stride))),
                }
            }
            let reshuffles = tries + 4 * branches.len();
            field.effort.spend((reshuffles * mechanics.cards()) as u64 * RESHUFFLED_CARD);
            for (_, count, mut opening) in branches {
                let inherited = *score + (count as f64 / tries as f64).ln();
                let ways = (0..4).map(|_| opening.reshuffle(mechanics, &mut field.random));
                let measured = ways.product::<f64>().ln() / 4.0 - self.lopsidedness(&opening);
                let score = MEMORY * inherited + (1.0 - MEMORY) * measured;
                longer.push((score, Box::new(opening)));
            }
        }
        longer.sort_by(|a, b| b.0.total_cmp(&a.0));
        longer
            .into_iter()
            .take(width)
            .map(|(score, opening)| Scored { score, opening: *opening })
            .collect()
    }

    /// Without this penalty the beam fills with games in which one player has all the best cards.
    /// Those never meet, so they can be swapped for ever, but the game is as good as over. The
    /// weights come from trials with the standard deck.
    fn lopsidedness(&self, opening: &Opening) -> f64 {
        let mut held = [0; MAX_CARDS];
        opening.table.hand(0).for_each(|card| held[usize::from(opening.level_of[card])] += 1);
        let strength: f64 = self.strengths.iter().zip(held).map(|(each, n)| each * n as f64).sum();
        let cards = opening.table.held(0) as f64 / self.mechanics.cards() as f64;
        let from_top = || self.mechanics.levels.iter().zip(held).rev();
        let top_ranks_in_one_hand = from_top().take_while(|&(_, n)| n == 0).count()
            + from_top().take_while(|&(&(_, copies), n)| n == copies).count();
        240.0 * (strength - 0.5).powi(2)
            + 120.0 * (cards - 0.5).powi(2)
            + 5.0 * top_ranks_in_one_hand as f64
    }

    /// Whether the beam seems to hold about `wanted` deals, judged by a few of its openings.
    fn has_deals(&self, beam: &[Scored], wanted: u64, field: &mut Field) -> bool {
        const SAMPLE: u64 = 32;
        let each = (wanted * 2 / 3).div_ceil(beam.len() as u64);
        let mut missing = each * SAMPLE;
        (0..SAMPLE).any(|_| {
            let mut opening = beam.choose(&mut field.random).expect("never empty").opening.clone();
            // Counting is slow when there are many, and then the quick measure is good enough.
            if opening.reshuffle(self.mechanics, &mut field.random) > each as f64 {
                return true;
            }
            let order = opening.order();
            let fits = Fits::find(self.mechanics, &order, missing, MAX_FIT_STEPS);
            field.effort.spend(fits.steps * FIT_STEP);
            missing = missing.saturating_sub(fits.count());
            missing == 0 || fits.gave_up()
        })
    }

    fn play_endings(&self, opening: &Opening, turns: u64, most: u64, field: &mut Field) {
        if !field.has_work_left() {
            return;
        }
        let order = opening.order();
        let fits = Fits::find(self.mechanics, &order, most.max(1), MAX_FIT_STEPS);
        field.effort.spend(fits.steps * FIT_STEP);
        let (cards, cut) = (self.mechanics.cards(), opening.table.held(0));
        let as_dealt = |ranks: &[u8]| opening.as_dealt(ranks);
        let mut positions = Vec::new();
        fits.for_each(|ranks| {
            positions.extend_from_slice(ranks);
            if positions.len() == BATCH * cards {
                field.play(&positions, cut, turns, as_dealt, |_, _| {});
                positions.clear();
                if !field.has_work_left() {
                    return ControlFlow::Break(());
                }
            }
            ControlFlow::Continue(())
        });
        field.play(&positions, cut, turns, as_dealt, |_, _| {});
    }
}
