//! What the runs of a comparison have in common, and what tells them apart.

use std::collections::HashMap;

use indicatif::HumanCount;
use warsim::Batch;

use crate::records::{split, uneven_split};

/// A longer value would push the figures out of sight.
pub const MAX_LABEL_CHARS: usize = 48;

/// One way in which runs can differ, with its value in each.
pub struct Aspect {
    pub name: String,
    pub values: Vec<String>,
}

pub struct Labels {
    pub shared: Vec<Aspect>,
    pub varying: Vec<Aspect>,
}

/// The values that are shown as the user typed them, since those are the shortest.
pub struct Typed {
    pub rules: String,
    hands: Option<String>,
}

impl Typed {
    pub fn new(rules: &str, hands: Option<&String>) -> Self {
        let on_one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let hands = hands.map(|text| on_one_line(&text.trim().replace('\n', " / ")));
        Self { rules: on_one_line(rules), hands }
    }
}

pub fn labels(runs: &[Batch], typed: &[Typed]) -> Labels {
    let aspect = |name: &str, value: &dyn Fn(usize) -> Option<String>| {
        Some(Aspect {
            name: name.into(),
            values: (0..runs.len()).map(value).collect::<Option<_>>()?,
        })
    };
    let has_split = runs.iter().any(|run| uneven_split(run.get_dealer()).is_some());
    let all = [
        aspect("Rules", &|run| Some(typed[run].rules.clone())),
        aspect("Deck", &|run| Some(runs[run].get_dealer().deck().to_string())),
        aspect("Players", &|run| Some(runs[run].get_dealer().seats().len().to_string())),
        aspect("Split", &|run| has_split.then(|| split(runs[run].get_dealer()))),
        aspect("Hands", &|run| typed[run].hands.clone()),
        aspect("Games", &|run| Some(HumanCount(runs[run].get_games()).to_string())),
        aspect("Seed", &|run| Some(runs[run].get_seed()?.to_string())),
    ];
    let is_shared = |aspect: &Aspect| aspect.values.windows(2).all(|pair| pair[0] == pair[1]);
    let (mut shared, mut varying): (Vec<_>, Vec<_>) =
        all.into_iter().flatten().partition(is_shared);
    shared.extend(varying.iter_mut().flat_map(abbreviate));
    Labels { shared, varying }
}

/// Puts `#1`, `#2` and so on in place of long values, and returns what those stand for.
fn abbreviate(aspect: &mut Aspect) -> Vec<Aspect> {
    let (mut marks, mut meanings) = (HashMap::new(), Vec::new());
    for value in aspect.values.iter_mut().filter(|value| value.len() > MAX_LABEL_CHARS) {
        let mark = marks.entry(value.clone()).or_insert_with(|| {
            let mark = format!("#{}", meanings.len() + 1);
            let name = format!("{} {mark}", aspect.name);
            meanings.push(Aspect { name, values: vec![value.clone()] });
            mark
        });
        value.clone_from(mark);
    }
    meanings
}
