//! Spreadsheets: a headed column for each player, or a row that starts with the player's name.

use super::cards::list;
use super::hands::{Boundary, Hand};
use super::line::Line;
use super::skipped::looks_like_a_hand;
use super::tokens::{Kind, Token};
use super::vocabulary::{COMPASS, PLACES};
use crate::Error;
use crate::cards::seat::{MAX_SEATS, check_players};
use crate::text::{expected, is_blank, number};

/// The first row of a table.
pub struct Header<'a, 'b> {
    /// With none, the columns are set apart by spaces.
    delimiter: Option<char>,
    heads: Vec<&'b [Token<'a>]>,
}

impl<'a, 'b> Header<'a, 'b> {
    /// The line, if it is two or more names above rows that have none.
    pub fn find(line: &Line<'a, 'b>, below: &[Line]) -> Option<Self> {
        below.first()?;
        let delimiter = "\t;|,".chars().find(|&it| cells(line, Some(it)).len() > 1);
        let heads = cells(line, delimiter);
        let filled: Vec<_> = heads.iter().filter(|head| !head.is_empty()).collect();
        let has_cards_in_words = below.iter().flat_map(|row| row.tokens).any(Token::is_spelled_out);
        let could_head = |head: &[Token]| match (head, delimiter) {
            // Jack is a player only where no card is in words.
            ([only], Some(_)) if only.is_spelled_out() && only.is_about_cards() => {
                only.text().chars().all(char::is_alphabetic) && !has_cards_in_words
            }
            (_, Some(_)) => is_name(head),
            (_, None) => head[0].seat().is_some() || head[0].is_in(COMPASS),
        };
        // `Jack,King` and `P1,Jack` are hands.
        let has_no_hand = || {
            line.tokens.iter().any(|it| it.kind == Kind::Word && !it.is_about_cards())
                || filled[0][0].seat().zip(filled[1][0].seat()).is_some_and(|(a, b)| a != b)
        };
        // A title can have a comma in it, too.
        let is_a_hand = |row: &Line| {
            delimiter.is_some_and(|it| !row.text.contains(it))
                && row.text.trim_matches(is_blank).contains(is_blank)
        };
        let is_header = filled.len() >= 2
            && filled.iter().all(|head| could_head(head))
            && has_no_hand()
            && !rows(below).all(is_a_hand)
            && !rows(below).any(Line::has_label);
        is_header.then_some(Self { delimiter, heads })
    }

    /// Whether the columns are `Card 1`, `Card 2` and so on, so that the rows are the hands.
    pub fn numbers_the_cards(&self, below: &[Line]) -> bool {
        self.heads[1..].iter().all(|head| head.is_empty() || is_card_number(head))
            && (is_card_number(self.heads[0]) || has_named_rows(&below[0], &below[1..]))
    }

