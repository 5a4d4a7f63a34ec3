//! The one check on all that is to become a player, however the text lays its hands out.

use super::cards::check_words;
use super::counts;
use super::hands::{A_HAND, Boundary, Hand};
use super::names::Name;
use super::tokens::Token;
use super::vocabulary::{COMPASS, FIGURES, HEADINGS, PLACES, has};
use super::word::plain_number;
use crate::cards::seat::MAX_SEATS;
use crate::text::{counted, expected, quoted, unclear};
use crate::{Error, ErrorKind};

/// The hands, if they can only be those of one deal in seat order. A number of `players` settles
/// which lines are hands, and that an unknown name is a player's.
pub fn checked<'a>(
    text: &str,
    mut hands: Vec<Hand<'a>>,
    players: Option<usize>,
) -> Result<Vec<Hand<'a>>, Error> {
    // A word that is no card comes first, as the likely cause of any doubt about the hands.
    hands.iter().try_for_each(|hand| check_words(&hand.words))?;
    check_labels(&hands)?;
    if hands.len() > 2 && players != Some(hands.len()) && hands.iter().all(Hand::is_bare) {
        match counts::hands(&hands) {
            Some(counted) => hands = counted,
            None if players.is_none() => return Err(bare_lines(&hands)),
            None => {}
        }
    } else if players.is_none() {
        check_boundaries(&hands)?;
    }
    check_number(text, &hands, players)?;
    check_order(&hands.iter().filter_map(Hand::name).collect::<Vec<_>>())?;
    if !hands.iter().any(|hand| hand.follows_divider) {
        check_names(&hands, players.is_some())?;
    }
    Ok(hands)
}

/// Refuses labels that are out of order or that have no cards.
fn check_labels(hands: &[Hand]) -> Result<(), Error> {
    for (hand, seat) in hands.iter().zip(1..) {
        if let Some(label) = hand.labels.iter().find(|it| it.seat().is_some_and(|it| it != seat)) {
            return Err(label.blame(expected(&format!("player {seat}'s hand"), label.text())));
        }
        // `INFO: Ann:` is one label, but `Hand 1: Hand 2:` is two.
        let is_next = |pair: &[Token]| {
            let [one, other] = [&pair[0], &pair[1]].map(Name::of);
            one.words == other.words && one.numbers < other.numbers
                || one.has(COMPASS) && other.has(COMPASS)
        };
        return Err(hand.start().doubt(
            if hand.words.is_empty() || hand.labels.windows(2).any(is_next) {
                "has no cards after it; if it is a title, put `# ` before it"
            } else if hand.name().is_some() && hands[0].labels.is_empty() {
                "is a name, but the first cards have none: start each hand with a name"
            } else {
                continue;
            },
        ));
    }
    Ok(())
}

fn bare_lines(lines: &[Hand]) -> Error {
    let error = lines[2].start().refuse(format!(
        "these {} lines could be players or several deals: put `/` between the hands or give the number of players (at most {MAX_SEATS}), or read the text as many deals",
        lines.len()
    ));
    if is_one_number(&lines[0]) {
        return error.with_hint("as counts of cards, the numbers do not fit");
    }
    error
}

/// Refuses three or more hands that are not all set apart in the same way. `A / K` above `2 / 3`
/// could be two deals, and `[(1, 13), (2, 4)] [(3, 9), (0, 3)]` two hands of numbered suits.
fn check_boundaries(hands: &[Hand]) -> Result<(), Error> {
    let [first, second, others @ ..] = hands else { return Ok(()) };
    let needs_brackets = matches!(second.boundary, Boundary::Brackets { .. });
    let is_odd = |hand: &&Hand| {
        hand.boundary != second.boundary
            || hand.boundary == Boundary::Line
            || needs_brackets && ![first, second, hand].iter().all(|it| it.is_list)
    };
    others.iter().find(is_odd).map_or(Ok(()), |hand| {
        Err(hand.start().refuse("the hands are not all set apart in the same way: put `/` between all of them or give the number of players, or read the text as many deals; a suit must be a letter, a symbol or a word"))
    })
}

