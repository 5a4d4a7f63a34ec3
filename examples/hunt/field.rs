//! Where the searches have their deals played, and where the promising ones are kept.

use std::ops::ControlFlow;

use rand::RngExt;
use warsim::{
    Batch, Callbacks, DealBatch, Deck, Error, Game, GameResult, Outcome, RecordKind, Rules, Seat,
    simulate_batch_with, simulate_deals_with,
};

use crate::backward::earliest_even_deal;
use crate::cards::Hands;
use crate::claims::{Claims, to_deal};
use crate::effort::{ENDLESS_TURN, Effort, GAME};
use crate::mechanics::Mechanics;

pub type Random = rand::rngs::Xoshiro256PlusPlus;

/// How many of a search's longest games are played backward.
const SHORTLIST: usize = 24;

pub struct Field<'a> {
    rules: Rules,
    mechanics: Option<&'a Mechanics>,
    pub random: Random,
    pub effort: Effort,
    pub claims: Claims,
    /// The name of the search that is running.
    method: &'static str,
    /// The count of work at which it has to stop.
    until: u64,
    /// Its longest games, longest first. Their deals may be uneven.
    shortlist: Vec<(u64, Hands)>,
    /// The turns of the longest game of any search, before backward play.
    longest_found: u64,
    /// The longest period that has been looked into, whether or not it gave an even deal.
    period_tried: u64,
    /// The first failure, which ends the hunt.
    pub failure: Option<Box<dyn std::error::Error>>,
}

impl<'a> Field<'a> {
    pub fn new(
        rules: Rules,
        mechanics: Option<&'a Mechanics>,
        random: Random,
        effort: Effort,
        claims: Claims,
    ) -> Self {
        let (method, shortlist) = ("", Vec::new());
        Self {
            rules,
            mechanics,
            random,
            effort,
            claims,
            method,
            until: u64::MAX,
            shortlist,
            longest_found: 0,
            period_tried: 0,
            failure: None,
        }
    }

    /// Gives a search its work, and then plays its longest games backward for up to a quarter as
    /// much. Returns the turns of the longest game that the search itself found.
    pub fn run(
        &mut self,
        method: &'static str,
        work: u64,
        search: impl FnOnce(&mut Self, u64),
    ) -> u64 {
        self.method = method;
        self.until = self.effort.work + work;
        search(self, work);
        let shortlist = std::mem::take(&mut self.shortlist);
        let longest = shortlist.first().map_or(0, |&(turns, _)| turns);
        self.longest_found = self.longest_found.max(longest);

        // Backward play adds a few percent, so a game well short of the longest is worth little.
        let promise = |turns: u64| (turns as f64 / self.longest_found as f64).powi(20);
        let promises: Vec<f64> = shortlist.iter().map(|&(turns, _)| promise(turns)).collect();
        let work_per_promise = work as f64 / 4.0 / promises.iter().sum::<f64>().max(1.0);
        let method = format!("{method}, then backward play");
        self.effort.set_finishing(true);
        for ((_, hands), promise) in shortlist.iter().zip(promises) {
            self.offer_earliest(hands, (promise * work_per_promise) as u64, &method);
        }
        self.effort.set_finishing(false);
        longest
    }

    pub fn has_work_left(&self) -> bool {
        self.effort.is_below(self.until)
    }

