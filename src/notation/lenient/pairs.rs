//! Cards that take several tokens: `Queen of Clubs`, `♠ Q`, `("Heart", 4)` and `Card(12)`.

use super::tokens::{Kind, Token};
use super::vocabulary::{COMPUTING, HOLDERS, has};
use super::word::{self, A_CARD, lone_suit};
use crate::text::{expected, is_blank, number, quoted};
use crate::{Error, Suit};

const COMPUTES: &str = "could stand for other cards than it shows: write out the cards themselves";

/// Puts one token in place of each such card, and drops the code around a list.
pub fn find<'a>(tokens: &[Token<'a>]) -> Result<Vec<Token<'a>>, Error> {
    let mut kept = Vec::with_capacity(tokens.len());
    let mut rest = tokens;
    while let [first, after @ ..] = rest {
        let starts_line = kept.last().is_none_or(|it: &Token| it.kind == Kind::LineEnd);
        check_computed(kept.last(), rest)?;
        let (token, used) = match (bracketed(rest)?, code(rest)) {
            _ if starts_line && after.first().is_some_and(|next| is_bullet(first, next)) => {
                (None, 1)
            }
            (Some((card, used)), _) => (Some(card), used),
            (None, 0) => (Some(*first), 1),
            (None, used) => check_wrapper(&rest[..=used]).map(|()| (None, used))?,
        };
        kept.extend(token);
        rest = &rest[used..];
    }
    let mut found = Vec::with_capacity(kept.len());
    for run in kept.chunk_by(|one, next| one.kind == Kind::Word && next.kind == Kind::Word) {
        found.extend(side_by_side(with_of(run)?)?);
    }
    Ok(found)
}

/// Whether a line starts as an item of a list does. A `-` with no cards after it is an empty hand.
fn is_bullet(first: &Token, next: &Token) -> bool {
    first.is_in("- * •") && (next.kind == Kind::Open || next.is_about_cards())
}

/// Refuses lists that a program would make longer than they look: `vec![14; 4]` and `c(2:8)`.
fn check_computed(before: Option<&Token>, tokens: &[Token]) -> Result<(), Error> {
    let is_number = |text: &str| number(text).is_some();
    let is_assigned =
        before.is_some_and(|it| it.kind == Kind::Name) || tokens[0].kind == Kind::Call;
    let [first, second, third, rest @ ..] = &tokens[usize::from(tokens[0].kind == Kind::Call)..]
    else {
        return Ok(());
    };
    let is_pair = first.text() == "[" && rest.first().is_some_and(|it| it.text() == "]");
    if is_assigned && is_pair && second.border(third) == Some(';') && is_number(third.text()) {
        return Err(first.through(&rest[0], Kind::Word).doubt(COMPUTES));
    }
    // The `2:` has been taken for a name, as it rightly is in `1:5 9 2:4 8` and `{1:5, 2:4}`.
    let starts_list = first.kind == Kind::Name || first.is_in("( [");
    let is_range =
        second.text().strip_suffix(':').is_some_and(is_number) && second.end == third.start;
    if starts_list && is_range && is_number(third.text()) {
        return Err(second.through(third, Kind::Word).doubt(COMPUTES));
    }
    Ok(())
}

/// Refuses a word before a bracket, unless it only holds the list: `deque`, `np.array`, `List.of`,
/// or any type before `{`. The last of the tokens is the one after the code.
fn check_wrapper(code: &[Token]) -> Result<(), Error> {
    let [call, open] = code else { return Ok(()) };
    let path = call.text().split('<').next().unwrap_or_default();
    let name = path.rsplit(['.', ':']).find(|part| !has("of from new ", part)).unwrap_or_default();
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_').to_lowercase();
    let is_type = name.starts_with(char::is_uppercase) || open.text() == "{";
    let computes = COMPUTING.split(' ').any(|verb| stem.contains(verb));
    if call.kind != Kind::Call || has(HOLDERS, &stem) || is_type && !computes {
        return Ok(());
    }
    Err(call.doubt(COMPUTES))
}

/// How many tokens at the start are a program's way of introducing a list.
fn code(tokens: &[Token]) -> usize {
    let kind = |at: usize| tokens.get(at).map(|token| token.kind);
    let has_empty_brackets = |at| (kind(at), kind(at + 1)) == (Some(Kind::Open), Some(Kind::Close));
    match kind(0) {
        // Java's `new int[] {`, and Go's `[]int{`.
        Some(Kind::Word) if tokens[0].text() == "new" && kind(1) == Some(Kind::Call) => 1,
        Some(Kind::Call) if has_empty_brackets(1) && kind(3) == Some(Kind::Open) => 3,
        Some(Kind::Call) => 1,
        _ if has_empty_brackets(0)
            && kind(2) == Some(Kind::Call)
            && tokens[1].end == tokens[2].start =>
        {
            2
        }
        _ => 0,
    }
}

