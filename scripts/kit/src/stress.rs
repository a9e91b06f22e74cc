//! The `stress!` macro. In a test that the tool has started, it answers one call. Under plain
//! `cargo test`, it starts the tool.

use crate::call::{write_choices, Call, Request, ARGUMENT, HAS_REFERENCE, INPUT_FILE, REPLY_FILE};
use crate::random::Random;
use crate::tool;
use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, Write};
use std::panic::Location;
use std::path::Path;
use std::process::{self, Command};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{env, thread};

pub use crate::random::record;

/// A brute force may recurse as deep as a solution. Only the part that is used takes memory.
const STACK_BYTES: usize = 1 << 30;

/// Compares this crate's solution with a reference. Call it in a `#[test]` of `tests/stress.rs`.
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
    static HUNTS_SEEN: AtomicUsize = AtomicUsize::new(0);
    let Some(folder) = env::args().find_map(|word| Some(word.strip_prefix(ARGUMENT)?.to_owned()))
    else {
        return call_the_tool(crate_folder, program);
    };
    let folder = Path::new(&folder);
    let call = Call::read(folder).expect("cannot read the tool's request");
    let reply = match call.request {
        Request::List => {
            let line = reference.map_or("alone", |_| HAS_REFERENCE);
            return add_to_reply(&format!("{line}\n"), folder).expect("cannot reply");
        }
        _ if HUNTS_SEEN.fetch_add(1, Relaxed) != call.hunt => return,
        Request::Generate(source) => on_large_stack(move || generate(&mut Random::of(source))),
        Request::Record(source) => {
            let (input, choices) = on_large_stack(move || record(source, generate));
            write_choices(&choices, folder).expect("cannot reply");
            input
        }
        Request::Answer => {
            let reference = reference.expect("the tool asks only a hunt that has a reference");
            let input = fs::read_to_string(folder.join(INPUT_FILE)).expect("cannot read the input");
            on_large_stack(move || reference(&input))
        }
    };
    add_to_reply(&reply, folder).expect("cannot reply");
    process::exit(0);
}

fn add_to_reply(text: &str, folder: &Path) -> io::Result<()> {
    let file = folder.join(REPLY_FILE);
    let mut reply = File::options().create(true).append(true).open(file)?;
    reply.write_all(text.as_bytes())
}

/// A panic in `work` ends the process, after its message.
fn on_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let builder = thread::Builder::new().name("generator or reference".to_owned());
    thread::scope(|scope| {
        let started = builder.stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let result = started.expect("cannot start a thread").join();
        result.unwrap_or_else(|_| process::exit(101))
    })
}

/// The tool runs all hunts of this test, so only the test's first `stress!` calls it.
#[track_caller]
fn call_the_tool(crate_folder: &str, program: &str) {
    thread_local!(static HAS_CALLED: Cell<bool> = const { Cell::new(false) });
    if HAS_CALLED.with(|has_called| has_called.replace(true)) {
        return;
    }
    let mut tool = Command::new(tool::program());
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
    let output = tool.output().expect("cannot run the tool");
    let said = [output.stderr, output.stdout].concat();
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&said)
    );
}
