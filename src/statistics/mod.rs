//! What a batch found: counters that merge exactly, their report and their stored form.

mod courses;
mod estimate;
pub(crate) mod histogram;
pub(crate) mod outcomes;
mod ranges;
pub(crate) mod records;
mod report;
mod stored;
pub(crate) mod table;
pub(crate) mod tally;

use std::fmt;

pub use courses::Courses;
pub use estimate::Estimate;
pub use outcomes::Outcomes;
pub use ranges::GameRange;
pub use records::{Record, RecordKind};

use crate::engine::played::Played;
use crate::game::result::WAR_DEPTHS;
use crate::{Course, Dealer, Error, ErrorKind, Outcome, Rules, Seat};
use tally::Tally;

/// The statistics of some games, and which games those were. They print as a readable report.
///
/// Lengths, cards and wars cover the won and drawn games; cycles and unfinished games are counted
/// beside them. The same games give equal statistics, however they were played or merged.
///
/// ```
/// use warsim::{Batch, RecordKind, simulate_batch};
///
/// let mut stats = simulate_batch(&Batch::new(600).seed(7))?;
/// stats.merge(&simulate_batch(&Batch::new(400).seed(7).first_game(600))?)?;
/// assert_eq!(stats, simulate_batch(&Batch::new(1000).seed(7))?);
///
/// let longest = stats.records(RecordKind::MostTurns)[0];
/// let game = stats.dealer().replay(stats.rules(), longest.seed(), longest.game())?;
/// assert_eq!(Some(game.result().turns()), stats.max_turns());
/// # Ok::<(), warsim::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Statistics {
    rules: Rules,
    dealer: Dealer,
    /// Sorted and coalesced, and never empty.
    pub(crate) ranges: Vec<GameRange>,
    pub(crate) tally: Tally,
    pub(crate) courses: Option<Courses>,
    strategy: Option<String>,
}

const MAX_STRATEGY_CHARS: usize = 100;

impl Statistics {
    pub(crate) fn empty(rules: &Rules, dealer: &Dealer, seed: u64, first_game: u64) -> Self {
        let ranges = vec![GameRange { seed, first_game, games: 0 }];
        let rules = rules.for_players(dealer.seats().len());
        let tally = Tally::new(dealer);
        Self { rules, dealer: dealer.clone(), ranges, tally, courses: None, strategy: None }
    }

    /// Makes these the statistics of games that a caller steered.
    pub(crate) fn set_strategy(&mut self, name: &str) -> Result<(), Error> {
        let is_short = (1..=MAX_STRATEGY_CHARS).contains(&name.chars().count());
        if !is_short || name.contains(char::is_control) {
            return Err(Error::invalid(format!(
                "a strategy's name must be one line of 1 to {MAX_STRATEGY_CHARS} printable characters"
            )));
        }
        self.strategy = Some(name.into());
        RecordKind::ALL.into_iter().for_each(|kind| self.tally.records.forget(kind));
        Ok(())
    }

    /// Adds the next `games` games of a batch.
    pub(crate) fn add_games(&mut self, tally: &Tally, games: u64) -> Result<(), Error> {
        self.tally.check_room(tally.cards)?;
        self.tally.merge(tally);
        self.ranges[0].games += games;
        Ok(())
    }

    /// Adds the next game of a batch.
    #[inline]
    pub(crate) fn add_game(
        &mut self,
        played: Played,
        course: Option<&Course>,
    ) -> Result<(), Error> {
        if let Outcome::Win(_) | Outcome::Draw = played.result.outcome {
            self.tally.check_room(played.result.cards())?;
        }
        self.tally.record(played);
        if let (Some(courses), Some(course)) = (&mut self.courses, course) {
            courses.record(course, &played.result);
        }
        self.ranges[0].games += 1;
        Ok(())
    }

