//! Every figure that the READMEs quote. `solutions`, `library` or `tool` as an argument picks a part.

mod bench;
mod bundling;
mod checking;
mod helpers;
mod library;
mod solutions;
mod workspace;

use bench::Bench;

const ROUNDS: usize = 11;

fn main() {
    judge::serve_if_asked();
    if bundling::time_one_if_asked() {
        return;
    }
    let parts: [(_, fn()); 3] = [
        ("solutions", solutions::all),
        ("library", library::all),
        ("tool", tool),
    ];
    let picked = std::env::args().skip(1).find(|word| !word.starts_with('-'));
    for (name, measure) in parts {
        if picked.iter().all(|picked| picked == name) {
            measure();
        }
    }
}

/// Against what one would use without it.
fn tool() {
    let mut bench = Bench::start("the tool: wall-clock time");
    bundling::bundling_against_rustc(&mut bench);
    bundling::bundling_a_growing_library(&mut bench);
    bundling::bundling_modules_behind_globs(&mut bench);
    let root = workspace::workspace(&mut bench, 1, 200);
    checking::checking_against_a_shell_loop(&mut bench, &root);
    checking::checking_in_a_growing_workspace(&mut bench);
    checking::after_an_edit(&mut bench, &root);
    helpers::hunting_against_a_shell_loop(&mut bench, &root);
    helpers::hunting_with_functions(&mut bench, &root);
    helpers::a_dialogue_against_plain_pipes(&mut bench, &root);
}
