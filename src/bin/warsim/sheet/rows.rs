//! A table's rows, in which every cell is played or is shown to be harmless.

use anyhow::{Context, Result, ensure};
use csv::StringRecord;
use warsim::{Deal, parse_cards};

use super::header::{Header, is_date, is_like_a_hand, is_number};

const STRAY_QUOTE: &str =
    "a cell in quotes runs on over lines that look like rows: close or take out its quote";
const EVEN_ROWS: &str =
    "give every row all its cells, and put quotes around one that has a separator in it";
const TOTALS: &str =
    "this could be a deal or a row of totals: take it out, or fill its cells like those above";
const SUMS: [&str; 7] = ["total", "totals", "grand total", "subtotal", "sum", "average", "mean"];

pub struct Rows {
    header: Header,
    players: Option<usize>,
    /// How many rows there have been, with the header.
    count: u64,
    /// For each column, whether the rows so far have had only numbers in it.
    has_numbers: Vec<bool>,
}

impl Rows {
    pub fn new(header: Header, players: Option<usize>) -> Self {
        Self { has_numbers: vec![true; header.cells.len()], header, players, count: 0 }
    }

    /// The deal in the next row. The header, an empty row, a rule and a comment have none.
    pub fn deal(&mut self, row: &StringRecord) -> Result<Option<Deal>> {
        let cells: Vec<_> = row.iter().map(str::trim_ascii).collect();
        let hides_rows = |cell| has_break(cell) && self.hides_rows(cell);
        ensure!(!(has_break(row.as_slice()) && row.iter().any(hides_rows)), STRAY_QUOTE);
        let is_empty = |cell: &&str| cell.trim_matches(['`', '-', ':']).is_empty();
        if self.count == 0 {
            self.count = 1;
            return self.header.check().map(|()| None);
        } else if cells.iter().skip(usize::from(cells[0].starts_with("# "))).all(is_empty) {
            return Ok(None);
        }
        let (found, wanted) = (cells.len(), self.header.cells.len());
        ensure!(found == wanted, "the row has {found} cells and the header {wanted}: {EVEN_ROWS}");
        let hands: Vec<_> = self.header.hands.iter().map(|&at| cells[at]).collect();
        for at in (0..found).filter(|at| !self.header.hands.contains(at)) {
            self.check_harmless(at, cells[at], &hands)?;
            self.has_numbers[at] &= is_number(cells[at]);
        }
        self.count += 1;
        self.deal_of(&hands).map(Some)
    }

    fn deal_of(&self, hands: &[&str]) -> Result<Deal> {
        if let [deal] = hands {
            ensure!(!is_date(deal), "{deal} could be a date or three hands: put spaces around `/`");
            let deal = self.players.map_or_else(|| deal.parse(), |it| Deal::parse_for(deal, it));
            return deal.context("in the cell of the deal (--columns can name other cells)");
        }
        for (hand, seat) in hands.iter().zip(1..).filter(|(it, _)| it.is_empty() || !is_terse(it)) {
            parse_cards(hand).with_context(|| format!("in player {seat}'s cell"))?;
        }
        let (joined, players) = (hands.join(" / "), self.players.unwrap_or(hands.len()));
        let joined = if has_break(&joined) { joined.replace(['\n', '\r'], " ") } else { joined };
        ensure!(players == hands.len(), "the table does not have the {players} hands of --players");
        Deal::parse_for(&joined, players).context("in the players' cells, joined with ` / `")
    }

    /// The csv crate takes all that follows a stray quote for one cell, up to the next quote.
    fn hides_rows(&self, cell: &str) -> bool {
        let (delimiter, hands) = (char::from(self.header.delimiter), self.header.hands.len());
        let is_cards =
            |it: &&str| hands > 1 && parse_cards(it).is_ok() || it.parse::<Deal>().is_ok();
        let cards = cell.split([delimiter, '\n', '\r']).filter(is_cards).take(hands).count();
        match cell.matches(delimiter).count() {
            0 => hands == 1 && cards == 1,
            borders => cards == hands || cards > 0 && borders + 1 >= self.header.cells.len(),
        }
    }

    fn check_harmless(&self, at: usize, cell: &str, hands: &[&str]) -> Result<()> {
        let Header { cells: headings, is_settled, .. } = &self.header;
        if hands.iter().all(|hand| is_number(hand)) {
            let is_left = self.header.hands.iter().all(|&hand| at < hand);
            let is_label = !is_number(cell) && (is_left || !is_settled && !cell.is_empty());
            let mut names = cell.split(|c| c == ':' || is_left && c == ' ');
            let is_total = names.any(|it| SUMS.contains(&&*it.trim().to_lowercase()));
            ensure!(!(is_total || is_label && self.count > 1 && self.has_numbers[at]), TOTALS);
        }
        // A data frame numbers its rows in a first column without a heading.
        let is_index = || at == 0 && cell.parse().is_ok_and(|it: u64| it <= self.count);
        // Reading a cell is slow, and a hand would be spelled as the first one starts.
        let is_plain = || {
            is_number(cell) || is_prose(cell) && is_terse(hands[0].get(..16).unwrap_or(hands[0]))
        };
        let is_doubtful =
            || headings[at].is_empty() && !is_index() || !is_plain() && is_like_a_hand(cell);
        if !is_settled && !cell.is_empty() && is_doubtful() {
            return Err(self.header.doubt(&format!("column {} could hold cards too", at + 1)));
        }
        Ok(())
    }
}

fn has_break(text: &str) -> bool {
    text.trim_ascii_end().contains('\n') || text.trim_ascii_end().contains('\r')
}

/// Whether a cell starts with three letters that no card starts with, in short or in words.
fn is_prose(cell: &str) -> bool {
    let starts = b"two thr fou fiv six sev eig nin ten jac que kin ace jok deu kna clu dia hea spa";
    let start = cell.get(..3).filter(|it| it.bytes().all(|byte| byte.is_ascii_alphabetic()));
    start.is_some_and(|it| {
        !is_terse(it)
            && !starts.chunks(4).any(|known| known[..3].eq_ignore_ascii_case(it.as_bytes()))
    })
}

/// Whether a cell has nothing but what cards are written with in short.
fn is_terse(cell: &str) -> bool {
    // Without an early way out, the compiler can test many bytes at once.
    let is_letter =
        |it: u8| b"tjqkacdhs".iter().fold(false, |is, &letter| is | (it | 32 == letter));
    cell.bytes()
        .fold(true, |all, it| all & (matches!(it, b' ' | b',' | b'/'..=b'9') | is_letter(it)))
}
