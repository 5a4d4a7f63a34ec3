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

const PUNCTUATION: [char; 8] = ['[', '(', '{', ']', ')', '}', '/', '|'];

fn separates_cards(c: char) -> bool {
    is_blank(c) || matches!(c, ',' | ';' | '"' | '\'' | '`' | '“' | '”' | '‘' | '’')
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

/// The text with spaces in place of its comments, so that all else keeps its offset.
pub(super) fn without_comments(text: &str) -> String {
    let blank_out = |line: &str| {
        let content = line.trim_end_matches(['\n', '\r']);
        // The space keeps a spreadsheet's `#N/A` from hiding the cards after it.
        let comment = content.find("# ").or_else(|| content.strip_suffix('#').map(str::len));
        let is_excel_hint =
            content.trim_matches(is_blank).strip_prefix("sep=").is_some_and(|mark| mark.len() <= 1);
        let kept = if is_excel_hint { 0 } else { comment.unwrap_or(content.len()) };
        [&line[..kept], &" ".repeat(content.len() - kept), &line[content.len()..]].concat()
    };
    text.split_inclusive(['\n', '\r']).map(blank_out).collect()
}

fn word(rest: &str) -> (Token<'_>, usize) {
    let ends_word =
        |&(at, c): &(usize, char)| at > 0 && (separates_cards(c) || PUNCTUATION.contains(&c));
    let length = rest.char_indices().find(ends_word).map_or(rest.len(), |(at, _)| at);
    match &rest[..length] {
        word if word.trim_end_matches('.').eq_ignore_ascii_case("vs") => (Token::Divider, length),
        word => (Token::Word(word), length),
    }
}

fn label(rest: &str) -> Option<(Token<'_>, usize)> {
    let names =
        |name: &&str| rest.get(..name.len()).is_some_and(|it| it.eq_ignore_ascii_case(name));
    let after_name = &rest[["player ", "player", "p"].into_iter().find(names)?.len()..];
    let after_number = after_name.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = &after_name[..after_name.len() - after_number.len()];
    let after = after_number.trim_start_matches('"').strip_prefix(':').unwrap_or(after_number);
    let complete = after != after_number || after.starts_with(separates_cards);
    (complete && !number.is_empty()).then_some((Token::Label(number), rest.len() - after.len()))
}
