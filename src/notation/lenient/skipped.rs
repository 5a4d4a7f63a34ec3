//! What may be passed over, as a title, a heading or a name.
//!
//! A hand that has lost its colon or has a slip in it must never be skipped, because the other
//! hands might still make a deal.

use super::line::Line;
use super::tokens::{Kind, Token, is_balanced};
use super::vocabulary::{FIGURES, HEADINGS, LINKS, OCCASIONS, PLACES};
use super::word::{is_misspelt_rank, lone_suit};
use crate::text::{around, number};

impl Line<'_, '_> {
    /// Whether the line is like `Game 3` or `Date: 3 May`.
    pub fn is_heading(&self) -> bool {
        let first = self.tokens.iter().find(|it| it.text().contains(char::is_alphanumeric));
        first.is_some_and(|word| word.is_in(HEADINGS))
            && !self.tokens.iter().any(|it| matches!(it.kind, Kind::Open | Kind::Divider))
            && !looks_like_a_hand(self.tokens)
    }

    /// Whether the line is ordinary words, or starts as `2024-05-03` or `3.5.2024` does.
    pub fn is_title(&self) -> bool {
        let parts: Vec<_> = self.tokens[0].text().split(['-', '.']).collect();
        let is_date = parts.len() == 3 && parts.iter().any(|part| is_year(part));
        (is_date || self.tokens.iter().any(Token::is_prose))
            && !self.tokens.iter().any(|it| it.is_label() || it.kind == Kind::Call)
            && is_balanced(self.tokens)
            && !looks_like_a_hand(self.tokens)
    }

    /// Whether the line could head the columns of a `row`, as `Ann,B` could those of `Q,9`, and
    /// `Ann Bob`, `Mary Ann   Bob` and `Hand 1 Hand 2` those of `Q 9`.
    pub fn could_head(&self, row: &Self) -> bool {
        let border = |it: &Self| it.tokens.windows(2).find_map(|two| two[0].border(&two[1]));
        let is_repeated = |it: &Token| it.text() == self.tokens[0].text() && it.is_prose();
        let fits = self.tokens.len() == row.tokens.len() && self.is_nouns()
            || border(self).is_some() && border(self) == border(row)
            || self.tokens[1..].iter().any(is_repeated)
            || around(self.text.trim(), "  ").is_some();
        fits && row.tokens.len() > 1 && !row.has_label() && !self.has_label()
    }

    /// Whether the line is several words, with none that makes it a sentence or gives it a number.
    pub fn is_nouns(&self) -> bool {
        let is_noun = |it: &Token| !it.is_in(LINKS) && !it.is_numbering() && !it.is_label();
        self.tokens.len() > 1 && self.tokens.iter().all(is_noun)
    }
}

pub fn looks_like_a_hand(tokens: &[Token]) -> bool {
    let words: Vec<_> = tokens.iter().filter(|it| it.is_word()).collect();
    let Some(last) = words.len().checked_sub(1) else { return false };
    let is_title_word =
        |at: usize| [HEADINGS, OCCASIONS, FIGURES].iter().any(|it| words[at].is_in(it));
    let is_suit = |at: usize| lone_suit(words[at].text()).is_some();
    // The 3 of `Game 3` and of `Friday at 3` is no card, but that of `Hand 3 4` is.
    let is_numbering = |at: usize| {
        let is_index = words[at - 1].kind == Kind::Call && !words[at - 1].is_in("vec!");
        let is_counted = is_index
            || is_title_word(at - 1)
            || [PLACES, LINKS].iter().any(|it| words[at - 1].is_in(it));
        is_counted && words[at].is_numbering() && !(at + 1 == last && words[last].is_about_cards())
    };
    let is_card = |&at: &usize| {
        words[at].is_about_cards() && !words[at].is_in(LINKS) && (at == 0 || !is_numbering(at))
    };
    // `Ann 5 9 (top first)` and `Ann Queen of Clubs`.
    let has_run = (1..=last)
        .any(|at| is_card(&at) && (is_card(&(at - 1)) || is_suit(at) && words[at - 1].is_in("of")));
    // `Qeen Kng` and `Game 1: 4 Kng` have nothing else after any label.
    let label_end = tokens.iter().rfind(|it| it.is_label()).map_or(0, |label| label.end);
    let mut tail = words.partition_point(|word| word.start < label_end)..words.len();
    let is_all_cards =
        !tail.is_empty() && tail.all(|at| is_card(&at) || is_misspelt_rank(words[at].text()));
    // `Ann 5 X` and `Mary Lou AKQ`, but not `Bridge Club`.
    let cards = (0..=last).filter(|at| is_card(at) && !is_suit(*at)).count();
    let prose = words.iter().filter(|it| it.is_prose() || is_year(it.text())).count();
    let is_name_and_cards = cards > 0 && (cards >= prose || last == 2 && is_card(&last));
    has_run || is_all_cards || is_name_and_cards && !is_title_word(0)
}

fn is_year(word: &str) -> bool {
    matches!(number(word), Some(1900..2200))
}
