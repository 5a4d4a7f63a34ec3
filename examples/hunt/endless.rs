//! The search for endless deals: it tries every pattern, the smallest families first.

use std::fmt;
use std::ops::ControlFlow;

use crate::cards::split;
use crate::effort::{FIT_STEP, LETTER, PATTERN};
use crate::field::Field;
use crate::fits::Fits;
use crate::mechanics::Mechanics;
use crate::order::Order;
use crate::pattern::{Letter, Pass, alphabet};

const MAX_TURNS: usize = 40;
const MAX_FIT_STEPS: u64 = 300_000;

/// A pattern that cards of all different ranks could follow, apart from its own ties.
pub struct Lead {
    pub order: Order,
    /// The number of cards that player 1 starts with.
    pub cut: usize,
}

/// All the words with so many turns, of which so many have a tie.
#[derive(Clone, Copy)]
struct Family {
    turns: usize,
    wars: usize,
}

pub struct Endless<'a> {
    mechanics: &'a Mechanics,
    letters: Vec<Letter>,
    /// The families still to try, with the smallest last.
    waiting: Vec<Family>,
    /// Work that has been granted and not used. A family is never left half done, so it waits
    /// until there is enough.
    credit: f64,
    /// For each number of wars, the length up to which every word has been tried.
    covered: Vec<usize>,
    undecided: u64,
    pub leads: Vec<Lead>,
}

impl<'a> Endless<'a> {
    pub fn new(mechanics: &'a Mechanics) -> Self {
        let letters = alphabet(mechanics);
        let most_wars = if letters.len() > 2 { MAX_TURNS } else { 0 };
        let families = (2..=MAX_TURNS)
            .flat_map(|turns| (0..=turns.min(most_wars)).map(move |wars| Family { turns, wars }));
        let mut waiting: Vec<Family> = families.collect();
        waiting.sort_by(|a, b| b.words(&letters).total_cmp(&a.words(&letters)));
        let (covered, leads) = (Vec::new(), Vec::new());
        Self { mechanics, letters, waiting, credit: 0.0, covered, undecided: 0, leads }
    }

    pub fn search(&mut self, field: &mut Field, work: u64) {
        self.credit += work as f64;
        let work_per_word = (self.mechanics.cards() as u64 * PATTERN) as f64;
        while let Some(family) =
            self.waiting.pop_if(|family| family.words(&self.letters) * work_per_word <= self.credit)
        {
            let before = field.effort.work;
            let (mechanics, mut pass) = (self.mechanics, Pass::default());
            let mut visit = |word: &[&Letter], is_whole: bool| {
                field.effort.spend(LETTER);
                for cut in is_whole.then(|| cuts(word, mechanics.cards())).into_iter().flatten() {
                    field.effort.spend(PATTERN);
                    if let Some(order) = pass.demands(word, mechanics.cards(), cut) {
                        let lead = Lead { order, cut };
                        self.undecided += u64::from(lead.follow(mechanics, field, &mut self.leads));
                    }
                }
                field.effort.go_on()
            };
            if family.each_word(&self.letters, &mut Vec::new(), 1, &mut visit).is_break() {
                return;
            }
            self.credit -= (field.effort.work - before) as f64;
            self.covered.resize(self.covered.len().max(family.wars + 1), 0);
            self.covered[family.wars] = self.covered[family.wars].max(family.turns);
        }
    }
}

/// What has been ruled out, unless it gave an endless deal.
impl fmt::Display for Endless<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (lengths, undecided) = (&self.covered[..self.covered.len().min(8)], self.undecided);
        write!(f, "With 0, 1, 2... single ties, tried every pattern of up to {lengths:?} turns.")?;
        write!(f, " The fitting of ranks gave up on {undecided}.")
    }
}

