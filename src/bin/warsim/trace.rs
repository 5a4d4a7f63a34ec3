//! Every turn of a game, as text or as JSON.

use std::collections::HashMap;
use std::io::{self, Write};

use serde_json::{Value, json};
use warsim::{Card, Game, GameResult, Seat, Turn, War};

use crate::{interrupt, json};

/// Steps through the turns that `result` counts, which for a cycle is once round it.
fn for_each_turn(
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

pub fn write_text(out: &mut dyn Write, game: &mut Game, result: &GameResult) -> io::Result<()> {
    let cards = game.seats().flat_map(|seat| game.hand(seat).chain(game.pile(seat)));
    let labels = cards.map(|card| (card, game.start().label(card))).collect();
    for_each_turn(game, result, |turn| write_turn(out, turn, &labels))
}

fn write_turn(out: &mut dyn Write, turn: Turn, labels: &HashMap<Card, String>) -> io::Result<()> {
    let row = |cards: Vec<String>| if cards.is_empty() { "-".into() } else { cards.join(" ") };
    let stack = |seat| {
        let show = |(card, &up): (&Card, &bool)| {
            if up { labels[card].clone() } else { format!("({})", labels[card]) }
        };
        row(turn.laid(seat).iter().zip(turn.face_up(seat)).map(show).collect()).replace(") (", " ")
    };
    let game = turn.game();
    let stacks: Vec<_> = game.seats().map(stack).collect();
    let stacks = stacks.join(if stacks.len() == 2 { " against " } else { " / " });
    let verdict = match (turn.ties(), turn.taker()) {
        (0, Some(seat)) => format!("player {seat} takes"),
        (ties, Some(seat)) => format!("war of depth {ties}, player {seat} takes"),
        (_, None) if game.rules().war() == War::None => "a tie, so all take back their card".into(),
        (ties, None) => format!("war of depth {ties}, which cannot be completed"),
    };
    writeln!(out, "Turn {}: {stacks}: {verdict}", turn.number())?;
    for seat in game.seats() {
        let label = |card| labels[&card].clone();
        write!(out, "    {seat}: {}", row(game.hand(seat).map(label).collect()))?;
        if game.pile(seat).len() > 0 {
            write!(out, "  pile: {}", row(game.pile(seat).map(label).collect()))?;
        }
        writeln!(out)?;
    }
    Ok(())
}

/// The items of a list, each on a line of its own.
pub fn write_json(out: &mut dyn Write, game: &mut Game, result: &GameResult) -> io::Result<()> {
    for_each_turn(game, result, |turn| {
        write!(out, "{}\n{}", if turn.number() > 1 { "," } else { "" }, turn_as_json(turn))
    })
}

fn turn_as_json(turn: Turn) -> Value {
    let by_seat = |value: &dyn Fn(Seat) -> Value| turn.game().seats().map(value).collect::<Value>();
    json!({
        "turn": turn.number(),
        "laid": by_seat(&|seat| json::ranks(turn.laid(seat).iter().copied())),
        "face_up": by_seat(&|seat| turn.face_up(seat).into()),
        "ties": turn.ties(),
        "taker": turn.taker().map(Seat::number),
        "hands": by_seat(&|seat| json::ranks(turn.game().hand(seat))),
        "piles": by_seat(&|seat| json::ranks(turn.game().pile(seat))),
    })
}
