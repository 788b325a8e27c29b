//! Lets a host follow long work ([`Progress`]), and stop it from another thread on Ctrl-C.
//!
//! Work that is started by [`run`] leaves at its next [`checkpoint`] by unwinding. That is no panic and prints
//! nothing. Unlike an error, it cannot be taken for a solver's failure, and needs no place in any signature.

mod progress;

use std::cell::OnceCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use rayon::{ThreadPoolBuildError, ThreadPoolBuilder};

pub use progress::{Progress, Silent};

/// The most threads that a user may ask for.
pub const MOST_THREADS: i64 = 4096;

const POLL_EVERY: Duration = Duration::from_millis(20);

thread_local! {
    /// Shared by the threads of one [`run`], so that other runs go on.
    static STOP: OnceCell<Arc<AtomicBool>> = const { OnceCell::new() };
}

/// Leaves the work if it is to stop, and does nothing outside [`run`]. It costs about as much as a call.
pub fn checkpoint() {
    if STOP.with(|stop| stop.get().is_some_and(|stop| stop.load(Ordering::Relaxed))) {
        panic::resume_unwind(Box::new("interrupted"));
    }
}

/// Does `work` on a pool of its own with so many `threads`, 0 meaning all cores, while this thread calls `poll`.
/// If that fails, its error is returned as soon as every thread has left the work.
pub fn run<T: Send, E>(
    threads: usize,
    work: impl FnOnce() -> T + Send,
    mut poll: impl FnMut() -> Result<(), E>,
) -> Result<Result<T, E>, ThreadPoolBuildError> {
    let stop = Arc::new(AtomicBool::new(false));
    let shared = stop.clone();
    let pool = ThreadPoolBuilder::new()
        .num_threads(threads)
        .start_handler(move |_| STOP.with(|stop| _ = stop.set(shared.clone())))
        .build()?;
    let (sender, receiver) = mpsc::channel();
    Ok(pool.in_place_scope(|scope| {
        scope.spawn(move |_| _ = sender.send(panic::catch_unwind(AssertUnwindSafe(work))));
        loop {
            if let Ok(outcome) = receiver.recv_timeout(POLL_EVERY) {
                return Ok(outcome.unwrap_or_else(|panic| panic::resume_unwind(panic)));
            }
            poll().inspect_err(|_| stop.store(true, Ordering::Relaxed))?;
        }
    }))
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;

    use super::*;

    #[test]
    fn a_failed_poll_ends_endless_work_on_every_thread() {
        struct Counted<'a>(&'a AtomicUsize);
        impl Drop for Counted<'_> {
            fn drop(&mut self) {
                self.0.fetch_add(1, Ordering::Relaxed);
            }
        }
        let left = AtomicUsize::new(0);
        let endless = |_: rayon::BroadcastContext| -> u8 {
            let _guard = Counted(&left);
            loop {
                checkpoint();
            }
        };
        assert_eq!(run(3, || rayon::broadcast(endless), || Err("stop")).unwrap(), Err("stop"));
        assert_eq!(left.into_inner(), 3);
    }

    #[test]
    fn other_work_gives_its_result_on_the_wanted_threads() {
        let work = || {
            checkpoint();
            rayon::current_num_threads()
        };
        assert_eq!(run(3, work, || Ok::<(), ()>(())).unwrap(), Ok(3));
    }

    #[test]
    #[should_panic(expected = "a bug")]
    fn a_panic_is_not_hidden() {
        let _ = run(1, || panic!("a bug"), || Ok::<(), ()>(()));
    }
}
