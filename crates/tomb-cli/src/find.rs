//! `tomb find`: the seeds whose tombs meet some conditions.

use rayon::prelude::*;
use tomb_plan::{Search, Settings};

use crate::{
    args::Find,
    output::{Failure, note, print_unless_closed},
    progress::Progress,
};

/// Seeds that each thread is given at a time. The results of a batch are in order, so the answer does
/// not depend on the threads.
const BATCH: u64 = 256;
const LOG_EVERY: u64 = 20_000;

impl Find {
    pub(crate) fn run(&self, settings: &Settings) -> Result<(), Failure> {
        let search = Search::new(settings, &self.conditions)?;
        let progress = Progress::new("searched", self.seeds.end - self.seeds.start, LOG_EVERY);
        let limit = self.limit.and_then(|limit| limit.try_into().ok()).unwrap_or(usize::MAX);
        let (mut next, mut found) = (self.seeds.start, Vec::new());
        while next < self.seeds.end && found.len() < limit {
            let end = next
                .saturating_add(BATCH * rayon::current_num_threads() as u64)
                .min(self.seeds.end);
            let mut batch: Vec<_> =
                (next..end).into_par_iter().filter(|&seed| search.matches(seed)).collect();
            batch.truncate(limit - found.len());
            progress.advance(end - next);
            // Each is printed when it is found, so that Ctrl-C loses none.
            let lines: String =
                batch.iter().filter(|_| !self.json).map(|seed| format!("{seed}\n")).collect();
            if !lines.is_empty() && !progress.suspend(|| print_unless_closed(&lines))? {
                return Ok(());
            }
            found.extend(batch);
            next = found.get(limit - 1).map_or(end, |last| last + 1);
        }
        drop(progress);

        let searched = next - self.seeds.start;
        if self.json {
            let seeds: Vec<_> = found.iter().map(u64::to_string).collect();
            print_unless_closed(&format!(
                "{}\n",
                serde_json::json!({ "searched": searched, "seeds": seeds })
            ))?;
        } else {
            note(format_args!("seeds searched: {searched}, found: {}", found.len()));
        }
        Ok(())
    }
}