    /// Adds other games under the same rules and dealer. Their seeds may differ.
    ///
    /// # Errors
    /// The rules, dealers or [strategies](Self::strategy) differ, only one has its
    /// [courses](Self::courses), a game is in both, or a total would pass 64 bits. Then `self` is
    /// unchanged.
    pub fn merge(&mut self, other: &Self) -> Result<(), Error> {
        let mismatch = |what: &str, ours: &dyn fmt::Display, theirs: &dyn fmt::Display| {
            Err(Error::new(
                ErrorKind::Mismatch,
                format!("the {what} differ: `{ours}` and `{theirs}`"),
            ))
        };
        if self.rules != other.rules {
            return mismatch("rules", &self.rules, &other.rules);
        }
        if self.dealer != other.dealer {
            return mismatch("ways of dealing", &self.dealer, &other.dealer);
        }
        if self.strategy != other.strategy {
            let [ours, theirs] = [&*self, other].map(|stats| {
                stats.strategy().map_or("not steered".into(), |name| format!("steered by {name}"))
            });
            return mismatch("strategies", &ours, &theirs);
        }
        if self.courses.is_some() != other.courses.is_some() {
            let message = "one has the course of its games, and the other was played without it";
            return Err(Error::new(ErrorKind::Mismatch, message));
        }
        let courses = self.courses.as_ref().zip(other.courses());
        self.tally.check_room(other.tally.cards)?;
        if courses.is_some_and(|(a, b)| !a.can_take(b)) {
            return Err(ranges::too_many());
        }
        self.ranges = ranges::coalesce([self.ranges(), other.ranges()].concat())?;
        self.tally.merge(&other.tally);
        self.courses.iter_mut().zip(other.courses()).for_each(|(ours, theirs)| ours.merge(theirs));
        Ok(())
    }

    /// The rules that were played, [as they act](Rules::for_players) on this number of players.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// How the games were dealt, and to which [seats](Dealer::seats).
    pub fn dealer(&self) -> &Dealer {
        &self.dealer
    }

    /// The name of the strategy that [steered](crate::simulate_batch_by_turn) the games, if one did.
    pub fn strategy(&self) -> Option<&str> {
        self.strategy.as_deref()
    }

    /// The games that were played, by seed and then by number, with neighbours joined.
    ///
    /// There is always at least one range, so even a batch of no games says which seed it had.
    pub fn ranges(&self) -> &[GameRange] {
        &self.ranges
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        self.ranges.iter().map(GameRange::games).sum()
    }

    /// All the games, by outcome.
    pub fn outcomes(&self) -> Outcomes {
        self.tally.by_top_cards.total(self.is_sample())
    }

    /// Each length in turns that occurs, in rising order, with its number of games.
    pub fn lengths(&self) -> impl DoubleEndedIterator<Item = (u64, u64)> + Clone {
        self.tally.lengths.bins().into_iter()
    }

    /// Each period that occurs, in rising order, with its number of cycles.
    pub fn periods(&self) -> impl DoubleEndedIterator<Item = (u64, u64)> + Clone {
        self.tally.periods.bins().into_iter()
    }

    /// The turns of all finished games. Those with a war are the first item of [`wars`](Self::wars).
    pub fn total_turns(&self) -> u64 {
        self.tally.lengths.sum().try_into().unwrap_or(u64::MAX)
    }

    /// The [cards](crate::GameResult::cards) of all finished games.
    pub fn total_cards(&self) -> u64 {
        self.tally.cards
    }

    /// Item `d` counts the turns with more than `d` ties, so item 0 includes the double wars.
    ///
    /// The list has no trailing zeros, and at most 16 items.
    pub fn wars(&self) -> &[u64] {
        &self.tally.wars[..WAR_DEPTHS.min(self.tally.deepest_war as usize)]
    }

    /// The most ties in one turn.
    pub fn deepest_war(&self) -> u32 {
        self.tally.deepest_war
    }

    /// The fewest turns, if any game finished.
    pub fn min_turns(&self) -> Option<u64> {
        self.lengths().next().map(|(turns, _)| turns)
    }

    /// The most turns, if any game finished.
    pub fn max_turns(&self) -> Option<u64> {
        self.lengths().next_back().map(|(turns, _)| turns)
    }

    /// The mean number of turns, if any game finished.
    pub fn mean_turns(&self) -> Option<Estimate> {
        self.tally.lengths.mean(self.is_sample())
    }

    /// The standard deviation of the turns: a census's own, or estimated from two or more games.
    pub fn turns_deviation(&self) -> Option<f64> {
        self.tally.lengths.deviation(self.is_sample())
    }

    /// The 0.5 [quantile](Self::turns_quantile).
    pub fn median_turns(&self) -> Option<u64> {
        self.turns_quantile(0.5)
    }

    /// The commonest number of turns, and the smallest of several, if any game finished.
    pub fn mode_turns(&self) -> Option<u64> {
        self.lengths().rev().max_by_key(|&(_, games)| games).map(|(turns, _)| turns)
    }

    /// The smallest length that at least this share of the finished games do not exceed.
    ///
    /// There is none if no game finished, or if `share` is not from 0 to 1.
    pub fn turns_quantile(&self, share: f64) -> Option<u64> {
        self.tally.lengths.quantile(share)
    }

    /// Each turn in which a [first player went out](crate::GameResult::first_out), in rising order,
    /// with its number of games. Cycles and unfinished games count too, if anyone went out in them.
    ///
    /// It is empty with two players, where going out ends the game, and where a seat starts
    /// without cards.
    pub fn first_outs(&self) -> impl DoubleEndedIterator<Item = (u64, u64)> + Clone {
        self.tally.first_outs.bins().into_iter()
    }

