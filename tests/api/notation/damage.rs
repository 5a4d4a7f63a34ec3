//! Texts that are nearly right give the deal that was meant or an error, and never another deal.

use rand::RngExt;
use serde_json::Value;
use warsim::*;

use crate::support::*;

const NAMES: [&str; 4] = ["Ann", "Bob", "Mary Lou", "Dee"];
const COMPASS: [&str; 4] = ["North", "East", "South", "West"];
const RANKS: [&str; 13] = [
    "Two", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Jack", "Queen",
    "King", "Ace",
];
const SUITS: [&str; 4] = ["Clubs", "Diamonds", "Hearts", "Spades"];
/// Other data. The last has a name that the reader does not know.
const DATA: [(&str, &str); 6] =
    [("Winner", "2"), ("Cards", "52"), ("Wars", "3"), ("id", "7"), ("Seed", "42"), ("Jokers", "2")];

/// The spelling of each hand's cards.
type Hands = Vec<Vec<String>>;

fn random_hands(random: &mut Random, players: usize) -> (Deal, Hands) {
    let style = random.0.random_range(0..6);
    let card = |random: &mut Random| {
        let (rank, suit) = (random.0.random_range(0..13), random.0.random_range(0..4));
        let bare = Card::new(rank as u32 + 2).unwrap();
        let suited = parse::<Card>(&format!("{bare}{}", &SUITS[suit][..1]));
        match style {
            0 | 1 => (bare, bare.rank().to_string()),
            2 => (bare, bare.to_string()),
            3 => (suited, suited.to_string()),
            4 => (bare, RANKS[rank].to_string()),
            _ => (suited, format!("{} of {}", RANKS[rank], SUITS[suit])),
        }
    };
    // The first hand has several cards, since any number at all could stand beside hands of one.
    let hand = |seat| {
        (0..random.0.random_range(1 + usize::from(seat == 0)..5)).map(|_| card(random)).unzip()
    };
    let (cards, hands): (Vec<Vec<_>>, Hands) = (0..players).map(hand).unzip();
    (Deal::new(&cards.iter().map(Vec::as_slice).collect::<Vec<_>>()).unwrap(), hands)
}

/// How a hand is written, with `NAME`, `COMPASS`, `SEAT` and `CARDS` to fill in, and what stands
/// between its cards. The first three have no label.
const HAND_FORMS: [(&str, &str); 12] = [
    ("CARDS", " "),
    ("CARDS", ","),
    ("[CARDS]", ", "),
    ("NAME: CARDS", " "),
    ("COMPASS: CARDS", ", "),
    ("Player SEAT: CARDS", " "),
    ("Hand SEAT: CARDS", " "),
    ("Cards of player SEAT: CARDS", " "),
    ("let deckSEAT = vec![CARDS];", ", "),
    ("[12:00:0SEAT] INFO NAME's hand: CARDS", ", "),
    ("NAME:\nCARDS", " "),
    ("NAME,CARDS", ","),
];

fn written(hands: &Hands, (form, between): (&str, &str)) -> Vec<String> {
    let write = |(at, hand): (usize, &Vec<String>)| {
        let form = form.replace("NAME", NAMES[at]).replace("COMPASS", COMPASS[at]);
        form.replace("SEAT", &(at + 1).to_string()).replace("CARDS", &hand.join(between))
    };
    hands.iter().enumerate().map(write).collect()
}

