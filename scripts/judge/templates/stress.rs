//! Compares the solution with a reference: `scripts/stress.sh @NAME@`.

use judge::Random;
use shared_io::join;

/// One valid input. Take every random choice from `random`, so that a failure can be shrunk.
fn generate(random: &mut Random) -> String {
    let count = random.int(1..=100);
    format!("{count}\n{}\n", join(random.list(count, 0..=99), " "))
}

/// The right output, found in the slow and obvious way.
fn reference(input: &str) -> String {
    todo!("the answer for {input:?}")
}

#[test]
#[ignore = "fill in generate and reference, then remove this line"]
fn matches_reference() {
    judge::stress!(generate, reference);
}
