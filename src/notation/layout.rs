//! Which way a text lays out the hands of one deal, and whether that leaves any doubt.

use super::cards::check_words;
use super::hands::{self, A_HAND, Boundary, Hand};
use super::table::{self, Header};
use super::tokens::{Token, filled_lines};
use super::word::plain_number;
use super::{counts, names, title};
use crate::cards::seat::{MAX_SEATS, check_players};
use crate::text::{counted, expected, quoted, unclear};
use crate::{Error, ErrorKind};

/// More than any real title has, and few enough that looking for a table after each stays quick.
const MOST_TITLE_LINES: usize = 12;
/// Words in the name of a number that is unlikely to be a card.
const SETTINGS: [&str; 17] = [
    "count", "expected", "game", "len", "length", "limit", "number", "players", "result", "round",
    "rounds", "score", "seed", "size", "total", "turns", "winner",
];

/// The two to eight hands of a text that has no comments: `players` of them, if that is given.
pub(super) fn hands_of(text: &str, players: Option<usize>) -> Result<Vec<Hand<'_>>, Error> {
    players.map(check_players).transpose()?;
    checked(text, below_title(text)?, players)
}

/// As [`hands_of`], for a text that can have no title and is no table.
pub(super) fn hands_of_untitled(
    text: &str,
    players: Option<usize>,
) -> Result<Vec<Hand<'_>>, Error> {
    checked(text, hands::split(text, 0..text.len())?, players)
}

fn checked<'a>(
    text: &str,
    mut hands: Vec<Hand<'a>>,
    players: Option<usize>,
) -> Result<Vec<Hand<'a>>, Error> {
    // A word that is no card comes first, as the likely cause of any doubt about the hands.
    hands.iter().try_for_each(|hand| check_words(&hand.words))?;
    hands::check_labels(&hands)?;
    if hands.len() > 2 && players != Some(hands.len()) && hands.iter().all(Hand::is_bare) {
        match counts::hands(&hands) {
            Some(counted) => hands = counted,
            None if players.is_none() => return Err(bare_lines(&hands)),
            None => {}
        }
    } else if players.is_none() {
        check_boundaries(&hands)?;
        check_settings(&hands)?;
    }
    check_number(text, &hands, players)?;
    names::check_order(&hands.iter().filter_map(Hand::name).collect::<Vec<_>>())?;
    Ok(hands)
}

fn below_title(text: &str) -> Result<Vec<Hand<'_>>, Error> {
    let all_lines = filled_lines(text);
    let mut lines = &all_lines[..];
    for _ in 0..MOST_TITLE_LINES {
        let [line, body @ ..] = lines else { break };
        let Some(next) = body.first() else { break };
        if let Some(hands) = table::named_rows(text, lines) {
            return hands;
        }
        if let Some(header) = Header::find(text, lines) {
            match table::named_rows(text, body) {
                Some(hands) if header.numbers_the_cards_after_names() => return hands,
                _ if header.numbers_the_cards() => {}
                _ => return header.columns(body),
            }
        } else if !title::is_title(
            text,
            line.clone(),
            next.clone(),
            Header::find(text, body).is_some(),
        ) {
            break;
        }
        lines = body;
    }
    hands::split(text, lines.first().map_or(0, |line| line.start)..text.len())
}

fn bare_lines(lines: &[Hand]) -> Error {
    let count = lines.len();
    let players = if count <= MAX_SEATS {
        format!("--players {count}")
    } else {
        format!("--players (at most {MAX_SEATS})")
    };
    let error = unclear(format!(
        "these {count} lines could be players or several deals: for players, give {players} or put `/` between the hands, and for deals use --deals"
    ));
    lines[2].start().blame(match lines[0].words[..] {
        [first] if plain_number(first.text()).is_some() => {
            error.with_hint("as counts of cards, the numbers do not fit")
        }
        _ => error,
    })
}

/// Refuses three or more hands that are not all set apart in the same way. `A / K` above `2 / 3`
/// could be two deals, and `[(1, 13), (2, 4)] [(3, 9), (0, 3)]` two hands of numbered suits.
fn check_boundaries(hands: &[Hand]) -> Result<(), Error> {
    let [first, second, others @ ..] = hands else { return Ok(()) };
    let needs_brackets = matches!(second.boundary, Boundary::Brackets { .. });
    let is_odd = |hand: &&Hand| {
        hand.boundary != second.boundary
            || hand.boundary == Boundary::Line
            || needs_brackets && ![first, second, hand].iter().all(|it| it.is_bracketed)
    };
    others.iter().find(is_odd).map_or(Ok(()), |hand| {
        Err(hand.start().blame(unclear(
            "the hands are not all set apart in the same way: for one deal, put `/` between all of them or give --players, and for several deals use --deals; a suit must be a letter, a symbol or a word",
        )))
    })
}

/// Refuses the likes of `size = 26` among named hands. A divider shows that it is a hand.
fn check_settings(hands: &[Hand]) -> Result<(), Error> {
    if hands.iter().any(|hand| hand.boundary == Boundary::Divider) {
        return Ok(());
    }
    let is_one_number = |hand: &Hand| {
        !hand.is_bracketed
            && matches!(hand.words[..], [only] if plain_number(only.text()).is_some())
    };
    let has_lists = hands.iter().any(|hand| hand.is_bracketed);
    let is_setting = |name: &Token| {
        let lower = name.text().to_lowercase();
        has_lists || lower.split(|c: char| !c.is_alphabetic()).any(|word| SETTINGS.contains(&word))
    };
    let mut names = hands.iter().filter(|hand| is_one_number(hand)).filter_map(Hand::name);
    names.find(is_setting).map_or(Ok(()), |name| {
        let shown = quoted(name.text());
        Err(name.blame(unclear(format!(
            "the number after {shown} could be a hand of one card or something else: put brackets around a hand, or `# ` before the line"
        ))))
    })
}

fn check_number(text: &str, hands: &[Hand], players: Option<usize>) -> Result<(), Error> {
    let found = counted(hands.len() as u64, "hand");
    let at_end = |error: Error| Err(error.at(text, text.trim_end().len()));
    match (hands.len(), players) {
        (0, _) => at_end(expected(A_HAND, "")),
        (1, _) => at_end(expected("`/` or a new line, and a second hand", "")),
        (count, Some(players)) if count != players => {
            let error =
                unclear(format!("expected a hand for each of {players} players, found {found}"));
            match hands.get(players) {
                Some(extra) => Err(extra.start().blame(error)),
                None => at_end(error),
            }
        }
        (count, _) => check_players(count).map_err(|_| {
            let message = format!("a deal has at most {MAX_SEATS} players, and this has {found}");
            hands[MAX_SEATS].start().blame(Error::new(ErrorKind::Limit, message))
        }),
    }
}
