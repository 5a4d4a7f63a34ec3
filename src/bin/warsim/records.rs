//! The lists of remarkable games, and the commands that replay them.

use warsim::{Deck, Record, RecordKind, Rules, Statistics};

/// Each list of records, with its name in JSON.
pub const RECORD_KINDS: [(RecordKind, &str); 4] = [
    (RecordKind::MostTurns, "most_turns"),
    (RecordKind::MostCards, "most_cards"),
    (RecordKind::FewestTurns, "fewest_turns"),
    (RecordKind::FirstCycles, "first_cycles"),
];

pub fn replay_command(stats: &Statistics, record: &Record) -> String {
    let (dealer, game) = (stats.dealer(), record.game());
    let is_census = dealer.census_size().is_some();
    let numbering = if is_census { "--census".into() } else { format!("--seed {}", record.seed()) };
    let mut command = format!("warsim play {numbering} --game {game}");
    // Rules and cards print without any character that a shell would act on, apart from spaces.
    let mut option = |name: &str, value: String| {
        let quote = if value.contains(' ') { "\"" } else { "" };
        command += &format!(" --{name} {quote}{value}{quote}");
    };
    if *stats.rules() != Rules::KRIG {
        option("rules", stats.rules().to_string());
    }
    match dealer.hands() {
        Some(hands) => option("hands", hands.to_string()),
        None if dealer.deck() != Deck::standard() => option("deck", dealer.deck().to_string()),
        None => {}
    }
    command
}
