//! The C header, and the C and C++ programs, against today's libraries.

mod c_build;

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use c_build::{ROOT, compile, output_of, read, run, shared_library};
use warsim::*;

const HEADERS: &str = "include";
const VERSION: &str = env!("CARGO_PKG_VERSION");

#[test]
fn the_header_is_what_cbindgen_makes() {
    let config = cbindgen::Config::from_root_or_default(ROOT);
    let source = Path::new(ROOT).join("src/capi/mod.rs");
    let mut header = Vec::new();
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(source)
        .generate()
        .unwrap()
        .write(&mut header);
    if env::var_os("WARSIM_UPDATE").is_some() {
        fs::write(Path::new(ROOT).join("include/warsim.h"), &header).unwrap();
    }
    assert!(
        read("include/warsim.h").as_bytes() == header,
        "the header has drifted: see cbindgen.toml"
    );
}

#[test]
fn the_exported_symbols_are_the_committed_ones_and_each_is_misused_in_a_test() {
    let flags = if cfg!(target_os = "macos") { ["-g", "-U"] } else { ["-D", "--defined-only"] };
    let (table, _) = run(Command::new("nm").args(flags).arg(shared_library()));
    let mut exported: Vec<_> = table
        .lines()
        .filter_map(|line| line.rsplit(' ').next())
        .map(|name| name.trim_start_matches('_'))
        .collect();
    exported.sort_unstable();
    assert_eq!(exported, read("tests/data/symbols.txt").lines().collect::<Vec<_>>());

    let misuse = read("tests/c/misuse.c");
    for name in exported
        .iter()
        .map(|name| name.strip_prefix("warsim_").unwrap())
        .filter(|&name| name != "version")
    {
        let call = name
            .strip_suffix("_free")
            .map_or(format!("{name},"), |handle| format!("FREE({handle})"));
        assert!(misuse.contains(&call), "{name}");
    }
}

#[test]
fn bad_arguments_get_a_status_and_a_message() {
    assert_eq!(output_of("tests/c/misuse.c", HEADERS), "");
}

#[test]
fn c_gets_the_same_report_as_rust() {
    let stats = simulate_batch(&Batch::new(3000).seed(7)).unwrap();
    assert_eq!(output_of("tests/c/batches.c", HEADERS), format!("{VERSION}\n{stats}\n"));
}

#[test]
fn cpp_gets_the_same_statistics_as_rust() {
    let stats =
        simulate_batch(&Batch::new(300).seed(7).rules("codingame,limit=2000".parse().unwrap()))
            .unwrap();
    let mut text = String::new();
    macro_rules! line {
        ($($value:expr),*) => {{
            $(text += &format!("{} ", $value);)*
            text += "\n";
        }};
    }
    let real = |value: Option<f64>| format!("{:.6}", value.unwrap_or(0.0));
    let estimate = |it: Option<Estimate>| {
        format!("{} {}", real(it.map(|it| it.value())), real(it.unwrap().standard_error()))
    };

    line!(VERSION, stats.rules(), stats.dealer(), stats);
    let lengths = [
        stats.min_turns(),
        stats.max_turns(),
        stats.median_turns(),
        stats.mode_turns(),
        stats.turns_quantile(0.9),
    ];
    let lengths = lengths.map(|turns| turns.unwrap().to_string()).join(" ");
    line!(
        stats.games(),
        stats.total_turns(),
        stats.total_cards(),
        stats.deepest_war(),
        lengths,
        stats.higher_sum_won(),
        stats.lower_sum_won(),
        stats.equal_sums()
    );
    line!(estimate(stats.mean_turns()), 1);
    line!(estimate(stats.outcomes().share(5)), 1);
    line!(real(stats.turns_deviation()));
    let by_top_cards = stats.by_top_cards().map(|(cards, games)| (cards.into(), games));
    for (value, games) in
        [(0, stats.outcomes())].into_iter().chain(stats.by_sum_difference()).chain(by_top_cards)
    {
        let (first, second) = (games.wins(Seat::FIRST), games.wins(Seat::SECOND));
        line!(
            value,
            games.games(),
            first,
            second,
            games.draws(),
            games.cycles(),
            games.unfinished(),
            estimate(games.win_chance(Seat::SECOND))
        );
    }
    line!(7, 0, 300);
    stats.wars().iter().for_each(|wars| line!(wars));
    stats.lengths().chain(stats.periods()).for_each(|(turns, games)| line!(turns, games));
    for kind in [
        RecordKind::MostTurns,
        RecordKind::MostCards,
        RecordKind::FewestTurns,
        RecordKind::FirstCycles,
    ] {
        stats
            .records(kind)
            .iter()
            .for_each(|it| line!(it.seed(), it.game(), it.turns(), it.cards()));
    }
    text.extend(stats.to_bytes().iter().map(|byte| format!("{byte} ")));
    assert_eq!(output_of("tests/c/wrapper.cpp", HEADERS), text);
}

#[test]
fn the_examples_run_and_the_readme_shows_the_c_one() {
    let [report, _] = compile("examples/report.c", HEADERS);
    assert!(run(&mut Command::new(report)).0.contains("Games    1,000,000"));
    let [step, _] = compile("examples/step.cpp", HEADERS);
    assert!(
        run(Command::new(step).arg("KS 3H / 9D 2C"))
            .0
            .ends_with("|||| [3♥] takes\n   [2♣]\nPlayer 1 wins.\n")
    );
    assert!(read("README.md").contains(read("examples/report.c").split_once('\n').unwrap().1));
}
