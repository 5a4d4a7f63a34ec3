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
    Heading {
        numbers_a_game: bool,
    },
    /// A remark, which may even stand inside a deal.
    Note,
    /// Other words, which may only stand above all the hands.
    Title,
    Header(Header<'a, 'b>),
    /// `Ann,Q,4`, above others like it.
    NamedRow,
    /// Every other line. If it is in doubt, the word that is no card will be refused.
    Hands,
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
        if table::has_named_rows(self, below) {
            return Role::NamedRow;
        } else if let Some(header) = Header::find(self, below) {
            return Role::Header(header);
        }
        let role = match self.heading() {
            // Words after `Note:` are a remark, whatever cards they speak of.
            Some(Role::Note) => return Role::Note,
            Some(heading) => heading,
            None if self.is_rule() => Role::Rule,
            None if self.is_title(below) => Role::Title,
            None => return Role::Hands,
        };
        if looks_like_a_hand(self.tokens, self.stands_apart(below)) { Role::Hands } else { role }
    }

    /// Whether the line is unlikely to be the first of the named hands below it.
    fn stands_apart(&self, below: &[Self]) -> bool {
        let [next, rest @ ..] = below else { return false };
        // A blank line sets nothing apart in a text that has one after every line.
        let is_double_spaced = next.has_blank_below && !rest.is_empty();
        let is_named = next.has_label() || table::has_named_rows(next, rest);
        self.has_blank_below && !is_double_spaced || !is_named || next.tokens[0].seat() == Some(1)
    }

    fn is_rule(&self) -> bool {
        let content = self.text.trim_matches(is_blank);
        content.len() >= 3 && content.chars().all(|c| "-=*_~#".contains(c))
            || content.strip_prefix("```").is_some_and(|name| name.chars().all(char::is_alphabetic))
    }

    fn heading(&self) -> Option<Role<'a, 'b>> {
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
            word if word.is_in("note notes source title") => Some(Role::Note),
            _ => {
                Some(Role::Heading { numbers_a_game: is_numbered && word.is_in("case deal game") })
            }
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
        let could_head =
            next.words() >= 2 && !self.has(Kind::Divider) && self.widths().contains(&next.words());
        let is_plain = !self.has(Kind::Open) && !self.has(Kind::Divider);
        // `Ann,` above `Bob,9,3` is a row without its cards.
        let is_name = self.tokens.len() <= 2
            && self.count(|it| it.text().starts_with(char::is_lowercase)) == 0;
        if is_name && self.text.contains([',', ';', '\t']) && table::has_named_rows(next, rest) {
            return false;
        }
        next.has_label()
            || Header::find(next, rest).is_some()
            || (self.has_blank_below || !could_head)
                && (cards == 0
                    || is_plain && prose >= cards && (self.has_blank_below || prose >= 2))
    }

    /// How many columns the line could head. `Ann Bob`, `Mary Ann   Bob` and `Hand 1 Hand 2` all
    /// have a part for each card of `Q 9`.
    pub fn widths(&self) -> [usize; 3] {
        let is_wide = |pair: &&[Token]| pair[0].gap_to(&pair[1]).starts_with("  ");
        let wide_gaps = self.tokens.windows(2).filter(is_wide).count();
        [self.words(), wide_gaps + 1, self.count(|it| it.text() == self.tokens[0].text())]
    }

    /// `Ann Bob Cy` or `ann bob cy`, but not `Our three deals`.
    pub fn could_be_names(&self) -> bool {
        let all_start =
            |case: fn(char) -> bool| self.count(|it| it.text().starts_with(case)) == self.words();
        all_start(char::is_uppercase) || all_start(char::is_lowercase)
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
