//! A list of many deals, in which every line is cards, blank, a comment or a heading of one cell.

use std::io::{self, BufRead};
use std::iter;

use super::deal;
use super::grouping::Grouping;
use super::lenient::cards::{cards_of, check_words};
use super::lenient::hands::{self, Hand};
use super::lenient::line::{Line, lines};
use super::lenient::tokens::{QUOTES, Token, tokens, without_comments};
use super::strict::Strict;
use crate::cards::seat::check_players;
use crate::text::{MAX_TEXT_BYTES, has_char, is_blank, number, unclear};
use crate::{Deal, Error, ErrorKind, Remedy};

/// What can end a cell of a table.
const BORDERS: [char; 4] = [',', ';', '\t', '|'];
/// So many lines of cards are enough to show whether the lines are numbered.
const SAMPLE_LINES: usize = 16;
const NUMBERED: &str = "the lines start with numbers that could be cards or could count the rows, so the deals above may be wrong: take those out, give the table a header, or put brackets around each hand";

/// Reads a [list of deals](crate::manual::notation#lists) one at a time, so that it can be of any size.
///
/// A line that holds several hands is one deal. Otherwise every two lines with cards on them are
/// one, or every `players` lines if that is given. Blank lines, comments and headings such as
/// `Game 3` are passed over, but it is an error if they or the players' names group the lines in
/// another way. So is the header of a table. The source is UTF-8, and a text in memory can be passed
/// as `text.as_bytes()`.
///
/// ```
/// let file = "A Q / 2 K J\n\n7h 4s\n9c\n";
/// let deals: Vec<_> = warsim::read_deals(file.as_bytes(), None).collect::<Result<_, _>>()?;
/// assert_eq!(deals[1].to_string(), "7H 4S / 9C");
/// # Ok::<(), warsim::Error>(())
/// ```
///
/// # Errors
/// An error is the last item. Its [line](Error::line) is counted from the start of the source. A
/// deal comes as soon as it has its lines, so an error about their layout can follow wrong deals.
/// If the source itself fails, the kind is [`ErrorKind::System`].
pub fn read_deals(
    source: impl BufRead,
    players: Option<usize>,
) -> impl Iterator<Item = Result<Deal, Error>> {
    let (mut source, mut list) = (Some(source), List { players, ..List::default() });
    list.grouping.is_settled = players.is_some();
    iter::from_fn(move || {
        let next = list.next_deal(source.as_mut()?).transpose();
        source.take_if(|_| !matches!(next, Some(Ok(_))));
        next
    })
}

#[derive(Default)]
struct List {
    players: Option<usize>,
    grouping: Grouping,
    line_number: u64,
    follows_return: bool,
    /// How many empty cells the lines of cards start with, once there has been one.
    indent: Option<usize>,
    /// Above the first cards: the last title or heading, and the borders that comments have had.
    title: String,
    commented_borders: [bool; BORDERS.len()],
    sample: Vec<String>,
    strict: Strict,
}

impl List {
    fn next_deal(&mut self, source: &mut impl BufRead) -> Result<Option<Deal>, Error> {
        let wanted = self.players.unwrap_or(2);
        check_players(wanted)?;
        let disagreement = |line, evidence| {
            let message = format!(
                "every {wanted} lines are taken for a deal, but {evidence}, so any such deals above may be wrong too: put `/` between the hands of each deal, or give the number of players"
            );
            unclear(message).at_place(line, 1).with_remedies(&[Remedy::GivePlayers])
        };
        // The deal's text has an empty line for each that is passed over.
        let (mut text, mut hands, mut start) = (Vec::new(), 0, 0);
        self.strict = Strict::default();
        while let Some(offset) = self.add_line(&mut *source, &mut text)? {
            let number = self.line_number;
            start = if hands == 0 { number } else { start };
            let more = self.hands_on(&text[offset..]).map_err(|it| from_line(it, number))?;
            if more > 0 && self.sample.len() < SAMPLE_LINES {
                self.sample.push(inner(&String::from_utf8_lossy(&text[offset..])).into());
                if self.sample.len() == SAMPLE_LINES && are_numbered(&self.sample, wanted) {
                    break;
                }
            }
            text.truncate(if more == 0 { offset } else { text.len() });
            text.extend((hands + more > 0).then_some(b'\n'));
            let grouped = match more {
                0 => Ok(()),
                1 => self.grouping.add_hand(hands == 0),
                _ if hands > 0 => break,
                _ => self.grouping.end_group(),
            };
            grouped.map_err(|it| disagreement(number, it))?;
            hands += more;
            if hands == wanted || more > 1 {
                self.grouping.end_deal().map_err(|it| disagreement(start, it))?;
                let leniently = || deal::read(&String::from_utf8_lossy(&text), self.players);
                let deal =
                    self.strict.deal(self.players.or(Some(hands))).map_or_else(leniently, Ok);
                return deal.map(Some).map_err(|it| from_line(it, start));
            }
        }
        if are_numbered(&self.sample, wanted) {
            return Err(unclear(NUMBERED).at_place(self.line_number, 1));
        } else if hands > 0 {
            return Err(disagreement(start, "the deal that starts here has too few"));
        }
        self.grouping.end_group().map(|()| None).map_err(|it| disagreement(self.line_number, it))
    }

