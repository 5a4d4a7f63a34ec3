//! Cutting a stream of lines into deals.

use std::io::{self, BufRead};
use std::iter;

use super::deal::with_cards;
use super::grouping::Grouping;
use super::lenient::cards::{cards_of, check_words};
use super::lenient::hands::{self, Hand};
use super::lenient::line::{Role, Topic, lines};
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
/// An error is the last item. Its [line](Error::line) is counted from the start of the source.
/// If the source itself fails, the kind is [`ErrorKind::System`].
pub fn read_deals(
    source: impl BufRead,
    players: Option<usize>,
) -> impl Iterator<Item = Result<Deal, Error>> {
    let lines = Lines { source, line: Vec::new(), number: 0, follows_return: false };
    let mut stream = Some((Stream { players, ..Stream::default() }, lines));
    iter::from_fn(move || {
        let next = stream.as_mut().and_then(|(stream, lines)| stream.next_deal(lines).transpose());
        if !matches!(next, Some(Ok(_))) {
            stream = None;
        }
        next
    })
}

#[derive(Default)]
struct Stream {
    players: Option<usize>,
    grouping: Grouping,
    /// Whether there has been a line of any deal, after which there is no more title.
    has_begun: bool,
    /// The lines of the deal that is being read, and the number of each in the source.
    text: Vec<u8>,
    line_numbers: Vec<u64>,
    strict: Strict,
    is_lenient: bool,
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
        self.text.clear();
        self.line_numbers.clear();
        self.strict.clear();
        (self.is_lenient, self.grouping.is_settled) = (false, self.players.is_some());
        let (mut hands, mut follows_label) = (0, false);
        while lines.advance()? {
            let disagrees = |evidence| disagreement(lines.number, evidence);
            let content = self.hands_on(&lines.line).map_err(|it| on_line(it, lines.number))?;
            let Some((more, has_seat)) = content else { continue };
            self.has_begun = true;
            self.text.extend(&lines.line);
            self.text.push(b'\n');
            self.line_numbers.push(lines.number);
            check_length(&self.text, self.line_numbers[0])?;
            match more {
                2.. if hands > 0 => {
                    return Err(self.unfinished(hands, "a line with a whole deal comes"));
                }
                2.. => {
                    self.grouping.add_deal_on_one_line().map_err(disagrees)?;
                    return self.deal().map(Some);
                }
                _ if follows_label => self.grouping.continue_hand(),
                _ => self.grouping.start_hand(hands == 0, has_seat).map_err(disagrees)?,
            }
            (hands, follows_label) = (hands + more, more == 0);
            if hands == wanted {
                let deal = self.deal()?;
                self.grouping
                    .end_deal(&deal)
                    .map_err(|it| disagreement(self.line_numbers[0], it))?;
                return Ok(Some(deal));
            }
        }
        if !self.line_numbers.is_empty() {
            return Err(self.unfinished(hands, "the text ends"));
        }
        self.grouping.end_group().map(|()| None).map_err(|it| disagreement(lines.number - 1, it))
    }

    /// How many hands a line holds and whether the first has a seat's label, unless the line is
    /// passed over. A label alone is no hand.
    fn hands_on(&mut self, line: &[u8]) -> Result<Option<(usize, bool)>, Error> {
        match self.strict.add_line(line) {
            Some(0) => self.grouping.add_blank_line(),
            Some(hands) => return Ok(Some((hands, false))),
            None => return self.lenient_hands_on(&String::from_utf8_lossy(line)),
        }
        Ok(None)
    }

    fn lenient_hands_on(&mut self, typed: &str) -> Result<Option<(usize, bool)>, Error> {
        let text = &without_comments(typed);
        let tokens = &tokens(text, 0..text.len());
        match lines(tokens).first().map(|line| line.role(&[])) {
            None if text != typed => {}
            None | Some(Role::Rule) => self.grouping.add_blank_line(),
            Some(Role::Heading(Topic::Note)) => {}
            Some(Role::Heading(topic)) => self.grouping.add_heading(topic == Topic::OneGame),
            Some(Role::Title) if !self.has_begun => {}
            _ => {
                let hands = hands::split(tokens)?;
                let Some(first) = hands.first() else { return Ok(None) };
                self.check_line(text, &hands)?;
                self.is_lenient = true;
                if let (1, Some(name)) = (hands.len(), first.name()) {
                    self.grouping.add_name(&name);
                }
                let filled = hands.iter().filter(|hand| !hand.words.is_empty());
                return Ok(Some((filled.count(), first.seat().is_some())));
            }
        }
        Ok(None)
    }

    /// Refuses a line that may be something else than it seems, in a file of many.
    fn check_line(&self, text: &str, hands: &[Hand]) -> Result<(), Error> {
        let start = hands[0].start();
        if hands[0].seat() == Some(3) && self.players.is_none() {
            return Err(start.refuse("a deal is two lines unless the number of players is given, and here is a third player"));
        } else if hands[0].words.is_empty()
            && hands[0].labels.iter().filter_map(Token::seat).count() > 1
        {
            return Err(start.refuse("a file of many deals has no headed columns: put `# ` before this line; a deal on one line needs `/` between its hands"));
        }
        let parts = text.trim_matches(|c| is_blank(c) || ",;\"".contains(c)).split('/');
        if let Some([one @ 1..=31, other @ 1..=31, 10..=99]) =
            parts.map(number).collect::<Option<Vec<_>>>().as_deref()
            && *one.min(other) <= 12
        {
            return Err(start.refuse("this could be a date or three hands: put `# ` before a date, or spaces around each `/`"));
        }
        hands.iter().try_for_each(|hand| check_words(&hand.words))?;
        check_cells(text, hands)
    }

    fn deal(&self) -> Result<Deal, Error> {
        if let Some(deal) = self.strict.deal(self.players).filter(|_| !self.is_lenient) {
            return Ok(deal);
        }
        let text = &without_comments(&String::from_utf8_lossy(&self.text));
        let hands = hands::split(&tokens(text, 0..text.len()));
        let hands = hands.and_then(|hands| players::checked(text, hands, self.players));
        hands.and_then(|hands| with_cards(text, &hands)).map_err(|error| {
            let index = error.line().map_or(0, |line| line as usize - 1);
            on_line(error, self.line_numbers[index.min(self.line_numbers.len() - 1)])
        })
    }

    fn unfinished(&self, hands: usize, cause: &str) -> Error {
        let wanted = self.players.unwrap_or(2);
        let message = format!(
            "the deal that starts here has {hands} of its {wanted} hands when {cause}: add what is missing, or give the number of players"
        );
        unclear(message).at_place(self.line_numbers[0], 1)
    }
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
