//! The tool against what one would use without it, in wall-clock time.

mod bundling;
mod checking;
mod helpers;
mod workspace;

use judge::kit::bench::Bench;

const ROUNDS: usize = 11;

fn main() {
    if bundling::time_one_if_asked() {
        return;
    }
    let mut bench = Bench::start("judge: wall-clock time");
    bundling::bundling_against_rustc(&mut bench);
    bundling::bundling_a_growing_library(&mut bench);
    let root = workspace::workspace(&mut bench, 1, 200);
    checking::checking_against_a_shell_loop(&mut bench, &root);
    checking::checking_in_a_growing_workspace(&mut bench);
    checking::after_an_edit(&mut bench, &root);
    helpers::hunting_against_a_shell_loop(&mut bench, &root);
    helpers::a_dialogue_against_plain_pipes(&mut bench, &root);
}
