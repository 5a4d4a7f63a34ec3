//! The courses of many games, counted.

use super::estimate::Estimate;
use super::histogram::Histogram;
use super::outcomes::add;
use super::tally::dense_lengths;
use crate::{Course, Dealer, GameResult, Outcome};

/// For each number of cards, some players and then their wins.
pub(super) type ByCards = Vec<[u64; 2]>;

/// The [`Course`] of each won or drawn game of a batch, counted.
///
/// Every seat of every game counts as one player. The standard errors of the chances treat those
/// players as independent. Where several of one game count, that overstates the error a little.
///
/// ```
/// use warsim::{Batch, simulate_batch};
///
/// let stats = simulate_batch(&Batch::new(10_000).seed(7).course(true))?;
/// let courses = stats.courses().unwrap();
/// println!("the lead changes {} times a game", courses.mean_lead_changes().unwrap());
/// assert!(courses.win_chance_once_down_to(5).unwrap().value() < 0.05);
/// # Ok::<(), warsim::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Courses {
    pub(super) lead_changes: Histogram,
    pub(super) last_lead_changes: Histogram,
    pub(super) by_most_held: ByCards,
    pub(super) by_fewest_held: ByCards,
    is_sample: bool,
}

impl Courses {
    pub(crate) fn new(dealer: &Dealer) -> Self {
        let cards = dealer.unshuffled.cards().len();
        Self {
            lead_changes: Histogram::new(dense_lengths(cards) / 8),
            last_lead_changes: Histogram::new(dense_lengths(cards)),
            by_most_held: vec![[0; 2]; cards + 1],
            by_fewest_held: vec![[0; 2]; cards + 1],
            is_sample: dealer.census_size().is_none(),
        }
    }

    pub(crate) fn record(&mut self, course: &Course, result: &GameResult) {
        let outcome @ (Outcome::Win(_) | Outcome::Draw) = result.outcome() else { return };
        self.lead_changes.add(course.lead_changes(), 1);
        self.last_lead_changes.add(course.last_lead_change(), 1);
        for seat in result.seats() {
            let player = [1, (outcome == Outcome::Win(seat)).into()];
            add(&mut self.by_most_held[course.most_held(seat) as usize], &player);
            add(&mut self.by_fewest_held[course.fewest_held(seat) as usize], &player);
        }
    }

    /// Whether the number of players stays within 64 bits if `other` is merged in.
    pub(super) fn can_take(&self, other: &Self) -> bool {
        total(&self.by_most_held)[0].checked_add(total(&other.by_most_held)[0]).is_some()
    }

    pub(super) fn merge(&mut self, other: &Self) {
        self.lead_changes.merge(&other.lead_changes);
        self.last_lead_changes.merge(&other.last_lead_changes);
        add(self.by_most_held.as_flattened_mut(), other.by_most_held.as_flattened());
        add(self.by_fewest_held.as_flattened_mut(), other.by_fewest_held.as_flattened());
    }

    /// Each number of [lead changes](Course::lead_changes) that occurs, in rising order, with its
    /// number of games.
    pub fn lead_changes(&self) -> impl DoubleEndedIterator<Item = (u64, u64)> + Clone {
        self.lead_changes.iter()
    }

    /// The mean number of lead changes, if any game finished.
    pub fn mean_lead_changes(&self) -> Option<Estimate> {
        self.lead_changes.mean(self.is_sample)
    }

    /// Each turn of a [last lead change](Course::last_lead_change), in rising order, with its
    /// number of games. Turn 0 has the games in which the lead never changed.
    pub fn last_lead_changes(&self) -> impl DoubleEndedIterator<Item = (u64, u64)> + Clone {
        self.last_lead_changes.iter()
    }

    /// The mean of [`last_lead_changes`](Self::last_lead_changes), if any game finished.
    pub fn mean_last_lead_change(&self) -> Option<Estimate> {
        self.last_lead_changes.mean(self.is_sample)
    }

    /// `(cards, players, wins)` for each number of cards that was some player's
    /// [most](Course::most_held), in rising order.
    pub fn by_most_held(&self) -> impl DoubleEndedIterator<Item = (u32, u64, u64)> + Clone {
        used_rows(&self.by_most_held)
    }

    /// `(cards, players, wins)` for each number of cards that was some player's
    /// [fewest](Course::fewest_held), in rising order.
    pub fn by_fewest_held(&self) -> impl DoubleEndedIterator<Item = (u32, u64, u64)> + Clone {
        used_rows(&self.by_fewest_held)
    }

    /// The chance of winning for a player who has once had this many cards or more, if any has.
    pub fn win_chance_once_up_to(&self, cards: u32) -> Option<Estimate> {
        let [players, wins] = self.once_up_to(cards);
        Estimate::share(wins, players, self.is_sample)
    }

    /// The chance of winning for a player who has once had this many cards or fewer, if any has.
    pub fn win_chance_once_down_to(&self, cards: u32) -> Option<Estimate> {
        let [players, wins] = self.once_down_to(cards);
        Estimate::share(wins, players, self.is_sample)
    }

    pub(super) fn once_up_to(&self, cards: u32) -> [u64; 2] {
        total(self.by_most_held.get(cards as usize..).unwrap_or_default())
    }

    pub(super) fn once_down_to(&self, cards: u32) -> [u64; 2] {
        total(self.by_fewest_held.get(..=cards as usize).unwrap_or(&self.by_fewest_held))
    }
}

fn total(rows: &[[u64; 2]]) -> [u64; 2] {
    [0, 1].map(|column| rows.iter().map(|row| row[column]).sum())
}

fn used_rows(rows: &ByCards) -> impl DoubleEndedIterator<Item = (u32, u64, u64)> + Clone {
    let used = rows.iter().enumerate().filter(|&(_, &[players, _])| players > 0);
    used.map(|(cards, &[players, wins])| (cards as u32, players, wins))
}

impl std::fmt::Debug for Courses {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut courses = f.debug_struct("Courses");
        courses.field("mean_lead_changes", &self.mean_lead_changes()).finish_non_exhaustive()
    }
}
