//! The input of programming contests, which says how many cards follow.
//!
//! The numbers are counts only if every one of them fits exactly. No text fits both forms: the
//! second has a count alone on a later line, and the first has none.

use super::cards::cards_of;
use super::hands::{Boundary, Hand};
use super::tokens::Token;
use crate::text::number;

/// The hands that these lines hold, without their counts.
pub fn hands<'a>(lines: &[Hand<'a>]) -> Option<Vec<Hand<'a>>> {
    let lines: Vec<_> = lines.iter().map(|line| &line.words[..]).collect();
    let hands = after_total(&lines).or_else(|| each_after_count(&lines))?;
    let hand = |words| Hand { words, boundary: Boundary::Divider, ..Hand::default() };
    (hands.len() >= 2).then(|| hands.into_iter().map(hand).collect())
}

/// Codeforces: a line with the total, then a line for each hand that starts with its count.
fn after_total<'a>(lines: &[&[Token<'a>]]) -> Option<Vec<Vec<Token<'a>>>> {
    let [[total], lines @ ..] = lines else { return None };
    let mut hands = Vec::new();
    for line in lines {
        let [count, words @ ..] = line else { return None };
        hands.push((size(words) == count_in(count)?).then(|| words.to_vec())?);
    }
    (size(&hands.concat()) == count_in(total)?).then_some(hands)
}

/// CodinGame: for each hand, a line with its count and then lines with that many cards.
fn each_after_count<'a>(lines: &[&[Token<'a>]]) -> Option<Vec<Vec<Token<'a>>>> {
    let mut hands = Vec::new();
    let mut lines = lines.iter();
    while let Some(line) = lines.next() {
        let [count] = line else { return None };
        let (mut words, mut owed) = (Vec::new(), count_in(count)?);
        while owed > 0 {
            let line = lines.next()?;
            owed = owed.checked_sub(size(line))?;
            words.extend(*line);
        }
        hands.push(words);
    }
    Some(hands)
}

fn count_in(token: &Token) -> Option<u64> {
    number(token.text()).filter(|&count| count > 0)
}

fn size(words: &[Token]) -> u64 {
    words.iter().map(|word| cards_of(word, false).map_or(1, |cards| cards.len() as u64)).sum()
}
