//! The host's side of `kernel.wgsl`: its constants, and its buffers as lists of 32-bit words.

use super::scope::MAX_CARDS;
use crate::dealing::census;
use crate::dealing::random::GROUPS;
use crate::dealing::strength::Strength;
use crate::game::referee::upset_gap;
use crate::game::table::{Stacking, stacking_of};
use crate::statistics::records::LIST_LENGTH;
use crate::{AtLimit, Down, Outcome, Record, RecordKind, Seat, Short, Statistics, War, Won};

pub(super) const THREADS: u32 = 32;
pub(super) const COUNT_THREADS: u32 = 256;
pub(super) const DEPTHS: usize = 8;
pub(super) const MOST_LISTED: usize = 8192;
pub(super) const LEFT_TO_CPU: u32 = 5;
pub(super) const RESULT_BYTES: u64 = 32;
pub(super) const SLICE_BYTES: u64 = 16 * (4 + SHUFFLE_GROUPS + MAX_CARDS) as u64;
/// Where in `Output` the number of listed games, their list and the counts start.
pub(super) const LISTED: usize = 1;
pub(super) const LIST: usize = 4;
pub(super) const COUNTS: usize = LIST + 4 * MOST_LISTED;
/// Where in the counts the first table starts.
pub(super) const BY_TOP_CARDS: usize = 2 * (1 + DEPTHS);

const COLUMNS: usize = 5;
const SHUFFLE_GROUPS: usize = 20;
const BY_RANK: u32 = 0xffff;
/// The shader multiplies a number of orders by a number of cards, in 32 bits.
const MOST_ORDERS: u64 = u32::MAX as u64 / MAX_CARDS as u64;

const _: () = assert!(GROUPS[SHUFFLE_GROUPS - 1].end >= MAX_CARDS);

/// How much work a kind of device is given at a time.
#[derive(Clone, Copy)]
pub(super) struct Capacity {
    pub slice_games: u32,
    /// The workgroups that share a slice's games.
    pub workgroups: u32,
    /// The most games for one thread.
    pub games_each: u32,
    /// A game in which a player lays more cards is left to the CPU. Its wars are counted in 16 bits.
    pub most_laid: u32,
}

