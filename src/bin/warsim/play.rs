//! `warsim play`: one game.

use std::io::{self, Write};

use anyhow::{Context, Result, ensure};
use indicatif::HumanCount;
use serde::Serialize;
use serde_json::{Serializer, Value};
use warsim::{Course, Deal, Dealer, Game, GameResult, Position, fresh_seed, parse_cards};

use crate::args::Play;
use crate::cards::{Unreadable, warn_of_sizes_as_hands};
use crate::input::read_deal;
use crate::interrupt::{self, Interrupted};
use crate::output::to_stdout;
use crate::{json, plot, trace, words};

/// A game, and what it takes besides the rules to play it again.
struct Chosen {
    game: Game,
    seed: Option<u64>,
    number: Option<u64>,
    was_dealt: bool,
}

pub fn run(args: &Play) -> Result<()> {
    let mut chosen = choose(args)?;
    let plot_file = plot::file(&args.output, &args.file)?;
    let result = chosen.game.result();
    let course = args.course.then(|| chosen.game.course()).transpose()?;
    let draw = |_| plot::of_game(chosen.game.clone(), &result, chosen.label().as_deref());
    let picture = plot_file.as_ref().map(draw).transpose()?;
    interrupt::defer()?;
    let drawn = plot_file.zip(picture).map_or(Ok(()), |(file, it)| file.replace(it.as_bytes()));
    let write = if args.output.json { write_json } else { write_text };
    drawn.and(to_stdout(|out| write(out, &mut chosen, &result, course, args.trace)))?;
    let (shown, turns) = (HumanCount(chosen.game.turns()), HumanCount(result.turns()));
    ensure!(!args.trace || shown.0 == turns.0, Interrupted(format!("{shown} of {turns} turns")));
    Ok(())
}

fn choose(args: &Play) -> Result<Chosen> {
    let (rules, number) = (&args.rules, args.game.unwrap_or(0));
    let take_seed = || args.seed.map_or_else(fresh_seed, Ok);
    if let Some(position) = given_position(args)? {
        let has_chance = rules.for_players(position.seats().len()).has_chance();
        let seed = has_chance.then(take_seed).transpose()?;
        let game = Game::from_position(rules, &position, seed.unwrap_or(0), number)?;
        let was_dealt = args.deal_out.is_some();
        return Ok(Chosen { game, seed, number: has_chance.then_some(number), was_dealt });
    }
    warn_of_sizes_as_hands(args.cards.hands.as_deref());
    let (dealer, seed) = match &args.cards.deck {
        Some(deck) if args.census => (args.cards.seating.cut(Dealer::census(deck)?)?, None),
        _ => (args.cards.dealer()?, Some(take_seed()?)),
    };
    let game = dealer.replay(rules, seed.unwrap_or(0), number)?;
    Ok(Chosen { game, seed, number: Some(number), was_dealt: true })
}

fn given_position(args: &Play) -> Result<Option<Position>> {
    let players = args.cards.seating.players;
    if let Some(path) = &args.file {
        return read_deal(path, players).map(Some);
    }
    let Some(text) = &args.deal_out else { return args.cards.position() };
    let deal = parse_cards(text).and_then(|cards| Deal::deal_out(&cards, players.unwrap_or(2)));
    Ok(Some(deal.context(Unreadable("--deal-out"))?.into()))
}

impl Chosen {
    fn label(&self) -> Option<String> {
        let number = self.number?;
        Some(self.seed.map_or(format!("game {number} of the census"), |seed| {
            format!("seed {seed}, game {number}")
        }))
    }
}

fn write_text(
    out: &mut dyn Write,
    chosen: &mut Chosen,
    result: &GameResult,
    course: Option<Course>,
    traced: bool,
) -> io::Result<()> {
    writeln!(out, "Rules   {}", chosen.game.rules())?;
    if let Some(label) = chosen.label() {
        writeln!(out, "From    {label}")?;
    }
    writeln!(out, "Deal    {}", chosen.game.position())?;
    if traced {
        writeln!(out)?;
        trace::write_text(out, &mut chosen.game, result)?;
        writeln!(out)?;
    }
    writeln!(out, "Result  {result}")?;
    if let Some(held) = words::held(result) {
        writeln!(out, "Held    {held}")?;
    }
    words::went_out(result).map_or(Ok(()), |order| writeln!(out, "Out     {order}"))?;
    course.map_or(Ok(()), |course| writeln!(out, "Course  {}", words::course(&course, result)))
}

fn write_json(
    out: &mut dyn Write,
    chosen: &mut Chosen,
    result: &GameResult,
    course: Option<Course>,
    traced: bool,
) -> io::Result<()> {
    let game = &mut chosen.game;
    let dealt = || Dealt {
        deal: game.position().to_string(),
        hands: game.seats().map(|seat| json::ranks(game.hand(seat))).collect(),
    };
    let shown = Shown {
        result: json::result(result),
        seed: chosen.seed.map(|seed| seed.to_string()),
        game: chosen.number.map(|number| number.to_string()),
        dealt: chosen.was_dealt.then(dealt),
        trace: traced.then(|| trace::Turns::new(game, result)),
        ending: json::ending(result),
        course: course.map(|course| json::course(&course, result)),
    };
    shown.serialize(&mut Serializer::with_formatter(&mut *out, trace::TurnPerLine::default()))?;
    writeln!(out)
}

#[derive(Serialize)]
struct Shown<'a> {
    #[serde(flatten)]
    result: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<String>,
    #[serde(flatten)]
    dealt: Option<Dealt>,
    #[serde(skip_serializing_if = "Option::is_none")]
    trace: Option<trace::Turns<'a>>,
    #[serde(flatten)]
    ending: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    course: Option<Value>,
}

#[derive(Serialize)]
struct Dealt {
    deal: String,
    hands: Value,
}
