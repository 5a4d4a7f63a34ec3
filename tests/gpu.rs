//! The GPU kernel gives the CPU's bytes. These tests need an adapter, for which Mesa's software driver will do.

#[allow(dead_code)]
#[path = "api/support.rs"]
mod support;

use std::ops::ControlFlow::{Break, Continue};
use std::process::{Command, Output};

use rand::RngExt;
use support::*;
use warsim::*;

/// Gives the number of games that the GPU left to the CPU.
#[track_caller]
fn assert_same_bytes(simulator: &mut Simulator, batch: &Batch) -> u64 {
    let on_gpu = simulator.batch(&batch.clone().kernel(Kernel::Gpu), Callbacks::new());
    let (rules, dealer) = (batch.get_rules(), batch.get_dealer());
    let name =
        format!("{rules}; {dealer}; seed {:?} from {}", batch.get_seed(), batch.get_first_game());
    let (on_gpu, on_cpu) = (on_gpu.unwrap_or_else(|error| panic!("{name}: {error}")), run(batch));
    assert_eq!(on_gpu, on_cpu, "{name}");
    assert_eq!(on_gpu.to_bytes(), on_cpu.to_bytes(), "{name}");
    simulator.left_to_cpu()
}

fn random_dealer(random: &mut Random, rules: &Rules) -> Dealer {
    let mut cards = random.cards();
    cards.truncate(64);
    let deck = Deck::new(&cards).unwrap();
    let census = Dealer::census(&deck).ok().filter(|_| !rules.for_players(2).has_chance());
    let dealer = census.filter(|_| random.0.random()).unwrap_or_else(|| Dealer::shuffled(&deck));
    let any = random.0.random_range(1..cards.len());
    let first = random.pick(&[any, cards.len().div_ceil(2), cards.len().div_ceil(2)]);
    dealer.with_split(&[first, cards.len() - first]).unwrap()
}

/// `WARSIM_GPU_CASES` sets the number of rule sets, each of which takes a compilation of the shader.
#[test]
fn on_random_rules_decks_limits_and_ranges() {
    let cases = std::env::var("WARSIM_GPU_CASES").map_or(60, |cases| parse(&cases));
    let (mut random, mut simulator) = (Random::new(26), Simulator::new());
    let (mut all_games, mut left_to_cpu) = (0, 0);
    for _ in 0..cases {
        let rules = random.any_rules();
        let dealer = random_dealer(&mut random, &rules);
        let last = dealer.census_size().map_or(u64::MAX, |deals| deals - 1);
        for most_turns in [10, 100, 400, 5000] {
            let rules = rules.with_limit(random.0.random_range(1..=most_turns)).unwrap();
            let games = random.0.random_range(1..=last.saturating_add(1).min(1500));
            let (latest, any) = (last - (games - 1), random.0.random());
            let first_game = random.pick(&[0, (1 << 32) - games / 2, any, latest]);
            let batch =
                Batch::new(games).first_game(first_game.min(latest)).seed(random.0.random());
            left_to_cpu +=
                assert_same_bytes(&mut simulator, &batch.rules(rules).dealer(dealer.clone()));
            all_games += games;
        }
    }
    assert!(left_to_cpu < all_games / 10, "{left_to_cpu} of {all_games}");
}

#[test]
fn on_the_presets_across_game_2_to_the_32() {
    let mut simulator = Simulator::new();
    for (rules, most_left) in [
        ("krig", 0.01),
        ("bataille", 0.1),
        ("classic", 0.2),
        ("won=shuffled-pile", 0.1),
        ("codingame", 0.7),
        ("pyanitsa", 0.7),
    ] {
        let batch = Batch::new(6000).seed(7).first_game((1 << 32) - 3000).rules(parse(rules));
        let left_to_cpu = assert_same_bytes(&mut simulator, &batch);
        assert!(left_to_cpu as f64 <= most_left * 6000.0, "{rules}: {left_to_cpu}");
    }
}

