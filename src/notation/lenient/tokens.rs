//! Text to words and punctuation.

use super::vocabulary::has;
use super::word;
use crate::text::{
    around, check_size, has_char, is_blank, is_letter, number, quoted, trimmed, unclear,
};
use crate::{Card, Error};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Word,
    /// A word of a program that leads into a bracket: the `deque` of `deque([2, 3])`.
    Call,
    /// `Player 1` or `P1`, with its number.
    Seat(u64),
    /// What ends a name: `:`, `=` or an arrow.
    Mark,
    Open,
    Close,
    /// `/`, `|` or `vs`.
    Divider,
    LineEnd,
    /// A player's name and its mark, which `names` makes of several tokens.
    Name,
    /// A rank and a suit, which `pairs` makes of several tokens.
    Card(Card),
}

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub kind: Kind,
    /// The whole text, so that a token can say where a fault lies.
    pub source: &'a str,
    pub start: usize,
    pub end: usize,
}

impl<'a> Token<'a> {
    #[inline(never)]
    pub fn text(&self) -> &'a str {
        &self.source[self.start..self.end]
    }

    /// One token that reaches from this one to the end of `last`.
    pub fn through(&self, last: &Self, kind: Kind) -> Self {
        Self { kind, end: last.end, ..*self }
    }

    /// What would end a spreadsheet's cell between this token and a later one, if anything would.
    pub fn border(&self, next: &Self) -> Option<char> {
        [';', ',', '\t'].into_iter().find(|&it| has_char(&self.source[self.end..next.start], it))
    }

    /// Whether this is one of the words, which have spaces between them.
    pub fn is_in(&self, words: &str) -> bool {
        has(words, self.text())
    }

    pub fn seat(&self) -> Option<u64> {
        if let Kind::Seat(number) = self.kind { Some(number) } else { None }
    }

    /// Whether this is a seat's label, or the mark after a name.
    pub fn is_label(&self) -> bool {
        matches!(self.kind, Kind::Mark | Kind::Seat(_))
    }

    pub fn is_about_cards(&self) -> bool {
        self.kind == Kind::Word && word::is_about_cards(self.text())
    }

    /// Whether this is a word of ordinary language, which a slip in typing a short card is not.
    pub fn is_prose(&self) -> bool {
        self.is_spelled_out() && !self.is_about_cards()
    }

    pub fn is_spelled_out(&self) -> bool {
        self.kind == Kind::Word && self.text().matches(is_letter).count() >= 3
    }

    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Word | Kind::Call | Kind::Seat(_))
    }

    /// Whether this could be the `2` of `Hand 2`, or the `B` of `Team B`.
    pub fn is_numbering(&self) -> bool {
        let text = self.text().trim_start_matches('#');
        self.kind == Kind::Word && (text.len() == 1 || text.bytes().all(|it| it.is_ascii_digit()))
    }

    pub fn closes(&self, open: &Self) -> bool {
        matches!([open.text(), self.text()], ["[", "]"] | ["(", ")"] | ["{", "}"])
    }

    pub fn blame(&self, error: Error) -> Error {
        error.at(self.source, self.start)
    }

    #[cold]
    pub fn refuse(&self, why: &str) -> Error {
        self.blame(unclear(why))
    }

    /// An error that quotes this token and goes on to say what is wrong with it.
    #[cold]
    pub fn doubt(&self, what: &str) -> Error {
        self.refuse(&format!("{} {what}", quoted(self.text())))
    }
}

const MARKS: [&str; 7] = [":=", "=>", "<-", "->", ":", "=", "："];
pub const LINE_ENDS: [char; 2] = ['\n', '\r'];
pub const QUOTES: [char; 7] = ['"', '\'', '`', '“', '”', '‘', '’'];

fn separates_cards(c: char) -> bool {
    is_blank(c) || matches!(c, ',' | ';') || QUOTES.contains(&c)
}

