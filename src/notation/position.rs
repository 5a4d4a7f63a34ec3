//! Positions: deals with `+` before a side pile and `-` for no cards, as in `A Q + 3 4 / - / 2 K`.

use std::str::FromStr;

use super::cards::Reader;
use super::layout::hands_of;
use super::tokens::{Token, prepared};
use crate::text::expected;
use crate::{Card, Error, Position};

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = &prepared(text)?;
        let mut reader = Reader::new(text);
        let (mut hands, mut piles) = (Vec::new(), Vec::new());
        for written in hands_of(text, None)? {
            let words = &written.words[..];
            let (hand, pile) = match words.iter().position(|word| word.text() == "+") {
                None => (words, None),
                Some(plus) if plus > 0 && plus + 1 < words.len() => {
                    (&words[..plus], Some(&words[plus + 1..]))
                }
                Some(plus) => {
                    return Err(words[plus].blame(expected("cards or `-` on both sides", "+")));
                }
            };
            hands.push(cards_or_none(&mut reader, hand)?);
            piles.push(cards_or_none(&mut reader, pile.unwrap_or_default())?);
        }
        let [hands, piles] =
            [&hands, &piles].map(|all| all.iter().map(Vec::as_slice).collect::<Vec<_>>());
        Position::new(&hands, &piles)
    }
}

fn cards_or_none(reader: &mut Reader, words: &[Token]) -> Result<Vec<Card>, Error> {
    match words {
        [only] if only.text() == "-" => Ok(Vec::new()),
        _ => reader.hand(words),
    }
}