/// Wars of many cards come round the ring, and a full deck leaves no place of it spare.
#[test]
fn on_the_largest_decks_and_wars() {
    let mut simulator = Simulator::new();
    for (deck, rules) in [
        ("standard + 2 jokers", "down=rank,pickup=natural,short=reuse"),
        ("16x4", "down=12,pickup=loser,short=last-card"),
        ("4x16", "down=5,pickup1=seat-pairs,pickup2=shuffled,won=shuffled-pile,short=reuse"),
        ("8x4", "down=rank,pickup1=sorted,pickup2=ascending,short=shorten,upset=lowest"),
        ("64x1", "limit=300"),
    ] {
        let batch = Batch::new(5000).seed(1).rules(parse(rules)).deck(&parse(deck));
        assert!(assert_same_bytes(&mut simulator, &batch) < 1000, "{deck}");
    }
}

#[test]
fn on_censuses_with_their_cycles() {
    let mut simulator = Simulator::new();
    let census = |deck: &str, rules: &str| Batch::census(&parse(deck)).unwrap().rules(parse(rules));
    for limit in [1, 5, 12, 24, 30, 61, 1_000_000] {
        let batch = census("3x4", &format!("bataille,limit={limit}"));
        assert_eq!(assert_same_bytes(&mut simulator, &batch), 0);
        assert_eq!(assert_same_bytes(&mut simulator, &census("7x1", &format!("limit={limit}"))), 0);
    }
    // The shader numbers the orders of the last eleven of these cards, and the range crosses two such blocks.
    let part = census("13x1", "bataille").first_game(3 * 39_916_800 - 3000).games(6000);
    assert!(assert_same_bytes(&mut simulator, &part) < 60);
}

/// More games are too long here than a slice can list, once the slices have grown on short ones.
#[test]
fn where_every_game_is_left_to_the_cpu() {
    let rules = parse("war=none,at-limit=count,limit=1e9");
    let batch = Batch::new(30_000).seed(1).rules(rules).deck(&parse("1x6"));
    assert_eq!(assert_same_bytes(&mut Simulator::new(), &batch), 30_000);
}

#[test]
fn a_run_that_is_stopped_on_one_kernel_goes_on_on_the_other() {
    let endless = Batch::new(u64::MAX).seed(3).rules(Rules::CLASSIC);
    for [first, second] in [[Kernel::Gpu, Kernel::Auto], [Kernel::Auto, Kernel::Gpu]] {
        let stop = Callbacks::new()
            .on_progress(|it| if it.done() > 100 { Break(()) } else { Continue(()) });
        let start = simulate_batch_with(&endless.clone().kernel(first), stop).unwrap();
        let (mut stats, done) = (Statistics::from_bytes(&start.to_bytes()).unwrap(), start.games());
        stats.merge(&run(&endless.clone().kernel(second).first_game(done).games(5000))).unwrap();
        assert_eq!(stats.to_bytes(), run(&endless.clone().games(done + 5000)).to_bytes());
    }
}

fn command(line: &str, backend: Option<&str>) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_warsim"));
    command.args(line.split(' ')).envs(backend.map(|name| ("WGPU_BACKEND", name)));
    command.output().unwrap()
}

#[test]
fn the_command_names_its_adapter_and_prints_the_referees_report_of_a_million_games() {
    let [on_gpu, on_cpu] = ["gpu", "reference"]
        .map(|kernel| command(&format!("report --seed 7 --kernel {kernel}"), None));
    assert!(on_gpu.status.success() && on_cpu.status.success(), "{on_gpu:?}");
    assert_eq!(String::from_utf8(on_gpu.stdout), String::from_utf8(on_cpu.stdout));
    assert!(
        String::from_utf8(on_gpu.stderr).unwrap().contains(Simulator::new().open_gpu().unwrap())
    );
}

#[test]
fn without_an_adapter_the_command_fails_and_auto_does_not_need_one() {
    // This backend is not built in, so nothing answers.
    let output = command("report --kernel gpu", Some("gl"));
    assert!(!output.status.success() && output.stdout.is_empty());
    assert!(String::from_utf8(output.stderr).unwrap().contains("no GPU adapter"));
    assert!(command("report --games 100", Some("gl")).status.success());
}

#[test]
fn the_command_says_when_many_games_are_left_to_the_cpu() {
    let is_said = |rules: &str| {
        let output =
            command(&format!("report --kernel gpu --games 200 --deck 1x6 --rules {rules}"), None);
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stderr).unwrap().contains("left 200 of 200 games to the CPU")
    };
    assert_eq!(["krig", "war=none,at-limit=count"].map(is_said), [false, true]);
}
