//! Telling a title from a hand.
//!
//! A hand with a slip in it must never be passed over as a title, because the lines after it might
//! still make a deal. So a line that has any cards in it needs more evidence than an odd word.

use std::ops::Range;

use super::tokens::{Kind, Token, has_cell_border, tokens};
use crate::text::is_blank;

/// Words that start a line about the game, and not a player's name.
const HEADINGS: [&str; 19] = [
    "case",
    "date",
    "deal",
    "decks",
    "example",
    "exported",
    "game",
    "generated",
    "hands",
    "match",
    "note",
    "notes",
    "players",
    "round",
    "seed",
    "source",
    "test",
    "title",
    "war",
];

/// Whether a line is a rule such as `-----`, or a heading such as `Game 3` or `Date: 3 May`.
pub(super) fn is_heading(text: &str, line: Range<usize>) -> bool {
    let content = text[line.clone()].trim_matches(is_blank);
    if content.len() >= 3 && content.chars().all(|c| "-=*_~#".contains(c)) {
        return true;
    }
    let tokens = tokens(text, line);
    let has_letters = |it: &Token| it.text().contains(char::is_alphanumeric);
    let Some(first) = tokens.iter().position(has_letters) else { return false };
    if !tokens[first].is_one_of(&HEADINGS) || has_any(&tokens, &[Kind::Open, Kind::Divider]) {
        return false;
    }
    let last_mark = tokens.iter().rposition(Token::is_label);
    let rest = &tokens[last_mark.unwrap_or(first) + 1..];
    let cards: Vec<_> = rest.iter().filter(|it| it.is_about_cards()).collect();
    let is_number = |it: &Token| it.text().bytes().all(|byte| byte.is_ascii_digit());
    match cards[..] {
        [] => true,
        [only] if is_number(only) => true,
        _ => rest.iter().any(Token::is_prose),
    }
}

/// Whether a line above the hands is a title. `next` is the next line that has anything on it,
/// and `next_is_header` says that it heads the columns of a table.
pub(super) fn is_title(
    text: &str,
    line: Range<usize>,
    next: Range<usize>,
    next_is_header: bool,
) -> bool {
    if is_heading(text, line.clone()) {
        return true;
    }
    let stands_apart =
        text[line.end - 1..next.start].replace("\r\n", "\n").matches(['\n', '\r']).count() > 1;
    let (line, next) = (tokens(text, line), tokens(text, next));
    let count = |is_counted: fn(&Token) -> bool| line.iter().filter(|it| is_counted(it)).count();
    let (prose, cards) = (count(|it| it.is_prose()), count(|it| it.is_about_cards()));
    let is_balanced = count(|it| it.kind == Kind::Open) == count(|it| it.kind == Kind::Close);
    if has_label(&line) || !is_balanced || prose == 0 && !is_date(&line) {
        false
    } else if next_is_header || has_label(&next) {
        true
    } else if !stands_apart && could_head_columns(&line, words(&next)) {
        false
    } else if cards == 0 {
        true
    } else {
        let is_plain = !has_any(&line, &[Kind::Open, Kind::Divider]);
        is_plain && prose >= cards && (stands_apart || prose >= 2)
    }
}

/// Whether a line has as many parts as the next one has cards, as `Ann Bob`, `Mary Ann   Bob` and
/// `Hand 1 Hand 2` have above `Q 9`.
fn could_head_columns(line: &[Token], columns: usize) -> bool {
    let wide_gaps = line
        .windows(2)
        .filter(|pair| pair[1].kind == Kind::Word && pair[0].gap_to(&pair[1]).starts_with("  "));
    let repeats = line.iter().filter(|it| it.text() == line[0].text());
    columns >= 2
        && !has_any(line, &[Kind::Divider])
        && [words(line), wide_gaps.count() + 1, repeats.count()].contains(&columns)
}

/// Whether a line is a title whatever follows it: three or more words, mostly not about cards, and
/// not the cells of a table.
pub(super) fn is_sentence(text: &str, line: Range<usize>) -> bool {
    let line = tokens(text, line);
    let has_cells = line
        .windows(2)
        .any(|pair| pair[1].kind == Kind::Word && has_cell_border(pair[0].gap_to(&pair[1])));
    let prose = line.iter().filter(|it| it.is_prose()).count();
    words(&line) >= 3 && 2 * prose > words(&line) && !has_cells && !has_label(&line)
}

/// Whether the line starts as `2024-05-03` or `3.5.2024` does.
fn is_date(line: &[Token]) -> bool {
    let parts: Vec<_> = line[0].text().split(['-', '.']).collect();
    parts.len() == 3
        && parts.iter().any(|part| part.len() == 4)
        && parts.iter().all(|part| crate::text::number(part).is_some())
}

fn has_label(tokens: &[Token]) -> bool {
    tokens.iter().any(Token::is_label)
}

fn has_any(tokens: &[Token], kinds: &[Kind]) -> bool {
    tokens.iter().any(|it| kinds.contains(&it.kind))
}

fn words(tokens: &[Token]) -> usize {
    tokens.iter().filter(|it| it.kind == Kind::Word).count()
}
