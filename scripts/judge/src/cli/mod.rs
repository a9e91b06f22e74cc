//! Takes the command line, and gives the exit status. Each command has a file.

pub mod add_case;
pub mod bench;
pub mod bundle;
pub mod call;
pub mod check;
pub mod clipboard;
pub mod dispatch;
pub mod hunt_for_test;
pub mod hunts;
pub mod new;
pub mod prompt;
pub mod run;
pub mod solution;
pub mod stress;
pub mod watch;
