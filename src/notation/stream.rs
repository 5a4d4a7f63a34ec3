//! Cutting a stream of lines into deals.

use std::io::{self, BufRead};
use std::{iter, mem};

use super::grouping::Grouping;
use super::lenient::cards::{cards_of, check_words, deal_of};
use super::lenient::hands::{self, Hand};
use super::lenient::line::{Role, lines};
use super::lenient::players;
use super::lenient::tokens::{QUOTES, Token, tokens, without_comments};
use super::strict::Strict;
use crate::cards::seat::check_players;
use crate::text::{MAX_TEXT_BYTES, is_blank, number, unclear};
use crate::{Deal, Error, ErrorKind};

/// Reads the deals of a file one at a time, so that the file can be of any size.
///
/// A line that holds several hands is one deal. Otherwise every two lines with cards on them are
/// one, or every `players` lines if that is given. Blank lines, comments and headings such as
/// `Game 3` are passed over, but it is an error if they or the players' names group the lines in
/// another way. The source is UTF-8, and a text in memory can be passed as `text.as_bytes()`.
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
/// deal comes as soon as it has its lines, so an error about their grouping can follow wrong deals.
/// If the source itself fails, the kind is [`ErrorKind::System`].
pub fn read_deals(
    source: impl BufRead,
    players: Option<usize>,
) -> impl Iterator<Item = Result<Deal, Error>> {
    let mut lines = Lines { source, line: Vec::new(), number: 0, follows_return: false };
    let mut stream = Stream { players, ..Stream::default() };
    stream.grouping.is_settled = players.is_some();
    let mut has_ended = false;
    iter::from_fn(move || {
        let next = if has_ended { None } else { stream.next_deal(&mut lines).transpose() };
        has_ended = !matches!(next, Some(Ok(_)));
        next
    })
}

#[derive(Default)]
struct Stream {
    players: Option<usize>,
    grouping: Grouping,
    /// Whether there has been a deal, after which there is no more title.
    has_begun: bool,
    /// How many columns the title could head, if it is the line above and could be names.
    title_widths: Vec<usize>,
    /// The deal that is being read, with an empty line for each that is passed over.
    text: Vec<u8>,
    strict: Strict,
    is_lenient: bool,
    /// Whether this deal has seats' labels or is on one line, so that it needs no grouping.
    is_marked: bool,
}

impl Stream {
    fn next_deal(&mut self, lines: &mut Lines<impl BufRead>) -> Result<Option<Deal>, Error> {
        let wanted = self.players.unwrap_or(2);
        check_players(wanted)?;
        let disagreement = |line, evidence| {
            let message = format!(
                "every {wanted} lines are taken for a deal, but {evidence}, so the deals above may be wrong too: put `/` between the hands of each deal, or give the number of players"
            );
            unclear(message).at_place(line, 1)
        };
        let unfinished = |line, hands, cause| {
            let message = format!(
                "the deal that starts here has {hands} of its {wanted} hands when {cause}: add what is missing, or give the number of players"
            );
            Err(unclear(message).at_place(line, 1))
        };
        self.text.clear();
        self.strict.clear();
        (self.is_lenient, self.is_marked) = (false, false);
        let (mut hands, mut start) = (0, 0);
        while lines.advance()? {
            if self.text.is_empty() {
                start = lines.number;
            } else {
                self.text.push(b'\n');
            }
            let content = self.hands_on(&lines.line).map_err(|it| from_line(it, lines.number))?;
            let Some(more) = content else { continue };
            self.has_begun = true;
            self.text.extend(&lines.line);
            check_length(&self.text, start)?;
            let grouped = match more {
                0 => Ok(()),
                1 if !self.is_marked => self.grouping.add_hand(hands == 0),
                2.. if hands > 0 => {
                    return unfinished(start, hands, "a line with a whole deal comes");
                }
                _ => self.grouping.end_group(),
            };
            grouped.map_err(|it| disagreement(lines.number, it))?;
            hands += more;
            if hands == wanted || more > 1 {
                let deal = self.deal().map_err(|it| from_line(it, start))?;
                if more == 1 && !self.is_marked {
                    self.grouping.end_deal(&deal).map_err(|it| disagreement(start, it))?;
                }
                return Ok(Some(deal));
            }
        }
        if !self.text.is_empty() {
            return unfinished(start, hands, "the text ends");
        }
        self.grouping.end_group().map(|()| None).map_err(|it| disagreement(lines.number - 1, it))
    }

    /// How many hands a line holds, unless it is passed over. A label alone is no hand.
    fn hands_on(&mut self, line: &[u8]) -> Result<Option<usize>, Error> {
        match self.title_widths.is_empty().then(|| self.strict.add_line(line)).flatten() {
            Some(0) => self.grouping.blank_lines += 1,
            Some(hands) => return Ok(Some(hands)),
            None => return self.lenient_hands_on(&String::from_utf8_lossy(line)),
        }
        Ok(None)
    }

