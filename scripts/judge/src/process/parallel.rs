//! Work on several threads.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard};
use std::thread;
use std::time::Duration;

pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().expect("no holder panics")
}

pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Calls `work` for each index below `count`, with one `State` for each thread, and hands the
/// results to `deliver` in order.
pub fn in_order<State: Default, Output: Send>(
    count: usize,
    work: impl Fn(&mut State, usize) -> Output + Sync,
    mut deliver: impl FnMut(Output),
) {
    let next = AtomicUsize::new(0);
    let (sender, receiver) = mpsc::channel();
    thread::scope(|scope| {
        for sender in vec![sender; cores().min(count)] {
            let (next, work) = (&next, &work);
            let worker = move || {
                let mut state = State::default();
                let claim = || next.fetch_add(1, Ordering::Relaxed);
                for index in std::iter::repeat_with(claim).take_while(|&index| index < count) {
                    let _ = sender.send((index, work(&mut state, index)));
                }
            };
            // A worker gets as much stack as the main thread, since the bundler recurses as deep as
            // code nests.
            thread::Builder::new()
                .stack_size(8 << 20)
                .spawn_scoped(scope, worker)
                .expect("cannot start a thread");
        }
        let (mut early, mut due) = (HashMap::new(), 0);
        for (index, output) in receiver {
            early.insert(index, output);
            while let Some(output) = early.remove(&due) {
                deliver(output);
                due += 1;
            }
        }
    });
}

/// Does the work, and meanwhile calls `tick` on another thread after each interval.
pub fn while_ticking<T>(
    interval: Duration,
    mut tick: impl FnMut() + Send,
    work: impl FnOnce() -> T,
) -> T {
    let (done, is_done) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            while is_done.recv_timeout(interval) == Err(RecvTimeoutError::Timeout) {
                tick();
            }
        });
        let _done = done;
        work()
    })
}
