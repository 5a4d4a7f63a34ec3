//! The C and C++ programs, against today's libraries.

mod c_build;

use std::fs;
use std::process::Command;

use c_build::{compile, compiler_for, output_of, read, run, scratch, shared_library};
use warsim::*;

const VERSION: &str = env!("CARGO_PKG_VERSION");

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
        let call = match name.strip_suffix("_free") {
            Some(handle) => format!("FREE({handle})"),
            None if name.starts_with("error_") => format!("{name}(NULL)"),
            None => format!("{name},"),
        };
        assert!(misuse.contains(&call), "{name}");
    }
}

#[test]
fn the_header_has_the_version_of_the_crate() {
    for (part, number) in ["MAJOR", "MINOR", "PATCH"].iter().zip(VERSION.split('.')) {
        let line = format!("#define WARSIM_VERSION_{part} {number}\n");
        assert!(read("include/warsim.h").contains(&line), "{line}");
    }
}

#[test]
fn bad_arguments_get_a_status_and_a_message() {
    assert_eq!(output_of("tests/c/misuse.c"), "");
}

#[test]
fn c_gets_the_same_report_as_rust() {
    let stats = simulate_batch(&Batch::new(3000).seed(7)).unwrap();
    assert_eq!(output_of("tests/c/batches.c"), format!("{VERSION}\n{stats}\n"));
}

#[test]
fn c_watches_and_steers_a_batch() {
    let stats = simulate_batch(&Batch::new(400).seed(7).course(true)).unwrap();
    assert_eq!(output_of("tests/c/by_turn.c"), format!("{stats}\n"));
}

#[test]
fn cpp_steers_a_batch_and_gets_the_same_courses_as_rust() {
    let stats = simulate_batch(&Batch::new(600).seed(7).course(true)).unwrap();
    let all = stats.courses().unwrap();
    let real = |estimate: Option<Estimate>| format!("{:.6}", estimate.unwrap().value());
    let bin = |(value, games)| format!("{value} {games}");
    let row = |(cards, players, wins), chance: fn(&Courses, u32) -> _| {
        format!("{cards} {players} {wins} {}", real(chance(all, cards)))
    };
    let expected = [
        bin(all.lead_changes().nth(3).unwrap()),
        bin(all.last_lead_changes().nth(3).unwrap()),
        real(all.mean_lead_changes()),
        real(all.mean_last_lead_change()),
        row(all.by_fewest_held().nth(3).unwrap(), Courses::win_chance_once_down_to),
        row(all.by_most_held().nth(3).unwrap(), Courses::win_chance_once_up_to),
    ];
    assert_eq!(output_of("tests/c/by_turn.cpp"), expected.join(" "));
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
        stats.higher_sum_won().unwrap(),
        stats.lower_sum_won().unwrap(),
        stats.equal_sums().unwrap()
    );
    line!(estimate(stats.mean_turns()), 1);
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
        RecordKind::LongestPeriods,
    ] {
        stats
            .records(kind)
            .iter()
            .for_each(|it| line!(it.seed(), it.game(), it.turns(), it.cards()));
    }
    text.extend(stats.to_bytes().iter().map(|byte| format!("{byte} ")));
    assert_eq!(output_of("tests/c/wrapper.cpp"), text);
}

