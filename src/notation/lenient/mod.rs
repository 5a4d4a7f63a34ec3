//! Deals as people write them. The forms in `docs/notation.md` are all that there are to be.
//!
//! 1. `tokens` cuts a text into words and punctuation.
//! 2. Each `line` at the top is a title, the header of a `table`, or the start of the hands.
//! 3. `names` and `pairs` join the tokens that make one label (`let deck1 =`) or one card
//!    (`Queen of Clubs`), and `hands` finds where each hand ends, unless `counts` say so.
//! 4. `cards` reads each `word`.
//!
//! Two checks keep these from guessing. No title or name gets past `skipped` if it looks like a
//! hand, and no hand gets past `players` if it could be something else.

pub(super) mod cards;
mod counts;
pub(super) mod hands;
pub(super) mod line;
pub(super) mod names;
mod pairs;
pub(super) mod players;
mod skipped;
mod table;
pub(super) mod tokens;
mod vocabulary;
pub(super) mod word;

use self::hands::Hand;
use self::table::Header;
use crate::Error;
use crate::cards::seat::check_players;

/// More than any real title has, and few enough that looking for a table after each stays quick.
const MOST_TITLE_LINES: usize = 12;

/// The two to eight hands of a text that has no comments: `players` of them, if that is given.
pub(super) fn hands_of(text: &str, players: Option<usize>) -> Result<Vec<Hand<'_>>, Error> {
    players.map(check_players).transpose()?;
    let tokens = tokens::tokens(text, 0);
    let all_lines = line::lines(&tokens);
    let mut lines = &all_lines[..];
    for _ in 0..MOST_TITLE_LINES {
        let ([line, next, ..], [_, below @ ..]) = (lines, lines) else { break };
        if let Some(rows) = table::named_rows(lines) {
            return players::checked(text, rows?, players);
        } else if let Some(header) = Header::find(line, below) {
            if !header.numbers_the_cards(below) {
                return players::checked(text, header.columns(below)?, players);
            }
        } else {
            // `Ann,` above `Bob,9,3` is a row without its cards.
            let is_row = line.tokens.len() <= 2 && line.text.trim_end().ends_with([',', ';']);
            let is_title = line.is_title() && !(is_row && table::named_rows(below).is_some());
            let stands_apart = text[line.start..next.start].lines().count() > 1
                || Header::find(next, &below[1..]).is_some();
            if !(line.is_heading() || is_title) || line.could_head(next) && !stands_apart {
                break;
            }
        }
        lines = below;
    }
    let start = lines.first().map_or(text.len(), |line| line.tokens[0].start);
    let body = &tokens[tokens.partition_point(|it| it.start < start)..];
    players::checked(text, hands::split(body)?, players)
}
