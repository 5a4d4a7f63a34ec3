//! The CSV forms. `docs/command.md` lists the columns. A new one must go at the end of its row.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, ensure};
use csv::{ByteRecord, QuoteStyle, Terminator, Writer, WriterBuilder};
use warsim::{
    AtLimit, Batch, BatchGame, Course, Courses, Estimate, GameResult, Outcome, Outcomes, Seat,
    Statistics, Won,
};

use crate::args::Output;
use crate::deals::Played;
use crate::lengths::Lengths;
use crate::output::Stream;
use crate::paths::is_dash;
use crate::table::comeback;

/// Whether the rows take the place of the usual text on standard output.
pub fn takes_stdout(csv: Option<&Path>, output: &Output) -> Result<bool> {
    let takes_stdout = csv.is_some_and(is_dash);
    ensure!(!(takes_stdout && output.json), "--csv - and --json cannot share standard output");
    Ok(takes_stdout)
}

/// A file with a row for each `T`.
pub struct Rows<T> {
    out: Writer<Stream>,
    columns: Columns<T>,
    cell: String,
    record: ByteRecord,
}

impl<T> Rows<T> {
    fn start(out: Stream, columns: Columns<T>) -> Result<Self> {
        let mut rows = Self {
            out: Writer::from_writer(out),
            columns,
            cell: String::new(),
            record: ByteRecord::new(),
        };
        let written = rows.out.write_record(rows.columns.0.iter().map(|column| &column.name));
        rows.explain(written).and_then(|()| rows.flush()).map(|()| rows)
    }

    pub fn write(&mut self, item: &T) -> Result<()> {
        // The writer is much faster with a whole record than with one cell at a time.
        self.record.clear();
        for column in &self.columns.0 {
            self.cell.clear();
            (column.print)(item, &mut self.cell);
            self.record.push_field(self.cell.as_bytes());
        }
        let written = self.out.write_byte_record(&self.record);
        self.explain(written)
    }

    pub fn flush(&mut self) -> Result<()> {
        self.out.flush().map_err(|cause| self.out.get_ref().explain(cause))
    }

    fn explain(&self, written: csv::Result<()>) -> Result<()> {
        written.map_err(|error| self.out.get_ref().explain(cause_of(error)))
    }
}

/// The error of the output itself, whose kind tells a closed pipe from a failure.
fn cause_of(error: csv::Error) -> io::Error {
    match error.kind() {
        csv::ErrorKind::Io(cause) => io::Error::new(cause.kind(), error),
        _ => error.into(),
    }
}

/// A row for each game of a batch.
pub type GameRows = Rows<BatchGame>;

impl GameRows {
    pub fn create(path: &Path, batch: &Batch) -> Result<Self> {
        let (seats, rules) = (batch.get_dealer().seats(), batch.get_rules());
        let players = seats.len();
        let mut columns = Columns::<BatchGame>::new();
        columns.add("seed", |game| Some(game.seed()));
        columns.add("game", |game| Some(game.game()));
        columns.add_hands(seats_up_to(2));
        columns.add_result(BatchGame::result);
        // Between two players, what they hold says little unless cards are counted.
        if players > 2 || rules.at_limit() == AtLimit::Count || rules.won() == Won::Aside {
            columns.add_ending(BatchGame::result, players);
        }
        columns.add_hands(seats_up_to(players).skip(2));
        if batch.get_course() {
            columns.add_course(|game| Some((game.course()?, game.result())), players);
        }
        Self::start(Stream::create(path, [])?, columns)
    }
}

impl Rows<Played> {
    /// A file's deals may differ in their number of players, so every seat has its columns.
    pub fn of_deals(out: Stream, course: bool) -> Result<Self> {
        let mut columns = Columns::<Played>::new();
        columns.add("seed", |played| played.seed);
        columns.add("game", |played| Some(played.game));
        columns.add("players", |played| Some(played.result.seats().len()));
        columns.add_result(|played| &played.result);
        columns.add_ending(|played| &played.result, usize::MAX);
        columns.add("deal", |played| Some(played.deal.clone()));
        if course {
            columns.add_course(|it| Some((it.course.as_ref()?, &it.result)), usize::MAX);
        }
        Self::start(out, columns)
    }
}