/// Has the compiler state each constant, and where each field lies. What is pinned may never change,
/// except that a `reserved` field may give up room to new ones.
#[test]
#[cfg(target_pointer_width = "64")]
fn constants_and_layouts_are_pinned() {
    let (header, mut figures, mut within) = (read("include/warsim.h"), Vec::new(), None);
    for line in header.lines().filter(|line| !line.trim_start().starts_with("//")) {
        match (&line.split_whitespace().collect::<Vec<_>>()[..], within) {
            (["#define", name, _], _) if !name.starts_with("WARSIM_VERSION_") => {
                figures.push(name.to_string());
            }
            (["typedef", "struct", name, "{"], _) => within = Some(*name),
            (["}", _], Some(name)) => (_, within) = (figures.push(format!("sizeof({name})")), None),
            ([.., field], Some(name)) => {
                let field = field.trim_start_matches('*').split(['[', ';']).next().unwrap();
                figures.push(format!("offsetof({name}, {field})"));
            }
            _ => {}
        }
    }
    let print = |it| format!(r#"printf("{it} %lld\n", (long long){it});"#);
    let body: String = figures.iter().map(print).collect();
    let source = format!("#include <stdio.h>\n#include <warsim.h>\nint main(void) {{ {body} }}\n");
    let found = output_of_text("layouts.c", &source);
    fs::write(scratch("layouts.txt"), &found).unwrap();
    assert!(found == read("tests/data/layouts.txt"), "compare with {}", scratch("layouts.txt"));
}

fn output_of_text(name: &str, source: &str) -> String {
    fs::write(scratch(name), source).unwrap();
    output_of(&scratch(name))
}

#[test]
fn one_call_gives_the_figures_of_a_batch_or_of_a_game() {
    let dealer = Dealer::shuffled(&"6x3".parse().unwrap()).with_players(3).unwrap();
    let rules = "codingame,limit=150".parse().unwrap();
    let stats = simulate_batch(&Batch::new(2000).seed(7).rules(rules).dealer(dealer)).unwrap();
    let (all, third) = (stats.outcomes(), Seat::new(3).unwrap());
    let (median, max) = (stats.median_turns().unwrap(), stats.max_turns().unwrap());
    let counts =
        [2000, 7, all.wins(third), 0, all.draws(), all.cycles(), all.unfinished(), median, max];
    let chance = all.win_chance(third).unwrap();
    let reals = [chance.value(), chance.interval().unwrap().0, stats.mean_turns().unwrap().value()];
    let expected =
        [counts.map(|it| it.to_string()).join(" "), reals.map(|it| format!("{it:.6}")).join(" ")];
    assert_eq!(output_of("tests/c/single_calls.c"), expected.join(" "));
}

/// The opening comment has the main calls as declarations, which the compiler holds to the real ones.
#[test]
fn the_header_opens_with_the_main_calls_and_the_program_of_the_readme() {
    let header = read("include/warsim.h");
    let opening = header.lines().take_while(|line| !line.contains("CONVENTIONS"));
    let code: String =
        opening.filter_map(|line| Some(format!("{}\n", line.strip_prefix("//     ")?))).collect();
    let (calls, program) = code.split_at(code.find("#include").unwrap());
    assert!(calls.matches("warsim_status").count() == 4 && program.lines().count() <= 10);
    assert!(read("README.md").contains(program));

    let source = scratch("opening.c");
    fs::write(&source, format!("#include <warsim.h>\n{code}")).unwrap();
    let three = Dealer::default().with_players(3).unwrap();
    let batch = Batch::new(1_000_000).seed(7).rules(Rules::CLASSIC).dealer(three);
    let chance =
        simulate_batch(&batch).unwrap().outcomes().win_chance(Seat::FIRST).unwrap().value();
    let expected = format!("Player 1 wins {:.3} % of the games.\n", 100.0 * chance);
    assert_eq!(run(&mut Command::new(&compile(&source)[0])).0, expected);
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn a_host_can_load_play_and_unload_more_often_than_it_has_pthread_keys() {
    let (source, host) = ("tests/c/reloading.c", scratch("reloading"));
    run(compiler_for(source).args([source, "-ldl", "-o", &host]));
    run(Command::new(host).arg(shared_library()));
}

#[test]
fn the_gpu_gives_the_report_of_the_cpu_or_says_that_the_build_lacks_it() {
    let [_, program] = compile("tests/c/gpu.cpp");
    let expected = match cfg!(feature = "gpu") {
        true => simulate_batch(&Batch::new(1000).seed(7)).unwrap().to_string(),
        false => Simulator::new().open_gpu().unwrap_err().to_string(),
    };
    assert_eq!(run(&mut Command::new(program)).0, expected);
}

#[test]
fn own_deals_from_flat_arrays_play_as_single_games_do() {
    assert_eq!(output_of("tests/c/own_deals.c"), "");
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn nothing_is_allocated_for_one_game_for_each_own_deal_or_for_each_turn() {
    for program in compile("tests/c/allocations.c") {
        run(&mut Command::new(program));
    }
}

#[test]
fn cpp_has_typed_constants_and_values_that_compare_and_print() {
    assert_eq!(output_of("tests/c/values.cpp"), "");
}

#[test]
fn cpp_20_sorts_cards_with_ranges() {
    assert_eq!(output_of("tests/c/cpp20/ranges.cpp"), "");
}

#[test]
fn cpp_gets_the_same_games_of_four_and_the_same_odds_as_rust() {
    let rules: Rules = "classic,war=all,won=shuffled-pile".parse().unwrap();
    let dealer = Dealer::default().with_players(4).unwrap();
    let stats =
        simulate_batch(&Batch::new(50).seed(7).rules(rules).dealer(dealer.clone())).unwrap();
    let mut lines =
        vec![stats.to_string(), format!("{:.3}", stats.mean_first_out().unwrap().value())];
    lines.extend(stats.first_outs().map(|(turn, games)| format!("{turn} {games}")));

    let mut game = dealer.replay(&rules, 7, 3).unwrap();
    while game.turns() < 20 {
        let mut won = game.step().unwrap().won().to_vec();
        won.sort();
        game.order_won(&won).unwrap();
    }
    let result = game.result();
    lines.extend([game.position().to_string(), result.to_string()]);
    let end_of = |seat| format!("{} {}", result.held(seat), result.went_out(seat).unwrap_or(0));
    lines.extend(result.seats().map(end_of));
    lines.push(result.first_out().unwrap().to_string());
    for known in [Known::Order, Known::Holders] {
        let odds = Batch::new(50).seed(1).continuing(&game, known).unwrap();
        lines.push(simulate_batch(&odds).unwrap().to_string());
    }
    lines.extend(game.to_bytes().iter().map(u8::to_string));
    assert_eq!(output_of("tests/c/games.cpp"), lines.join("\n") + "\n");
}

/// Valgrind would object to reading a stack that is no longer in use, so this runs without it.
#[test]
#[ignore = "needs release libraries, in the folder that WARSIM_C_LIBRARIES names"]
fn every_kind_of_call_runs_on_the_stack_that_the_header_states() {
    assert!(read("include/warsim.h").contains("a stack of 128 KiB"));
    for program in compile("tests/c/small_stack.c") {
        print!("{}", run(Command::new(program).arg("128")).0);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_host_that_asks_for_64_threads_survives_a_limit_on_memory() {
    let expected = format!("{}\n", simulate_batch(&Batch::new(20_000).seed(7)).unwrap());
    for program in compile("tests/c/many_threads.c") {
        for (limit, runs) in
            [("-v 500000", 50), ("-v 50000", 5), ("-v 2000000", 5), ("-d 100000", 5)]
        {
            let script = format!("ulimit {limit} && exec \"$0\"");
            for _ in 0..runs {
                assert_eq!(run(Command::new("sh").args(["-c", &script]).arg(&program)).0, expected);
            }
        }
    }
}

#[test]
fn the_playing_example_orders_a_pick_up_shows_the_odds_saves_and_resumes() {
    let [program, _] = compile("examples/play.cpp");
    let file = scratch("example.wargame");
    let play = |input: &str| {
        let script = r#"printf %s "$2" | "$0" "$1" "KS 3H 8D / 9D 2C 4S""#;
        run(Command::new("sh").args(["-c", script]).arg(&program).arg(&file).arg(input)).0
    };
    let _ = fs::remove_file(&file);

    let first = play("9D 9D\n9D KS\n");
    assert!(first.starts_with("Turn 1: you win KS 9D. Your chance is now "), "{first}");
    assert_eq!(first.matches("Order: ").count(), 3, "one is refused: {first}");
    let saved = Game::from_bytes(&fs::read(&file).unwrap()).unwrap();
    assert_eq!(saved.position().to_string(), "8D 9D KS 3H 2C / 4S");

    #[cfg(unix)]
    assert_eq!(std::os::unix::fs::MetadataExt::mode(&fs::metadata(&file).unwrap()) & 0o77, 0);

    // The save goes to where a link leads.
    #[cfg(unix)]
    {
        let target = scratch("example-target.wargame");
        fs::rename(&file, &target).unwrap();
        std::os::unix::fs::symlink(target, &file).unwrap();
    }
    let second = play("2C 3H\n");
    assert_eq!(fs::symlink_metadata(&file).unwrap().is_symlink(), cfg!(unix));
    assert!(second.starts_with("Turn 2: you win 3H 2C."), "{second}");
    assert!(second.ends_with("player 1 wins: 3 turns, 3 cards, 0 wars\n"), "{second}");
    let finished = Game::from_bytes(&fs::read(&file).unwrap()).unwrap();
    assert_eq!(finished.position().to_string(), "9D KS 2C 3H 8D 4S / -");

    // What cannot be opened for writing is not replaced. Even root cannot open this.
    #[cfg(unix)]
    {
        fs::remove_file(scratch("example-target.wargame")).unwrap();
        let refused = Command::new(&program).args([&file, "K / 2"]).output().unwrap();
        assert!(String::from_utf8_lossy(&refused.stderr).contains("cannot write"), "{refused:?}");
        assert!(fs::symlink_metadata(&file).unwrap().is_symlink());
    }
}

/// The programs of a page in this language, each with the block after it, which is what it prints.
fn programs_in(page: &str, language: &str) -> Vec<(String, String)> {
    let page = read(page);
    let blocks: Vec<_> =
        page.split("```").skip(1).step_by(2).map(|it| it.split_once('\n').unwrap()).collect();
    let pairs = blocks.windows(2).filter(|pair| pair[0].0 == language);
    let programs: Vec<_> = pairs.map(|pair| (pair[0].1.into(), pair[1].1.into())).collect();
    assert!(!programs.is_empty());
    programs
}

#[test]
fn the_programs_in_the_manual_print_what_it_says() {
    for (page, language) in [("docs/c.md", "c"), ("docs/cpp.md", "cpp")] {
        for (index, (source, printed)) in programs_in(page, language).into_iter().enumerate() {
            assert_eq!(output_of_text(&format!("manual{index}.{language}"), &source), printed);
        }
    }
}

#[test]
#[ignore = "needs Python with cffi, as in Debian's python3-cffi"]
fn the_python_program_in_the_manual_reads_the_header_and_plays() {
    for (source, printed) in programs_in("docs/c.md", "python") {
        let mut python = Command::new(std::env::var("PYTHON").unwrap_or("python3".into()));
        python.args(["-c", &source, "include/warsim.h"]).arg(shared_library());
        assert_eq!(run(&mut python).0, printed);
    }
}

#[test]
fn the_examples_run() {
    let [report, _] = compile("examples/report.c");
    assert!(run(&mut Command::new(report)).0.contains("Games    1,000,000"));
    let [step, _] = compile("examples/step.cpp");
    assert!(
        run(Command::new(step).arg("KS 3H / 9D 2C"))
            .0
            .ends_with("|||| [3♥] takes\n   [2♣]\nPlayer 1 wins.\n")
    );
}
