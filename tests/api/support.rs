//! Helpers, and seeded random rules, decks and deals.

use std::fmt::Debug;
use std::ops::ControlFlow;
use std::str::FromStr;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use warsim::*;

pub const KERNELS: [Kernel; 2] = [Kernel::Auto, Kernel::Portable];
pub const SEATS: [Seat; 2] = [Seat::FIRST, Seat::SECOND];
pub const RECORD_KINDS: [RecordKind; 5] = [
    RecordKind::MostTurns,
    RecordKind::MostCards,
    RecordKind::FewestTurns,
    RecordKind::FirstCycles,
    RecordKind::LongestPeriods,
];

#[track_caller]
pub fn parse<T: FromStr<Err: Debug>>(text: &str) -> T {
    text.parse().unwrap()
}

#[track_caller]
pub fn run(batch: &Batch) -> Statistics {
    simulate_batch(batch).unwrap()
}

pub fn for_each_game(batch: &Batch, mut visit: impl FnMut(&BatchGame)) -> Statistics {
    let callbacks = Callbacks::new().on_game(|game| {
        visit(game);
        ControlFlow::Continue(())
    });
    simulate_batch_with(batch, callbacks).unwrap()
}

pub fn games_of(batch: &Batch) -> Vec<BatchGame> {
    let mut games = Vec::new();
    for_each_game(batch, |game| games.push(*game));
    games
}

pub fn ranks(cards: &[Card]) -> Vec<u32> {
    cards.iter().map(|card| card.rank()).collect()
}

pub fn all_ranks(deal: &Deal) -> Vec<u32> {
    SEATS.map(|seat| ranks(deal.hand(seat))).concat()
}

/// Holds counts that should be equal to a chi-squared statistic within five deviations of its mean.
#[track_caller]
pub fn assert_uniform(counts: &[u64], freedom: usize) {
    let expected = counts.iter().sum::<u64>() as f64 / counts.len() as f64;
    let chi_squared: f64 =
        counts.iter().map(|&count| (count as f64 - expected).powi(2) / expected).sum();
    let freedom = freedom as f64;
    assert!(
        (chi_squared - freedom).abs() < 5.0 * (2.0 * freedom).sqrt(),
        "{chi_squared} on {freedom}"
    );
}

