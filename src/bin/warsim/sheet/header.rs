//! Which columns of a table hold the hands.

use std::cmp::max_by_key;

use anyhow::{Error, Result, anyhow, bail};
use csv::ReaderBuilder;
use warsim::{Deal, parse_cards};

/// What an error leaves out of the `--columns` that it proposes.
const OTHER_DATA: [&str; 8] = ["date", "game", "id", "index", "note", "round", "turns", "winner"];

pub struct Header {
    pub delimiter: u8,
    pub cells: Vec<String>,
    /// The columns of the hands in seat order, or the one of whole deals.
    pub hands: Vec<usize>,
    /// Whether the user has named those, and so vouches for the others.
    pub is_settled: bool,
}

impl Header {
    /// The line as a header, with the delimiter that suits it best.
    pub fn on(line: &str, columns: &[String]) -> Self {
        let with = |delimiter| {
            let row = reader(delimiter).from_reader(line.as_bytes()).headers().cloned();
            let cells: Vec<String> = row.iter().flatten().map(|it| it.trim().into()).collect();
            let named = |wanted: &str| cells.iter().position(|cell| is_same(cell, wanted));
            let mut seats =
                Vec::from_iter((0..cells.len()).filter(|&at| seat(&cells[at]).is_some()));
            seats.sort_by_key(|&at| seat(&cells[at]));
            let hands = match columns {
                [] if seats.len() > 1 => seats,
                [] => named("deal").filter(|_| cells.len() > 1).into_iter().collect(),
                _ => columns.iter().map(|it| named(it)).collect::<Option<_>>().unwrap_or_default(),
            };
            Self { delimiter, cells, hands, is_settled: !columns.is_empty() }
        };
        let merit = |it: &Self| (it.hands.len(), it.cells.len());
        b";\t|".iter().fold(with(b','), |best, &it| max_by_key(with(it), best, merit))
    }

    /// Whether the line is rather a row or a hand, and so no title either.
    pub fn holds_cards(&self) -> bool {
        let words = self.cells.iter().filter(|it| !is_date(it)).flat_map(|it| it.split(['/', ' ']));
        let (cards, others): (Vec<_>, Vec<_>) = words.partition(|it| parse_cards(it).is_ok());
        cards.len() > others.iter().filter(|word| !word.is_empty()).count()
            || self.cells.iter().any(|cell| is_like_a_hand(cell))
            || self.cells.iter().filter(|cell| parse_cards(cell).is_ok()).count() > 1
    }

    /// Refuses a header that may have lost a hand, or that has one twice.
    pub fn check(&self) -> Result<()> {
        let Self { cells, hands, .. } = self;
        let seats: Vec<_> = hands.iter().filter_map(|&at| seat(&cells[at])).collect();
        let is_hand = |cell: &&String| hands.iter().take(8).any(|&at| is_same(cell, &cells[at]));
        let is_seat =
            |it: &String| it.contains(char::is_numeric) || plain(it).starts_with("player");
        Err(self.doubt(if hands.is_empty() {
            "it is not clear where the hands are"
        } else if cells.iter().filter(is_hand).count() != hands.len()
            || (1..hands.len()).any(|at| hands[..at].contains(&hands[at]))
        {
            bail!("a heading stands twice, or there are more than 8 players: give each hand one column with a name of its own")
        } else if self.is_settled || seats.is_empty() {
            return Ok(());
        } else if seats[0] > 1 || seats.windows(2).any(|pair| pair[1] - pair[0] != 1) {
            "the header must name each player once, from player 1 on"
        } else if cells.iter().any(|it| !is_hand(&it) && is_seat(it) && plain(it) != "players") {
            "another heading could be a player's too"
        } else {
            return Ok(());
        }))
    }

    /// An error that shows the way out. The headings have no character that a shell would act on.
    pub fn doubt(&self, what: &str) -> Error {
        let all = self.cells.iter().map(|it| it.replace(|c| !is_kept(c), " ").trim().to_string());
        let all: Vec<_> = all.filter(|name| !name.is_empty()).collect();
        let is_data = |name: &String| name.split(' ').any(|it| OTHER_DATA.contains(&&*plain(it)));
        // A column of whole deals is named alone, so it is a proposal of its own.
        let likely: (Vec<_>, Vec<_>) =
            all.iter().filter(|it| !is_data(it)).cloned().partition(|it| plain(it) == "deal");
        let mut ways_out = String::from("--columns names those that hold the hands");
        let proposals = [likely.0, likely.1].into_iter().filter(|names| !names.is_empty());
        for (names, link) in proposals.zip([", as in", " or"]) {
            ways_out += &format!("{link} --columns \"{:.400}\"", names.join(","));
        }
        if self.cells.first().is_some_and(|it| it.starts_with('#')) {
            ways_out += ", or take the separator out if this is a comment";
        }
        anyhow!("{what}: the headings are {:.400}; {ways_out}", all.join(", "))
    }
}

pub fn reader(delimiter: u8) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    builder
}

/// Whether a line breaks off in a quoted cell.
pub fn ends_in_quotes(line: &[u8]) -> bool {
    let parts: Vec<_> = line.rsplit(|&byte| byte == b'"').collect();
    parts.len() % 2 == 0 && line[0] != b'#' && parts[1].last().is_none_or(|it| b",;\t".contains(it))
}

/// Whether a cell holds what only a hand would: several cards or a face card, but no number or date.
pub fn is_like_a_hand(cell: &str) -> bool {
    !cell.bytes().all(|byte| byte.is_ascii_digit() || b"./-".contains(&byte))
        && (parse_cards(cell).is_ok() || cell.parse::<Deal>().is_ok())
}

pub fn is_number(cell: &str) -> bool {
    !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.')
}

pub fn is_date(cell: &str) -> bool {
    cell.len() <= 10 && cell.split('/').map(is_number).eq([true; 3])
}

fn is_kept(c: char) -> bool {
    c.is_alphanumeric() || c == char::REPLACEMENT_CHARACTER
}

/// `player1` for `Player 1` and `player_1`.
fn plain(name: &str) -> String {
    name.to_lowercase().replace(|c| !is_kept(c), "")
}

/// In an old encoding, every accent has become the replacement character.
fn is_same(heading: &str, wanted: &str) -> bool {
    let as_saved = wanted.replace(|c: char| !c.is_ascii(), "\u{fffd}");
    [plain(wanted), plain(&as_saved)].contains(&plain(heading))
}

fn seat(heading: &str) -> Option<u16> {
    plain(heading).strip_prefix('p')?.trim_start_matches("layer").parse().ok()
}