    fn lenient_hands_on(&mut self, typed: &str) -> Result<Option<usize>, Error> {
        let text = &without_comments(typed);
        let tokens = &tokens(text, 0..text.len());
        let title_widths = mem::take(&mut self.title_widths);
        let Some(line) = lines(tokens).pop() else {
            self.grouping.blank_lines += usize::from(text == typed);
            return Ok(None);
        };
        match line.role(&[]) {
            Role::Note => {}
            Role::Rule => self.grouping.blank_lines += 1,
            Role::Heading { numbers_a_game } => {
                self.grouping.has_heading = true;
                self.grouping.has_game_heading |= numbers_a_game;
            }
            Role::Title if !self.has_begun => {
                let widths = line.widths().into_iter().filter(|&width| width > 1);
                self.title_widths.extend(widths.filter(|_| line.could_be_names()));
            }
            _ => {
                let hands = hands::split(tokens)?;
                let Some(first) = hands.first() else { return Ok(None) };
                if hands.len() == 1 && first.is_bare() && title_widths.contains(&first.words.len())
                {
                    return Err(first.start().refuse(
                        "the line above could be a title or the headings of columns: put `# ` before a title",
                    ));
                }
                check_line(text, &hands, self.players)?;
                self.is_lenient = true;
                self.is_marked |= first.seat().is_some();
                self.grouping
                    .names
                    .extend(first.name().filter(|_| hands.len() == 1 && !self.is_marked));
                return Ok(Some(hands.iter().filter(|hand| !hand.words.is_empty()).count()));
            }
        }
        Ok(None)
    }

    fn deal(&self) -> Result<Deal, Error> {
        if let Some(deal) = self.strict.deal(self.players).filter(|_| !self.is_lenient) {
            return Ok(deal);
        }
        let text = &without_comments(&String::from_utf8_lossy(&self.text));
        let hands = hands::split(&tokens(text, 0..text.len()))?;
        deal_of(text, &players::checked(text, hands, self.players)?)
    }
}

/// Refuses a line that may be something else than it seems, in a file of many.
fn check_line(text: &str, hands: &[Hand], players: Option<usize>) -> Result<(), Error> {
    let parts = text.trim_matches(|c| is_blank(c) || ",;\"".contains(c)).split('/');
    let why = match (&hands[0], &parts.map(number).collect::<Vec<_>>()[..]) {
        (first, _) if first.seat() == Some(3) && players.is_none() => {
            "a deal is two lines unless the number of players is given, and here is a third player"
        }
        (first, _)
            if first.words.is_empty() && first.labels.iter().flat_map(Token::seat).count() > 1 =>
        {
            "a file of many deals has no headed columns: put `# ` before this line; a deal on one line needs `/` between its hands"
        }
        (_, &[Some(one @ 1..=31), Some(other @ 1..=31), Some(10..=99)]) if one.min(other) <= 12 => {
            "this could be a date or three hands: put `# ` before a date, or spaces around each `/`"
        }
        _ => return check_words(hands).and_then(|()| check_cells(text, hands)),
    };
    Err(hands[0].start().refuse(why))
}

/// Refuses a line whose cells may be more than cards: `A Q,2 K J`, `5,9;4,8` or `1,"5 / 4"`.
fn check_cells(text: &str, hands: &[Hand]) -> Result<(), Error> {
    let has_quote = |pair: &[Token]| pair[0].gap_to(&pair[1]).contains(QUOTES);
    let has_quoted_list = text.split(QUOTES).skip(1).step_by(2).any(|cell| {
        let cell = hands::split(&tokens(cell, 0..cell.len())).unwrap_or_default();
        cell.iter().flat_map(|hand| &hand.words).count() > 1
    });
    let is_packed = |word: &Token| cards_of(word, true).is_ok_and(|cards| cards.len() > 1);
    for hand in hands.iter().filter(|hand| hand.labels.is_empty() && !hand.is_list) {
        let (pairs, border) = (|| hand.words.windows(2), |it: &[Token]| it[0].border(&it[1]));
        let first_border = pairs().next().and_then(border);
        let is_mixed = pairs().any(|pair| border(pair) != first_border)
            || first_border.is_some() && hand.words.iter().any(is_packed);
        let ends_cell = |pair: &&[Token]| {
            is_mixed && border(pair).is_some() || has_quoted_list && has_quote(pair)
        };
        if let Some(pair) = pairs().find(ends_cell) {
            return Err(pair[1].refuse("this could go on with the hand or start another cell: put `/` between the hands of a deal and nothing else on its line, and separate all the cards of a hand in the same way"));
        }
    }
    Ok(())
}

/// The error of a text that starts on this line of the source.
fn from_line(error: Error, start: u64) -> Error {
    let (line, column) = error.line().zip(error.column()).unwrap_or((1, 1));
    error.at_place(start + line - 1, column)
}

fn check_length(text: &[u8], line: u64) -> Result<(), Error> {
    if text.len() <= MAX_TEXT_BYTES {
        return Ok(());
    }
    let message =
        format!("the deal that starts here is longer than the limit of {MAX_TEXT_BYTES} bytes");
    Err(Error::limit(message).at_place(line, 1))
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
            if mem::take(&mut self.follows_return) && bytes[0] == b'\n' {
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