/// A row for each run of a comparison, kept until all have been played.
pub struct Comparison {
    columns: Vec<Column<Statistics>>,
    /// How many of them come before `rules_as_typed`.
    before_typed: usize,
    pub text: Vec<u8>,
}

impl Comparison {
    pub fn new(pace: Option<f64>, course: bool) -> io::Result<Self> {
        let (mut columns, mut text) = (comparison_columns(pace), Vec::new());
        let before_typed = columns.0.len();
        if course {
            columns.add_courses();
        }
        let mut names: Vec<_> = columns.0.iter().map(|column| column.name.as_str()).collect();
        names.insert(before_typed, "rules_as_typed");
        write_cells(&mut text, QuoteStyle::Necessary, b'\n', names)?;
        Ok(Self { columns: columns.0, before_typed, text })
    }

    pub fn add(&mut self, run: &Statistics, rules_as_typed: &str) -> io::Result<()> {
        let mut cells = vec![String::new(); self.columns.len()];
        self.columns.iter().zip(&mut cells).for_each(|(column, cell)| (column.print)(run, cell));
        cells.insert(self.before_typed, rules_as_typed.into());
        // The rules and the deck are in quotes even where they have no comma.
        write_cells(&mut self.text, QuoteStyle::Always, b',', &cells[..2])?;
        write_cells(&mut self.text, QuoteStyle::Necessary, b'\n', &cells[2..])
    }
}

fn write_cells(
    out: &mut dyn Write,
    quotes: QuoteStyle,
    end: u8,
    cells: impl IntoIterator<Item: AsRef<[u8]>>,
) -> io::Result<()> {
    let mut out =
        WriterBuilder::new().quote_style(quotes).terminator(Terminator::Any(end)).from_writer(out);
    out.write_record(cells).map_err(cause_of).and_then(|()| out.flush())
}

fn comparison_columns(pace: Option<f64>) -> Columns<Statistics> {
    let mut columns = Columns::<Statistics>::new();
    columns.add("rules", |run| Some(run.rules().to_string()));
    columns.add("deck", |run| Some(run.dealer().deck().to_string()));
    columns.add("players", |run| Some(run.dealer().seats().len()));
    columns.add("seed", |run| Some(run.ranges()[0].seed()));
    columns.add("games", |run| Some(run.games()));
    columns.add_lengths("turns", Lengths::in_turns);
    columns.add_lengths("minutes", move |run| Lengths::in_minutes(run, pace));
    let share = |all: Outcomes, games| all.share(games).map(|share| share.value());
    columns.add("draw_share", move |run| share(run.outcomes(), run.outcomes().draws()));
    columns.add("cycle_share", move |run| share(run.outcomes(), run.outcomes().cycles()));
    columns.add("unfinished_share", move |run| share(run.outcomes(), run.outcomes().unfinished()));
    let mut of_chances = |name, figure: fn(Estimate) -> Option<f64>| {
        columns.add_each(name, seats_up_to(usize::MAX), move |run, seat| {
            let is_dealt_in = seat.number() <= run.dealer().seats().len();
            run.outcomes().win_chance(seat).filter(|_| is_dealt_in).and_then(figure)
        });
    };
    of_chances("win_share", |chance| Some(chance.value()));
    of_chances("win_error", |chance| chance.standard_error());
    of_chances("win_low", |chance| Some(chance.interval()?.0));
    of_chances("win_high", |chance| Some(chance.interval()?.1));
    columns
}

/// The first seats, or all that there can be.
fn seats_up_to(players: usize) -> impl Iterator<Item = Seat> + Clone {
    (1..=players).map_while(Seat::new)
}

/// Each column's name is kept with the way to its value, so that the header always fits the rows.
struct Columns<T>(Vec<Column<T>>);

struct Column<T> {
    name: String,
    print: Print<T>,
}

type Print<T> = Box<dyn Fn(&T, &mut String)>;

