//! Finding the name that a person, a program or a log has put before a hand.
//!
//! A name ends in a mark (`:` or `=`). Where it starts is harder to say, since cards may stand
//! before it on its line. At the start of a line it is everything up to the mark, as in
//! `let deck1 =`. After cards it is one word and perhaps a number or a letter, as in `Hand 2:`,
//! so that a mistyped card is never swallowed as part of it.

use super::tokens::{Kind, Token};
use crate::Error;
use crate::text::{expected, is_blank, quoted, unclear};

/// The fields of a card in a program: `Card(rank="K", suit="Hearts")`.
const FIELDS: [&str; 3] = ["rank", "suit", "value"];

/// Puts one token in place of each name and its mark.
pub(super) fn find<'a>(tokens: Vec<Token<'a>>) -> Result<Vec<Token<'a>>, Error> {
    let mut found: Vec<Token> = Vec::with_capacity(tokens.len());
    // Tokens before this one belong to an earlier line, hand or mark.
    let mut floor = 0;
    for token in tokens {
        match (token.kind, found[floor..].last()) {
            (Kind::Mark, Some(last)) if last.is_one_of(&FIELDS) => drop(found.pop()),
            (Kind::Mark, _) => {
                let start = floor + name_start(&found[floor..], found[..floor].last(), &token)?;
                let kind = match found[start].kind {
                    seat @ Kind::Seat(_) => seat,
                    _ => Kind::Name,
                };
                let name = found[start].through(&token, kind);
                found.truncate(start);
                found.push(name);
            }
            (Kind::Seat(_), _) if token.text().ends_with(':') => {
                // The `Cards of` in `Cards of player 1:`.
                let starts_line = found[..floor].last().is_none_or(|it| it.kind == Kind::LineEnd);
                if starts_line && is_all_name(&found[floor..]) && !has_seat(&found[floor..]) {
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
    if let Some(start) = starts.into_iter().flatten().find(|&at| is_all_name(&lead[at..])) {
        return Ok(start);
    }
    let length = match lead {
        [.., word, last] if word.is_prose() && is_numbering(last) => 2,
        [.., last] if matches!(last.kind, Kind::Word | Kind::Seat(_)) => 1,
        _ => return Err(mark.blame(expected("a name before it", mark.text()))),
    };
    let start = lead.len() - length;
    if let [.., word] = &lead[..start]
        && word.is_spelled_out()
        && word.is_about_cards()
        && word.gap_to(&lead[start]).chars().all(is_blank)
    {
        let word_text = quoted(word.text());
        return Err(word.blame(unclear(format!(
            "{word_text} could be a card or part of the name after it: start a line with each name"
        ))));
    }
    Ok(start)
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
    let is_word = |it: &&Token| matches!(it.kind, Kind::Word | Kind::Call | Kind::Seat(_));
    let mut words = tokens.iter().filter(is_word).filter(|it| !it.is_possessive());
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
    tokens.iter().any(|it| matches!(it.kind, Kind::Seat(_)))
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

/// The `2` of `Hand 2`, or the `B` of `Team B`.
fn is_numbering(token: &Token) -> bool {
    let text = token.text().trim_start_matches('#');
    token.kind == Kind::Word && (text.len() == 1 || text.bytes().all(|byte| byte.is_ascii_digit()))
}

/// Refuses names that show the hands not to be one deal in seat order.
pub(super) fn check_order(names: &[Token]) -> Result<(), Error> {
    let parts: Vec<_> = names.iter().map(|name| letters_and_numbers(name.text())).collect();
    let all_alike = parts.iter().all(|part| *part == parts[0]);
    for (at, (name, (letters, numbers))) in names.iter().zip(&parts).enumerate() {
        let namesakes = || parts[..at].iter().filter(|(earlier, _)| earlier == letters);
        let shown = quoted(name.text());
        let message = if !all_alike && namesakes().any(|(_, earlier)| earlier == numbers) {
            format!(
                "{shown} stands twice: give each player one hand, or read a file of several deals with --deals"
            )
        } else if namesakes().any(|(_, earlier)| earlier > numbers) {
            format!("{shown} comes after a higher number: put the hands in seat order")
        } else {
            continue;
        };
        return Err(name.blame(unclear(message)));
    }
    Ok(())
}

fn letters_and_numbers(name: &str) -> (String, Vec<u64>) {
    let letters = name.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase);
    let numbers = name.split(|c: char| !c.is_ascii_digit()).filter_map(crate::text::number);
    (letters.collect(), numbers.collect())
}