    /// Each player's column.
    pub fn columns(&self, below: &[Line<'a, 'b>]) -> Result<Vec<Hand<'a>>, Error> {
        let rows: Vec<_> = rows(below).map(|row| cells(row, self.delimiter)).collect();
        let first = usize::from(self.has_row_numbers(&rows)?);
        let has_head = |column: &usize| self.heads.get(*column).is_some_and(|it| !it.is_empty());
        for row in &rows {
            let mut unheaded = (first..row.len()).filter(|column| !has_head(column));
            if let Some(cell) = unheaded.find_map(|column| row[column].first()) {
                let error = expected("a name at the top of this column", cell.text());
                let hint = "if the first line is a title, put `# ` before it";
                return Err(cell.blame(error.with_hint(hint)));
            } else if self.delimiter.is_none() && row.len() < self.heads.len() {
                return Err(row[0][0].refuse("this row is short, and spaces do not show whose cards these are: separate the columns with commas, semicolons or tabs"));
            }
        }
        let headed = (first..self.heads.len()).filter(has_head);
        if let Some(extra) = headed.clone().nth(MAX_SEATS) {
            check_players(headed.clone().count()).map_err(|it| self.heads[extra][0].blame(it))?;
        }
        let mut hands: Vec<_> =
            headed.map(|it| self.column(it, &rows)).collect::<Result<_, _>>()?;
        if hands.iter().all(|hand| hand.seat().is_some()) {
            hands.sort_by_key(Hand::seat);
        }
        Ok(hands)
    }

    fn column(&self, column: usize, rows: &[Vec<&[Token<'a>]>]) -> Result<Hand<'a>, Error> {
        let head = self.heads[column];
        if whole(head).is_in(PLACES) || is_card_number(head) {
            return Err(whole(head).doubt("does not look like a player: give each player a column, headed by a name such as `Player 1`"));
        }
        let mut cells = rows.iter().map(|row| row.get(column).filter(|it| !it.is_empty()));
        let filled: Vec<_> = cells.by_ref().map_while(|cell| cell).collect();
        if let Some(cell) = cells.flatten().next() {
            return Err(cell[0].refuse(
                "a cell above this one is empty: fill in the missing card, or move the cards up",
            ));
        }
        let mut hand = named_hand(head, Vec::new());
        for cell in &filled {
            let words = list(cell)?;
            if words.len() > 1 && filled.len() > 1 {
                return Err(cell[0].refuse("a cell with several cards could be part of a hand, or a hand of one of several deals: put one card in each cell, or read the text as many deals"));
            }
            hand.words.extend(words);
        }
        Ok(hand)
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

/// Whether there are several lines, and all are like `Ann,Q,4`. A line such as `Player 1,Q,4`
/// has a label, and needs no table.
pub fn has_named_rows(line: &Line, below: &[Line]) -> bool {
    !below.is_empty() && [line].into_iter().chain(below).all(|row| name_and_cards(row).is_some())
}

pub fn named_rows<'a>(rows: &[Line<'a, '_>]) -> Result<Vec<Hand<'a>>, Error> {
    let rows = rows.iter().filter_map(name_and_cards);
    rows.map(|(name, cards)| Ok(named_hand(name, list(cards)?))).collect()
}

fn name_and_cards<'a, 'b>(row: &Line<'a, 'b>) -> Option<(&'b [Token<'a>], &'b [Token<'a>])> {
    let border = row.start + row.text.find(['\t', ';', ','])?;
    let (name, cards) = row.tokens.split_at(row.tokens.partition_point(|it| it.start < border));
    let is_plain = name.iter().all(|it| it.kind == Kind::Word) && name.first()?.is_prose();
    (is_plain && cards.first()?.is_about_cards() && is_name(name)).then_some((name, cards))
}

fn named_hand<'a>(name: &[Token<'a>], words: Vec<Token<'a>>) -> Hand<'a> {
    Hand { words, labels: vec![whole(name)], boundary: Boundary::Label, ..Hand::default() }
}

/// One label for a cell that is not empty.
fn whole<'a>(cell: &[Token<'a>]) -> Token<'a> {
    let kind = cell[0].seat().map_or(Kind::Name, Kind::Seat);
    cell[0].through(&cell[cell.len() - 1], kind)
}

/// The lines that are not rules, as Markdown's `|---|---:|` is.
fn rows<'a, 'b, 'c>(lines: &'c [Line<'a, 'b>]) -> impl Iterator<Item = &'c Line<'a, 'b>> {
    lines.iter().filter(|line| !line.text.chars().all(|c| is_blank(c) || "|-:+=".contains(c)))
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

/// Whether a cell that is not empty is a name and nothing more.
fn is_name(cell: &[Token]) -> bool {
    let name = whole(cell).text().trim_end_matches(':');
    name.starts_with(char::is_alphabetic)
        && name.chars().count() > 1
        && !name.contains([':', '='])
        && name.matches(['(', '[', '{']).count() == name.matches([')', ']', '}']).count()
        && !cell.iter().any(|it| matches!(it.kind, Kind::Divider | Kind::Call))
        && !cell[0].is_about_cards()
        && (cell.len() == 1 || !looks_like_a_hand(cell, cell[0].seat().is_none()))
}

/// `Card 1`, `card_2`.
fn is_card_number(head: &[Token]) -> bool {
    let name = head.iter().map(Token::text).collect::<String>().to_ascii_lowercase();
    name.strip_prefix("card").and_then(|rest| number(rest.trim_start_matches('_'))).is_some()
}
