//! `warsim play`: one game.

use std::io::{self, Write};
use std::ops::ControlFlow::Continue;

use anyhow::{Context, Result, ensure};
use indicatif::HumanCount;
use warsim::{
    Batch, Callbacks, Deal, Dealer, Game, Known, Position, fresh_seed, parse_cards,
    simulate_batch_with,
};

use crate::args::Play;
use crate::exit::Exit;
use crate::input::read_deal;
use crate::output::to_stdout;
use crate::played::Played;
use crate::{interrupt, json, plot, trace, words};

pub fn run(args: &Play) -> Result<()> {
    let (given, number) = (given_position(args)?, args.game.unwrap_or(0));
    let dealer = match (&given, &args.cards.deck) {
        (Some(position), _) => Dealer::from_position(position, Known::Order)?,
        (None, Some(deck)) if args.census => args.cards.seating.census(deck, &args.rules)?,
        _ => args.cards.dealer()?,
    };
    let is_numbered = given.is_none() || args.rules.for_players(dealer.seats().len()).has_chance();
    let seed =
        (is_numbered && !args.census).then(|| args.seed.map_or_else(fresh_seed, Ok)).transpose()?;
    let mut game = dealer.replay(&args.rules, seed.unwrap_or(0), number)?;
    let plot_file = plot::file(&args.output, &args.file)?;

    // A batch of this one game gives its result and its course together.
    let batch = Batch::new(1).rules(args.rules).dealer(dealer).seed(game.seed()).first_game(number);
    let mut ending = None;
    let keep = Callbacks::new().on_game(|game| {
        ending = Some((*game.result(), game.course().copied()));
        Continue(())
    });
    simulate_batch_with(&batch.course(args.course), keep)?;
    let (result, course) = ending.context("the game was not played")?;
    let deal = (given.is_none() || args.deal_out.is_some()).then(|| game.position());
    let played = Played { seed, game: is_numbered.then_some(number), deal, result, course };

    let draw = |_| plot::of_game(game.clone(), &result, source(&played).as_deref());
    let picture = plot_file.as_ref().map(draw).transpose()?;
    interrupt::defer();
    let drawn = plot_file.zip(picture).map_or(Ok(()), |(file, it)| file.replace(it.as_bytes()));
    let write = if args.output.json { write_json } else { write_text };
    drawn.and(to_stdout(|out| write(out, &mut game, &played, args.trace)))?;
    let how_far = format!("{} of {} turns", HumanCount(game.turns()), HumanCount(result.turns()));
    ensure!(!args.trace || game.turns() == result.turns(), Exit::Interrupted(how_far));
    Ok(())
}

fn given_position(args: &Play) -> Result<Option<Position>> {
    let players = args.cards.seating.players;
    if let Some(path) = &args.file {
        return read_deal(path, players).map(Some);
    }
    let Some(text) = &args.deal_out else { return args.cards.position() };
    let deal = parse_cards(text).and_then(|cards| Deal::deal_out(&cards, players.unwrap_or(2)));
    Ok(Some(deal.context(Exit::Unreadable("--deal-out"))?.into()))
}

fn source(played: &Played) -> Option<String> {
    Some(match (played.seed, played.game?) {
        (Some(seed), number) => format!("seed {seed}, game {number}"),
        (None, number) => format!("game {number} of the census"),
    })
}

fn write_text(
    out: &mut dyn Write,
    game: &mut Game,
    played: &Played,
    traced: bool,
) -> io::Result<()> {
    let Played { result, course, .. } = played;
    writeln!(out, "Rules   {}", game.rules())?;
    source(played).map_or(Ok(()), |source| writeln!(out, "From    {source}"))?;
    writeln!(out, "Deal    {}", game.position())?;
    if traced {
        writeln!(out)?;
        trace::write_text(out, game, result)?;
        writeln!(out)?;
    }
    writeln!(out, "Result  {result}")?;
    words::held(result).map_or(Ok(()), |held| writeln!(out, "Held    {held}"))?;
    words::went_out(result).map_or(Ok(()), |order| writeln!(out, "Out     {order}"))?;
    course.map_or(Ok(()), |course| writeln!(out, "Course  {}", words::course(&course, result)))
}

fn write_json(
    out: &mut dyn Write,
    game: &mut Game,
    played: &Played,
    traced: bool,
) -> io::Result<()> {
    let mut all = played.json();
    if played.deal.is_some() {
        all["hands"] = game.seats().map(|seat| json::ranks(game.hand(seat))).collect();
    }
    let mut text = all.to_string();
    if !traced {
        return writeln!(out, "{text}");
    }
    // The turns are written as they are played, since there may be more than memory holds.
    text.pop();
    write!(out, r#"{text},"trace":["#)?;
    trace::write_json(out, game, &played.result)?;
    writeln!(out, "]}}")
}
