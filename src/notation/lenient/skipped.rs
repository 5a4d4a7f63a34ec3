//! The one check on text that is to be passed over, as a title, a column's heading or a name.
//!
//! A hand that has lost its colon or has a slip in it must never be skipped, because the other
//! hands might still make a deal.

use super::tokens::{Kind, Token};
use super::vocabulary::{FIGURES, HEADINGS, HOLDERS, LINKS, OCCASIONS, PLACES, RANK_NAMES};
use super::word::{is_misspelt, lone_suit};

/// Whether the tokens look like a hand. `Ann 5` does, but so little that it is a title if it
/// `stands_apart` from the hands.
pub fn looks_like_a_hand(tokens: &[Token], stands_apart: bool) -> bool {
    let words = words_of(tokens);
    let Some(last) = words.len().checked_sub(1) else { return false };
    let is_title_word =
        |word: &Token| [HEADINGS, OCCASIONS, FIGURES].iter().any(|it| word.is_in(it));
    // The 3 of `Game 3`, of `hands[3]` and of `Friday at 3` is no card, but that of `Hand 3 4` is.
    let is_numbering = |at: usize| match words[at - 1..] {
        _ if !words[at].is_numbering() => false,
        [call, ..] if call.kind == Kind::Call => {
            words[at].is_followed_by(']') && !call.is_in("vec!")
        }
        [_, _, last] if last.is_about_cards() && !last.is_in(LINKS) => false,
        _ => {
            is_title_word(words[at - 1]) || [PLACES, LINKS].iter().any(|it| words[at - 1].is_in(it))
        }
    };
    let is_card = |&at: &usize| {
        words[at].is_about_cards() && !words[at].is_in(LINKS) && (at == 0 || !is_numbering(at))
    };
    // A suit alone, as in `Bridge Club`, is no card.
    let ends_in_card = is_card(&last) && lone_suit(words[last].text()).is_none();

    // `Ann 5 9 (top first)` and `Ann Ace King`, but not `A two player game`.
    let has_run = (0..last).any(|at| {
        let is_language = words[at].is_spelled_out() || words[at].is_in("a");
        is_card(&at) && is_card(&(at + 1)) && (at + 1 == last || !is_language)
    });
    // `Qeen 4` and `Game 1: 4 Kng` have nothing else after any label.
    let label_end = tokens.iter().rfind(|it| it.is_label()).map_or(0, |label| label.end);
    let tail = || words.partition_point(|word| word.start < label_end)..words.len();
    let is_slip =
        |at: &usize| !words[*at].is_in(LINKS) && is_misspelt(words[*at].text(), RANK_NAMES);
    let is_all_cards = tail().all(|at| is_card(&at) || is_slip(&at))
        && (tail().len() > 1 || tail().len() == 1 && (ends_in_card || is_slip(&last)));
    // `Ann 5 X 9`.
    let is_mostly_cards =
        tail().filter(is_card).count() > tail().filter(|&at| words[at].is_prose()).count().max(1);
    // `Ann 5`, `Mary Lou AKQ` and `let a vec![5]`.
    let is_name_and_card = match words[..] {
        [.., call, _] if call.kind == Kind::Call => call.is_in(HOLDERS),
        [_, middle, _] => !middle.text().starts_with(char::is_lowercase),
        _ => last == 1,
    };
    let is_faint = is_name_and_card && ends_in_card && !stands_apart;

    let is_versus = tokens.iter().any(|it| it.kind == Kind::Divider && it.text().len() > 1);
    if is_versus {
        return has_run && last > 1;
    }
    has_run || is_all_cards || (is_mostly_cards || is_faint) && !is_title_word(words[0])
}

/// The words, without the `of` of `Queen of Clubs`.
fn words_of<'a, 'b>(tokens: &'b [Token<'a>]) -> Vec<&'b Token<'a>> {
    let is_suit = |at: usize| tokens.get(at).is_some_and(|it| lone_suit(it.text()).is_some());
    let is_kept =
        |&at: &usize| tokens[at].is_word() && !(tokens[at].is_in("of") && is_suit(at + 1));
    (0..tokens.len()).filter(is_kept).map(|at| &tokens[at]).collect()
}