impl Lead {
    /// Fits the deck to the pattern, and keeps it in `leads` for its near misses. Returns whether
    /// it is still unknown if a fit exists.
    fn follow(self, mechanics: &Mechanics, field: &mut Field, leads: &mut Vec<Self>) -> bool {
        if mechanics.levels.iter().all(|&(_, copies)| copies < self.order.largest_tie()) {
            return false;
        }
        let fits = Fits::find(mechanics, &self.order, 1, MAX_FIT_STEPS);
        field.effort.spend(fits.steps * FIT_STEP);
        fits.for_each(|ranks| {
            field.play(ranks, self.cut, 0, |ranks| split(ranks, self.cut), |_, _| {});
            ControlFlow::Break(())
        });
        let undecided = fits.count() == 0 && fits.gave_up();
        // Some rules have millions of patterns, and the shortest make the best leads.
        if leads.len() < 1000 {
            leads.push(self);
        }
        undecided
    }
}

impl Family {
    /// Roughly how many words it has that leave the hands at their old sizes.
    fn words(self, letters: &[Letter]) -> f64 {
        let kinds_of_war = (letters.len() - 2) as f64 / 2.0;
        let ways = |war| kinds_of_war * (self.turns - war) as f64 / (war + 1) as f64;
        let turns = self.turns as f64;
        (0..self.wars).map(ways).product::<f64>() * turns.exp2() / turns.powf(1.5)
    }

    /// Visits the words that begin with `start`. Of a word's rotations it takes only the first in
    /// the alphabet, and it leaves out repeats of shorter words: these are the Lyndon words.
    /// `period` is the length of the shortest word that gives `start` when it is repeated.
    ///
    /// `visit` also sees the beginnings of words, and is told which are whole. That lets it stop a
    /// family in which no beginning comes to anything.
    fn each_word<'a>(
        self,
        letters: &'a [Letter],
        start: &mut Vec<&'a Letter>,
        period: usize,
        visit: &mut impl FnMut(&[&Letter], bool) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let wars = start.iter().filter(|letter| letter.laid > 1).count();
        let turns_left = self.turns - start.len();
        let Some(wars_left) = self.wars.checked_sub(wars).filter(|&wars| wars <= turns_left) else {
            return ControlFlow::Continue(());
        };
        let most_to_win = turns_left + wars_left * (letters[letters.len() - 1].laid - 1);
        if start.iter().map(|letter| gain(letter)).sum::<isize>().unsigned_abs() > most_to_win {
            return ControlFlow::Continue(());
        }
        visit(start, turns_left == 0 && period == self.turns)?;
        if turns_left == 0 {
            return ControlFlow::Continue(());
        }
        let repeat = start.len().checked_sub(period).map(|index| start[index]);
        let is_repeat = |letter| repeat.is_some_and(|repeat| std::ptr::eq(letter, repeat));
        for letter in letters.iter().skip_while(|&letter| repeat.is_some() && !is_repeat(letter)) {
            start.push(letter);
            let period = if is_repeat(letter) { period } else { start.len() };
            self.each_word(letters, start, period, visit)?;
            start.pop();
        }
        ControlFlow::Continue(())
    }
}

/// The cards that player 1 gains in a turn.
fn gain(letter: &Letter) -> isize {
    letter.laid as isize * if letter.winner == 0 { 1 } else { -1 }
}

/// The sizes of player 1's hand with which neither player runs short during the word.
fn cuts(word: &[&Letter], cards: usize) -> impl Iterator<Item = usize> + use<> {
    let (mut least, mut most, mut gained) = (1, cards as isize - 1, 0);
    for letter in word {
        least = least.max(letter.laid as isize - gained);
        most = most.min(cards as isize - letter.laid as isize - gained);
        gained += gain(letter);
    }
    (least..=most).map(|cut| cut as usize)
}

#[test]
fn the_words_without_ties_are_the_balanced_lyndon_words() {
    let mechanics = Mechanics::new(&warsim::Rules::KRIG, &warsim::Deck::standard()).unwrap();
    let letters = alphabet(&mechanics);
    let counts = [2, 3, 4, 6, 8, 10, 12].map(|turns| {
        let mut count = 0;
        let _ = Family { turns, wars: 0 }.each_word(
            &letters,
            &mut Vec::new(),
            1,
            &mut |_, is_whole| {
                count += usize::from(is_whole);
                ControlFlow::Continue(())
            },
        );
        count
    });
    assert_eq!(counts, [1, 0, 1, 3, 8, 25, 75]);
}
