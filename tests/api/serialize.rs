//! The feature `serde`.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use serde_test::{Configure, Token, assert_tokens};
use warsim::*;

use crate::support::{RECORD_KINDS, Random, games_of, parse, run};

/// The JSON of a value, which must read back as that value.
#[track_caller]
fn json_of<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) -> Value {
    let json = serde_json::to_value(value).unwrap();
    assert_eq!(serde_json::from_value::<T>(json.clone()).unwrap(), *value, "{json}");
    json
}

#[track_caller]
fn assert_refused<T: DeserializeOwned + Debug>(json: Value, cause: &str) {
    let message = serde_json::from_value::<T>(json.clone()).unwrap_err().to_string();
    assert!(message.contains(cause), "{json}: {message}");
}

/// Whether JavaScript would read every number exactly.
fn has_only_safe_numbers(json: &Value) -> bool {
    match json {
        Value::Array(items) => items.iter().all(has_only_safe_numbers),
        Value::Object(fields) => fields.values().all(has_only_safe_numbers),
        _ => json.as_u64().is_none_or(|number| number <= 1 << 53),
    }
}

/// Whether a value is as it was, apart from any fields that have been added.
fn includes(now: &Value, then: &Value) -> bool {
    match then {
        Value::Object(fields) => fields.iter().all(|(key, then)| includes(&now[key], then)),
        Value::Array(items) if now.as_array().is_some_and(|now| now.len() == items.len()) => {
            items.iter().enumerate().all(|(index, then)| includes(&now[index], then))
        }
        _ => now == then,
    }
}

/// One of every type.
#[derive(Debug, PartialEq, Serialize, serde::Deserialize)]
struct Sample {
    cards: (Card, Suit, Seat, Deal, Position, Deck),
    rules: (Rules, Down, Pickup, Won, Short, Upset, War, AtLimit),
    others: (Kernel, Known, RecordKind, [Outcome; 4]),
    batch: Batch,
    batch_game: BatchGame,
    figures: (GameRange, Record, Outcomes, Estimate),
    statistics: Statistics,
    game: Game,
}

fn sample() -> Sample {
    let dealer = Dealer::shuffled(&parse("3x2")).with_split(&[3, 2, 1]).unwrap();
    let mut game = dealer.replay(&Rules::CLASSIC, u64::MAX, 1).unwrap();
    game.step();
    let batch = Batch::new(2).seed(u64::MAX).first_game(1 << 60).rules(Rules::CLASSIC);
    let batch = batch.dealer(dealer).threads(1).kernel(Kernel::Portable);
    let stats = run(&batch);
    let (record, outcomes) = (stats.records(RecordKind::MostTurns)[0], stats.outcomes());
    let (deal, position, deck) = (parse("A Q / 2 K J"), parse("A + 3 / - / 2"), parse("8x4"));
    let (won, short, count) = (Won::ShuffledPile, Short::LastCard, AtLimit::Count);
    let (win, cycle) = (Outcome::Win(Seat::FIRST), Outcome::Cycle { lead_in: 1, period: 6 });
    let endings = [win, Outcome::Draw, cycle, Outcome::Unfinished];
    Sample {
        cards: (parse("Q♥"), Suit::Hearts, Seat::SECOND, deal, position, deck),
        rules: (
            parse("down=1"),
            Down::Rank,
            Pickup::Seat,
            won,
            short,
            Upset::None,
            War::All,
            count,
        ),
        others: (Kernel::Auto, Known::Holders, RecordKind::MostTurns, endings),
        batch_game: games_of(&batch)[0],
        batch,
        figures: (stats.ranges()[0], record, outcomes, outcomes.share(1).unwrap()),
        statistics: stats,
        game,
    }
}

#[test]
fn the_stored_sample_of_every_form_is_read_and_written() {
    let stored = include_str!("../data/serde.json");
    // The sample has null in `went_out` for a player who is still in, which is written as 0.
    let mut pinned: Value = parse(stored);
    let places = pinned["batch_game"]["result"]["went_out"].as_array_mut().unwrap();
    places.iter_mut().filter(|place| place.is_null()).for_each(|place| *place = json!(0));
    assert!(includes(&json_of(&sample()), &pinned), "{}", json_of(&sample()));
    assert_eq!(serde_json::from_reader::<_, Sample>(stored.as_bytes()).unwrap(), sample());
    assert!(has_only_safe_numbers(&parse(stored)));
}

#[test]
fn batches_and_all_that_they_give_lose_nothing() {
    let mut random = Random::new(20);
    for _ in 0..300 {
        let batch = random.any_batch(12).threads(1).course(random.pick(&[false, true]));
        let stats = run(&batch);
        let mut written = vec![json_of(&batch), json_of(&stats), json_of(&games_of(&batch))];
        written.extend([json_of(&stats.ranges().to_vec()), json_of(&stats.outcomes())]);
        written.extend([json_of(&stats.mean_turns()), json_of(&stats.outcomes().share(1))]);
        written.extend(RECORD_KINDS.map(|kind| json_of(&stats.records(kind).to_vec())));
        assert!(written.iter().all(has_only_safe_numbers));
    }
}

#[test]
fn games_in_progress_and_their_dealers_lose_nothing() {
    let mut random = Random::new(21);
    for _ in 0..400 {
        let game = random.game_in_progress();
        assert_eq!(json_of(&game.position()), game.position().to_string());
        assert_eq!(json_of(&game.result())["turns"], game.result().turns());
        let read: Game = serde_json::from_value(json_of(&game)).unwrap();
        assert_eq!(read.result(), game.result());
        for known in [Known::Order, Known::Holders] {
            json_of(&Dealer::from_position(&game.position(), known).ok());
        }
    }
}