pub struct Random(pub ChaCha8Rng);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *choices.choose(&mut self.0).unwrap()
    }

    pub fn pickup(&mut self) -> Pickup {
        use Pickup::*;
        self.pick(&[
            Winner,
            Loser,
            Seat,
            WinnerPairs,
            LoserPairs,
            SeatPairs,
            Natural,
            Sorted,
            Ascending,
            Shuffled,
        ])
    }

    pub fn rules(&mut self) -> Rules {
        let down =
            Down::Count(self.pick(&[0, 0, 1, 1, 2, 3, 3, 4, 6, 7, 14, 15, 40, 256, u32::MAX]));
        let mut rules = Rules::KRIG
            .with_down(self.pick(&[down, down, down, down, Down::Rank]))
            .with_pickup(self.pickup())
            .with_won(if self.0.random_ratio(1, 8) { Won::ShuffledPile } else { Won::Under })
            .with_short(self.pick(&[
                Short::Lose,
                Short::Draw,
                Short::LastCard,
                Short::Shorten,
                Short::Reuse,
            ]))
            .with_upset(self.pick(&[Upset::None, Upset::None, Upset::Lowest]));
        if self.0.random_ratio(1, 4) {
            rules = rules.with_pickup_for(self.pick(&SEATS), self.pickup());
        }
        let most = self.pick(&[100, 1000, 5000, 5000]);
        rules.with_limit(self.0.random_range(1..=most)).unwrap()
    }

    /// As `rules`, with the settings for more players and for counting cards too.
    pub fn any_rules(&mut self) -> Rules {
        let mut rules = self
            .rules()
            .with_war(self.pick(&[War::Tied, War::Tied, War::Tied, War::All, War::All, War::None]))
            .with_at_limit(self.pick(&[AtLimit::Unfinished, AtLimit::Unfinished, AtLimit::Count]));
        if self.0.random_ratio(1, 10) {
            rules = rules.with_won(Won::Aside);
        }
        while self.0.random_ratio(1, 5) {
            let seat = Seat::new(self.0.random_range(1..=8)).unwrap();
            rules = rules.with_pickup_for(seat, self.pickup());
        }
        rules
    }

    /// A deal for two to eight players.
    pub fn any_deal(&mut self) -> Deal {
        let cards = self.cards();
        let players = self.pick(&[2, 2, 2, 2, 3, 3, 4, 5, 8]).min(cards.len());
        if self.0.random_bool(0.6) {
            return Deal::deal_out(&cards, players).unwrap();
        }
        let mut hands: Vec<_> = cards[..players].iter().map(|&card| vec![card]).collect();
        let weights: Vec<_> = (0..4).map(|_| self.0.random_range(0..players)).collect();
        cards[players..].iter().for_each(|&card| hands[self.pick(&weights)].push(card));
        Deal::new(&hands.iter().map(Vec::as_slice).collect::<Vec<_>>()).unwrap()
    }

    /// A game of any players and rules after some turns, of which a few were picked up by hand.
    pub fn game_in_progress(&mut self) -> Game {
        let (rules, deal) = (self.any_rules(), self.any_deal());
        let mut game = Game::seeded(&rules, &deal, self.0.random(), self.0.random());
        let most = self.pick(&[2, 10, 10, 100, 700]);
        for _ in 0..self.0.random_range(0..most) {
            let mut won = game.step().map_or(Vec::new(), |turn| turn.won().to_vec());
            if !won.is_empty() && self.0.random_ratio(1, 30) {
                won.shuffle(&mut self.0);
                game.order_won(&won).unwrap();
            }
        }
        game
    }

    /// A [`batch`](Self::batch) of any players and rules.
    pub fn any_batch(&mut self, most_games: u64) -> Batch {
        let (batch, rules, deal) = (self.batch(most_games), self.any_rules(), self.any_deal());
        let recut = batch.get_dealer().clone().with_players(deal.seats().len());
        let batch = batch.dealer(recut.unwrap_or_else(|_| Dealer::fixed_hands(&deal))).rules(rules);
        if batch.check().is_ok() { batch } else { self.any_batch(most_games) }
    }

    /// Mostly small decks of few ranks: they reach deep wars, short hands and cycles.
    pub fn cards(&mut self) -> Vec<Card> {
        let most = self.pick(&[6, 12, 20, 40, 70, 256]);
        let count = if self.0.random_ratio(1, 20) { most } else { self.0.random_range(2..=most) };
        if self.0.random_ratio(1, 6) {
            let pack = Deck::standard();
            return (0..count).map(|_| self.pick(pack.cards())).collect();
        }
        let ranks = self.pick(&[1, 2, 3, 4, 6, 13, 40, 128]);
        let lowest = self.pick(&[0, 1, 2, 128]).min(128 - ranks);
        (0..count).map(|_| Card::new(lowest + self.0.random_range(0..ranks)).unwrap()).collect()
    }

    pub fn deal(&mut self) -> Deal {
        let mut cards = self.cards();
        cards.shuffle(&mut self.0);
        let any = self.0.random_range(1..cards.len());
        let (first, second) =
            cards.split_at(self.pick(&[1, any, any, cards.len() / 2, cards.len() - 1]));
        Deal::new(&[first, second]).unwrap()
    }

    /// A dealer that goes with the rules.
    pub fn dealer(&mut self, rules: &Rules) -> Dealer {
        let deck = Deck::new(&self.cards()).unwrap();
        match (self.0.random_range(0..4), Dealer::census(&deck)) {
            (0, _) => Dealer::fixed_hands(&self.deal()),
            (1, Ok(census)) if !rules.has_chance() => census,
            _ => Dealer::shuffled(&deck),
        }
    }

    pub fn batch(&mut self, most_games: u64) -> Batch {
        let rules = self.rules();
        let dealer = self.dealer(&rules);
        let last = dealer.census_size().map_or(u64::MAX, |deals| deals - 1);
        let games = self.0.random_range(1..=most_games.min(last.saturating_add(1)));
        let (latest, any) = (last - (games - 1), self.0.random());
        let first_game = self.pick(&[0, (1 << 32) - 9, any, latest]).min(latest);
        Batch::new(games).first_game(first_game).seed(self.0.random()).rules(rules).dealer(dealer)
    }
}

/// Counts reports of progress and not time, so that a machine that stalls does not fail a test.
#[derive(Default)]
pub struct Patience(u32);

impl Patience {
    /// What a progress callback answers: it cancels once the goal is reached, or after many reports.
    pub fn wait_unless(&mut self, is_reached: bool) -> ControlFlow<()> {
        self.0 += 1;
        if is_reached || self.0 > 600 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
