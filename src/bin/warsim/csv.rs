//! The CSV forms. `docs/command.md` lists the columns.

use std::fmt::{Display, Write as _};
use std::io;
use std::path::Path;

use anyhow::{Result, ensure};
use csv::{ByteRecord, Writer};
use warsim::{
    Batch, BatchGame, Course, Courses, Estimate, GameResult, Outcome, Outcomes, Seat, Statistics,
};

use crate::args::Output;
use crate::lengths::Lengths;
use crate::output::Stream;
use crate::paths::is_dash;
use crate::played::Played;
use crate::records::{fixed_hands, split};
use crate::table::comeback;

/// Whether the rows take the place of the usual text on standard output.
pub fn takes_stdout(csv: Option<&Path>, output: &Output) -> Result<bool> {
    let takes_stdout = csv.is_some_and(is_dash);
    ensure!(!(takes_stdout && output.json), "--csv - and --json cannot share standard output");
    Ok(takes_stdout)
}

/// A file with a row for each `T`. Each column's name is kept with the way to its value, so that
/// the header always fits the rows.
pub struct Rows<T> {
    out: Writer<Stream>,
    players: usize,
    columns: Vec<(String, Print<T>)>,
    buffers: (ByteRecord, String),
}

type Print<T> = Box<dyn Fn(&T, &mut String)>;

/// A row for each game of a batch.
pub type GameRows = Rows<BatchGame>;

impl GameRows {
    pub fn create(path: &Path, batch: &Batch, with_deals: bool) -> Result<Self> {
        let (dealer, rules) = (batch.get_dealer().clone(), *batch.get_rules());
        let mut rows = Self::new(Stream::create(path, [])?, dealer.seats().len());
        rows.add("seed", |game| Some(game.seed()));
        rows.add("game", |game| Some(game.game()));
        rows.add_each("hand_sum", |game, seat| Some(game.hand_sum(seat)));
        rows.add_each("top_cards", |game, seat| Some(game.top_cards(seat)));
        rows.add_result(BatchGame::result, batch.get_course().then_some(BatchGame::course));
        if with_deals {
            rows.add("deal", move |it| {
                let start = dealer.replay(&rules, it.seed(), it.game()).ok()?.start().to_string();
                // A spreadsheet would take the hyphen of an empty hand for a formula.
                Some(if start.starts_with('-') { format!(" {start}") } else { start })
            });
        }
        rows.start()
    }
}

impl Rows<Played> {
    pub fn of_deals(out: Stream, players: usize, course: bool) -> Result<Self> {
        let mut rows = Self::new(out, players);
        rows.add("seed", |played| played.seed);
        rows.add("game", |played| played.game);
        rows.add("players", |played| Some(played.result.seats().len()));
        rows.add_result(|played| &played.result, course.then_some(|played| played.course.as_ref()));
        rows.add("deal", |played| played.deal.clone());
        rows.start()
    }
}

/// A row for each run of a comparison, which comes with its rules as they were typed.
impl Rows<(Statistics, String)> {
    pub fn of_runs(out: Stream, players: usize, pace: Option<f64>, course: bool) -> Result<Self> {
        let mut rows = Self::new(out, players);
        rows.add("rules", |(run, _)| Some(run.rules().to_string()));
        rows.add("rules_as_typed", |(_, typed)| Some(typed.clone()));
        rows.add("deck", |(run, _)| Some(run.dealer().deck().to_string()));
        rows.add("players", |(run, _)| Some(run.dealer().seats().len()));
        rows.add("split", |(run, _)| Some(split(run.dealer())));
        rows.add("hands", |(run, _)| fixed_hands(run.dealer()));
        rows.add("seed", |(run, _)| Some(run.ranges()[0].seed()));
        rows.add("games", |(run, _)| Some(run.games()));
        for (unit, per_turn) in [("turns", Some(1.0)), ("minutes", pace.map(|it| it / 60.0))] {
            let lengths = move |(run, _): &(Statistics, String)| Lengths::scaled(run, per_turn?);
            rows.add(&format!("mean_{unit}"), move |run| Some(lengths(run)?.mean));
            rows.add(&format!("error_{unit}"), move |run| lengths(run)?.error);
            rows.add(&format!("median_{unit}"), move |run| Some(lengths(run)?.median));
            rows.add(&format!("p90_{unit}"), move |run| Some(lengths(run)?.p90));
            rows.add(&format!("p99_{unit}"), move |run| Some(lengths(run)?.p99));
        }
        let mut add_outcome = |[count, share]: [&str; 2], games: fn(Outcomes) -> u64| {
            rows.add(count, move |(run, _)| Some(games(run.outcomes())));
            rows.add(share, move |(run, _)| {
                Some(run.outcomes().share(games(run.outcomes()))?.value())
            });
        };
        add_outcome(["draws", "draw_share"], |all| all.draws());
        add_outcome(["cycles", "cycle_share"], |all| all.cycles());
        add_outcome(["unfinished", "unfinished_share"], |all| all.unfinished());
        let of_seat = |run: &Statistics, seat| {
            run.dealer().seats().any(|it| it == seat).then(|| run.outcomes())
        };
        let chance = move |run: &Statistics, seat| of_seat(run, seat)?.win_chance(seat);
        rows.add_each("wins", move |(run, _), seat| Some(of_seat(run, seat)?.wins(seat)));
        rows.add_each("win_share", move |(run, _), seat| Some(chance(run, seat)?.value()));
        rows.add_each("win_error", move |(run, _), seat| chance(run, seat)?.standard_error());
        rows.add_each("win_low", move |(run, _), seat| Some(chance(run, seat)?.interval()?.0));
        rows.add_each("win_high", move |(run, _), seat| Some(chance(run, seat)?.interval()?.1));
        let mut add = |[value, error]: [&str; 2], figure: fn(&Courses) -> Option<Estimate>| {
            rows.add(value, move |(run, _)| Some(figure(run.courses()?)?.value()));
            rows.add(error, move |(run, _)| figure(run.courses()?)?.standard_error());
        };
        if course {
            add(["mean_lead_changes", "error_lead_changes"], Courses::mean_lead_changes);
            add(
                ["mean_last_lead_change", "error_last_lead_change"],
                Courses::mean_last_lead_change,
            );
            add(["comeback_share", "comeback_error"], comeback);
        }
        rows.start()
    }
}

