//! Worker threads.

use crate::output::Failure;

/// Does some work on a pool of so many threads, or with 0 of one for each core. They have all ended when
/// it returns: under Wine, a program that exits while one is ending can hang.
pub(crate) fn on_threads<T: Send>(
    count: usize,
    work: impl FnOnce() -> Result<T, Failure> + Send,
) -> Result<T, Failure> {
    let mut threads = Vec::new();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count).spawn_handler(|worker| {
        std::thread::Builder::new().spawn(|| worker.run()).map(|thread| threads.push(thread))
    });
    let outcome = pool.build()?.install(work);
    threads.into_iter().for_each(|thread| _ = thread.join());
    outcome
}
