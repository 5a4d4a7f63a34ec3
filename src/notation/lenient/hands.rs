//! Tokens to hands: where one ends and the next begins.

use std::cmp::Reverse;
use std::mem;

use super::names::{self, Name};
use super::pairs;
use super::tokens::{Kind, Token};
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

/// What sets a hand apart from the one before. Of several, the last kind counts.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Boundary {
    #[default]
    None,
    Line,
    /// So many brackets are open around both hands.
    Brackets(Reverse<usize>),
    BracketsAndLine,
    Divider,
    Label,
}

pub const A_HAND: &str = "a hand of cards";

/// Splits the tokens at dividers, at brackets, and at labels or else line ends outside brackets.
pub fn split<'a>(tokens: &[Token<'a>]) -> Result<Vec<Hand<'a>>, Error> {
    let (mut hands, mut next) = (Vec::<Hand>::new(), Hand::default());
    let (mut open, mut is_labelled) = (Vec::<Token>::new(), false);
    let tokens = pairs::find(&names::find(tokens)?)?;
    for (at, &token) in tokens.iter().enumerate() {
        let fail = |wanted| Err(token.blame(expected(wanted, token.text())));
        let owes_cards = next.follows_divider || next.is_list;
        let boundary = match token.kind {
            Kind::Word | Kind::Card(_) | Kind::Call | Kind::Mark => {
                match hands.last_mut().filter(|_| next.boundary == Boundary::None) {
                    Some(hand) => hand.words.push(token),
                    None => hands.push(Hand { words: vec![token], ..mem::take(&mut next) }),
                }
                Boundary::None
            }
            Kind::Seat(_) | Kind::Name => {
                // A label alone on its line, above another, is a hand for `players` to refuse.
                if !next.labels.is_empty() && !next.is_list && tokens[at - 1].kind == Kind::LineEnd
                {
                    hands.push(mem::take(&mut next));
                }
                next.labels.push(token);
                (next.is_list, is_labelled) = (false, true);
                Boundary::Label
            }
            Kind::Divider | Kind::Close if owes_cards || hands.is_empty() => return fail(A_HAND),
            Kind::Divider => {
                next.follows_divider = true;
                Boundary::Divider
            }
            Kind::Open => {
                next.is_list = true;
                open.push(token);
                Boundary::Brackets(Reverse(open.len() - 1))
            }
            Kind::Close if open.pop().is_some_and(|it| token.closes(&it)) => {
                Boundary::Brackets(Reverse(open.len()))
            }
            Kind::Close => return fail("brackets that match"),
            Kind::LineEnd if is_labelled || !open.is_empty() => Boundary::None,
            Kind::LineEnd if next.boundary > Boundary::Line => Boundary::BracketsAndLine,
            Kind::LineEnd => Boundary::Line,
        };
        next.boundary = next.boundary.max(boundary);
    }
    let divider = tokens.iter().rfind(|it| it.kind == Kind::Divider && next.follows_divider);
    if let Some(token) = open.last().or(divider) {
        return Err(token.doubt("is left open: expected a hand of cards, and brackets that match"));
    }
    hands.extend(Some(next).filter(|hand| !hand.labels.is_empty()));
    Ok(hands)
}

impl<'a> Hand<'a> {
    /// The hand's first token.
    pub fn start(&self) -> &Token<'a> {
        self.labels.first().unwrap_or_else(|| &self.words[0])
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
