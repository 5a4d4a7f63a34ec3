//! Deals as people write them. The forms in `docs/notation.md` are all that there are to be.
//!
//! 1. `tokens` cuts a text into words and punctuation.
//! 2. `line` decides whether a line is a title, the header of a `table`, or part of the hands.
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
use self::line::Role;
use crate::Error;
use crate::cards::seat::check_players;

/// More than any real title has, and few enough that looking for a table after each stays quick.
const MOST_TITLE_LINES: usize = 12;

/// The two to eight hands of a text that has no comments: `players` of them, if that is given.
pub(super) fn hands_of(text: &str, players: Option<usize>) -> Result<Vec<Hand<'_>>, Error> {
    players.map(check_players).transpose()?;
    let tokens = tokens::tokens(text, 0..text.len());
    let all_lines = line::lines(&tokens);
    let mut lines = &all_lines[..];
    for _ in 0..MOST_TITLE_LINES {
        let [line, below @ ..] = lines else { break };
        if below.is_empty() {
            break;
        }
        let hands = match line.role(below) {
            Role::Hands => break,
            Role::NamedRow => table::named_rows(lines),
            Role::Header(header) if !header.numbers_the_cards(below) => header.columns(below),
            _ => {
                lines = below;
                continue;
            }
        };
        return players::checked(text, hands?, players);
    }
    let start = lines.first().map_or(text.len(), |line| line.tokens[0].start);
    let body = &tokens[tokens.partition_point(|it| it.start < start)..];
    players::checked(text, hands::split(body)?, players)
}
