//! Spreadsheets: a headed column for each player, or a row that starts with the player's name.

use std::ops::Range;

use super::cards::{check_words, list};
use super::hands::{Boundary, Hand};
use super::tokens::{Kind, QUOTES, Token, tokens};
use crate::Error;
use crate::text::{expected, is_blank, number, quoted, unclear};

const DELIMITERS: [char; 4] = ['\t', ';', '|', ','];
const COMPASS: [&str; 4] = ["north", "east", "south", "west"];
/// Headings that say what a cell holds, and not whose it is.
const NOT_PLAYERS: [&str; 21] = [
    "card", "cards", "col", "column", "count", "deal", "game", "hand", "id", "index", "name", "no",
    "number", "player", "position", "rank", "round", "row", "seat", "suit", "turn",
];

/// The first row of a table.
pub(super) struct Header<'a> {
    text: &'a str,
    /// With none, the columns are set apart by spaces.
    delimiter: Option<char>,
    heads: Vec<Token<'a>>,
}

impl<'a> Header<'a> {
    /// The first of these lines, if it is two or more names above the others.
    pub fn find(text: &'a str, lines: &[Range<usize>]) -> Option<Self> {
        let [line, body @ ..] = lines else { return None };
        let delimiter = DELIMITERS.into_iter().find(|&it| cells(text, line, Some(it)).len() > 1);
        let heads = cells(text, line, delimiter);
        let filled: Vec<_> = heads.iter().filter(|head| !head.text().is_empty()).collect();
        let below = || rows(text, body).flat_map(|row| tokens(text, row.clone()));
        let could_head = |head: &&Token| match delimiter {
            Some(_) => is_name(text, head) || is_one_long_word(head),
            None => seat_in(head).is_some() || head.is_one_of(&COMPASS),
        };
        // Jack is a player only where no card is in words.
        let has_doubtful_name = || {
            filled.iter().any(|head| head.is_about_cards()) && below().any(|it| it.is_spelled_out())
        };
        // A title can have a comma in it, too.
        let is_above_hands = || {
            let is_hand = |row: &Range<usize>| {
                let row = text[row.clone()].trim_matches(is_blank);
                delimiter.is_some_and(|it| !row.contains(it)) && row.contains(is_blank)
            };
            rows(text, body).all(is_hand)
        };
        let is_header = filled.len() >= 2
            && filled.iter().all(could_head)
            && cannot_be_a_hand(&tokens(text, line.clone()))
            && !is_above_hands()
            && !below().any(|it| it.is_label())
            && !has_doubtful_name();
        is_header.then_some(Self { text, delimiter, heads })
    }

    /// Whether the columns are `Card 1`, `Card 2` and so on, so that the rows are the hands.
    pub fn numbers_the_cards(&self) -> bool {
        self.heads.iter().all(|head| head.text().is_empty() || is_card_number(head))
            && is_card_number(&self.heads[0])
    }

    /// As [`numbers_the_cards`](Self::numbers_the_cards), after a first column of names.
    pub fn numbers_the_cards_after_names(&self) -> bool {
        self.heads[1..].iter().all(|head| head.text().is_empty() || is_card_number(head))
    }