    /// The mean of [`first_outs`](Self::first_outs), if there are any.
    pub fn mean_first_out(&self) -> Option<Estimate> {
        self.tally.first_outs.mean(self.is_sample())
    }

    /// Whether the players' sums of ranks are compared, which takes exactly two players.
    ///
    /// If not, [`by_sum_difference`](Self::by_sum_difference) is empty, and there is no
    /// [`higher_sum_won`](Self::higher_sum_won), [`lower_sum_won`](Self::lower_sum_won) or
    /// [`equal_sums`](Self::equal_sums).
    pub fn compares_sums(&self) -> bool {
        self.tally.shape.players == 2
    }

    /// The games by player 1's sum of ranks less player 2's, for each difference that occurs.
    ///
    /// It is [for two players only](Self::compares_sums).
    pub fn by_sum_difference(&self) -> impl DoubleEndedIterator<Item = (i64, Outcomes)> + Clone {
        let total = i64::from(self.tally.shape.total.sum);
        let rows = self.tally.by_sum.rows(self.is_sample());
        rows.map(move |(sum, outcomes)| (2 * sum as i64 - total, outcomes))
    }

    /// The games by how many cards of the deck's [top rank](crate::Deck::top_rank_name) player 1
    /// was dealt.
    pub fn by_top_cards(&self) -> impl DoubleEndedIterator<Item = (u32, Outcomes)> + Clone {
        let rows = self.tally.by_top_cards.rows(self.is_sample());
        rows.map(|(cards, outcomes)| (cards as u32, outcomes))
    }

    /// The games won by the player who was dealt the higher sum of ranks, [of two](Self::compares_sums).
    pub fn higher_sum_won(&self) -> Option<u64> {
        self.wins_where(|difference| Seat::at((difference < 0).into()))
    }

    /// The games won by the player who was dealt the lower sum of ranks, [of two](Self::compares_sums).
    pub fn lower_sum_won(&self) -> Option<u64> {
        self.wins_where(|difference| Seat::at((difference > 0).into()))
    }

    /// The games in which [both](Self::compares_sums) players were dealt the same sum of ranks.
    pub fn equal_sums(&self) -> Option<u64> {
        let equal = self.by_sum_difference().find(|&(difference, _)| difference == 0);
        self.compares_sums().then(|| equal.map_or(0, |(_, outcomes)| outcomes.games()))
    }

    /// Lead changes and comebacks, if the batch [asked](crate::Batch::course) for them.
    pub fn courses(&self) -> Option<&Courses> {
        self.courses.as_ref()
    }

    /// A list of remarkable games, the most remarkable first.
    pub fn records(&self, kind: RecordKind) -> &[Record] {
        self.tally.records.list(kind)
    }

    /// Whether these statistics have that list. If not, [`records`](Self::records) is empty.
    ///
    /// [Steered](Self::strategy) games have no lists, since their seeds and numbers would replay as
    /// other games. A run that was stored without [`LongestPeriods`](RecordKind::LongestPeriods) lacks
    /// that list too, and so does whatever it is merged with.
    pub fn has_records(&self, kind: RecordKind) -> bool {
        self.tally.records.has(kind)
    }

    fn is_sample(&self) -> bool {
        self.dealer.census_size().is_none()
    }

    fn wins_where(&self, seat: impl Fn(i64) -> Seat) -> Option<u64> {
        let unequal = self.by_sum_difference().filter(|&(difference, _)| difference != 0);
        let wins = unequal.map(|(difference, outcomes)| outcomes.wins(seat(difference)));
        self.compares_sums().then(|| wins.sum())
    }
}

impl fmt::Debug for Statistics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut stats = f.debug_struct("Statistics");
        stats
            .field("rules", &self.rules)
            .field("dealer", &self.dealer)
            .field("ranges", &self.ranges);
        stats.field("outcomes", &self.outcomes()).field("total_turns", &self.total_turns());
        stats.field("wars", &self.wars()).finish_non_exhaustive()
    }
}

#[test]
fn totals_past_64_bits_are_refused_by_merging() {
    let sample = |seed| crate::simulate_batch(&crate::Batch::new(300).seed(seed)).unwrap();
    let [mut many_cards, mut many_games] = [1, 1].map(sample);
    (many_cards.tally.cards, many_games.ranges[0].games) = (u64::MAX, u64::MAX);
    for mut stats in [many_cards, many_games] {
        assert_eq!(stats.merge(&sample(2)).unwrap_err().kind(), ErrorKind::Limit);
    }
}
