//! Errors, files, text, JSON and the terminal. It imports nothing from the rest of the tool, but
//! it knows the exit statuses, and which folders of a workspace hold no sources.

pub mod error;
pub mod excerpt;
pub mod files;
pub mod json;
pub mod line_ends;
pub mod package;
pub mod poller;
pub mod size;
pub mod stamps;
pub mod terminal;
pub mod text;
