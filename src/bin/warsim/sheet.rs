//! A file of deals that is a spreadsheet with a header row.
//!
//! The column named `deal`, or those named for seats, hold the cards. Others are ignored.

use std::io::{self, BufRead, Cursor, Read};
use std::iter;

use anyhow::{Context, Result, anyhow, bail, ensure};
use csv::{ReaderBuilder, StringRecord, Terminator};
use warsim::{Deal, Seat, parse_cards, read_deals};

use crate::advice;

/// Far more than any title and header have, and as much as the library allows one deal.
const MAX_TOP_BYTES: usize = 1 << 16;
const MAX_TOP_LINES: usize = 64;
const MAX_ROW_BYTES: u64 = 1 << 20;

pub type Deals = Box<dyn Iterator<Item = Result<Deal>>>;

/// The deals of a spreadsheet, or else those of an ordinary file of deals.
pub fn read(mut source: impl BufRead + 'static, players: Option<usize>) -> Result<Deals> {
    let mut top = Vec::new();
    let header = find_header(&mut source, &mut top, players)?;
    let Some((header, start)) = header else {
        let deals = read_deals(Cursor::new(top).chain(source), players);
        return Ok(Box::new(deals.map(|deal| deal.map_err(advice::for_many_deals))));
    };
    let lines_above = top[..start].iter().filter(|&&byte| byte == b'\n').count() as u64;
    // The reader counts lines rightly only if a row ends in its line feed, and not before it.
    let end = if top[start..].contains(&b'\n') { b'\n' } else { b'\r' };
    let source = Cursor::new(top.split_off(start)).chain(source).take(MAX_ROW_BYTES);
    let mut rows = reader(header.delimiter).terminator(Terminator::Any(end)).from_reader(source);
    let mut row = StringRecord::new();
    Ok(Box::new(iter::from_fn(move || {
        loop {
            rows.get_mut().set_limit(MAX_ROW_BYTES);
            let deal = match rows.read_record(&mut row) {
                Ok(_) if rows.get_ref().limit() == 0 => {
                    Err(anyhow!("the row is longer than the limit of {MAX_ROW_BYTES} bytes"))
                }
                Ok(false) => return None,
                Ok(true) if row.iter().all(is_empty) => continue,
                Ok(true) => header.deal(&row, players),
                Err(error) => return Some(Err(error.into())),
            };
            let start = row.position().map_or(0, |start| start.line().max(start.record() + 1));
            let line = lines_above + start.max(rows.position().line() - 1);
            return Some(deal.with_context(|| format!("line {line}")));
        }
    })))
}

/// Reads lines into `top` until they show a header and where it starts, or that there is none.
/// It waits for no line that the first deal does not need.
fn find_header(
    source: &mut impl BufRead,
    top: &mut Vec<u8>,
    players: Option<usize>,
) -> io::Result<Option<(Header, usize)>> {
    let mut found: Option<(Header, usize)> = None;
    for _ in 0..MAX_TOP_LINES {
        let start = top.len();
        for byte in source.by_ref().bytes().take(MAX_TOP_BYTES - start) {
            top.push(byte?);
            if top.ends_with(b"\n") || top.ends_with(b"\r") {
                break;
            }
        }
        let line = &top[start..];
        match &found {
            _ if line.is_empty() => break,
            _ if line.trim_ascii().is_empty() => {}
            Some((header, _)) if header.is_title_above(line, players) => return Ok(None),
            Some(_) => break,
            None => found = Header::on(line).map(|header| (header, start)),
        }
        if found.is_none() && !is_title(top, players) {
            break;
        }
    }
    Ok(found)
}

/// Whether the library would skip these lines, above many deals or above one.
fn is_title(lines: &[u8], players: Option<usize>) -> bool {
    let above_hands = || format!("{}\nAnn: A\nBob: K", String::from_utf8_lossy(lines));
    read_deals(lines, players).next().is_none() || above_hands().parse::<Deal>() == "A / K".parse()
}

