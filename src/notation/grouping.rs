//! Whether a file's headings, blank lines and names agree that every N lines are a deal.
//!
//! A deal is handed out as soon as it has its lines, since the next line may not come until the
//! deal has been played. So evidence that comes later ends the file with an error.

use std::mem;

use super::lenient::names::Name;
use crate::Deal;
use crate::cards::seat::MAX_SEATS;

/// What the lines that hold one hand each have shown so far. Each error is the evidence.
#[derive(Default)]
pub(super) struct Grouping {
    /// Whether the caller has given N, so that lines which fit it need no other reason.
    pub is_settled: bool,
    /// What has come since the last hand: blank lines, any heading, and one such as `Game 3`.
    pub blank_lines: usize,
    pub has_heading: bool,
    pub has_game_heading: bool,
    /// The names in this deal, and in the group's deal before it.
    pub names: Vec<Name>,
    earlier_names: Vec<Name>,
    /// Blank lines set a group apart only if there are more of them than between other hands.
    narrowest_gap: Option<usize>,
    widest_gap_in_a_deal: usize,
    /// How many gaps have had blank lines. One alone may have strayed in.
    blank_gaps: usize,
    /// The number of hands in this group, and in the one before.
    group: usize,
    earlier_group: usize,
    group_is_one_game: bool,
    /// For each of the first four hands: `1` if it is one card, `n` if it starts with its count.
    opening: String,
}

impl Grouping {
    pub fn add_hand(&mut self, starts_deal: bool) -> Result<(), &'static str> {
        let gap = mem::take(&mut self.blank_lines);
        if self.group > 0 && !self.has_heading {
            self.blank_gaps += usize::from(gap > 0);
            self.narrowest_gap = Some(self.narrowest_gap.map_or(gap, |it| it.min(gap)));
            if !starts_deal {
                self.widest_gap_in_a_deal = self.widest_gap_in_a_deal.max(gap);
            }
        }
        let narrowest = self.narrowest_gap.unwrap_or(0);
        if self.has_heading && !starts_deal {
            return Err("a heading stands inside a deal");
        } else if self.widest_gap_in_a_deal > narrowest && self.blank_gaps > 1 {
            return Err("blank lines make other groups");
        } else if self.has_heading || gap > narrowest {
            let is_one_game = self.has_game_heading;
            self.end_group()?;
            self.group_is_one_game = is_one_game;
            if starts_deal {
                self.earlier_names.clear();
            }
        } else if starts_deal && self.group_is_one_game && !self.is_settled {
            return Err("this game has more of them");
        }
        self.group += 1;
        Ok(())
    }

    /// Two groups of four lines, one after the other, could be two deals of four players.
    pub fn end_group(&mut self) -> Result<(), &'static str> {
        (self.has_heading, self.has_game_heading, self.group_is_one_game) = (false, false, false);
        let group = mem::take(&mut self.group);
        let is_alike = group == mem::replace(&mut self.earlier_group, group);
        if is_alike && (3..=MAX_SEATS).contains(&group) && !self.is_settled {
            return Err("they stand in other groups");
        }
        Ok(())
    }

    pub fn end_deal(&mut self, deal: &Deal) -> Result<(), &'static str> {
        if !self.names_start_over() {
            return Err("these do not have the names of the deal above");
        }
        self.earlier_names = mem::take(&mut self.names);
        for seat in deal.seats().take(4 - self.opening.len()) {
            self.opening.push(match deal.hand(seat) {
                [_] => '1',
                [count, cards @ ..] if count.rank() as usize == cards.len() => 'n',
                _ => '-',
            });
        }
        // A contest's input: `52`, `26 5 9 ...` and `26 4 8 ...`, perhaps after a count of tests.
        if (self.opening.starts_with("1nn") || self.opening == "11nn") && !self.is_settled {
            return Err("their first numbers could be counts of cards");
        }
        Ok(())
    }

    /// After `Ann` and `Bob`, a new deal has both of them or one in the same seat. With N given it
    /// may have neither, but `Cy` and `Ann` still show a line too many.
    fn names_start_over(&self) -> bool {
        // A number tells `deck1` from `deck2`, but in `Game 2 Ann` it counts something else.
        let numbers_tell = matches!(&self.earlier_names[..], [one, other, ..]
            if one.words == other.words && one.numbers.last() != other.numbers.last());
        let is_same = |one: &Name, other: &Name| {
            one.words == other.words
                && (!numbers_tell || one.numbers.last() == other.numbers.last())
        };
        let is_back = |earlier: &&Name| self.names.iter().any(|name| is_same(name, earlier));
        let back = self.earlier_names.iter().filter(is_back).count();
        let earlier = &self.earlier_names;
        earlier.len() < 2
            || back == earlier.len()
            || back == 0 && self.is_settled
            || self.names.iter().zip(earlier).any(|(now, was)| is_same(now, was))
    }
}
