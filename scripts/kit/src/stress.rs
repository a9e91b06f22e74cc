//! Has `stress!`. Started by the tool, it serves a hunt. Under plain `cargo test`, it starts the
//! tool.

use crate::random::Random;
use crate::serve::Functions;
use crate::wire::SERVES;
use std::cell::Cell;
use std::os::unix::process::parent_id;
use std::panic::Location;
use std::process::{self, Command};
use std::sync::{mpsc, Mutex, Once};
use std::time::Duration;
use std::{env, thread};

const TOOL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../judge.sh");
/// A brute force may recurse as deep as a solution. Only the part that is used takes memory.
const STACK_BYTES: usize = 1 << 30;

/// Holds this crate's solution against a reference. Call it in a `#[test]` of `tests/stress.rs`.
///
/// The generator is a `Fn(&mut Random) -> String` that makes one input. The reference is a
/// `Fn(&str) -> String` that gives its answer. Without one, the problem's checker judges alone, and
/// without a checker only crashes and limits count. `cargo test` makes a short hunt from a fixed seed.
/// `scripts/stress.sh` makes a longer one, and saves the counterexample as a case.
///
/// ```text
/// #[test]
/// fn matches_addition() {
///     judge::stress!(
///         |random| format!("{} {}\n", random.int(1..=9), random.int(1..=9)),
///         |input| input.split_whitespace().map(|n| n.parse::<i32>().unwrap()).sum::<i32>().to_string(),
///     );
/// }
/// ```
#[macro_export]
macro_rules! stress {
    ($generate:expr $(,)?) => {
        $crate::stress!(@hunt $generate, $crate::stress::NO_REFERENCE)
    };
    ($generate:expr, $reference:expr $(,)?) => {
        $crate::stress!(@hunt $generate, $crate::stress::some_reference($reference))
    };
    (@hunt $generate:expr, $reference:expr) => {
        $crate::stress::hunt(
            ::std::env!("CARGO_MANIFEST_DIR"),
            ::std::env!(::std::concat!("CARGO_BIN_EXE_", ::std::env!("CARGO_PKG_NAME"))),
            $generate,
            $reference,
        )
    };
}

pub const NO_REFERENCE: Option<fn(&str) -> String> = None;

/// Lets [`stress!`] take a closure whose parameter has no type.
pub fn some_reference<F: Fn(&str) -> String>(reference: F) -> Option<F> {
    Some(reference)
}

/// What [`stress!`] calls, with the crate's folder and the solution's program.
#[track_caller]
pub fn hunt(
    crate_folder: &str,
    program: &str,
    generate: impl Fn(&mut Random) -> String + Send,
    reference: Option<impl Fn(&str) -> String + Send>,
) {
    if env::var_os(SERVES).is_none() {
        return call_the_tool(crate_folder, program);
    }
    serve_on_large_stack(move || {
        let reference = reference.as_ref().map(|reference| reference as _);
        let served = Functions::new(&generate, reference).serve();
        served.expect("cannot reach the tool");
    });
}

fn serve_on_large_stack(serve: impl FnOnce() + Send) {
    static ONE_HUNT_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_HUNT_AT_A_TIME.lock();
    let (tool, (done, is_done)) = (parent_id(), mpsc::channel());
    thread::scope(|scope| {
        let builder = thread::Builder::new().name("generator or reference".to_owned());
        let work = move || {
            serve();
            done.send(())
        };
        let started = builder.stack_size(STACK_BYTES).spawn_scoped(scope, work);
        started.expect("cannot start a thread");
        // A panic ends the test, and so does the tool's death, which an endless loop would outlive.
        while let Err(cause) = is_done.recv_timeout(Duration::from_millis(100)) {
            if cause == mpsc::RecvTimeoutError::Disconnected || parent_id() != tool {
                process::exit(101);
            }
        }
    });
}

/// The tool starts this test once more, and holds all of its hunts. So only a test's first call counts.
#[track_caller]
fn call_the_tool(crate_folder: &str, program: &str) {
    thread_local!(static HAS_CALLED: Cell<bool> = const { Cell::new(false) });
    static BUILD: Once = Once::new();
    if HAS_CALLED.with(|has_called| has_called.replace(true)) {
        return;
    }
    // The script builds the tool if it has to, and one test is enough for that.
    BUILD.call_once(|| drop(Command::new(TOOL).arg("--version").output()));
    let mut tool = Command::new(TOOL);
    tool.args([
        "hunt-for-test",
        crate_folder,
        program,
        Location::caller().file(),
    ])
    .arg(env::current_exe().expect("cannot find this test"));
    if let Some(test) = thread::current().name().filter(|&name| name != "main") {
        tool.args(["--test", test]);
    }
    let output = tool.output().expect("cannot run scripts/judge.sh");
    let said = [output.stderr, output.stdout].concat();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&said)
    );
}
