//! Finding the name that a person, a program or a log has put before a hand.
//!
//! A name ends in a mark (`:` or `=`). Where it starts is harder to say, since cards may stand
//! before it on its line. At the start of a line it is everything up to the mark, as in
//! `let deck1 =`. After cards it is one word and perhaps a number or a letter, as in `Hand 2:`,
//! so that a mistyped card is never swallowed as part of it.

use super::skipped::looks_like_a_hand;
use super::tokens::{Kind, Token, is_balanced};
use super::vocabulary::has;
use crate::Error;
use crate::text::{expected, is_letter, number};

/// A name taken apart, so that it can be compared with others.
#[derive(PartialEq)]
pub struct Name {
    /// In lower case.
    pub words: Vec<String>,
    /// The last one, unless it is part of a time.
    pub number: Option<u64>,
}

impl Name {
    pub fn of(token: &Token) -> Self {
        let words = token.text().split(|c| !is_letter(c)).filter(|it| !it.is_empty());
        let mut numbers = token.text().rsplit(|c: char| !c.is_ascii_digit() && c != ':');
        let number = numbers.find_map(|digits| number(digits.trim_matches(':')));
        Self { words: words.map(str::to_lowercase).collect(), number }
    }

    pub fn has(&self, vocabulary: &str) -> bool {
        self.words.iter().any(|word| has(vocabulary, word))
    }
}

/// Puts one token in place of each name and its mark.
pub fn find<'a>(tokens: &[Token<'a>]) -> Result<Vec<Token<'a>>, Error> {
    let mut found: Vec<Token> = Vec::with_capacity(tokens.len());
    // Tokens before this one belong to an earlier line, hand or mark.
    let mut floor = 0;
    for &token in tokens {
        match (token.kind, &found[floor..]) {
            // The fields of a card in a program: `Card(rank="K", suit="Hearts")`.
            (Kind::Mark, [.., last]) if last.is_in("rank suit value") => drop(found.pop()),
            (Kind::Mark, lead) => {
                let before = found[..floor].last().map(|it| it.kind);
                let is_first = matches!(before, None | Some(Kind::LineEnd | Kind::Divider));
                let start =
                    if is_first && is_all_name(lead) { 0 } else { name_start(lead, &token)? };
                let seat = lead[start..].iter().find_map(Token::seat);
                let name = lead[start].through(&token, seat.map_or(Kind::Name, Kind::Seat));
                found.splice(floor + start.., [name]);
            }
            _ => found.push(token),
        }
        if matches!(token.kind, Kind::Mark | Kind::LineEnd | Kind::Divider) {
            floor = found.len();
        }
    }
    Ok(found)
}

/// Where the name starts among the cards that lead up to `mark`.
fn name_start(lead: &[Token], mark: &Token) -> Result<usize, Error> {
    let start =
        last_name(lead).ok_or_else(|| mark.blame(expected("a name before it", mark.text())))?;
    let could_join =
        |it: &&Token| it.is_spelled_out() && !it.is_prose() && it.border(&lead[start]).is_none();
    match lead[..start].last().filter(could_join).filter(|_| lead[start].seat().is_none()) {
        Some(word) => Err(word.doubt("could be a card or a name: start a line with each name")),
        None => Ok(start),
    }
}

/// Where the shortest name starts that the tokens can end in: `Bob` or `Hand 2`.
fn last_name(tokens: &[Token]) -> Option<usize> {
    match tokens {
        [.., word, last] if word.is_prose() && last.is_numbering() => Some(tokens.len() - 2),
        [.., last] if last.is_word() => Some(tokens.len() - 1),
        _ => None,
    }
}

/// Whether the tokens are a name from first to last, as `Jack Smith` is and `Bob 2 3 Cat` is not.
fn is_all_name(tokens: &[Token]) -> bool {
    // Its end may be a size, as in `int hand[26]` and `Ann, 26 cards`.
    let has_size = tokens.last().is_some_and(|last| last.kind == Kind::Close);
    let size = tokens.iter().rposition(|it| has_size && it.kind == Kind::Open);
    let name = &tokens[..size.unwrap_or(tokens.len())];
    let before = &name[..last_name(name).unwrap_or(name.len())];
    let is_two_names = matches!(name, [one, two] if one.is_spelled_out() && two.is_prose());
    let is_counted = matches!(name, [one, _, cards] if one.is_prose() && cards.is_in("cards"));
    !name.is_empty()
        && is_balanced(tokens)
        && name.iter().filter_map(Token::seat).count() < 2
        && (is_two_names || is_counted || !looks_like_a_hand(before))
}