fn reader(delimiter: u8) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).flexible(true);
    builder
}

struct Header {
    delimiter: u8,
    columns: usize,
    /// The columns named `deal`, and those named for seats with their numbers, in seat order.
    deals: Vec<usize>,
    seats: Vec<(usize, usize)>,
    /// Whether the library would skip the line.
    is_heading: bool,
}

impl Header {
    fn on(line: &[u8]) -> Option<Self> {
        let is_comment = line.trim_ascii_start().starts_with(b"# ");
        b",;\t".iter().filter(|_| !is_comment).find_map(|&delimiter| {
            let names = reader(delimiter).from_reader(line).headers().ok()?.clone();
            let names: Vec<_> = names.iter().map(|name| name.trim().to_lowercase()).collect();
            let columns = || names.iter().zip(0..);
            let deals: Vec<_> =
                columns().filter(|(name, _)| *name == "deal").map(|it| it.1).collect();
            let mut seats: Vec<_> =
                columns().filter_map(|(name, at)| Some((seat(name)?, at))).collect();
            seats.sort_unstable();
            // `Deal,1` is a heading, and `P1,A,Q,P2,2,K` is a deal.
            let is_card = |name: &String| parse_cards(name).is_ok();
            let is_header = (seats.len() > 1 || !deals.is_empty())
                && names.len() > 1
                && !names.iter().any(is_card);
            let is_heading = || read_deals(line, None).next().is_none();
            is_header.then(|| Self {
                delimiter,
                columns: names.len(),
                deals,
                seats,
                is_heading: is_heading(),
            })
        })
    }

    /// `Deal, first try` is a title, unless the row below has the cells for it.
    fn is_title_above(&self, line: &[u8], players: Option<usize>) -> bool {
        let mut rows = reader(self.delimiter).from_reader(line);
        let fits = rows.headers().is_ok_and(|row| self.deal(row, players).is_ok());
        self.is_heading && self.seats.is_empty() && !(fits && line.contains(&self.delimiter))
    }

    fn deal(&self, row: &StringRecord, players: Option<usize>) -> Result<Deal> {
        ensure!(
            row.iter().skip(self.columns).all(is_empty),
            "the row has more cells than the header: put quotes around a cell that has `{}` in it",
            self.delimiter.escape_ascii()
        );
        let cell = |column: usize| row.get(column).unwrap_or_default().trim();
        match self.deals[..] {
            // Beside columns for the seats, `deal` may only number the rows.
            [column] if self.seats.len() < 2 || cell(column).parse::<u64>().is_err() => {
                let deal = match players {
                    Some(players) => Deal::parse_for(cell(column), players),
                    None => cell(column).parse(),
                };
                return deal.context("in the cell under `deal`");
            }
            [_, _, ..] => bail!("two columns are named `deal`"),
            _ => {}
        }
        for (&(number, column), seat) in self.seats.iter().zip(1..) {
            ensure!(number == seat, "the header must name each player once, from player 1 on");
            ensure!(!cell(column).is_empty(), "player {seat}'s cell is empty");
        }
        let hands: Vec<_> = self.seats.iter().map(|&(_, column)| cell(column)).collect();
        let (count, asked) = (hands.len(), players.unwrap_or(hands.len()));
        ensure!(count == asked, "there are {count} hands, and --players asks for {asked}");
        let hands = hands.join(" / ");
        Deal::parse_for(&hands, count).context("in the players' cells, joined with ` / `")
    }
}

/// The number in `player 1`, `player_1` or `p1`.
fn seat(name: &str) -> Option<usize> {
    let number = name.strip_prefix("player").or_else(|| name.strip_prefix('p'))?;
    Seat::new(number.trim_start_matches('_').trim().parse().ok()?).map(Seat::number)
}

fn is_empty(cell: &str) -> bool {
    // Backticks end a block of Markdown.
    cell.trim().trim_matches('`').is_empty()
}
