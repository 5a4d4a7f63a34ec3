//! `warsim play`: one game.

use std::collections::HashMap;
use std::io::{self, Write};

use anyhow::{Result, ensure};
use indicatif::HumanCount;
use serde_json::{Value, json};
use warsim::{Card, Dealer, Game, GameResult, Seat, Turn, fresh_seed};

use crate::args::Play;
use crate::input::read_deal;
use crate::interrupt::{self, Interrupted};
use crate::output::to_stdout;
use crate::{json, plot};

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
    let draw = |_| plot::of_game(chosen.game.clone(), &result, chosen.label().as_deref());
    let picture = plot_file.as_ref().map(draw).transpose()?;
    interrupt::defer()?;
    if let Some((file, picture)) = plot_file.zip(picture) {
        file.replace(picture.as_bytes())?;
    }
    let write = if args.output.json { write_json } else { write_text };
    to_stdout(|out| write(out, &mut chosen, &result, args.trace))?;
    let (shown, turns) = (HumanCount(chosen.game.turns()), HumanCount(result.turns()));
    ensure!(!args.trace || shown.0 == turns.0, Interrupted(format!("{shown} of {turns} turns")));
    Ok(())
}

fn choose(args: &Play) -> Result<Chosen> {
    let typed = args.file.as_deref().map(read_deal).transpose()?.or_else(|| args.deal.clone());
    let needs_seed = !args.census && (typed.is_none() || args.rules.has_chance());
    let seed = needs_seed.then(|| args.seed.map_or_else(fresh_seed, Ok)).transpose()?;
    let number = args.game.unwrap_or(0);
    let game = match (&typed, &args.cards.deck) {
        (Some(deal), _) => Game::seeded(&args.rules, deal, seed.unwrap_or(0), number),
        (None, Some(deck)) if args.census => {
            Dealer::census(deck)?.replay(&args.rules, 0, number)?
        }
        (None, _) => args.cards.dealer()?.replay(&args.rules, seed.unwrap_or(0), number)?,
    };
    Ok(Chosen {
        game,
        seed,
        number: (needs_seed || args.census).then_some(number),
        was_dealt: typed.is_none(),
    })
}

impl Chosen {
    fn label(&self) -> Option<String> {
        let number = self.number?;
        Some(self.seed.map_or(format!("game {number} of the census"), |seed| {
            format!("seed {seed}, game {number}")
        }))
    }
}

/// Steps through the turns that `result` counts, which for a cycle is once round it.
fn trace(
    game: &mut Game,
    result: &GameResult,
    mut show: impl FnMut(Turn) -> io::Result<()>,
) -> io::Result<()> {
    while game.turns() < result.turns()
        && !interrupt::is_asked()
        && let Some(turn) = game.step()
    {
        show(turn)?;
    }
    Ok(())
}

fn write_text(
    out: &mut dyn Write,
    chosen: &mut Chosen,
    result: &GameResult,
    traced: bool,
) -> io::Result<()> {
    let deal = chosen.game.deal();
    writeln!(out, "Rules   {}", chosen.game.rules())?;
    if let Some(label) = chosen.label() {
        writeln!(out, "From    {label}")?;
    }
    writeln!(out, "Deal    {deal}")?;
    if traced {
        let cards = deal.seats().flat_map(|seat| deal.hand(seat));
        let labels = cards.map(|&card| (card, deal.label(card))).collect();
        writeln!(out)?;
        trace(&mut chosen.game, result, |turn| write_turn(out, turn, &labels))?;
        writeln!(out)?;
    }
    writeln!(out, "Result  {result}")
}

fn write_turn(out: &mut dyn Write, turn: Turn, labels: &HashMap<Card, String>) -> io::Result<()> {
    let row = |cards: &mut dyn Iterator<Item = Card>| {
        cards.map(|card| &*labels[&card]).collect::<Vec<_>>().join(" ")
    };
    let stack = |seat| {
        let show = |(card, &up): (&Card, &bool)| {
            if up { labels[card].clone() } else { format!("({})", labels[card]) }
        };
        turn.laid(seat)
            .iter()
            .zip(turn.face_up(seat))
            .map(show)
            .collect::<Vec<_>>()
            .join(" ")
            .replace(") (", " ")
    };
    let game = turn.game();
    let stacks: Vec<_> = game.deal().seats().map(stack).collect();
    let war =
        if turn.ties() > 0 { format!("war of depth {}, ", turn.ties()) } else { String::new() };
    let taker = turn
        .taker()
        .map_or("which cannot be completed".into(), |seat| format!("player {seat} takes"));
    writeln!(out, "Turn {}: {}: {war}{taker}", turn.number(), stacks.join(" against "))?;
    game.deal().seats().try_for_each(|seat| {
        let hand = if game.hand(seat).len() > 0 { row(&mut game.hand(seat)) } else { "-".into() };
        let pile =
            (game.pile(seat).len() > 0).then(|| format!("  pile: {}", row(&mut game.pile(seat))));
        writeln!(out, "    {seat}: {hand}{}", pile.unwrap_or_default())
    })
}

fn write_json(
    out: &mut dyn Write,
    chosen: &mut Chosen,
    result: &GameResult,
    traced: bool,
) -> io::Result<()> {
    let (mut summary, deal) = (json::result(result), chosen.game.deal().clone());
    for (key, number) in [("seed", chosen.seed), ("game", chosen.number)] {
        if let Some(number) = number {
            summary[key] = number.to_string().into();
        }
    }
    if chosen.was_dealt {
        summary["deal"] = deal.to_string().into();
        summary["hands"] =
            deal.seats().map(|seat| json::ranks(deal.hand(seat).iter().copied())).collect();
    }
    let summary = summary.to_string();
    if !traced {
        return writeln!(out, "{summary}");
    }
    // The turns are written as they are played, since there may be more than memory holds.
    write!(out, "{},\"trace\":[", &summary[..summary.len() - 1])?;
    trace(&mut chosen.game, result, |turn| {
        let by_seat = |value: &dyn Fn(Seat) -> Value| deal.seats().map(value).collect::<Value>();
        let shown = json!({
            "turn": turn.number(),
            "laid": by_seat(&|seat| json::ranks(turn.laid(seat).iter().copied())),
            "face_up": by_seat(&|seat| turn.face_up(seat).into()),
            "ties": turn.ties(),
            "taker": turn.taker().map(Seat::number),
            "hands": by_seat(&|seat| json::ranks(turn.game().hand(seat))),
            "piles": by_seat(&|seat| json::ranks(turn.game().pile(seat))),
        });
        write!(out, "{}\n{shown}", if turn.number() > 1 { "," } else { "" })
    })?;
    writeln!(out, "]}}")
}
