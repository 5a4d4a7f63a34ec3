//! The sections of a report that are about the course of its games.

use std::fmt::{self, Formatter};
use std::iter;

use super::layout::{mean_row, percent, round_width, row, section};
use crate::statistics::courses::Extreme;
use crate::text::grouped;
use crate::{Courses, Statistics};

/// About so many steps lead from no cards to all of them.
const STEPS: u64 = 11;

impl Statistics {
    pub(super) fn write_course(&self, f: &mut Formatter<'_>, courses: &Courses) -> fmt::Result {
        for (title, counts) in [
            ("Lead changes in won and drawn games", &courses.lead_changes),
            ("Turn of the last lead change, or 0 if there was none", &courses.last_lead_changes),
        ] {
            self.section_of_finished(f, title)?;
            mean_row(f, counts.mean(self.is_sample()))?;
            for (label, share) in [("Median", 0.5), ("90 % at most", 0.9), ("Most", 1.0)] {
                row(f, label, &counts.quantile(share).map(grouped).unwrap_or_default(), "")?;
            }
        }

        let hands = || self.dealer.seats().map(|seat| self.dealer.held(seat));
        let all: u32 = hands().sum();
        let step = round_width(u64::from(all).div_ceil(STEPS)) as u32;
        let between = (2..all - 1).filter(|cards| cards % step == 0);
        let marks = iter::once(1).chain(between).chain((all > 2).then_some(all - 1));

        section(f, "Players, and their chance of winning, once they have been up to")?;
        for cards in marks.clone().filter(|&cards| hands().any(|dealt| cards > dealt)) {
            let [players, _] = courses.players_at(Extreme::Most, cards);
            let chance = percent(courses.win_chance_once_up_to(cards));
            row(f, &format!("{cards} or more cards"), &grouped(players), &chance)?;
        }
        section(f, "Players, and their chance of winning, once they have been down to")?;
        let [_, winners] = courses.players_at(Extreme::Most, 0);
        for cards in marks.rev().filter(|&cards| hands().any(|dealt| cards < dealt)) {
            let [players, wins] = courses.players_at(Extreme::Fewest, cards);
            let mut remark = percent(courses.win_chance_once_down_to(cards));
            if wins > 0 {
                let share = 100.0 * wins as f64 / winners as f64;
                remark = format!("{remark:18} {share:6.2} % of all winners");
            }
            row(f, &format!("{cards} or fewer cards"), &grouped(players), &remark)?;
        }
        Ok(())
    }
}
