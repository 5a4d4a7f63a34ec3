//! Cutting a stream of lines into deals.

use std::io::{self, BufRead};
use std::iter;

use super::cards::{cards_of, check_words};
use super::hands::{self, Hand};
use super::plain::Plain;
use super::tokens::{Token, has_cell_border, without_comments};
use super::{deal, title, word};
use crate::cards::seat::check_players;
use crate::text::{MAX_TEXT_BYTES, unclear};
use crate::{Deal, Error, ErrorKind};

/// Reads the deals of a file one at a time, so that the file can be of any size.
///
/// A line that holds several hands is one deal. Otherwise every two lines with cards on them are
/// one, or every `players` lines if that is given. Blank lines, comments and headings such as
/// `Game 3` are passed over. The source is UTF-8, and a text in memory can be passed as
/// `text.as_bytes()`.
///
/// ```
/// let file = "A Q / 2 K J\n\n7h 4s\n9c\n";
/// let deals: Vec<_> = warsim::read_deals(file.as_bytes(), None).collect::<Result<_, _>>()?;
/// assert_eq!(deals[1].to_string(), "7H 4S / 9C");
/// # Ok::<(), warsim::Error>(())
/// ```
///
/// # Errors
/// An error is the last item. Its [line](Error::line) is counted from the start of the source.
/// If the source itself fails, the kind is [`ErrorKind::System`].
pub fn read_deals(
    source: impl BufRead,
    players: Option<usize>,
) -> impl Iterator<Item = Result<Deal, Error>> {
    let lines = Lines { source, line: Vec::new(), number: 0, follows_return: false };
    let mut stream = Some(Stream { lines, players, draft: Draft::default() });
    iter::from_fn(move || {
        let next = stream.as_mut()?.next_deal().transpose();
        if !matches!(next, Some(Ok(_))) {
            stream = None;
        }
        next
    })
}

struct Stream<R> {
    lines: Lines<R>,
    players: Option<usize>,
    draft: Draft,
}

impl<R: BufRead> Stream<R> {
    fn next_deal(&mut self) -> Result<Option<Deal>, Error> {
        let lines_per_deal = self.players.unwrap_or(2);
        check_players(lines_per_deal)?;
        self.draft.clear();
        let mut hands = 0;
        while hands < lines_per_deal && self.lines.advance()? {
            match self.draft.add_line(&self.lines.line, self.lines.number, self.players)? {
                more @ ..2 => hands += more,
                _ if hands == 0 => hands = lines_per_deal,
                _ => {
                    return Err(self.draft.unfinished(
                        hands,
                        lines_per_deal,
                        "a line with a whole deal comes",
                    ));
                }
            }
        }
        if hands == lines_per_deal {
            self.draft.deal(self.players).map(Some)
        } else if self.draft.line_numbers.is_empty() {
            Ok(None)
        } else {
            Err(self.draft.unfinished(hands, lines_per_deal, "the text ends"))
        }
    }
}

/// The lines of the deal that is being read.
#[derive(Default)]
struct Draft {
    text: Vec<u8>,
    /// The number in the source of each line of `text`.
    line_numbers: Vec<u64>,
    plain: Plain,
    needs_grammar: bool,
    /// Whether the source has had a line of any deal, after which there is no more title.
    has_begun: bool,
}

impl Draft {
    fn clear(&mut self) {
        self.text.clear();
        self.line_numbers.clear();
        self.plain.clear();
        self.needs_grammar = false;
    }

    /// Keeps the line if it is part of a deal, and says how many hands it holds.
    fn add_line(
        &mut self,
        line: &[u8],
        number: u64,
        players: Option<usize>,
    ) -> Result<usize, Error> {
        let hands = match self.plain.add_line(line) {
            Some(hands) => (hands > 0).then_some(hands),
            None => {
                self.needs_grammar = true;
                hands_on(line, players, !self.has_begun).map_err(|error| on_line(error, number))?
            }
        };
        if hands.is_some() {
            self.has_begun = true;
            self.text.extend(line);
            self.text.push(b'\n');
            self.line_numbers.push(number);
            check_length(&self.text, self.line_numbers[0])?;
        }
        Ok(hands.unwrap_or(0))
    }

    fn deal(&self, players: Option<usize>) -> Result<Deal, Error> {
        let fits = |deal: &Deal| players.is_none_or(|players| players == deal.seats().len());
        if !self.needs_grammar
            && let Some(deal) = self.plain.deal().filter(fits)
        {
            return Ok(deal);
        }
        deal::read_untitled(&String::from_utf8_lossy(&self.text), players).map_err(|error| {
            let index = error.line().map_or(0, |line| line as usize - 1);
            on_line(error, self.line_numbers[index.min(self.line_numbers.len() - 1)])
        })
    }