    /// Adds a line that ends in LF, CRLF or CR to `text`, and says where it starts, if there is one.
    /// `BufRead::read_until` knows only one ending, and no limit.
    fn add_line(&mut self, from: impl BufRead, text: &mut Vec<u8>) -> Result<Option<usize>, Error> {
        let (offset, mut from) = (text.len(), from);
        while text.len() < MAX_TEXT_BYTES {
            let bytes = match from.fill_buf() {
                Ok([]) if text.len() == offset => return Ok(None),
                Ok(bytes) => &bytes[..bytes.len().min(MAX_TEXT_BYTES - text.len())],
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
                Err(cause) => return Err(Error::new(ErrorKind::System, cause.to_string())),
            };
            let length = bytes.iter().take_while(|byte| !matches!(byte, b'\n' | b'\r')).count();
            let ends_earlier_line = self.follows_return && bytes.starts_with(b"\n");
            let is_whole = bytes.is_empty() || length < bytes.len() && !ends_earlier_line;
            self.follows_return = bytes.get(length) == Some(&b'\r');
            text.extend(&bytes[..length]);
            let used = bytes.len().min(length + 1);
            from.consume(used);
            if is_whole {
                self.line_number += 1;
                return Ok(Some(offset));
            }
        }
        let message = format!("this deal is longer than the limit of {MAX_TEXT_BYTES} bytes");
        Err(Error::limit(message).at_place(self.line_number + 1, 1))
    }

    /// How many hands a line holds, which is none if it is passed over.
    fn hands_on(&mut self, line: &[u8]) -> Result<usize, Error> {
        let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
        let lead = line.iter().take_while(|byte| b",;\t \"".contains(byte));
        let indent = lead.filter(|byte| b",;\t".contains(byte)).count();
        if let Some(hands) = self.strict.add_line(line).filter(|_| self.indent == Some(indent)) {
            self.grouping.blank_lines += usize::from(hands == 0);
            return Ok(hands);
        }
        let typed = &String::from_utf8_lossy(line)[..];
        let text = &without_comments(typed)?;
        let tokens = &tokens(text, 0);
        let Some(line) = lines(tokens).pop() else {
            self.grouping.blank_lines += usize::from(text == typed);
            for (was_seen, border) in self.commented_borders.iter_mut().zip(BORDERS) {
                *was_seen |= has_char(typed, '#') && has_char(inner(typed), border);
            }
            return Ok(0);
        };
        let (is_at_top, has_cells) = (self.indent.is_none(), inner(text).contains(BORDERS));
        let is_title = || is_at_top && tokens.len() >= 3 && line.is_title();
        if !has_cells && !has_char(text, '/') && (line.is_heading() || is_title()) {
            (self.title, self.grouping.blank_lines) = (text.clone(), 0);
            let is_numbered = tokens.get(1).is_some_and(Token::is_numbering);
            self.grouping.heading = Some(is_numbered && tokens[0].is_in("case deal game"));
            return Ok(0);
        }
        let remedies = if is_at_top && has_cells { &[Remedy::ReadTable][..] } else { &[] };
        let hands = self.checked_hands(text, &line).map_err(|it| it.with_remedies(remedies))?;
        if *self.indent.get_or_insert(indent) != indent {
            return Err(tokens[0].refuse("this line and the first start in different columns: take out any headings and row numbers"));
        } else if let [only] = &hands[..] {
            self.grouping.names.extend(only.name());
        }
        Ok(hands.len())
    }

