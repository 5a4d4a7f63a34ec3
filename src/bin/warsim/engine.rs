//! The options that say what plays the games, and change no result.

use anyhow::{Result, ensure};
use clap::Args;
use indicatif::HumanCount;
use warsim::{Batch, Callbacks, DealBatch, Kernel, Rules, Simulator};

use crate::output::complain;
use crate::values::threads;

#[derive(Args)]
pub struct Engine {
    /// The most threads to use; 0 is one for each core
    #[arg(long, value_name = "T", default_value = "0", value_parser = threads)]
    threads: usize,
    /// auto (the fastest on this CPU), portable, reference or gpu; the results are the same
    #[arg(long, value_name = "K", default_value = "auto")]
    kernel: Kernel,
}

impl Engine {
    pub fn batch(&self, games: u64, rules: Rules) -> Batch {
        Batch::new(games).rules(rules).threads(self.threads).kernel(self.kernel)
    }

    pub fn deal_batch(&self, rules: Rules) -> Result<DealBatch> {
        ensure!(
            self.kernel != Kernel::Gpu,
            "--kernel gpu cannot play --deals: it deals its own games"
        );
        Ok(DealBatch::new(rules).threads(self.threads).kernel(self.kernel))
    }

    /// The one simulator for all these batches, once it is known that it can play them.
    pub fn simulator(&self, batches: &[Batch], has_rows: bool) -> Result<Simulator> {
        let mut simulator = Simulator::new();
        let is_gpu = self.kernel == Kernel::Gpu;
        ensure!(
            !(is_gpu && has_rows),
            "--kernel gpu cannot write a row for each game: leave out --csv"
        );
        batches.iter().try_for_each(Batch::check)?;
        if is_gpu {
            for batch in batches {
                simulator.batch(&batch.clone().games(0), Callbacks::new())?;
            }
            complain(format_args!("playing on {}", simulator.open_gpu()?));
        }
        Ok(simulator)
    }
}

/// Says so if the GPU `left` more than one in a hundred of a batch's `games` to the CPU.
pub fn warn_of_games_left_to_cpu(left: u64, games: u64) {
    if left > games / 100 {
        let (left, games) = (HumanCount(left), HumanCount(games));
        complain(format_args!(
            "warning: the GPU left {left} of {games} games to the CPU, so --kernel auto may be faster"
        ));
    }
}
