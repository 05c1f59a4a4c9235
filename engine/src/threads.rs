/// Runs `work` on this many threads at once, the calling one first, and gives each its number.
pub(crate) fn run_on_threads(threads: usize, work: impl Fn(usize) + Sync) {
    std::thread::scope(|scope| {
        for thread in 1..threads {
            let work = &work;
            // Threads take work as they become free, so a thread that fails to start only makes the job slower.
            std::thread::Builder::new().spawn_scoped(scope, move || work(thread)).ok();
        }
        work(0);
    });
}