/// The shader's `override` constants.
pub(super) type Constants = [(&'static str, u32); 16];

/// How the games of one batch lie in the buffers.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    pub deal_bytes: u64,
    /// Where in the counts these tables start.
    pub by_sum: usize,
    pub by_turns: usize,
    pub output_bytes: u64,
}

impl Layout {
    pub fn new(stats: &Statistics, capacity: Capacity) -> Self {
        let deck = &stats.dealer().unshuffled;
        let Strength { sum, top_cards } = Strength::total(deck);
        let by_sum = BY_TOP_CARDS + COLUMNS * (usize::from(top_cards) + 1);
        let by_turns = by_sum + COLUMNS * (usize::from(sum) + 1);
        // The last step may go a run and a war past the most cards.
        let counts = by_turns + 2 * (capacity.most_laid as usize + 2 * MAX_CARDS);
        let deal_bytes = deck.cards().len().next_multiple_of(4) as u64;
        Self {
            deal_bytes,
            by_sum,
            by_turns,
            output_bytes: 4 * (COUNTS + counts).next_multiple_of(4) as u64,
        }
    }

    /// The `Slice` for up to `most` games from number `first`, and how many it has. Its records are
    /// to beat those of `stats`.
    pub fn slice(&self, stats: &Statistics, first: u64, most: u32) -> (Vec<u32>, u32) {
        let (dealer, halves) = (stats.dealer(), |both: u64| [both as u32, (both >> 32) as u32]);
        let (mut cards, mut numbering, mut games, mut fixed) =
            (dealer.unshuffled.clone(), halves(first), most, 0);
        if let Some(deals) = dealer.census_size() {
            let rest = census::arrange(cards.cards_mut(), deals, first, MOST_ORDERS);
            (numbering, fixed) = ([rest.number as u32, rest.orders as u32], rest.place);
            games = most.min((rest.orders - rest.number) as u32);
        }
        let bar = |kind, of: fn(&Record) -> u64, while_room: u32| {
            let last = stats.records(kind).get(LIST_LENGTH - 1);
            last.map_or(while_room, |record| of(record).try_into().unwrap_or(u32::MAX))
        };
        let period = |record: &Record| match record.outcome() {
            Outcome::Cycle { period, .. } => period,
            _ => 0,
        };
        let mut words = [halves(stats.ranges()[0].seed()), numbering].concat();
        words.extend([
            games,
            fixed as u32,
            dealer.held(Seat::FIRST),
            cards.top_rank().into(),
            // No game on the GPU gets this far, and twice the limit still fits.
            stats.rules().limit().min(1 << 30) as u32,
            self.by_sum as u32,
            self.by_turns as u32,
            bar(RecordKind::FirstCycles, |_| 0, 1),
            bar(RecordKind::MostTurns, Record::turns, 0),
            bar(RecordKind::MostCards, Record::cards, 0),
            bar(RecordKind::FewestTurns, Record::turns, u32::MAX),
            bar(RecordKind::LongestPeriods, period, 0),
        ]);
        words.extend(
            GROUPS[..SHUFFLE_GROUPS]
                .iter()
                .flat_map(|it| [it.end as u32, it.ways, it.threshold, 0]),
        );
        let (fixed_cards, sorted) = cards.cards().split_at(fixed);
        words.extend(fixed_cards.iter().flat_map(|card| [card.rank(), 0, 0, 0]));
        words.extend(sorted.iter().flat_map(|card| {
            let end_of = |rank| (fixed + sorted.partition_point(|it| it.rank() < rank)) as u32;
            [card.rank(), end_of(card.rank()), end_of(card.rank() + 1), 0]
        }));
        (words, games)
    }
}

/// Every `match` names all the values of its setting, so a new one does not compile until the shader plays it.
pub(super) fn constants(stats: &Statistics, capacity: Capacity) -> Constants {
    let (rules, deck) = (stats.rules(), &stats.dealer().unshuffled);
    let cards = deck.cards().len() as u32;
    let [first, second] = Seat::BOTH.map(|seat| {
        let (stacking, leader) = stacking_of(rules.pickup(seat), seat);
        let stacking = match stacking {
            Stacking::Shuffled if rules.has_chance() => 5,
            Stacking::Stacks | Stacking::Shuffled => 0,
            Stacking::Layers => 1,
            Stacking::NewestLayers => 2,
            Stacking::Sorted => 3,
            Stacking::Ascending => 4,
        };
        (stacking, leader as u32 % 2)
    });
    let down = match rules.down() {
        Down::Count(down) => down.min(cards),
        Down::Rank => BY_RANK,
    };
    let won = match rules.won() {
        Won::Under => 0,
        Won::ShuffledPile => 1,
        Won::Aside => 2,
    };
    let short = match rules.short() {
        Short::Lose => 0,
        Short::Draw => 1,
        Short::LastCard => 2,
        Short::Shorten => 3,
        Short::Reuse => 4,
    };
    let fights = match rules.war() {
        War::Tied | War::All => true,
        War::None => false,
    };
    let counts_at_limit = match rules.at_limit() {
        AtLimit::Count => true,
        AtLimit::Unfinished => false,
    };
    [
        ("CARDS", cards),
        // A deal is loaded in whole words, so the ring has room for the last one's spare bytes.
        ("RING", cards.next_power_of_two().max(4)),
        ("IS_CENSUS", stats.dealer().census_size().is_some().into()),
        ("DOWN", down),
        ("STACKING_0", first.0),
        ("LEADER_0", first.1),
        ("STACKING_1", second.0),
        ("LEADER_1", second.1),
        ("WON", won),
        ("SHORT", short),
        ("UPSET_GAP", upset_gap(rules, deck.laid_out()).into()),
        ("FIGHTS", fights.into()),
        ("COUNTS_AT_LIMIT", counts_at_limit.into()),
        ("SEEKS_CYCLES", (rules.can_cycle() && !counts_at_limit).into()),
        ("MOST_LAID", capacity.most_laid),
        ("GAMES_EACH", capacity.games_each),
    ]
}
