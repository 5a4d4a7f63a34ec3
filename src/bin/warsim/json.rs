//! The JSON forms. `docs/command.md` lists the keys, which are kept for good.
//!
//! Seeds and game numbers are strings, since many readers would round them to doubles.

use serde_json::{Map, Value, json};
use warsim::{Card, Estimate, GameResult, Outcome, Outcomes, Seat, Statistics};

use crate::records::{RECORD_KINDS, replay_command};

/// The keys of one object and then those of another.
pub fn joined(mut first: Value, second: Value) -> Value {
    if let (Some(first), Value::Object(second)) = (first.as_object_mut(), second) {
        first.extend(second);
    }
    first
}

fn outcome(outcome: Outcome) -> Value {
    let details = match outcome {
        Outcome::Win(seat) => json!({"winner": seat.number()}),
        Outcome::Cycle { lead_in, period } => json!({"lead_in": lead_in, "period": period}),
        _ => json!({}),
    };
    joined(json!({"outcome": outcome.name()}), details)
}

pub fn result(result: &GameResult) -> Value {
    let counters = json!({
        "turns": result.turns(),
        "cards": result.cards(),
        "wars": result.wars(),
        "deepest_war": result.deepest_war(),
    });
    joined(outcome(result.outcome()), counters)
}

pub fn ranks(cards: impl IntoIterator<Item = Card>) -> Value {
    cards.into_iter().map(Card::rank).collect()
}

fn estimate(estimate: Option<Estimate>) -> Value {
    estimate.map(|it| json!({"value": it.value(), "standard_error": it.standard_error()})).into()
}

fn outcomes(outcomes: Outcomes) -> Value {
    let seats = [Seat::FIRST, Seat::SECOND];
    json!({
        "games": outcomes.games(),
        "wins": seats.map(|seat| outcomes.wins(seat)),
        "draws": outcomes.draws(),
        "cycles": outcomes.cycles(),
        "unfinished": outcomes.unfinished(),
        "win_chance": seats.map(|seat| estimate(outcomes.win_chance(seat))),
    })
}

fn rows<K: Into<Value>>(key: &str, rows: impl Iterator<Item = (K, Outcomes)>) -> Value {
    rows.map(|(value, games)| joined(json!({key: value.into()}), outcomes(games))).collect()
}

pub fn statistics(stats: &Statistics) -> Value {
    let dealer = stats.dealer();
    let seed = |seed: u64| dealer.census_size().is_none().then(|| seed.to_string());
    let ranges = stats.ranges().iter().map(|range| {
        json!({"seed": seed(range.seed()), "first_game": range.first_game().to_string(), "games": range.games()})
    });
    let first_seed = stats.ranges()[0].seed();
    let has_one_seed = stats.ranges().iter().all(|range| range.seed() == first_seed);
    let records = |kind| -> Value {
        let records = stats.records(kind).iter().map(|record| {
            let which = json!({"seed": seed(record.seed()), "game": record.game().to_string()});
            let counters = json!({"turns": record.turns(), "cards": record.cards(), "replay": replay_command(stats, record)});
            joined(joined(which, outcome(record.outcome())), counters)
        });
        records.collect()
    };
    let played = json!({
        "rules": stats.rules().to_string(),
        "deck": dealer.deck().to_string(),
        "fixed_hands": dealer.hands().map(ToString::to_string),
        "census": dealer.census_size().is_some(),
        "seed": seed(first_seed).filter(|_| has_one_seed),
        "ranges": ranges.collect::<Value>(),
    });
    let figures = json!({
        "higher_sum_won": stats.higher_sum_won(),
        "lower_sum_won": stats.lower_sum_won(),
        "equal_sums": stats.equal_sums(),
        "turns": {
            "mean": stats.mean_turns().map(|mean| mean.value()),
            "standard_error": stats.mean_turns().and_then(|mean| mean.standard_error()),
            "deviation": stats.turns_deviation(),
            "min": stats.min_turns(),
            "max": stats.max_turns(),
            "median": stats.median_turns(),
            "mode": stats.mode_turns(),
            "total": stats.total_turns(),
        },
        "total_cards": stats.total_cards(),
        "wars": stats.wars(),
        "deepest_war": stats.deepest_war(),
        "lengths": stats.lengths().collect::<Vec<_>>(),
        "periods": stats.periods().collect::<Vec<_>>(),
        "by_sum_difference": rows("difference", stats.by_sum_difference()),
        "by_top_cards": rows("top_cards", stats.by_top_cards()),
        "records": Map::from_iter(RECORD_KINDS.map(|(kind, name)| (name.into(), records(kind)))),
    });
    joined(joined(played, outcomes(stats.outcomes())), figures)
}