    /// Each player's column.
    pub fn columns(&self, body: &[Range<usize>]) -> Result<Vec<Hand<'a>>, Error> {
        let rows: Vec<_> =
            rows(self.text, body).map(|line| cells(self.text, line, self.delimiter)).collect();
        let first = usize::from(self.has_row_numbers(&rows)?);
        for row in &rows {
            self.check_row(row, first)?;
        }
        let headed = (first..self.heads.len()).filter(|&column| self.has_head(column));
        let mut hands: Vec<_> =
            headed.map(|column| self.column(column, &rows)).collect::<Result<_, _>>()?;
        if hands.iter().all(|hand| hand.seats().next().is_some()) {
            hands.sort_by_key(|hand| hand.seats().next().map(|(number, _)| number));
        }
        Ok(hands)
    }

    fn column(&self, column: usize, rows: &[Vec<Token<'a>>]) -> Result<Hand<'a>, Error> {
        let head = &self.heads[column];
        if head.is_one_of(&NOT_PLAYERS) || is_card_number(head) {
            let shown = quoted(head.text());
            return Err(head.blame(unclear(format!(
                "{shown} does not look like a player: give each player a column, headed by a name such as `Player 1`"
            ))));
        }
        let mut cells = rows.iter().map(|row| row.get(column).filter(|it| !it.text().is_empty()));
        let filled: Vec<_> = cells.by_ref().map_while(|cell| cell).collect();
        if let Some(cell) = cells.flatten().next() {
            return Err(cell.blame(unclear(
                "a cell above this one is empty: fill in the missing card, or move the cards up",
            )));
        }
        let mut words = Vec::new();
        for cell in &filled {
            let in_cell = words_in(self.text, cell.start..cell.end)?;
            if in_cell.len() > 1 && filled.len() > 1 {
                return Err(cell.blame(unclear(
                    "a cell with several cards could be part of a hand, or a hand of one of several deals: put one card in each cell, or write a deal on each line with `/` and use --deals",
                )));
            }
            words.extend(in_cell);
        }
        Ok(named_hand(head, words))
    }

    /// Whether the first column only counts the rows, as a data frame's does.
    fn has_row_numbers(&self, rows: &[Vec<Token>]) -> Result<bool, Error> {
        let head = &self.heads[0];
        let first_number = |row: &Vec<Token>| row.first().and_then(|it| number(it.text()));
        let counts_from =
            |start| rows.iter().zip(start..).all(|(row, at)| first_number(row) == Some(at));
        if !counts_from(0) && !counts_from(1)
            || head.is_one_of(&["deal", "game", "hand", "player", "seat"])
        {
            return Ok(false);
        }
        let is_no_player = head.text().is_empty() || head.is_one_of(&NOT_PLAYERS);
        if !is_no_player
            && seat_in(head).is_none()
            && (2..self.heads.len()).any(|it| self.has_head(it))
        {
            return Err(head.blame(unclear(
                "this column could be a hand or the numbers of the rows: head it `Player 1` or `Row`",
            )));
        }
        Ok(is_no_player)
    }

    fn has_head(&self, column: usize) -> bool {
        self.heads.get(column).is_some_and(|head| !head.text().is_empty())
    }

    fn check_row(&self, row: &[Token], first: usize) -> Result<(), Error> {
        let mut cells = row.iter().enumerate().skip(first);
        if let Some((_, cell)) =
            cells.find(|&(column, it)| !it.text().is_empty() && !self.has_head(column))
        {
            return Err(cell.blame(
                expected("a name at the top of this column", cell.text())
                    .with_hint("if the first line is a title, put `# ` before it"),
            ));
        }
        match row.first() {
            Some(cell) if self.delimiter.is_none() && row.len() < self.heads.len() => Err(cell.blame(unclear(
                "this row is short, and spaces do not show whose cards these are: separate the columns with commas, semicolons or tabs",
            ))),
            _ => Ok(()),
        }
    }
}

/// The hands of lines such as `Ann,Q,4`, if there are several and all are like that. A line
/// such as `Player 1,Q,4` has a label, and needs no table.
pub(super) fn named_rows<'a>(
    text: &'a str,
    lines: &[Range<usize>],
) -> Option<Result<Vec<Hand<'a>>, Error>> {
    let name_and_rest = |line: &Range<usize>| {
        let end = line.start + text[line.clone()].find(['\t', ';', ','])?;
        let (name, words) = (cell(text, line.start..end), tokens(text, line.start..end));
        let is_plain = words.iter().all(|it| it.kind == Kind::Word) && words.first()?.is_prose();
        let starts_with_card = tokens(text, end..line.end).first()?.is_about_cards();
        (is_plain && starts_with_card && is_name(text, &name) && seat_in(&name).is_none())
            .then_some((name, end..line.end))
    };
    let rows: Vec<_> = lines.iter().map(name_and_rest).collect::<Option<_>>()?;
    let hand = |(name, rest)| Ok(named_hand(&name, words_in(text, rest)?));
    (rows.len() >= 2).then(|| rows.into_iter().map(hand).collect())
}

