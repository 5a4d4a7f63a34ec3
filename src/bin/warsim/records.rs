//! The lists of remarkable games, and the commands that replay them.

use warsim::{Dealer, Deck, Known, Record, RecordKind, Rules, Statistics};

/// Each list of records, with its name in JSON.
pub const RECORD_KINDS: [(RecordKind, &str); 5] = [
    (RecordKind::MostTurns, "most_turns"),
    (RecordKind::MostCards, "most_cards"),
    (RecordKind::FewestTurns, "fewest_turns"),
    (RecordKind::FirstCycles, "first_cycles"),
    (RecordKind::LongestPeriods, "longest_periods"),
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
    if let Some(deal) = fixed_deal(dealer) {
        option("deal", deal);
    } else if let Some(hands) = fixed_hands(dealer) {
        option("hands", hands);
    }
    if cuts_a_deck(dealer) {
        let (deck, players) = (dealer.deck(), dealer.seats().len());
        if deck != Deck::standard() {
            option("deck", deck.to_string());
        }
        match uneven_split(dealer) {
            Some(split) => option("split", split),
            None if players > 2 => option("players", players.to_string()),
            None => {}
        }
    }
    command
}

/// What `--deal` would have to say, if the dealer fixes the order of the cards.
pub fn fixed_deal(dealer: &Dealer) -> Option<String> {
    let (position, known) = dealer.continues()?;
    (known == Known::Order).then(|| position.to_string())
}

/// What `--hands` would have to say, if the dealer fixes only who holds some or all cards.
pub fn fixed_hands(dealer: &Dealer) -> Option<String> {
    match dealer.continues() {
        Some((position, known)) => (known == Known::Holders).then(|| position.to_string()),
        None => dealer.hands().map(ToString::to_string).or_else(|| dealer.partly_known_hands()),
    }
}

pub fn split(dealer: &Dealer) -> String {
    dealer.seats().map(|seat| dealer.held(seat).to_string()).collect::<Vec<_>>().join(",")
}

/// What `--split` would have to say, if the dealer cuts a deck in other than the usual way.
pub fn uneven_split(dealer: &Dealer) -> Option<String> {
    let even = Dealer::shuffled(&dealer.deck()).with_players(dealer.seats().len()).ok()?;
    (cuts_a_deck(dealer) && split(dealer) != split(&even)).then(|| split(dealer))
}

fn cuts_a_deck(dealer: &Dealer) -> bool {
    dealer.hands().is_none() && dealer.continues().is_none()
}