fn check_number(text: &str, hands: &[Hand], players: Option<usize>) -> Result<(), Error> {
    let found = counted(hands.len() as u64, "hand");
    let error = match (hands.len(), players) {
        (0, _) => expected(A_HAND, ""),
        (1, _) => expected("`/` or a new line, and a second hand", ""),
        (count, Some(players)) if count != players => {
            unclear(format!("expected a hand for each of {players} players, found {found}"))
        }
        (..=MAX_SEATS, _) => return Ok(()),
        _ => {
            let message = format!("a deal has at most {MAX_SEATS} players, and this has {found}");
            Error::new(ErrorKind::Limit, message)
        }
    };
    Err(match hands.get(players.unwrap_or(MAX_SEATS)) {
        Some(extra) => extra.start().blame(error),
        None => error.at(text, text.trim_end().len()),
    })
}

/// Refuses names that start over, or whose numbers go down.
fn check_order(names: &[Name]) -> Result<(), Error> {
    let all_alike =
        names.iter().all(|it| it.words == names[0].words && it.numbers == names[0].numbers);
    for (at, name) in names.iter().enumerate() {
        let namesakes = || names[..at].iter().filter(|earlier| earlier.words == name.words);
        if !all_alike && namesakes().any(|earlier| earlier.numbers == name.numbers) {
            let why = "stands twice: give each player one hand, or read the text as many deals";
            return Err(name.token.doubt(why));
        } else if namesakes().any(|earlier| earlier.numbers > name.numbers) {
            return Err(name
                .token
                .doubt("comes after a higher number: put the hands in seat order"));
        }
    }
    Ok(())
}

/// Refuses other data among named hands: `size = 26`, a column `Winner`, `pile:` beside `1:`.
fn check_names(hands: &[Hand], is_settled: bool) -> Result<(), Error> {
    let names: Vec<_> = hands.iter().map(|hand| hand.labels.last().map(Name::of)).collect();
    let count =
        |is_counted: fn(&Name) -> bool| names.iter().flatten().filter(|it| is_counted(it)).count();
    for (at, (hand, name)) in hands.iter().zip(&names).enumerate() {
        let Some(name) = name.as_ref().filter(|_| hand.seat().is_none()) else { continue };
        let is_other_data = is_data(name) && count(is_data) < hands.len();
        // Of two hands, each is needed. And other data comes before or after the hands.
        let is_spare = hands.len() > 2 && !is_seat(name) && !is_settled;
        let could_be_figure = is_spare
            && (at == 0 || at == hands.len() - 1)
            && !hands.iter().all(|hand| hand.words.len() == 1)
            && names.iter().flatten().any(|other| other.words != name.words);
        let is_figure = is_other_data
            || !is_settled && (name.has(FIGURES) || hands.iter().any(|it| it.is_list));
        if is_one_number(hand) && !hand.is_list && (is_figure || could_be_figure) {
            let shown = quoted(name.token.text());
            return Err(name.token.refuse(format!("the number after {shown} could be a hand of one card or something else: put brackets around a hand, or `# ` before the line")));
        } else if hands.len() > 2 && !is_settled && is_other_data || is_spare && count(is_seat) >= 2
        {
            return Err(name.token.doubt("could be a player or other data: take it out, name it as the others are named, or give the number of players"));
        }
    }
    Ok(())
}

/// `Player 1`, `North`, `1` or `deck1`.
fn is_seat(name: &Name) -> bool {
    let is_place = name.words.last().is_none_or(|word| has(PLACES, word) || word == "p");
    name.has(COMPASS) || is_place && !name.numbers.is_empty()
}

/// `Winner`, `total_wars` or `Cards`.
fn is_data(name: &Name) -> bool {
    let is_place = matches!(&name.words[..], [only] if has(PLACES, only) && only != "player");
    name.has(FIGURES) || name.has(HEADINGS) || is_place && name.numbers.is_empty()
}

fn is_one_number(hand: &Hand) -> bool {
    matches!(hand.words[..], [only] if plain_number(only.text()).is_some())
}