    /// Refuses a line that may be something else than it seems, above all if it is the first: a
    /// table's header or its first row, or a count.
    fn checked_hands<'a>(&self, text: &str, line: &Line<'a, '_>) -> Result<Vec<Hand<'a>>, Error> {
        let hands = hands::split(line.tokens)?;
        check_words(&hands).and_then(|()| check_cells(text, &hands))?;
        let has_cells = |border| has_char(inner(text), border) && !text.contains(['[', ':']);
        let is_commented = |(border, was_seen)| was_seen && has_cells(border);
        let numbers: Vec<_> = line.tokens.iter().map(|it| number(it.text())).collect();
        let could_head = |title: Line| {
            let could_be_numbered = line.tokens[0].is_in("0 1") && title.is_nouns();
            could_be_numbered || self.grouping.blank_lines == 0 && title.could_head(line)
        };
        let parts: Vec<_> = inner(text).split('/').map(number).collect();
        Err(line.tokens[0].refuse(if hands.iter().any(|hand| hand.words.is_empty()) {
            "a label has no cards on its line, and a list has no header row"
        } else if matches!(parts[..], [Some(one @ 1..=31), Some(other @ 1..=31), Some(10..=99)] if one.min(other) <= 12) {
            "this could be a date or three hands: put `# ` before a date, or spaces around each `/`"
        } else if self.indent.is_some() {
            return Ok(hands);
        } else if lines(&tokens(&self.title, 0)).pop().is_some_and(could_head) {
            "the line above could be a title or the headings of columns: put `# ` before a title"
        } else if iter::zip(BORDERS, self.commented_borders).any(is_commented) {
            "a comment above has this line's separator, so it could be the headings of columns: take that out of the comment"
        } else if numbers.iter().zip(0..).all(|(it, at)| *it == Some(at)) && BORDERS.into_iter().any(has_cells) {
            "these could be cards or the numbers of columns: separate cards with spaces alone"
        } else if matches!(numbers[..], [Some(_)]) && self.players.is_none() {
            "this could be a hand of one card or a count of what follows: take out any counts, or give the number of players"
        } else {
            return Ok(hands);
        }))
    }
}

/// A line without the empty cells at its ends.
fn inner(line: &str) -> &str {
    line.trim_matches(|c| is_blank(c) || has_char(",;\"", c))
}

/// Whether lines start as a table's rows would, with the numbers of the rows (1, 2, 3, 4), of the
/// deals (1, 1, 2, 2) or of the seats (1, 2, 1, 2). Two lines show that only if they have cells.
fn are_numbered(lines: &[String], players: usize) -> bool {
    let lead = |line: &String| {
        let (first, rest) = line.split_once(|c| is_blank(c) || BORDERS.contains(&c))?;
        number(inner(first)).filter(|_| !rest.starts_with('/'))
    };
    let leads: Vec<_> = lines.iter().map(lead).collect();
    let [Some(first @ 0..=1), _, more @ ..] = &leads[..] else { return false };
    let per_deal = if lines[0].contains(['/', '|']) { 1 } else { players as u64 };
    let fits =
        |(step, period)| (0..).zip(&leads).all(|(at, it)| *it == Some(first + at / step % period));
    (!more.is_empty() || lines[0].contains(BORDERS))
        && leads.contains(&Some(first + 1))
        && [(1, u64::MAX), (per_deal, u64::MAX), (1, per_deal)].into_iter().any(fits)
}

/// Refuses a line whose cells may be more than cards: `A Q,2 K J`, `A,Q,,2,K` or `1,"5 / 4"`.
fn check_cells(text: &str, hands: &[Hand]) -> Result<(), Error> {
    let has_quoted_list = text.split(QUOTES).skip(1).step_by(2).any(|cell| {
        let cell = hands::split(&tokens(cell, 0)).unwrap_or_default();
        cell.iter().flat_map(|hand| &hand.words).count() > 1
    });
    let is_packed = |word: &Token| cards_of(word, true).is_ok_and(|cards| cards.len() > 1);
    let mut first_border = None;
    for pair in hands.iter().filter(|hand| !hand.is_list).flat_map(|hand| hand.words.windows(2)) {
        let (gap, border) = (&text[pair[0].end..pair[1].start], pair[0].border(&pair[1]));
        if *first_border.get_or_insert(border) != border
            || border.is_some_and(|it| gap.matches(it).count() > 1 || pair.iter().any(is_packed))
            || has_quoted_list && gap.contains(QUOTES)
        {
            return Err(pair[1].refuse("this could go on with the hand or start another cell: put `/` between the hands of a deal and nothing else on its line, and separate all the cards in the same way"));
        }
    }
    Ok(())
}

/// The error of a text that starts on this line of the source.
fn from_line(error: Error, start: u64) -> Error {
    let (line, column) = error.line().zip(error.column()).unwrap_or((1, 1));
    error.at_place(start + line - 1, column)
}
