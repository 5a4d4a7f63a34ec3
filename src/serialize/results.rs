//! Results as structs of what their getters give.
//!
//! Reading fills fixed arrays from lists of any length, and then writes the value out again. That
//! one comparison refuses every list that is too long or too short.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{by_way_of, wide};
use crate::cards::card::MAX_CARDS;
use crate::cards::seat::MAX_SEATS;
use crate::dealing::strength::Strength;
use crate::engine::played::Played;
use crate::game::result::Counters;
use crate::{BatchGame, Course, Estimate, GameResult, Outcome, Outcomes, Seat, Solution};

/// The first items, followed by zeros.
fn array_of<T: Default, const N: usize>(items: impl IntoIterator<Item = T>) -> [T; N] {
    let mut items = items.into_iter();
    std::array::from_fn(|_| items.next().unwrap_or_default())
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename = "GameResult")]
struct ResultForm {
    outcome: Outcome,
    turns: u64,
    cards: u64,
    wars: Vec<u64>,
    deepest_war: u32,
    held: Vec<u16>,
    /// A player who is still in has 0, since TOML has no null for a list. Null is read as 0.
    went_out: Vec<Option<u8>>,
    first_out: Option<u64>,
}

impl ResultForm {
    fn of(result: &GameResult) -> Self {
        Self {
            outcome: result.outcome(),
            turns: result.turns(),
            cards: result.cards(),
            wars: result.wars().to_vec(),
            deepest_war: result.deepest_war(),
            held: result.seats().map(|seat| result.held(seat) as u16).collect(),
            went_out: result
                .seats()
                .map(|seat| Some(result.went_out(seat).unwrap_or(0) as u8))
                .collect(),
            first_out: result.first_out(),
        }
    }

    fn read(mut self) -> Result<GameResult, &'static str> {
        self.went_out.iter_mut().for_each(|place| *place = place.or(Some(0)));
        let Self { outcome, turns, cards, deepest_war, .. } = self;
        let players = self.held.len().clamp(2, MAX_SEATS);
        let wars = array_of(self.wars.iter().copied());
        let went_out = array_of(self.went_out.iter().map(|place| place.unwrap_or(0)));
        let first_out = self.first_out.unwrap_or(0);
        let counters = Counters { turns, cards, wars, deepest_war, went_out, first_out };
        let held = array_of(self.held.iter().copied());
        let result = GameResult { outcome, counters, players: players as u8, held };
        let is_possible = held.into_iter().map(usize::from).sum::<usize>() <= MAX_CARDS
            && outcome.winner().is_none_or(|seat| result.held(seat) > 0)
            && went_out.into_iter().all(|place| usize::from(place) <= players)
            && first_out <= turns
            && Self::of(&result) == self;
        is_possible.then_some(result).ok_or("the parts of the result contradict each other")
    }
}

by_way_of!(ResultForm, ResultForm::of, ResultForm::read; GameResult);

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename = "BatchGame")]
struct GameForm {
    #[serde(with = "wide")]
    seed: u64,
    #[serde(with = "wide")]
    game: u64,
    hand_sum: Vec<u16>,
    top_cards: Vec<u16>,
    result: GameResult,
    course: Option<Course>,
}

impl GameForm {
    fn of(game: &BatchGame) -> Self {
        let strengths = game.result().seats().map(|seat| game.strengths[seat.index()]);
        let (hand_sum, top_cards) = strengths.map(|it| (it.sum, it.top_cards)).unzip();
        Self {
            seed: game.seed(),
            game: game.game(),
            hand_sum,
            top_cards,
            result: *game.result(),
            course: game.course,
        }
    }

    fn read(self) -> Result<BatchGame, &'static str> {
        let given = self.hand_sum.iter().zip(&self.top_cards);
        let strengths = array_of(given.map(|(&sum, &top_cards)| Strength { sum, top_cards }));
        let Self { seed, game, result, course, .. } = self;
        let played = Played { seed, game, strength: strengths[0], result };
        let game = BatchGame { played, strengths, course };
        (Self::of(&game) == self).then_some(game).ok_or("a list needs one item for each player")
    }
}

by_way_of!(GameForm, GameForm::of, GameForm::read; BatchGame);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Outcomes")]
struct OutcomesForm {
    /// Up to the last seat that won a game.
    wins: Vec<u64>,
    draws: u64,
    cycles: u64,
    unfinished: u64,
    sampled: bool,
}

impl OutcomesForm {
    fn of(games: &Outcomes) -> Self {
        let mut wins: Vec<_> = Seat::up_to(MAX_SEATS).map(|seat| games.wins(seat)).collect();
        while wins.pop_if(|wins| *wins == 0).is_some() {}
        let (draws, cycles, unfinished) = (games.draws(), games.cycles(), games.unfinished());
        Self { wins, draws, cycles, unfinished, sampled: games.sampled }
    }

    fn read(self) -> Result<Outcomes, &'static str> {
        let Self { wins, draws, cycles, unfinished, sampled } = self;
        let is_for_seats = wins.len() <= MAX_SEATS;
        let counts = array_of([draws, cycles, unfinished].into_iter().chain(wins));
        let fits = is_for_seats && counts.into_iter().try_fold(0, u64::checked_add).is_some();
        fits.then_some(Outcomes { counts, sampled }).ok_or("there are too many seats or games")
    }
}

by_way_of!(OutcomesForm, OutcomesForm::of, OutcomesForm::read; Outcomes);

#[derive(Serialize, Deserialize)]
#[serde(rename = "Estimate")]
struct EstimateForm {
    value: f64,
    standard_error: Option<f64>,
    share_of: Option<f64>,
}

impl EstimateForm {
    fn of(&Estimate { value, standard_error, share_of }: &Estimate) -> Self {
        Self { value, standard_error, share_of }
    }

    fn read(self) -> Result<Estimate, &'static str> {
        let Self { value, standard_error, share_of } = self;
        // Everything that is estimated is counted in 64 bits, and NaN is in no range.
        let from = |least: f64, number| (least..=u64::MAX as f64).contains(&number);
        let is_possible = from(0.0, value)
            && standard_error.is_none_or(|error| from(0.0, error))
            && share_of.is_none_or(|games| games.is_finite() && games >= 1.0 && value <= 1.0);
        let estimate = Estimate { value, standard_error, share_of };
        is_possible.then_some(estimate).ok_or("a number of the estimate is out of its range")
    }
}

by_way_of!(EstimateForm, EstimateForm::of, EstimateForm::read; Estimate);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Solution", rename = "Solution")]
struct SolutionForm {
    win_chance: Vec<f64>,
    draw_chance: f64,
    endless_chance: f64,
    mean_turns: Option<f64>,
    positions: u64,
    error_bound: f64,
}

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct Unchecked(#[serde(with = "SolutionForm")] Solution);

by_way_of!(Unchecked, |it| Unchecked(it.clone()), |Unchecked(it)| {
    let is_possible = (2..=MAX_SEATS).contains(&it.win_chance.len())
        && it.win_chance.iter().chain([&it.draw_chance, &it.endless_chance]).all(|chance| (0.0..=1.0).contains(chance))
        && it.mean_turns.iter().chain([&it.error_bound]).all(|figure| (0.0..=f64::MAX).contains(figure));
    is_possible.then_some(it).ok_or("the players or a figure of the solution are out of range")
}; Solution);
