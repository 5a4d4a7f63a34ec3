//! The courses of many games, counted.

use super::estimate::Estimate;
use super::histogram::Histogram;
use super::outcomes::add;
use super::tally::dense_lengths;
use crate::{Course, Dealer, GameResult, Outcome, Seat};

/// For each number of cards, some players and then their wins.
pub(super) type ByCards = Vec<[u64; 2]>;

/// The two tables of a [`Courses`].
#[derive(Clone, Copy)]
pub(super) enum Extreme {
    Most,
    Fewest,
}

/// The [`Course`] of each won or drawn game of a batch, counted.
///
/// Every seat of every game counts as one player. Players of one game do not win independently, and
/// the errors of the chances allow for that. A stored run may lack the counts that this takes, and
/// then its chances have no error, nor have those of whatever it is merged with.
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
    /// By [`Extreme`].
    pub(super) players: [ByCards; 2],
    /// The same for each two players of one game, by the cards that both got as far as. A pair wins
    /// if one of the two does.
    pub(super) pairs: Option<[ByCards; 2]>,
    is_sample: bool,
}

impl Courses {
    pub(crate) fn new(dealer: &Dealer) -> Self {
        let cards = dealer.unshuffled.cards().len();
        let tables = || [(); 2].map(|()| vec![[0; 2]; cards + 1]);
        Self {
            lead_changes: Histogram::new(dense_lengths(cards) / 8),
            last_lead_changes: Histogram::new(dense_lengths(cards)),
            players: tables(),
            pairs: Some(tables()),
            is_sample: dealer.census_size().is_none(),
        }
    }

    pub(crate) fn record(&mut self, course: &Course, result: &GameResult) {
        let outcome @ (Outcome::Win(_) | Outcome::Draw) = result.outcome() else { return };
        self.lead_changes.add(course.lead_changes(), 1);
        self.last_lead_changes.add(course.last_lead_change(), 1);
        let count = |[most, fewest]: &mut [ByCards; 2], [one, other]: [Seat; 2]| {
            let row = [1, (outcome == Outcome::Win(one) || outcome == Outcome::Win(other)).into()];
            add(&mut most[course.most_held(one).min(course.most_held(other)) as usize], &row);
            add(&mut fewest[course.fewest_held(one).max(course.fewest_held(other)) as usize], &row);
        };
        for seat in result.seats() {
            count(&mut self.players, [seat, seat]);
            if let Some(pairs) = &mut self.pairs {
                Seat::up_to(seat.index()).for_each(|earlier| count(pairs, [earlier, seat]));
            }
        }
    }

    /// Whether the numbers of players and of pairs stay within 64 bits if `other` is merged in.
    pub(super) fn can_take(&self, other: &Self) -> bool {
        let fit = |a: &[ByCards; 2], b: &[ByCards; 2]| {
            total(&a[0])[0].checked_add(total(&b[0])[0]).is_some()
        };
        let pairs = self.pairs.as_ref().zip(other.pairs.as_ref());
        fit(&self.players, &other.players) && pairs.is_none_or(|(a, b)| fit(a, b))
    }

    pub(super) fn merge(&mut self, other: &Self) {
        let add_tables = |ours: &mut [ByCards; 2], theirs: &[ByCards; 2]| {
            for (ours, theirs) in ours.iter_mut().zip(theirs) {
                add(ours.as_flattened_mut(), theirs.as_flattened());
            }
        };
        self.lead_changes.merge(&other.lead_changes);
        self.last_lead_changes.merge(&other.last_lead_changes);
        add_tables(&mut self.players, &other.players);
        match (&mut self.pairs, &other.pairs) {
            (Some(ours), Some(theirs)) => add_tables(ours, theirs),
            _ => self.pairs = None,
        }
    }

    /// Each number of [lead changes](Course::lead_changes) that occurs, in rising order, with its
    /// number of games.
    pub fn lead_changes(&self) -> impl DoubleEndedIterator<Item = (u64, u64)> + Clone {
        self.lead_changes.bins().into_iter()
    }

    /// The mean number of lead changes, if any game finished.
    pub fn mean_lead_changes(&self) -> Option<Estimate> {
        self.lead_changes.mean(self.is_sample)
    }

    /// Each turn of a [last lead change](Course::last_lead_change), in rising order, with its
    /// number of games. Turn 0 has the games in which the lead never changed.
    pub fn last_lead_changes(&self) -> impl DoubleEndedIterator<Item = (u64, u64)> + Clone {
        self.last_lead_changes.bins().into_iter()
    }

    /// The mean of [`last_lead_changes`](Self::last_lead_changes), if any game finished.
    pub fn mean_last_lead_change(&self) -> Option<Estimate> {
        self.last_lead_changes.mean(self.is_sample)
    }

    /// `(cards, players, wins)` for each number of cards that was some player's
    /// [most](Course::most_held), in rising order.
    pub fn by_most_held(&self) -> impl DoubleEndedIterator<Item = (u32, u64, u64)> + Clone {
        used_rows(&self.players[Extreme::Most as usize])
    }

    /// `(cards, players, wins)` for each number of cards that was some player's
    /// [fewest](Course::fewest_held), in rising order.
    pub fn by_fewest_held(&self) -> impl DoubleEndedIterator<Item = (u32, u64, u64)> + Clone {
        used_rows(&self.players[Extreme::Fewest as usize])
    }

    /// The chance of winning for a player who has once had this many cards or more, if any has.
    pub fn win_chance_once_up_to(&self, cards: u32) -> Option<Estimate> {
        self.win_chance(Extreme::Most, cards)
    }

    /// The chance of winning for a player who has once had this many cards or fewer, if any has.
    pub fn win_chance_once_down_to(&self, cards: u32) -> Option<Estimate> {
        self.win_chance(Extreme::Fewest, cards)
    }

    /// The players who got as far as this many cards, and their wins.
    pub(super) fn players_at(&self, extreme: Extreme, cards: u32) -> [u64; 2] {
        extreme.total_beyond(&self.players, cards)
    }

    fn win_chance(&self, extreme: Extreme, cards: u32) -> Option<Estimate> {
        let players @ [all, wins] = self.players_at(extreme, cards);
        let pairs = self.pairs.as_ref().filter(|_| self.is_sample);
        let pairs = pairs.map(|pairs| extreme.total_beyond(pairs, cards));
        let with_error = pairs.and_then(|pairs| Estimate::share_of_players(players, pairs));
        with_error.or_else(|| Estimate::share(wins, all, false))
    }
}

impl Extreme {
    /// The total of the rows for this many cards and those that are more extreme.
    fn total_beyond(self, tables: &[ByCards; 2], cards: u32) -> [u64; 2] {
        let rows = &tables[self as usize];
        total(match self {
            Self::Most => rows.get(cards as usize..).unwrap_or_default(),
            Self::Fewest => rows.get(..=cards as usize).unwrap_or(rows),
        })
    }
}

fn total(rows: &[[u64; 2]]) -> [u64; 2] {
    [0, 1].map(|column| rows.iter().map(|row| row[column]).sum())
}

pub(super) fn used_rows(rows: &ByCards) -> std::vec::IntoIter<(u32, u64, u64)> {
    let all = (0..).zip(rows).map(|(cards, &[players, wins])| (cards, players, wins));
    Vec::from_iter(all.filter(|&(_, players, _)| players > 0)).into_iter()
}

impl std::fmt::Debug for Courses {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut courses = f.debug_struct("Courses");
        courses.field("mean_lead_changes", &self.mean_lead_changes()).finish_non_exhaustive()
    }
}
