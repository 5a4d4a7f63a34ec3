//! Whether a file's headings, blank lines and names agree that every N lines are a deal.
//!
//! A deal is handed out as soon as it has its lines, since the next line may not come until the
//! deal has been played. So evidence that comes later ends the file with an error.

use std::mem;

use super::lenient::names::Name;
use crate::cards::seat::MAX_SEATS;

/// What the lines that hold one hand each have shown so far. Each error is the evidence.
#[derive(Default)]
pub(super) struct Grouping {
    /// Whether the caller has given N, so that lines which fit it need no other reason.
    pub is_settled: bool,
    /// What has come since the last hand: blank lines, and any heading, which may number a game.
    pub blank_lines: usize,
    pub heading: Option<bool>,
    /// The names in this deal, and in the group's deal before it.
    pub names: Vec<Name>,
    earlier_names: Vec<Name>,
    /// Blank lines set a group apart only if there are more of them than between other hands.
    narrowest_gap: Option<usize>,
    /// How many groups have ended inside a deal. One alone may be due to a stray blank line.
    split_deals: usize,
    /// The number of hands in this group, and in the one before.
    group: usize,
    earlier_group: usize,
    group_is_one_game: bool,
}

impl Grouping {
    pub fn add_hand(&mut self, starts_deal: bool) -> Result<(), &'static str> {
        let (gap, heading) = (mem::take(&mut self.blank_lines), self.heading);
        if self.group > 0 && heading.is_none() {
            self.narrowest_gap = Some(self.narrowest_gap.map_or(gap, |it| it.min(gap)));
        }
        if heading.is_some() || gap > self.narrowest_gap.unwrap_or(0) {
            self.end_group()?;
            self.group_is_one_game = heading == Some(true);
            self.split_deals += usize::from(!starts_deal);
            self.earlier_names.retain(|_| !starts_deal);
            if !starts_deal && (heading.is_some() || self.split_deals > 1) {
                return Err("a heading or a blank line stands inside a deal");
            }
        } else if starts_deal && self.group_is_one_game && !self.is_settled {
            return Err("this game has more of them");
        }
        self.group += 1;
        Ok(())
    }

    /// Two groups of four lines, one after the other, could be two deals of four players.
    pub fn end_group(&mut self) -> Result<(), &'static str> {
        (self.heading, self.group_is_one_game) = (None, false);
        let group = mem::take(&mut self.group);
        let is_alike = group == mem::replace(&mut self.earlier_group, group);
        if is_alike && (3..=MAX_SEATS).contains(&group) && !self.is_settled {
            return Err("they stand in other groups");
        }
        Ok(())
    }

    /// After `Ann` and `Bob`, a new deal has both of them or one in the same seat. With N given it
    /// may have neither, but `Cy` and `Ann` still show a line too many.
    pub fn end_deal(&mut self) -> Result<(), &'static str> {
        let earlier = mem::replace(&mut self.earlier_names, mem::take(&mut self.names));
        let back = earlier.iter().filter(|name| self.earlier_names.contains(name)).count();
        let start_over = back == earlier.len()
            || back == 0 && self.is_settled
            || self.earlier_names.iter().zip(&earlier).any(|(now, was)| now == was);
        start_over.then_some(()).ok_or("these do not have the names of the deal above")
    }
}
