//! Deals that nearly fit a pattern follow it for a while. So do most of their variations, which
//! is why keeping the best deals and varying them again works here, and not for other deals.

use rand::RngExt;
use rand::seq::{IndexedRandom, IteratorRandom};
use warsim::GameResult;

use crate::cards::{first_cards, members, split};
use crate::endless::Lead;
use crate::field::{Field, Random, is_finished};
use crate::mechanics::Mechanics;

const PARENTS: usize = 16;
const VARIATIONS: usize = 512;
/// A new climb is given up after this many generations without a better deal.
const PATIENCE: usize = 8;

/// The best deals that have come from one pattern, with their scores, best first.
#[derive(Default)]
struct Climb {
    /// The pattern's place among the leads.
    lead: usize,
    cut: usize,
    parents: Vec<(i64, Vec<u8>)>,
}

#[derive(Default)]
pub struct NearMisses {
    best: Climb,
}

impl NearMisses {
    /// A climb soon gets stuck, so three quarters of the work goes to new ones. The rest goes to
    /// the best climb so far.
    pub fn search(&mut self, mechanics: &Mechanics, leads: &[Lead], field: &mut Field, work: u64) {
        if leads.is_empty() {
            return;
        }
        let start = field.effort.work;
        while field.effort.is_below(start + work / 4 * 3) {
            // Half of the climbs try the best lead again. The others favour the short patterns.
            let among = field.random.random_range(1..=leads.len());
            let any = field.random.random_range(0..among);
            let lead = if field.random.random() { self.best.lead } else { any };
            let random = &mut field.random;
            let parents =
                (0..PARENTS).map(|_| (i64::MIN, near_fit(mechanics, &leads[lead], random)));
            let mut climb = Climb { lead, cut: leads[lead].cut, parents: parents.collect() };
            let mut failures = 0;
            while failures < PATIENCE && field.has_work_left() {
                failures = if climb.improve(mechanics, field) { 0 } else { failures + 1 };
            }
            if climb.score() >= self.best.score() {
                self.best = climb;
            }
        }
        while !self.best.parents.is_empty() && field.has_work_left() {
            self.best.improve(mechanics, field);
        }
    }
}

impl Climb {
    fn score(&self) -> i64 {
        self.parents.first().map_or(i64::MIN, |&(score, _)| score)
    }

    /// Plays one generation, and returns whether it had a better deal.
    fn improve(&mut self, mechanics: &Mechanics, field: &mut Field) -> bool {
        let (before, cards, cut) = (self.score(), self.parents[0].1.len(), self.cut);
        let mut deals = Vec::with_capacity(VARIATIONS * cards);
        for index in 0..VARIATIONS {
            deals.extend(&self.parents[index % self.parents.len()].1);
            vary(&mut deals[index * cards..], &mut field.random);
        }
        let bar = self.parents.get(PARENTS - 1).map_or(i64::MIN, |&(score, _)| score);
        let mut better = Vec::new();
        field.play(
            &deals,
            cut,
            0,
            |ranks| split(ranks, cut),
            |ranks, result| {
                let score = score(mechanics, result);
                if is_finished(result.outcome()) && score >= bar {
                    better.push((score, ranks.to_vec()));
                }
            },
        );
        // The new deals go first, so that one with the same score as its parent replaces it, and
        // the climb drifts over level ground.
        self.parents.splice(..0, better);
        self.parents.sort_by_key(|&(score, _)| std::cmp::Reverse(score));
        self.parents.dedup_by_key(|&mut (score, _)| score);
        self.parents.truncate(PARENTS);
        self.score() > before
    }
}

/// Roughly how long the game followed a pattern. Ordinary play has about one war in as many turns
/// as there are ranks, and a pattern has far fewer, so a lucky ordinary stretch adds nothing.
fn score(mechanics: &Mechanics, result: &GameResult) -> i64 {
    let wars = result.wars().first().copied().unwrap_or(0);
    result.turns() as i64 - (wars as usize * mechanics.levels.len() * 5 / 4) as i64
}

/// Ranks that never put two cards the wrong way round, though they may make them tie.
fn near_fit(mechanics: &Mechanics, lead: &Lead, random: &mut Random) -> Vec<u8> {
    let mut ranks = vec![0; mechanics.cards()];
    let mut left = first_cards(mechanics.cards());
    for &rank in mechanics.deck.iter().rev() {
        let unbeaten = members(left).filter(|&card| lead.order.higher[card] & left == 0);
        let card = unbeaten.choose(random).expect("a closed order has no circles");
        ranks[card] = rank;
        left ^= 1 << card;
    }
    ranks
}

/// Swaps a few pairs of cards, mostly of close ranks.
fn vary(ranks: &mut [u8], random: &mut Random) {
    for _ in 0..*[1, 1, 2, 2, 3, 4].choose(random).unwrap_or(&1) {
        let card = random.random_range(0..ranks.len());
        let others: [usize; 4] = std::array::from_fn(|_| random.random_range(0..ranks.len()));
        let different = others.into_iter().filter(|&other| ranks[other] != ranks[card]);
        if let Some(other) = different.min_by_key(|&other| ranks[other].abs_diff(ranks[card])) {
            ranks.swap(card, other);
        }
    }
}