    fn unfinished(&self, hands: usize, wanted: usize, cause: &str) -> Error {
        let message = format!(
            "the deal that starts here has {hands} of its {wanted} hands when {cause}: add what is missing, or give the number of lines in a deal with --players"
        );
        unclear(message).at_place(self.line_numbers[0], 1)
    }
}

/// How many hands a line holds, unless it is to be passed over. A label alone is none.
fn hands_on(line: &[u8], players: Option<usize>, is_at_top: bool) -> Result<Option<usize>, Error> {
    let text = &without_comments(&(String::from_utf8_lossy(line) + "\n"));
    // Markdown's way to start a block, such as "```csv".
    let is_fence = text.trim().strip_prefix("```").is_some_and(|name| {
        name.chars().all(char::is_alphabetic) && word::read(name, false).is_err()
    });
    let is_title = is_at_top && title::is_sentence(text, 0..text.len());
    if is_fence || is_title || title::is_heading(text, 0..text.len()) {
        return Ok(None);
    }
    let hands = hands::split(text, 0..text.len()).map_err(|error| match error.line() {
        Some(1) => error,
        _ => error.at(text, text.trim_end().len()),
    })?;
    let Some(first) = hands.first() else { return Ok(None) };
    if let (Some((3, label)), None) = (first.seats().next(), players) {
        let message =
            "a deal is two lines unless --players gives another number, and here is a third player";
        return Err(label.blame(unclear(message)));
    }
    if let [only] = &hands[..] {
        check_cells(only)?;
    }
    Ok(Some(hands.iter().filter(|hand| !hand.words.is_empty()).count()))
}

/// Refuses the row of a spreadsheet that may have a hand in each cell, such as `A Q,2 K J`, and the
/// headings above such rows.
fn check_cells(line: &Hand) -> Result<(), Error> {
    const WAY_OUT: &str =
        "put `/` between the hands of a deal, or separate all the cards of a hand in the same way";
    if line.words.is_empty() && line.seats().count() > 1 {
        let error =
            unclear("a file of many deals has no headed columns: put `# ` before this line");
        return Err(line
            .start()
            .blame(error.with_hint("a deal on one line needs `/` between its hands")));
    }
    check_words(&line.words)?;
    let (borders, spaces): (Vec<_>, Vec<_>) =
        line.words.windows(2).partition(|pair| has_cell_border(pair[0].gap_to(&pair[1])));
    let is_packed = |word: &Token| cards_of(word, true).is_ok_and(|cards| cards.len() > 1);
    match borders.first() {
        Some(pair)
            if line.is_bare() && (!spaces.is_empty() || line.words.iter().any(is_packed)) =>
        {
            Err(pair[1].blame(unclear(format!(
                "this could go on with the hand or start another: {WAY_OUT}"
            ))))
        }
        _ => Ok(()),
    }
}

fn on_line(error: Error, line: u64) -> Error {
    let column = error.column().unwrap_or(1);
    error.at_place(line, column)
}

fn check_length(text: &[u8], line: u64) -> Result<(), Error> {
    if text.len() <= MAX_TEXT_BYTES {
        return Ok(());
    }
    let message =
        format!("the deal that starts here is longer than the limit of {MAX_TEXT_BYTES} bytes");
    Err(Error::new(ErrorKind::Limit, message).at_place(line, 1))
}

/// Lines that end in LF, CRLF or CR. `BufRead::read_until` knows only one ending, and no limit.
struct Lines<R> {
    source: R,
    line: Vec<u8>,
    number: u64,
    follows_return: bool,
}

impl<R: BufRead> Lines<R> {
    /// Reads the next line without its ending, and says whether there was one.
    fn advance(&mut self) -> Result<bool, Error> {
        self.line.clear();
        self.number += 1;
        loop {
            let bytes = match self.source.fill_buf() {
                Ok([]) => return Ok(!self.line.is_empty()),
                Ok(bytes) => bytes,
                Err(cause) if cause.kind() == io::ErrorKind::Interrupted => continue,
                Err(cause) => return Err(Error::new(ErrorKind::System, cause.to_string())),
            };
            if std::mem::take(&mut self.follows_return) && bytes[0] == b'\n' {
                self.source.consume(1);
                continue;
            }
            let bytes = &bytes[..bytes.len().min(MAX_TEXT_BYTES)];
            let end = bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            self.follows_return = end.is_some_and(|end| bytes[end] == b'\r');
            self.line.extend(&bytes[..end.unwrap_or(bytes.len())]);
            let used = end.map_or(bytes.len(), |end| end + 1);
            self.source.consume(used);
            check_length(&self.line, self.number)?;
            if end.is_some() {
                return Ok(true);
            }
        }
    }
}
