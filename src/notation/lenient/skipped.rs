//! The one check on text that is to be passed over, as a title, a column's heading or a name.
//!
//! A hand that has lost its colon or has a slip in it must never be skipped, because the other
//! hands might still make a deal.

use super::tokens::{Kind, Token};
use super::vocabulary::{HEADINGS, HOLDERS, LINKS, PLACES};
use super::word::{is_misspelt, lone_suit};

/// Whether the tokens look like a hand. `Ann 5` does, but so little that it is a title if it
/// `stands_apart` from the hands.
pub fn looks_like_a_hand(tokens: &[Token], stands_apart: bool) -> bool {
    let words = words_of(tokens);
    let is_heading = words.first().is_some_and(|word| word.is_in(HEADINGS));
    let is_card = |at: usize| {
        // The 3 of `Game 3`, of `hands[3]` and of `Friday at 3` is none, but that of `Hand 3 4` is.
        let takes_number = |word: &Token| [HEADINGS, PLACES, LINKS].iter().any(|it| word.is_in(it));
        let is_numbering = match words[at.saturating_sub(1)..] {
            _ if at == 0 || !words[at].is_numbering() => false,
            [call, ..] if call.kind == Kind::Call => {
                words[at].is_followed_by(']') && !call.is_in("vec!")
            }
            [_, _, last] if could_be_card(last) => false,
            _ => takes_number(words[at - 1]),
        };
        could_be_card(words[at]) && !is_numbering
    };
    // `Ann 5 9 (top first)` and `Ann Ace King`, but not `A two player game`.
    let has_run = (1..words.len()).any(|at| {
        let is_language = words[at - 1].is_spelled_out() || words[at - 1].is_in("a");
        let has_true_card = words[at - 1..=at].iter().any(|it| it.is_about_cards());
        is_card(at - 1) && is_card(at) && has_true_card && (at + 1 == words.len() || !is_language)
    });
    // A suit alone, as in `Bridge Club`, is no card.
    let ends_in_card = words
        .last()
        .is_some_and(|last| lone_suit(last.text()).is_none() && is_card(words.len() - 1));
    // `Game 1: 4 Kng` and `[Qeen]`.
    let after_label = tokens.iter().rposition(Token::is_label).map(|at| at + 1);
    let is_all_cards = match after_label.map(|at| words_of(&tokens[at..])).as_deref() {
        Some(rest @ [_, _, ..]) => rest.iter().all(|it| could_be_card(it)),
        Some([_]) => ends_in_card,
        _ => words.len() == 1 && ends_in_card || words.len() > 1 && (0..words.len()).all(is_card),
    };
    // `Ann 5`, `Mary Lou AKQ` and `let a vec![5]`.
    let is_name_and_card = match words[..] {
        [.., call, _] if call.kind == Kind::Call => ends_in_card && call.is_in(HOLDERS),
        [_, middle, _] if middle.text().starts_with(char::is_lowercase) => false,
        [_, last] | [_, _, last] => ends_in_card && last.is_about_cards() && !is_heading,
        _ => false,
    };
    let is_versus = tokens.iter().any(|it| it.kind == Kind::Divider && it.text().len() > 1);
    let is_faint = is_name_and_card && !stands_apart;
    has_run && !(is_versus && words.len() == 2) || (is_all_cards || is_faint) && !is_versus
}

/// The words, without the `of` of `Queen of Clubs`.
fn words_of<'a, 'b>(tokens: &'b [Token<'a>]) -> Vec<&'b Token<'a>> {
    let is_suit = |at: usize| tokens.get(at).is_some_and(|it| lone_suit(it.text()).is_some());
    let is_kept =
        |&at: &usize| tokens[at].is_word() && !(tokens[at].is_in("of") && is_suit(at + 1));
    (0..tokens.len()).filter(is_kept).map(|at| &tokens[at]).collect()
}

fn could_be_card(word: &Token) -> bool {
    !word.is_in(LINKS) && (word.is_about_cards() || is_misspelt(word.text()))
}
