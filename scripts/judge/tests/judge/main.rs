//! Drives the real program in temporary workspaces.

mod add_case;
mod bundle_command;
mod bundle_meaning;
mod bundle_pruning;
mod check_builds;
mod check_running;
mod check_setup;
mod check_verdicts;
mod libraries;
mod new;
mod ran;
mod sandbox;
mod scripts;
mod stress;