/// The card in the brackets at the start, if that is all they hold, and how many tokens it takes.
fn bracketed<'a>(tokens: &[Token<'a>]) -> Result<Option<(Token<'a>, usize)>, Error> {
    let is_constructor =
        tokens[0].kind == Kind::Call && tokens[0].text().to_ascii_lowercase().ends_with("card");
    let [open, inside @ ..] = &tokens[usize::from(is_constructor)..] else { return Ok(None) };
    if open.kind != Kind::Open {
        return Ok(None);
    }
    let length =
        inside.iter().take_while(|it| matches!(it.kind, Kind::Word | Kind::LineEnd)).count();
    if inside.get(length).is_none_or(|close| open.closer() != close.text()) {
        return Ok(None);
    }
    let words: Vec<_> = inside[..length].iter().filter(|it| it.kind == Kind::Word).collect();
    let card = match words[..] {
        [only] if is_constructor => Some(*only),
        [first, second] => pair(first, second)?,
        _ => None,
    };
    Ok(card.map(|card| (card, usize::from(is_constructor) + length + 2)))
}

/// The card that two words make, whichever is the suit.
fn pair<'a>(first: &Token<'a>, second: &Token<'a>) -> Result<Option<Token<'a>>, Error> {
    match (lone_suit(first.text()), lone_suit(second.text())) {
        (Some(suit), None) => card(first, second, second, suit).map(Some),
        (None, Some(suit)) => card(first, second, first, suit).map(Some),
        _ => Ok(None),
    }
}

fn card<'a>(
    first: &Token<'a>,
    last: &Token<'a>,
    rank: &Token,
    suit: Suit,
) -> Result<Token<'a>, Error> {
    let card = word::with_suit(rank.text(), suit)
        .unwrap_or_else(|| Err(expected("a rank such as 7, 10 or Q with the suit", rank.text())));
    Ok(first.through(last, Kind::Card(card.map_err(|error| rank.blame(error))?)))
}

/// Joins each `Queen of Clubs`.
fn with_of<'a>(mut words: &[Token<'a>]) -> Result<Vec<Token<'a>>, Error> {
    let mut joined: Vec<Token> = Vec::with_capacity(words.len());
    while let [first, rest @ ..] = words {
        words = rest;
        let (last, after) = match rest {
            [of, last, after @ ..] if of.is_in("of") => (last, after),
            _ => {
                joined.push(*first);
                continue;
            }
        };
        let not_a_suit = || last.blame(expected("a suit such as Clubs", last.text()));
        let card = card(first, last, first, lone_suit(last.text()).ok_or_else(not_a_suit)?)?;
        if let Some(article) = joined.last().filter(|it| it.text() == "a")
            && article.gap_to(first).chars().all(is_blank)
        {
            return Err(
                article.doubt("could be an ace or a mere word: write `Ace`, or leave it out")
            );
        }
        while joined.pop_if(|it| it.is_in("the and")).is_some() {}
        joined.push(card);
        words = after;
    }
    Ok(joined)
}

/// Joins `Q ♠ 4 ♣` or `♠ Q ♣ 4`. If any suit stands apart, every rank must have one on the same
/// side, since `Q ♠ 4` and `♠ Q 4` leave it open which cards are spades.
fn side_by_side(words: Vec<Token<'_>>) -> Result<Vec<Token<'_>>, Error> {
    let is_suit = |it: &Token| it.kind == Kind::Word && lone_suit(it.text()).is_some();
    if !words.iter().any(is_suit) {
        return Ok(words);
    }
    let is_whole = |it: &Token| {
        let has_suit = |cards: Vec<crate::Card>| cards[0].suit().is_some();
        it.kind != Kind::Word
            || it.is_in("joker rest + -")
            || word::read(it.text(), false).is_ok_and(has_suit)
    };
    let mut joined = Vec::new();
    let mut suit_first = None;
    let mut words = words.iter();
    while let Some(first) = words.next() {
        if is_whole(first) {
            joined.push(*first);
            continue;
        }
        let is_in_step = *suit_first.get_or_insert(is_suit(first)) == is_suit(first);
        let second = words.next().filter(|second| is_in_step && !is_whole(second));
        let card = second.map(|second| pair(first, second)).transpose()?.flatten();
        joined.push(card.ok_or_else(|| unpaired(first))?);
    }
    Ok(joined)
}

fn unpaired(token: &Token) -> Error {
    if !token.is_about_cards() {
        return token.blame(expected(A_CARD, token.text()));
    }
    token.refuse(format!("suits stand apart from their ranks here, and {} has no partner: write each card as one word, such as `QS`", quoted(token.text())))
}
