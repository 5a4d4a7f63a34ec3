//! Finding the name that a person, a program or a log has put before a hand.
//!
//! A name ends in a mark (`:` or `=`). Where it starts is harder to say, since cards may stand
//! before it on its line. At the start of a line it is everything up to the mark, as in
//! `let deck1 =`. After cards it is one word and perhaps a number or a letter, as in `Hand 2:`,
//! so that a mistyped card is never swallowed as part of it.

use super::skipped::looks_like_a_hand;
use super::tokens::{Kind, Token};
use super::vocabulary::has;
use crate::Error;
use crate::text::{expected, is_blank, number};

/// A name taken apart, so that it can be compared with others.
#[derive(PartialEq)]
pub struct Name {
    /// In lower case.
    pub words: Vec<String>,
    pub numbers: Vec<u64>,
}

impl Name {
    pub fn of(token: &Token) -> Self {
        let words = token.text().split(|c: char| !c.is_alphabetic()).filter(|it| !it.is_empty());
        let numbers = token.text().split(|c: char| !c.is_ascii_digit()).filter_map(number);
        Self { words: words.map(str::to_lowercase).collect(), numbers: numbers.collect() }
    }

    /// What `Team A` and `Team B` have in common.
    pub fn stem(&self) -> impl Iterator<Item = &String> {
        self.words.iter().filter(|word| word.len() > 1)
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
        match (token.kind, found[floor..].last()) {
            // The fields of a card in a program: `Card(rank="K", suit="Hearts")`.
            (Kind::Mark, Some(last)) if last.is_in("rank suit value") => drop(found.pop()),
            (Kind::Mark, _) => {
                let start = floor + name_start(&found[floor..], found[..floor].last(), &token)?;
                let name = found[start]
                    .through(&token, found[start].seat().map_or(Kind::Name, Kind::Seat));
                found.truncate(start);
                found.push(name);
            }
            (Kind::Seat(_), _) if token.text().ends_with(':') => {
                // The `Cards of` in `Cards of player 1:`.
                let starts_line = found[..floor].last().is_none_or(|it| it.kind == Kind::LineEnd);
                let lead = &found[floor..];
                if starts_line
                    && is_all_name(lead)
                    && !has_seat(lead)
                    && !looks_like_a_hand(lead, false)
                {
                    found.truncate(floor);
                }
                found.push(token);
            }
            (Kind::LineEnd | Kind::Divider, _) => found.push(token),
            _ => {
                found.push(token);
                continue;
            }
        }
        floor = found.len();
    }
    Ok(found)
}

/// Where the name starts among the tokens that lead up to `mark`.
fn name_start(lead: &[Token], before: Option<&Token>, mark: &Token) -> Result<usize, Error> {
    let follows_name = before.is_some_and(|it| matches!(it.kind, Kind::Name | Kind::Seat(_)));
    let after_bracket = lead.iter().rposition(|it| it.kind == Kind::Close).map(|at| at + 1);
    let outermost = after_unpaired_bracket(lead);
    let starts = [
        (!follows_name || is_type(lead, before, mark)).then_some(outermost),
        after_bracket.filter(|&at| at >= outermost),
    ];
    let is_name = |&at: &usize| is_all_name(&lead[at..]) && !hides_a_hand(&lead[at..]);
    if let Some(start) = starts.into_iter().flatten().find(is_name) {
        return Ok(start);
    }
    let start =
        last_name(lead).ok_or_else(|| mark.blame(expected("a name before it", mark.text())))?;
    if let [.., word] = &lead[..start]
        && word.is_spelled_out()
        && word.is_about_cards()
        && word.gap_to(&lead[start]).chars().all(is_blank)
    {
        return Err(
            word.doubt("could be a card or part of the name after it: start a line with each name")
        );
    }
    Ok(start)
}

/// Where the shortest name starts that the tokens can end in: `Bob` or `Hand 2`.
fn last_name(tokens: &[Token]) -> Option<usize> {
    match tokens {
        [.., word, last] if word.is_prose() && last.is_numbering() => Some(tokens.len() - 2),
        [.., last] if matches!(last.kind, Kind::Word | Kind::Seat(_)) => Some(tokens.len() - 1),
        _ => None,
    }
}

/// Whether a long name has a hand in it, as `Bob 2 3 Cat:` has. Its end may be a size, as in
/// `int a[26] =` and `Ann, 26 cards:`.
fn hides_a_hand(name: &[Token]) -> bool {
    let end = match name {
        [.., last] if last.kind == Kind::Close => name.iter().rposition(|it| it.kind == Kind::Open),
        [.., _, last] if last.is_in("cards") => Some(name.len() - 2),
        _ => None,
    };
    let name = &name[..end.unwrap_or(name.len())];
    let before = &name[..last_name(name).unwrap_or(name.len())];
    before.len() > 1 && looks_like_a_hand(before, false)
}

/// Whether these are the type in `deck: list[int] = [2, 3]`.
fn is_type(lead: &[Token], before: Option<&Token>, mark: &Token) -> bool {
    let first_word = lead.iter().find(|it| matches!(it.kind, Kind::Word | Kind::Call));
    before.is_some_and(|name| name.text().ends_with(':'))
        && mark.text() == "="
        && first_word.is_some_and(|word| !word.is_about_cards())
}

/// Whether the tokens, which no cards need stand before, are a name from first to last.
fn is_all_name(tokens: &[Token]) -> bool {
    let mut words = tokens.iter().filter(|it| it.is_word());
    let (Some(first), second) = (words.next(), words.next()) else { return false };
    let second_is_card = second.is_some_and(Token::is_about_cards);
    if after_unpaired_bracket(tokens) > 0 || has_seat(&tokens[1..]) && has_seat(&tokens[..1]) {
        false
    } else if let Kind::Seat(_) = first.kind {
        // `Player 1's deck` and `Player 1 (26 cards)`, but not `P1 A K South`.
        !second_is_card || tokens.last().is_some_and(|last| last.kind == Kind::Close)
    } else if first.is_about_cards() {
        // `Jack Smith`, but not `Q 4 South`.
        first.start == tokens[0].start
            && first.is_spelled_out()
            && second.is_some_and(Token::is_prose)
    } else {
        true
    }
}

fn has_seat(tokens: &[Token]) -> bool {
    tokens.iter().any(|it| it.seat().is_some())
}

/// Where the last stretch of tokens whose brackets all pair up starts.
fn after_unpaired_bracket(tokens: &[Token]) -> usize {
    let mut closers = Vec::new();
    for (at, token) in tokens.iter().enumerate().rev() {
        match token.kind {
            Kind::Close => closers.push(at),
            Kind::Open if closers.pop().is_none() => return at + 1,
            _ => {}
        }
    }
    closers.first().map_or(0, |at| at + 1)
}
