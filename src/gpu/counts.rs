//! From a slice's output to a tally. No driver is trusted: the counts must add up, and the games
//! that the shader listed must come out the same on the CPU.

use super::layout::{BY_TOP_CARDS, COUNTS, DEPTHS, LEFT_TO_CPU, LIST, LISTED, Layout, MOST_LISTED};
use crate::dealing::strength::Strength;
use crate::engine::cancel::{CancelCheck, Cancelled};
use crate::engine::played::Played;
use crate::statistics::outcomes::slot;
use crate::statistics::tally::Tally;
use crate::{Kernel, Outcome, Statistics, kernel};

/// What the shader wrote for the `games` games from number `first`.
pub(super) struct Output {
    pub words: Vec<u32>,
    pub layout: Layout,
    pub first: u64,
    pub games: u32,
}

/// Why a slice gave no tally.
pub(super) enum Uncounted {
    Cancelled,
    Wrong(String),
}

impl Output {
    /// How many games the shader wanted to list, which may be more than there is room for.
    pub fn listed(&self) -> usize {
        self.words[LISTED] as usize
    }

    /// Makes `tally` that of the slice, whose list is whole, and says how many games were left to the CPU.
    pub fn count(
        &mut self,
        stats: &Statistics,
        tally: &mut Tally,
        cancel: &mut CancelCheck,
    ) -> Result<u64, Uncounted> {
        let listed @ ..=MOST_LISTED = self.listed() else {
            return Err(Uncounted::Wrong("it listed more games than it was given".into()));
        };
        let (list, counts) = self.words[LIST..].split_at_mut(COUNTS - LIST);
        let list = &mut list.as_chunks_mut::<4>().0[..listed];
        list.sort_unstable();
        let left = list.iter().filter(|[_, outcome, ..]| *outcome == LEFT_TO_CPU).count() as u64;
        read_counts(counts, self.layout, tally);
        let (counted, games) = (tally.by_top_cards.total(false).games() + left, self.games);
        if counted != games.into() {
            return Err(Uncounted::Wrong(format!(
                "a slice of {games} games came back with {counted}"
            )));
        }
        let are_distinct = list.is_sorted_by(|one, next| one[0] < next[0]);
        if !adds_up(tally) || !are_distinct || list.last().is_none_or(|last| last[0] >= games) {
            return Err(Uncounted::Wrong("the counts of a slice do not add up".into()));
        }
        for &[place, outcome, turns, cards] in &*list {
            let played = replay(stats, self.first + u64::from(place), cancel)
                .map_err(|Cancelled| Uncounted::Cancelled)?;
            if outcome == LEFT_TO_CPU {
                tally.record(played);
            } else if agrees(&played, [outcome, turns, cards]) {
                tally.offer_records(played);
            } else {
                return Err(Uncounted::Wrong(format!(
                    "it played game {} otherwise than the CPU",
                    played.game
                )));
            }
        }
        Ok(left)
    }
}

fn read_counts(counts: &[u32], layout: Layout, tally: &mut Tally) {
    tally.clear();
    let total =
        |index: usize| u64::from(counts[2 * index]) + 256 * u64::from(counts[2 * index + 1]);
    tally.cards = total(0);
    (0..DEPTHS).for_each(|depth| tally.wars[depth] = total(1 + depth));
    tally.deepest_war = tally.wars.iter().take_while(|&&wars| wars > 0).count() as u32;
    for (table, start) in
        [(&mut tally.by_top_cards, BY_TOP_CARDS), (&mut tally.by_sum, layout.by_sum)]
    {
        table
            .counts
            .iter_mut()
            .zip(&counts[start..])
            .for_each(|(ours, &theirs)| *ours = theirs.into());
    }
    for (turns, &[games, cycles]) in (0..).zip(counts[layout.by_turns..].as_chunks().0) {
        if games > 0 {
            tally.lengths.add(turns, games.into());
        }
        if cycles > 0 {
            tally.periods.add(turns, cycles.into());
        }
    }
}

/// Every game is counted in three tables, and no turn is without a card.
fn adds_up(tally: &Tally) -> bool {
    let outcomes = tally.by_top_cards.total(false);
    tally.by_sum.total(false) == outcomes
        && (tally.lengths.count(), tally.periods.count())
            == (outcomes.finished(), outcomes.cycles())
        && (tally.wars[0].into()..=tally.cards.into()).contains(&tally.lengths.sum())
        && tally.wars.is_sorted_by(|wars, deeper| wars >= deeper)
}

fn replay(stats: &Statistics, game: u64, cancel: &mut CancelCheck) -> Result<Played, Cancelled> {
    let seed = stats.ranges()[0].seed();
    let deal = stats.dealer().deal_in_range(seed, game);
    let result =
        kernel::play_alone(Kernel::Auto, stats.rules(), deal.laid_out(), (seed, game), cancel)?;
    let [strength, ..] = Strength::by_seat(&deal.ranks(), &deal.sizes, deal.top_rank());
    Ok(Played { seed, game, strength, result })
}

fn agrees(Played { result, .. }: &Played, [outcome, turns, cards]: [u32; 3]) -> bool {
    slot(result.outcome()) == outcome as usize
        && match result.outcome() {
            Outcome::Win(_) | Outcome::Draw => {
                (result.turns(), result.cards()) == (turns.into(), cards.into())
            }
            Outcome::Cycle { period, .. } => period == turns.into(),
            Outcome::Unfinished => true,
        }
}