    /// Plays positions that lie end to end in `ranks`, each with `cut` cards for player 1. They
    /// come `head_start` turns into the games of the deals that `as_dealt` gives. `on_result` gets
    /// each position that was played, with the result from there on. It stops early if the
    /// search's work runs out.
    pub fn play(
        &mut self,
        ranks: &[u8],
        cut: usize,
        head_start: u64,
        as_dealt: impl Fn(&[u8]) -> Hands,
        mut on_result: impl FnMut(&[u8], &GameResult),
    ) {
        let cards = self.mechanics.map_or(ranks.len(), Mechanics::cards);
        let clock = self.effort.clock;
        let played = simulate_deals_with(
            &DealBatch::new(self.rules),
            ranks.chunks(cards).map(|ranks| [&ranks[..cut], &ranks[cut..]]),
            |index, result| {
                let position = &ranks[index as usize * cards..][..cards];
                self.effort.games += 1;
                let per_turn = if is_finished(result.outcome()) { 1 } else { ENDLESS_TURN };
                self.effort.spend(GAME + per_turn * result.turns());
                self.note(result.outcome(), head_start + result.turns(), || as_dealt(position));
                on_result(position, result);
                if self.has_work_left() {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            },
            |_| {
                if clock.is_late(false) {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            },
        );
        self.effort.look_at_clock();
        if let Err(error) = played {
            self.fail(error);
        }
    }

    /// Plays shuffled deals for about so much work.
    pub fn sample(&mut self, deck: &Deck, work: u64) {
        let (until, mut games) = (self.effort.work + work, 1000);
        while self.effort.is_below(until) {
            let before = self.effort.work;
            if let Err(error) = self.sample_games(deck, games) {
                self.fail(error);
            }
            let work_per_game = (self.effort.work - before) / games + 1;
            games = (until.saturating_sub(self.effort.work) / work_per_game).max(1000);
        }
    }

    fn sample_games(&mut self, deck: &Deck, games: u64) -> Result<(), Error> {
        let batch = Batch::new(games).rules(self.rules).deck(deck).seed(self.random.random());
        let until_late = Callbacks::new().on_progress(|_| {
            self.effort.look_at_clock();
            self.effort.go_on()
        });
        let stats = simulate_batch_with(&batch, until_late)?;
        let in_cycles: u64 = stats.periods().map(|(period, games)| period * games).sum();
        let unfinished = stats.outcomes().unfinished().saturating_mul(self.rules.limit());
        self.effort.games += stats.games();
        self.effort.spend(stats.games() * GAME + stats.total_turns());
        self.effort.spend(ENDLESS_TURN * (in_cycles + unfinished));
        for kind in [RecordKind::MostTurns, RecordKind::FirstCycles] {
            for record in stats.records(kind) {
                let deal = stats.dealer().deal(record.seed(), record.game())?;
                let ranks = |seat| deal.hand(seat).iter().map(|card| card.rank() as u8).collect();
                self.note(record.outcome(), record.turns(), || {
                    [Seat::FIRST, Seat::SECOND].map(ranks)
                });
            }
        }
        Ok(())
    }

    fn note(&mut self, outcome: Outcome, turns: u64, deal: impl FnOnce() -> Hands) {
        let bar = self.shortlist.get(SHORTLIST - 1).map_or(0, |&(turns, _)| turns);
        match outcome {
            Outcome::Cycle { period, .. } if period > self.period_tried => {
                self.period_tried = period;
                self.offer_earliest(&deal(), 0, self.method);
                // A shorter cycle may still be the first that has an even deal.
                if self.claims.endless.is_none() {
                    self.period_tried = 0;
                }
            }
            _ if is_finished(outcome) && turns > bar => {
                // Games of the same length are nearly always the same game.
                if let Err(place) = self.shortlist.binary_search_by(|(other, _)| turns.cmp(other)) {
                    let hands = deal();
                    if turns > self.claims.most_turns() {
                        self.offer(&hands, self.method);
                    }
                    self.shortlist.insert(place, (turns, hands));
                    self.shortlist.truncate(SHORTLIST);
                }
            }
            _ => {}
        }
    }

    fn offer_earliest(&mut self, hands: &Hands, work: u64, method: &str) {
        let game = Game::new(&self.rules, &to_deal(hands));
        let search = |mechanics| earliest_even_deal(mechanics, game, &mut self.effort, work);
        let earliest = self.mechanics.and_then(search);
        self.offer(earliest.as_ref().unwrap_or(hands), method);
    }

    fn offer(&mut self, hands: &Hands, method: &str) {
        let source = format!("{method}, after {} games", self.effort.games);
        if let Err(error) = self.claims.offer(hands, &source) {
            self.fail(error);
        }
    }

    fn fail(&mut self, error: impl std::error::Error + 'static) {
        self.failure.get_or_insert(Box::new(error));
        self.effort.stop();
    }
}

pub fn is_finished(outcome: Outcome) -> bool {
    matches!(outcome, Outcome::Win(_) | Outcome::Draw)
}
