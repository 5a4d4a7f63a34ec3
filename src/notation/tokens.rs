//! Text to words and punctuation.

use std::ops::Range;

use crate::text::is_blank;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Word(&'a str),
    /// `Player 1:` or `P1:`, with its number.
    Label(&'a str),
    Open(char),
    Close(char),
    /// `/`, `|` or `vs`.
    Divider,
    LineEnd,
}

const PUNCTUATION: [char; 11] = ['[', '(', '{', ']', ')', '}', '/', '|', '\n', '\r', '#'];

fn separates_cards(c: char) -> bool {
    is_blank(c) || matches!(c, ',' | ';' | '"' | '\'' | '“' | '”' | '‘' | '’')
}

/// The tokens in `span` of `text`, each with its own span.
pub(super) fn tokens(text: &str, span: Range<usize>) -> Vec<(Token<'_>, Range<usize>)> {
    let mut found = Vec::new();
    let mut at = span.start;
    while let Some(first) = text[at..span.end].chars().next() {
        let rest = &text[at..span.end];
        let (token, length) = match first {
            '\n' | '\r' => (Some(Token::LineEnd), 1),
            '[' | '(' | '{' => (Some(Token::Open(first)), 1),
            ']' | ')' | '}' => (Some(Token::Close(first)), 1),
            '/' | '|' => (Some(Token::Divider), 1),
            '#' if starts_comment(&text[..at], rest) => {
                (None, rest.find(['\n', '\r']).unwrap_or(rest.len()))
            }
            _ if separates_cards(first) => (None, first.len_utf8()),
            _ => {
                let (token, length) = label(rest).unwrap_or_else(|| word(rest));
                (Some(token), length)
            }
        };
        found.extend(token.map(|token| (token, at..at + length)));
        at += length;
    }
    found
}

/// A spreadsheet's `#N/A` in the middle of a row must not hide the cards after it.
fn starts_comment(before: &str, rest: &str) -> bool {
    let starts_line = before.trim_end_matches([' ', '\t', '\u{feff}']).chars().next_back();
    matches!(starts_line, None | Some('\n' | '\r')) || rest[1..].chars().next().is_none_or(is_blank)
}

fn word(rest: &str) -> (Token<'_>, usize) {
    let ends_word =
        |&(at, c): &(usize, char)| at > 0 && (separates_cards(c) || PUNCTUATION.contains(&c));
    let length = rest.char_indices().find(ends_word).map_or(rest.len(), |(at, _)| at);
    match &rest[..length] {
        word if word.eq_ignore_ascii_case("vs") => (Token::Divider, length),
        word => (Token::Word(word), length),
    }
}

fn label(rest: &str) -> Option<(Token<'_>, usize)> {
    let names =
        |name: &&str| rest.get(..name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name));
    let after_name = &rest[["player ", "player", "p"].into_iter().find(names)?.len()..];
    let after_number = after_name.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = &after_name[..after_name.len() - after_number.len()];
    let after = after_number.strip_prefix(':').unwrap_or(after_number);
    let complete = after != after_number || after.starts_with(separates_cards);
    (complete && !number.is_empty()).then_some((Token::Label(number), rest.len() - after.len()))
}
