//! Tokens to hands: where one ends and the next begins.

use std::mem;

use super::names::Name;
use super::tokens::{Kind, Token};
use super::{names, pairs};
use crate::Error;
use crate::text::expected;

/// A hand as it is written.
#[derive(Default)]
pub struct Hand<'a> {
    pub words: Vec<Token<'a>>,
    /// The labels since the hand before. There can be several, as in `INFO: deck1 =`.
    pub labels: Vec<Token<'a>>,
    pub boundary: Boundary,
    /// Whether the hand has brackets of its own.
    pub is_list: bool,
    pub follows_divider: bool,
}

/// What sets a hand apart from the one before.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Boundary {
    #[default]
    Line,
    /// `depth` brackets are open around both hands.
    Brackets {
        depth: usize,
        starts_line: bool,
    },
    Divider,
    Label,
}

pub const A_HAND: &str = "a hand of cards";

/// What has come since the last word.
#[derive(Default)]
struct Gap<'a> {
    /// The hand that the next word starts, if the gap ends one.
    next: Hand<'a>,
    has_line_end: bool,
    /// The fewest brackets that were open at once, if any bracket has come.
    depth: Option<usize>,
    /// Whether a divider or a bracket has promised cards.
    owes_cards: bool,
    /// Whether the last label has had the rest of its line, and no bracket, after it.
    label_stands_alone: bool,
}

impl Gap<'_> {
    /// What the gap amounts to, if it ends a hand.
    fn boundary(&self, lines_continue: bool) -> Option<Boundary> {
        match self.depth {
            _ if !self.next.labels.is_empty() => Some(Boundary::Label),
            _ if self.next.follows_divider => Some(Boundary::Divider),
            Some(depth) => {
                Some(Boundary::Brackets { depth, starts_line: depth == 0 && self.has_line_end })
            }
            None => (self.has_line_end && !lines_continue).then_some(Boundary::Line),
        }
    }

    fn add_bracket(&mut self, depth: usize) {
        self.depth = Some(self.depth.map_or(depth, |least| least.min(depth)));
    }
}

/// Splits the tokens at dividers, at brackets, and at labels or else line ends outside brackets.
pub fn split<'a>(tokens: &[Token<'a>]) -> Result<Vec<Hand<'a>>, Error> {
    let mut hands: Vec<Hand> = Vec::new();
    let mut open: Vec<Token> = Vec::new();
    let mut gap = Gap::default();
    let mut is_labelled = false;
    for token in pairs::find(&names::find(tokens)?)? {
        let fail = |wanted| Err(token.blame(expected(wanted, token.text())));
        match token.kind {
            Kind::Word | Kind::Card(_) | Kind::Call | Kind::Mark => {
                let gap = mem::take(&mut gap);
                match (hands.last_mut(), gap.boundary(is_labelled || !open.is_empty())) {
                    (Some(hand), None) => hand.words.push(token),
                    (_, boundary) => {
                        let boundary = boundary.unwrap_or_default();
                        hands.push(Hand { words: vec![token], boundary, ..gap.next });
                    }
                }
            }
            Kind::Seat(_) | Kind::Name => {
                // A hand of labels alone is for `players` to refuse.
                if gap.label_stands_alone {
                    hands.push(Hand { boundary: Boundary::Label, ..mem::take(&mut gap.next) });
                }
                gap.next.labels.push(token);
                (gap.label_stands_alone, gap.next.is_list, is_labelled) = (false, false, true);
            }
            Kind::Divider if gap.owes_cards || hands.is_empty() => return fail(A_HAND),
            Kind::Divider => (gap.next.follows_divider, gap.owes_cards) = (true, true),
            Kind::Open => {
                gap.add_bracket(open.len());
                (gap.owes_cards, gap.next.is_list, gap.label_stands_alone) = (true, true, false);
                open.push(token);
            }
            Kind::Close if gap.owes_cards => return fail(A_HAND),
            Kind::Close if open.pop().is_some_and(|it| it.closer() == token.text()) => {
                gap.add_bracket(open.len())
            }
            Kind::Close => return fail("brackets that match"),
            Kind::LineEnd => {
                let is_last = |name: &Token| open.last().is_none_or(|it| it.start < name.start);
                gap.label_stands_alone =
                    gap.next.labels.last().is_some_and(|it| it.kind == Kind::Name && is_last(it));
                gap.has_line_end = true;
            }
        }
    }
    let wanted = match open.last() {
        Some(bracket) => format!("`{}`", bracket.closer()),
        None if gap.owes_cards => A_HAND.into(),
        None => {
            let last = Hand { boundary: Boundary::Label, ..gap.next };
            hands.extend(Some(last).filter(|hand| !hand.labels.is_empty()));
            return Ok(hands);
        }
    };
    let last = tokens.iter().rfind(|it| it.kind != Kind::LineEnd).unwrap_or(&tokens[0]);
    Err(last.blame_end(expected(&wanted, "")))
}

impl<'a> Hand<'a> {
    /// The hand's first token.
    pub fn start(&self) -> &Token<'a> {
        self.labels.first().unwrap_or_else(|| &self.words[0])
    }

    /// Whether the hand is a line with no label, bracket or divider.
    pub fn is_bare(&self) -> bool {
        self.boundary == Boundary::Line && self.labels.is_empty()
    }

    /// The `N` of a `Player N` before the hand.
    pub fn seat(&self) -> Option<u64> {
        self.labels.iter().find_map(Token::seat)
    }

    /// All the hand's labels as one name, unless it has a seat's number, which leaves no doubt.
    pub fn name(&self) -> Option<Name> {
        let (first, last) = (self.labels.first()?, self.labels.last()?);
        self.seat().is_none().then(|| Name::of(&first.through(last, Kind::Name)))
    }
}
