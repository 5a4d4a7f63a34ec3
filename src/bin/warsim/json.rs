//! The JSON forms. `docs/command.md` lists the keys, which are kept for good.
//!
//! Seeds and game numbers are strings, since many readers would round them to doubles.

use serde_json::{Map, Value, json};
use warsim::{Card, Courses, Dealer, Estimate, Outcome, Outcomes, Seat, Statistics};

use crate::lengths::Lengths;
use crate::records::{RECORD_KINDS, fixed_deal, fixed_hands, replay_command};

/// The keys of one object and then those of another.
fn joined(mut first: Value, second: Value) -> Value {
    if let (Some(first), Value::Object(second)) = (first.as_object_mut(), second) {
        first.extend(second);
    }
    first
}

pub fn outcome(outcome: Outcome) -> Value {
    let details = match outcome {
        Outcome::Win(seat) => json!({"winner": seat.number()}),
        Outcome::Cycle { lead_in, period } => json!({"lead_in": lead_in, "period": period}),
        _ => json!({}),
    };
    joined(json!({"outcome": outcome.name()}), details)
}

fn courses(all: &Courses) -> Value {
    let counted = |mean: Option<Estimate>, counts: Vec<(u64, u64)>| {
        let (error, mean) = (mean.and_then(|it| it.standard_error()), mean.map(|it| it.value()));
        json!({"mean": mean, "standard_error": error, "counts": counts})
    };
    let row = |(cards, players, wins)| json!({"cards": cards, "players": players, "wins": wins});
    json!({
        "lead_changes": counted(all.mean_lead_changes(), all.lead_changes().collect()),
        "last_lead_change": counted(all.mean_last_lead_change(), all.last_lead_changes().collect()),
        "by_most_held": all.by_most_held().map(row).collect::<Value>(),
        "by_fewest_held": all.by_fewest_held().map(row).collect::<Value>(),
    })
}

pub fn ranks(cards: impl IntoIterator<Item = Card>) -> Value {
    cards.into_iter().map(Card::rank).collect()
}

fn estimate(estimate: Option<Estimate>) -> Value {
    estimate.map(|it| json!({"value": it.value(), "standard_error": it.standard_error(), "interval": it.interval()})).into()
}

fn outcomes(dealer: &Dealer, outcomes: Outcomes) -> Value {
    let by_seat = |value: &dyn Fn(Seat) -> Value| dealer.seats().map(value).collect::<Value>();
    json!({
        "games": outcomes.games(),
        "wins": by_seat(&|seat| outcomes.wins(seat).into()),
        "draws": outcomes.draws(),
        "cycles": outcomes.cycles(),
        "unfinished": outcomes.unfinished(),
        "win_chance": by_seat(&|seat| estimate(outcomes.win_chance(seat))),
    })
}

fn rows<K: Into<Value>>(
    dealer: &Dealer,
    key: &str,
    rows: impl Iterator<Item = (K, Outcomes)>,
) -> Value {
    rows.map(|(value, games)| joined(json!({key: value.into()}), outcomes(dealer, games))).collect()
}

fn minutes(stats: &Statistics, pace: Option<f64>) -> Option<Value> {
    let minutes = Lengths::in_minutes(stats, pace)?;
    Some(json!({
        "pace": pace,
        "mean": minutes.mean,
        "standard_error": minutes.error,
        "median": minutes.median,
        "p90": minutes.p90,
        "p99": minutes.p99,
        "max": minutes.max,
    }))
}

fn first_out(stats: &Statistics) -> Option<Value> {
    let mean = stats.mean_first_out()?;
    let turns: Vec<_> = stats.first_outs().collect();
    Some(json!({"mean": mean.value(), "standard_error": mean.standard_error(), "turns": turns}))
}

pub fn statistics(stats: &Statistics, pace: Option<f64>) -> Value {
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
        stats.has_records(kind).then(|| records.collect::<Value>()).into()
    };
    let played = json!({
        "rules": stats.rules().to_string(),
        "deck": dealer.deck().to_string(),
        "fixed_hands": fixed_hands(dealer),
        "census": dealer.census_size().is_some(),
        "seed": seed(first_seed).filter(|_| has_one_seed),
        "ranges": ranges.collect::<Value>(),
    });
    let mut figures = json!({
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
            "p90": stats.turns_quantile(0.9),
            "p99": stats.turns_quantile(0.99),
        },
        "total_cards": stats.total_cards(),
        "wars": stats.wars(),
        "deepest_war": stats.deepest_war(),
        "lengths": stats.lengths().collect::<Vec<_>>(),
        "periods": stats.periods().collect::<Vec<_>>(),
        "by_sum_difference": stats.compares_sums().then(|| rows(dealer, "difference", stats.by_sum_difference())),
        "by_top_cards": rows(dealer, "top_cards", stats.by_top_cards()),
        "records": Map::from_iter(RECORD_KINDS.map(|(kind, name)| (name.into(), records(kind)))),
        "players": dealer.seats().len(),
        "split": dealer.seats().map(|seat| dealer.held(seat)).collect::<Value>(),
        "fixed_deal": fixed_deal(dealer),
        "first_out": first_out(stats),
        "minutes": minutes(stats, pace),
    });
    stats.courses().into_iter().for_each(|all| figures["course"] = courses(all));
    stats.strategy().into_iter().for_each(|name| figures["strategy"] = name.into());
    joined(joined(played, outcomes(dealer, stats.outcomes())), figures)
}
