//! Cutting a batch into slices for the GPU, and adding them to its statistics in order.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::Report;
use super::counts::{Output, Uncounted};
use super::device::Gpu;
use super::layout::{Layout, MOST_LISTED, constants};
use crate::engine::cancel::{CancelCheck, PROGRESS_INTERVAL, Stop};
use crate::statistics::tally::Tally;
use crate::{Error, Statistics};

/// The GPU plays one slice while the CPU counts the one before.
const IN_FLIGHT: usize = 2;
/// Until the lists of records are full, every game is listed for the CPU. So slices start small.
const FIRST_SLICE: u32 = 64;
const MOST_GROWTH: f64 = 8.0;
/// Well below the two seconds after which Windows resets a GPU.
const SLICE_TIME: Duration = Duration::from_millis(100);

impl Gpu {
    /// Plays the first `games` games of the range in `stats`, which has none yet, or as many as
    /// are done when `report` cancels. It says how many of them were left to the CPU.
    ///
    /// The last report, also before an error, has all the games that were counted.
    pub fn play(
        &mut self,
        stats: &mut Statistics,
        games: u64,
        report: &mut Report,
    ) -> Result<u64, Error> {
        let (mut last_report, mut left_to_cpu) = (Instant::now(), 0);
        let mut report_if_due = |stats: &Statistics| match last_report.elapsed() < PROGRESS_INTERVAL
        {
            true => Ok(()),
            false => report(stats).map(|()| last_report = Instant::now()),
        };
        match self.play_slices(stats, games, &mut left_to_cpu, &mut report_if_due) {
            Err(Stop::Cancelled) => {}
            Ok(()) => _ = report(stats),
            Err(Stop::Failed(error)) => {
                let _ = report(stats);
                return Err(*error);
            }
        }
        Ok(left_to_cpu)
    }

    fn play_slices(
        &mut self,
        stats: &mut Statistics,
        games: u64,
        left_to_cpu: &mut u64,
        report: &mut Report,
    ) -> Result<(), Stop> {
        let (layout, most) = (Layout::new(stats, self.capacity), self.capacity.slice_games);
        let job =
            self.job(constants(stats, self.capacity), layout, games.clamp(1, most.into()) as u32);
        let (mut tally, mut in_flight) = (Tally::new(stats.dealer()), VecDeque::new());
        let (mut size, mut sent) = (FIRST_SLICE, 0);
        loop {
            while in_flight.len() < IN_FLIGHT && sent < games {
                let first = stats.ranges()[0].first_game() + sent;
                let (slice, count) =
                    layout.slice(stats, first, (games - sent).min(size.into()) as u32);
                in_flight.push_back((self.send(&job, &slice, count), first, count, Instant::now()));
                sent += u64::from(count);
            }
            let Some((pending, first, count, sent_at)) = in_flight.pop_front() else {
                return Ok(());
            };
            let mut waited = Duration::ZERO;
            let mut output = loop {
                let asked_at = Instant::now();
                let words = self.receive(&pending)?;
                waited += asked_at.elapsed();
                match words {
                    Some(words) => break Output { words, layout, first, games: count },
                    None => report(stats)?,
                }
            };
            size = next_size([count, size], [waited, sent_at.elapsed()], output.listed()).min(most);
            if (MOST_LISTED + 1..=count as usize).contains(&output.listed()) {
                // The slice is played again in smaller parts, and so is the one after it.
                in_flight.clear();
                sent = stats.games();
                continue;
            }
            *left_to_cpu +=
                match output.count(stats, &mut tally, &mut CancelCheck::new(&mut || report(stats)))
                {
                    Ok(left) => left,
                    Err(Uncounted::Cancelled) => return Err(Stop::Cancelled),
                    Err(Uncounted::Wrong(cause)) => return Err(self.failed(cause).into()),
                };
            stats.add_games(&tally, count.into())?;
            report(stats)?;
        }
    }
}

