//! The command line.

use std::env;
use std::path::PathBuf;

use clap::{ArgGroup, Args, Parser};
use warsim::{DEFAULT_MAX_POSITIONS, Deck, Rules, parse_count};

use crate::engine::Engine;
use crate::values::{Split, named_rules, one_of_several, pace, players, split, svg_path};

const HELP: &str = include_str!("help.txt");

/// Simulates the card game War. The same seed always gives the same games.
#[derive(Parser)]
#[command(name = "warsim", version, after_help = HELP)]
pub enum Command {
    /// Play many shuffled deals, and print their statistics
    #[command(after_long_help = HELP)]
    Report(Report),
    /// Play several rules, decks, hands or numbers of players, and print one table
    #[command(after_long_help = HELP)]
    Compare(Compare),
    /// Play every distinct deal of a deck, and print exact counts
    #[command(after_long_help = HELP)]
    Census(Census),
    /// Work out the exact odds and mean length for a small deck, also under rules with chance
    #[command(after_long_help = HELP)]
    Solve(Solve),
    /// Play a typed deal, one game of a report or a census, or a file of deals
    #[command(after_long_help = HELP)]
    Play(Play),
    /// Print the statistics of one or more saved runs together
    Merge(Merge),
}

impl Command {
    pub fn read() -> Self {
        // A position starts with a hyphen if player 1 has no hand. A space keeps it from being an option.
        Self::parse_from(env::args_os().map(|arg| match arg.to_str() {
            Some(text) if ["- ", "-/", "-+"].iter().any(|it| text.starts_with(it)) => {
                format!(" {text}").into()
            }
            _ => arg,
        }))
    }
}

#[derive(Args)]
pub struct Report {
    /// How many games to play
    #[arg(long, value_name = "N", default_value = "1e6", value_parser = parse_count)]
    pub games: u64,
    /// The seed [default: the saved run's, or else a fresh one]
    #[arg(long, value_name = "S", value_parser = parse_count)]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub cards: Cards,
    #[command(flatten)]
    pub run: Run,
}

#[derive(Args)]
pub struct Compare {
    /// The rules to compare, such as krig classic krig,down=1
    #[arg(long, value_name = "R", num_args = 1.., default_value = "krig", value_parser = named_rules)]
    pub rules: Vec<(String, Rules)>,
    /// The decks to compare [default: standard]
    #[arg(long, value_name = "D", num_args = 1.., value_parser = one_of_several::<Deck>)]
    pub deck: Vec<Deck>,
    /// The numbers of players to compare [default: 2]
    #[arg(long, value_name = "N", num_args = 1.., value_delimiter = ',', value_parser = players)]
    pub players: Vec<usize>,
    /// The sizes of the hands to compare, such as 26,26 30,22
    #[arg(long, value_name = "SIZES", num_args = 1.., value_parser = split)]
    pub split: Vec<Split>,
    /// The hands to compare, such as "A rest / rest" "K rest / rest"
    #[arg(long, value_name = "HANDS", num_args = 1..)]
    pub hands: Vec<String>,
    /// Play every distinct deal of each deck, and give exact counts
    #[arg(long, requires = "deck", conflicts_with_all = ["hands", "games", "seed"])]
    pub census: bool,
    /// How many games to play of each combination
    #[arg(long, value_name = "N", default_value = "1e6", value_parser = parse_count)]
    pub games: u64,
    /// The seed of every combination [default: a fresh one]
    #[arg(long, value_name = "S", value_parser = parse_count)]
    pub seed: Option<u64>,
    /// Add lead changes and comebacks, which is much slower
    #[arg(long)]
    pub course: bool,
    #[command(flatten)]
    pub engine: Engine,
    /// Write the table as CSV; without F, or with -, it takes the place of the text
    #[arg(long, value_name = "F", num_args = 0..=1, default_missing_value = "-")]
    pub csv: Option<PathBuf>,
    #[command(flatten)]
    pub show: Show,
}

#[derive(Args)]
pub struct Census {
    /// The deck, such as 3x4
    #[arg(long, value_name = "D")]
    pub deck: Deck,
    #[command(flatten)]
    pub seating: Seating,
    /// How many deals to play [default: to the last]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    pub games: Option<u64>,
    #[command(flatten)]
    pub run: Run,
}

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    pub cards: Cards,
    /// A preset and any settings, such as krig,down=1
    #[arg(long, value_name = "R", default_value = "krig")]
    pub rules: Rules,
    /// The most positions to hold, each of which may take 200 bytes
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_POSITIONS, value_parser = parse_count)]
    pub max_positions: u64,
    /// Print JSON instead of text
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
#[command(group = ArgGroup::new("numbering").args(["seed", "census"]))]
#[command(group = ArgGroup::new("given").args(["deal", "file", "deal_out", "deals"])
    .conflicts_with_all(["deck", "hands", "split", "census"]))]
