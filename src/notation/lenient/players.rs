//! The one check on all that is to become a player, however the text lays its hands out.

use super::cards::{cards_of, check_words};
use super::counts;
use super::hands::{A_HAND, Boundary, Hand};
use super::names::Name;
use super::tokens::Token;
use super::vocabulary::{COMPASS, FIGURES, HEADINGS, PLACES, RANK_NAMES, has};
use super::word::plain_number;
use crate::cards::seat::MAX_SEATS;
use crate::text::{expected, unclear};
use crate::{Error, Remedy};

/// The hands, if they can only be those of one deal in seat order. A number of `players` settles
/// which lines are hands, and that an unknown name is a player's.
pub fn checked<'a>(
    text: &str,
    mut hands: Vec<Hand<'a>>,
    players: Option<usize>,
) -> Result<Vec<Hand<'a>>, Error> {
    // A word that is no card comes first, as the likely cause of any doubt about the hands.
    check_words(&hands)?;
    check_labels(&hands)?;
    let are_plain_lines = hands.iter().all(|hand| hand.boundary <= Boundary::Line);
    if hands.len() > 2 && players != Some(hands.len()) && are_plain_lines {
        hands = counts::hands(&hands).unwrap_or(hands);
    }
    players.map_or_else(|| check_boundaries(&hands), |_| Ok(()))?;
    check_number(text, &hands, players)?;
    check_order(&hands)?;
    if !hands.iter().any(|hand| hand.follows_divider) {
        check_names(&hands, players.is_some())?;
    }
    Ok(hands)
}

/// Refuses labels that are out of order or that have no cards.
fn check_labels(hands: &[Hand]) -> Result<(), Error> {
    for (hand, seat) in hands.iter().zip(1..).filter(|(hand, _)| !hand.labels.is_empty()) {
        if let Some(label) = hand.labels.iter().find(|it| it.seat().is_some_and(|it| it != seat)) {
            return Err(label.blame(expected(&format!("player {seat}'s hand"), label.text())));
        }
        // `INFO: Ann:` is one label, but `Hand 1: Hand 2:` is two.
        let seats = hand.labels.iter().filter(|it| is_seat(&Name::of(it))).count();
        return Err(hand.start().doubt(if hand.words.is_empty() || seats > 1 {
            "has no cards after it; if it is a title, put `# ` before it"
        } else if hand.name().is_some() && hands[0].labels.is_empty() {
            "is a name, but the first cards have none: start each hand with a name"
        } else {
            continue;
        }));
    }
    Ok(())
}

/// Refuses three or more hands that are not all set apart in the same way. `A / K` above `2 / 3`
/// could be two deals, and `[(1, 13), (2, 4)] [(3, 9), (0, 3)]` two hands of numbered suits.
fn check_boundaries(hands: &[Hand]) -> Result<(), Error> {
    let [first, second, others @ ..] = hands else { return Ok(()) };
    let are_lists = |it: &Hand| first.is_list && second.is_list && it.is_list;
    let is_clear = |it: &Hand| it.boundary >= Boundary::Divider || are_lists(it);
    others.iter().find(|it| it.boundary != second.boundary || !is_clear(it)).map_or(Ok(()), |hand| {
        Err(hand.start().refuse("this could be a third hand or something else: put `/` between all the hands or give the number of players, or read the text as many deals; counts of cards must fit, and a suit must be a letter, a symbol or a word").with_remedies(&[Remedy::GivePlayers, Remedy::ReadManyDeals]))
    })
}

fn check_number(text: &str, hands: &[Hand], players: Option<usize>) -> Result<(), Error> {
    let error = match (hands.len(), players) {
        (0, _) => expected(A_HAND, ""),
        (1, _) => expected("`/` or a new line, and a second hand", ""),
        (found, Some(players)) if found != players => {
            unclear(format!("expected a hand for each of {players} players, found {found}"))
        }
        (..=MAX_SEATS, _) => return Ok(()),
        (found, _) => Error::limit(format!("a deal has at most {MAX_SEATS} players, not {found}")),
    };
    let extra = hands.get(players.unwrap_or(MAX_SEATS));
    Err(error.at(text, extra.map_or(text.trim_end().len(), |hand| hand.start().start)))
}

