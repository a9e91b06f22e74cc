//! Work on several threads.

use super::interrupt;
use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// Calls `work` for each item, with one `State` for each thread, and hands the results to
/// `deliver` in the items' order. After an interrupt, no new item is started.
pub fn in_order<Item: Sync, State: Default, Output: Send>(
    items: &[Item],
    work: impl Fn(&mut State, &Item) -> Output + Sync,
    mut deliver: impl FnMut(Output),
) {
    let next = AtomicUsize::new(0);
    let (sender, receiver) = mpsc::channel();
    let workers = thread::available_parallelism()
        .map_or(1, usize::from)
        .min(items.len());
    thread::scope(|scope| {
        for sender in vec![sender; workers] {
            let (next, work) = (&next, &work);
            let worker = move || {
                let mut state = State::default();
                while !interrupt::is_pending() {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(item) = items.get(index) else { break };
                    let _ = sender.send((index, work(&mut state, item)));
                }
            };
            // As much stack as the main thread has: the bundler recurses as deep as code nests.
            thread::Builder::new()
                .stack_size(8 << 20)
                .spawn_scoped(scope, worker)
                .expect("cannot start a thread");
        }
        let (mut early, mut due) = (HashMap::new(), 0);
        for (index, output) in receiver {
            early.insert(index, output);
            while let Some(output) = early.remove(&due).filter(|_| !interrupt::is_pending()) {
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
