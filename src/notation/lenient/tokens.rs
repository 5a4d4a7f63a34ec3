//! Text to words and punctuation.

use std::ops::Range;

use super::{vocabulary, word};
use crate::text::{check_size, is_blank, number, quoted, unclear};
use crate::{Card, Error};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Word,
    /// A word of a program that leads into a bracket: the `deque` of `deque([2, 3])`.
    Call,
    /// `Player 1:` or `P1`, with its number.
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
    source: &'a str,
    pub start: usize,
    pub end: usize,
}

impl<'a> Token<'a> {
    pub fn text(&self) -> &'a str {
        &self.source[self.start..self.end]
    }

    /// One token that reaches from this one to the end of `last`.
    pub fn through(&self, last: &Self, kind: Kind) -> Self {
        Self { kind, end: last.end, ..*self }
    }

    /// The separators between this token and a later one.
    pub fn gap_to(&self, next: &Self) -> &'a str {
        &self.source[self.end..next.start]
    }

    pub fn is_followed_by(&self, c: char) -> bool {
        self.source[self.end..].starts_with(c)
    }

    /// What would end a spreadsheet's cell between this token and a later one, if anything would.
    pub fn border(&self, next: &Self) -> Option<char> {
        [';', ',', '\t'].into_iter().find(|&border| self.gap_to(next).contains(border))
    }

    /// The line that this token is the first on, and its offset.
    pub fn line(&self) -> (&'a str, usize) {
        let start = self.source[..self.start].rfind(LINE_ENDS).map_or(0, |end| end + 1);
        (self.source[start..].split(LINE_ENDS).next().unwrap_or_default(), start)
    }

    /// Whether this is one of the words, which have spaces between them.
    pub fn is_in(&self, words: &str) -> bool {
        vocabulary::has(words, self.text())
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
        self.kind == Kind::Word && self.text().chars().filter(|c| c.is_alphabetic()).count() >= 3
    }

    /// Whether this is no punctuation, nor the `s` of `Ann's`.
    pub fn is_word(&self) -> bool {
        let owner = self.source[..self.start].strip_suffix(['\'', '’']);
        matches!(self.kind, Kind::Word | Kind::Call | Kind::Seat(_))
            && !(self.text() == "s" && owner.is_some_and(|it| it.ends_with(char::is_alphanumeric)))
    }

    /// Whether this could be the `2` of `Hand 2`, or the `B` of `Team B`.
    pub fn is_numbering(&self) -> bool {
        let text = self.text().trim_start_matches('#');
        self.kind == Kind::Word && (text.len() == 1 || text.bytes().all(|it| it.is_ascii_digit()))
    }

    /// The bracket that closes this one.
    pub fn closer(&self) -> &'static str {
        match self.text() {
            "[" => "]",
            "(" => ")",
            _ => "}",
        }
    }

    pub fn blame(&self, error: Error) -> Error {
        error.at(self.source, self.start)
    }

    pub fn blame_end(&self, error: Error) -> Error {
        error.at(self.source, self.end)
    }

    pub fn refuse(&self, why: impl Into<String>) -> Error {
        self.blame(unclear(why))
    }

    /// An error that quotes this token and goes on to say what is wrong with it.
    pub fn doubt(&self, what: &str) -> Error {
        self.refuse(format!("{} {what}", quoted(self.text())))
    }
}

const PUNCTUATION: [char; 9] = ['[', '(', '{', ']', ')', '}', '/', '|', '+'];
const MARKS: [&str; 7] = [":=", "=>", "<-", "->", ":", "=", "："];
const LINE_ENDS: [char; 2] = ['\n', '\r'];
pub const QUOTES: [char; 7] = ['"', '\'', '`', '“', '”', '‘', '’'];

fn separates_cards(c: char) -> bool {
    is_blank(c) || matches!(c, ',' | ';') || QUOTES.contains(&c)
}

