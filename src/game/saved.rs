//! A game in progress to and from bytes. `docs/stored-format.md` specifies the format.

use super::moment::Moment;
use super::referee::Verdict;
use super::result::{Counters, Ending, WAR_DEPTHS};
use crate::cards::card::{MAX_CARDS, sorted};
use crate::stored::envelope::Format;
use crate::stored::sections::{Body, Sections, require};
use crate::stored::values::{
    Piles, read_cards, read_outcome, read_position, read_seat, write_cards, write_outcome,
    write_position,
};
use crate::{Error, Game, Outcome, Position, War, Won};

// Section 1 is the rules.
const START: u64 = 2;
const NOW: u64 = 3;
const LAST_TURN: u64 = 4;
const REORDERED: u64 = 5;

/// Stepping would take years to get here, and no counter can overflow for as long again.
const MAX_TURNS: u64 = 1 << 55;

impl Game {
    /// The game as versioned, checksummed bytes that every later release can read.
    ///
    /// They hold its start, its position, its counters, the state of its chance and its last turn,
    /// so the restored game goes on exactly as this one does.
    ///
    /// ```
    /// use warsim::{Dealer, Game, Rules};
    ///
    /// let mut game = Dealer::default().replay(&Rules::CLASSIC, 7, 0)?;
    /// game.step();
    /// let mut restored = Game::from_bytes(&game.to_bytes())?;
    /// while game.step().is_some() {
    ///     restored.step();
    ///     assert_eq!(restored.position(), game.position());
    /// }
    /// # Ok::<(), warsim::Error>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        Format::Game.seal(&self.write_sections())
    }

    /// Restores what [`to_bytes`](Self::to_bytes) wrote.
    ///
    /// # Errors
    /// The bytes are [cut off](crate::ErrorKind::Truncated), [damaged](crate::ErrorKind::Damaged),
    /// or from a [newer](crate::ErrorKind::Newer) release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let sections = Sections::split(Format::Game, Format::Game.open(bytes)?, REORDERED)?;
        let damaged = || Format::Game.damaged("its parts contradict each other");
        let (start, seed, number) = read_start(&sections).ok_or_else(damaged)?;
        // A game is large, so it is filled in where it lies. Each move would be a copy on the stack.
        let mut game = Self::starting(&sections.rules, &start, seed, number);
        game.read_progress(&sections).ok_or_else(damaged)?;
        sections.check_against(&game.write_sections())?;
        Ok(game)
    }

    fn write_sections(&self) -> Vec<u8> {
        let mut body = Body::new(self.rules());
        let start = write_position(&self.start, Piles::Written);
        body.add(START, &[&[self.seed, self.number], &start[..]].concat());
        body.add(NOW, &write_moment(&Moment::of(&self.state)));
        body.add_optional(LAST_TURN, &self.write_last_turn().unwrap_or_default());
        body.add_optional(
            REORDERED,
            &self.reordered.as_ref().map(write_moment).unwrap_or_default(),
        );
        body.0
    }

    fn write_last_turn(&self) -> Option<Vec<u64>> {
        let turn = self.last_turn()?;
        let taker = turn.taker().map_or(0, |seat| seat.number() as u64);
        let mut numbers = vec![turn.ties().into(), taker];
        for seat in self.seats() {
            numbers.push(turn.laid(seat).len() as u64);
            write_cards(turn.laid(seat), &mut numbers);
            numbers.extend(turn.face_up(seat).iter().map(|&is_up| u64::from(is_up)));
        }
        self.outcome().inspect(|&outcome| numbers.extend(&write_outcome(outcome)));
        Some(numbers)
    }

    /// Brings a game from its start to where it was saved, and checks all that the referee relies on
    /// there. It does not check that the turns could have led there, which would mean playing them.
    fn read_progress(&mut self, sections: &Sections) -> Option<()> {
        let now = self.read_moment(&sections.numbers(NOW))?;
        if now.counters.turns == 0 {
            return Some(());
        }
        self.state = now.state(self.rules(), self.fresh_chance());
        let lie_on_table = self.read_last_turn(&now.position, &sections.numbers(LAST_TURN))?;
        let (deck, mut cards) = (sorted(self.start.cards()), now.position.cards().to_vec());
        if lie_on_table {
            self.seats().for_each(|seat| cards.extend(self.referee.table.stack(seat)));
        }
        require(sorted(&cards) == deck)?;

        if let numbers @ [_, ..] = &sections.numbers(REORDERED)[..] {
            let reordered = self.read_moment(numbers)?;
            let latest = self.turns().min(self.rules().limit());
            require((1..=latest).contains(&reordered.counters.turns))?;
            require(sorted(reordered.position.cards()) == deck)?;
            self.reordered = Some(reordered);
        }
        Some(())
    }

    fn read_moment(&self, mut numbers: &[u64]) -> Option<Moment> {
        let position = read_position(&mut numbers, Piles::Written)?;
        let (&[turns, cards, deepest_war, first_out, words_used], rest) =
            numbers.split_first_chunk()?;
        let (&wars, places) = rest.split_first_chunk::<WAR_DEPTHS>()?;
        let players = self.seats().len();
        require(position.seats().len() == players && places.len() == players)?;
        let has_piles = position.seats().any(|seat| !position.pile(seat).is_empty());
        require(!has_piles || self.rules().won() != Won::Under)?;
        require(words_used == 0 || self.rules().has_chance())?;
        require(turns <= MAX_TURNS && (turns..=turns * MAX_CARDS as u64).contains(&cards))?;
        require(first_out <= turns && wars.iter().all(|&wars| wars <= turns))?;
        require(deepest_war <= MAX_CARDS as u64)?;

        let deepest_war = deepest_war as u32;
        let mut counters =
            Counters { turns, cards, wars, deepest_war, first_out, ..Counters::ZERO };
        for (index, &place) in places.iter().enumerate() {
            require(place == 0 || place <= players as u64 && position.sizes.held[index] == 0)?;
            counters.went_out[index] = place as u8;
        }
        Some(Moment { position, counters, words_used })
    }

    /// Lays the stacks again, and says whether they still lie on the table.
    fn read_last_turn(&mut self, now: &Position, numbers: &[u64]) -> Option<bool> {
        let (&[ties, taker], mut numbers) = numbers.split_first_chunk()?;
        require(ties <= self.state.counters.deepest_war.into())?;
        let (players, mut laid) = (self.seats().len(), Vec::new());
        for seat in self.seats() {
            let count = *numbers.split_off_first()?;
            let stack = read_cards(&mut numbers, count)?;
            require(laid.len() + stack.len() <= MAX_CARDS)?;
            for (&card, &is_up) in stack.iter().zip(numbers.split_off(..stack.len())?) {
                self.referee.table.lay(seat, card, is_up == 1);
            }
            laid.extend(stack);
        }
        let taker = read_seat(taker, players);
        self.last = Some(Verdict { taker, ties: ties as u32 });

        if let Some(taker) = taker {
            let won_since =
                if self.rules().won() == Won::Under { now.hand(taker) } else { now.pile(taker) };
            let won = &won_since[won_since.len().checked_sub(laid.len())?..];
            require(sorted(won) == sorted(&laid))?;
            self.referee.table.gathered[..won.len()].copy_from_slice(won);
        }
        let lie_on_table = taker.is_none() && self.rules().war() != War::None;
        if lie_on_table {
            let outcome = read_outcome(*numbers.first_chunk()?, players, 0)?;
            require(matches!(outcome, Outcome::Win(_) | Outcome::Draw))?;
            self.state.end = Some(Ending { outcome, held: self.state.held() });
        }
        Some(lie_on_table)
    }
}

/// Games are equal if they would be [saved](Game::to_bytes) alike: they have the same rules, start,
/// seed and number, and have come to the same point. To compare only the cards, compare their
/// [positions](Game::position).
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.write_sections() == other.write_sections()
    }
}

impl Eq for Game {}

/// The position, the seed and the game number.
fn read_start(sections: &Sections) -> Option<(Position, u64, u64)> {
    let &[seed, number, ref start @ ..] = &sections.numbers(START)[..] else { return None };
    let start = read_position(&mut &*start, Piles::Written)?;
    // A stored game may have started with an empty hand under `won=aside`, and is then over.
    start.check_playable(sections.rules.won()).or(start.check_playable(Won::Under)).ok()?;
    Some((start, seed, number))
}

fn write_moment(moment: &Moment) -> Vec<u64> {
    let Moment { position, counters, words_used } = moment;
    let Counters { turns, cards, wars, deepest_war, went_out, first_out } = *counters;
    let mut numbers = write_position(position, Piles::Written);
    numbers.extend(&[turns, cards, deepest_war.into(), first_out, *words_used]);
    numbers.extend(&wars);
    numbers.extend(position.seats().map(|seat| u64::from(went_out[seat.index()])));
    numbers
}
