//! Phrases that the text and the plots share.

use indicatif::HumanCount;
use warsim::{Course, GameResult, Outcome, Outcomes};

/// `1 deal`, `1,200 deals`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}

/// The games that have no length, such as `97 endless and 2 unfinished games`, if there are any.
pub fn left_out(all: Outcomes) -> Option<String> {
    match (all.cycles(), all.unfinished()) {
        (0, 0) => None,
        (cycles, 0) => Some(counted(cycles, "endless game")),
        (0, unfinished) => Some(counted(unfinished, "unfinished game")),
        (cycles, unfinished) => {
            let unfinished = counted(unfinished, "unfinished game");
            Some(format!("{} endless and {unfinished}", HumanCount(cycles)))
        }
    }
}

/// A per cent with two decimals, which reads as 0 or 100 only if it is exactly that.
pub fn percent(part: u64, whole: u64) -> String {
    if part == 0 || part == whole {
        return if part == 0 { "0" } else { "100" }.into();
    }
    match format!("{:.2}", 100.0 * part as f64 / whole as f64).as_str() {
        "0.00" => "<0.01",
        "100.00" => ">99.99",
        rounded => rounded,
    }
    .into()
}

/// Each player's cards at the end, such as `6 / 2`, where they tell who was ahead.
pub fn held(result: &GameResult) -> Option<String> {
    let holders = result.seats().filter(|&seat| result.held(seat) > 0).count();
    let counts = || result.seats().map(|seat| result.held(seat).to_string()).collect::<Vec<_>>();
    (holders > 1 && !matches!(result.outcome(), Outcome::Cycle { .. }))
        .then(|| counts().join(" / "))
}

/// `1 lead change, the last in turn 5; fewest cards 1 / 0, most 6 / 5`.
pub fn course(course: &Course, result: &GameResult) -> String {
    let [fewest, most] = [Course::fewest_held, Course::most_held].map(|held| {
        result.seats().map(|seat| held(course, seat).to_string()).collect::<Vec<_>>().join(" / ")
    });
    let last = match course.last_lead_change() {
        0 => String::new(),
        turn => format!(", the last in turn {}", HumanCount(turn)),
    };
    let changes = counted(course.lead_changes(), "lead change");
    format!("{changes}{last}; fewest cards {fewest}, most {most}")
}

/// The order of going out among three or more, such as `player 3 in turn 12, then players 1 and 4`.
pub fn went_out(result: &GameResult) -> Option<String> {
    let first_turn = result.first_out().filter(|_| result.seats().len() > 2)?;
    let mut places: Vec<_> =
        result.seats().filter_map(|seat| Some((result.went_out(seat)?, seat))).collect();
    places.sort_unstable();
    let phrases = places.chunk_by(|a, b| a.0 == b.0).map(|together| {
        let seats: Vec<_> = together.iter().map(|(_, seat)| seat.to_string()).collect();
        let players = match &seats[..] {
            [earlier @ .., last] if !earlier.is_empty() => {
                format!("players {} and {last}", earlier.join(", "))
            }
            _ => format!("player {}", seats.concat()),
        };
        match together[0].0 {
            1 if first_turn > 0 => format!("{players} in turn {}", HumanCount(first_turn)),
            1 => format!("{players} before the start"),
            _ => players,
        }
    });
    Some(phrases.collect::<Vec<_>>().join(", then "))
}

#[test]
fn a_rare_outcome_never_rounds_to_none_or_all() {
    let shown = [0, 1, 333_333, 999_999, 1_000_000].map(|part| percent(part, 1_000_000));
    assert_eq!(shown, ["0", "<0.01", "33.33", ">99.99", "100"]);
}