/// The words of one or more cells, which must all be cards.
fn words_in(text: &str, span: Range<usize>) -> Result<Vec<Token<'_>>, Error> {
    let words: Vec<_> = list(text, span)?.into_iter().flat_map(|part| part.words).collect();
    check_words(&words).map(|()| words)
}

fn named_hand<'a>(name: &Token<'a>, words: Vec<Token<'a>>) -> Hand<'a> {
    let label = name.through(name, seat_in(name).map_or(Kind::Name, Kind::Seat));
    Hand { words, labels: vec![label], boundary: Boundary::Label, is_bracketed: true }
}

/// The lines that are not rules, as Markdown's `|---|---:|` is.
fn rows<'a>(text: &'a str, lines: &'a [Range<usize>]) -> impl Iterator<Item = &'a Range<usize>> {
    let is_drawing = |c| is_blank(c) || "|-:+=".contains(c);
    lines.iter().filter(move |&line| !text[line.clone()].chars().all(is_drawing))
}

/// Whether a line has a word that is no card, or starts with two seats and no cards between them.
fn cannot_be_a_hand(line: &[Token]) -> bool {
    let mut kinds = line.iter().map(|it| it.kind).filter(|&kind| kind != Kind::Divider);
    matches!((kinds.next(), kinds.next()), (Some(Kind::Seat(left)), Some(Kind::Seat(right))) if left != right)
        || line.iter().any(|it| it.kind == Kind::Word && !it.is_about_cards())
}

fn is_one_long_word(cell: &Token) -> bool {
    cell.is_spelled_out() && cell.text().chars().all(char::is_alphabetic)
}

/// The cells of a line, without the blanks and quotes around them.
fn cells<'a>(text: &'a str, line: &Range<usize>, delimiter: Option<char>) -> Vec<Token<'a>> {
    let Some(delimiter) = delimiter else {
        let mut words = tokens(text, line.clone());
        words.retain(|it| it.kind != Kind::LineEnd);
        return words.iter().map(|it| cell(text, it.start..it.end)).collect();
    };
    let mut found = Vec::new();
    let (mut start, mut is_quoted) = (line.start, false);
    for (at, c) in text[line.clone()].char_indices() {
        is_quoted ^= c == '"';
        if c == delimiter && !is_quoted {
            found.push(cell(text, start..line.start + at));
            start = line.start + at + 1;
        }
    }
    found.push(cell(text, start..line.end));
    found
}

fn cell(text: &str, span: Range<usize>) -> Token<'_> {
    let is_padding = |c| is_blank(c) || QUOTES.contains(&c);
    let rest = text[span.clone()].trim_start_matches(is_padding);
    let start = span.end - rest.len();
    Token::new(Kind::Word, text, start..start + rest.trim_end_matches(is_padding).len())
}

/// Whether a cell is a name and nothing more.
fn is_name(text: &str, cell: &Token) -> bool {
    let name = cell.text().trim_end_matches(':');
    let words = tokens(text, cell.start..cell.start + name.len());
    let is_about_player = |it: &Token| it.kind != Kind::Word || !it.is_about_cards();
    name.starts_with(char::is_alphabetic)
        && name.chars().count() > 1
        && words.first().is_some_and(is_about_player)
        && !words.iter().any(|it| matches!(it.kind, Kind::Mark | Kind::Divider | Kind::Call))
        && !name.contains(':')
        && name.matches(['(', '[', '{']).count() == name.matches([')', ']', '}']).count()
}

/// The `N` of a cell that is `Player N` or `PN`.
fn seat_in(cell: &Token) -> Option<u64> {
    let label = format!("{}:", cell.text().trim_end_matches(':'));
    match tokens(&label, 0..label.len())[..] {
        [Token { kind: Kind::Seat(number), .. }] => Some(number),
        _ => None,
    }
}

/// `Card 1`, `card_2`.
fn is_card_number(head: &Token) -> bool {
    let name = head.text().to_ascii_lowercase();
    name.strip_prefix("card")
        .is_some_and(|rest| number(rest.trim_start_matches(|c| is_blank(c) || c == '_')).is_some())
}