impl<T: 'static> Rows<T> {
    fn new(out: Stream, players: usize) -> Self {
        Self {
            out: Writer::from_writer(out),
            players,
            columns: vec![],
            buffers: Default::default(),
        }
    }

    fn start(mut self) -> Result<Self> {
        self.out.write_record(self.columns.iter().map(|(name, _)| name))?;
        self.flush().map(|()| self)
    }

    pub fn write(&mut self, item: &T) -> Result<()> {
        // The writer is much faster with a whole record than with one cell at a time.
        let (row, cell) = &mut self.buffers;
        row.clear();
        for (_, print) in &self.columns {
            cell.clear();
            print(item, cell);
            row.push_field(cell.as_bytes());
        }
        self.out.write_byte_record(row).map_err(|error| match error.kind() {
            csv::ErrorKind::Io(it) => self.out.get_ref().explain(io::Error::new(it.kind(), error)),
            _ => error.into(),
        })
    }

    pub fn flush(&mut self) -> Result<()> {
        self.out.flush().map_err(|cause| self.out.get_ref().explain(cause))
    }

    /// A column whose cell is empty where there is no value.
    fn add<V: Display>(&mut self, name: &str, value: impl Fn(&T) -> Option<V> + 'static) {
        // Writing to a string cannot fail.
        let print =
            move |item: &T, cell: &mut String| _ = value(item).map(|it| write!(cell, "{it}"));
        self.columns.push((name.into(), Box::new(print)));
    }

    /// A column for each seat: `held1`, `held2` and so on.
    fn add_each<V: Display>(
        &mut self,
        name: &str,
        value: impl Fn(&T, Seat) -> Option<V> + Copy + 'static,
    ) {
        for seat in (1..=self.players).map_while(Seat::new) {
            self.add(&format!("{name}{seat}"), move |item| value(item, seat));
        }
    }

    fn add_result(
        &mut self,
        result: fn(&T) -> &GameResult,
        course: Option<fn(&T) -> Option<&Course>>,
    ) {
        let cycle = move |item: &T| match result(item).outcome() {
            Outcome::Cycle { lead_in, period } => Some((lead_in, period)),
            _ => None,
        };
        let taken = move |item: &T, seat: Seat| {
            Some(seat).filter(|it| it.index() < result(item).seats().len())
        };
        self.add("turns", move |item| Some(result(item).turns()));
        self.add("cards", move |item| Some(result(item).cards()));
        self.add("war_turns", move |item| Some(*result(item).wars().first().unwrap_or(&0)));
        self.add("deepest_war", move |item| Some(result(item).deepest_war()));
        self.add("outcome", move |item| Some(result(item).outcome().name()));
        self.add("winner", move |item| result(item).outcome().winner());
        self.add("lead_in", move |item| cycle(item).map(|(lead_in, _)| lead_in));
        self.add("period", move |item| cycle(item).map(|(_, period)| period));
        self.add_each("held", move |item, seat| Some(result(item).held(taken(item, seat)?)));
        if self.players > 2 {
            self.add_each("went_out", move |item, seat| result(item).went_out(seat));
            self.add("first_out", move |item| result(item).first_out());
        }
        let Some(course) = course else { return };
        self.add("lead_changes", move |item| Some(course(item)?.lead_changes()));
        self.add("last_lead_change", move |item| Some(course(item)?.last_lead_change()));
        self.add_each("fewest_held", move |it, seat| {
            Some(course(it)?.fewest_held(taken(it, seat)?))
        });
        self.add_each("most_held", move |it, seat| Some(course(it)?.most_held(taken(it, seat)?)));
    }
}
