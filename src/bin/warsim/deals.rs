//! `warsim play --deals`: a result for each deal in a file or a pipe, as they come.
//!
//! One thread reads deals into a bounded queue. The main thread plays whatever is in the queue and
//! writes the results. So a file is played in large groups, and a line from a pipe is answered
//! without waiting for the next.

use std::cell::RefCell;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde::Serialize;
use serde_json::Value;
use warsim::{Course, Deal, Game, GameResult, fresh_seed, simulate_deals_with};

use crate::args::Play;
use crate::csv::Rows;
use crate::decode::Decoded;
use crate::input::{self, cannot_read};
use crate::interrupt::{self, Interrupted};
use crate::output::{Stream, complain};
use crate::words::{self, counted};
use crate::{json, sheet};

/// The library gives a thread about a thousand deals at a time, so this keeps some thirty busy.
const MAX_GROUP: usize = 1 << 15;
/// A short wait lets a group build up, where waking for every deal would slow the reader down.
const GATHERING: Duration = Duration::from_millis(1);
const SIGNAL_CHECK: Duration = Duration::from_millis(50);

type Queue = Receiver<Result<Deal>>;

pub fn run(args: &Play, path: &Path) -> Result<()> {
    let queue =
        start_reading(path, args.cards.seating.players).with_context(|| cannot_read(path))?;
    let seed = args.seed.map_or_else(fresh_seed, Ok)?;
    let out = Stream::create(args.csv.as_deref().unwrap_or(Path::new("-")), &args.deals)?;
    interrupt::defer()?;
    let mut out = match args.csv {
        Some(_) => Results::Csv(Box::new(Rows::of_deals(out, args.course)?)),
        None if args.output.json => Results::Json(out),
        None => Results::Text(out),
    };
    let (mut done, mut group) = (0, Vec::new());
    loop {
        out.flush()?;
        if interrupt::is_asked() {
            bail!(Interrupted(counted(done, "deal")));
        }
        let flow = gather(&queue, &mut group);
        if !group.is_empty() {
            let first_game = args.game.unwrap_or(0).checked_add(done);
            let first_game = first_game.context("the deals run past the last game number")?;
            done += play(args, seed, first_game, &group, &mut out)?;
        }
        if let ControlFlow::Break(end) = flow
            && !interrupt::is_asked()
        {
            if done == 0 && end.is_ok() {
                complain("warning: the input has no deals");
            }
            return out.flush().and(end.with_context(|| cannot_read(path)));
        }
    }
}

fn start_reading(path: &Path, players: Option<usize>) -> Result<Queue> {
    let source = Decoded::new(input::open(path)?);
    let (sender, queue) = mpsc::sync_channel(MAX_GROUP);
    let read = move || match sheet::read(source, players) {
        Ok(mut deals) => deals.try_for_each(|deal| sender.send(deal).ok()),
        Err(error) => sender.send(Err(error)).ok(),
    };
    thread::Builder::new().spawn(read).context("no thread can be started to read it")?;
    Ok(queue)
}

/// Fills the group with the deals that are ready. It breaks at the end of the input or at an error.
fn gather(queue: &Queue, group: &mut Vec<Deal>) -> ControlFlow<Result<()>> {
    let was_full = group.len() == MAX_GROUP;
    group.clear();
    let first = match queue.recv_timeout(SIGNAL_CHECK) {
        Ok(first) => first,
        Err(RecvTimeoutError::Timeout) => return ControlFlow::Continue(()),
        Err(RecvTimeoutError::Disconnected) => return ControlFlow::Break(Ok(())),
    };
    if !was_full {
        thread::sleep(GATHERING);
    }
    for deal in [first].into_iter().chain(queue.try_iter()).take(MAX_GROUP) {
        match deal {
            Ok(deal) => group.push(deal),
            Err(error) => return ControlFlow::Break(Err(error)),
        }
    }
    ControlFlow::Continue(())
}

/// Plays and writes a group, and returns how many were done before any signal.
fn play(args: &Play, seed: u64, first_game: u64, group: &[Deal], out: &mut Results) -> Result<u64> {
    let batch = args.engine.deal_batch(args.rules).seed(seed).first_game(first_game);
    let (out, outcome) = (RefCell::new(out), RefCell::new(Ok(())));
    let on_result = |index, result: &GameResult| {
        let has_chance = args.rules.for_players(result.seats().len()).has_chance();
        let (deal, game) = (group[index as usize].clone(), first_game + index);
        let course = args.course.then(|| Game::seeded(&args.rules, &deal, seed, game).course());
        let seed = has_chance.then_some(seed);
        let written = course.transpose().map_err(Into::into).and_then(|course| {
            out.borrow_mut().write(&Played { seed, game, deal, result: *result, course })
        });
        interrupt::go_on_unless(written, &outcome)
    };
    let on_progress = |_| interrupt::go_on_unless(out.borrow_mut().flush(), &outcome);
    let done = simulate_deals_with(&batch, group, on_result, on_progress)?;
    outcome.into_inner().map(|()| done)
}

/// One deal of the file and how its game went.
pub struct Played {
    /// The seed, if it decided anything.
    pub seed: Option<u64>,
    pub game: u64,
    pub deal: Deal,
    pub result: GameResult,
    pub course: Option<Course>,
}

enum Results {
    Text(Stream),
    Json(Stream),
    Csv(Box<Rows<Played>>),
}

impl Results {
    fn write(&mut self, played: &Played) -> Result<()> {
        match self {
            Self::Text(out) => out.write(|out| write_text(out, played)),
            Self::Json(out) => out.write(|out| write_json(out, played)),
            Self::Csv(rows) => rows.write(played),
        }
    }

    fn flush(&mut self) -> Result<()> {
        match self {
            Self::Text(out) | Self::Json(out) => out.flush(),
            Self::Csv(rows) => rows.flush(),
        }
    }
}

fn write_json(out: &mut dyn Write, played: &Played) -> io::Result<()> {
    #[derive(Serialize)]
    struct Line {
        game: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        seed: Option<String>,
        #[serde(flatten)]
        result: Value,
        #[serde(flatten)]
        ending: Value,
        deal: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        course: Option<Value>,
    }
    let line = Line {
        game: played.game.to_string(),
        seed: played.seed.map(|seed| seed.to_string()),
        result: json::result(&played.result),
        ending: json::ending(&played.result),
        deal: played.deal.to_string(),
        course: played.course.map(|course| json::course(&course, &played.result)),
    };
    serde_json::to_writer(&mut *out, &line)?;
    writeln!(out)
}

fn write_text(out: &mut dyn Write, played: &Played) -> io::Result<()> {
    let Played { seed, game, result, course, .. } = played;
    if let Some(seed) = seed {
        write!(out, "seed {seed}, ")?;
    }
    write!(out, "game {game}: {result}")?;
    if let Some(held) = words::held(result) {
        write!(out, "; held {held}")?;
    }
    if let Some(order) = words::went_out(result) {
        write!(out, "; out: {order}")?;
    }
    if let Some(course) = course {
        write!(out, "; {}", words::course(course, result))?;
    }
    writeln!(out)
}