impl<T: 'static> Columns<T> {
    fn new() -> Self {
        Self(Vec::new())
    }

    /// A column whose cell is empty where there is no value.
    fn add<V: Display>(&mut self, name: &str, value: impl Fn(&T) -> Option<V> + 'static) {
        let print = move |item: &T, cell: &mut String| {
            // Writing to a string cannot fail.
            let _ = value(item).map(|value| write!(cell, "{value}"));
        };
        self.0.push(Column { name: name.into(), print: Box::new(print) });
    }

    /// A column for each seat: `held1`, `held2` and so on.
    fn add_each<V: Display>(
        &mut self,
        name: &str,
        seats: impl Iterator<Item = Seat>,
        value: impl Fn(&T, Seat) -> Option<V> + Copy + 'static,
    ) {
        seats.for_each(|seat| self.add(&format!("{name}{seat}"), move |item| value(item, seat)));
    }

    fn add_result(&mut self, result: fn(&T) -> &GameResult) {
        let cycle = move |item: &T| match result(item).outcome() {
            Outcome::Cycle { lead_in, period } => Some((lead_in, period)),
            _ => None,
        };
        self.add("turns", move |item| Some(result(item).turns()));
        self.add("cards", move |item| Some(result(item).cards()));
        self.add("war_turns", move |item| Some(*result(item).wars().first().unwrap_or(&0)));
        self.add("deepest_war", move |item| Some(result(item).deepest_war()));
        self.add("outcome", move |item| Some(result(item).outcome().name()));
        self.add("winner", move |item| result(item).outcome().winner());
        self.add("lead_in", move |item| cycle(item).map(|(lead_in, _)| lead_in));
        self.add("period", move |item| cycle(item).map(|(_, period)| period));
    }

    fn add_course(&mut self, of: fn(&T) -> Option<(&Course, &GameResult)>, players: usize) {
        self.add("lead_changes", move |item| Some(of(item)?.0.lead_changes()));
        self.add("last_lead_change", move |item| Some(of(item)?.0.last_lead_change()));
        let mut add_held = |name, held: fn(&Course, Seat) -> u32| {
            self.add_each(name, seats_up_to(players), move |item, seat| {
                let (course, result) = of(item)?;
                (seat.number() <= result.seats().len()).then(|| held(course, seat))
            });
        };
        add_held("fewest_held", Course::fewest_held);
        add_held("most_held", Course::most_held);
    }

    fn add_ending(&mut self, result: fn(&T) -> &GameResult, players: usize) {
        self.add_each("held", seats_up_to(players), move |item, seat| {
            (seat.number() <= result(item).seats().len()).then(|| result(item).held(seat))
        });
        if players > 2 {
            let went_out = move |item: &T, seat| result(item).went_out(seat);
            self.add_each("went_out", seats_up_to(players), went_out);
            self.add("first_out", move |item| result(item).first_out());
        }
    }
}

impl Columns<BatchGame> {
    fn add_hands(&mut self, seats: impl Iterator<Item = Seat> + Clone) {
        self.add_each("hand_sum", seats.clone(), |game, seat| Some(game.hand_sum(seat)));
        self.add_each("top_cards", seats, |game, seat| Some(game.top_cards(seat)));
    }
}

impl Columns<Statistics> {
    fn add_courses(&mut self) {
        let mut add = |[value, error]: [&str; 2], figure: fn(&Courses) -> Option<Estimate>| {
            self.add(value, move |run| Some(figure(run.courses()?)?.value()));
            self.add(error, move |run| figure(run.courses()?)?.standard_error());
        };
        add(["mean_lead_changes", "error_lead_changes"], Courses::mean_lead_changes);
        add(["mean_last_lead_change", "error_last_lead_change"], Courses::mean_last_lead_change);
        add(["comeback_share", "comeback_error"], comeback);
    }

    fn add_lengths(
        &mut self,
        unit: &str,
        lengths: impl Fn(&Statistics) -> Option<Lengths> + Copy + 'static,
    ) {
        self.add(&format!("mean_{unit}"), move |run| Some(lengths(run)?.mean));
        self.add(&format!("error_{unit}"), move |run| lengths(run)?.error);
        self.add(&format!("median_{unit}"), move |run| Some(lengths(run)?.median));
        self.add(&format!("p90_{unit}"), move |run| Some(lengths(run)?.p90));
        self.add(&format!("p99_{unit}"), move |run| Some(lengths(run)?.p99));
    }
}
