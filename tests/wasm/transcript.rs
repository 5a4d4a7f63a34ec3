//! Prints what a browser game would ask of the library. .ci/wasm-test runs it natively and as
//! WebAssembly, and the two must print the same.

use std::ops::ControlFlow;

use warsim::*;

#[cfg(not(target_family = "wasm"))]
fn print(text: &str) {
    println!("{text}");
}

#[cfg(target_family = "wasm")]
fn print(text: &str) {
    #[link(wasm_import_module = "host")]
    unsafe extern "C" {
        fn print(start: *const u8, length: usize);
    }
    // SAFETY: the host only reads these bytes, and only during the call.
    unsafe { print(text.as_ptr(), text.len()) }
}

fn print_statistics(stats: &Statistics) {
    let bytes = stats.to_bytes();
    assert_eq!(Statistics::from_bytes(&bytes).as_ref(), Ok(stats));
    print(&format!("{stats}\n{bytes:?}"));
}

fn batches() -> Result<(), Error> {
    for rules in ["krig", "classic", "codingame,limit=2000", "won=shuffled-pile,down=rank"] {
        // The game numbers pass 2^32, which a 32-bit index could not hold.
        let batch = Batch::new(20_000).seed(u64::MAX).first_game((1 << 32) - 100);
        print_statistics(&simulate_batch(&batch.rules(rules.parse()?))?);
    }
    let census = Batch::census(&"3x4".parse()?)?.rules(Rules::BATAILLE).threads(4);
    print_statistics(&simulate_batch(&census)?);
    let dealer = Dealer::default().with_players(4)?;
    print_statistics(&simulate_batch(&Batch::new(500).seed(7).dealer(dealer.clone()))?);
    let deals = (0..500).map(|game| dealer.deal(7, game)).collect::<Result<Vec<_>, _>>()?;
    let own_deals = DealBatch::new(Rules::CLASSIC).seed(7).threads(4);
    print(&format!("{:?}", simulate_deals(&own_deals, &deals)?));
    Ok(())
}

fn cancelling() -> Result<(), Error> {
    let stop_if = |stop| if stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let endless = Batch::new(u64::MAX).seed(7);
    let by_game = Callbacks::new().on_game(|game| stop_if(game.game() == 999));
    print_statistics(&simulate_batch_with(&endless, by_game)?);
    let by_progress = Callbacks::new().on_progress(|progress| stop_if(progress.done() >= 1000));
    assert!(simulate_batch_with(&endless, by_progress)?.games() >= 1000);
    Ok(())
}

fn single_games() -> Result<(), Error> {
    print(&simulate_game(&Rules::KRIG, &"A Q / 2 K J".parse()?).to_string());
    let mut game = Dealer::default().replay(&Rules::CLASSIC, 7, 3)?;
    while let Some(turn) = game.step() {
        print(&format!("{:?} {:?}", turn.laid(Seat::FIRST), turn.taker()));
    }
    print(&game.result().to_string());
    Ok(())
}

fn fresh_seeds() {
    let expected = cfg!(target_family = "wasm").then_some(ErrorKind::System);
    assert_eq!(fresh_seed().err().map(|error| error.kind()), expected);
    assert_eq!(simulate_batch(&Batch::new(1)).err().map(|error| error.kind()), expected);
}

fn main() -> Result<(), Error> {
    std::panic::set_hook(Box::new(|panic| print(&panic.to_string())));
    batches()?;
    cancelling()?;
    single_games()?;
    fresh_seeds();
    Ok(())
}
