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
use warsim::{Callbacks, Deal, Game, GameResult, Simulator, fresh_seed};

use crate::args::Play;
use crate::csv::Rows;
use crate::exit::Exit;
use crate::input::{self, cannot_read};
use crate::output::{Stream, complain};
use crate::played::Played;
use crate::words::{self, counted};
use crate::{interrupt, sheet};

/// The library gives a thread about a thousand deals at a time, so this keeps some thirty busy.
const MAX_GROUP: usize = 1 << 15;
/// A short wait lets a group build up, where waking for every deal would slow the reader down.
const GATHERING: Duration = Duration::from_millis(1);
const SIGNAL_CHECK: Duration = Duration::from_millis(50);

type Queue = Receiver<Result<Deal>>;

pub fn run(args: &Play, path: &Path) -> Result<()> {
    let (rules, players) = (args.rules, args.cards.seating.players);
    let seed = args.seed.map_or_else(fresh_seed, Ok)?;
    let batch = args.engine.deal_batch(rules)?.seed(seed);
    let queue =
        start_reading(path, players, args.columns.clone()).with_context(|| cannot_read(path))?;
    let out = Stream::create(args.csv.as_deref().unwrap_or(Path::new("-")), &args.deals)?;
    interrupt::defer();
    let out = RefCell::new(match args.csv {
        // A file's deals may differ in their number of players, unless that is given.
        Some(_) => {
            Results::Csv(Rows::of_deals(out, players.unwrap_or(usize::MAX), args.course)?.into())
        }
        None if args.output.json => Results::Json(out),
        None => Results::Text(out),
    });
    let (mut simulator, mut done, mut group) = (Simulator::new(), 0, Vec::new());
    loop {
        let (flow, written) = (gather(&queue, &mut group), RefCell::new(Ok(())));
        if !group.is_empty() {
            let first_game = args.game.unwrap_or(0).checked_add(done);
            let first_game = first_game.context("the deals run past the last game number")?;
            let write = |index, &result: &GameResult| {
                let (deal, game) = (&group[index as usize], first_game + index);
                let course = args
                    .course
                    .then(|| Game::seeded(&rules, deal, seed, game).course())
                    .transpose()?;
                let seed = rules.for_players(result.seats().len()).has_chance().then_some(seed);
                let deal = Some(deal.clone().into());
                out.borrow_mut().write(&Played { seed, game: Some(game), deal, result, course })
            };
            let callbacks = Callbacks::new()
                .on_result(|index, result| interrupt::go_on_unless(write(index, result), &written))
                .on_progress(|_| interrupt::go_on_unless(out.borrow_mut().flush(), &written));
            done += simulator.deals(&batch.first_game(first_game), &group, callbacks)?;
        }
        written.into_inner().and_then(|()| out.borrow_mut().flush())?;
        if interrupt::is_asked() {
            bail!(Exit::Interrupted(counted(done, "deal")));
        } else if let ControlFlow::Break(end) = flow {
            if done == 0 && end.is_ok() {
                complain("warning: the input has no deals");
            }
            return end.with_context(|| cannot_read(path));
        }
    }
}

fn start_reading(path: &Path, players: Option<usize>, columns: Vec<String>) -> Result<Queue> {
    let source = input::open_text(path)?;
    let (sender, queue) = mpsc::sync_channel(MAX_GROUP);
    let read = move || {
        let read = sheet::read(source, players, &columns, |deal| Ok(sender.send(Ok(deal))?));
        read.err().and_then(|error| sender.send(Err(error)).ok())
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

enum Results {
    Text(Stream),
    Json(Stream),
    Csv(Box<Rows<Played>>),
}

impl Results {
    fn write(&mut self, played: &Played) -> Result<()> {
        match self {
            Self::Text(out) => out.write(|out| write_text(out, played)),
            Self::Json(out) => {
                out.write(|out| writeln!(out, "{}", serde_json::to_string(&played.json())?))
            }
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

fn write_text(out: &mut dyn Write, played: &Played) -> io::Result<()> {
    let Played { seed, game, result, course, .. } = played;
    seed.map_or(Ok(()), |seed| write!(out, "seed {seed}, "))?;
    game.map_or(Ok(()), |game| write!(out, "game {game}: {result}"))?;
    words::held(result).map_or(Ok(()), |held| write!(out, "; held {held}"))?;
    words::went_out(result).map_or(Ok(()), |order| write!(out, "; out: {order}"))?;
    course.map_or(Ok(()), |course| write!(out, "; {}", words::course(&course, result)))?;
    writeln!(out)
}