#[test]
fn a_batch_needs_only_its_games_and_takes_a_seed_in_either_form() {
    let read = |json| serde_json::from_value::<Batch>(json).unwrap();
    assert_eq!(read(json!({"games": 5})), Batch::new(5));
    assert_eq!(json_of(&Batch::new(5))["seed"], Value::Null);
    for seed in [json!(u64::MAX), json!(u64::MAX.to_string())] {
        assert_eq!(read(json!({"games": 5, "seed": seed})), Batch::new(5).seed(u64::MAX));
    }
    assert_refused::<Batch>(json!({"seed": 1}), "missing field `games`");
    assert_refused::<Batch>(json!({"games": 5, "rule": "classic"}), "unknown field `rule`");
    for seed in [json!(-1), json!(1.8e19), json!("18446744073709551616")] {
        assert_refused::<Batch>(json!({"games": 5, "seed": seed}), "expected a whole number");
    }
}

#[test]
fn a_binary_format_gets_seeds_as_numbers() {
    let range = run(&Batch::new(2).seed(u64::MAX).first_game(3)).ranges()[0];
    let fields = [("seed", u64::MAX), ("first_game", 3), ("games", 2)];
    let mut tokens = vec![Token::Struct { name: "GameRange", len: 3 }];
    tokens.extend(fields.into_iter().flat_map(|(name, it)| [Token::Str(name), Token::U64(it)]));
    tokens.push(Token::StructEnd);
    assert_tokens(&range.compact(), &tokens);
}

#[test]
fn what_is_read_is_checked() {
    assert_refused::<Card>(json!("128"), "127");
    assert_refused::<Deal>(json!("A X / 2"), "`X`");
    assert_refused::<Rules>(json!("limit=0"), "from 1 to");
    assert_refused::<Dealer>(json!("shuffled deck 3x4, split 6,7"), "add up to 13");
    assert_refused::<Seat>(json!(0), "from 1 to 8");
    assert_refused::<Statistics>(json!("?"), "base64");

    let sample = json_of(&sample());
    assert_refused::<Statistics>(sample["game"].clone(), "but a saved game");
    assert_refused::<Game>(json!(sample["game"].as_str().unwrap()[..64]), "cut off");
    let changed = |json: &Value, key: &str, value| {
        let mut json = json.clone();
        json[key] = value;
        json
    };
    for sums in [json!([1, 2]), json!([1, 2, 3, 4])] {
        let game = changed(&sample["batch_game"], "hand_sum", sums);
        assert_refused::<BatchGame>(game, "each player");
    }
    for wins in [json!(vec![1; 9]), json!([u64::MAX, 1])] {
        assert_refused::<Outcomes>(changed(&sample["figures"][2], "wins", wins), "too many");
    }
    let result = json_of(&simulate_game(&Rules::KRIG, &parse("KS 3H / 9D 2C")));
    for (key, value) in [
        ("outcome", json!({"win": 2})),
        ("outcome", json!({"win": 3})),
        ("held", json!([4])),
        ("held", json!([4, 1])),
        ("held", json!([257, 0])),
        ("held", json!(vec![1; 9])),
        ("went_out", json!([null, null])),
        ("went_out", json!([null, 3])),
        ("wars", json!([1])),
        ("deepest_war", json!(1)),
        ("first_out", json!(3)),
        ("first_out", Value::Null),
    ] {
        assert_refused::<GameResult>(changed(&result, key, value), "contradict");
    }
}

#[test]
fn every_type_can_be_written_as_toml() {
    let text = toml::to_string(&sample()).unwrap();
    assert_eq!(toml::from_str::<Sample>(&text).unwrap(), sample());
    let mut random = Random::new(22);
    for _ in 0..200 {
        let result = random.game_in_progress().result();
        assert_eq!(toml::from_str::<GameResult>(&toml::to_string(&result).unwrap()), Ok(result));
    }
}

#[test]
fn an_estimate_is_made_of_finite_numbers() {
    assert!(
        toml::from_str::<Estimate>("value = 0.5\nstandard_error = 0.1\nshare_of = 25.0").is_ok()
    );
    for text in [
        "value = nan",
        "value = inf",
        "value = 0.5\nstandard_error = nan",
        "value = 0.5\nshare_of = nan",
        "value = 0.5\nstandard_error = -1.0",
        "value = 2.0\nshare_of = 9.0",
    ] {
        assert!(
            toml::from_str::<Estimate>(text).unwrap_err().to_string().contains("range"),
            "{text}"
        );
    }
}

#[test]
fn a_solution_is_made_of_chances_and_finite_numbers() {
    let text = toml::to_string(&solve(&Rules::CLASSIC, &Dealer::shuffled(&parse("2x3"))).unwrap())
        .unwrap();
    assert!(toml::from_str::<Solution>(&text).is_ok());
    for (key, value) in [
        ("win_chance", "[nan, 0.5]"),
        ("draw_chance", "-3.0"),
        ("mean_turns", "inf"),
        ("error_bound", "nan"),
    ] {
        let others = text.lines().filter(|line| !line.starts_with(key));
        let text = others.fold(format!("{key} = {value}"), |text, line| text + "\n" + line);
        assert!(
            toml::from_str::<Solution>(&text).unwrap_err().to_string().contains("range"),
            "{key}"
        );
    }
}
