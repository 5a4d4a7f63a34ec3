//! The best even deals so far. Nothing gets in without being replayed by `simulate_game`.

use std::io::Write;

use warsim::{Card, Deal, GameResult, Outcome, Rules, simulate_game};

use crate::cards::{Hands, is_even};

pub struct Claims {
    rules: Rules,
    out: Box<dyn Write>,
    pub longest: Option<(Deal, GameResult)>,
    /// Of the endless deals, the one with the longest period.
    pub endless: Option<(Deal, GameResult)>,
}

pub fn to_deal(hands: &Hands) -> Deal {
    let card = |&rank: &u8| Card::new(rank.into()).expect("the rank comes from the deck");
    let [first, second] = hands.each_ref().map(|hand| hand.iter().map(card).collect::<Vec<_>>());
    Deal::new(&[&first, &second]).expect("both hands have cards")
}

impl Claims {
    pub fn new(rules: Rules, out: Box<dyn Write>) -> Self {
        Self { rules, out, longest: None, endless: None }
    }

    pub fn most_turns(&self) -> u64 {
        self.longest.as_ref().map_or(0, |(_, result)| result.turns())
    }

    pub fn longest_period(&self) -> u64 {
        match self.endless.as_ref().map(|(_, result)| result.outcome()) {
            Some(Outcome::Cycle { period, .. }) => period,
            _ => 0,
        }
    }

    /// Keeps and prints the deal if it is even and a new best. `source` says how it was found.
    pub fn offer(&mut self, hands: &Hands, source: &str) -> std::io::Result<()> {
        if !is_even(hands[0].len(), hands[1].len()) {
            return Ok(());
        }
        let deal = to_deal(hands);
        let result = simulate_game(&self.rules, &deal);
        let best = match result.outcome() {
            Outcome::Cycle { period, .. } if period > self.longest_period() => &mut self.endless,
            Outcome::Win(_) | Outcome::Draw if result.turns() > self.most_turns() => {
                &mut self.longest
            }
            _ => return Ok(()),
        };
        let command = format!("warsim play --rules {} --deal \"{deal}\"", self.rules);
        *best = Some((deal, result));
        writeln!(self.out, "{result} ({source})\n  {command}")
    }
}