/// The games for the next slice, going by one that had `games` and listed some. That may be fewer than
/// the `size` that was wanted, since a slice of a census shares its first cards.
///
/// Its time on the GPU lies between the wait for it and the time since it was sent. Slices shrink by
/// the first and grow by the second, so a slow callback makes them neither too long nor too short.
fn next_size([games, size]: [u32; 2], [waited, since_sent]: [Duration; 2], listed: usize) -> u32 {
    let by_time =
        SLICE_TIME.div_duration_f64(since_sent).max(SLICE_TIME.div_duration_f64(waited).min(1.0));
    let by_list = (MOST_LISTED / 2) as f64 / listed as f64;
    let fitting = f64::from(games) * by_time.min(by_list);
    // A few games take as long as the longest of them, so the time never calls for fewer than at first.
    fitting.min(f64::from(size) * MOST_GROWTH).max(FIRST_SLICE.into()) as u32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Batch, ErrorKind, simulate_batch};

    /// Plays until it fails, and holds the last report to the CPU's statistics of as many games.
    fn failure(mut gpu: Gpu, mut after_report: impl FnMut(u64)) -> Error {
        let batch = Batch::new(0).seed(7);
        let mut stats = simulate_batch(&batch).unwrap();
        let mut reported = stats.clone();
        let mut report = |so_far: &Statistics| {
            reported.clone_from(so_far);
            after_report(so_far.games());
            Ok(())
        };
        let error = gpu.play(&mut stats, u64::MAX, &mut report).unwrap_err();
        assert!(reported.games() > 0 && reported == stats);
        assert_eq!(Ok(stats.clone()), simulate_batch(&batch.games(stats.games())));
        assert_eq!(error.kind(), ErrorKind::System);
        error
    }

    #[test]
    fn a_slice_that_comes_back_short_is_an_error_that_keeps_the_slices_before_it() {
        let mut gpu = Gpu::open().unwrap();
        (gpu.capacity.workgroups, gpu.capacity.games_each) = (2, 2);
        let message = failure(gpu, |_| ()).to_string();
        assert!(message.ends_with("games came back with 128"), "{message}");
    }

    /// As on hardware, where the threads are few beside the games.
    #[test]
    fn a_thread_may_take_any_number_of_games() {
        let mut gpu = Gpu::open().unwrap();
        (gpu.capacity.workgroups, gpu.capacity.games_each, gpu.capacity.slice_games) =
            (1, u32::MAX, 400);
        let batch = Batch::new(0)
            .seed(7)
            .rules("bataille,limit=20".parse().unwrap())
            .deck(&"3x3".parse().unwrap());
        let mut stats = simulate_batch(&batch).unwrap();
        assert_eq!(gpu.play(&mut stats, 3000, &mut |_| Ok(())), Ok(0));
        assert_eq!(Ok(stats), simulate_batch(&batch.games(3000)));
    }

    #[test]
    fn slices_follow_the_time_on_the_gpu_and_not_that_of_a_slow_callback() {
        let next = |times: [u64; 2], listed| {
            next_size([1000; 2], times.map(Duration::from_millis), listed)
        };
        assert_eq!([next([0, 1], 4), next([25, 50], 4), next([400, 800], 4)], [8000, 2000, 250]);
        assert_eq!([next([0, 900], 4), next([0, 1], MOST_LISTED)], [1000, 500]);
    }

    #[test]
    fn a_lost_device_is_an_error_that_keeps_the_slices_before_it() {
        let gpu = Gpu::open().unwrap();
        let device = gpu.device.clone();
        let message =
            failure(gpu, |games| (0..games.min(1)).for_each(|_| device.destroy())).to_string();
        assert!(message.contains("failed"), "{message}");
    }

    #[test]
    fn a_slice_with_a_wrong_table_or_listed_result_is_refused() {
        use super::super::layout::{BY_TOP_CARDS, COUNTS, LIST};

        let (mut gpu, stats) =
            (Gpu::open().unwrap(), simulate_batch(&Batch::new(0).seed(7)).unwrap());
        let layout = Layout::new(&stats, gpu.capacity);
        let job = gpu.job(constants(&stats, gpu.capacity), layout, 50);
        let pending = gpu.send(&job, &layout.slice(&stats, 0, 50).0, 50);
        let words =
            std::iter::repeat_with(|| gpu.receive(&pending).unwrap()).flatten().next().unwrap();
        let is_refused = |changed: Option<usize>| {
            let mut output = Output { words: words.clone(), layout, first: 0, games: 50 };
            changed.into_iter().for_each(|place| output.words[place] ^= 1);
            let tally = &mut Tally::new(stats.dealer());
            output.count(&stats, tally, &mut CancelCheck::new(&mut || Ok(()))).is_err()
        };
        assert!(!is_refused(None));
        let counts = [BY_TOP_CARDS, layout.by_sum, layout.by_turns, layout.by_turns + 1];
        for place in counts.map(|count| COUNTS + count).into_iter().chain(LIST..LIST + 4) {
            assert!(is_refused(Some(place)), "{place}");
        }
    }
}
