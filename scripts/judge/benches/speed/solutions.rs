//! Each solution that has a `src/textbook.rs`, and an example `scaled-ID` that prints an input of a given size.

use crate::bench::{bundle_of, compare, or_stop, show, simd_bundle_of, Bench, Target};
use crate::workspace::repository;
use judge::{Problem, Workspace};
use judge_kit::testing::{answer_of, example};

const READS_ONLY: &str =
    "fn main() { std::io::copy(&mut std::io::stdin().lock(), &mut std::io::sink()).unwrap(); }";

pub fn all() {
    std::env::set_current_dir(repository()).expect("cannot enter the workspace");
    for problem in Problem::all(&or_stop(Workspace::around(&repository()))) {
        let textbook = std::fs::read_to_string(problem.package.folder().join("src/textbook.rs"));
        let mut examples = problem.package.targets(&["example"]);
        let scaled = examples.find(|target| target.name.starts_with("scaled-"));
        if let (Ok(textbook), Some(scaled)) = (textbook, scaled) {
            let program = example(scaled.name);
            measure(&problem, &textbook, |size| {
                answer_of(&program, &size.to_string())
            });
        }
    }
}

fn measure(problem: &Problem, textbook: &str, scaled: impl Fn(usize) -> String) {
    let mut bench = Bench::start(problem.name());
    let bundle = bench.compile(&bundle_of(problem));
    let simd = bench.compile(&simd_bundle_of(problem));
    let size = bundle_of(problem).len() as f64 / 1000.0;
    show("size of the bundle", size, "KB", "", Target::AtMost(14.0));
    let reader = bench.compile(READS_ONLY);
    let main = "fn main() { print!(\"{}\", answer(&std::io::read_to_string(std::io::stdin()).unwrap())); }";
    let textbook = bench.compile(&format!("{textbook}\n{main}"));

    let largest = or_stop(problem.testdata()).join("largest.in");
    let entries = [&bundle, &simd, &reader].map(|program| (&**program, &*largest));
    let [ours, simd, reading] = bench.race(501, entries);
    let label = "largest input: CPU time / only reading it";
    compare(label, &ours.cpu, &reading.cpu, Target::AtMost(1.8));
    compare("the same with simd", &simd.cpu, &reading.cpu, Target::None);
    show(
        "largest input: peak memory",
        ours.peak_mb,
        "MB",
        "",
        Target::AtMost(4.0),
    );
    let [ours, slow] = bench.race(31, [(&bundle, &largest), (&textbook, &largest)]);
    assert_eq!(
        ours.output, slow.output,
        "the textbook form gives another answer"
    );
    compare(
        "largest input: speed-up over the textbook form",
        &slow.cpu,
        &ours.cpu,
        Target::None,
    );
    let (small, large) = (bench.file(&scaled(100_000)), bench.file(&scaled(1_000_000)));
    let [small, large] = bench.race(21, [(&bundle, &small), (&bundle, &large)]);
    compare(
        "time for N = 10^6 / N = 10^5",
        &large.cpu,
        &small.cpu,
        Target::AtMost(13.0),
    );
}
