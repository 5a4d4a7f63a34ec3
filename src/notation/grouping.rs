//! Whether a file's headings, blank lines and names agree that every N lines are a deal.
//!
//! A deal is handed out as soon as it has its lines, since the next line may not come until the
//! deal has been played. So evidence that comes later ends the file with an error.

use std::mem;

use super::lenient::names::Name;
use crate::Deal;
use crate::cards::seat::MAX_SEATS;

/// How wide the gap is that a heading makes. Any other gap is as wide as it has blank lines.
const HEADING: usize = usize::MAX;

/// The words of a name, and its last number.
type Key = (String, Option<u64>);

/// What the lines that hold one hand each have shown so far. Each error is the evidence.
#[derive(Default)]
pub(super) struct Grouping {
    /// Whether the caller has given N, so that lines which fit it need no other reason.
    pub is_settled: bool,
    /// The gap since the last line with cards or a label.
    gap: usize,
    narrowest_gap: Option<usize>,
    widest_gap_in_a_deal: usize,
    /// How many gaps have had blank lines. One alone may have strayed in.
    blank_gaps: usize,
    /// The hands since the last gap that was wider than the narrowest, and those before that.
    group: usize,
    earlier_group: usize,
    /// Whether a heading such as `Game 3` is above the group, or has come since.
    group_is_one_game: bool,
    next_is_one_game: bool,
    /// The names in this deal and in the group's deal before it.
    names: Vec<Key>,
    earlier_names: Vec<Key>,
    opening: Opening,
}

/// How far the file's first hands are like a contest's input: `52`, `26 5 9 ...`, `26 4 8 ...`.
#[derive(Clone, Copy, Default)]
enum Opening {
    #[default]
    Start,
    Total,
    OneCounted,
    Ordinary,
}

impl Grouping {
    pub fn add_blank_line(&mut self) {
        self.gap = self.gap.saturating_add(1);
    }

    pub fn add_heading(&mut self, numbers_a_game: bool) {
        self.gap = HEADING;
        self.next_is_one_game |= numbers_a_game;
    }

    /// Takes note of the line on which a hand starts, with its cards or with its label.
    pub fn start_hand(&mut self, starts_deal: bool, has_seat: bool) -> Result<(), &'static str> {
        let gap = mem::take(&mut self.gap);
        // Blank lines say nothing about a hand that has its seat's number.
        if self.group > 0 && gap != HEADING && !has_seat {
            self.blank_gaps += usize::from(gap > 0);
            self.narrowest_gap = Some(self.narrowest_gap.map_or(gap, |it| it.min(gap)));
            self.widest_gap_in_a_deal =
                self.widest_gap_in_a_deal.max(if starts_deal { 0 } else { gap });
        }
        let narrowest = self.narrowest_gap.unwrap_or(0);
        if gap == HEADING && !starts_deal {
            return Err("a heading stands inside a deal");
        } else if self.widest_gap_in_a_deal > narrowest && self.blank_gaps > 1 {
            return Err("blank lines make other groups");
        } else if gap > narrowest && !has_seat || starts_deal && (has_seat || self.group == 0) {
            self.end_group()?;
            if starts_deal {
                self.earlier_names.clear();
                self.group_is_one_game = mem::take(&mut self.next_is_one_game);
            }
        } else if starts_deal && self.group_is_one_game && !self.is_settled {
            return Err("this game has more of them");
        }
        self.group += 1;
        Ok(())
    }

    /// Takes note of a line that goes on with a hand whose label stands above it.
    pub fn continue_hand(&mut self) {
        self.gap = 0;
    }

    pub fn add_name(&mut self, name: &Name) {
        self.names.push((name.words.concat(), name.numbers.last().copied()));
    }

    /// Takes note of a line that holds a whole deal.
    pub fn add_deal_on_one_line(&mut self) -> Result<(), &'static str> {
        (self.gap, self.next_is_one_game, self.opening) = (0, false, Opening::Ordinary);
        self.end_group()
    }

    /// Two groups of four lines, one after the other, could be two deals of four players.
    pub fn end_group(&mut self) -> Result<(), &'static str> {
        let group = mem::take(&mut self.group);
        let is_alike = group == mem::replace(&mut self.earlier_group, group);
        if is_alike && (3..=MAX_SEATS).contains(&group) && !self.is_settled {
            return Err("they stand in other groups");
        }
        Ok(())
    }

    /// Takes note of a deal that was made of several lines.
    pub fn end_deal(&mut self, deal: &Deal) -> Result<(), &'static str> {
        let earlier = mem::replace(&mut self.earlier_names, mem::take(&mut self.names));
        let names = &self.earlier_names;
        // A number tells `deck1` from `deck2`, but in `Game 2 Ann` it counts something else.
        let numbers_tell =
            matches!(&earlier[..], [one, other, ..] if one.0 == other.0 && one != other);
        let is_same = |one: &Key, other: &Key| one == other || one.0 == other.0 && !numbers_tell;
        let is_among = |name: &Key, all: &[Key]| all.iter().any(|other| is_same(name, other));
        let has_changed = earlier.iter().any(|name| !is_among(name, names));
        // With N given, players may come and go. But a line too many or too few shifts the seats.
        let has_shifted = names
            .iter()
            .zip(&earlier)
            .any(|(now, was)| !is_same(now, was) && is_among(now, &earlier));
        if has_changed && (has_shifted || !self.is_settled) {
            return Err("these do not have the names of the deal above");
        }
        for hand in deal.seats().map(|seat| deal.hand(seat)) {
            let starts_with_count = || hand[0].rank() as usize == hand.len() - 1;
            self.opening = match self.opening {
                Opening::Start | Opening::Total if hand.len() == 1 => Opening::Total,
                Opening::Total if starts_with_count() => Opening::OneCounted,
                Opening::OneCounted if starts_with_count() && !self.is_settled => {
                    return Err("their first numbers could be counts of cards");
                }
                _ => Opening::Ordinary,
            };
        }
        Ok(())
    }
}
