//! Spreadsheets: a headed column for each player, or a row that starts with the player's name.

use super::cards::list;
use super::hands::{Boundary, Hand};
use super::line::Line;
use super::skipped::looks_like_a_hand;
use super::tokens::{Kind, Token, is_balanced};
use super::vocabulary::{COMPASS, PLACES};
use crate::cards::seat::MAX_SEATS;
use crate::text::{has_char, is_letter, number};
use crate::{Error, Remedy};

/// The first row of a table.
pub struct Header<'a, 'b> {
    /// With none, the columns are set apart by spaces.
    delimiter: Option<char>,
    heads: Vec<&'b [Token<'a>]>,
}

impl<'a, 'b> Header<'a, 'b> {
    /// The line, if it is two or more names above rows that have none.
    pub fn find(line: &Line<'a, 'b>, below: &[Line]) -> Option<Self> {
        let delimiter = "\t;|,".chars().find(|&it| cells(line, Some(it)).len() > 1);
        let heads = cells(line, delimiter);
        let filled: Vec<_> = heads.iter().filter(|head| !head.is_empty()).collect();
        let could_head = |head: &[Token]| match delimiter {
            // Jack is a player only where no card is in words.
            Some(_) if head[0].is_in("jack") => {
                !below.iter().flat_map(|it| it.tokens).any(Token::is_spelled_out)
            }
            Some(_) => is_name(head),
            None => head[0].seat().is_some() || head[0].is_in(COMPASS),
        };
        // A title can have a comma in it, too.
        let is_a_hand = |row: &Line| {
            row.tokens.len() > 1 && delimiter.is_some_and(|it| !has_char(row.text, it))
        };
        let is_header = filled.len() >= 2
            && filled.iter().all(|head| could_head(head))
            && !line.tokens.iter().all(Token::is_about_cards)
            && !below.iter().all(is_a_hand)
            && !below.iter().any(Line::has_label);
        is_header.then_some(Self { delimiter, heads })
    }

    /// Whether the columns are `Card 1`, `Card 2` and so on, so that the rows are the hands.
    pub fn numbers_the_cards(&self, below: &[Line]) -> bool {
        self.heads[1..].iter().all(|head| head.is_empty() || is_card_number(head))
            && (is_card_number(self.heads[0]) || named_rows(below).is_some())
    }

    /// Each player's column.
    pub fn columns(&self, below: &[Line<'a, 'b>]) -> Result<Vec<Hand<'a>>, Error> {
        let rows: Vec<_> = below.iter().map(|row| cells(row, self.delimiter)).collect();
        let first = usize::from(self.has_row_numbers(&rows)?);
        let hand = |head: &&[Token<'a>]| (!head.is_empty()).then(|| named_hand(head, Vec::new()));
        let mut hands: Vec<_> = self.heads[first..].iter().map(hand).collect();
        for (at, row) in rows.iter().enumerate() {
            for (column, cell) in row[first..].iter().enumerate().filter(|it| !it.1.is_empty()) {
                let Some(Some(hand)) = hands.get_mut(column) else {
                    return Err(cell[0].refuse("expected a name at the top of this column; if the first line is a title, put `# ` before it"));
                };
                let (above, words) = (hand.words.len(), list(cell)?);
                if hand.start().is_in(PLACES) || is_card_number(&hand.labels) {
                    return Err(hand.start().doubt("does not look like a player: give each player a column, headed by a name such as `Player 1`"));
                } else if self.delimiter.is_none() && row.len() < self.heads.len() {
                    return Err(cell[0].refuse("this row is short, and spaces do not show whose cards these are: separate the columns with commas, semicolons or tabs"));
                } else if at > 0 && (above != at || words.len() != 1) {
                    return Err(cell[0].refuse("this column has a gap, or a cell with several cards: put one card in each cell, or read the text as many deals").with_remedies(&[Remedy::ReadManyDeals]));
                }
                hand.words.extend(words);
            }
        }
        let mut hands: Vec<_> = hands.into_iter().flatten().collect();
        if hands.iter().all(|hand| hand.seat().is_some()) {
            for at in 0..hands.len().min(MAX_SEATS) {
                let first = (at..hands.len()).min_by_key(|&other| hands[other].seat());
                hands.swap(at, first.unwrap_or(at));
            }
        }
        Ok(hands)
    }

