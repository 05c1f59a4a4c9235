/// Runs `work` on this many threads at once, the calling one first, and gives each its number.
pub(crate) fn run_on_threads(threads: usize, work: impl Fn(usize) + Sync) {
    std::thread::scope(|scope| {
        for thread in 1..threads {
            let work = &work;
            // The work is shared out as it goes, so a thread that the system refuses is only missed for its speed.
            std::thread::Builder::new().spawn_scoped(scope, move || work(thread)).ok();
        }
        work(0);
    });
}