/// The tokens of `text` from byte `at` on.
pub fn tokens(text: &str, mut at: usize) -> Vec<Token<'_>> {
    let mut found = Vec::new();
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let (kind, length) = match first {
            '\n' | '\r' => (Kind::LineEnd, 1),
            '[' | '(' | '{' => (Kind::Open, 1),
            ']' | ')' | '}' => (Kind::Close, 1),
            '/' | '|' => (Kind::Divider, 1),
            '+' => (Kind::Word, 1),
            _ if separates_cards(first) => {
                at += first.len_utf8();
                continue;
            }
            _ => mark(rest).or_else(|| seat(rest)).unwrap_or_else(|| word(rest)),
        };
        found.push(Token { kind, source: text, start: at, end: at + length });
        at += length;
    }
    found
}

/// The text with spaces in place of its comments and of Excel's `sep=;`, so that all else keeps its
/// offset.
pub fn without_comments(text: &str) -> Result<String, Error> {
    check_size(text)?;
    let mut cleared = String::with_capacity(text.len());
    for line in text.split_inclusive(LINE_ENDS) {
        let content = line.trim_end_matches(LINE_ENDS);
        let kept = match around(content, "# ") {
            _ if trimmed(content).len() <= 5 && around(content, "sep=").is_some() => "",
            // The space keeps a spreadsheet's `#N/A` from hiding the cards after it.
            Some((before, _)) => before,
            None => content.strip_suffix('#').unwrap_or(content),
        };
        cleared.extend([kept, &" ".repeat(content.len() - kept.len()), &line[content.len()..]]);
    }
    Ok(cleared)
}

fn mark(rest: &str) -> Option<(Kind, usize)> {
    MARKS.iter().find(|mark| rest.starts_with(**mark)).map(|mark| (Kind::Mark, mark.len()))
}

fn word(rest: &str) -> (Kind, usize) {
    let ends_word = |&(at, c): &(usize, char)| {
        let is_end = separates_cards(c) || has_char("[({})]/|+", c) || mark(&rest[at..]).is_some();
        at > 0 && is_end && !is_inside_word(rest, at)
    };
    let length = rest.char_indices().filter(|it| !it.1.is_ascii_alphanumeric()).find(ends_word);
    let length = length.map_or(rest.len(), |(at, _)| at);
    let (word, after) = rest.split_at(length);
    // R writes a list as `c(2, 3)`, and Rust may write `&[2, 3]`.
    let could_be_code = || matches!(word, "c" | "&") || length >= 3 && !word::is_about_cards(word);
    match word {
        _ if has("vs vs.", word) => (Kind::Divider, length),
        _ if after.starts_with(['[', '(', '{']) && could_be_code() => (Kind::Call, length),
        _ => (Kind::Word, length),
    }
}

/// Whether the punctuation at byte `at` ends no word: `Ann's`, `std::vector`, `12:30` and `2:8`.
fn is_inside_word(word: &str, at: usize) -> bool {
    match word.as_bytes().split_at(at) {
        (_, [b':', b':', ..]) | ([.., b':'], [b':', ..]) => true,
        ([first, ..], [b':', next, ..]) => first.is_ascii_digit() && next.is_ascii_digit(),
        _ => word[at..].starts_with("'s ") || word[at..].starts_with("’s "),
    }
}

fn seat(rest: &str) -> Option<(Kind, usize)> {
    let after_name = match rest.split_at_checked("player".len()) {
        Some((name, more)) if has("player", name) => more.trim_start_matches([' ', '\u{a0}']),
        _ => rest.strip_prefix(['p', 'P'])?,
    };
    let word = after_name[..word(after_name).1].split(':').next()?;
    let digits = word.split(['\'', '’']).next()?;
    Some((Kind::Seat(number(digits)?), rest.len() - after_name.len() + word.len()))
}

/// Whether the tokens have as many opening brackets as closing ones.
pub fn is_balanced(tokens: &[Token]) -> bool {
    let count = |kind| tokens.iter().filter(|it| it.kind == kind).count();
    count(Kind::Open) == count(Kind::Close)
}
