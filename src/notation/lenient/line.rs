//! What a line is. One deal and a file of many both ask [`Line::role`].

use super::skipped::looks_like_a_hand;
use super::table::{self, Header};
use super::tokens::{Kind, Token};
use super::vocabulary::{HEADINGS, PLACES};
use crate::text::{is_blank, number};

/// A line that has something on it.
pub struct Line<'a, 'b> {
    pub tokens: &'b [Token<'a>],
    /// The whole line, with any separators at its ends, and the offset at which it starts.
    pub text: &'a str,
    pub start: usize,
    has_blank_below: bool,
}

pub enum Role<'a, 'b> {
    /// `-----`, or Markdown's way to start a block: "```csv".
    Rule,
    /// `Game 3` or `Date: 3 May`, which may stand between deals too.
    Heading(Topic),
    /// Other words, which may only stand above all the hands.
    Title,
    Header(Header<'a, 'b>),
    /// `Ann,Q,4`, above others like it.
    NamedRow,
    /// Every other line. If it is in doubt, the word that is no card will be refused.
    Hands,
}

#[derive(PartialEq)]
pub enum Topic {
    OneGame,
    /// A remark, which does not end a deal.
    Note,
    Other,
}

pub fn lines<'a, 'b>(tokens: &'b [Token<'a>]) -> Vec<Line<'a, 'b>> {
    let mut lines: Vec<Line> = Vec::new();
    for tokens in tokens.split(|it| it.kind == Kind::LineEnd) {
        if let Some((text, start)) = tokens.first().map(Token::line) {
            lines.push(Line { tokens, text, start, has_blank_below: false });
        } else if let Some(above) = lines.last_mut() {
            above.has_blank_below = true;
        }
    }
    lines
}

impl<'a, 'b> Line<'a, 'b> {
    /// `below` is empty where the next lines are not known yet.
    pub fn role(&self, below: &[Self]) -> Role<'a, 'b> {
        let role = if table::has_named_rows(self, below) {
            return Role::NamedRow;
        } else if let Some(header) = Header::find(self, below) {
            return Role::Header(header);
        } else if self.is_rule() {
            Role::Rule
        } else if let Some(topic) = self.heading() {
            Role::Heading(topic)
        } else if self.is_title(below) {
            Role::Title
        } else {
            return Role::Hands;
        };
        // A blank line sets nothing apart in a text that has one after every line.
        let is_double_spaced = below.len() > 1 && below[0].has_blank_below;
        // No hand stands above player 1's, or above a header.
        let is_above_all = below.split_first().is_some_and(|(next, rest)| {
            next.tokens[0].seat() == Some(1) || Header::find(next, rest).is_some()
        });
        let stands_apart = self.has_blank_below && !is_double_spaced || is_above_all;
        if looks_like_a_hand(self.tokens, stands_apart) { Role::Hands } else { role }
    }

    fn is_rule(&self) -> bool {
        let content = self.text.trim_matches(is_blank);
        content.len() >= 3 && content.chars().all(|c| "-=*_~#".contains(c))
            || content.strip_prefix("```").is_some_and(|name| name.chars().all(char::is_alphabetic))
    }

    fn heading(&self) -> Option<Topic> {
        let first = self.tokens.iter().position(|it| it.text().contains(char::is_alphanumeric))?;
        let (word, after) = self.tokens[first..].split_first()?;
        if !word.is_in(HEADINGS) || self.has(Kind::Open) || self.has(Kind::Divider) {
            return None;
        }
        let is_numbered = after.first().is_some_and(Token::is_numbering);
        // `Game,Ann,Bob` is a header, without which the numbers of its games would be cards.
        let is_next_cell = |next: &Token| next.is_word() && !word.gap_to(next).ends_with(' ');
        let heads_column =
            word.is_in(PLACES) && !is_numbered && after.first().is_some_and(is_next_cell);
        let rest = after.rsplit(Token::is_label).next()?;
        let cards: Vec<_> = rest.iter().filter(|it| it.is_about_cards()).collect();
        let has_only_its_number =
            cards.len() < 2 && cards.iter().all(|it| number(it.text()).is_some());
        match word {
            _ if heads_column || !has_only_its_number && !rest.iter().any(Token::is_prose) => None,
            word if word.is_in("case deal game") && is_numbered => Some(Topic::OneGame),
            word if word.is_in("note notes") => Some(Topic::Note),
            _ => Some(Topic::Other),
        }
    }

    /// A line needs more prose to be a title the more cards it has, and the less is known of the
    /// lines below it.
    fn is_title(&self, below: &[Self]) -> bool {
        let prose = self.count(Token::is_prose);
        let is_balanced =
            self.count(|it| it.kind == Kind::Open) == self.count(|it| it.kind == Kind::Close);
        let goes_on = self.tokens.last().is_some_and(|it| it.kind == Kind::Divider) && prose == 1;
        if prose == 0 && !self.is_date() || self.has_label() || !is_balanced || goes_on {
            return false;
        }
        let [next, rest @ ..] = below else {
            let has_cells = self.tokens.windows(2).any(|pair| pair[0].border(&pair[1]).is_some());
            return self.words() >= 3 && 2 * prose > self.words() && !has_cells;
        };
        let cards = self.count(Token::is_about_cards);
        let is_plain = !self.has(Kind::Open) && !self.has(Kind::Divider);
        // `Ann,` above `Bob,9,3` is a row without its cards.
        let is_name = self.tokens.len() <= 2
            && self.count(|it| it.text().starts_with(char::is_lowercase)) == 0;
        if is_name && self.text.contains([',', ';', '\t']) && table::has_named_rows(next, rest) {
            return false;
        }
        next.has_label()
            || Header::find(next, rest).is_some()
            || (self.has_blank_below || !self.could_head(next.words()))
                && (cards == 0
                    || is_plain && prose >= cards && (self.has_blank_below || prose >= 2))
    }

    /// Whether the line has a part for each column, as `Ann Bob`, `Mary Ann   Bob` and
    /// `Hand 1 Hand 2` have above `Q 9`.
    fn could_head(&self, columns: usize) -> bool {
        let is_wide = |pair: &&[Token]| pair[0].gap_to(&pair[1]).starts_with("  ");
        let wide_gaps = self.tokens.windows(2).filter(is_wide).count();
        let repeats = self.count(|it| it.text() == self.tokens[0].text());
        columns >= 2
            && !self.has(Kind::Divider)
            && [self.words(), wide_gaps + 1, repeats].contains(&columns)
    }

    /// Whether the line starts as `2024-05-03` or `3.5.2024` does.
    fn is_date(&self) -> bool {
        let parts: Vec<_> = self.tokens[0].text().split(['-', '.']).collect();
        parts.len() == 3
            && parts.iter().any(|part| part.len() == 4)
            && parts.iter().all(|part| number(part).is_some())
    }

    pub fn has_label(&self) -> bool {
        self.tokens.iter().any(Token::is_label)
    }

    fn has(&self, kind: Kind) -> bool {
        self.tokens.iter().any(|it| it.kind == kind)
    }

    fn words(&self) -> usize {
        self.count(|it| it.kind == Kind::Word)
    }

    fn count(&self, is_counted: impl Fn(&Token<'a>) -> bool) -> usize {
        self.tokens.iter().filter(|it| is_counted(it)).count()
    }
}