    /// Whether the first column only counts the rows, as a data frame's does.
    fn has_row_numbers(&self, rows: &[Vec<&[Token]>]) -> Result<bool, Error> {
        let counts_from = |start| {
            let mut cells = rows.iter().map(|row| row[0]).zip(start..);
            cells.all(|(cell, at)| matches!(cell, [only] if number(only.text()) == Some(at)))
        };
        match self.heads[0] {
            _ if !counts_from(0) && !counts_from(1) => Ok(false),
            [] => Ok(true),
            [head] if head.is_in(PLACES) => Ok(!head.is_in("deal deck game hand pile player seat team")),
            [head, ..] if head.seat().is_none() && self.heads[2..].iter().any(|it| !it.is_empty()) => {
                Err(head.refuse("this column could be a hand or the numbers of the rows: head it `Player 1` or `Row`"))
            }
            _ => Ok(false),
        }
    }
}

/// The hands, if there are several lines and all are like `Ann,Q,4`. A line such as `Player 1,Q,4`
/// has a label, and needs no table.
pub fn named_rows<'a>(rows: &[Line<'a, '_>]) -> Option<Result<Vec<Hand<'a>>, Error>> {
    let rows: Vec<_> = rows.iter().map(name_and_cards).collect::<Option<_>>()?;
    let hand = |(name, cards)| Ok(named_hand(name, list(cards)?));
    (rows.len() > 1).then(|| rows.into_iter().map(hand).collect())
}

fn name_and_cards<'a, 'b>(row: &Line<'a, 'b>) -> Option<(&'b [Token<'a>], &'b [Token<'a>])> {
    let border = row.start + row.text.find(['\t', ';', ','])?;
    let (name, cards) = row.tokens.split_at(row.tokens.partition_point(|it| it.start < border));
    (is_name(name) && name[0].is_prose() && cards.first()?.is_about_cards())
        .then_some((name, cards))
}

fn named_hand<'a>(name: &[Token<'a>], words: Vec<Token<'a>>) -> Hand<'a> {
    let label =
        name[0].through(&name[name.len() - 1], name[0].seat().map_or(Kind::Name, Kind::Seat));
    Hand { words, labels: vec![label], boundary: Boundary::Label, ..Hand::default() }
}

fn cells<'a, 'b>(line: &Line<'a, 'b>, delimiter: Option<char>) -> Vec<&'b [Token<'a>]> {
    let Some(delimiter) = delimiter else { return line.tokens.chunks(1).collect() };
    let (mut found, mut rest, mut is_quoted) = (Vec::new(), line.tokens, false);
    for (at, c) in line.text.char_indices() {
        is_quoted ^= c == '"';
        if c == delimiter && !is_quoted {
            let (cell, more) = rest.split_at(rest.partition_point(|it| it.start < line.start + at));
            found.push(cell);
            rest = more.get(usize::from(c == '|')..).unwrap_or_default();
        }
    }
    found.push(rest);
    found
}

/// Whether a cell is a name and nothing more.
fn is_name(cell: &[Token]) -> bool {
    let Some((first, rest)) = cell.split_first() else { return false };
    let is_word = first.text().starts_with(is_letter) && first.text().len() > 1;
    let is_more = |it: &Token| it.is_label() || matches!(it.kind, Kind::Divider | Kind::Call);
    let ends_in_word = rest.last().is_some_and(Token::is_word);
    let is_hand = first.is_about_cards() || ends_in_word && looks_like_a_hand(cell);
    is_word && !is_hand && is_balanced(cell) && !rest.iter().any(is_more)
}

/// `Card 1`, `card_2`.
fn is_card_number(head: &[Token]) -> bool {
    let name = head.iter().map(Token::text).collect::<String>().to_ascii_lowercase();
    name.strip_prefix("card").and_then(|rest| number(rest.trim_matches(['_', ' ']))).is_some()
}
