//! The command line.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{ArgGroup, Args, Parser};
use warsim::{Deal, Dealer, Deck, Kernel, Rules};

const HELP: &str = include_str!("help.txt");

/// Simulates the card game War: fast, exactly, and the same from a seed for good.
#[derive(Parser)]
#[command(name = "warsim", version, after_help = HELP)]
pub enum Command {
    /// Play many shuffled deals, and print their statistics
    #[command(after_long_help = HELP)]
    Report(Report),
    /// Play every distinct deal of a deck, and print exact counts
    #[command(after_long_help = HELP)]
    Census(Census),
    /// Play one game: a typed deal, or one of a report or a census
    #[command(after_long_help = HELP)]
    Play(Box<Play>),
    /// Print the statistics of one or more saved runs together
    Merge(Merge),
}

#[derive(Args)]
pub struct Report {
    /// How many games to play
    #[arg(long, value_name = "N", default_value = "1e6", value_parser = count)]
    pub games: u64,
    /// The seed [default: the saved run's, or else a fresh one]
    #[arg(long, value_name = "S", value_parser = count)]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub cards: Cards,
    #[command(flatten)]
    pub run: Run,
}

#[derive(Args)]
pub struct Census {
    /// The deck, such as 3x4
    #[arg(long, value_name = "D")]
    pub deck: Deck,
    /// How many deals to play [default: to the last]
    #[arg(long, value_name = "N", value_parser = count)]
    pub games: Option<u64>,
    #[command(flatten)]
    pub run: Run,
}

#[derive(Args)]
#[command(group = ArgGroup::new("numbering").args(["seed", "census"]))]
pub struct Play {
    /// Two hands, top card first, such as "A Q / 2 K J"
    #[arg(long, value_name = "HANDS", conflicts_with_all = ["file", "deck", "hands", "census"])]
    pub deal: Option<Deal>,
    /// Read the deal from a file, or - for standard input
    #[arg(long, value_name = "F", conflicts_with_all = ["deck", "hands", "census"])]
    pub file: Option<PathBuf>,
    /// The seed that deals the game, and gives any chance in it [default: a fresh one]
    #[arg(long, value_name = "S", value_parser = count)]
    pub seed: Option<u64>,
    /// The game's number, with --seed or --census [default: 0]
    #[arg(long, value_name = "I", value_parser = count, requires = "numbering")]
    pub game: Option<u64>,
    /// Take the game from the census of --deck
    #[arg(long, requires = "deck", conflicts_with_all = ["seed", "hands"])]
    pub census: bool,
    #[command(flatten)]
    pub cards: Cards,
    /// A preset and any settings, such as krig,down=1
    #[arg(long, value_name = "R", default_value = "krig")]
    pub rules: Rules,
    /// Print every turn, with face-down cards in brackets
    #[arg(long)]
    pub trace: bool,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct Merge {
    /// Files made by --save
    #[arg(value_name = "F", required = true)]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub output: Output,
}

#[derive(Args)]
pub struct Cards {
    /// The deck to shuffle [default: standard]
    #[arg(long, value_name = "D")]
    pub deck: Option<Deck>,
    /// Fix each player's cards and shuffle only their order, such as "A A A A / rest"
    #[arg(long, value_name = "HANDS")]
    hands: Option<String>,
}

impl Cards {
    pub fn dealer(&self) -> Result<Dealer> {
        match &self.hands {
            Some(hands) => Dealer::parse_hands(hands, self.deck.as_ref()).context("--hands"),
            None => Ok(Dealer::shuffled(&self.deck.clone().unwrap_or_default())),
        }
    }
}

#[derive(Args)]
pub struct Run {
    /// The number of the first game
    #[arg(long, value_name = "I", default_value = "0", value_parser = count)]
    pub first_game: u64,
    /// A preset and any settings, such as krig,down=1
    #[arg(long, value_name = "R", default_value = "krig")]
    pub rules: Rules,
    /// The most threads to use; 0 is one for each core
    #[arg(long, value_name = "T", default_value = "0", value_parser = count)]
    pub threads: u64,
    /// auto (the fastest here) or portable; the results are the same
    #[arg(long, value_name = "K", default_value = "auto")]
    pub kernel: Kernel,
    /// Write one row for each game; - is standard output, in place of the report
    #[arg(long, value_name = "F")]
    pub csv: Option<PathBuf>,
    /// Keep a checkpoint in this file, and resume from it if it is there
    #[arg(long, value_name = "F")]
    pub save: Option<PathBuf>,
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

fn svg_path(text: &str) -> Result<PathBuf, &'static str> {
    let is_svg = text.to_ascii_lowercase().ends_with(".svg");
    is_svg.then(|| text.into()).ok_or("plots are SVG, so the name must end in .svg")
}

/// Exact for every `u64`, which going through a float would not be.
fn count(text: &str) -> Result<u64, String> {
    let in_thousands = text.split(',').skip(1).all(|group| group.len() == 3);
    let plain = text.replace(|c| c == '_' || (c == ',' && in_thousands), "");
    let value = || {
        let (mantissa, exponent) = plain.split_once(['e', 'E']).unwrap_or((&plain, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        // Without an exponent, 1.000 is a thousand to some people and one to others.
        let zeros = exponent.parse::<u32>().ok()?.checked_sub(fraction.len().try_into().ok()?)?;
        format!("{whole}{fraction}").parse::<u64>().ok()?.checked_mul(10u64.checked_pow(zeros)?)
    };
    value().ok_or_else(|| {
        format!("expected a whole number from 0 to {}, such as 1000000, 1_000_000 or 1e6", u64::MAX)
    })
}

#[test]
fn counts_are_exact_or_refused() {
    for (text, value) in [
        ("1000000", 1_000_000),
        ("1_000_000", 1_000_000),
        ("1e6", 1_000_000),
        ("1,000,000", 1_000_000),
        ("2.5E+3", 2500),
        ("18446744073709551615", u64::MAX),
    ] {
        assert_eq!(count(text), Ok(value));
    }
    for text in
        ["", "e6", "1.000", "1,5", "1.55e1", "-1", "1e-1", "2e19", "18446744073709551616", "many"]
    {
        assert!(count(text).is_err(), "{text}");
    }
}