fn columns(heads: &[String], hands: &Hands, border: &str) -> String {
    let row = |at: usize| {
        let cells = hands.iter().map(|hand| hand.get(at).map_or("", String::as_str));
        cells.collect::<Vec<_>>().join(border)
    };
    let rows = (0..hands.iter().map(Vec::len).max().unwrap()).map(row);
    [heads.join(border)].into_iter().chain(rows).collect::<Vec<_>>().join("\n")
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Damage {
    None,
    ColonLost,
    WordMisspelt,
    DataAdded,
    HandMissing,
}

const DAMAGES: [Damage; 5] =
    [Damage::None, Damage::ColonLost, Damage::WordMisspelt, Damage::DataAdded, Damage::HandMissing];

/// Takes a mark out of the text, or a letter out of one of its longer words.
fn mistyped(random: &mut Random, text: &str, damage: Damage) -> String {
    let bytes = text.as_bytes();
    let is_place = |&at: &usize| match damage {
        Damage::ColonLost => matches!(bytes[at..], [b':' | b'=', b' ' | b'\n', ..]),
        Damage::WordMisspelt => {
            at > 0 && bytes[at - 1..].iter().take_while(|it| it.is_ascii_alphabetic()).count() > 3
        }
        _ => false,
    };
    let mut text = text.to_string();
    let places: Vec<_> = (0..bytes.len()).filter(is_place).collect();
    if !places.is_empty() {
        text.remove(random.pick(&places));
    }
    text
}

/// One deal in any form, with the number of players if the form needs it.
pub fn one_deal(random: &mut Random, damage: Damage) -> (Deal, String, Option<usize>) {
    let players = random.pick(&[2, 2, 3, 3, 4]);
    let (deal, mut hands) = random_hands(random, players);
    let (name, value) = random.pick(&DATA);
    // Under a person's name, a last hand of one number could be other data.
    let ends_in_number = matches!(&hands[players - 1][..], [only] if only.parse::<u8>().is_ok());
    let is_bare = |card: &String| card.len() < 3 && !card.ends_with(['C', 'D', 'H', 'S']);
    let has_bare_ranks = hands.iter().flatten().any(is_bare);
    let needs_players;
    let text = if random.0.random_ratio(1, 5) {
        let head = random.pick(&["NAME", "COMPASS", "Player SEAT", "PSEAT"]);
        needs_players = players > 2 && ends_in_number && head == "NAME";
        let mut heads = written(&hands, (head, ""));
        match damage {
            Damage::HandMissing => hands[random.0.random_range(0..players)].clear(),
            Damage::DataAdded => {
                // Beside people's names and bare ranks, an unknown heading above several numbers
                // is one more person.
                let is_like_a_hand = head == "NAME" && name == "Jokers" && has_bare_ranks;
                let rows = if is_like_a_hand { 1 } else { random.0.random_range(1..4) };
                let at = random.pick(&[0, players]);
                heads.insert(at, name.into());
                hands.insert(at, vec![value.into(); rows]);
            }
            _ => {}
        }
        columns(&heads, &hands, random.pick(&[",", ";", "\t", " | "]))
    } else {
        let form = random.pick(&HAND_FORMS);
        let has_label = !HAND_FORMS[..3].contains(&form);
        let is_short =
            form.0.len() < 19 && !form.0.contains([',', '\n']) && form.0 != "NAME: CARDS";
        let between = match random.pick(&["\n", "\n\n", "\r\n", " / ", "  "]) {
            between @ " / " if !has_label => between,
            between @ "  " if has_label && is_short && hands[0][0].len() < 3 => between,
            " / " | "  " => "\n",
            between => between,
        };
        if damage == Damage::HandMissing {
            // Without a label, a line that is missing leaves a deal for one player fewer.
            let leaves_trace = has_label || between == " / " || players == 2;
            hands
                .iter_mut()
                .skip(random.0.random_range(0..players))
                .take(usize::from(leaves_trace))
                .for_each(Vec::clear);
        }
        let mut parts = written(&hands, form);
        if damage == Damage::DataAdded && between != " / " {
            let mark = if form.0 == "NAME,CARDS" { "," } else { random.pick(&[": ", " = "]) };
            // Between two hands, a number that could be one of their cards is one more hand.
            let is_like_a_hand = name == "Jokers" && has_bare_ranks || !has_label;
            let at = random.pick(&[0, players, if is_like_a_hand { 0 } else { 1 }]);
            parts.insert(at, format!("{name}{mark}{value}"));
        }
        // Plain lines could be several deals.
        needs_players = players > 2
            && (form.0 == "CARDS" && between != " / " || ends_in_number && form.0.contains("NAME"));
        parts.join(between)
    };
    let title = random.pick(&["", "", "Game 3\n", "Our game on 3 May\n\n", "# A test\n"]);
    (deal, mistyped(random, &format!("{title}{text}\n"), damage), needs_players.then_some(players))
}

/// Several deals in any form, with the number of players if the form or chance asks for it.
pub fn many_deals(random: &mut Random, damage: Damage) -> (Vec<Deal>, String, Option<usize>) {
    let (players, count) = (random.pick(&[2, 2, 3, 4]), random.0.random_range(2..5));
    let form = random.pick(&HAND_FORMS[..10]);
    let has_label = !HAND_FORMS[..3].contains(&form);
    let between = if has_label { "\n" } else { random.pick(&["\n", "\n", " / "]) };
    let above = random.pick(&["", "\n", "Game NUMBER\n", "\nDeal NUMBER:\n"]);
    let (damaged, (name, value)) = (random.0.random_range(0..count), random.pick(&DATA));
    let (mut deals, mut text) = (Vec::new(), String::new());
    for number in 0..count {
        let (deal, hands) = random_hands(random, players);
        let mut parts = written(&hands, form);
        let seat = random.0.random_range(0..players);
        match damage {
            Damage::HandMissing if number == damaged && between == " / " => parts[seat].clear(),
            Damage::HandMissing if number == damaged => drop(parts.remove(seat)),
            // A column of numbers in a file without a header, where the cards have spaces.
            Damage::DataAdded if between == " / " && form.1 == " " => {
                parts[0].insert_str(0, &format!("{},", number + 2))
            }
            Damage::DataAdded if between == "\n" => parts.push(format!("{name}: {value}")),
            _ => {}
        }
        text +=
            &format!("{}{}\n", above.replace("NUMBER", &number.to_string()), parts.join(between));
        deals.push(deal);
    }
    // Nothing in plain lines without a break shows that they are not deals for two.
    let has_no_clue = above.is_empty() && !has_label && between == "\n";
    let needs_players = players > 2 && (has_no_clue || damage == Damage::None && between == "\n");
    let is_given = needs_players || random.0.random_ratio(1, 3);
    (deals, mistyped(random, &text, damage), is_given.then_some(players))
}

#[test]
fn one_damaged_deal_is_read_as_it_was_meant_or_refused() {
    let (mut random, mut refused) = (Random::new(17), 0);
    for damage in DAMAGES.repeat(2000) {
        let (deal, text, players) = one_deal(&mut random, damage);
        let read = players.map_or_else(|| text.parse(), |players| Deal::parse_for(&text, players));
        refused += usize::from(read.is_err());
        let is_right = read.as_ref().map_or(damage != Damage::None, |read| *read == deal);
        assert!(is_right, "{damage:?}, {players:?} players:\n{text}\n{read:?}");
    }
    assert!(refused > 3000, "{refused}");
}

#[test]
fn many_damaged_deals_are_read_as_they_were_meant_or_refused() {
    let (mut random, mut refused) = (Random::new(18), 0);
    for damage in DAMAGES.repeat(1000) {
        let (deals, text, players) = many_deals(&mut random, damage);
        let read: Result<Vec<_>, _> = read_deals(text.as_bytes(), players).collect();
        refused += usize::from(read.is_err());
        let is_right = read.as_ref().map_or(damage != Damage::None, |read| *read == deals);
        assert!(is_right, "{damage:?}, {players:?} players:\n{text}\n{read:?}");
    }
    assert!(refused > 1500, "{refused}");
}

/// The command's tests hold it to these too, and it alone reads those that have a header row.
#[test]
fn doubtful_texts_are_read_as_they_were_meant_or_refused_without_naming_an_option() {
    let files = [
        include_str!("../../data/inputs/doubtful.jsonl"),
        include_str!("../../data/inputs/many-deals.jsonl"),
    ];
    for line in files.concat().lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let text = case["text"].as_str().unwrap();
        let read: Result<Vec<_>, _> = match case["option"].as_str() {
            Some("--file") => text.parse::<Position>().map(|it| vec![it.to_string()]),
            _ => read_deals(text.as_bytes(), None).map(|it| Ok(it?.to_string())).collect(),
        };
        match read {
            Ok(read) => assert_eq!(Value::from(read), case["deals"], "{text}"),
            Err(error) => {
                assert!(error.line().is_some() && !error.to_string().contains("--"), "{error}")
            }
        }
    }
}
