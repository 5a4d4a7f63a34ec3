//! Cards that take several tokens: `Queen of Clubs`, `♠ Q` and `("Heart", 4)`.

use super::tokens::{Kind, Token};
use super::vocabulary::{HOLDERS, has};
use super::word::{self, lone_suit};
use crate::Error;
use crate::text::expected;

const COMPUTES: &str = "could stand for other cards than it shows: write out the cards themselves";
const UNPAIRED: &str = "is no whole card, and suits stand apart from their ranks here: write each card as one word, such as `QS`";

/// Puts one token in place of each such card, and drops the code around a list.
pub fn find<'a>(tokens: &[Token<'a>]) -> Result<Vec<Token<'a>>, Error> {
    let mut kept = Vec::with_capacity(tokens.len());
    let (mut rest, mut is_code) = (tokens, false);
    while let [first, after @ ..] = rest {
        let is_constructor = first.kind == Kind::Call && first.is_in("card");
        let tokens = &rest[usize::from(is_constructor)..];
        let inside = tokens.iter().zip(1..).filter(|(it, _)| it.kind != Kind::LineEnd).take(4);
        if tokens[0].kind == Kind::Open
            && let [(open, _), (one, _), (other, _), (close, end)] = Vec::from_iter(inside)[..]
            && close.closes(open)
        {
            if let Some(card) = pair(one, other)? {
                kept.push(card);
                rest = &tokens[end..];
                continue;
            } else if is_code && open.text() == "[" && one.border(other) == Some(';') {
                // Rust's `[14; 4]`.
                return Err(open.through(close, Kind::Word).doubt(COMPUTES));
            }
        }
        (rest, is_code) = (after, matches!(first.kind, Kind::Call | Kind::Name));
        match (first.kind, after) {
            // Java's `new int[] {`.
            (_, [next, ..]) if first.text() == "new" && next.kind == Kind::Call => {}
            (Kind::Call, [_, close, ..]) if close.text() == "]" => rest = &after[2..],
            (Kind::Call, [open, ..]) if open.text() == "{" || only_holds(first) => {}
            (Kind::Call, _) => return Err(first.doubt(COMPUTES)),
            (_, [next, ..]) if first.is_in("of") && lone_suit(next.text()).is_some() => {}
            _ => kept.push(*first),
        }
    }
    let runs = kept.chunk_by(|one, next| one.kind == Kind::Word && next.kind == Kind::Word);
    Ok(runs.map(side_by_side).collect::<Result<Vec<_>, _>>()?.concat())
}

/// Whether a call leaves its list as it is: `deque`, `np.array`, `ArrayList<>`.
fn only_holds(call: &Token) -> bool {
    let path = call.text().split('<').next().unwrap_or_default();
    has(HOLDERS, path.rsplit(['.', ':']).next().unwrap_or_default())
}

/// The card that two words make, whichever is the suit.
fn pair<'a>(first: &Token<'a>, second: &Token<'a>) -> Result<Option<Token<'a>>, Error> {
    let (suit, rank) = match (lone_suit(first.text()), lone_suit(second.text())) {
        (Some(suit), None) => (suit, second),
        (None, Some(suit)) => (suit, first),
        _ => return Ok(None),
    };
    let card = word::with_suit(rank.text(), suit)
        .unwrap_or_else(|| Err(expected("a rank such as 7, 10 or Q with the suit", rank.text())));
    Ok(Some(first.through(second, Kind::Card(card.map_err(|error| rank.blame(error))?))))
}

/// Joins `Q ♠ 4 ♣` or `♠ Q ♣ 4`. If any suit stands apart, every rank must have one on the same
/// side, since `Q ♠ 4` and `♠ Q 4` leave it open which cards are spades.
fn side_by_side<'a>(words: &[Token<'a>]) -> Result<Vec<Token<'a>>, Error> {
    let is_suit = |it: &Token| it.kind == Kind::Word && lone_suit(it.text()).is_some();
    if !words.iter().any(is_suit) {
        return Ok(words.into());
    }
    let has_suit = |it: &Token| word::read(it.text(), false).is_ok_and(|it| it[0].suit().is_some());
    let is_whole = |it: &Token| it.is_in("joker rest + -") || has_suit(it);
    let (mut joined, mut suit_first, mut words) = (Vec::new(), None, words.iter());
    while let Some(first) = words.next() {
        if is_whole(first) {
            joined.push(*first);
            continue;
        }
        let is_in_step = *suit_first.get_or_insert(is_suit(first)) == is_suit(first);
        let second = words.next().filter(|second| is_in_step && !is_whole(second));
        let card = second.map(|second| pair(first, second)).transpose()?.flatten();
        joined.push(card.ok_or_else(|| first.doubt(UNPAIRED))?);
    }
    Ok(joined)
}
