//! Drives the real program in temporary workspaces.

mod add_case;
mod bundle_command;
mod bundle_meaning;
mod bundle_pruning;
mod bundle_rivals;
mod check_builds;
mod check_cases;
mod check_messages;
mod check_running;
mod check_setup;
mod check_verdicts;
mod format_1;
mod helpers;
mod interactive;
mod layers;
mod listen;
mod new;
mod run;
mod scripts;
mod stale_builds;
mod stress_blame;
mod stress_findings;
mod stress_outside;
mod support;
mod watch;
