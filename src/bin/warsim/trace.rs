//! Every turn of a game, as text or as JSON.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{self, Write};

use serde::ser::{Serialize, SerializeSeq, Serializer};
use serde_json::ser::Formatter;
use serde_json::{Value, json};
use warsim::{Card, Game, GameResult, Seat, Turn, War};

use crate::{interrupt, json};

/// Steps through the turns that `result` counts, which for a cycle is once round it.
fn for_each_turn<E>(
    game: &mut Game,
    result: &GameResult,
    mut show: impl FnMut(Turn) -> Result<(), E>,
) -> Result<(), E> {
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

/// A list of turns that are written as they are played, since there may be more than memory holds.
pub struct Turns<'a> {
    game: RefCell<&'a mut Game>,
    result: &'a GameResult,
}

impl<'a> Turns<'a> {
    pub fn new(game: &'a mut Game, result: &'a GameResult) -> Self {
        Self { game: RefCell::new(game), result }
    }
}

impl Serialize for Turns<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(None)?;
        for_each_turn(&mut self.game.borrow_mut(), self.result, |turn| {
            list.serialize_element(&turn_as_json(turn))
        })?;
        list.end()
    }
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

/// Compact JSON in which each object after the outermost one, which is a turn, starts a line.
#[derive(Default)]
pub struct TurnPerLine {
    has_begun: bool,
}

impl Formatter for TurnPerLine {
    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(if std::mem::replace(&mut self.has_begun, true) { b"\n{" } else { b"{" })
    }
}