// clap excuses a missing argument that would conflict, so `requires` alone lets `--deal` through.
#[command(group = ArgGroup::new("for_many").args(["columns", "csv", "threads", "kernel"]).multiple(true)
    .requires("deals").conflicts_with_all(ONE_GAME))]
pub struct Play {
    #[command(flatten)]
    pub cards: Cards,
    /// Read the deal from a file, or - for standard input
    #[arg(long, value_name = "F")]
    pub file: Option<PathBuf>,
    /// Deal out these cards from the front, one to each player in turn
    #[arg(long, value_name = "CARDS")]
    pub deal_out: Option<String>,
    /// Play every deal in a file, or - for standard input, and print a line for each
    #[arg(long, value_name = "F", conflicts_with_all = ["trace", "plot"])]
    pub deals: Option<PathBuf>,
    /// For a table of deals: the headings of the hands in seat order, or the one heading of whole deals
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    pub columns: Vec<String>,
    /// The seed that deals the game, and gives any chance in it [default: a fresh one]
    #[arg(long, value_name = "S", value_parser = parse_count)]
    pub seed: Option<u64>,
    /// The game's number, with --seed or --census; for --deals, the first one's [default: 0]
    #[arg(long, value_name = "I", value_parser = parse_count, requires = "numbering")]
    pub game: Option<u64>,
    /// Take the game from the census of --deck
    #[arg(long, requires = "deck", conflicts_with_all = ["seed", "hands"])]
    pub census: bool,
    /// A preset and any settings, such as krig,down=1
    #[arg(long, value_name = "R", default_value = "krig")]
    pub rules: Rules,
    /// Print every turn, with face-down cards in brackets
    #[arg(long)]
    pub trace: bool,
    /// Add the lead changes, and each player's fewest and most cards
    #[arg(long)]
    pub course: bool,
    #[command(flatten)]
    pub engine: Engine,
    /// With --deals, write a row for each in place of the lines; without F, to standard output
    #[arg(long, value_name = "F", num_args = 0..=1, default_missing_value = "-")]
    #[arg(conflicts_with = "json")]
    pub csv: Option<PathBuf>,
    #[command(flatten)]
    pub output: Output,
}

const ONE_GAME: [&str; 9] =
    ["deal", "file", "deal_out", "deck", "hands", "split", "census", "trace", "plot"];

#[derive(Args)]
pub struct Merge {
    /// Files made by --save
    #[arg(value_name = "F", required = true)]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub show: Show,
}

#[derive(Args)]
pub struct Cards {
    /// The deck to shuffle [default: standard]
    #[arg(long, value_name = "D")]
    pub deck: Option<Deck>,
    #[command(flatten)]
    pub seating: Seating,
    /// Fix all or some of each player's cards, such as "A A A A / rest" or "K K rest / rest"
    #[arg(long, value_name = "HANDS")]
    pub hands: Option<String>,
    /// Fix each player's cards and their order, top card first, such as "A Q / 2 K J"
    #[arg(long, value_name = "HANDS", conflicts_with_all = ["deck", "hands", "split"])]
    pub deal: Option<String>,
}

#[derive(Args)]
pub struct Seating {
    /// The number of players, from 2 to 8 [default: 2, or as many as there are hands]
    #[arg(long, value_name = "N", value_parser = players)]
    pub players: Option<usize>,
    /// The size of each hand, such as 30,22 [default: as even as can be]
    #[arg(long, value_name = "SIZES", value_parser = split)]
    pub split: Option<Split>,
}

#[derive(Args)]
pub struct Run {
    /// The number of the first game
    #[arg(long, value_name = "I", default_value = "0", value_parser = parse_count)]
    pub first_game: u64,
    /// A preset and any settings, such as krig,down=1
    #[arg(long, value_name = "R", default_value = "krig")]
    pub rules: Rules,
    /// Add lead changes and comebacks, which is much slower
    #[arg(long)]
    pub course: bool,
    #[command(flatten)]
    pub engine: Engine,
    /// Write a row for each game; without F, or with -, they take the place of the report
    #[arg(long, value_name = "F", num_args = 0..=1, default_missing_value = "-")]
    pub csv: Option<PathBuf>,
    /// Add each game's deal to its row
    #[arg(long, requires = "csv")]
    pub with_deals: bool,
    /// Keep a checkpoint in this file, and resume from it if it is there
    #[arg(long, value_name = "F")]
    pub save: Option<PathBuf>,
    #[command(flatten)]
    pub show: Show,
}

#[derive(Args)]
pub struct Show {
    /// Add the games' lengths in minutes, at this many seconds a turn
    #[arg(long, value_name = "SECONDS", value_parser = pace)]
    pub pace: Option<f64>,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct Output {
    /// Print JSON instead of text
    #[arg(long)]
    pub json: bool,
    /// Draw a plot to an SVG file
    #[arg(long, value_name = "F.svg", value_parser = svg_path)]
    pub plot: Option<PathBuf>,
}