/// Refuses names that start over, or whose numbers go down.
fn check_order(hands: &[Hand]) -> Result<(), Error> {
    let names: Vec<_> = hands.iter().filter_map(|it| Some((it.name()?, it.start()))).collect();
    let all_alike = names.iter().all(|(name, _)| *name == names[0].0);
    for (at, (name, label)) in names.iter().enumerate() {
        for (earlier, _) in names[..at].iter().filter(|(it, _)| it.words == name.words) {
            if earlier == name && !all_alike {
                let why = "stands twice: give each player one hand, or read the text as many deals";
                return Err(label.doubt(why).with_remedies(&[Remedy::ReadManyDeals]));
            } else if earlier.number > name.number {
                return Err(label.doubt("comes after a higher number: put the hands in seat order"));
            }
        }
    }
    Ok(())
}

/// Refuses other data among named hands: `size = 26`, a column `Winner`, `pile:` beside `1:`.
fn check_names(hands: &[Hand], is_settled: bool) -> Result<(), Error> {
    let names = || hands.iter().filter_map(|hand| hand.labels.last()).map(Name::of);
    for (hand, seat) in hands.iter().zip(1..).filter(|(hand, _)| hand.seat().is_none()) {
        let Some(label) = hand.labels.last() else { continue };
        let name = &Name::of(label);
        let is_other_data = is_data(name) && names().filter(is_data).count() < hands.len();
        // Of two hands, each is needed. And `Playr 3` says whose the hand is.
        let is_spare = hands.len() > 2 && !is_settled;
        let is_stranger = is_spare && !is_seat(name) && name.number != Some(seat as u64);
        // Data comes before or after the hands, so `Bob: 2` between two others needs another sign.
        let is_at_edge =
            [1, hands.len()].contains(&seat) && hands.iter().any(|it| it.words.len() > 1);
        let could_be_figure = is_other_data
            || is_stranger && is_at_edge
            || !is_settled && (name.has(FIGURES) || hands.iter().any(|it| it.is_list));
        let is_one_number = matches!(hand.words[..], [it] if plain_number(it.text()).is_some());
        if is_one_number && !hand.is_list && could_be_figure {
            return Err(label.doubt("has one number, which could be a card or something else: take out what is no hand, or put `/` between the hands"));
        } else if is_spare && is_other_data
            || is_stranger && (stands_out(hands, seat - 1) || names().filter(is_seat).count() >= 2)
        {
            return Err(label.doubt("could be a player or other data: take it out, name it as the others are named, or give the number of players").with_remedies(&[Remedy::GivePlayers]));
        }
    }
    Ok(())
}

/// Whether a hand is plain numbers where the others cannot be: `2` beside `QS` or `Queen`, and `50`
/// beside `Q`.
fn stands_out(hands: &[Hand], at: usize) -> bool {
    let number = |word: &Token| plain_number(word.text());
    let has_suit = |word| cards_of(word, false).is_ok_and(|cards| cards[0].suit().is_some());
    let others = || hands[..at].iter().chain(&hands[at + 1..]).flat_map(|hand| &hand.words);
    // A number above 127 is digits that are run together.
    let is_too_high = |word| matches!(number(word), Some(16..=127));
    hands[at].words.iter().all(|word| number(word).is_some())
        && (others().all(|word| has_suit(word) || word.is_in(RANK_NAMES))
            || hands[at].words.iter().any(is_too_high) && others().any(|it| number(it).is_none()))
}

/// `Player 1`, `North`, `1` or `deck1`.
fn is_seat(name: &Name) -> bool {
    let is_place = name.words.last().is_none_or(|word| has(PLACES, word) || word == "p");
    name.has(COMPASS) || is_place && name.number.is_some()
}

/// `Winner`, `total_wars` or `Cards`.
fn is_data(name: &Name) -> bool {
    let is_place = matches!(&name.words[..], [only] if has(PLACES, only) && only != "player");
    name.has(FIGURES) || name.has(HEADINGS) || is_place && name.number.is_none()
}
