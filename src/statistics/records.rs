//! The lists of remarkable games.

use crate::Outcome;

/// How many games each list keeps.
pub(crate) const LIST_LENGTH: usize = 10;

/// A list of records. Each keeps ten games, and ties go to the smaller game number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "kebab-case"))]
#[non_exhaustive]
pub enum RecordKind {
    /// The won or drawn games with the most turns.
    MostTurns,
    /// The won or drawn games with the most cards laid.
    MostCards,
    /// The won or drawn games with the fewest turns.
    FewestTurns,
    /// The cycles with the smallest game numbers.
    FirstCycles,
    /// The cycles with the longest periods. A stored run may [lack it](crate::Statistics::has_records).
    LongestPeriods,
}

impl RecordKind {
    pub(super) const ALL: [Self; 5] = [
        Self::MostTurns,
        Self::MostCards,
        Self::FewestTurns,
        Self::FirstCycles,
        Self::LongestPeriods,
    ];

    pub(super) fn lists_cycles(self) -> bool {
        matches!(self, Self::FirstCycles | Self::LongestPeriods)
    }

    /// Lower is better. The game number is part of it, since under some rules nearly all games tie.
    #[inline(always)]
    fn standing(self, record: &Record) -> u128 {
        let score = match self {
            Self::MostTurns => !record.turns,
            Self::MostCards => !record.cards,
            Self::FewestTurns => record.turns,
            Self::FirstCycles => record.game,
            Self::LongestPeriods => match record.outcome {
                Outcome::Cycle { period, .. } => !period,
                _ => u64::MAX,
            },
        };
        u128::from(score) << 64 | u128::from(record.game)
    }
}

/// A remarkable game. [`Dealer::replay`](crate::Dealer::replay) takes its seed and number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Record {
    #[cfg_attr(feature = "serde", serde(with = "crate::serialize::wide"))]
    pub(super) seed: u64,
    #[cfg_attr(feature = "serde", serde(with = "crate::serialize::wide"))]
    pub(super) game: u64,
    pub(super) outcome: Outcome,
    pub(super) turns: u64,
    pub(super) cards: u64,
}

impl Record {
    /// The seed of the batch that played it; 0 in a census.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Its game number.
    pub fn game(&self) -> u64 {
        self.game
    }

    /// How it ended.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// Its [turns](crate::GameResult::turns).
    pub fn turns(&self) -> u64 {
        self.turns
    }

    /// Its [cards](crate::GameResult::cards).
    pub fn cards(&self) -> u64 {
        self.cards
    }
}

#[derive(Clone, PartialEq, Eq)]
struct List {
    records: [Record; LIST_LENGTH],
    len: usize,
    /// The worst [standing](RecordKind::standing) that can still enter.
    bar: u128,
    /// If not, no game enters.
    is_kept: bool,
}

impl List {
    const EMPTY: Self = {
        let blank = Record { seed: 0, game: 0, outcome: Outcome::Draw, turns: 0, cards: 0 };
        Self { records: [blank; LIST_LENGTH], len: 0, bar: u128::MAX, is_kept: true }
    };
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Records {
    lists: [List; RecordKind::ALL.len()],
}

impl Records {
    pub const EMPTY: Self = Self { lists: [List::EMPTY; RecordKind::ALL.len()] };

    pub fn has(&self, kind: RecordKind) -> bool {
        self.lists[kind as usize].is_kept
    }

    /// Drops a list for good. One that had missed some games could name the wrong ones.
    pub fn forget(&mut self, kind: RecordKind) {
        self.lists[kind as usize] = List { bar: 0, is_kept: false, ..List::EMPTY };
    }

    pub fn list(&self, kind: RecordKind) -> &[Record] {
        let list = &self.lists[kind as usize];
        &list.records[..list.len]
    }

    #[inline(always)]
    pub fn offer(&mut self, kind: RecordKind, record: Record) {
        if kind.standing(&record) <= self.lists[kind as usize].bar {
            // Field by field, or the record is built in memory for every game.
            self.insert(kind, record.seed, record.game, record.outcome, record.turns, record.cards);
        }
    }

    #[cold]
    #[inline(never)]
    fn insert(
        &mut self,
        kind: RecordKind,
        seed: u64,
        game: u64,
        outcome: Outcome,
        turns: u64,
        cards: u64,
    ) {
        let record = Record { seed, game, outcome, turns, cards };
        let key = |record: &Record| (kind.standing(record), record.seed);
        let place = self.list(kind).partition_point(|held| key(held) <= key(&record));
        if place < LIST_LENGTH && self.has(kind) {
            let list = &mut self.lists[kind as usize];
            list.len = LIST_LENGTH.min(list.len + 1);
            list.records[place..list.len].rotate_right(1);
            list.records[place] = record;
            if list.len == LIST_LENGTH {
                list.bar = kind.standing(&list.records[LIST_LENGTH - 1]);
            }
        }
    }

    pub fn merge(&mut self, other: &Self) {
        for kind in RecordKind::ALL {
            other.list(kind).iter().for_each(|&record| self.offer(kind, record));
            if !other.has(kind) {
                self.forget(kind);
            }
        }
    }
}