/// The tokens in `span` of `text`.
pub fn tokens(text: &str, span: Range<usize>) -> Vec<Token<'_>> {
    let mut found = Vec::new();
    let mut at = span.start;
    while let Some(first) = text[at..span.end].chars().next() {
        let rest = &text[at..span.end];
        let (kind, length) = match first {
            '\r' if rest.starts_with("\r\n") => (Kind::LineEnd, 2),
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

/// A text that is within the size limit, [without its comments](without_comments).
pub fn prepared(text: &str) -> Result<String, Error> {
    check_size(text)?;
    Ok(without_comments(text))
}

/// The text with spaces in place of its comments, so that all else keeps its offset.
pub fn without_comments(text: &str) -> String {
    let blank_out = |line: &str| {
        let content = line.trim_end_matches(LINE_ENDS);
        // The space keeps a spreadsheet's `#N/A` from hiding the cards after it.
        let comment = content.find("# ").or_else(|| content.strip_suffix('#').map(str::len));
        let is_excel_hint =
            content.trim_matches(is_blank).strip_prefix("sep=").is_some_and(|mark| mark.len() <= 1);
        let kept = if is_excel_hint { 0 } else { comment.unwrap_or(content.len()) };
        [&line[..kept], &" ".repeat(content.len() - kept), &line[content.len()..]].concat()
    };
    text.split_inclusive(LINE_ENDS).map(blank_out).collect()
}

fn mark(rest: &str) -> Option<(Kind, usize)> {
    MARKS.iter().find(|mark| rest.starts_with(**mark)).map(|mark| (Kind::Mark, mark.len()))
}

fn word(rest: &str) -> (Kind, usize) {
    let ends_word = |&(at, c): &(usize, char)| {
        let is_mark = || mark(&rest[at..]).is_some() && !is_inner_colon(rest, at);
        at > 0
            && !c.is_ascii_alphanumeric()
            && (separates_cards(c) || PUNCTUATION.contains(&c) || is_mark())
    };
    let length = rest.char_indices().find(ends_word).map_or(rest.len(), |(at, _)| at);
    let (word, after) = rest.split_at(length);
    // R writes a list as `c(2, 3)`, and Rust may write `&[2, 3]`.
    let could_be_code = || matches!(word, "c" | "&") || length >= 3 && !word::is_about_cards(word);
    let kind = if word.trim_end_matches('.').eq_ignore_ascii_case("vs") {
        Kind::Divider
    } else if after.starts_with(['[', '(', '{']) && could_be_code() {
        Kind::Call
    } else {
        Kind::Word
    };
    (kind, length)
}

/// Whether byte `at` is a colon that ends no name, as in `Suit::Hearts` and in the time `12:30`.
fn is_inner_colon(word: &str, at: usize) -> bool {
    match (&word.as_bytes()[..at], &word.as_bytes()[at..]) {
        (_, [b':', b':', ..]) | ([.., b':'], [b':', ..]) => true,
        ([first, .., last], [b':', tens, units, ..]) => {
            [first, last, tens, units].iter().all(|byte| byte.is_ascii_digit())
        }
        _ => false,
    }
}

fn seat(rest: &str) -> Option<(Kind, usize)> {
    let after = |name: &str| {
        rest.split_at_checked(name.len()).filter(|(start, _)| start.eq_ignore_ascii_case(name))
    };
    let after_name = match after("player") {
        Some((_, more)) => more.trim_start_matches(|c| is_blank(c) && !LINE_ENDS.contains(&c)),
        None => after("p")?.1,
    };
    let after_number = after_name.trim_start_matches(|c: char| c.is_ascii_digit());
    let number = number(&after_name[..after_name.len() - after_number.len()])?;
    let after = after_number.trim_start_matches('"').strip_prefix(':').unwrap_or(after_number);
    let complete = after != after_number
        || after.chars().next().is_none_or(|c| separates_cards(c) || c == '|');
    complete.then_some((Kind::Seat(number), rest.len() - after.len()))
}
